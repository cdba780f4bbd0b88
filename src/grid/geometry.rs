//! Positions, compass directions, and steps from cell to cell.

use std::fmt;

/// A cell's place, counted from 0. It is displayed as people count, from 1: `(row, column)`.
///
/// Positions sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub column: usize,
}

impl Position {
    /// The place at this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row + 1, self.column + 1)
    }
}

/// A compass direction. North is up. Directions sort clockwise from east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Right.
    E,
    /// Down and right.
    SE,
    /// Down.
    S,
    /// Down and left.
    SW,
    /// Left.
    W,
    /// Up and left.
    NW,
    /// Up.
    N,
    /// Up and right.
    NE,
}

impl Direction {
    /// All eight, clockwise from east.
    pub const ALL: [Self; 8] = [Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW, Self::N, Self::NE];
    pub(crate) const ORTHOGONAL: [Self; 4] = [Self::E, Self::S, Self::W, Self::N];

    /// The change in row and in column.
    pub(crate) const fn delta(self) -> (isize, isize) {
        [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// Whether a step leads to an earlier cell in reading order.
    pub(crate) const fn is_backward(self) -> bool {
        self as usize >= 4
    }

    pub(crate) const fn name(self) -> &'static str {
        ["E", "SE", "S", "SW", "W", "NW", "N", "NE"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How many rows and columns a grid has; neither is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Every position, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Position { row, column }))
    }

    /// The next cell in a direction. Past an edge there is none, unless opposite edges touch.
    #[inline]
    pub fn step(self, from: Position, direction: Direction, wrap: bool) -> Option<Position> {
        let along = |at: usize, by: isize, side: usize| match at.wrapping_add_signed(by) {
            next if next < side => Some(next),
            _ if !wrap => None,
            _ if by > 0 => Some(0),
            _ => Some(side - 1),
        };
        let (down, right) = direction.delta();
        Some(Position::new(along(from.row, down, self.rows)?, along(from.column, right, self.columns)?))
    }

    /// Where so many steps lead, wrapping around at the edges.
    #[inline]
    pub fn travel(self, from: Position, direction: Direction, steps: usize) -> Position {
        let along = |at: usize, by: isize, side: usize| match at as isize + by * steps as isize {
            to if (to as usize) < side => to as usize,
            to => to.rem_euclid(side as isize) as usize,
        };
        let (down, right) = direction.delta();
        Position::new(along(from.row, down, self.rows), along(from.column, right, self.columns))
    }

    /// How many cells a straight line from here can have: up to the edge or, wrapping, until it laps itself.
    #[inline]
    pub fn room(self, from: Position, direction: Direction, wrap: bool) -> usize {
        if wrap {
            return self.lap(direction);
        }
        let along = |at: usize, by: isize, side: usize| match by {
            0 => usize::MAX,
            1 => side - at,
            _ => at + 1,
        };
        let (down, right) = direction.delta();
        along(from.row, down, self.rows).min(along(from.column, right, self.columns))
    }

    /// How many steps a wrapping line takes to come back to its start.
    pub fn lap(self, direction: Direction) -> usize {
        match direction.delta() {
            (0, _) => self.columns,
            (_, 0) => self.rows,
            _ => self.cells() / self.diagonal_laps(),
        }
    }

    /// How many separate wrapping lines run along one diagonal: the sides' greatest common divisor.
    pub fn diagonal_laps(self) -> usize {
        let (mut a, mut b) = (self.rows, self.columns);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    }
}
