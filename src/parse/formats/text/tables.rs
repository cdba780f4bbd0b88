//! Proposes every run of lines that could be a grid.
//!
//! Proposals may overlap, and most are wrong: equally long words look like packed rows. Each line is looked at a
//! bounded number of times.

use std::cell::LazyCell;
use std::ops::Range;

use super::gutters;
use super::lines::{Line, column_after, is_in_frame};
use super::pieces;
use super::row::Parting;
use super::token::{count_delimiters, regular_cells, regular_step, tokens};
use crate::Position;
use crate::parse::filler::is_gibberish;
use crate::parse::letters::{Case, has_no_clusters, is_letter, length, letters, packed_cells};
use crate::parse::page::{Cut, LONG_ROW, Row, Table};
use crate::parse::threads;

/// In a text of more lines than this, a few lines of one length are chance, and are not proposed.
const LONG_TEXT: usize = 10_000;
/// By how many cells double-spaced rows may differ, labels and a slip included.
const ROW_SLACK: usize = 2;

pub(super) fn propose(lines: &[Line]) -> Vec<Table> {
    let mut tables: Vec<Table> = board_on_one_line(lines).into_iter().collect();
    tables.extend(shaped_runs(lines).into_iter().map(shaped_table));
    let parted = parted_runs(lines);
    let on_threads = parted.len() >= threads::MANY_TABLES;
    tables.extend(threads::map(parted, on_threads, |run| parted_tables(&lines[run])).into_iter().flatten());
    tables.extend(packed_runs(lines).into_iter().map(|run| packed_table(&lines[run])));
    tables
}

/// Cuts a range of lines wherever `together` fails for a line and the one after it.
fn runs<'a>(
    lines: &'a [Line<'a>],
    within: Range<usize>,
    together: impl Fn(&Line, &Line) -> bool + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut start = within.start;
    lines[within].chunk_by(move |line, next| together(line, next)).map(move |run| {
        start += run.len();
        start - run.len()..start
    })
}

/// The runs of lines whose cells stand apart.
fn parted_runs(lines: &[Line]) -> Vec<Range<usize>> {
    let touch = |line: &Line, next: &Line| line.cells.are_apart() && next.cells.are_apart() && next.gap.is_none();
    let mut joined: Vec<Range<usize>> = Vec::new();
    let mut previous = 0..0;
    for run in runs(lines, 0..lines.len(), touch).filter(|run| lines[run.start].cells.are_apart()) {
        let are_lone_rows = is_lone_row(&lines[previous]) && is_lone_row(&lines[run.clone()]);
        match joined.last_mut().filter(|upper| upper.end == run.start) {
            Some(upper) if goes_on(&lines[upper.clone()], &lines[run.start], are_lone_rows) => upper.end = run.end,
            _ => joined.push(run.clone()),
        }
        previous = run;
    }
    joined
}

/// Whether some lines are one row, perhaps with lines of numbers: its size, its labels or a count.
fn is_lone_row(lines: &[Line]) -> bool {
    lines.len() == 1 || (lines.len() <= 3 && lines.iter().filter(|line| !line.cells.are_numbers).count() == 1)
}

/// Whether rows go on past a gap: they are double-spaced or ruled, or the first is the header of a Markdown table.
fn goes_on(upper: &[Line], next: &Line, are_lone_rows: bool) -> bool {
    let last = &upper[upper.len() - 1];
    let is_about_as_long = last.cells.count.abs_diff(next.cells.count) <= ROW_SLACK;
    let is_first_row = is_lone_row(upper);
    if is_first_row && next.gap.is_ruled && last.cells.parting == Parting::Delimiters {
        return is_about_as_long || count_delimiters(last.text) == count_delimiters(next.text);
    }
    let is_in_shape = last.cells.range().start != next.cells.range().start;
    let is_evenly_spaced = is_first_row || last.gap == next.gap || next.gap.is_ruled;
    let is_same_kind = last.cells.are_numbers == next.cells.are_numbers;
    are_lone_rows && is_evenly_spaced && is_same_kind && (is_about_as_long || is_in_shape)
}

fn parted_tables(lines: &[Line]) -> Vec<Table> {
    let whole = parted_table(lines);
    let has_gutter = whole.cut == Cut::Spaced && lines[0].body().contains(&" ".repeat(gutters::GUTTER_SPACES));
    if has_gutter { gutters::split(whole) } else { vec![whole] }
}

fn parted_table(lines: &[Line]) -> Table {
    /// So many cells show what parts the rows.
    const TELLING_CELLS: usize = 3;
    let is_delimited = |line: &&Line| line.cells.parting == Parting::Delimiters;
    // Two cells may be a size, and one may stand between the bars of a frame.
    let longest = lines.iter().map(|line| line.cells.count).max().unwrap_or(0);
    let telling = || lines.iter().filter(|line| line.cells.count >= longest.min(TELLING_CELLS));
    let by_delimiters = match longest < TELLING_CELLS {
        true => telling().any(|line| is_delimited(&line)),
        false => telling().filter(is_delimited).count() * 2 > telling().count(),
    };
    let fields = |line: &Line| count_delimiters(line.text);
    let lettered = || lines.iter().filter(|line| !line.cells.are_numbers);
    let is_padded =
        by_delimiters && lettered().zip(lettered().skip(1)).all(|(line, next)| fields(line) == fields(next));
    let mut table = Table { cut: if by_delimiters { Cut::Cells } else { Cut::Spaced }, is_padded, ..Table::default() };
    // A row that is kept as its characters loses its empty fields.
    let has_empty_fields =
        || is_padded && lettered().zip(lettered().skip(1)).any(|(line, next)| line.cells.count != next.cells.count);
    let step = common_step(lines).filter(|_| !has_empty_fields());
    let is_tight = LazyCell::new(|| is_tightly_spaced(lines));
    for line in lines {
        let row = if let Some(step) = step.filter(|_| line.cells.count > LONG_ROW) {
            Row::of_characters(regular_cells(line.body(), step), area_of_cells(line))
        } else {
            let cells = placed_cells(line, by_delimiters, || *is_tight);
            let emphasised = tokens(line.body()).zip(&cells).filter(|(token, (_, cell))| token.text != *cell);
            table.marked.extend(emphasised.map(|(_, &(column, _))| Position::new(table.rows.len(), column)));
            Row::placed(cells, area_of_cells(line))
        };
        table.rows.push(on_line(row, line));
    }
    table
}

/// Whether plain cells stand one space apart somewhere, so that no room was left for the stars of emphasised ones.
fn is_tightly_spaced(lines: &[Line]) -> bool {
    let has_tight_pair = |line: &Line| {
        let mut pairs = tokens(line.body()).zip(tokens(line.body()).skip(1));
        pairs.any(|(cell, next)| cell.text == cell.cell() && next.text == next.cell() && next.before.spaces == 1)
    };
    lines.iter().any(has_tight_pair)
}

/// The step between the cells of long [regular](regular_step) rows that all start at one place. Such rows keep no
/// columns, so the only short line that may be among them is a size.
fn common_step(lines: &[Line]) -> Option<usize> {
    let start_and_step = |line: &Line| {
        let step = (line.cells.count > LONG_ROW).then(|| regular_step(line.body()))??;
        Some((line.cells.range().start, step))
    };
    let is_size = |line: &&Line| line.cells.count <= 2 && line.cells.are_numbers;
    let mut rows = lines.iter().filter(|line| !is_size(line)).map(start_and_step);
    let first = rows.next()??;
    rows.all(|other| other == Some(first)).then_some(first.1)
}

/// A line's cells, each with its column: the delimiters before it, or else where it stands on the page. In a table that
/// `is_tight`, the marks of emphasis take no room there.
fn placed_cells<'a>(line: &Line<'a>, by_delimiters: bool, is_tight: impl Fn() -> bool) -> Vec<(usize, &'a str)> {
    let start = line.cells.range().start;
    let (mut cells, mut column, mut done) = (Vec::with_capacity(line.cells.count), 0, 0);
    let mut marks = 0;
    for token in tokens(line.body()) {
        let passed = &line.text[done..start + token.start];
        done = start + token.start;
        column = match by_delimiters {
            true => column + count_delimiters(passed).max(usize::from(!cells.is_empty())),
            false => column_after(column, passed),
        };
        let cell = token.cell();
        cells.push((column - marks, cell));
        if cell.len() < token.text.len() && !by_delimiters && is_tight() {
            marks += token.text.len() - cell.len();
        }
    }
    cells
}

fn area_of_cells(line: &Line) -> kurbo::Rect {
    let left = column_after(0, &line.text[..line.cells.range().start]);
    line.area(left, column_after(left, line.body()).max(left + 1))
}

fn on_line(mut row: Row, line: &Line) -> Row {
    (row.line, row.beside) = (Some(line.number), pieces::beside_cells(line));
    row
}

/// The runs of packed lines of one length, touching or evenly apart.
fn packed_runs(lines: &[Line]) -> Vec<Range<usize>> {
    let is_packed = |line: &Line| line.cells.parting == Parting::Packed;
    let are_alike = move |line: &Line, next: &Line| {
        // A short number above letters is their size.
        let is_same_kind = line.cells.are_numbers == next.cells.are_numbers || line.cells.count > 3;
        let is_as_long = is_packed(line) && is_packed(next) && line.cells.count == next.cells.count;
        // Numbers or bullets that start part of the way down are those of a list.
        is_as_long && is_same_kind && (!next.has_label() || line.cells.has_margin)
    };
    let mut found = Vec::new();
    for run in runs(lines, 0..lines.len(), are_alike).filter(|run| is_packed(&lines[run.start])) {
        let first = lines[run.start].number;
        let are_evenly_apart =
            move |line: &Line, next: &Line| !next.gap.is_none() && (line.gap == next.gap || line.number == first);
        for mut rows in runs(lines, run.clone(), are_evenly_apart).filter(|rows| rows.len() > 2) {
            // The last may touch a list, unless it is the first word of it.
            let touches_list = lines.get(rows.end).is_some_and(|next| next.gap.is_none());
            rows.end -= usize::from(touches_list && !is_gibberish(lines[rows.end - 1].body()));
            found.push(rows);
        }
        for rows in runs(lines, run, |_, next| next.gap.is_none()) {
            let line = &lines[rows.start];
            let above = lines[..rows.start].last().filter(|_| line.gap.is_none());
            let follows_word = above.is_some_and(|above| is_packed(above) && !above.cells.are_numbers);
            if rows.len() > 1 || (line.cells.are_clear && !follows_word) {
                found.push(rows);
            }
        }
    }
    found.retain(|rows| lines.len() <= LONG_TEXT || rows.len() > 4 || rows.start <= 2);
    found.retain(|rows| !is_amid_words(lines, rows));
    found
}

/// Whether a few lines of one length are deep inside a list, with a word on every line before and after them.
fn is_amid_words(lines: &[Line], rows: &Range<usize>) -> bool {
    /// Nobody sets a grid between two lists of so many words without a blank line.
    const DEPTH: usize = 30;
    /// Most chance runs are shorter. A longer one, or a square, may be one of many grids with no gaps between them.
    const MOST_ROWS: usize = 4;
    let is_word = |line: &Line| {
        line.cells.parting == Parting::Packed && line.cells.are_clear && !line.cells.are_numbers && line.gap.is_none()
    };
    let around = rows.start.checked_sub(DEPTH).and_then(|start| lines.get(start..rows.end + DEPTH));
    let is_flat = rows.len() <= MOST_ROWS && rows.len() < lines[rows.start].cells.count;
    is_flat && around.is_some_and(|around| around.iter().all(is_word))
}

fn packed_table(lines: &[Line]) -> Table {
    let row = |line: &Line| match line.body() {
        body if line.cells.count > LONG_ROW && has_no_clusters(body) => {
            on_line(Row::of_characters(body.into(), area_of_cells(line)), line)
        }
        body => on_line(Row::new(packed_cells(body), area_of_cells(line)), line),
    };
    Table { rows: lines.iter().map(row).collect(), cut: Cut::Packed, ..Table::default() }
}

/// The runs of packed lines in which a space is a hole.
fn shaped_runs<'a>(lines: &'a [Line<'a>]) -> Vec<&'a [Line<'a>]> {
    let is_drawing = |line: &Line| {
        let is_cell = |character: char| " .*".contains(character) || (is_letter(character) && !character.is_numeric());
        line.text.chars().all(is_cell) && Case::of(line.text) != Case::Title
    };
    let has_space = |line: &Line| memchr::memchr(b' ', line.text.trim_end().as_bytes()).is_some();
    let is_parted = |line: &&Line| {
        // A few lone letters beside touching ones are the remains of a packed row.
        let fewest = if line.cells.has_margin { 4 } else { 2 };
        line.cells.are_apart() && line.cells.count >= fewest && !line.text.contains("**")
    };
    let mut found = Vec::new();
    for paragraph in lines.chunk_by(|_, next| next.gap.is_none()) {
        if paragraph.iter().all(|line| line.cells.are_apart()) || !paragraph.iter().any(has_space) {
            continue;
        }
        let drawings = paragraph.chunk_by(|line, next| is_drawing(line) && is_drawing(next));
        let is_packed =
            |rows: &&[Line]| rows.iter().filter(is_parted).count() * 2 <= rows.len() && !has_spaced_grid(rows);
        found.extend(drawings.filter(is_packed).filter(|rows| rows.len() > 1 && is_shape(rows)));
    }
    found
}

/// Whether some lines are spaced rows, however long a list touches them.
fn has_spaced_grid(lines: &[Line]) -> bool {
    /// So many lines of so many lone letters are not the remains of packed rows.
    const SIDE: usize = 5;
    let is_spaced_row =
        |line: &Line| line.cells.count >= SIDE && line.text.split_whitespace().all(|cell| length(cell) == 1);
    lines.windows(SIDE).any(|rows| rows.iter().all(is_spaced_row))
}

/// Whether lines have an outline, or holes within straight edges, and are not columns of words.
fn is_shape(rows: &[Line]) -> bool {
    let margin = rows.iter().map(Line::indent).min().unwrap_or(0);
    let reach = |line: &Line| column_after(0, line.text.trim_end());
    let widest = rows.iter().map(reach).max().unwrap_or(0);
    let indented = rows.iter().filter(|line| line.indent() > margin).count();
    let has_outline = rows.len() > 2 && indented >= 2 && (indented > 3 || indented * 3 >= rows.len());
    let is_flush = rows.iter().all(|line| reach(line) == widest || column_after(0, line.text) == widest);
    let has_holes = indented > 0 || rows.iter().any(|line| line.text.trim().contains(' '));
    let is_in_columns = rows.iter().all(|line| line.text.trim().contains("  "));
    let is_bulleted = |line: &Line| line.text.trim().strip_prefix("* ").is_some_and(|row| !row.contains([' ', '*']));
    let is_framed_row = |line: &Line| is_in_frame(line) && line.cells.count == rows[0].cells.count;
    let is_rectangle = rows.iter().all(is_bulleted) || rows.iter().all(is_framed_row) || has_lost_first_indent(rows);
    !is_in_columns && !is_rectangle && (has_outline || (is_flush && has_holes))
}

/// Whether lines make a rectangle but for the indent of the first, which is often left out when they are copied.
fn has_lost_first_indent(rows: &[Line]) -> bool {
    let width = length(rows[0].text.trim());
    let is_full_row = |line: &Line| {
        let text = line.text.trim();
        !text.contains(' ') && length(text) == width
    };
    rows.len() > 2 && rows.iter().all(is_full_row) && rows[1..].iter().all(|line| line.indent() == rows[1].indent())
}

fn shaped_table(lines: &[Line]) -> Table {
    // Among wide letters, such as Chinese, it takes two spaces to make a hole.
    let letter_width = letters(lines[0].text.trim()).next().map_or(1, |first| column_after(0, first).max(1));
    let row = |line: &Line| {
        let (mut cells, mut spaces) = (Vec::new(), 0);
        for letter in letters(line.text) {
            match letter {
                " " => spaces += 1,
                _ => cells.push((cells.len() + spaces / letter_width, letter)),
            }
        }
        let mut row = Row::placed(cells, line.area(line.indent(), column_after(0, line.text.trim_end())));
        row.line = Some(line.number);
        row
    };
    Table { rows: lines.iter().map(row).collect(), cut: Cut::Packed, is_padded: true, ..Table::default() }
}

/// A first line that holds all the rows: `pers latg sine ters`.
fn board_on_one_line(lines: &[Line]) -> Option<Table> {
    let line = lines.first().filter(|line| !line.cells.are_apart() && Case::of(line.text) != Case::Title)?;
    let texts = || tokens(line.text).flat_map(|token| token.text.split('/')).filter(|row| !row.is_empty());
    let (rows, width) = (texts().count(), length(texts().next()?));
    // Above other text, equally long words may well be a list, so they must make a square.
    let is_board = if lines.len() == 1 { rows > 1 } else { rows > 2 && rows == width };
    if !is_board || texts().any(|text| length(text) != width) {
        return None;
    }
    let area = line.area(0, column_after(0, line.text));
    let row = |text| {
        let mut row = Row::new(letters(text), area);
        row.line = Some(line.number);
        row
    };
    Some(Table { rows: texts().map(row).collect(), cut: Cut::Packed, ..Table::default() })
}
