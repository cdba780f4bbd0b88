//! Which matches lie on which cells.

use std::collections::HashMap;

use crate::{Answer, Grid, Match, Position, Solution};

/// The matches that pass through each cell, each with the number of its answer.
pub(crate) struct Cover<'s> {
    answers: &'s [Answer],
    through: HashMap<Position, Vec<(usize, &'s Match)>>,
}

impl<'s> Cover<'s> {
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

/// The letters that no match covers, in reading order. They often spell a message.
pub(crate) struct Leftover<'s> {
    pub letters: String,
    /// The words that lie in several places, of which the puzzle's maker may have meant only one.
    pub ambiguous: Vec<&'s str>,
}

impl<'s> Leftover<'s> {
    pub fn new(grid: &Grid, solution: &'s Solution) -> Self {
        let index = |at: Position| at.row * grid.columns() + at.column;
        let mut covers = vec![0_u8; grid.size().cells()];
        for found in solution.answers.iter().flat_map(|answer| &answer.matches) {
            found.cells().for_each(|at| covers[index(at)] = covers[index(at)].saturating_add(1));
        }
        let letters =
            grid.size().positions().filter(|&at| covers[index(at)] == 0).filter_map(|at| grid.get(at)).collect();
        let takes_a_letter = |found: &&Match| found.cells().any(|at| covers[index(at)] == 1);
        let is_ambiguous = |answer: &&Answer| answer.matches.iter().filter(takes_a_letter).nth(1).is_some();
        Self { letters, ambiguous: solution.answers.iter().filter(is_ambiguous).map(|answer| &*answer.word).collect() }
    }
}
