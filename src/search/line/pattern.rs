//! Finds a pattern on straight lines: a vector scan for a few of its known letters, then a reading of each line left.

use std::ops::{ControlFlow, Range};

use super::repeats::PatternRepeats;
use super::{Hit, in_order, simple, starts_near_edge, vector};
use crate::Match;
use crate::search::board::Board;
use crate::search::pattern::Compiled;
use crate::search::word::Word;
use crate::search::{Rules, set_bits};

/// Hands each match to `sink`, until it breaks.
pub(in crate::search) fn each(
    board: &Board,
    rules: &Rules,
    pattern: &Compiled,
    sink: &mut dyn FnMut(Match) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if pattern.is_impossible {
        return ControlFlow::Continue(());
    }
    let mut repeats = PatternRepeats::new(board, rules, pattern);
    in_order(board, |band| hits(board, rules, pattern, band), &mut |hit| match hit.line(board, rules, pattern) {
        Some(line) if repeats.is_new(&line) => sink(line),
        _ => ControlFlow::Continue(()),
    })
}

/// The hits that start in a band, in order.
fn hits(board: &Board, rules: &Rules, pattern: &Compiled, band: Range<usize>) -> Vec<Hit> {
    let known = &pattern.known[..pattern.known.len().min(vector::PROBES)];
    let Some(&(last_place, _)) = known.last() else { return simple::hits(board, rules, pattern, band) };
    let mut hits = Vec::new();
    vector::probe(board, rules.directions, known, band.clone(), &mut |first, lanes, direction| {
        hits.extend(set_bits(lanes).map(|lane| Hit::new(first + lane, direction)));
    });
    if rules.wrap {
        for direction in rules.directions.iter() {
            let starts = starts_near_edge(board, band.clone(), direction, last_place + 1);
            hits.extend(starts.map(|start| Hit::new(board.index(start), direction)));
        }
    }
    // Where the pattern opens with a blank, the scan may start a line on a border, which has no position.
    hits.retain(|hit| pattern.advance(0, board, hit.index()).is_some() && hit.line(board, rules, pattern).is_some());
    hits.sort_unstable();
    hits.dedup();
    hits
}
