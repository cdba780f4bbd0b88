//! What a line near a grid is for, judged alone.
//!
//! Text that lies in the grid is a word, unless it is marked as a heading. Other text is a word too, unless it is
//! plainly something else.

use super::clues::Clues;
use super::entry::{entries, is_bare, labelled, located, verbatim, without_bullet, words};
use super::{Fragment, Place};
use crate::parse::letters::{Case, is_letter, is_number};
use crate::parse::{size, vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role<'a> {
    /// This part of it holds entries.
    Entries(&'a str),
    /// It holds this word and no other.
    Word(&'a str),
    /// It says where this word lies, so it may repeat the list.
    Located(&'a str),
    /// It is part of an answer key, which is the list only if there is no other.
    Answers(&'a str),
    Title(&'a str),
    ListHeading,
    KeyHeading,
    /// It says how many words follow.
    Count(usize),
    /// An instruction, a line to fill in, a footer.
    Aside,
    /// Probably one of those, but it might have been a word.
    Doubtful,
}

impl<'a> Role<'a> {
    /// The text that holds its words, if it is a line of the list.
    pub fn listed(self) -> Option<&'a str> {
        if let Self::Entries(text) | Self::Word(text) = self { Some(text) } else { None }
    }
}

/// The role of each line. An answer key runs from its heading to the next list heading.
pub(super) fn roles<'a>(fragments: &[Fragment<'a>], clues: &Clues) -> Vec<Role<'a>> {
    let (mut in_key, mut previous) = (false, Role::Aside);
    let role = |(index, fragment): (usize, &Fragment<'a>)| {
        in_key &= index > 0 && fragments[index - 1].place == fragment.place;
        let line = Judged {
            fragment,
            clues,
            leads: fragment.opens || matches!(previous, Role::Count(_) | Role::Aside | Role::Title(_)),
            closes: fragments.get(index + 1).is_none_or(|next| next.opens),
        };
        previous = line.role();
        let has_list_label = || labelled(fragment.text).is_some_and(|(label, _)| vocabulary::names_list(label));
        match previous {
            Role::KeyHeading | Role::Answers(_) => in_key = !fragment.before_key,
            Role::ListHeading => in_key = false,
            Role::Entries(_) if in_key && has_list_label() => in_key = false,
            Role::Entries(text) | Role::Word(text) | Role::Located(text) if in_key => return Role::Answers(text),
            Role::Doubtful | Role::Count(_) if in_key => return Role::Aside,
            _ => {}
        }
        previous
    };
    fragments.iter().enumerate().map(role).collect()
}

struct Judged<'a, 'b> {
    fragment: &'b Fragment<'a>,
    clues: &'b Clues<'b>,
    /// No word comes before it in its paragraph.
    leads: bool,
    /// It is the last line of its paragraph.
    closes: bool,
}

impl<'a> Judged<'a, '_> {
    fn role(&self) -> Role<'a> {
        let whole = self.fragment.text;
        if is_bare(whole) && !self.stands_out() {
            let could_head = self.leads || (self.closes && self.is_above() && vocabulary::mentions_puzzle(whole));
            let is_heading = could_head && vocabulary::is_bare_heading(whole) && !self.clues.has(whole);
            return if is_heading { self.heading(whole) } else { Role::Word(whole) };
        }
        let (text, bulleted) = without_bullet(whole.trim_matches('"'));
        (verbatim(whole).map(Role::Word))
            .or_else(|| self.as_numbers())
            .or_else(|| self.is_furniture(text).then_some(Role::Aside))
            .or_else(|| self.as_located(text))
            .or_else(|| labelled(text).map(|(label, rest)| self.as_labelled(label, rest, text)))
            .or_else(|| self.as_heading(text, bulleted))
            .or_else(|| self.as_sentence(text, bulleted))
            .unwrap_or_else(|| Role::Entries(self.without_row_heading(text)))
    }

    /// A table may head a row of words with a cell of its own: `words,cat,dog`.
    fn without_row_heading(&self, text: &'a str) -> &'a str {
        let is_heading = |first: &str| self.leads && vocabulary::is_bare_heading(first) && !self.clues.has(first);
        text.split_once([',', ';', '\t']).filter(|(first, _)| is_heading(first)).map_or(text, |(_, rest)| rest)
    }

    fn is_above(&self) -> bool {
        self.fragment.place == Place::Above
    }

    fn stands_out(&self) -> bool {
        self.fragment.opens && (self.fragment.underlined || self.fragment.before_key)
    }

    fn heading(&self, text: &'a str) -> Role<'a> {
        match () {
            () if vocabulary::names_key(text) => Role::KeyHeading,
            () if vocabulary::names_list(text) => Role::ListHeading,
            () if self.is_above() => Role::Title(text),
            () => Role::Aside,
        }
    }

    fn as_numbers(&self) -> Option<Role<'a>> {
        let whole = self.fragment.text;
        match size::numbers(whole)?[..] {
            [count] if is_number(whole) => {
                (self.leads || (whole.len() < 3 && !self.clues.of_digits)).then_some(Role::Count(count))
            }
            _ => (!self.clues.of_digits).then_some(Role::Aside),
        }
    }

    /// Web addresses, copyright lines, blanks to fill in, and the trappings of source code and of exported tables.
    fn is_furniture(&self, text: &str) -> bool {
        let whole = self.fragment.text;
        let is_blanks = || vocabulary::is_form(text) && (text.contains('_') || text.matches(':').count() > 1);
        ["www.", "://", "©"].iter().any(|mark| whole.contains(mark))
            || ["sep=", "//"].iter().any(|start| whole.starts_with(start))
            || whole.trim_end_matches(['[', '{', '(', ' ']).ends_with(" =")
            || !whole.contains(|character| is_letter(character) || character > '\u{2100}')
            || (is_blanks() && (text.contains("___") || !self.clues.has_most(text)))
    }

    fn as_located(&self, text: &'a str) -> Option<Role<'a>> {
        let word = located(text).filter(|_| !self.clues.of_digits)?;
        let is_label =
            text[word.len()..].starts_with(':') && (vocabulary::is_heading(word) || vocabulary::is_form(word));
        Some(if is_label { Role::Aside } else { Role::Located(word) })
    }

    /// `label: rest` may be a heading and its words, a word and its clue, or a remark.
    fn as_labelled(&self, label: &'a str, rest: &'a str, text: &'a str) -> Role<'a> {
        let listed = entries(rest);
        let names_list = vocabulary::names_list(label);
        let is_dashed = !text.contains(':');
        let lower = label.to_lowercase();
        let is_remark = lower.contains("message")
            || lower.starts_with("direction")
            || (lower.contains("secret") && listed.len() == 1)
            || listed.iter().all(|entry| entry.len() <= 2 && !self.clues.of_digits);
        let looks_like_list = || {
            listed.len() > 2
                && listed.iter().all(|entry| words(entry).count() < 3)
                && vocabulary::instruction_words(rest) == 0
        };
        match rest.parse() {
            _ if vocabulary::names_key(label) && !self.clues.has(label) => {
                if listed.is_empty() || rest.contains(char::is_numeric) {
                    Role::KeyHeading
                } else {
                    Role::Answers(rest)
                }
            }
            _ if listed.is_empty() && vocabulary::names_key(label) => Role::KeyHeading,
            _ if listed.is_empty() => {
                let is_other = vocabulary::is_form(label) || vocabulary::mentions_puzzle(label);
                if is_other && !names_list { Role::Aside } else { Role::ListHeading }
            }
            _ if vocabulary::names_title(label) => Role::Title(rest),
            Ok(count) if names_list && !self.clues.of_digits => Role::Count(count),
            _ if names_list && !is_remark => Role::Entries(rest),
            _ if is_dashed && self.clues.has_most(rest) => Role::Entries(text),
            _ if self.clues.has(label) && (listed.len() < 2 || !self.clues.has_most(rest)) => Role::Word(label),
            _ if is_remark || vocabulary::is_form(label) => Role::Aside,
            _ if looks_like_list() || (self.clues.has_most(rest) && (listed.len() > 1 || !self.is_above())) => {
                Role::Entries(rest)
            }
            _ if self.is_above() && (is_dashed || vocabulary::mentions_puzzle(label)) => Role::Title(text),
            _ if words(label).count() > 3 || vocabulary::instruction_words(text) > 0 => Role::Aside,
            _ => Role::Doubtful,
        }
    }

    /// A heading is known by its words, or by how it is set: framed, underlined, or above a grid of answers.
    fn as_heading(&self, text: &'a str, bulleted: bool) -> Option<Role<'a>> {
        let whole = self.fragment.text;
        let is_section = whole.starts_with('[') && !whole.contains([',', ' ', '"', '\'']);
        let is_emphasised = self.leads && ["--", "**", "~~"].iter().any(|mark| whole.starts_with(mark));
        let is_framed = whole.starts_with(['#', '=']) || is_section || is_emphasised;
        let is_one_entry = entries(text).len() == 1;
        let is_marked = is_framed || (self.stands_out() && !bulleted && is_one_entry);
        let name = text.trim_matches(|character: char| !is_letter(character) && !matches!(character, '!' | '?' | ')'));
        let reads_as_one = match words(text).count() {
            _ if is_marked => vocabulary::is_heading(text),
            1 => !bulleted && self.leads && vocabulary::is_bare_heading(text) && !self.clues.has(name),
            _ => {
                !bulleted
                    && (self.leads
                        || self.closes
                        || self.fragment.underlined
                        || is_one_entry && Case::of(text) != Case::Lower)
                    && vocabulary::is_heading(text)
                    && !self.clues.has(name)
                    && if is_one_entry { !self.is_all_in_grid(text) } else { !self.clues.has_most(text) }
            }
        };
        if reads_as_one {
            return Some(self.heading(name));
        }
        (is_marked && (whole.starts_with("# ") || !self.clues.has_most(text))).then(|| match () {
            () if self.is_above() => Role::Title(name),
            () if whole.starts_with("# ") || self.fragment.before_key || (is_framed && self.leads) => Role::Aside,
            () => Role::Doubtful,
        })
    }

    /// Whether words that would make a heading are there to be found, and are not set as a heading is.
    fn is_all_in_grid(&self, text: &str) -> bool {
        let (apart, case) = (self.clues.tally_apart(text), Case::of(text));
        let is_plain = case == Case::Lower || (case == Case::Upper && apart.all > 2);
        is_plain && !self.is_above() && apart.found == apart.all && apart.found > 1
    }

    /// An instruction or a footer. Within a list, a short one is taken for a phrase that is not in the grid.
    fn as_sentence(&self, text: &'a str, bulleted: bool) -> Option<Role<'a>> {
        let (count, listed) = (words(text).count(), entries(text).len());
        let is_stopped = text.ends_with(['.', '!', '?']);
        if count < 2 || (count * 2 < listed * 3 && !is_stopped) {
            return None;
        }
        let is_numbered = text.ends_with(char::is_numeric);
        let instructing = vocabulary::instruction_words(text);
        let is_sentence = match instructing {
            0 if vocabulary::is_form(text) => self.closes && (self.leads || is_numbered),
            0 => count > 3 && count >= listed * 2 && is_stopped && text.contains(char::is_lowercase),
            1 => {
                count > listed
                    && (is_stopped || is_numbered || ((3..9).contains(&count) && Case::of(text) == Case::Title))
            }
            _ => count > 2 || is_stopped,
        };
        let is_cheer = instructing > 0 && text.ends_with('!') && listed == 1;
        if !is_sentence || (self.clues.has_most(text) && !is_cheer) {
            return None;
        }
        match () {
            () if self.is_above() && count < 7 && !is_stopped && (1..3).contains(&instructing) && self.leads => {
                Some(Role::Title(text))
            }
            () if count > 5 && (is_stopped || instructing > 1) => Some(Role::Aside),
            () if self.leads && !bulleted => Some(if instructing > 1 || is_stopped || is_numbered || self.closes {
                Role::Aside
            } else {
                Role::Doubtful
            }),
            () => (self.closes && !bulleted).then_some(Role::Doubtful),
        }
    }
}
