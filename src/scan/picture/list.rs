//! Picks the word list out of the text around the grid, and parts it into entries.
//!
//! A line is on the list if it turns up in the grid, or if it stands in a column with lines that do. So a title or
//! an instruction stays off it, and a misprinted word stays on.

use rayon::prelude::*;

use super::agree::Board;
use super::geometry::{Bounds, quantile, ratio};
use super::letters::bare;
use super::lines::Line;
use super::trellis::{Trellis, tidy};

const MOST_WORDS_IN_PHRASE: usize = 5;
/// Words of the headings that stand over lists, as bare capitals.
const HEADINGS: [&str; 16] = [
    "WORD", "WORDS", "WORDLIST", "LIST", "FIND", "SEARCH", "NAME", "DATE", "PALABRAS", "PALAVRAS", "MOTS", "WORTER",
    "PAROLE", "WOORDEN", "WWW", "COM",
];

pub(super) struct Entry {
    pub trellis: Trellis,
    /// As the picture alone reads.
    pub text: String,
    /// What it costs to place, if it can be placed.
    pub cost: Option<f32>,
}

impl Entry {
    fn new(trellis: Trellis, board: &Board) -> Self {
        let text = tidy(trellis.text().trim_matches(|c: char| !c.is_alphanumeric()), true);
        Self { cost: board.place(&trellis).map(|placement| placement.cost), text, trellis }
    }

    fn letters(&self) -> usize {
        self.text.chars().filter(|c| c.is_alphanumeric()).count()
    }

    /// Whether it could be a listed word, though the grid lacks it.
    fn is_wordlike(&self) -> bool {
        let alphabetic = self.text.chars().filter(|c| c.is_alphabetic()).count();
        let heading = |word: &str| HEADINGS.contains(&word.chars().map(bare).collect::<String>().as_str());
        alphabetic >= 3
            && alphabetic * 4 >= self.letters() * 3
            && self.text.split(' ').count() <= 3
            && self.trellis.best().1.ln() > -0.35 * alphabetic as f64
            && !self.trellis.text().trim_end().ends_with([':', '!', '?'])
            && !self.text.split(|c: char| !c.is_alphabetic()).any(heading)
    }
}

struct Parted<'a> {
    line: &'a Line,
    entries: Vec<Entry>,
}

impl Parted<'_> {
    /// How many of its letters turn up in the grid, if most do.
    fn support(&self) -> usize {
        let placed = self.entries.iter().filter(|entry| entry.cost.is_some()).map(Entry::letters).sum();
        let all: usize = self.entries.iter().map(Entry::letters).sum();
        if placed >= 3 && placed * 2 >= all { placed } else { 0 }
    }

    /// Whether the two are neighbours in a column or in a row of a list.
    fn adjoins(&self, other: &Self, height: f32) -> bool {
        let (a, b) = (self.line.bounds, other.line.bounds);
        let offsets = [a.min.x - b.min.x, a.centre().x - b.centre().x, a.max.x - b.max.x];
        let in_column = a.gap(b).y < 2.4 * height && offsets.iter().any(|offset| offset.abs() < 0.7 * height);
        let in_row = a.gap(b).y < -0.4 * height && a.gap(b).x < 6.0 * height;
        in_column || in_row
    }
}

/// The list's entries, column by column.
pub(super) fn pick(lines: &[Line], board: &Board) -> Vec<Entry> {
    let mut rest: Vec<Parted> =
        lines.par_iter().map(|line| Parted { line, entries: part(&line.trellis, board) }).collect();
    let heights = rest.iter().flat_map(|parted| std::iter::repeat_n(parted.line.height, parted.support()));
    let height = quantile(heights, 0.5);
    rest.retain(|parted| (0.5 * height..1.65 * height).contains(&parted.line.height));
    // A lone short word, or one in a sentence or a title, may be in the grid by chance.
    let is_anchor = |parted: &Parted| {
        let whole = parted.entries.iter().all(|entry| entry.cost.is_some());
        let placed = parted.entries.iter().filter(|entry| entry.cost.is_some() && entry.letters() > 2).count();
        parted.support() >= 4 && (whole || placed >= 3)
    };
    let mut kept: Vec<Parted> = rest.extract_if(.., |parted| is_anchor(parted)).collect();
    if kept.is_empty() {
        kept = rest.extract_if(.., |parted| parted.support() > 0).collect();
    }
    if kept.iter().flat_map(|parted| &parted.entries).filter(|entry| entry.cost.is_some()).count() < 2 {
        return Vec::new();
    }
    let mut next = 0;
    while let Some(known) = kept.get(next) {
        let joins = |parted: &mut Parted| {
            let placed = parted.entries.iter().any(|entry| entry.cost.is_some());
            let words = parted.entries.iter().all(|entry| entry.cost.is_some() || entry.is_wordlike());
            let found = parted.support() > 0 && parted.entries.len() == 1;
            let in_row = known.line.bounds.gap(parted.line.bounds).y < 0.0;
            found && in_row
                || (placed && parted.support() > 0 || words && !parted.entries.is_empty())
                    && ratio(parted.line.height, known.line.height) < 1.9
                    && parted.adjoins(known, height)
        };
        let joined: Vec<Parted> = rest.extract_if(.., joins).collect();
        kept.extend(joined);
        next += 1;
    }
    let entries = in_reading_order(kept).into_iter().flat_map(|parted| parted.entries);
    entries.filter(|entry| entry.cost.is_some() || entry.is_wordlike()).collect()
}

fn in_reading_order(mut lines: Vec<Parted>) -> Vec<Parted> {
    lines.sort_by(|a, b| a.line.bounds.min.x.total_cmp(&b.line.bounds.min.x));
    let mut ordered = Vec::new();
    while let Some(first) = lines.first() {
        let mut span = first.line.bounds;
        let overlaps = |parted: &&Parted| {
            let bounds = parted.line.bounds;
            let overlaps = bounds.min.x <= span.max.x;
            span = Bounds::around([span.min, span.max, bounds.max]);
            overlaps
        };
        let count = lines.iter().take_while(overlaps).count().max(1);
        lines[..count].sort_by(|a, b| a.line.bounds.centre().y.total_cmp(&b.line.bounds.centre().y));
        ordered.extend(lines.drain(..count));
    }
    ordered
}

/// A space may part two entries or join a phrase: the parting that places the most letters, in the fewest entries.
fn part(line: &Trellis, board: &Board) -> Vec<Entry> {
    let words = line.words();
    let texts: Vec<String> = words.iter().map(|columns| line.part(columns.clone()).text()).collect();
    let phrase = |first: usize, end: usize| Entry::new(line.part(words[first].start..words[end - 1].end), board);
    // For each count of words: the best worth, and where the last entry starts.
    let mut best: Vec<(f32, usize)> = vec![(0.0, 0)];
    for end in 1..=words.len() {
        let unbroken = |&first: &usize| first + 1 == end || !texts[first].ends_with([',', '/']);
        let option = |first: usize| {
            let entry = phrase(first, end);
            let worth = match entry.cost {
                Some(cost) => entry.letters() as f32 - 1.9 - 0.3 * cost,
                // A misprinted phrase stays whole, though one of its words can be placed.
                None if board.nearly_has(&entry.text) => entry.letters() as f32 - 3.5,
                None => -0.01,
            };
            (best[first].0 + worth, first)
        };
        let firsts = (end.saturating_sub(MOST_WORDS_IN_PHRASE)..end).rev().take_while(unbroken);
        let choice = firsts.map(option).max_by(|a, b| a.0.total_cmp(&b.0));
        best.extend(choice);
    }
    let mut entries = Vec::new();
    let mut end = words.len();
    while end > 0 {
        let first = best[end].1;
        let mut entry = phrase(first, end);
        if entry.cost.is_none() && first + 1 < end && is_bullet(&texts[first]) {
            entry = phrase(first + 1, end);
        }
        entries.extend((entry.cost.is_some() || !is_bullet(&entry.text)).then_some(entry));
        end = first;
    }
    entries.reverse();
    entries
}

/// A number, or a tick box that was read as a letter.
fn is_bullet(text: &str) -> bool {
    let text = text.trim_matches(|c: char| !c.is_alphanumeric());
    text.chars().all(|c| c.is_ascii_digit()) || text.chars().count() == 1 && !"AIXTU".contains(text)
}
