//! Versions A and B of a puzzle have different grids, and may have one list between them.

use super::evidence::{FEWEST_IN_LIST, Tally};
use super::grids::Candidate;
use super::list::Listing;
use crate::Grid;
use crate::parse::page::Cut;

/// No worksheet has more, and a copy of a longer list for each of many grids would fill the memory.
const MOST_SHARED: usize = 200;
/// A version may lack a word or two, which is a fault for a proof to find.
const SHARE_FOUND: f64 = 0.75;

/// Gives a puzzle with no list that of the puzzle before or after it, if those words lie in its grid too. A file that
/// states its grids states their lists too.
pub(super) fn share_lists(listings: &mut [Listing], grids: &[&Candidate]) {
    let forwards = (1..listings.len()).map(|puzzle| (puzzle, puzzle - 1));
    let backwards = (1..listings.len()).rev().map(|puzzle| (puzzle - 1, puzzle));
    for (puzzle, neighbour) in forwards.chain(backwards) {
        // With no list of its own, its title may have been taken for one: `Version B`.
        let words = &listings[puzzle].words;
        let has_no_words = words.len() <= 1 && Tally::of(&grids[puzzle].grid, words).found == 0;
        let lacks_list = has_no_words && grids[puzzle].table.cut != Cut::Stated;
        if lacks_list && is_list_of(&listings[neighbour].words, &grids[puzzle].grid) {
            listings[puzzle].words = listings[neighbour].words.clone();
        }
    }
}

fn is_list_of(words: &[String], grid: &Grid) -> bool {
    let is_borne_out = |tally: Tally| tally.found >= FEWEST_IN_LIST && tally.reaches(SHARE_FOUND);
    words.len() <= MOST_SHARED && is_borne_out(Tally::of(grid, words))
}
