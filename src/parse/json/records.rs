//! Grids whose rows or cells are records: `{"row": 0, "letters": "CAT"}`, `{"row": 0, "col": 2, "letter": "T"}`.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::grid::CELL_NAMES;
use super::list::names_words;
use super::value::{self, Field, fields, items, named, scalar, string};
use crate::parse::letters::{TILE_LETTERS, length};
use crate::{Error, Position};

/// Where a record has its row's number, and its column's.
const ROW_NUMBER_NAMES: [&str; 6] = ["row", "y", "r", "rowindex", "row_index", "index"];
const COLUMN_NUMBER_NAMES: [&str; 4] = ["col", "column", "x", "c"];
/// Where the record of a row has its cells.
const ROW_NAMES: [&str; 6] = ["row", "line", "cells", "letters", "columns", "cols"];

fn number(fields: &[Field], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| named(fields, &[name])?.get().parse::<u32>().ok()).map(|number| number as usize)
}

/// The rows in some items that are all records of rows, in the order of their numbers if they have any.
pub(super) fn rows<'a>(items: &[&'a RawValue]) -> Option<Vec<&'a RawValue>> {
    let mut rows: Vec<_> = items.iter().map(|item| numbered_row(item)).collect::<Option<_>>()?;
    rows.sort_by_key(|&(number, _)| number);
    (rows.len() > 1).then(|| rows.into_iter().map(|(_, row)| row).collect())
}

/// A record with a list is a puzzle, and one with the number of a column is a cell or a column.
fn numbered_row(value: &RawValue) -> Option<(Option<usize>, &RawValue)> {
    let fields = fields(value).filter(|fields| !fields.iter().any(|field| names_words(&field.name)))?;
    if number(&fields, &COLUMN_NUMBER_NAMES).is_some() {
        return None;
    }
    let row = fields.iter().find(|field| ROW_NAMES.contains(&field.name.as_str()) && is_one_row(field.value))?;
    Some((number(&fields, &ROW_NUMBER_NAMES), row.value))
}

fn is_one_row(value: &RawValue) -> bool {
    let is_cell = |cell: &&RawValue| scalar(cell, &CELL_NAMES).is_some_and(|text| length(&text) <= 1);
    match string(value) {
        Some(text) => !text.contains(['\n', '/']),
        None => items(value).is_some_and(|cells| cells.first().is_some_and(is_cell)),
    }
}

/// The position and the text of the record of a cell.
pub(super) fn cell(value: &RawValue) -> Option<(Position, Cow<'_, str>)> {
    let fields = fields(value)?;
    let text = string(named(&fields, &CELL_NAMES)?).filter(|text| length(text) <= TILE_LETTERS)?;
    let in_own_object = || fields.iter().find_map(|field| position(&value::fields(field.value)?));
    Some((position(&fields).or_else(in_own_object)?, text))
}

fn position(fields: &[Field]) -> Option<Position> {
    Some(Position::new(number(fields, &ROW_NUMBER_NAMES)?, number(fields, &COLUMN_NUMBER_NAMES)?))
}

/// The texts of some [cells](cell) in reading order, and how many make a row. They must fill a rectangle.
pub(super) fn in_order(mut cells: Vec<(Position, Cow<'_, str>)>) -> Result<(Vec<Cow<'_, str>>, usize), Error> {
    cells.sort_by_key(|(at, _)| (at.row, at.column));
    let first = cells[0].0;
    let width = cells.iter().take_while(|(at, _)| at.row == first.row).count();
    let expected = |index: usize| Position::new(first.row + index / width, first.column + index % width);
    let misplaced = (0..cells.len()).find(|&index| cells[index].0 != expected(index));
    if let Some(index) = misplaced.or((!cells.len().is_multiple_of(width)).then_some(cells.len())) {
        let Position { row, column } = expected(index);
        let next = format!("the next should have row {row} and column {column}");
        return Err(Error::new(format!("the cells do not fill a rectangle: {next}")));
    }
    Ok((cells.into_iter().map(|(_, text)| text).collect(), width))
}
