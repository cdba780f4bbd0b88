//! Exhaustive backtracking: depth-first from one end of the word, to the cell with the fewest exits first.
//!
//! Taking the cell that is most nearly walled in leaves the free cells in one piece. The room rule costs a pass over
//! them, so it is asked only where the search has had to turn back.

use fastrand::Rng;

use super::candidates::Candidates;
use super::effort::{self, Effort};
use super::room::Room;
use super::{OrVerdict, Problem, Verdict};

/// What is known of the path, and the end to start from.
pub(super) struct Guide<'a> {
    pub first_colours: [bool; 2],
    pub candidates: Option<&'a Candidates>,
    pub backwards: bool,
}

/// A cell of the path so far.
struct Step {
    cell: usize,
    /// Where the moves from it that are still to try begin in `Search::untried`.
    untried_from: usize,
    turned_back: bool,
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    guide: &'a Guide<'a>,
    used: Vec<bool>,
    path: Vec<Step>,
    /// Moves with their ranks, each step's best one last.
    untried: Vec<(u32, usize)>,
}

/// Searches until the word is decided or the turn is over.
pub(super) fn run(
    problem: &Problem,
    guide: &Guide,
    mut room: Option<&mut Room>,
    rng: &mut Rng,
    effort: &mut Effort,
) -> OrVerdict {
    let mut search =
        Search { problem, guide, used: vec![false; problem.cells.len()], path: Vec::new(), untried: Vec::new() };
    // Before there are tables, the start is the top corner, from which an open grid is filled without a miss.
    let offset = if guide.candidates.is_some() { rng.usize(..problem.cells.len()) } else { 0 };
    for start in (offset..problem.cells.len()).chain(0..offset) {
        effort.spend(1)?;
        if search.may_start(start) {
            search.enter(start, rng)?;
            while !search.path.is_empty() {
                if effort.turn_is_over() {
                    return Ok(());
                }
                search.advance(room.as_deref_mut(), rng, effort)?;
            }
        }
    }
    Err(Verdict::Impossible(None))
}

impl Search<'_> {
    /// The step of the word that lies `depth` cells from the starting end.
    fn step(&self, depth: usize) -> usize {
        if self.guide.backwards { self.problem.word.len() - 1 - depth } else { depth }
    }

    fn may_start(&self, cell: usize) -> bool {
        self.fits(0, cell) && self.guide.first_colours[(self.problem.colour(cell) + self.step(0)) % 2]
    }

    fn fits(&self, depth: usize, cell: usize) -> bool {
        let step = self.step(depth);
        self.problem.cells[cell] == self.problem.word[step]
            && !self.used[cell]
            && self.guide.candidates.is_none_or(|candidates| candidates.allow(step, cell))
    }

    /// Adds `cell` to the path and ranks the moves from it.
    fn enter(&mut self, cell: usize, rng: &mut Rng) -> OrVerdict {
        let (problem, untried_from) = (self.problem, self.untried.len());
        self.used[cell] = true;
        self.path.push(Step { cell, untried_from, turned_back: false });
        let depth = self.path.len();
        if depth == problem.word.len() {
            return Err(Verdict::Found((0..depth).map(|step| self.path[self.step(step)].cell).collect()));
        }
        for next in problem.neighbours(cell) {
            if self.fits(depth, next) {
                let is_exit = |&exit: &usize| depth + 1 < problem.word.len() && self.fits(depth + 1, exit);
                let exits = problem.neighbours(next).filter(is_exit).count() as u32;
                let tie_break = if self.guide.candidates.is_some() { rng.u8(..) } else { 0 };
                self.untried.push((exits << 8 | u32::from(tie_break), next));
            }
        }
        self.untried[untried_from..].sort_unstable_by(|a, b| b.cmp(a));
        Ok(())
    }

    /// Makes the next move from the end of the path, or takes the last one back.
    fn advance(&mut self, room: Option<&mut Room>, rng: &mut Rng, effort: &mut Effort) -> OrVerdict {
        effort.spend(effort::MOVE)?;
        let needed = self.problem.word.len() + 1 - self.path.len();
        let Some(last) = self.path.last_mut() else { return Ok(()) };
        if self.untried.len() > last.untried_from
            && last.turned_back
            && let Some(room) = room
            && !room.suffices(last.cell, needed, &self.used, effort)?
        {
            self.untried.truncate(last.untried_from);
        }
        if self.untried.len() > last.untried_from
            && let Some((_, next)) = self.untried.pop()
        {
            last.turned_back = true;
            return self.enter(next, rng);
        }
        self.used[last.cell] = false;
        self.path.pop();
        Ok(())
    }
}
