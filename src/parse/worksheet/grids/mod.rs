//! Finds the grids among the tables of some pages.
//!
//! Each table loses the lines at its [`edges`] that are no rows, and its [`labels`]; its [`cells`] then make a
//! [`Candidate`], perhaps of some [`shape`], under a [`size_line`]. Grids [`side_by_side`] are parted, and
//! the parts of one grid are put together by [`joins`].
//! The [`choice`] says by their [`signs`] which candidates are grids, and [`keys`] which of those only [`repeats`]
//! another, or are [`lone_keys`]. All read the [`headings`] over them.

mod candidate;
mod cells;
mod choice;
mod edges;
mod headings;
mod joins;
mod keys;
mod labels;
mod lone_keys;
mod repeats;
mod shape;
mod side_by_side;
mod signs;
pub(in crate::parse) mod size_line;

pub(in crate::parse) use candidate::{Candidate, FEWEST_FOLDED_CELLS};
pub(in crate::parse) use cells::{Remark, control_character};
pub(in crate::parse) use choice::GRID_LIKE;
pub(in crate::parse) use headings::{heading, is_headed_as_key, is_headed_as_list, other_headings};
pub(in crate::parse) use keys::{GridRole, KEY};
pub(in crate::parse) use lone_keys::LONE_KEY;
pub(in crate::parse) use signs::GRID;

use std::iter::repeat;

use super::sign::Weighing;
use crate::parse::page::{Page, Table};
use crate::parse::threads::{self, MANY_TABLES};

/// A table, and what it was taken for.
pub(in crate::parse) struct Judged {
    pub table: Candidate,
    /// `None` if it is text.
    pub role: Option<GridRole>,
    /// Of the signs in [`GRID`].
    pub weighing: Weighing,
    /// Whether it is only another reading of the lines of a grid.
    pub is_rival: bool,
}

impl Judged {
    pub fn is_puzzle(&self) -> bool {
        matches!(self.role, Some(GridRole::Puzzle))
    }
}

/// Takes the tables out of the pages and judges them, in reading order. `asked` are words that may be in a grid.
pub(super) fn find(pages: &mut [Page], asked: &[String]) -> Vec<Judged> {
    let tables_of = |(index, page): (usize, &mut Page)| std::mem::take(&mut page.tables).into_iter().zip(repeat(index));
    let tables: Vec<(Table, usize)> = pages.iter_mut().enumerate().flat_map(tables_of).collect();
    let candidate = |(table, index): (Table, usize)| side_by_side::candidates(table, &pages[index], index);
    let on_threads = are_threads_worthwhile(tables.len(), pages);
    let candidates = threads::map(tables, on_threads, candidate).into_iter().flatten().collect();
    let candidates = joins::join(candidates, pages);
    let letters = threads::map(candidates.iter().collect(), on_threads, repeats::Letters::of);
    let choice = choice::Choice::make(&candidates, &letters, pages, asked);
    let roles = keys::roles(&choice.grids, &candidates, &letters, pages);
    let verdict = |index: usize| {
        let role = roles.get(&index).copied();
        (role, choice.weighings[index], role.is_none() && choice.overlaps_a_grid(index))
    };
    let verdicts: Vec<_> = (0..candidates.len()).map(verdict).collect();
    let judged = candidates.into_iter().zip(verdicts);
    judged.map(|(table, (role, weighing, is_rival))| Judged { table, role, weighing, is_rival }).collect()
}

/// The pages of a PDF were read on threads, which are then still running.
fn are_threads_worthwhile(tables: usize, pages: &[Page]) -> bool {
    tables >= MANY_TABLES || pages.get(1).is_some_and(|second| second.paper.is_some())
}
