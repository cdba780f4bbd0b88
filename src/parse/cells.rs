//! Turns a block of lines into a grid: each cell in its column, holes where rows leave gaps.
//!
//! Rows of unequal length are an error that names the row, unless the grid is evidently shaped. Nothing is kept for
//! each cell but its byte in the grid.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::block::{Block, Kind, folded_rows};
use super::form::Cut;
use super::labels::Labels;
use super::letters::{counted, has_no_clusters, letters, packed_cells, quote};
use super::lines::Line;
use super::token::{alternation, count_delimiters, tokens};
use crate::grid::GridBuilder;
use crate::{Error, Grid, Position};

/// Past this many cells, it pays to try a quicker way than cell by cell.
const MANY_CELLS: usize = 10_000;
/// The most holes that gaps may add for each byte of text, so that a few long lines cannot make a vast grid.
const HOLES_PER_BYTE: usize = 64;

/// A cell's text, or `None` for a hole.
#[inline]
pub(super) fn tile(text: &str) -> Option<&str> {
    (!matches!(text, "" | "." | "_" | " " | "·")).then_some(text)
}

/// Ends the building of a grid, refusing control characters. `line_of` gives a row's line.
pub(super) fn finish(builder: GridBuilder, line_of: impl Fn(usize) -> Option<usize>) -> Result<Grid, Error> {
    let grid = builder.finish()?;
    let Some(control) = grid.tiles().find_map(|(_, text)| text.chars().find(|c| c.is_control())) else {
        return Ok(grid);
    };
    let row = (0..grid.rows()).find(|&row| grid.row(row).flatten().any(|text| text.contains(control))).unwrap_or(0);
    let message = format!("row {} of the grid holds the control character U+{:04X}", row + 1, u32::from(control));
    Err(line_of(row).map_or_else(|| Error::new(&message), |line| Error::at(line, &message)))
}

pub(super) fn build(lines: &[Line], block: &Block, notes: &mut Vec<String>) -> Result<Grid, Error> {
    let labels = match block.kind {
        Kind::Separated | Kind::Packed => Labels::find(lines, block.lines.clone()),
        Kind::Shaped | Kind::Folded => Labels { rows: block.lines.clone(), ..Labels::default() },
    };
    let rows = &lines[labels.rows.clone()];
    let is_regular = matches!(block.kind, Kind::Packed | Kind::Separated) && labels.sides() == 0;
    if let Some(grid) = (is_regular && rows.len() * block.width > MANY_CELLS).then(|| of_ascii_rows(rows)).flatten() {
        return Ok(grid);
    }
    let mut builder = GridBuilder::default();
    let is_simple = |line: &Line| line.cells() > 32 && has_no_clusters(line.body());
    match block.kind {
        Kind::Packed if rows.iter().all(is_simple) => {
            rows.iter().for_each(|line| builder.push_characters(line.body(), tile))
        }
        Kind::Folded => folded_rows(rows[0].text).for_each(|row| builder.push_row(letters(row).map(tile))),
        Kind::Packed => rows.iter().for_each(|line| builder.push_row(packed_cells(line.body()).map(tile))),
        Kind::Shaped => push_shaped(&mut builder, rows)?,
        Kind::Separated if rows[0].form.cut == Cut::Plain => {
            rows.iter().for_each(|line| builder.push_row(line.text.split(' ').map(tile)));
            return finish(builder, |row| Some(rows[row].number()));
        }
        Kind::Separated => Table { rows, labels: &labels }.push(&mut builder, notes)?,
    }
    finish(builder, |row| rows.get(row).map(Line::number)).map(without_drawing)
}

/// A grid of ASCII letters and digits, in rows that are all cut alike, copied a row at a time.
fn of_ascii_rows(rows: &[Line]) -> Option<Grid> {
    let mut packed = Vec::new();
    for line in rows {
        match line.form.cut {
            _ if (line.form.start, line.cells()) != (rows[0].form.start, rows[0].cells()) => return None,
            Cut::Packed if rows[0].form.cut == Cut::Packed => packed.extend(line.body().as_bytes()),
            _ => packed.extend(alternation(line.body()).map(|_| line.body().as_bytes().chunks(2).map(|pair| pair[0]))?),
        }
        packed.push(b'\n');
    }
    Grid::packed_prefix(&packed.into()).map(|(grid, _)| grid).filter(|grid| grid.rows() == rows.len())
}

fn check_area(rows: &[Line], columns: usize) -> Result<(), Error> {
    let bytes: usize = rows.iter().map(|line| line.text.len()).sum();
    if rows.len().saturating_mul(columns) > (HOLES_PER_BYTE * bytes).min(crate::limits::INPUT_BYTES) {
        return Err(Error::at(rows[0].number(), "the rows from here on differ too much in length to be a grid"));
    }
    Ok(())
}

fn push_shaped(builder: &mut GridBuilder, rows: &[Line]) -> Result<(), Error> {
    let margin = rows.iter().map(Line::indent).min().unwrap_or(0);
    // Among wide letters, such as Chinese, it takes two spaces to make a hole.
    let is_wide = rows[0].text.trim().chars().next().is_some_and(|first| first.to_string().width() == 2);
    let text = |line: &Line| line.text[margin..].trim_end().replace(if is_wide { "  " } else { " " }, ".");
    let columns = rows.iter().map(|line| letters(&text(line)).count()).max().unwrap_or(0);
    check_area(rows, columns)?;
    for line in rows {
        builder.push_row(letters(&text(line)).map(tile).chain(std::iter::repeat(None)).take(columns));
    }
    Ok(())
}

/// Rows whose cells are parted by separators.
struct Table<'a> {
    rows: &'a [Line<'a>],
    labels: &'a Labels,
}

/// Where a row's cells lie, in the units of [`Table::placed`].
#[derive(Clone, Copy)]
struct Extent {
    first: usize,
    last: usize,
    cells: usize,
}

/// The evenly spaced columns that every cell stands on.
struct Lattice {
    origin: usize,
    pitch: usize,
    columns: usize,
    extents: Vec<Extent>,
}

impl<'a> Table<'a> {
    fn width(&self, line: &Line) -> usize {
        line.cells().saturating_sub(self.labels.sides())
    }

    /// A row's cells, each with its place: the delimiters before it, or else its column on the page.
    fn placed(&self, line: &Line<'a>) -> impl Iterator<Item = (usize, &'a str)> {
        let (text, start, delimited) = (line.text, line.form.start as usize, line.form.cut == Cut::Delimited);
        let (mut place, mut done) = (0, 0);
        let all = tokens(line.body()).map(move |token| {
            let passed = &text[done..start + token.start];
            done = start + token.start;
            place +=
                if delimited { count_delimiters(passed) } else { passed.width() + 7 * passed.matches('\t').count() };
            (place, token.text)
        });
        all.skip(self.labels.left.into()).take(self.width(line))
    }

    fn push(&self, builder: &mut GridBuilder, notes: &mut Vec<String>) -> Result<(), Error> {
        let first = &self.rows[0];
        if self.rows.iter().any(|line| !line.form.is_separated()) {
            return Err(self.ragged());
        }
        let equal = self.rows.iter().all(|line| line.cells() == first.cells());
        let regular = equal && self.rows.iter().all(|line| line.form.even && line.form.start == first.form.start);
        if let Some(lattice) = (!regular).then(|| self.lattice()).flatten().filter(|it| self.is_shaped(it, equal)) {
            check_area(self.rows, lattice.columns)?;
            self.note_lone_gap(&lattice, notes);
            let is_double_spaced = self.rows[1..].iter().all(|line| !line.gap.is_none());
            for (row, line) in self.rows.iter().enumerate() {
                // In a shape, a blank line is a row of holes.
                if row > 0 && line.gap.blanks > 0 && !is_double_spaced {
                    builder.push_row(std::iter::repeat_n(None, lattice.columns));
                }
                let mut cells = self.placed(line).peekable();
                let places = (0..lattice.columns).map(|column| lattice.origin + column * lattice.pitch);
                builder.push_row(places.map(|place| tile(cells.next_if(|cell| cell.0 == place)?.1)));
            }
        } else if equal {
            for line in self.rows {
                let cells = tokens(line.body()).skip(self.labels.left.into()).take(self.width(line));
                builder.push_row(cells.map(|token| tile(token.text)));
            }
        } else {
            return Err(self.ragged());
        }
        Ok(())
    }

    fn lattice(&self) -> Option<Lattice> {
        let cut = self.rows.iter().find(|line| line.cells() > 1)?.form.cut;
        let (mut pitch, mut extents) = (usize::MAX, Vec::with_capacity(self.rows.len()));
        for line in self.rows {
            let mut places = self.placed(line).map(|(place, _)| place);
            let first =
                places.next().filter(|_| line.form.cut == cut || (line.cells() == 1 && line.form.start == 0))?;
            let mut last = first;
            for place in places {
                (pitch, last) = (pitch.min(place - last), place);
            }
            extents.push(Extent { first, last, cells: self.width(line) });
        }
        let origin = extents.iter().map(|extent| extent.first).min()?;
        let end = extents.iter().map(|extent| extent.last).max()?;
        let fits = |pitch: usize| {
            pitch > 0 && self.rows.iter().all(|line| self.placed(line).all(|(place, _)| (place - origin) % pitch == 0))
        };
        // Where no two cells are neighbours, as in a ring or a cross, the columns are closer than any two cells.
        let finest = if cut == Cut::Delimited { 1 } else { 2 };
        let pitch = [pitch, finest].into_iter().find(|&tried| fits(tried) && (tried == pitch || pitch == 2 * tried))?;
        Some(Lattice { origin, pitch, columns: (end - origin) / pitch + 1, extents })
    }

    /// Whether the gaps are meant, and are not slips of the hand.
    fn is_shaped(&self, lattice: &Lattice, equal: bool) -> bool {
        let extents = &lattice.extents;
        let end = lattice.origin + (lattice.columns - 1) * lattice.pitch;
        let has_gap = |row: &&Extent| (row.last - lattice.origin) / lattice.pitch + 1 > row.cells;
        let gapped = extents.iter().filter(has_gap).count();
        let fields = count_delimiters(self.rows[0].text);
        let is_padded =
            self.rows.iter().all(|line| line.form.cut == Cut::Delimited && count_delimiters(line.text) == fields);
        let short = extents.iter().filter(|row| row.last < end).count();
        if equal {
            // One row out of line, or all but the first, is careless indenting.
            let like_second = |row: &&Extent| {
                extents.get(1).is_some_and(|second| (row.first, row.last) == (second.first, second.last))
            };
            let alike = extents.iter().filter(like_second).count();
            return is_padded || (gapped >= 2 && (short == 0 || alike + 1 < extents.len()));
        }
        if gapped == 0 {
            // One row that sticks out has gained a cell, however the others are padded.
            let sticks_out = short + 1 == extents.len() && short >= 3;
            let steps = || extents.windows(2).map(|pair| pair[1].cells.cmp(&pair[0].cells)).filter(|step| step.is_ne());
            let turns = steps().zip(steps().skip(1)).filter(|(step, next)| step != next).count();
            let mut widths: Vec<usize> = extents.iter().map(|row| row.cells).collect();
            widths.sort_unstable();
            widths.dedup();
            let is_staircase = turns <= 1 && widths.len() >= 3 && widths.len() * 2 >= extents.len() && widths[0] <= 2;
            return is_staircase || (is_padded && !sticks_out);
        }
        is_padded || gapped >= 2 || extents.iter().filter(|row| row.last < end).all(|row| has_gap(&row))
    }

    /// A single gap is as likely a lost letter as a hole.
    fn note_lone_gap(&self, lattice: &Lattice, notes: &mut Vec<String>) {
        let cells: usize = lattice.extents.iter().map(|extent| extent.cells).sum();
        let short = lattice.extents.iter().position(|extent| extent.cells < lattice.columns);
        if let Some(row) = short.filter(|_| cells + 1 == self.rows.len() * lattice.columns) {
            notes.push(format!("Line {} has the grid's only empty cell; it is read as a hole.", self.rows[row].number));
        }
    }

    fn ragged(&self) -> Error {
        let mut rows_by_width: HashMap<usize, usize> = HashMap::new();
        self.rows.iter().for_each(|line| *rows_by_width.entry(self.width(line)).or_default() += 1);
        let widths = || self.rows.iter().map(|line| self.width(line));
        let usual = widths().rev().max_by_key(|width| rows_by_width[width]).unwrap_or(0);
        let row = self.rows.iter().position(|line| self.width(line) != usual || !line.form.is_separated()).unwrap_or(0);
        let line = &self.rows[row];
        let found = match line.form.is_separated() {
            true => format!("has {}", counted(self.width(line), "cell")),
            false => format!("{} is not parted into cells", quote(line.text)),
        };
        let others = if self.rows.len() == 2 { "the other has" } else { "the others have" };
        let or_title = if row == 0 && self.rows.len() > 2 { ", or put a blank line after a title" } else { "" };
        Error::at(line.number(), format!("row {} {found}, but {others} {usual}; write . for a hole{or_title}", row + 1))
    }
}

/// Takes away a frame of one symbol, such as `#`, and a symbol that stands between all cells, as in `A-B-C`.
fn without_drawing(grid: Grid) -> Grid {
    let (rows, columns) = (grid.rows(), grid.columns());
    let at = |row, column| grid.get(Position::new(row, column));
    let symbol =
        |row, column| at(row, column).filter(|text| text.len() == 1 && !text.starts_with(char::is_alphanumeric));
    let fills_column = |column, symbol| (0..rows).all(|row| at(row, column) == Some(symbol));
    let frame = symbol(0, 0).filter(|&it| columns > 3 && fills_column(0, it) && fills_column(columns - 1, it));
    let between =
        symbol(0, 1).filter(|&it| columns > 4 && (1..columns).step_by(2).all(|column| fills_column(column, it)));
    let kept_columns = match (frame, between) {
        (Some(_), _) => (1..columns - 1).step_by(1),
        (None, Some(_)) => (0..columns).step_by(2),
        (None, None) => return grid,
    };
    let is_frame = |row| frame.is_some() && (row == 0 || row == rows - 1) && grid.row(row).all(|cell| cell == frame);
    let mut builder = GridBuilder::default();
    for row in (0..rows).filter(|&row| !is_frame(row)) {
        builder.push_row(kept_columns.clone().map(|column| at(row, column)));
    }
    builder.finish().unwrap_or(grid)
}
