//! Counts and scores the words of one Boggle board after another.
//!
//! A board of up to 32 cells is a few bit masks. As on [straight lines](super::lines), paths advance together in a
//! work list, without a branch that depends on the letters. Other boards and rules take the general search.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::trie::{Node, NodeId, ROOT, Trie};
use super::{Dictionary, boggle_points, letter_count};
use crate::grid::Size;
use crate::search::{Rules, path, set_bits};
use crate::{Grid, Status};

const MOST_CELLS: usize = 32;
const LANES: usize = 16;
/// A board that outgrows these goes to the general search, which can reason and can give up.
const MOST_PATHS: usize = 1 << 15;
const MOST_STEPS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub words: u64,
    pub points: u64,
    /// Whether time ran out on some word.
    pub undecided: bool,
}

/// What all threads share.
pub(crate) struct Scorer<'a> {
    dictionary: &'a Dictionary<'a>,
    trie: &'a Trie,
    rules: Rules,
    min_letters: usize,
    pub(in crate::search) level: Level,
    /// By node: 0 if no word that counts ends there, else its points plus one.
    worth: Vec<u8>,
    /// By ASCII character, the symbols of a cell that holds it.
    ascii: Vec<Vec<u8>>,
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Scratch {
    size: Option<Size>,
    cells: CellTable,
    /// The work lists of this round and the next.
    paths: Vec<OpenPath>,
    ends: Vec<NodeId>,
    /// By node, its worth, or 0 while its word is counted on the current board.
    unclaimed: Vec<u8>,
}

/// A path that may go on.
#[derive(Clone, Copy, Default)]
struct OpenPath {
    node: Node,
    used: u32,
    /// The cells that can come next and have not been tried; never empty.
    onward: u32,
}

/// A board's cells as symbols.
#[derive(Default)]
struct CellTable {
    first: [u8; MOST_CELLS],
    first_bit: [u32; MOST_CELLS],
    neighbours: [u32; MOST_CELLS],
    /// A bit for each cell of several symbols,
    long: u32,
    /// and for those cells, the symbols after the first.
    later: [Vec<u8>; MOST_CELLS],
}

impl<'a> Scorer<'a> {
    pub fn new(dictionary: &'a Dictionary<'a>, rules: &Rules, min_letters: usize) -> Self {
        let trie = dictionary.trie(rules.folding);
        let mut worth = vec![0; trie.nodes.len()];
        trie.for_each_word(|node, key| {
            let letters = letter_count(key);
            worth[node as usize] = if letters < min_letters { 0 } else { boggle_points(letters) as u8 + 1 };
        });
        let ascii = ('\0'..='\x7f').map(|cell| symbols(trie, rules, &cell.to_string())).collect();
        Self { dictionary, trie, rules: *rules, min_letters, level: Level::new(), worth, ascii }
    }

    /// The score of a square board typed as one run of ASCII letters, if it is one and can be had quickly.
    pub fn score_letters(&self, letters: &[u8], scratch: &mut Scratch) -> Option<Score> {
        let side = letters.len().isqrt();
        if side == 0 || side * side != letters.len() || !letters.iter().all(u8::is_ascii_alphabetic) {
            return None;
        }
        let cells = letters.iter().map(|&letter| &self.ascii[usize::from(letter)][..]);
        self.score_small(Size { rows: side, columns: side }, cells, scratch)
    }

    pub fn score(&self, grid: &Grid, scratch: &mut Scratch) -> Score {
        if grid.size().cells() <= MOST_CELLS {
            let encode = |at| symbols(self.trie, &self.rules, grid.get(at).unwrap_or(""));
            let cells: Vec<Vec<u8>> = grid.size().positions().map(encode).collect();
            if let Some(score) = self.score_small(grid.size(), cells.iter().map(Vec::as_slice), scratch) {
                return score;
            }
        }
        let mut score = Score::default();
        for find in self.dictionary.find_in(grid, &self.rules, self.min_letters) {
            if find.answer.status == Status::Found {
                score.words += 1;
                score.points += u64::from(find.boggle_points());
            } else {
                score.undecided = true;
            }
        }
        score
    }

    fn score_small<'c>(
        &self,
        size: Size,
        board: impl Iterator<Item = &'c [u8]>,
        scratch: &mut Scratch,
    ) -> Option<Score> {
        if size.cells() > MOST_CELLS || !self.rules.paths || self.rules.reuse {
            return None;
        }
        if scratch.size != Some(size) {
            self.prepare(size, scratch);
        }
        let cells = &mut scratch.cells;
        cells.long = 0;
        for (cell, symbols) in board.enumerate() {
            cells.first[cell] = symbols[0];
            cells.first_bit[cell] = 1 << symbols[0];
            if symbols.len() > 1 {
                cells.long |= 1 << cell;
                symbols[1..].clone_into(&mut cells.later[cell]);
            }
        }
        let trie = self.trie;
        let ends = dispatch!(self.level, simd => if size.cells() <= LANES {
            walk::<_, 1>(simd, trie, scratch)
        } else {
            walk::<_, 2>(simd, trie, scratch)
        })?;

        let mut score = Score::default();
        for &node in &scratch.ends[..ends] {
            let worth = std::mem::take(&mut scratch.unclaimed[node as usize]);
            score.words += u64::from(worth > 0);
            score.points += u64::from(worth.saturating_sub(1));
        }
        for &node in &scratch.ends[..ends] {
            scratch.unclaimed[node as usize] = self.worth[node as usize];
        }
        Some(score)
    }

    fn prepare(&self, size: Size, scratch: &mut Scratch) {
        if scratch.size.replace(size).is_none() {
            scratch.unclaimed.clone_from(&self.worth);
            scratch.paths = vec![OpenPath::default(); 2 * MOST_PATHS];
        }
        scratch.cells = CellTable::default();
        let moves = path::moves(size, &self.rules);
        for (neighbours, at) in scratch.cells.neighbours.iter_mut().zip(size.positions()) {
            let reached = moves.iter().filter_map(|&direction| size.step(at, direction, self.rules.wrap));
            *neighbours = reached.fold(0, |bits, to| bits | 1 << (to.row * size.columns + to.column));
        }
    }
}

fn symbols(trie: &Trie, rules: &Rules, cell: &str) -> Vec<u8> {
    trie.encode(&rules.tile_key(cell))
}

/// Walks every path, notes in `scratch.ends` the node of each word met, and says how many there are.
#[inline(always)]
fn walk<S: Simd, const VECTORS: usize>(simd: S, trie: &Trie, scratch: &mut Scratch) -> Option<usize> {
    let Scratch { cells, paths, ends, .. } = scratch;
    let [paths, next] = paths.as_chunks_mut::<MOST_PATHS>().0 else { return None };
    let (mut paths, mut next, nodes, long) = (paths, next, &*trie.nodes, cells.long);
    let mut bits = [u32x16::splat(simd, 0); VECTORS];
    for (bits, lanes) in bits.iter_mut().zip(cells.first_bit.chunks_exact(LANES)) {
        *bits = u32x16::from_slice(simd, lanes);
    }
    let (root, mut count) = (trie.node(ROOT), 0);
    for cell in set_bits(cells_that_continue(simd, &bits, root).into()) {
        paths[count] = OpenPath { node: root, used: 0, onward: 1 << cell };
        count += 1;
    }
    let (mut ended, mut steps) = (0, 0);
    while count > 0 {
        steps += count;
        if steps > MOST_STEPS || 2 * count >= MOST_PATHS {
            return None;
        }
        if ends.len() < ended + MOST_PATHS {
            ends.resize(ended + 2 * MOST_PATHS, ROOT);
        }
        let new_ends = ends[ended..].first_chunk_mut::<MOST_PATHS>()?;
        let (mut going, mut ending) = (0, 0);
        for &path in &paths[..count] {
            // The path takes its first onward cell, and stays on the list if it has others.
            let cell = path.onward.trailing_zeros() as usize % MOST_CELLS;
            let others = path.onward & (path.onward - 1);
            let mut id = path.node.child(cells.first[cell]);
            if long >> cell & 1 == 1 {
                id = finish_cell(trie, id, &cells.later[cell]);
            }
            let node = nodes.get(id as usize).map_or(Node::default(), |_| Node::at(nodes, id));
            let used = path.used | 1 << cell;
            let onward = cells_that_continue(simd, &bits, node) & cells.neighbours[cell] & !used;
            next[going % MOST_PATHS] = OpenPath { onward: others, ..path };
            going += usize::from(others != 0);
            next[going % MOST_PATHS] = OpenPath { node, used, onward };
            going += usize::from(onward != 0);
            new_ends[ending % MOST_PATHS] = id;
            ending += usize::from(node.ends_word());
        }
        std::mem::swap(&mut paths, &mut next);
        (count, ended) = (going, ended + ending);
    }
    Some(ended)
}

/// The node after the rest of a long cell, or an id that no node has.
#[inline(always)]
fn finish_cell(trie: &Trie, from: NodeId, later: &[u8]) -> NodeId {
    trie.walk(from, later).unwrap_or(NodeId::MAX)
}

/// A bit for each cell whose first symbol the node has.
#[inline(always)]
fn cells_that_continue<S: Simd, const VECTORS: usize>(simd: S, bits: &[u32x16<S>; VECTORS], node: Node) -> u32 {
    let mut cells = 0;
    for (vector, &bits) in bits.iter().enumerate() {
        let shared = bits & u32x16::splat(simd, node.symbols());
        cells |= (shared.simd_ne(u32x16::splat(simd, 0)).to_bitmask() as u32) << (vector * LANES);
    }
    cells
}
