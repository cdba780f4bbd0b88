//! `words --strands`: the likeliest answers to a Strands board.

use std::io;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::Outcome;
use crate::cli::args::Strands;
use crate::cli::input::Loaded;
use crate::cli::output::{Mode, Output};
use crate::render::{json, list, text};
use crate::search::Dictionary;
use crate::search::cover::cover_with_list;
use crate::search::cover::strands::{self, Clues, Guess, Guesses};
use crate::{Rules, Solution, limits};

pub(super) fn play(
    loaded: Loaded,
    rules: &Rules,
    dictionary: &Dictionary,
    options: &Strands,
    min_letters: usize,
    output: &mut Output,
) -> Result<Outcome> {
    let (grid, clues) = (&loaded.puzzle.grid, clues(options, rules, min_letters)?);
    ensure!(grid.rows() > 1, "{}: the board is one row of letters; part its rows with spaces", loaded.label());
    let Guesses { mut ranked, cutoff } =
        strands::solve(grid, rules, dictionary, &clues).with_context(|| loaded.label().to_string())?;
    if options.hint {
        ranked.truncate(1);
        ranked.iter_mut().for_each(|guess| guess.conceal(grid, |word| clues.is_known(rules, word)));
    }
    let outcome = Outcome::of_search(!ranked.is_empty(), cutoff.is_none());

    write(&loaded, &ranked, options.hint, output)?;
    if ranked.is_empty() {
        let known = cover_with_list(grid, rules, &clues.known(rules));
        if output.mode == Mode::Text {
            text::cover::no_guess(&mut output.out, output.style, grid, &known.solution)?;
        }
        if cutoff.is_none() {
            output.tell("note", &text::cover::why_no_guess(&clues, &known.verdict))?;
        }
    }
    if let Some(cutoff) = &cutoff {
        output.tell("warning", &format!("the search was cut short: {}", text::cover::cutoff(cutoff)))?;
    }
    if output.mode == Mode::Drawing {
        let solution = ranked.into_iter().next().map(|guess| guess.solution);
        output.draw(loaded, Some(solution.unwrap_or_default()), options.hint);
    }
    Ok(outcome)
}

fn clues<'a>(options: &'a Strands, rules: &Rules, min_letters: usize) -> Result<Clues<'a>> {
    let Strands { with, without, spangram, theme_words, .. } = options;
    with.iter().chain(without).chain(spangram).try_for_each(|word| limits::check_word(word))?;
    let theme_words = theme_words.map(usize::from);
    let clues = Clues { accepted: with, spangram: spangram.as_ref(), refused: without, theme_words, min_letters };
    if let Some(word) = without.iter().find(|word| clues.is_known(rules, word)) {
        bail!("{word} is given both as accepted and as refused");
    }
    let known = clues.known(rules).len();
    if let Some(all) = theme_words.filter(|&all| all < known) {
        bail!("--theme-words is {all}, but {known} words are given as accepted");
    }
    Ok(clues)
}

fn write(loaded: &Loaded, ranked: &[Guess], starts_only: bool, output: &mut Output) -> io::Result<()> {
    let none = Solution::default();
    let solution = ranked.first().map_or(&none, |guess| &guess.solution);
    let (style, out) = (output.style, &mut output.out);
    match (output.mode, ranked.split_first()) {
        (Mode::Count, _) => list::count(out, "", solution.answers.len() as u64),
        (Mode::List, _) => solution.replay(&mut list::Matches { out, prefix: "", starts_only, line: Vec::new() }),
        (Mode::Json, guesses) => {
            let mut object = json::Object::open(out, &loaded.name, &loaded.puzzle, starts_only)?;
            solution.replay(&mut object)?;
            if let Some((likeliest, others)) = guesses {
                object.guesses(likeliest, others)?;
            }
            object.close()
        }
        (Mode::Text, Some((likeliest, others))) => {
            text::cover::guesses(out, style, &loaded.puzzle.grid, likeliest, others, starts_only)
        }
        (Mode::Text, None) | (Mode::Quiet | Mode::Drawing, _) => Ok(()),
    }
}
