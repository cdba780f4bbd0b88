//! Reads the lines of a document, or of a column of cells, as typed text: any of them may be a row of a grid.

use kurbo::Rect;

use super::text;
use crate::limits::TEXT_LINES;
use crate::parse::page::{Page, Style, Table};
use crate::{Error, ErrorKind};

/// The most empty lines that stay between two others: enough to show where double spacing ends.
pub(super) const EMPTY_LINES: usize = 2;

pub(super) struct Line {
    pub text: String,
    /// Where it stands on the page.
    pub y: usize,
    /// The line of the file or the row of the sheet, counted from 1.
    pub number: Option<usize>,
    pub style: Style,
}

pub(super) fn check_pieces(count: usize) -> Result<(), Error> {
    if count > TEXT_LINES {
        return Err(ErrorKind::TooLarge
            .error("it has more than the limit of 2,000,000 lines and cells, besides those of large grids"));
    }
    Ok(())
}

/// Adds the tables and pieces of some lines to a page.
pub(super) fn read(lines: &[Line], page: &mut Page) -> Result<(), Error> {
    append(page, part(lines)?);
    Ok(())
}

/// The same for lines that stand in one column of a sheet.
pub(super) fn read_column(lines: &[Line], column: u32, page: &mut Page) -> Result<(), Error> {
    let mut part = part(lines)?;
    let left = f64::from(column);
    let width = part.pieces.iter().map(|piece| piece.area.x1).fold(1.0, f64::max);
    let shared_lines = part.pieces.windows(2).filter(|pair| pair[0].area.y0 == pair[1].area.y0);
    let shared_lines: Vec<usize> = shared_lines.map(|pair| pair[0].area.y0 as usize).collect();
    for_each_place(&mut part, |area, _| {
        // Pieces that share a cell keep their order in it. Anything else fills its cell.
        let is_shared = shared_lines.binary_search(&(area.y0 as usize)).is_ok();
        let (start, end) = if is_shared { (area.x0 / width, area.x1 / width) } else { (0.0, 1.0) };
        (area.x0, area.x1) = (left + start, left + end.min(1.0));
    });
    append(page, part);
    Ok(())
}

pub(super) fn append(page: &mut Page, mut part: Page) {
    page.tables.append(&mut part.tables);
    page.pieces.append(&mut part.pieces);
}

/// Visits the area and the line of every row and piece.
pub(super) fn for_each_place(page: &mut Page, mut visit: impl FnMut(&mut Rect, &mut Option<usize>)) {
    for row in page.tables.iter_mut().flat_map(|table| &mut table.rows) {
        visit(&mut row.area, &mut row.line);
        row.beside.iter_mut().for_each(|piece| visit(&mut piece.area, &mut piece.line));
    }
    page.pieces.iter_mut().for_each(|piece| visit(&mut piece.area, &mut piece.line));
}

fn part(lines: &[Line]) -> Result<Page, Error> {
    let (typed, sources) = type_out(lines);
    let mut part = text::page_from_line(&typed, 0)?;
    part.tables.retain(|table| !is_phrase(table));
    for pieces in part.pieces.chunk_by_mut(|piece, next| piece.line == next.line) {
        let style = sources[pieces[0].area.y0 as usize].style;
        let is_field = style.is_field && pieces.len() == 1;
        for piece in pieces {
            piece.style = Style { is_field, is_heading: style.is_heading || piece.style.is_heading, ..style };
        }
    }
    for row in part.tables.iter_mut().flat_map(|table| &mut table.rows) {
        let style = Style { is_field: false, ..sources[row.area.y0 as usize].style };
        row.beside.iter_mut().for_each(|piece| piece.style = style);
    }
    for_each_place(&mut part, |area, line| {
        let (first, last) = (sources[area.y0 as usize], sources[area.y1 as usize - 1]);
        (area.y0, area.y1, *line) = (first.y as f64, last.y as f64 + 1.0, first.number);
    });
    Ok(part)
}

/// The lines as one text, and for each line of that the one that it stands for, or follows if it is empty.
fn type_out(lines: &[Line]) -> (String, Vec<&Line>) {
    let (mut typed, mut sources) = (String::new(), Vec::<&Line>::new());
    for line in lines {
        if let Some(&above) = sources.last() {
            let empty_lines = line.y.saturating_sub(above.y + 1).min(EMPTY_LINES);
            typed.extend(std::iter::repeat_n('\n', empty_lines));
            sources.extend(std::iter::repeat_n(above, empty_lines));
        }
        typed.extend(line.text.chars().map(|character| if ends_line(character) { ' ' } else { character }));
        typed.push('\n');
        sources.push(line);
    }
    (typed, sources)
}

fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Two words of one length may be a board when they are all of a file, but not when they are a cell or a paragraph.
fn is_phrase(table: &Table) -> bool {
    matches!(&table.rows[..], [row, next] if row.line == next.line)
}
