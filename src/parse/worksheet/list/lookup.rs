//! Which parts of a list's text lie in the grid. The grid is searched once, for all of them.

use foldhash::{HashSet, HashSetExt};

use super::Text;
use super::affixes::{hidden_word, without_index};
use super::entry::{entries, glossary, is_bare, labelled, without_bullet, word_pairs};
use super::places::{has_places, located, without_place};
use super::sentences::{before_conjunction, closing_clause, conjoined, emphasised, first_sentence, led_in};
use crate::Grid;
use crate::parse::worksheet::evidence::{
    SAMPLE_WORDS, Tally, is_of_numbers, is_substantial, lie_in, on_paths, telling_length, words,
};
use crate::parse::worksheet::vocabulary::Wording;

pub(super) struct Lookup<'a> {
    pub grid: &'a Grid,
    found: HashSet<&'a str>,
    /// Numbers are words to find, and not counts or numbering.
    pub is_of_numbers: bool,
    /// Shorter words may lie in the grid by chance.
    pub telling_length: usize,
}

impl<'a> Lookup<'a> {
    pub fn new(texts: &[Text<'a>], grid: &'a Grid) -> Self {
        let mut asked = HashSet::with_capacity(texts.len());
        for text in texts {
            let text = without_bullet(text.piece.text.trim_matches('"')).0;
            asked.insert(text);
            if !is_bare(text) {
                let (label, rest) = labelled(text).unwrap_or_default();
                let unlabelled = if rest.is_empty() { text } else { rest };
                let sentence = first_sentence(unlabelled).unwrap_or_default().0;
                let list_of = |text| led_in(text).unwrap_or_default().1;
                let listed = [text, rest, label, sentence, list_of(unlabelled), list_of(sentence), list_of(label)]
                    .map(entries)
                    .concat();
                for entry in listed.iter().filter(|entry| !is_bare(entry)) {
                    asked.extend(without_index(entry).into_iter().chain(before_conjunction(entry)));
                    asked.extend(hidden_word(entry));
                    if let Some((last, _)) = closing_clause(entry) {
                        asked.extend(conjoined(last).into_iter().flatten().chain([last]));
                    }
                    asked.extend(conjoined(entry).into_iter().flatten().chain(word_pairs(entry)));
                }
                asked.extend(emphasised(text).unwrap_or_default().entries);
                asked.extend(glossary(text).unwrap_or_default().pairs.into_iter().flatten());
                if has_places(text) {
                    asked.extend(listed.iter().map(|entry| without_place(entry)));
                }
                asked.reserve(listed.len());
                asked.extend(listed.into_iter().chain(words(text)).chain(located(text)).chain([label]));
            }
        }
        let asked: Vec<&str> = asked.into_iter().collect();
        let lie = lie_in(grid, &asked);
        let mut found: HashSet<&str> =
            asked.into_iter().zip(lie).filter_map(|(text, lies)| lies.then_some(text)).collect();
        found.extend(line_of_paths(texts, grid, &found));
        found.extend(texts.iter().filter(|text| text.piece.lies_in_grid == Some(true)).map(|text| &*text.piece.text));
        Self { grid, found, is_of_numbers: is_of_numbers(grid), telling_length: telling_length(grid) }
    }

    /// Whether a text, or one of its labels, entries or words, lies in the grid.
    pub fn has(&self, text: &str) -> bool {
        self.found.contains(text)
    }

    /// The words of a phrase, each by itself. Those so short that any grid has them do not count, nor do
    /// `the` and `and`.
    pub fn tally_words(&self, phrase: &str) -> Tally {
        let counts = |word: &&str| is_substantial(word) && !(word.len() == 3 && Wording::of(word).has_common_word());
        words(phrase).filter(counts).map(|word| self.has(word)).collect()
    }

    /// The entries of some text: each whole, or else word by word.
    pub fn tally_entries(&self, text: &str) -> Tally {
        let tally = |entry| if self.has(entry) { Tally { found: 1, all: 1 } } else { self.tally_words(entry) };
        let listed = entries(text);
        listed.iter().copied().filter(|entry| is_substantial(entry) || listed.len() == 1).map(tally).sum()
    }
}

/// The words of the one line that lists words along paths in a small board. If only spaces part them, nothing else
/// tells it from a title or a phrase.
fn line_of_paths<'a>(texts: &[Text<'a>], grid: &Grid, on_lines: &HashSet<&str>) -> Vec<&'a str> {
    /// So many words of one line are seldom on paths by chance.
    const FEWEST_WORDS: usize = 3;
    /// One word in four may be absent, and a title has more that are.
    const SHARE: f64 = 0.75;
    /// Such a list stands with no more pieces than a title, a size and a heading or two.
    const MOST_TEXTS: usize = 8;
    // A stored list has a word or a phrase on each line.
    if texts.len() > MOST_TEXTS || texts.iter().any(|text| text.piece.style.is_plain_entry) {
        return Vec::new();
    }
    let words_and_found = |text: &Text<'a>| {
        let listed = labelled(&text.piece.text).map_or(text.piece.text.as_str(), |(_, rest)| rest);
        let all: Vec<&str> = words(listed).filter(|word| is_substantial(word)).take(SAMPLE_WORDS).collect();
        (all.len(), on_paths(grid, &all))
    };
    let lines = texts.iter().filter(|text| !Wording::of(&text.piece.text).is_heading()).map(words_and_found);
    let mut with_paths = lines.filter(|(_, found)| !found.is_empty());
    let (Some((all, found)), None) = (with_paths.next(), with_paths.next()) else { return Vec::new() };
    let are_straight = found.iter().map(|word| on_lines.contains(word)).collect::<Tally>().is_most();
    let is_list = found.len() >= FEWEST_WORDS && Tally { found: found.len(), all }.reaches(SHARE) && !are_straight;
    if is_list { found } else { Vec::new() }
}
