//! What the cell network's answer means: which letters a cell may hold, and how much less likely each is than the best.

use super::alphabet::{ALPHABETS, Alphabet, Kinship, Script, UNKNOWN, has_one_shape};
use super::network::CELLS;

/// The network's first two classes: no letter, and a letter that is not upright.
pub(super) const NOTHING: usize = 0;
pub(super) const TURNED: usize = 1;
const FIRST_LETTER: usize = 2;
/// The classes of the dice that bear two letters.
const TILES: [(char, &str); 6] = [('①', "Qu"), ('②', "Th"), ('③', "He"), ('④', "In"), ('⑤', "Er"), ('⑥', "An")];
/// Runners-up that cost more are forgotten.
const HIGHEST_COST: f32 = 9.0;
/// Classes with a smaller share of a cell cannot sway the choice of an alphabet, nor become runners-up.
const SWAYING_SHARE: f32 = 2e-3;
const LEAST_SHARE: f32 = 1e-5;

// How far a class is believed, beside a letter that the grid is expected to hold.
/// A letter in the other case, whose shape tells so.
const OTHER_CASE: f32 = 0.2;
/// A digit among letters, or a letter among digits.
const OTHER_KIND: f32 = 0.02;
/// `ß` among capitals is more often a `B`.
const SHARP_S: f32 = 0.1;
/// A letter on its side, where the rest are upright.
const ON_ITS_SIDE: f32 = 0.2;

fn belief_in(kinship: Kinship) -> f32 {
    match kinship {
        Kinship::Own => 1.0,
        Kinship::Twin => 0.4,
        // A speck or a pen stroke can pass for an accent.
        Kinship::SameScript => 0.03,
        Kinship::OtherScript => 0.005,
        // So can an odd face for an odd letter.
        Kinship::Unknown => 0.1,
    }
}

/// It settles the shapes that are alike, such as `I`, `l` and `1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Capitals,
    Small,
    Digits,
}

/// What a grid is written in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Writing {
    pub alphabet: &'static Alphabet,
    pub case: Case,
    /// Whether a cell may hold a tile such as `Qu`.
    pub has_tiles: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// A letter, a digit, a tile's class or [`UNKNOWN`].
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
    /// The probability that it holds any letter, or in a grid of digits any digit.
    pub presence: f32,
    /// The probability, by the network alone, that it holds a letter of no known alphabet.
    pub strangeness: f32,
}

impl Guess {
    pub fn letter(&self) -> char {
        self.candidates[0].letter
    }

    pub fn is_tile(&self) -> bool {
        tile(self.letter()).is_some()
    }
}

fn tile(class: char) -> Option<&'static str> {
    TILES.iter().find(|tile| tile.0 == class).map(|tile| tile.1)
}

/// What is written in the grid for a candidate's letter.
pub(super) fn text_of(letter: char) -> String {
    match tile(letter) {
        Some(text) => text.into(),
        None if letter == UNKNOWN => "?".into(),
        None => letter.into(),
    }
}

/// The classes of letters and digits that have at least this share of all of them.
fn likely_classes(odds: &[f32], least_share: f32) -> impl Iterator<Item = (char, f32)> {
    let least = odds[FIRST_LETTER..].iter().sum::<f32>() * least_share;
    let classes = CELLS.classes.iter().copied().zip(odds.iter().copied());
    classes.skip(FIRST_LETTER).filter(move |&(_, share)| share >= least)
}

impl Case {
    fn of_cells(cells: &[Vec<(char, f32)>]) -> Self {
        /// What a letter counts for if only its size tells its case.
        const UNTELLING: f32 = 0.3;
        let votes = |case: Self| -> f32 {
            let own = cells.iter().flatten().filter(|&&(class, _)| case.has(class));
            own.map(|&(class, share)| if has_one_shape(class) { UNTELLING * share } else { share }).sum()
        };
        let cases = [Self::Digits, Self::Small, Self::Capitals].map(|case| (case, votes(case)));
        cases.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Self::Capitals, |best| best.0)
    }

    fn has(self, class: char) -> bool {
        match self {
            Self::Capitals => class.is_uppercase(),
            Self::Small => class.is_lowercase(),
            Self::Digits => class.is_ascii_digit(),
        }
    }

    /// The class that a stroke, a ring or a Cyrillic `З` must be in this case.
    fn expected(self, class: char, script: Script) -> char {
        match (self, class, script) {
            (Self::Capitals, 'l' | '1' | 'ı', _) => 'I',
            (Self::Capitals, '0', _) => 'O',
            (Self::Capitals, '3', Script::Cyrillic) => 'З',
            (Self::Small, 'I' | '1', Script::Latin) => 'l',
            (Self::Small, '0', _) => 'o',
            (Self::Small, '3', Script::Cyrillic) => 'з',
            (Self::Small, '6', Script::Cyrillic) => 'б',
            (Self::Digits, 'I' | 'l', _) => '1',
            (Self::Digits, 'O' | 'o', _) => '0',
            (Self::Digits, 'З' | 'з', _) => '3',
            (Self::Digits, 'б', _) => '6',
            _ => class,
        }
    }
}

impl Writing {
    /// The writing that explains these cells best. Its case is chosen too, unless it is given.
    pub fn of_cells<'a>(cells: impl Iterator<Item = &'a [f32]>, case: Option<Case>, has_tiles: bool) -> Self {
        /// Keeps a cell that no alphabet explains from deciding among them.
        const FLOOR: f32 = 2e-3;
        let cells: Vec<Vec<_>> = cells.map(|odds| likely_classes(odds, SWAYING_SHARE).collect()).collect();
        let case = case.unwrap_or_else(|| Case::of_cells(&cells));
        let scored = ALPHABETS.iter().map(|alphabet| {
            let writing = Self { alphabet, case, has_tiles };
            let explained = |cell: &Vec<(char, f32)>| -> f32 {
                cell.iter().map(|&(class, share)| share * writing.reading(class).1).sum()
            };
            (writing, alphabet.share.ln() + cells.iter().map(|cell| (explained(cell) + FLOOR).ln()).sum::<f32>())
        });
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are alphabets").0
    }

    /// What a class stands for in this writing, and how far it is to be believed.
    fn reading(self, class: char) -> (char, f32) {
        if tile(class).is_some() {
            return (class, 1.0);
        }
        let (letter, kinship) = self.alphabet.letter_of(self.case.expected(class, self.alphabet.script));
        let (letter, belief) = match self.case {
            _ if self.case.has(letter) || letter == UNKNOWN => (letter, 1.0),
            Case::Digits => (letter, OTHER_KIND),
            _ if letter.is_ascii_digit() => (letter, OTHER_KIND),
            _ if letter == 'ß' => (letter, SHARP_S),
            Case::Capitals => (self.alphabet.capital(letter), if has_one_shape(letter) { 1.0 } else { OTHER_CASE }),
            Case::Small => (self.alphabet.small(letter), if has_one_shape(letter) { 1.0 } else { OTHER_CASE }),
        };
        (letter, belief * belief_in(kinship))
    }

    pub fn guess(self, odds: &[f32]) -> Guess {
        let mut shares: Vec<(char, f32)> = Vec::new();
        let mut no_letter = odds[NOTHING] + ON_ITS_SIDE * odds[TURNED];
        let mut unknown = 0.0;
        for (class, share) in likely_classes(odds, LEAST_SHARE) {
            if tile(class).is_some() && !self.has_tiles {
                no_letter += share;
                continue;
            }
            if class == UNKNOWN {
                unknown = share;
            }
            let (letter, belief) = self.reading(class);
            match shares.iter_mut().find(|known| known.0 == letter) {
                Some(known) => known.1 += share * belief,
                None => shares.push((letter, share * belief)),
            }
        }
        if shares.is_empty() {
            shares.push((UNKNOWN, f32::MIN_POSITIVE));
        }
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (best, total) = (shares[0].1, no_letter + shares.iter().map(|known| known.1).sum::<f32>());
        let of_its_kind = shares.iter().filter(|known| known.0.is_ascii_digit() == (self.case == Case::Digits));
        let candidates = shares.iter().map(|&(letter, share)| Candidate { letter, cost: (best / share).ln() });
        Guess {
            candidates: candidates.take_while(|candidate| candidate.cost < HIGHEST_COST).collect(),
            confidence: best / total,
            presence: of_its_kind.map(|known| known.1).sum::<f32>() / total,
            strangeness: unknown / odds.iter().sum::<f32>(),
        }
    }
}
