//! Whether one grid repeats another, as an answer key does: whole, with the filler masked, or with a slip or two.

use std::slice::Chunks;

use super::candidate::Candidate;
use crate::parse::letters::is_letter;

/// Of a larger grid, only so many rows and columns are compared.
const COMPARED_SIDE: usize = 200;
/// A copy may differ in one of so many letters: a wrong key, or a picture that was misread.
const LETTERS_PER_SLIP: usize = 8;
/// With fewer letters, a copy must be exact; and with fewer than the second, it may be one by chance.
const FEWEST_LETTERS_FOR_SLIPS: usize = 24;
const FEWEST_LETTERS_OF_PART: usize = 10;
/// Two unlike grids of the usual size show it within so many cells.
const OPENING_CELLS: usize = 64;
/// Stands for a hole or a mask.
const BLANK: char = '\0';

/// How closely a copy repeats its original.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Exact,
    /// It has only some of the letters.
    Masked,
    /// A few letters differ.
    Near,
}

/// A grid's letters in lower case, without its symbols.
pub(super) struct Letters {
    /// Row after row.
    cells: Vec<char>,
    /// The low bytes of the first cells, which tell most grids apart in a few vector instructions.
    opening: [u8; OPENING_CELLS],
    rows: usize,
    columns: usize,
    count: usize,
    /// A letter or digit that fills so many cells that it may be a mask, as `x` and `0` often are.
    mask: Option<char>,
    /// How many cells it fills.
    masked: usize,
    /// Whether it has so many gaps, and such odd ones, that its columns may have been misjudged.
    is_scattered: bool,
}

impl Letters {
    pub fn of(candidate: &Candidate) -> Self {
        let grid = &candidate.grid;
        let letter = |tile: Option<&str>| {
            let first = tile?.chars().next().filter(|&first| is_letter(first))?;
            if first.is_ascii() { Some(first.to_ascii_lowercase()) } else { first.to_lowercase().next() }
        };
        let (rows, columns) = (grid.rows().min(COMPARED_SIDE), grid.columns().min(COMPARED_SIDE));
        let mut cells = Vec::with_capacity(rows * columns);
        (0..rows).for_each(|row| cells.extend(grid.row(row).take(columns).map(|tile| letter(tile).unwrap_or(BLANK))));
        let times = |letter: char| cells.iter().filter(|&&cell| cell == letter).count();
        let count = cells.len() - times(BLANK);
        let mask = ['x', '0'].into_iter().find(|&mask| times(mask) * 3 > count);
        let masked = mask.map_or(0, times);
        let has_gap = |row: &&[char]| {
            row.split(|&cell| cell == BLANK).filter(|run| !run.is_empty()).count() > 1 || row[0] == BLANK
        };
        let is_scattered = cells.chunks(columns).filter(has_gap).count() * 4 >= rows
            && (!candidate.is_packed() || has_lone_letters(cells.chunks(columns)));
        let is_ragged = candidate.fault.is_some() && !candidate.is_packed();
        let opening = std::array::from_fn(|index| cells.get(index).map_or(0, |&cell| cell as u8));
        Self { cells, opening, rows, columns, count, mask, masked, is_scattered: is_scattered || is_ragged }
    }

    /// Whether a tenth or more of its cells are blank or masked.
    pub fn is_sparse(&self) -> bool {
        self.mask.is_some() || self.count * 10 <= self.cells.len() * 9
    }

    /// Whether it has clearly fewer letters than another grid.
    pub fn is_sparser_than(&self, other: &Self) -> bool {
        self.count * 10 <= other.count * 9 || (self.mask.is_some() && other.mask.is_none())
    }

    /// How this grid repeats another, if it does. Only a grid that `may_be_cropped` can repeat a part of it.
    pub fn likeness(&self, original: &Self, may_be_cropped: bool) -> Option<Likeness> {
        let mask = self.mask.filter(|_| original.mask.is_none());
        let shown = self.count - if mask.is_some() { self.masked } else { 0 };
        let is_same_size = (self.rows, self.columns) == (original.rows, original.columns);
        let is_telling_part = may_be_cropped && self.rows > 1 && shown >= FEWEST_LETTERS_OF_PART;
        if shown == 0 || !(is_same_size || is_telling_part) {
            return None;
        }
        let allowed = if shown >= FEWEST_LETTERS_FOR_SLIPS { shown / LETTERS_PER_SLIP } else { 0 };
        match self.fewest_slips(original, mask, allowed) {
            Some(_) if self.is_sparser_than(original) => Some(Likeness::Masked),
            Some(0) => Some(Likeness::Exact),
            Some(_) => Some(Likeness::Near),
            None => (is_telling_part && self.is_scattered && self.is_picked_from(original)).then_some(Likeness::Masked),
        }
    }

    /// How many letters differ where it is best laid on the original, if no more than `allowed`.
    fn fewest_slips(&self, original: &Self, mask: Option<char>, allowed: usize) -> Option<usize> {
        let down = original.rows.checked_sub(self.rows)?;
        let across = original.columns.checked_sub(self.columns)?;
        let mask = mask.unwrap_or(BLANK);
        if (down, across) == (0, 0) && self.slips_in_opening(original, mask) > allowed {
            return None;
        }
        let slips_at = |top: usize, left: usize| {
            let mut slips = 0;
            let under = original.cells[top * original.columns + left..].chunks(original.columns);
            for (row, other) in self.cells.chunks(self.columns).zip(under) {
                let is_slip = |(&cell, &other): (&char, &char)| (cell != BLANK) & (cell != mask) & (cell != other);
                slips += row.iter().zip(other).map(|pair| u32::from(is_slip(pair))).sum::<u32>() as usize;
                if slips > allowed {
                    return None;
                }
            }
            Some(slips)
        };
        (0..=down).filter_map(|top| (0..=across).filter_map(|left| slips_at(top, left)).min()).min()
    }

    /// A lower bound on the slips, since letters may share a low byte.
    fn slips_in_opening(&self, original: &Self, mask: char) -> usize {
        let is_slip = |(&cell, &other): (&u8, &u8)| (cell != BLANK as u8) & (cell != mask as u8) & (cell != other);
        self.opening.iter().zip(&original.opening).map(|pair| u8::from(is_slip(pair))).sum::<u8>().into()
    }

    /// Whether each row's letters come in order in a row of the original, and the rows in order too.
    fn is_picked_from(&self, original: &Self) -> bool {
        let is_within = |row: &[char], other: &[char]| {
            let mut cells = other.iter();
            row.iter().filter(|&&cell| cell != BLANK).all(|cell| cells.any(|other| cell == other))
        };
        let mut others = original.cells.chunks(original.columns);
        let mut filled = self.cells.chunks(self.columns).filter(|row| row.iter().any(|&cell| cell != BLANK));
        filled.clone().count() > 2 && filled.all(|row| others.any(|other| is_within(row, other)))
    }
}

/// Whether half of the rows have a letter with no neighbour, as no column of words has.
fn has_lone_letters(rows: Chunks<char>) -> bool {
    let has_one = |row: &&[char]| row.split(|&cell| cell == BLANK).any(|run| run.len() == 1);
    rows.clone().filter(has_one).count() * 2 >= rows.len()
}
