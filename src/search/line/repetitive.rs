//! Knuth–Morris–Pratt along every line, for words such as `AAAA…` that overlap themselves.
//!
//! Comparing letter by letter, such a word can cost its whole length at every cell. This costs two steps a cell.

use super::Scan;
use crate::grid::{Size, TileId};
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
    pub fn run(&self, scan: &Scan, direction: Direction, report: impl FnMut(usize)) {
        let cells = 0..scan.board.bytes.len();
        match scan.board.offset(direction) {
            _ if scan.wrap => self.run_laps(scan, direction, report),
            offset @ 0.. => self.run_abreast(scan, offset, cells, report),
            offset => self.run_abreast(scan, offset, cells.rev(), report),
        }
    }

    /// Follows all lines together, which reads the cells in the order of memory. A border ends each line.
    fn run_abreast(
        &self,
        scan: &Scan,
        offset: isize,
        cells: impl Iterator<Item = usize>,
        mut report: impl FnMut(usize),
    ) {
        let &Scan { board, tiles, .. } = scan;
        let to_start = -offset * (tiles.len() - 1) as isize;
        let (mut matched, mut line) = (vec![0; offset.unsigned_abs()], 0);
        for end in cells {
            matched[line] = self.advance(tiles, matched[line], board.id(end));
            if matched[line] == tiles.len() {
                report(end.wrapping_add_signed(to_start));
            }
            line = if line + 1 == matched.len() { 0 } else { line + 1 };
        }
    }

    fn run_laps(&self, &Scan { board, tiles, .. }: &Scan, direction: Direction, mut report: impl FnMut(usize)) {
        for first in lap_starts(board.size, direction) {
            let (mut end, mut start, mut matched) = (board.index(first), board.index(first), 0);
            for read in 1..board.size.lap(direction) + tiles.len() {
                matched = self.advance(tiles, matched, board.id(end));
                if matched == tiles.len() {
                    report(start);
                }
                end = board.next(end, direction, true);
                if read >= tiles.len() {
                    start = board.next(start, direction, true);
                }
            }
        }
    }
}

/// One cell of each line that wraps in a direction.
fn lap_starts(size: Size, direction: Direction) -> Vec<Position> {
    let across = (0..size.columns).map(|column| Position::new(0, column));
    match direction.delta() {
        (0, _) => (0..size.rows).map(|row| Position::new(row, 0)).collect(),
        (_, 0) => across.collect(),
        _ => across.take(size.diagonal_laps()).collect(),
    }
}
