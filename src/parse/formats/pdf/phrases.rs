//! Cuts text into pieces: the stretches of a line that have no gap wider than a space. Gaps are in ems.

use super::measure::{alike, bounds, median};
use super::text::{self, Letter, WORD_GAP, Word};
use crate::parse::page::{Piece, Style, first_quantile};

/// Wider than a space between two words, if the font's own space is not known. A monospaced font's is twice this.
const WIDEST_BARE_SPACE: f64 = 0.5;
/// How much a space character may be stretched to justify a line.
const SPACE_STRETCH: f64 = 1.6;
/// The spaces of one justified line differ by less than this.
const JUSTIFIED_PLAY: f64 = 0.03;
/// Words have more letters for each space than this. The cells of a row, evenly spaced too, have fewer.
const LETTERS_PER_SPACE: usize = 3;
/// However widely a word's letters are spaced, they are closer than this.
const WIDEST_TRACKING: f64 = 1.5;
/// Capitals and small capitals differ in size by less than this share.
const SIZE_PLAY: f64 = 0.35;
/// The letters of a monospaced font differ in width by less than this share.
const MONOSPACED_PLAY: f64 = 0.01;
/// How many lines above and below are searched for a column.
const COLUMN_REACH: usize = 3;
/// The entries of a column start at one place, to within rounding.
const COLUMN_PLAY: f64 = 0.02;
/// One other piece may start at a place by chance.
const FEWEST_IN_COLUMN: usize = 2;

/// Letters with no gap wider than a space.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    letters: &'a [&'a Letter],
    /// The usual gap between its letters.
    tracking: f64,
}

impl Stretch<'_> {
    fn is_one_word(&self, left: &Letter, right: &Letter) -> bool {
        left.gap_to(right) < self.tracking + WORD_GAP
    }
}

/// The pieces in reading order. A space parts two of them where the lines around it start a column there.
pub(super) fn pieces<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<Piece> {
    let mut letters: Vec<&Letter> = words.into_iter().flat_map(|word| &word.letters).collect();
    let lines: Vec<Vec<Stretch>> = text::lines(&mut letters, |letter| letter).map(runs).collect();
    let mut pieces = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let around = &lines[index.saturating_sub(COLUMN_REACH)..lines.len().min(index + COLUMN_REACH + 1)];
        for run in line {
            let parts =
                run.letters.chunk_by(|left, right| run.is_one_word(left, right) || !starts_column(right, around));
            pieces.extend(parts.map(|letters| piece(Stretch { letters, ..*run })));
        }
    }
    pieces
}

fn starts_column(letter: &Letter, lines: &[Vec<Stretch>]) -> bool {
    let (x, play) = (letter.area.x0, COLUMN_PLAY * letter.size);
    let has_run_there = |line: &&Vec<Stretch>| {
        let later_runs = line.get(1..).unwrap_or_default();
        let first = later_runs.partition_point(|run| run.letters[0].area.x0 <= x - play);
        later_runs.get(first).is_some_and(|run| run.letters[0].area.x0 < x + play)
    };
    lines.iter().filter(has_run_there).count() >= FEWEST_IN_COLUMN
}

fn runs<'a>(line: &'a [&'a Letter]) -> Vec<Stretch<'a>> {
    let mut runs = Vec::new();
    for stretch in line.chunk_by(|a, b| a.gap_to(b) < WIDEST_TRACKING && alike(a.size, b.size, SIZE_PLAY)) {
        let gaps = stretch.windows(2).map(|pair| pair[0].gap_to(pair[1]));
        let tracking = median(gaps).filter(|_| stretch.len() > 2).unwrap_or(0.0).max(0.0);
        let width = stretch[0].area.width();
        let is_monospaced = stretch.iter().all(|letter| alike(letter.area.width(), width, MONOSPACED_PLAY));
        let bare_space = if is_monospaced { 2.0 * WIDEST_BARE_SPACE } else { WIDEST_BARE_SPACE };
        let widest_space = |after: &Letter| after.space.map_or(bare_space, |space| SPACE_STRETCH * space);
        let justified = justified_space(stretch);
        let is_justified = |gap: f64| justified.is_some_and(|space| (gap - space).abs() < JUSTIFIED_PLAY);
        let parts =
            stretch.chunk_by(|a, b| a.gap_to(b) <= widest_space(a) + 2.0 * tracking || is_justified(a.gap_to(b)));
        runs.extend(parts.map(|letters| Stretch { letters, tracking }));
    }
    runs
}

/// The width of the spaces of a justified line: several single space characters, which all leave the same gap.
fn justified_space(stretch: &[&Letter]) -> Option<f64> {
    let spaced = || stretch.windows(2).filter(|pair| pair[0].space.is_some());
    let usual = median(spaced().map(|pair| pair[0].gap_to(pair[1])))?;
    let is_usual = |pair: &&[&Letter]| (pair[0].gap_to(pair[1]) - usual).abs() < JUSTIFIED_PLAY;
    let is_single = spaced().filter(is_usual).all(|pair| !pair[0].has_more_spaces);
    let has_words = stretch.len() > LETTERS_PER_SPACE * spaced().count();
    // Entries that are spread evenly keep the narrow spaces inside them.
    let are_all_stretched = spaced().all(|pair| pair[0].gap_to(pair[1]) > usual - JUSTIFIED_PLAY);
    (is_single && has_words && are_all_stretched && spaced().filter(is_usual).count() > 1).then_some(usual)
}

fn piece(run: Stretch) -> Piece {
    /// A piece is as bold as the first quartile of its words, so that a bold label makes no line bold. The minimum
    /// would not do: some letters are thinner than others, so a long line would seem lighter than a short one.
    const QUARTILES: usize = 4;
    let mut characters: Vec<&str> = Vec::new();
    let mut strokes: Vec<f64> = Vec::new();
    for word in run.letters.chunk_by(|left, right| run.is_one_word(left, right)) {
        characters.extend(word.iter().map(|letter| letter.text.as_str()));
        characters.push(" ");
        let letters = word.iter().filter(|letter| letter.text.starts_with(char::is_alphabetic));
        strokes.extend(median(letters.map(|letter| letter.look.weight)));
    }
    let stroke = first_quantile(strokes, QUARTILES);
    characters.pop();
    if 2 * characters.iter().filter(|text| text.starts_with(is_right_to_left)).count() > characters.len() {
        characters.reverse();
    }
    let size = run.letters.iter().map(|letter| letter.size).fold(0.0, f64::max);
    Piece {
        style: Style { size: Some(size as f32), stroke: stroke.unwrap_or(0.0) as f32, ..Style::default() },
        ..Piece::new(characters.concat(), bounds(run.letters.iter().map(|letter| letter.area)))
    }
}

/// Whether it is a letter of Hebrew or Arabic.
fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{5d0}'..='\u{5f2}' | '\u{620}'..='\u{6d3}')
}

/// Sorts pieces line by line. Those whose baselines are within a quarter of their height share a line.
pub(super) fn sort(pieces: &mut [Piece]) {
    pieces.sort_by(|a, b| a.area.y1.total_cmp(&b.area.y1));
    let is_level = |a: &Piece, b: &Piece| b.area.y1 - a.area.y1 < a.area.height().min(b.area.height()) / 4.0;
    for line in pieces.chunk_by_mut(is_level) {
        line.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    }
}
