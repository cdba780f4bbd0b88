//! What the cell network's answer means: which letters a cell may hold, and how much less likely each is than the best.

use unicode_normalization::char::decompose_canonical;

use super::network::CELLS;

/// The network's first two classes: no letter, and a letter that is not upright.
const NOTHING: usize = 0;
const FIRST_LETTER: usize = 2;
/// Runners-up that cost more are forgotten.
const HIGHEST_COST: f32 = 9.0;

/// What a grid is written in. It settles the shapes that are alike, such as `I`, `l` and `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Capitals,
    Small,
    Digits,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub letter: char,
    /// The natural logarithm of the odds against it, beside the best.
    pub cost: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Guess {
    /// Best first, and never empty.
    pub candidates: Vec<Candidate>,
    /// The probability that the cell holds the best, upright.
    pub confidence: f32,
    /// The probability that it holds any letter of the script.
    pub presence: f32,
}

impl Guess {
    pub fn letter(&self) -> char {
        self.candidates[0].letter
    }

    /// Lengthens the odds against accented letters, but for `Ñ`, which Spanish grids use alone.
    pub fn doubt_accents(&mut self) {
        let total = |guess: &Self| guess.candidates.iter().map(|candidate| (-candidate.cost).exp()).sum::<f32>();
        let any_letter = self.confidence * total(self);
        for candidate in self.candidates.iter_mut().filter(|candidate| !candidate.letter.is_ascii()) {
            candidate.cost += if capital(candidate.letter) == 'Ñ' { 1.0 } else { 3.0 };
        }
        self.candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let least = self.candidates[0].cost;
        self.candidates.iter_mut().for_each(|candidate| candidate.cost -= least);
        self.confidence = any_letter / total(self);
    }
}

impl Script {
    pub fn of_cells(cells: &[Vec<f32>]) -> Self {
        let weight = |script: Self| -> f32 {
            let classes = cells.iter().flat_map(|odds| CELLS.classes.iter().zip(odds));
            classes.filter(|&(&class, _)| script.has(class)).map(|(_, share)| share).sum()
        };
        let scripts = [Self::Digits, Self::Small, Self::Capitals].map(|script| (script, weight(script)));
        scripts.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Self::Capitals, |best| best.0)
    }

    fn has(self, class: char) -> bool {
        match self {
            Self::Capitals => class.is_uppercase(),
            Self::Small => class.is_lowercase(),
            Self::Digits => class.is_ascii_digit(),
        }
    }

    /// What a class stands for in this script, and how much it is to be believed.
    fn reading(self, class: char) -> (char, f32) {
        match (self, class) {
            (Self::Capitals, 'l' | '1') => ('I', 1.0),
            (Self::Capitals, '0') => ('O', 1.0),
            (Self::Small, 'I' | '1') => ('l', 1.0),
            (Self::Small, '0') => ('o', 1.0),
            (Self::Digits, 'I' | 'l') => ('1', 1.0),
            (Self::Digits, 'O' | 'o') => ('0', 1.0),
            _ if self.has(class) => (class, 1.0),
            _ if self == Self::Digits || class.is_ascii_digit() => (class, 0.02),
            (_, 'ß') => (class, 0.1),
            _ => {
                let same_shape = "COSUVWXZ".contains(bare(class));
                (if self == Self::Small { small(class) } else { capital(class) }, if same_shape { 1.0 } else { 0.2 })
            }
        }
    }

    pub fn guess(self, odds: &[f32]) -> Guess {
        let mut shares: Vec<(char, f32)> = Vec::new();
        let (mut foreign, mut total) = (0.0, odds[NOTHING] + 0.2 * odds[NOTHING + 1]);
        let least = odds[FIRST_LETTER..].iter().sum::<f32>() * 1e-6;
        for (&class, &share) in CELLS.classes.iter().zip(odds).skip(FIRST_LETTER).filter(|(_, share)| **share >= least)
        {
            let (letter, belief) = self.reading(class);
            total += share * belief;
            if letter.is_ascii_digit() != (self == Self::Digits) {
                foreign += share * belief;
            }
            match shares.iter_mut().find(|known| known.0 == letter) {
                Some(known) => known.1 += share * belief,
                None => shares.push((letter, share * belief)),
            }
        }
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (best, all) = (shares[0].1, shares.iter().map(|known| known.1).sum::<f32>());
        let candidates = shares.iter().map(|&(letter, share)| Candidate { letter, cost: (best / share).ln() });
        Guess {
            candidates: candidates.take_while(|candidate| candidate.cost < HIGHEST_COST).collect(),
            confidence: best / total,
            presence: (all - foreign) / total,
        }
    }
}

pub(super) fn capital(letter: char) -> char {
    if letter == 'ß' { letter } else { letter.to_uppercase().next().unwrap_or(letter) }
}

pub(super) fn small(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// The capital without its accent.
pub(super) fn bare(letter: char) -> char {
    let mut base = None;
    decompose_canonical(capital(letter), |part| base = base.or(Some(part)));
    base.unwrap_or(letter)
}
