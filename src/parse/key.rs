//! Recognises an answer key: a second grid that repeats a grid's letters, perhaps with the filler masked or blank.

use std::ops::Range;

use super::evidence::is_of_digits;
use super::form::Cut;
use super::letters::{Case, is_letter};
use super::lines::Line;
use super::{labels, vocabulary};
use crate::Grid;

/// How many rows in a run a key may leave out because they hold no answer.
const EMPTY_ROWS: usize = 4;

/// How many lines at the start of `within` are a key to this grid; 0 if they are not one.
pub(super) fn length(lines: &[Line], within: Range<usize>, grid: &Grid) -> usize {
    let text = &lines[within.clone()];
    let Some(first) = text.first().filter(|first| could_start(first, grid)) else { return 0 };
    let of_digits = is_of_digits(grid);
    let is_labels =
        |line: &Line| line.cells() > 2 && labels::header(line).is_some() && !repeats(line, grid, 0, of_digits, true);
    let head = usize::from(is_labels(first));
    let rows = &text[head..];
    let is_full_row = |(row, line): (usize, &Line)| {
        let fewest = || grid.row(row).flatten().count();
        (line.cells() == grid.columns() || (fewest()..=grid.columns() + 2).contains(&line.cells()))
            && repeats(line, grid, row, of_digits, false)
    };
    if let Some(full) = rows.get(..grid.rows()).filter(|full| full.iter().take(200).enumerate().all(is_full_row)) {
        // A few packed rows repeated as they are could as well be the list.
        let is_marked = |line: &Line| {
            line.form.is_separated() || !line.body().chars().all(is_letter) || Case::of(line.body()) == Case::Other
        };
        let is_headed = within.start > 0 && vocabulary::names_key(lines[within.start - 1].text);
        let is_masked = |line: &Line| !line.form.beside && line.cells() == grid.columns() && is_marked(line);
        let has_answers =
            full.iter().any(|line| line.body().contains(|c: char| is_letter(c) && (of_digits || !c.is_numeric())));
        if has_answers && (is_headed || grid.rows() > 4 || (grid.rows() > 1 && full.iter().any(is_masked))) {
            return head + grid.rows();
        }
    }
    // With blanks for filler, the rows are ragged and some may be missing.
    let (mut row, mut count) = (0, 0);
    for line in rows.iter().take(grid.rows().min(200)) {
        let mut tried = row..grid.rows().min(row + 1 + EMPTY_ROWS);
        let is_drawing = line.text.contains(is_letter) && !line.text.contains(':') && size_fits(line, grid);
        match tried.find(|&row| is_drawing && repeats(line, grid, row, of_digits, true)) {
            Some(found) => (row, count) = (found + 1, count + 1),
            None => break,
        }
    }
    let is_sparse = |line: &&Line| {
        line.form.is_separated()
            || line.text.split(' ').any(|piece| piece.chars().count() == 1 && piece.starts_with(char::is_alphabetic))
    };
    let sparse = rows[..count].iter().filter(is_sparse).count();
    let varies = rows[..count]
        .iter()
        .any(|line| line.indent() != first.indent() || (line.form.is_separated() && !line.form.even));
    if count >= 3 && count * 2 >= grid.rows().min(200) && sparse * 2 >= count && varies { head + count } else { 0 }
}

fn could_start(line: &Line, grid: &Grid) -> bool {
    let is_other_word = line.form.cut == Cut::Packed && line.text == line.body() && line.cells() != grid.columns();
    !is_other_word && size_fits(line, grid)
}

/// Keeps the work for each line in proportion to its own length.
fn size_fits(line: &Line, grid: &Grid) -> bool {
    grid.columns() <= 100 + line.text.len()
}

/// Whether a line's letters all come in a row of the grid, in order. Unless `strict`, any one letter may be a mask.
fn repeats(line: &Line, grid: &Grid, row: usize, of_digits: bool, strict: bool) -> bool {
    let fold = |letter: char| letter.to_lowercase().next().unwrap_or(letter);
    let text = if line.form.beside && !strict { line.body() } else { line.text };
    let written = || text.chars().filter(|&c| is_letter(c) && (of_digits || !c.is_numeric())).map(fold);
    let in_order = |mask: Option<char>| {
        let mut cells = grid.row(row).flatten().flat_map(str::chars).map(fold);
        written().filter(|&letter| Some(letter) != mask).all(|letter| cells.any(|cell| cell == letter))
    };
    let is_labels = strict && written().next().is_none();
    !is_labels && (in_order(None) || (!strict && grid.rows() > 7 && grid.columns() > 7 && in_order(Some('x'))))
}
