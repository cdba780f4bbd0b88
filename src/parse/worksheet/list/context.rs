//! A fragment among the others, and what the [signs](super::signs) of several roles ask of it.

use super::Text;
use super::columns::Columns;
use super::fragment::{Form, Fragment};
use super::layout::{Block, Layout, could_be_entry};
use super::lookup::Lookup;
use super::traits::Traits;
use crate::parse::letters::{Case, is_number};
use crate::parse::page::Piece;
use crate::parse::worksheet::vocabulary::Wording;

/// A fragment, and all that is around it.
#[derive(Clone, Copy)]
pub(in crate::parse) struct InContext<'a> {
    pub(super) index: usize,
    pub(super) it: &'a Fragment<'a>,
    pub(super) wording: Wording,
    pub(super) case: Case,
    /// Many signs ask for it, so it is worked out once.
    is_beside_found: bool,
    pub(super) all: &'a Context<'a>,
}

pub(super) struct Context<'a> {
    pub texts: &'a [Text<'a>],
    pub fragments: &'a [Fragment<'a>],
    pub layout: &'a Layout,
    pub lookup: &'a Lookup<'a>,
    pub is_on_paper: bool,
    /// Whether the file holds only a list.
    pub is_word_file: bool,
    pub columns: &'a Columns<'a>,
    /// For each text, whether it is in a section on something else.
    pub is_unrelated: &'a [bool],
    /// For each fragment, whether it may be a word of a [stored](super::stored) list.
    pub may_be_stored: &'a [bool],
    /// For each line, whether it [is a row of a form](super::signs::is_row_of_form).
    pub is_row_of_form: &'a [bool],
    /// Whether a word such as `yes` stands again and again, as none does on a list.
    pub has_verdicts: bool,
    /// The fragment that gives the number of those after it.
    pub count: Option<usize>,
}

impl<'a> InContext<'a> {
    pub(super) fn new(index: usize, all: &'a Context<'a>) -> Self {
        let it = &all.fragments[index];
        let (wording, case) = (Wording::of(it.text), Case::of(it.text));
        let alone = Self { index, it, wording, case, is_beside_found: false, all };
        Self { is_beside_found: alone.block().is_list && alone.neighbours().any(Fragment::is_found), ..alone }
    }

    pub(super) fn text(&self) -> &Text<'_> {
        &self.all.texts[self.it.source]
    }

    pub(super) fn piece(&self) -> &Piece {
        self.text().piece
    }

    pub(super) fn block(&self) -> &Block {
        self.all.layout.block(self.it)
    }

    pub(super) fn line(&self) -> usize {
        self.all.layout.line_of[self.it.source]
    }

    pub(super) fn is_phrase(&self) -> bool {
        self.it.has_space && self.it.form != Form::Pattern
    }

    pub(super) fn is_long(&self) -> bool {
        self.is_phrase() && !self.it.is_found() && !could_be_entry(self.it)
    }

    pub(super) fn is_apart(&self) -> bool {
        !self.block().is_list
    }

    /// Whether it is apart from a list that the grid bears out, and is not in the grid itself.
    pub(super) fn is_stray(&self) -> bool {
        self.is_apart() && !self.it.is_found() && self.all.layout.setting.traits.is_some()
    }

    pub(super) fn before_on_line(&self) -> Option<&Fragment<'_>> {
        self.all.fragments[self.all.layout.lines[self.line()].start..self.index].last()
    }

    pub(super) fn next_on_line(&self) -> Option<&Fragment<'_>> {
        self.all.fragments[self.index + 1..self.all.layout.lines[self.line()].end].first()
    }

    pub(super) fn is_unlike_list(&self) -> bool {
        let Some(of_list) = self.all.layout.setting.traits else { return false };
        !of_list.include(self.traits()) || (self.may_be_text_around_list() && !self.is_between_found())
    }

    /// Amid the words, another case is a slip unless it is that of the heading which opens their block, and
    /// dots are those of an abbreviation.
    fn traits(&self) -> Traits {
        let opening = &self.all.fragments[self.all.layout.lines[self.block().lines.start].start];
        let has_dot = self.it.text.contains('.');
        let is_slip = self.is_between_found() && (has_dot || Case::of(opening.text) != self.case);
        if is_slip { Traits::of(self.it).without_case_or_dots() } else { Traits::of(self.it) }
    }

    fn may_be_text_around_list(&self) -> bool {
        let is_only_phrase = self.is_phrase() && !self.all.layout.setting.has_phrases;
        let has_own_line = !self.is_beside_found() && !self.it.has_bullet;
        self.follows_other_label() || self.is_long() || (is_only_phrase && has_own_line)
    }

    pub(super) fn has_bullets(&self) -> bool {
        self.all.layout.setting.has_bullets
    }

    pub(super) fn is_in_other_case(&self) -> bool {
        self.all.layout.setting.case.is_some_and(|case| case != self.case)
    }

    pub(super) fn is_between_found(&self) -> bool {
        let is_inside = |lines: &std::ops::Range<usize>| lines.start < self.line() && self.line() + 1 < lines.end;
        self.block().is_list && self.block().found_lines.as_ref().is_some_and(is_inside)
    }

    /// The fragments of its block that are next to it on its line, two on each side.
    pub(super) fn neighbours(&self) -> impl Iterator<Item = &Fragment<'_>> {
        let line = &self.all.layout.lines[self.line()];
        let near = self.index.saturating_sub(2).max(line.start)..(self.index + 3).min(line.end);
        let others = near.filter(|&other| other != self.index).map(|other| &self.all.fragments[other]);
        others.filter(|other| std::ptr::eq(self.all.layout.block(other), self.block()))
    }

    pub(super) fn is_beside_found(&self) -> bool {
        self.is_beside_found
    }

    /// Whether no word of its block comes before it.
    pub(super) fn leads(&self) -> bool {
        let block = self.block();
        let is_its_number = |it: &Fragment| is_number(it.text) && self.all.layout.line_of[it.source] == self.line();
        let before = self.all.fragments[..self.index]
            .iter()
            .rev()
            .take(8)
            .find(|it| std::ptr::eq(self.all.layout.block(it), block) && !is_its_number(it));
        let is_no_word = |it: &Fragment| !could_be_entry(it) || is_number(it.text) || Wording::of(it.text).names_end();
        before.is_none_or(|before| !before.is_found() && is_no_word(before))
    }

    pub(super) fn follows_other_label(&self) -> bool {
        let is_other = |label: Wording| !label.names_list();
        let is_like_list =
            self.it.is_found() || self.is_beside_found() || (self.it.form == Form::Listed && self.block().is_list);
        self.it.label.is_some_and(is_other) && !is_like_list
    }

    pub(super) fn has_traits_of_list(&self) -> bool {
        self.all.layout.setting.traits.is_some_and(|traits| traits.include(Traits::of(self.it)))
    }

    /// Whether its block has a word that lies in the grid, or a list's heading.
    pub(super) fn is_by_words_or_heading(&self) -> bool {
        self.block().tally.found > 0 || self.block().is_headed
    }

    pub(super) fn is_over_found_words(&self) -> bool {
        self.block().found_lines.as_ref().is_some_and(|lines| self.line() < lines.start)
    }
}
