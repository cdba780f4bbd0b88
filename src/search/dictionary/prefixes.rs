//! A bitmap of the four cells that a word can start with, which spares most lines a walk of the trie.
//!
//! Cells are known by the low five bits of their bytes, so the grid is read as it lies. Cells that share those bits
//! let a few more lines through; none that holds a word is ever held back.

use super::trie::{NodeId, ROOT, Trie};
use crate::grid::byte_of;

pub(super) const CELLS: usize = 4;
const TRIPLES: usize = 1 << 15;

/// For the first three cells, a bit for each fourth.
pub(super) struct Prefixes(Box<[u32; TRIPLES]>);

impl Prefixes {
    /// `tiles` holds each id's symbols.
    pub fn new(trie: &Trie, tiles: &[Vec<u8>]) -> Self {
        let usable = (0..).zip(tiles).filter(|(_, symbols)| symbols[0] != super::trie::NO_SYMBOL);
        let tiles: Vec<(usize, &[u8])> =
            usable.map(|(id, symbols)| (usize::from(byte_of(id) % 32), &symbols[..])).collect();
        let mut prefixes = Self(Box::new([0; TRIPLES]));
        prefixes.admit(trie, &tiles, ROOT, 0, 0);
        prefixes
    }

    fn admit(&mut self, trie: &Trie, tiles: &[(usize, &[u8])], node: NodeId, code: usize, cells: usize) {
        if cells == CELLS {
            self.0[code / 32] |= 1 << (code % 32);
        } else if trie.node(node).ends_word() {
            let triples = 1 << (5 * (3 - cells));
            self.0[code * triples..][..triples].fill(u32::MAX);
        } else {
            for &(bits, symbols) in tiles {
                if let Some(child) = trie.walk(node, symbols) {
                    self.admit(trie, tiles, child, code * 32 + bits, cells + 1);
                }
            }
        }
    }

    /// A bit for each of 64 lines that a word can start, given their first to fourth cells.
    #[inline(always)]
    pub fn sift(&self, [a, b, c, d]: [&[u8; 64]; CELLS]) -> u64 {
        let mut triples = [0_u16; 64];
        for line in 0..64 {
            triples[line] = u16::from(a[line] % 32) << 10 | u16::from(b[line] % 32) << 5 | u16::from(c[line] % 32);
        }
        let mut wanted = 0;
        for line in 0..64 {
            let fourths = self.0[usize::from(triples[line]) % TRIPLES];
            wanted |= u64::from(fourths.wrapping_shr(d[line].into()) & 1) << line;
        }
        wanted
    }
}
