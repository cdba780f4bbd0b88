//! `show`: the puzzle as it was read.

use std::io::Write;

use anyhow::{Result, ensure};

use super::inputs;
use crate::cli::Outcome;
use crate::cli::args::Show;
use crate::cli::input::{Loaded, Loader, WordFile};
use crate::cli::output::{Mode, Output};
use crate::render::text::explanation;
use crate::render::{json, plain, printable};

pub(in crate::cli) fn show(show: &Show) -> Result<Outcome> {
    let mut output = Output::new(&show.output, false, &inputs(&show.source, show.file.as_slice(), [&show.words]))?;
    let word_file = show.words.as_deref().map(|path| WordFile::read(path, &show.source)).transpose()?;
    let evidence = word_file.as_ref().map_or(Ok(Vec::new()), WordFile::sample)?;
    let loader = Loader { evidence: &evidence, replaces_list: word_file.is_some(), ..Loader::new(&show.source) };
    let file = show.file.as_deref();
    if show.explain {
        ensure!(output.mode != Mode::Drawing, "--explain is written as text, and cannot be drawn");
        explanation::write(&mut output.out, loader.explain(file)?.as_deref())?;
    } else {
        // A drawing has a page for each puzzle. The other formats hold one.
        let puzzles = if output.mode == Mode::Drawing { loader.all(file)? } else { vec![loader.one(file)?] };
        output.several = puzzles.len() > 1;
        for mut loaded in puzzles {
            if let Some(file) = &word_file {
                loaded.puzzle.words = file.words_for(&mut loaded.puzzle)?;
            }
            write(loaded, &mut output)?;
        }
    }
    output.finish()?;
    Ok(Outcome::Success)
}

fn write(loaded: Loaded, output: &mut Output) -> Result<()> {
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
    Ok(())
}
