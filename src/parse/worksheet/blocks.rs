//! Groups pieces into blocks: the paragraphs, lists and tables that a reader sees as one thing.

use std::collections::HashMap;
use std::ops::Range;

use super::lines::{share_a_column, share_a_line, vertical_gap};
use crate::parse::page::Piece;

/// How many lines up a piece's neighbour may be: columns on paper need not keep in step.
const LINES_BACK: usize = 4;
/// How many pieces of one of those lines are looked at.
const PIECES_ACROSS: usize = 4;
/// The space between the lines of a paragraph on paper, at most, in heights of its capitals.
pub(super) const LINE_SPACE: f64 = 1.8;
/// The widest space between the lines of a printed list, in heights of a line.
pub(in crate::parse) const WIDEST_PRINTED_SPACE: f64 = 5.0;

/// The pieces of each line, for pieces in reading order.
pub(super) fn lines(pieces: &[&Piece]) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |line: &[&Piece]| {
        end += line.len();
        end - line.len()..end
    };
    pieces.chunk_by(|a, b| share_a_line(a.area, b.area)).map(range).collect()
}

/// Pairs of pieces of which the first stands over the second, a few lines up at most.
pub(super) fn stacked(pieces: &[&Piece]) -> Vec<(usize, usize)> {
    let (lines, mut pairs) = (lines(pieces), Vec::new());
    for (number, line) in lines.iter().enumerate() {
        for lower in line.clone() {
            let area = pieces[lower].area;
            for above in lines[..number].iter().rev().take(LINES_BACK) {
                let first = above.start + pieces[above.clone()].partition_point(|piece| piece.area.x1 <= area.x0);
                let over = (first..above.end).take(PIECES_ACROSS).filter(|&it| share_a_column(pieces[it].area, area));
                let before = pairs.len();
                pairs.extend(over.map(|upper| (upper, lower)));
                if pairs.len() > before {
                    break;
                }
            }
        }
    }
    pairs
}

/// For each piece of one page, the first piece of its block.
///
/// Pieces join if they share a line or a list, or if the space between them is within `reach` of the upper one;
/// but only if `may_join` agrees.
pub(super) fn blocks(
    pieces: &[&Piece],
    reach: impl Fn(usize) -> f64,
    may_join: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let mut sets = DisjointSets((0..pieces.len()).collect());
    let is_near = |&(upper, lower): &(usize, usize)| {
        let gap = vertical_gap(pieces[upper].area, pieces[lower].area);
        share_a_line(pieces[upper].area, pieces[lower].area) || gap <= reach(upper)
    };
    let side_by_side = lines(pieces).into_iter().flat_map(|line| line.clone().zip(line.skip(1)));
    let mut last_of_group = HashMap::new();
    let grouped = (0..pieces.len()).filter_map(|it| Some((last_of_group.insert(pieces[it].style.group?, it)?, it)));
    for (first, second) in stacked(pieces).into_iter().filter(is_near).chain(side_by_side).chain(grouped) {
        if may_join(first, second) {
            sets.join(first, second);
        }
    }
    (0..pieces.len()).map(|piece| sets.first(piece)).collect()
}

/// Each element points to an earlier one of its set, or to itself.
struct DisjointSets(Vec<usize>);

impl DisjointSets {
    fn first(&mut self, mut element: usize) -> usize {
        while self.0[element] != element {
            self.0[element] = self.0[self.0[element]];
            element = self.0[element];
        }
        element
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first(a), self.first(b));
        self.0[a.max(b)] = a.min(b);
    }
}
