//! What the kinds of workbook share: a sheet is read as it is shown, and the user hears what that leaves out.

use std::collections::BTreeSet;
use std::ops::Range;

use calamine::Data;

use crate::limits::INPUT_BYTES;
use crate::parse::formats::sheet::{CELLS, Sheet, too_many_cells};
use crate::parse::formats::typed::{check_pieces, for_each_place};
use crate::parse::note::{DocumentNote, Note, NoteKind, Origin};
use crate::parse::page::{Page, Style};
use crate::{Error, ErrorKind};

/// The most rows and columns that a sheet can have.
pub(super) const ROWS: u32 = 1 << 20;
pub(super) const COLUMNS: u32 = 1 << 14;

/// The pages of the sheets read so far.
#[derive(Default)]
pub(super) struct Workbook {
    pub pages: Vec<Page>,
    /// What all its sheets have used of the limits.
    cells: usize,
    bytes: usize,
    pieces: usize,
}

/// A sheet that is being read. Rows and columns count from 0.
#[derive(Default)]
pub(super) struct WorkbookSheet {
    pub is_hidden: bool,
    pub hidden_rows: Hidden,
    pub hidden_columns: Hidden,
    sheet: Sheet,
    errors: Option<(Places, String)>,
    formulas: Option<Places>,
    /// The text of each box or shape that floats over the cells.
    pub text_boxes: Vec<String>,
}

/// The name of the first of some rows, columns or cells, and how many there are.
type Places = (String, usize);

impl WorkbookSheet {
    pub fn push_text(&mut self, row: u32, column: u32, text: &str) -> Result<(), Error> {
        if row >= ROWS || column >= COLUMNS {
            return Err(ErrorKind::Damaged.error("a cell lies past the last row or column that a sheet can have"));
        }
        self.sheet.push(row, column, text, Style::default())
    }

    pub fn push_value(&mut self, row: u32, column: u32, value: &Data) -> Result<(), Error> {
        match value {
            Data::Error(error) => self.push_error(row, column, &error.to_string()),
            Data::String(text) => self.push_text(row, column, text)?,
            value => self.push_text(row, column, &value.to_string())?,
        }
        Ok(())
    }

    pub fn push_error(&mut self, row: u32, column: u32, error: &str) {
        let ((_, count), _) = self.errors.get_or_insert_with(|| (first_cell(row, column), error.into()));
        *count += 1;
    }

    pub fn push_formula_without_value(&mut self, row: u32, column: u32) {
        let (_, count) = self.formulas.get_or_insert_with(|| first_cell(row, column));
        *count += 1;
    }

    /// Takes out the cells that are hidden, closes the gaps, and returns the notes on those that held text.
    fn remove_hidden(&mut self) -> Vec<DocumentNote> {
        let (rows, columns) = (self.hidden_rows.settle(), self.hidden_columns.settle());
        let (mut written_rows, mut written_columns) = (BTreeSet::new(), BTreeSet::new());
        self.sheet.retain(|cell| {
            match (rows.shown(cell.row), columns.shown(cell.column)) {
                (Some(row), Some(column)) => {
                    (cell.row, cell.column) = (row, column);
                    return true;
                }
                (None, _) => written_rows.insert(cell.row),
                (_, None) => written_columns.insert(cell.column),
            };
            false
        });
        let places = |lines: BTreeSet<u32>, name: fn(u32) -> String| Some((name(*lines.first()?), lines.len()));
        let rows = places(written_rows, row_name).map(|(first, count)| DocumentNote::HiddenRows { first, count });
        let columns = places(written_columns, column_name);
        rows.into_iter().chain(columns.map(|(first, count)| DocumentNote::HiddenColumns { first, count })).collect()
    }

    /// Writes the text boxes from a row on, a row for each line. Away from its place, a title or a legend would seem to
    /// be words, so they are all furniture until the grid shows one to be the list.
    fn push_text_boxes(&mut self, mut row: u32) -> Result<(), Error> {
        for text in &self.text_boxes {
            let style = Style { is_furniture: true, group: Some(row), ..Style::default() };
            for line in text.lines().filter(|line| !line.trim().is_empty()) {
                row += 1;
                self.sheet.push(row, 0, line, style)?;
            }
            row += 1;
        }
        Ok(())
    }

    /// The page, and the notes on what it leaves out.
    fn read(mut self) -> Result<(Page, Vec<DocumentNote>), Error> {
        if self.is_hidden {
            let is_empty = self.sheet.cells().is_empty() && self.formulas.is_none();
            return Ok((Page::default(), Vec::from_iter((!is_empty).then_some(DocumentNote::HiddenSheet))));
        }
        let mut notes = self.remove_hidden();
        let rows = self.sheet.cells().iter().map(|cell| cell.row + 1).max().unwrap_or(0);
        self.push_text_boxes(rows)?;
        notes.extend(self.errors.map(|((first, count), error)| DocumentNote::ErrorCells { first, count, error }));
        notes.extend(self.formulas.map(|(first, count)| DocumentNote::FormulasWithoutValue { first, count }));
        let mut page = self.sheet.page()?;
        for_each_place(&mut page, |_, line| {
            *line = line
                .filter(|&shown| shown <= rows as usize)
                .map(|shown| self.hidden_rows.original(shown as u32 - 1) as usize + 1);
        });
        Ok((page, notes))
    }
}

impl Workbook {
    pub fn push(&mut self, name: &str, worksheet: WorkbookSheet) -> Result<(), Error> {
        self.cells += worksheet.sheet.cells().len();
        self.bytes += worksheet.sheet.bytes();
        if self.cells > CELLS || self.bytes > INPUT_BYTES {
            return Err(too_many_cells());
        }
        let (mut page, notes) = worksheet.read()?;
        self.pieces += page.pieces.len();
        check_pieces(self.pieces)?;
        page.origin = Origin::Sheet(name.into());
        let note = |note| Note { origin: page.origin.clone(), line: None, kind: NoteKind::Document(note) };
        page.notes = notes.into_iter().map(note).collect();
        self.pages.push(page);
        Ok(())
    }
}

/// The hidden rows, or the hidden columns.
#[derive(Default)]
pub(super) struct Hidden {
    /// Once settled: in order and apart, each with how many lines are hidden before it.
    ranges: Vec<(Range<u32>, u32)>,
}

impl Hidden {
    pub fn push(&mut self, lines: Range<u32>) {
        self.ranges.push((lines.start..lines.end.min(ROWS), 0));
    }

    fn settle(&mut self) -> &Self {
        self.ranges.sort_by_key(|(lines, _)| lines.start);
        let (mut end, mut count) = (0, 0);
        self.ranges.retain_mut(|(lines, before)| {
            (lines.start, *before) = (lines.start.max(end), count);
            end = end.max(lines.end);
            count += lines.len() as u32;
            lines.start < lines.end
        });
        self
    }

    /// Where a line is among those that are shown, unless it is hidden.
    fn shown(&self, line: u32) -> Option<u32> {
        match self.ranges[..self.ranges.partition_point(|(lines, _)| lines.start <= line)].last() {
            Some((lines, _)) if lines.contains(&line) => None,
            Some((lines, before)) => Some(line - before - lines.len() as u32),
            None => Some(line),
        }
    }

    /// The line that is shown at a place.
    fn original(&self, shown: u32) -> u32 {
        let above = &self.ranges[..self.ranges.partition_point(|(lines, before)| lines.start - before <= shown)];
        shown + above.last().map_or(0, |(lines, before)| before + lines.len() as u32)
    }
}

fn first_cell(row: u32, column: u32) -> Places {
    (column_name(column) + &row_name(row), 0)
}

fn row_name(row: u32) -> String {
    (u64::from(row) + 1).to_string()
}

fn column_name(column: u32) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_have_their_letters() {
        assert_eq!([0, 25, 26, 701, 702, COLUMNS - 1].map(column_name), ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
    }

    #[test]
    fn hidden_lines_may_overlap_and_come_in_any_order() {
        let mut hidden = Hidden::default();
        [5..7, 0..1, 2..4, 3..4, 4..5].into_iter().for_each(|lines| hidden.push(lines));
        hidden.settle();
        let shown: Vec<(u32, u32)> = (0..9).filter_map(|line| Some((line, hidden.shown(line)?))).collect();
        assert_eq!(shown, [(1, 0), (7, 1), (8, 2)]);
        assert_eq!([0, 1, 2].map(|place| hidden.original(place)), [1, 7, 8]);
    }
}
