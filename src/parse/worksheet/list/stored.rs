//! Which lines of a list that is laid out as `show` writes one may have been stored as words.
//!
//! A stored list must open whole. `show` has always put backquotes around an entry that reads as a heading or an
//! instruction, so such a line without them was typed by hand. Every other line is a word, however odd it looks.
//! These tests are part of the plain format: widening one would drop words from files that users have.

use super::Text;
use super::fragment::{Form, Fragment};
use super::lookup::Lookup;
use crate::parse::letters::{Case, is_number};
use crate::parse::worksheet::evidence::{Tally, is_substantial, words};
use crate::parse::worksheet::vocabulary::Wording;

/// An entry often has two words, and seldom so many.
const SEVERAL_WORDS: usize = 3;
/// With more words, an instruction is one even amid the list.
const LONGEST_PHRASE: usize = 5;
/// With more words, a line is no title.
const LONGEST_TITLE: usize = 8;

/// For each fragment, whether it may be a stored word.
pub(super) fn may_be_words(texts: &[Text], fragments: &[Fragment], lookup: &Lookup) -> Vec<bool> {
    let mut is_first = true;
    let may_be_word = |(index, it): (usize, &Fragment)| {
        let piece = texts[it.source].piece;
        let is_uncut = matches!(it.form, Form::Whole | Form::InParagraph) && it.text == piece.text;
        if !piece.style.is_plain_entry || !is_uncut {
            return false;
        }
        let in_grid = words(it.text).filter(|word| is_substantial(word)).map(|word| lookup.has(word)).collect();
        let (wording, words) = (Wording::in_plain_format(it.text), words(it.text).count());
        let line = PlainLine { it, wording, words, in_grid, is_first, is_last: index + 1 == fragments.len() };
        let would_be_quoted = line.is_heading() || line.is_instruction();
        is_first &= would_be_quoted || is_number(it.text);
        !would_be_quoted
    };
    fragments.iter().enumerate().map(may_be_word).collect()
}

struct PlainLine<'a> {
    it: &'a Fragment<'a>,
    wording: Wording,
    /// How many words it has.
    words: usize,
    /// Its words that lie in the grid, the common ones too.
    in_grid: Tally,
    /// No entry comes before it.
    is_first: bool,
    is_last: bool,
}

impl PlainLine<'_> {
    fn is_at_end(&self) -> bool {
        self.is_first || self.is_last
    }

    fn is_heading(&self) -> bool {
        if self.it.lies || !self.wording.is_heading() {
            false
        } else if self.words == 1 {
            self.is_first && self.wording.is_bare_heading()
        } else {
            (self.is_at_end() || Case::of(self.it.text) != Case::Lower) && !self.is_row_of_found_words()
        }
    }

    fn is_row_of_found_words(&self) -> bool {
        let in_grid = self.in_grid;
        let is_set_as_words = match Case::of(self.it.text) {
            Case::Lower => true,
            Case::Upper => in_grid.all >= SEVERAL_WORDS,
            _ => false,
        };
        is_set_as_words && in_grid.is_all() && in_grid.found > 1
    }

    fn is_instruction(&self) -> bool {
        if self.words < 2 || !self.reads_as_sentence() {
            return false;
        }
        let is_exclamation = self.wording.instruction_words > 0 && self.it.text.ends_with('!');
        let is_in_grid = !is_exclamation && (self.it.lies || self.in_grid.is_most());
        let is_long = self.words > LONGEST_PHRASE && (self.has_stop() || self.wording.instruction_words > 1);
        !is_in_grid && (self.is_at_end() || is_long)
    }

    /// The fewer words of an instruction a line has, the more else it needs.
    fn reads_as_sentence(&self) -> bool {
        let text = self.it.text;
        let is_title = (SEVERAL_WORDS..=LONGEST_TITLE).contains(&self.words) && Case::of(text) == Case::Title;
        match self.wording.instruction_words {
            0 => self.words > SEVERAL_WORDS && self.has_stop() && text.contains(char::is_lowercase),
            1 => self.has_stop() || text.ends_with(char::is_numeric) || is_title,
            _ => self.has_stop() || self.words >= SEVERAL_WORDS,
        }
    }

    /// Apart from the reader's own test for a sentence's end, which may widen.
    fn has_stop(&self) -> bool {
        self.it.text.ends_with(['.', '!', '?'])
    }
}
