//! Walks the trie along every straight line of a grid.
//!
//! Whether a line goes on is a coin toss that a processor cannot predict. So lines are not followed one by one: a
//! work list of them takes one step together, and a bit for each says whether it goes on. Moving the survivors up as
//! they are found would be simpler, but makes each store's address wait for a load, which stalls the loads behind it.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::prefixes::Prefixes;
use super::trie::{ESCAPE, NO_SYMBOL, Node, NodeId, ROOT, Trie};
use crate::Direction;
use crate::search::board::Board;
use crate::search::line::{Hit, bands, starts_near_edge};
use crate::search::{Rules, set_bits};

/// Lines in a work list: few enough to stay in the fastest cache.
const LINES: usize = 2048;
/// A cell is far more work here than for one word, so threads take bands that are this many times smaller.
const BAND_PARTS: usize = 4;
/// Below this many cells, building the prefix bitmap costs more than it saves.
const CELLS_FOR_PREFIXES: usize = if cfg!(test) { 40 } else { 20_000 };
/// With more tiles than this, five bits say too little about a cell.
const MOST_TILE_IDS_FOR_PREFIXES: usize = 256;

/// By node, how many hits it has.
pub(super) fn counts(board: &Board, rules: &Rules, trie: &Trie) -> Vec<usize> {
    let count = |counts: &mut Vec<u32>, hits: &[(NodeId, Hit)]| {
        hits.iter().for_each(|&(node, _)| counts[node as usize] += 1);
    };
    let parts = sweep(board, rules, trie, || vec![0; trie.nodes.len()], count);
    (0..trie.nodes.len()).map(|node| parts.iter().map(|part| part[node] as usize).sum()).collect()
}

/// Every hit, in no order.
pub(super) fn all_hits(board: &Board, rules: &Rules, trie: &Trie) -> Vec<Vec<(NodeId, Hit)>> {
    sweep(board, rules, trie, Vec::new, Vec::extend_from_slice)
}

/// Each word's first hit.
pub(super) fn first_hits(board: &Board, rules: &Rules, trie: &Trie) -> Vec<(NodeId, Hit)> {
    // A thread moves forwards through the grid, so a word that it has met before has nothing earlier to offer.
    let keep_new = |(met, kept): &mut (Vec<u64>, Vec<(NodeId, Hit)>), hits: &[(NodeId, Hit)]| {
        let before = kept.len();
        kept.extend(hits.iter().filter(|&&(node, _)| met[node as usize / 64] >> (node % 64) & 1 == 0));
        kept[before..].iter().for_each(|&(node, _)| met[node as usize / 64] |= 1 << (node % 64));
    };
    let parts = sweep(board, rules, trie, || (vec![0; trie.nodes.len().div_ceil(64)], Vec::new()), keep_new);
    let mut firsts: Vec<_> = parts.into_iter().flat_map(|(_, kept)| kept).collect();
    firsts.sort_unstable();
    firsts.dedup_by_key(|&mut (node, _)| node);
    firsts
}

/// Gives each thread a tally, and adds to it the hits from one stretch of starts after another.
fn sweep<T: Send>(
    board: &Board,
    rules: &Rules,
    trie: &Trie,
    new_tally: impl Fn() -> T + Sync,
    add: impl Fn(&mut T, &[(NodeId, Hit)]) + Sync,
) -> Vec<T> {
    let sweeper = Sweeper::new(board, rules, trie);
    let (bands, next_band) = (bands(board, board.hardware.band / BAND_PARTS), AtomicUsize::new(0));
    let work = |_| {
        let (mut tally, mut lists) =
            (new_tally(), WorkLists { lines: Box::new([OpenLine::default(); LINES]), hits: Vec::new() });
        while let Some(band) = bands.get(next_band.fetch_add(1, Ordering::Relaxed)) {
            for first in band.clone().step_by(LINES) {
                lists.hits.clear();
                dispatch!(board.hardware.level, _ => sweeper.stretch(first..band.end.min(first + LINES), &mut lists));
                add(&mut tally, &lists.hits);
            }
        }
        tally
    };
    if bands.len() > 2 { (0..rayon::current_num_threads()).into_par_iter().map(work).collect() } else { vec![work(0)] }
}

struct Sweeper<'a> {
    board: &'a Board<'a>,
    rules: &'a Rules,
    trie: &'a Trie,
    /// By id.
    tiles: Vec<Vec<u8>>,
    /// By byte: the cell's one symbol, or [`ESCAPE`] if it must be looked up in `tiles`.
    symbols: [u8; 256],
    prefixes: Option<Prefixes>,
    /// The most cells that a word can take; needed only when wrapping.
    longest: usize,
}

/// A line under way: where it started, within the stretch, and the node that it has reached.
#[derive(Clone, Copy, Default)]
struct OpenLine {
    start: u32,
    node: NodeId,
}

struct WorkLists {
    lines: Box<[OpenLine; LINES]>,
    hits: Vec<(NodeId, Hit)>,
}

impl<'a> Sweeper<'a> {
    fn new(board: &'a Board<'a>, rules: &'a Rules, trie: &'a Trie) -> Self {
        let tiles: Vec<Vec<u8>> = board.keys().map(|key| trie.encode(key)).collect();
        let symbols = std::array::from_fn(|byte| match tiles.get(byte).map(Vec::as_slice) {
            _ if byte >= 128 && board.is_wide() => ESCAPE,
            None => NO_SYMBOL,
            Some(&[symbol]) => symbol,
            Some(_) => ESCAPE,
        });
        let sift = board.size.cells() >= CELLS_FOR_PREFIXES && tiles.len() <= MOST_TILE_IDS_FOR_PREFIXES;
        let prefixes = sift.then(|| Prefixes::new(trie, &tiles));
        Self { board, rules, trie, tiles, symbols, prefixes, longest: if rules.wrap { trie.depth() } else { 0 } }
    }

    #[inline(always)]
    fn stretch(&self, starts: Range<usize>, lists: &mut WorkLists) {
        for direction in self.rules.directions.iter() {
            let lines = self.open(starts.clone(), direction, &mut lists.lines);
            self.follow(starts.start, direction, lines, lists);
            if self.longest > 1 {
                self.cross_edges(starts.clone(), direction, &mut lists.hits);
            }
        }
    }

    /// Fills the work list with the lines that may start a word, and says how many they are.
    #[inline(always)]
    fn open(&self, starts: Range<usize>, direction: Direction, lines: &mut [OpenLine; LINES]) -> usize {
        let (bytes, offset) = (&*self.board.bytes, self.board.offset(direction));
        let mut count = 0;
        for block in (0..starts.len()).step_by(64) {
            let cells =
                |step: isize| bytes.get((starts.start + block).checked_add_signed(step * offset)?..)?.first_chunk();
            let wanted = match (&self.prefixes, cells(0), cells(1), cells(2), cells(3)) {
                (Some(prefixes), Some(a), Some(b), Some(c), Some(d)) => prefixes.sift([a, b, c, d]),
                _ => u64::MAX,
            };
            for line in set_bits(wanted & u64::MAX >> 64_usize.saturating_sub(starts.len() - block)) {
                lines[count % LINES] = OpenLine { start: (block + line) as u32, node: ROOT };
                count += 1;
            }
        }
        count
    }

    /// Steps the work list's lines until none is left. A border ends a line.
    #[inline(always)]
    fn follow(&self, first: usize, direction: Direction, mut count: usize, WorkLists { lines, hits }: &mut WorkLists) {
        let (bytes, nodes) = (&*self.board.bytes, &*self.trie.nodes);
        let mut children = [ROOT; 64];
        let mut base = first;
        while count > 0 {
            let mut kept = 0;
            for block in (0..count).step_by(64) {
                let (mut going, mut ended) = (0_u64, 0_u64);
                for (line, child) in lines[block..count.min(block + 64)].iter().zip(&mut children).rev() {
                    let node = Node::at(nodes, line.node);
                    let index = base.wrapping_add(line.start as usize);
                    let symbol = bytes.get(index).map_or(NO_SYMBOL, |&byte| self.symbols[usize::from(byte)]);
                    let goes_on;
                    (*child, goes_on) = if symbol == ESCAPE {
                        self.step(line.node, index).map_or((ROOT, false), |child| (child, true))
                    } else {
                        (node.child(symbol), node.has(symbol))
                    };
                    going = 2 * going + u64::from(goes_on);
                    ended = 2 * ended + u64::from(node.ends_word());
                }
                for OpenLine { start, node } in set_bits(ended).map(|slot| lines[(block + slot) % LINES]) {
                    hits.push((node, Hit::new(first + start as usize, direction)));
                }
                for slot in set_bits(going) {
                    lines[kept % LINES] = OpenLine { node: children[slot], ..lines[(block + slot) % LINES] };
                    kept += 1;
                }
            }
            count = kept;
            base = base.wrapping_add_signed(self.board.offset(direction));
        }
    }

    /// Adds the hits that wrap around an edge.
    fn cross_edges(&self, starts: Range<usize>, direction: Direction, hits: &mut Vec<(NodeId, Hit)>) {
        for start in starts_near_edge(self.board, starts, direction, self.longest) {
            let inside = self.board.size.room(start, direction, false);
            let mut node = ROOT;
            for (cell, index) in self.board.line(start, direction, true).enumerate() {
                let Some(child) = self.step(node, index) else { break };
                node = child;
                if cell >= inside && self.trie.node(node).ends_word() {
                    hits.push((node, Hit::new(self.board.index(start), direction)));
                }
            }
        }
    }

    #[inline(never)]
    fn step(&self, node: NodeId, index: usize) -> Option<NodeId> {
        self.trie.walk(node, &self.tiles[self.board.id(index) as usize])
    }
}
