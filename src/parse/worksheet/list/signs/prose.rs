//! The signs that a fragment is an instruction or any other sentence.

use super::Signs;
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::lines::share_a_line;
use crate::parse::worksheet::list::context::InContext;
use crate::parse::worksheet::list::entry::is_bare;
use crate::parse::worksheet::list::fragment::{Form, PHRASE_WORDS};
use crate::parse::worksheet::list::layout::could_be_entry;
use crate::parse::worksheet::list::sentences::has_sentence_end;
use crate::parse::worksheet::sign::Sign;
use crate::parse::worksheet::vocabulary::is_direction;

pub(super) const SIGNS: Signs = &[
    Sign { name: "is longer than a phrase", weight: 3, holds: |f| f.is_long() },
    Sign {
        name: "has the small words of a sentence",
        weight: 3,
        holds: |f| f.is_long() && f.wording.has_common_word(),
    },
    Sign {
        name: "is longer than any phrase",
        weight: 8,
        holds: |f| f.is_long() && words(f.it.text).count() > 2 * PHRASE_WORDS,
    },
    Sign {
        name: "ends as a sentence does",
        weight: 6,
        holds: |f| (f.is_phrase() || f.is_apart()) && !f.it.lies && has_sentence_end(f.it.text),
    },
    Sign {
        name: "has a word of an instruction",
        weight: 4,
        holds: |f| f.is_phrase() && f.wording.instruction_words > 0,
    },
    Sign {
        name: "has several words of an instruction",
        weight: 4,
        holds: |f| f.is_phrase() && f.wording.instruction_words > 1,
    },
    Sign {
        name: "is a wish, in another case than the list",
        weight: 6,
        holds: |f| f.is_exclaimed_instruction() && f.is_in_other_case() && !f.it.has_bullet && !f.is_between_found(),
    },
    Sign {
        name: "opens the list as an instruction does",
        weight: 9,
        holds: |f| f.is_phrase() && !f.it.is_found() && !f.it.has_bullet && f.leads() && f.wording.asks_to_find(),
    },
    Sign { name: "is a line of a longer sentence", weight: 30, holds: |f| f.it.form == Form::InParagraph },
    Sign { name: "says which ways words run", weight: 30, holds: |f| f.it.form == Form::Directions },
    Sign {
        name: "is an absent direction, apart from the list and in another case",
        weight: 12,
        holds: |f| f.is_stray() && f.is_in_other_case() && !f.is_phrase() && is_direction(f.it.text),
    },
    Sign { name: "starts a sentence", weight: 10, holds: |f| f.starts_sentence_beside_it() },
    Sign { name: "goes on from a sentence", weight: 10, holds: |f| f.ends_paragraph_of_prose() },
];

impl InContext<'_> {
    /// `Good luck!`
    fn is_exclaimed_instruction(&self) -> bool {
        self.it.form == Form::Whole
            && self.is_phrase()
            && self.wording.instruction_words > 0
            && self.it.text.ends_with('!')
    }

    /// A space in a printed sentence may be taken for the start of a column.
    fn starts_sentence_beside_it(&self) -> bool {
        let Some(next) = self.all.fragments.get(self.index + 1).filter(|_| self.all.is_on_paper) else { return false };
        let (area, of_next) = (self.piece().area, self.all.texts[next.source].piece.area);
        let is_a_space_on = share_a_line(area, of_next) && (0.0..area.height()).contains(&(of_next.x0 - area.x1));
        let is_rest_of_sentence =
            || next.text.starts_with(char::is_lowercase) && !next.is_found() && !could_be_entry(next);
        is_a_space_on && !self.it.is_found() && next.form == Form::Whole && is_rest_of_sentence()
    }

    /// The last line of a paragraph may be as short as an entry.
    fn ends_paragraph_of_prose(&self) -> bool {
        let Some(before) = self.all.fragments[..self.index].last().filter(|before| !is_bare(before.text)) else {
            return false;
        };
        let is_unlike_list = self.all.is_on_paper && self.is_in_other_case() && !self.it.is_found();
        let fewest_words = if is_unlike_list { PHRASE_WORDS } else { 2 * PHRASE_WORDS };
        let is_sentence = before.form == Form::Whole && !before.is_found() && words(before.text).count() > fewest_words;
        let is_unfinished = before.text.ends_with(|last: char| last.is_alphabetic() || last == ',');
        let is_same_block = std::ptr::eq(self.all.layout.block(before), self.block());
        is_sentence
            && is_unfinished
            && is_same_block
            && self.it.text.starts_with(char::is_lowercase)
            && (is_unlike_list || self.block().tally.found < 2)
    }
}
