//! What a path takes up on a board of at most 64 cells, as bits.

use crate::grid::Size;
use crate::search::cover::exact::Item;
use crate::search::set_bits;
use crate::{Direction, Match, Position};

pub(super) const MOST_CELLS: usize = u64::BITS as usize;

/// Cells are numbered in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Footprint {
    pub cells: u64,
    /// The corners between four cells that a diagonal step passes over, each by the cell above it on the left. Two
    /// steps over one corner would cross, which the game's strands do not.
    pub corners: u64,
}

impl Footprint {
    pub fn of_path(size: Size, path: &Match) -> Self {
        let steps = path.cells().zip(path.moves());
        Self {
            cells: path.cells().fold(0, |cells, at| cells | 1 << cell_number(size, at)),
            corners: steps.fold(0, |corners, (from, direction)| corners | Self::of_step(size, from, direction).corners),
        }
    }

    /// What lies between two cells: a corner, or nothing.
    pub fn of_step(size: Size, from: Position, direction: Direction) -> Self {
        let to = size.travel(from, direction, 1);
        let above_left = Position::new(from.row.min(to.row), from.column.min(to.column));
        Self { cells: 0, corners: u64::from(is_diagonal(direction)) << cell_number(size, above_left) }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.cells & other.cells) | (self.corners & other.corners) != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self { cells: self.cells | other.cells, corners: self.corners | other.corners }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { cells: self.cells & other.cells, corners: self.corners & other.corners }
    }

    /// Its items in the exact cover, where the cells come first.
    pub fn items(self, first_corner: Item) -> impl Iterator<Item = Item> {
        set_bits(self.cells).chain(set_bits(self.corners).map(move |corner| first_corner + corner))
    }
}

pub(super) fn crosses_itself(size: Size, path: &Match) -> bool {
    let diagonals = path.moves().filter(|&direction| is_diagonal(direction)).count();
    (Footprint::of_path(size, path).corners.count_ones() as usize) < diagonals
}

pub(super) fn cell_number(size: Size, at: Position) -> usize {
    at.row * size.columns + at.column
}

/// The cells for which this holds.
pub(super) fn cells_where(size: Size, holds: impl Fn(Position) -> bool) -> u64 {
    size.positions().filter(|&at| holds(at)).fold(0, |cells, at| cells | 1 << cell_number(size, at))
}

fn is_diagonal(direction: Direction) -> bool {
    !Direction::ORTHOGONAL.contains(&direction)
}

/// The cells of the top and the bottom row, and those of the left and the right column.
pub(super) struct Sides([[u64; 2]; 2]);

impl Sides {
    pub fn new(size: Size) -> Self {
        let rows = [0, size.rows - 1].map(|row| cells_where(size, |at| at.row == row));
        let columns = [0, size.columns - 1].map(|column| cells_where(size, |at| at.column == column));
        Self([rows, columns])
    }

    /// Whether these cells touch two opposite sides.
    pub fn are_spanned_by(&self, cells: u64) -> bool {
        self.0.iter().any(|[side, opposite]| cells & side != 0 && cells & opposite != 0)
    }

    /// Whether they do so from this first cell, which lies on one of the two.
    pub fn are_spanned_from(&self, first: usize, cells: u64) -> bool {
        let leads_across = |from: u64, to: u64| from >> first & 1 == 1 && cells & to != 0;
        self.0.iter().any(|&[side, opposite]| leads_across(side, opposite) || leads_across(opposite, side))
    }
}
