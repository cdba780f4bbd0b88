//! Finds the words of a list that a program has printed from a template: `Searching for CAT... found at 2,1`.
//!
//! Such lines are alike but for their numbers, their directions and one word, which lies in the grid. That tells the
//! word from the rest in any language.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::Text;
use super::entry::{is_bare, without_bullet};
use super::fragment::PHRASE_WORDS;
use super::lookup::Lookup;
use super::places::without_verb;
use crate::parse::letters::{Case, length};
use crate::parse::worksheet::evidence::{Tally, is_substantial};
use crate::parse::worksheet::vocabulary::{
    Wording, is_compass_point, is_direction, is_negation, is_of_place, is_verdict,
};

/// Fewer lines may be alike by chance.
const FEWEST_LINES: usize = 3;
/// In bytes: a word and two places, in a sentence.
const LONGEST_LINE: usize = 120;
/// So many lines are enough to find the template in.
const SAMPLE_LINES: usize = 200;

pub(super) struct Template<'a> {
    frame: Frame,
    /// The words that many lines have, and so are the program's.
    fixed_words: HashSet<&'a str>,
    /// Its lines give places.
    has_figures: bool,
}

/// What stands around the word.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Frame {
    /// The [`outline`] of the text before it.
    before: String,
    /// The sign that follows it, or a space for more text.
    after: Option<char>,
}

/// What the lines with one frame have in it.
#[derive(Default)]
struct Filling<'a> {
    /// Each lies in the grid.
    words: HashSet<&'a str>,
    /// Those words, with their neighbours in the line.
    longer_phrases: Vec<&'a str>,
    has_figures: bool,
}

/// A line, and where its runs of letters lie.
struct Line<'a> {
    text: &'a str,
    words: Vec<Range<usize>>,
}

impl<'a> Template<'a> {
    /// The template that the most words of the grid fill, if they are enough.
    pub fn find(texts: &[Text<'a>], lookup: &Lookup) -> Option<Self> {
        let lines: Vec<Line> = texts.iter().filter_map(|text| Line::of(text, lookup)).take(SAMPLE_LINES).collect();
        if lines.len() < FEWEST_LINES {
            return None;
        }
        let fixed_words = fixed_words(&lines, lookup);
        let mut fillings: HashMap<Frame, Filling> = HashMap::default();
        for line in &lines {
            let Some(entry) = line.found_entry(&fixed_words, lookup) else { continue };
            let filling = fillings.entry(line.frame(&entry)).or_default();
            filling.has_figures |= line.has_figures();
            filling.longer_phrases.extend(line.longer_phrases(&entry));
            filling.words.insert(&line.text[entry]);
        }
        // Two letters lie in any grid.
        fillings.retain(|_, filling| filling.words.iter().any(|word| is_substantial(word)));
        let (frame, filling) =
            fillings.into_iter().max_by_key(|(frame, filling)| (filling.words.len(), frame.clone()))?;
        // Phrases may share a word, which is then no program's: `Lake Erie (8)`, `Lake Huron (9)`.
        let are_phrases = || Tally::of(lookup.grid, &filling.longer_phrases).found * 2 >= filling.words.len();
        let is_template = filling.words.len() >= FEWEST_LINES && !are_phrases();
        is_template.then_some(Self { frame, fixed_words, has_figures: filling.has_figures })
    }

    /// The word or phrase that a text has in the template, if it follows that.
    pub fn entry<'t>(&self, text: &Text<'t>, lookup: &Lookup) -> Option<&'t str> {
        let line = Line::of(text, lookup)?;
        let first = line.words.iter().position(|word| outline(&line.text[..word.start]) == self.frame.before)?;
        let entry = line.entry(first, &self.fixed_words, lookup).filter(|entry| line.frame(entry) == self.frame)?;
        let is_miss = || line.words.iter().any(|word| word.start > entry.end && is_negation(&line.text[word.clone()]));
        let word = without_verb(&line.text[entry.clone()]);
        // With nothing before the word, a summary looks the same, `Words found: 5`, and so may a clue: `laid by a hen`.
        let may_be_summary = is_bare(word) && !lookup.has(word);
        let may_be_clue = self.has_figures && !line.has_figures();
        let is_other_text = self.frame.before.is_empty() && (may_be_summary || may_be_clue) && !is_miss();
        (!is_other_text).then_some(word)
    }
}

impl<'a> Line<'a> {
    /// `None` if it is a heading, is too long, or may be no more than entries.
    fn of(text: &Text<'a>, lookup: &Lookup) -> Option<Self> {
        let (style, text) = (text.piece.style, without_bullet(&text.piece.text).0);
        let is_heading = style.is_heading || text.ends_with(':');
        if is_heading || style.is_plain_entry || is_bare(text) || text.len() > LONGEST_LINE || lookup.has(text) {
            return None;
        }
        let words: Vec<Range<usize>> = runs_of_letters(text).collect();
        let is_entry = |part: &str| may_be_entry(part) || lookup.has(part.trim());
        (words.len() > 1 && !text.split([',', ';', '/']).all(is_entry)).then_some(Self { text, words })
    }

    fn has_figures(&self) -> bool {
        self.text.contains(char::is_numeric)
    }

    fn word(&self, index: usize) -> &'a str {
        &self.text[self.words[index].clone()]
    }

    /// Where its entry lies, if that is in the grid and the line may be a report's.
    fn found_entry(&self, fixed_words: &HashSet<&str>, lookup: &Lookup) -> Option<Range<usize>> {
        let is_own = |&index: &usize| !fixed_words.contains(self.word(index)) && !varies(self.word(index));
        let entry = self.entry((0..self.words.len()).find(is_own)?, fixed_words, lookup)?;
        // Clues may be much alike too: `you write with it`, `you rub with it`.
        let mut rest = runs_of_letters(&self.text[entry.end..]).map(|word| &self.text[entry.end..][word]);
        let is_report =
            self.has_figures() || rest.all(|word| fixed_words.contains(word) || is_verdict(word) || is_direction(word));
        (is_report && lookup.has(&self.text[entry.clone()])).then(|| entry.clone())
    }

    /// Where the entry lies that starts with a word, if the rest of the line is the program's.
    fn entry(&self, first: usize, fixed_words: &HashSet<&str>, lookup: &Lookup) -> Option<Range<usize>> {
        let is_of_program = |index: usize| {
            let word = self.word(index);
            fixed_words.contains(word) || varies(word) || is_verdict(word) || is_direction(word)
        };
        let start = self.words[first].start;
        let is_in_capitals = |index: usize| Case::of(self.word(index)) == Case::Upper;
        let goes_on = |&next: &usize| {
            let gap = &self.text[self.words[next - 1].end..self.words[next].start];
            let is_in_same_case = is_in_capitals(next) || !is_in_capitals(first);
            let lies_with_it = || lookup.has(&self.text[start..self.words[next].end]);
            matches!(gap, "-" | "'") || (gap == " " && !is_of_program(next) && (is_in_same_case || lies_with_it()))
        };
        let last = (first + 1..self.words.len()).take_while(goes_on).last().unwrap_or(first);
        let (of_program, others): (Vec<usize>, Vec<usize>) =
            (last + 1..self.words.len()).partition(|&index| is_of_program(index));
        // Among the program's words, one other may be a rare direction, or a `not` in another language.
        let is_framed = if of_program.is_empty() { first > 0 && others.is_empty() } else { others.len() <= 1 };
        (is_framed && last - first < PHRASE_WORDS).then_some(start..self.words[last].end)
    }

    /// An entry with more of the words on either side of it, as many as a phrase may have.
    fn longer_phrases(&self, entry: &Range<usize>) -> impl Iterator<Item = &'a str> {
        let starts = self.words.iter().map(|word| word.start).filter(move |&start| start <= entry.start);
        let ends = self.words.iter().map(|word| word.end).filter(move |&end| end >= entry.end);
        let spans = starts
            .rev()
            .take(PHRASE_WORDS)
            .flat_map(move |start| ends.clone().take(PHRASE_WORDS).map(move |end| start..end));
        spans
            .filter(move |span| span != entry)
            .map(|span| &self.text[span])
            .filter(|text| !text.contains(char::is_numeric))
    }

    fn frame(&self, entry: &Range<usize>) -> Frame {
        let next = self.text[entry.end..].trim_start().chars().next();
        let after = next.map(|next| if next.is_alphanumeric() { ' ' } else { next });
        Frame { before: outline(&self.text[..entry.start]), after }
    }
}

/// Whether a text is a word or a short phrase, and no verdict.
fn may_be_entry(text: &str) -> bool {
    let is_in_phrase = |character: char| character.is_alphabetic() || matches!(character, ' ' | '-' | '\'');
    text.chars().all(is_in_phrase)
        && runs_of_letters(text).count() <= PHRASE_WORDS
        && !text.split_whitespace().any(is_verdict)
}

fn runs_of_letters(text: &str) -> impl Iterator<Item = Range<usize>> {
    let runs = text.split(|character: char| !character.is_alphabetic()).filter(|run| !run.is_empty());
    runs.map(move |run| {
        let start = run.as_ptr().addr() - text.as_ptr().addr();
        start..start + run.len()
    })
}

/// Whether a word is a direction or a column, of which each line has another.
fn varies(word: &str) -> bool {
    length(word) == 1 || is_compass_point(word)
}

/// A text without its spaces, and with a `0` for each number and each word that [`varies`].
fn outline(text: &str) -> String {
    let mut outline = String::new();
    for part in text.split_inclusive(|character: char| !character.is_alphanumeric()) {
        let word = part.trim_end_matches(|character: char| !character.is_alphanumeric());
        let is_variable = word.contains(char::is_numeric) || varies(word);
        outline.extend([if is_variable { "0" } else { word }, part[word.len()..].trim()]);
    }
    outline
}

/// The words that several lines have. One that lies in the grid may be an entry that was found in several places.
fn fixed_words<'a>(lines: &[Line<'a>], lookup: &Lookup) -> HashSet<&'a str> {
    let mut times: HashMap<&str, usize> = HashMap::default();
    for line in lines {
        let words: HashSet<&str> = (0..line.words.len()).map(|index| line.word(index)).collect();
        words.into_iter().for_each(|word| *times.entry(word).or_default() += 1);
    }
    let may_be_listed = |word: &str| lookup.has(word) && !is_of_place(word) && !Wording::of(word).is_known();
    times.retain(|word, times| *times >= FEWEST_LINES && (*times * 2 > lines.len() || !may_be_listed(word)));
    times.into_keys().collect()
}
