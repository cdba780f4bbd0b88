//! What `solve` and `check` share: every puzzle of every file, by its own list. One bad file does not stop the others.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::inputs;
use crate::Rules;
use crate::cli::args::Batch;
use crate::cli::input::{Loaded, Loader, WordFile};
use crate::cli::output::Output;
use crate::cli::{Outcome, fail};

pub(super) fn rules(batch: &Batch) -> Result<Rules> {
    Ok(Rules { makers_spellings: true, ..batch.rules.rules(false)? })
}

/// An error from `report` is one of writing, and ends the run.
pub(super) fn for_each_puzzle(
    batch: &Batch,
    other_input: &Option<PathBuf>,
    mut report: impl FnMut(Loaded, &mut Output) -> Result<Outcome>,
) -> Result<Outcome> {
    let read = inputs(&batch.source, &batch.puzzles, [&batch.words, other_input]);
    let mut output = Output::new(&batch.report.output, batch.report.count, &read)?;
    let word_file = batch.words.as_deref().map(|path| WordFile::read(path, &batch.source)).transpose()?;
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
