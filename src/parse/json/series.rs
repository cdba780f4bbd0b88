//! Finds a list that no one field holds, since its words are wrapped in objects or stand far from the grid.
//!
//! A series is all the strings at one path through arrays, such as `words.edges[].node.value`. The one that has most
//! words in the grid is the list.

use std::borrow::Cow;
use std::cmp::Reverse;

use foldhash::HashMap;
use serde_json::value::RawValue;

use super::list::{names_words, tidied};
use super::value::{Field, fields, items, string};
use super::{audit, grid};
use crate::parse::letters::length;
use crate::parse::note::ListNote;
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, Tally, is_substantial, telling_length};
use crate::{Error, Grid, Puzzle, limits};

/// In bytes. A longer text holds a dictionary, or many puzzles with a list each.
const LONGEST_TEXT: usize = 1 << 20;
/// How deep a series may lie. An export from a database wraps each value in two or three objects.
const DEEPEST: usize = 8;
/// How many series a grid is searched for. Those that are named as a list come first.
const MOST_SERIES: usize = 20;
/// A longer series is a dictionary.
const MOST_STRINGS: usize = 200;
/// An object that only wraps a list has no more fields than this.
const WRAPPER_FIELDS: usize = 4;
/// The fields that hold no words to find. `near` has what the grid reads in place of an absent word.
const SKIPPED_NAMES: [&str; 4] = ["secret", "message", "near", "direction"];

pub(super) struct Series<'a> {
    /// The names of the fields that lead to its first string, in lower case.
    names: Vec<String>,
    strings: Vec<Cow<'a, str>>,
}

impl Series<'_> {
    fn sample(&self) -> &[Cow<'_, str>] {
        &self.strings[..self.strings.len().min(SAMPLE_WORDS)]
    }

    fn is_named_as_list(&self) -> bool {
        self.names.iter().any(|name| names_words(name))
    }

    /// Whether half of it lies in a grid, and it has a word that is too long to lie there by chance.
    fn is_borne_out(&self, in_grid: Tally, grid: &Grid) -> bool {
        let by_chance = telling_length(grid);
        in_grid.reaches(0.5) && self.sample().iter().any(|word| length(word.trim()) > by_chance)
    }

    /// A key's rows or columns lie in the grid too.
    fn may_be_rows_of(&self, grid: &Grid) -> bool {
        let are_as_long_as = |side: usize| self.sample().iter().all(|text| length(&text.replace(' ', "")) == side);
        are_as_long_as(grid.columns()) || are_as_long_as(grid.rows())
    }
}

/// The series in some values that could be lists.
pub(super) fn in_values<'a>(values: &[&'a RawValue]) -> Vec<Series<'a>> {
    let mut walk = Walk::default();
    if values.iter().map(|value| value.get().len()).sum::<usize>() <= LONGEST_TEXT {
        values.iter().for_each(|value| walk.visit(value));
    }
    walk.finish()
}

/// The same in some fields of an object.
pub(super) fn in_fields<'a>(fields: &[Field<'a>]) -> Vec<Series<'a>> {
    let mut walk = Walk::default();
    if fields.iter().map(|field| field.value.get().len()).sum::<usize>() <= LONGEST_TEXT {
        walk.visit_fields(fields);
    }
    walk.finish()
}

/// Whether a puzzle has no list, or one that may be only the names in an object which wraps the real one.
pub(super) fn is_needed(puzzle: &Puzzle) -> bool {
    puzzle.words.len() <= WRAPPER_FIELDS && Tally::of(&puzzle.grid, &puzzle.words).found == 0
}

/// Gives a puzzle the series that its grid bears out, with a note if nothing names that a list or if others have words
/// in the grid too.
pub(super) fn add_list(puzzle: &mut Puzzle, all: &[Series]) -> Result<(), Error> {
    let found = with_words_in_grid(all, puzzle);
    let best = found.first().filter(|(series, tally)| series.is_borne_out(*tally, &puzzle.grid)).map(|it| it.0);
    if let Some(best) = best {
        puzzle.words = tidied(&best.strings);
        puzzle.words.iter().try_for_each(|word| limits::check_word(word))?;
    }
    let guessed = best.filter(|it| !it.is_named_as_list()).map(|_| ListNote::JsonUnnamedList(puzzle.words[0].clone()));
    let left_out = || found.iter().find_map(|(series, _)| audit::unlisted_word(&tidied(&series.strings), puzzle));
    let note = guessed.or_else(|| puzzle.notes.is_empty().then(left_out)?);
    puzzle.notes.extend(note.map(|note| note.to_string()));
    Ok(())
}

/// The series that may be a puzzle's list, each with its words that lie in the grid. That with the most is first.
fn with_words_in_grid<'s>(all: &'s [Series<'s>], puzzle: &Puzzle) -> Vec<(&'s Series<'s>, Tally)> {
    let is_in_wrapper = |it: &Series| puzzle.words.iter().any(|word| it.names.contains(&word.to_lowercase()));
    let may_be_list = |it: &&Series| (puzzle.words.is_empty() || is_in_wrapper(it)) && !it.may_be_rows_of(&puzzle.grid);
    let tallied = all.iter().filter(may_be_list).map(|it| (it, Tally::of(&puzzle.grid, it.sample())));
    // One word may lie there by chance.
    let mut found: Vec<_> =
        tallied.filter(|(it, tally)| tally.found > 1 || (tally.found == 1 && it.is_named_as_list())).collect();
    found.sort_by_key(|(_, tally)| Reverse(tally.found));
    found
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    Field(String),
    /// Any item of an array.
    Item,
    /// Any field whose name is only a key, as `3,4` is, or sorts a list into groups, as `across` does.
    Member,
}

#[derive(Default)]
struct Walk<'a> {
    /// The way to the value that is being visited, and the names on that way.
    path: Vec<Step>,
    names: Vec<String>,
    series: Vec<Series<'a>>,
    index_of_path: HashMap<Vec<Step>, usize>,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, value: &'a RawValue) {
        if let Some(text) = string(value) {
            self.add(text);
        } else if let Some(fields) = fields(value) {
            self.visit_fields(&fields);
        } else {
            items(value).into_iter().flatten().for_each(|item| self.visit_at(Step::Item, item));
        }
    }

    fn visit_fields(&mut self, fields: &[Field<'a>]) {
        let is_in_list = matches!(self.path.last(), Some(Step::Field(name)) if names_words(name));
        for field in fields.iter().filter(|field| !field.name_has_any(&SKIPPED_NAMES) && !grid::is_likely(field)) {
            let is_member = is_in_list || !field.name.ends_with(char::is_alphabetic);
            self.names.push(field.name.clone());
            self.visit_at(if is_member { Step::Member } else { Step::Field(field.name.clone()) }, field.value);
            self.names.pop();
        }
    }

    fn visit_at(&mut self, step: Step, value: &'a RawValue) {
        if self.path.len() < DEEPEST {
            self.path.push(step);
            self.visit(value);
            self.path.pop();
        }
    }

    fn add(&mut self, text: Cow<'a, str>) {
        let index = self.index_of_path.get(&self.path).copied().unwrap_or(self.series.len());
        if index == self.series.len() {
            self.index_of_path.insert(self.path.clone(), index);
            self.series.push(Series { names: self.names.clone(), strings: Vec::new() });
        }
        self.series[index].strings.push(text);
    }

    fn finish(mut self) -> Vec<Series<'a>> {
        let has_words = |it: &Series| it.sample().iter().map(|text| is_substantial(text)).collect::<Tally>().is_most();
        self.series.retain(|it| (2..=MOST_STRINGS).contains(&it.strings.len()) && has_words(it));
        self.series.sort_by_key(|it| !it.is_named_as_list());
        self.series.truncate(MOST_SERIES);
        self.series
    }
}
