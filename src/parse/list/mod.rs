//! Reads the text around a grid: its title, and its list of words among headings, instructions and answers.
//!
//! Each line gets a `role`, which its `paragraph` may correct, and is then cut into `entry`s. A line that is left out,
//! but might have been a word, leaves a note.

mod clues;
mod entry;
mod files;
mod paragraph;
mod role;
mod spacing;

use std::collections::HashSet;

use clues::Clues;
pub(crate) use files::{dictionary, word_list};
use role::Role;
use spacing::Spacing;

use super::letters::{counted, is_number, length, quote};
use crate::{Error, Grid, limits};

/// The most notes about lines that are in doubt.
const MOST_NOTES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Above,
    Beside,
    Below,
    /// In a file of its own, where whatever might be a word is one.
    Apart,
}

/// A line, or the part of one that lies beside the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fragment<'a> {
    pub text: &'a str,
    pub line: usize,
    pub place: Place,
    /// It is the first line of a paragraph.
    pub opens: bool,
    pub underlined: bool,
    /// A grid of answers follows it.
    pub before_key: bool,
}

impl<'a> Fragment<'a> {
    pub fn new(text: &'a str, line: usize, place: Place) -> Self {
        let text = text.trim_matches([' ', '\t', ',', ';']);
        Self { text, line, place, opens: false, underlined: false, before_key: false }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    pub title: Option<String>,
    pub words: Vec<String>,
    pub notes: Vec<String>,
}

impl Listing {
    fn note(&mut self, note: impl FnOnce() -> String) {
        self.notes.extend((self.notes.len() < MOST_NOTES).then(note));
    }

    fn note_skipped(&mut self, fragment: &Fragment) {
        self.note(|| format!("Line {}, {}, is not read as a word.", fragment.line, quote(fragment.text)));
    }

    fn note_parted(&mut self, fragment: &Fragment, phrase: Option<&str>) {
        if let Some(phrase) = phrase.map(quote) {
            let line = fragment.line;
            self.note(|| format!("Line {line}, {phrase}, is read as separate words. Backquotes keep a phrase whole."));
        }
    }
}

/// Whether the text beside a row is more than its label or its frame.
pub(super) fn has_entry(text: &str) -> bool {
    let text = text.trim_matches([' ', '\t', '[', '{', '(', '"', '\'', '|']);
    let is_word = |entry: &&str| length(entry) > 1 && !(is_number(entry) && entry.len() < 3);
    !text.ends_with([':', '=']) && entry::entries(text).iter().any(is_word)
}

pub(super) fn read<'a>(fragments: impl Iterator<Item = Fragment<'a>>, grid: &Grid) -> Result<Listing, Error> {
    let fragments: Vec<Fragment> = fragments.collect();
    let clues = Clues::new(&fragments, grid);
    let mut roles = role::roles(&fragments, &clues);
    let mut listing = Listing::default();
    for remark in paragraph::strip_remarks(&mut roles, &clues) {
        listing.note(|| format!("{} stands beside several words, and is not read as one.", quote(remark)));
    }
    paragraph::settle(&fragments, &mut roles, &clues);
    settle_counts(&fragments, &mut roles, &clues, &mut listing);

    let spacing = Spacing::of(&roles, &clues);
    let has_list = roles.iter().any(|role| role.listed().is_some());
    let has_answers = roles.iter().any(|role| matches!(role, Role::Answers(_) | Role::Located(_)));
    let known = |word: &str| crate::fold::without_joiners(word).to_lowercase();
    let mut listed = HashSet::new();
    let mut words = Vec::with_capacity(roles.len());
    // A bare word on top of a list may be its heading or its first word.
    let may_be_first_word = |index: usize| {
        let touches_list = fragments.get(index + 1).is_some_and(|next| !next.opens && entry::is_bare(next.text));
        touches_list && entry::is_bare(fragments[index].text) && !fragments[index].underlined
    };
    for (index, (fragment, &role)) in fragments.iter().zip(&roles).enumerate() {
        let before = words.len();
        let is_apart = fragment.place == Place::Apart;
        match role {
            Role::Word(word) => words.push(word),
            Role::Entries(text) => listing.note_parted(fragment, spacing.push_words(text, &mut words)),
            Role::Answers(text) if !has_list => _ = spacing.push_words(text, &mut words),
            Role::KeyHeading if !has_list && may_be_first_word(index) => listing.note_skipped(fragment),
            Role::KeyHeading if entry::is_bare(fragment.text) && clues.has(fragment.text) => {
                listing.note_skipped(fragment)
            }
            Role::Aside if may_be_first_word(index) => listing.note_skipped(fragment),
            Role::Located(word) | Role::Answers(word) if listed.contains(&known(word)) => {}
            Role::Located(word) if clues.has(word) || fragment.text.contains('(') => words.push(word),
            Role::Answers(word) if is_apart && entry::is_bare(word) => words.push(word),
            Role::Answers(_) if entry::is_bare(fragment.text) => listing.note_skipped(fragment),
            Role::Doubtful | Role::Located(_) if is_apart && !fragment.text.contains(':') => words.push(fragment.text),
            Role::Doubtful | Role::Located(_) => listing.note_skipped(fragment),
            Role::Title(title) if fragment.place == Place::Above => {
                _ = listing.title.get_or_insert_with(|| title.into())
            }
            _ => {}
        }
        for word in &words[before..] {
            limits::check_word(word).map_err(|error| Error::at(fragment.line, error.to_string()))?;
            listed.extend(has_answers.then(|| known(word)));
        }
    }
    listing.words = words.into_iter().map(String::from).collect();
    Ok(listing)
}

/// Checks each count against the words after it. A wrong one is a word if it can be, and otherwise gets a note.
fn settle_counts<'a>(fragments: &[Fragment<'a>], roles: &mut [Role<'a>], clues: &Clues, listing: &mut Listing) {
    let counts = roles.iter().filter(|role| matches!(role, Role::Count(_))).count();
    if counts == 0 {
        return;
    }
    let spacing = Spacing::of(roles, clues);
    let (mut following, mut is_all_counted) = (Vec::new(), false);
    for (fragment, role) in fragments.iter().zip(roles).rev() {
        match *role {
            // A right count says where the list starts.
            Role::Word(text) | Role::Entries(text) if is_all_counted && !clues.has_most(text) => *role = Role::Doubtful,
            Role::Word(word) | Role::Located(word) => following.push(word),
            Role::Entries(text) => _ = spacing.push_words(text, &mut following),
            Role::Count(count) if count == following.len() => is_all_counted = count > 0 && counts == 1,
            Role::Count(_) if fragment.place == Place::Above => {}
            Role::Count(_) if is_number(fragment.text) && (clues.of_digits || fragment.text.len() > 2) => {
                *role = Role::Word(fragment.text);
                following.push(fragment.text);
            }
            Role::Count(count) if counts == 1 && !following.is_empty() => {
                let (line, count) = (fragment.line, counted(count, "word"));
                listing.notes.push(format!("Line {line} counts {count}, but the list has {}.", following.len()));
            }
            _ => {}
        }
    }
}
