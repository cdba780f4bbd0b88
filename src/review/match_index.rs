//! Which matches lie on which cells.

use std::collections::HashMap;

use crate::{Answer, Match, Position};

/// The matches that pass through each cell, each with the number of its answer.
pub(crate) struct MatchIndex<'s> {
    answers: &'s [Answer],
    through: HashMap<Position, Vec<(usize, &'s Match)>>,
}

impl<'s> MatchIndex<'s> {
    pub fn new(answers: &'s [Answer]) -> Self {
        let mut through: HashMap<_, Vec<_>> = HashMap::new();
        for (number, answer) in answers.iter().enumerate() {
            for found in &answer.matches {
                found.cells().for_each(|at| through.entry(at).or_default().push((number, found)));
            }
        }
        Self { answers, through }
    }

    /// A word of at least `cells` cells that has every cell of `inner` in one of its matches.
    pub fn host(&self, inner: &Match, cells: usize) -> Option<&'s Answer> {
        let holds = |&&(_, outer): &&(usize, &Match)| {
            let passes =
                |at| self.through.get(&at).is_some_and(|here| here.iter().any(|&(_, m)| std::ptr::eq(m, outer)));
            outer.cell_count() >= cells && inner.cells().all(passes)
        };
        self.through.get(&inner.start())?.iter().find(holds).map(|&(number, _)| &self.answers[number])
    }

    /// A longer word that `inner` lies inside.
    pub fn longer_host(&self, inner: &Match) -> Option<&'s Answer> {
        self.host(inner, inner.cell_count() + 1)
    }
}
