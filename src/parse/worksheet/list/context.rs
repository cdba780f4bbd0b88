//! What can be asked of a fragment among the others: the tests of the [signs](super::signs).

use super::columns::Columns;
use super::entry::{has_sentence_end, is_bare};
use super::fragment::{Form, Fragment, PHRASE_WORDS};
use super::layout::{Block, Layout, could_be_entry, has_blank, is_short_among_figures};
use super::lookup::Lookup;
use super::traits::{Traits, has_digits_or_signs};
use super::{Place, Text};
use crate::parse::letters::{Case, is_number, letter_count};
use crate::parse::page::Piece;
use crate::parse::worksheet::evidence::{CHANCE_BYTES, is_substantial, words};
use crate::parse::worksheet::grids::size_line;
use crate::parse::worksheet::lines::{share_a_line, vertical_gap};
use crate::parse::worksheet::vocabulary::{Wording, mentions_page};

/// How many fragments back one of the same column is looked for.
const COLUMN_REACH: usize = 16;
/// How many pieces on the rule under a heading is looked for: past the other headings of its line.
const RULE_REACH: usize = 16;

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
    /// For each line, whether it [is a row of a form](is_row_of_form).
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

    fn line(&self) -> usize {
        self.all.layout.line_of[self.it.source]
    }

    pub(super) fn is_phrase(&self) -> bool {
        self.it.has_space && self.it.form != Form::Pattern
    }

    pub(super) fn is_long(&self) -> bool {
        self.is_phrase() && !self.it.is_found() && !could_be_entry(self.it)
    }

    /// Whether it is the first of several fragments in its line.
    pub(super) fn opens_row(&self) -> bool {
        let line = &self.all.layout.lines[self.line()];
        line.start == self.index && line.len() > 1
    }

    /// `Good luck!`
    pub(super) fn is_exclaimed_instruction(&self) -> bool {
        self.it.form == Form::Whole
            && self.is_phrase()
            && self.wording.instruction_words > 0
            && self.it.text.ends_with('!')
    }

    pub(super) fn is_apart(&self) -> bool {
        !self.block().is_list
    }

    /// Whether it is apart from a list that the grid bears out, and is not in the grid itself.
    pub(super) fn is_stray(&self) -> bool {
        self.is_apart() && !self.it.is_found() && self.all.layout.setting.traits.is_some()
    }

    pub(super) fn is_found_by_chance(&self) -> bool {
        let is_word = matches!(self.it.form, Form::Whole | Form::Listed) && self.it.lies;
        let has_list = self.all.layout.setting.traits.is_some();
        let is_in_doubt = is_word && has_list && self.is_apart() && !self.block().is_coincidence;
        is_in_doubt && letter_count(self.it.text) < self.all.lookup.telling_length
    }

    pub(super) fn may_be_stored_word(&self) -> bool {
        self.all.may_be_stored[self.index] && !self.is_small_number()
    }

    /// `Name ______`, by a list in another case.
    pub(super) fn is_label_of_blank(&self) -> bool {
        self.wording.is_form() && self.piece().text.ends_with("___") && self.is_in_other_case()
    }

    pub(super) fn is_in_row_of_form(&self) -> bool {
        self.all.is_row_of_form[self.line()]
    }

    pub(super) fn is_past_list(&self) -> bool {
        self.block().closing_line.is_some_and(|closing| closing < self.line()) && !self.it.has_bullet
    }

    pub(super) fn has_blank(&self) -> bool {
        let is_blank = |it: &Fragment| it.text.starts_with("___");
        let is_beside_blank = has_blank(self.piece()) || self.next_on_line().is_some_and(is_blank);
        is_beside_blank && !self.all.layout.setting.has_blanks
    }

    fn before_on_line(&self) -> Option<&Fragment<'_>> {
        self.all.fragments[self.all.layout.lines[self.line()].start..self.index].last()
    }

    pub(super) fn follows_absent_word(&self) -> bool {
        self.before_on_line().is_some_and(|word| word.form == Form::Whole && !word.lies)
    }

    fn next_on_line(&self) -> Option<&Fragment<'_>> {
        self.all.fragments[self.index + 1..self.all.layout.lines[self.line()].end].first()
    }

    /// `Total   43`.
    pub(super) fn opens_row_of_totals(&self) -> bool {
        let is_last = self.line() + 1 == self.block().lines.end;
        // A list may give each word's length.
        let is_sum = |figure: usize| figure != letter_count(self.it.text);
        let has_sum = self.next_on_line().is_some_and(|next| next.text.parse().is_ok_and(is_sum));
        self.wording.names_total() && !self.it.lies && !self.it.has_bullet && is_last && has_sum
    }

    /// Whether it is absent, and apart from the list or on the line of a page's number.
    pub(super) fn is_stray_or_in_footer(&self) -> bool {
        (self.is_stray() && !self.all.layout.setting.has_dots)
            || (!self.it.lies && self.neighbours().any(|it| mentions_page(it.text)))
    }

    /// `- 34 -`.
    pub(super) fn is_page_number(&self) -> bool {
        let inside = || self.piece().text.strip_prefix(['-', '–'])?.strip_suffix(['-', '–']);
        let is_entry = self.it.lies && is_substantial(self.it.text);
        is_number(self.it.text) && !is_entry && inside().is_some_and(|inside| inside.trim() == self.it.text)
    }

    pub(super) fn is_text_among_numbers(&self) -> bool {
        // `12O45` is a slip.
        let is_word = |word: &str| word.chars().all(char::is_alphabetic);
        self.all.layout.setting.has_only_numbers && !self.it.is_found() && words(self.it.text).any(is_word)
    }

    /// The `10` of `Minutes   10`, by longer numbers that have no captions. Two digits lie in any grid of digits.
    pub(super) fn is_captioned_figure(&self) -> bool {
        let follows_caption =
            |it: Self| it.before_on_line().is_some_and(|it| it.form == Form::Whole && is_bare(it.text));
        let captioned = || self.block().found.iter().filter(|&&other| follows_caption(Self::new(other, self.all)));
        let is_short = self.all.layout.setting.has_only_numbers && !is_substantial(self.it.text);
        is_short && self.next_on_line().is_none() && captioned().eq([&self.index])
    }

    /// The indented second line of `Nucleus: controls the cell and holds`.
    pub(super) fn continues_clue(&self) -> bool {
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

    pub(super) fn is_unit_or_label(&self) -> bool {
        is_short_among_figures(self.it, self.piece()) && self.is_in_other_case() && !self.is_between_found()
    }

    pub(super) fn is_of_surroundings(&self) -> bool {
        let is_one = self.wording.mentions_surroundings() && self.wording.is_all_known();
        // A name or a caption has a capital, whatever the list has.
        let is_set_as_list = self.all.layout.setting.case == Some(self.case) && self.case != Case::Title;
        let is_beside_one = self.block().is_surroundings && !self.block().is_headed && !is_set_as_list;
        !self.it.is_found() && (is_one || is_beside_one)
    }

    pub(super) fn is_unlike_list(&self) -> bool {
        let Some(of_list) = self.all.layout.setting.traits else { return false };
        !of_list.include(self.traits()) || (self.may_be_text_around_list() && !self.is_between_found())
    }

    /// Amid the words, another case is a slip unless it is that of the heading which opens their block.
    fn traits(&self) -> Traits {
        let opening = &self.all.fragments[self.all.layout.lines[self.block().lines.start].start];
        let is_slip = self.is_between_found() && Case::of(opening.text) != self.case;
        if is_slip { Traits::of(self.it).without_case() } else { Traits::of(self.it) }
    }

    fn may_be_text_around_list(&self) -> bool {
        let is_only_phrase = self.is_phrase() && !self.all.layout.setting.has_phrases;
        let has_own_line = !self.is_beside_found() && !self.it.has_bullet;
        self.follows_other_label() || self.is_long() || (is_only_phrase && has_own_line)
    }

    pub(super) fn is_under_heading(&self) -> bool {
        let is_set_aside = || self.has_heading_words() || self.closes_list();
        self.block().is_headed && could_be_entry(self.it) && !is_set_aside()
    }

    pub(super) fn has_odd_signs(&self) -> bool {
        let is_telling = self.all.layout.setting.traits.is_some() || self.it.text.starts_with(char::is_numeric);
        let is_outside = self.is_stray() || (self.follows_other_label() && is_telling);
        is_outside && !self.all.layout.setting.has_digits_or_signs && has_digits_or_signs(self.it.text)
    }

    pub(super) fn has_bullets(&self) -> bool {
        self.all.layout.setting.has_bullets
    }

    pub(super) fn is_in_other_case(&self) -> bool {
        self.all.layout.setting.case.is_some_and(|case| case != self.case)
    }

    /// Whether it is on paper and not in the grid, and its piece has something that no list has.
    pub(super) fn is_printed_with(&self, has_mark: fn(&str) -> bool) -> bool {
        let is_word_with_remark = || self.it.form != Form::Listed && !has_mark(self.it.text);
        self.all.is_on_paper && !self.it.lies && !is_word_with_remark() && has_mark(&self.piece().text)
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

    /// Whether two numbers stand before it: each by itself, or as `(5, 1)`.
    pub(super) fn follows_two_numbers(&self) -> bool {
        let before = &self.all.fragments[self.all.layout.lines[self.line()].start..self.index];
        let in_brackets =
            || self.piece().text.strip_suffix(self.it.text)?.trim_end().strip_suffix(')')?.rsplit_once('(');
        let is_place = |(_, inside): (&str, &str)| inside.split_once(',').is_some() && words(inside).all(is_number);
        !self.all.lookup.is_of_numbers
            && (matches!(before, [.., row, column] if is_number(row.text) && is_number(column.text))
                || in_brackets().is_some_and(is_place))
    }

    pub(super) fn is_in_row_of_captions(&self) -> bool {
        let is_caption = self.it.form == Form::Whole && self.case == Case::Title && self.is_in_other_case();
        is_caption && self.is_apart() && !self.it.is_found() && self.neighbours().any(|it| it.source != self.it.source)
    }

    pub(super) fn closes_list(&self) -> bool {
        let is_alone = self.block().tally.all <= 1 && self.all.layout.setting.traits.is_some();
        let may_lie_by_chance = || (self.is_in_other_case() || is_alone) && self.it.text.len() <= CHANCE_BYTES;
        // A list does not end before its first word.
        let is_first = || self.all.fragments[..self.index].last().is_some_and(|it| self.is_label_above(it));
        self.wording.names_end()
            && !is_first()
            && (!self.it.lies || may_lie_by_chance())
            && !self.it.has_bullet
            && (self.line() + 1 == self.block().lines.end || self.is_before_heading())
            && self.neighbours().next().is_none()
    }

    fn is_label_above(&self, other: &Fragment) -> bool {
        other.form == Form::Label && other.source != self.it.source
    }

    /// One section of an input may end where the next starts: `END`, `WORDS`.
    fn is_before_heading(&self) -> bool {
        self.all.fragments.get(self.index + 1).is_some_and(|next| Wording::of(next.text).is_bare_heading())
    }

    /// Whether it is absent and has a line to itself, with no word of the grid above it in its block.
    fn is_opening_line(&self) -> bool {
        let is_plain = self.it.form == Form::Whole && self.it.label.is_none();
        is_plain && !self.it.is_found() && self.is_over_found_words() && self.neighbours().next().is_none()
    }

    /// `Test case 1` or `1. Pets` over `Words: cat, dog`.
    pub(super) fn is_over_list_heading(&self) -> bool {
        let is_heading = |next: &Fragment| next.form == Form::Label || (next.has_space && !next.is_found());
        let heads_list = |next: &Fragment| is_heading(next) && Wording::of(next.text).names_list();
        self.is_opening_line() && self.all.fragments.get(self.index + 1).is_some_and(heads_list)
    }

    /// `Pets` of `Puzzle 1: Pets`.
    pub(super) fn is_theme(&self) -> bool {
        let names_puzzle = |label: Wording| label.mentions_puzzle() && !label.names_list();
        let is_only_value = self.it.form == Form::Whole && self.it.label.is_some_and(names_puzzle);
        is_only_value && !self.it.is_found() && self.text().place == Place::Above
    }

    pub(super) fn is_on_top_of_list(&self) -> bool {
        !self.is_phrase() && self.block().is_list && self.block().lines.end > self.line() + 1
    }

    /// Whether it is one of several words that are each given with a place or a verdict.
    fn is_reported(&self) -> bool {
        let around = &self.all.fragments[self.index.saturating_sub(1)..self.all.fragments.len().min(self.index + 2)];
        self.it.form == Form::Located && around.iter().filter(|it| it.form == Form::Located).count() > 1
    }

    /// One such word among entries is an entry, but for the name of a puzzle right over its grid.
    pub(super) fn has_heading_words(&self) -> bool {
        if !self.wording.is_heading() || self.it.has_bullet || self.is_reported() {
            return false;
        } else if self.it.text.contains([' ', '-']) {
            return true;
        }
        let is_over_grid = self.text().place == Place::Above && self.line() + 1 == self.block().lines.end;
        let could_head = self.leads() || (is_over_grid && self.wording.mentions_puzzle());
        could_head && (self.wording.is_bare_heading() || (self.is_in_other_case() && !self.it.lies))
    }

    /// `[Words]`, `== Words ==`, `**Words**` over plain entries, or a line with a rule under it.
    pub(super) fn is_framed(&self) -> bool {
        if self.it.form != Form::Whole || !self.leads() || self.neighbours().next().is_some() {
            return false;
        }
        let written = &self.piece().text;
        let is_in = |&(open, close): &(char, char)| written.starts_with(open) && written.ends_with(close);
        let is_section = [('[', ']'), ('<', '>'), ('【', '】')].iter().any(is_in) && !written.contains(['"', '\'']);
        let has_frame = is_section || ["--", "==", "**", "~~", "#"].iter().any(|mark| written.starts_with(mark));
        let is_rule_below = |next: &Text| next.piece.area.y0 == self.piece().area.y1 && is_rule(&next.piece.text);
        let is_underlined = self.all.texts.get(self.it.source + 1).is_some_and(is_rule_below);
        has_frame || (is_underlined && !self.it.has_bullet)
    }

    pub(super) fn is_over_bullets(&self) -> bool {
        let is_bullet_below = |next: &Fragment| next.has_bullet && self.all.layout.line_of[next.source] > self.line();
        let is_plain = !self.it.has_bullet && (!self.it.is_found() || self.wording.is_bare_heading());
        self.has_bullets()
            && is_plain
            && self.leads()
            && self.all.fragments.get(self.index + 1).is_some_and(is_bullet_below)
    }

    pub(super) fn is_set_off_by_case(&self) -> bool {
        if !self.block().is_list || !self.is_in_other_case() {
            return false;
        }
        let is_first =
            self.leads() && !self.block().is_headed && self.block().tally.all > 2 && self.neighbours().next().is_none();
        (is_first && !self.it.is_found() && self.it.form != Form::Listed) || self.has_heading_words()
    }

    /// On paper, a list's entries start, end or are centred over each other.
    pub(super) fn is_out_of_line(&self) -> bool {
        let area = self.piece().area;
        let is_in_line = |&other: &usize| {
            let other = self.all.texts[self.all.fragments[other].source].piece.area;
            let offsets = [other.x0 - area.x0, other.x1 - area.x1, other.center().x - area.center().x];
            offsets.iter().any(|offset| offset.abs() <= area.height())
        };
        let has_columns = self.all.is_on_paper && self.block().found.len() > 2;
        let is_beside_found = |&index: &usize| Self::new(index, self.all).is_beside_found;
        let mut earlier = self.index.saturating_sub(COLUMN_REACH)..self.index;
        let is_like_list = self.all.layout.setting.case == Some(self.case);
        if !has_columns || self.it.is_found() || self.is_beside_found() {
            return false;
        }
        // A whole column may be absent from the grid.
        let has_absent_column = is_like_list && earlier.any(|other| is_in_line(&other) && is_beside_found(&other));
        !has_absent_column && !self.block().found.iter().any(is_in_line)
    }

    pub(super) fn follows_other_label(&self) -> bool {
        let is_other = |label: Wording| !label.names_list();
        let is_like_list =
            self.it.is_found() || self.is_beside_found() || (self.it.form == Form::Listed && self.block().is_list);
        self.it.label.is_some_and(is_other) && !is_like_list
    }

    /// What has the list's bullet or commas is on it, bold or not. So is what lies in the grid, unless it is one of a
    /// row of headings.
    pub(super) fn is_bolder(&self) -> bool {
        let stands_out = |it: &Fragment| self.all.layout.setting.stands_out(self.all.texts[it.source].piece);
        let is_item = self.it.form == Form::Listed || (self.has_bullets() && self.it.has_bullet);
        let is_among_headings =
            || self.neighbours().next().is_some() && self.neighbours().all(|it| stands_out(it) && !it.is_found());
        stands_out(self.it) && !is_item && (!self.it.is_found() || is_among_headings())
    }

    /// A space in a printed sentence may be taken for the start of a column.
    pub(super) fn starts_sentence_beside_it(&self) -> bool {
        let Some(next) = self.all.fragments.get(self.index + 1).filter(|_| self.all.is_on_paper) else { return false };
        let (area, of_next) = (self.piece().area, self.all.texts[next.source].piece.area);
        let is_a_space_on = share_a_line(area, of_next) && (0.0..area.height()).contains(&(of_next.x0 - area.x1));
        let is_rest_of_sentence =
            || next.text.starts_with(char::is_lowercase) && !next.is_found() && !could_be_entry(next);
        is_a_space_on && !self.it.is_found() && next.form == Form::Whole && is_rest_of_sentence()
    }

    fn has_traits_of_list(&self) -> bool {
        self.all.layout.setting.traits.is_some_and(|traits| traits.include(Traits::of(self.it)))
    }

    /// Whether only its bold type amid the list, or only its case or an empty column over it, makes it a heading.
    pub(super) fn is_doubtful_heading(&self) -> bool {
        if self.piece().style.is_heading || !self.block().is_list || !could_be_entry(self.it) {
            return false;
        }
        let is_worded_as_heading =
            self.wording.is_heading() || (self.is_phrase() && self.wording.instruction_words > 0);
        let is_doubtful = match self.is_bolder() {
            true => !self.is_over_found_words() && (self.has_traits_of_list() || self.ends_list_in_its_case()),
            false if self.all.columns.doubtful_headers.contains(&self.index) => true,
            false => {
                self.is_in_row_of_headings() && !self.has_own_rule(self.it) && !self.all.columns.is_header[self.index]
            }
        };
        is_doubtful && !is_worded_as_heading
    }

    fn ends_list_in_its_case(&self) -> bool {
        self.line() + 1 == self.block().lines.end && !self.is_in_other_case()
    }

    /// Whether its block has a word that lies in the grid, or a list's heading.
    fn is_by_words_or_heading(&self) -> bool {
        self.block().tally.found > 0 || self.block().is_headed
    }

    pub(super) fn is_link_with_no_list(&self) -> bool {
        self.piece().style.is_link && !self.is_by_words_or_heading() && !self.all.layout.setting.has_several_found()
    }

    /// Whether it stands apart from any list, beside names that differ from it only in their numbers: `Column1`.
    pub(super) fn is_numbered_name(&self) -> bool {
        let stem = |text: &'a str| text.ends_with(char::is_numeric).then(|| text.trim_end_matches(char::is_numeric));
        let Some(own) = stem(self.it.text).filter(|stem| !stem.is_empty()) else { return false };
        let is_like = |other: &Fragment| other.text.strip_prefix(own).is_some_and(is_number);
        !self.is_by_words_or_heading() && self.neighbours().filter(|other| is_like(other)).count() > 1
    }

    fn is_over_found_words(&self) -> bool {
        self.block().found_lines.as_ref().is_some_and(|lines| self.line() < lines.start)
    }

    pub(super) fn is_entry_but_for_section(&self) -> bool {
        let is_like_list = || self.block().is_list || self.has_traits_of_list();
        self.is_in_unrelated_section() && could_be_entry(self.it) && !self.piece().style.is_link && is_like_list()
    }

    /// A heading over the first column heads the others too.
    pub(super) fn is_in_unrelated_section(&self) -> bool {
        let is_in_row_of_list = || {
            let has_word_beside = self.neighbours().any(|it| it.lies && it.form != Form::Pattern);
            has_word_beside && self.it.form != Form::Pattern && !self.is_unlike_list()
        };
        self.all.is_unrelated[self.it.source] && !is_in_row_of_list()
    }

    /// Whether it is in a line over a list's words, all of which is absent, and in another case or underlined.
    pub(super) fn is_in_row_of_headings(&self) -> bool {
        let Some(case) = self.all.layout.setting.case.filter(|_| self.is_over_found_words()) else { return false };
        let is_heading = |it: &Fragment| {
            it.form == Form::Whole && !it.is_found() && (Case::of(it.text) != case || self.has_own_rule(it))
        };
        is_heading(self.it) && self.neighbours().next().is_some() && self.neighbours().all(is_heading)
    }

    /// Whether a rule of just its width is typed under a fragment.
    fn has_own_rule(&self, it: &Fragment) -> bool {
        let area = self.all.texts[it.source].piece.area;
        let mut after = self.all.texts[it.source + 1..].iter().take(RULE_REACH).map(|text| text.piece);
        let Some(rules) = after.find(|piece| is_rule(&piece.text) && piece.area.y0 == area.y1) else { return false };
        let rule = rules.text.get((area.x0 - rules.area.x0) as usize..).and_then(|rest| rest.split(' ').next());
        rule.is_some_and(|rule| rule.len() == area.width() as usize)
    }

    /// Whether it is a word such as `TIP`, in another case than the list, and the only one that text follows as a clue.
    pub(super) fn may_label_remark(&self) -> bool {
        let is_clue = |it: &&Fragment| it.form == Form::Clue;
        let has_clue = self.all.fragments.get(self.index + 1).filter(is_clue).is_some();
        let is_only_clue = || self.all.fragments.iter().filter(is_clue).nth(1).is_none();
        has_clue && self.is_in_other_case() && self.wording.is_known() && is_only_clue()
    }

    /// The last line of a paragraph may be as short as an entry.
    pub(super) fn ends_paragraph_of_prose(&self) -> bool {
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

    pub(super) fn is_small_number(&self) -> bool {
        let text = self.it.text;
        let is_numbering = text.len() <= 2 || (text.len() == 3 && self.is_beside_found());
        let is_size_or_count = || {
            if is_number(text) { is_numbering } else { size_line::numbers(text).is_some() || size_line::is_time(text) }
        };
        // No count is padded with several zeros.
        let is_entry = (self.it.lies && text.len() > 1) || text.starts_with("00");
        !is_entry && !is_bare(text) && is_size_or_count()
    }

    /// Ticks and the labels of rows are single letters, and few words are.
    pub(super) fn is_lone_letter(&self) -> bool {
        let is_typed_line = || !self.all.is_on_paper && self.neighbours().next().is_none();
        self.it.text.len() == 1 && !is_typed_line()
    }
}

/// `Name    Class    Date`, with no blanks.
pub(super) fn is_row_of_form(row: &[Fragment]) -> bool {
    /// Two such words may be absent from the grid and on its list.
    const FEWEST_NAMES: usize = 3;
    row.len() >= FEWEST_NAMES
        && row.iter().all(|it| Wording::of(it.text).is_form())
        && row.iter().filter(|it| it.lies).count() * 2 < row.len()
}

fn is_rule(text: &str) -> bool {
    text.starts_with(['-', '=', '~']) && !text.contains(char::is_alphanumeric)
}
