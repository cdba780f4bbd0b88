//! A table as the grid that it would make.

use std::borrow::Cow;

use kurbo::Rect;

use super::cells::{Built, Remark, build};
use super::edges::{self, has_single_letters};
use super::size_line::SizeLine;
use crate::grid::GridBuilder;
use crate::parse::filler::{is_awkward, is_evenly_drawn, is_gibberish};
use crate::parse::letters::{Case, letters};
use crate::parse::note::GridNote;
use crate::parse::page::{Cut, Page, Piece, Row, Table};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, Tally, is_of_numbers, is_substantial, is_word_separator, words};
use crate::parse::worksheet::lines::{Toward, share_a_column};
use crate::{Grid, Position};

/// How many rows, and how many letters of each, are looked at to judge a table.
const SAMPLE_ROWS: usize = 12;
const SAMPLE_LETTERS: usize = 100;
/// One row or column of fewer cells is not taken for a square without a size line.
pub(in crate::parse) const FEWEST_FOLDED_CELLS: usize = 25;

pub(in crate::parse) struct Candidate {
    /// Its page, as an index.
    pub page: usize,
    /// Only its own rows are left.
    pub table: Table,
    pub area: Rect,
    /// The same of its rest on the next page, if it runs on.
    pub rest: Option<Rect>,
    pub grid: Grid,
    pub fault: Option<Remark>,
    pub notes: Vec<Remark>,
    pub marked: Vec<Position>,
    pub is_shaped: bool,
    pub is_of_numbers: bool,
    pub size_line: Option<SizeLine>,
    /// The text of its first rows.
    pub sample: Vec<String>,
}

impl Candidate {
    /// `None` if the table holds no tile.
    pub(super) fn new(mut table: Table, page: &Page, index: usize) -> Option<Self> {
        if table.rows.is_empty() {
            return None;
        }
        let (rows, note) = edges::own_rows(&table, page);
        table.rows.truncate(rows.end);
        table.rows.drain(..rows.start);
        table.marked.retain(|at| rows.contains(&at.row));
        table.marked.iter_mut().for_each(|at| at.row -= rows.start);
        let mut candidate = Self::of_own_rows(table, page, index)?;
        candidate.notes.extend(note);
        Some(candidate)
    }

    pub(super) fn of_own_rows(mut table: Table, page: &Page, index: usize) -> Option<Self> {
        let built = match table.grid.take() {
            Some(grid) => Built::of(grid),
            None => build(&table, &table.rows, page.paper.is_some())?,
        };
        let Built { grid, fault, notes, marked, is_shaped } = built;
        let area = table.area();
        let size_line = (table.cut != Cut::Stated).then(|| SizeLine::above(page, area)).flatten();
        let size_line = size_line.filter(|size| !size.is_list_of(&grid));
        let mut it = Self {
            page: index,
            table,
            area,
            rest: None,
            is_of_numbers: is_of_numbers(&grid),
            grid,
            fault,
            notes,
            marked,
            is_shaped,
            size_line,
            sample: Vec::new(),
        };
        if page.paper.is_none() && it.table.cut != Cut::Stated {
            it.weigh_empty_rows(page);
            it.fold(page);
        }
        let text = |row| it.grid.row(row).take(SAMPLE_LETTERS).flatten().collect::<String>();
        it.sample = (0..it.grid.rows().min(SAMPLE_ROWS)).map(text).filter(|row| !row.is_empty()).collect();
        Some(it)
    }

    /// In a shape, an empty row is a row of holes, unless more words lie in the grid without it.
    fn weigh_empty_rows(&mut self, page: &Page) {
        let Some(empty) = self.table.rows.iter().find(|row| row.length() == 0) else { return };
        self.notes.push((empty.line, GridNote::BlankLine));
        let written: Vec<Row> = self.table.rows.iter().filter(|row| row.length() > 0).cloned().collect();
        let Some(closed) = self.is_shaped.then(|| build(&self.table, &written, false)).flatten() else { return };
        let words = self.words_around(page).concat();
        if Tally::of(&closed.grid, &words).found > Tally::of(&self.grid, &words).found {
            (self.grid, self.marked) = (closed.grid, Vec::new());
        }
    }

    /// Cuts one long row or column into rows: those that its size line gives, or a square that more words lie in.
    fn fold(&mut self, page: &Page) {
        let (cells, is_column) = (self.grid.size().cells(), self.grid.columns() == 1);
        if self.grid.rows() > 1 && !is_column {
            return;
        }
        if let Some(size) = &self.size_line {
            let (rows, columns) = (size.numbers[0], *size.numbers.get(1).unwrap_or(&size.numbers[0]));
            if let Some(grid) = folded(&self.grid, rows, columns) {
                self.grid = grid;
            }
            return;
        }
        let side = cells.isqrt();
        let Some(square) = folded(&self.grid, side, side).filter(|_| cells >= FEWEST_FOLDED_CELLS) else { return };
        let words = self.words_around(page).concat();
        let folds = is_column && Tally::of(&square, &words).found > Tally::of(&self.grid, &words).found;
        self.notes.push((self.line(), if folds { GridNote::Folded { side } } else { GridNote::WouldFold { side } }));
        if folds {
            self.grid = square;
        }
    }

    /// Its first line.
    pub fn line(&self) -> Option<usize> {
        self.table.rows[0].line
    }

    pub fn is_packed(&self) -> bool {
        self.table.cut == Cut::Packed
    }

    /// Whether its format is sure that it is a grid.
    pub fn is_certain(&self) -> bool {
        matches!(self.table.cut, Cut::Stated | Cut::Pictured)
    }

    /// Whether its cells stand apart and are mostly single letters, as those of no text do.
    pub fn has_clear_cells(&self) -> bool {
        let clear: Tally = self.table.rows.iter().take(SAMPLE_ROWS).map(has_single_letters).collect();
        !self.is_packed() && self.grid.columns() > 1 && clear.is_most()
    }

    /// Whether the rows look like random filler, and so are no list.
    pub fn is_filler(&self) -> bool {
        let gibberish: Tally = self.sample.iter().map(|row| is_gibberish(row)).collect();
        gibberish.found * 3 >= gibberish.all || is_evenly_drawn(self.sample.iter().map(String::as_str))
    }

    /// Whether the rows could all be words, as far as can be told: only of Latin letters and digits can it be.
    pub fn is_wordlike(&self) -> bool {
        let is_latin = |row: &String| row.contains(|character: char| character.is_ascii_alphanumeric());
        self.sample.iter().all(is_latin) && !self.is_filler()
    }

    /// Whether too many rows [are awkward](is_awkward) for a list.
    pub fn has_awkward_rows(&self) -> bool {
        /// About two in five rows of six letters with English frequencies are, and far fewer words.
        const SHARE: f64 = 1.0 / 3.0;
        self.sample.iter().map(|row| is_awkward(row)).collect::<Tally>().reaches(SHARE)
    }

    /// Whether enough of its rows are words along paths in a small board for it to be that board's list.
    pub fn may_be_paths_in(&self, board: &Self) -> bool {
        /// A list may have many absent words, and a row of filler is hardly ever on a path.
        const SHARE: f64 = 1.0 / 3.0;
        Tally::of_paths(&board.grid, &self.sample).reaches(SHARE)
    }

    pub fn case(&self) -> Case {
        Case::of(&self.sample[self.sample.len() / 2..].concat())
    }

    pub fn fits_size_line(&self) -> bool {
        self.size_line.as_ref().is_some_and(|size| size.fits(self.grid.rows(), self.grid.columns()))
    }

    /// Whether its format or a size line vouches for its rows and columns, so that none can be lost or gained.
    pub fn has_settled_size(&self) -> bool {
        self.is_certain() || self.fits_size_line()
    }

    /// Whether a piece of its page is part of its rows, or a rule between them.
    pub fn covers(&self, piece: &Piece) -> bool {
        let middle = piece.area.center().y;
        if self.table.cut == Cut::Pictured || !(self.area.y0..=self.area.y1).contains(&middle) {
            return false;
        }
        let rows = &self.table.rows;
        let level = rows.get(rows.partition_point(|row| row.area.y1 < middle)).filter(|row| row.area.y0 <= middle);
        match level {
            Some(row) => share_a_column(row.area, piece.area),
            None => self.area.contains(piece.area.center()) && !piece.text.contains(char::is_alphanumeric),
        }
    }

    /// A sample of the words below it, above it, and beside it.
    pub fn words_around<'a>(&'a self, page: &'a Page) -> [Vec<Cow<'a, str>>; 3] {
        let from = |toward| sample_words(page.lines_from(self.area, toward).flatten());
        let level = page.pieces_level_with(self.area).iter().filter(|piece| !self.covers(piece));
        let beside = self.table.rows.iter().flat_map(|row| &row.beside).chain(level);
        [from(Toward::Bottom), from(Toward::Top), sample_words(beside)]
    }

    /// A note on two letters in one cell, which are a slip as often as a tile if no other cell is like them.
    pub fn odd_tile(&self) -> Option<Remark> {
        let mut long = self.grid.tiles().map(|(_, text)| text).filter(|text| letters(text).nth(1).is_some());
        let only = long.next().filter(|only| Case::of(only) != Case::Title && !only.eq_ignore_ascii_case("qu"))?;
        let row = self.table.rows.iter().find(|row| row.texts().any(|text| text == only))?;
        (long.next().is_none() && !self.is_certain()).then(|| (row.line, GridNote::OddTile(only.into())))
    }
}

/// The first words of some pieces. A word that is spelled out counts as one.
pub(in crate::parse) fn sample_words<'a>(pieces: impl Iterator<Item = &'a Piece>) -> Vec<Cow<'a, str>> {
    let mut sample = Vec::new();
    for piece in pieces.take(SAMPLE_WORDS * SAMPLE_ROWS) {
        let text = &piece.text[..piece.text.floor_char_boundary(SAMPLE_WORDS * SAMPLE_ROWS)];
        let before = sample.len();
        // A place such as `12:3` is no word, even of a grid of numbers.
        let is_word = |word: &&str| {
            let is_decimal_or_hex = || word.bytes().all(|byte| byte.is_ascii_hexdigit());
            is_substantial(word) && (!word.starts_with(char::is_numeric) || is_decimal_or_hex())
        };
        // The rows of a grid would take long to show that they have no word.
        if !text.bytes().skip(1).step_by(2).all(is_word_separator) {
            sample.extend(words(text).filter(is_word).map(Cow::from).take(SAMPLE_WORDS - before));
        }
        let is_spelled_out = sample.len() == before && text.len() < SAMPLE_WORDS && words(text).nth(2).is_some();
        sample.extend(is_spelled_out.then(|| words(text).collect::<String>().into()));
        if sample.len() == SAMPLE_WORDS {
            break;
        }
    }
    sample
}

/// The cells of a grid in so many rows and columns, if they are as many.
fn folded(grid: &Grid, rows: usize, columns: usize) -> Option<Grid> {
    if rows.min(columns) < 2 || rows.checked_mul(columns) != Some(grid.size().cells()) {
        return None;
    }
    let (mut builder, mut cells) = (GridBuilder::default(), grid.size().positions().map(|at| grid.get(at)));
    (0..rows).for_each(|_| builder.push_row(cells.by_ref().take(columns)));
    builder.finish().ok()
}
