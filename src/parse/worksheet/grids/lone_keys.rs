//! Finds the answer keys that repeat no puzzle: their letters are all wrong, or their puzzle is in last week's paper.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::candidate::Candidate;
use super::headings::heading;
use super::keys::{GridRole, Keys, is_in_two_cases};
use super::signs::is_masked;
use crate::parse::letters::is_letter;
use crate::parse::worksheet::evidence::{CORNER_SIDE, Tally};
use crate::parse::worksheet::lines::Toward;
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::{Wording, names_teachers_copy};

/// A grid that is no key to another.
pub(in crate::parse) struct Unmatched<'a> {
    keys: &'a Keys<'a>,
    grid: usize,
    is_set_as_keys: bool,
    /// The grid before it is such a key, whose heading may be for both.
    follows_lone_key: bool,
}

type Test = fn(&Unmatched) -> bool;

/// Signs that it is a key all the same. Any total above 0 makes it one.
pub(in crate::parse) const LONE_KEY: &[Sign<Test>] = &[
    Sign { name: "is set as the book's keys are", weight: 10, holds: |it| it.is_set_as_keys },
    Sign { name: "headed as a key, and as nothing else", weight: 2, holds: |it| it.is_named_key() },
    Sign {
        name: "shows only scattered letters, under a key's heading",
        weight: 1,
        holds: |it| is_scattered(it.candidate()) && it.is_under_heading_of_key(),
    },
    Sign { name: "has a list under it", weight: -3, holds: |it| it.keys.has_list(it.grid, Toward::Bottom) },
    // That may be the list of the puzzle before.
    Sign { name: "has a list over it", weight: -1, holds: |it| it.keys.has_list(it.grid, Toward::Top) },
];

impl Unmatched<'_> {
    fn candidate(&self) -> &Candidate {
        &self.keys.candidates[self.grid]
    }

    fn has_heading(&self, holds: fn(&str) -> bool) -> bool {
        heading(self.candidate(), &self.keys.pages[self.candidate().page]).is_some_and(|line| holds(&line.text))
    }

    fn is_named_key(&self) -> bool {
        self.has_heading(|text| Wording::of(text).names_key()) && self.keys.is_headed_as_key(self.grid)
    }

    fn is_under_heading_of_key(&self) -> bool {
        self.follows_lone_key || self.keys.is_headed_as_key(self.grid) || self.has_heading(names_teachers_copy)
    }
}

/// The grids that `roles` has as puzzles and that are keys, unless all are. `is_unique` says whether no grid is like one.
pub(super) fn find(
    keys: &Keys,
    roles: &BTreeMap<usize, GridRole>,
    is_unique: impl Fn(usize) -> bool,
) -> Vec<(usize, Weighing)> {
    let puzzles = || roles.iter().filter(|(_, role)| matches!(role, GridRole::Puzzle)).map(|(&grid, _)| grid);
    if puzzles().nth(1).is_none() {
        return Vec::new();
    }
    let habits = LazyCell::new(|| Habits::of(keys, roles));
    let mut lone: Vec<(usize, Weighing)> = Vec::new();
    for grid in puzzles() {
        let is_unique_on_paper = is_unique(grid) && keys.pages[keys.candidates[grid].page].paper.is_some();
        let is_set_as_keys = is_unique_on_paper && habits.as_ref().is_some_and(|it| it.is_key(traits(keys, grid)));
        let follows_lone_key = lone.last().is_some_and(|(last, _)| keys.grids.range(last + 1..grid).next().is_none());
        let it = Unmatched { keys, grid, is_set_as_keys, follows_lone_key };
        if Weighing::is_positive(LONE_KEY, |holds| holds(&it)) {
            lone.push((grid, Weighing::of(LONE_KEY, |holds| holds(&it))));
        }
    }
    if lone.len() < puzzles().count() { lone } else { Vec::new() }
}

/// Whether a grid has many gaps that make no shape. A shape is the same on both sides, or has one run in each row.
fn is_scattered(it: &Candidate) -> bool {
    let filled = |row| it.grid.row(row).map(|cell| cell.is_some_and(|tile| tile.starts_with(is_letter))).collect();
    let rows = || (0..it.grid.rows().min(CORNER_SIDE)).map(filled);
    let is_symmetric = |row: Vec<bool>| row.iter().eq(row.iter().rev());
    let has_one_run = |row: Vec<bool>| row.chunk_by(bool::eq).filter(|run| run[0]).count() == 1;
    is_masked(it) && !rows().all(is_symmetric) && !rows().all(has_one_run)
}

/// What may set a key apart from a puzzle: a key's heading, marks, two cases, masked filler, and last the lack of a list.
type Traits = [bool; 5];

fn traits(keys: &Keys, grid: usize) -> Traits {
    let it = &keys.candidates[grid];
    let lacks_list = !keys.has_list(grid, Toward::Bottom);
    [keys.is_headed_as_key(grid), !it.marked.is_empty(), is_in_two_cases(it), is_masked(it), lacks_list]
}

/// The traits that most of a book's puzzles have, and most of its keys.
struct Habits {
    of_puzzles: Traits,
    of_keys: Traits,
}

impl Habits {
    /// `None` if no key repeats a puzzle.
    fn of(keys: &Keys, roles: &BTreeMap<usize, GridRole>) -> Option<Self> {
        /// So many keys and their puzzles show how a book is made.
        const SAMPLE: usize = 9;
        let pairs = roles.iter().filter_map(|(&key, role)| match *role {
            GridRole::Key(Some(puzzle), _) => Some((traits(keys, puzzle), traits(keys, key))),
            _ => None,
        });
        let (puzzles, keys): (Vec<Traits>, Vec<Traits>) = pairs.take(SAMPLE).unzip();
        let usual =
            |all: &[Traits]| std::array::from_fn(|index| all.iter().map(|it| it[index]).collect::<Tally>().is_most());
        (!keys.is_empty()).then(|| Self { of_puzzles: usual(&puzzles), of_keys: usual(&keys) })
    }

    /// Whether a grid is more like the keys. To lack a list is not enough, since that may be a puzzle's fault.
    fn is_key(&self, traits: Traits) -> bool {
        let telling = (0..traits.len()).filter(|&index| self.of_keys[index] != self.of_puzzles[index]);
        let (as_keys, as_puzzles): (Vec<usize>, Vec<usize>) =
            telling.partition(|&index| traits[index] == self.of_keys[index]);
        as_keys.len() > as_puzzles.len() && as_keys != [traits.len() - 1]
    }
}
