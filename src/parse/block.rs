//! Proposes every block of lines that could be a grid, and scores it by its shape.
//!
//! Proposals may overlap, and most are wrong: equally long words look like packed rows. Each line is looked at a
//! bounded number of times.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::form::Cut;
use super::labels::{self, Labels};
use super::letters::{Case, is_gibberish, is_letter, length};
use super::page::{Line, paragraphs, runs};
use super::size::{self, Promise};
use super::token::tokens;
use super::vocabulary;

/// How many rows are looked at to judge a block. No block scores more for being larger than this.
const SAMPLE: usize = 12;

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

fn is_alone(lines: &[Line], index: usize) -> bool {
    (index == 0 || !lines[index].gap.is_none()) && lines.get(index + 1).is_none_or(|next| !next.gap.is_none())
}

fn separated(lines: &[Line], blocks: &mut Vec<Block>) {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let together =
        |line: &Line, next: &Line| line.form.is_separated() && next.form.is_separated() && next.gap.is_none();
    let mut last_was_single = false;
    for run in runs(lines, 0..lines.len(), together).filter(|run| lines[run.start].form.is_separated()) {
        let single =
            run.len() == 1 || (run.len() == 2 && lines[run.start].form.digits && !lines[run.start + 1].form.digits);
        let first = &lines[run.start];
        let joins = |last: &Range<usize>| {
            let before = &lines[last.end - 1];
            if last.end + 1 == run.start {
                // A damaged row between good ones.
                let damaged = &lines[last.end];
                let is_rowlike = damaged.gap.is_none() && first.gap.is_none() && resembles_row(damaged, before.cells());
                return is_rowlike && before.cells() == first.cells() && before.form.firm;
            }
            let near = before.cells().abs_diff(first.cells()) <= 2;
            let double_spaced = last_was_single && single && !is_spaced_heading(before) && {
                let same_gap = last.len() == 1 || before.gap == first.gap || first.gap.ruled;
                (near || before.indent() != first.indent()) && same_gap && before.form.digits == first.form.digits
            };
            let table_head = last.len() == 1 && first.gap.ruled && before.form.cut == Cut::Delimited;
            let labelled = (last.len() == 1 && labels::header(before).is_some() && before.cells() > 2)
                || (run.len() == 1 && first.gap.blanks == 0 && labels::header(first).is_some());
            last.end == run.start
                && first.form.cut != Cut::Plain
                && before.form.cut != Cut::Plain
                && (double_spaced || (near && (table_head || labelled)))
        };
        match pieces.last_mut() {
            Some(last) if joins(last) => last.end = run.end,
            _ => pieces.push(run),
        }
        last_was_single = single;
    }
    for piece in pieces {
        let lines_of_block = without_strays(lines, piece);
        let width = lines[lines_of_block.clone()].iter().map(Line::cells).max().unwrap_or(0);
        blocks.push(Block { kind: Kind::Separated, lines: lines_of_block, width });
    }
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
    let middle = lines[run.start + run.len() / 2];
    let sample = || lines[run.clone()].iter().take(2 * SAMPLE);
    let of_digits = sample().all(|line| line.form.digits) || sample().filter(|line| line.form.digits).count() > SAMPLE;
    let width = if of_digits { lines[run.end - 1].cells().max(middle.cells()) } else { 0 }
        .max(sample().filter(|line| !line.form.digits).map(Line::cells).max().unwrap_or(0));
    let is_stray = |line: &Line, rows: usize, first: bool| {
        let numbers = || size::numbers(line.text);
        let is_size =
            || numbers().is_some_and(|sides| sides.len() > 1 && sides.contains(&rows) && sides.contains(&width));
        let off = line.cells().abs_diff(width);
        match (line.form.digits, of_digits) {
            _ if line.form.cut == Cut::Plain => false,
            (true, true) if first => (off > 0 && line.cells() <= 2 && numbers().is_some()) || (width == 2 && is_size()),
            (true, true) => off > 1 && line.cells() == 1,
            (true, false) if labels::header(line).is_some() && off <= 2 && line.cells() > 2 => false,
            (true, false) => off > 1 || (numbers().is_some() && (off > 0 || width <= 2 || is_size())),
            (false, _) if line.form.beside && line.margins()[0].contains(':') => off > 1,
            (false, _) => {
                (off > 0 && !line.form.firm && (off > 1 || !line.form.beside))
                    || (first && off > 0 && is_spaced_heading(line))
            }
        }
    };
    let mut kept = run.clone();
    while kept.len() > 1 && is_stray(&lines[kept.start], kept.len() - 1, true) {
        kept.start += 1;
    }
    while kept.len() > 1 && is_stray(&lines[kept.end - 1], 0, false) {
        kept.end -= 1;
    }
    run = kept;
    run
}

fn packed(lines: &[Line], blocks: &mut Vec<Block>) {
    let is_packed = |line: &Line| line.form.cut == Cut::Packed;
    let mut push = |lines_of_block: Range<usize>| {
        let width = lines[lines_of_block.start].cells();
        blocks.push(Block { kind: Kind::Packed, lines: lines_of_block, width });
    };
    let alike = move |line: &Line, next: &Line| {
        // A short number above letters is their size.
        let same_kind = line.form.digits == next.form.digits || line.cells() > 3;
        is_packed(line) && is_packed(next) && line.cells() == next.cells() && same_kind
    };
    for run in runs(lines, 0..lines.len(), alike).filter(|run| is_packed(&lines[run.start])) {
        // Double-spaced rows: each but the first and last, which may touch a heading or a list, stands alone.
        let spaced_out = |line: &Line, next: &Line| {
            !next.gap.is_none() && (line.gap == next.gap || line.number == lines[run.start].number)
        };
        let mut start = run.start;
        for rows in lines[run.clone()].chunk_by(spaced_out) {
            let end = start + rows.len();
            let end_alone = end - usize::from(lines.get(end).is_some_and(|next| next.gap.is_none()));
            if end_alone >= start + 3 {
                push(start..end_alone);
            }
            start = end;
        }
        for piece in paragraphs(lines, run) {
            let line = &lines[piece.start];
            let opens = piece.start == 0
                || !line.gap.is_none()
                || !is_packed(&lines[piece.start - 1])
                || lines[piece.start - 1].form.digits;
            if piece.len() > 1 || (opens && line.form.firm) {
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
    let Some(line) = lines.first().filter(|line| is_alone(lines, 0) && !line.form.is_separated()) else { return };
    let mut widths = folded_rows(line.text).map(length);
    let (rows, width) = (widths.clone().count(), widths.next().unwrap_or(0));
    let is_board = if lines.len() == 1 { rows > 1 } else { rows > 2 && rows == width };
    if is_board && widths.all(|other| other == width) && Case::of(line.text) != Case::Title {
        blocks.insert(0, Block { kind: Kind::Folded, lines: 0..1, width });
    }
}

impl Block {
    fn sample<'a>(&self, lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
        &lines[self.lines.start..self.lines.end.min(self.lines.start + SAMPLE)]
    }

    /// A row's letters, without what is written beside them.
    pub fn row_text<'a>(&self, line: &Line<'a>) -> &'a str {
        if matches!(self.kind, Kind::Shaped | Kind::Folded) { line.text } else { line.body() }
    }

    /// Whether the rows look like random filler, and so are no list.
    pub fn is_gibberish(&self, lines: &[Line]) -> bool {
        let sample = self.sample(lines);
        sample.iter().filter(|line| is_gibberish(self.row_text(line))).count() * 3 >= sample.len()
    }

    /// Whether the rows could all be words, as far as can be told.
    pub fn is_wordlike(&self, lines: &[Line]) -> bool {
        let is_latin = |line: &Line| self.row_text(line).chars().take(40).any(|c| c.is_ascii_alphanumeric());
        self.sample(lines).iter().all(is_latin) && !self.is_gibberish(lines)
    }

    pub fn is_of_digits(&self, lines: &[Line]) -> bool {
        let cells =
            || self.sample(lines).iter().flat_map(|line| line.body().chars().take(80)).filter(|&c| is_letter(c));
        cells().filter(char::is_ascii_digit).count() * 2 > cells().count()
    }

    /// Whether most rows could hardly be anything else.
    pub fn is_firm(&self, lines: &[Line]) -> bool {
        let sample = self.sample(lines);
        self.kind == Kind::Separated
            && self.width > 1
            && sample.iter().filter(|line| line.form.firm).count() * 2 > sample.len()
    }

    /// How many packed lines touch the block and are nearly as wide, and whether some other packed line touches those.
    pub fn touching(&self, lines: &[Line]) -> (usize, bool) {
        let above = (0..self.lines.start).rev().take_while(|&index| lines[index + 1].gap.is_none());
        let below = (self.lines.end..lines.len()).take_while(|&index| lines[index].gap.is_none());
        let (mut near, mut hemmed) = (0, false);
        for side in [&mut above.take(SAMPLE) as &mut dyn Iterator<Item = usize>, &mut below.take(SAMPLE)] {
            for line in
                side.map(|index| &lines[index]).take_while(|line| line.form.cut == Cut::Packed && !line.form.digits)
            {
                if line.cells().abs_diff(self.width) > 1 {
                    hemmed = true;
                    break;
                }
                near += 1;
            }
        }
        (near, hemmed)
    }

    /// How much the block looks like a grid, before any word is looked for. Below 1 it does not.
    pub fn score(&self, lines: &[Line], is_first: bool) -> i32 {
        let sample = self.sample(lines);
        let (damaged, hemmed) = if self.kind == Kind::Packed { self.touching(lines) } else { (0, false) };
        let rows = if self.kind == Kind::Folded { self.width } else { self.lines.len() + damaged };
        let side = rows.min(self.width).min(SAMPLE) as i32;
        let promise = Promise::above(lines, 0, self.lines.start);
        let is_sized = is_first
            && promise.as_ref().is_some_and(|promise| {
                let width = self.width - Labels::find(lines, self.lines.clone()).sides();
                promise.numbers.contains(&width) || promise.is_kept(rows, width)
            });
        let is_whole_text = self.lines.len() == lines.len();
        let at_top = promise.map_or(self.lines.start, |promise| promise.lines.start) == 0;
        let is_separated = self.kind == Kind::Separated;
        let is_firm = self.is_firm(lines);
        let is_gibberish = !is_separated && self.is_gibberish(lines);
        let is_capitalised = || !is_separated && sample.iter().all(|line| Case::of(self.row_text(line)) == Case::Title);
        let is_size_line = || rows <= 3 && sample.iter().all(|line| size::numbers(line.text).is_some());
        let is_masked = || {
            let letters = |line: &Line| line.body().chars().take(200).filter(|&c| is_letter(c) && c != '0').count();
            side > 4 && sample.iter().map(letters).sum::<usize>() * 4 < sample.len() * self.width.min(40) * 3
        };
        let clues = [
            (true, if !is_firm && self.is_wordlike(lines) { side.min(4) } else { side }),
            (is_gibberish && side > 2, if side > 4 { 4 } else { 1 }),
            (
                is_firm,
                if rows == 1 {
                    2
                } else if self.is_of_digits(lines) {
                    4
                } else {
                    14
                },
            ),
            (sample[0].form.cut == Cut::Plain, 30),
            (is_sized, 6),
            (is_whole_text, 3),
            (hemmed, -3),
            (rows == 1 && !at_top, -1),
            (is_capitalised(), -2),
            (self.kind == Kind::Packed && sample.iter().all(|line| !line.form.firm), -2),
            (is_masked(), -3),
            (!is_sized && is_size_line() && !(is_whole_text && (rows > 1 || self.width > 2)), -10),
        ];
        clues.into_iter().filter_map(|(holds, weight)| holds.then_some(weight)).sum()
    }
}
