//! Finds words in a grid.

mod path;

use crate::fold::{Folding, without_joiners};
use crate::{Direction, Grid};

/// For each word, whether it lies on a straight line, whatever its case, accents and punctuation.
pub(crate) fn turn_up(grid: &Grid, words: &[&str]) -> Vec<bool> {
    let folding = Folding { case: true, accents: true };
    let size = grid.size();
    let lies_in_grid = |word: &&str| {
        let key = folding.key(&without_joiners(word)).into_owned();
        size.positions().any(|start| {
            Direction::ALL.iter().any(|&direction| {
                let mut rest = key.as_str();
                std::iter::successors(Some(start), |&at| size.step(at, direction, false))
                    .map_while(|at| {
                        rest = rest.strip_prefix(&*folding.key(grid.get(at)?))?;
                        Some(rest)
                    })
                    .any(str::is_empty)
            })
        })
    };
    words.iter().map(lies_in_grid).collect()
}
