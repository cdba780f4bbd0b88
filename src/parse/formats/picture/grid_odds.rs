//! The grid as the network saw it, with each cell's runners-up. It and the list correct each other where the picture
//! leaves doubt, and only there.
//!
//! Every departure from the likeliest reading, of a cell or of a word, costs the logarithm of the odds against it.
//! A word is placed only within a budget that one clearly printed letter exceeds, so a typo stays a typo.

use std::collections::BTreeMap;

use super::alphabet::{Alphabet, Script, UNKNOWN, bare};
use super::cells::Cell;
use super::letters::text_of;
use super::likeness;
use super::outline::{FEWEST_HOLES, FoundGrid};
use super::text_odds::{Prefix, TextOdds, slot_of};
use crate::grid::Size;
use crate::parse::note::PictureNote;
use crate::{Direction, Position};

/// What a word may cost: this much a letter, up to a limit.
const BUDGET_PER_LETTER: f32 = 1.2;
const BUDGET: f32 = 6.0;
/// Text that is unsure of itself in several places may be wrong in several. So its budget grows by this many times the
/// cost of its own likeliest reading, up to so much a letter.
const BLUR_ALLOWANCE: f32 = 3.0;
const BLUR_ALLOWANCE_PER_LETTER: f32 = 0.8;
/// A word so short that any grid may hold it can still cost this much: it is then all but the likeliest reading.
const LEAST_BUDGET: f32 = 0.7;
/// What a word pays, on top of its odds, for each letter that the picture seems to show and it lacks.
const TRIMMING_PRICE: f32 = 1.5;
/// A longer line is less likely to fit by chance, so LIBRARY beats the IBRARY inside it.
const BONUS_PER_LETTER: f32 = 0.65;
/// The logarithm of the odds against two letters being the same by chance: about 1 in 18.
const SURPRISE_PER_LETTER: f32 = 2.9;
/// A fit with this evidence is chance about one time in eight: four letters in a usual grid, and not three.
pub(super) const BEYOND_CHANCE: f32 = 2.0;
/// Bounds the search when both the text and the grid are a blur.
const MOST_STEPS: usize = 50_000;
/// A cell that no word confirms is reported below this confidence, with its runner-up if that costs less than this.
const SURE: f32 = 0.8;
const CLOSE_RIVAL: f32 = 3.0;
/// It is reported too if it is this likely to be a letter of no known alphabet.
const STRANGE: f32 = 0.4;
/// Above this confidence a cell serves as a model of its letter, and within this difference another is like it.
const MODEL: f32 = 0.97;
const ALIKE: f32 = 0.15;
/// A runner-up replaces a cell's letter if it differs from its models by less than this share of what the letter does.
const MUCH_CLOSER: f32 = 0.6;
/// Bounds on the comparing.
const MOST_MODELS: usize = 8;
const MOST_RIVALS: usize = 3;
const MOST_COMPARED: usize = 200;

#[derive(Clone, Copy)]
struct Choice {
    letter: char,
    cost: f32,
    /// A tile has none, so no word is placed through it.
    slot: Option<usize>,
}

struct CellOdds {
    /// The first is the present reading.
    choices: Vec<Choice>,
    confidence: f32,
    is_strange: bool,
    is_confirmed: bool,
}

impl CellOdds {
    fn new(Cell { guess, .. }: &Cell, alphabet: &Alphabet) -> Self {
        let choices = guess.candidates.iter().map(|candidate| Choice {
            letter: candidate.letter,
            cost: candidate.cost,
            slot: slot_of(candidate.letter),
        });
        let is_strange = guess.strangeness > STRANGE || alphabet.is_foreign(guess.letter());
        Self { choices: choices.collect(), confidence: guess.confidence, is_strange, is_confirmed: false }
    }

    fn letter(&self) -> char {
        self.choices[0].letter
    }

    fn doubt(&self, at: Position) -> Option<PictureNote> {
        let known = self.choices.iter().filter(|choice| choice.letter != UNKNOWN);
        let mut close = known.filter(|choice| choice.cost < CLOSE_RIVAL).map(|choice| text_of(choice.letter));
        if self.letter() == UNKNOWN {
            return Some(PictureNote::UnknownLetter { at, nearest: close.next() });
        }
        let is_doubtful = self.is_strange || !self.is_confirmed && self.confidence < SURE;
        is_doubtful.then(|| PictureNote::DoubtfulCell { at, read: text_of(self.letter()), rival: close.nth(1) })
    }
}

pub(super) struct GridOdds {
    size: Size,
    pub alphabet: &'static Alphabet,
    cells: Vec<Option<CellOdds>>,
    corrections: Vec<PictureNote>,
}

/// Where a word lies, and the letter that it takes each cell for.
#[derive(Clone)]
pub(super) struct Placement {
    pub cells: Vec<(Position, char)>,
    pub cost: f32,
    /// The logarithm of the odds against so good a fit by chance. Below 0, it is to be expected.
    pub evidence: f32,
}

impl GridOdds {
    pub fn new(grid: &FoundGrid) -> Self {
        let alphabet = grid.writing.alphabet;
        let cells = grid.cells.iter().map(|cell| cell.as_ref().map(|cell| CellOdds::new(cell, alphabet))).collect();
        Self { size: grid.size, alphabet, cells, corrections: Vec::new() }
    }

    fn cell(&self, at: Position) -> Option<&CellOdds> {
        self.cells[at.row * self.size.columns + at.column].as_ref()
    }

    pub fn letter(&self, at: Position) -> Option<char> {
        self.cell(at).map(CellOdds::letter)
    }

    /// The logarithm of the odds against some line spelling a given word of this length by chance.
    fn surprise(&self, letters: usize) -> f32 {
        let lines = self.size.cells() * Direction::ALL.len();
        SURPRISE_PER_LETTER * letters as f32 - (lines as f32).ln()
    }

    /// The likeliest straight line that the text may spell.
    pub fn place(&self, text: &TextOdds) -> Option<Placement> {
        let (length, likelihood) = text.best();
        let own_cost = -likelihood.ln() as f32;
        if length < 2 || length > self.size.rows.max(self.size.columns) + 2 || own_cost > length as f32 {
            return None;
        }
        let blur = (BLUR_ALLOWANCE * own_cost).min(BLUR_ALLOWANCE_PER_LETTER * length as f32);
        let budget = (BUDGET_PER_LETTER * (length - 1) as f32).min(BUDGET) + blur;
        let mut search = LineSearch {
            grid: self,
            text,
            length,
            likelihood,
            budget,
            trail: Vec::new(),
            best: None,
            steps_left: MOST_STEPS,
        };
        let start = text.start();
        for at in self.size.positions() {
            search.enter(at, &Direction::ALL, &start, 0.0);
        }
        search.best
    }

    /// Whether some line spells the text but for one letter, and hardly by chance.
    pub fn nearly_has(&self, text: &str) -> bool {
        let letters: Vec<char> = text.chars().filter(|c| c.is_alphanumeric()).map(bare).collect();
        if letters.is_empty() || self.surprise(letters.len() - 1) - (letters.len() as f32).ln() < BEYOND_CHANCE {
            return false;
        }
        let fits = |start: Position, direction: Direction| {
            let mut line = std::iter::successors(Some(start), |&at| self.size.step(at, direction, false));
            let mut slips =
                letters.iter().filter(|&&want| line.next().and_then(|at| self.letter(at)).map(bare) != Some(want));
            slips.nth(1).is_none()
        };
        self.size.positions().any(|at| Direction::ALL.iter().any(|&direction| fits(at, direction)))
    }

    /// Fixes the word's cells as it reads them, so that no later word can change them.
    pub fn confirm(&mut self, placement: &Placement, word: &str) {
        let alphabet = self.alphabet;
        let listed = word.chars().filter(|&character| slot_of(character).is_some());
        for (&(at, placed), listed) in placement.cells.iter().zip(listed) {
            let Some(cell) = &mut self.cells[at.row * self.size.columns + at.column] else { continue };
            // Where the grid leaves an accent in doubt, the list's is taken. Greek capitals go without theirs.
            let accent_budget = if alphabet.script == Script::Greek { 0.0 } else { CLOSE_RIVAL };
            let placed_cost = cell.choices.iter().find(|choice| choice.letter == placed).map_or(0.0, |it| it.cost);
            let as_listed = cell.choices.iter().find(|choice| {
                alphabet.capital(choice.letter) == alphabet.capital(listed) && choice.cost < placed_cost + accent_budget
            });
            let Some(&chosen) = as_listed.or(cell.choices.iter().find(|choice| choice.letter == placed)) else {
                continue;
            };
            if chosen.letter != cell.letter() {
                let (seen, read) = (text_of(cell.letter()), text_of(chosen.letter));
                self.corrections.push(PictureNote::CellFitsWord { at, seen, read, word: word.into() });
                cell.is_strange = false;
            }
            (cell.choices, cell.is_confirmed) = (vec![Choice { cost: 0.0, ..chosen }], true);
        }
    }

    /// Gives each unsure cell the runner-up whose sure cells it clearly resembles most, if there is one.
    pub fn correct_by_likeness(&mut self, grid: &FoundGrid) {
        let mut models: BTreeMap<char, Vec<&[f32]>> = BTreeMap::new();
        let mut unsure = Vec::new();
        for ((at, odds), cell) in self.size.positions().zip(&mut self.cells).zip(&grid.cells) {
            let (Some(odds), Some(cell)) = (odds, cell) else { continue };
            if odds.is_confirmed || odds.confidence > MODEL {
                models.entry(odds.letter()).or_default().push(&cell.patch);
            } else {
                unsure.push((at, odds, cell));
            }
        }
        for (at, odds, cell) in unsure.into_iter().take(MOST_COMPARED) {
            if let Some(index) = closer_rival(&odds.choices, &cell.patch, &models) {
                let (seen, read) = (text_of(odds.letter()), text_of(odds.choices[index].letter));
                self.corrections.push(PictureNote::CellMatchesOthers { at, seen, read });
                odds.choices.swap(0, index);
                (odds.is_confirmed, odds.is_strange) = (true, false);
            }
        }
    }

    /// Each correction, then each cell that is still in doubt.
    pub fn notes(&self) -> Vec<PictureNote> {
        let is_shaped = self.cells.iter().filter(|cell| cell.is_none()).count() >= FEWEST_HOLES;
        let doubt = |at: Position| match self.cell(at) {
            Some(cell) => cell.doubt(at),
            None => (!is_shaped).then_some(PictureNote::DoubtfulHole(at)),
        };
        self.corrections.iter().cloned().chain(self.size.positions().filter_map(doubt)).collect()
    }
}

/// The index of the runner-up whose models the patch resembles much more than those of the first choice.
fn closer_rival(choices: &[Choice], patch: &[f32], models: &BTreeMap<char, Vec<&[f32]>>) -> Option<usize> {
    let difference = |choice: &Choice| {
        let models = models.get(&choice.letter).filter(|_| choice.cost < BUDGET)?;
        models.iter().take(MOST_MODELS).map(|model| likeness::difference(patch, model)).reduce(f32::min)
    };
    let present = difference(&choices[0])?;
    let rivals = choices.iter().enumerate().skip(1).take(MOST_RIVALS);
    let closest = rivals.filter_map(|(index, it)| Some((index, difference(it)?))).min_by(|a, b| a.1.total_cmp(&b.1))?;
    (closest.1 < (MUCH_CLOSER * present).min(ALIKE)).then_some(closest.0)
}

/// A depth-first search along every line, through each cell's runners-up, cut off at the budget.
struct LineSearch<'a> {
    grid: &'a GridOdds,
    text: &'a TextOdds,
    /// The length and the probability of the text's likeliest reading.
    length: usize,
    likelihood: f64,
    budget: f32,
    trail: Vec<(Position, char)>,
    best: Option<Placement>,
    steps_left: usize,
}

impl LineSearch<'_> {
    fn enter(&mut self, at: Position, directions: &[Direction], prefix: &Prefix, spent: f32) {
        let Some(cell) = self.grid.cell(at) else { return };
        for choice in &cell.choices {
            let spent = spent + choice.cost;
            if spent >= self.budget || self.steps_left == 0 {
                break;
            }
            let Some(slot) = choice.slot else { continue };
            self.steps_left -= 1;
            let longer = self.text.extend(prefix, slot);
            if spent + self.cost_of(longer.likelihood) >= self.budget {
                continue;
            }
            self.trail.push((at, choice.letter));
            self.offer_trail(spent + self.cost_of(longer.whole()));
            for &direction in directions {
                if let Some(next) = self.grid.size.step(at, direction, false) {
                    self.enter(next, &[direction], &longer, spent);
                }
            }
            self.trail.pop();
        }
    }

    fn cost_of(&self, likelihood: f64) -> f32 {
        (self.likelihood / likelihood).ln().max(0.0) as f32
    }

    /// Keeps the trail if it is the best placement so far. No word may cost more than its fit is evidence for.
    fn offer_trail(&mut self, cost: f32) {
        let letters = self.trail.len();
        let cost = cost + TRIMMING_PRICE * self.length.saturating_sub(letters) as f32;
        if letters < 2 || cost >= self.budget {
            return;
        }
        let surprise = self.grid.surprise(letters);
        let merit = |letters: usize, cost: f32| BONUS_PER_LETTER * letters as f32 - cost;
        let is_best = self.best.as_ref().is_none_or(|best| merit(letters, cost) > merit(best.cells.len(), best.cost));
        if is_best && cost < surprise.max(LEAST_BUDGET) {
            self.best = Some(Placement { cells: self.trail.clone(), cost, evidence: surprise - cost });
        }
    }
}
