//! Finds words in a grid, on straight lines or along paths. Nothing here prints.
//!
//! The two textbook searches are the place to start:
//!
//! - on straight lines, `line/simple.rs` reads on from every cell in every direction;
//! - along paths, `path/backtrack.rs` goes depth first, and turns back where the cells stop spelling the word.
//!
//! All else gives the same answers sooner, or asks them other questions: an ordinary word on lines goes to
//! `line/vector.rs`, and `simple.rs` runs where cells hold several letters. A [`Solver`] takes a list of words. It folds
//! the grid into a [`board`], tries each word's [`spelling`]s under the [`Rules`], and picks a search:
//!
//! | looking for | module | method |
//! | --- | --- | --- |
//! | a word on lines | [`mod@line`] | 64 lines at a time with vectors; Knuth–Morris–Pratt if the word overlaps itself |
//! | a word along paths | [`path`] | letter counts, backtracking, and then reasoning about what is left |
//! | a long list, or any word of a dictionary | [`dictionary`] | one walk of a trie |
//! | `CH?RRY` | [`pattern`] | the searches for a word, with some cells left open |
//! | `A _ _ _ E`, or a clue with a length | [`clue`] | the dictionary words that fit, ranked |
//! | an absent word but for one slip | [`near`] | its head or its tail exactly, then the rest |
//! | paths that share no cell | [`cover`] | exact cover |
//!
//! The tests in `properties.rs` hold each to the brute force in `naive.rs`.

mod board;
mod clue;
pub(crate) mod cover;
mod dictionary;
mod line;
#[cfg(test)]
mod naive;
mod near;
mod path;
mod pattern;
#[cfg(test)]
mod properties;
mod rules;
mod solver;
mod spelling;
mod word;
mod words_first;

use crate::{Error, Grid, Solution, limits};
pub(crate) use clue::is_clue;
pub use dictionary::{Dictionary, Find};
pub(crate) use dictionary::{Score, Scorer, Scratch, boggle_points};
pub(crate) use pattern::Pattern;
pub use rules::Rules;
pub(crate) use solver::Solver;
pub(crate) use words_first::WordsFirst;

/// Looks for each word in the grid, as the `find` and `path` commands do.
///
/// A word is tried as written and, if it is absent, without its spaces, hyphens, apostrophes and full stops.
///
/// ```
/// use wordsearch::{Direction, Puzzle, Rules, Status, search};
///
/// let puzzle: Puzzle = "CAT\nXOX\nXXW".parse()?;
/// let solution = search(&puzzle.grid, &["cow", "hen"], &Rules::lines().case_insensitive(true));
///
/// assert_eq!(solution.answers[0].matches[0].direction(), Some(Direction::SE));
/// assert_eq!(solution.answers[1].status, Status::Absent);
/// # Ok::<(), wordsearch::Error>(())
/// ```
pub fn search(grid: &Grid, words: &[impl AsRef<str>], rules: &Rules) -> Solution {
    Solver::new(grid, rules).solve(words)
}

/// Refuses a word that is empty or too long, and a faulty pattern if the rules have patterns.
pub(crate) fn check_word(word: &str, rules: &Rules) -> Result<(), Error> {
    limits::check_word(word)?;
    if rules.patterns { Pattern::parse(word).map(drop) } else { Ok(()) }
}

/// For each word, whether it lies on a straight line, whatever its case, accents and punctuation.
pub(crate) fn lie_in_grid(grid: &Grid, words: &[&str]) -> Vec<bool> {
    let rules = Rules::lines().case_insensitive(true).ignore_accents(true).max_matches(Some(1));
    let mut found: Vec<bool> = Solver::new(grid, &rules).count(words).iter().map(|count| count.matches > 0).collect();
    let to_respell: Vec<usize> =
        (0..words.len()).filter(|&word| !found[word] && may_be_respelled(words[word])).collect();
    if !to_respell.is_empty() {
        // Dropping accents first would hide an Ä that the grid spells AE.
        let rules = rules.ignore_accents(false).makers_spellings(true);
        let counts = Solver::new(grid, &rules).count(&to_respell.iter().map(|&word| words[word]).collect::<Vec<_>>());
        to_respell.iter().zip(counts).for_each(|(&word, count)| found[word] = count.matches > 0);
    }
    found
}

/// `Bär`, `R&B` or `How are you?`. The mark after one word is likelier that of its sentence.
fn may_be_respelled(word: &str) -> bool {
    let is_phrase_with_mark = word.contains(' ') && word.ends_with(['?', '!']);
    !word.is_ascii() || ((word.contains('&') || is_phrase_with_mark) && !word.contains([',', ':', '/']))
}

/// For each word, whether a short search finds it along a path, whatever its case and accents.
pub(crate) fn lie_on_paths(grid: &Grid, words: &[&str]) -> Vec<bool> {
    let rules = Rules::paths().case_insensitive(true).ignore_accents(true).max_matches(Some(1));
    let mut solver = Solver::new(grid, &rules);
    solver.brief = true;
    solver.count(words).iter().map(|count| count.matches > 0).collect()
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
