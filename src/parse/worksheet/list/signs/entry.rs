//! The signs that a fragment is, or is not, a word to find.

use super::Signs;
use crate::parse::letters::{Case, letter_count};
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::list::Place;
use crate::parse::worksheet::list::context::InContext;
use crate::parse::worksheet::list::fragment::{Form, Fragment};
use crate::parse::worksheet::list::layout::{could_be_entry, is_short_among_figures};
use crate::parse::worksheet::list::setting::has_type;
use crate::parse::worksheet::list::traits::has_digits_or_signs;
use crate::parse::worksheet::sign::Sign;
use crate::parse::worksheet::vocabulary::{CONJUNCTIONS, Wording};

/// How many fragments back one of the same column is looked for.
const COLUMN_REACH: usize = 16;

pub(super) const SIGNS: Signs = &[
    Sign { name: "is in backquotes", weight: 100, holds: |f| f.it.form == Form::Backquoted },
    // A stored puzzle must open whole, however odd an entry of its list looks.
    Sign { name: "is a line of a list in the plain format", weight: 100, holds: |f| f.may_be_stored_word() },
    Sign { name: "lies in the grid", weight: 8, holds: |f| f.it.is_found() },
    Sign { name: "may lie there by coincidence", weight: -8, holds: |f| f.block().is_coincidence && f.it.is_found() },
    Sign { name: "is so short that it may lie there by chance", weight: -9, holds: |f| f.is_found_by_chance() },
    Sign { name: "is two letters among figures, in another case", weight: -20, holds: |f| f.is_unit_or_label() },
    Sign { name: "is a word or a short phrase", weight: 2, holds: |f| could_be_entry(f.it) },
    // What is not in the grid is listed as a sibling of what is: in the same list, column, type and spacing.
    Sign { name: "is in the list", weight: 5, holds: |f| f.block().is_list },
    Sign { name: "stands between words that lie in the grid", weight: 10, holds: |f| f.is_between_found() },
    Sign { name: "shares a line with words that lie in the grid", weight: 4, holds: |f| f.is_beside_found() },
    Sign { name: "is under a list's heading", weight: 3, holds: |f| f.is_under_heading() },
    Sign { name: "is in a file of words", weight: 6, holds: |f| f.all.is_word_file },
    Sign { name: "is in the list's case", weight: 2, holds: |f| f.all.layout.setting.case == Some(f.case) },
    Sign {
        name: "has a bullet, as the list has",
        weight: 4,
        holds: |f| f.block().is_list && f.has_bullets() && f.it.has_bullet,
    },
    Sign {
        name: "lacks the list's bullet",
        weight: -5,
        holds: |f| f.has_bullets() && !f.it.has_bullet && !f.it.lies && !f.is_beside_found(),
    },
    Sign { name: "is not in the list's case", weight: -1, holds: |f| f.is_in_other_case() },
    Sign { name: "is a phrase in another case", weight: -2, holds: |f| f.is_in_other_case() && f.is_phrase() },
    Sign {
        name: "is a phrase, apart from a list of words",
        weight: -1,
        holds: |f| f.is_apart() && f.is_phrase() && !f.all.layout.setting.has_phrases,
    },
    // A name or a caption has a capital too, so that case tells little.
    Sign {
        name: "is capitalised, apart from the list",
        weight: -2,
        holds: |f| f.is_stray() && f.case == Case::Title && !f.is_in_other_case() && !f.block().is_headed,
    },
    Sign { name: "has digits or signs, apart from a list with none", weight: -4, holds: |f| f.has_odd_signs() },
    Sign {
        name: "is apart from a list that is one line",
        weight: -3,
        holds: |f| f.is_apart() && f.all.layout.setting.is_one_line && !f.it.is_found(),
    },
    Sign {
        name: "is not in the list's type",
        weight: -9,
        holds: |f| !has_type(f.piece(), f.all.layout.setting.size) && f.block().tally.found < 2,
    },
    Sign { name: "is in none of the list's columns", weight: -7, holds: |f| f.is_out_of_line() },
    Sign {
        name: "is printed apart from the list",
        weight: -5,
        holds: |f| f.is_apart() && (f.all.is_on_paper || f.text().place == Place::Apart),
    },
    Sign { name: "is above the grid, apart from the list", weight: -6, holds: |f| f.is_apart() && f.block().is_above },
    Sign {
        name: "is alone above the grid",
        weight: -6,
        holds: |f| f.is_apart() && f.block().is_above && f.block().tally.all <= 1,
    },
    Sign { name: "follows a label that heads no list", weight: -5, holds: |f| f.follows_other_label() },
    // TIP and EDIT may lie in a grid by chance.
    Sign {
        name: "is a usual label in another case, and the only word with a clue",
        weight: -15,
        holds: |f| f.may_label_remark(),
    },
    Sign {
        name: "stands before the count of the words",
        weight: -6,
        holds: |f| !f.it.is_found() && f.all.count.is_some_and(|count| f.index < count),
    },
    Sign { name: "stands over the list's heading", weight: -7, holds: |f| f.is_over_list_heading() },
    Sign {
        name: "is a link, as the list's words are not",
        weight: -6,
        holds: |f| f.piece().style.is_link && !f.all.layout.setting.has_links,
    },
    Sign {
        name: "is a link, on a page with no list that the grid bears out",
        weight: -16,
        holds: |f| f.is_link_with_no_list(),
    },
    Sign {
        name: "is a lone clue, apart from the list",
        weight: -12,
        holds: |f| f.it.form == Form::Pattern && f.is_apart() && f.block().tally.found <= 1,
    },
    Sign {
        name: "is one of some clues, apart from the list",
        weight: -7,
        holds: |f| f.it.form == Form::Pattern && f.is_apart() && f.block().tally.found > 1,
    },
    Sign { name: "is spelled out, apart from the list", weight: -6, holds: |f| f.is_apart() && f.it.is_spelled_out() },
    // In a picture, the rows of a key with few letters look so.
    Sign {
        name: "is spelled out, as the main list's words are not",
        weight: -14,
        holds: |f| f.is_spelled_out_unlike_list(),
    },
    Sign { name: "is absent, and lacks the clue that the list's words have", weight: -7, holds: |f| f.lacks_clue() },
    Sign { name: "joins two words of a pictured line", weight: -30, holds: |f| f.is_pictured_conjunction() },
    Sign { name: "follows a sentence, a footer or a button after the list", weight: -8, holds: |f| f.is_past_list() },
    Sign { name: "has letters, by a grid and a list of numbers", weight: -30, holds: |f| f.is_text_among_numbers() },
    Sign { name: "is a lone letter", weight: -6, holds: |f| f.is_lone_letter() },
];

impl InContext<'_> {
    fn is_found_by_chance(&self) -> bool {
        let is_word = matches!(self.it.form, Form::Whole | Form::Listed) && self.it.lies;
        let has_list = self.all.layout.setting.traits.is_some();
        let is_in_doubt = is_word && has_list && self.is_apart() && !self.block().is_coincidence;
        is_in_doubt && letter_count(self.it.text) < self.all.lookup.telling_length
    }

    fn may_be_stored_word(&self) -> bool {
        self.all.may_be_stored[self.index] && !self.is_small_number()
    }

    pub fn is_past_list(&self) -> bool {
        self.block().closing_line.is_some_and(|closing| closing < self.line()) && !self.it.has_bullet
    }

    fn is_spelled_out_unlike_list(&self) -> bool {
        let setting = &self.all.layout.setting;
        self.it.is_spelled_out()
            && self.piece().is_pictured()
            && setting.has_several_found()
            && !setting.has_spelled_out
    }

    fn lacks_clue(&self) -> bool {
        let is_plain = !self.it.has_clue && !self.it.has_bullet && !self.it.is_found();
        self.all.layout.setting.has_clues && is_plain && self.is_over_found_words()
    }

    /// The `and` of `cat, dog and owl` in a picture, whose lines are parted at their spaces before they come here.
    fn is_pictured_conjunction(&self) -> bool {
        let [.., earlier, before, own] = &self.all.texts[..=self.it.source] else { return false };
        let ends_commas = earlier.piece.had_comma && !before.piece.had_comma && !own.piece.had_comma;
        let is_amid_line = self.before_on_line().is_some() && self.next_on_line().is_some();
        own.piece.is_pictured() && CONJUNCTIONS.contains(&self.it.text) && ends_commas && is_amid_line
    }

    fn is_text_among_numbers(&self) -> bool {
        // `12O45` is a slip.
        let is_word = |word: &str| word.chars().all(char::is_alphabetic);
        self.all.layout.setting.has_only_numbers && !self.it.is_found() && words(self.it.text).any(is_word)
    }

    fn is_unit_or_label(&self) -> bool {
        is_short_among_figures(self.it, self.piece()) && self.is_in_other_case() && !self.is_between_found()
    }

    fn is_under_heading(&self) -> bool {
        let is_set_aside = || self.has_heading_words() || self.closes_list();
        self.block().is_headed && could_be_entry(self.it) && !is_set_aside()
    }

    fn has_odd_signs(&self) -> bool {
        let is_telling = self.all.layout.setting.traits.is_some() || self.it.text.starts_with(char::is_numeric);
        let is_outside = self.is_stray() || (self.follows_other_label() && is_telling);
        is_outside && !self.all.layout.setting.has_digits_or_signs && has_digits_or_signs(self.it.text)
    }

    /// `Test case 1` or `1. Pets` over `Words: cat, dog`.
    fn is_over_list_heading(&self) -> bool {
        let is_heading = |next: &Fragment| next.form == Form::Label || (next.has_space && !next.is_found());
        let heads_list = |next: &Fragment| is_heading(next) && Wording::of(next.text).names_list();
        self.is_opening_line() && self.all.fragments.get(self.index + 1).is_some_and(heads_list)
    }

    /// Whether it is absent and has a line to itself, with no word of the grid above it in its block.
    fn is_opening_line(&self) -> bool {
        let is_plain = self.it.form == Form::Whole && self.it.label.is_none();
        is_plain && !self.it.is_found() && self.is_over_found_words() && self.neighbours().next().is_none()
    }

    /// On paper, a list's entries start, end or are centred over each other.
    fn is_out_of_line(&self) -> bool {
        let area = self.piece().area;
        let is_in_line = |&other: &usize| {
            let other = self.all.texts[self.all.fragments[other].source].piece.area;
            let offsets = [other.x0 - area.x0, other.x1 - area.x1, other.center().x - area.center().x];
            offsets.iter().any(|offset| offset.abs() <= area.height())
        };
        let has_columns = self.all.is_on_paper && self.block().found.len() > 2;
        let is_beside_found = |&index: &usize| Self::new(index, self.all).is_beside_found();
        let mut earlier = self.index.saturating_sub(COLUMN_REACH)..self.index;
        let is_like_list = self.all.layout.setting.case == Some(self.case);
        if !has_columns || self.it.is_found() || self.is_beside_found() {
            return false;
        }
        // A whole column may be absent from the grid.
        let has_absent_column = is_like_list && earlier.any(|other| is_in_line(&other) && is_beside_found(&other));
        !has_absent_column && !self.block().found.iter().any(is_in_line)
    }

    fn is_link_with_no_list(&self) -> bool {
        self.piece().style.is_link && !self.is_by_words_or_heading() && !self.all.layout.setting.has_several_found()
    }

    /// Whether it is a word such as `TIP`, in another case than the list, and the only one that text follows as a clue.
    fn may_label_remark(&self) -> bool {
        let is_clue = |it: &&Fragment| it.form == Form::Clue;
        let has_clue = self.all.fragments.get(self.index + 1).filter(is_clue).is_some();
        let is_only_clue = || self.all.fragments.iter().filter(is_clue).nth(1).is_none();
        has_clue && self.is_in_other_case() && self.wording.is_known() && is_only_clue()
    }

    /// Ticks and the labels of rows are single letters, and few words are.
    fn is_lone_letter(&self) -> bool {
        let is_typed_line = || !self.all.is_on_paper && self.neighbours().next().is_none();
        self.it.text.len() == 1 && !is_typed_line()
    }
}
