//! Compares a word with a vector's worth of lines at once.
//!
//! In one direction, a word's letters lie at constant offsets from its start, so one load and one comparison test a
//! letter for 16 to 64 neighbouring starts. Borders match no letter, which keeps lines inside the grid.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};

use super::Scan;
use crate::Direction;
use crate::grid::byte_of;

/// How many letters are compared before asking whether any start is left; asking costs more than comparing.
const PROBES: usize = 4;

/// Reports the hits that start in `band` and cross no edge.
#[inline]
pub(super) fn scan(scan: &Scan, band: Range<usize>, report: &mut impl FnMut(usize, u64, Direction)) {
    dispatch!(scan.board.machine.level, simd => {
        for direction in scan.directions.iter() {
            scan_direction(simd, scan, band.clone(), direction, report);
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

    let probes: [usize; PROBES] = std::array::from_fn(|probe| probe.min(tiles.len() - 1));
    let [a, b, c, d] = probes.map(|letter| bytes[at(starts.start, letter)..][..whole].chunks_exact(lanes));
    let wanted = probes.map(|letter| byte_of(tiles[letter]));
    for (first, (((a, b), c), d)) in starts.clone().step_by(lanes).zip(a.zip(b).zip(c).zip(d)) {
        let alive = equal(simd, a, wanted[0]) & equal(simd, b, wanted[1]);
        let mut alive = (alive & equal(simd, c, wanted[2]) & equal(simd, d, wanted[3])).to_bitmask();
        if alive == 0 {
            continue;
        }
        // More letters, as many at a time again.
        let mut letter = PROBES;
        while letter < tiles.len() && alive != 0 {
            for (letter, &tile) in tiles.iter().enumerate().skip(letter).take(PROBES) {
                alive &= equal(simd, &bytes[at(first, letter)..][..lanes], byte_of(tile)).to_bitmask();
            }
            letter += PROBES;
        }
        if board.is_wide() {
            alive =
                (0..lanes).filter(|&lane| alive >> lane & 1 == 1 && spells(first + lane)).map(|lane| 1 << lane).sum();
        }
        report(first, alive, direction);
    }
    for start in starts.start + whole..starts.end {
        if bytes[start] == wanted[0] && spells(start) {
            report(start, 1, direction);
        }
    }
}

#[inline(always)]
fn equal<S: Simd>(simd: S, cells: &[u8], byte: u8) -> S::mask8s {
    S::u8s::from_slice(simd, cells).simd_eq(S::u8s::splat(simd, byte))
}
