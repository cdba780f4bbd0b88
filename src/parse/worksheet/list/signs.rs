//! The signs by which a fragment gets its role. The role with the most weight wins.

use super::columns::Columns;
use super::entry::{has_sentence_end, is_bare};
use super::fragment::{Form, Fragment, PHRASE_WORDS, is_form_field};
use super::layout::{Block, Layout, could_be_entry, has_type};
use super::lookup::Lookup;
use super::traits::{Traits, has_digits_or_signs};
use super::{Place, Role, Text};
use crate::parse::letters::{Case, is_number, letter_count};
use crate::parse::page::Piece;
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::grids::size_line;
use crate::parse::worksheet::sign::Sign;
use crate::parse::worksheet::vocabulary::{Wording, is_of_place, mentions_page};

/// How many fragments back one of the same column is looked for.
const COLUMN_REACH: usize = 16;

/// A fragment, and all that is around it.
#[derive(Clone, Copy)]
pub(in crate::parse) struct InContext<'a> {
    pub(super) index: usize,
    pub(super) it: &'a Fragment<'a>,
    pub(super) wording: Wording,
    pub(super) case: Case,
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
    /// The fragment that gives the number of those after it.
    pub count: Option<usize>,
}

pub(super) type Signs = &'static [Sign<fn(&InContext) -> bool>];

/// Of roles with equal weight, the last wins.
pub(super) const ROLES: [(Role, Signs); 7] = [
    (Role::Entry, ENTRY),
    (Role::Other, OTHER),
    (Role::Prose, PROSE),
    (Role::Furniture, FURNITURE),
    (Role::Heading, HEADING),
    (Role::Number, NUMBER),
    (Role::Remark, REMARK),
];

const ENTRY: Signs = &[
    Sign { name: "is in backquotes", weight: 100, holds: |f| f.it.form == Form::Backquoted },
    Sign { name: "lies in the grid", weight: 8, holds: |f| f.it.is_found() },
    Sign { name: "may lie there by coincidence", weight: -8, holds: |f| f.block().is_coincidence && f.it.is_found() },
    Sign { name: "is so short that it may lie there by chance", weight: -9, holds: |f| f.is_found_by_chance() },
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
    Sign {
        name: "stands before the count of the words",
        weight: -6,
        holds: |f| !f.it.is_found() && f.all.count.is_some_and(|count| f.index < count),
    },
    Sign {
        name: "is a link, as the list's words are not",
        weight: -6,
        holds: |f| f.piece().style.is_link && !f.all.layout.setting.has_links,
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
    Sign {
        name: "is spelled out, apart from the list",
        weight: -6,
        holds: |f| f.is_apart() && f.is_phrase() && words(f.it.text).all(|word| letter_count(word) == 1),
    },
    Sign { name: "is a lone letter", weight: -6, holds: |f| f.is_lone_letter() },
];

const OTHER: Signs = &[Sign { name: "is text", weight: 3, holds: |_| true }];

const PROSE: Signs = &[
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
        name: "opens the list as an instruction does",
        weight: 9,
        holds: |f| f.is_phrase() && !f.it.is_found() && !f.it.has_bullet && f.leads() && f.wording.asks_to_find(),
    },
    Sign { name: "goes on from a sentence", weight: 10, holds: |f| f.ends_paragraph_of_prose() },
];

const FURNITURE: Signs = &[
    Sign { name: "is hidden", weight: 60, holds: |f| f.piece().style.is_hidden },
    Sign { name: "is in a menu, a header or a footer", weight: 60, holds: |f| f.piece().style.is_furniture },
    Sign { name: "is an address, a blank, a rule or code", weight: 60, holds: |f| f.it.form == Form::Boilerplate },
    Sign {
        name: "is one of several compass directions",
        weight: 40,
        holds: |f| is_compass_point(f.it) && f.neighbours().any(is_compass_point),
    },
    Sign {
        name: "is a direction after a row and a column",
        weight: 40,
        holds: |f| is_compass_point(f.it) && f.follows_two_numbers(),
    },
    // A picture's reader knows no ©, and may see a space after a dot.
    Sign { name: "is printed with a website's name", weight: 25, holds: |f| f.is_printed_with(has_website) },
    Sign { name: "is printed with a year, as a copyright is", weight: 14, holds: |f| f.is_printed_with(has_year) },
    Sign { name: "numbers a page", weight: 20, holds: |f| f.it.has_space && mentions_page(f.it.text) },
    Sign { name: "names a fact about the sheet", weight: 6, holds: |f| f.wording.is_form() },
    Sign {
        name: "is a fact about the sheet",
        weight: 12,
        holds: |f| !f.it.is_found() && f.it.label.is_some_and(Wording::is_form),
    },
    Sign {
        name: "is a blank beside that for a name",
        weight: 30,
        holds: |f| f.piece().text.ends_with('_') && f.neighbours().any(|it| is_form_field(it.text)),
    },
    Sign { name: "is in a row of captions, as in a menu", weight: 5, holds: |f| f.is_in_row_of_captions() },
    Sign { name: "has a word of a menu or a letter's close", weight: 6, holds: |f| f.is_of_surroundings() },
    Sign {
        name: "has such a word, and is not set as the list is",
        weight: 3,
        holds: |f| f.is_of_surroundings() && (f.is_apart() || f.is_in_other_case()),
    },
    Sign { name: "says that the list ends", weight: 10, holds: |f| f.closes_list() },
    Sign {
        name: "is a hidden message or a direction",
        weight: 30,
        holds: |f| f.it.label.is_some_and(Wording::mentions_message),
    },
];

const HEADING: Signs = &[
    Sign { name: "is marked as a heading", weight: 30, holds: |f| f.piece().style.is_heading },
    Sign { name: "heads a column", weight: 30, holds: |f| f.all.columns.is_header[f.index] },
    Sign { name: "is a banner", weight: 30, holds: |f| f.it.form == Form::Banner },
    Sign { name: "is a label", weight: 30, holds: |f| f.it.form == Form::Label },
    Sign { name: "is labelled as the title", weight: 30, holds: |f| f.it.label.is_some_and(Wording::names_title) },
    Sign { name: "has the words of a heading", weight: 10, holds: |f| f.has_heading_words() },
    Sign {
        name: "names a list or a puzzle",
        weight: 3,
        holds: |f| f.has_heading_words() && !(f.wording.names_key() && f.is_on_top_of_list()),
    },
    Sign {
        name: "names the words that follow it on its line",
        weight: 3,
        holds: |f| f.has_heading_words() && f.wording.names_list() && f.is_beside_found(),
    },
    Sign {
        name: "calls the puzzle a word search",
        weight: 10,
        holds: |f| !f.it.is_found() && f.text().place == Place::Above && f.wording.mentions_word_search(),
    },
    Sign { name: "is framed or underlined", weight: 12, holds: |f| f.is_framed() },
    Sign { name: "stands over bullets, without one", weight: 8, holds: |f| f.is_over_bullets() },
    Sign { name: "opens the list, in another case", weight: 7, holds: |f| f.is_set_off_by_case() },
];

const NUMBER: Signs = &[
    Sign { name: "counts the words after it", weight: 30, holds: |f| f.all.count == Some(f.index) },
    Sign {
        name: "is a size or a small number, by a grid of letters",
        weight: 40,
        holds: |f| f.is_small_number() && !f.all.lookup.is_of_numbers,
    },
    Sign {
        name: "gives a size, above the grid",
        weight: 12,
        holds: |f| f.is_small_number() && f.text().place == Place::Above && !f.it.is_found(),
    },
];

const REMARK: Signs = &[
    Sign { name: "follows a word, as its clue", weight: 60, holds: |f| f.it.form == Form::Clue },
    Sign { name: "is in a column of remarks", weight: 40, holds: |f| f.all.columns.is_remark[f.index] },
];

fn is_compass_point(fragment: &Fragment) -> bool {
    fragment.text.len() <= 2 && is_of_place(fragment.text)
}

/// `Example.com`, `example. org`, `example.ca`.
fn has_website(text: &str) -> bool {
    const DOMAINS: [&str; 5] = ["com", "org", "net", "edu", "info"];
    text.split('.').skip(1).any(|rest| {
        let ending = rest.trim_start().split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
        let is_country = ending.len() == 2 && ending.bytes().all(|byte| byte.is_ascii_lowercase());
        DOMAINS.iter().any(|domain| ending.eq_ignore_ascii_case(domain)) || (is_country && rest.starts_with(ending))
    })
}

/// Whether a text has both words and a year.
fn has_year(text: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && (digits.starts_with("19") || digits.starts_with("20"));
    text.contains(char::is_alphabetic) && text.split(|character: char| !character.is_ascii_digit()).any(is_year)
}

impl InContext<'_> {
    fn text(&self) -> &Text<'_> {
        &self.all.texts[self.it.source]
    }

    fn piece(&self) -> &Piece {
        self.text().piece
    }

    fn block(&self) -> &Block {
        self.all.layout.block(self.it)
    }

    fn line(&self) -> usize {
        self.all.layout.line_of[self.it.source]
    }

    fn is_phrase(&self) -> bool {
        self.it.has_space && self.it.form != Form::Pattern
    }

    fn is_long(&self) -> bool {
        self.is_phrase() && !self.it.is_found() && !could_be_entry(self.it)
    }

    fn is_apart(&self) -> bool {
        !self.block().is_list
    }

    /// Whether it is apart from a list that the grid bears out, and is not in the grid itself.
    fn is_stray(&self) -> bool {
        self.is_apart() && !self.it.is_found() && self.all.layout.setting.traits.is_some()
    }

    fn is_found_by_chance(&self) -> bool {
        let is_word = matches!(self.it.form, Form::Whole | Form::Listed) && self.it.lies;
        let has_list = self.all.layout.setting.traits.is_some();
        let is_in_doubt = is_word && has_list && self.is_apart() && !self.block().is_coincidence;
        is_in_doubt && letter_count(self.it.text) < self.all.lookup.telling_length
    }

    fn is_of_surroundings(&self) -> bool {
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

    fn is_under_heading(&self) -> bool {
        let is_set_aside = || self.has_heading_words() || self.closes_list();
        self.block().is_headed && could_be_entry(self.it) && !is_set_aside()
    }

    fn has_odd_signs(&self) -> bool {
        let is_outside = self.is_stray() || (self.follows_other_label() && self.all.layout.setting.traits.is_some());
        is_outside && !self.all.layout.setting.has_digits_or_signs && has_digits_or_signs(self.it.text)
    }

    fn has_bullets(&self) -> bool {
        self.all.layout.setting.has_bullets
    }

    fn is_in_other_case(&self) -> bool {
        self.all.layout.setting.case.is_some_and(|case| case != self.case)
    }

    /// Whether it is on paper and not in the grid, and its piece has something that no list has.
    fn is_printed_with(&self, has_mark: fn(&str) -> bool) -> bool {
        let is_word_with_remark = || self.it.form != Form::Listed && !has_mark(self.it.text);
        self.all.is_on_paper && !self.it.lies && !is_word_with_remark() && has_mark(&self.piece().text)
    }

    pub(super) fn is_between_found(&self) -> bool {
        let is_inside = |lines: &std::ops::Range<usize>| lines.start < self.line() && self.line() + 1 < lines.end;
        self.block().is_list && self.block().found_lines.as_ref().is_some_and(is_inside)
    }

    /// The fragments of its block that are next to it on its line, two on each side.
    fn neighbours(&self) -> impl Iterator<Item = &Fragment<'_>> {
        let line = &self.all.layout.lines[self.line()];
        let near = self.index.saturating_sub(2).max(line.start)..(self.index + 3).min(line.end);
        let others = near.filter(|&other| other != self.index).map(|other| &self.all.fragments[other]);
        others.filter(|other| std::ptr::eq(self.all.layout.block(other), self.block()))
    }

    fn is_beside_found(&self) -> bool {
        self.block().is_list && self.neighbours().any(Fragment::is_found)
    }

    /// Whether no word of its block comes before it.
    fn leads(&self) -> bool {
        let block = self.block();
        let before = self.all.fragments[..self.index]
            .iter()
            .rev()
            .take(8)
            .find(|it| std::ptr::eq(self.all.layout.block(it), block));
        before.is_none_or(|before| !before.is_found() && (!could_be_entry(before) || is_number(before.text)))
    }

    fn follows_two_numbers(&self) -> bool {
        let before = &self.all.fragments[self.all.layout.lines[self.line()].start..self.index];
        !self.all.lookup.is_of_numbers
            && matches!(before, [.., row, column] if is_number(row.text) && is_number(column.text))
    }

    fn is_in_row_of_captions(&self) -> bool {
        let is_caption = self.it.form == Form::Whole && self.case == Case::Title && self.is_in_other_case();
        is_caption && self.is_apart() && !self.it.is_found() && self.neighbours().any(|it| it.source != self.it.source)
    }

    fn closes_list(&self) -> bool {
        self.wording.names_end()
            && !self.it.lies
            && !self.it.has_bullet
            && self.line() + 1 == self.block().lines.end
            && self.neighbours().next().is_none()
    }

    fn is_on_top_of_list(&self) -> bool {
        !self.is_phrase() && self.block().is_list && self.block().lines.end > self.line() + 1
    }

    /// One such word among entries is an entry, but for the name of a puzzle right over its grid.
    fn has_heading_words(&self) -> bool {
        if !self.wording.is_heading() || self.it.has_bullet {
            return false;
        } else if self.it.text.contains([' ', '-']) {
            return true;
        }
        let is_over_grid = self.text().place == Place::Above && self.line() + 1 == self.block().lines.end;
        let could_head = self.leads() || (is_over_grid && self.wording.mentions_puzzle());
        could_head && (self.wording.is_bare_heading() || (self.is_in_other_case() && !self.it.lies))
    }

    /// `[Words]`, `== Words ==`, `**Words**` over plain entries, or a line with a rule under it.
    fn is_framed(&self) -> bool {
        if self.it.form != Form::Whole || !self.leads() || self.neighbours().next().is_some() {
            return false;
        }
        let written = &self.piece().text;
        let is_in = |&(open, close): &(char, char)| written.starts_with(open) && written.ends_with(close);
        let is_section = [('[', ']'), ('<', '>'), ('【', '】')].iter().any(is_in) && !written.contains(['"', '\'']);
        let has_frame = is_section || ["--", "==", "**", "~~", "#"].iter().any(|mark| written.starts_with(mark));
        let is_rule = |next: &Text| {
            next.piece.area.y0 == self.piece().area.y1
                && next.piece.text.starts_with(['-', '=', '~'])
                && !next.piece.text.contains(char::is_alphanumeric)
        };
        let is_underlined = self.all.texts.get(self.it.source + 1).is_some_and(is_rule);
        has_frame || (is_underlined && !self.it.has_bullet)
    }

    fn is_over_bullets(&self) -> bool {
        let is_bullet_below = |next: &Fragment| next.has_bullet && self.all.layout.line_of[next.source] > self.line();
        let is_plain = !self.it.has_bullet && !self.it.is_found();
        self.has_bullets()
            && is_plain
            && self.leads()
            && self.all.fragments.get(self.index + 1).is_some_and(is_bullet_below)
    }

    fn is_set_off_by_case(&self) -> bool {
        if !self.block().is_list || !self.is_in_other_case() {
            return false;
        }
        let is_first =
            self.leads() && !self.block().is_headed && self.block().tally.all > 2 && self.neighbours().next().is_none();
        (is_first && !self.it.is_found() && self.it.form != Form::Listed) || self.has_heading_words()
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
        let is_beside_found =
            |&index: &usize| Self { index, it: &self.all.fragments[index], ..*self }.is_beside_found();
        let mut earlier = self.index.saturating_sub(COLUMN_REACH)..self.index;
        let is_like_list = self.all.layout.setting.case == Some(self.case);
        if !has_columns || self.it.is_found() || self.is_beside_found() {
            return false;
        }
        // A whole column may be absent from the grid.
        let has_absent_column = is_like_list && earlier.any(|other| is_in_line(&other) && is_beside_found(&other));
        !has_absent_column && !self.block().found.iter().any(is_in_line)
    }

    fn follows_other_label(&self) -> bool {
        let is_other = |label: Wording| !label.names_list();
        let is_like_list =
            self.it.is_found() || self.is_beside_found() || (self.it.form == Form::Listed && self.block().is_list);
        self.it.label.is_some_and(is_other) && !is_like_list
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

    fn is_small_number(&self) -> bool {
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
    fn is_lone_letter(&self) -> bool {
        let is_typed_line = || !self.all.is_on_paper && self.neighbours().next().is_none();
        self.it.text.len() == 1 && !is_typed_line()
    }
}
