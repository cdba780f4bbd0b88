//! Sorts the dictionary words on a grid's lines by whether the puzzle's maker is likely to have meant them.

use super::MatchIndex;
use crate::search::{Find, Solver};
use crate::{Answer, Grid, Rules, Solution};

/// Filler spells short rare words all the time, but seldom one this long,
const LETTERS_BEYOND_CHANCE: usize = 6;
/// or one of the commoner half of the built-in list.
const MOST_RARITY: u8 = 3;

/// Each group keeps the finds' order.
#[derive(Default)]
pub(crate) struct Sorting {
    /// Each with its first place outside any longer find.
    pub likely: Solution,
    pub short_and_rare: Vec<String>,
    pub inside_longer: Vec<String>,
}

impl Sorting {
    pub fn new(grid: &Grid, rules: &Rules, finds: &[Find]) -> Self {
        // A word's first place may be inside a longer word while a later one is its own.
        let words: Vec<&str> = finds.iter().map(|find| &*find.answer.word).collect();
        let everywhere = Solver::new(grid, &rules.max_matches(Some(16))).solve(&words);
        let index = MatchIndex::new(&everywhere.answers);
        let mut sorting = Self::default();
        for (find, Answer { word, matches, .. }) in finds.iter().zip(&everywhere.answers) {
            match matches.iter().find(|found| index.longer_host(found).is_none()) {
                None => sorting.inside_longer.push(word.clone()),
                Some(_) if find.letters < LETTERS_BEYOND_CHANCE && find.rarity > MOST_RARITY => {
                    sorting.short_and_rare.push(word.clone());
                }
                Some(own) => sorting.likely.answers.push(Answer::new(word, vec![own.clone()])),
            }
        }
        sorting
    }
}
