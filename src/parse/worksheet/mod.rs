//! Says what the pages of any format mean: which tables are grids and keys, and what each piece of text is.
//!
//! 1. [`grids`] judges the tables, and a puzzle may show one of its page's [`menus`] to be its list.
//! 2. [`owners`] gives the text that is in no grid to the puzzles, block by block.
//! 3. [`list`] gives each part of a puzzle's text its role, and [`versions`] of a puzzle may share a list.
//!
//! What a table or a text is, is decided by tables of weighed [`sign`]s; where text is cut, and whose it is, by short
//! rules. Both draw on [`evidence`] from the grid, on the [`vocabulary`] of headings, and on where [`lines`] and
//! [`blocks`] stand. The [audit](super::audit) then looks at what was left out.

pub(super) mod blocks;
pub(super) mod evidence;
pub(super) mod grids;
pub(super) mod lines;
pub(super) mod list;
mod menus;
mod owners;
pub(super) mod sign;
mod versions;
pub(super) mod vocabulary;

use self::grids::{Candidate, GridRole, Judged};
use self::list::{Listing, Medium};
use self::owners::{Owner, Share};
use super::page::{Page, Piece};
use super::threads;

/// Pages whose tables have been judged.
pub(super) struct Worksheet {
    /// Their pieces are in reading order, with the text that stood beside a grid's rows.
    pub pages: Vec<Page>,
    /// In reading order.
    pub tables: Vec<Judged>,
    /// For each piece of each page, whether it is part of a grid or of its size line.
    is_in_grid: Vec<Vec<bool>>,
}

impl Worksheet {
    /// `asked` are words that may be in a grid.
    pub fn of(mut pages: Vec<Page>, asked: &[String]) -> Self {
        pages.iter_mut().for_each(|page| lines::sort(&mut page.pieces));
        let tables = grids::find(&mut pages, asked);
        let mut is_in_grid: Vec<Vec<bool>> = pages.iter().map(|page| vec![false; page.pieces.len()]).collect();
        let mut beside: Vec<Vec<Piece>> = vec![Vec::new(); pages.len()];
        for grid in tables.iter().filter(|judged| judged.role.is_some()).map(|judged| &judged.table) {
            mark_covered(grid, &pages, &mut is_in_grid);
            beside[grid.page].extend(grid.table.rows.iter().flat_map(|row| row.beside.clone()));
        }
        for ((page, is_in_grid), beside) in pages.iter_mut().zip(&mut is_in_grid).zip(beside) {
            if !beside.is_empty() {
                let covered = page.pieces.drain(..).zip(is_in_grid.drain(..));
                page.pieces =
                    covered.filter_map(|(piece, is_covered)| (!is_covered).then_some(piece)).chain(beside).collect();
                lines::sort(&mut page.pieces);
                is_in_grid.resize(page.pieces.len(), false);
            }
        }
        let puzzles: Vec<&Candidate> = tables.iter().filter(|it| it.is_puzzle()).map(|it| &it.table).collect();
        for of_page in puzzles.chunk_by(|a, b| a.page == b.page) {
            if let [only] = of_page {
                menus::reveal_list(&mut pages[only.page].pieces, &is_in_grid[only.page], &only.grid);
            }
        }
        Self { pages, tables, is_in_grid }
    }

    /// The tables that are the grids of puzzles.
    pub fn puzzles(&self) -> impl Iterator<Item = &Candidate> {
        self.tables.iter().filter(|judged| judged.is_puzzle()).map(|judged| &judged.table)
    }

    /// The pieces of a page that are in no grid.
    pub fn free_pieces(&self, page: usize) -> Vec<&Piece> {
        let pieces = self.pages[page].pieces.iter().zip(&self.is_in_grid[page]);
        pieces.filter_map(|(piece, &is_in_grid)| (!is_in_grid).then_some(piece)).collect()
    }

    /// The text of each of the [puzzles](Self::puzzles), read.
    pub fn listings(&self) -> Vec<Listing<'_>> {
        let puzzles: Vec<usize> = (0..self.tables.len()).filter(|&table| self.tables[table].is_puzzle()).collect();
        if puzzles.is_empty() {
            return Vec::new();
        }
        let owner = |table: usize| {
            let (original, is_key) = match self.tables[table].role? {
                GridRole::Puzzle => (Some(table), false),
                GridRole::Key(original, _) => (original, true),
            };
            let puzzle = original.and_then(|original| puzzles.binary_search(&original).ok());
            Some(Owner { grid: &self.tables[table].table, puzzle, is_key })
        };
        let owners: Vec<Owner> = (0..self.tables.len()).filter_map(owner).collect();
        let free: Vec<Vec<&Piece>> = (0..self.pages.len()).map(|page| self.free_pieces(page)).collect();
        let read = |(share, &table): (_, &usize)| {
            let (Share { texts, unowned }, it) = (share, &self.tables[table].table);
            let medium = if self.pages[it.page].paper.is_some() { Medium::Paper } else { Medium::Typed };
            let mut listing = list::read(&texts, &it.grid, medium);
            listing.unowned = unowned;
            listing
        };
        let shares = owners::share(&owners, &self.pages, &free);
        let mut listings: Vec<Listing> =
            threads::map(shares.into_iter().zip(&puzzles).collect(), puzzles.len() > 1, read);
        list::answers::set_others_apart(&mut listings);
        versions::share_lists(&mut listings, &self.puzzles().collect::<Vec<_>>());
        listings
    }
}

fn mark_covered(grid: &Candidate, pages: &[Page], is_in_grid: &mut [Vec<bool>]) {
    let mut mark = |page: usize, area, covers: &dyn Fn(&Piece) -> bool| {
        for index in pages[page].indices_level_with(area) {
            is_in_grid[page][index] |= covers(&pages[page].pieces[index]);
        }
    };
    mark(grid.page, grid.area, &|piece| grid.covers(piece));
    if let Some(size) = &grid.size_line {
        mark(grid.page, size.area, &|_| true);
    }
    if let Some(rest) = grid.rest {
        mark(grid.page + 1, rest, &|piece| lines::share_a_column(piece.area, rest));
    }
}
