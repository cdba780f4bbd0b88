//! Parts typed grids that stand side by side, such as a puzzle and its solution.

use std::ops::Range;

use kurbo::Rect;

use crate::parse::note::GridNote;
use crate::parse::page::{Row, Table, median};

/// Wider than the gaps that only group a row's cells in fives.
pub(super) const GUTTER: &str = "    ";
/// The side of a Boggle board, the smallest grid.
const SMALLEST_SIDE: usize = 4;

/// The tables between the gutters that run down every row of a spaced table, if each could be a grid by itself.
pub(super) fn split(whole: &Table) -> Option<Vec<Table>> {
    let rows = &whole.rows;
    let spans = spans(rows.last().filter(|_| rows.len() >= SMALLEST_SIDE)?);
    // Half of a square grid is too narrow: a grid has two columns for every three rows, or more.
    let is_grid_wide = |span: &Range<usize>| span.len() >= SMALLEST_SIDE && span.len() * 3 >= rows.len() * 2;
    if spans.len() < 2 || !spans.iter().all(is_grid_wide) || !rows.iter().all(|row| self::spans(row) == spans) {
        return None;
    }
    let table = |span: Range<usize>| Table {
        rows: rows.iter().map(|row| part_of(row, span.clone())).collect(),
        cut: whole.cut,
        notes: (span.start > 0).then(|| GridNote::SideBySide { column: span.start }.into()).into_iter().collect(),
        ..Table::default()
    };
    Some(spans.into_iter().map(table).collect())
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
    columns.chunk_by(|cell, next| next - cell <= pitch.max(GUTTER.len())).map(span).collect()
}

fn part_of(row: &Row, span: Range<usize>) -> Row {
    let cells: Vec<(usize, &str)> = row.cells().skip(span.start).take(span.len()).collect();
    let (left, right) = (cells[0].0 as f64, (cells[cells.len() - 1].0 + 1) as f64);
    let mut part = Row::placed(cells, Rect { x0: left, x1: right, ..row.area });
    part.line = row.line;
    part.beside = if span.start == 0 { row.beside.clone() } else { Vec::new() };
    part
}
