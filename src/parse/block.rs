//! Proposes every block of lines that could be a grid.
//!
//! Proposals may overlap, and most are wrong: equally long words look like packed rows. Each line is looked at a
//! bounded number of times.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::form::Cut;
use super::labels;
use super::letters::{Case, is_gibberish, is_letter, length};
use super::lines::{Line, paragraphs, runs};
use super::size;
use super::token::tokens;
use super::vocabulary;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Separators part the cells.
    Separated,
    /// Lines of equally many letters.
    Packed,
    /// Packed lines in which a space is a hole.
    Shaped,
    /// One line that holds all the rows: `pers latg sine ters`.
    Folded,
}

#[derive(Clone, Debug)]
pub(super) struct Block {
    pub kind: Kind,
    /// Column labels included.
    pub lines: Range<usize>,
    /// The most cells in a row, labels included.
    pub width: usize,
}

/// Every block, in the order of their first lines.
pub(super) fn propose(lines: &[Line]) -> Vec<Block> {
    let mut blocks = Vec::new();
    shaped(lines, &mut blocks);
    separated(lines, &mut blocks);
    packed(lines, &mut blocks);
    folded(lines, &mut blocks);
    blocks.sort_by_key(|block| block.lines.start);
    blocks
}

fn separated(lines: &[Line], blocks: &mut Vec<Block>) {
    let together =
        |line: &Line, next: &Line| line.form.is_separated() && next.form.is_separated() && next.gap.is_none();
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let mut last_was_single = false;
    for run in runs(lines, 0..lines.len(), together).filter(|run| lines[run.start].form.is_separated()) {
        // Size lines may touch the first of some double-spaced rows, and a count the last.
        let single = run.len() == 1
            || (run.len() <= 3 && lines[run.clone()].iter().filter(|line| !line.form.digits).count() == 1);
        match pieces.last_mut() {
            Some(last) if goes_on(lines, last, &run, last_was_single && single) => last.end = run.end,
            _ => pieces.push(run),
        }
        last_was_single = single;
    }
    for piece in pieces {
        let rows = without_strays(lines, piece);
        let width = lines[rows.clone()].iter().map(Line::cells).max().unwrap_or(0);
        blocks.push(Block { kind: Kind::Separated, lines: rows, width });
    }
}

/// Whether separated rows go on past a blank line, a rule or a damaged row. `singles`: those on both sides stand alone.
fn goes_on(lines: &[Line], upper: &Range<usize>, lower: &Range<usize>, singles: bool) -> bool {
    let (before, after) = (&lines[upper.end - 1], &lines[lower.start]);
    if before.form.cut == Cut::Plain || after.form.cut == Cut::Plain {
        return false;
    }
    if upper.end + 1 == lower.start {
        let between = &lines[upper.end];
        let letters = tokens(between.text).map(|token| length(token.text)).sum::<usize>();
        let is_rowlike = resembles_row(between, before.cells())
            || (letters.abs_diff(before.cells()) <= 1 && !vocabulary::is_heading(between.text));
        let is_hemmed = between.gap == after.gap && (after.gap.is_none() || singles && upper.len() > 1);
        return is_hemmed
            && is_rowlike
            && before.cells() == after.cells()
            && before.form.firm
            && !between.text.contains(':');
    }
    let near = before.cells().abs_diff(after.cells()) <= 2;
    // One row, perhaps under its size lines.
    let is_head = upper.len() <= 2 || (upper.len() == 3 && lines[upper.start].form.digits && !before.form.digits);
    let is_double_spaced = singles
        && (near || before.indent() != after.indent())
        && (is_head || before.gap == after.gap || after.gap.ruled)
        && (before.form.digits == after.form.digits || before.cells() == after.cells() && before.cells() > 4)
        && !is_spaced_heading(before);
    let is_table_head = is_head && after.gap.ruled && before.form.cut == Cut::Delimited;
    let is_labels = (upper.len() <= 3
        && before.cells() > 2
        && labels::header(before).is_some()
        && lines[upper.start..upper.end - 1].iter().all(|line| line.form.digits))
        || (lower.len() == 1 && after.gap.blanks == 0 && labels::header(after).is_some());
    // The outer rows of a shape are much shorter than its labels.
    let is_labelled_tip = is_labels && !(before.form.even && after.form.even);
    upper.end == lower.start && (is_double_spaced || is_labelled_tip || (near && (is_table_head || is_labels)))
}

fn is_spaced_heading(line: &Line) -> bool {
    line.cells() < 30 && vocabulary::names_puzzle(&line.body().replace(' ', ""))
}

/// Whether a line has about as many letters as a row, and most of them stand alone.
pub(super) fn resembles_row(line: &Line, width: usize) -> bool {
    let lengths = || tokens(line.text).map(|token| length(token.text));
    let singles = lengths().filter(|&letters| letters == 1).count();
    singles >= 2 && singles * 2 >= lengths().count() && singles * 3 >= width
}

/// Takes from the ends of a run the lines that only look like rows: sizes, counts and short text.
fn without_strays(lines: &[Line], mut run: Range<usize>) -> Range<usize> {
    let sample = &lines[run.start..run.end.min(run.start + 24)];
    let lettered = || sample.iter().filter(|line| !line.form.digits);
    let of_digits = lettered().count() * 4 < sample.len();
    let last = lines[run.end - 1].cells().max(lines[run.start + run.len() / 2].cells());
    let width =
        if of_digits { last } else { lettered().filter(|line| line.form.firm).map(Line::cells).max().unwrap_or(last) };
    let is_stray = |line: &Line, rows: usize, is_first: bool| {
        let numbers = line.form.digits.then(|| size::numbers(line.text)).flatten();
        let gives_size =
            numbers.as_ref().is_some_and(|sides| sides.len() > 1 && sides.contains(&rows) && sides.contains(&width));
        let off = line.cells().abs_diff(width);
        match (line.form.digits, of_digits) {
            _ if line.form.cut == Cut::Plain => false,
            (true, true) if is_first => {
                (off > 0 && line.cells() <= 2 && numbers.is_some()) || (width == 2 && gives_size)
            }
            (true, true) => off > 1 && line.cells() == 1,
            (true, false) if off <= 2 && line.cells() > 2 && labels::header(line).is_some() => false,
            (true, false) => off > 1 || gives_size || (numbers.is_some() && (off > 0 || width <= 2)),
            (false, _) if line.margins()[0].contains(':') => off > 1,
            (false, _) if !line.form.firm => off > 1 || (off == 1 && !line.form.beside),
            (false, _) => is_first && off > 0 && is_spaced_heading(line),
        }
    };
    while run.len() > 1 && is_stray(&lines[run.start], run.len() - 1, true) {
        run.start += 1;
    }
    while run.len() > 1 && is_stray(&lines[run.end - 1], 0, false) {
        run.end -= 1;
    }
    run
}

fn packed(lines: &[Line], blocks: &mut Vec<Block>) {
    let is_packed = |line: &Line| line.form.cut == Cut::Packed;
    let mut push =
        |rows: Range<usize>| blocks.push(Block { kind: Kind::Packed, width: lines[rows.start].cells(), lines: rows });
    let alike = move |line: &Line, next: &Line| {
        // A short number above letters is their size.
        let same_kind = line.form.digits == next.form.digits || line.cells() > 3;
        is_packed(line) && is_packed(next) && line.cells() == next.cells() && same_kind
    };
    for run in runs(lines, 0..lines.len(), alike).filter(|run| is_packed(&lines[run.start])) {
        // Double-spaced rows are evenly apart. The last may touch a list, unless it is the first word of it.
        let first = lines[run.start].number;
        let evenly_apart =
            move |line: &Line, next: &Line| !next.gap.is_none() && (line.gap == next.gap || line.number == first);
        for mut rows in runs(lines, run.clone(), evenly_apart).filter(|rows| rows.len() > 2) {
            let touches_list = lines.get(rows.end).is_some_and(|next| next.gap.is_none());
            rows.end -= usize::from(touches_list && !is_gibberish(lines[rows.end - 1].body()));
            push(rows);
        }
        for piece in paragraphs(lines, run) {
            let line = &lines[piece.start];
            let follows_word =
                line.gap.is_none() && lines[..piece.start].last().is_some_and(|it| is_packed(it) && !it.form.digits);
            if piece.len() > 1 || (line.form.firm && !follows_word) {
                push(piece);
            }
        }
    }
}

fn shaped(lines: &[Line], blocks: &mut Vec<Block>) {
    let is_drawing = |line: &Line| {
        line.text.chars().all(|c| c == ' ' || c == '.' || (is_letter(c) && !c.is_numeric()))
            && Case::of(line.text) != Case::Title
    };
    for paragraph in paragraphs(lines, 0..lines.len()) {
        let rows = &lines[paragraph.clone()];
        let has_space = |line: &Line| memchr::memchr(b' ', line.text.trim_end().as_bytes()).is_some();
        if rows.iter().all(|line| line.form.is_separated()) || !rows.iter().any(has_space) {
            continue;
        }
        for mut run in runs(lines, paragraph, move |line, next| is_drawing(line) && is_drawing(next)) {
            run.start += usize::from(run.len() > 1 && vocabulary::is_heading(lines[run.start].text));
            run.end -= usize::from(run.len() > 1 && vocabulary::is_heading(lines[run.end - 1].text));
            let rows = &lines[run.clone()];
            if rows.len() < 2
                || rows.iter().filter(|line| line.form.is_separated() && line.cells() > 1).count() * 2 > rows.len()
            {
                continue;
            }
            let margin = rows.iter().map(Line::indent).min().unwrap_or(0);
            let reach = |line: &Line| line.text.trim_end().width();
            let widest = rows.iter().map(reach).max().unwrap_or(0);
            let indented = rows.iter().filter(|line| line.indent() > margin).count();
            let gapped = rows.iter().filter(|line| line.text.trim().contains(' ')).count();
            let is_flush = rows.iter().all(|line| reach(line) == widest || line.text.width() == widest);
            let in_columns = rows.iter().all(|line| line.text.trim().contains("  "));
            let is_outline = indented >= 2 && (indented > 3 || indented * 3 >= rows.len()) && rows.len() > 2;
            if !in_columns && (is_outline || (is_flush && indented + gapped > 0)) {
                blocks.push(Block { kind: Kind::Shaped, lines: run, width: widest - margin });
            }
        }
    }
}

/// The rows of a line that holds a whole board.
pub(super) fn folded_rows(line: &str) -> impl Iterator<Item = &str> + Clone {
    tokens(line).flat_map(|token| token.text.split('/')).filter(|row| !row.is_empty())
}

fn folded(lines: &[Line], blocks: &mut Vec<Block>) {
    let Some(line) = lines.first().filter(|line| !line.form.is_separated()) else { return };
    let mut widths = folded_rows(line.text).map(length);
    let (rows, width) = (widths.clone().count(), widths.next().unwrap_or(0));
    let is_board = if lines.len() == 1 { rows > 1 } else { rows > 2 && rows == width };
    if is_board && widths.all(|other| other == width) && Case::of(line.text) != Case::Title {
        blocks.insert(0, Block { kind: Kind::Folded, lines: 0..1, width });
    }
}
