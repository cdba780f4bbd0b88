//! Row and column labels: numbers or letters that count along the edges of a table.
//!
//! Numbers beside letters are labels. Labels of the same kind as the cells need more proof, such as both edges
//! labelled, with the corner between them left empty. A bullet or a comment's mark before each row is taken off like a label.

use std::ops::Range;

use crate::parse::letters::is_number;
use crate::parse::page::{Cut, Row};
use crate::parse::worksheet::evidence::Tally;
use crate::parse::worksheet::sign::{Sign, Weighing};

/// How many rows, and cells of each, are enough to tell a table of letters from one of numbers.
const SAMPLE_SIDE: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counting {
    Numbers,
    Letters,
    /// `V1`, `V2`: what a statistics package calls columns that have no names.
    Names,
}

/// What a label counts in, and its value: A is 1, and AA is 27.
fn value(label: &str) -> Option<(Counting, usize)> {
    let place = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A' + 1);
    let label = label.trim_end_matches('.');
    match *label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some((Counting::Letters, place(letter))),
        [high @ b'A'..=b'Z', low @ b'A'..=b'Z'] => Some((Counting::Letters, place(high) * 26 + place(low))),
        [b'A'..=b'Z' | b'a'..=b'z', ..] => {
            Some((Counting::Names, label.trim_start_matches(char::is_alphabetic).parse::<u32>().ok()? as usize))
        }
        _ => Some((Counting::Numbers, label.parse::<u32>().ok()? as usize)),
    }
}

/// How two or more labels count, if they do: from 0, 1 or A, up or down, perhaps by their last digit alone.
fn counting<'a>(labels: impl Iterator<Item = &'a str>) -> Option<Counting> {
    let mut values = labels.map(value);
    let (kind, first) = values.next()??;
    let (mut last, mut count) = (first, 1);
    for next in values {
        let (next_kind, next) = next?;
        let wraps = (kind, last, next) == (Counting::Numbers, 9, 0);
        let follows = if first <= 1 { next == last + 1 || wraps } else { next + 1 == last };
        if next_kind != kind || !follows {
            return None;
        }
        (last, count) = (next, count + 1);
    }
    (count >= 2 && first.min(last) <= 1).then_some(kind)
}

/// How a row counts, if it could be the column labels. Its first cell may be a corner mark such as `#`.
pub(super) fn header(row: &Row, cut: Cut) -> Option<Counting> {
    if cut == Cut::Packed {
        return counting(row.texts()).filter(|&kind| kind == Counting::Numbers && row.length() > 3);
    }
    counting(row.texts())
        .or_else(|| counting(row.texts().skip(1)).filter(|_| has_corner_mark(row) || row.texts().next() == Some("0")))
}

fn has_corner_mark(row: &Row) -> bool {
    row.texts().next().is_some_and(|first| !first.starts_with(char::is_alphanumeric))
}

/// Which parts of a table are labels.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// The rows that are left once column labels are taken away.
    pub rows: Range<usize>,
    pub left: bool,
    pub right: bool,
}

/// A first or last row that counts, and the rows that it may label.
struct Header<'a> {
    row: &'a Row,
    counting: Counting,
    body: &'a [Row],
    width: usize,
    is_over_letters: bool,
    has_empty_corner: bool,
    has_row_labels: bool,
}

type Test = fn(&Header) -> bool;

/// Signs that a row that counts is the column labels. Any one is enough.
const COLUMN_LABELS: &[Sign<Test>] = &[
    Sign { name: "leaves a corner for the row labels", weight: 1, holds: |it| it.has_empty_corner },
    Sign {
        name: "numbers over letters",
        weight: 1,
        holds: |it| it.counting == Counting::Numbers && it.is_over_letters && it.row.length() + 2 >= it.width,
    },
    Sign {
        name: "the rows are labelled",
        weight: 1,
        holds: |it| it.counting == Counting::Letters && it.has_row_labels,
    },
    Sign {
        name: "numbered names over single letters",
        weight: 1,
        holds: |it| {
            it.counting == Counting::Names
                && it.is_over_letters
                && has_one_stem(it.row)
                && !has_numbered_cells(&it.body[0])
        },
    },
    // No filler runs so far through the alphabet, but an exercise's grid may run on through it.
    Sign {
        name: "many letters in order, which the next row does not carry on",
        weight: 1,
        holds: |it| it.counting == Counting::Letters && is_set_apart(it) && !is_carried_on(it),
    },
];

/// Whether a row's cells differ only in their numbers, but for the first, which may be a corner mark.
fn has_one_stem(row: &Row) -> bool {
    let mut stems = row.texts().skip(1).map(|cell| cell.trim_end_matches(char::is_numeric));
    stems.next().is_some_and(|first| stems.all(|stem| stem == first))
}

/// The first cell does not count, since it may be the row's label.
fn has_numbered_cells(row: &Row) -> bool {
    row.texts().skip(1).any(|cell| cell.contains(char::is_numeric))
}

fn is_set_apart(header: &Header) -> bool {
    let [first, second, _, _, ..] = header.body else { return false };
    let is_ruled_off = first.area.y0 - header.row.area.y1 > second.area.y0 - first.area.y1 + 0.5 * first.area.height();
    (is_ruled_off && header.width > 4) || (header.width >= 8 && header.body.len() == header.width)
}

fn is_carried_on(header: &Header) -> bool {
    header.body[0].texts().next().and_then(value) == Some((Counting::Letters, header.width + 1))
}

impl Labels {
    pub fn find(rows: &[Row], cut: Cut) -> Self {
        let unlabelled = Self { rows: 0..rows.len(), left: false, right: false };
        if rows.len() < 2 || matches!(cut, Cut::Pictured | Cut::Stated) {
            return unlabelled;
        }
        let counted = |row| Some((header(row, cut)?, row));
        let top = counted(&rows[0]);
        let bottom = counted(&rows[rows.len() - 1]).filter(|_| rows.len() > 2);
        let choices = [(top, bottom), (top, None), (None, bottom), (None, None)];
        let fitting = choices.into_iter().find_map(|(top, bottom)| {
            let body = usize::from(top.is_some())..rows.len() - usize::from(bottom.is_some());
            let count_alike = top.zip(bottom).is_none_or(|(top, bottom)| top.0 == bottom.0);
            Self::fit(rows, body, top.or(bottom), cut).filter(|_| count_alike)
        });
        fitting.unwrap_or(unlabelled)
    }

    /// The row labels of some rows, unless `header` turns out to be a row and not their column labels.
    fn fit(all: &[Row], rows: Range<usize>, header: Option<(Counting, &Row)>, cut: Cut) -> Option<Self> {
        let body = &all[rows.clone()];
        let width = body.iter().map(Row::length).max()?;
        let written = || body.iter().filter(|row| row.length() > 0 && cut != Cut::Packed && width > 2);
        let left = counting(written().filter_map(|row| row.texts().next()));
        let right = counting(written().filter_map(|row| row.texts().last()));
        let is_over_letters = has_letters_inside(body);
        let sides = usize::from(left.is_some()) + usize::from(right.is_some() && right == left);
        let has_empty_corner = header
            .is_some_and(|(_, row)| sides > 0 && row.length() - usize::from(has_corner_mark(row)) + sides == width);
        let are_numbers_beside_letters = |side| side == Some(Counting::Numbers) && is_over_letters;
        let labels = match has_empty_corner {
            true => Self { rows, left: left.is_some(), right: right.is_some() && right == left },
            false => {
                let left = are_numbers_beside_letters(left) || (cut != Cut::Packed && has_bullets(body));
                Self { rows, left, right: are_numbers_beside_letters(right) }
            }
        };
        let Some((counting, row)) = header else { return Some(labels) };
        let has_row_labels = labels.left || (body.iter().all(is_numbered_in_margin) && !is_numbered_in_margin(row));
        let header = Header { row, counting, body, width, is_over_letters, has_empty_corner, has_row_labels };
        Weighing::is_positive(COLUMN_LABELS, |holds| holds(&header)).then_some(labels)
    }

    pub fn sides(&self) -> usize {
        usize::from(self.left) + usize::from(self.right)
    }
}

/// Whether the cells that are not at the ends of their rows are nearly all other than numbers.
fn has_letters_inside(rows: &[Row]) -> bool {
    let inner = rows
        .iter()
        .take(SAMPLE_SIDE)
        .flat_map(|row| row.texts().skip(1).take(row.length().saturating_sub(2).clamp(1, SAMPLE_SIDE)));
    let numbers: Tally = inner.map(is_number).collect();
    numbers.found * 4 <= numbers.all
}

/// Whether each row starts with the same bullet, and has it nowhere else as a mask or a wall would.
fn has_bullets(rows: &[Row]) -> bool {
    let has_only_in_front = |row: &Row, bullet: &str| {
        row.length() > 2 && row.texts().enumerate().all(|(column, cell)| (cell == bullet) == (column == 0))
    };
    rows.len() > 1
        && ["-", "*", "+", "•", ">", "#", "//"]
            .iter()
            .any(|bullet| rows.iter().all(|row| has_only_in_front(row, bullet)))
}

fn is_numbered_in_margin(row: &Row) -> bool {
    let mut margin = row.beside.iter().filter(|piece| piece.area.x0 < row.area.x0);
    margin.any(|piece| piece.text.trim_end_matches(':').ends_with(|last: char| last.is_ascii_digit()))
}
