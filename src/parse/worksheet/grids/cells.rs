//! Turns a table's rows into a grid: each cell in its column, and holes where the rows leave gaps.
//!
//! Rows of unequal length are a fault that names the row, unless the grid is evidently shaped.

use foldhash::{HashMap, HashMapExt, HashSet};

use super::labels::Labels;
use super::shape::Lattice;
use crate::grid::GridBuilder;
use crate::parse::letters::tile;
use crate::parse::note::GridNote;
use crate::parse::page::{Cut, Row, Table};
use crate::{Grid, Position, limits};

/// The most cells that a grid may have for each that is written, so that a few long rows cannot make a vast one.
const CELLS_PER_TILE: usize = 128;
/// On paper, a sign that fills more than one in so many cells stands for a hole. A rarer one is in a word: `X-RAY`.
const FILLER_SHARE: usize = 12;
/// The symbols that are typed around a shape.
const MASKS: [&str; 4] = ["#", "*", "-", "+"];
/// A shape may reach into one corner of its rectangle.
const MASKED_CORNERS: usize = 3;
/// The side of the smallest grid that has a shape.
const SMALLEST_SHAPE: usize = 5;
/// So few gaps are as likely lost letters as a shape.
const STRAY_HOLES: usize = 3;

/// A note or a fault, with the line that it is about.
pub(in crate::parse) type Remark = (Option<usize>, GridNote);

/// What some rows make.
pub(in crate::parse) struct Built {
    /// If there is a fault, the rows are only padded to one length.
    pub grid: Grid,
    pub fault: Option<Remark>,
    pub notes: Vec<Remark>,
    pub marked: Vec<Position>,
    /// Whether the rows have gaps that are meant.
    pub is_shaped: bool,
}

impl Built {
    pub fn of(grid: Grid) -> Self {
        Self { grid, fault: None, notes: Vec::new(), marked: Vec::new(), is_shaped: false }
    }
}

/// The rows of a table that are no labels.
#[derive(Clone)]
pub(super) struct Body<'a> {
    pub table: &'a Table,
    pub rows: &'a [Row],
    pub labels: Labels,
}

impl<'a> Body<'a> {
    pub fn length(&self, row: &Row) -> usize {
        row.length().saturating_sub(self.labels.sides())
    }

    pub fn cells(&self, row: &'a Row) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        row.cells().skip(self.labels.left.into()).take(self.length(row))
    }

    /// The rows that are not empty.
    pub fn written(&self) -> impl Iterator<Item = &'a Row> + Clone {
        self.rows.iter().filter(|row| self.length(row) > 0)
    }

    /// The first row that is not of the commonest length.
    fn odd_row(&self) -> Option<Remark> {
        let usual = commonest(self.written().map(|row| self.length(row)))?;
        let (index, row) = self.written().enumerate().find(|(_, row)| self.length(row) != usual)?;
        let rows = self.written().count();
        Some((row.line, GridNote::RaggedRow { row: index + 1, length: self.length(row), usual, rows }))
    }
}

/// The commonest length; of several, the first.
pub(super) fn commonest(lengths: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    let first = lengths.clone().next()?;
    if lengths.clone().all(|length| length == first) {
        return Some(first);
    }
    let mut times: HashMap<usize, usize> = HashMap::new();
    lengths.clone().for_each(|length| *times.entry(length).or_default() += 1);
    lengths.min_by_key(|length| std::cmp::Reverse(times[length]))
}

/// The grid of these rows of a table, if they hold any tile.
pub(super) fn build(table: &Table, rows: &[Row], is_on_paper: bool) -> Option<Built> {
    let labels = Labels::find(rows, table.cut);
    let first_row = labels.rows.start;
    let body = Body { table, rows: &rows[labels.rows.clone()], labels };
    let odd_row = body.odd_row();
    let lattice = Lattice::of(&body).filter(|lattice| lattice.is_shape(&body, odd_row.is_none()));
    let columns = lattice.as_ref().map_or(body.written().map(|row| body.length(row)).max()?, |lattice| lattice.columns);
    let tiles: usize = body.rows.iter().map(Row::length).sum();
    if body.rows.len().saturating_mul(columns) > (CELLS_PER_TILE * tiles).min(limits::INPUT_BYTES) {
        return None;
    }

    let fillers = if is_on_paper && table.cut != Cut::Stated { fillers(&body) } else { Vec::new() };
    let table_marks: HashSet<Position> = table.marked.iter().copied().collect();
    let (mut builder, mut marked, mut lines) = (GridBuilder::default(), Vec::new(), Vec::new());
    for (index, row) in body.rows.iter().enumerate().filter(|(_, row)| lattice.is_some() || body.length(row) > 0) {
        if let Some(characters) =
            row.characters().filter(|_| row.length() == columns && lattice.is_none() && body.labels.sides() == 0)
        {
            builder.push_characters(characters, tile);
        } else {
            let mut cells = vec![None; columns];
            for (count, (place, text)) in body.cells(row).enumerate() {
                let column = lattice.as_ref().map_or(count, |lattice| lattice.column(place));
                cells[column] = tile(text).filter(|text| !fillers.contains(text));
                if !table_marks.is_empty() && table_marks.contains(&Position::new(first_row + index, place)) {
                    marked.push(Position::new(lines.len(), column));
                }
            }
            builder.push_row(cells);
        }
        lines.push(row.line);
    }

    let grid = builder.finish().ok()?;
    let fault = odd_row.filter(|_| lattice.is_none()).or_else(|| control_character(&grid, &lines));
    let has_stray_holes = lattice.is_some() && !matches!(table.cut, Cut::Packed | Cut::Pictured | Cut::Stated);
    let mut built = Built { fault, marked, is_shaped: lattice.is_some(), ..Built::of(grid) };
    match table.cut {
        Cut::Pictured | Cut::Stated => {}
        _ if is_on_paper => built.crop_margins(),
        _ => {
            built.remove_drawing();
            built.open_mask();
        }
    }
    if has_stray_holes {
        built.notes.extend(stray_holes(&built.grid, &lines, is_on_paper));
    }
    Some(built)
}

/// The signs that stand for holes.
fn fillers<'a>(body: &Body<'a>) -> Vec<&'a str> {
    let mut times: HashMap<&str, usize> = HashMap::new();
    let signs = body.rows.iter().flat_map(Row::texts).filter(|text| !text.contains(char::is_alphanumeric));
    signs.for_each(|sign| *times.entry(sign).or_default() += 1);
    let tiles: usize = body.rows.iter().map(Row::length).sum();
    times.into_iter().filter(|&(_, times)| times * FILLER_SHARE > tiles).map(|(sign, _)| sign).collect()
}

/// The first control character of a grid whose rows are on these lines.
pub(in crate::parse) fn control_character(grid: &Grid, lines: &[Option<usize>]) -> Option<Remark> {
    let character = grid.tiles().find_map(|(_, text)| text.chars().find(|c| c.is_control()))?;
    let row = (0..grid.rows()).find(|&row| grid.row(row).flatten().any(|text| text.contains(character)))?;
    Some((lines.get(row).copied().flatten(), GridNote::ControlCharacter { row: row + 1, character }))
}

/// A remark on holes that are too few to be a shape. Typed gaps are harder to make by mistake, so they must all be in
/// one of many rows, or be only one.
fn stray_holes(grid: &Grid, lines: &[Option<usize>], is_on_paper: bool) -> Option<Remark> {
    let holes = grid.size().positions().filter(|&at| grid.get(at).is_none());
    let holes: Vec<Position> = holes.take(STRAY_HOLES + 1).collect();
    let row = holes.first()?.row;
    let are_in_one_row = grid.rows() >= SMALLEST_SHAPE && holes.iter().all(|at| at.row == row);
    let are_stray = holes.len() <= STRAY_HOLES && (is_on_paper || are_in_one_row || holes.len() == 1);
    let line = lines.get(row).copied().flatten();
    are_stray.then_some((line, GridNote::StrayHoles(holes)))
}

impl Built {
    /// Keeps only these rows and columns.
    fn keep(&mut self, rows: &[usize], columns: &[usize]) {
        let mut builder = GridBuilder::default();
        for &row in rows {
            builder.push_row(columns.iter().map(|&column| self.grid.get(Position::new(row, column))));
        }
        let Ok(grid) = builder.finish() else { return };
        let moved = |at: &Position| {
            Some(Position::new(rows.binary_search(&at.row).ok()?, columns.binary_search(&at.column).ok()?))
        };
        (self.marked, self.grid) = (self.marked.iter().filter_map(moved).collect(), grid);
    }

    /// Takes away the outer rows and columns that are blank or, among letters, have only bullets and numbers.
    fn crop_margins(&mut self) {
        let grid = &self.grid;
        let is_letter = |text: &str| text.contains(char::is_alphabetic);
        let last = Position::new(grid.rows() - 1, grid.columns() - 1);
        let has_letter = |at: Position| grid.get(at).is_some_and(is_letter);
        // With letters in opposite corners there is no margin, which spares a look at every cell.
        if has_letter(Position::new(0, 0)) && has_letter(last) {
            return;
        }
        let tiles = || grid.size().positions().filter_map(|at| Some((at, grid.get(at)?)));
        let is_of_letters = tiles().filter(|(_, text)| is_letter(text)).count() * 2 > tiles().count();
        let kept = || tiles().filter(|(_, text)| !is_of_letters || is_letter(text)).map(|(at, _)| at);
        let span = |pick: fn(Position) -> usize| -> Vec<usize> {
            (kept().map(pick).min().unwrap_or(0)..=kept().map(pick).max().unwrap_or(0)).collect()
        };
        let (rows, columns) = (span(|at| at.row), span(|at| at.column));
        if (rows.len(), columns.len()) != (grid.rows(), grid.columns()) {
            self.keep(&rows, &columns);
        }
    }

    /// The symbol that masks a shape: it is in the corners, and all else is letters.
    fn mask(&self) -> Option<&'static str> {
        let (grid, bottom, right) = (&self.grid, self.grid.rows() - 1, self.grid.columns() - 1);
        if grid.rows().min(grid.columns()) < SMALLEST_SHAPE {
            return None;
        }
        let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)]
            .map(|(row, column)| grid.get(Position::new(row, column)));
        let fills_corners =
            |&mask: &&str| corners.iter().filter(|&&corner| corner == Some(mask)).count() >= MASKED_CORNERS;
        let mask = MASKS.into_iter().find(fills_corners)?;
        grid.tiles().all(|(_, text)| text == mask || text.starts_with(char::is_alphabetic)).then_some(mask)
    }

    /// Makes holes of the [mask](Self::mask), if there is one.
    fn open_mask(&mut self) {
        let Some(mask) = self.mask() else { return };
        let grid = &self.grid;
        let mut builder = GridBuilder::default();
        (0..grid.rows()).for_each(|row| builder.push_row(grid.row(row).map(|cell| cell.filter(|&text| text != mask))));
        if let Ok(grid) = builder.finish() {
            self.grid = grid;
        }
    }

    /// Takes away a frame of one symbol, such as `#`, with any spaces that pad it, and a symbol that stands between all
    /// cells, as in `A-B-C`.
    fn remove_drawing(&mut self) {
        let (grid, rows, columns) = (&self.grid, self.grid.rows(), self.grid.columns());
        let at = |row, column| grid.get(Position::new(row, column));
        let symbol = |column| at(0, column).filter(|text| text.len() == 1 && !text.starts_with(char::is_alphanumeric));
        let fills = |column, symbol| (0..rows).all(|row| at(row, column) == Some(symbol));
        let frame = symbol(0).filter(|&it| columns > 3 && fills(0, it) && fills(columns - 1, it));
        let between = symbol(1).filter(|&it| columns > 4 && (1..columns).step_by(2).all(|column| fills(column, it)));
        let kept_columns: Vec<usize> = match (frame, between) {
            (Some(_), _) => (1..columns - 1).collect(),
            (None, Some(_)) => (0..columns).step_by(2).collect(),
            (None, None) => return,
        };
        let is_frame =
            |row| frame.is_some() && (row == 0 || row == rows - 1) && grid.row(row).all(|cell| cell == frame);
        let kept_rows: Vec<usize> = (0..rows).filter(|&row| !is_frame(row)).collect();
        let is_padded_frame = frame.is_some() && self.is_shaped;
        self.keep(&kept_rows, &kept_columns);
        if is_padded_frame {
            self.crop_margins();
        }
    }
}
