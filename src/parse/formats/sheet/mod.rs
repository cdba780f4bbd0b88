//! Lays out a sheet of cells: that of a workbook or a CSV file, or a table in a document.
//!
//! Each region of letters becomes a table (see `regions`). The other cells are read column by column as typed text,
//! since a row of a grid may be typed into each.

mod regions;

use std::ops::Range;

use kurbo::Rect;
use unicode_segmentation::UnicodeSegmentation;

use self::regions::Region;
use super::typed::{self, Line};
use crate::limits::{INPUT_BYTES, TEXT_LINES};
use crate::parse::page::{LONG_ROW, Page, Piece, Row, Style, Table};
use crate::{Error, ErrorKind};

/// How many cells with text a file may have.
pub(super) const CELLS: usize = 10_000_000;
/// A table of more cells than this gives no pieces for them: they would cost many times its own memory.
const CELLS_WITH_PIECES: usize = 10_000;

/// The cells that hold text.
#[derive(Default)]
pub(super) struct Sheet {
    cells: Vec<Cell>,
    texts: String,
    /// Cells in a row mostly have one style, which is stored once.
    styles: Vec<Style>,
    /// The rows as they are written, by their index. A workbook has none: all of its rows are whole.
    pub records: Vec<Record>,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub row: u32,
    pub column: u32,
    /// An index into the sheet's styles.
    style: u32,
    text: Range<u32>,
}

/// A row as it is written in a CSV file or a document.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    /// How many columns it has, the empty ones too.
    pub columns: u32,
    pub line: Option<usize>,
}

/// Whether a text is one letter, digit or sign.
#[inline]
pub(super) fn is_letter(text: &str) -> bool {
    text.len() == 1 || (!text.is_ascii() && text.graphemes(true).nth(1).is_none())
}

/// A text without the spaces and the invisible marks around it.
#[inline]
pub(super) fn trimmed(text: &str) -> &str {
    if matches!(text.as_bytes(), [only] if only.is_ascii_graphic()) {
        return text;
    }
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'))
}

pub(super) fn too_many_cells() -> Error {
    ErrorKind::TooLarge.error("the file is past the limit of 10 million cells, or of 256 MiB of text in them")
}

impl Sheet {
    /// Adds a cell, unless it is empty. Rows and columns count from 0.
    #[inline]
    pub fn push(&mut self, row: u32, column: u32, text: &str, style: Style) -> Result<(), Error> {
        if trimmed(text).is_empty() {
            return Ok(());
        }
        let cell = self.store(row, column, text, style, 1)?;
        self.cells.push(cell);
        Ok(())
    }

    /// Adds a cell for each of some ASCII letters, from a column on.
    pub fn push_letters(&mut self, row: u32, column: u32, letters: &str, style: Style) -> Result<(), Error> {
        let all = self.store(row, column, letters, style, letters.len())?;
        let starts = all.text.clone().zip(column..column + letters.len() as u32);
        self.cells.extend(starts.map(|(start, column)| Cell { column, text: start..start + 1, ..all }));
        Ok(())
    }

    /// Stores the text and the style of so many new cells, and returns them as one.
    #[inline]
    fn store(&mut self, row: u32, column: u32, text: &str, style: Style, cells: usize) -> Result<Cell, Error> {
        if self.cells.len() + cells > CELLS || self.texts.len() + text.len() > INPUT_BYTES {
            return Err(too_many_cells());
        }
        let start = self.texts.len() as u32;
        self.texts.push_str(text);
        let style = Style { is_field: true, ..style };
        if self.styles.last() != Some(&style) {
            self.styles.push(style);
        }
        Ok(Cell { row, column, style: self.styles.len() as u32 - 1, text: start..self.texts.len() as u32 })
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// How many bytes of text the cells hold.
    pub fn bytes(&self) -> usize {
        self.texts.len()
    }

    #[inline]
    pub fn text(&self, cell: &Cell) -> &str {
        trimmed(self.untrimmed_text(cell))
    }

    /// A cell's text if that is one byte, as it is in most cells of most grids.
    #[inline]
    fn sole_byte(&self, cell: &Cell) -> Option<u8> {
        (cell.text.end == cell.text.start + 1).then(|| self.texts.as_bytes()[cell.text.start as usize])
    }

    pub fn style(&self, cell: &Cell) -> Style {
        self.styles[cell.style as usize]
    }

    #[inline]
    fn untrimmed_text(&self, cell: &Cell) -> &str {
        &self.texts[cell.text.start as usize..cell.text.end as usize]
    }

    /// Keeps the cells for which `keep` is true. It may move them.
    pub fn retain(&mut self, keep: impl FnMut(&mut Cell) -> bool) {
        self.cells.retain_mut(keep);
    }

    /// Puts the cells in reading order, which finding regions relies on. Of two in one place the first stays.
    fn sort(&mut self) {
        if !self.cells.is_sorted_by_key(|cell| (cell.row, cell.column)) {
            self.cells.sort_by_key(|cell| (cell.row, cell.column));
        }
        self.cells.dedup_by_key(|cell| (cell.row, cell.column));
    }

    /// The indices of a row's cells in some columns.
    fn span(&self, row: u32, columns: Range<u32>) -> Range<usize> {
        let index = |column| self.cells.partition_point(|cell| (cell.row, cell.column) < (row, column));
        index(columns.start)..index(columns.end)
    }

    /// The first row of the first region of letters that is more than a row or a column.
    pub fn first_grid_row(&mut self) -> Option<u32> {
        self.sort();
        regions::of_letters(self).iter().find(|region| region.rows.len() > 1).map(|region| region.rows.start)
    }

    /// The page of a table in a document. One that holds a grid lays out a whole worksheet, so its other cells are
    /// no one list.
    pub fn table_page(mut self) -> Result<Page, Error> {
        /// A list may have a few columns of ticks or numbers.
        const GRID_SIDE: usize = 4;
        self.sort();
        let regions = regions::of_letters(&self);
        let is_grid = |region: &Region| region.rows.len().min(region.columns.len()) >= GRID_SIDE;
        if regions.iter().any(|region| is_grid(region) && region.cells.len() < self.cells.len()) {
            self.styles.iter_mut().for_each(|style| style.group = None);
        }
        self.lay_out(&regions)
    }

    /// The page of a sheet that stands alone, whose grid may be one of syllables if it has none of letters.
    pub fn page(mut self) -> Result<Page, Error> {
        self.sort();
        self.lay_out(&regions::of_letters_or_syllables(&self))
    }

    fn lay_out(&self, regions: &[Region]) -> Result<Page, Error> {
        let mut is_in_table = vec![false; self.cells.len()];
        for &index in regions.iter().flat_map(|region| &region.cells) {
            is_in_table[index as usize] = true;
        }
        let mut others: Vec<&Cell> =
            self.cells.iter().zip(is_in_table).filter(|&(_, is_in_table)| !is_in_table).map(|(cell, _)| cell).collect();
        let heights = self.heights(&others, regions);
        let mut page = Page::default();
        for region in regions {
            if let Some(table) = self.table_of_characters(region, &heights) {
                page.tables.push(table);
                continue;
            }
            page.tables.push(self.table(region, &heights));
            if region.cells.len() <= CELLS_WITH_PIECES {
                page.pieces.extend(region.cells.iter().map(|&index| self.piece(&self.cells[index as usize], &heights)));
            }
            typed::check_pieces(page.pieces.len())?;
        }
        others.sort_by_key(|cell| cell.column);
        for column in others.chunk_by(|cell, next| cell.column == next.column) {
            let mut lines = Vec::new();
            for cell in column {
                self.push_lines(cell, heights.top(cell.row), &mut lines);
                typed::check_pieces(page.pieces.len() + lines.len())?;
            }
            typed::read_column(&lines, column[0].column, &mut page)?;
        }
        page.pieces.sort_by(|piece, other| reading_order(piece.area, other.area));
        page.tables.sort_by(|table, other| reading_order(table.rows[0].area, other.rows[0].area));
        Ok(page)
    }

    /// The row of the sheet, or the line of the file, that a row is reported as.
    fn line(&self, row: u32) -> Option<usize> {
        if self.records.is_empty() { Some(row as usize + 1) } else { self.records.get(row as usize)?.line }
    }

    fn piece(&self, cell: &Cell, heights: &Heights) -> Piece {
        let area = area(cell.column..cell.column + 1, heights.top(cell.row));
        Piece { line: self.line(cell.row), style: self.style(cell), ..Piece::new(self.text(cell), area) }
    }

    /// The table of a wide region in which every cell is one ASCII character. It is quicker to make and to read.
    fn table_of_characters(&self, region: &Region, heights: &Heights) -> Option<Table> {
        let width = region.columns.len();
        if width <= LONG_ROW || region.cells.len() != width * region.rows.len() {
            return None;
        }
        let row = |(number, cells): (u32, &[u32])| {
            let mut characters = String::with_capacity(width);
            for &index in cells {
                let cell = &self.cells[index as usize];
                let between_spaces = || Some(self.text(cell).as_bytes()).filter(|text| text.len() == 1).map(|it| it[0]);
                characters.push(self.sole_byte(cell).or_else(between_spaces)?.into());
            }
            let mut row = Row::of_characters(characters, area(region.columns.clone(), heights.top(number)));
            row.line = self.line(number);
            Some(row)
        };
        let rows = region.rows.clone().zip(region.cells.chunks(width)).map(row).collect::<Option<_>>()?;
        Some(Table { rows, is_padded: true, ..Table::default() })
    }

    fn table(&self, region: &Region, heights: &Heights) -> Table {
        let row = |number: u32, cells: &[u32]| {
            let area = area(self.columns_of_row(region, number, cells), heights.top(number));
            let cells = cells.iter().map(|&index| &self.cells[index as usize]);
            let mut row = Row::placed(cells.map(|cell| (region.column_of(cell), self.text(cell))), area);
            row.line = self.line(number);
            row
        };
        let row_of = |index: u32| self.cells[index as usize].row;
        let mut written = region.cells.chunk_by(|&cell, &next| row_of(cell) == row_of(next)).peekable();
        let mut table = Table { is_padded: true, ..Table::default() };
        for number in region.rows.clone().step_by(region.row_step as usize) {
            let cells = written.next_if(|cells| row_of(cells[0]) == number).unwrap_or_default();
            table.rows.push(row(number, cells));
            let record = self.records.get(number as usize).filter(|_| !cells.is_empty());
            table.is_padded &= record.is_none_or(|record| record.columns >= region.columns.end);
        }
        table
    }

    /// The columns that a row of a region takes: all, unless some of them hold text, which the grid must not cover.
    fn columns_of_row(&self, region: &Region, row: u32, cells: &[u32]) -> Range<u32> {
        let has_text = self.span(row, region.columns.clone()).len() > cells.len();
        let column = |index: u32| self.cells[index as usize].column;
        match cells.first().zip(cells.last()) {
            Some((&first, &last)) if has_text => column(first)..column(last) + 1,
            _ => region.columns.clone(),
        }
    }

    /// How many lines a cell takes. Two lines are one phrase that was wrapped, and more are a list or a grid.
    fn height(&self, cell: &Cell) -> usize {
        match self.text(cell).lines().count() {
            2 => 1,
            lines => lines,
        }
    }

    fn push_lines(&self, cell: &Cell, top: usize, lines: &mut Vec<Line>) {
        let text = self.untrimmed_text(cell).trim_end();
        let style = Style { is_field: !text.contains('\n'), ..self.style(cell) };
        let line = |(text, y)| Line { text, y, number: self.line(cell.row), style };
        if style.is_field {
            lines.push(line((text.to_owned(), top)));
        } else if self.height(cell) == 1 {
            lines.push(line((text.split_whitespace().collect::<Vec<_>>().join(" "), top)));
        } else {
            let written = text.lines().skip_while(|line| line.trim().is_empty());
            lines.extend(written.map(str::to_owned).zip(top..).take(TEXT_LINES + 1).map(line));
        }
    }

    /// A row grows to hold its tallest cell, unless that would pull a grid apart. A line stays empty between two such rows.
    fn heights(&self, cells: &[&Cell], regions: &[Region]) -> Heights {
        let mut heights = Heights::default();
        // The regions come from the top, as the cells do.
        // A column or two of short cells only numbers and names the rows.
        let mut regions = regions.iter().filter(|region| region.columns.len() > 2).peekable();
        let (mut grids_end, mut extra) = (0, 0);
        for cells in cells.chunk_by(|cell, next| cell.row == next.row) {
            let row = cells[0].row;
            while let Some(region) = regions.next_if(|region| region.rows.start <= row) {
                grids_end = grids_end.max(region.rows.end);
            }
            let height = cells.iter().map(|cell| self.height(cell)).max().unwrap_or(1);
            if height > 1 && row + 1 >= grids_end {
                if let Some((_, above)) = heights.extra_lines.last_mut().filter(|(tall, _)| tall + 1 == row) {
                    extra += 1;
                    *above += 1;
                }
                extra += height - 1;
                heights.extra_lines.push((row, extra));
            }
        }
        heights
    }
}

/// Where the rows of a sheet are, when some take several lines.
#[derive(Default)]
struct Heights {
    /// Each such row, and how many lines it and those above it add.
    extra_lines: Vec<(u32, usize)>,
}

impl Heights {
    fn top(&self, row: u32) -> usize {
        let above = &self.extra_lines[..self.extra_lines.partition_point(|&(tall, _)| tall < row)];
        row as usize + above.last().map_or(0, |&(_, extra)| extra)
    }
}

fn area(columns: Range<u32>, y: usize) -> Rect {
    Rect::new(columns.start.into(), y as f64, columns.end.into(), y as f64 + 1.0)
}

fn reading_order(area: Rect, other: Rect) -> std::cmp::Ordering {
    area.y0.total_cmp(&other.y0).then(area.x0.total_cmp(&other.x0))
}

#[cfg(test)]
mod tests;
