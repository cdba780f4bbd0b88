//! How unlike the game's answers a cover is. The cheapest cover is the likeliest.
//!
//! Costs are log odds, in hundredths: a cover that costs 100 more is e times less likely. The 13 weights below were
//! fitted together by logistic regression, to pick the published answer from each board's 300 cheapest covers, on 234
//! published boards. docs/strands.md says how often the result is right.

use super::candidates::{Role, Word};
use super::english::{Ending, Traits};
use crate::search::Dictionary;
use crate::search::cover::exact::Cost;

// Any word.

/// Each theme word: of two covers, the one with fewer words is less likely to be chance.
const THEME_WORD: Cost = 190;
/// And more for a short one, since any board spells many. Scaled by [`by_shortness`].
const SHORT_THEME_WORD: Cost = 190;
/// For each step of rarity. Scaled likewise: a long word is seldom there by chance, however rare.
const RARE_THEME_WORD: Cost = 70;
/// The game's boards are made so that a word lies in one place only.
const SEVERAL_PLACES: Cost = 680;
/// Themes are mostly lists of things. So a past tense is unlikely,
const PAST_TENSE: Cost = 280;
/// and so is a word that takes no -s, such as THEIR.
const TAKES_NO_S: Cost = 200;

// The spangram.

/// Each word in it: chains of words are far more numerous than words.
const PART: Cost = 410;
/// For each step of rarity, scaled by [`by_shortness`]. A spangram is an everyday phrase.
const RARE_PART: Cost = 200;
/// A plural before its last word: it is BOARD GAMES, not BOARDS GAME.
const INNER_PLURAL: Cost = 320;
/// Each word after the second.
pub(super) const LATE_PART: Cost = 190;
/// Each letter past [`USUAL_SPANGRAM_LETTERS`].
const EXTRA_LETTER: Cost = 40;
/// It mostly starts on one of the two sides that it joins.
const STARTS_INSIDE: Cost = 110;

// The whole answer.

/// Theme words tend to be all plurals or none, and likewise for -ing and -ed. This is for each one that differs.
const ODD_ENDING: Cost = 170;

const USUAL_SPANGRAM_LETTERS: usize = 10;
/// The length of the game's shortest theme words.
const SHORTEST: usize = 4;
/// About what a true answer costs, over its cells. It only orders the spangrams.
pub(super) const USUAL_FOR_A_CELL: Cost = 75;

/// What a word costs in each role.
pub(super) struct WordCosts {
    pub as_theme_word: Cost,
    /// As the whole of it.
    pub as_spangram: Cost,
    pub as_last_part: Cost,
    pub as_inner_part: Cost,
    pub ending: Option<Ending>,
}

impl WordCosts {
    pub fn new(word: &Word, english: &Dictionary) -> Self {
        let Traits { rarity, ending, is_base_without_s } = Traits::of(&word.key, english);
        let (letters, rarity) = (word.key.chars().count(), Cost::from(rarity));
        let grammar = when(ending == Some(Ending::Ed), PAST_TENSE) + when(is_base_without_s, TAKES_NO_S);
        let theme_word = THEME_WORD + by_shortness(SHORT_THEME_WORD + RARE_THEME_WORD * rarity, letters) + grammar;
        let part = PART + by_shortness(RARE_PART * rarity, letters) + grammar;
        let places = when(word.has_several_places, SEVERAL_PLACES);
        // A word that the player knows is in every cover, so only its role can matter.
        let is_guess = !matches!(word.role, Role::Accepted | Role::Spangram);
        Self {
            as_theme_word: when(is_guess, theme_word + places),
            as_spangram: when(is_guess, part + places),
            as_last_part: part,
            as_inner_part: part + when(ending == Some(Ending::S), INNER_PLURAL),
            ending,
        }
    }
}

/// What a spangram costs beyond its words.
pub(super) fn of_spangram(letters: usize, starts_inside: bool, is_phrase_in_several_places: bool) -> Cost {
    EXTRA_LETTER * letters.saturating_sub(USUAL_SPANGRAM_LETTERS) as Cost
        + when(starts_inside, STARTS_INSIDE)
        + when(is_phrase_in_several_places, SEVERAL_PLACES)
}

/// What the theme words cost together, given each one's ending.
pub(super) fn of_endings(endings: &[Option<Ending>]) -> Cost {
    let odd_ones = |ending: Ending| {
        let with = endings.iter().filter(|&&other| other == Some(ending)).count();
        with.min(endings.len() - with) as Cost
    };
    ODD_ENDING * Ending::ALL.map(odd_ones).iter().sum::<Cost>()
}

/// The whole cost up to four letters, half at eight, and so on.
fn by_shortness(cost: Cost, letters: usize) -> Cost {
    cost * SHORTEST as Cost / letters.max(SHORTEST) as Cost
}

fn when(holds: bool, cost: Cost) -> Cost {
    if holds { cost } else { 0 }
}
