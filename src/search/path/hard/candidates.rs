//! The cells on which each step of the word may still lie, narrowed by two rules until neither has more to say.

use super::effort::Effort;
use super::hashing::QuickMap;
use super::{MOST_TABULATED_CELLS, OrVerdict, Problem, Verdict};

/// The most pairs of a step and a cell that are listed, at four bytes each.
const MOST_PLACEMENTS: u64 = 1 << 24;

/// For each step, its cells in rising order; never none.
pub(super) struct Candidates(Vec<Vec<u32>>);

impl Candidates {
    /// Whether the lists for so many pairs of a step and a cell stay within bounds.
    pub(super) fn fit(problem: &Problem, placements: u64) -> bool {
        placements <= MOST_PLACEMENTS && problem.cells.len() <= MOST_TABULATED_CELLS
    }

    /// Ends the search if some step is left without a cell.
    pub(super) fn narrow(problem: &Problem, first_colours: [bool; 2], effort: &mut Effort) -> OrVerdict<Self> {
        let mut candidates = Self::by_tile(problem, effort)?;
        candidates.0[0].retain(|&cell| first_colours[problem.colour(cell as usize)]);
        loop {
            for _ in ["forwards", "backwards"] {
                candidates.keep_linked(problem, effort)?;
                candidates.0.reverse();
            }
            if candidates.0.iter().any(Vec::is_empty) {
                return Err(Verdict::Impossible(None));
            }
            if !candidates.drop_claimed(problem, effort)? {
                return Ok(candidates);
            }
        }
    }

    pub(super) fn of(&self, step: usize) -> &[u32] {
        &self.0[step]
    }

    pub(super) fn allow(&self, step: usize, cell: usize) -> bool {
        self.0[step].binary_search(&(cell as u32)).is_ok()
    }

    fn by_tile(problem: &Problem, effort: &mut Effort) -> OrVerdict<Self> {
        let mut cells: QuickMap<u32, Vec<u32>> = problem.word.iter().map(|&tile| (tile, Vec::new())).collect();
        for (cell, tile) in problem.cells.iter().enumerate() {
            effort.spend(1)?;
            if let Some(cells) = cells.get_mut(tile) {
                cells.push(cell as u32);
            }
        }
        let lists = problem.word.iter().map(|tile| effort.spend(cells[tile].len()).map(|()| cells[tile].clone()));
        Ok(Self(lists.collect::<OrVerdict<_>>()?))
    }

    /// **Links.** A step's cell touches a candidate of the step before.
    fn keep_linked(&mut self, problem: &Problem, effort: &mut Effort) -> OrVerdict {
        // For each cell, the latest step of which it may be the predecessor.
        let mut precedes = vec![0; problem.cells.len()];
        for step in 1..self.0.len() {
            for &cell in &self.0[step - 1] {
                precedes[cell as usize] = step as u32;
            }
            let mut kept = Vec::with_capacity(self.0[step].len());
            for &cell in &self.0[step] {
                effort.spend(2)?;
                if problem.neighbours(cell as usize).any(|before| precedes[before] == step as u32) {
                    kept.push(cell);
                }
            }
            self.0[step] = kept;
        }
        Ok(())
    }

    /// **Claims.** A step with one cell left takes it from all other steps. Tells whether any lost a cell.
    fn drop_claimed(&mut self, problem: &Problem, effort: &mut Effort) -> OrVerdict<bool> {
        let mut claimed = vec![false; problem.cells.len()];
        for cells in &self.0 {
            if let [cell] = cells[..]
                && std::mem::replace(&mut claimed[cell as usize], true)
            {
                return Err(Verdict::Impossible(None));
            }
        }
        let mut dropped = false;
        for cells in self.0.iter_mut().filter(|cells| cells.len() > 1) {
            let before = cells.len();
            effort.spend(before)?;
            cells.retain(|&cell| !claimed[cell as usize]);
            dropped |= cells.len() < before;
        }
        Ok(dropped)
    }
}
