//! What every reader hands over, whatever the input looked like.

use crate::Grid;

/// A grid, and what was written around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The heading above the grid, if there is one.
    pub title: Option<String>,
    /// The letters.
    pub grid: Grid,
    /// The words to find, as written and in order, repeats included. Empty if there is no list.
    pub words: Vec<String>,
    /// What a person should know about the reading: each repair and each doubt, a sentence each.
    pub notes: Vec<String>,
}

impl Puzzle {
    pub(crate) fn new(grid: Grid, words: Vec<String>) -> Self {
        Self { title: None, grid, words, notes: Vec::new() }
    }
}
