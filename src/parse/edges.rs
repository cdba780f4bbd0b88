//! Settles where a chosen block starts and ends.
//!
//! This is where a row could be lost, or a word gained as a row. A size line decides if there is one; then the words
//! do; and a line that could still be either is an error that names both readings.

use std::ops::Range;

use super::block::{Block, Kind, resembles_row};
use super::cells::build;
use super::evidence::{NEARBY, count_in, lie_in, most_lie_in, words_on};
use super::form::Cut;
use super::letters::{Case, counted, is_gibberish, is_letter, letters, packed_cells, quote};
use super::lines::Line;
use super::size::Promise;
use super::token::is_set_off;
use super::{key, vocabulary};
use crate::grid::GridBuilder;
use crate::{Error, Grid};

/// How many lines at each end of a block may turn out to be words.
const DOUBTFUL_LINES: usize = 40;

/// A grid and the lines that it came from.
pub(super) struct Placed {
    pub block: Block,
    pub grid: Grid,
    pub promise: Option<Promise>,
    pub notes: Vec<String>,
}

impl Placed {
    /// Its first line, size lines included.
    pub fn start(&self) -> usize {
        self.promise.as_ref().map_or(self.block.lines.start, |promise| promise.lines.start)
    }
}

/// Reads `blocks[chosen]` as a grid, using only the lines in `free`.
pub(super) fn place(lines: &[Line], blocks: &[Block], chosen: usize, free: Range<usize>) -> Result<Placed, Error> {
    let mut notes = Vec::new();
    let mut block = mended(lines, blocks, chosen, &free, &mut notes);
    block = without_list_below(lines, &block).unwrap_or(block);
    let promise = Promise::above(lines, free.start, block.lines.start);
    let mut grid = match promise.as_ref().and_then(|promise| promised_part(lines, &block, promise)) {
        Some((part, grid)) => {
            block = part;
            grid
        }
        None => build(lines, &block, &mut notes)?,
    };
    if grid.rows().min(grid.columns()) == 1 {
        grid = folded(&grid, promise.as_ref(), &words_around(lines, &block), &mut notes).unwrap_or(grid);
    }
    let is_sized = promise.as_ref().is_some_and(|promise| promise.is_kept(grid.rows(), grid.columns()));
    if !is_sized {
        if let Some(trimmed) = without_words(lines, &block, &mut notes) {
            block = trimmed;
            grid = build(lines, &block, &mut notes)?;
        }
        let floor = promise.as_ref().map_or(free.start, |_| block.lines.start);
        let spacing = lines[block.lines.start + block.lines.len() / 2].gap;
        let touches =
            |index: usize| lines[index].gap.is_none() || (block.lines.len() > 2 && lines[index].gap == spacing);
        let above = (floor..block.lines.start).rev().take_while(|&index| touches(index + 1));
        let below = (block.lines.end..free.end).take_while(|&index| touches(index));
        check_neighbours(lines, &block, &grid, above.take(DOUBTFUL_LINES).collect())?;
        check_neighbours(lines, &block, &grid, below.take(DOUBTFUL_LINES).collect())?;
    }
    note_odd_tile(lines, &block, &grid, &mut notes);
    Ok(Placed { block, grid, promise, notes })
}

fn words_around<'a>(lines: &[Line<'a>], block: &Block) -> Vec<&'a str> {
    let (above, below) = (&lines[..block.lines.start], &lines[block.lines.end..]);
    words_on(below.iter().take(NEARBY).chain(above.iter().rev().take(NEARBY)))
}

pub(super) fn note_blank_line(after: &Line, notes: &mut Vec<String>) {
    if !after.gap.ruled {
        notes.push(format!("The blank line before line {} is read as part of the grid.", after.number));
    }
}

/// The block joined with those around it from which only a stray blank line parts it.
fn mended(lines: &[Line], blocks: &[Block], chosen: usize, free: &Range<usize>, notes: &mut Vec<String>) -> Block {
    let mut whole = blocks[chosen].clone();
    let later = blocks.partition_point(|block| block.lines.start < whole.lines.end);
    for piece in blocks[..chosen].iter().rev().take(DOUBTFUL_LINES).chain(blocks[later..].iter().take(DOUBTFUL_LINES)) {
        let joined = piece.lines.start.min(whole.lines.start)..piece.lines.end.max(whole.lines.end);
        let adjoins = joined.len() == piece.lines.len() + whole.lines.len()
            && free.start <= joined.start
            && joined.end <= free.end;
        if adjoins && piece.kind == whole.kind && is_torn_off(lines, piece, &whole, free) {
            note_blank_line(&lines[piece.lines.start.max(whole.lines.start)], notes);
            whole = Block { lines: joined, width: whole.width.max(piece.width), kind: whole.kind };
        }
    }
    whole
}

/// Whether a block next to a grid is more of its rows, and not a title, a list, a key or another grid.
fn is_torn_off(lines: &[Line], piece: &Block, whole: &Block, free: &Range<usize>) -> bool {
    let start = piece.lines.start.min(whole.lines.start);
    let (width, rows) = (whole.width, piece.lines.len() + whole.lines.len());
    let is_rowlike = match piece.kind {
        Kind::Separated => piece.is_firm(lines) && piece.is_of_digits(lines) == whole.is_of_digits(lines),
        Kind::Packed => width > 5 && piece.is_gibberish(lines) && whole.is_gibberish(lines),
        Kind::Shaped | Kind::Folded => false,
    };
    let promised = Promise::above(lines, free.start, start).and_then(|promise| promise.rows(width));
    if let Some(promised) = promised.filter(|_| piece.width == width) {
        return rows == promised || (rows < promised && is_rowlike);
    }
    let least = piece.lines.len().min(whole.lines.len());
    let is_fragment = match piece.width.abs_diff(width) {
        _ if whole.is_outlined(lines) => {
            rows * 4 < width.max(piece.width) * 5 && piece.kind == Kind::Separated && least > 1
        }
        0 if piece.lines.len() == whole.lines.len() => least == 1 || (rows == width && width >= 8),
        0 => least == 1 || least * 5 < width * 3,
        1 => piece.kind == Kind::Separated && least == 1 && piece.is_gibberish(lines),
        _ => false,
    };
    let is_text = || {
        let is_key_or_list = |grid: Grid| {
            key::length(lines, piece.lines.start..free.end, &grid) > 0
                || most_lie_in(&grid, &words_on(&lines[piece.lines.clone()]))
        };
        vocabulary::names_puzzle(&lines[piece.lines.start].body().replace(' ', ""))
            || (rows <= 2 * DOUBTFUL_LINES && build(lines, whole, &mut Vec::new()).is_ok_and(is_key_or_list))
    };
    is_rowlike && is_fragment && lines[start].form.cut != Cut::Plain && !is_text()
}

/// One long row or column cut into rows: those that its size line gives, or else a square that more words lie in.
fn folded(grid: &Grid, promise: Option<&Promise>, words: &[&str], notes: &mut Vec<String>) -> Option<Grid> {
    const FEWEST_CELLS_UNSIZED: usize = 25;
    let count = grid.size().cells();
    let (rows, columns) = match promise {
        Some(Promise { numbers, .. }) => (numbers[0], *numbers.get(1).unwrap_or(&numbers[0])),
        None if grid.columns() == 1 && count >= FEWEST_CELLS_UNSIZED => (count.isqrt(), count.isqrt()),
        None => return None,
    };
    if grid.rows().min(grid.columns()) > 1 || rows.min(columns) < 2 {
        return None;
    }
    let folded = (rows.checked_mul(columns) == Some(count)).then(|| {
        let (mut builder, mut cells) = (GridBuilder::default(), grid.size().positions().map(|at| grid.get(at)));
        (0..rows).for_each(|_| builder.push_row(cells.by_ref().take(columns)));
        builder.finish().ok()
    });
    let folded = folded.flatten().filter(|folded| promise.is_some() || count_in(folded, words) > count_in(grid, words));
    if promise.is_none() {
        let shape = if folded.is_some() { format!("{rows} rows of {columns}") } else { "one column".into() };
        notes.push(format!("The {count} lines of one cell are read as {shape}. A size line above them settles it."));
    }
    folded
}

/// The rows that a size line promises, if the block has more lines and those are the start of the list.
fn promised_part(lines: &[Line], block: &Block, promise: &Promise) -> Option<(Block, Grid)> {
    let width = lines[block.lines.start].cells();
    if promise.is_kept(block.lines.len(), width) && lines[block.lines.end - 1].cells() == width {
        return None;
    }
    let rows = promise.rows(width).filter(|&rows| rows > 0 && rows < block.lines.len())?;
    let part = Block { lines: block.lines.start..block.lines.start + rows, width, kind: block.kind };
    let grid = build(lines, &part, &mut Vec::new()).ok()?;
    let touching = lines[block.lines.end..].iter().take_while(|line| line.gap.is_none() && block.kind == Kind::Packed);
    let past: Vec<&str> = lines[part.lines.end..block.lines.end]
        .iter()
        .chain(touching)
        .take(DOUBTFUL_LINES)
        .map(|line| line.text)
        .collect();
    let is_more_filler = past.iter().all(|line| is_gibberish(line));
    (promise.is_kept(grid.rows(), grid.columns()) && !is_more_filler && most_lie_in(&grid, &past))
        .then_some((part, grid))
}

/// A shape without the words that start in the margin right under it, which would pass for ragged rows.
fn without_list_below(lines: &[Line], block: &Block) -> Option<Block> {
    let rows = lines.get(block.lines.clone()).filter(|_| block.kind == Kind::Shaped)?;
    let margin = rows.iter().map(Line::indent).min()?;
    let (shape, list) = rows.split_at(rows.iter().rposition(|line| line.indent() > margin)? + 1);
    let part = Block { lines: block.lines.start..block.lines.start + shape.len(), ..block.clone() };
    let grid = list.first().and_then(|_| build(lines, &part, &mut Vec::new()).ok())?;
    most_lie_in(&grid, &words_on(list)).then(|| Block { width: grid.columns(), ..part })
}

/// A packed block without the title or the words at its ends that happen to be as long as its rows.
fn without_words(lines: &[Line], block: &Block, notes: &mut Vec<String>) -> Option<Block> {
    let Range { start, end } = block.lines;
    if block.kind != Kind::Packed || end - start < 3 {
        return None;
    }
    let case = Case::of(lines[(start + end) / 2].body());
    let is_text = |line: &Line| !line.form.is_separated() && !line.form.digits && !line.text.trim_end().ends_with(':');
    let has_more_words = |edge: usize| !lines[edge].form.firm && lines[(start + end) / 2].form.firm;
    let list_above = has_more_words(start) || (start > 0 && lines[start].gap.is_none() && is_text(&lines[start - 1]));
    let list_below = has_more_words(end - 1) || lines.get(end).is_some_and(|next| next.gap.is_none() && is_text(next));
    // A line is a word if it lies in the rows further in, and either a list goes on from it or its case sets it apart.
    let words_at_end = |indices: &mut dyn Iterator<Item = usize>,
                        list_goes_on: bool,
                        rest: &dyn Fn(usize) -> Range<usize>| {
        let could_be_word = |line: &&Line| {
            !is_gibberish(line.body())
                && !line.body().starts_with('.')
                && (list_goes_on || Case::of(line.body()) != case)
        };
        let doubtful =
            indices.take(DOUBTFUL_LINES.min((end - start) / 2)).map(|index| &lines[index]).take_while(could_be_word);
        let doubtful: Vec<&str> = doubtful.map(Line::body).collect();
        let fits = |&count: &usize| {
            let grid = build(lines, &Block { lines: rest(count), ..block.clone() }, &mut Vec::new());
            grid.is_ok_and(|grid| {
                let found = lie_in(&grid, &doubtful[..count]);
                let set_apart = Case::of(doubtful[count - 1]) != case && list_goes_on;
                set_apart || (found[count - 1] && found.iter().filter(|&&found| found).count() * 2 > count)
            })
        };
        if block.width > 100 || end - start > 1000 { 0 } else { (1..=doubtful.len()).rev().find(fits).unwrap_or(0) }
    };
    let mut above = words_at_end(&mut (start..end), list_above, &|count| start + count..end);
    let below = words_at_end(&mut (start..end).rev(), list_below, &|count| start + above..end - count);
    let first = lines[start].body();
    let only_capital_first = first.chars().skip(1).all(char::is_lowercase) && Case::of(first) == Case::Title;
    let others_upper = || lines[start + 1..end - below].iter().all(|line| Case::of(line.body()) == Case::Upper);
    let names_square = end - below - start == block.width + 1 && vocabulary::names_puzzle(first);
    if above == 0 && (names_square || (only_capital_first && block.width > 3 && others_upper())) {
        let note =
            format!("Line {}, {}, is as long as a row, but is read as a title.", lines[start].number, quote(first));
        notes.extend((!lines[start].form.beside).then_some(note));
        above = 1;
    }
    (above + below > 0 && start + above < end - below)
        .then(|| Block { lines: start + above..end - below, ..block.clone() })
}

/// Refuses a grid if one of the lines that touch it, given from the nearest outwards, may be a damaged row.
fn check_neighbours(lines: &[Line], block: &Block, grid: &Grid, touching: Vec<usize>) -> Result<(), Error> {
    let Some(&nearest) = touching.first() else { return Ok(()) };
    let (line, width) = (&lines[nearest], grid.columns());
    let text = if line.form.cut == Cut::Packed { line.body() } else { line.text };
    let length =
        packed_cells(text).filter(|letter| letter.starts_with(is_letter) || line.form.cut == Cut::Packed).count();
    let edge = if nearest < block.lines.start { block.lines.start } else { block.lines.end - 1 };
    let cases = [edge, block.lines.start + block.lines.len() / 2].map(|row| Case::of(block.row_text(&lines[row])));
    let is_like_rows = cases.contains(&Case::of(text)) && line.form.digits == lines[edge].form.digits;
    let is_heading = text.contains([':', '#', '=']) || vocabulary::is_heading(text);
    let interrupts_rows = touching.get(1).map(|&next| &lines[next]).is_some_and(|next| {
        let is_near = block.kind == Kind::Packed && line.form.cut == Cut::Packed && length.abs_diff(width) <= 1;
        is_near && nearest > edge && block.could_hold(lines, next) && !lie_in(grid, &[next.body()])[0]
    });
    if !(is_like_rows || interrupts_rows) || is_heading || (line.form.digits && length * 2 < width) {
        return Ok(());
    }
    let is_word = line.form.cut == Cut::Packed && line.form.firm;
    let is_lone_end = touching.len() == 1 && nearest > edge && line.gap.is_none();
    let is_near = length.abs_diff(width) <= 1;
    let words: Vec<&Line> = touching.iter().map(|&index| &lines[index]).collect();
    let is_suspect = match block.kind {
        Kind::Separated => {
            let is_needed = || is_lone_end || adds_words(grid, text, nearest < edge, &words_around(lines, block));
            is_near && (resembles_row(line, width) || is_gibberish(text) || (length == width && is_needed()))
        }
        Kind::Packed => {
            let rows_go_on =
                words.iter().skip(1).take(3).any(|line| line.cells() == width && is_gibberish(line.body()));
            // A short title above a grid is usual. A lone line below it, or a crowd of lines around a grid that could
            // itself be a few words, is not.
            let is_faint = block.is_wordlike(lines) && (words.len() > 1 || block.lines.len() < 4);
            let is_unexplained = || count_in(grid, &words_on(words.iter().copied())) * 3 < words.len();
            is_near
                || rows_go_on
                || (is_word
                    && ((is_gibberish(text) && length * 2 >= width) || ((is_lone_end || is_faint) && is_unexplained())))
        }
        Kind::Shaped | Kind::Folded => false,
    };
    // A run of one letter lies in many a grid by chance, and a long run of filler is a piece of a row wherever it lies.
    let is_filler = (length > 2 && text.chars().all(|letter| text.starts_with(letter)))
        || (length > 20 && is_word && is_gibberish(text));
    let could_be_list = !(line.form.cut == Cut::Packed
        && (is_gibberish(text) || !lines[edge].form.firm || (nearest < edge && is_set_off(line.text))));
    let is_listed = || lie_in(grid, &[text])[0] || (could_be_list && most_lie_in(grid, &words_on([line])));
    if !is_suspect || (!is_filler && is_listed()) {
        return Ok(());
    }
    let other = if nearest < edge { "a title or a word" } else { "a word that is not in the grid" };
    let fault = match length == width {
        true => "is as long as the rows next to it, but is not written like them".into(),
        false => format!("has {}, but the rows next to it have {width}", counted(length, "letter")),
    };
    let remedy = format!("If it is a row, correct it; if it is {other}, put a blank line between it and the grid");
    Err(Error::at(line.number(), format!("{} {fault}. {remedy}", quote(text))))
}

/// Whether more of these words lie in the grid once some text is added as its first or last row.
fn adds_words(grid: &Grid, text: &str, is_first: bool, words: &[&str]) -> bool {
    let mut builder = GridBuilder::default();
    let added = if is_first { 0 } else { grid.rows() };
    for row in 0..=grid.rows() {
        if row == added {
            builder.push_row(letters(text).filter(|letter| letter.starts_with(is_letter)).map(Some));
        }
        if row < grid.rows() {
            builder.push_row(grid.row(row));
        }
    }
    // A title may hold a listed word, but no word runs from it into the grid.
    let lower = text.to_lowercase();
    let crossing: Vec<&str> = words.iter().copied().filter(|word| !lower.contains(&word.to_lowercase())).collect();
    builder.finish().is_ok_and(|larger| count_in(&larger, &crossing) > count_in(grid, &crossing))
}

/// Two letters in one cell are a slip as often as a tile, if nothing else in the grid is like them.
fn note_odd_tile(lines: &[Line], block: &Block, grid: &Grid, notes: &mut Vec<String>) {
    let mut long = grid.tiles().map(|(_, text)| text).filter(|text| letters(text).nth(1).is_some());
    if let (Some(only), None) = (long.next(), long.next())
        && Case::of(only) != Case::Title
        && !only.eq_ignore_ascii_case("qu")
        && let Some(line) = lines[block.lines.clone()].iter().find(|line| line.body().contains(only))
        && line.form.cut != Cut::Plain
    {
        notes.push(format!("Line {} has {} in one cell; it is read as one tile.", line.number, quote(only)));
    }
}
