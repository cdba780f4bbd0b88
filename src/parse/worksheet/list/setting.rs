//! How the entries of a list are set: their case, type, bullets and so on.

use super::Text;
use super::fragment::Fragment;
use super::traits::{FEWEST_MODELS, Traits, has_digits_or_signs};
use crate::parse::letters::{Case, is_number};
use crate::parse::page::{Piece, median};
use crate::parse::worksheet::evidence::{Tally, is_substantial};

/// Type that is so many times larger or smaller is another type. In a picture, sizes are only estimates.
const TYPE_RATIO: f32 = 1.15;

const PICTURED_TYPE_RATIO: f32 = 2.0;
/// Strokes that are so many times thicker are bold. The words of one font differ by less, with their letters.
const BOLD_RATIO: f32 = 1.2;
/// How the entries of the list are set.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Setting {
    /// If nearly all have the same.
    pub case: Option<Case>,
    pub size: Option<f32>,
    /// That of its bolder words in the grid, if they are enough to go by.
    pub stroke: Option<f32>,
    pub has_bullets: bool,
    pub has_links: bool,
    pub has_phrases: bool,
    /// Each of several has a clue after it.
    pub has_clues: bool,
    /// Some have a space between each two letters.
    pub has_spelled_out: bool,
    pub has_digits_or_signs: bool,
    /// Most have a dot, as the names of websites do.
    pub has_dots: bool,
    /// Most have a blank to tick or to write in.
    pub has_blanks: bool,
    /// All are numbers, and several of three digits or more lie in the grid.
    pub has_only_numbers: bool,
    /// The grid bears out a list that is all on one line.
    pub is_one_line: bool,
    /// All that its words in the grid have between them, if they are enough to go by.
    pub traits: Option<Traits>,
}

impl Setting {
    /// Whether several words lie in the grid, not counting clues.
    pub fn has_several_found(&self) -> bool {
        self.stroke.is_some()
    }

    /// Whether a piece stands out in bold from the list's words that lie in the grid.
    pub fn stands_out(&self, piece: &Piece) -> bool {
        self.stroke.is_some_and(|stroke| piece.style.stroke > BOLD_RATIO * stroke)
    }

    pub(super) fn of(entries: &[&Fragment], texts: &[Text]) -> Self {
        let tally = |holds: &dyn Fn(&Fragment) -> bool| entries.iter().map(|entry| holds(entry)).collect::<Tally>();
        let is_usual = |&case: &Case| {
            let tally = tally(&|entry| Case::of(entry.text) == case);
            tally.found * 5 >= tally.all * 4
        };
        let numbers = tally(&|entry| entry.lies && is_substantial(entry.text));
        let style = |entry: &Fragment| texts[entry.source].piece.style;
        Self {
            case: [Case::Upper, Case::Lower, Case::Title, Case::Other].into_iter().find(is_usual),
            size: median(entries.iter().filter_map(|entry| style(entry).size).map(f64::from)).map(|size| size as f32),
            has_bullets: tally(&|entry| entry.has_bullet).is_most(),
            has_links: tally(&|entry| style(entry).is_link).is_most(),
            has_clues: entries.len() >= FEWEST_MODELS && tally(&|entry| entry.has_clue).is_all(),
            has_spelled_out: tally(&|entry| entry.is_spelled_out()).found > 0,
            has_phrases: tally(&|entry| entry.has_space).found > 0,
            has_digits_or_signs: tally(&|entry| has_digits_or_signs(entry.text)).found > 0,
            has_dots: tally(&|entry| entry.text.contains('.')).is_most(),
            has_blanks: tally(&|entry| has_blank(texts[entry.source].piece)).is_most(),
            has_only_numbers: numbers.found >= FEWEST_MODELS && entries.iter().all(|entry| is_number(entry.text)),
            ..Self::default()
        }
    }
}

/// Whether a piece is set in type of about this size, as far as is known.
pub(super) fn has_type(piece: &Piece, size: Option<f32>) -> bool {
    let ratio = if piece.is_pictured() { PICTURED_TYPE_RATIO } else { TYPE_RATIO };
    piece.style.size.zip(size).is_none_or(|(a, b)| a.max(b) <= ratio * a.min(b))
}

/// Whether a piece has a blank to fill in.
pub(super) fn has_blank(piece: &Piece) -> bool {
    /// In bytes. A longer piece is a whole list, and each of its entries would look through it.
    const LONGEST_LINE: usize = 200;
    piece.text.len() <= LONGEST_LINE && piece.text.contains("___")
}
