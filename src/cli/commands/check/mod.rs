//! `check`: what is wrong with each puzzle, and with `--book`, with the book that they make.

mod book;
mod reporter;

use std::collections::HashSet;

use anyhow::Result;

use super::batch::{self, Reader};
use crate::Proofreader;
use crate::cli::Outcome;
use crate::cli::args::Check;
use crate::cli::input::WordFile;
use crate::review::book::fingerprint;
use reporter::Reporter;

pub(in crate::cli) fn check(check: &Check) -> Result<Outcome> {
    let rules = batch::rules(&check.batch)?;
    let avoid_file = check.avoid.as_deref().map(|path| WordFile::read(path, &check.batch.source)).transpose()?;
    let avoid_text = avoid_file.as_ref().map(WordFile::text).transpose()?;
    let avoid =
        avoid_file.as_ref().zip(avoid_text.as_deref()).map_or(Ok(Vec::new()), |(file, text)| file.entries(text))?;
    let proofreader = Proofreader::new(&rules).avoid(avoid);
    let proofreader = check.rude.iter().try_fold(proofreader, |it, language| it.avoid_rude(language))?;

    let mut reporter = Reporter::new(check, &proofreader)?;
    let reader = Reader::new(&check.batch)?;
    if check.book {
        book::check(&reader, &proofreader, &mut reporter)?;
    } else {
        check_each(&reader, &proofreader, &mut reporter)?;
    }
    reporter.finish()
}

/// Checks each puzzle on its own, a file at a time, and says so if `--book` would find more.
fn check_each(reader: &Reader, proofreader: &Proofreader, reporter: &mut Reporter) -> Result<()> {
    let (mut grids, mut has_duplicate) = (HashSet::new(), false);
    for path in reader.paths() {
        let mut file = match reader.read(path).and_then(|file| reader.check_selection(path, &file).map(|()| file)) {
            Ok(file) => file,
            Err(error) => {
                reporter.fail(&error)?;
                continue;
            }
        };
        reporter.account_for(&file);
        file.puzzles.retain(|loaded| reader.picks(loaded));
        reporter.expect_puzzles(file.puzzles.len());
        for mut loaded in file.puzzles {
            if let Err(error) = reader.give_list(&mut loaded) {
                reporter.fail(&error)?;
                continue;
            }
            has_duplicate |= reporter.has_several() && !grids.insert(fingerprint(&loaded.puzzle.grid));
            let proof = proofreader.check(&loaded.puzzle);
            reporter.report(loaded, proof)?;
        }
    }
    if has_duplicate {
        reporter
            .hint("two puzzles have the same grid; add --book to compare puzzles with each other and with their keys");
    } else if reporter.summary.keys > 0 {
        reporter.hint("the answer keys were not checked; add --book to compare them with their puzzles");
    }
    Ok(())
}
