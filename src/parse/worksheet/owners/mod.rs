//! Says whose text is whose, in a file with several grids or pages.
//!
//! A block of text belongs to the puzzle that its words lie in. If they lie in none, its place decides.
//!
//! The text is grouped into [`block`]s, which a [`gutter`] may part. The grids nearby are asked for their [`claims`] and
//! then [`distant`] ones, and [`place`] says which grid a piece stands by. This file picks the owner from claims and place.

mod block;
mod claims;
mod distant;
mod gutter;
mod place;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use kurbo::Rect;

use self::block::{ClaimedText, blocks_of};
use super::evidence::{FEWEST_IN_LIST, SAMPLE_WORDS, Tally, words};
use super::grids::Candidate;
use super::lines::{distance, share_a_column};
use super::list::{PHRASE_WORDS, Place, Text};
use crate::parse::page::{Page, Piece};
use crate::parse::threads::{self, MANY_TABLES};

/// How many grids before a block, and how many after it, may own it.
const GRIDS_NEARBY: usize = 4;
/// So many words of a block must lie in a grid on another page, or in a second grid, to be more than chance.
const FEWEST_CLAIMED: usize = 2;

/// A puzzle's grid or a key's.
pub(super) struct Owner<'a> {
    pub grid: &'a Candidate,
    /// The puzzle, counted from 0, that it is or that it is the key of.
    pub puzzle: Option<usize>,
    pub is_key: bool,
}

/// The text that goes to one puzzle.
#[derive(Default)]
pub(super) struct Share<'a> {
    /// In reading order.
    pub texts: Vec<Text<'a>>,
    /// Pieces that are no puzzle's, though they have a word in this one's grid.
    pub unowned: Vec<Text<'a>>,
}

/// The text of each puzzle. `owners` are in reading order, and `free` holds each page's other text.
pub(super) fn share<'a>(owners: &[Owner], pages: &[Page], free: &[Vec<&'a Piece>]) -> Vec<Share<'a>> {
    if let ([only], [pieces]) = (owners, free) {
        let texts = pieces.iter().map(|piece| text(piece, 0, only.grid, false)).collect();
        return vec![Share { texts, ..Share::default() }];
    }
    let mut blocks: Vec<ClaimedText> =
        (0..pages.len()).flat_map(|page| blocks_of(page, &pages[page], &free[page], owners)).collect();
    let sharing = Sharing::new(owners, pages, &blocks);
    sharing.find_claims(&mut blocks);
    sharing.find_distant_claims(&mut blocks);
    let list_counts = sharing.list_counts(&blocks);
    let grids: Vec<&Candidate> = owners.iter().filter(|owner| !owner.is_key).map(|owner| owner.grid).collect();
    let mut shares: Vec<Share> = grids.iter().map(|_| Share::default()).collect();
    let decide = |block| (block, sharing.is_by_key(block), sharing.owners_of(block, &list_counts));
    for (block, is_by_key, owner_of_piece) in threads::map(blocks.iter().collect(), owners.len() >= MANY_TABLES, decide)
    {
        for (piece, owner) in block.pieces.iter().zip(&owner_of_piece) {
            let Some((owner, puzzle)) = owner.and_then(|it| Some((&owners[it], owners[it].puzzle?))) else { continue };
            shares[puzzle].texts.push(text(piece, block.page, grids[puzzle], is_by_key || owner.is_key));
        }
        for (&claimant, pieces) in &block.claims {
            let Some(puzzle) = owners[claimant].puzzle else { continue };
            for &piece in pieces.iter().filter(|&&piece| owner_of_piece[piece].is_none()) {
                shares[puzzle].unowned.push(text(block.pieces[piece], block.page, grids[puzzle], is_by_key));
            }
        }
    }
    // The pieces of a page lie in one array, in reading order.
    shares.iter_mut().for_each(|share| share.texts.sort_by_key(|text| (text.page, std::ptr::from_ref(text.piece))));
    shares
}

fn text<'a>(piece: &'a Piece, page: usize, grid: &Candidate, is_by_key: bool) -> Text<'a> {
    let middle = piece.area.center();
    let place = match middle.y {
        _ if page != grid.page => Place::Apart,
        y if y < grid.area.y0 => Place::Above,
        y if y > grid.area.y1 => Place::Below,
        _ if middle.x < grid.area.x0 => Place::Left,
        _ => Place::Right,
    };
    Text { piece, page, place, is_by_key }
}

/// The grids that are next to an area in reading order.
fn nearby(owners: &[Owner], page: usize, area: Rect) -> Range<usize> {
    let next = owners.partition_point(|it| (it.grid.page, it.grid.area.y0) < (page, area.y0));
    next.saturating_sub(GRIDS_NEARBY)..(next + GRIDS_NEARBY).min(owners.len())
}

struct Sharing<'a> {
    owners: &'a [Owner<'a>],
    pages: &'a [Page],
    /// The file's habit: lists stand before their grids.
    lists_come_first: bool,
    /// The file's habit: there is text over a grid.
    has_titles: bool,
}

impl<'a> Sharing<'a> {
    fn new(owners: &'a [Owner<'a>], pages: &'a [Page], blocks: &[ClaimedText]) -> Self {
        let (first, last) = (owners[0].grid, owners[owners.len() - 1].grid);
        let before = || blocks.iter().filter(|block| block.page == first.page && block.area.y1 <= first.area.y0);
        let mut after = blocks.iter().filter(|block| block.page == last.page && block.area.y0 >= last.area.y1);
        let lists_come_first = before().any(|block| !block.may_be_title) && after.all(|block| block.may_be_title);
        Self { owners, pages, lists_come_first, has_titles: before().next().is_some() }
    }

    fn nearby(&self, page: usize, area: Rect) -> Range<usize> {
        nearby(self.owners, page, area)
    }

    /// The claims on a block that are more than chance.
    fn credible_claims<'b>(&self, block: &'b ClaimedText) -> impl Iterator<Item = (&'b usize, &'b Vec<usize>)> {
        block.claims.iter().filter(|&(&owner, pieces)| {
            let is_many = pieces.len() >= FEWEST_CLAIMED && pieces.len() * 3 >= block.pieces.len();
            let is_here = self.owners[owner].grid.page == block.page;
            is_many || (is_here && pieces.len() * 2 >= block.pieces.len()) || block.sure_claimants.contains(&owner)
        })
    }

    /// How many lists of its own words stand by each puzzle that has any.
    fn list_counts(&self, blocks: &[ClaimedText]) -> HashMap<usize, usize> {
        let is_listed =
            |block: &ClaimedText, owner: &usize| block.claims.get(owner).is_some_and(|it| it.len() >= FEWEST_IN_LIST);
        let mut lists = HashMap::new();
        for owner in blocks.iter().filter_map(|block| block.stands_by.filter(|owner| is_listed(block, owner))) {
            *lists.entry(owner).or_default() += 1;
        }
        lists
    }

    /// The claims that count, from the strongest down. `placed` has the grid that each piece stands by.
    fn ranked_claims<'b>(
        &self,
        block: &'b ClaimedText,
        placed: &[Option<usize>],
        list_counts: &HashMap<usize, usize>,
    ) -> Vec<(&'b usize, &'b Vec<usize>)> {
        let is_placed = |owner: usize| placed.contains(&Some(owner));
        let is_here = |owner: usize| self.owners[owner].grid.page == block.page;
        let mut claims: Vec<(&usize, &Vec<usize>)> = self.credible_claims(block).collect();

        // A list under a grid stays that grid's, even if it is the next page's: that is a fault for a proof to find.
        let may_go_on = block.pieces.len() > 1 && self.heads_page(block);
        if self.pages[block.page].paper.is_some() && !may_go_on && placed.iter().flatten().any(|&it| is_here(it)) {
            claims.retain(|&(&owner, _)| is_here(owner));
        }
        // Two versions of a puzzle have the same list, and a word that one lacks does not make it the other's.
        if claims.len() > 1 {
            let of_placed =
                claims.iter().filter(|&&(&owner, _)| is_placed(owner)).flat_map(|(_, pieces)| pieces.iter());
            let (placed_words, of_placed) = (of_placed.clone().count(), of_placed.copied().collect::<HashSet<usize>>());
            // One piece may hold the whole list, so the grid that it stands by must have most of its words too.
            let repeats = |pieces: &[usize]| {
                placed_words * 2 > pieces.len()
                    && pieces.iter().map(|it| of_placed.contains(it)).collect::<Tally>().is_most()
            };
            // Nor do the absent words of a grid's only list go to a puzzle that has its own.
            let is_only_list = placed_words >= FEWEST_IN_LIST
                && block.stands_by.is_some_and(|owner| list_counts.get(&owner) == Some(&1));
            let yields =
                |owner: usize, pieces: &[usize]| list_counts.contains_key(&owner) && (is_only_list || repeats(pieces));
            claims.retain(|&(&owner, pieces)| is_placed(owner) || !yields(owner, pieces));
        }
        // Side by side, their lists may have run together, and only its place says whose each copy is.
        let puzzles_by_it = claims.iter().filter(|&&(&owner, _)| is_placed(owner)).count();
        let is_by_key = placed.iter().flatten().any(|&owner| self.owners[owner].is_key);
        let is_by_several = puzzles_by_it > 1 || (puzzles_by_it == 1 && is_by_key);
        if is_by_several && block.repeats_itself() {
            claims.clear();
        }
        claims.sort_by_key(|&(&owner, pieces)| std::cmp::Reverse((pieces.len(), is_placed(owner))));
        claims
    }

    /// The owner of each piece of a block.
    fn owners_of(&self, block: &ClaimedText, list_counts: &HashMap<usize, usize>) -> Vec<Option<usize>> {
        let placed: Vec<Option<usize>> = block.pieces.iter().map(|piece| self.by_place(piece, block)).collect();
        let claims = self.ranked_claims(block, &placed, list_counts);
        let claimed = sole_claims(&claims, &block.pieces);
        let owner = |index: usize| {
            let heads = || self.headed_by(block.pieces[index], block);
            claimed[index].or_else(heads).or_else(|| nearest_claim(block, &claimed, index)).or(placed[index])
        };
        (0..block.pieces.len()).map(owner).collect()
    }
}

/// For each piece, the one grid that claims it. `claims` come from the strongest down.
fn sole_claims(claims: &[(&usize, &Vec<usize>)], pieces: &[&Piece]) -> Vec<Option<usize>> {
    let mut claimants: Vec<Vec<usize>> = vec![Vec::new(); pieces.len()];
    let (times, mut lists) = (block::times_of_each(pieces), 0);
    for &(&owner, claimed) in claims {
        if lists == 0 || is_further_list(claimed, pieces, &times, &claimants) {
            claimed.iter().for_each(|&piece| claimants[piece].push(owner));
            lists += 1;
        }
    }
    // A word that is on two lists may be absent from the grid of one, so only its place says whose each copy is.
    let is_on_two_lists = |piece: &Piece| lists > 1 && times[piece.text.as_str()] > 1;
    let sole = |(piece, owners): (&&Piece, Vec<usize>)| by_far_commonest(&owners).filter(|_| !is_on_two_lists(piece));
    pieces.iter().zip(claimants).map(sole).collect()
}

/// Whether a weaker claim is to a list of its own, and not only to words that its grid shares with the `stronger`
/// claimants of each piece.
fn is_further_list(claimed: &[usize], pieces: &[&Piece], times: &block::Times, stronger: &[Vec<usize>]) -> bool {
    let mut own = Tally::default();
    for run in claimed.chunk_by(PartialEq::eq) {
        let (text, words_found) = (pieces[run[0]].text.as_str(), run.len());
        // Two lists each have their copy of a word that they share, so that tells nothing.
        if times[text] == 1 {
            // A phrase lies in a grid both whole and by its words, and is still one entry.
            let is_phrase = words(text).count() <= PHRASE_WORDS && !text.contains(',');
            let entries = if is_phrase { 1 } else { words_found };
            own.all += entries;
            own.found += if words_found > stronger[run[0]].len() { entries } else { 0 };
        }
    }
    own.found >= FEWEST_CLAIMED && own.reaches(0.5)
}

/// The grid that has far more of a piece's words than the others together. `owners` has it once for each, in a run.
fn by_far_commonest(owners: &[usize]) -> Option<usize> {
    /// Just under two to one, since half the words of a whole list may lie in another grid too.
    const SHARE: f64 = 0.65;
    let is_most = |run: &&[usize]| Tally { found: run.len(), all: owners.len() }.reaches(SHARE);
    owners.chunk_by(PartialEq::eq).find(is_most).map(|run| run[0])
}

/// The owner of the claimed piece that is nearest to another, in its own column if there is one.
fn nearest_claim(block: &ClaimedText, claimed: &[Option<usize>], index: usize) -> Option<usize> {
    let area = block.pieces[index].area;
    let around = index.saturating_sub(SAMPLE_WORDS)..claimed.len().min(index + SAMPLE_WORDS);
    nearest_owner(area, around.filter_map(|other| Some((block.pieces[other].area, claimed[other]?))))
}

/// Of some areas that each have an owner, the owner of the nearest, preferring one in the same column.
fn nearest_owner(area: Rect, owned: impl Iterator<Item = (Rect, usize)>) -> Option<usize> {
    let ranked = owned.map(|(other, owner)| (!share_a_column(other, area), distance(other, area), owner));
    ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., owner)| owner)
}
