//! What can be made of a solution: a puzzle's mistakes and a book's, its leftover letters and their message, and
//! which finds look meant.

pub(crate) mod book;
mod finding;
mod leftover;
mod likely;
mod match_index;
mod message;
mod proof;
pub(crate) mod rude;
mod summary;

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};

use crate::Rules;
use crate::fold::without_joiners;
pub(crate) use finding::{Caution, Fault, KeyCopy, KeyFlaw};
pub use finding::{Finding, FindingKind};
pub use leftover::Leftover;
pub(crate) use likely::Sorting;
use match_index::MatchIndex;
pub(crate) use message::Message;
pub use proof::{Proof, Proofreader};
pub(crate) use summary::{PageUse, Summary};

/// The list without repeats, and how often each word was on it. Words that the rules cannot tell apart are one.
pub(crate) fn distinct<'w>(words: &'w [impl AsRef<str>], rules: &Rules) -> (Vec<&'w str>, Vec<usize>) {
    let (mut distinct, mut times) = (Vec::new(), Vec::new());
    let mut numbers = HashMap::with_capacity(words.len());
    for word in words.iter().map(AsRef::as_ref) {
        let number = *numbers.entry(list_key(word, rules)).or_insert(distinct.len());
        if number == distinct.len() {
            distinct.push(word);
            times.push(0);
        }
        times[number] += 1;
    }
    (distinct, times)
}

/// What is the same for two entries that are one word.
fn list_key<'w>(word: &'w str, rules: &Rules) -> Cow<'w, str> {
    match without_joiners(word) {
        joined if joined.len() == word.len() => rules.folding.key(word),
        joined => rules.folding.key(&joined).into_owned().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;

    #[test]
    fn a_repeated_word_makes_the_leftover_ambiguous() {
        let grid = Grid::of(&["OWLHI", "ZZZZZ", "LWO.!"]);
        let solution = crate::search(&grid, &["OWL", "ZZZZZ"], &Rules::lines());
        let leftover = Leftover::new(&grid, &solution);
        assert_eq!((&*leftover.letters, leftover.ambiguous), ("HI!", vec!["OWL".into()]));
    }
}
