//! Parts a line of text into entries, by what the grid has.

use super::agree::Board;
use super::geometry::Bounds;
use super::letters::bare;
use super::lines::Line;
use super::trellis::{Trellis, tidy};

const MOST_WORDS_IN_PHRASE: usize = 5;
/// Words of the headings that stand over lists, as bare capitals.
const HEADINGS: [&str; 16] = [
    "WORD", "WORDS", "WORDLIST", "LIST", "FIND", "SEARCH", "NAME", "DATE", "PALABRAS", "PALAVRAS", "MOTS", "WORTER",
    "PAROLE", "WOORDEN", "WWW", "COM",
];

#[derive(Clone)]
pub(super) struct Entry {
    pub trellis: Trellis,
    pub bounds: Bounds,
    /// As the picture alone reads.
    pub text: String,
    /// The probability of that reading.
    pub likelihood: f64,
    /// What it costs to place, if it can be placed.
    pub cost: Option<f32>,
}

impl Entry {
    fn new(trellis: Trellis, bounds: Bounds, board: &Board) -> Self {
        let text = tidy(trellis.text().trim_matches(|c: char| !c.is_alphanumeric()), true);
        let cost = board.place(&trellis).map(|placement| placement.cost);
        Self { cost, text, bounds, likelihood: trellis.best().1, trellis }
    }

    pub fn letters(&self) -> usize {
        self.text.chars().filter(|c| c.is_alphanumeric()).count()
    }

    /// Whether it is clearly printed and clearly in the grid.
    pub fn is_sure(&self) -> bool {
        self.letters() >= 3
            && self.cost.is_some_and(|cost| f64::from(cost) - self.likelihood.ln() < 0.4 * self.letters() as f64)
    }

    /// Whether it could be a listed word, though the grid lacks it.
    pub fn is_wordlike(&self) -> bool {
        let alphabetic = self.text.chars().filter(|c| c.is_alphabetic()).count();
        let heading = |word: &str| HEADINGS.contains(&word.chars().map(bare).collect::<String>().as_str());
        alphabetic >= 3
            && alphabetic * 4 >= self.letters() * 3
            && self.text.split(' ').count() <= 3
            && self.likelihood.ln() > -0.35 * alphabetic as f64
            && !self.trellis.text().trim_end().ends_with([':', '!', '?'])
            && !self.text.split(|c: char| !c.is_alphabetic()).any(heading)
    }

    /// How much of the grid it explains. Each entry has a price, so a phrase is worth more than its words.
    fn worth(&self, board: &Board) -> f32 {
        match self.cost {
            Some(cost) => (self.letters() as f32 - 1.9 - 0.3 * cost + 0.2 * self.likelihood.ln() as f32).max(0.0),
            // A misprinted phrase stays whole, though one of its words can be placed.
            None if board.nearly_has(&self.text) => self.letters() as f32 - 3.3,
            None => -0.01,
        }
    }
}

#[derive(Clone)]
pub(super) struct Parted {
    pub bounds: Bounds,
    pub height: f32,
    pub entries: Vec<Entry>,
    pub worth: f32,
}

impl Parted {
    /// A space may part two entries or join a phrase: this is the parting of most worth.
    pub fn new(line: &Line, trellis: &Trellis, board: &Board) -> Self {
        let words = trellis.words();
        let texts: Vec<String> = words.iter().map(|columns| trellis.part(columns.clone()).text()).collect();
        // For each count of words: the best worth, and its last entry with the word that it starts at.
        let mut worths = vec![0.0];
        let mut lasts: Vec<(usize, Option<Entry>)> = Vec::new();
        for end in 1..=words.len() {
            let unbroken = |&first: &usize| first + 1 == end || !texts[first].ends_with([',', '/']);
            let option = |first: usize| {
                let columns = words[first].start..words[end - 1].end;
                let x = |column| line.bounds.min.x + line.bounds.width() * column as f32 / trellis.columns() as f32;
                let mut bounds = line.bounds;
                (bounds.min.x, bounds.max.x) = (x(columns.start), x(columns.end));
                let entry = Entry::new(trellis.part(columns), bounds, board);
                let bulleted = is_bullet(&texts[first]) && (entry.cost.is_none() || entry.letters() < 3);
                if bulleted && first + 1 == end {
                    (worths[first], first, None)
                } else {
                    (worths[first] + if bulleted { -1.0 } else { entry.worth(board) }, first, Some(entry))
                }
            };
            let firsts = (end.saturating_sub(MOST_WORDS_IN_PHRASE)..end).rev().take_while(unbroken);
            let Some((worth, first, entry)) = firsts.map(option).max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            worths.push(worth);
            lasts.push((first, entry));
        }
        let mut entries = Vec::new();
        while let Some((first, entry)) = lasts.pop() {
            entries.extend(entry);
            lasts.truncate(first);
        }
        entries.reverse();
        Self { bounds: line.bounds, height: line.height(), entries, worth: worths[worths.len() - 1] }
    }
}

/// A number, or a tick box that was read as a letter.
fn is_bullet(text: &str) -> bool {
    let text = text.trim();
    let core = text.trim_matches(|c: char| !c.is_alphanumeric());
    let numeral = core.chars().all(|c| c.is_ascii_digit() || "IlOo".contains(c));
    core.chars().count() == 1 || numeral && (text.ends_with(['.', ')']) || core.contains(|c: char| c.is_ascii_digit()))
}
