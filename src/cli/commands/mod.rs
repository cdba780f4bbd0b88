//! The commands: each loads its input, searches, and hands the results to a renderer.

mod answer;
mod batch;
mod boards;
mod query;
mod words;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Outcome;
use super::args::{Show, Source};
use super::input::{Loader, WordFile};
use super::output::{Mode, Output};
use crate::render::{json, plain, printable};
pub(super) use answer::Search;
pub(super) use batch::{check, solve};
pub(super) use query::{find, path};
pub(super) use words::words;

pub(super) fn show(show: &Show) -> Result<Outcome> {
    let mut output = Output::new(&show.output, false, &inputs(&show.source, show.file.as_slice(), [&show.words]))?;
    let word_file = show.words.as_deref().map(WordFile::read).transpose()?;
    let evidence = word_file.as_ref().map_or(Ok(Vec::new()), WordFile::sample)?;
    let loader = Loader { evidence: &evidence, replaces_list: word_file.is_some(), ..Loader::new(&show.source) };
    let mut loaded = loader.one(show.file.as_deref())?;
    if let Some(file) = word_file {
        loaded.puzzle.words = file.words_for(&mut loaded.puzzle)?;
    }
    output.tell_notes(&loaded)?;
    let (out, puzzle) = (&mut output.out, &loaded.puzzle);
    match output.mode {
        Mode::Quiet | Mode::Count => {}
        Mode::Text => plain::write(out, puzzle)?,
        Mode::List => puzzle.words.iter().try_for_each(|word| writeln!(out, "{}", printable(word)))?,
        Mode::Json => {
            let mut object = json::Object::open(out, &loaded.name, puzzle, false)?;
            puzzle.words.iter().try_for_each(|word| object.word(word))?;
            object.close()?;
        }
        Mode::Drawing => output.draw(loaded, None, false),
    }
    output.finish()?;
    Ok(Outcome::Success)
}

/// Everything that a command reads, with `-` for standard input.
fn inputs<'a>(
    source: &Source,
    puzzles: &'a [PathBuf],
    others: impl IntoIterator<Item = &'a Option<PathBuf>>,
) -> Vec<&'a Path> {
    let stdin = (puzzles.is_empty() && source.grid.is_none()).then_some(Path::new("-"));
    puzzles.iter().chain(others.into_iter().flatten()).map(PathBuf::as_path).chain(stdin).collect()
}
