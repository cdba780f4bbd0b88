//! What only the whole list can tell: whether a space joins a phrase or parts two words, and which letters are bullets.

use std::collections::HashMap;

use super::clues::Clues;
use super::entry::{entries, is_bare};
use super::role::Role;
use crate::parse::letters::{Case, is_number, length};

/// The habits of a whole list.
pub(super) struct Spacing<'a> {
    clues: &'a Clues<'a>,
    lines: usize,
    /// Most lines hold one entry, so a space always joins.
    joins: bool,
    /// Most longer lines hold words with only spaces between them, so a space parts even absent words.
    parts: bool,
    /// Most words have only a space between them, so parting an entry needs no note.
    is_habit: bool,
    /// Most lines start with a number or a letter, and a space.
    numbered: bool,
    /// What stands beside the words on several lines, such as the `x` of a column of ticks.
    ticks: Vec<&'a str>,
}

impl<'a> Spacing<'a> {
    pub fn of(roles: &[Role<'a>], clues: &'a Clues<'a>) -> Self {
        let (mut lines, mut single, mut spaced, mut numbered) = (0, 0, 0, 0);
        let mut ticks: HashMap<&str, usize> = HashMap::new();
        let texts = || roles.iter().filter_map(|role| role.listed());
        // Searching the grid could change nothing.
        let is_plain = texts().filter(|text| is_bare(text)).count() * 2 > texts().count();
        for role in roles.iter().filter(|role| role.listed().is_some()) {
            let mut listed = if let Role::Entries(text) = role { entries(text) } else { Vec::new() };
            if listed.iter().any(|entry| !may_be_tick(entry)) {
                listed.extract_if(.., |entry| may_be_tick(entry)).for_each(|tick| *ticks.entry(tick).or_default() += 1);
            }
            let first_word = listed.first().and_then(|entry| entry.split_once(' '));
            lines += 1;
            numbered += usize::from(first_word.is_some_and(|(first, _)| is_index(first, clues) || is_item(first)));
            match listed[..] {
                [] => single += 1,
                [only] if is_plain || !only.contains(' ') || clues.has(only) => single += 1,
                [only] if is_evidently_several(only, clues) => spaced += 1,
                _ => {}
            }
        }
        let has_column =
            ticks.values().sum::<usize>() > ticks.len() || ticks.keys().filter(|tick| tick.len() > 1).count() > 1;
        let mut spacing = Self {
            clues,
            lines,
            // In a large grid, the halves of a phrase turn up by chance.
            joins: single * 2 > lines || (single * 2 == lines && spaced == 0 && clues.is_large),
            parts: spaced > 0 && spaced * 2 >= lines - single,
            is_habit: false,
            numbered: numbered * 2 > lines,
            ticks: ticks.into_keys().filter(|tick| has_column && (tick.len() == 1 || !clues.has(tick))).collect(),
        };
        spacing.is_habit = !spacing.joins && spacing.mostly_parts(texts());
        spacing
    }

    fn mostly_parts<'t>(&self, lines: impl Iterator<Item = &'t str>) -> bool {
        let (mut parted, mut all) = (0, 0);
        for listed in lines.map(|line| self.entries(line)) {
            for entry in &listed {
                let words = if self.is_several(entry, listed.len() == 1) { entry.split(' ').count() } else { 0 };
                (parted, all) = (parted + words, all + words.max(1));
            }
        }
        parted * 3 > all * 2
    }

    /// A line's entries, without the numbers, letters and ticks that mark them.
    fn entries<'t>(&self, line: &'t str) -> Vec<&'t str> {
        let mut listed = entries(line);
        if listed.len() > 1 {
            listed.retain(|entry| !is_index(entry, self.clues) && !self.ticks.contains(entry));
        }
        for entry in listed.iter_mut().filter(|_| self.numbered) {
            let is_mark = |first: &str| is_index(first, self.clues) || (is_item(first) && !self.clues.has(entry));
            *entry = entry.split_once(' ').filter(|(first, _)| is_mark(first)).map_or(*entry, |(_, rest)| rest);
        }
        listed
    }

    /// Adds the words of one line, and gives an entry that was parted though it may be a phrase.
    pub fn push_words<'t>(&self, line: &'t str, words: &mut Vec<&'t str>) -> Option<&'t str> {
        let listed = self.entries(line);
        let is_alone = listed.len() == 1;
        // Unlike a wide gap, which a long word may fill, these are there because the writer put them there.
        let is_punctuated = !is_alone && line.contains(|c: char| ",;\t|\"•".contains(c) || c.is_ascii_digit());
        let mut doubtful = None;
        for entry in listed {
            // The halves of a phrase may each lie in the grid, but three words have more likely lost their commas.
            let may_part =
                self.is_habit || !is_punctuated || (entry.contains(' ') && self.clues.tally_apart(entry).all > 2);
            if may_part && self.is_several(entry, is_alone) {
                let is_link = |word: &str| word == "&" || (word == "and" && !is_alone);
                words.extend(entry.split(' ').filter(|word| !is_link(word) && !is_index(word, self.clues)));
                doubtful = doubtful.or((is_punctuated || !self.is_habit).then_some(entry));
            } else {
                words.push(entry);
            }
        }
        doubtful
    }

    fn is_several(&self, entry: &str, is_alone: bool) -> bool {
        let Some((first, _)) = entry.split_once(' ') else { return false };
        if self.joins || self.clues.has(entry) || entry.split(' ').all(|word| length(word) == 1) {
            return false;
        }
        let apart = self.clues.tally_apart(entry);
        let count = entry.split(' ').count();
        // With no word in the grid to go by, as in a puzzle of paths, only length and even case tell.
        let is_too_long = count > 3 && (self.lines == 1 || count > 4);
        let is_even = entry.split(' ').all(|word| word.len() > 1 && Case::of(word) == Case::of(first));
        let is_whole_list = self.lines == 1 && count > 2 && apart.found > 0;
        let has_short_word = count == 2 && apart.all == 1 && entry.split(' ').all(|word| self.clues.has(word));
        (is_evidently_several(entry, self.clues) || (is_alone && apart.found > 1 && apart.is_most()))
            || (is_alone && (self.parts || (is_even && (is_too_long || is_whole_list)) || has_short_word))
    }
}

fn is_index(entry: &str, clues: &Clues) -> bool {
    !clues.of_digits && entry.len() < 4 && is_number(entry)
}

/// `A.`, or the `o` that word processors have for a bullet.
fn is_item(word: &str) -> bool {
    matches!(word.as_bytes(), [b'A'..=b'Z', b'.'] | b"o")
}

fn may_be_tick(entry: &str) -> bool {
    ["o", "x", "true", "false"].iter().any(|tick| entry.eq_ignore_ascii_case(tick))
}

/// Whether more of a phrase's words lie in the grid, each by itself, than chance would put there.
fn is_evidently_several(phrase: &str, clues: &Clues) -> bool {
    let apart = clues.tally_apart(phrase);
    apart.is_most() && apart.found > if clues.is_large { 2 } else { 1 }
}
