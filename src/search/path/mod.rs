//! Finds one word along paths of adjacent cells.
//!
//! Letter counts come first, then plain backtracking. Only a word that a short plain search does not settle pays
//! for the reasoning in [hard].

mod hard;
mod plain;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::Instant;

use super::Rules;
use super::board::{Board, Tiling};
use crate::grid::{Size, TileId};
use crate::{Direction, Match, Position};
use plain::{Progress, Walk};

/// Steps between looks at the clock.
pub(super) const STRIDE: u64 = 4096;

/// How long a search may go on.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    Until(Option<Instant>),
    /// Only the short plain search, for an answer that is merely nice to have.
    Glance,
}

impl Patience {
    pub fn starting_now(rules: &Rules) -> Self {
        Self::Until(rules.time_limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    fn is_spent(self) -> bool {
        matches!(self, Self::Until(Some(deadline)) if Instant::now() >= deadline)
    }
}

pub(super) enum Ending {
    /// Every path was handed over, or the sink wanted no more.
    Done,
    /// There is no path, for this reason.
    Blocked(String),
    OutOfTime,
}

/// Hands each path that spells `key` to `sink`, as a function that builds it, until the sink breaks.
pub(super) fn each(
    board: &Board,
    rules: &Rules,
    key: &str,
    patience: Patience,
    sink: &mut dyn FnMut(&dyn Fn() -> Match) -> ControlFlow<()>,
) -> Ending {
    if let Some(reason) = shortage(board, rules, key) {
        return Ending::Blocked(reason);
    }
    let tiling = board.tiling(key);
    if matches!(tiling, Tiling::Impossible) {
        return Ending::Done;
    }
    let short_search = 4 * STRIDE + 4 * (board.size.cells() + key.len()) as u64;
    let mut walk = Walk::new(board, rules, key);
    // Once a path is known to exist, reasoning has nothing to add.
    let (mut reasoned, mut spare) = (false, None);
    let mut next_look = STRIDE;
    loop {
        match walk.resume(next_look) {
            Progress::Exhausted => return Ending::Done,
            Progress::Found if sink(&|| walk.path()).is_break() => return Ending::Done,
            Progress::Found => (reasoned, spare) = (true, None),
            Progress::Paused if patience.is_spent() => break,
            Progress::Paused if next_look < short_search => next_look += STRIDE,
            Progress::Paused if matches!(patience, Patience::Glance) => break,
            Progress::Paused => {
                next_look += STRIDE;
                let (Tiling::Only(tiles), false) = (&tiling, reasoned || rules.reuse) else { continue };
                reasoned = true;
                match reason(board, rules, tiles, patience) {
                    Err(ending) => return ending,
                    Ok(path) => spare = Some(path),
                }
                if rules.max_matches == 1 {
                    break;
                }
            }
        }
    }
    match spare {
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
        match board.letter_count(letter) {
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

/// One path, or how the search ends without one.
fn reason(board: &Board, rules: &Rules, word: &[TileId], patience: Patience) -> Result<Match, Ending> {
    let Size { rows, columns } = board.size;
    let tile = |at| Some(board.id(board.index(at))).filter(|&id| !board.key(id).is_empty()).unwrap_or(0);
    let cells: Vec<TileId> = board.size.positions().map(tile).collect();
    let problem = hard::Problem { rows, columns, cells: &cells, word, diagonals: rules.diagonals, wrap: rules.wrap };
    match hard::settle(&problem, &|| patience.is_spent()) {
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
