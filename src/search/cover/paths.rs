//! The paths of one word, as many as a cover has time and memory for.

use super::{Cutoff, Deadline};
use crate::search::Solver;
use crate::{Answer, Grid, Match, Rules};

/// The word's answer with up to `most` paths, and why it lacks the others if it does.
pub(super) fn of_word(
    grid: &Grid,
    rules: &Rules,
    word: &str,
    most: usize,
    deadline: Deadline,
) -> (Answer, Option<Cutoff>) {
    // A hard word must leave time for the others, and for the cover.
    let time_limit = deadline.time_left().map(|left| left / 2);
    let rules = rules.max_matches(Some(most as u64 + 1)).time_limit(time_limit);
    let mut answer = Solver::new(grid, &rules).solve(&[word]).answers.remove(0);
    let cutoff = if answer.matches.len() > most {
        Some(Cutoff::Paths(word.into()))
    } else {
        (!answer.complete).then_some(Cutoff::Time)
    };
    answer.matches.truncate(most);
    (answer, cutoff)
}

/// The numbers of a path's cells in reading order, sorted. Two paths over the same cells are one place.
pub(super) fn place(grid: &Grid, path: &Match) -> Vec<usize> {
    let mut cells: Vec<usize> = path.cells().map(|at| at.row * grid.columns() + at.column).collect();
    cells.sort_unstable();
    cells
}
