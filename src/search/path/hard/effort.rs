//! Counts work in steps of some ten nanoseconds, shares it out, and looks at the clock now and then.

use super::{OrVerdict, Verdict};

/// A fifth of a millisecond, beside which a look at the clock costs nothing.
const STEPS_BETWEEN_LOOKS: u64 = 20_000;

// What the larger pieces of work are charged, in steps. They need only be roughly right.

/// Ranking a cell's neighbours and moving to one.
pub(super) const MOVE: usize = 16;
/// The same without checking the tables of candidates.
pub(super) const GREEDY_MOVE: usize = 8;
/// Finding the successors of a node of the walk graph.
pub(super) const UNFOLDING: usize = 16;
/// Looking for a node with the same successors.
pub(super) const MERGING: usize = 6;
/// A plain pass over a path gets through about so many cells in one step.
pub(super) const CELLS_A_STEP: usize = 8;
/// Reversing is quicker still.
pub(super) const REVERSED_A_STEP: usize = 16;

pub(super) struct Effort<'a> {
    out_of_time: &'a dyn Fn() -> bool,
    spent: u64,
    next_look: u64,
    turn_ends: u64,
}

impl<'a> Effort<'a> {
    pub(super) fn new(out_of_time: &'a dyn Fn() -> bool) -> Self {
        Self { out_of_time, spent: 0, next_look: 0, turn_ends: u64::MAX }
    }

    /// Records work, and ends the search if time is up.
    pub(super) fn spend(&mut self, steps: usize) -> OrVerdict {
        self.spent += steps as u64;
        if self.spent >= self.next_look {
            self.next_look = self.spent + STEPS_BETWEEN_LOOKS;
            if (self.out_of_time)() {
                return Err(Verdict::OutOfTime);
            }
        }
        Ok(())
    }

    /// Starts a strategy's turn.
    pub(super) fn allow(&mut self, steps: u64) -> &mut Self {
        self.turn_ends = self.spent.saturating_add(steps);
        self
    }

    pub(super) fn turn_is_over(&self) -> bool {
        self.spent >= self.turn_ends
    }
}
