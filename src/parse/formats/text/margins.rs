//! Tells rows from a list that is typed beside them, where one line alone cannot: by the rows above and below it.

use std::ops::Range;

use super::lines::{Line, is_in_frame};
use super::row::{Cells, Parting};
use super::token::{Token, is_set_off, tokens};
use crate::parse::letters::{is_number, length};

/// Fewer rows do not show how long a row is.
const FEWEST_MODELS: usize = 2;

pub(super) fn align(lines: &mut [Line]) {
    align_packed_rows(lines);
    unframe_titles(lines);
    lines.chunk_by_mut(|line, next| line.cells.are_apart() && next.cells.are_apart()).for_each(align_parted_rows);
}

/// The first of some packed rows may have a longer word beside it, so each is read again by the row below.
fn align_packed_rows(lines: &mut [Line]) {
    for index in (1..lines.len()).rev() {
        let (line, below) = (lines[index - 1], lines[index]);
        let has_words_beside = line.cells.parting == Parting::Packed && !line.cells.are_clear;
        let is_guided = below.gap.is_none() && (is_set_off(line.text) || below.cells.has_margin);
        if has_words_beside && is_guided && !is_last_row(&lines[..index], &below) {
            let cells = Cells::find(line.text, below.cells);
            if cells.range().start == below.cells.range().start {
                lines[index - 1].cells = cells;
            }
        }
    }
}

/// A frame goes down all the rows, so one packed line between stars is a title: `* PETS *`.
fn unframe_titles(lines: &mut [Line]) {
    let is_framed = |line: &Line| line.cells.parting == Parting::Packed && line.cells.has_margin && is_in_frame(line);
    for run in lines.chunk_by_mut(|line, next| is_framed(line) && is_framed(next)) {
        if let [only] = run
            && is_framed(only)
            && !only.text.contains('|')
        {
            only.cells = Cells::default();
        }
    }
}

/// Whether the last of some lines is in line with the rows above it, and only the list beside them goes on `below`.
fn is_last_row(lines: &[Line], below: &Line) -> bool {
    let [above @ .., last] = lines else { return false };
    let own = last.cells.range();
    let is_in_line = |line: &Line| line.cells.range().start == own.start && line.cells.count == last.cells.count;
    above.last_chunk::<FEWEST_MODELS>().is_some_and(|models| models.iter().all(is_in_line))
        && !tokens(below.text).any(|token| token.start < own.end && own.start < token.end())
}

/// A short entry beside parted cells, such as `up` or `2,Elf`, looks like more of them. It is cut off where the rows
/// of the usual length have text on that side.
fn align_parted_rows(rows: &mut [Line]) {
    if rows.iter().filter(|row| row.cells.has_margin).count() < FEWEST_MODELS {
        return;
    }
    let mut counts: Vec<usize> = rows.iter().map(|row| row.cells.count).collect();
    counts.sort_unstable();
    let commonest = counts.chunk_by(PartialEq::eq).rev().max_by_key(|alike| alike.len());
    let Some(usual) = commonest.map(|alike| alike[0]) else { return };
    let models = || rows.iter().filter(|row| row.cells.count == usual && row.cells.are_clear);
    let have_text = |margin: fn(&Line) -> Range<usize>| {
        models().filter(|row| row.text[margin(row)].contains(char::is_alphanumeric)).count() >= FEWEST_MODELS
    };
    let has_left_margin = have_text(|row| 0..row.cells.range().start);
    let has_right_margin = have_text(|row| row.cells.range().end..row.text.len());
    for row in rows.iter_mut().filter(|row| row.cells.count > usual) {
        let cells: Vec<Token> = tokens(row.body()).collect();
        let Some(extra) = cells.len().checked_sub(usual).filter(|&extra| extra > 0) else { continue };
        let kept = if has_left_margin && cells[extra].before.is_strong() && is_entry(cells[..extra].iter().rev()) {
            &cells[extra..]
        } else if has_right_margin && cells[usual].before.is_strong() && is_entry(cells[usual..].iter()) {
            &cells[..usual]
        } else {
            continue;
        };
        let start = row.cells.range().start;
        row.cells = row.cells.narrowed(start + kept[0].start..start + kept[usual - 1].end(), usual);
    }
}

/// Whether some tokens, going outward from a row, are a word and any numbering, or a number to find. A lone letter is a
/// cell too many.
fn is_entry<'a>(mut outward: impl Iterator<Item = &'a Token<'a>>) -> bool {
    /// A shorter number may be numbering, or a cell.
    const FEWEST_DIGITS: usize = 3;
    let is_to_find = |text: &str| is_number(text) && text.len() >= FEWEST_DIGITS;
    let word = outward.find(|token| is_to_find(token.text) || !is_number(token.text.trim_end_matches('.')));
    word.is_some_and(|word| {
        is_to_find(word.text) || (length(word.cell()) > 1 && word.text.chars().all(char::is_alphabetic))
    })
}
