//! A table in flowing text, whose cells hold flowing text in turn.
//!
//! A table whose cells have a line each is a sheet. One that only arranges larger things on the page is undone: its
//! cells follow each other.

use super::{Block, Flow};
use crate::Error;
use crate::parse::formats::sheet::{Record, Sheet, is_letter, too_many_cells, trimmed};
use crate::parse::note::DocumentNote;
use crate::parse::page::Style;

/// The most rows, and the most columns, that a table may have.
const LINES: u32 = 1 << 20;
/// The most columns that a cell may span, as in HTML.
const WIDEST_SPAN: u32 = 1000;

/// How many rows and columns a cell takes.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub rows: u32,
    pub columns: u32,
}

impl Span {
    pub const ONE: Self = Self { rows: 1, columns: 1 };
}

/// A table that is being written, row by row and cell by cell.
pub(crate) struct FlowTable {
    style: Style,
    /// The cells of one line.
    sheet: Sheet,
    /// The cells that hold more, each with its row and column.
    large_cells: Vec<((u32, u32), Flow)>,
    /// What is hidden in the cells.
    hidden: Flow,
    /// For each column, the first row that no cell from above reaches into.
    free_from: Vec<u32>,
    /// What the user must hear if this is a grid.
    pub note: Option<DocumentNote>,
}

impl FlowTable {
    /// A table whose cells share the group of this style.
    pub fn new(style: Style) -> Self {
        let (sheet, hidden) = (Sheet::default(), Flow::default());
        Self { style, sheet, large_cells: Vec::new(), hidden, free_from: Vec::new(), note: None }
    }

    pub fn start_row(&mut self) {
        self.sheet.records.push(Record::default());
    }

    /// Takes the next free columns of the row, and returns the row and the first of them.
    fn take(&mut self, span: Span) -> Result<(u32, u32), Error> {
        if self.sheet.records.is_empty() {
            self.start_row();
        }
        let row = self.sheet.records.len() as u32 - 1;
        let record = &mut self.sheet.records[row as usize];
        let mut column = record.columns;
        while self.free_from.get(column as usize).is_some_and(|&free| free > row) {
            column += 1;
        }
        record.columns = column + span.columns.clamp(1, WIDEST_SPAN);
        if row >= LINES || record.columns > LINES {
            return Err(too_many_cells());
        }
        if span.rows > 1 && record.columns <= WIDEST_SPAN {
            self.free_from.resize(self.free_from.len().max(record.columns as usize), 0);
            self.free_from[column as usize..record.columns as usize].fill(row.saturating_add(span.rows));
        }
        Ok((row, column))
    }

    /// Leaves some columns of the row empty.
    pub fn skip(&mut self, columns: u32) -> Result<(), Error> {
        if columns > 0 {
            self.take(Span { rows: 1, columns })?;
        }
        Ok(())
    }

    /// Adds a cell of one line.
    pub fn push_text(&mut self, text: &str, style: Style, span: Span) -> Result<(), Error> {
        // Where borders do not quite line up, a word processor has some letters span a sliver of a column as well.
        let columns = if is_letter(trimmed(text)) { 1 } else { span.columns };
        let (row, column) = self.take(Span { columns, ..span })?;
        self.sheet.push(row, column, text, Style { group: self.style.group, ..style })
    }

    /// Adds a cell for each of some ASCII letters.
    pub fn push_letters(&mut self, letters: &str, style: Style) -> Result<(), Error> {
        let span = Span { rows: 1, columns: letters.len() as u32 };
        let fit_side_by_side = self.free_from.is_empty() && span.columns <= WIDEST_SPAN;
        if !fit_side_by_side {
            return letters.split_inclusive(|_| true).try_for_each(|letter| self.push_text(letter, style, Span::ONE));
        }
        let (row, column) = self.take(span)?;
        self.sheet.push_letters(row, column, letters, Style { group: self.style.group, ..style })
    }

    pub fn push(&mut self, mut cell: Flow, span: Span) -> Result<(), Error> {
        cell.end_line(Style::default());
        if !self.style.is_hidden {
            self.hidden.hidden.append(std::mem::take(&mut cell.hidden));
        }
        let blocks = if self.style.is_hidden { &cell.hidden } else { &cell.shown };
        let mut written = blocks.written();
        match (written.next(), written.next()) {
            (None, _) => return self.push_text("", self.style, span),
            (Some(Block::Line(text, style)), None) => return self.push_text(text, *style, span),
            _ => drop(written),
        }
        let place = self.take(span)?;
        self.large_cells.push((place, cell));
        Ok(())
    }

    /// Adds the table to a flow.
    pub fn finish(mut self, flow: &mut Flow) {
        if let Some(sheet) = self.columns_of_letters() {
            (self.sheet, self.large_cells) = (sheet, Vec::new());
        }
        flow.append(std::mem::take(&mut self.hidden));
        let first_grid_row = if self.large_cells.is_empty() { Some(0) } else { self.sheet.first_grid_row() };
        let Some(first_grid_row) = first_grid_row else { return self.undo(flow) };
        let above = self.large_cells.partition_point(|&((row, _), _)| row < first_grid_row);
        let mut large_cells = self.large_cells.into_iter().map(|(_, cell)| cell);
        large_cells.by_ref().take(above).for_each(|cell| append_apart(flow, cell, self.style));
        flow.push_sheet(self.sheet, self.note, self.style);
        large_cells.for_each(|cell| append_apart(flow, cell, self.style));
    }

    /// The sheet of a table of one row, in each of whose cells a column of the grid is typed.
    fn columns_of_letters(&self) -> Option<Sheet> {
        if self.sheet.records.len() > 1 || !self.sheet.cells().is_empty() || self.large_cells.len() < 2 {
            return None;
        }
        let mut sheet = Sheet::default();
        for ((_, column), cell) in &self.large_cells {
            for (row, block) in (0..).zip(cell.shown.written().chain(cell.hidden.written())) {
                match block {
                    Block::Line(text, style) if is_letter(trimmed(text)) => {
                        sheet.push(row, *column, text, *style).ok()?
                    }
                    _ => return None,
                }
            }
        }
        sheet.records.push(Record::default());
        Some(sheet)
    }

    /// Writes the cells one after another.
    fn undo(self, flow: &mut Flow) {
        let is_by_columns = self.has_a_puzzle_in_each_column();
        let small_cells = self
            .sheet
            .cells()
            .iter()
            .map(|cell| ((cell.row, cell.column), Content::Line(self.sheet.text(cell), self.sheet.style(cell))));
        let large_cells = self.large_cells.into_iter().map(|(place, cell)| (place, Content::Flow(cell)));
        let mut cells: Vec<_> = small_cells.chain(large_cells).collect();
        cells.sort_by_key(|&((row, column), _)| if is_by_columns { (column, row) } else { (row, column) });
        flow.gap(self.style);
        for (_, content) in cells {
            match content {
                Content::Line(text, style) => flow.write(text, style),
                Content::Flow(cell) => append_apart(flow, cell, self.style),
            }
            flow.end_line(self.style);
        }
        flow.gap(self.style);
    }

    /// Whether one row, and only one, has tables side by side: their titles and lists are then above and below them.
    fn has_a_puzzle_in_each_column(&self) -> bool {
        let has_table = |cell: &Flow| cell.shown.done.iter().any(|block| matches!(block, Block::Sheet(..)));
        let rows = self.large_cells.chunk_by(|cell, next| cell.0.0 == next.0.0);
        rows.filter(|row| row.iter().filter(|(_, cell)| has_table(cell)).count() > 1).count() == 1
    }
}

enum Content<'a> {
    Line(&'a str, Style),
    Flow(Flow),
}

fn append_apart(flow: &mut Flow, cell: Flow, style: Style) {
    flow.gap(style);
    flow.append(cell);
    flow.gap(style);
}
