//! Compares a word with a vector's worth of lines at once.
//!
//! In one direction, a word's letters lie at constant offsets from its start, so one load and one comparison test a
//! letter for 16 to 64 neighbouring starts. Borders match no letter, which keeps lines inside the grid.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::Scan;
use crate::Direction;
use crate::grid::byte_of;
use crate::search::set_bits;

/// How many letters are compared before asking whether any start is left; asking costs more than comparing.
const PROBES: usize = 4;
/// Starts that are tried in every direction before moving on, so that the rows around them stay in the fastest cache.
const STRETCH: usize = 4096;

/// Reports the hits that start in `band` and cross no edge.
#[inline]
pub(super) fn scan(scan: &Scan, band: Range<usize>, report: &mut impl FnMut(usize, u64, Direction)) {
    dispatch!(scan.board.machine.level, simd => {
        for first in band.clone().step_by(STRETCH) {
            for direction in scan.directions.iter() {
                scan_direction(simd, scan, first..band.end.min(first + STRETCH), direction, report);
            }
        }
    });
}

#[inline(always)]
fn scan_direction<S: Simd>(
    simd: S,
    &Scan { board, tiles, .. }: &Scan,
    band: Range<usize>,
    direction: Direction,
    report: &mut impl FnMut(usize, u64, Direction),
) {
    let (bytes, lanes) = (&*board.bytes, S::u8s::LEN);
    let offset = board.offset(direction);
    let at = |start: usize, letter: usize| start.wrapping_add_signed(letter as isize * offset);
    let spells = |start: usize| tiles.iter().enumerate().all(|(letter, &tile)| board.id(at(start, letter)) == tile);

    let reach = (tiles.len() - 1) * offset.unsigned_abs();
    let starts = if offset < 0 {
        band.start.max(reach)..band.end
    } else {
        band.start..band.end.min(bytes.len().saturating_sub(reach))
    };
    if starts.is_empty() {
        return;
    }
    let whole = starts.len() - starts.len() % lanes;

    let probe = |letter: usize| {
        let letter = letter.min(tiles.len() - 1);
        (&bytes[at(starts.start, letter)..][..whole], byte_of(tiles[letter]))
    };
    let probes: [(&[u8], u8); PROBES] = [probe(0), probe(1), probe(2), probe(3)];
    let blocks = (0..whole / lanes).map(|block| block * lanes);
    if tiles.len() <= PROBES && !board.is_wide() {
        // Short words may match so often that a branch on whether they do would be the dearest part.
        for block in blocks {
            report(starts.start + block, pass_probes(simd, &probes, block), direction);
        }
    } else {
        for block in blocks {
            let (first, mut alive) = (starts.start + block, pass_probes(simd, &probes, block));
            if alive == 0 {
                continue;
            }
            // More letters, as many at a time again.
            let mut letter = PROBES;
            while letter < tiles.len() && alive != 0 {
                for (letter, &tile) in tiles.iter().enumerate().skip(letter).take(PROBES) {
                    alive &= equal(simd, (bytes, byte_of(tile)), at(first, letter)).to_bitmask();
                }
                letter += PROBES;
            }
            if board.is_wide() {
                alive = set_bits(alive).filter(|&lane| spells(first + lane)).map(|lane| 1 << lane).sum();
            }
            report(first, alive, direction);
        }
    }
    for start in starts.start + whole..starts.end {
        if bytes[start] == probes[0].1 && spells(start) {
            report(start, 1, direction);
        }
    }
}

#[inline(always)]
fn pass_probes<S: Simd>(simd: S, &[a, b, c, d]: &[(&[u8], u8); PROBES], first: usize) -> u64 {
    (equal(simd, a, first) & equal(simd, b, first) & equal(simd, c, first) & equal(simd, d, first)).to_bitmask()
}

#[inline(always)]
fn equal<S: Simd>(simd: S, (cells, byte): (&[u8], u8), first: usize) -> S::mask8s {
    S::u8s::from_slice(simd, &cells[first..first + S::u8s::LEN]).simd_eq(S::u8s::splat(simd, byte))
}
