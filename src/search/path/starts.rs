//! The cells from which a path is worth trying, in order.
//!
//! On a large grid, most cells with the word's first letter lead nowhere. So the first few letters are followed
//! backwards, 64 cells at a time: a cell is kept if it has its letter and touches a cell that was kept for the next.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x64};
use rayon::prelude::*;

use crate::grid::{TileId, byte_of};
use crate::search::Rules;
use crate::search::board::Board;

/// In filler of A to Z, each letter leaves about a quarter of the starts, so more than this many save little.
const LETTERS_FOLLOWED: usize = 6;
const WORD_BITS: usize = 64;
/// The rows above and below a band are read too, so a band is several times as tall as they are.
const FEWEST_BAND_ROWS: usize = 8 * LETTERS_FOLLOWED;

pub(super) struct Starts<'a> {
    board: &'a Board<'a>,
    /// The word's first letters, or none if every cell is tried.
    opening: Vec<u8>,
    next: usize,
    /// The indices that `kept` has a bit for.
    sifted: Range<usize>,
    kept: Vec<u64>,
}

impl<'a> Starts<'a> {
    /// `opening` has the tiles that every path starts with, if any are known.
    pub fn new(board: &'a Board<'a>, rules: &Rules, opening: &[TileId]) -> Self {
        let pays = board.bytes.len() > board.hardware.band && !rules.wrap;
        let opening = opening.iter().take(if pays { LETTERS_FOLLOWED } else { 0 }).map(|&id| byte_of(id)).collect();
        Self { board, opening, next: 0, sifted: 0..0, kept: Vec::new() }
    }

    /// Sifts the next bands: one at a time at first, since one path is often all that is wanted.
    fn sift_more(&mut self) {
        let (board, opening) = (self.board, &self.opening);
        let band = board.hardware.band.max(FEWEST_BAND_ROWS * board.stride).next_multiple_of(WORD_BITS);
        let sift_band = |first: usize| {
            let band = first..board.bytes.len().min(first + band);
            dispatch!(board.hardware.level, simd => sift(simd, board, opening, band))
        };
        let (first, bands) = (self.sifted.end, board.hardware.bands_for_threads);
        if first < band * bands {
            (self.sifted, self.kept) = (first..first + band, sift_band(first));
        } else {
            self.sifted = first..board.bytes.len().min(first + 2 * band * bands);
            let kept: Vec<Vec<u64>> = self.sifted.clone().into_par_iter().step_by(band).map(sift_band).collect();
            self.kept = kept.concat();
        }
    }
}

impl Iterator for Starts<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.next < self.board.bytes.len() {
            if !self.opening.is_empty() {
                if self.next >= self.sifted.end {
                    self.sift_more();
                }
                let bit = self.next - self.sifted.start;
                let from_here = self.kept[bit / WORD_BITS] >> (bit % WORD_BITS);
                if from_here == 0 {
                    self.next += WORD_BITS - bit % WORD_BITS;
                    continue;
                }
                self.next += from_here.trailing_zeros() as usize;
            }
            self.next += 1;
            return Some(self.next - 1);
        }
        None
    }
}

/// A bit for each cell of a band from which a walk spells `opening`. It may stand still or cross itself.
#[inline(always)]
fn sift<S: Simd>(simd: S, board: &Board, opening: &[u8], band: Range<usize>) -> Vec<u64> {
    let margin = ((opening.len() - 1) * (board.stride + 1)).next_multiple_of(WORD_BITS);
    let first = band.start.saturating_sub(margin);
    let cells = &board.bytes[first..board.bytes.len().min(band.end + margin)];
    let mut kept = vec![u64::MAX; cells.len().div_ceil(WORD_BITS)];
    let mut spare = kept.clone();
    for (step, &letter) in opening.iter().enumerate().rev() {
        keep_letter(simd, &mut kept, cells, letter);
        if step > 0 {
            spread(&kept, 1, &mut spare);
            spread(&spare, board.stride, &mut kept);
        }
    }
    kept[(band.start - first) / WORD_BITS..][..band.len().div_ceil(WORD_BITS)].to_vec()
}

/// Clears the bits of the cells that hold another letter.
#[inline(always)]
fn keep_letter<S: Simd>(simd: S, kept: &mut [u64], cells: &[u8], letter: u8) {
    let (blocks, last) = cells.as_chunks::<WORD_BITS>();
    for (bits, block) in kept.iter_mut().zip(blocks) {
        *bits &= u8x64::from_slice(simd, block).simd_eq(u8x64::splat(simd, letter)).to_bitmask();
    }
    if let Some(bits) = kept.get_mut(blocks.len()) {
        *bits &= last.iter().rev().fold(0, |mask, &cell| mask << 1 | u64::from(cell == letter));
    }
}

/// Sets each bit of `to` that is set in `from`, or lies `distance` before or after one that is.
#[inline(always)]
fn spread(from: &[u64], distance: usize, to: &mut [u64]) {
    to.copy_from_slice(from);
    let (words, bits) = (distance / WORD_BITS, distance % WORD_BITS);
    or_shifted(from, words, to, |word| word << bits, |word| word >> bits);
    if bits > 0 {
        or_shifted(from, words + 1, to, |word| word >> (WORD_BITS - bits), |word| word << (WORD_BITS - bits));
    }
}

/// Adds to `to` the words of `from`, moved so many places later and as many earlier.
#[inline(always)]
fn or_shifted(from: &[u64], places: usize, to: &mut [u64], later: impl Fn(u64) -> u64, earlier: impl Fn(u64) -> u64) {
    let places = places.min(from.len());
    for (to, &from) in to[places..].iter_mut().zip(from) {
        *to |= later(from);
    }
    for (to, &from) in to.iter_mut().zip(&from[places..]) {
        *to |= earlier(from);
    }
}
