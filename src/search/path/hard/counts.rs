//! The rules that take one pass over the grid, and memory only for the word: letters, colours and contacts.

use std::collections::BTreeSet;

use super::effort::Effort;
use super::hashing::QuickMap;
use super::{Obstacle, OrVerdict, Problem};

/// How often a tile comes in the word and in the grid.
#[derive(Default)]
struct TileCount {
    /// At even steps and at odd ones.
    needed: [usize; 2],
    /// On each colour of a chessboard.
    present: [usize; 2],
}

/// The counts of the word's tiles.
pub(super) struct TileCounts(QuickMap<u32, TileCount>);

impl TileCounts {
    pub(super) fn new(problem: &Problem, effort: &mut Effort) -> OrVerdict<Self> {
        let mut counts = QuickMap::<u32, TileCount>::default();
        for (step, &tile) in problem.word.iter().enumerate() {
            counts.entry(tile).or_default().needed[step % 2] += 1;
        }
        for (cell, tile) in problem.cells.iter().enumerate() {
            effort.spend(1)?;
            if let Some(count) = counts.get_mut(tile) {
                count.present[problem.colour(cell)] += 1;
            }
        }
        Ok(Self(counts))
    }

    /// **Letters.** Each step takes a cell of its own, so the grid has each tile as often as the word does.
    pub(super) fn check_letters(&self) -> Result<(), Obstacle> {
        let totals = self.0.iter().map(|(&tile, count)| (tile, count.needed.iter().sum(), count.present.iter().sum()));
        match totals.filter(|(_, needed, present)| needed > present).min() {
            Some((tile, needed, present)) => Err(Obstacle::TooFew { tile, needed, present }),
            None => Ok(()),
        }
    }

    /// **Colours.** Where every move changes colour, the even steps share one colour and the odd steps the other, so
    /// the letters must suffice colour by colour. Tells, for each colour, whether the path may start on it.
    pub(super) fn first_colours(&self, problem: &Problem) -> Result<[bool; 2], Obstacle> {
        let suffices = |first: usize| {
            self.0
                .values()
                .all(|count| count.needed[0] <= count.present[first] && count.needed[1] <= count.present[1 - first])
        };
        match [0, 1].map(|first| !problem.alternates() || suffices(first)) {
            [false, false] => Err(Obstacle::Colours),
            colours => Ok(colours),
        }
    }

    /// The number of pairs of a step and a cell with that step's tile.
    pub(super) fn placements(&self) -> u64 {
        let total = |counts: [usize; 2]| (counts[0] + counts[1]) as u64;
        self.0.values().map(|count| total(count.needed) * total(count.present)).sum()
    }
}

/// **Contacts.** Any two or three tiles running in the word run through as many cells somewhere in the grid.
pub(super) fn check_contacts(problem: &Problem, effort: &mut Effort) -> OrVerdict {
    // Each piece waits under its second tile until some cell of that tile has the rest of it as neighbours.
    let pieces: BTreeSet<&[u32]> = problem.word.windows(2).chain(problem.word.windows(3)).collect();
    let mut waiting = QuickMap::<u32, Vec<&[u32]>>::default();
    for piece in pieces {
        waiting.entry(piece[1]).or_default().push(piece);
    }
    for (cell, tile) in problem.cells.iter().enumerate() {
        effort.spend(1)?;
        let Some(pieces) = waiting.get_mut(tile) else { continue };
        effort.spend(2 * pieces.len())?;
        let around = problem.neighbours(cell);
        let touching = |tile: u32| around.filter(|&next| problem.cells[next] == tile).count();
        pieces.retain(|piece| match **piece {
            [before, _, after] => touching(before) <= usize::from(before == after) || touching(after) == 0,
            _ => touching(piece[0]) == 0,
        });
        if pieces.is_empty() {
            waiting.remove(tile);
            if waiting.is_empty() {
                break;
            }
        }
    }
    match waiting.into_values().flatten().min_by_key(|&piece| (piece.len(), piece)) {
        Some(&[a, b]) => Err(Obstacle::Apart([a, b]).into()),
        Some(&[a, b, c]) => Err(Obstacle::NotBetween([a, b, c]).into()),
        _ => Ok(()),
    }
}
