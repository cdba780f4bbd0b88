//! `show`: the puzzle as it was read.

use std::io::Write;

use anyhow::Result;

use super::inputs;
use crate::cli::Outcome;
use crate::cli::args::Show;
use crate::cli::input::{Loader, WordFile};
use crate::cli::output::{Mode, Output};
use crate::render::{json, plain, printable};

pub(in crate::cli) fn show(show: &Show) -> Result<Outcome> {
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
