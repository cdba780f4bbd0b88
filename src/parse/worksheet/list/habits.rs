//! What most lines of a kind do, which settles the line whose word is absent, or lies in the grid by chance.

use super::Text;
use super::entry::{answered, entries, is_bare, labelled, underscored, without_bullet};
use super::lookup::Lookup;
use super::places::located;
use crate::Grid;
use crate::parse::letters::length;
use crate::parse::worksheet::evidence::{Tally, is_substantial};
use crate::parse::worksheet::vocabulary::Wording;

pub(super) struct Habits {
    /// `DOG: a pet`.
    pub word_then_clue: bool,
    /// `DOG,a pet`.
    pub word_comma_clue: bool,
    /// `dog = perro`, where the grid is in the second language.
    pub clue_then_word: bool,
    /// `hot: cold`, where both are to be found.
    pub pairs_words: bool,
    /// `A pet that barks (DOG)`.
    pub answer_in_brackets: bool,
    /// `_dog_` is a word in italics, and has no blanks.
    pub underscores_emphasise: bool,
    /// Some line has a row and a column.
    pub gives_places: bool,
    /// A masked key stands beside the grid, and its rows are among the text.
    pub has_masked_rows: bool,
    /// Some text is marked as a heading, so backquotes may be markup too.
    pub has_headings: bool,
}

impl Habits {
    pub fn of(texts: &[Text], lookup: &Lookup) -> Self {
        let lines: Vec<&str> =
            texts.iter().map(|text| without_bullet(&text.piece.text).0).filter(|line| !is_bare(line)).collect();
        let lines = || lines.iter().copied();
        let labels = || lines().filter_map(labelled).filter(|(_, rest)| !rest.is_empty());
        let is_habit = |tally: Tally| tally.found > 1 && tally.is_most();
        let masked_rows = texts.iter().filter(|text| is_masked_row(text, lookup.grid)).count();
        Self {
            has_masked_rows: masked_rows > 1 && masked_rows * 2 >= lookup.grid.rows(),
            gives_places: lines().any(|line| line.contains(char::is_numeric) && located(line).is_some()),
            has_headings: texts.iter().any(|text| text.piece.style.is_heading),
            underscores_emphasise: is_habit(lines().filter_map(underscored).map(|word| lookup.has(word)).collect()),
            word_then_clue: is_habit(
                labels().filter(|(label, _)| is_substantial(label)).map(|it| is_word_and_clue(it, lookup)).collect(),
            ),
            word_comma_clue: is_habit(
                lines().filter_map(word_and_phrase).map(|(word, rest)| lookup.has(word) && !lookup.has(rest)).collect(),
            ),
            clue_then_word: is_habit(labels().map(|(label, rest)| !lookup.has(label) && lookup.has(rest)).collect()),
            pairs_words: is_habit(labels().map(|(label, rest)| lookup.has(label) && lookup.has(rest)).collect()),
            answer_in_brackets: is_habit(
                lines().filter_map(answered).map(|(clue, answer)| lookup.has(answer) && !lookup.has(clue)).collect(),
            ),
        }
    }
}

pub(super) fn is_word_and_clue((label, rest): (&str, &str), lookup: &Lookup) -> bool {
    let is_word = lookup.has(label) || entries(label).first().is_some_and(|word| lookup.has(word));
    is_word && is_substantial(label) && !Wording::of(label).is_bare_heading() && !lookup.tally_entries(rest).is_most()
}

/// `--B--E-`: a row of a key, as wide as the grid.
pub(super) fn is_masked_row(text: &Text, grid: &Grid) -> bool {
    let written = &text.piece.text;
    let has_mask = ["--", "***", "##"].iter().any(|mask| written.contains(mask));
    has_mask && !written.contains(' ') && length(written) == grid.columns() && !text.piece.style.is_plain_entry
}

/// The entries of a line that has a word and a phrase, parted by a comma or a semicolon.
pub(super) fn word_and_phrase(line: &str) -> Option<(&str, &str)> {
    let [word, phrase] = line.contains([',', ';']).then(|| entries(line))?[..] else { return None };
    (is_bare(word) && phrase.contains(' ')).then_some((word, phrase))
}
