//! `check --book`: reads every file first, since a key may be anywhere.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::reporter::Reporter;
use crate::cli::commands::batch::Reader;
use crate::cli::input::{Loaded, LoadedFile};
use crate::parse::reading::AnswerKey;
use crate::review::book::{self, BookKey, BookPuzzle, Candidate};
use crate::review::{Proof, Proofreader};

/// A file of the book, and what messages call it.
struct Part<'a> {
    path: Option<&'a Path>,
    label: String,
    file: LoadedFile,
}

pub(super) fn check(reader: &Reader, proofreader: &Proofreader, reporter: &mut Reporter) -> Result<()> {
    let mut parts = read_parts(reader, reporter)?;
    let is_whole = reporter.summary.errors.is_empty();
    set_keys_apart(&mut parts);
    if let Some(longest) = parts.iter().max_by_key(|part| part.file.puzzles.len()) {
        reader.check_selection(longest.path, &longest.file)?;
    }
    parts.iter().for_each(|part| reporter.account_for(&part.file));
    reporter.summary.keys_are_compared = true;

    let mut proofs = Vec::new();
    for loaded in parts.iter_mut().flat_map(|part| &mut part.file.puzzles) {
        if let Err(error) = reader.give_list(loaded)
            && reader.picks(loaded)
        {
            reporter.fail(&error)?;
        }
        proofs.push(proofreader.check(&loaded.puzzle));
    }
    compare(&parts, &mut proofs, is_whole, reporter);

    reporter.expect_puzzles(proofs.len());
    for (loaded, proof) in parts.into_iter().flat_map(|part| part.file.puzzles).zip(proofs) {
        // One without a list has had its error, but may have findings of the book.
        if reader.picks(&loaded) && !(loaded.puzzle.words.is_empty() && proof.findings.is_empty()) {
            reporter.report(loaded, proof)?;
        }
    }
    Ok(())
}

/// A book with a page that cannot be read has not been proofed, so that is an error.
fn read_parts<'a>(reader: &Reader<'a>, reporter: &mut Reporter) -> Result<Vec<Part<'a>>> {
    let mut parts = Vec::new();
    for path in reader.paths() {
        let label = reader.label(path);
        match reader.read(path) {
            Ok(file) => {
                file.unread.iter().try_for_each(|note| reporter.fail(&anyhow!("{label}: {note}")))?;
                parts.push(Part { path, label, file });
            }
            Err(error) => reporter.fail(&error)?,
        }
    }
    Ok(parts)
}

/// A file that holds only keys gives them as puzzles. Beside the other files, they are keys again.
fn set_keys_apart(parts: &mut [Part]) {
    let candidates: Vec<Candidate> = parts.iter().flat_map(|part| &part.file.puzzles).map(candidate).collect();
    let mut are_keys = book::are_keys(&candidates).into_iter();
    for Part { file, .. } in parts {
        for loaded in std::mem::take(&mut file.puzzles) {
            if are_keys.next() == Some(true) {
                let Loaded { puzzle, marked, .. } = loaded;
                file.keys.push(AnswerKey {
                    page: puzzle.page,
                    heading: puzzle.title,
                    other_headings: [None, None],
                    grid: puzzle.grid,
                    marked,
                });
            } else {
                file.puzzles.push(loaded);
            }
        }
        file.keys.sort_by_key(|key| key.page);
    }
}

fn candidate(loaded: &Loaded) -> Candidate<'_> {
    Candidate {
        puzzle: &loaded.puzzle,
        is_marked: !loaded.marked.is_empty(),
        is_headed_as_key: loaded.is_headed_as_key,
    }
}

/// Adds what the book shows to each puzzle's proof.
fn compare(parts: &[Part], proofs: &mut [Proof], is_whole: bool, reporter: &mut Reporter) {
    let mut solutions = proofs.iter().map(|proof| &proof.solution);
    let (mut puzzles, mut keys) = (Vec::new(), Vec::new());
    for (file, part) in parts.iter().enumerate() {
        for (loaded, solution) in part.file.puzzles.iter().zip(&mut solutions) {
            puzzles.push(BookPuzzle { puzzle: &loaded.puzzle, solution, file, place: reporter.place_of(loaded) });
        }
        for AnswerKey { page, heading, other_headings, grid, marked, .. } in &part.file.keys {
            let mut place = reporter.place(&part.label, *page);
            // A text has no pages to tell its keys apart by.
            if let Some(heading) = heading.as_ref().filter(|_| page.is_none()) {
                place = format!("{place}, \"{heading}\"");
            }
            keys.push(BookKey { grid, heading: heading.as_deref(), other_headings, marked, page: *page, place });
        }
    }
    let comparison = book::compare(&puzzles, &keys, is_whole);
    for BookKey { place, heading, page, .. } in comparison.stray_keys.iter().map(|&key| &keys[key]) {
        let heading =
            heading.filter(|_| page.is_some()).map_or(String::new(), |heading| format!(" headed \"{heading}\""));
        reporter.note(format!("{place}: the key{heading} belongs to none of the puzzles"));
    }
    for (proof, verdict) in proofs.iter_mut().zip(comparison.verdicts) {
        proof.findings.extend(verdict.findings);
        proof.cautions.extend(verdict.cautions);
    }
}
