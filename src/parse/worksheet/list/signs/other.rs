//! The signs that a fragment has nothing to do with the puzzle.

use super::Signs;
use crate::parse::worksheet::list::context::InContext;
use crate::parse::worksheet::list::fragment::Form;
use crate::parse::worksheet::list::layout::could_be_entry;
use crate::parse::worksheet::sign::Sign;

pub(super) const SIGNS: Signs = &[
    Sign { name: "is text", weight: 3, holds: |_| true },
    Sign { name: "is under a heading with no word of the grid", weight: 30, holds: |f| f.is_in_unrelated_section() },
];

impl InContext<'_> {
    /// A heading over the first column heads the others too.
    pub fn is_in_unrelated_section(&self) -> bool {
        let is_in_row_of_list = || {
            let has_word_beside = self.neighbours().any(|it| it.lies && it.form != Form::Pattern);
            has_word_beside && self.it.form != Form::Pattern && !self.is_unlike_list()
        };
        self.all.is_unrelated[self.it.source] && !is_in_row_of_list()
    }

    pub fn is_entry_but_for_section(&self) -> bool {
        let is_like_list = || self.block().is_list || self.has_traits_of_list();
        self.is_in_unrelated_section() && could_be_entry(self.it) && !self.piece().style.is_link && is_like_list()
    }
}
