//! Decides whether a space in a list joins a phrase or parts two words.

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
    /// Most lines start with a number and a space.
    numbered: bool,
}

impl<'a> Spacing<'a> {
    pub fn of(roles: &[Role], clues: &'a Clues<'a>) -> Self {
        let (mut lines, mut single, mut spaced, mut numbered) = (0, 0, 0, 0);
        let texts = || roles.iter().filter_map(|role| role.listed());
        // Searching the grid could change nothing.
        let is_plain = texts().filter(|text| is_bare(text)).count() * 2 > texts().count();
        for role in roles.iter().filter(|role| role.listed().is_some()) {
            let listed = if let Role::Entries(text) = role { entries(text) } else { Vec::new() };
            let first_word = listed.first().and_then(|entry| entry.split_once(' '));
            lines += 1;
            numbered += usize::from(!clues.of_digits && first_word.is_some_and(|(first, _)| is_number(first)));
            match listed[..] {
                [] => single += 1,
                [only] if is_plain || !only.contains(' ') || clues.has(only) => single += 1,
                [only] if is_evidently_several(only, clues) => spaced += 1,
                _ => {}
            }
        }
        let parts = spaced > 0 && spaced * 2 >= lines - single;
        // In a large grid, the halves of a phrase turn up by chance.
        let joins = single * 2 > lines || (single * 2 == lines && spaced == 0 && clues.is_large);
        Self { clues, lines, joins, parts, numbered: numbered * 2 > lines }
    }

    /// Adds the words of one line.
    pub fn push_words<'t>(&self, line: &'t str, words: &mut Vec<&'t str>) {
        let listed = entries(line);
        let is_alone = listed.len() == 1;
        let is_index = |entry: &str| !self.clues.of_digits && entry.len() < 4 && is_number(entry);
        for entry in listed.into_iter().filter(|entry| is_alone || !is_index(entry)) {
            let entry = match entry.split_once(' ') {
                Some((first, rest)) if self.numbered && is_index(first) => rest,
                _ => entry,
            };
            if self.is_several(entry, is_alone) {
                let is_link = |word: &str| word == "&" || (word == "and" && !is_alone);
                words.extend(entry.split(' ').filter(|word| !is_link(word) && !is_index(word)));
            } else {
                words.push(entry);
            }
        }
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

/// Whether more of a phrase's words lie in the grid, each by itself, than chance would put there.
fn is_evidently_several(phrase: &str, clues: &Clues) -> bool {
    let apart = clues.tally_apart(phrase);
    apart.is_most() && apart.found > if clues.is_large { 2 } else { 1 }
}
