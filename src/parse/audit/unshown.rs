//! The audit of what a file holds and does not show: scripts, attributes and the other fields of JSON.

use std::collections::HashSet;

use crate::Grid;
use crate::parse::letters::length;
use crate::parse::note::ListNote;
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, is_substantial, lie_in, spelling, telling_length_among_many};

/// A note if some sources hold two words that lie in the grid, and are not `known`: listed, or the title. Source code
/// has so many words that one may lie there by chance.
pub(in crate::parse) fn words_left_out<'a>(
    sources: impl Iterator<Item = &'a str>,
    grid: &Grid,
    known: impl Iterator<Item = &'a str>,
) -> Option<ListNote> {
    // A string as long as a side may be a row or a column, of the grid or of its key.
    let strings = sources.flat_map(|source| source.split(['"', '\'', '\n']));
    let strings = strings.filter(|string| ![grid.rows(), grid.columns()].contains(&length(string)));
    let (shortest, mut seen) = (telling_length_among_many(grid), HashSet::new());
    let words = strings.flat_map(|string| string.split(|character: char| !character.is_alphabetic()));
    let words = words.filter(|word| length(word) >= shortest && seen.insert(*word));
    let known: HashSet<String> = known.filter(|text| is_substantial(text)).map(spelling).collect();
    let unknown: Vec<&str> = words.filter(|word| !known.contains(&spelling(word))).collect();

    let found = unknown.iter().zip(lie_in(grid, &unknown)).filter_map(|(&word, lies)| lies.then_some(word));
    let mut left_out = found.take(SAMPLE_WORDS).filter(|word| !is_like_any(&spelling(word), &known));
    let first = left_out.next()?;
    let second = left_out.find(|word| spelling(word) != spelling(first))?;
    Some(ListNote::UnshownWords(first.into(), second.into()))
}

/// A clue may have a part of its word, a key's row a word with one more letter, and a placement the word backwards.
fn is_like_any(word: &str, known: &HashSet<String>) -> bool {
    known.contains(&word.chars().rev().collect::<String>())
        || known.iter().any(|other| other.contains(word) || word.contains(other))
}
