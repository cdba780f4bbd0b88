//! Whether a space joins a phrase or parts two words, which only the whole list can tell.

use super::entry::word_pairs;
use super::fragment::{Form, Fragment, PHRASE_WORDS};
use super::lookup::Lookup;
use crate::parse::letters::{Case, is_number, length};
use crate::parse::worksheet::evidence::is_substantial;
use crate::parse::worksheet::sign::{Sign, Weighing};

/// In a grid where shorter words than this lie by chance, the halves of a phrase often do.
const LARGE_GRID_TELLING_LENGTH: usize = 5;

/// An entry with a space in it that does not lie in the grid whole.
struct Phrase<'a> {
    it: &'a Fragment<'a>,
    /// It is the only entry of its line.
    is_alone: bool,
    list: &'a Spacing<'a>,
}

type Test = fn(&Phrase) -> bool;

/// Signs that it is several words.
const SEVERAL: &[Sign<Test>] = &[
    Sign { name: "its words lie in the grid", weight: 2, holds: |p| p.list.is_evidently_several(p.it) },
    Sign {
        name: "all its words lie in the grid, the short ones too",
        weight: 1,
        holds: |p| p.is_alone && p.it.text.split(' ').all(|word| p.list.lookup.has(word)) && !p.may_be_stored_phrase(),
    },
    Sign { name: "the list's other lines are several words", weight: 1, holds: |p| p.is_alone && p.list.lines_part },
    // With no word in the grid to go by, as in a puzzle of paths, only length and even case tell.
    Sign { name: "too long for a phrase", weight: 1, holds: |p| p.is_alone && p.is_even() && p.is_too_long() },
    // The halves of a phrase may each lie in the grid, but three words have more likely lost their commas.
    Sign {
        name: "two words between commas or numbers",
        weight: -9,
        holds: |p| p.is_punctuated() && p.it.words_in_grid.all <= 2 && !p.list.is_habit,
    },
    Sign { name: "spelled out", weight: -9, holds: |p| p.it.text.split(' ').all(|word| length(word) == 1) },
    Sign { name: "a line of a plain list of words", weight: -9, holds: |p| p.list.lines_join && p.list.is_plain },
    Sign {
        name: "most lines hold one entry",
        weight: -9,
        holds: |p| p.list.lines_join && !(p.is_even() && p.it.words_in_grid.found > PHRASE_WORDS),
    },
];

impl Phrase<'_> {
    fn is_punctuated(&self) -> bool {
        !self.is_alone && (self.it.form == Form::Listed || self.it.has_bullet)
    }

    /// Whether `show` may have written it with no backquotes, though each of its words lies in the grid.
    fn may_be_stored_phrase(&self) -> bool {
        let is_pair = self.it.text.split(' ').count() == 2;
        let has_substantial_word = self.it.words_in_grid.all > 0;
        let would_be_quoted = is_pair && has_substantial_word;
        self.list.is_plain && !would_be_quoted
    }

    fn is_even(&self) -> bool {
        let mut words = self.it.text.split(' ');
        let case = words.clone().next().map(Case::of);
        words.all(|word| word.len() > 1 && Some(Case::of(word)) == case)
    }

    fn is_too_long(&self) -> bool {
        let longest = match self.list.lines {
            1 if self.it.words_in_grid.found > 0 => PHRASE_WORDS - 1,
            1 => PHRASE_WORDS,
            _ => PHRASE_WORDS + 1,
        };
        self.it.text.split(' ').count() > longest
    }
}

/// The habits of a whole list.
pub(super) struct Spacing<'a> {
    lookup: &'a Lookup<'a>,
    lines: usize,
    /// It is laid out as `show` writes a list.
    is_plain: bool,
    /// Most lines hold one entry.
    lines_join: bool,
    /// Most longer lines hold words with only spaces between them.
    lines_part: bool,
    /// Most words have only a space between them.
    is_habit: bool,
}

impl<'a> Spacing<'a> {
    /// `lines` holds the entries of each line.
    pub fn of(lines: &[&[&Fragment]], lookup: &'a Lookup<'a>, is_plain: bool) -> Self {
        let mut spacing =
            Self { lookup, is_plain, lines: lines.len(), lines_join: false, lines_part: false, is_habit: false };
        let alone = || lines.iter().filter(|line| line.len() == 1).map(|line| line[0]);
        let single = alone().filter(|entry| !may_part(entry)).count();
        let spaced = alone().filter(|entry| spacing.is_evidently_several(entry)).count();
        let is_tie_in_large_grid = single * 2 == lines.len() && spaced == 0 && spacing.is_in_large_grid();
        spacing.lines_join = single * 2 > lines.len() || is_tie_in_large_grid;
        spacing.lines_part = spaced > 0 && spaced * 2 >= lines.len() - single;
        spacing.is_habit = true;
        let (mut parted, mut whole) = (0, 0);
        for (entry, is_alone) in lines.iter().flat_map(|line| line.iter().map(|entry| (entry, line.len() == 1))) {
            match spacing.is_several(entry, is_alone) {
                true => parted += entry.text.split(' ').count(),
                false => whole += 1,
            }
        }
        spacing.is_habit = parted > 2 * whole;
        spacing
    }

    fn is_in_large_grid(&self) -> bool {
        self.lookup.telling_length >= LARGE_GRID_TELLING_LENGTH
    }

    /// Whether more of a phrase's words lie in the grid, each by itself, than chance would put there.
    fn is_evidently_several(&self, entry: &Fragment) -> bool {
        let is_telling = |word: &&str| {
            let is_chance = self.is_in_large_grid() && length(word) < self.lookup.telling_length;
            // `show` put no backquotes on a phrase for the sake of its shortest words.
            self.lookup.has(word) && !is_chance && (!self.is_plain || is_substantial(word))
        };
        let found = entry.words_in_grid;
        let is_half_of_row = !self.is_plain && found.all > PHRASE_WORDS && found.reaches(0.5);
        (found.is_most() || is_half_of_row) && (found.found > 2 || entry.text.split(' ').filter(is_telling).count() > 1)
    }

    fn is_several(&self, entry: &Fragment, is_alone: bool) -> bool {
        may_part(entry) && Weighing::of(SEVERAL, |holds| holds(&Phrase { it: entry, is_alone, list: self })).weight > 0
    }

    /// Adds an entry's words, and gives what was parted though it may be a phrase.
    pub fn push_words<'t>(&self, entry: &Fragment<'t>, is_alone: bool, words: &mut Vec<String>) -> Option<&'t str> {
        if !self.is_several(entry, is_alone) {
            words.push(entry.text.into());
            return None;
        }
        let is_index = |word: &str| !self.lookup.is_of_numbers && word.len() <= 3 && is_number(word);
        let is_link = |word: &str| word.is_empty() || word == "&" || (word == "and" && !is_alone);
        words.extend(entry.text.split(' ').filter(|word| !is_link(word) && !is_index(word)).map(String::from));
        let may_be_phrase = !self.is_habit && entry.words_in_grid.found <= PHRASE_WORDS;
        if may_be_phrase || (entry.form == Form::Listed && !is_alone) {
            return Some(entry.text);
        }
        // Two words that lie end to end in the grid may be one entry.
        word_pairs(entry.text).find(|pair| self.lookup.has(pair))
    }
}

fn may_part(entry: &Fragment) -> bool {
    matches!(entry.form, Form::Whole | Form::Listed) && !entry.lies && entry.has_space
}
