//! Cuts a text into lines, and tells those that are written from blank lines, drawn rules and plain grids.

use std::cell::OnceCell;

use bytes::Bytes;
use kurbo::Rect;
use unicode_width::UnicodeWidthStr;

use super::row::{Cells, FRAME_SIDES, Parting, is_label};
use super::token::tokens;
use super::{margins, pieces, split_lines};
use crate::parse::letters::is_number;
use crate::parse::page::{Piece, Table};
use crate::parse::plain;

/// How many columns apart tab stops are.
const TAB_WIDTH: usize = 8;

/// What lies between a written line and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub blanks: u8,
    pub is_ruled: bool,
}

impl Gap {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: usize,
    pub gap: Gap,
    /// Where its cells are, should it be a row.
    pub cells: Cells,
}

impl<'a> Line<'a> {
    /// The part that holds the cells.
    pub fn body(&self) -> &'a str {
        &self.text[self.cells.range()]
    }

    /// Whether a number or a bullet, and nothing else, stands before the cells.
    pub fn has_label(&self) -> bool {
        let mut before = tokens(&self.text[..self.cells.range().start]);
        before.next().is_some_and(|first| is_label(&first)) && before.next().is_none()
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    /// The area of the characters from one column to another.
    pub fn area(&self, left: usize, right: usize) -> Rect {
        Rect::new(left as f64, self.number as f64, right as f64, (self.number + 1) as f64)
    }
}

/// The column that is reached by typing some text from another column.
pub(super) fn column_after(column: usize, text: &str) -> usize {
    // With no early exit, this vectorises.
    if text.bytes().fold(true, |all, byte| all & byte.is_ascii() & (byte != b'\t')) {
        return column + text.len();
    }
    let width = |part: &str| if part.is_ascii() { part.len() } else { part.width() };
    let mut parts = text.split('\t');
    let first = column + parts.next().map_or(0, width);
    parts.fold(first, |column, part| (column + 1).next_multiple_of(TAB_WIDTH) + width(part))
}

#[derive(Default)]
pub(super) struct Lines<'a> {
    pub written: Vec<Line<'a>>,
    /// The drawn rules, and any text beside them.
    pub rules: Vec<Piece>,
    /// The paragraphs that are in the plain format.
    pub plain_grids: Vec<Table>,
}

impl<'a> Lines<'a> {
    pub fn of(whole: &'a str, first_line: usize) -> Self {
        let (mut lines, mut gap) = (Self::default(), Gap::default());
        let bytes = OnceCell::new();
        let mut rest = split_lines(whole).zip(first_line..);
        while let Some((text, number)) = rest.next() {
            if is_blank(text) {
                gap.blanks = gap.blanks.saturating_add(1);
                continue;
            }
            if (lines.written.is_empty() || !gap.is_none()) && is_pair_of_numbers(text) {
                let bytes = bytes.get_or_init(|| Bytes::copy_from_slice(whole.as_bytes()));
                if let Some(plain) = plain::read(&bytes.slice(text.as_ptr().addr() - whole.as_ptr().addr()..)) {
                    rest.nth(plain.lines - 2);
                    lines.plain_grids.push(Table::stated(plain.grid, number..number + plain.lines));
                    gap.blanks = u8::MAX;
                    continue;
                }
            }
            let above =
                lines.written.last().map(|line| line.cells).filter(|cells| cells.has_margin && !cells.are_numbers);
            let cells = Cells::find(text, above.unwrap_or_default());
            lines.written.push(Line { text, number, gap: std::mem::take(&mut gap), cells });
        }
        lines.take_out_rules();
        margins::align(&mut lines.written);
        lines
    }

    /// Turns drawn lines into gaps, except rows that hold only holes or the filler of the row next to them.
    fn take_out_rules(&mut self) {
        let mut is_rule = Vec::with_capacity(self.written.len());
        for run in self.written.chunk_by(|line, next| is_drawn(line.text) && is_drawn(next.text)) {
            let before = is_rule.len().checked_sub(1).map(|index| &self.written[index]);
            let after = self.written.get(is_rule.len() + run.len());
            let is_row = |line: &Line| before.into_iter().chain(after).any(|row| is_empty_row_beside(line, row));
            is_rule.extend(run.iter().map(|line| is_drawn(line.text) && !is_row(line)));
        }
        for (index, line) in self.written.iter().enumerate() {
            let mut around = self.written[..index].last().into_iter().chain(self.written.get(index + 1));
            is_rule[index] |= is_rule_beside_text(line.text) && around.any(is_in_frame);
        }
        let (mut is_rule, mut carried) = (is_rule.into_iter(), Gap::default());
        self.written.retain_mut(|line| {
            line.gap = Gap { blanks: line.gap.blanks.saturating_add(carried.blanks), is_ruled: carried.is_ruled };
            carried = Gap::default();
            let is_rule = is_rule.next() == Some(true);
            if is_rule {
                carried = Gap { is_ruled: true, ..line.gap };
                pieces::push_rule(line, &mut self.rules);
            }
            !is_rule
        });
    }
}

fn is_pair_of_numbers(line: &str) -> bool {
    line.trim_end().split_once(' ').is_some_and(|(rows, columns)| is_number(rows) && is_number(columns))
}

/// Whether a line has only separators, or is a Markdown code fence.
fn is_blank(line: &str) -> bool {
    !line.starts_with(char::is_alphanumeric) && (tokens(line).next().is_none() || line.trim_start().starts_with("```"))
}

pub(super) fn is_drawn(line: &str) -> bool {
    line.chars().all(|character| "-=_+*~#%.:|,;'\"[] \t–—•·".contains(character))
}

/// Whether a line has a rule of a grid's frame, and words a wide gap away.
fn is_rule_beside_text(line: &str) -> bool {
    /// In bytes: the rule of a grid of two columns, `+--+--+`.
    const SHORTEST_RULE: usize = 7;
    let is_rule = |part: &str| part.len() >= SHORTEST_RULE && part.bytes().all(|byte| b"+-=*#".contains(&byte));
    line.contains("  ") && line.split("  ").map(str::trim).any(is_rule) && !is_drawn(line)
}

/// Whether a line's cells are between bars, or between two like symbols.
pub(super) fn is_in_frame(line: &Line) -> bool {
    let cells = line.cells.range();
    let (before, after) = (line.text[..cells.start].trim_end(), line.text[cells.end..].trim_start());
    let is_barred = line.cells.parting == Parting::Delimiters && line.cells.count > 2 && after.starts_with('|');
    is_barred || FRAME_SIDES.iter().any(|side| before.ends_with(side) && after.starts_with(side))
}

/// Whether a line of symbols is one more row like `row`, with nothing in it but holes or that row's filler.
fn is_empty_row_beside(line: &Line, row: &Line) -> bool {
    if line.cells.parting == Parting::None || line.cells.are_apart() != row.cells.are_apart() {
        return false;
    }
    let symbol = line.body().chars().next().unwrap_or(' ');
    let is_tip_of_shape =
        line.cells.range().start > 0 && line.cells.count < row.cells.count && !"-=_.".contains(symbol);
    (line.cells.count == row.cells.count || is_tip_of_shape) && (symbol == '.' || row.body().contains(symbol))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_become_gaps_but_rows_of_holes_stay() {
        let lines = Lines::of("Title\r-----\r\n\n.....\nAB.DE\n,,,\nCAT", 1);
        let seen: Vec<_> = lines.written.iter().map(|line| (line.text, line.gap.blanks, line.gap.is_ruled)).collect();
        assert_eq!(seen, [("Title", 0, false), (".....", 1, true), ("AB.DE", 0, false), ("CAT", 1, false)]);
        assert_eq!(lines.rules[0].line, Some(2));
    }
}
