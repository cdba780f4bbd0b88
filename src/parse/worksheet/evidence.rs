//! Asks a grid whether text lies in it. A list may be all absent, so the answer is only ever one sign among others.

use crate::fold::{Folding, without_joiners};
use crate::parse::letters::{Case, is_letter, is_number, length};
use crate::search::{lie_in_grid, lie_on_paths};
use crate::{Grid, limits};

/// How many words are enough to judge some text by.
pub(in crate::parse) const SAMPLE_WORDS: usize = 60;

/// A word as short as CAT lies in many a grid.
pub(in crate::parse) const CHANCE_BYTES: usize = 3;

/// However small a grid is, one of a text's words that are so short may lie in it by chance.
pub(in crate::parse) const CHANCE_LETTERS: usize = 4;

/// A grid is judged by so many of its rows and columns, so that a huge one takes no longer.
pub(in crate::parse) const CORNER_SIDE: usize = 30;

/// A title or an instruction may have two words in the grid, and a list has more.
pub(in crate::parse) const FEWEST_IN_LIST: usize = 3;

/// The cells of the largest Boggle board.
const BOARD_CELLS: usize = 36;

/// How many things were found to pass a test, such as words to lie in a grid, and how many were tried.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::parse) struct Tally {
    pub found: usize,
    pub all: usize,
}

impl Tally {
    pub fn of(grid: &Grid, texts: &[impl AsRef<str>]) -> Self {
        lie_in(grid, texts).into_iter().collect()
    }

    /// How many of some words lie [`on_paths`].
    pub fn of_paths(grid: &Grid, words: &[String]) -> Self {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        Self { found: on_paths(grid, &words).len(), all: words.len() }
    }

    pub fn is_all(self) -> bool {
        self.found == self.all
    }

    pub fn reaches(self, share: f64) -> bool {
        self.found as f64 >= share * self.all as f64
    }

    pub fn is_most(self) -> bool {
        self.found * 2 > self.all
    }
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(found: I) -> Self {
        found.into_iter().map(|found| Self { found: found.into(), all: 1 }).sum()
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, next| Self { found: sum.found + next.found, all: sum.all + next.all })
    }
}

/// For each text, whether it lies on a straight line. One without letters never does.
pub(in crate::parse) fn lie_in(grid: &Grid, texts: &[impl AsRef<str>]) -> Vec<bool> {
    // Most tables that are asked are a few lines of text, which lack some letter of nearly every word.
    let tiles = grid.tiles().map(|(_, tile)| if tile.is_ascii() { ascii_letters(tile) } else { u64::MAX });
    let lacking = !tiles.fold(0, |all, letters| all | letters);
    // Most sentences are longer than any line of the grid. Tiles are measured in bytes, since ß is searched as SS.
    let most_letters = grid.rows().max(grid.columns()) * grid.tiles().map(|(_, tile)| tile.len()).max().unwrap_or(0);
    let fits = |text: &str| {
        text.len() <= most_letters || text.bytes().filter(u8::is_ascii_alphanumeric).count() <= most_letters
    };
    let could_lie = |text: &str| {
        text.len() <= limits::WORD_LETTERS
            && text.contains(is_letter)
            && ascii_letters(text) & lacking == 0
            && fits(text)
    };
    let mut lie: Vec<bool> = texts.iter().map(|text| could_lie(text.as_ref())).collect();
    let asked: Vec<&str> = texts.iter().zip(&lie).filter(|(_, could)| **could).map(|(text, _)| text.as_ref()).collect();
    if !asked.is_empty() {
        lie.iter_mut().filter(|could| **could).zip(lie_in_grid(grid, &asked)).for_each(|(lies, found)| *lies = found);
    }
    lie
}

/// Whether a grid is as small as a Boggle board. In a larger one, most short words lie along some path.
pub(in crate::parse) fn is_board(grid: &Grid) -> bool {
    grid.size().cells() <= BOARD_CELLS
}

/// The words that lie along paths, if the grid [`is_board`].
pub(in crate::parse) fn on_paths<'w>(grid: &Grid, words: &[&'w str]) -> Vec<&'w str> {
    if !is_board(grid) {
        return Vec::new();
    }
    let asked: Vec<&str> = words.iter().copied().filter(|word| length(word) <= BOARD_CELLS).collect();
    asked.iter().zip(lie_on_paths(grid, &asked)).filter_map(|(&word, lies)| lies.then_some(word)).collect()
}

/// A bit for each digit that a text has, and for each of A to Z in either case.
fn ascii_letters(text: &str) -> u64 {
    text.bytes()
        .filter(u8::is_ascii_alphanumeric)
        .fold(0, |bits, letter| bits | 1 << (letter.to_ascii_uppercase() - b'0'))
}

pub(in crate::parse) fn lies_in(grid: &Grid, text: &str) -> bool {
    lie_in(grid, &[text])[0]
}

/// The words of some text, without the punctuation around them.
pub(in crate::parse) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    // Splitting by bytes spares decoding each character.
    let mut rest = Some(text);
    let parts = std::iter::from_fn(move || {
        let text = rest?;
        let end = text.bytes().position(is_word_separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    });
    parts.map(|word| word.trim_matches(|character| !is_letter(character))).filter(|word| !word.is_empty())
}

/// Whether each word of a text has the case of the whole.
pub(in crate::parse) fn has_even_case(text: &str) -> bool {
    words(text).all(|word| Case::of(word) == Case::of(text))
}

#[inline]
pub(in crate::parse) fn is_word_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'/' | b'|' | b'=')
}

/// What two entries share if they are the same word, whatever their case, accents, spaces and hyphens.
pub(in crate::parse) fn spelling(text: &str) -> String {
    Folding { case: true, accents: true }.key(&without_joiners(text)).into_owned()
}

/// Whether a word is long enough to be worth looking for: three letters, or two of a script with many.
pub(in crate::parse) fn is_substantial(word: &str) -> bool {
    word.len() >= 3 && length(word) >= 2
}

/// The fewest letters with which a word is unlikely to lie in this grid by chance.
pub(in crate::parse) fn telling_length(grid: &Grid) -> usize {
    /// How many chance matches of a word are few enough.
    const CHANCE: f64 = 0.1;
    let places = 8.0 * grid.size().cells() as f64;
    let alphabet = grid.tiles().count().max(2) as f64;
    (places / CHANCE).log(alphabet).ceil() as usize
}

/// The same for any one of a text's many words, which must be longer.
pub(in crate::parse) fn telling_length_among_many(grid: &Grid) -> usize {
    telling_length(grid).max(CHANCE_LETTERS) + 1
}

/// Whether a grid is of numbers, so that the words to find are numbers too.
pub(in crate::parse) fn is_of_numbers(grid: &Grid) -> bool {
    corner(grid).map(is_number).collect::<Tally>().is_most()
}

/// The tiles of a grid's top left corner, which is all of an ordinary grid.
pub(in crate::parse) fn corner(grid: &Grid) -> impl Iterator<Item = &str> + Clone {
    (0..grid.rows().min(CORNER_SIDE)).flat_map(|row| grid.row(row).take(CORNER_SIDE).flatten())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_lies_in_a_grid_whatever_its_case_and_accents() {
        let texts = ["cat", "cow", "12", "C-ÂT", "act"];
        for row in ["CATS", "çats"] {
            assert_eq!(lie_in(&Grid::of(&[row]), &texts), [true, false, false, true, false], "{row}");
        }
    }
}
