//! The audit of what a file holds and does not show: scripts, attributes and the other fields of JSON.

use std::collections::HashSet;

use crate::Grid;
use crate::fold::without_joiners;
use crate::parse::letters::length;
use crate::parse::note::ListNote;
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, lie_in, telling_length_among_many};

/// Source code has so many words that one of them may lie in the grid by chance.
const FEWEST_FOUND: usize = 2;

/// A note if some sources hold words that lie in the grid beyond chance, and are not `known`: listed, or the title.
pub(in crate::parse) fn words_left_out<'a>(
    sources: impl Iterator<Item = &'a str>,
    grid: &Grid,
    known: impl Iterator<Item = &'a str>,
) -> Option<ListNote> {
    // A string as long as the rows may be a row, of the grid or of its key.
    let strings = sources.flat_map(|source| source.split(['"', '\'', '\n']));
    let strings = strings.filter(|string| length(string) != grid.columns());
    let (shortest, mut seen) = (telling_length_among_many(grid), HashSet::new());
    let words = strings.flat_map(|string| string.split(|character: char| !character.is_alphabetic()));
    let words: Vec<&str> = words.filter(|word| length(word) >= shortest && seen.insert(*word)).collect();
    if words.len() < FEWEST_FOUND {
        return None;
    }

    let spelling = |text: &str| without_joiners(text).to_lowercase();
    let mut taken: HashSet<String> = known.map(spelling).collect();
    let known: Vec<String> = taken.iter().filter(|word| length(word) > 2).cloned().collect();
    let found = words.iter().zip(lie_in(grid, &words)).filter_map(|(&word, lies)| lies.then_some(word));
    // A clue may have a part of its word, and a key's row a word with the letter that crosses next to it.
    let is_explained = |word: &str| known.iter().any(|other| other.contains(word) || word.contains(other));
    let unknown = found.filter(|word| taken.insert(spelling(word))).take(SAMPLE_WORDS);
    let left_out: Vec<&str> = unknown.filter(|word| !is_explained(&spelling(word))).take(FEWEST_FOUND).collect();
    let [first, second] = left_out[..] else { return None };
    Some(ListNote::UnshownWords(first.into(), second.into()))
}
