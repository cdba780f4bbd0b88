//! The grid as a graph. Nothing is stored for a cell, so it costs the same at any size.

use super::Problem;

/// The straight moves, then the diagonal ones, as (rows, columns).
const MOVES: [(isize, isize); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

/// Up to eight distinct cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    cells: [u32; 8],
    len: u8,
}

impl Neighbours {
    fn push(&mut self, cell: usize) {
        self.cells[usize::from(self.len)] = cell as u32;
        self.len += 1;
    }
}

impl Iterator for Neighbours {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cells[usize::from(self.len)] as usize)
    }
}

impl Problem<'_> {
    /// The cells that touch `cell`, holes included: each once, and never `cell` itself.
    pub(super) fn neighbours(&self, cell: usize) -> Neighbours {
        let (row, column) = (cell / self.columns, cell % self.columns);
        let moves = &MOVES[..if self.diagonals { 8 } else { 4 }];
        let mut found = Neighbours::default();
        if row > 0 && row + 1 < self.rows && column > 0 && column + 1 < self.columns {
            for &(down, right) in moves {
                found.push(cell.wrapping_add_signed(down * self.columns as isize + right));
            }
            return found;
        }
        let shift = |at: usize, by: isize, size: usize| match at.checked_add_signed(by) {
            Some(to) if to < size => Some(to),
            Some(_) => self.wrap.then_some(0),
            None => self.wrap.then_some(size - 1),
        };
        for &(down, right) in moves {
            if let (Some(row), Some(column)) = (shift(row, down, self.rows), shift(column, right, self.columns)) {
                let next = row * self.columns + column;
                let repeated = self.wrap && (next == cell || { found }.any(|seen| seen == next));
                if !repeated {
                    found.push(next);
                }
            }
        }
        found
    }

    /// Whether every move changes colour on a chessboard. A wrapped side of odd length joins two cells of one colour.
    pub(super) fn alternates(&self) -> bool {
        let keeps_colours = |side: usize| !self.wrap || side == 1 || side.is_multiple_of(2);
        !self.diagonals && keeps_colours(self.rows) && keeps_colours(self.columns)
    }

    /// The cell's colour on a chessboard, 0 or 1.
    pub(super) fn colour(&self, cell: usize) -> usize {
        (cell / self.columns + cell % self.columns) % 2
    }

    /// The fewest moves between two places, given as (row, column), were there no holes.
    pub(super) fn distance(&self, from: (u32, u32), to: (u32, u32)) -> usize {
        let gap = |a: u32, b: u32, side: usize| {
            let direct = a.abs_diff(b) as usize;
            if self.wrap { direct.min(side - direct) } else { direct }
        };
        let (down, across) = (gap(from.0, to.0, self.rows), gap(from.1, to.1, self.columns));
        if self.diagonals { down.max(across) } else { down + across }
    }

    /// The cell's row and column.
    pub(super) fn place(&self, cell: usize) -> (u32, u32) {
        ((cell / self.columns) as u32, (cell % self.columns) as u32)
    }

    /// Whether `path` spells the word through distinct cells that touch.
    pub(super) fn is_spelled_by(&self, path: &[usize]) -> bool {
        let mut sorted = path.to_vec();
        sorted.sort_unstable();
        path.iter().map(|&cell| &self.cells[cell]).eq(self.word)
            && sorted.windows(2).all(|pair| pair[0] != pair[1])
            && path.windows(2).all(|pair| self.neighbours(pair[0]).any(|cell| cell == pair[1]))
    }
}
