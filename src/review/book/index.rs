//! Finds the puzzle that a key is most like, without comparing it with every one.
//!
//! Each puzzle is indexed by its n-grams: the runs of a few cells along its lines. A key shares many with its puzzle
//! even if it is cropped, shows only the answers or has wrong letters. The puzzles that share most are then compared
//! cell by cell.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::letters::{Letters, fingerprint};
use crate::grid::Size;
use crate::{Direction, Grid, Position};

/// The cells in an n-gram. Two grids of 15 × 15 share one or two such runs by chance.
const RUN: usize = 4;
/// A larger grid is indexed by its top left corner alone.
const MOST_SIDE_INDEXED: usize = 64;
/// A key's rarest n-grams vote first, up to this many votes, so that its cost does not grow with the book.
const MOST_VOTES: usize = 4096;
const MOST_COMPARED: usize = 4;
/// Unrelated grids agree in a tenth of their letters at most. One with new filler keeps its answers, a third or so.
const LEAST_LIKENESS: f64 = 0.25;

pub(super) struct Index {
    pub letters: Vec<Letters>,
    /// For each puzzle, the first with the same grid, which may be itself. Only those are indexed.
    pub originals: Vec<usize>,
    /// Each n-gram's hash and its puzzle, sorted.
    runs: Vec<(u32, u32)>,
}

/// The puzzle that a key is most like.
#[derive(Clone, Copy)]
pub(super) struct Nearest {
    /// The first with that grid.
    pub puzzle: usize,
    pub likeness: f64,
}

impl Index {
    pub fn new<'a>(grids: impl Iterator<Item = &'a Grid>) -> Self {
        let mut index = Self { letters: Vec::new(), originals: Vec::new(), runs: Vec::new() };
        let mut firsts = HashMap::new();
        for (number, grid) in grids.enumerate() {
            let letters = Letters::of(grid);
            let original = *firsts.entry(fingerprint(grid)).or_insert(number);
            if original == number {
                index.runs.extend(runs(&letters).into_iter().map(|run| (run, number as u32)));
            }
            index.letters.push(letters);
            index.originals.push(original);
        }
        index.runs.sort_unstable();
        index
    }

    /// `expected` is always compared, since a key of short or winding words may have no n-gram.
    pub fn nearest(&self, key: &Letters, expected: usize) -> Option<Nearest> {
        self.nearest_among(key, expected, |_| true)
    }

    pub fn nearest_among(&self, key: &Letters, expected: usize, may_be: impl Fn(usize) -> bool) -> Option<Nearest> {
        let compare = |puzzle: usize| Nearest { puzzle, likeness: key.align(&self.letters[puzzle]).likeness };
        let mut best: Option<Nearest> = None;
        for next in self.candidates(key, expected).into_iter().filter(|&puzzle| may_be(puzzle)).map(compare) {
            best = best.filter(|best| best.likeness >= next.likeness).or(Some(next));
            if next.likeness >= 1.0 {
                break;
            }
        }
        best.filter(|best| best.likeness >= LEAST_LIKENESS)
    }

    /// The expected puzzle, and then the few that share most n-grams with the key, best first. Where puzzles have the same
    /// list, a key of only the answers shares as many with each, and all those are candidates.
    fn candidates(&self, key: &Letters, expected: usize) -> Vec<usize> {
        if self.letters.len() <= MOST_COMPARED {
            return (0..self.letters.len()).filter(|&puzzle| self.originals[puzzle] == puzzle).collect();
        }
        let mut holders: Vec<&[(u32, u32)]> = runs(key).into_iter().map(|run| self.holders(run)).collect();
        holders.sort_by_key(|holders| holders.len());
        let mut votes: Vec<u32> = holders.into_iter().flatten().take(MOST_VOTES).map(|&(_, puzzle)| puzzle).collect();
        votes.sort_unstable();
        let mut tally: Vec<&[u32]> = votes.chunk_by(u32::eq).collect();
        tally.sort_by_key(|votes| Reverse(votes.len()));
        let tied = tally.iter().take_while(|votes| votes.len() == tally[0].len()).count();
        let most_voted = tally.iter().take(MOST_COMPARED.max(tied)).map(|votes| votes[0] as usize);
        self.originals.get(expected).copied().into_iter().chain(most_voted).collect()
    }

    fn holders(&self, run: u32) -> &[(u32, u32)] {
        let rest = &self.runs[self.runs.partition_point(|&(other, _)| other < run)..];
        &rest[..rest.iter().take(MOST_VOTES).take_while(|&&(other, _)| other == run).count()]
    }
}

/// The hashes of a grid's n-grams, each once.
fn runs(letters: &Letters) -> Vec<u32> {
    let Size { rows, columns } = letters.size;
    let corner = Size { rows: rows.min(MOST_SIDE_INDEXED), columns: columns.min(MOST_SIDE_INDEXED) };
    let mut runs = Vec::new();
    for start in corner.positions() {
        for direction in [Direction::E, Direction::SE, Direction::S, Direction::SW] {
            runs.extend(run_from(letters, start, direction));
        }
    }
    runs.sort_unstable();
    runs.dedup();
    runs
}

fn run_from(letters: &Letters, start: Position, direction: Direction) -> Option<u32> {
    /// Knuth's multiplicative hash.
    const MULTIPLIER: u32 = 0x9e37_79b1;
    let (down, right) = direction.delta();
    (0..RUN as isize).try_fold(direction as u32, |hash, step| {
        let at =
            Position::new(start.row.wrapping_add_signed(step * down), start.column.wrapping_add_signed(step * right));
        Some((hash.rotate_left(8) ^ letters.get(at)?).wrapping_mul(MULTIPLIER))
    })
}
