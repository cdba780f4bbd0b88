//! Walks the trie along every path of a grid, and keeps each word's first path.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rayon::prelude::*;

use super::FirstMatch;
use super::trie::{NodeId, ROOT, Trie};
use crate::Match;
use crate::search::Rules;
use crate::search::board::Board;
use crate::search::path::{self, Budget, Ending};

/// Real words take a few hundred steps a cell. A walk that takes far more has met words such as `aaaa…`, which only
/// the search for single words can reason about, and can give up on.
const STEPS_A_CELL: usize = if cfg!(test) { 200 } else { 1_000_000 };
/// Start cells that a thread takes at a time.
const STARTS_A_THREAD: usize = if cfg!(test) { 7 } else { 1024 };

pub(super) fn first_paths(board: &Board, rules: &Rules, trie: &Trie) -> Vec<FirstMatch> {
    let tiles: Vec<Vec<u8>> = board.keys().map(|key| trie.encode(key)).collect();
    let walk = |starts| {
        let mut walk = Walk::new(board, rules, trie, &tiles);
        let finished = walk.walk_from(starts).is_continue();
        (walk.firsts, finished)
    };
    let cells = board.bytes.len();
    let parts: Vec<_> = if cells <= STARTS_A_THREAD {
        vec![walk(0..cells)]
    } else {
        let share = cells.div_ceil(rayon::current_num_threads()).max(STARTS_A_THREAD);
        (0..cells).into_par_iter().step_by(share).map(|start| walk(start..cells.min(start + share))).collect()
    };
    if parts.iter().any(|(_, finished)| !finished) {
        return one_by_one(board, rules, trie);
    }
    let mut firsts: Vec<FirstMatch> = parts.into_iter().flat_map(|(firsts, _)| firsts).collect();
    firsts.sort_by_key(|first| first.node);
    firsts.dedup_by_key(|first| first.node);
    firsts
}

fn one_by_one(board: &Board, rules: &Rules, trie: &Trie) -> Vec<FirstMatch> {
    let rules = rules.max_matches(Some(1));
    let mut firsts = Vec::new();
    trie.for_each_word(|node, key| {
        let mut place = None;
        let ending = path::each(board, &rules, key, Budget::starting_now(&rules), &mut |path| {
            place = Some(path());
            ControlFlow::Break(())
        });
        if place.is_some() || matches!(ending, Ending::OutOfTime) {
            firsts.push(FirstMatch { node, key: key.into(), place });
        }
    });
    firsts
}

struct Walk<'a> {
    board: &'a Board<'a>,
    rules: &'a Rules,
    trie: &'a Trie,
    tiles: &'a [Vec<u8>],
    moves: Vec<crate::Direction>,
    stack: Vec<Step>,
    /// With reuse the past does not matter, so no cell is visited twice with the same node from one start.
    visited: HashSet<(usize, NodeId)>,
    /// A bit for each node whose word has been found.
    met: Vec<u64>,
    firsts: Vec<FirstMatch>,
}

/// A cell of the path so far.
struct Step {
    index: usize,
    node: NodeId,
    moves_tried: usize,
}

impl<'a> Walk<'a> {
    fn new(board: &'a Board<'a>, rules: &'a Rules, trie: &'a Trie, tiles: &'a [Vec<u8>]) -> Self {
        let (moves, met) = (path::moves(board.size, rules), vec![0; trie.nodes.len().div_ceil(64)]);
        Self { board, rules, trie, tiles, moves, stack: Vec::new(), visited: HashSet::new(), met, firsts: Vec::new() }
    }

    /// Breaks if the paths from any one start are too many.
    fn walk_from(&mut self, starts: std::ops::Range<usize>) -> ControlFlow<()> {
        let mut used = vec![false; self.board.bytes.len()];
        for start in starts {
            let mut steps_left = STEPS_A_CELL;
            self.visited.clear();
            self.enter(ROOT, start, &mut used);
            while let Some(step) = self.stack.last_mut() {
                let Some(&direction) = self.moves.get(step.moves_tried) else {
                    used[step.index] = false;
                    self.stack.pop();
                    let Some(left) = steps_left.checked_sub(1) else { return ControlFlow::Break(()) };
                    steps_left = left;
                    continue;
                };
                step.moves_tried += 1;
                let (node, next) = (step.node, self.board.next(step.index, direction, self.rules.wrap));
                self.enter(node, next, &mut used);
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn enter(&mut self, from: NodeId, index: usize, used: &mut [bool]) {
        let Some(node) = self.trie.walk(from, &self.tiles[self.board.id(index) as usize]) else { return };
        let is_barred = if self.rules.reuse {
            !self.visited.insert((index, node))
        } else {
            std::mem::replace(&mut used[index], true)
        };
        if is_barred {
            return;
        }
        self.stack.push(Step { index, node, moves_tried: 0 });
        let (met, bit) = (&mut self.met[node as usize / 64], 1 << (node % 64));
        if self.trie.node(node).ends_word() && *met & bit == 0 {
            *met |= bit;
            self.record(node);
        }
    }

    fn record(&mut self, node: NodeId) {
        let Self { board, stack, .. } = self;
        let key = stack.iter().map(|step| board.key(board.id(step.index))).collect();
        let moves = stack[..stack.len() - 1].iter().map(|step| self.moves[step.moves_tried - 1]);
        let place = Some(Match::path(board.size, board.position(stack[0].index), moves));
        self.firsts.push(FirstMatch { node, key, place });
    }
}
