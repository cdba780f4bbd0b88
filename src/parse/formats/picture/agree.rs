//! Lets the list and the grid correct each other, where the picture leaves doubt and only there.
//!
//! Every departure from the likeliest reading, of a cell or of a word, costs the logarithm of the odds against it.
//! A word is placed only within a budget that one clearly printed letter exceeds, so a typo stays a typo.

use std::collections::BTreeMap;

use super::letters::{Candidate, bare, capital};
use super::likeness;
use super::outline::{FEWEST_HOLES, Sheet};
use super::trellis::{Prefix, Trellis, key};
use crate::grid::Size;
use crate::parse::note::PictureNote;
use crate::{Direction, Position};

/// What a word may cost: this much a letter, up to a limit. Short words turn up by chance.
const BUDGET_PER_LETTER: f32 = 1.2;
const BUDGET: f32 = 6.0;
const BONUS_PER_LETTER: f32 = 0.65;
/// A cell that no word confirms is reported below this confidence.
const SURE: f32 = 0.8;
/// Above this confidence a cell serves as a model of its letter, and within this difference another is like it.
const MODEL: f32 = 0.97;
const ALIKE: f32 = 0.15;
const MOST_MODELS: usize = 8;
const MOST_COMPARED: usize = 200;

struct Square {
    /// Each with its slot in a trellis. The first is the present reading.
    candidates: Vec<(Candidate, usize)>,
    confidence: f32,
    confirmed: bool,
}

/// The grid while it is being settled.
pub(super) struct Board {
    size: Size,
    squares: Vec<Option<Square>>,
    corrections: Vec<PictureNote>,
}

/// Where a word lies, and the letter that it takes each cell for.
#[derive(Clone)]
pub(super) struct Placement {
    pub cells: Vec<(Position, char)>,
    pub cost: f32,
}

impl Board {
    pub fn new(sheet: &Sheet) -> Self {
        let squares = sheet.cells.iter().map(|cell| {
            let guess = &cell.as_ref()?.guess;
            let candidates =
                guess.candidates.iter().filter_map(|&option| Some((option, key(option.letter)?))).collect();
            Some(Square { candidates, confidence: guess.confidence, confirmed: false })
        });
        Self { size: sheet.size, squares: squares.collect(), corrections: Vec::new() }
    }

    fn square(&self, at: Position) -> Option<&Square> {
        self.squares[at.row * self.size.columns + at.column].as_ref()
    }

    pub fn letter(&self, at: Position) -> Option<char> {
        self.square(at).map(|square| square.candidates[0].0.letter)
    }

    /// The likeliest straight line that the text may spell.
    pub fn place(&self, text: &Trellis) -> Option<Placement> {
        let (length, likelihood) = text.best();
        if length < 2 || length > self.size.rows.max(self.size.columns) + 2 || likelihood.ln() < -(length as f64) {
            return None;
        }
        // Text that is unsure of itself in several places may be wrong in several.
        let blur = (-3.0 * likelihood.ln() as f32).min(0.8 * length as f32);
        let budget = (BUDGET_PER_LETTER * (length - 1) as f32).min(BUDGET) + if length > 3 { blur } else { 0.0 };
        let mut hunt =
            Hunt { board: self, text, likelihood, budget, trail: Vec::new(), best: None, steps_left: 50_000 };
        let start = text.start();
        for at in self.size.positions() {
            hunt.enter(at, &Direction::ALL, &start, 0.0);
        }
        hunt.best
    }

    /// Whether some line spells the text but for one letter.
    pub fn nearly_has(&self, text: &str) -> bool {
        let letters: Vec<char> = text.chars().filter(|c| c.is_alphanumeric()).map(bare).collect();
        let slips = |start: Position, direction: Direction| {
            let line = std::iter::successors(Some(start), |&at| self.size.step(at, direction, false));
            letters.len() - line.zip(&letters).filter(|&(at, &want)| self.letter(at).map(bare) == Some(want)).count()
        };
        letters.len() >= 4 && self.size.positions().any(|at| Direction::ALL.iter().any(|&way| slips(at, way) <= 1))
    }

    /// Fixes the word's cells as it reads them, so that no later word can change them.
    pub fn confirm(&mut self, placement: &Placement, word: &str) {
        let mut spelled = word.chars().filter(|&character| key(character).is_some());
        for &(at, letter) in &placement.cells {
            let listed = spelled.next().map(capital);
            let Some(square) = &mut self.squares[at.row * self.size.columns + at.column] else { continue };
            let before = square.candidates[0].0.letter;
            // Where the grid leaves an accent in doubt, the list's is taken.
            let as_listed =
                |option: &&(Candidate, usize)| Some(capital(option.0.letter)) == listed && option.0.cost < BUDGET;
            let as_placed = |option: &&(Candidate, usize)| option.0.letter == letter;
            let options = &square.candidates;
            let Some(&(chosen, slot)) = options.iter().find(as_listed).or(options.iter().find(as_placed)) else {
                continue;
            };
            if chosen.letter != before {
                let (seen, read) = (before.into(), chosen.letter.into());
                self.corrections.push(PictureNote::CellFitsWord { at, seen, read, word: word.into() });
            }
            (square.candidates, square.confirmed) = (vec![(Candidate { cost: 0.0, ..chosen }, slot)], true);
        }
    }

    /// Gives each unsure cell the runner-up whose sure cells it clearly resembles most, if there is one.
    pub fn settle_by_likeness(&mut self, sheet: &Sheet) {
        let mut models: BTreeMap<char, Vec<&[f32]>> = BTreeMap::new();
        let mut unsure = Vec::new();
        for ((at, square), cell) in self.size.positions().zip(&mut self.squares).zip(&sheet.cells) {
            let (Some(square), Some(cell)) = (square, cell) else { continue };
            if square.confirmed || square.confidence > MODEL {
                models.entry(square.candidates[0].0.letter).or_default().push(&cell.patch);
            } else {
                unsure.push((at, square, cell));
            }
        }
        for (at, square, cell) in unsure.into_iter().take(MOST_COMPARED) {
            let difference = |(candidate, _): &(Candidate, usize)| {
                let models = models.get(&candidate.letter).filter(|_| candidate.cost < BUDGET)?;
                models.iter().take(MOST_MODELS).map(|model| likeness::difference(&cell.patch, model)).reduce(f32::min)
            };
            let differences: Vec<Option<f32>> = square.candidates.iter().take(4).map(difference).collect();
            let Some(&Some(present)) = differences.first() else { continue };
            let rivals = (0..).zip(differences).skip(1).filter_map(|(index, difference)| Some((index, difference?)));
            let closest = rivals.min_by(|a, b| a.1.total_cmp(&b.1));
            if let Some((index, _)) = closest.filter(|closest| closest.1 < (0.6 * present).min(ALIKE)) {
                let (before, after) = (square.candidates[0].0.letter, square.candidates[index].0.letter);
                self.corrections.push(PictureNote::CellMatchesOthers { at, seen: before.into(), read: after.into() });
                square.candidates.swap(0, index);
                square.confirmed = true;
            }
        }
    }

    /// Each correction, then each cell that is still in doubt.
    pub fn notes(&self) -> Vec<PictureNote> {
        let holes = self.squares.iter().filter(|square| square.is_none()).count();
        let doubt = |at: Position| {
            if self.square(at).is_none() && holes < FEWEST_HOLES {
                return Some(PictureNote::DoubtfulHole(at));
            }
            let square = self.square(at).filter(|square| !square.confirmed && square.confidence < SURE)?;
            let rival = square.candidates.get(1).filter(|rival| rival.0.cost < 3.0);
            let (read, rival) = (square.candidates[0].0.letter.into(), rival.map(|rival| rival.0.letter.into()));
            Some(PictureNote::DoubtfulCell { at, read, rival })
        };
        self.corrections.iter().cloned().chain(self.size.positions().filter_map(doubt)).collect()
    }
}

/// A depth-first search along every line, through each cell's runners-up, cut off at the budget.
struct Hunt<'a> {
    board: &'a Board,
    text: &'a Trellis,
    likelihood: f64,
    budget: f32,
    trail: Vec<(Position, char)>,
    best: Option<Placement>,
    /// Bounds the search when both the text and the grid are a blur.
    steps_left: usize,
}

impl Hunt<'_> {
    fn enter(&mut self, at: Position, directions: &[Direction], prefix: &Prefix, spent: f32) {
        let Some(square) = self.board.square(at) else { return };
        for &(candidate, slot) in &square.candidates {
            let spent = spent + candidate.cost;
            if spent >= self.budget || self.steps_left == 0 {
                break;
            }
            self.steps_left -= 1;
            let longer = self.text.extend(prefix, slot);
            let best = self.likelihood;
            let cost = |likelihood: f64| spent + (best / likelihood).ln().max(0.0) as f32;
            if cost(longer.likelihood) >= self.budget {
                continue;
            }
            self.trail.push((at, candidate.letter));
            let whole = cost(longer.whole());
            // A longer line is less likely to fit by chance, so LIBRARY beats the IBRARY inside it.
            let gain = |best: &Placement| {
                BONUS_PER_LETTER * (self.trail.len() as f32 - best.cells.len() as f32) + best.cost - whole
            };
            if self.trail.len() > 1 && whole < self.budget && self.best.as_ref().is_none_or(|best| gain(best) > 0.0) {
                self.best = Some(Placement { cells: self.trail.clone(), cost: whole });
            }
            for &direction in directions {
                if let Some(next) = self.board.size.step(at, direction, false) {
                    self.enter(next, &[direction], &longer, spent);
                }
            }
            self.trail.pop();
        }
    }
}
