//! What shows of an entry at a glance. Text that is not in the grid is a sibling of the words that are only if it has
//! no trait that they all lack.

use super::fragment::{Form, Fragment};
use crate::fold::is_joiner;
use crate::parse::letters::{Case, is_letter};

/// Fewer words than this do not show how a list is written.
pub(super) const FEWEST_MODELS: usize = 3;

const UPPER_CASE: u16 = 1;
const LOWER_CASE: u16 = 1 << 1;
const TITLE_CASE: u16 = 1 << 2;
const BULLET: u16 = 1 << 3;
const NO_BULLET: u16 = 1 << 4;
const AMONG_COMMAS: u16 = 1 << 5;
const WITH_PLACE: u16 = 1 << 6;
const AFTER_LABEL: u16 = 1 << 7;
const DIGITS_OR_SIGNS: u16 = 1 << 8;
const DOTS: u16 = 1 << 9;

/// A set of the traits above.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits(u16);

impl Traits {
    pub fn of(it: &Fragment) -> Self {
        let case = Case::of(it.text);
        let traits = [
            (UPPER_CASE, case == Case::Upper),
            (LOWER_CASE, case == Case::Lower),
            (TITLE_CASE, case == Case::Title),
            (BULLET, it.has_bullet),
            (NO_BULLET, !it.has_bullet),
            (AMONG_COMMAS, it.form == Form::Listed),
            (WITH_PLACE, it.form == Form::Located),
            (AFTER_LABEL, it.label.is_some()),
            (DIGITS_OR_SIGNS, has_digits_or_signs(it.text)),
            (DOTS, it.text.matches('.').count() > 1),
        ];
        Self(traits.into_iter().filter_map(|(bit, holds)| holds.then_some(bit)).sum())
    }

    /// The traits that any of these entries has.
    pub fn of_list<'a>(entries: impl Iterator<Item = &'a Fragment<'a>> + Clone) -> Option<Self> {
        let words: usize = entries.clone().map(|it| it.words_in_grid.found.max(1)).sum();
        let union = |a: Self, b: Self| Self(a.0 | b.0);
        entries.map(Self::of).reduce(union).filter(|_| words >= FEWEST_MODELS)
    }

    pub fn without_case_or_dots(self) -> Self {
        Self(self.0 & !(UPPER_CASE | LOWER_CASE | TITLE_CASE | DOTS))
    }

    pub fn include(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}

/// Whether a text has anything but letters, and what joins them in a phrase.
pub(super) fn has_digits_or_signs(text: &str) -> bool {
    text.contains(|character: char| character.is_numeric() || !(is_letter(character) || is_joiner(character)))
}
