//! The audit of a grid's own rows and columns, or lanes: labels, marks or a border may have been read as cells.

use crate::parse::letters::{Case, is_capitalised};
use crate::parse::note::GridNote;
use crate::parse::page::Row;
use crate::parse::worksheet::evidence::{CORNER_SIDE, Tally};
use crate::parse::worksheet::grids::{Candidate, Remark};
use crate::{Grid, Position};

/// A shorter lane may lack letters, or be in order, by chance.
const SHORTEST_LANE: usize = 5;
/// In letters: `Grid`, `Case`.
const SHORTEST_HEADING: usize = 4;
/// So many other lanes show what the grid is made of.
const FEWEST_MODELS: usize = 3;
/// A grid with a smaller share of letters is shaped or masked, and any lane of it may have none.
const FULL_SHARE: f64 = 0.95;

pub(super) fn odd_lane(it: &Candidate) -> Option<Remark> {
    if it.has_settled_size() {
        return None;
    }
    let in_columns = || Lanes { grid: &it.grid, are_columns: true }.odd().map(|lane| GridNote::OddColumn(lane + 1));
    let in_rows = || Lanes { grid: &it.grid, are_columns: false }.odd().map(|lane| GridNote::OddRow(lane + 1));
    in_columns()
        .or_else(in_rows)
        .map(|note| (it.line(), note))
        .or_else(|| heading_among_rows(it))
        .or_else(|| key_among_rows(it))
}

/// A lower half that repeats the upper, but for its case and any masked letters: a key with no gap over it.
fn key_among_rows(it: &Candidate) -> Option<Remark> {
    let (grid, half) = (&it.grid, it.grid.rows() / 2);
    let repeats = |row: usize| {
        let mut pairs = grid.row(row).zip(grid.row(half + row)).take(CORNER_SIDE);
        pairs.all(|(upper, lower)| {
            !is_of_letters(lower) || upper.zip(lower).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        })
    };
    let has_letters = || (half..grid.rows()).any(|row| grid.row(row).any(is_of_letters));
    // A grid that is all one letter repeats itself too.
    let is_varied = grid.tiles().nth(SHORTEST_LANE).is_some();
    let is_halved = half >= SHORTEST_LANE && grid.rows() == 2 * half && grid.rows() > grid.columns();
    let is_key = is_halved && is_varied && (0..half).all(repeats) && has_letters();
    is_key.then(|| (it.line(), GridNote::KeyAmongRows(half + 1)))
}

/// A packed row with only its first letter a capital, between rows in one case: `Answers`, or `Puzzle` of `Puzzle 2`.
fn heading_among_rows(it: &Candidate) -> Option<Remark> {
    /// No heading is one word of more letters.
    const LONGEST_HEADING: usize = 20;
    /// With fewer rows in one case, capitals mark the answers.
    const EVEN_SHARE: f64 = 0.75;
    if !it.is_packed() || !(SHORTEST_HEADING..=LONGEST_HEADING).contains(&it.grid.columns()) {
        return None;
    }
    let case = |row: &Row| Case::of(&row.joined());
    let is_in_one_case = |row: &Row| matches!(case(row), Case::Upper | Case::Lower);
    let is_heading = |rows: &&[Row]| {
        is_capitalised(&rows[1].joined()) && is_in_one_case(&rows[0]) && case(&rows[0]) == case(&rows[2])
    };
    let is_even = || it.table.rows.iter().map(is_in_one_case).collect::<Tally>().reaches(EVEN_SHARE);
    let row = &it.table.rows.windows(3).find(is_heading).filter(|_| is_even())?[1];
    Some((row.line, GridNote::HeadingAmongRows(row.joined())))
}

pub(super) fn starts_with_alphabet(grid: &Grid) -> bool {
    Lanes { grid, are_columns: false }.is_alphabet(0)
}

fn is_of_letters(cell: Option<&str>) -> bool {
    let is_sign = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_punctuation();
    cell.is_some_and(|tile| tile.starts_with(char::is_alphabetic) && !tile.bytes().any(is_sign))
}

/// The rows of a grid, or its columns.
#[derive(Clone, Copy)]
struct Lanes<'a> {
    grid: &'a Grid,
    are_columns: bool,
}

impl<'a> Lanes<'a> {
    fn count(self) -> usize {
        if self.are_columns { self.grid.columns() } else { self.grid.rows() }
    }

    /// How many cells of each are looked at.
    fn length(self) -> usize {
        Self { are_columns: !self.are_columns, ..self }.count().min(CORNER_SIDE)
    }

    fn cell(self, lane: usize, step: usize) -> Option<&'a str> {
        self.grid.get(if self.are_columns { Position::new(step, lane) } else { Position::new(lane, step) })
    }

    fn cells(self, lane: usize) -> impl Iterator<Item = Option<&'a str>> {
        (0..self.length()).map(move |step| self.cell(lane, step))
    }

    /// The first lane that is unlike the others, as an index.
    fn odd(self) -> Option<usize> {
        if self.length() < SHORTEST_LANE || self.count() <= FEWEST_MODELS {
            return None;
        }
        let last = self.count() - 1;
        // In an exercise's grid, the next lane may be in order too.
        let labels = [(0, 1), (last, last - 1)]
            .into_iter()
            .find(|&(edge, next)| self.is_alphabet(edge) && !self.is_in_order(next));
        labels.map(|(edge, _)| edge).or_else(|| self.letterless())
    }

    fn is_in_order(self, lane: usize) -> bool {
        let letter = |step| self.cell(lane, step)?.bytes().next().map(|byte| byte.to_ascii_uppercase());
        (1..self.length()).all(|step| letter(step - 1).is_some_and(|before| letter(step) == before.checked_add(1)))
    }

    fn is_alphabet(self, lane: usize) -> bool {
        matches!(self.cell(lane, 0), Some("A" | "a")) && self.is_in_order(lane)
    }

    /// A lane with no letter, where the others are full of them.
    fn letterless(self) -> Option<usize> {
        let last = self.count() - 1;
        let looked_at = (0..last.min(CORNER_SIDE)).chain([last]);
        let (others, letterless): (Vec<usize>, Vec<usize>) =
            looked_at.partition(|&lane| self.cells(lane).any(is_of_letters));
        let lettered = *others.first()?..*others.last()?;
        let is_margin = |lane: usize| !lettered.contains(&lane) && self.cells(lane).all(|cell| cell.is_none());
        let odd = letterless.into_iter().find(|&lane| !is_margin(lane))?;

        // The ends of the other lanes may be in a border too.
        let are_full = |lanes: &[usize]| {
            let inside = lanes.iter().flat_map(|&lane| self.cells(lane).take(self.length() - 1).skip(1));
            inside.map(is_of_letters).collect::<Tally>().reaches(FULL_SHARE)
        };
        // A masked key may follow a full grid.
        let before = &others[..others.partition_point(|&lane| lane < odd)];
        let follows_grid = before.len() >= SHORTEST_LANE && are_full(before);
        (follows_grid || (others.len() >= FEWEST_MODELS && are_full(&others))).then_some(odd)
    }
}
