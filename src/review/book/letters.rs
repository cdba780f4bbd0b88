//! A grid's letters as numbers, to compare it with others: whole, or laid over a larger one.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::fold::Folding;
use crate::grid::Size;
use crate::{Grid, Position};

/// The same for the same tile in any grid and in either case.
pub(super) type Code = u32;

const BLANK: Code = 0;
/// What a key that shows only the answers may print in its other cells.
const PLACEHOLDERS: [&str; 9] = ["-", "–", "—", "·", "•", "∙", "*", "+", "□"];
/// So many of a key's letters are enough to tell where it lies on a puzzle.
const LETTERS_TO_ALIGN: usize = 64;

#[derive(PartialEq, Eq)]
pub(super) struct Letters {
    pub size: Size,
    codes: Vec<Code>,
}

/// How a key lies on a puzzle.
#[derive(Clone, Copy)]
pub(super) struct Alignment {
    /// The rows and columns from a key's cell to the puzzle's.
    shift: (isize, isize),
    /// The share of the key's letters that the puzzle has in the same cells.
    pub likeness: f64,
}

impl Alignment {
    /// The puzzle's cell for one of the key's.
    pub fn in_puzzle(self, at: Position) -> Position {
        moved(at, self.shift)
    }

    /// The key's cell for one of the puzzle's. It may lie outside the key.
    pub fn in_key(self, at: Position) -> Position {
        moved(at, (-self.shift.0, -self.shift.1))
    }
}

impl Letters {
    pub fn of(grid: &Grid) -> Self {
        Self { size: grid.size(), codes: grid.size().positions().map(|at| code(grid.get(at))).collect() }
    }

    /// `None` for a blank, and outside the grid.
    pub fn get(&self, at: Position) -> Option<Code> {
        let is_inside = at.row < self.size.rows && at.column < self.size.columns;
        is_inside.then(|| self.codes[at.row * self.size.columns + at.column]).filter(|&code| code != BLANK)
    }

    /// The cells that have a letter, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Position, Code)> {
        self.size.positions().zip(self.codes.iter().copied()).filter(|&(_, code)| code != BLANK)
    }

    /// The best way to lay this key on a puzzle. A key of only the answers may lack outer rows and columns.
    pub fn align(&self, puzzle: &Self) -> Alignment {
        let count = self.filled().count();
        let sample: Vec<_> = self.filled().step_by(count.div_ceil(LETTERS_TO_ALIGN).max(1)).collect();
        let agrees = |&(at, code): &(Position, Code), shift| puzzle.get(moved(at, shift)) == Some(code);
        let shifts = slack(self.size.rows, puzzle.size.rows)
            .flat_map(|down| slack(self.size.columns, puzzle.size.columns).map(move |right| (down, right)));
        let shift = shifts.max_by_key(|&shift| sample.iter().filter(|letter| agrees(letter, shift)).count());
        let shift = shift.unwrap_or_default();
        let agreeing = self.filled().filter(|letter| agrees(letter, shift)).count();
        Alignment { shift, likeness: agreeing as f64 / count.max(1) as f64 }
    }
}

/// A number that is the same for grids with the same letters.
pub(crate) fn fingerprint(grid: &Grid) -> u64 {
    let mut hasher = DefaultHasher::new();
    grid.columns().hash(&mut hasher);
    grid.size().positions().for_each(|at| code(grid.get(at)).hash(&mut hasher));
    hasher.finish()
}

fn code(tile: Option<&str>) -> Code {
    match tile.map(str::as_bytes) {
        Some(&[letter]) if letter.is_ascii_alphanumeric() => letter.to_ascii_lowercase().into(),
        _ => tile.filter(|tile| !PLACEHOLDERS.contains(tile)).map_or(BLANK, hashed),
    }
}

fn hashed(tile: &str) -> Code {
    let mut hasher = DefaultHasher::new();
    Folding { case: true, accents: false }.key(tile).hash(&mut hasher);
    // The top bit keeps it apart from the ASCII letters and the blank.
    hasher.finish() as Code | 1 << (Code::BITS - 1)
}

/// The shifts along one side with which the shorter of the two lies wholly on the longer.
fn slack(key: usize, puzzle: usize) -> std::ops::RangeInclusive<isize> {
    let spare = puzzle as isize - key as isize;
    spare.min(0)..=spare.max(0)
}

/// A place before the first row or column comes out far past the last.
fn moved(at: Position, (down, right): (isize, isize)) -> Position {
    Position::new(at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right))
}
