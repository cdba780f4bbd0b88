//! Compares a word with a vector's worth of lines at once.
//!
//! In one direction, a word's letters lie at constant offsets from its start, so one load and one comparison test a
//! letter for a block of neighbouring starts. Borders match no letter, which keeps lines inside the grid.

use std::ops::Range;

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::Scan;
use crate::Direction;
use crate::grid::byte_of;
use crate::search::set_bits;

/// The starts in a block.
const LANES: usize = 64;
/// How many letters are compared before asking whether any start is left; asking costs more than comparing.
const PROBES: usize = 4;
/// The sieve is given up for the rest of a band once it has passed this many blocks more than it has held back.
const SIEVE_CREDIT: i32 = 16;

/// Reports the hits that start in `band` and cross no edge.
#[inline]
pub(super) fn scan(scan: &Scan, band: Range<usize>, report: &mut impl FnMut(usize, u64, Direction)) {
    dispatch!(scan.board.machine.level, simd => scan_with(simd, scan, band, report));
}

#[inline(always)]
fn scan_with<S: Simd>(simd: S, scan: &Scan, band: Range<usize>, report: &mut impl FnMut(usize, u64, Direction)) {
    let &Scan { board, tiles, directions, .. } = scan;
    let cells = Cells { simd, bytes: &board.bytes, stride: board.stride };
    let offsets: Vec<(Direction, isize)> = directions.iter().map(|way| (way, board.offset(way))).collect();
    // A short word repeats its last letter, so that the number of probes is a constant.
    let places: [usize; PROBES] = std::array::from_fn(|probe| probe.min(tiles.len() - 1));
    let letters = places.map(|place| byte_of(tiles[place]));
    let needs_more = tiles.len() > PROBES || board.is_wide();
    let mut credit = if tiles.len() >= 3 { SIEVE_CREDIT } else { 0 };

    for first in band.clone().step_by(LANES) {
        if credit > 0 {
            if cells.rule_out(first, letters) {
                credit += 1;
                continue;
            }
            credit -= 1;
        }
        let within = u64::MAX >> LANES.saturating_sub(band.end - first);
        let opening = cells.equal(first, letters[0]);
        for &(direction, offset) in &offsets {
            let mut passed = opening;
            for probe in 1..PROBES {
                passed &= cells.equal(along(first, offset, places[probe]), letters[probe]);
            }
            let mut alive = passed.to_bitmask() & within;
            // Short words may match so often that a branch on whether they do would be the dearest part.
            if needs_more && alive != 0 {
                alive = cells.spell_the_rest(scan, first, offset, alive);
            }
            report(first, alive, direction);
        }
    }
}

/// Wraps below zero, to an index that is past the end and so reads as a border.
#[inline(always)]
fn along(start: usize, offset: isize, steps: usize) -> usize {
    start.wrapping_add_signed(offset * steps as isize)
}

#[derive(Clone, Copy)]
struct Cells<'a, S> {
    simd: S,
    bytes: &'a [u8],
    stride: usize,
}

impl<S: Simd> Cells<'_, S> {
    /// The sieve: whether no line from this block, in any direction, starts with the first three letters. All
    /// directions share one load of the first letter and one branch, and in a grid of A–Z 97% of blocks end here.
    #[inline(always)]
    fn rule_out(self, first: usize, letters: [u8; PROBES]) -> bool {
        const WIDTH: usize = LANES + 4;
        let mut rows = [&[0; WIDTH]; 5];
        for (row, down) in rows.iter_mut().zip(0..) {
            let corner = (first + down * self.stride).wrapping_sub(2 * self.stride + 2);
            let Some(cells) = self.bytes.get(corner..).and_then(<[u8]>::first_chunk) else { return false };
            *row = cells;
        }
        let mut onward = mask8x64::splat(self.simd, false);
        for (down, right) in [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)] {
            let (second, third) =
                (&rows[along(2, down, 1)][along(2, right, 1)..], &rows[along(2, down, 2)][along(2, right, 2)..]);
            onward |= self.compare(second, letters[1]) & self.compare(third, letters[2]);
        }
        !(onward & self.compare(&rows[2][2..], letters[0])).any_true()
    }

    /// Those of the starts that are still alive after the probes which spell the whole word.
    #[inline(always)]
    fn spell_the_rest(self, &Scan { board, tiles, .. }: &Scan, first: usize, offset: isize, mut alive: u64) -> u64 {
        for (place, &tile) in tiles.iter().enumerate().skip(PROBES) {
            alive &= self.equal(along(first, offset, place), byte_of(tile)).to_bitmask();
            if place % PROBES == PROBES - 1 && alive == 0 {
                break;
            }
        }
        if board.is_wide() {
            let spells =
                |start| tiles.iter().zip(0..).all(|(&tile, place)| board.id(along(start, offset, place)) == tile);
            alive = set_bits(alive).filter(|&lane| spells(first + lane)).map(|lane| 1 << lane).sum();
        }
        alive
    }

    #[inline(always)]
    fn equal(self, first: usize, letter: u8) -> mask8x64<S> {
        match self.bytes.get(first..first.wrapping_add(LANES)) {
            Some(cells) => self.compare(cells, letter),
            None => self.compare(&padded(self.bytes, first), letter),
        }
    }

    #[inline(always)]
    fn compare(self, cells: &[u8], letter: u8) -> mask8x64<S> {
        u8x64::from_slice(self.simd, &cells[..LANES]).simd_eq(u8x64::splat(self.simd, letter))
    }
}

/// A block that hangs over either end of the bytes, with borders for what is missing.
#[cold]
fn padded(bytes: &[u8], first: usize) -> [u8; LANES] {
    let mut block = [0; LANES];
    let skipped = (first as isize).min(0).unsigned_abs().min(LANES);
    let cells = bytes.get(first.wrapping_add(skipped)..).unwrap_or_default();
    let length = cells.len().min(LANES - skipped);
    block[skipped..][..length].copy_from_slice(&cells[..length]);
    block
}
