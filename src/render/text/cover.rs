//! Covers of a grid: a list's, and the likeliest answers to a Strands board.

mod strokes;

use std::io::{self, Write};

use super::{Ink, Style, Table};
use crate::plural::counted;
use crate::render::printable;
use crate::review::Leftover;
use crate::search::cover::strands::{Clues, Guess};
use crate::search::cover::{Cutoff, ListCover, Obstacle, Verdict};
use crate::{Grid, Solution, Status};

/// A message names only so many words.
const MOST_NAMED: usize = 5;
/// A longer word is cut short in a message.
const MOST_LETTERS_NAMED: usize = 30;

/// What `solve --cover` prints.
pub(crate) fn list(
    out: &mut dyn Write,
    style: Style,
    grid: &Grid,
    cover: &ListCover,
    leftover: Option<&Leftover>,
    starts_only: bool,
) -> io::Result<()> {
    if cover.verdict.is_cover() {
        paths(out, style, grid, &cover.solution, starts_only)?;
        super::summary(out, style, &cover.solution, leftover)?;
    } else {
        super::grid(out, style, grid, &[], false)?;
    }
    let ink = if cover.verdict.is_cover() { Ink::Strong } else { Ink::Bad };
    writeln!(out, "{}", style.paint(ink, sentence(&verdict(&cover.verdict))))
}

/// What `words --strands` prints: the likeliest answer, and how each of the others differs from it.
pub(crate) fn guesses(
    out: &mut dyn Write,
    style: Style,
    grid: &Grid,
    likeliest: &Guess,
    others: &[Guess],
    starts_only: bool,
) -> io::Result<()> {
    paths(out, style, grid, &likeliest.solution, starts_only)?;
    let words = counted(likeliest.solution.answers.len(), "word");
    let spangram = if starts_only { "the first".into() } else { spaced(likeliest, likeliest.spangram()) };
    let summary = format!("The likeliest answer has {words}, and its spangram is {spangram}.");
    writeln!(out, "\n{}", style.paint(Ink::Good, summary))?;
    if !others.is_empty() {
        writeln!(out, "\nIf the game refuses a word, add --without WORD, or try:")?;
    }
    for other in others {
        let [gained, lost] = [(other, likeliest), (likeliest, other)].map(|(guess, rival)| {
            guess.words_not_in(rival).map(|word| spaced(guess, word)).collect::<Vec<_>>().join(", ")
        });
        let lost = style.paint(Ink::Faint, format!("instead of {lost}"));
        writeln!(out, "  {} {lost}", style.paint(Ink::Strong, gained))?;
    }
    Ok(())
}

/// A board with no answer: the words that the player knows are drawn, which sets off the cells that are left.
pub(crate) fn no_guess(out: &mut dyn Write, style: Style, grid: &Grid, known: &Solution) -> io::Result<()> {
    let is_laid = known.answers.iter().all(|answer| answer.status == Status::Found);
    strokes::grid(out, style, grid, if is_laid { &known.answers } else { &[] })?;
    writeln!(out, "{}", style.paint(Ink::Bad, "No answer found."))
}

/// `known` is the verdict on the player's words alone.
pub(crate) fn why_no_guess(clues: &Clues, known: &Verdict) -> String {
    if let Verdict::Impossible(why) = known {
        return format!("the accepted words do not fit the board: {}", obstacle(why));
    }
    let size = clues.theme_words.map_or(String::new(), |words| format!(" of {}", counted(words, "word")));
    format!(
        "no answer{size} was found: check the board's letters, and give a name or another word that the \
         dictionary lacks with --with or --spangram"
    )
}

pub(crate) fn verdict(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Only => "this is the only cover".into(),
        Verdict::Several { movable } => format!("there is more than one cover: {} can lie elsewhere", named(movable)),
        Verdict::AtLeastOne(why) => format!("there may be other covers: {}", cutoff(why)),
        Verdict::Impossible(why) => format!("there is no cover: {}", obstacle(why)),
        Verdict::Undecided(why) => format!("the cover is undecided: {}", cutoff(why)),
    }
}

pub(crate) fn cutoff(cutoff: &Cutoff) -> String {
    match cutoff {
        Cutoff::Time => "time ran out; raise --time-limit, or lift it with 0".into(),
        Cutoff::Paths(word) => format!("{} has too many paths to try them all", shortened(word)),
    }
}

fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Absent(words) => format!("no path spells {}", named(words)),
        Obstacle::Shortage { letter, needed, present } => {
            format!("the words have {letter} {needed} times, and the grid only {present}")
        }
        Obstacle::Overlap => "each word has a path, but two of them always share a cell".into(),
    }
}

/// The grid with the paths drawn in, then a line a word.
fn paths(out: &mut dyn Write, style: Style, grid: &Grid, solution: &Solution, starts_only: bool) -> io::Result<()> {
    if starts_only {
        super::grid(out, style, grid, &solution.answers, true)?;
    } else {
        strokes::grid(out, style, grid, &solution.answers)?;
    }
    let words = solution.answers.iter().map(|answer| &*answer.word);
    solution.replay(&mut Table::new(out, style, grid, words, starts_only))
}

/// A word of the guess, with spaces if it is a spangram of several.
fn spaced(guess: &Guess, word: &str) -> String {
    let text = if word == guess.spangram() { guess.spangram_parts.join(" ") } else { word.into() };
    printable(&text).into()
}

fn named(words: &[String]) -> String {
    let named = words.iter().take(MOST_NAMED).map(|word| shortened(word)).collect::<Vec<_>>().join(", ");
    if words.len() > MOST_NAMED { format!("{named} and {} more", words.len() - MOST_NAMED) } else { named }
}

fn shortened(word: &str) -> String {
    word.char_indices().nth(MOST_LETTERS_NAMED).map_or(word.into(), |(end, _)| format!("{}…", &word[..end]))
}

/// One of this file's messages, which start with an ASCII letter, as a sentence.
fn sentence(message: &str) -> String {
    format!("{}{}.", message[..1].to_uppercase(), printable(&message[1..]))
}
