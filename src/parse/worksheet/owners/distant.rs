//! Finds the owners of lists that stand together far from their grids, as at the back of a book.

use std::collections::HashSet;

use super::block::ClaimedText;
use super::{FEWEST_CLAIMED, Sharing};
use crate::Grid;
use crate::parse::letters::letter_count;
use crate::parse::worksheet::evidence::{FEWEST_IN_LIST, lie_in, telling_length_among_many};

/// Such lists come roughly in the order of their puzzles. So only this many puzzles are asked on each side of the one
/// that got the list before.
const PUZZLES_ASKED: usize = 16;
/// A grid is searched for each block, which takes too long if it is larger than any in a book.
const MOST_CELLS: usize = 10_000;

impl Sharing<'_> {
    /// Asks the puzzles that have no list yet for the words of each block that stands by no grid.
    pub(super) fn find_distant_claims(&self, blocks: &mut [ClaimedText]) {
        let mut waiting = self.puzzles_without_list(blocks);
        waiting.retain(|&owner| self.owners[owner].grid.grid.size().cells() <= MOST_CELLS);
        let mut last_served: usize = 0;
        for block in blocks.iter_mut().filter(|block| !waiting.is_empty() && self.stands_by_no_grid(block)) {
            let (pieces, words): (Vec<usize>, Vec<&str>) = block.words().unzip();
            let turns = last_served.saturating_sub(PUZZLES_ASKED)..waiting.len().min(last_served + PUZZLES_ASKED + 1);
            let claim = |turn: usize| {
                let found = found_beyond_chance(&self.owners[waiting[turn]].grid.grid, &words)?;
                Some((turn, found.into_iter().map(|word| pieces[word]).collect()))
            };
            let claims: Vec<(usize, Vec<usize>)> = turns.filter_map(claim).collect();
            // A page of other titles may name a few of a grid's words.
            let claimed = claims.iter().map(|(_, pieces)| pieces).chain(block.claims.values());
            if claimed.flatten().collect::<HashSet<&usize>>().len() * 2 < block.pieces.len() {
                continue;
            }
            for (turn, pieces) in claims {
                block.claims.insert(waiting[turn], pieces);
                block.sure_claimants.push(waiting[turn]);
                last_served = turn;
            }
        }
    }

    fn puzzles_without_list(&self, blocks: &[ClaimedText]) -> Vec<usize> {
        let claims = blocks.iter().flat_map(|block| self.credible_claims(block));
        let with_list: HashSet<usize> =
            claims.filter(|(_, pieces)| pieces.len() >= FEWEST_IN_LIST).map(|(&owner, _)| owner).collect();
        (0..self.owners.len()).filter(|owner| !self.owners[*owner].is_key && !with_list.contains(owner)).collect()
    }

    /// Whether a block is on a page with no grid, or is typed before all the puzzles or after them.
    fn stands_by_no_grid(&self, block: &ClaimedText) -> bool {
        let nearby = self.nearby(block.page, block.area).map(|owner| &self.owners[owner]);
        let mut here = nearby.filter(|it| it.grid.page == block.page);
        match self.pages[block.page].paper {
            Some(_) => here.next().is_none(),
            None => self.heads_page(block) || here.all(|it| it.is_key || it.grid.area.y1 <= block.area.y0),
        }
    }
}

/// The words that lie in a grid, as indices, if several of them are too long to do so by chance.
fn found_beyond_chance(grid: &Grid, words: &[&str]) -> Option<Vec<usize>> {
    if words.len() < FEWEST_CLAIMED {
        return None;
    }
    let found: Vec<usize> = (0..).zip(lie_in(grid, words)).filter_map(|(word, lies)| lies.then_some(word)).collect();
    let telling_length = telling_length_among_many(grid);
    let telling: HashSet<&str> =
        found.iter().map(|&word| words[word]).filter(|word| letter_count(word) >= telling_length).collect();
    (telling.len() >= FEWEST_CLAIMED).then_some(found)
}
