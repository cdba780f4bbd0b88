//! The textbook path search: depth first from each start, turning back where the cells stop spelling the word.
//!
//! It keeps a stack of its own, so that it can pause and no word is too long. Paths come ordered by start cell, then
//! by their moves.

use std::collections::HashMap;

use super::starts::Starts;
use crate::search::Rules;
use crate::search::board::Board;
use crate::search::word::Word;
use crate::{Direction, Match};

pub(super) enum Progress {
    Found,
    Paused,
    Exhausted,
}

pub(super) struct Backtracker<'a, W: ?Sized> {
    board: &'a Board<'a>,
    pub word: &'a W,
    wrap: bool,
    moves: Vec<Direction>,
    starts: Starts<'a>,
    stack: Vec<Step>,
    barred: Barred,
    steps: u64,
    paths: u64,
}

/// A cell of the path so far.
struct Step {
    index: usize,
    /// How much of the word is spelled, this cell included.
    done: usize,
    moves_tried: usize,
    paths_before: u64,
}

/// Where the search need not go.
enum Barred {
    /// The cells of the path so far, a bit for each: on a large grid, touching more memory takes longer than the search.
    Used(Vec<u64>),
    /// With reuse the past does not matter, so a cell that once failed with this much of the word done always will.
    /// A bit for each, 64 cells to an entry.
    DeadEnds(HashMap<(usize, usize), u64>),
}

impl<'a, W: Word + ?Sized> Backtracker<'a, W> {
    pub fn new(board: &'a Board<'a>, rules: &Rules, word: &'a W, starts: Starts<'a>) -> Self {
        let barred = if rules.reuse {
            Barred::DeadEnds(HashMap::new())
        } else {
            Barred::Used(vec![0; board.bytes.len().div_ceil(64)])
        };
        let moves = super::moves(board.size, rules);
        Self { board, word, wrap: rules.wrap, moves, starts, stack: Vec::new(), barred, steps: 0, paths: 0 }
    }

    /// Goes on until the next path, or until `step_limit` steps have been taken in all.
    pub fn resume(&mut self, step_limit: u64) -> Progress {
        while self.steps < step_limit {
            let (index, done) = match self.stack.last_mut() {
                None => match self.starts.next() {
                    Some(start) => (start, 0),
                    None => return Progress::Exhausted,
                },
                Some(step) if step.done == self.word.end() || step.moves_tried == self.moves.len() => {
                    self.retreat();
                    continue;
                }
                Some(step) => {
                    step.moves_tried += 1;
                    (self.board.next(step.index, self.moves[step.moves_tried - 1], self.wrap), step.done)
                }
            };
            let Some(done) = self.word.advance(done, self.board, index) else { continue };
            let is_barred = match &mut self.barred {
                Barred::Used(used) => {
                    let before = used[index / 64];
                    used[index / 64] |= 1 << (index % 64);
                    used[index / 64] == before
                }
                Barred::DeadEnds(dead) => {
                    dead.get(&(done, index / 64)).is_some_and(|cells| cells >> (index % 64) & 1 == 1)
                }
            };
            if is_barred {
                continue;
            }
            self.steps += 1;
            self.stack.push(Step { index, done, moves_tried: 0, paths_before: self.paths });
            if done == self.word.end() {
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
        let Some(Step { index, done, paths_before, .. }) = self.stack.pop() else { return };
        match &mut self.barred {
            Barred::Used(used) => used[index / 64] &= !(1 << (index % 64)),
            Barred::DeadEnds(dead) if paths_before == self.paths => {
                *dead.entry((done, index / 64)).or_default() |= 1 << (index % 64);
            }
            Barred::DeadEnds(_) => {}
        }
    }
}
