//! The textbook line search: from every cell, in every direction, read on while the cells spell the word.
//!
//! It takes any word and any tiles, so it serves wherever the quicker scans cannot.

use std::ops::Range;

use super::Hit;
use crate::search::Rules;
use crate::search::board::Board;
use crate::search::word::Word;

/// The hits that start at these indices, in order.
pub(super) fn hits(board: &Board, rules: &Rules, word: &(impl Word + ?Sized), starts: Range<usize>) -> Vec<Hit> {
    let mut hits = Vec::new();
    for index in starts.filter(|&index| word.advance(0, board, index).is_some()) {
        let start = board.position(index);
        for direction in rules.directions.iter() {
            if board.spells(start, direction, rules.wrap, word).is_some() {
                hits.push(Hit::new(index, direction));
            }
        }
    }
    hits
}
