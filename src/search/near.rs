//! Finds the lines that spell an absent word but for one slip.
//!
//! Leave out the word's middle letter, and one slip leaves the head or the tail whole. So both are found exactly,
//! and the line is read on from there.

use std::ops::ControlFlow;

use foldhash::HashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::Rules;
use super::board::{Board, Tiling};
use super::line::Scan;
use crate::grid::{TILE_LETTERS, TileId};
use crate::solution::{NearMiss, Slip};
use crate::{Direction, Match, Position};

/// A slip in a puzzle has one place; a longer list would be chance.
const MOST_REPORTED: usize = 3;
/// Near misses are reported only if random filler would give fewer than this many.
const MOST_BY_CHANCE: f64 = 0.2;
/// A grid that is full of near misses is not searched to the end for the best.
const MOST_COLLECTED: usize = 64;
/// Nor is one that is full of the word's head or tail: reading stops after so many cells for each of the grid's,
const READS_A_CELL: usize = 16;
/// and so many more, which take a few milliseconds.
const SPARE_READS: usize = 1 << 20;
/// A head, a middle letter and a tail.
const FEWEST_TILES: usize = 3;
/// Enough cells to meet all of a filler's alphabet.
const CELLS_SAMPLED: usize = 1 << 16;
/// Stands for a letter that no cell holds.
const FOREIGN: TileId = TileId::MAX;

pub(super) struct Finder<'a> {
    board: &'a Board<'a>,
    rules: &'a Rules,
    different_tiles: usize,
}

impl<'a> Finder<'a> {
    pub fn new(board: &'a Board<'a>, rules: &'a Rules) -> Self {
        let sample = (0..board.bytes.len().min(CELLS_SAMPLED)).map(|index| board.id(index));
        let different_tiles = sample.filter(|&id| !board.key(id).is_empty()).collect::<HashSet<_>>().len();
        Self { board, rules, different_tiles }
    }

    /// The word as tiles, unless it is so short that a near miss would mean nothing.
    pub fn tiles_if_long_enough(&self, key: &str) -> Option<Vec<TileId>> {
        let tiles = match self.board.tiling(key) {
            Tiling::Only(tiles) => tiles,
            _ => self.longest_tiles_first(key),
        };
        (tiles.len() >= FEWEST_TILES && self.expected_by_chance(tiles.len()) < MOST_BY_CHANCE).then_some(tiles)
    }

    /// The best few near misses.
    pub fn find(&self, word: &[TileId]) -> Vec<NearMiss> {
        let piece = (word.len() - 1) / 2;
        let backwards: Vec<TileId> = word.iter().rev().copied().collect();
        let mut found = Vec::new();
        self.extend(word, piece, false, &mut found);
        self.extend(&backwards, piece, true, &mut found);
        found.sort_by_key(|(slip, place)| (*slip, place.start(), place.direction()));

        // A line with a wrong last letter also holds one with that letter missing, which would tell nothing new.
        let mut best: Vec<(HashSet<Position>, NearMiss)> = Vec::new();
        for (slip, place) in found {
            let cells: HashSet<Position> = place.cells().collect();
            let is_news = |(better, _): &(HashSet<Position>, _)| match slip {
                Slip::Missing => !cells.is_subset(better),
                _ => cells != *better,
            };
            if best.len() < MOST_REPORTED && best.iter().all(is_news) {
                let reads = place.cells().filter_map(|at| self.board.grid.get(at)).collect();
                best.push((cells, NearMiss { slip, place, reads }));
            }
        }
        best.into_iter().map(|(_, near)| near).collect()
    }

    /// Adds the near misses that start with the first `piece` tiles of `word`, which may be the word backwards.
    fn extend(&self, word: &[TileId], piece: usize, backwards: bool, found: &mut Vec<(Slip, Match)>) {
        let Self { board, rules, .. } = *self;
        if word[..piece].contains(&FOREIGN) {
            return;
        }
        let turn = |direction: Direction| if backwards { direction.opposite() } else { direction };
        let directions = super::rules::Directions::of(&rules.directions.iter().map(turn).collect::<Vec<_>>());
        let mut cells_to_read = READS_A_CELL * board.size.cells() + SPARE_READS;
        let _ = Scan { board, tiles: &word[..piece], directions, wrap: rules.wrap }.hits(&mut |hit| {
            let (start, direction) = (board.position(hit.index()), hit.direction());
            let ids = board.line(start, direction, rules.wrap).map(|index| board.id(index));
            let line: Vec<TileId> = ids.take_while(|&id| !board.key(id).is_empty()).take(word.len() + 1).collect();
            for (slip, cells) in slips(word, &line) {
                let start = if backwards { board.size.travel(start, direction, cells - 1) } else { start };
                found.push((slip, Match::line(board.size, start, turn(direction), cells)));
            }
            cells_to_read = cells_to_read.saturating_sub(line.len());
            let enough = found.len() >= MOST_COLLECTED || cells_to_read == 0;
            if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// How many near misses a word of so many tiles has, on average, in random filler of this grid's tiles.
    fn expected_by_chance(&self, length: usize) -> f64 {
        let size = self.board.size;
        let lines = |cells: usize| -> f64 {
            let starts = |by: isize, side: usize| match by {
                _ if self.rules.wrap || by == 0 => side as f64,
                _ => (side + 1).saturating_sub(cells) as f64,
            };
            let fitting = self.rules.directions.iter().filter(|&direction| cells <= size.lap(direction));
            fitting
                .map(Direction::delta)
                .map(|(down, right)| starts(down, size.rows) * starts(right, size.columns))
                .sum()
        };
        let odds = |right: usize| (self.different_tiles as f64).powf(-(right as f64));
        let wrong_or_missing = (lines(length) + lines(length - 1)) * length as f64 * odds(length - 1);
        let swapped_or_extra = (lines(length) + lines(length + 1)) * (length - 1) as f64 * odds(length);
        wrong_or_missing + swapped_or_extra
    }

    fn longest_tiles_first(&self, key: &str) -> Vec<TileId> {
        let mut tiles = Vec::new();
        let mut rest = key;
        while let Some(letter) = rest.graphemes(true).next() {
            let ends = rest.grapheme_indices(true).take(TILE_LETTERS).map(|(start, letter)| start + letter.len());
            let longest = ends.filter_map(|end| Some((self.board.id_of(&rest[..end])?, end))).last();
            let (id, end) = longest.unwrap_or((FOREIGN, letter.len()));
            tiles.push(id);
            rest = &rest[end..];
        }
        tiles
    }
}

/// The slips that turn `word` into the start of `line`, each with the number of cells it takes.
fn slips(word: &[TileId], line: &[TileId]) -> impl Iterator<Item = (Slip, usize)> {
    let same = word.iter().zip(line).take_while(|(a, b)| a == b).count();
    let (length, word, line) = (word.len(), &word[same..], &line[same..]);
    let rest_agrees = |skip_word: usize, skip_line: usize| match (word.get(skip_word..), line.get(skip_line..)) {
        (Some(word), Some(line)) => line.starts_with(word),
        _ => false,
    };
    [
        (Slip::Swapped, length, rest_agrees(2, 2) && word[0] == line[1] && word[1] == line[0]),
        (Slip::Wrong, length, rest_agrees(1, 1)),
        (Slip::Extra, length + 1, !word.is_empty() && rest_agrees(0, 1)),
        (Slip::Missing, length - 1, rest_agrees(1, 0)),
    ]
    .into_iter()
    .filter_map(|(slip, cells, holds)| holds.then_some((slip, cells)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Grid;
    use crate::search::naive::seeded;

    fn near(rows: &[&str], word: &str) -> Vec<NearMiss> {
        let (grid, rules) = (Grid::of(rows), Rules::lines());
        let board = Board::new(&grid, &rules);
        let finder = Finder::new(&board, &rules);
        finder.tiles_if_long_enough(word).map_or(Vec::new(), |tiles| finder.find(&tiles))
    }

    #[test]
    fn a_wrong_last_letter_is_not_also_a_missing_one() {
        let found = near(&["PLANEZ", "BCDFGH"], "PLANET");
        assert_eq!(found.iter().map(|near| (near.slip, &*near.reads)).collect::<Vec<_>>(), [(Slip::Wrong, "PLANEZ")]);
    }

    #[test]
    fn a_word_short_enough_for_chance_has_none() {
        assert_eq!(near(&["CAXB", "DEFG", "HIJK", "LMNO"], "CAT"), []);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_planted_slip_is_found(length in 6..10_usize, place in 0..10_usize, kind in 0..4, mirrored: bool) {
            let word = &"ABCDEFGHIJ"[..length];
            let (mut written, place) = (word.as_bytes().to_vec(), place % length);
            let slip = match kind {
                0 => { written[place] = b'Z'; Slip::Wrong }
                1 => { written.remove(place); Slip::Missing }
                2 => { written.insert(place.max(1), b'Z'); Slip::Extra }
                _ => { written.swap(place.max(1) - 1, place.max(1)); Slip::Swapped }
            };
            let reads = String::from_utf8(written).unwrap();
            let row = format!("{reads:.^12}");
            let row = if mirrored { row.chars().rev().collect() } else { row };
            let found = near(&["KLMNOPQRSTUV", &row], word);
            prop_assert!(found.iter().any(|near| near.slip == slip && near.reads == reads), "{found:?}");
        }
    }
}
