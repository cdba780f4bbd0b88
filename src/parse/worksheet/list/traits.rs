//! What shows of an entry at a glance. Text that is not in the grid is a sibling of the words that are only if it has
//! no trait that they all lack.

use super::fragment::{Form, Fragment};
use crate::fold::is_joiner;
use crate::parse::letters::{Case, is_letter};

/// Fewer words than this do not show how a list is written.
pub(super) const FEWEST_MODELS: usize = 3;

/// A set of traits, with a bit for each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits {
    cases: u8,
    others: u8,
}

impl Traits {
    pub fn of(it: &Fragment) -> Self {
        let bits = |traits: &[bool]| traits.iter().fold(0, |bits, &holds| bits << 1 | u8::from(holds));
        let case = Case::of(it.text);
        Self {
            cases: bits(&[case == Case::Upper, case == Case::Lower, case == Case::Title]),
            others: bits(&[
                it.has_bullet,
                !it.has_bullet,
                it.form == Form::Listed,
                it.form == Form::Located,
                it.label.is_some(),
                has_digits_or_signs(it.text),
            ]),
        }
    }

    /// The traits that any of these entries has.
    pub fn of_list<'a>(entries: impl Iterator<Item = &'a Fragment<'a>> + Clone) -> Option<Self> {
        let words: usize = entries.clone().map(|it| it.words_in_grid.found.max(1)).sum();
        let union = |a: Self, b: Self| Self { cases: a.cases | b.cases, others: a.others | b.others };
        entries.map(Self::of).reduce(union).filter(|_| words >= FEWEST_MODELS)
    }

    pub fn without_case(self) -> Self {
        Self { cases: 0, ..self }
    }

    pub fn include(self, other: Self) -> bool {
        other.cases & !self.cases == 0 && other.others & !self.others == 0
    }
}

/// Whether a text has anything but letters, and what joins them in a phrase.
pub(super) fn has_digits_or_signs(text: &str) -> bool {
    text.contains(|character: char| character.is_numeric() || !(is_letter(character) || is_joiner(character)))
}
