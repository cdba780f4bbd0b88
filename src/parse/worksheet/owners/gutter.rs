//! Parts the lists of two puzzles that stand side by side, where they have run together as one block.

use super::block::ClaimedText;
use crate::parse::page::Piece;
use crate::parse::worksheet::evidence::{FEWEST_IN_LIST, SAMPLE_WORDS, Tally};
use crate::parse::worksheet::grids::Candidate;
use crate::parse::worksheet::lines::are_level;

/// The block, cut at each gutter that has one puzzle's words on the left and the other's on the right. One list may
/// run under both grids instead, and then it stays whole.
pub(super) fn part<'a>(mut block: ClaimedText<'a>, puzzles: &[&Candidate]) -> Vec<ClaimedText<'a>> {
    let mut puzzles = puzzles.to_vec();
    puzzles.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    let mut parts = Vec::new();
    for (index, left) in puzzles.iter().enumerate() {
        let is_beside = |right: &&&Candidate| left.area.x1 <= right.area.x0 && are_level(left.area, right.area);
        let Some(right) = puzzles[index..].iter().find(is_beside) else { continue };
        let gutter = left.area.x1.midpoint(right.area.x0);
        let sides: (Vec<&Piece>, Vec<&Piece>) = block.pieces.iter().partition(|piece| piece.area.center().x < gutter);
        let (Some(first), Some(rest)) = (ClaimedText::of(block.page, sides.0), ClaimedText::of(block.page, sides.1))
        else {
            continue;
        };
        if is_rather_of(&first, left, right) && is_rather_of(&rest, right, left) {
            parts.push(first);
            block = rest;
        }
    }
    parts.push(block);
    parts
}

/// Whether clearly more of a block's words lie in one grid than in the `other`.
fn is_rather_of(block: &ClaimedText, grid: &Candidate, other: &Candidate) -> bool {
    /// Puzzles on one theme share some of their words, and two versions of one puzzle nearly all.
    const MOST_SHARED: f64 = 0.6;
    let words: Vec<&str> = block.words().map(|(_, word)| word).take(SAMPLE_WORDS).collect();
    let [own, others] = [grid, other].map(|it| Tally::of(&it.grid, &words).found);
    own >= FEWEST_IN_LIST && (others as f64) <= MOST_SHARED * own as f64
}
