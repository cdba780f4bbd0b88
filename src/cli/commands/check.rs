//! `check`: what is wrong with a puzzle.

use anyhow::Result;

use super::batch::{for_each_puzzle, rules};
use crate::cli::Outcome;
use crate::cli::args::Check;
use crate::cli::input::WordFile;
use crate::cli::output::Mode;
use crate::render::{json, list, text};
use crate::review;

pub(in crate::cli) fn check(Check { batch, avoid }: &Check) -> Result<Outcome> {
    let rules = rules(batch)?;
    let avoid_file = avoid.as_deref().map(|path| WordFile::read(path, &batch.source)).transpose()?;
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
