//! Looks at wide gaps that run down spaced rows. They may group the columns of one grid, or part several.

use std::ops::Range;

use kurbo::Rect;

use crate::parse::letters::is_letter;
use crate::parse::note::GridNote;
use crate::parse::page::{Row, Table, median};

/// A gutter has at least so many spaces, which is more than the gaps that group a row's cells in fives.
pub(super) const GUTTER_SPACES: usize = 3;
/// The side of a Boggle board, the smallest grid.
const SMALLEST_SIDE: usize = 4;
/// A solution has a symbol in place of the filler, which is at least one in so many cells.
const CELLS_PER_SYMBOL: usize = 4;

/// The tables between a table's gutters, if one is drawn as a solution. Otherwise words may cross the gutters, so it
/// stays whole, with a note, and offers them as another reading.
pub(super) fn split(mut whole: Table) -> Vec<Table> {
    // Captions as short as `#1` look like cells.
    let has_captions = whole.rows[0].length() < SMALLEST_SIDE;
    let rows = &whole.rows[usize::from(has_captions)..];
    let Some(spans) = grid_wide_spans(rows) else { return vec![whole] };
    let table = |span: &Range<usize>| {
        let rows = rows.iter().map(|row| part_of(row, span)).collect();
        Table { rows, cut: whole.cut, ..Table::default() }
    };
    let parts: Vec<Table> = spans.iter().map(table).collect();
    if parts[1..].iter().any(|part| is_masked(part) || repeats(part, &parts[0])) {
        return parts;
    }
    whole.notes.push(GridNote::SideBySide { column: spans[0].end }.into());
    vec![Table { between_gutters: parts, ..whole }]
}

/// The cells between the gutters, if all rows have them alike and each part could be a grid by itself.
fn grid_wide_spans(rows: &[Row]) -> Option<Vec<Range<usize>>> {
    let of_last = spans(rows.last().filter(|_| rows.len() >= SMALLEST_SIDE)?);
    // Half of a square grid is too narrow: a grid has two columns for every three rows, or more.
    let is_grid_wide = |span: &Range<usize>| span.len() >= SMALLEST_SIDE && span.len() * 3 >= rows.len() * 2;
    let are_grids = of_last.len() > 1 && of_last.iter().all(is_grid_wide);
    (are_grids && rows.iter().all(|row| spans(row) == of_last)).then_some(of_last)
}

/// The cells between a row's gutters, as indices.
fn spans(row: &Row) -> Vec<Range<usize>> {
    let columns: Vec<usize> = row.cells().map(|(column, _)| column).collect();
    let pitch = median(columns.windows(2).map(|pair| (pair[1] - pair[0]) as f64)).unwrap_or(0.0) as usize;
    let mut end = 0;
    let span = |cells: &[usize]| {
        end += cells.len();
        end - cells.len()..end
    };
    columns.chunk_by(|cell, next| next - cell <= pitch.max(GUTTER_SPACES)).map(span).collect()
}

fn part_of(row: &Row, span: &Range<usize>) -> Row {
    let cells: Vec<(usize, &str)> = row.cells().skip(span.start).take(span.len()).collect();
    let (left, right) = (cells[0].0 as f64, (cells[cells.len() - 1].0 + 1) as f64);
    let mut part = Row::placed(cells, Rect { x0: left, x1: right, ..row.area });
    part.line = row.line;
    part.beside = if span.start == 0 { row.beside.clone() } else { Vec::new() };
    part
}

fn cells(table: &Table) -> impl Iterator<Item = &str> {
    table.rows.iter().flat_map(Row::texts)
}

fn is_masked(table: &Table) -> bool {
    cells(table).filter(|cell| !cell.starts_with(is_letter)).count() * CELLS_PER_SYMBOL >= cells(table).count()
}

/// A solution may mark its words by their case.
fn repeats(copy: &Table, original: &Table) -> bool {
    cells(copy).map(str::to_lowercase).eq(cells(original).map(str::to_lowercase))
}
