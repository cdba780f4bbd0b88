//! Says which cells of a table are marked as an answer key's are.
//!
//! A key marks its words with [`shapes`] that are drawn on them, or by the look of their [`letters`]. What all cells
//! share is no mark, and neither is a regular pattern. Where the marks are unclear there are none, since a mark that is
//! missed would be blamed on the key.

mod letters;
mod shapes;

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use kurbo::{Affine, Point, Vec2};

use super::block::{Block, Cell};
use super::drawing::{Colour, Shape};
use super::measure::{median, share};
use crate::Position;

/// The share of marked cells that must be in straight runs of three for the marks to be words.
const IN_WORDS_SHARE: f64 = 0.95;
/// A table has an inside, apart from any labels, if it has so many rows and columns.
const SMALLEST_WITH_INSIDE: usize = 6;
/// Where each word has a colour of its own, at least this share of the cells are plain, and grey to within this.
const PLAIN_SHARE: f64 = 0.15;
const GREY_CHROMA: u8 = 40;

type Marks = HashSet<Position>;

/// `turn` is what set the block's letters upright.
pub(super) fn marked(block: &Block, shapes: &[Shape], turn: Affine) -> Vec<Position> {
    let Some(sites) = Sites::of(block, turn) else { return Vec::new() };
    let drawn = shapes::marked(&sites, shapes);
    let by_letters = || letters::marked(&sites, drawn.background);
    let marks = if spells_words(&drawn.marks) { drawn.marks } else { by_letters().unwrap_or(drawn.marks) };
    sites.all.iter().map(|site| site.at).filter(|at| marks.contains(at)).collect()
}

/// A cell that holds a letter.
struct Site<'a> {
    at: Position,
    /// In cells.
    centre: Point,
    cell: &'a Cell,
}

struct Sites<'a> {
    /// In reading order.
    all: Vec<Site<'a>>,
    /// The last row and the last column.
    last: Position,
    /// From points on the page to cells.
    to_cells: Affine,
}

impl<'a> Sites<'a> {
    /// `None` for a single row or column, which has no pitch.
    fn of(block: &'a Block, turn: Affine) -> Option<Self> {
        let in_row = |(row, cells): (usize, &'a Vec<Cell>)| cells.iter().map(move |cell| (row, cell));
        let mut cells: Vec<(usize, &Cell)> = block.rows.iter().enumerate().flat_map(in_row).collect();
        let columns = middles(cells.iter().map(|(_, cell)| (cell.column, cell.area.center().x)));
        let rows = middles(cells.iter().map(|&(row, cell)| (row, cell.area.center().y)));
        let pitch = Vec2::new(pitch(&columns)?, pitch(&rows)?);

        // Numbers among letters are labels, and signs are fillers.
        let letters = cells.iter().filter(|(_, cell)| cell.text.contains(char::is_alphabetic)).count();
        let digits = cells.iter().filter(|(_, cell)| cell.text.contains(char::is_numeric)).count();
        cells.retain(|(_, cell)| {
            cell.text.contains(if letters > digits { char::is_alphabetic } else { char::is_numeric })
        });
        let site = |(row, cell): (usize, &'a Cell)| {
            let centre = Point::new(columns[&cell.column] / pitch.x, rows[&row] / pitch.y);
            Site { at: Position::new(row, cell.column), centre, cell }
        };
        Some(Self {
            all: cells.into_iter().map(site).collect(),
            last: Position::new(*rows.keys().last()?, *columns.keys().last()?),
            to_cells: Affine::scale_non_uniform(1.0 / pitch.x, 1.0 / pitch.y) * turn,
        })
    }

    fn those(&self, mut is_marked: impl FnMut(usize, &Site) -> bool) -> Marks {
        self.all.iter().enumerate().filter(|(index, site)| is_marked(*index, site)).map(|(_, site)| site.at).collect()
    }

    /// Whether no cell is left unmarked, but for any around the edge, which may be labels.
    fn are_all(&self, marks: &Marks) -> bool {
        let Position { row, column } = self.last;
        let has_inside = row.min(column) + 1 >= SMALLEST_WITH_INSIDE;
        let is_inside = |at: Position| (1..row).contains(&at.row) && (1..column).contains(&at.column);
        self.all.iter().all(|site| marks.contains(&site.at) || (has_inside && !is_inside(site.at)))
    }

    /// Whether the marks are only whole rows and columns, or the squares of a chessboard.
    fn is_pattern(&self, marks: &Marks) -> bool {
        let unmarked = || self.all.iter().map(|site| site.at).filter(|at| !marks.contains(at));
        let broken_rows: BTreeSet<usize> = unmarked().map(|at| at.row).collect();
        let broken_columns: BTreeSet<usize> = unmarked().map(|at| at.column).collect();
        let is_in_stripe = |at: &Position| !broken_rows.contains(&at.row) || !broken_columns.contains(&at.column);
        let is_square = |parity: usize| unmarked().all(|at| (at.row + at.column) % 2 == parity);
        marks.iter().all(is_in_stripe) || is_square(0) || is_square(1)
    }

    /// Whether the marks set words apart from the rest.
    fn is_key(&self, marks: &Marks) -> bool {
        !self.are_all(marks) && spells_words(marks) && !self.is_pattern(marks)
    }

    /// The cells that lack the plain colour, given one for each. `oddness` says which colour is least likely plain.
    fn in_odd_colours(&self, colours: &[Colour], oddness: impl Fn(Colour) -> (bool, u8)) -> Option<Marks> {
        let mut counts: BTreeMap<Colour, usize> = BTreeMap::new();
        colours.iter().for_each(|&colour| *counts.entry(colour).or_default() += 1);
        let may_be_plain = |colour: &Colour| {
            counts.len() == 2 || (colour.chroma() <= GREY_CHROMA && share(counts[colour], colours.len()) >= PLAIN_SHARE)
        };
        let mut plain: Vec<Colour> = counts.keys().copied().filter(may_be_plain).collect();
        plain.sort_by_key(|&colour| oddness(colour));
        plain.into_iter().map(|plain| self.those(|index, _| colours[index] != plain)).find(|marks| self.is_key(marks))
    }
}

/// The median place of each row or column that has any.
fn middles(places: impl Iterator<Item = (usize, f64)>) -> BTreeMap<usize, f64> {
    let mut by_lane: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
    places.for_each(|(lane, place)| by_lane.entry(lane).or_default().push(place));
    by_lane.into_iter().filter_map(|(lane, places)| Some((lane, median(places)?))).collect()
}

fn pitch(middles: &BTreeMap<usize, f64>) -> Option<f64> {
    let ((first, start), (last, end)) = middles.first_key_value().zip(middles.last_key_value())?;
    Some((end - start) / (last - first) as f64).filter(|&pitch| pitch > 0.0)
}

/// Whether there are marks, and nearly all lie in straight runs of three or more. Filler seldom does.
fn spells_words(marks: &Marks) -> bool {
    let is_marked = |at: Position, (down, across): (isize, isize), steps: isize| {
        let place = at.row.checked_add_signed(down * steps).zip(at.column.checked_add_signed(across * steps));
        place.is_some_and(|(row, column)| marks.contains(&Position::new(row, column)))
    };
    let is_in_run = |at: Position, direction| {
        let others = [[1, 2], [-1, 1], [-2, -1]];
        others.iter().any(|pair| pair.iter().all(|&steps| is_marked(at, direction, steps)))
    };
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let in_runs = marks.iter().filter(|&&at| directions.iter().any(|&direction| is_in_run(at, direction))).count();
    share(in_runs, marks.len()) >= IN_WORDS_SHARE
}
