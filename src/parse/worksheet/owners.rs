//! Says whose text is whose, in a file with several grids or pages.
//!
//! A block of text belongs to the puzzle that its words lie in. If they lie in none, its place decides.

use std::collections::BTreeMap;

use kurbo::Rect;
use rayon::prelude::*;

use super::blocks::{self, LINE_SPACE};
use super::evidence::{CHANCE_BYTES, SAMPLE_WORDS, is_substantial, lie_in, lies_in, words};
use super::grids::Candidate;
use super::lines::{distance, share_a_column, vertical_gap};
use super::list::entry::{is_bare, verbatim, without_bullet};
use super::list::{PHRASE_WORDS, Place, Text};
use super::vocabulary::Wording;
use crate::parse::page::{Page, Piece};

/// How many grids before a block, and how many after it, may own it.
const GRIDS_NEARBY: usize = 4;
/// So many words of a block must lie in a grid on another page, or in a second grid, to be more than chance.
const FEWEST_CLAIMED: usize = 2;
/// A block of more lines is no heading.
const HEADING_LINES: usize = 2;

/// A puzzle's grid or a key's.
pub(super) struct Owner<'a> {
    pub grid: &'a Candidate,
    /// The puzzle, counted from 0, that it is or that it is the key of.
    pub puzzle: Option<usize>,
    pub is_key: bool,
}

/// A block of text, and the grids that its words lie in.
struct ClaimedText<'a> {
    page: usize,
    pieces: Vec<&'a Piece>,
    area: Rect,
    /// For each puzzle's grid nearby, the pieces that have a word in it, once for each word.
    claims: BTreeMap<usize, Vec<usize>>,
}

/// The text of each puzzle, in reading order. `owners` are in reading order, and `free` holds each page's other text.
pub(super) fn share<'a>(owners: &[Owner], pages: &[Page], free: &[Vec<&'a Piece>]) -> Vec<Vec<Text<'a>>> {
    let mut texts: Vec<Vec<Text>> = owners.iter().filter(|owner| !owner.is_key).map(|_| Vec::new()).collect();
    if let ([only], [pieces]) = (owners, free) {
        return vec![pieces.iter().map(|piece| text(piece, 0, only.grid, false)).collect()];
    }
    let mut blocks: Vec<ClaimedText> =
        (0..pages.len()).flat_map(|page| blocks_of(page, &pages[page], &free[page], owners)).collect();
    let sharing = Sharing::new(owners, pages, &blocks);
    sharing.find_claims(&mut blocks);
    let grids: Vec<&Candidate> = owners.iter().filter(|owner| !owner.is_key).map(|owner| owner.grid).collect();
    for block in &blocks {
        let is_by_key = sharing.is_by_key(block);
        for (piece, owner) in block.pieces.iter().zip(sharing.owners_of(block)) {
            let Some((owner, puzzle)) = owner.and_then(|it| Some((&owners[it], owners[it].puzzle?))) else { continue };
            texts[puzzle].push(text(piece, block.page, grids[puzzle], is_by_key || owner.is_key));
        }
    }
    // The pieces of a page lie in one array, in reading order.
    texts.iter_mut().for_each(|texts| texts.sort_by_key(|text| (text.page, std::ptr::from_ref(text.piece))));
    texts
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

fn blocks_of<'a>(index: usize, page: &Page, pieces: &[&'a Piece], owners: &[Owner]) -> Vec<ClaimedText<'a>> {
    let first_grid = owners.get(owners.partition_point(|it| it.grid.page < index)).filter(|it| it.grid.page == index);
    let follows_a_grid = owners[0].grid.page < index;
    let may_be_from_other_page = |area: Rect| first_grid.is_none_or(|it| follows_a_grid && area.y1 <= it.grid.area.y0);
    let reach = |piece: usize| match pieces[piece].area {
        _ if page.paper.is_none() => 0.0,
        // Such a list must hold together however widely it is spaced, since only its words can say whose it is.
        area if may_be_from_other_page(area) => blocks::WIDEST_PRINTED_SPACE * area.height(),
        area => LINE_SPACE * area.height(),
    };
    let may_join = |a: usize, b: usize| {
        let (a, b) = (pieces[a], pieces[b]);
        page.paper.is_none() || vertical_gap(a.area, b.area) <= LINE_SPACE * a.area.height() || are_like_entries(a, b)
    };
    let mut blocks: BTreeMap<usize, ClaimedText> = BTreeMap::new();
    for (piece, first) in pieces.iter().zip(blocks::blocks(pieces, reach, may_join)) {
        let new = || ClaimedText { page: index, pieces: Vec::new(), area: piece.area, claims: BTreeMap::new() };
        let block = blocks.entry(first).or_insert_with(new);
        block.pieces.push(piece);
        block.area = block.area.union(piece.area);
    }
    blocks.into_values().collect()
}

/// Whether two pieces are short, and have the same size and case.
fn are_like_entries(a: &Piece, b: &Piece) -> bool {
    // A phrase may have its number before it.
    let is_short = |piece: &Piece| words(&piece.text).count() <= PHRASE_WORDS + 1;
    is_short(a) && is_short(b) && a.is_set_as(b)
}

impl<'a> ClaimedText<'a> {
    fn is_short(&self) -> bool {
        blocks::lines(&self.pieces[..self.pieces.len().min(SAMPLE_WORDS)]).len() <= HEADING_LINES
    }

    /// Whether its claims cover all its [`words`](Self::words), but for a list's heading, which lies in no grid.
    fn is_wholly_claimed(&self, words: &[(usize, &str)]) -> bool {
        let claimed: usize = self.claims.values().map(Vec::len).sum();
        let is_headed = Wording::of(&self.pieces[0].text).names_list();
        let of_heading = words.iter().take_while(|&&(piece, _)| is_headed && piece == 0).count();
        claimed >= FEWEST_CLAIMED && claimed + of_heading >= words.len()
    }

    /// Each piece whole, and its words, with the index of the piece.
    fn words(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.pieces.iter().enumerate().flat_map(|(index, &piece)| {
            let whole = Some(without_bullet(&piece.text).0).filter(|text| text.contains(' '));
            // The ICE of ICE HOCKEY lies in many a grid.
            let is_phrase = whole
                .and_then(|text| text.split_once(' '))
                .is_some_and(|(first, last)| is_bare(first) && is_bare(last));
            let is_telling = move |word: &&str| is_substantial(word) && !(is_phrase && word.len() <= CHANCE_BYTES);
            let words = words(&piece.text).take(SAMPLE_WORDS).filter(is_telling);
            words.chain(whole).map(move |word| (index, word))
        })
    }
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
        let lists_come_first = before().any(|block| !block.is_short()) && after.all(ClaimedText::is_short);
        Self { owners, pages, lists_come_first, has_titles: before().next().is_some() }
    }

    /// The grids that are next to an area in reading order.
    fn nearby(&self, page: usize, area: Rect) -> std::ops::Range<usize> {
        let next = self.owners.partition_point(|it| (it.grid.page, it.grid.area.y0) < (page, area.y0));
        next.saturating_sub(GRIDS_NEARBY)..(next + GRIDS_NEARBY).min(self.owners.len())
    }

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
    fn find_claims(&self, blocks: &mut [ClaimedText]) {
        let words: Vec<Vec<(usize, &str)>> = blocks.iter().map(|block| block.words().collect()).collect();
        let claimants = |block: &ClaimedText| {
            let placed = self.by_place(block.pieces[0], block);
            self.claimants(block).into_iter().partition(|&owner| Some(owner) == placed)
        };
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
        let claims: Vec<Vec<(usize, usize, usize)>> = asked.par_iter().enumerate().map(search).collect();
        for (block, owner, piece) in claims.into_iter().flatten() {
            blocks[block].claims.entry(owner).or_default().push(piece);
        }
    }

    /// The owner of each piece of a block.
    fn owners_of(&self, block: &ClaimedText) -> Vec<Option<usize>> {
        let placed: Vec<Option<usize>> = block.pieces.iter().map(|piece| self.by_place(piece, block)).collect();
        let is_placed = |owner: usize| placed.contains(&Some(owner));
        let is_credible = |&(&owner, pieces): &(&usize, &Vec<usize>)| {
            let is_many = pieces.len() >= FEWEST_CLAIMED && pieces.len() * 3 >= block.pieces.len();
            let is_here = self.owners[owner].grid.page == block.page;
            is_many || (is_here && pieces.len() * 2 >= block.pieces.len())
        };
        let has_own_grid = placed.iter().flatten().any(|&owner| self.owners[owner].grid.page == block.page);
        // A list under a grid stays that grid's, even if it is the next page's: that is a fault for a proof to find.
        let may_go_on = block.pieces.len() > 1 && self.heads_page(block);
        let is_held = has_own_grid && self.pages[block.page].paper.is_some() && !may_go_on;
        let may_own = |&(&owner, _): &(&usize, &Vec<usize>)| !is_held || self.owners[owner].grid.page == block.page;
        let mut claims: Vec<(&usize, &Vec<usize>)> = block.claims.iter().filter(is_credible).filter(may_own).collect();
        claims.sort_by_key(|&(&owner, pieces)| std::cmp::Reverse((pieces.len(), is_placed(owner))));

        let claimed = sole_claims(&claims, block.pieces.len());
        let owner = |index: usize| {
            let heads = || self.headed_by(block.pieces[index], block);
            claimed[index].or_else(heads).or_else(|| nearest_claim(block, &claimed, index)).or(placed[index])
        };
        (0..block.pieces.len()).map(owner).collect()
    }

    /// Whether a block stands over every grid of its page, as the rest of a list from the page before would.
    fn heads_page(&self, block: &ClaimedText) -> bool {
        let grids = self.nearby(block.page, block.area).map(|owner| self.owners[owner].grid);
        grids.filter(|grid| grid.page == block.page).all(|grid| block.area.y1 <= grid.area.y0)
    }

    /// The nearest grid of a page that stands to an area as `is_on_side` asks, preferring one in the same column.
    fn nearest(&self, page: usize, area: Rect, is_on_side: impl Fn(Rect) -> bool) -> Option<usize> {
        let area_of = |owner: usize| self.owners[owner].grid.area;
        let grids = self.nearby(page, area).filter(|&it| self.owners[it].grid.page == page && is_on_side(area_of(it)));
        nearest_owner(area, grids.map(|owner| (area_of(owner), owner)))
    }

    /// The grid under a piece that is a heading at the foot of its block.
    fn headed_by(&self, piece: &Piece, block: &ClaimedText) -> Option<usize> {
        let is_last = piece.area.y1 >= block.area.y1;
        let is_heading = is_last && (piece.style.is_heading || Wording::of(&piece.text).mentions_puzzle());
        self.nearest(block.page, piece.area, |grid| is_heading && grid.y0 >= piece.area.center().y)
    }

    fn by_place(&self, piece: &Piece, block: &ClaimedText) -> Option<usize> {
        let (page, middle) = (block.page, piece.area.center().y);
        let beside = self.nearest(page, piece.area, |grid| (grid.y0..=grid.y1).contains(&middle));
        let above = self.nearest(page, piece.area, |grid| grid.y1 < middle);
        let below = self.nearest(page, piece.area, |grid| grid.y0 > middle);
        let gap = |owner: Option<usize>| owner.map(|owner| vertical_gap(self.owners[owner].grid.area, block.area));
        let looks_down = match self.pages[page].paper {
            _ if !block.is_short() => self.lists_come_first,
            Some(_) => gap(below) < gap(above),
            None => self.has_titles || self.headed_by(piece, block).is_some(),
        };
        beside
            .or(if looks_down { below.or(above) } else { above.or(below) })
            .or_else(|| self.sole_puzzle(page))
            .or_else(|| self.grid_before(piece, block))
    }

    /// On a page without a grid, a word in backquotes goes on from the grid before, since it is on some list. So does
    /// the last word of a list that ran over, and a tilted word of the grid, which has a page of its own here.
    fn grid_before(&self, piece: &Piece, block: &ClaimedText) -> Option<usize> {
        let before = self.owners.partition_point(|owner| owner.grid.page < block.page).checked_sub(1)?;
        let grid = self.owners[before].grid;
        let page = &self.pages[block.page];
        let is_tilted =
            || page.origin == self.pages[grid.page].origin && page.paper.is_some() && lies_in(&grid.grid, &piece.text);
        let last_page_of_grid = grid.page + usize::from(grid.rest.is_some());
        let is_run_over =
            || block.page == last_page_of_grid + 1 && runs_over(&self.pages[last_page_of_grid], piece, page);
        (verbatim(&piece.text).is_some() || is_tilted() || is_run_over()).then_some(before)
    }

    /// In a workbook with one puzzle, any other sheet may hold its list.
    fn sole_puzzle(&self, page: usize) -> Option<usize> {
        let mut puzzles = (0..self.owners.len()).filter(|&owner| !self.owners[owner].is_key);
        self.pages[page].paper.is_none().then(|| puzzles.next().filter(|_| puzzles.next().is_none()))?
    }

    /// Whether a block follows a key, or on paper is nearest to one.
    fn is_by_key(&self, block: &ClaimedText) -> bool {
        let is_on_paper = self.pages[block.page].paper.is_some();
        let nearest = self.nearest(block.page, block.area, |grid| is_on_paper || grid.y0 <= block.area.y0);
        nearest.is_some_and(|owner| self.owners[owner].is_key)
    }
}

/// Whether a piece at the head of a page goes on a column of like entries at the foot of the page before.
fn runs_over(before: &Page, piece: &Piece, page: &Page) -> bool {
    /// The share of the paper's height that is its head, or its foot.
    const END_SHARE: f64 = 0.25;
    let Some((paper_before, paper)) = before.paper.zip(page.paper) else { return false };
    let is_at_head = piece.area.y0 - paper.y0 < END_SHARE * paper.height();
    let is_at_foot = |other: &&Piece| paper_before.y1 - other.area.y1 < END_SHARE * paper_before.height();
    let is_over_it = |other: &Piece| share_a_column(other.area, piece.area) && are_like_entries(other, piece);
    is_at_head && before.pieces.iter().rev().take(SAMPLE_WORDS).take_while(is_at_foot).any(is_over_it)
}

/// For each of so many pieces, the one grid that claims it. `claims` come from the strongest down, and a weaker one
/// counts only if it has words that the stronger lack.
fn sole_claims(claims: &[(&usize, &Vec<usize>)], pieces: usize) -> Vec<Option<usize>> {
    let mut claimants: Vec<Vec<usize>> = vec![Vec::new(); pieces];
    for (rank, &(&owner, claimed)) in claims.iter().enumerate() {
        let own = claimed.iter().filter(|&&piece| claimants[piece].is_empty()).count();
        for &piece in claimed.iter().filter(|_| rank == 0 || own >= FEWEST_CLAIMED) {
            claimants[piece].push(owner);
        }
    }
    let sole = |owners: Vec<usize>| owners.first().copied().filter(|first| owners.iter().all(|owner| owner == first));
    claimants.into_iter().map(sole).collect()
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
