//! `solve` and `check`: every puzzle of every file, by its own list. One bad file does not stop the others.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Search, inputs};
use crate::Rules;
use crate::cli::args::{Batch, Check, Solve};
use crate::cli::input::{Loaded, Loader, WordFile};
use crate::cli::output::{Mode, Output};
use crate::cli::{Outcome, fail};
use crate::render::{json, list, text};
use crate::review;

pub(in crate::cli) fn solve(Solve { batch, hint }: &Solve) -> Result<Outcome> {
    let rules = rules(batch)?;
    let rules = if batch.report.count { rules.max_matches(None) } else { rules };
    for_each_puzzle(batch, &None, |loaded, output| {
        let (words, _) = review::distinct(&loaded.puzzle.words, &rules);
        let search = Search { rules, words: &words, whole_list: true, starts_only: *hint };
        let (outcome, drawing) = search.report(&loaded, output)?;
        if drawing.is_some() {
            output.draw(loaded, drawing, *hint);
        }
        Ok(outcome)
    })
}

pub(in crate::cli) fn check(Check { batch, avoid }: &Check) -> Result<Outcome> {
    let rules = rules(batch)?;
    let avoid_file = avoid.as_deref().map(WordFile::read).transpose()?;
    let avoid_text = avoid_file.as_ref().map(WordFile::text).transpose()?;
    let unwanted =
        avoid_file.as_ref().zip(avoid_text.as_deref()).map_or(Ok(Vec::new()), |(file, text)| file.entries(text))?;
    for_each_puzzle(batch, avoid, |loaded, output| {
        let (solution, findings) = review::proof(&loaded.puzzle.grid, &loaded.puzzle.words, &unwanted, &rules);
        let complete = solution.answers.iter().all(|answer| answer.complete);
        let (prefix, out) = (output.prefix(&loaded), &mut output.out);
        match output.mode {
            Mode::Quiet => {}
            Mode::Count => list::count(out, &prefix, findings.len() as u64)?,
            Mode::List => list::findings(out, &prefix, &findings)?,
            Mode::Text => text::findings(out, output.style, loaded.label(), &solution, &findings)?,
            Mode::Json => {
                let mut object = json::Object::open(out, &loaded.name, &loaded.puzzle, false)?;
                solution.replay(&mut object)?;
                object.findings(&findings)?;
                object.close()?;
            }
            Mode::Drawing => output.draw(loaded, Some(solution), false),
        }
        Ok(if findings.is_empty() { Outcome::of_search(true, complete) } else { Outcome::Negative })
    })
}

fn rules(batch: &Batch) -> Result<Rules> {
    Ok(Rules { makers_spellings: true, ..batch.rules.rules(false)? })
}

/// An error from `report` is one of writing, and ends the run.
fn for_each_puzzle(
    batch: &Batch,
    other_input: &Option<PathBuf>,
    mut report: impl FnMut(Loaded, &mut Output) -> Result<Outcome>,
) -> Result<Outcome> {
    let read = inputs(&batch.source, &batch.puzzles, [&batch.words, other_input]);
    let mut output = Output::new(&batch.report.output, batch.report.count, &read)?;
    let word_file = batch.words.as_deref().map(WordFile::read).transpose()?;
    let evidence = word_file.as_ref().map_or(Ok(Vec::new()), WordFile::sample)?;
    let loader = Loader { evidence: &evidence, replaces_list: word_file.is_some(), ..Loader::new(&batch.source) };
    let with_list = |mut loaded: Loaded| {
        if let Some(file) = &word_file {
            loaded.puzzle.words = file.words_for(&mut loaded.puzzle)?;
        }
        ensure!(
            !loaded.puzzle.words.is_empty(),
            "{} has no word list: give one with --words FILE, or let `wordsearch words` find what is there",
            loaded.label()
        );
        Ok(loaded)
    };

    let (mut outcome, mut any_done) = (Outcome::Success, false);
    let stdin_or_grid = batch.puzzles.is_empty().then_some(None);
    for file in batch.puzzles.iter().map(|path| Some(path.as_path())).chain(stdin_or_grid) {
        let puzzles: Vec<Result<Loaded>> = match loader.all(file) {
            Ok(puzzles) => puzzles.into_iter().map(with_list).collect(),
            Err(error) => vec![Err(error)],
        };
        output.several = batch.puzzles.len() > 1 || puzzles.len() > 1;
        for loaded in puzzles {
            outcome = outcome.max(match loaded {
                Ok(loaded) => {
                    any_done = true;
                    output.tell_notes(&loaded)?;
                    report(loaded, &mut output)?
                }
                Err(error) => {
                    output.out.flush()?;
                    fail(&error)
                }
            });
        }
    }
    if any_done {
        output.finish()?;
    }
    Ok(outcome)
}
