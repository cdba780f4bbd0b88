//! A rectangle of cell texts that may be a puzzle's grid: tidying it, judging it, and comparing it with others.

use std::collections::HashSet;

use crate::Grid;
use crate::grid::GridBuilder;

/// Rows of equal length. An empty text is a hole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn of(grid: &Grid) -> Self {
        Self((0..grid.rows()).map(|row| grid.row(row).map(|tile| tile.unwrap_or("").into()).collect()).collect())
    }

    /// `None` if there is no tile.
    pub fn grid(&self) -> Option<Grid> {
        let mut builder = GridBuilder::default();
        self.0.iter().for_each(|row| builder.push_row(row.iter().map(|cell| Some(cell.as_str()))));
        builder.finish().ok()
    }

    pub fn rows(&self) -> usize {
        self.0.len()
    }

    pub fn columns(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    pub fn tiles(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The share of the cells that are not holes.
    pub fn density(&self) -> f64 {
        self.tiles().count() as f64 / (self.rows() * self.columns()).max(1) as f64
    }

    fn transposed(&self) -> Self {
        Self((0..self.columns()).map(|column| self.0.iter().map(|row| row[column].clone()).collect()).collect())
    }

    /// The table without its fillers, its labels, and the blank rows and columns around it.
    pub fn tidied(mut self) -> Self {
        self.clear_fillers();
        let across = self.transposed();
        let is_labelled = |table: &Self| table.0.first().into_iter().chain(table.0.last()).any(|line| counts(line));
        // A row may well read ABCD. It is taken for labels only if the other side has labels too.
        let on_both_sides = is_labelled(&self) && is_labelled(&across);
        let has_letters = self.tiles().filter(|tile| is_letter(tile)).count() * 2 > self.tiles().count();
        let is_margin = |line: &Vec<String>| {
            let has_no_letter = !line.iter().any(|cell| is_letter(cell));
            line.iter().all(String::is_empty) || (has_letters && has_no_letter) || (on_both_sides && counts(line))
        };
        let inner = |lines: &[Vec<String>]| {
            let start = lines.iter().position(|line| !is_margin(line)).unwrap_or(0);
            start..lines.iter().rposition(|line| !is_margin(line)).map_or(0, |last| last + 1)
        };
        let columns = inner(&across.0);
        Self(self.0[inner(&self.0)].iter().map(|row| row[columns.clone()].to_vec()).collect())
    }

    /// A dot is always a hole, and another sign is if it is common. A rare one belongs to a word, as in `X-RAY`.
    fn clear_fillers(&mut self) {
        let total = self.tiles().count();
        let signs: HashSet<&str> = self.tiles().filter(|tile| !tile.contains(char::is_alphanumeric)).collect();
        let is_filler = |sign: &&str| {
            matches!(*sign, "." | "_" | "·") || self.tiles().filter(|tile| tile == sign).count() * 12 > total
        };
        let fillers: Vec<String> = signs.into_iter().filter(is_filler).map(String::from).collect();
        self.0.iter_mut().flatten().filter(|cell| fillers.contains(cell)).for_each(String::clear);
    }

    /// Whether it is a puzzle by its looks alone, unlike a calendar, a sudoku, an alphabet or an answer form.
    pub fn is_evident(&self) -> bool {
        let tiles: Vec<&str> = self.tiles().collect();
        let letters = tiles.iter().filter(|tile| is_letter(tile)).count();
        let in_order = tiles.windows(2).filter(|pair| follows(pair[0], pair[1])).count();
        let different_rows = self.0.iter().collect::<HashSet<_>>().len();
        let enough = if letters * 5 >= tiles.len() * 4 { 16 } else { 100 };
        tiles.len() >= enough
            && self.rows().min(self.columns()).min(different_rows) >= 3
            && tiles.iter().collect::<HashSet<_>>().len() >= 4
            && in_order * 2 < tiles.len()
            && self.density() > 0.45
    }

    /// Whether nearly all its tiles are of one sort, capitals, small letters or digits, as running text's are not.
    pub fn is_uniform(&self) -> bool {
        let total = self.tiles().count();
        let sorts: [fn(char) -> bool; 3] =
            [|c| c.is_alphabetic() && !c.is_lowercase(), |c| c.is_alphabetic() && !c.is_uppercase(), char::is_numeric];
        sorts.into_iter().any(|sort| self.tiles().filter(|tile| tile.starts_with(sort)).count() * 20 >= total * 19)
    }

    /// Whether rows recur, or columns keep to one letter, as in a column of similar names.
    pub fn is_repetitive(&self) -> bool {
        let is_constant = |line: &&Vec<String>| line.iter().all(|cell| *cell == line[0]);
        self.transposed().0.iter().filter(is_constant).count() >= 2
            || self.0.iter().collect::<HashSet<_>>().len() * 10 < self.rows() * 9
    }

    /// Whether `whole` has these letters in the same places, in any case, but for a `slack` share of them.
    pub fn repeats(&self, whole: &Self, slack: f64) -> bool {
        let (Some(down), Some(across)) =
            (whole.rows().checked_sub(self.rows()), whole.columns().checked_sub(self.columns()))
        else {
            return false;
        };
        let slips = if slack > 0.0 { (self.tiles().count() as f64 * slack) as usize } else { 0 };
        let lies_at = |top: usize, left: usize| {
            let pairs = self.0.iter().zip(&whole.0[top..]).flat_map(|(row, other)| row.iter().zip(&other[left..]));
            pairs.filter(|(cell, other)| !cell.is_empty() && !same(cell, other)).nth(slips).is_none()
        };
        (0..=down).any(|top| (0..=across).any(|left| lies_at(top, left)))
    }

    /// Whether each row's letters come in order in a row of `whole`, and the rows in order too. This knows a key
    /// that shows so few letters that their spacing was misjudged.
    pub fn is_picked_from(&self, whole: &Self) -> bool {
        let mut rows = whole.0.iter();
        let is_within = |row: &[String], other: &[String]| {
            let mut cells = other.iter();
            row.iter().filter(|cell| !cell.is_empty()).all(|cell| cells.any(|other| same(cell, other)))
        };
        let mut filled = self.0.iter().filter(|row| row.iter().any(|cell| !cell.is_empty()));
        filled.all(|row| rows.any(|other| is_within(row, other)))
    }
}

fn is_letter(tile: &str) -> bool {
    tile.contains(char::is_alphabetic)
}

fn same(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

/// Whether the second is the next number, or its last digit, or the next letter.
fn follows(first: &str, second: &str) -> bool {
    match (first.parse::<u16>(), second.parse::<u16>()) {
        (Ok(first), Ok(second)) => second.checked_sub(1) == Some(first) || (first, second) == (9, 0),
        _ => first.chars().next().zip(second.chars().next()).is_some_and(|(a, b)| a as u32 + 1 == b as u32),
    }
}

/// Whether the line runs 1, 2, 3 or A, B, C, its corners aside.
fn counts(line: &[String]) -> bool {
    let tiles: Vec<&String> = line.iter().filter(|cell| !cell.is_empty()).collect();
    let steps = tiles.windows(2).filter(|pair| follows(pair[0], pair[1])).count();
    steps >= 2 && steps + 2 >= tiles.len() && tiles.len() * 2 > line.len()
}
