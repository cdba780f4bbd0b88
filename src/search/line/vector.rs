//! Compares a word with a vector's worth of lines at once.
//!
//! In one direction, a word's letters lie at constant offsets from its start, so one load and one comparison test a
//! letter for a block of neighbouring starts. Borders match no letter, which keeps lines inside the grid.

use std::ops::Range;

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::{Hit, Scan};
use crate::Direction;
use crate::grid::{TileId, byte_of};
use crate::search::board::Board;
use crate::search::rules::Directions;
use crate::search::set_bits;

/// The starts in a block.
const LANES: usize = 64;
/// How many letters are compared before asking whether any start is left; asking costs more than comparing.
pub(super) const PROBES: usize = 4;
/// In a smaller grid many blocks hang over its ends, and a letter has few cells to start from. The grids of
/// tests are tiny, and must reach both searches.
const CELLS_FOR_VECTORS: usize = if cfg!(test) { 16 } else { 512 };
/// The sieve is given up once it has passed this many cells more than one for every two blocks.
const SIEVE_GRACE: usize = 16;

/// Reports the hits that start in `band` and cross no edge.
#[inline]
pub(super) fn scan(scan: &Scan, band: Range<usize>, report: &mut impl FnMut(usize, u64, Direction)) {
    if scan.board.bytes.len() < CELLS_FOR_VECTORS {
        return scan_from_first_letters(scan, band, report);
    }
    // The first and last rows are scanned on their own, so that they do not keep the sieve from the others.
    let [before, after] = sieve_margins(scan.board.stride);
    let inner_end = scan.board.bytes.len().saturating_sub(after).clamp(band.start, band.end);
    let inner_start = before.clamp(band.start, inner_end);
    for part in [band.start..inner_start, inner_start..inner_end, inner_end..band.end] {
        if !part.is_empty() {
            dispatch!(scan.board.hardware.level, simd => scan_with(simd, scan, part, report));
        }
    }
}

/// How many bytes the sieve reads before its band, and after it: two diagonal steps, and the rest of the last block.
fn sieve_margins(stride: usize) -> [usize; 2] {
    let diagonal = stride + 1;
    [2 * diagonal, 2 * diagonal + LANES]
}

/// A [`scan`] without vectors, for a small grid: each cell with the first letter is tried in each direction.
fn scan_from_first_letters(scan: &Scan, band: Range<usize>, report: &mut impl FnMut(usize, u64, Direction)) {
    let (bytes, second) = (&*scan.board.bytes, scan.tiles.get(1).map(|&tile| byte_of(tile)));
    for start in memchr::memchr_iter(byte_of(scan.tiles[0]), &bytes[band.clone()]).map(|start| band.start + start) {
        // Few neighbours have the second letter, and gathering them as bits spares a branch for each.
        let has_second =
            |offset: isize| second.is_none_or(|second| bytes.get(along(start, offset, 1)) == Some(&second));
        let neighbours = scan.board.offsets.iter().rfold(0, |bits, &offset| bits << 1 | u64::from(has_second(offset)));
        for direction in set_bits(neighbours).map(|way| Direction::ALL[way]) {
            if scan.directions.contains(direction) && spells(scan, start, scan.board.offset(direction)) {
                report(start, 1, direction);
            }
        }
    }
}

#[inline(always)]
fn scan_with<S: Simd>(simd: S, scan: &Scan, band: Range<usize>, report: &mut impl FnMut(usize, u64, Direction)) {
    let &Scan { board, tiles, directions, .. } = scan;
    let blocks = Blocks { simd, bytes: &board.bytes, stride: board.stride };
    let offsets: Vec<(Direction, isize)> = directions.iter().map(|way| (way, board.offset(way))).collect();
    // A short word repeats its last letter, so that the number of probes is a constant.
    let places: [usize; PROBES] = std::array::from_fn(|probe| probe.min(tiles.len() - 1));
    let letters = places.map(|place| byte_of(tiles[place]));
    let needs_more = tiles.len() > PROBES || board.is_wide();
    if tiles.len() >= 3
        && let Some(hits) = blocks.sift(scan, &band, letters)
    {
        return hits.into_iter().for_each(|hit| report(hit.index(), 1, hit.direction()));
    }

    for first in band.clone().step_by(LANES) {
        let within = u64::MAX >> LANES.saturating_sub(band.end - first);
        let opening = blocks.equal(first, letters[0]);
        for &(direction, offset) in &offsets {
            let mut passed = opening;
            for probe in 1..PROBES {
                passed &= blocks.equal(along(first, offset, places[probe]), letters[probe]);
            }
            let mut alive = passed.to_bitmask() & within;
            // Short words may match so often that a branch on whether they do would be the dearest part.
            if needs_more && alive != 0 {
                alive = blocks.spell_the_rest(scan, first, offset, alive);
            }
            report(first, alive, direction);
        }
    }
}

/// Reports the lines that start in `band` and seem to have each of some tiles at its place. There are one to [`PROBES`].
pub(super) fn probe(
    board: &Board,
    directions: Directions,
    known: &[(usize, TileId)],
    band: Range<usize>,
    report: &mut impl FnMut(usize, u64, Direction),
) {
    dispatch!(board.hardware.level, simd => probe_with(simd, board, directions, known, band, report));
}

#[inline(always)]
fn probe_with<S: Simd>(
    simd: S,
    board: &Board,
    directions: Directions,
    known: &[(usize, TileId)],
    band: Range<usize>,
    report: &mut impl FnMut(usize, u64, Direction),
) {
    let blocks = Blocks { simd, bytes: &board.bytes, stride: board.stride };
    const LAST: usize = PROBES - 1;
    let probes: [(usize, TileId); PROBES] = std::array::from_fn(|probe| known[probe.min(known.len() - 1)]);
    let letters = probes.map(|(_, tile)| byte_of(tile));
    for direction in directions.iter() {
        let offsets = probes.map(|(place, _)| board.offset(direction) * place as isize);
        for first in band.clone().step_by(LANES) {
            let mut passed = blocks.equal(first.wrapping_add_signed(offsets[0]), letters[0]);
            for probe in 1..LAST {
                passed &= blocks.equal(first.wrapping_add_signed(offsets[probe]), letters[probe]);
            }
            // In a grid of A–Z, three letters leave hardly a block for the last to be compared in.
            if passed.to_bitmask() != 0 {
                let passed =
                    (passed & blocks.equal(first.wrapping_add_signed(offsets[LAST]), letters[LAST])).to_bitmask();
                report(first, passed & u64::MAX >> LANES.saturating_sub(band.end - first), direction);
            }
        }
    }
}

/// Wraps below zero, to an index that is past the end and so reads as a border.
#[inline(always)]
fn along(start: usize, offset: isize, steps: usize) -> usize {
    start.wrapping_add_signed(offset * steps as isize)
}

#[inline]
fn spells(&Scan { board, tiles, .. }: &Scan, start: usize, offset: isize) -> bool {
    tiles.iter().zip(0..).all(|(&tile, place)| board.id(along(start, offset, place)) == tile)
}

/// A board's bytes, read [`LANES`] at a time.
#[derive(Clone, Copy)]
struct Blocks<'a, S> {
    simd: S,
    bytes: &'a [u8],
    stride: usize,
}

impl<S: Simd> Blocks<'_, S> {
    /// The sieve: all hits that start in a band, found from their second letters. `None` at the ends of the grid, and
    /// where the first three letters turn up too often for it to pay.
    #[inline(always)]
    fn sift(self, scan: &Scan, band: &Range<usize>, letters: [u8; PROBES]) -> Option<Vec<Hit>> {
        let &Scan { board, directions, .. } = scan;
        let reach = self.stride + 1;
        let corner = band.start.checked_sub(2 * reach)?;
        let length = (band.len() + 2 * reach).next_multiple_of(LANES);
        let row = |down: usize| self.bytes.get(corner + down * self.stride..)?.get(..length + 2);
        let (above, middle, below) = (row(0)?, row(1)?, row(2)?);
        let (mut hits, mut passed) = (Vec::new(), 0);
        for block in 0..length / LANES {
            let at = block * LANES..(block + 1) * LANES + 2;
            let seconds = self.second_letters([&above[at.clone()], &middle[at.clone()], &below[at.clone()]], letters);
            for lane in set_bits(seconds) {
                passed += 1;
                if passed > block / 2 + SIEVE_GRACE {
                    return None;
                }
                for direction in directions.iter() {
                    let offset = board.offset(direction);
                    let start = along(corner + reach + at.start + lane, -offset, 1);
                    if spells(scan, start, offset) && band.contains(&start) {
                        hits.push(Hit::new(start, direction));
                    }
                }
            }
        }
        Some(hits)
    }

    /// A bit for each cell of a block that has the second letter, between the first and the third in any direction.
    /// It takes one load for each neighbour, and in a grid of A–Z it leaves nothing in 97% of blocks.
    #[inline(always)]
    fn second_letters(self, [above, middle, below]: [&[u8]; 3], letters: [u8; PROBES]) -> u64 {
        let low = u8x64::splat(self.simd, letters[0].min(letters[2]));
        let high = u8x64::splat(self.simd, letters[0].max(letters[2]));
        let mut between = mask8x64::splat(self.simd, false);
        let opposites =
            [(middle, &middle[2..]), (above, &below[2..]), (&above[1..], &below[1..]), (&above[2..], below)];
        for (one, other) in opposites {
            let (one, other) =
                (u8x64::from_slice(self.simd, &one[..LANES]), u8x64::from_slice(self.simd, &other[..LANES]));
            between |= one.min(other).simd_eq(low) & one.max(other).simd_eq(high);
        }
        (between & self.compare(&middle[1..], letters[1])).to_bitmask()
    }

    /// Those of the starts that are still alive after the probes which spell the whole word.
    #[inline(always)]
    fn spell_the_rest(self, scan: &Scan, first: usize, offset: isize, mut alive: u64) -> u64 {
        let &Scan { board, tiles, .. } = scan;
        for (place, &tile) in tiles.iter().enumerate().skip(PROBES) {
            alive &= self.equal(along(first, offset, place), byte_of(tile)).to_bitmask();
            if place % PROBES == PROBES - 1 && alive == 0 {
                break;
            }
        }
        if board.is_wide() {
            alive = set_bits(alive).filter(|&lane| spells(scan, first + lane, offset)).map(|lane| 1 << lane).sum();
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
