//! Turns marks upright, and joins them into words and phrases by their positions alone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use kurbo::{Affine, Point, Rect};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::ink::Mark;

/// In ems, as are the gaps.
const CAP_HEIGHT: f64 = 0.7;
/// Wider than kerning, and narrower than a space.
const WORD_GAP: f64 = 0.13;
/// Wider than a space between two words of a phrase, if the font's own space is not known.
const PHRASE_GAP: f64 = 0.5;

/// Upright text on one baseline: a letter with its accents, or a phrase.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub text: String,
    /// From the baseline to the height of capitals.
    pub area: Rect,
    pub size: f64,
    /// Whether its letters stand apart, as cells do.
    pub is_spaced: bool,
    /// The width of the space character that follows, if one does.
    space: Option<f64>,
}

/// Letters that touch.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub letters: Vec<Span>,
    pub area: Rect,
    pub size: f64,
}

impl Word {
    fn new(letters: &[Span]) -> Self {
        let whole = bounds(letters.iter().map(|letter| letter.area));
        Self { letters: letters.to_vec(), area: whole, size: letters[0].size }
    }

    pub fn text(&self) -> String {
        self.letters.iter().map(|letter| letter.text.as_str()).collect()
    }
}

pub(super) fn bounds(areas: impl IntoIterator<Item = Rect>) -> Rect {
    areas.into_iter().reduce(|all, area| all.union(area)).unwrap_or_default()
}

/// The lower median.
pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len().checked_sub(1)? / 2).copied()
}

/// Whether two measures differ by no more than this share of the larger.
pub(super) fn alike(a: f64, b: f64, share: f64) -> bool {
    (a - b).abs() <= share * a.max(b)
}

/// The words of each orientation, the commonest first, with the turn that set them upright.
pub(super) fn upright_words(marks: Vec<Mark>) -> Vec<(Affine, Vec<Word>)> {
    let mut orientations: BTreeMap<i32, Vec<Mark>> = BTreeMap::new();
    marks.into_iter().for_each(|mark| orientations.entry(mark.degrees).or_default().push(mark));
    let mut orientations: Vec<_> = orientations.into_iter().collect();
    orientations.sort_by_key(|(_, marks)| Reverse(marks.len()));
    let upright = |(degrees, marks): (i32, Vec<Mark>)| {
        let turn = Affine::rotate(-f64::from(degrees).to_radians());
        (turn, lines(letters(marks, turn)).into_iter().flat_map(words).collect())
    };
    orientations.into_iter().map(upright).collect()
}

/// One span a letter: accents join their letters, and ligatures come apart.
fn letters(marks: Vec<Mark>, turn: Affine) -> Vec<Span> {
    let mut letters: Vec<Span> = Vec::with_capacity(marks.len());
    for Mark { text, origin, advance, size, .. } in marks {
        let Point { x, y } = turn * origin;
        let area = Rect::new(x, y - CAP_HEIGHT * size, x + advance, y);
        if let Some(last) = letters.last_mut().filter(|last| (last.area.y1 - y).abs() < size) {
            let stacked = (last.area.center().x - area.center().x).abs() < 0.15 * size;
            if text.starts_with(is_combining_mark) {
                last.text = (last.text.clone() + &text).nfc().collect();
                continue;
            } else if let Some(accent) = combining(&last.text).filter(|_| stacked && text != last.text) {
                *last = Span {
                    text: format!("{}{accent}", text.replace('ı', "i")).nfc().collect(),
                    area,
                    size,
                    is_spaced: false,
                    space: None,
                };
                continue;
            }
        }
        let is_presentation_form = |c| matches!(c, '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
        let text = if text.contains(is_presentation_form) { text.nfkc().collect() } else { text };
        let visible = text.replace(['\u{200b}', '\u{200e}', '\u{200f}', '\u{feff}'], "");
        let width = advance / visible.graphemes(true).count() as f64;
        for (index, letter) in visible.graphemes(true).enumerate() {
            let area = Rect { x0: x + index as f64 * width, x1: x + (index + 1) as f64 * width, ..area };
            letters.push(Span { text: letter.into(), area, size, is_spaced: false, space: None });
        }
    }
    letters
}

/// The combining form of an accent that TeX draws as a glyph of its own, before its letter.
fn combining(text: &str) -> Option<char> {
    let index =
        ["`", "´", "ˆ", "˜", "¯", "˘", "˙", "¨", "˚", "˝", "ˇ", "¸"].iter().position(|&accent| accent == text)?;
    "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}".chars().nth(index)
}

/// The spans by baseline, top to bottom, and each line left to right.
pub(super) fn lines(mut spans: Vec<Span>) -> Vec<Vec<Span>> {
    spans.sort_by(|a, b| a.area.y1.total_cmp(&b.area.y1));
    let same_line = |a: &Span, b: &Span| b.area.y1 - a.area.y1 < 0.15 * a.size.min(b.size);
    let mut lines: Vec<Vec<Span>> = spans.chunk_by(same_line).map(<[Span]>::to_vec).collect();
    lines.iter_mut().for_each(|line| line.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0)));
    lines
}

/// Whether a program that prints a table might put this between its cells.
pub(super) fn is_separator(text: &str) -> bool {
    matches!(text, "|" | "│" | "┃" | "║" | "," | ";" | "'" | "\"" | "[" | "]")
}

fn gap(left: &Span, right: &Span) -> f64 {
    (right.area.x0 - left.area.x1) / left.size.max(right.size)
}

/// A line's words. A letter that is drawn again on the same spot, for bold or a shadow, counts once.
fn words(line: Vec<Span>) -> Vec<Word> {
    let mut letters: Vec<Span> = Vec::new();
    for span in line {
        let nearby = (0.15 * span.size).min(0.6 * span.area.width());
        let is_echo = |earlier: &Span| earlier.text == span.text && span.area.x0 - earlier.area.x0 <= nearby;
        if span.text.trim().is_empty() {
            if let Some(last) = letters.last_mut() {
                last.space.get_or_insert(span.area.width() / span.size);
            }
        } else if !letters.iter().rev().take(3).any(is_echo) {
            letters.push(span);
        }
    }
    let touch = |a: &Span, b: &Span| {
        gap(a, b) < if a.space.is_some() { 0.05 } else { WORD_GAP } && !is_separator(&a.text) && !is_separator(&b.text)
    };
    letters.chunk_by(touch).map(Word::new).collect()
}

/// The words joined into phrases, in reading order. A gap wider than a space parts two phrases, and so does a
/// narrower one where the lines around it start a new column.
pub(super) fn phrases<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<Span> {
    let lines = lines(words.into_iter().flat_map(|word| word.letters.clone()).collect());
    let runs: Vec<Vec<(&[Span], f64)>> = lines.iter().map(|line| runs(line)).collect();
    let mut phrases = Vec::new();
    for (at, line) in runs.iter().enumerate() {
        let around = &runs[at.saturating_sub(3)..runs.len().min(at + 4)];
        let starts_column = |letter: &Span| {
            let later_runs = around.iter().flat_map(|line| line.iter().skip(1));
            later_runs.filter(|(run, _)| (run[0].area.x0 - letter.area.x0).abs() < 0.02 * letter.size).count() >= 2
        };
        for &(run, tracking) in line {
            let stay_together = |a: &Span, b: &Span| gap(a, b) < tracking + WORD_GAP || !starts_column(b);
            phrases.extend(run.chunk_by(stay_together).map(|letters| phrase(letters, tracking)));
        }
    }
    phrases
}

/// The parts of a line that have no gap wider than a space, each with the usual gap between its letters.
fn runs(line: &[Span]) -> Vec<(&[Span], f64)> {
    let mut runs = Vec::new();
    for stretch in line.chunk_by(|a, b| gap(a, b) < 1.5 && alike(a.size, b.size, 0.35)) {
        let gaps = stretch.windows(2).map(|pair| gap(&pair[0], &pair[1]));
        let tracking = median(gaps).filter(|_| stretch.len() > 2).unwrap_or(0.0).max(0.0);
        let is_monospaced = stretch.iter().all(|span| alike(span.area.width(), stretch[0].area.width(), 0.01));
        let unknown_space = if is_monospaced { 2.0 * PHRASE_GAP } else { PHRASE_GAP };
        let widest_space = |span: &Span| span.space.map_or(unknown_space, |space| 1.6 * space) + 2.0 * tracking;
        runs.extend(stretch.chunk_by(|a, b| gap(a, b) <= widest_space(a)).map(|run| (run, tracking)));
    }
    runs
}

fn phrase(letters: &[Span], tracking: f64) -> Span {
    let mut parts = Vec::new();
    for word in letters.chunk_by(|a, b| gap(a, b) < tracking + WORD_GAP) {
        parts.extend(word.iter().map(|letter| letter.text.as_str()));
        parts.push(" ");
    }
    parts.pop();
    let runs_leftwards =
        |part: &&&str| part.starts_with(|c| matches!(c, '\u{5d0}'..='\u{5f2}' | '\u{620}'..='\u{6d3}'));
    if parts.iter().filter(runs_leftwards).count() * 2 > parts.len() {
        parts.reverse();
    }
    let size = letters.iter().map(|letter| letter.size).fold(0.0, f64::max);
    Span {
        text: parts.concat(),
        area: bounds(letters.iter().map(|letter| letter.area)),
        size,
        is_spaced: tracking > WORD_GAP,
        space: None,
    }
}
