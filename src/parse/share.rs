//! Gives each grid the text above, beside and below it, and holds it to its size line.

use std::ops::Range;

use super::block::Kind;
use super::edges::Placed;
use super::evidence::{NEARBY, count_in, most_lie_in, words_on};
use super::lines::{Line, paragraphs};
use super::list::{self, Fragment, Place};
use super::size::{self, Promise};
use super::vocabulary;
use crate::{Error, Grid, Puzzle};

pub(super) fn puzzles(lines: &[Line], grids: Vec<Placed>, keys: &[Range<usize>]) -> Result<Vec<Puzzle>, Error> {
    let mut puzzles = Vec::with_capacity(grids.len());
    let mut start = 0;
    let mut grids = grids.into_iter().peekable();
    while let Some(placed) = grids.next() {
        let end = grids.peek().map_or(lines.len(), |next| {
            let above = words_on(lines[start..placed.start()].iter().rev());
            let lists_come_first = above.len() > 1 && most_lie_in(&placed.grid, &above);
            parting(lines, placed.block.lines.end..next.start(), &placed.grid, &next.grid, lists_come_first)
        });
        puzzles.push(assemble(lines, placed, start..end, keys)?);
        start = end;
    }
    Ok(puzzles)
}

/// Where, in the text between two grids, the second puzzle starts.
fn parting(lines: &[Line], between: Range<usize>, upper: &Grid, lower: &Grid, lists_come_first: bool) -> usize {
    let all: Vec<Range<usize>> = paragraphs(lines, between.clone()).collect();
    let mut start = between.end;
    for (index, paragraph) in all.iter().enumerate().rev().take(NEARBY) {
        let words = words_on(&lines[paragraph.clone()]);
        let (in_upper, in_lower) = (count_in(upper, &words), count_in(lower, &words));
        let last = &lines[paragraph.end - 1];
        let names_next = vocabulary::mentions_puzzle(last.text) && last.text.contains([' ', ':']);
        let is_title = paragraph.len() == 1 && (index > 0 || names_next);
        let is_lower = match lists_come_first {
            true => in_lower >= in_upper,
            false => (in_upper == 0 && is_title) || (in_lower > in_upper && in_lower * 2 > words.len()),
        };
        if !is_lower {
            return if start == between.end && names_next { paragraph.end - 1 } else { start };
        }
        start = paragraph.start;
    }
    start
}

/// Some lines as the list reader takes them, without the answer keys among them.
pub(super) fn fragments<'a>(
    lines: &'a [Line<'a>],
    within: Range<usize>,
    place: Place,
    keys: &'a [Range<usize>],
) -> impl Iterator<Item = Fragment<'a>> {
    let start = within.start;
    let is_key = |index| keys.get(keys.partition_point(|key| key.end <= index)).is_some_and(|key| key.contains(&index));
    within.filter(move |&index| !is_key(index)).map(move |index| Fragment {
        opens: index == start || !lines[index].gap.is_none() || is_key(index - 1),
        underlined: lines.get(index + 1).is_some_and(|next| next.gap.ruled),
        before_key: is_key(index + 1),
        ..Fragment::new(lines[index].text, lines[index].number(), place)
    })
}

/// The text to the left of some rows, and then that to the right.
fn beside<'a>(rows: &'a [Line<'a>]) -> impl Iterator<Item = Fragment<'a>> {
    [0, 1].into_iter().flat_map(move |side| {
        let texts = rows.iter().filter(|line| line.form.beside).map(move |line| (line.margins()[side], line.number()));
        let texts = texts.filter(|(text, _)| list::has_entry(text)).enumerate();
        texts.map(|(index, (text, line))| Fragment { opens: index == 0, ..Fragment::new(text, line, Place::Beside) })
    })
}

fn assemble(lines: &[Line], placed: Placed, within: Range<usize>, keys: &[Range<usize>]) -> Result<Puzzle, Error> {
    let above = within.start..placed.start();
    let Placed { block, grid, promise, mut notes } = placed;
    let has_margins = matches!(block.kind, Kind::Separated | Kind::Packed);
    let text = fragments(lines, above.clone(), Place::Above, keys)
        .chain(beside(if has_margins { &lines[block.lines.clone()] } else { &[] }))
        .chain(fragments(lines, block.lines.end..within.end, Place::Below, keys));
    let listing = list::read(text, &grid)?;

    let (rows, columns) = (grid.rows(), grid.columns());
    // Numbers at the top, with a list between them and the grid, are its size only if they give its width.
    let top = above.start + lines[above.clone()].iter().take_while(|line| size::numbers(line.text).is_some()).count();
    let distant = Promise::above(lines, above.start, top)
        .filter(|size| size.numbers.len() > 1 && size.numbers.contains(&columns));
    let is_kept =
        |size: &Promise| size.is_kept(rows, columns) || size.is_kept_with_count(rows, columns, listing.words.len());
    if let Some(size) = promise.or(distant).filter(|size| !is_kept(size)) {
        let is_page_number = matches!(size.numbers[..], [only] if only.abs_diff(rows) > 2 && only != columns);
        if !is_page_number || lines[size.lines.end].gap.is_none() {
            return Err(size.broken(lines, rows, columns));
        }
        notes.push(format!(
            "The number on line {} is not the grid's size; it is skipped.",
            lines[size.lines.start].number
        ));
    }
    let last_above = above.last().map(|index| &lines[index]).filter(|line| !vocabulary::is_heading(line.text));
    if let Some(line) =
        last_above.filter(|line| block.could_hold(lines, line) && !listing.words.iter().any(|word| word == line.body()))
    {
        notes.push(format!("Line {} is as long as a row, but is read as a title.", line.number));
    }
    notes.extend(listing.notes);
    Ok(Puzzle { title: listing.title, notes, ..Puzzle::new(grid, listing.words) })
}
