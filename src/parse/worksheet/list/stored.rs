//! Which lines of a list that is laid out as `show` writes one may have been stored as words.
//!
//! A stored list must open whole. `show` has always put backquotes around an entry that reads as a heading or an
//! instruction, so such a line without them was typed by hand. Every other line is a word, however odd it looks.
//! These tests are part of the plain format: widening one would drop words from files that users have.

use super::Text;
use super::entry::has_sentence_end;
use super::fragment::{Form, Fragment, PHRASE_WORDS};
use super::lookup::Lookup;
use crate::parse::letters::{Case, is_number};
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::vocabulary::Wording;

/// For each fragment, whether it may be a stored word.
pub(super) fn words_among(texts: &[Text], fragments: &[Fragment], lookup: &Lookup) -> Vec<bool> {
    let mut is_first = true;
    let mut may_be_stored = |(index, it): (usize, &Fragment)| {
        let piece = texts[it.source].piece;
        if !piece.style.is_plain_entry || it.form != Form::Whole || it.text != piece.text {
            return false;
        }
        let line = Line { it, lookup, is_first, is_last: index + 1 == fragments.len() };
        let is_typed = line.is_heading() || line.is_instruction();
        is_first &= is_typed || is_number(it.text);
        !is_typed
    };
    fragments.iter().enumerate().map(&mut may_be_stored).collect()
}

struct Line<'a> {
    it: &'a Fragment<'a>,
    lookup: &'a Lookup<'a>,
    /// No word comes before it.
    is_first: bool,
    is_last: bool,
}

impl Line<'_> {
    fn is_heading(&self) -> bool {
        let (text, case) = (self.it.text, Case::of(self.it.text));
        let wording = Wording::in_plain_format(text);
        if self.it.lies {
            return false;
        } else if words(text).count() == 1 {
            return self.is_first && wording.is_bare_heading();
        }
        let apart = self.it.words_in_grid;
        let is_set_as_words = case == Case::Lower || (case == Case::Upper && apart.all > 2);
        let are_words = is_set_as_words && apart.is_all() && apart.found > 1;
        wording.is_heading() && (self.is_first || self.is_last || case != Case::Lower) && !are_words
    }

    fn is_instruction(&self) -> bool {
        /// With more words, an instruction is one even amid the list.
        const LONGEST_PHRASE: usize = 5;
        /// With more words, a line is no title.
        const LONGEST_TITLE: usize = 8;
        let text = self.it.text;
        let length = words(text).count();
        if length < 2 {
            return false;
        }
        let wording = Wording::in_plain_format(text);
        let (is_stopped, is_numbered) = (has_sentence_end(text), text.ends_with(char::is_numeric));
        let is_title = (PHRASE_WORDS..=LONGEST_TITLE).contains(&length) && Case::of(text) == Case::Title;
        let is_worded_as_one = match wording.instruction_words {
            0 => length > PHRASE_WORDS && is_stopped && text.contains(char::is_lowercase),
            1 => is_stopped || is_numbered || is_title,
            _ => length > 2 || is_stopped,
        };
        let is_exclamation = wording.instruction_words > 0 && text.ends_with('!');
        let is_long = length > LONGEST_PHRASE && (is_stopped || wording.instruction_words > 1);
        is_worded_as_one
            && (is_exclamation || !self.lookup.tally_entries(text).is_most())
            && (self.is_first || self.is_last || is_long)
    }
}
