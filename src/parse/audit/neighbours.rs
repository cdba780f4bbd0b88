//! In a file of several puzzles, the audit of whose list is whose.

use foldhash::HashMap;

use crate::Puzzle;
use crate::parse::letters::letter_count;
use crate::parse::note::ListNote;
use crate::parse::worksheet::evidence::{lie_in, lies_in, spelling, telling_length_among_many};
use crate::search::is_clue;

/// Text goes astray to a puzzle on the same page or the next, which is no more puzzles away than this.
const PUZZLES_AWAY: usize = 3;
/// No worksheet has a longer list or a larger grid, and going over these again would take too long.
const MOST_WORDS: usize = 200;
const MOST_CELLS: usize = 10_000;

/// For each puzzle, the doubt that the others raise about it.
pub(in crate::parse) fn doubts(puzzles: &[&Puzzle], has_absent_word: &[bool]) -> Vec<Option<ListNote>> {
    let mut first_with_list: HashMap<&[String], usize> = HashMap::default();
    let doubt = |(index, &puzzle): (usize, &&'_ Puzzle)| {
        if puzzles.len() == 1 || !is_small(puzzle) {
            return None;
        } else if puzzle.words.is_empty() {
            let has_list = |other: usize| !puzzles[other].words.is_empty();
            return neighbours(index, puzzles).any(has_list).then_some(ListNote::NoListUnlikeOthers);
        }
        let first = *first_with_list.entry(&puzzles[index].words).or_insert(index);
        // A key in a PDF would be known by its marks, and other files do not show them.
        if first < index && puzzle.page.is_none() && puzzles[first].grid == puzzle.grid {
            return Some(ListNote::SameAsPuzzle(first + 1));
        }
        has_absent_word[index]
            .then(|| word_of_neighbour(index, puzzles).or_else(|| title_of_next(index, puzzles)))
            .flatten()
            .or_else(|| repeated_word(index, puzzles))
    };
    puzzles.iter().enumerate().map(doubt).collect()
}

fn is_small(puzzle: &Puzzle) -> bool {
    puzzle.words.len() <= MOST_WORDS && puzzle.grid.size().cells() <= MOST_CELLS
}

fn neighbours(index: usize, puzzles: &[&Puzzle]) -> impl Iterator<Item = usize> {
    let around = index.saturating_sub(PUZZLES_AWAY)..puzzles.len().min(index + PUZZLES_AWAY + 1);
    around.filter(move |&other| other != index && is_small(puzzles[other]))
}

/// An absent word that lies beyond chance in the grid of a neighbour, which does not list it.
fn word_of_neighbour(index: usize, puzzles: &[&Puzzle]) -> Option<ListNote> {
    let words: Vec<&str> = puzzles[index].words.iter().map(String::as_str).collect();
    let (_, absent) = found_and_absent(&words, puzzles[index]);
    neighbours(index, puzzles).filter(|_| !absent.is_empty()).find_map(|other| {
        let fewest_letters = telling_length_among_many(&puzzles[other].grid);
        let is_listed = |word: &str| puzzles[other].words.iter().any(|listed| spelling(listed) == spelling(word));
        let (found, _) = found_and_absent(&absent, puzzles[other]);
        let word = found.into_iter().find(|word| letter_count(word) >= fewest_letters && !is_listed(word))?;
        Some(ListNote::InOtherPuzzle { word: word.into(), puzzle: other + 1 })
    })
}

/// An absent last word, where the first puzzle has a title and the next has none. A title may touch the list before.
fn title_of_next(index: usize, puzzles: &[&Puzzle]) -> Option<ListNote> {
    let (it, next) = (puzzles[index], puzzles.get(index + 1)?);
    let has_titles = puzzles[0].title.is_some() && next.title.is_none() && next.page == it.page;
    let last = it.words.last().filter(|last| has_titles && !lies_in(&it.grid, last))?;
    Some(ListNote::MayBeHeading(last.clone()))
}

/// The words that lie in a puzzle's grid, and the others.
fn found_and_absent<'w>(words: &[&'w str], puzzle: &Puzzle) -> (Vec<&'w str>, Vec<&'w str>) {
    let mut lie = lie_in(&puzzle.grid, words).into_iter();
    words.iter().partition(|_| lie.next() == Some(true))
}

/// A word that is listed twice, where puzzles share a page. Their lists may have run together.
fn repeated_word(index: usize, puzzles: &[&Puzzle]) -> Option<ListNote> {
    let Puzzle { words, page, .. } = puzzles[index];
    let shares_page = neighbours(index, puzzles).any(|other| puzzles[other].page == *page);
    let is_repeat = |&at: &usize| shares_page && words[..at].contains(&words[at]) && !is_clue(&words[at]);
    (0..words.len()).find(is_repeat).map(|at| ListNote::RepeatedOnSharedPage(words[at].clone()))
}
