//! Finds one word on straight lines.
//!
//! [simple] is the textbook search. A word that divides into tiles in one way only goes to the [vector] scan instead
//! or, if it would make that slow, to the [repetitive] one, so the time is linear in the grid. [pattern] combines the
//! first two. Matches come ordered by start cell, then by direction, and the same cells count once ([repeats]).

pub(super) mod pattern;
mod repeats;
mod repetitive;
mod simple;
mod vector;

use std::ops::{ControlFlow, Range};

use rayon::prelude::*;

use super::board::{Board, Tiling};
use super::rules::Directions;
use super::word::Word;
use super::{Rules, set_bits};
use crate::grid::TileId;
use crate::{Direction, Match, Position};
pub(super) use repeats::{Repeats, Symmetry};

/// A start index and a direction, packed so that hits sort in the order of output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit(u64);

impl Hit {
    #[inline]
    pub fn new(index: usize, direction: Direction) -> Self {
        Self((index as u64) << 3 | direction as u64)
    }

    pub fn index(self) -> usize {
        (self.0 >> 3) as usize
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[(self.0 & 7) as usize]
    }

    /// The line from here that spells a word, if it does.
    fn line(self, board: &Board, rules: &Rules, word: &(impl Word + ?Sized)) -> Option<Match> {
        let (start, direction) = (board.position(self.index()), self.direction());
        Some(Match::line(board.size, start, direction, board.spells(start, direction, rules.wrap, word)?))
    }
}

/// Hands each match of `key` to `sink`, until it breaks.
pub(super) fn each(
    board: &Board,
    rules: &Rules,
    key: &str,
    sink: &mut dyn FnMut(Match) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let tiling = board.tiling(key);
    let symmetry = Symmetry::of(board.size, rules, &tiling);
    let mut repeats = Repeats::new(board.size, rules, symmetry);
    let mut offer = |found: Match| if repeats.is_new(&found) { sink(found) } else { ControlFlow::Continue(()) };
    match &tiling {
        Tiling::Impossible => ControlFlow::Continue(()),
        Tiling::Only(tiles) => {
            // Wrapping, a palindrome's earlier end may lie in any direction.
            let all = rules.wrap && symmetry != Symmetry::OneCell;
            let directions = if all { rules.directions } else { symmetry.enough(rules.directions) };
            Scan { board, tiles, directions, wrap: rules.wrap }.hits(&mut |hit| {
                offer(Match::line(board.size, board.position(hit.index()), hit.direction(), tiles.len()))
            })
        }
        Tiling::Several => in_order(board, |band| simple::hits(board, rules, key, band), &mut |hit| {
            hit.line(board, rules, key).map_or(ControlFlow::Continue(()), &mut offer)
        }),
    }
}

/// How many matches [`each`] would give, up to the rules' limit.
pub(super) fn count(board: &Board, rules: &Rules, key: &str) -> u64 {
    let tiling = board.tiling(key);
    let symmetry = Symmetry::of(board.size, rules, &tiling);
    // A search can stop early only between bands.
    let scans_whole_board = rules.max_matches == u64::MAX || board.bytes.len() <= board.hardware.band;
    match &tiling {
        Tiling::Impossible => return 0,
        Tiling::Only(tiles) if symmetry != Symmetry::Irregular && scans_whole_board => {
            let scan = Scan { board, tiles, directions: symmetry.enough(rules.directions), wrap: rules.wrap };
            return scan.count().min(rules.max_matches);
        }
        _ => {}
    }
    let mut count = 0;
    let _ = each(board, rules, key, &mut |_| {
        count += 1;
        if count < rules.max_matches { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    count
}

/// A search for every start and direction that spells some tiles, repeats of the same cells included.
#[derive(Clone, Copy)]
pub(super) struct Scan<'a> {
    pub board: &'a Board<'a>,
    pub tiles: &'a [TileId],
    pub directions: Directions,
    pub wrap: bool,
}

impl Scan<'_> {
    pub fn hits(self, sink: &mut dyn FnMut(Hit) -> ControlFlow<()>) -> ControlFlow<()> {
        let scan = self.where_it_fits();
        if scan.directions.iter().next().is_none() {
            return ControlFlow::Continue(());
        }
        if let Some(automaton) = repetitive::Automaton::if_needed(self.tiles) {
            let mut marks = vec![0_u8; self.board.bytes.len()];
            for direction in scan.directions.iter() {
                automaton.run(&scan, direction, |index| marks[index] |= 1 << direction as u8);
            }
            for (index, &mark) in marks.iter().enumerate().filter(|&(_, &mark)| mark != 0) {
                let mut marked = Direction::ALL.into_iter().filter(|&direction| mark >> direction as u8 & 1 == 1);
                marked.try_for_each(|direction| sink(Hit::new(index, direction)))?;
            }
            return ControlFlow::Continue(());
        }
        let sorted_hits = |band| {
            let mut hits = Vec::new();
            scan.band(band, |first, lanes, direction| {
                set_bits(lanes).for_each(|lane| hits.push(Hit::new(first + lane, direction)));
            });
            hits.sort();
            hits
        };
        in_order(self.board, sorted_hits, sink)
    }

    fn count(self) -> u64 {
        let scan = self.where_it_fits();
        let bands = bands(self.board, self.board.hardware.band);
        let threads = bands.len() > self.board.hardware.bands_for_threads;
        if let Some(automaton) = repetitive::Automaton::if_needed(self.tiles) {
            let directions: Vec<Direction> = scan.directions.iter().collect();
            return sum(&directions, threads, |&direction| {
                let mut count = 0;
                automaton.run(&scan, direction, |_| count += 1);
                count
            });
        }
        sum(&bands, threads, |band| {
            let mut count = 0;
            scan.band(band.clone(), |_, lanes, _| count += u64::from(lanes.count_ones()));
            count
        })
    }

    fn where_it_fits(self) -> Self {
        let size = self.board.size;
        if self.tiles.len() <= size.rows.min(size.columns) {
            return self;
        }
        let longest = |direction: Direction| match direction.delta() {
            (down, right) if !self.wrap && down != 0 && right != 0 => size.rows.min(size.columns),
            _ => size.lap(direction),
        };
        Self { directions: self.directions.filter(|direction| self.tiles.len() <= longest(direction)), ..self }
    }

    /// Reports the hits that start in a band, in no order: an index, a bit for each start from it on, a direction.
    #[inline]
    fn band(&self, band: Range<usize>, mut report: impl FnMut(usize, u64, Direction)) {
        vector::scan(self, band.clone(), &mut report);
        if !self.wrap {
            return;
        }
        for direction in self.directions.iter() {
            for start in starts_near_edge(self.board, band.clone(), direction, self.tiles.len()) {
                let index = self.board.index(start);
                let line = || self.board.line(start, direction, true).map(|index| self.board.id(index));
                if self.board.id(index) == self.tiles[0] && line().zip(self.tiles).all(|(id, &tile)| id == tile) {
                    report(index, 1, direction);
                }
            }
        }
    }
}

/// Hands over the hits of each band in turn. They are found a batch at a time, so that output streams and a sink that
/// has had enough is not kept waiting.
fn in_order(
    board: &Board,
    hits_in: impl Fn(Range<usize>) -> Vec<Hit> + Sync,
    sink: &mut dyn FnMut(Hit) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let bands = bands(board, board.hardware.band);
    let (opening, rest) = bands.split_at(bands.len().min(board.hardware.bands_for_threads));
    opening.iter().cloned().flat_map(&hits_in).try_for_each(&mut *sink)?;
    for batch in rest.chunks(2 * board.hardware.bands_for_threads) {
        let hits: Vec<Vec<Hit>> = batch.par_iter().cloned().map(&hits_in).collect();
        hits.into_iter().flatten().try_for_each(&mut *sink)?;
    }
    ControlFlow::Continue(())
}

fn sum<T: Sync>(parts: &[T], threads: bool, count: impl Fn(&T) -> u64 + Send + Sync) -> u64 {
    if threads { parts.par_iter().map(count).sum() } else { parts.iter().map(count).sum() }
}

/// The board's indices, cut into the pieces that threads take.
pub(super) fn bands(board: &Board, band: usize) -> Vec<Range<usize>> {
    let length = board.bytes.len();
    (0..length).step_by(band).map(|start| start..length.min(start + band)).collect()
}

/// The cells of a band from which a line of so many cells crosses an edge.
pub(super) fn starts_near_edge(
    board: &Board,
    band: Range<usize>,
    direction: Direction,
    cells: usize,
) -> impl Iterator<Item = Position> {
    let (size, stride) = (board.size, board.stride);
    let near = move |by: isize, side: usize| match by {
        0 => 0..0,
        1 => side.saturating_sub(cells - 1)..side,
        _ => 0..side.min(cells - 1),
    };
    let (down, right) = direction.delta();
    (band.start / stride..band.end.div_ceil(stride)).flat_map(move |row| {
        let columns = if near(down, size.rows).contains(&row) { 0..size.columns } else { near(right, size.columns) };
        let first = columns.start.max(band.start.saturating_sub(row * stride));
        (first..columns.end.min(band.end - row * stride)).map(move |column| Position::new(row, column))
    })
}
