//! Finds what else a text holds once its best grid is known: answer keys, and the grids of further puzzles.

use std::ops::Range;

use super::block::{Block, Kind};
use super::cells::build;
use super::edges::{Placed, note_blank_line, place};
use super::evidence::{NEARBY, count_in, is_of_digits, most_lie_in, words_on};
use super::form::Cut;
use super::key;
use super::lines::{Line, paragraphs};
use super::size::Promise;
use crate::{Error, Grid};

#[derive(Default)]
pub(super) struct Others {
    pub grids: Vec<Placed>,
    /// The lines of each answer key, in order.
    pub keys: Vec<Range<usize>>,
}

impl Others {
    /// Looks among some lines. `is_sized` says that the main grid has a size line, so others are expected to.
    pub fn find(
        lines: &[Line],
        blocks: &[Block],
        within: Range<usize>,
        main: &Grid,
        is_sized: bool,
    ) -> Result<Self, Error> {
        let mut found = Self::default();
        let mut next_block = blocks.partition_point(|block| block.lines.start < within.start);
        let (mut at, mut floor, mut keyed) = (within.start, within.start, 0);
        while at < within.end {
            let last = found.grids.last().map_or(main, |placed| &placed.grid);
            // A key follows its grid, or all the keys follow all the grids.
            let awaiting = found.grids.get(keyed).map(|placed| &placed.grid);
            let owners = [Some(last), awaiting.map(|_| main), awaiting];
            let lengths = owners.map(|grid| grid.map_or(0, |grid| key::length(lines, at..within.end, grid)));
            if let Some(owner) =
                lengths.iter().position(|&length| length > 0).filter(|_| lines[at].form.cut != Cut::Plain)
            {
                let size = Promise::above(lines, floor, at).filter(|size| is_sized || size.numbers.len() > 1);
                found.keys.push(size.map_or(at, |size| size.lines.start)..at + lengths[owner]);
                keyed += usize::from(owner == 2);
                at += lengths[owner];
                floor = at;
                continue;
            }
            next_block += blocks[next_block..].iter().take_while(|block| block.lines.start < at).count();
            let mut starting_here = (next_block..blocks.len()).take_while(|&index| blocks[index].lines.start == at);
            let free = floor..within.end;
            let rival = |index: usize| Rival { lines, block: &blocks[index], free: free.clone(), other: last };
            let placed = starting_here.find(|&index| rival(index).is_puzzle(is_sized)).and_then(|index| {
                // A few odd words in a long list can pass for filler, but not for a sound grid.
                let is_faint = blocks[index].kind == Kind::Packed
                    && rival(index).side() < 8
                    && blocks[index].width != last.columns();
                Some(place(lines, blocks, index, free.clone())).filter(|placed| placed.is_ok() || !is_faint)
            });
            match placed.transpose()? {
                Some(placed) => {
                    floor = placed.block.lines.end;
                    at = floor.max(at + 1);
                    found.grids.push(placed);
                }
                None => at += 1,
            }
        }
        Ok(found)
    }
}

/// A block that may be the grid of another puzzle, or text that belongs to `other`.
struct Rival<'a> {
    lines: &'a [Line<'a>],
    block: &'a Block,
    free: Range<usize>,
    other: &'a Grid,
}

impl Rival<'_> {
    fn rows(&self) -> &[Line<'_>] {
        &self.lines[self.block.lines.clone()]
    }

    fn side(&self) -> usize {
        self.block.lines.len().min(self.block.width)
    }

    fn is_same_size(&self) -> bool {
        (self.block.lines.len(), self.block.width) == (self.other.rows(), self.other.columns())
    }

    fn is_puzzle(&self, needs_size: bool) -> bool {
        match self.block.kind {
            _ if self.block.lines.end > self.free.end => false,
            _ if self.rows()[0].form.cut == Cut::Plain => true,
            _ if self.side() < 2 => false,
            Kind::Separated => self.is_separated_puzzle(),
            Kind::Packed | Kind::Shaped => self.is_packed_puzzle(needs_size),
            Kind::Folded => false,
        }
    }

    /// Separated letters are a grid, unless they are words spelled out or a table of places.
    fn is_separated_puzzle(&self) -> bool {
        let (rows, block) = (self.rows(), self.block);
        let is_even = rows.iter().filter(|line| line.cells() == block.width).count() * 3 >= rows.len() * 2;
        let is_shape = self.side() > 3 && block.is_outlined(self.lines);
        let is_table = (self.side() < 5 && rows.iter().all(|line| line.form.beside))
            || (block.is_of_digits(self.lines) && !is_of_digits(self.other));
        block.is_firm(self.lines) && !is_table && (is_even || is_shape) && (self.is_same_size() || !self.is_list())
    }

    /// Packed lines are words, unless they are filler, have a size line, or have a list of their own.
    fn is_packed_puzzle(&self, needs_size: bool) -> bool {
        let (lines, block, side) = (self.lines, self.block, self.side());
        let promise = Promise::above(lines, self.free.start, block.lines.start);
        let has_both_sides = promise.as_ref().is_some_and(|size| size.numbers.len() > 1);
        let promised = promise.and_then(|size| size.rows(block.width)).filter(|&rows| rows <= block.lines.len());
        let is_sized = promised.is_some_and(|rows| has_both_sides || rows == block.width);
        let is_large = side >= 5;
        let is_clear = is_large
            || is_sized
            || self.is_same_size()
            || (self.rows()[0].form.firm && block.touching(lines) == (0, false));
        if !is_clear || (needs_size && !is_sized && !(is_large && self.is_same_size())) {
            return false;
        }
        let is_filler = (side >= 3 && block.is_gibberish(lines)) || (side >= 6 && !block.is_wordlike(lines));
        let follows_list = self.free.start < block.lines.start;
        let by_shape = match is_filler {
            true => is_large || is_sized || (self.is_same_size() && follows_list),
            false => (is_sized && has_both_sides) || (self.is_same_size() && side >= 8),
        };
        let is_worth_asking = is_filler || is_sized || self.is_same_size() || side >= 4;
        (by_shape && ((is_filler && self.is_same_size() && side >= 8) || !self.is_list()))
            || (is_worth_asking && self.has_own_list() && (is_filler || !self.is_list()))
    }

    fn is_list(&self) -> bool {
        let mut words = words_on(self.rows());
        words.retain(|word| word.chars().any(|letter| !word.starts_with(letter)));
        // Searching a vast grid for each small block would take too long, and such blocks are words.
        self.other.size().cells() > 10_000 * self.block.lines.len() * self.block.width
            || most_lie_in(self.other, &words)
    }

    fn has_own_list(&self) -> bool {
        let Range { start, end } = self.block.lines;
        let below = paragraphs(self.lines, end..self.free.end.min(end + NEARBY)).take(2);
        let above = paragraphs(self.lines, self.free.start.max(start.saturating_sub(NEARBY))..start).last();
        // Words that repeat a row are a list listed again as likely as a list of this block.
        let is_own = |grid: &Grid, words: &[&str]| most_lie_in(grid, words) && !most_lie_in(self.other, words);
        let is_small = self.other.size().cells() <= 10_000 * (end - start) * self.block.width;
        is_small
            && build(self.lines, self.block, &mut Vec::new())
                .is_ok_and(|grid| below.chain(above).any(|text| is_own(&grid, &words_on(&self.lines[text]))))
    }
}

/// Joins two grids that only a blank line parts, if words of the list run from one into the other.
pub(super) fn join_halves(lines: &[Line], grids: &mut Vec<Placed>) {
    let [upper, lower] = &grids[..] else { return };
    let (top, bottom) = (&upper.block, &lower.block);
    if top.lines.end != bottom.lines.start || top.kind != bottom.kind || top.width != bottom.width {
        return;
    }
    let whole = Block { lines: top.lines.start..bottom.lines.end, ..top.clone() };
    let margins = lines[whole.lines.clone()].iter().take(NEARBY).flat_map(Line::margins);
    let mut words = words_on(lines[whole.lines.end..].iter().chain(&lines[..whole.lines.start]));
    words.extend(margins.map(|text| text.trim_matches([' ', '\t', ',', ';'])));
    words.retain(|word| word.len() > 3);
    let mut notes = Vec::new();
    let Ok(grid) = build(lines, &whole, &mut notes) else { return };
    // A list is of the grid next to it, so words that are only in the other half show that it is one grid too.
    if count_in(&grid, &words) > count_in(&upper.grid, &words).max(count_in(&lower.grid, &words))
        && (whole.lines.start <= 2
            || whole.lines.end == lines.len()
            || count_in(&upper.grid, &words_on(&lines[..whole.lines.start])) == 0)
    {
        note_blank_line(&lines[bottom.lines.start], &mut notes);
        *grids = vec![Placed { block: whole, grid, promise: upper.promise.clone(), notes }];
    }
}
