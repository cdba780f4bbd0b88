//! Parts a line of text into entries.
//!
//! Only what the picture shows can part it: a comma, a number or a space. A space may as well join a phrase, so it parts
//! only a line whose parts lie in the grid beyond chance. What follows a dash, a colon or a bracket is a clue.

use std::ops::Range;

use super::case::{in_one_case, with_likely_twins};
use super::geometry::Bounds;
use super::grid_odds::{BEYOND_CHANCE, GridOdds, Placement};
use super::lines::Line;
use super::text_odds::{TextOdds, slot_of};

const MOST_WORDS_IN_PHRASE: usize = 5;
/// Sentences are full of shorter words, and a grid that holds other words often has them too.
const TELLING_LETTERS: usize = 4;
/// Text whose likeliest reading costs more than this a letter is a drawing, or a blur.
const LEGIBLE_COST: f64 = 0.35;
/// The likelihood of a word that is clearly printed.
const CLEAR: f64 = 0.8;
/// In heights: no space in a proportional face is as wide.
const WIDE_GAP: f32 = 0.85;
/// A dash has spaces around it if it leaves a gap of so many heights, and of so many of the line's characters.
const DASH_GAP: (f32, f32) = (0.6, 1.25);
/// What tick boxes, rings and rules are read as.
const MARK_LIKE: &str = "OoQD0Il1ОоΟοІΙ";
/// What follows the number of an item.
const ORDINAL_MARKS: [char; 3] = ['.', ')', '-'];

#[derive(Clone)]
pub(super) struct Entry {
    pub odds: TextOdds,
    pub bounds: Bounds,
    /// As the picture alone reads.
    pub text: String,
    /// The probability of that reading.
    pub likelihood: f64,
    pub placement: Option<Placement>,
    /// Whether a bullet or a number stood before it.
    pub is_item: bool,
    pub had_comma: bool,
    /// Whether another view of the picture shows something else there, about as clearly.
    pub is_disputed: bool,
    /// The rest of its line, with the dash or the bracket that opens it.
    pub clue: Option<Box<Entry>>,
}

impl Entry {
    pub fn letters(&self) -> usize {
        self.text.chars().filter_map(slot_of).count()
    }

    fn evidence(&self) -> f32 {
        self.placement.as_ref().map_or(0.0, |placement| placement.evidence.max(0.0))
    }

    /// Whether it lies in the grid beyond chance.
    pub fn is_attested(&self) -> bool {
        self.evidence() > BEYOND_CHANCE
    }

    /// Whether it is also long enough to show that a line is several entries.
    pub fn is_telling(&self) -> bool {
        self.is_attested() && self.letters() >= TELLING_LETTERS
    }

    pub fn is_clear(&self) -> bool {
        self.likelihood > CLEAR
    }

    pub fn is_legible(&self) -> bool {
        self.is_attested() || self.likelihood.ln() > -LEGIBLE_COST * self.letters() as f64
    }

    /// How good a reading it is, in letters: mostly for how far the grid bears it out, and a little for being clear.
    pub fn worth(&self) -> f32 {
        const PER_EVIDENCE: f32 = 0.35;
        const PER_LETTER: f32 = 0.2;
        const PER_COST: f32 = 0.5;
        let clarity = PER_LETTER * self.letters() as f32 + PER_COST * self.likelihood.ln() as f32;
        PER_EVIDENCE * self.evidence() + clarity.max(0.0)
    }
}

/// A line of text, and its entries from left to right.
#[derive(Clone)]
pub(super) struct ReadLine {
    pub bounds: Bounds,
    pub height: f32,
    pub entries: Vec<Entry>,
}

impl ReadLine {
    pub fn new(line: &Line, odds: &TextOdds, grid: &GridOdds) -> Self {
        let dashes = spaced_dashes(line, odds);
        let words: Vec<_> = odds.words().into_iter().flat_map(|word| parts_of_word(odds.part(word), &dashes)).collect();
        let texts = words.iter().map(|span| odds.part(span.clone()).text().trim().to_owned()).collect();
        let entries = Parting { line, odds, grid, words, texts, dashes }.entries();
        Self { bounds: line.bounds, height: line.height(), entries }
    }

    /// Its entries. Those of running text stand in no columns, so each is given the width of the line.
    pub fn into_entries(mut self) -> Vec<Entry> {
        // A semicolon is often read as a colon, which would make a label of the word before it.
        for entry in self.entries.iter_mut().skip(1).filter(|entry| entry.is_attested()) {
            entry.text.truncate(entry.text.trim_end_matches(':').len());
        }
        let is_close = |pair: &[Entry]| pair[0].bounds.gap(pair[1].bounds).x < WIDE_GAP * self.height;
        if self.entries.len() > 2 && self.entries.windows(2).all(is_close) {
            for Entry { bounds, .. } in &mut self.entries {
                (bounds.min.x, bounds.max.x) = (self.bounds.min.x, self.bounds.max.x);
            }
        }
        self.entries
    }
}

/// The columns of the dashes that stand between spaces. The network misses such spaces, but the ink shows them.
fn spaced_dashes(line: &Line, odds: &TextOdds) -> Vec<usize> {
    let pitch = line.bounds.width() / odds.text().chars().count() as f32;
    let least_gap = (DASH_GAP.0 * line.height()).max(DASH_GAP.1 * pitch);
    let shown: Vec<_> = odds.characters().filter(|shown| shown.1 != ' ').collect();
    let runs: Vec<_> = shown.chunk_by(|a, b| a.1 == b.1).collect();
    let is_spaced = |runs: &&[&[(usize, char)]]| {
        let gap = line.widest_gap(runs[0][0].0..runs[2][0].0);
        runs[1][0].1 == '-' && gap.end - gap.start > least_gap
    };
    runs.windows(3).filter(is_spaced).map(|runs| runs[1][0].0).collect()
}

/// The columns of a word, parted at spaced dashes and after a number that is set close to it, as in `1-CAT`.
fn parts_of_word(word: TextOdds, dashes: &[usize]) -> Vec<Range<usize>> {
    let Range { start, end } = word.span;
    let after_mark = word.characters().find(|shown| ORDINAL_MARKS.contains(&shown.1)).map(|shown| shown.0 + 1);
    let after_number = after_mark.filter(|&at| is_ordinal(word.part(start..at).text().trim()));
    let inner = dashes.iter().copied().filter(|at| word.span.contains(at)).chain(after_number);
    let mut cuts: Vec<usize> = inner.chain([start, end]).collect();
    cuts.sort_unstable();
    let has_letter = |span: &Range<usize>| word.part(span.clone()).characters().any(|it| slot_of(it.1).is_some());
    cuts.windows(2).map(|pair| pair[0]..pair[1]).filter(has_letter).collect()
}

/// A line while it is being parted. A range counts its words.
struct Parting<'a> {
    line: &'a Line,
    odds: &'a TextOdds,
    grid: &'a GridOdds,
    /// The columns and the text of each word.
    words: Vec<Range<usize>>,
    texts: Vec<String>,
    dashes: Vec<usize>,
}

impl Parting<'_> {
    fn entries(&self) -> Vec<Entry> {
        self.entries_with_clue().unwrap_or_else(|| self.entries_from(0))
    }

    /// The entries of a line such as `CAT - a small pet`. Each side has its own case, and only the first is looked for.
    fn entries_with_clue(&self) -> Option<Vec<Entry>> {
        let opens_clue = |word: usize| {
            let is_marked = self.texts[word - 1].ends_with(':') || self.texts[word].starts_with('(');
            (is_marked || self.follows_dash(word)) && !self.is_bullet(word - 1)
        };
        let start = (1..self.words.len().min(MOST_WORDS_IN_PHRASE + 1)).find(|&word| opens_clue(word))?;
        let has_one_head = self.fields(0)[0].end >= start;
        if !has_one_head || self.entries_from(start).iter().any(|entry| entry.placement.is_some()) {
            return None;
        }
        let mut clue = self.entry(start..self.words.len());
        if self.follows_dash(start) {
            clue.text.insert_str(0, "- ");
        }
        let mut entries = self.entries_of(0..start);
        entries.last_mut()?.clue = Some(Box::new(clue));
        Some(entries)
    }

    fn follows_dash(&self, word: usize) -> bool {
        self.dashes.iter().any(|at| (self.inked(word - 1).start..=self.inked(word).start).contains(at))
    }

    fn entries_from(&self, start: usize) -> Vec<Entry> {
        let fields = self.fields(start);
        let entries: Vec<Entry> = fields.iter().flat_map(|field| self.entries_of(field.clone())).collect();
        let is_series = fields.len() >= 3 && fields.iter().all(|field| field.len() <= 2);
        let is_attested = |entry: &Entry| entry.is_attested() || entry.is_item;
        let are_placed = entries.iter().all(|entry| entry.placement.is_some());
        if fields.len() <= 1 || is_series || are_placed || entries.iter().any(is_attested) {
            entries
        } else {
            // Prose has commas too.
            vec![self.entry(start..self.words.len())]
        }
    }

    /// The runs of words that commas and numbers mark off.
    fn fields(&self, mut start: usize) -> Vec<Range<usize>> {
        let mut fields = Vec::new();
        for end in start + 1..=self.words.len() {
            let is_last = end == self.words.len();
            let before_number = end + 1 < self.words.len() && is_ordinal(&self.texts[end]);
            if is_last || before_number || self.texts[end - 1].ends_with([',', '/']) {
                fields.push(start..end);
                start = end;
            }
        }
        fields
    }

    fn entries_of(&self, field: Range<usize>) -> Vec<Entry> {
        let whole = self.entry(field.clone());
        let is_placed_whole = whole.placement.as_ref().is_some_and(|it| it.cells.len() >= whole.letters());
        // The letter of `c)` may stand before its word in the grid too, by chance.
        let is_numbered = self.texts[field.start].ends_with(')');
        if field.len() == 1 || (is_placed_whole && !is_numbered) {
            return vec![whole];
        }
        let mut entries = if self.is_bullet(field.start) {
            self.entries_of(field.start + 1..field.end)
        } else if self.is_mark(field.end - 1) {
            return self.entries_of(field.start..field.end - 1);
        } else {
            return self.parted_at_spaces(field).unwrap_or_else(|| vec![whole]);
        };
        entries[0].is_item = true;
        entries
    }

    fn is_bullet(&self, word: usize) -> bool {
        let text = &self.texts[word];
        let is_short_number = text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_digit());
        is_short_number || is_ordinal(text) || self.is_mark(word)
    }

    /// Whether a word is a tick box, a rule or a small drawing that was read as a letter.
    fn is_mark(&self, word: usize) -> bool {
        const SURE_LETTER: f64 = 0.95;
        let letters: Vec<char> = self.texts[word].chars().filter(|&c| slot_of(c).is_some()).collect();
        let &[letter] = letters.as_slice() else { return false };
        MARK_LIKE.contains(letter) || self.odds.part(self.words[word].clone()).best().1 < SURE_LETTER
    }

    /// The field's entries, if the grid shows that its spaces part it.
    fn parted_at_spaces(&self, field: Range<usize>) -> Option<Vec<Entry>> {
        let parts = self.best_parts(field);
        let is_word = |entry: &Entry| entry.is_attested() || self.is_misprint(entry);
        let letters = |entry: &Entry| if entry.placement.is_some() || is_word(entry) { entry.letters() } else { 0 };
        let words = parts.iter().filter(|part| is_word(&part.1) && part.1.letters() >= TELLING_LETTERS).count();
        let explained: usize = parts.iter().map(|part| letters(&part.1)).sum();
        let all: usize = parts.iter().map(|part| part.1.letters()).sum();
        let has_wide_gaps = parts[1..].iter().all(|part| self.gap_before(part.0.start) > WIDE_GAP);
        let is_sentence = || explained * 2 <= all && has_prose_in_other_case(&parts);
        let is_list = match words {
            _ if !parts.iter().any(|part| part.1.is_attested()) => words > 0 && has_wide_gaps,
            // Two words are more likely a phrase that the grid lacks, of which one is there by chance.
            0 | 1 => (explained == all && parts.len() > 2) || has_wide_gaps,
            _ => explained * 5 >= all * 2 && !is_sentence(),
        };
        let entries = parts.into_iter().filter(|(words, _)| words.len() > 1 || !self.is_bullet(words.start));
        is_list.then(|| entries.map(|part| part.1).collect())
    }

    fn is_misprint(&self, entry: &Entry) -> bool {
        entry.placement.is_none() && self.grid.nearly_has(&entry.text)
    }

    /// The phrases that explain most of the grid, with each other word by itself.
    fn best_parts(&self, field: Range<usize>) -> Vec<(Range<usize>, Entry)> {
        /// In letters: each part has a price, so that a phrase is worth more than its words.
        const PRICE: f32 = 1.9;
        /// A misprinted phrase is worth less, but stays whole though one of its words can be placed.
        const MISPRINT_PRICE: f32 = 3.3;
        const PER_COST: f32 = 0.3;
        // For each count of words: the best worth, and its last part.
        let mut worths = vec![0.0];
        let mut lasts: Vec<(Range<usize>, Entry)> = Vec::new();
        for end in field.start + 1..=field.end {
            let mut best: Option<(f32, Range<usize>, Entry)> = None;
            for start in (end.saturating_sub(MOST_WORDS_IN_PHRASE).max(field.start)..end).rev() {
                let entry = self.entry(start..end);
                let own = match &entry.placement {
                    Some(placement) => (placement.cells.len() as f32 - PRICE - PER_COST * placement.cost).max(0.0),
                    None if self.is_misprint(&entry) => entry.letters() as f32 - MISPRINT_PRICE,
                    None => 0.0,
                };
                let worth = worths[start - field.start] + own;
                if best.as_ref().is_none_or(|best| worth > best.0) {
                    best = Some((worth, start..end, entry));
                }
            }
            let (worth, words, entry) = best.expect("a word is a part by itself");
            worths.push(worth);
            lasts.push((words, entry));
        }
        let mut parts = Vec::new();
        while let Some(part) = lasts.pop() {
            lasts.truncate(part.0.start - field.start);
            parts.push(part);
        }
        parts.reverse();
        parts
    }

    fn inked(&self, word: usize) -> Range<usize> {
        self.odds.part(self.words[word].clone()).inked()
    }

    /// The ends of the clear space before a word, which is not the first.
    fn space_before(&self, word: usize) -> Range<f32> {
        self.line.widest_gap(self.inked(word - 1).end - 1..self.inked(word).start)
    }

    /// In heights.
    fn gap_before(&self, word: usize) -> f32 {
        let space = self.space_before(word);
        (space.end - space.start) / self.line.height()
    }

    fn entry(&self, words: Range<usize>) -> Entry {
        let odds = self.odds.part(self.words[words.start].start..self.words[words.end - 1].end);
        let left = if words.start == 0 { self.line.bounds.min.x } else { self.space_before(words.start).end };
        let is_last = words.end == self.words.len();
        let right = if is_last { self.line.bounds.max.x } else { self.space_before(words.end).start };
        let text = odds.text();
        let had_comma = text.trim_end().ends_with(',');
        let text = text.trim_start_matches(|c| slot_of(c).is_none() && c != '(').trim_end_matches([' ', ',', '/']);
        Entry {
            bounds: self.line.between(left, right),
            text: in_one_case(&with_likely_twins(text, odds.alphabet), odds.alphabet),
            likelihood: odds.best().1,
            placement: self.grid.place(&odds),
            odds,
            is_item: false,
            had_comma,
            is_disputed: false,
            clue: None,
        }
    }
}

/// Whether several words have small letters, and the grid bears out none of those: `Draw a CAT and a DOG`.
fn has_prose_in_other_case(parts: &[(Range<usize>, Entry)]) -> bool {
    /// Fewer may be the label of a list.
    const FEWEST_WORDS: usize = 3;
    let has_small_letters = |entry: &&Entry| entry.text.contains(char::is_lowercase);
    let entries = || parts.iter().map(|(_, entry)| entry);
    entries().filter(has_small_letters).all(|entry| !entry.is_telling())
        && entries().filter(has_small_letters).count() >= FEWEST_WORDS
}

/// Whether a word numbers what follows, as `12.`, `3)`, `4-` or `c)` does.
fn is_ordinal(word: &str) -> bool {
    if matches!(word.as_bytes(), [letter, b')'] if letter.is_ascii_alphabetic()) {
        return true;
    }
    let Some(number) = word.strip_suffix(ORDINAL_MARKS).map(|number| number.trim_start_matches('(')) else {
        return false;
    };
    (1..=2).contains(&number.len())
        && number.chars().all(|c| c.is_ascii_digit() || "IlOo".contains(c))
        && !number.starts_with(['O', 'o'])
}
