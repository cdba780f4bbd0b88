//! One answer to a Strands board.

use crate::{Grid, Solution};

/// One way to cover the board.
pub(crate) struct Guess {
    /// The spangram, then the other words by their first cell. Each has one path, and is spelled as the grid has it.
    pub solution: Solution,
    /// The words that the spangram is made of.
    pub spangram_parts: Vec<String>,
}

impl Guess {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.solution.answers.iter().map(|answer| &*answer.word)
    }

    pub fn spangram(&self) -> &str {
        &self.solution.answers[0].word
    }

    /// Its words that the other guess lacks.
    pub fn words_not_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        self.words().filter(|&word| other.words().all(|theirs| theirs != word))
    }

    /// For a hint: cuts each word that the player does not know down to its first letter, as in `C…`.
    pub fn conceal(&mut self, grid: &Grid, is_known: impl Fn(&str) -> bool) {
        for answer in self.solution.answers.iter_mut().filter(|answer| !is_known(&answer.word)) {
            answer.word = format!("{}…", grid.get(answer.matches[0].start()).unwrap_or_default());
        }
        self.spangram_parts = vec![self.spangram().into()];
    }
}
