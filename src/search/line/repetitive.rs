//! Knuth–Morris–Pratt along every line, for words such as `AAAA…` that overlap themselves.
//!
//! Comparing letter by letter, such a word can cost its whole length at every cell. This costs two steps a cell.

use super::Scan;
use crate::grid::TileId;
use crate::{Direction, Position};

/// The letters a cell that the vector scan may have to compare before this is the safer choice.
const MOST_COMPARISONS: f32 = 48.0;

pub(super) struct Automaton {
    /// For each prefix of the word, by length, the longest shorter prefix that is also its suffix.
    borders: Vec<usize>,
}

impl Automaton {
    pub fn if_needed(tiles: &[TileId]) -> Option<Self> {
        if tiles.len() as f32 <= MOST_COMPARISONS {
            return None;
        }
        let mut automaton = Self { borders: vec![0; tiles.len() + 1] };
        for length in 2..=tiles.len() {
            automaton.borders[length] = automaton.advance(tiles, automaton.borders[length - 1], tiles[length - 1]);
        }
        // Along a line, a prefix can match at most once in each of its periods.
        let comparisons: f32 = (1..=tiles.len()).map(|length| 1.0 / (length - automaton.borders[length]) as f32).sum();
        (comparisons > MOST_COMPARISONS).then_some(automaton)
    }

    #[inline]
    fn advance(&self, tiles: &[TileId], mut matched: usize, id: TileId) -> usize {
        while tiles.get(matched) != Some(&id) {
            if matched == 0 {
                return 0;
            }
            matched = self.borders[matched];
        }
        matched + 1
    }

    /// Reports the index at which each hit in one direction starts.
    pub fn run(&self, &Scan { board, tiles, wrap, .. }: &Scan, direction: Direction, mut report: impl FnMut(usize)) {
        for first in line_starts(board.size, direction, wrap) {
            let room = board.size.room(first, direction, wrap);
            let (mut end, mut start, mut matched) = (board.index(first), board.index(first), 0);
            for read in 1..=if wrap { room + tiles.len() - 1 } else { room } {
                matched = self.advance(tiles, matched, board.id(end));
                if matched == tiles.len() {
                    report(start);
                }
                end = board.next(end, direction, wrap);
                if read >= tiles.len() {
                    start = board.next(start, direction, wrap);
                }
            }
        }
    }
}

/// One cell for each line in a direction: where it enters the grid or, wrapping, any cell of it.
fn line_starts(size: crate::grid::Size, direction: Direction, wrap: bool) -> Vec<Position> {
    let (down, right) = direction.delta();
    let entry = |by: isize, side: usize| if by < 0 { side - 1 } else { 0 };
    let (row, column) = (entry(down, size.rows), entry(right, size.columns));
    let across = (0..size.columns).map(|column| Position::new(row, column));
    let along_side = (0..size.rows).map(|row| Position::new(row, column));
    match (down, right) {
        (0, _) => along_side.collect(),
        (_, 0) => across.collect(),
        _ if wrap => across.take(size.diagonal_laps()).collect(),
        _ => across.chain(along_side.filter(|start| start.row != row)).collect(),
    }
}
