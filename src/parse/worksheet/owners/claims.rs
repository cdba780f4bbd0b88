//! Asks the grids which blocks of text have words in them.

use super::block::ClaimedText;
use super::{GRIDS_NEARBY, Sharing};
use crate::parse::threads::{self, MANY_TABLES};
use crate::parse::worksheet::evidence::lie_in;

impl Sharing<'_> {
    /// The puzzles nearby that are on a block's page, and on each side the nearest that is not.
    fn claimants(&self, block: &ClaimedText) -> Vec<usize> {
        let page_of = |owner: &usize| self.owners[*owner].grid.page;
        let puzzles = self.nearby(block.page, block.area).filter(|&owner| !self.owners[owner].is_key);
        let mut here: Vec<usize> = puzzles.clone().filter(|owner| page_of(owner) == block.page).collect();
        let reach = if self.pages[block.page].paper.is_some() { 1 } else { GRIDS_NEARBY };
        here.extend(puzzles.clone().rev().filter(|owner| page_of(owner) < block.page).take(reach));
        here.extend(puzzles.filter(|owner| page_of(owner) > block.page).take(reach));
        here
    }

    /// Asks the grid that each block stands by for its words, and then the others nearby if that leaves any over.
    pub(super) fn find_claims(&self, blocks: &mut [ClaimedText]) {
        let words: Vec<Vec<(usize, &str)>> = blocks.iter().map(|block| block.words().collect()).collect();
        blocks.iter_mut().for_each(|block| block.stands_by = self.by_place(block.pieces[0], block));
        let claimants =
            |block: &ClaimedText| self.claimants(block).into_iter().partition(|&owner| Some(owner) == block.stands_by);
        let (placed, mut others): (Vec<Vec<usize>>, Vec<Vec<usize>>) = blocks.iter().map(claimants).unzip();
        self.ask(&placed, &words, blocks);
        for ((block, words), others) in blocks.iter().zip(&words).zip(&mut others) {
            if block.is_wholly_claimed(words) {
                others.clear();
            }
        }
        self.ask(&others, &words, blocks);
    }

    /// Searches each grid once, for the `words` of all the blocks that have it among their `claimants`.
    fn ask(&self, claimants: &[Vec<usize>], words: &[Vec<(usize, &str)>], blocks: &mut [ClaimedText]) {
        let mut asked: Vec<Vec<usize>> = vec![Vec::new(); self.owners.len()];
        for (block, owners) in claimants.iter().enumerate() {
            owners.iter().for_each(|&owner| asked[owner].push(block));
        }
        let search = |(owner, asked): (usize, &Vec<usize>)| {
            let all = || asked.iter().flat_map(|&block| words[block].iter().map(move |&word| (block, word)));
            let found = lie_in(&self.owners[owner].grid.grid, &all().map(|(_, (_, word))| word).collect::<Vec<_>>());
            all().zip(found).filter(|&(_, found)| found).map(|((block, (piece, _)), _)| (block, owner, piece)).collect()
        };
        let claims: Vec<Vec<(usize, usize, usize)>> =
            threads::map(asked.iter().enumerate().collect(), asked.len() >= MANY_TABLES, search);
        for (block, owner, piece) in claims.into_iter().flatten() {
            blocks[block].claims.entry(owner).or_default().push(piece);
        }
    }
}
