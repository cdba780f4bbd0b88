//! The letters that no match takes.

use std::collections::HashSet;
use std::io;

use crate::search::Solver;
use crate::solution::Sink;
use crate::{Answer, Grid, Match, Position, Rules, Solution};

/// How many of a word's paths are looked at for one over other cells.
const MOST_PATHS: u64 = 1000;

/// The letters that no match covers, in reading order. They often spell a message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leftover {
    /// The cells as written, end to end.
    pub letters: String,
    /// The words that lie in several places, of which the puzzle's maker may have meant only one.
    pub ambiguous: Vec<String>,
}

impl Solution {
    /// The letters that these answers leave over in the grid that was searched, under the rules that it was searched by.
    ///
    /// # Panics
    ///
    /// If the answers were found in a grid of another size.
    pub fn leftover(&self, grid: &Grid, rules: &Rules) -> Leftover {
        let mut matches = self.answers.iter().flat_map(|answer| &answer.matches);
        assert!(matches.all(|found| found.grid_size() == grid.size()), "the solution is of another grid");
        let mut marks = Leftover::marks(grid);
        self.replay(&mut marks).expect("marking cannot fail");
        marks.weigh_other_paths(rules);
        marks.leftover()
    }
}

impl Leftover {
    /// For answers whose paths are settled, so that no others need be weighed.
    pub(crate) fn new(grid: &Grid, solution: &Solution) -> Self {
        let mut marks = Self::marks(grid);
        solution.replay(&mut marks).expect("marking cannot fail");
        marks.leftover()
    }

    /// A sink that works them out as the matches come, in memory that does not grow with their number.
    pub(crate) fn marks(grid: &Grid) -> Marks<'_> {
        Marks {
            grid,
            takers: vec![FREE; grid.size().cells()],
            last: FREE,
            matches: 0,
            words: Vec::new(),
            paths: Vec::new(),
        }
    }
}

/// What a cell is marked with if no match covers it,
const FREE: u32 = 0;
/// and if several do.
const SHARED: u32 = u32::MAX;

pub(crate) struct Marks<'g> {
    grid: &'g Grid,
    /// For each cell, the number of the one match that covers it. Only a match that finds a free cell gets a number.
    takers: Vec<u32>,
    last: u32,
    /// How many matches the current word has had.
    matches: usize,
    words: Vec<MarkedWord>,
    /// The first path of each word, with the word's place in `words`.
    paths: Vec<(usize, Match)>,
}

struct MarkedWord {
    word: String,
    /// The number of its last match.
    last: u32,
    is_ambiguous: bool,
}

impl Marks<'_> {
    fn index(&self, at: Position) -> usize {
        at.row * self.grid.columns() + at.column
    }

    /// A search along paths stops at the first, so this looks for others that would leave other letters.
    pub fn weigh_other_paths(&mut self, rules: &Rules) {
        if self.paths.is_empty() {
            return;
        }
        let mut solver = Solver::new(self.grid, &rules.max_matches(Some(MOST_PATHS)).makers_spellings(true));
        solver.brief = true;
        for (number, shown) in &self.paths {
            let others = solver.solve(&[&self.words[*number].word]).answers.remove(0);
            // Where a brief search cannot rule another place out, the letters are not to be trusted.
            let differs = !others.complete || others.matches.iter().any(|other| self.changes_leftover(shown, other));
            self.words[*number].is_ambiguous |= differs;
        }
    }

    fn changes_leftover(&self, shown: &Match, other: &Match) -> bool {
        let cells: HashSet<Position> = other.cells().collect();
        let frees = |at: Position| self.takers[self.index(at)] != SHARED && !cells.contains(&at);
        shown.cells().any(frees) || cells.iter().any(|&at| self.takers[self.index(at)] == FREE)
    }

    pub fn leftover(self) -> Leftover {
        let mut takes_a_letter = vec![false; self.last as usize + 1];
        let mut letters = String::new();
        for (at, &taker) in self.grid.size().positions().zip(&self.takers) {
            match taker {
                FREE => letters.extend(self.grid.get(at)),
                SHARED => {}
                _ => takes_a_letter[taker as usize] = true,
            }
        }
        let (mut ambiguous, mut first) = (Vec::new(), 1);
        for MarkedWord { word, last, is_ambiguous } in self.words {
            let own_places = takes_a_letter[first..=last as usize].iter().filter(|&&takes| takes).count();
            ambiguous.extend((is_ambiguous || own_places > 1).then_some(word));
            first = last as usize + 1;
        }
        Leftover { letters, ambiguous }
    }
}

impl Sink for Marks<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        self.matches += 1;
        if answer.is_suggestion && self.matches > 1 {
            return Ok(());
        }
        if self.matches == 1 && found.direction().is_none() && !answer.is_suggestion {
            self.paths.push((self.words.len(), found.clone()));
        }
        let number = self.last + 1;
        for at in found.cells() {
            let index = self.index(at);
            self.takers[index] = match self.takers[index] {
                taker if taker == FREE || taker == number => {
                    self.last = number;
                    number
                }
                _ => SHARED,
            };
        }
        Ok(())
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        let matches = std::mem::take(&mut self.matches);
        if matches > 0 {
            let is_ambiguous = answer.omitted > 0 || (answer.is_suggestion && matches > 1);
            self.words.push(MarkedWord { word: answer.word.clone(), last: self.last, is_ambiguous });
        }
        Ok(())
    }
}
