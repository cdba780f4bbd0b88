//! What every format yields: tables that may be grids and pieces of text, each with its area.
//!
//! A format says what is where, and what it knows for sure. What any of it means is for `worksheet` to say.

use std::ops::Range;

use kurbo::Rect;

#[cfg(feature = "scan")]
use super::formats::picture::Picture;
use super::letters::Case;
use super::note::{Note, NoteKind, Origin};
use crate::{Grid, Position};

/// A page of a PDF, a sheet of a workbook, a picture, or the whole of a text or a document.
///
/// Areas have y running down. In typed text and in sheets, x is the column and y the line, so a piece is 1 high.
#[derive(Default)]
pub(crate) struct Page {
    pub origin: Origin,
    /// The paper, if the page was laid out on one. Its lists are then read column by column, not line by line.
    pub paper: Option<Rect>,
    /// In reading order. They may overlap, and most may be no grids: words of equal length look like rows.
    pub tables: Vec<Table>,
    /// All of the text, that of the tables too, line by line. A table that is a grid covers the pieces in its rows.
    pub pieces: Vec<Piece>,
    /// Scripts and the values of attributes, a line each. They are not read, but may hold a list.
    pub unshown: String,
    /// What the user must hear, whatever the page turns out to hold.
    pub notes: Vec<Note>,
    /// Why the page, or something on it that may be a grid, could not be read.
    pub unread: Vec<NoteKind>,
}

/// Rows of cells, with any labels. The rows may differ in length.
#[derive(Default)]
pub(crate) struct Table {
    pub rows: Vec<Row>,
    pub cut: Cut,
    /// The cells of a [`Cut::Stated`] table, if the format has built them. Its rows then give only their areas.
    pub grid: Option<Grid>,
    /// The tables that it would be if it were cut at the wide gaps that run down it.
    pub between_gutters: Vec<Table>,
    /// Whether every row's empty cells are written out, as in a sheet, so that a short row is no slip of the hand.
    pub is_padded: bool,
    /// The cells that an answer key would mark: struck through, ringed, shaded, bold or coloured. Counted in `rows`,
    /// and in the columns of [`Row::cells`].
    pub marked: Vec<Position>,
    /// What the user must hear if this is a puzzle's grid.
    pub notes: Vec<NoteKind>,
    /// The pixels that the cells were read from.
    #[cfg(feature = "scan")]
    pub picture: Option<Picture>,
}

impl Table {
    /// A grid in the plain format, which stands on these lines.
    pub fn stated(grid: Grid, lines: Range<usize>) -> Self {
        let area = Rect::new(0.0, lines.start as f64, 2.0 * grid.columns() as f64, lines.end as f64);
        let row = Row { area, line: Some(lines.start), ..Row::default() };
        Self { rows: vec![row], cut: Cut::Stated, grid: Some(grid), ..Self::default() }
    }

    pub fn area(&self) -> Rect {
        self.rows.iter().map(|row| row.area).reduce(|all, row| all.union(row)).unwrap_or_default()
    }
}

/// What shows where a table's cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cut {
    /// They are the cells of a sheet or a table, or stand in columns on paper.
    #[default]
    Cells,
    /// They were typed with spaces between them, and their columns are those of the characters.
    Spaced,
    /// The letters touch, as those of a word do.
    Packed,
    /// They were made out in a picture, without any labels. A few may be misread.
    Pictured,
    /// The file says that exactly these cells are a grid.
    Stated,
}

/// A row of more cells than this is kept as [its characters](Row::of_characters), if it can be.
pub(crate) const LONG_ROW: usize = 32;

/// A row of cells, which costs little more memory than its text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The cells' texts, each ended by a tab; or, if `is_compact`, a character a cell.
    texts: String,
    is_compact: bool,
    /// The column of each cell, or nothing if they count up from 0.
    columns: Vec<u32>,
    length: usize,
    pub area: Rect,
    /// The line of a text or the row of a sheet, counted from 1.
    pub line: Option<usize>,
    /// Text that shares a piece with the row, and becomes pieces of its own if the row is a grid's.
    pub beside: Vec<Piece>,
}

impl Row {
    /// A row of cells side by side. An empty text is a gap.
    pub fn new<'a>(cells: impl IntoIterator<Item = &'a str>, area: Rect) -> Self {
        Self::placed(cells.into_iter().enumerate(), area)
    }

    /// A row of cells, each with its column, from left to right. An empty text is a gap.
    pub fn placed<'a>(cells: impl IntoIterator<Item = (usize, &'a str)>, area: Rect) -> Self {
        let cells = cells.into_iter();
        let count = cells.size_hint().0;
        // Most cells are a letter and its tab.
        let mut row = Self { area, texts: String::with_capacity(2 * count), ..Self::default() };
        for (column, text) in cells.filter(|(_, text)| !text.is_empty()) {
            if column != row.length || !row.columns.is_empty() {
                if row.columns.is_empty() {
                    row.columns.reserve(count);
                    row.columns.extend(0..row.length as u32);
                }
                row.columns.push(column as u32);
            }
            text.chars().for_each(|character| row.texts.push(if character == '\t' { ' ' } else { character }));
            row.texts.push('\t');
            row.length += 1;
        }
        row
    }

    /// A row with a cell for each of these characters, which keeps large grids quick to read.
    pub fn of_characters(characters: String, area: Rect) -> Self {
        Self { length: characters.chars().count(), texts: characters, is_compact: true, area, ..Self::default() }
    }

    /// The cells, if the row was made of characters.
    pub fn characters(&self) -> Option<&str> {
        self.is_compact.then_some(&self.texts)
    }

    /// How many cells are written.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The texts of the cells that are written.
    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().map(|(_, text)| text)
    }

    /// The cells as one word.
    pub fn joined(&self) -> String {
        self.texts.replace('\t', "")
    }

    /// The cells that are written, each with its column.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let column = |index: usize| self.columns.get(index).map_or(index, |&column| column as usize);
        let (mut rest, mut indices) = (&*self.texts, 0..);
        std::iter::from_fn(move || {
            // Cells are too short for a vector search to pay.
            let end = if self.is_compact {
                rest.chars().next()?.len_utf8()
            } else {
                rest.bytes().position(|byte| byte == b'\t')?
            };
            let text = &rest[..end];
            rest = &rest[end + usize::from(!self.is_compact)..];
            Some((column(indices.next()?), text))
        })
    }

    /// Whether another row has its cells in the same columns.
    pub fn is_in_line_with(&self, other: &Self) -> bool {
        self.length == other.length && self.columns == other.columns
    }
}

/// Text on one line with no wide gap in it: a phrase on paper, a cell of a sheet, an item of a list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Piece {
    pub text: String,
    pub area: Rect,
    /// The line of a text or the row of a sheet, counted from 1.
    pub line: Option<usize>,
    pub style: Style,
    /// Whether a comma or a semicolon was trimmed from its end.
    pub had_comma: bool,
    /// Whether it lies in the page's grid, where only the format can tell: a picture's letters have odds.
    pub lies_in_grid: Option<bool>,
    /// What the user must hear if this is on a list.
    pub note: Option<Box<NoteKind>>,
}

impl Piece {
    pub fn ends_in_comma(&self) -> bool {
        self.had_comma || self.text.ends_with(',')
    }

    /// Whether it was read from a picture.
    pub fn is_pictured(&self) -> bool {
        self.lies_in_grid.is_some()
    }

    pub fn new(text: impl Into<String>, area: Rect) -> Self {
        Self { text: text.into(), area, ..Self::default() }
    }

    /// Whether another piece has the same case, and type that is known to be of the same size.
    pub fn is_set_as(&self, other: &Self) -> bool {
        /// Sizes that differ by less than this share do so from rounding.
        const ROUNDING: f32 = 0.02;
        let is_same_size = self.style.size.zip(other.style.size).is_some_and(|(a, b)| (a - b).abs() < ROUNDING * a);
        is_same_size && Case::of(&self.text) == Case::of(&other.text)
    }
}

/// The [stroke](Style::stroke) of text that is marked as bold.
pub(crate) const BOLD: f32 = 1.0;

/// What a format knows for sure about a piece of text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Style {
    /// The size of its type, in a unit that holds for the whole page.
    pub size: Option<f32>,
    /// How thick its strokes are, in such a unit too. A format that only knows bold gives [`BOLD`] or 0.
    pub stroke: f32,
    /// A number that it shares with the other pieces of its list, table or cell.
    pub group: Option<u32>,
    pub is_heading: bool,
    /// It is an item of a list, whose bullet or number is not in its text.
    pub is_item: bool,
    /// It is a whole cell, field or item, so that a comma or a space in it may belong to one entry.
    pub is_field: bool,
    /// It is a line of a list that is written just as `show` writes one, and so may have been stored.
    pub is_plain_entry: bool,
    pub is_link: bool,
    /// It is part of a menu, a button, or a running header or footer. A stranger's PDF does not say so.
    pub is_furniture: bool,
    /// The file has it, and does not show it.
    pub is_hidden: bool,
}

/// The lower median of some measures on a page.
pub(in crate::parse) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    first_quantile(values, 2)
}

/// The value that ends the first of so many equal parts, counting from the least.
pub(in crate::parse) fn first_quantile(values: impl IntoIterator<Item = f64>, parts: usize) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let index = values.len().checked_sub(1)? / parts;
    Some(*values.select_nth_unstable_by(index, f64::total_cmp).1)
}
