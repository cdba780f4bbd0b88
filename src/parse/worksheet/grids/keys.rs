//! Of grids that repeat each other, says which are puzzles and which are answer keys.

use std::collections::{BTreeMap, BTreeSet};

use super::candidate::{Candidate, sample_words};
use super::headings::{is_copy_headed_as_key, is_headed_as_key, is_title_of_key};
use super::lone_keys;
use super::repeats::{Letters, Likeness};
use crate::parse::letters::Case;
use crate::parse::page::{Cut, Page, Piece};
use crate::parse::threads;
use crate::parse::worksheet::evidence::{FEWEST_IN_LIST, Tally, is_substantial, lies_in, spelling, words};
use crate::parse::worksheet::lines::{Toward, distance};
use crate::parse::worksheet::list::entry::without_bullet;
use crate::parse::worksheet::sign::{Sign, Weighing};

/// The most words of an entry of a list.
const LONGEST_ENTRY: usize = 3;
/// So many short pieces by a grid on paper are a list, even if none lies in it. A key has a heading and a page number.
const FEWEST_ABSENT_ENTRIES: usize = 5;

/// A grid that repeats another.
pub(in crate::parse) struct Copy<'a> {
    it: &'a Candidate,
    original: &'a Candidate,
    likeness: Option<Likeness>,
    is_headed_as_key: bool,
    /// The grid before it is the key of the puzzle before its original.
    is_next_key: bool,
    has_own_list: bool,
    original_has_list: bool,
}

type Test = fn(&Copy) -> bool;

/// Signs that it is an answer key, and not a puzzle that was printed twice. Any total above 0 makes it one.
pub(in crate::parse) const KEY: &[Sign<Test>] = &[
    Sign { name: "headed as a key", weight: 10, holds: |copy| copy.is_headed_as_key },
    // With every letter repeated, this just outweighs a list of its own.
    Sign { name: "is next in a row of keys", weight: 4, holds: |copy| copy.is_next_key },
    Sign { name: "shows only some of the letters", weight: 10, holds: |copy| copy.likeness == Some(Likeness::Masked) },
    Sign {
        name: "has marks",
        weight: 10,
        holds: |copy| !copy.it.marked.is_empty() && copy.it.marked != copy.original.marked,
    },
    Sign {
        name: "marks letters by their case",
        weight: 10,
        holds: |copy| is_in_two_cases(copy.it) && !is_in_two_cases(copy.original),
    },
    // The marks in a picture cannot be made out.
    Sign { name: "is a picture", weight: 10, holds: |copy| copy.it.table.cut == Cut::Pictured },
    Sign { name: "repeats every letter", weight: 3, holds: |copy| copy.likeness == Some(Likeness::Exact) },
    Sign { name: "has no list", weight: 3, holds: |copy| copy.original_has_list && !copy.has_own_list },
    Sign { name: "has a list of its own", weight: -6, holds: |copy| copy.has_own_list },
];

pub(super) fn is_in_two_cases(grid: &Candidate) -> bool {
    matches!(Case::of(&grid.sample.concat()), Case::Title | Case::Other)
        && grid.sample.concat().contains(char::is_lowercase)
}

/// What a grid is.
#[derive(Clone, Copy, Debug)]
pub(in crate::parse) enum GridRole {
    Puzzle,
    /// With the grid that it repeats, if it repeats one.
    Key(Option<usize>, Weighing),
}

/// The role of each grid. `grids` pairs each with one grid that stands for all those like it.
pub(super) fn roles(
    grids: &BTreeMap<usize, usize>,
    candidates: &[Candidate],
    letters: &[Letters],
    pages: &[Page],
) -> BTreeMap<usize, GridRole> {
    let keys = Keys { grids, candidates, letters, pages };
    let mut families: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    grids.iter().for_each(|(&grid, &family)| families.entry(family).or_default().push(grid));
    let originals: BTreeMap<usize, usize> = families.iter().map(|(&family, it)| (family, keys.original(it))).collect();
    let mut roles: BTreeMap<usize, GridRole> = originals.values().map(|&grid| (grid, GridRole::Puzzle)).collect();
    let original_grids: BTreeSet<usize> = originals.values().copied().collect();
    let with_originals = grids.iter().map(|(&grid, family)| (grid, originals[family]));
    let copies: Vec<(usize, usize)> = with_originals.filter(|(grid, original)| grid != original).collect();
    let compare = |(grid, original)| (grid, original, keys.copy(grid, original));
    for (grid, original, copy) in threads::map(copies, super::are_threads_worthwhile(grids.len(), pages), compare) {
        let is_next_key = match roles.range(..grid).next_back() {
            Some((_, &GridRole::Key(Some(puzzle), _))) => original_grids.range(puzzle + 1..).next() == Some(&original),
            _ => false,
        };
        let copy = Copy { is_next_key, ..copy };
        let weighing = Weighing::of(KEY, |holds| holds(&copy));
        let role = if weighing.weight > 0 { GridRole::Key(Some(original), weighing) } else { GridRole::Puzzle };
        roles.insert(grid, role);
    }
    let lone = lone_keys::find(&keys, &roles, |grid| families[&grids[&grid]].len() == 1);
    roles.extend(lone.into_iter().map(|(grid, weighing)| (grid, GridRole::Key(None, weighing))));
    roles
}

/// Whether some pieces hold a list for a grid that the `earlier` lack, as those of a second round on one grid do.
fn has_further_list(grid: &Candidate, pieces: &[&Piece], earlier: &[&Piece]) -> bool {
    let spellings = |pieces: &[&Piece]| -> BTreeSet<String> {
        sample_words(pieces.iter().copied()).iter().map(|word| spelling(word)).collect()
    };
    Tally::of(&grid.grid, &Vec::from_iter(&spellings(pieces) - &spellings(earlier))).found >= FEWEST_IN_LIST
}

pub(super) struct Keys<'a> {
    pub grids: &'a BTreeMap<usize, usize>,
    pub candidates: &'a [Candidate],
    /// For each of the candidates.
    letters: &'a [Letters],
    pub pages: &'a [Page],
}

impl Keys<'_> {
    pub fn is_headed_as_key(&self, grid: usize) -> bool {
        is_headed_as_key(&self.candidates[grid], &self.pages[self.candidates[grid].page])
    }

    /// The first of some like grids that looks least like a key.
    fn original(&self, family: &[usize]) -> usize {
        if let [only] = family {
            return *only;
        }
        let letters = family.iter().map(|&grid| &self.letters[grid]);
        let fullest =
            letters.clone().reduce(|fullest, next| if fullest.is_sparser_than(next) { next } else { fullest });
        let key_likeness = |(&grid, letters): (&usize, &Letters)| {
            let it = &self.candidates[grid];
            let is_masked = fullest.is_some_and(|fullest| letters.is_sparser_than(fullest));
            (is_masked, self.is_headed_as_key(grid), is_in_two_cases(it), !it.marked.is_empty(), grid)
        };
        family.iter().zip(letters).map(key_likeness).min().map_or(family[0], |(.., grid)| grid)
    }

    /// All that can be told of a copy without the roles of the grids before it.
    fn copy(&self, grid: usize, original: usize) -> Copy<'_> {
        let (it, other) = (&self.candidates[grid], &self.candidates[original]);
        let lists_of = |grid: usize| {
            let is_on_paper = self.pages[self.candidates[grid].page].paper.is_some();
            let below = self.has_list(grid, Toward::Bottom);
            // On paper both sides are looked at together.
            [below, if is_on_paper { below } else { self.has_list(grid, Toward::Top) }]
        };
        let sides: Vec<(bool, bool)> = lists_of(original).into_iter().zip(lists_of(grid)).collect();
        let page = &self.pages[it.page];
        Copy {
            it,
            original: other,
            likeness: self.letters[grid].likeness(&self.letters[original], true),
            is_headed_as_key: is_copy_headed_as_key(it, page) || self.follows_title_of_key(grid, original),
            is_next_key: false,
            has_own_list: sides.contains(&(true, true)),
            original_has_list: sides.iter().any(|&(has_list, _)| has_list),
        }
    }

    /// Whether a key's title stands over a copy, with no more than its original's list and instructions between them.
    fn follows_title_of_key(&self, copy: usize, original: usize) -> bool {
        let (it, other) = (&self.candidates[copy], &self.candidates[original]);
        let around = |grid: usize| [Toward::Top, Toward::Bottom].map(|toward| self.pieces_by(grid, toward)).concat();
        let mut by_copy = around(copy);
        by_copy.sort_by(|a, b| a.area.y0.total_cmp(&b.area.y0));
        let is_title = |piece: &&Piece| {
            piece.area.y0 < it.area.y1 && is_title_of_key(&piece.text) && !lies_in(&it.grid, &piece.text)
        };
        let Some(at) = by_copy.iter().rposition(is_title) else { return false };
        let (title, after_title) = (by_copy[at], &by_copy[at + 1..]);
        let mut by_original = around(original);
        by_original.retain(|piece| other.page < it.page || piece.area.y0 < title.area.y0);

        // Places, or a `Puzzle 3`, show that the title is of something before this grid.
        let has_figure = |piece: &&Piece| without_bullet(&piece.text).0.contains(char::is_numeric);
        let is_new = |piece: &&Piece| by_original.iter().all(|earlier| earlier.text != piece.text);
        let is_interrupted =
            after_title.iter().take_while(|piece| piece.area.y1 <= it.area.y0).any(|it| has_figure(it) && is_new(it));
        is_new(&title) && !is_interrupted && !has_further_list(it, after_title, &by_original)
    }

    /// Whether a grid has a list among the [pieces by it](Self::pieces_by).
    pub fn has_list(&self, grid: usize, toward: Toward) -> bool {
        let (it, pieces) = (&self.candidates[grid], self.pieces_by(grid, toward));
        let is_on_paper = self.pages[it.page].paper.is_some();
        let is_entry = |piece: &&&Piece| is_substantial(&piece.text) && words(&piece.text).count() <= LONGEST_ENTRY;
        let is_many = is_on_paper && pieces.iter().filter(is_entry).count() >= FEWEST_ABSENT_ENTRIES;
        let tally = Tally::of(&it.grid, &sample_words(pieces.iter().copied()));
        is_many || tally.found >= FEWEST_IN_LIST || (tally.found >= 1 && tally.is_most() && !is_on_paper)
    }

    /// The text by a grid: on paper all that is nearest to it, and otherwise that on this side, before any other grid.
    fn pieces_by(&self, grid: usize, toward: Toward) -> Vec<&Piece> {
        /// More grids than this do not share a page.
        const GRIDS_NEARBY: usize = 12;
        let (it, page) = (&self.candidates[grid], &self.pages[self.candidates[grid].page]);
        let nearby =
            self.grids.range(..grid).rev().take(GRIDS_NEARBY).chain(self.grids.range(grid + 1..).take(GRIDS_NEARBY));
        let others: Vec<&Candidate> =
            nearby.map(|(&other, _)| &self.candidates[other]).filter(|other| other.page == it.page).collect();
        let is_free = |piece: &&Piece| !it.covers(piece) && !others.iter().any(|other| other.covers(piece));
        if page.paper.is_some() {
            let is_nearest = |piece: &&Piece| {
                others.iter().all(|other| distance(other.area, piece.area) >= distance(it.area, piece.area))
            };
            page.pieces.iter().filter(is_free).filter(is_nearest).collect()
        } else {
            let level = page
                .pieces_level_with(it.area)
                .iter()
                .filter(is_free)
                .chain(it.table.rows.iter().flat_map(|row| &row.beside));
            page.lines_from(it.area, toward).flatten().take_while(is_free).chain(level).collect()
        }
    }
}
