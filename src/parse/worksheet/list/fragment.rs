//! A fragment: the part of a piece that gets one role.

use super::traits::has_digits_or_signs;
use crate::parse::letters::letter_count;
use crate::parse::page::Style;
use crate::parse::worksheet::evidence::{Tally, words};
use crate::parse::worksheet::vocabulary::Wording;

/// A word or a phrase has at most so many words. More are a sentence, or several entries.
pub(in crate::parse::worksheet) const PHRASE_WORDS: usize = 3;

/// How a fragment stood in its piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// It is all of the piece, but for any bullet or remark in brackets.
    #[default]
    Whole,
    /// It is in backquotes, which make it a word.
    Backquoted,
    /// It is a command or an option, which Markdown puts in backquotes too.
    Code,
    /// It is one of several, with commas or the like between them.
    Listed,
    /// It stands before a colon or a dash.
    Label,
    /// It follows a word and a colon or a dash.
    Clue,
    /// It is followed by its place in the grid.
    Located,
    /// It has blanks for letters, or is a clue with a length.
    Pattern,
    /// It is a line of a sentence that runs over several.
    InParagraph,
    /// It says which ways the words run.
    Directions,
    /// It has rules or stars on both sides: `-- Turn over --`.
    Banner,
    /// It is an address, a copyright line, a blank to fill in, or source code.
    Boilerplate,
}

impl Form {
    /// Whether it shows a fragment to be no entry, even if that lies in the grid.
    pub fn rules_out_entry(self) -> bool {
        matches!(
            self,
            Self::Label | Self::Clue | Self::InParagraph | Self::Directions | Self::Banner | Self::Boilerplate
        )
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fragment<'a> {
    pub text: &'a str,
    /// Its piece, as an index.
    pub source: usize,
    pub form: Form,
    pub has_bullet: bool,
    pub has_space: bool,
    /// Whether its clue follows it in its piece.
    pub has_clue: bool,
    /// The wording of the label that it follows in its piece.
    pub label: Option<Wording>,
    /// The phrase that it was cut from at an `and`, if that may be one entry which the grid misspells.
    pub cut_from: Option<&'a str>,
    /// Whether it lies in the grid, whole.
    pub lies: bool,
    /// Its words that lie in the grid, each by itself, if it does not.
    pub words_in_grid: Tally,
}

impl Fragment<'_> {
    /// Whether the grid speaks for it. A single letter lies in any grid.
    pub fn is_found(&self) -> bool {
        match self.form {
            Form::Code => false,
            _ if self.form.rules_out_entry() => false,
            Form::Pattern | Form::Backquoted => true,
            _ => (self.lies && self.text.len() > 1) || (self.words_in_grid.is_most() && self.words_in_grid.found > 1),
        }
    }

    /// Whether its piece, of this style, is a heading and was not cut as a list. A table's caption may be one.
    pub fn is_marked_as_heading(&self, style: Style) -> bool {
        style.is_heading && self.form != Form::Listed
    }

    /// `C A T`.
    pub fn is_spelled_out(&self) -> bool {
        self.has_space && self.form != Form::Pattern && words(self.text).all(|word| letter_count(word) == 1)
    }

    /// Whether only its words lie in the grid, and it has a symbol or a digit that may be the reason.
    pub fn has_stray_symbol(&self) -> bool {
        let is_word_by_word = matches!(self.form, Form::Whole | Form::Listed) && !self.lies && self.is_found();
        is_word_by_word && has_digits_or_signs(self.text)
    }
}
