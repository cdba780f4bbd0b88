//! Says which tables are grids, by the weight of their [signs](super::signs).
//!
//! The likeliest table is a grid on little evidence, since the file was given as a puzzle. Any further one needs more.

use std::cmp::max_by_key;
use std::collections::{BTreeMap, BTreeSet};

use super::candidate::Candidate;
use super::headings::is_copy_headed_as_key;
use super::repeats::{Letters, Likeness};
use super::signs::{Contender, LONGEST_WORD};
use crate::parse::letters::Case;
use crate::parse::page::Page;
use crate::parse::threads;
use crate::parse::worksheet::evidence::{CHANCE_LETTERS, Tally};
use crate::parse::worksheet::sign::Weighing;

/// The weight that makes a table a grid, and the weight that is enough for the likeliest one of a typed file.
const THRESHOLD: i32 = 12;
const THRESHOLD_OF_LIKELIEST: i32 = 1;
/// From this weight on, a table that is no grid still looks like one, and the audit says so.
pub(in crate::parse) const GRID_LIKE: i32 = 8;
/// What the words around a table can add.
const MOST_SUPPORT: i32 = 12;
/// By how much a later table must lead: where either could be the grid, the grid comes first.
const LEAD: i32 = 2;
/// For how many tables words are searched, to find the likeliest.
const CONTENDERS: usize = 8;
/// Among more grids than this, a copy's original is looked for only near it, and after the last that was found.
const MOST_GRIDS_COMPARED: usize = 1200;
const GRIDS_COMPARED_NEARBY: usize = 16;
/// Tables that only stand close may share an edge. Rival readings of the same lines share more of their area.
const OVERLAP_SHARE: f64 = 0.2;

/// What became of the tables.
pub(super) struct Choice<'a> {
    candidates: &'a [Candidate],
    pages: &'a [Page],
    /// For each table, as it is by itself.
    contenders: Vec<Contender<'a>>,
    /// For each table.
    pub weighings: Vec<Weighing>,
    /// The tables that are grids, each with the first grid that it was found to repeat, or with itself.
    pub grids: BTreeMap<usize, usize>,
    /// For each table.
    letters: &'a [Letters],
    /// The grids that repeat no other.
    originals: BTreeSet<usize>,
    last_repeated: usize,
}

impl<'a> Choice<'a> {
    pub fn make(candidates: &'a [Candidate], letters: &'a [Letters], pages: &'a [Page], asked: &[String]) -> Self {
        let weigh = |it: &'a Candidate| {
            let contender = Contender::new(it, &pages[it.page]);
            (contender, contender.weigh())
        };
        let on_threads = super::are_threads_worthwhile(candidates.len(), pages);
        let (contenders, weighings): (Vec<Contender>, Vec<Weighing>) =
            threads::map(candidates.iter().collect(), on_threads, weigh).into_iter().unzip();
        let mut by_weight: Vec<usize> = (0..candidates.len()).collect();
        by_weight.sort_by_key(|&index| -weighings[index].weight);
        let (grids, originals) = Default::default();
        let mut choice = Self { candidates, letters, pages, contenders, weighings, grids, originals, last_repeated: 0 };
        if let Some(likeliest) = choice.likeliest(&by_weight, asked) {
            choice.accept(likeliest);
        }
        // A table with a fault may be a scrap of one without.
        by_weight.sort_by_key(|&index| candidates[index].fault.is_some());
        for index in by_weight {
            if !choice.overlaps_a_grid(index) {
                choice.consider(index, asked);
            }
        }
        choice
    }

    /// The table that is most like a grid, if it is enough like one.
    fn likeliest(&mut self, by_weight: &[usize], asked: &[String]) -> Option<usize> {
        let top = self.weighings[*by_weight.first()?].weight;
        let could_win = |&&index: &&usize| self.weighings[index].weight + MOST_SUPPORT + LEAD >= top;
        let contenders: Vec<usize> = by_weight.iter().take(CONTENDERS).filter(could_win).copied().collect();
        for &index in contenders.iter().filter(|_| contenders.len() > 1 || top < THRESHOLD) {
            let mut contender = self.contenders[index];
            contender.seek_support(self.pages, asked);
            let mut others = contenders.iter().filter(|&&other| !self.overlap(index, other));
            contender.rows_in_neighbour =
                others.find_map(|&other| rows_in_larger_square(contender.it, &self.candidates[other]));
            self.weighings[index] = contender.weigh();
        }
        let weight = |index: usize| self.weighings[index].weight;
        let least = contenders.iter().map(|&index| weight(index)).max()? - LEAD;
        let threshold =
            |index: usize| if self.contenders[index].is_on_paper() { THRESHOLD } else { THRESHOLD_OF_LIKELIEST };
        let good = contenders.iter().copied().filter(|&index| weight(index) >= least.max(threshold(index)));
        let first = good.clone().min()?;
        // Rival readings of the same lines are ranked by weight alone.
        good.filter(|&index| self.overlap(index, first)).min_by_key(|&index| (-weight(index), index))
    }

    fn overlap(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.candidates[a], &self.candidates[b]);
        let shared = a.area.intersect(b.area).area();
        a.page == b.page && shared > OVERLAP_SHARE * a.area.area().min(b.area.area())
    }

    /// The grids that are nearest before a table and after it, so many on each side.
    fn nearest(&self, index: usize, count: usize) -> impl Iterator<Item = usize> + use<'_, 'a> {
        let (before, after) = (self.grids.range(..index).rev().take(count), self.grids.range(index..).take(count));
        before.chain(after).map(|(&grid, _)| grid)
    }

    pub fn overlaps_a_grid(&self, index: usize) -> bool {
        self.nearest(index, GRIDS_COMPARED_NEARBY).any(|grid| grid == index || self.overlap(grid, index))
    }

    fn accept(&mut self, index: usize) {
        self.grids.insert(index, index);
        self.originals.insert(index);
    }

    /// Takes a further table for a grid if it repeats one, or if it weighs enough.
    fn consider(&mut self, index: usize, asked: &[String]) {
        if let Some(original) = self.original_of(index) {
            self.grids.insert(index, original);
            self.last_repeated = original;
            return;
        }
        let mut contender = self.contenders[index];
        let neighbours: Vec<&Candidate> = self.nearest(index, 1).map(|grid| &self.candidates[grid]).collect();
        contender.neighbour = neighbours.first().copied();
        let mut weighing = contender.weigh();
        if (THRESHOLD - MOST_SUPPORT..THRESHOLD).contains(&weighing.weight) {
            contender.seek_support(self.pages, asked);
            weighing = contender.weigh();
        }
        // This searches a grid, which the many chance runs in a long list are not worth.
        if weighing.weight >= GRID_LIKE || contender.has_awkward_rows_like_neighbour() {
            let tallies = neighbours.iter().map(|other| rows_in(contender.it, other));
            contender.rows_in_neighbour = tallies.max_by_key(|rows| rows.found);
            weighing = contender.weigh();
        }
        self.weighings[index] = weighing;
        if weighing.weight >= THRESHOLD {
            self.accept(index);
        }
    }

    /// The grid that a table repeats, or that repeats it.
    fn original_of(&self, index: usize) -> Option<usize> {
        let (it, letters) = (&self.candidates[index], &self.letters[index]);
        let is_on_paper = self.pages[it.page].paper.is_some();
        // A list may repeat the rows of its grid, if they are few or could be words.
        let is_set_as_list = it.is_packed() && !letters.is_sparse() && (it.case() != Case::Other || it.is_of_numbers);
        let may_be_words =
            || it.is_wordlike() && !it.has_awkward_rows() && !is_copy_headed_as_key(it, &self.pages[it.page]);
        let may_be_list = is_set_as_list && (it.grid.rows() <= 4 || may_be_words());
        if it.grid.rows() < 2 || may_be_list {
            return None;
        }
        let may_be_cropped = letters.is_sparse() || (is_on_paper && !it.is_packed());
        let likeness = |&grid: &usize| -> Option<(Likeness, usize)> {
            let original = &self.letters[grid];
            let reversed =
                || original.is_sparser_than(letters).then(|| original.likeness(letters, original.is_sparse()))?;
            Some((letters.likeness(original, may_be_cropped).or_else(reversed)?, grid))
        };
        if self.originals.len() <= MOST_GRIDS_COMPARED {
            return self.originals.iter().filter_map(likeness).min().map(|(_, grid)| grid);
        }
        let before = self.originals.range(..index).rev().take(GRIDS_COMPARED_NEARBY);
        let next_in_turn = self.originals.range(self.last_repeated..).take(GRIDS_COMPARED_NEARBY);
        before.chain(next_in_turn).filter_map(likeness).min().map(|(_, grid)| grid)
    }
}

/// The rows of a table that lie in a larger square, if it is likelier that square's list than the other way round.
/// Words as long as a small grid's side fill its rows, so each of the two may lie in the other.
fn rows_in_larger_square(table: &Candidate, square: &Candidate) -> Option<Tally> {
    /// A smaller square is as often three words of three letters.
    const SMALLEST_SIDE: usize = 4;
    let (own, other) = (table.grid.size(), square.grid.size());
    let is_larger_square = other.rows == other.columns && other.rows >= SMALLEST_SIDE && other.cells() > own.cells();
    if !is_larger_square || !table.is_packed() || !square.is_packed() || !table.is_wordlike() {
        return None;
    }
    let on_lines_or_paths = |words: &Candidate, grid: &Candidate| {
        let (on_lines, on_paths) = (Tally::of(&grid.grid, &words.sample), Tally::of_paths(&grid.grid, &words.sample));
        max_by_key(on_lines, on_paths, |rows| rows.found)
    };
    let (rows, conversely) = (on_lines_or_paths(table, square), on_lines_or_paths(square, table));
    let may_be_board = own.rows == own.columns && conversely.is_most();
    let has_larger_share = rows.found * conversely.all > conversely.found * rows.all;
    (rows.is_most() && has_larger_share && !may_be_board).then_some(rows)
}

/// The rows of a table that lie in a grid as words, on lines or on paths. In a far larger grid, all are taken to.
fn rows_in(table: &Candidate, grid: &Candidate) -> Tally {
    /// Searching a grid that is so many times larger for each small table would take too long, and such tables are words.
    const FAR_LARGER: usize = 10_000;
    if table.is_certain() || table.grid.rows().min(table.grid.columns()) > LONGEST_WORD {
        return Tally::default();
    }
    // A run of one letter lies in many a grid.
    let is_varied = |row: &&String| row.chars().any(|letter| !row.starts_with(letter));
    let rows: Vec<&String> = table.sample.iter().filter(is_varied).collect();
    match grid.grid.size().cells() > FAR_LARGER * table.grid.size().cells() {
        true => table.sample.iter().map(|_| true).collect(),
        false => {
            let on_lines = Tally::of(&grid.grid, &rows);
            let may_be_paths = table.is_packed() && table.grid.columns() >= CHANCE_LETTERS && !on_lines.is_most();
            may_be_paths
                .then(|| Tally::of_paths(&grid.grid, &table.sample))
                .filter(|it| it.is_most())
                .unwrap_or(on_lines)
        }
    }
}
