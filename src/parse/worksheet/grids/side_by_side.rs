//! Says whether a table with wide gaps down it is one grid, or several side by side.

use super::candidate::Candidate;
use crate::parse::note::GridNote;
use crate::parse::page::{Page, Table};
use crate::parse::worksheet::evidence::{FEWEST_IN_LIST, lie_in};

/// The candidates of a table: its parts if each has words of its own and none runs across a gap, and otherwise itself.
pub(super) fn candidates(mut table: Table, page: &Page, index: usize) -> Vec<Candidate> {
    let parts = std::mem::take(&mut table.between_gutters).into_iter();
    let mut parts: Vec<Candidate> = parts.filter_map(|part| Candidate::new(part, page, index)).collect();
    match Candidate::new(table, page, index) {
        Some(whole) if parts.len() > 1 && are_separate(&parts, &whole, page) => {
            // It may yet be one grid, whose words all happen to avoid the gap.
            let note = (parts[0].line(), GridNote::PartedAtGap { column: parts[0].grid.columns() });
            parts[0].notes.push(note);
            parts
        }
        whole => whole.into_iter().collect(),
    }
}

fn are_separate(parts: &[Candidate], whole: &Candidate, page: &Page) -> bool {
    let words = whole.words_around(page).concat();
    let in_parts: Vec<Vec<bool>> = parts.iter().map(|part| lie_in(&part.grid, &words)).collect();
    let in_whole = lie_in(&whole.grid, &words);
    let crosses_gap = |word: usize| in_whole[word] && !in_parts.iter().any(|lie| lie[word]);
    let has_list = |lie: &Vec<bool>| lie.iter().filter(|&&lies| lies).count() >= FEWEST_IN_LIST;
    !whole.fits_size_line() && in_parts.iter().all(has_list) && !(0..words.len()).any(crosses_gap)
}
