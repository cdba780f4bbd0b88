//! Reads the puzzles of a text: proposes blocks, chooses the grid, finds any further grids, and shares out the rest.

use std::ops::Range;

use super::block::{Block, Kind, propose};
use super::cells::build;
use super::edges::{Placed, place};
use super::evidence::{count_in, most_lie_in, words_on};
use super::form::Cut;
use super::list::{self, Fragment, Place};
use super::page::{Line, paragraphs, survey};
use super::size::{self, Promise};
use super::{Hints, key, vocabulary};
use crate::{Error, Grid, Puzzle};

/// What a block gains if all the words around it lie in it.
const EVIDENCE: i32 = 12;
/// By how much a later block must lead: where either could be the grid, the grid comes first.
const MARGIN: i32 = 2;
/// How many blocks are searched for words.
const CONTENDERS: usize = 8;
/// How many lines on each side of a block are taken as evidence.
const NEARBY: usize = 30;

pub(super) fn read(text: &str, hints: &Hints) -> Result<Vec<Puzzle>, Error> {
    let lines = survey(text);
    let blocks = propose(&lines);
    let chosen = choose(&lines, &blocks, hints)?;
    let best = place(&lines, &blocks, chosen, 0..lines.len())?;
    let (mut grids, mut keys) = (Vec::new(), Vec::new());
    find_more(&lines, &blocks, 0..best.start(), &best.grid, false, &mut grids, &mut keys)?;
    let mut later = Vec::new();
    find_more(
        &lines,
        &blocks,
        best.block.lines.end..lines.len(),
        &best.grid,
        best.promise.is_some(),
        &mut later,
        &mut keys,
    )?;
    grids.push(best);
    grids.append(&mut later);
    join_halves(&lines, &mut grids);
    share_out(&lines, grids, &keys)
}

/// The words in the text that follows a grid, unless that text holds another grid or anything doubtful.
pub(super) fn words_below(grid: &Grid, is_sized: bool, text: &str) -> Option<Vec<String>> {
    let lines = survey(text);
    let (mut grids, mut keys) = (Vec::new(), Vec::new());
    find_more(&lines, &propose(&lines), 0..lines.len(), grid, is_sized, &mut grids, &mut keys).ok()?;
    let listing = list::read(fragments(&lines, 0..lines.len(), Place::Below, &keys), grid).ok()?;
    (grids.is_empty() && listing.notes.is_empty()).then_some(listing.words)
}

/// The index of the block that is most like a grid.
fn choose(lines: &[Line], blocks: &[Block], hints: &Hints) -> Result<usize, Error> {
    let first_tall =
        blocks.iter().position(|block| block.lines.len() > 1 && !block.is_of_digits(lines)).unwrap_or(blocks.len());
    let first_start = blocks.get(first_tall).map_or(usize::MAX, |block| block.lines.start);
    let mut scores: Vec<(usize, i32)> =
        blocks.iter().map(|block| block.score(lines, block.lines.start <= first_start)).enumerate().collect();
    let top = scores.iter().map(|&(_, score)| score).max().unwrap_or(0);
    scores.retain(|&(_, score)| score + EVIDENCE + MARGIN >= top);
    scores.sort_by_key(|&(_, score)| -score);
    scores.truncate(CONTENDERS);
    if scores.len() > 1 || top < 1 {
        scores.iter_mut().for_each(|(index, score)| *score += support(lines, &blocks[*index], hints));
    }
    let top = scores.iter().map(|&(_, score)| score).max().unwrap_or(0);
    let good = scores.iter().filter(|&&(_, score)| score >= 1 && score + MARGIN >= top);
    let earliest = good.clone().map(|&(index, _)| &blocks[index].lines).min_by_key(|block| block.start);
    // Rival readings of the same lines are ranked by score alone.
    let rivals = good.filter(|&&(index, _)| earliest.is_some_and(|first| blocks[index].lines.start < first.end));
    match rivals.min_by_key(|&&(index, score)| (-score, index)) {
        Some(&(index, _)) => Ok(index),
        None => Err(no_grid(lines, blocks, scores.first().map(|&(index, _)| index))),
    }
}

fn no_grid(lines: &[Line], blocks: &[Block], likeliest: Option<usize>) -> Error {
    match lines {
        [] => Error::new("there is no grid: the input is empty"),
        [.., last] if lines.iter().all(|line| size::numbers(line.text).is_some()) => {
            Error::at(last.number(), "there is no grid after the size line")
        }
        _ => match likeliest.map(|index| place(lines, blocks, index, 0..lines.len())) {
            Some(Err(error)) => {
                let message = format!("no grid was found: no lines are rows of equal length ({error})");
                Error::new(message)
            }
            _ => Error::new("no grid was found: no lines are rows of equal length, packed (CAT) or parted (C A T)"),
        },
    }
}

/// How far the words around a block, or those asked for, bear it out.
fn support(lines: &[Line], block: &Block, hints: &Hints) -> i32 {
    let Ok(grid) = build(lines, block, &mut Vec::new()) else { return 0 };
    // A word that is a whole row says nothing about which of the two is the list.
    let rows = &lines[block.lines.clone()];
    let is_row = |word: &&str| rows.iter().take(200).any(|line| line.body().eq_ignore_ascii_case(word));
    let share = |mut words: Vec<&str>| {
        words.retain(|word| !is_row(word));
        (EVIDENCE as usize * count_in(&grid, &words) / words.len().max(1)) as i32
    };
    let below = words_on(lines[block.lines.end..].iter().take(NEARBY));
    let above = words_on(lines[..block.lines.start].iter().rev().take(NEARBY));
    let beside = rows.iter().take(NEARBY).flat_map(Line::margins).map(str::trim).filter(|text| text.len() > 2);
    let beside = beside.filter(|_| block.kind == Kind::Packed).collect();
    let asked: Vec<&str> = hints.words.iter().take(NEARBY).map(String::as_str).collect();
    // One or two words asked for must not change how a file is read.
    let most_for_asked = if asked.len() > 2 { EVIDENCE } else { 0 };
    share(below).max(share(above)).max(share(beside)).max(if most_for_asked > 0 { share(asked) } else { 0 })
}

/// Finds the further grids, and the answer keys, among some lines.
fn find_more(
    lines: &[Line],
    blocks: &[Block],
    within: Range<usize>,
    main: &Grid,
    is_sized: bool,
    grids: &mut Vec<Placed>,
    keys: &mut Vec<Range<usize>>,
) -> Result<(), Error> {
    let mut next_block = blocks.partition_point(|block| block.lines.start < within.start);
    let (mut at, mut floor, mut keyed) = (within.start, within.start, 0);
    while at < within.end {
        let last = grids.last().map_or(main, |placed| &placed.grid);
        // A key follows its grid, or all the keys follow all the grids.
        let owners = [Some(last), (!grids.is_empty()).then_some(main), grids.get(keyed).map(|placed| &placed.grid)];
        let lengths = owners.map(|grid| grid.map_or(0, |grid| key::length(lines, at..within.end, grid)));
        if let Some((owner, length)) = lengths.into_iter().enumerate().find(|&(_, length)| length > 0) {
            let has_own_size = Promise::above(lines, floor, at).filter(|size| size.numbers.len() > 1 || is_sized);
            if has_own_size.is_none() || lines[at].form.cut != Cut::Plain {
                keys.push(has_own_size.map_or(at, |size| size.lines.start)..at + length);
                keyed += usize::from(owner == 2);
                (at, floor) = (at + length, at + length);
                continue;
            }
        }
        next_block += blocks[next_block..].iter().take_while(|block| block.lines.start < at).count();
        let starting_here = blocks[next_block..].iter().take_while(|block| block.lines.start == at).count();
        let is_grid = |&index: &usize| {
            blocks[index].lines.end <= within.end
                && stands_alone(lines, &blocks[index], floor..within.end, last, is_sized)
        };
        match (next_block..next_block + starting_here).find(is_grid) {
            Some(index) => {
                let placed = place(lines, blocks, index, floor..within.end)?;
                floor = placed.block.lines.end;
                at = floor.max(at + 1);
                grids.push(placed);
            }
            None => at += 1,
        }
    }
    Ok(())
}

/// Whether a block is the grid of another puzzle, and not text that belongs to `other`.
fn stands_alone(lines: &[Line], block: &Block, free: Range<usize>, other: &Grid, needs_size: bool) -> bool {
    let (rows, own) = (block.lines.len(), &lines[block.lines.clone()]);
    if own[0].form.cut == Cut::Plain {
        return true;
    }
    if rows < 2 || block.width < 2 {
        return false;
    }
    let is_sized = Promise::above(lines, free.start, block.lines.start).is_some_and(|size| {
        size.rows(block.width)
            .is_some_and(|promised| promised <= rows && (size.numbers.len() > 1 || promised == block.width))
    });
    let same_size = (rows, block.width) == (other.rows(), other.columns());
    let side = rows.min(block.width);
    // Searching a vast grid for each small block would take too long, and such blocks are words.
    let is_list = || {
        let mut words = words_on(own);
        words.retain(|word| {
            block.kind == Kind::Separated
                || !super::letters::is_gibberish(word)
                || word.chars().any(|c| !word.starts_with(c))
        });
        other.size().cells() > 10_000 * rows * block.width || most_lie_in(other, &words)
    };
    let has_own_list = || {
        let below = paragraphs(lines, block.lines.end..free.end.min(block.lines.end + NEARBY)).take(2);
        let above =
            paragraphs(lines, free.start.max(block.lines.start.saturating_sub(NEARBY))..block.lines.start).last();
        let grid = build(lines, block, &mut Vec::new());
        grid.is_ok_and(|grid| below.chain(above).any(|text| most_lie_in(&grid, &words_on(&lines[text]))))
    };
    let other_of_digits = || other.row(0).flatten().take(40).all(|cell| cell.starts_with(|c: char| c.is_ascii_digit()));
    match block.kind {
        Kind::Separated => {
            let is_even = own.iter().filter(|line| line.cells() == block.width).count() * 3 >= rows * 2;
            let is_shape = || {
                side > 3
                    && build(lines, block, &mut Vec::new()).is_ok_and(|_| {
                        own.iter().any(|line| line.indent() != own[0].indent() || line.form.cut == Cut::Delimited)
                    })
            };
            let is_table = own.iter().all(|line| line.form.beside) && side < 5;
            block.is_firm(lines)
                && !is_table
                && (!block.is_of_digits(lines) || other_of_digits())
                && (is_even || is_shape())
                && (same_size || !is_list())
        }
        Kind::Packed | Kind::Shaped => {
            let is_filler = side >= 3 && block.is_gibberish(lines) || side >= 6 && !block.is_wordlike(lines);
            let is_apart = || side >= 5 || is_sized || block.touching(lines) == (0, false);
            let could_be =
                (is_sized || !needs_size || same_size && side >= 5) && own[0].form.firm | (side >= 5) && is_apart();
            let by_shape = (is_filler && (side >= 5 || (same_size && free.start < block.lines.start)))
                || (is_sized
                    && needs_size
                    && (is_filler
                        || Promise::above(lines, free.start, block.lines.start)
                            .is_some_and(|size| size.numbers.len() > 1)));
            could_be
                && ((by_shape && !is_list())
                    || ((is_filler || same_size || is_sized || side >= 4)
                        && has_own_list()
                        && (is_filler || !is_list())))
        }
        Kind::Folded => false,
    }
}

/// Joins two grids that only a blank line parts, if words of the list run from one into the other.
fn join_halves(lines: &[Line], grids: &mut Vec<Placed>) {
    let [upper, lower] = &grids[..] else { return };
    if upper.block.lines.end != lower.block.lines.start
        || upper.block.kind != lower.block.kind
        || upper.block.width != lower.block.width
    {
        return;
    }
    let whole = Block { lines: upper.block.lines.start..lower.block.lines.end, ..upper.block.clone() };
    let rows = &lines[whole.lines.clone()];
    let mut words = words_on(lines[whole.lines.end..].iter().chain(&lines[..whole.lines.start]));
    words.extend(rows.iter().take(NEARBY).flat_map(Line::margins).map(|text| text.trim_matches([' ', '\t', ',', ';'])));
    words.retain(|word| word.len() > 3);
    let mut notes = Vec::new();
    let Ok(grid) = build(lines, &whole, &mut notes) else { return };
    if count_in(&grid, &words) > count_in(&upper.grid, &words) + count_in(&lower.grid, &words) {
        notes.push(format!(
            "The blank line before line {} is inside the grid; it is skipped.",
            lines[lower.block.lines.start].number
        ));
        *grids = vec![Placed { block: whole, grid, promise: upper.promise.clone(), notes }];
    }
}

/// Gives each grid the text around it.
fn share_out(lines: &[Line], grids: Vec<Placed>, keys: &[Range<usize>]) -> Result<Vec<Puzzle>, Error> {
    let mut puzzles = Vec::with_capacity(grids.len());
    let mut start = 0;
    let mut grids = grids.into_iter().peekable();
    while let Some(placed) = grids.next() {
        let below = placed.block.lines.end;
        let end = match grids.peek() {
            Some(next) => {
                let has_list_above = most_lie_in(&placed.grid, &words_on(lines[start..placed.start()].iter().rev()));
                parting(lines, below..next.start(), &placed.grid, &next.grid, has_list_above)
            }
            None => lines.len(),
        };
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
        let is_title = paragraph.len() == 1 && (index > 0 || vocabulary::mentions_puzzle(lines[paragraph.start].text));
        if in_lower > in_upper || (in_lower == in_upper && (lists_come_first || (in_upper == 0 && is_title))) {
            start = paragraph.start;
        } else {
            let last = paragraph.end - 1;
            return if start == between.end && vocabulary::mentions_puzzle(lines[last].text) { last } else { start };
        }
    }
    start
}

fn fragments<'a>(
    lines: &'a [Line<'a>],
    within: Range<usize>,
    place: Place,
    keys: &'a [Range<usize>],
) -> impl Iterator<Item = Fragment<'a>> {
    let start = within.start;
    let is_key =
        |index: usize| keys.get(keys.partition_point(|key| key.end <= index)).is_some_and(|key| key.contains(&index));
    within.filter(move |&index| !is_key(index)).map(move |index| Fragment {
        text: lines[index].text,
        line: lines[index].number(),
        place,
        opens: index == start || !lines[index].gap.is_none() || is_key(index - 1),
        underlined: lines.get(index + 1).is_some_and(|next| next.gap.ruled),
        before_key: is_key(index + 1),
    })
}

fn assemble(lines: &[Line], placed: Placed, within: Range<usize>, keys: &[Range<usize>]) -> Result<Puzzle, Error> {
    let above = within.start..placed.start();
    let Placed { block, grid, promise, mut notes } = placed;
    let has_margins = matches!(block.kind, Kind::Separated | Kind::Packed);
    let rows = &lines[block.lines.clone()];
    let beside = [0, 1].into_iter().flat_map(|side| {
        let texts = rows
            .iter()
            .filter(move |line| has_margins && line.form.beside)
            .map(move |line| (line, line.margins()[side]));
        let texts = texts.filter(|(_, text)| list::has_entry(text));
        texts.enumerate().map(|(index, (line, text))| Fragment {
            opens: index == 0,
            ..Fragment::new(text, line.number(), Place::Beside)
        })
    });
    let below = fragments(lines, block.lines.end..within.end, Place::Below, keys);
    let listing = list::read(fragments(lines, above.clone(), Place::Above, keys).chain(beside).chain(below), &grid)?;
    let (rows, columns) = (grid.rows(), grid.columns());
    let is_kept =
        |size: &Promise| size.is_kept(rows, columns) || size.is_kept_with_count(rows, columns, listing.words.len());
    // Numbers at the top, with a list between them and the grid, are its size only if they give one of its sides.
    let top = above.start + lines[above.clone()].iter().take_while(|line| size::numbers(line.text).is_some()).count();
    let distant = Promise::above(lines, above.start, top)
        .filter(|size| size.numbers.len() > 1 && size.numbers.contains(&columns));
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
    notes.extend(listing.notes);
    Ok(Puzzle { title: listing.title, grid, words: listing.words, notes })
}
