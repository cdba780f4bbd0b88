//! What `solve` and `check` share: every puzzle of every file, by its own list. One bad file does not stop the others.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::inputs;
use crate::Rules;
use crate::cli::args::Batch;
use crate::cli::input::{Loaded, LoadedFile, Loader, WordFile};
use crate::cli::output::Output;
use crate::cli::{Outcome, fail};

pub(super) fn rules(batch: &Batch) -> Result<Rules> {
    Ok(batch.rules.rules(false)?.makers_spellings(true))
}

pub(super) fn output(batch: &Batch, other_input: &Option<PathBuf>) -> Result<Output> {
    let read = inputs(&batch.source, &batch.puzzles, [&batch.words, other_input]);
    let mut output = Output::new(&batch.report.output, batch.report.count, &read)?;
    output.solves_whole_lists = true;
    Ok(output)
}

/// Reads a batch's files, and gives each puzzle its list.
pub(super) struct Reader<'a> {
    batch: &'a Batch,
    word_file: Option<WordFile>,
    evidence: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(batch: &'a Batch) -> Result<Self> {
        let word_file = batch.words.as_deref().map(|path| WordFile::read(path, &batch.source)).transpose()?;
        let evidence = word_file.as_ref().map_or(Ok(Vec::new()), WordFile::sample)?;
        Ok(Self { batch, word_file, evidence })
    }

    /// The files in order, or `None` once for `--grid` or standard input.
    pub fn paths(&self) -> impl Iterator<Item = Option<&'a Path>> + use<'a> {
        let stdin_or_grid = self.batch.puzzles.is_empty().then_some(None);
        self.batch.puzzles.iter().map(|path| Some(path.as_path())).chain(stdin_or_grid)
    }

    /// All that a file holds, whatever `--puzzle` says.
    pub fn read(&self, path: Option<&Path>) -> Result<LoadedFile> {
        self.loader().file(path)
    }

    /// The puzzles of a file that `--puzzle` picks.
    fn picked(&self, path: Option<&Path>) -> Result<Vec<Loaded>> {
        self.loader().all(path)
    }

    fn loader(&self) -> Loader<'_> {
        Loader { evidence: &self.evidence, replaces_list: self.word_file.is_some(), ..Loader::new(&self.batch.source) }
    }

    pub fn picks(&self, loaded: &Loaded) -> bool {
        self.batch.source.puzzle.as_ref().is_none_or(|selection| selection.contains(loaded.number))
    }

    /// It is an error if `--puzzle` names a puzzle past the file's last.
    pub fn check_selection(&self, path: Option<&Path>, file: &LoadedFile) -> Result<()> {
        let Some(selection) = &self.batch.source.puzzle else { return Ok(()) };
        selection.check_count(file.puzzles.len()).with_context(|| self.label(path))
    }

    pub fn label(&self, path: Option<&Path>) -> String {
        self.loader().label(path)
    }

    /// Gives the puzzle the list of `--words`, if there is one. It is an error to end up with none.
    pub fn give_list(&self, loaded: &mut Loaded) -> Result<()> {
        if let Some(file) = &self.word_file {
            loaded.puzzle.words = file.words_for(&mut loaded.puzzle)?;
        }
        ensure!(
            !loaded.puzzle.words.is_empty(),
            "{} has no word list: give one with --words FILE, or let `wordsearch words` find what is there",
            loaded.label()
        );
        Ok(())
    }
}

/// An error from `report` is one of writing, and ends the run.
pub(super) fn for_each_puzzle(
    batch: &Batch,
    other_input: &Option<PathBuf>,
    mut report: impl FnMut(Loaded, &mut Output) -> Result<Outcome>,
) -> Result<Outcome> {
    let mut output = output(batch, other_input)?;
    let reader = Reader::new(batch)?;
    let with_list = |mut loaded: Loaded| reader.give_list(&mut loaded).map(|()| loaded);
    let (mut outcome, mut any_done) = (Outcome::Success, false);
    for path in reader.paths() {
        let puzzles: Vec<Result<Loaded>> = match reader.picked(path) {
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
