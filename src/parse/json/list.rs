//! Says which field of an object is the list, and reads it.

use std::borrow::Cow;

use serde_json::Value;
use serde_json::value::RawValue;

use super::grid::{self, GRID_NAMES};
use super::value::{Field, fields, is_array, is_object, items, scalar, string};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, Tally, is_substantial};
use crate::parse::worksheet::vocabulary::Wording;
use crate::{Error, Grid, limits};

/// Where an entry that is an object has its word.
const WORD_NAMES: [&str; 7] = ["word", "text", "answer", "value", "name", "term", "clean"];

/// `wordList` and `searchWords` name a list, and `wordCount`, `wordsearch` and `secretWords` do not.
pub(super) fn names_words(name: &str) -> bool {
    let has_any = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let is_of_list = match name.contains("words") {
        true => !has_any(&["wordsearch", "secret"]),
        false => name.contains("word") && !has_any(&["search", "count", "secret", "position", "location"]),
    };
    is_of_list || Wording::of(name).names_list()
}

/// How much a field looks like the list. Each point counts only where those above it tie.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_named_words: bool,
    is_named_as_list: bool,
    words_in_grid: usize,
    is_array_of_words: bool,
}

impl Rank {
    fn of(field: &Field, words: &[String], grid: &Grid) -> Self {
        if field.name == "words" {
            return Self { is_named_words: true, ..Self::default() };
        }
        let sample: Vec<&String> = words.iter().take(SAMPLE_WORDS).filter(|word| word.len() > 1).collect();
        let is_of_other_words = field.name.contains("tag") || field.name == "expected";
        Self {
            is_named_words: false,
            is_named_as_list: names_words(&field.name),
            words_in_grid: Tally::of(grid, &sample).found,
            is_array_of_words: is_array(field.value) && !sample.is_empty() && !is_of_other_words,
        }
    }
}

/// The words of the field that is most like the list, if any is.
pub(super) fn likeliest(fields: &[Field], grid: &Grid) -> Result<Vec<String>, Error> {
    let ranked = fields.iter().filter(|field| could_be_list(field)).filter_map(|field| {
        let words = read(field.value).filter(|words| !words.is_empty())?;
        Some((Rank::of(field, &words, grid), words))
    });
    let best = ranked.filter(|(rank, _)| *rank > Rank::default()).min_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    let words = best.map(|(_, words)| words).unwrap_or_default();
    words.iter().try_for_each(|word| limits::check_word(word))?;
    Ok(words)
}

fn could_be_list(field: &Field) -> bool {
    let is_collection = is_array(field.value) || is_object(field.value);
    if names_words(&field.name) {
        return is_collection || string(field.value).is_some();
    }
    is_collection && !field.name_has_any(&GRID_NAMES) && !field.name.contains("direction") && !grid::is_likely(field)
}

/// An array of words or of objects that hold one, an object whose names are the words, or a string of words.
pub(super) fn read(value: &RawValue) -> Option<Vec<String>> {
    let words: Vec<String> = if let Some(items) = items(value) {
        let words: Vec<String> = words_of(&items).into_iter().flatten().map(Cow::into_owned).collect();
        Some(words).filter(|words| words.len() * 2 >= items.len())?
    } else if let Some(text) = string(value) {
        words_of_text(&text)
    } else {
        words_of_object(value)?
    };
    Some(tidied(&words))
}

/// Words without spare spaces, and without the empty ones.
pub(super) fn tidied(words: &[impl AsRef<str>]) -> Vec<String> {
    let tidy = |word: &str| word.split_whitespace().collect::<Vec<_>>().join(" ");
    words.iter().map(|word| tidy(word.as_ref())).filter(|word| !word.is_empty()).collect()
}

/// The word of each entry of a list, if it has one.
pub(super) fn words_of<'a>(entries: &[&'a RawValue]) -> Vec<Option<Cow<'a, str>>> {
    let word = |entry: &&'a RawValue| scalar(entry, &WORD_NAMES).or_else(|| string(items(entry)?.first()?));
    let words: Vec<_> = entries.iter().map(word).collect();
    if words.iter().any(Option::is_some) { words } else { entries.iter().copied().map(word_by_other_name).collect() }
}

/// The field of an object that is named as a word in another language, or else its only text.
fn word_by_other_name(entry: &RawValue) -> Option<Cow<'_, str>> {
    let fields = fields(entry)?;
    let mut texts = fields.iter().filter_map(|field| Some((&field.name, string(field.value)?)));
    // `Clues` may head a list, but such a field holds no word.
    let named = texts.clone().find(|(name, _)| Wording::of(name).names_list() && !name.contains("clue"));
    named.or_else(|| texts.next().filter(|_| texts.next().is_none())).map(|(_, word)| word)
}

/// One space joins a phrase. More part words, where nothing else does.
fn words_of_text(text: &str) -> Vec<String> {
    const DELIMITERS: [char; 4] = [',', ';', '|', '\n'];
    let is_spaced = !text.contains(DELIMITERS) && text.matches(' ').count() > 1;
    let parts = |character: char| DELIMITERS.contains(&character) || (character == ' ' && is_spaced);
    text.split(parts).map(String::from).collect()
}

/// The words in an object's arrays, if it sorts them into groups, and otherwise its names.
fn words_of_object(value: &RawValue) -> Option<Vec<String>> {
    let Ok(Value::Object(map)) = serde_json::from_str(value.get()) else { return None };
    let is_word = |item: &Value| item.as_str().is_some_and(is_substantial);
    let is_grouped = map.values().all(|value| value.as_array().is_some_and(|group| group.iter().all(is_word)));
    let grouped = map.values().filter_map(Value::as_array).flatten().filter_map(Value::as_str).map(String::from);
    Some(if is_grouped { grouped.collect() } else { map.keys().cloned().collect() })
}
