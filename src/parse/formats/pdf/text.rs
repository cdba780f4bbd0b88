//! Turns glyphs upright, and joins them into letters and words by their positions alone. Gaps are in ems.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect};
use smol_str::SmolStr;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::drawing::{CAP_HEIGHT, Glyph, Look};
use super::measure::{alike, bounds};

/// Wider than kerning, and narrower than a space.
pub(super) const WORD_GAP: f64 = 0.13;
/// A space character parts two words unless it is squeezed to less than this.
const SQUEEZED_SPACE: f64 = 0.05;
/// The widest space in a line of prose that is set without space characters.
const WIDEST_BARE_SPACE: f64 = 0.45;
/// How much a space character may be stretched in a line of prose.
const SPACE_STRETCH: f64 = 1.3;
/// The words of a sentence have one size, give or take this share.
const SENTENCE_SIZE_PLAY: f64 = 0.1;
/// Two things this close are on the same spot, or the same baseline.
const SAME_PLACE: f64 = 0.15;
/// An accent is raised by about half of this to clear a capital. A sign that is higher is in the row above.
const HIGHEST_ACCENT: f64 = 0.6;
/// A narrow letter that is doubled, as in `ll`, moves on by more than this share of its width.
const OVERPRINT_SHIFT: f64 = 0.6;
/// How many letters back a letter's first printing is sought.
const OVERPRINT_REACH: usize = 3;

const ZERO_WIDTH: [char; 4] = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{feff}'];
/// The accents that TeX draws as glyphs of their own, before their letters, and their combining forms. Its
/// typewriter font has the first two.
const LOOSE_ACCENTS: [(&str, char); 14] = [
    ("^", '\u{302}'),
    ("~", '\u{303}'),
    ("`", '\u{300}'),
    ("´", '\u{301}'),
    ("ˆ", '\u{302}'),
    ("˜", '\u{303}'),
    ("¯", '\u{304}'),
    ("˘", '\u{306}'),
    ("˙", '\u{307}'),
    ("¨", '\u{308}'),
    ("˚", '\u{30a}'),
    ("˝", '\u{30b}'),
    ("ˇ", '\u{30c}'),
    ("¸", '\u{327}'),
];

/// An upright character, with its accents.
#[derive(Clone, Debug)]
pub(super) struct Letter {
    pub text: SmolStr,
    /// From the baseline to the height of capitals.
    pub area: Rect,
    pub size: f64,
    pub look: Look,
    /// The width of the space character that follows, if one does.
    pub space: Option<f64>,
    /// Whether another follows that.
    pub has_more_spaces: bool,
}

impl Letter {
    pub fn of(glyph: &Glyph, turn: Affine) -> Self {
        let Point { x, y } = turn * glyph.origin;
        let area = Rect::new(x, y - CAP_HEIGHT * glyph.size, x + glyph.advance, y);
        Self { text: glyph.text.clone(), area, size: glyph.size, look: glyph.look, space: None, has_more_spaces: false }
    }

    pub fn gap_to(&self, next: &Self) -> f64 {
        (next.area.x0 - self.area.x1) / self.size.max(next.size)
    }

    fn touches(&self, next: &Self) -> bool {
        let widest = if self.space.is_some() { SQUEEZED_SPACE } else { WORD_GAP };
        self.gap_to(next) < widest && !is_separator(&self.text) && !is_separator(&next.text)
    }

    fn is_overprinted_by(&self, next: &Self) -> bool {
        let farthest = (SAME_PLACE * next.size).min(OVERPRINT_SHIFT * next.area.width());
        self.text == next.text && next.area.x0 - self.area.x0 <= farthest
    }
}

/// Letters that touch.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub letters: Vec<Letter>,
    pub area: Rect,
    pub size: f64,
    /// Whether it is one of several words in a sentence or a heading, as the `3` of `Puzzle 3` is.
    pub is_in_sentence: bool,
}

impl Word {
    fn new(letters: Vec<Letter>) -> Self {
        let area = bounds(letters.iter().map(|letter| letter.area));
        Self { size: letters[0].size, letters, area, is_in_sentence: false }
    }

    pub fn text(&self) -> SmolStr {
        match &self.letters[..] {
            [only] => only.text.clone(),
            letters => letters.iter().map(|letter| letter.text.as_str()).collect(),
        }
    }

    pub fn alphabetic_letters(&self) -> usize {
        self.letters.iter().filter(|letter| letter.text.contains(char::is_alphabetic)).count()
    }

    fn is_one_space_before(&self, next: &Self) -> bool {
        let last = &self.letters[self.letters.len() - 1];
        let widest = last.space.map_or(WIDEST_BARE_SPACE, |space| SPACE_STRETCH * space);
        last.gap_to(&next.letters[0]) <= widest && alike(self.size, next.size, SENTENCE_SIZE_PLAY)
    }
}

/// The text that runs in one direction.
pub(super) struct UprightText {
    /// What turns the page so that this text is upright.
    pub turn: Affine,
    /// In reading order.
    pub words: Vec<Word>,
}

/// The glyphs of each direction, the commonest first, with the turn that sets them upright.
pub(super) fn directions(glyphs: &[Glyph]) -> Vec<(Affine, Vec<&Glyph>)> {
    let mut by_degrees: BTreeMap<i32, Vec<&Glyph>> = BTreeMap::new();
    glyphs.iter().for_each(|glyph| by_degrees.entry(glyph.degrees).or_default().push(glyph));
    let with_turn = |(degrees, glyphs): (i32, _)| (Affine::rotate(-f64::from(degrees).to_radians()), glyphs);
    let mut directions: Vec<(Affine, Vec<&Glyph>)> = by_degrees.into_iter().map(with_turn).collect();
    directions.sort_by_key(|(_, glyphs)| Reverse(glyphs.len()));
    directions
}

pub(super) fn upright(glyphs: &[&Glyph], turn: Affine) -> UprightText {
    let mut letters = letters(glyphs, turn);
    let lengths: Vec<usize> = lines(&mut letters, |letter| letter).map(|line| line.len()).collect();
    let mut letters = letters.into_iter();
    let words = lengths.into_iter().flat_map(|length| words(letters.by_ref().take(length))).collect();
    UprightText { turn, words }
}

/// Accents join their letters, and ligatures come apart.
fn letters(glyphs: &[&Glyph], turn: Affine) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::with_capacity(glyphs.len());
    for glyph in glyphs {
        let letter = Letter::of(glyph, turn);
        if letter.text.len() == 1 && letters.last().is_none_or(|last| combining_form(&last.text).is_none()) {
            letters.push(letter);
        } else if let Some(joined) = letters.last().and_then(|last| accented(last, &letter)) {
            letters.pop();
            letters.push(joined);
        } else {
            letters.extend(split_ligature(&letter));
        }
    }
    letters
}

fn combining_form(accent: &str) -> Option<char> {
    if accent.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        return None;
    }
    LOOSE_ACCENTS.iter().find(|(loose, _)| *loose == accent).map(|&(_, combining)| combining)
}

/// The two as one letter, if either is the other's accent.
fn accented(first: &Letter, second: &Letter) -> Option<Letter> {
    let offset = (second.area.center() - first.area.center()) / second.size;
    if offset.y.abs() >= 1.0 {
        return None;
    } else if second.text.starts_with(is_combining_mark) {
        return Some(Letter { text: format!("{}{}", first.text, second.text).nfc().collect(), ..first.clone() });
    }
    let is_over_it = offset.x.abs() < SAME_PLACE && offset.y.abs() < HIGHEST_ACCENT;
    let accent = combining_form(&first.text).filter(|_| is_over_it && first.text != second.text)?;
    Some(Letter { text: format!("{}{accent}", second.text.replace('ı', "i")).nfc().collect(), ..second.clone() })
}

/// The letters of one glyph, which share its width evenly.
fn split_ligature(glyph: &Letter) -> Vec<Letter> {
    let is_presentation_form = |c| matches!(c, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
    let text = glyph.text.replace(ZERO_WIDTH, "");
    let text = if text.contains(is_presentation_form) { text.nfkc().collect() } else { text };
    let width = glyph.area.width() / text.graphemes(true).count() as f64;
    let part = |(index, letter): (usize, &str)| {
        let x0 = glyph.area.x0 + index as f64 * width;
        Letter { text: letter.into(), area: Rect { x0, x1: x0 + width, ..glyph.area }, ..*glyph }
    };
    text.graphemes(true).enumerate().map(part).collect()
}

/// Sorts letters into reading order, and gives those of each baseline.
pub(super) fn lines<T>(items: &mut [T], letter: fn(&T) -> &Letter) -> impl Iterator<Item = &[T]> {
    items.sort_by(|a, b| letter(a).area.y1.total_cmp(&letter(b).area.y1));
    let is_level = move |a: &T, b: &T| {
        let (a, b) = (letter(a), letter(b));
        b.area.y1 - a.area.y1 < SAME_PLACE * a.size.min(b.size)
    };
    items.chunk_by_mut(is_level).map(move |line| {
        line.sort_by(|a, b| letter(a).area.x0.total_cmp(&letter(b).area.x0));
        &*line
    })
}

/// Whether a program that prints a table might put this between its cells.
pub(super) fn is_separator(text: &str) -> bool {
    matches!(text, "|" | "│" | "┃" | "║" | "," | ";" | "'" | "\"" | "[" | "]")
}

fn words(line: impl Iterator<Item = Letter>) -> Vec<Word> {
    let letters = printed_letters(line);
    let lengths: Vec<usize> = letters.chunk_by(Letter::touches).map(<[Letter]>::len).collect();
    let mut letters = letters.into_iter();
    let mut words: Vec<Word> =
        lengths.into_iter().map(|length| Word::new(letters.by_ref().take(length).collect())).collect();
    for run in words.chunk_by_mut(Word::is_one_space_before).filter(|run| is_sentence(run)) {
        run.iter_mut().for_each(|word| word.is_in_sentence = true);
    }
    words
}

/// The line without its spaces. A letter that is drawn again on the same spot, for bold or a shadow, counts once.
fn printed_letters(line: impl Iterator<Item = Letter>) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    for letter in line {
        let mut latest = letters.iter_mut().rev().take(OVERPRINT_REACH);
        if letter.text.trim().is_empty() {
            if let Some(last) = latest.next() {
                last.has_more_spaces = last.space.is_some();
                last.space.get_or_insert(letter.area.width() / letter.size);
            }
        } else if let Some(first) = latest.find(|earlier| earlier.is_overprinted_by(&letter)) {
            first.look = Look { weight: first.look.weight + letter.look.weight, ..letter.look };
        } else {
            letters.push(letter);
        }
    }
    letters
}

/// Whether words that stand a space apart are prose. In a grid's row, most are single letters.
fn is_sentence(run: &[Word]) -> bool {
    let spelt: usize = run.iter().map(Word::alphabetic_letters).filter(|&letters| letters > 1).sum();
    let longer_words = run.iter().filter(|word| word.alphabetic_letters() > 1).count();
    let single_letters = run.iter().filter(|word| word.letters.len() == 1 && !is_separator(&word.text())).count();
    run.len() > 1 && spelt > 2 * single_letters && 2 * longer_words >= single_letters
}
