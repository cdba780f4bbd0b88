//! Pósa's rotations, for a word that repeats one tile: there, any part of a path may be reversed.
//!
//! A path grows until its end is walled in. The end then joins a neighbour that lies on the path, the path is cut just
//! after that neighbour, and the loose part is reversed: the same cells, with a new end that may have a way on.

use fastrand::Rng;

use super::effort::{self, Effort};
use super::{OrVerdict, Problem, Verdict};

/// Rotations without growth, for each cell of a path, after which it is given up.
const MOST_IDLE_ROTATIONS: usize = 20;
/// The cell with the fewest exits comes first,
const EXIT_WEIGHT: usize = 16;
/// but chance can outweigh a few exits, or every try would walk into the same dead end.
const NOISE: usize = 4 * EXIT_WEIGHT;

/// Searches until a path is found or the turn is over. Returns at once if reversal would change the word.
pub(super) fn run(problem: &Problem, rng: &mut Rng, effort: &mut Effort) -> OrVerdict {
    let Problem { cells, word, .. } = *problem;
    if word.iter().any(|&tile| tile != word[0]) {
        return Ok(());
    }
    let mut used = vec![false; cells.len()];
    while !effort.turn_is_over() {
        effort.spend(1)?;
        let start = rng.usize(..cells.len());
        if cells[start] == word[0] {
            for cell in grow(problem, start, &mut used, rng, effort)? {
                used[cell as usize] = false;
            }
        }
    }
    Ok(())
}

/// Grows one path, and returns its cells if it falls short.
fn grow(problem: &Problem, start: usize, used: &mut [bool], rng: &mut Rng, effort: &mut Effort) -> OrVerdict<Vec<u32>> {
    let mut path = vec![start as u32];
    used[start] = true;
    let mut idle = 0;
    while path.len() < problem.word.len() {
        if idle > MOST_IDLE_ROTATIONS * path.len() || effort.turn_is_over() {
            return Ok(path);
        }
        effort.spend(effort::GREEDY_MOVE)?;
        let around = |cell: usize| problem.neighbours(cell).filter(|&next| problem.cells[next] == problem.word[0]);
        let end = path[path.len() - 1] as usize;
        let exits = |cell: usize| around(cell).filter(|&exit| !used[exit]).count();
        if let Some(next) =
            around(end).filter(|&next| !used[next]).min_by_key(|&next| EXIT_WEIGHT * exits(next) + rng.usize(..NOISE))
        {
            used[next] = true;
            path.push(next as u32);
            idle = 0;
            continue;
        }
        idle += 1;
        // Now and then the whole path turns round, so that its other end moves too.
        let pivot = around(end).nth(rng.usize(..=around(end).count()));
        let loose =
            pivot.and_then(|pivot| path.iter().rposition(|&cell| cell as usize == pivot)).map_or(0, |at| at + 1);
        effort.spend((path.len() - loose) / effort::REVERSED_A_STEP)?;
        path[loose..].reverse();
    }
    Err(Verdict::Found(path.into_iter().map(|cell| cell as usize).collect()))
}
