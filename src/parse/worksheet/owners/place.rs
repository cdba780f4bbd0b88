//! Says which grid a piece of text stands by, whatever its words are.

use kurbo::Rect;

use super::block::{ClaimedText, are_like_entries};
use super::{Sharing, nearest_owner};
use crate::parse::page::{Page, Piece};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, lies_in};
use crate::parse::worksheet::lines::{are_level, distance, share_a_column, vertical_gap};
use crate::parse::worksheet::list::entry::verbatim;
use crate::parse::worksheet::vocabulary::Wording;

/// In lines. Text that touches the grid above, and has so much between it and the next, is not that one's title.
const BLANK_LINE_AND_TITLE: f64 = 2.0;

impl Sharing<'_> {
    /// Whether a block stands over every grid of its page, as the rest of a list from the page before would.
    pub(super) fn heads_page(&self, block: &ClaimedText) -> bool {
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
    pub(super) fn headed_by(&self, piece: &Piece, block: &ClaimedText) -> Option<usize> {
        let is_last = piece.area.y1 >= block.area.y1;
        let is_heading = is_last && (piece.style.is_heading || Wording::of(&piece.text).mentions_puzzle());
        is_heading.then(|| self.nearest(block.page, piece.area, |grid| grid.y0 >= piece.area.center().y))?
    }

    pub(super) fn by_place(&self, piece: &Piece, block: &ClaimedText) -> Option<usize> {
        let (page, middle) = (block.page, piece.area.center().y);
        if let Some(beside) = self.nearest(page, piece.area, |grid| (grid.y0..=grid.y1).contains(&middle)) {
            return Some(beside);
        }
        let above = || self.nearest(page, piece.area, |grid| grid.y1 < middle);
        let below = || self.nearest(page, piece.area, |grid| grid.y0 > middle);
        let gap = |owner: Option<usize>| owner.map(|owner| vertical_gap(self.owners[owner].grid.area, block.area));
        let looks_down = match self.pages[page].paper {
            _ if !block.may_be_title => self.lists_come_first,
            Some(_) => gap(below()) < gap(above()),
            None if gap(above()) == Some(0.0) && gap(below()) >= Some(BLANK_LINE_AND_TITLE) => false,
            None => self.has_titles || self.headed_by(piece, block).is_some(),
        };
        let on_page = if looks_down { below().or_else(above) } else { above().or_else(below) };
        on_page.or_else(|| self.sole_puzzle(page)).or_else(|| self.grid_before(piece, block))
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
    pub(super) fn is_by_key(&self, block: &ClaimedText) -> bool {
        let is_on_paper = self.pages[block.page].paper.is_some();
        let in_column = self.nearest(block.page, block.area, |grid| is_on_paper || grid.y0 <= block.area.y0);
        let beside = self.nearest(block.page, block.area, |grid| is_on_paper && are_level(grid, block.area));
        let distance = |owner: &usize| distance(self.owners[*owner].grid.area, block.area);
        let nearest = in_column.into_iter().chain(beside).min_by(|a, b| distance(a).total_cmp(&distance(b)));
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
