//! The `text` format, for people. It says the same with colour and without.

pub(crate) mod cover;
pub(crate) mod explanation;
mod findings;
mod grid;
mod matches;
mod style;

use std::io::{self, Write};

use unicode_segmentation::UnicodeSegmentation;

use super::printable;
use crate::plural::counted;
use crate::review::{Leftover, Sorting};
use crate::search::{Find, boggle_points};
use crate::{Answer, Grid, Solution, Status};
pub(crate) use findings::*;
pub(crate) use grid::{Marked, is_readable};
pub(crate) use matches::{Paths, Table, place};
pub(crate) use style::{Ink, Style};

const LEFTOVER_LETTERS_A_LINE: usize = 60;

pub(crate) fn heading(out: &mut dyn Write, style: Style, heading: &str) -> io::Result<()> {
    writeln!(out, "{}\n", style.paint(Ink::Strong, printable(heading)))
}

/// The marked grid and a blank line, or a note that it is too large.
pub(crate) fn grid(
    out: &mut dyn Write,
    style: Style,
    grid: &Grid,
    answers: &[Answer],
    starts_only: bool,
) -> io::Result<()> {
    if !is_readable(grid) {
        let note = format!("The grid, {} × {}, is too large to show.", grid.rows(), grid.columns());
        return writeln!(out, "{}\n", style.paint(Ink::Faint, note));
    }
    writeln!(out, "{}\n", Marked::new(grid, answers, starts_only).lines(style).join("\n"))
}

/// The marked grid, then a line a match.
pub(crate) fn solution(
    out: &mut dyn Write,
    style: Style,
    grid: &Grid,
    solution: &Solution,
    starts_only: bool,
) -> io::Result<()> {
    self::grid(out, style, grid, &solution.answers, starts_only)?;
    let words = solution.answers.iter().map(|answer| &*answer.word);
    let mut table = Table::new(out, style, grid, words, starts_only);
    solution.replay(&mut table)?;
    table.finish()
}

/// How `solve` ends.
pub(crate) fn summary(
    out: &mut dyn Write,
    style: Style,
    solution: &Solution,
    leftover: Option<&Leftover>,
) -> io::Result<()> {
    let words = solution.answers.len();
    let found = || solution.answers.iter().filter(|answer| answer.status == Status::Found);
    let (found, suggested) = (found().count(), found().filter(|answer| answer.is_suggestion).count());
    let ink = if found == words { Ink::Good } else { Ink::Bad };
    let suggested = if suggested > 0 { format!(", {suggested} by suggestion") } else { String::new() };
    writeln!(out, "\n{}", style.paint(ink, format!("{found} of {} found{suggested}.", counted(words, "word"))))?;
    let Some(leftover) = leftover.filter(|leftover| found > 0 && !leftover.letters.is_empty()) else { return Ok(()) };
    let letters = printable(&leftover.letters);
    let letters: Vec<&str> = letters.graphemes(true).collect();
    style.flow(out, "Leftover letters:", letters.chunks(LEFTOVER_LETTERS_A_LINE).map(<[&str]>::concat))?;
    if !leftover.ambiguous.is_empty() {
        let words = printable(&leftover.ambiguous.join(", ")).into_owned();
        writeln!(out, "They are ambiguous: they depend on which place is meant for {words}.")?;
    }
    Ok(())
}

/// Dictionary words on straight lines: the likely ones with their places, then the rest.
pub(crate) fn sorted_words(out: &mut dyn Write, style: Style, grid: &Grid, sorting: &Sorting) -> io::Result<()> {
    solution(out, style, grid, &sorting.likely, false)?;
    for (label, words) in
        [("Short and rare:", &sorting.short_and_rare), ("Inside longer words:", &sorting.inside_longer)]
    {
        if !words.is_empty() {
            writeln!(out)?;
            style.flow(out, label, words.iter().map(|word| printable(word)))?;
        }
    }
    Ok(())
}

/// Dictionary words along paths, by length.
pub(crate) fn words_by_length(
    out: &mut dyn Write,
    style: Style,
    grid: &Grid,
    finds: &[Find],
    scored: bool,
) -> io::Result<()> {
    self::grid(out, style, grid, &[], false)?;
    let (found, undecided): (Vec<&Find>, Vec<&Find>) =
        finds.iter().partition(|find| find.answer.status == Status::Found);
    for group in found.chunk_by(|a, b| a.letters == b.letters) {
        let letters = counted(group[0].letters, "letter");
        let points = counted(boggle_points(group[0].letters) as usize, "point");
        let label = if scored { format!("{letters}, {points} each:") } else { format!("{letters}:") };
        style.flow(out, &label, group.iter().map(|find| printable(&find.answer.word)))?;
    }
    if !undecided.is_empty() {
        style.flow(out, "Undecided:", undecided.iter().map(|find| printable(&find.answer.word)))?;
    }
    Ok(())
}

/// How `words` ends.
pub(crate) fn word_total(out: &mut dyn Write, style: Style, words: usize, score: Option<u64>) -> io::Result<()> {
    let points = score.map_or(String::new(), |score| format!(", {}", counted(score as usize, "point")));
    match words {
        0 => writeln!(out, "{}", style.paint(Ink::Bad, "No words found.")),
        _ => writeln!(out, "\n{}", style.paint(Ink::Good, format!("{}{points}.", counted(words, "word")))),
    }
}
