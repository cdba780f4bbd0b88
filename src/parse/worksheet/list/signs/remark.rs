//! The signs that a fragment is a clue, a tick or a translation beside a word.

use super::Signs;
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::list::context::InContext;
use crate::parse::worksheet::list::fragment::Form;
use crate::parse::worksheet::list::sentences::has_sentence_end;
use crate::parse::worksheet::sign::Sign;
use crate::parse::worksheet::vocabulary::is_verdict;

pub(super) const SIGNS: Signs = &[
    Sign { name: "follows a word, as its clue", weight: 60, holds: |f| f.it.form == Form::Clue },
    Sign {
        name: "says whether a word was found, as others do",
        weight: 40,
        holds: |f| f.all.has_verdicts && is_verdict(f.it.text) && !f.opens_row(),
    },
    Sign { name: "goes on from a clue, under its word", weight: 20, holds: |f| f.continues_clue() },
    Sign { name: "is in a column of remarks", weight: 40, holds: |f| f.all.columns.is_remark[f.index] },
];

impl InContext<'_> {
    /// Whether it is the first of several fragments in its line.
    fn opens_row(&self) -> bool {
        let line = &self.all.layout.lines[self.line()];
        line.start == self.index && line.len() > 1
    }

    /// The indented second line of `Nucleus: controls the cell and holds`.
    fn continues_clue(&self) -> bool {
        let Some(clue) = self.all.fragments[..self.index].last().filter(|it| it.form == Form::Clue) else {
            return false;
        };
        let (above, own) = (self.all.texts[clue.source].piece.area, self.piece().area);
        let is_indented_under = own.x0 > above.x0 && own.x0 < above.x1 && vertical_gap(above, own) < own.height();
        let is_unfinished = clue.text.contains(' ') && !has_sentence_end(clue.text);
        let has_own_clue = self.next_on_line().is_some_and(|next| next.form == Form::Clue);
        let may_be_entry = self.it.has_bullet || self.it.lies || has_own_clue;
        is_indented_under && is_unfinished && !may_be_entry && self.it.text.starts_with(char::is_lowercase)
    }

    pub fn follows_absent_word(&self) -> bool {
        self.before_on_line().is_some_and(|word| word.form == Form::Whole && !word.lies)
    }
}
