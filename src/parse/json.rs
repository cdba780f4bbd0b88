//! Reads puzzles from JSON, and from the near-JSON of source code.
//!
//! Fields are told by their shape, and by their names only where two have the same shape. Values stay unparsed until
//! they are needed, so a large grid is read a row at a time.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use serde_json::Value;
use serde_json::value::RawValue;

use super::audit::unshown::words_left_out;
use super::board::finish;
use super::formats::text::tokens;
use super::letters::{TILE_LETTERS, length, letters, tile};
use super::note::{GridNote, ListNote};
use super::worksheet::evidence::{SAMPLE_WORDS, Tally, lie_in, telling_length};
use super::worksheet::grids::FEWEST_FOLDED_CELLS;
use super::worksheet::vocabulary::Wording;
use super::{Hints, literal};
use crate::fold::without_joiners;
use crate::grid::GridBuilder;
use crate::parse::note::quote;
use crate::plural::counted;
use crate::{Error, ErrorKind, Grid, Puzzle, limits};

/// How deep in other objects and arrays a puzzle may lie.
const DEPTH: usize = 4;
/// The score from which a field is rows of cells, or is named as a grid.
const LIKELY_GRID: usize = 4;
const GRID_NAMES: [&str; 9] = ["grid", "board", "puzzle", "matrix", "letters", "rows", "cells", "table", "lines"];
const WORD_NAMES: [&str; 7] = ["word", "text", "answer", "value", "name", "term", "clean"];

/// The puzzles of a JSON text, or `None` if the text is not meant as JSON.
pub(super) fn read(text: &str) -> Option<Result<Vec<Puzzle>, Error>> {
    if !literal::may_be(text) {
        return None;
    }
    let parse = |text| serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    let strict;
    let values = match parse(text) {
        Ok(values) => values,
        Err(error) => {
            strict = literal::to_json(text);
            let is_object = text.trim_start().strip_prefix('{').is_some_and(|rest| {
                rest.trim_start().starts_with('"')
                    && rest.split('"').nth(2).is_some_and(|after| after.trim_start().starts_with(':'))
            });
            match parse(&strict) {
                Ok(values) => values,
                Err(_) => {
                    return is_object
                        .then(|| Err(ErrorKind::Damaged.error(format!("this is not valid JSON: {error}"))));
                }
            }
        }
    };
    // Several arrays in a row are the rows of a text, or a grid and its list.
    let is_nested =
        |value: &RawValue| items(value).is_some_and(|rows| rows.first().is_some_and(|row| items(row).is_some()));
    if let [grid, words] = values[..]
        && is_nested(grid)
        && !is_nested(words)
        && fields(words).is_none()
    {
        return Some(read_grid(grid, None).map(|grid| vec![Puzzle::new(grid, read_words(words).unwrap_or_default())]));
    }
    if values.len() > 1 && !values.iter().all(|value| fields(value).is_some() || is_nested(value)) {
        return None;
    }
    let mut puzzles = Vec::new();
    let collected = values.iter().try_for_each(|value| collect(value, DEPTH, &mut puzzles));
    Some(collected.and_then(|()| match puzzles.is_empty() {
        true => {
            Err(ErrorKind::NoGrid.error("no grid was found in the JSON: give its rows as \"grid\": [\"CAT\", \"DOG\"]"))
        }
        false => Ok(puzzles),
    }))
}

/// The words of a JSON list, or of the list in a JSON object.
pub(super) fn word_list(text: &str) -> Option<Vec<String>> {
    let value: &RawValue = serde_json::from_str(text).ok().filter(|_| text.trim_start().starts_with(['[', '{']))?;
    match fields(value) {
        Some(fields) => fields.iter().filter(|(name, _)| names_words(name)).find_map(|(_, value)| read_words(value)),
        None => read_words(value),
    }
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok()).flatten()
}

/// An object's fields in the order written, their names in lower case.
fn fields(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    let map: BTreeMap<String, &RawValue> =
        value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok())??;
    let mut fields: Vec<_> = map.into_iter().map(|(name, value)| (name.to_lowercase(), value)).collect();
    fields.sort_by_key(|(_, value)| value.get().as_ptr());
    Some(fields)
}

fn string(value: &RawValue) -> Option<Cow<'_, str>> {
    let inner = value.get().strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        serde_json::from_str::<String>(value.get()).ok().map(Cow::from)
    } else {
        Some(inner.into())
    }
}

/// The text of a cell or a word: a string, a number, or an object that holds one under one of these names.
fn scalar<'a>(value: &'a RawValue, names: &[&str]) -> Option<Cow<'a, str>> {
    match value.get().as_bytes().first()? {
        b'n' => Some("".into()),
        b'0'..=b'9' => Some(value.get().into()),
        b'{' => {
            let fields = fields(value)?;
            names.iter().find_map(|wanted| string(fields.iter().find(|(name, _)| name == wanted)?.1))
        }
        _ => string(value),
    }
}

fn names_words(name: &str) -> bool {
    let is_other = ["search", "count", "secret", "position", "location"].iter().any(|other| name.contains(other));
    let is_list = name.contains("word")
        && (!is_other || name.contains("words") && !name.contains("wordsearch") && !name.contains("secret"));
    is_list || Wording::of(name).names_list()
}

/// How much a field looks like the grid; 0 if it cannot be.
fn grid_score(name: &str, value: &RawValue) -> usize {
    let is_named = GRID_NAMES.iter().any(|known| name.contains(known)) || Wording::of(name).mentions_puzzle();
    let is_key = ["solution", "solved", "answer", "key", "mask"].iter().any(|key| name.contains(key));
    let rows = items(value).unwrap_or_default();
    let widths: Vec<usize> = rows.iter().take(20).map_while(|row| string(row).map(|row| length(&row))).collect();
    let is_cell = |cell: &&RawValue| scalar(cell, &["letter", "char", "value"]).is_some_and(|text| length(&text) <= 2);
    let shape = match rows.first().and_then(|row| items(row)) {
        Some(cells) if cells.iter().take(20).all(is_cell) && cells.iter().any(|cell| string(cell).is_some()) => 4,
        Some(cells)
            if is_named && cells.first().is_some_and(|cell| scalar(cell, &["letter", "char", "value"]).is_some()) =>
        {
            2
        }
        None if widths.len() > 1 && widths.iter().all(|&width| width == widths[0]) => 2,
        None if is_named && !widths.is_empty() => 1,
        None if is_named && string(value).is_some_and(|text| name != "puzzle" || !text.contains('.')) => 1,
        _ => return 0,
    };
    match (is_named, is_key) {
        (false, _) if names_words(name) || name.contains("direction") => 0,
        (_, true) => shape / 2,
        (true, false) => shape + 4,
        (false, false) => shape,
    }
}

/// Whether a text is several lines of one length.
fn has_equal_lines(text: &str) -> bool {
    let widths: Vec<usize> = text.trim_end().lines().map(length).collect();
    widths.len() > 2 && widths.iter().all(|&width| width == widths[0])
}

fn collect(value: &RawValue, depth: usize, puzzles: &mut Vec<Puzzle>) -> Result<(), Error> {
    let inner = if let Some(fields) = fields(value) {
        let scores = fields.iter().map(|(name, value)| grid_score(name, value));
        if let Some((chosen, _)) =
            scores.enumerate().filter(|&(_, score)| score > 0).min_by_key(|&(_, score)| std::cmp::Reverse(score))
        {
            let first = read_object(&fields, chosen)?;
            let others: Vec<usize> = (0..fields.len())
                .filter(|&field| field != chosen && is_other_grid(&fields[field], &first.grid))
                .collect();
            puzzles.push(first);
            for field in others {
                puzzles.push(read_object(&fields, field)?);
            }
            return Ok(());
        }
        let before = puzzles.len();
        for (_, value) in fields.iter().filter(|_| depth > 0) {
            collect(value, depth - 1, puzzles)?;
        }
        // With no other grid in the file, a text of equal lines is one, whatever its name.
        if depth == DEPTH
            && puzzles.len() == before
            && let Some(text) = fields.iter().position(|(_, it)| string(it).is_some_and(|it| has_equal_lines(&it)))
        {
            puzzles.push(read_object(&fields, text)?);
            return Ok(());
        }
        // The list may lie beside the object that holds the grid.
        if let [only] = &mut puzzles[before..]
            && only.words.is_empty()
        {
            only.words = listed_words(&fields, None, &only.grid)?;
            if only.notes.is_empty() {
                only.notes.extend(unread_fields(&fields, None, only));
            }
        }
        return Ok(());
    } else {
        items(value).unwrap_or_default()
    };
    let holds_grid =
        |item: &RawValue| items(item).is_some_and(|rows| rows.first().is_some_and(|row| items(row).is_some()));
    match inner.first() {
        Some(first) if depth == DEPTH && fields(first).is_none() && !holds_grid(first) => {
            puzzles.push(Puzzle::new(read_grid(value, None)?, Vec::new()))
        }
        Some(first) if depth == DEPTH && holds_grid(first) => {
            for item in inner {
                match puzzles.last_mut().filter(|_| !holds_grid(item)) {
                    Some(last) => last.words.extend(read_words(item).unwrap_or_default()),
                    None => puzzles.push(Puzzle::new(read_grid(item, None)?, Vec::new())),
                }
            }
        }
        _ => inner.into_iter().filter(|_| depth > 0).try_for_each(|item| collect(item, depth - 1, puzzles))?,
    }
    Ok(())
}

fn read_object(fields: &[(String, &RawValue)], chosen: usize) -> Result<Puzzle, Error> {
    let field =
        |names: &[&str]| names.iter().find_map(|wanted| Some(fields.iter().find(|(name, _)| name == wanted)?.1));
    let number = |names: &[&str]| field(names).and_then(|value| value.get().parse::<usize>().ok());
    let (rows, columns) = (number(&["rows", "height"]), number(&["columns", "cols", "width"]));
    let grid = read_grid(fields[chosen].1, columns.or(number(&["size"])))?;
    let mut puzzle = Puzzle::new(grid, Vec::new());
    puzzle.words = listed_words(fields, Some(chosen), &puzzle.grid)?;
    puzzle.title = field(&["title", "name", "theme"])
        .and_then(string)
        .map(|title| title.trim().to_owned())
        .filter(|title| !title.is_empty());
    let size = (puzzle.grid.rows(), puzzle.grid.columns());
    if let Some((rows, columns)) =
        rows.zip(columns).filter(|&(rows, columns)| size != (rows, columns) && size != (columns, rows))
    {
        puzzle.notes.push(GridNote::JsonSize { stated: (rows, columns), rows: size.0, columns: size.1 }.to_string());
    }

    let side = size.1.isqrt();
    if size.0 == 1 && side * side == size.1 && size.1 >= FEWEST_FOLDED_CELLS {
        puzzle.notes.push(GridNote::JsonOneRow(size.1).to_string());
    }

    let lists = fields.iter().filter(|(name, _)| names_words(name));
    puzzle
        .notes
        .extend(lists.filter_map(|(_, list)| entry_without_word(list, &puzzle.words)).map(|note| note.to_string()));
    let others = fields.iter().enumerate().filter(|&(field, (name, _))| field != chosen && names_words(name));
    let left_out = others.filter_map(|(_, (_, list))| unlisted_word(list, &puzzle));
    let mut notes: Vec<String> = left_out.map(|word| ListNote::FoundButLeftOut(word).to_string()).collect();
    if notes.is_empty() {
        notes.extend(unread_fields(fields, Some(chosen), &puzzle));
    }
    puzzle.notes.extend(notes);
    Ok(puzzle)
}

/// A note if the fields besides the grid hold words of it that are not listed.
fn unread_fields(fields: &[(String, &RawValue)], grid_field: Option<usize>, puzzle: &Puzzle) -> Option<String> {
    // The list that `solve` writes has, under `near`, what the grid `reads` in place of an absent word.
    let is_solved = |list: &RawValue| list.get().contains("\"near\"") && list.get().contains("\"reads\"");
    let unread =
        fields.iter().enumerate().filter(|(index, (_, value))| Some(*index) != grid_field && !is_solved(value));
    let known = puzzle.words.iter().chain(&puzzle.title).map(String::as_str);
    words_left_out(unread.map(|(_, (_, value))| value.get()), &puzzle.grid, known).map(|note| note.to_string())
}

/// A word of a further list, such as `bonusWords`, that lies in the grid beyond chance and is not on the puzzle's list.
fn unlisted_word(list: &RawValue, puzzle: &Puzzle) -> Option<String> {
    let key = |word: &str| without_joiners(word).to_lowercase();
    let listed: HashSet<String> = puzzle.words.iter().map(|word| key(word)).collect();
    let shortest = telling_length(&puzzle.grid);
    let unlisted =
        read_words(list)?.into_iter().filter(|word| length(word) >= shortest && !listed.contains(&key(word)));
    let sample: Vec<String> = unlisted.take(SAMPLE_WORDS).collect();
    let found = lie_in(&puzzle.grid, &sample);
    sample.into_iter().zip(found).find_map(|(word, is_found)| is_found.then_some(word))
}

/// Whether a field holds rows of letters that do not repeat a grid's, as those of its key would.
fn is_other_grid((name, value): &(String, &RawValue), grid: &Grid) -> bool {
    let is_new = |other: Grid| {
        let letter = |at| other.get(at).filter(|tile| tile.starts_with(char::is_alphabetic));
        let is_of_letters = other.size().positions().map(|at| letter(at).is_some()).collect::<Tally>().is_most();
        let differs =
            |at| letter(at).is_some_and(|tile| tile.to_lowercase() != grid.get(at).unwrap_or("").to_lowercase());
        other.rows() > 1 && is_of_letters && other.size().positions().any(differs)
    };
    grid_score(name, value) >= LIKELY_GRID && read_grid(value, None).is_ok_and(is_new)
}

/// A list with no word at all may hold only the places of the `listed` ones.
fn entry_without_word(list: &RawValue, listed: &[String]) -> Option<ListNote> {
    let words = words_of(&items(list)?);
    let index = words.iter().position(Option::is_none)?;
    (listed.is_empty() || words.iter().any(Option::is_some)).then_some(ListNote::JsonEntryWithoutWord(index + 1))
}

/// The word of each entry of a list, if it has one.
fn words_of<'a>(entries: &[&'a RawValue]) -> Vec<Option<Cow<'a, str>>> {
    let word = |entry: &&'a RawValue| scalar(entry, &WORD_NAMES).or_else(|| string(items(entry)?.first()?));
    let words: Vec<_> = entries.iter().map(word).collect();
    if words.iter().any(Option::is_some) { words } else { entries.iter().copied().map(word_by_other_name).collect() }
}

/// The field of an object that is named as a word in another language, or else its only text.
fn word_by_other_name(entry: &RawValue) -> Option<Cow<'_, str>> {
    let fields = fields(entry)?;
    let mut texts = fields.iter().filter_map(|(name, value)| Some((name, string(value)?)));
    // `Clues` may head a list, but such a field holds no word.
    let named = texts.clone().find(|(name, _)| Wording::of(name).names_list() && !name.contains("clue"));
    named.or_else(|| texts.next().filter(|_| texts.next().is_none())).map(|(_, word)| word)
}

/// The field that is named as the list or, failing that, has most words in the grid.
fn listed_words(fields: &[(String, &RawValue)], grid_field: Option<usize>, grid: &Grid) -> Result<Vec<String>, Error> {
    let others = fields.iter().enumerate().filter(|&(index, _)| Some(index) != grid_field).map(|(_, field)| field);
    let could_be = |(name, value): &&(String, &RawValue)| {
        let is_collection =
            value.get().starts_with(['[', '{']) && !name.contains("direction") && grid_score(name, value) < LIKELY_GRID;
        (names_words(name) && value.get().starts_with(['[', '{', '"']))
            || (is_collection && !GRID_NAMES.iter().any(|known| name.contains(known)))
    };
    let lists = others
        .filter(could_be)
        .filter_map(|(name, value)| Some((name, value, read_words(value).filter(|words| !words.is_empty())?)));
    let ranked = lists.map(|(name, value, words)| {
        let sample: Vec<&str> =
            words.iter().take(SAMPLE_WORDS).map(String::as_str).filter(|word| word.len() > 1).collect();
        let found = if name == "words" { usize::MAX } else { Tally::of(grid, &sample).found };
        let is_plain_list =
            value.get().starts_with('[') && !sample.is_empty() && !name.contains("tag") && name != "expected";
        ((names_words(name), found, is_plain_list), words)
    });
    let best = ranked.filter(|(rank, _)| *rank > (false, 0, false)).min_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    let words = best.map(|(_, words)| words).unwrap_or_default();
    words.iter().try_for_each(|word| limits::check_word(word))?;
    Ok(words)
}

/// An array of words or of objects that hold one, an object whose names are the words, or a string of words.
fn read_words(value: &RawValue) -> Option<Vec<String>> {
    let words: Vec<String> = if let Some(items) = items(value) {
        let words: Vec<String> = words_of(&items).into_iter().flatten().map(Cow::into_owned).collect();
        Some(words).filter(|words| words.len() * 2 >= items.len())?
    } else if let Some(text) = string(value) {
        const DELIMITERS: [char; 4] = [',', ';', '|', '\n'];
        let is_spaced = !text.contains(DELIMITERS) && text.matches(' ').count() > 1;
        let parts = |c: char| DELIMITERS.contains(&c) || (c == ' ' && is_spaced);
        text.split(parts).map(String::from).collect()
    } else {
        let Ok(Value::Object(map)) = serde_json::from_str(value.get()) else { return None };
        let is_lists = map.values().all(|value| {
            value
                .as_array()
                .is_some_and(|list| list.iter().all(|word| word.as_str().is_some_and(|word| word.len() > 2)))
        });
        let grouped = map.values().filter_map(Value::as_array).flatten().filter_map(Value::as_str).map(String::from);
        if is_lists { grouped.collect() } else { map.keys().cloned().collect() }
    };
    let tidy = |word: &String| word.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(words.iter().map(tidy).filter(|word| !word.is_empty()).collect())
}

/// A grid from rows of cells, rows of text, one text, or one array of all the cells, `columns` to a row.
fn read_grid(value: &RawValue, columns: Option<usize>) -> Result<Grid, Error> {
    let mut rows = Rows::default();
    let Some(items) = items(value) else {
        let text = string(value).unwrap_or_default();
        return match columns.filter(|&columns| columns > 0 && !text.trim().contains([' ', '\n', ',', '/'])) {
            Some(columns) => {
                letters(text.trim()).collect::<Vec<_>>().chunks(columns).try_for_each(|row| rows.push(row))?;
                rows.finish()
            }
            None => super::read(text.into_owned().into(), &Hints { inline: true, ..Hints::default() })
                .map(|mut reading| reading.puzzles.swap_remove(0).puzzle.grid),
        };
    };
    let text_of = |cell, row: usize| {
        let wrong = || {
            Error::new(format!("row {} of the grid holds {}, which is no cell", row + 1, quote(RawValue::get(cell))))
        };
        scalar(cell, &["letter", "char", "value"]).ok_or_else(wrong)
    };
    if items.len() > 1 && items.iter().all(|item| scalar(item, &[]).is_some_and(|text| length(&text) <= 1)) {
        let cells: Vec<_> = items.iter().map(|cell| text_of(cell, 0)).collect::<Result<_, _>>()?;
        let columns = columns.filter(|&columns| columns > 0).unwrap_or(cells.len());
        cells.chunks(columns).try_for_each(|row| rows.push(row))?;
        return rows.finish();
    }
    let is_spaced = |text: &str| tokens(text).nth(1).is_some() && tokens(text).all(|token| length(token.text) <= 2);
    let all_spaced = items.iter().all(|item| string(item).is_none_or(|text| is_spaced(&text)));
    for (index, &item) in items.iter().enumerate() {
        let cells = self::items(item).unwrap_or_else(|| vec![item]);
        let cells: Vec<_> = cells.into_iter().map(|cell| text_of(cell, index)).collect::<Result<_, _>>()?;
        match &cells[..] {
            [text] if all_spaced && is_spaced(text) => {
                rows.push(&tokens(text).map(|token| token.text).collect::<Vec<_>>())?
            }
            [text] if !text.is_empty() => rows.push(&letters(text).collect::<Vec<_>>())?,
            cells => rows.push(cells)?,
        }
    }
    rows.finish()
}

/// A grid being built from rows that must all be as long as the first.
#[derive(Default)]
struct Rows {
    builder: GridBuilder,
    count: usize,
    columns: usize,
}

impl Rows {
    fn push(&mut self, cells: &[impl AsRef<str>]) -> Result<(), Error> {
        self.count += 1;
        if self.count == 1 {
            self.columns = cells.len();
        } else if cells.len() != self.columns {
            let found = counted(cells.len(), "cell");
            return Err(Error::new(format!(
                "row {} of the grid has {found}, but row 1 has {}",
                self.count, self.columns
            )));
        }
        let cells = cells.iter().map(|cell| cell.as_ref().trim());
        let is_tile = |cell: &str| {
            cell.len() <= 1
                || (length(cell) <= TILE_LETTERS && tokens(cell).next().is_some_and(|token| token.text == cell))
        };
        if let Some(cell) = cells.clone().find(|cell| !is_tile(cell)) {
            return Err(Error::new(format!("row {} of the grid holds {}, which is no cell", self.count, quote(cell))));
        }
        self.builder.push_row(cells.map(tile));
        Ok(())
    }

    fn finish(self) -> Result<Grid, Error> {
        finish(self.builder)
    }
}
