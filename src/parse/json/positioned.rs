//! Reads a grid that is one array of cells, each with its position: `{"row": 0, "col": 2, "letter": "T"}`.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::grid::CELL_NAMES;
use super::value::{fields, named, string};
use crate::parse::letters::{TILE_LETTERS, length};
use crate::{Error, Position};

const ROW_NAMES: [&str; 3] = ["row", "y", "r"];
const COLUMN_NAMES: [&str; 4] = ["col", "column", "x", "c"];

/// The position and the text of an object that is such a cell.
pub(super) fn cell(value: &RawValue) -> Option<(Position, Cow<'_, str>)> {
    let fields = fields(value)?;
    let number = |names: &[&str]| named(&fields, names)?.get().parse::<u32>().ok().map(|number| number as usize);
    let text = string(named(&fields, &CELL_NAMES)?).filter(|text| length(text) <= TILE_LETTERS)?;
    Some((Position::new(number(&ROW_NAMES)?, number(&COLUMN_NAMES)?), text))
}

/// The rows of some items that are all such cells, which must fill a rectangle. `None` if they are something else.
pub(super) fn rows<'a>(items: &[&'a RawValue]) -> Result<Option<Vec<Vec<Cow<'a, str>>>>, Error> {
    let cells = items.iter().map(|item| cell(item)).collect::<Option<Vec<_>>>();
    let Some(mut cells) = cells.filter(|cells| cells.len() > 1) else { return Ok(None) };
    cells.sort_by_key(|(at, _)| (at.row, at.column));
    let first = cells[0].0;
    let width = cells.iter().take_while(|(at, _)| at.row == first.row).count();
    let expected = |index: usize| Position::new(first.row + index / width, first.column + index % width);
    let misplaced = (0..cells.len()).find(|&index| cells[index].0 != expected(index));
    if let Some(index) = misplaced.or((!cells.len().is_multiple_of(width)).then_some(cells.len())) {
        let Position { row, column } = expected(index);
        return Err(Error::new(format!(
            "the cells do not fill a rectangle: the next should have row {row} and column {column}"
        )));
    }
    Ok(Some(cells.chunks(width).map(|row| row.iter().map(|(_, text)| text.clone()).collect()).collect()))
}
