//! Compares a key with its puzzle: first the letters, then the marks.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::Arc;

use super::letters::{Alignment, Letters};
use super::{BookKey, BookPuzzle, SAME_GRID};
use crate::grid::GridBuilder;
use crate::review::finding::{Fault, Finding, KeyCopy, KeyFlaw};
use crate::{Answer, Grid, Match, Position, Status};

/// A key that lacks more of the puzzle's letters than this means to show only the answers.
const MOST_LACKING_BY_MISTAKE: f64 = 0.1;
/// Marks on more of the filler than this pick out the filler, or nothing.
const MOST_FILLER_MARKED: f64 = 0.8;

type Cells = HashSet<Position>;

/// A key laid on its puzzle. All cells are the puzzle's.
pub(super) struct Overlay<'a> {
    entry: &'a BookPuzzle<'a>,
    key: &'a BookKey<'a>,
    puzzle_letters: &'a Letters,
    key_letters: &'a Letters,
    alignment: Alignment,
    /// The cells of every place of every word.
    answer_cells: Cells,
    shows_only_answers: bool,
    /// Made for the first finding.
    copy: OnceCell<Arc<KeyCopy>>,
}

/// What a key's marks say about its puzzle's words.
pub(super) enum Marks {
    /// They are plain, and leave out the words of these findings.
    Clear(Vec<Finding>),
    /// They leave out most words. They are wrong, or of a style that is not understood, such as a ring on each first
    /// letter.
    Doubtful(Vec<Finding>),
    Missing,
}

impl<'a> Overlay<'a> {
    pub fn new(entry: &'a BookPuzzle, puzzle_letters: &'a Letters, key: &'a BookKey, key_letters: &'a Letters) -> Self {
        let alignment = key_letters.align(puzzle_letters);
        let answer_cells: Cells =
            entry.solution.answers.iter().flat_map(|answer| &answer.matches).flat_map(Match::cells).collect();
        let (shown, lacking): (Vec<Position>, Vec<Position>) =
            puzzle_letters.filled().map(|(at, _)| at).partition(|&at| key_letters.get(alignment.in_key(at)).is_some());
        let lacks_many = lacking.len() as f64 > MOST_LACKING_BY_MISTAKE * (shown.len() + lacking.len()) as f64;
        let lacks_all_filler = !lacking.is_empty() && shown.iter().all(|at| answer_cells.contains(at));
        let shows_only_answers = lacks_many || lacks_all_filler;
        Self {
            entry,
            key,
            puzzle_letters,
            key_letters,
            alignment,
            answer_cells,
            shows_only_answers,
            copy: OnceCell::new(),
        }
    }

    /// Whether the key is of this grid at all, though perhaps with slips.
    pub fn is_same_grid(&self) -> bool {
        self.alignment.likeness >= SAME_GRID
    }

    pub fn finding(&self, word: &str, flaw: KeyFlaw, places: Vec<Match>) -> Finding {
        Finding::new(word, self.fault(flaw), places)
    }

    fn fault(&self, flaw: KeyFlaw) -> Fault {
        Fault::WrongKey { key: Arc::clone(self.copy.get_or_init(|| Arc::new(self.copy_key()))), flaw }
    }

    fn copy_key(&self) -> KeyCopy {
        let BookKey { place, page, grid, marked, .. } = self.key;
        let (grid, marked) = match self.on_puzzle_cells() {
            Some(padded) => (padded, marked.iter().map(|&at| self.alignment.in_puzzle(at)).collect()),
            None => ((*grid).clone(), marked.to_vec()),
        };
        KeyCopy { place: place.clone(), page: *page, grid, marked }
    }

    /// The key with the rows and columns that it lacks.
    fn on_puzzle_cells(&self) -> Option<Grid> {
        if !self.is_same_grid() || self.is_larger() {
            return None;
        }
        let mut builder = GridBuilder::default();
        for row in 0..self.puzzle_letters.size.rows {
            builder.push_row(
                (0..self.puzzle_letters.size.columns).map(|column| self.key_tile(Position::new(row, column))),
            );
        }
        builder.finish().ok()
    }

    fn key_tile(&self, at: Position) -> Option<&str> {
        self.key.grid.get(self.alignment.in_key(at))
    }

    /// Whether the key has letters outside the puzzle.
    fn is_larger(&self) -> bool {
        self.key_letters.filled().count() > self.shown().count()
    }

    /// The finding on the letters, if they differ anywhere but in the puzzle's `gaps`.
    pub fn wrong_letters(&self, gaps: &[Position]) -> Option<Finding> {
        let grid = &self.entry.puzzle.grid;
        if self.is_larger() {
            return Some(self.finding("", KeyFlaw::Larger, Vec::new()));
        }
        let differs = |&at: &Position| match self.key_letters.get(self.alignment.in_key(at)) {
            None if self.shows_only_answers => false,
            letter => letter != self.puzzle_letters.get(at) && gaps.binary_search(&at).is_err(),
        };
        let cells: Vec<Position> = grid.size().positions().filter(differs).collect();
        let text = |tile: Option<&str>| tile.unwrap_or_default().to_string();
        let letters = cells.iter().map(|&at| (text(self.key_tile(at)), text(grid.get(at))));
        (!cells.is_empty()).then(|| Finding::at_cells(grid, self.fault(KeyFlaw::Letters(letters.collect())), &cells))
    }

    pub fn marks(&self) -> Marks {
        if self.is_larger() {
            return Marks::Missing;
        }
        let marked = self.marked();
        if marked.is_empty() {
            return Marks::Missing;
        }
        let found: Vec<&Answer> =
            self.entry.solution.answers.iter().filter(|answer| answer.status == Status::Found).collect();
        let is_marked = |found: &Match| found.cells().all(|at| marked.contains(&at));
        // Where some places were not looked at, one of those may be the marked one.
        let is_left_out =
            |answer: &&&Answer| answer.complete && answer.omitted == 0 && !answer.matches.iter().any(is_marked);
        let left_out = found.iter().filter(is_left_out);
        let findings: Vec<Finding> = left_out
            .map(|answer| self.finding(&answer.word, KeyFlaw::Unmarked, answer.matches[..1].to_vec()))
            .collect();
        if self.shows_only_answers || 2 * findings.len() <= found.len() {
            Marks::Clear(findings)
        } else {
            Marks::Doubtful(findings)
        }
    }

    /// The cells in which the key has a letter.
    fn shown(&self) -> impl Iterator<Item = Position> {
        self.puzzle_letters.size.positions().filter(|&at| self.key_letters.get(self.alignment.in_key(at)).is_some())
    }

    /// The cells that the key picks out: by showing only them, by marks, or else by capitals among small letters.
    fn marked(&self) -> Cells {
        if self.shows_only_answers {
            return self.shown().collect();
        }
        let marks: Cells = self.key.marked.iter().copied().collect();
        let is_capital = |at| self.key.grid.get(at).is_some_and(|tile| !tile.starts_with(char::is_lowercase));
        let has_own_case = self.shown().any(|at| self.key_tile(at) != self.entry.puzzle.grid.get(at));
        let is_picked =
            |at: Position| if marks.is_empty() { has_own_case && is_capital(at) } else { marks.contains(&at) };
        let (picked, rest): (Cells, Cells) = self.shown().partition(|&at| is_picked(self.alignment.in_key(at)));
        // Some keys shade or grey the filler instead.
        let filler = self.shown().filter(|at| !self.answer_cells.contains(at)).count();
        let picked_filler = picked.difference(&self.answer_cells).count();
        if picked_filler as f64 > MOST_FILLER_MARKED * filler as f64 { rest } else { picked }
    }
}
