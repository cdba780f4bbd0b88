//! Says which field of an object is a grid, and reads it.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::list::names_words;
use super::records;
use super::value::{Field, fields, items, scalar, string};
use crate::grid::GridBuilder;
use crate::parse::board::finish;
use crate::parse::formats::text::tokens;
use crate::parse::letters::{TILE_LETTERS, length, letters, tile};
use crate::parse::note::quote;
use crate::parse::worksheet::evidence::{Tally, is_of_numbers};
use crate::parse::worksheet::vocabulary::Wording;
use crate::parse::{self, Hints};
use crate::plural::counted;
use crate::{Error, Grid};

pub(super) const GRID_NAMES: [&str; 9] =
    ["grid", "board", "puzzle", "matrix", "letters", "rows", "cells", "table", "lines"];
const KEY_NAMES: [&str; 5] = ["solution", "solved", "answer", "key", "mask"];
/// Where a cell that is an object has its letter.
pub(super) const CELL_NAMES: [&str; 3] = ["letter", "char", "value"];
/// So many rows, or cells of a row, show a field's shape.
const SAMPLE_SIDE: usize = 20;
/// The letters of `Qu`. A longer text may be a word.
const USUAL_TILE_LETTERS: usize = 2;

/// The weight of arrays of letters, which little but a grid is.
const ROWS_OF_LETTERS: usize = 4;
/// The weight of strings of one length, which may be words, or of arrays of other cells.
const EVEN_ROWS: usize = 2;
/// The weight of any other text, which only its name speaks for.
const OTHER_TEXT: usize = 1;
/// What a grid's name adds, so that a named field outweighs every other.
const NAMED: usize = ROWS_OF_LETTERS;

/// A field that may be the grid.
pub(super) struct Candidate {
    pub index: usize,
    /// What [`is_likely`] says of it.
    pub is_likely: bool,
}

/// The field that is most like a grid.
pub(super) fn likeliest(fields: &[Field]) -> Option<Candidate> {
    let weights = fields.iter().map(weight).enumerate().filter(|&(_, weight)| weight > 0);
    let (index, weight) = weights.min_by_key(|&(_, weight)| std::cmp::Reverse(weight))?;
    Some(Candidate { index, is_likely: weight >= ROWS_OF_LETTERS })
}

/// Whether a field is rows of letters, or is named as a grid.
pub(super) fn is_likely(field: &Field) -> bool {
    weight(field) >= ROWS_OF_LETTERS
}

/// The cells of the largest [likely](is_likely) grid of letters in a value, looking so many `levels` down.
pub(super) fn most_cells(value: &RawValue, levels: usize) -> usize {
    let Some(levels) = levels.checked_sub(1) else { return 0 };
    let of_field = |field: &Field| {
        let grid = is_likely(field).then(|| read(field.value, None).ok()).flatten().filter(|grid| !is_of_numbers(grid));
        grid.map_or_else(|| most_cells(field.value, levels), |grid| grid.size().cells())
    };
    let most = match fields(value) {
        Some(fields) => fields.iter().map(of_field).max(),
        None => items(value).unwrap_or_default().into_iter().take(SAMPLE_SIDE).map(|it| most_cells(it, levels)).max(),
    };
    most.unwrap_or(0)
}

pub(super) fn is_named_as_key(field: &Field) -> bool {
    field.name_has_any(&KEY_NAMES)
}

/// How much a field looks like the grid; 0 if it cannot be.
fn weight(field: &Field) -> usize {
    let is_named = field.name_has_any(&GRID_NAMES) || Wording::of(&field.name).mentions_puzzle();
    if !is_named && (names_words(&field.name) || field.name.contains("direction")) {
        return 0;
    }
    match weight_of_shape(field, is_named) {
        0 => 0,
        // A key is the grid only where there is no other.
        shape if is_named_as_key(field) => shape / 2,
        shape if is_named => shape + NAMED,
        shape => shape,
    }
}

fn weight_of_shape(field: &Field, is_named: bool) -> usize {
    let if_named = |weight: usize| if is_named { weight } else { 0 };
    let rows = items(field.value).unwrap_or_default();
    if let Some(cells) = rows.first().and_then(|row| items(row)) {
        let is_tile = |cell: &&RawValue| cell_text(cell).is_some_and(|text| length(&text) <= USUAL_TILE_LETTERS);
        let has_strings = cells.iter().any(|cell| string(cell).is_some());
        if has_strings && cells.iter().take(SAMPLE_SIDE).all(is_tile) {
            return ROWS_OF_LETTERS;
        }
        return cells.first().and_then(|cell| cell_text(cell)).map_or(0, |_| if_named(EVEN_ROWS));
    }
    if names_one_grid(field) && records::rows(&rows[..rows.len().min(SAMPLE_SIDE)]).is_some() {
        return EVEN_ROWS;
    }
    let widths: Vec<usize> = rows.iter().take(SAMPLE_SIDE).map_while(|row| Some(length(&string(row)?))).collect();
    let is_file_name = |text: &str| field.name == "puzzle" && text.contains('.');
    if widths.len() > 1 && widths.iter().all(|&width| width == widths[0]) {
        EVEN_ROWS
    } else if !widths.is_empty() || string(field.value).is_some_and(|text| !is_file_name(&text)) {
        if_named(OTHER_TEXT)
    } else {
        0
    }
}

/// `board` does, but `boards` and `selectedCells` do not, and an array under `puzzle` may hold several.
fn names_one_grid(field: &Field) -> bool {
    GRID_NAMES.contains(&field.name.as_str()) && field.name != "puzzle"
}

pub(super) fn has_records_of_cells(field: &Field) -> bool {
    let first = || items(field.value)?.first().and_then(|first| records::cell(first));
    names_one_grid(field) && first().is_some()
}

fn cell_text(cell: &RawValue) -> Option<Cow<'_, str>> {
    scalar(cell, &CELL_NAMES)
}

/// Whether a field is a text of several lines of one length.
pub(super) fn has_equal_lines(field: &Field) -> bool {
    let widths: Vec<usize> = string(field.value).unwrap_or_default().trim_end().lines().map(length).collect();
    widths.len() > 2 && widths.iter().all(|&width| width == widths[0])
}

/// Whether a field holds rows of letters that do not repeat a grid's, as those of its key would.
pub(super) fn is_another(field: &Field, grid: &Grid) -> bool {
    let is_new = |other: Grid| {
        let letter = |at| other.get(at).filter(|tile| tile.starts_with(char::is_alphabetic));
        let is_of_letters = other.size().positions().map(|at| letter(at).is_some()).collect::<Tally>().is_most();
        let differs =
            |at| letter(at).is_some_and(|tile| tile.to_lowercase() != grid.get(at).unwrap_or("").to_lowercase());
        other.rows() > 1 && is_of_letters && other.size().positions().any(differs)
    };
    is_likely(field) && read(field.value, None).is_ok_and(is_new)
}

/// A grid from rows of cells, rows of text, [`records`], one text, or one array of all the cells, `columns` to a row.
pub(super) fn read(value: &RawValue, columns: Option<usize>) -> Result<Grid, Error> {
    let columns = columns.filter(|&columns| columns > 0);
    let Some(items) = items(value) else { return from_text(string(value).unwrap_or_default(), columns) };
    if let Some(rows) = records::rows(&items) {
        return from_rows(&rows);
    }
    let placed: Option<Vec<_>> = items.iter().map(|item| records::cell(item)).collect();
    if let Some(placed) = placed.filter(|placed| !placed.is_empty()) {
        return records::in_order(placed).and_then(|(cells, columns)| folded(&cells, columns));
    }
    let single_cell = |&item| scalar(item, &[]).filter(|text| length(text) <= 1);
    match items.iter().map(single_cell).collect::<Option<Vec<_>>>() {
        Some(cells) if cells.len() > 1 => folded(&cells, columns.unwrap_or(cells.len())),
        _ => from_rows(&items),
    }
}

fn from_text(text: Cow<str>, columns: Option<usize>) -> Result<Grid, Error> {
    let is_unbroken = !text.trim().contains([' ', '\n', ',', '/']);
    match columns {
        Some(columns) if is_unbroken => folded(&letters(text.trim()).collect::<Vec<_>>(), columns),
        _ => parse::read(text.into_owned().into(), &Hints { inline: true, ..Hints::default() })
            .map(|mut reading| reading.puzzles.swap_remove(0).puzzle.grid),
    }
}

fn folded(cells: &[impl AsRef<str>], columns: usize) -> Result<Grid, Error> {
    let mut rows = Rows::default();
    cells.chunks(columns).try_for_each(|row| rows.push(row))?;
    finish(rows.builder)
}

fn from_rows(values: &[&RawValue]) -> Result<Grid, Error> {
    let is_spaced = |text: &str| {
        tokens(text).nth(1).is_some() && tokens(text).all(|token| length(token.text) <= USUAL_TILE_LETTERS)
    };
    let are_all_spaced = values.iter().all(|row| string(row).is_none_or(|text| is_spaced(&text)));
    let mut rows = Rows::default();
    for (&row, number) in values.iter().zip(1..) {
        let text_of = |cell| cell_text(cell).ok_or_else(|| no_cell(number, RawValue::get(cell)));
        let cells = items(row).unwrap_or_else(|| vec![row]);
        let cells: Vec<Cow<str>> = cells.into_iter().map(text_of).collect::<Result<_, _>>()?;
        match &cells[..] {
            [text] if are_all_spaced && is_spaced(text) => {
                rows.push(&tokens(text).map(|token| token.text).collect::<Vec<_>>())?
            }
            [text] if !text.is_empty() => rows.push(&letters(text).collect::<Vec<_>>())?,
            cells => rows.push(cells)?,
        }
    }
    finish(rows.builder)
}

fn no_cell(row: usize, text: &str) -> Error {
    Error::new(format!("row {row} of the grid holds {}, which is no cell", quote(text)))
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
            return Err(no_cell(self.count, cell));
        }
        self.builder.push_row(cells.map(tile));
        Ok(())
    }
}
