//! The audit of a JSON object: what its other fields say against the puzzle that was read from it.

use std::collections::HashSet;

use serde_json::value::RawValue;

use super::grid::is_named_as_key;
use super::list::{self, names_words};
use super::value::{Field, fields, items, named};
use crate::parse::audit::unshown::words_left_out;
use crate::parse::letters::length;
use crate::parse::note::{GridNote, ListNote};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, lie_in, spelling, telling_length};
use crate::parse::worksheet::grids::FEWEST_FOLDED_CELLS;
use crate::{Grid, Puzzle};

/// `stated` are the rows and columns that the object gives, which may be the other way round.
pub(super) fn size(grid: &Grid, stated: Option<(usize, usize)>) -> impl Iterator<Item = GridNote> + use<> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let wrong_size = stated.filter(|&stated| stated != (rows, columns) && stated != (columns, rows));
    let would_fold = rows == 1 && columns >= FEWEST_FOLDED_CELLS && columns.isqrt().pow(2) == columns;
    let wrong_size = wrong_size.map(|stated| GridNote::JsonSize { stated, rows, columns });
    wrong_size.into_iter().chain(would_fold.then_some(GridNote::JsonOneRow(columns)))
}

/// One word of the grid is enough for a note in a field that is named as a list. Elsewhere it takes two.
pub(super) fn list(others: &[Field], puzzle: &Puzzle) -> Vec<ListNote> {
    let lists = || others.iter().filter(|field| names_words(&field.name)).map(|field| field.value);
    let mut left_out: Vec<ListNote> = lists().filter_map(|it| unlisted_word(&list::read(it)?, puzzle)).collect();
    if left_out.is_empty() {
        left_out.extend(words_in_any_field(others, puzzle));
    }
    let has_named_list = others.iter().any(|field| names_words(&field.name) || is_named_as_key(field));
    left_out.extend((!has_named_list).then(|| unfounded(puzzle)).flatten());
    lists().filter_map(|list| entry_without_word(list, &puzzle.words)).chain(left_out).collect()
}

/// An array that is not named as a list, and has no word in the grid, may be one of players or of colours.
fn unfounded(puzzle: &Puzzle) -> Option<ListNote> {
    let sample = &puzzle.words[..puzzle.words.len().min(SAMPLE_WORDS)];
    let first = sample.first().filter(|_| !lie_in(&puzzle.grid, sample).contains(&true))?;
    Some(ListNote::Unfounded { first: first.clone(), found: None })
}

/// A list with no word at all may hold only the places of the `listed` ones.
fn entry_without_word(list: &RawValue, listed: &[String]) -> Option<ListNote> {
    let words = list::words_of(&items(list)?);
    let index = words.iter().position(Option::is_none)?;
    (listed.is_empty() || words.iter().any(Option::is_some)).then_some(ListNote::JsonEntryWithoutWord(index + 1))
}

/// A word of a further list, such as `bonusWords`, that lies in the grid beyond chance and is not on the puzzle's list.
pub(super) fn unlisted_word(list: &[String], puzzle: &Puzzle) -> Option<ListNote> {
    let listed: HashSet<String> = puzzle.words.iter().map(|word| spelling(word)).collect();
    let shortest = telling_length(&puzzle.grid);
    let is_unlisted = |word: &&String| length(word) >= shortest && !listed.contains(&spelling(word));
    let sample: Vec<String> = list.iter().filter(is_unlisted).take(SAMPLE_WORDS).cloned().collect();
    let found = lie_in(&puzzle.grid, &sample);
    sample.into_iter().zip(found).find_map(|(word, is_found)| is_found.then_some(ListNote::FoundButLeftOut(word)))
}

fn words_in_any_field(others: &[Field], puzzle: &Puzzle) -> Option<ListNote> {
    let sources = others.iter().filter(|field| !has_near_misses(field.value)).map(|field| field.value.get());
    words_left_out(sources, &puzzle.grid, puzzle.words.iter().chain(&puzzle.title).map(String::as_str))
}

/// The list that `solve` writes has, under `near`, what the grid reads in place of an absent word.
fn has_near_misses(list: &RawValue) -> bool {
    let has_them = |entry: &RawValue| fields(entry).is_some_and(|fields| named(&fields, &["near"]).is_some());
    items(list).is_some_and(|entries| entries.into_iter().any(has_them))
}
