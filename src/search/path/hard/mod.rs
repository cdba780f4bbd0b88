//! Decides the path searches that plain backtracking cannot: `docs/paths.md` tells how.
//!
//! Rules only ever discard what no path can use, so they may prove a word impossible. Strategies take turns, with
//! twice the effort each round; one of them is exhaustive, so the search always ends. Effort is counted in steps and
//! chance is seeded, so the clock decides only whether an answer comes, never which.

mod candidates;
mod counts;
mod effort;
mod exhaustive;
mod hashing;
mod neighbours;
mod obstacle;
mod repair;
mod room;
mod rotate;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod walk_graph;

use fastrand::Rng;

use candidates::Candidates;
use effort::Effort;
pub(super) use obstacle::Obstacle;
use room::Room;
use walk_graph::WalkGraph;

/// The most cells for which a table of several bytes a cell is kept.
const MOST_TABULATED_CELLS: usize = 1 << 22;
/// In steps: a tenth of a millisecond, below which taking turns would cost more than the work.
const SHORTEST_TURN: u64 = 10_000;
/// In each round the exhaustive search has one share of effort. Rotation finds a path sooner where it applies,
const ROTATION_SHARES: u64 = 4;
/// and repair needs long turns, since it keeps nothing between them.
const REPAIR_SHARES: u64 = 8;
/// The tables are built once they cost no more than so many shares, so an easy word never pays for them.
const SHARES_FOR_TABLES: u64 = 4;

/// A word to trace through a grid, no cell twice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Problem<'a> {
    pub rows: usize,
    pub columns: usize,
    /// Tile ids, row by row; 0 is a hole. Fewer than 2³² of them.
    pub cells: &'a [u32],
    /// At least one tile id, and no 0.
    pub word: &'a [u32],
    /// Eight neighbours rather than four.
    pub diagonals: bool,
    /// Opposite edges touch.
    pub wrap: bool,
}

/// How a search ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The path, as indices into the cells.
    Found(Vec<usize>),
    /// There is no path; with the reason, if it is a simple one.
    Impossible(Option<Obstacle>),
    OutOfTime,
}

/// Work either goes on with a `T` or ends the whole search, so `?` carries a verdict out from any depth.
type OrVerdict<T = ()> = Result<T, Verdict>;

/// Finds a path or proves that there is none, unless `out_of_time` says to stop first.
pub(super) fn decide(problem: &Problem, out_of_time: &dyn Fn() -> bool) -> Verdict {
    let Err(verdict) = search(problem, &mut Effort::new(out_of_time));
    if let Verdict::Found(path) = &verdict {
        assert!(problem.is_spelled_by(path), "a strategy found a false path");
    }
    verdict
}

fn search(problem: &Problem, effort: &mut Effort) -> OrVerdict<std::convert::Infallible> {
    let tile_counts = counts::TileCounts::new(problem, effort)?;
    tile_counts.check_letters()?;
    counts::check_contacts(problem, effort)?;
    let first_colours = tile_counts.first_colours(problem)?;
    let mut room = Room::new(problem);
    if let Some(room) = &mut room {
        room.check_grid(effort)?;
    }

    let mut rng = Rng::with_seed(1);
    let mut untabulated = Some(tile_counts.placements()).filter(|&size| Candidates::fit(problem, size));
    let (mut candidates, mut walks) = (None, None);
    // Enough to look at every start, and for one walk that never has to turn back.
    let mut share = SHORTEST_TURN + (problem.cells.len() + 2 * effort::MOVE * problem.word.len()) as u64;
    let mut backwards = false;
    loop {
        let guide = exhaustive::Guide { first_colours, candidates: candidates.as_ref(), backwards };
        exhaustive::run(problem, &guide, room.as_mut(), &mut rng, effort.allow(share))?;
        rotate::run(problem, &mut rng, effort.allow(ROTATION_SHARES * share))?;
        if untabulated.take_if(|size| *size <= SHARES_FOR_TABLES * share).is_some() {
            let narrowed = Candidates::narrow(problem, first_colours, effort)?;
            walks = WalkGraph::build(problem, &narrowed, effort)?;
            candidates = Some(narrowed);
        }
        if let Some(walks) = &walks {
            repair::run(problem, walks, &mut rng, effort.allow(REPAIR_SHARES * share))?;
        }
        share = (2 * share).min(u64::MAX / (2 * REPAIR_SHARES));
        // One end of a word is often far easier to start from than the other.
        backwards = !backwards;
    }
}
