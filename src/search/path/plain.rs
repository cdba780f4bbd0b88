//! Backtracking that can pause, on a stack of its own. Paths come ordered by start cell, then by their moves.

use std::collections::HashMap;

use crate::search::Rules;
use crate::search::board::Board;
use crate::{Direction, Match};

pub(super) enum Progress {
    Found,
    Paused,
    Exhausted,
}

pub(super) struct Walk<'a> {
    board: &'a Board<'a>,
    key: &'a str,
    wrap: bool,
    moves: Vec<Direction>,
    next_start: usize,
    stack: Vec<Step<'a>>,
    barred: Barred,
    steps: u64,
    paths: u64,
}

struct Step<'a> {
    index: usize,
    /// What the later cells must spell.
    rest: &'a str,
    moves_tried: usize,
    paths_before: u64,
}

/// Where the walk need not go.
enum Barred {
    /// The cells of the path so far.
    Used(Vec<bool>),
    /// With reuse the past does not matter, so a cell that once failed with this much of the word left always will.
    /// A bit for each, 64 cells to an entry.
    DeadEnds(HashMap<(usize, usize), u64>),
}

impl<'a> Walk<'a> {
    pub fn new(board: &'a Board<'a>, rules: &Rules, key: &'a str) -> Self {
        let barred =
            if rules.reuse { Barred::DeadEnds(HashMap::new()) } else { Barred::Used(vec![false; board.bytes.len()]) };
        let moves = super::moves(board.size, rules);
        Self { board, key, wrap: rules.wrap, moves, next_start: 0, stack: Vec::new(), barred, steps: 0, paths: 0 }
    }

    /// Goes on until the next path, or until `step_limit` steps have been taken in all.
    pub fn resume(&mut self, step_limit: u64) -> Progress {
        while self.steps < step_limit {
            let (index, rest) = match self.stack.last_mut() {
                None if self.next_start == self.board.bytes.len() => return Progress::Exhausted,
                None => {
                    self.next_start += 1;
                    (self.next_start - 1, self.key)
                }
                Some(step) if step.rest.is_empty() || step.moves_tried == self.moves.len() => {
                    self.retreat();
                    continue;
                }
                Some(step) => {
                    step.moves_tried += 1;
                    (self.board.next(step.index, self.moves[step.moves_tried - 1], self.wrap), step.rest)
                }
            };
            let Some(rest) = self.board.strip(index, rest) else { continue };
            let is_barred = match &mut self.barred {
                Barred::Used(used) => std::mem::replace(&mut used[index], true),
                Barred::DeadEnds(dead) => {
                    dead.get(&(rest.len(), index / 64)).is_some_and(|cells| cells >> (index % 64) & 1 == 1)
                }
            };
            if is_barred {
                continue;
            }
            self.steps += 1;
            self.stack.push(Step { index, rest, moves_tried: 0, paths_before: self.paths });
            if rest.is_empty() {
                self.paths += 1;
                return Progress::Found;
            }
        }
        Progress::Paused
    }

    /// The path that was just found.
    pub fn path(&self) -> Match {
        let leading = &self.stack[..self.stack.len() - 1];
        let moves = leading.iter().map(|step| self.moves[step.moves_tried - 1]);
        Match::path(self.board.size, self.board.position(self.stack[0].index), moves)
    }

    fn retreat(&mut self) {
        let Some(Step { index, rest, paths_before, .. }) = self.stack.pop() else { return };
        match &mut self.barred {
            Barred::Used(used) => used[index] = false,
            Barred::DeadEnds(dead) if paths_before == self.paths => {
                *dead.entry((rest.len(), index / 64)).or_default() |= 1 << (index % 64);
            }
            Barred::DeadEnds(_) => {}
        }
    }
}
