//! Walks the trie along every straight line of a grid.
//!
//! Whether a line goes on is a coin toss that a processor cannot predict. So lines are not followed one by one: a
//! work list of them takes one step together, and those that go on are kept by arithmetic rather than by a branch.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::prefixes::{self, Prefixes};
use super::trie::{ESCAPE, NO_SYMBOL, NodeId, ROOT, Trie};
use crate::Direction;
use crate::search::Rules;
use crate::search::board::Board;
use crate::search::line::{Hit, bands, starts_near_edge};

/// Lines in a work list: few enough to stay in the fastest cache.
const LINES: usize = 2048;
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
    let (bands, next_band) = (bands(board), AtomicUsize::new(0));
    let work = |_| {
        let (mut tally, mut lists) = (new_tally(), WorkLists::new());
        while let Some(band) = bands.get(next_band.fetch_add(1, Ordering::Relaxed)) {
            for first in band.clone().step_by(LINES) {
                lists.hits.clear();
                dispatch!(board.machine.level, _ => sweeper.stretch(first..band.end.min(first + LINES), &mut lists));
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
struct Line {
    start: u32,
    node: NodeId,
}

struct WorkLists {
    lines: Box<[Line; LINES]>,
    ended: Box<[Line; LINES]>,
    triples: Vec<u16>,
    hits: Vec<(NodeId, Hit)>,
}

impl WorkLists {
    fn new() -> Self {
        let list = || Box::new([Line::default(); LINES]);
        Self { lines: list(), ended: list(), triples: vec![0; LINES], hits: Vec::new() }
    }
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
            let lines = self.open(starts.clone(), direction, lists);
            self.follow(starts.start, direction, lines, lists);
            if self.longest > 1 {
                self.cross_edges(starts.clone(), direction, &mut lists.hits);
            }
        }
    }

    /// Fills the work list with the lines that may start a word, and says how many they are.
    #[inline(always)]
    fn open(&self, starts: Range<usize>, direction: Direction, lists: &mut WorkLists) -> usize {
        let mut count = 0;
        let mut keep = |start: usize, wanted: bool| {
            lists.lines[count % LINES] = Line { start: start as u32, node: ROOT };
            count += usize::from(wanted);
        };
        let cells: [Option<&[u8]>; prefixes::CELLS] = std::array::from_fn(|step| {
            let first = starts.start.checked_add_signed(step as isize * self.board.offset(direction))?;
            self.board.bytes.get(first..first + starts.len())
        });
        match (&self.prefixes, cells) {
            (Some(prefixes), [Some(a), Some(b), Some(c), Some(d)]) => {
                prefixes.sift([a, b, c, d], &mut lists.triples, keep)
            }
            _ => (0..starts.len()).for_each(|start| keep(start, true)),
        }
        count
    }

    /// Steps the work list's lines until none is left. A border ends a line.
    #[inline(always)]
    fn follow(&self, first: usize, direction: Direction, mut count: usize, lists: &mut WorkLists) {
        let (bytes, nodes) = (&*self.board.bytes, &*self.trie.nodes);
        let mut base = first;
        while count > 0 {
            let (mut going, mut ended) = (0, 0);
            for slot in 0..count {
                let line = lists.lines[slot % LINES];
                let node = super::trie::Node::at(nodes, line.node);
                lists.ended[ended % LINES] = line;
                ended += usize::from(node.ends_word());
                let index = base.wrapping_add(line.start as usize);
                let symbol = bytes.get(index).map_or(NO_SYMBOL, |&byte| self.symbols[usize::from(byte)]);
                let (child, goes_on) = if symbol == ESCAPE {
                    self.step(line.node, index).map_or((ROOT, false), |child| (child, true))
                } else {
                    (node.child(symbol), node.has(symbol))
                };
                lists.lines[going % LINES] = Line { node: child, ..line };
                going += usize::from(goes_on);
            }
            let hit = |line: &Line| (line.node, Hit::new(first + line.start as usize, direction));
            lists.hits.extend(lists.ended[..ended].iter().map(hit));
            count = going;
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

    #[inline]
    fn step(&self, node: NodeId, index: usize) -> Option<NodeId> {
        self.trie.walk(node, &self.tiles[self.board.id(index) as usize])
    }
}
