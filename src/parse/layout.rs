//! Reads the puzzles of a text: proposes blocks, chooses the grid, finds any further grids, and shares out the rest.

use super::block::{Block, Kind, propose};
use super::cells::build;
use super::edges::place;
use super::evidence::{NEARBY, count_in, words_on};
use super::lines::{Line, survey};
use super::list::{self, Place};
use super::others::{Others, join_halves};
use super::{Hints, share, size};
use crate::{Error, Grid, Puzzle};

/// What a block gains if all the words around it lie in it.
const EVIDENCE: i32 = 12;
/// By how much a later block must lead: where either could be the grid, the grid comes first.
const MARGIN: i32 = 2;
/// How many blocks are searched for words.
const CONTENDERS: usize = 8;

pub(super) fn read(text: &str, hints: &Hints) -> Result<Vec<Puzzle>, Error> {
    let lines = survey(text);
    let blocks = propose(&lines);
    let best = place(&lines, &blocks, choose(&lines, &blocks, hints)?, 0..lines.len())?;
    let Others { mut grids, mut keys } = Others::find(&lines, &blocks, 0..best.start(), &best.grid, false)?;
    let below = Others::find(&lines, &blocks, best.block.lines.end..lines.len(), &best.grid, best.promise.is_some())?;
    grids.extend([best].into_iter().chain(below.grids));
    keys.extend(below.keys);
    join_halves(&lines, &mut grids);
    share::puzzles(&lines, grids, &keys)
}

/// The words in the text that follows a grid, unless that text holds another grid or anything doubtful.
pub(super) fn words_below(grid: &Grid, is_sized: bool, text: &str) -> Option<Vec<String>> {
    let lines = survey(text);
    let others = Others::find(&lines, &propose(&lines), 0..lines.len(), grid, is_sized).ok()?;
    let listing = list::read(share::fragments(&lines, 0..lines.len(), Place::Below, &others.keys), grid).ok()?;
    (others.grids.is_empty() && listing.notes.is_empty()).then_some(listing.words)
}

/// The index of the block that is most like a grid.
fn choose(lines: &[Line], blocks: &[Block], hints: &Hints) -> Result<usize, Error> {
    // A number further down than the first block of letters may be a count of words, and not a size.
    let first = blocks.iter().find(|block| block.lines.len() > 1 && !block.is_of_digits(lines));
    let is_first = |block: &Block| first.is_none_or(|first| block.lines.start <= first.lines.start);
    let mut scores: Vec<(usize, i32)> =
        blocks.iter().map(|block| block.score(lines, is_first(block))).enumerate().collect();
    let top = |scores: &[(usize, i32)]| scores.iter().map(|&(_, score)| score).max().unwrap_or(0);
    let by_shape = top(&scores);
    scores.retain(|&(_, score)| score + EVIDENCE + MARGIN >= by_shape);
    scores.sort_by_key(|&(_, score)| -score);
    scores.truncate(CONTENDERS);
    if scores.len() > 1 || by_shape < 1 {
        scores.iter_mut().for_each(|(index, score)| *score += support(lines, &blocks[*index], hints));
    }
    let least = (top(&scores) - MARGIN).max(1);
    let good = scores.iter().filter(|&&(_, score)| score >= least);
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
            Some(Err(error)) => super::prefixed(&error, error.line(), "no grid was found: "),
            _ => Error::new("no grid was found: no lines are rows of equal length, packed (CAT) or parted (C A T)"),
        },
    }
}

/// How far the words around a block, or those asked for, bear it out.
fn support(lines: &[Line], block: &Block, hints: &Hints) -> i32 {
    let Ok(grid) = build(lines, block, &mut Vec::new()) else { return 0 };
    let rows = &lines[block.lines.clone()];
    // A word that is a whole row says nothing about which of the two is the list.
    let is_row = |word: &&str| rows.iter().take(200).any(|line| line.body().eq_ignore_ascii_case(word));
    let share = |mut words: Vec<&str>| {
        words.retain(|word| !is_row(word));
        (EVIDENCE as usize * count_in(&grid, &words) / words.len().max(1)) as i32
    };
    let below = words_on(lines[block.lines.end..].iter().take(NEARBY));
    let above = words_on(lines[..block.lines.start].iter().rev().take(NEARBY));
    let margins = rows.iter().take(NEARBY).flat_map(Line::margins).map(|text| text.trim_matches([' ', '\t', ',', ';']));
    let beside = margins.filter(|text| block.kind == Kind::Packed && text.len() > 2).collect();
    // One or two words asked for must not change how a file is read.
    let asked = hints.words.iter().take(if hints.words.len() > 2 { NEARBY } else { 0 }).map(String::as_str).collect();
    [below, above, beside, asked].into_iter().map(share).max().unwrap_or(0)
}
