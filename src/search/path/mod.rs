//! Finds one word along paths of adjacent cells.
//!
//! Letter counts come first, then the textbook search in [backtrack], from the [starts] that could lead anywhere.
//! Only a word that a short search does not decide pays for the reasoning in [hard].

mod backtrack;
mod hard;
mod starts;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Instant;

use super::Rules;
use super::board::{Board, Tiling};
use super::pattern::Compiled;
use super::word::Word;
use crate::grid::{Size, TileId};
use crate::{Direction, Match, Position};
use backtrack::{Backtracker, Progress};
use starts::Starts;

/// Steps between looks at the clock.
const CLOCK_STEPS: u64 = 4096;
/// The short search has so many steps for each cell and letter, which is enough for any word in ordinary filler.
const SHORT_SEARCH_STEPS: u64 = 4;

/// How long a search may go on.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    Until(Option<Instant>),
    /// Only the short search, for an answer that is merely nice to have.
    Brief,
}

impl Budget {
    pub fn starting_now(rules: &Rules) -> Self {
        Self::Until(rules.time_limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    fn is_spent(self) -> bool {
        matches!(self, Self::Until(Some(deadline)) if Instant::now() >= deadline)
    }
}

/// Why a search stopped.
pub(super) enum Ending {
    /// Every path was handed over, or the sink wanted no more.
    Done,
    /// There is no path, for this reason.
    Blocked(String),
    OutOfTime,
}

/// Takes each path as a function that builds it, since counting them needs none built.
pub(super) type PathSink<'a> = dyn FnMut(&dyn Fn() -> Match) -> ControlFlow<()> + 'a;

/// Hands each path that spells `key` to `sink`, until it breaks.
pub(super) fn each(board: &Board, rules: &Rules, key: &str, budget: Budget, sink: &mut PathSink) -> Ending {
    if let Some(reason) = shortage(board, rules, key) {
        return Ending::Blocked(reason);
    }
    let tiles = match board.tiling(key) {
        Tiling::Impossible => return Ending::Done,
        Tiling::Only(tiles) => tiles,
        Tiling::Several => Vec::new(),
    };
    let backtracker = Backtracker::new(board, rules, key, Starts::new(board, rules, &tiles));
    let can_reason = !tiles.is_empty() && !rules.reuse;
    search(board, rules, backtracker, can_reason.then_some(&tiles), budget, sink)
}

/// The same for a pattern, which only backtracking can look for.
pub(super) fn each_of_pattern(
    board: &Board,
    rules: &Rules,
    pattern: &Compiled,
    budget: Budget,
    sink: &mut PathSink,
) -> Ending {
    if let Some(reason) = shortage(board, rules, &pattern.letters) {
        return Ending::Blocked(reason);
    }
    let is_too_long = !rules.reuse && pattern.blanks + pattern.known.len() > board.size.cells();
    if pattern.is_impossible || is_too_long {
        return Ending::Done;
    }
    let backtracker = Backtracker::new(board, rules, pattern, Starts::new(board, rules, &pattern.opening()));
    search(board, rules, backtracker, None, budget, sink)
}

/// Backtracks within the budget. Given the word's tiles, it reasons once, if a short search has found nothing.
fn search<W: Word + ?Sized>(
    board: &Board,
    rules: &Rules,
    mut backtracker: Backtracker<W>,
    mut to_reason_about: Option<&[TileId]>,
    budget: Budget,
    sink: &mut PathSink,
) -> Ending {
    let short_search = SHORT_SEARCH_STEPS * (CLOCK_STEPS + (board.size.cells() + backtracker.word.end()) as u64);
    // A path from reasoning stands in if backtracking finds none in time.
    let mut fallback = None;
    let mut step_limit = CLOCK_STEPS;
    loop {
        match backtracker.resume(step_limit) {
            Progress::Exhausted => return Ending::Done,
            Progress::Found if sink(&|| backtracker.path()).is_break() => return Ending::Done,
            // Once a path is known to exist, reasoning has nothing to add.
            Progress::Found => (to_reason_about, fallback) = (None, None),
            Progress::Paused if budget.is_spent() => break,
            Progress::Paused if step_limit < short_search => step_limit += CLOCK_STEPS,
            Progress::Paused if matches!(budget, Budget::Brief) => break,
            Progress::Paused => {
                step_limit += CLOCK_STEPS;
                let Some(tiles) = to_reason_about.take() else { continue };
                match decide_hard(board, rules, tiles, budget) {
                    Err(ending) => return ending,
                    Ok(path) => fallback = Some(path),
                }
                if rules.max_matches == 1 {
                    break;
                }
            }
        }
    }
    match fallback {
        Some(path) if sink(&|| path.clone()).is_break() => Ending::Done,
        _ => Ending::OutOfTime,
    }
}

/// Says which letter the grid has too few of, if any.
fn shortage(board: &Board, rules: &Rules, key: &str) -> Option<String> {
    let mut needs = BTreeMap::new();
    key.chars().for_each(|letter| *needs.entry(letter).or_insert(0_usize) += 1);
    needs.into_iter().find_map(|(letter, needed)| {
        let name = || shown(board, &letter.to_string());
        match board.letter_count(letter, needed) {
            0 if letter.is_whitespace() => Some("the grid has no spaces".into()),
            0 => Some(format!("the grid has no {}", name())),
            present if present < needed && !rules.reuse => {
                Some(format!("it needs {} {}s and the grid has {}", spelled_out(needed), name(), spelled_out(present)))
            }
            _ => None,
        }
    })
}

fn shown(board: &Board, key: &str) -> String {
    if board.folding.case { key.to_uppercase() } else { key.into() }
}

fn spelled_out(number: usize) -> String {
    let names = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    names.get(number).map_or_else(|| number.to_string(), |&name| name.into())
}

/// Hands a word to [hard]: one path, or how the search ends without one.
fn decide_hard(board: &Board, rules: &Rules, word: &[TileId], budget: Budget) -> Result<Match, Ending> {
    let Size { rows, columns } = board.size;
    let tile = |at| Some(board.id(board.index(at))).filter(|&id| !board.key(id).is_empty()).unwrap_or(0);
    let cells: Vec<TileId> = board.size.positions().map(tile).collect();
    let problem = hard::Problem { rows, columns, cells: &cells, word, diagonals: rules.diagonals, wrap: rules.wrap };
    match hard::decide(&problem, &|| budget.is_spent()) {
        hard::Verdict::OutOfTime => Err(Ending::OutOfTime),
        hard::Verdict::Impossible(None) => Err(Ending::Done),
        hard::Verdict::Impossible(Some(obstacle)) => {
            Err(Ending::Blocked(obstacle.describe(&|id| shown(board, board.key(id)))))
        }
        hard::Verdict::Found(path) => {
            let at = |cell: usize| Position::new(cell / columns, cell % columns);
            let ways = moves(board.size, rules);
            let way = |pair: &[usize]| {
                let leads_there = |&way: &Direction| board.size.step(at(pair[0]), way, rules.wrap) == Some(at(pair[1]));
                ways.iter().copied().find(leads_there).expect("a verified path steps between neighbours")
            };
            Ok(Match::path(board.size, at(path[0]), path.windows(2).map(way)))
        }
    }
}

/// The moves that lead from a cell to its different neighbours. Around a narrow grid, several lead to the same one.
pub(super) fn moves(size: Size, rules: &Rules) -> Vec<Direction> {
    let mut moves = if rules.diagonals { Direction::ALL.to_vec() } else { Direction::ORTHOGONAL.to_vec() };
    if rules.wrap {
        let mut reached = vec![Position::new(0, 0)];
        moves.retain(|&direction| {
            let to = size.travel(reached[0], direction, 1);
            let is_new = !reached.contains(&to);
            reached.push(to);
            is_new
        });
    }
    moves
}
