//! What the grid says about the lines of a list. It is searched at most once, and for most lists not at all.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::Fragment;
use super::entry::{entries, is_bare, labelled, located, without_bullet, words};
use crate::Grid;
use crate::parse::evidence::{is_of_digits, is_telling, lie_in};

/// How many lines of a paragraph are enough to judge it by.
pub(super) const SAMPLE: usize = 100;

pub(super) struct Clues<'a> {
    fragments: &'a [Fragment<'a>],
    grid: &'a Grid,
    /// Numbers are words to find, and not counts or numbering.
    pub of_digits: bool,
    /// Any short word is likely to lie in it.
    pub is_large: bool,
    found: OnceCell<HashSet<String>>,
}

/// How many words lie in the grid, of how many.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub found: usize,
    pub all: usize,
}

impl Tally {
    pub fn is_most(self) -> bool {
        self.found * 2 > self.all
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, next| Self { found: sum.found + next.found, all: sum.all + next.all })
    }
}

impl<'a> Clues<'a> {
    pub fn new(fragments: &'a [Fragment<'a>], grid: &'a Grid) -> Self {
        Self {
            fragments,
            grid,
            of_digits: is_of_digits(grid),
            is_large: grid.size().cells() > 2500,
            found: OnceCell::new(),
        }
    }

    /// Whether a line, or one of its labels, entries or words, lies in the grid.
    pub fn has(&self, text: &str) -> bool {
        self.found.get_or_init(|| self.search()).contains(text)
    }

    fn search(&self) -> HashSet<String> {
        let mut asked = HashSet::new();
        for paragraph in self.fragments.chunk_by(|_, next| !next.opens) {
            for (index, fragment) in paragraph.iter().enumerate() {
                let text = without_bullet(fragment.text.trim_matches('"')).0;
                if !is_bare(text) {
                    asked.extend(entries(text).into_iter().chain(words(text)).chain([text]).chain(located(text)));
                    asked.extend(
                        labelled(text).into_iter().flat_map(|(label, rest)| entries(rest).into_iter().chain([label])),
                    );
                } else if index < SAMPLE || index + 1 == paragraph.len() {
                    asked.insert(text);
                }
            }
        }
        let asked: Vec<&str> = asked.into_iter().collect();
        asked.iter().zip(lie_in(self.grid, &asked)).filter(|&(_, found)| found).map(|(&text, _)| text.into()).collect()
    }

    /// The words of a phrase, each by itself. Those so short that any grid has them do not count.
    pub fn tally_apart(&self, phrase: &str) -> Tally {
        words(phrase).filter(|word| is_telling(word)).map(|word| Tally { found: self.has(word).into(), all: 1 }).sum()
    }

    /// The entries of a line: each whole, or else word by word.
    pub fn tally(&self, line: &str) -> Tally {
        let listed = entries(line);
        let counts = |entry: &&&str| is_telling(entry) || listed.len() == 1;
        let tally = |entry: &&str| if self.has(entry) { Tally { found: 1, all: 1 } } else { self.tally_apart(entry) };
        listed.iter().filter(counts).map(tally).sum()
    }

    pub fn has_most(&self, line: &str) -> bool {
        self.tally(line).is_most()
    }
}
