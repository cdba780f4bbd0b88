//! Decides what each block is: a puzzle, the rest of one from the page before, an answer key, or just text.

use std::collections::HashSet;

use super::{Book, Entry, Role};
use crate::Grid;
use crate::parse::formats::pdf::old::around::{self, TELLING_LETTERS};
use crate::parse::formats::pdf::old::page::{NOTABLE_CELLS, Source};
use crate::parse::formats::pdf::old::table::Table;
use crate::parse::formats::pdf::old::text::{Span, alike};

/// The share of letters by which two readings of one pictured grid may differ.
const MISREAD_SHARE: f64 = 0.15;
/// So many letters of listed words, two short ones at least, show that a block is a grid.
const VOUCHING_LETTERS: usize = 6;

impl Book {
    /// Keys are never joined; they are marked anew once the grids that they repeat are whole.
    pub(super) fn join_split_grids(&mut self) {
        let count = self.entries.len();
        for next in (1..self.entries.len()).rev() {
            if let Some((table, grid)) = self.joined(next - 1, next) {
                let rest = self.entries.remove(next);
                let entry = &mut self.entries[next - 1];
                self.leaves[rest.leaf].remove_text(rest.block.area);
                self.leaves[entry.leaf].remove_text(entry.block.area);
                entry.block.is_evident |= rest.block.is_evident || table.is_evident();
                entry.block.notes.push(format!("the grid runs on to page {}", self.leaves[rest.leaf].page));
                (entry.block.table, entry.grid) = (table, grid);
            }
        }
        if self.entries.len() < count {
            self.entries.iter_mut().for_each(|entry| entry.role = Role::Puzzle);
            self.mark_keys();
        }
    }

    /// Two blocks as one, if the first ends its page, the second starts the next, and they make a better square.
    fn joined(&self, first: usize, second: usize) -> Option<(Table, Grid)> {
        let (upper, lower) = (&self.entries[first], &self.entries[second]);
        let (above, below) = (&self.leaves[upper.leaf], &self.leaves[lower.leaf]);
        let (top, bottom) = (&upper.block, &lower.block);
        let (columns, rows) = (top.table.columns(), top.table.rows() + bottom.table.rows());
        let margin = 0.2 * above.area.height();
        let is_split = above.page + 1 == below.page
            && (upper.role, lower.role) == (Role::Puzzle, Role::Puzzle)
            && (top.area.x0 - bottom.area.x0).abs() < 0.1 * above.area.width()
            && top.source == bottom.source
            && matches!(top.source, Source::SeparateLetters | Source::UnbrokenRows)
            && columns == bottom.table.columns()
            && alike(top.area.width(), bottom.area.width(), 0.1)
            && above.area.y1 - top.area.y1 < margin
            && bottom.area.y0 - below.area.y0 < margin
            && !bottom.table.repeats(&top.table, 0.0);
        let table = is_split.then(|| Table([&top.table.0[..], &bottom.table.0[..]].concat()))?;
        let grid = table.grid()?;
        let phrases: Vec<&Span> = above.phrases.iter().chain(&below.phrases).collect();
        let [whole, upper, lower] = [&grid, &upper.grid, &lower.grid].map(|grid| around::evidence(&phrases, grid));
        let crosses = (0..phrases.len()).any(|at| whole[at] >= TELLING_LETTERS && upper[at] + lower[at] == 0);
        (crosses || rows <= columns).then_some((table, grid))
    }

    /// Marks each block that only repeats another. Of two that are the same, the later is the key.
    pub(super) fn mark_keys(&mut self) {
        let tiles: Vec<usize> = self.entries.iter().map(|entry| entry.block.table.tiles().count()).collect();
        for key in 0..self.entries.len() {
            let copy = &self.entries[key].block;
            let is_sparse = tiles[key] >= 20 && copy.table.density() < 0.6;
            let is_original = |&other: &usize| {
                let Entry { block, role, .. } = &self.entries[other];
                let is_pictured = block.source == Source::Picture || copy.source == Source::Picture;
                let comes_first = if is_pictured { other < key } else { (tiles[other], key) > (tiles[key], other) };
                let is_picked =
                    || is_sparse && tiles[other] < 8 * tiles[key] && copy.table.is_picked_from(&block.table);
                *role == Role::Puzzle
                    && comes_first
                    && (block.is_evident || tiles[other] >= NOTABLE_CELLS || block.source == copy.source)
                    && (copy.table.repeats(&block.table, if is_pictured { MISREAD_SHARE } else { 0.0 }) || is_picked())
            };
            let is_telling = copy.table.rows() > 1 && (tiles[key] >= 6 || copy.source != Source::Labels);
            if let Some(original) = (0..self.entries.len()).filter(|_| is_telling).find(is_original) {
                self.entries[key].role = Role::KeyOf(original);
            }
        }
    }

    /// Gives back to the text each block that is another grid's list, or that nothing shows to be a puzzle.
    pub(super) fn dismiss_text(&mut self, words: Option<&[String]>) {
        for index in 0..self.entries.len() {
            let Entry { block, role, .. } = &self.entries[index];
            let is_list = match role {
                _ if matches!(block.source, Source::Picture | Source::Labels) => continue,
                Role::Puzzle => self.is_list(index),
                // A column of a list may be printed twice.
                _ if block.source == Source::UnbrokenRows && !block.is_evident && block.table.density() == 1.0 => true,
                _ => continue,
            };
            let is_grid = !is_list && (block.is_evident || self.is_vouched_for(index, words));
            let is_notable = block.source == Source::SeparateLetters && block.table.tiles().count() >= NOTABLE_CELLS;
            if is_notable && !is_list && !is_grid {
                let problem = "its table of characters does not look like a puzzle, and no word turns up in it";
                self.problems.push((self.page_of(index), problem.into()));
            }
            if !is_grid {
                let entry = &mut self.entries[index];
                entry.role = Role::Text;
                self.leaves[entry.leaf].phrases.append(&mut entry.block.phrases);
            }
        }
        for Entry { leaf, block, role, .. } in self.entries.iter().filter(|entry| entry.role != Role::Text) {
            // An answer that lies far from the others is left out of its key's block, and is no word of a list.
            if *role != Role::Puzzle && block.table.density() < 1.0 {
                self.leaves[*leaf].phrases.retain(|phrase| !phrase.is_spaced);
            }
            if !block.is_evident {
                self.leaves[*leaf].remove_text(block.area);
            }
        }
    }

    /// Whether most of a block's rows turn up as words in a larger grid nearby.
    fn is_list(&self, index: usize) -> bool {
        let (table, page) = (&self.entries[index].block.table, self.page_of(index));
        let rows: Vec<String> = table.0.iter().map(|row| row.concat()).filter(|row| row.chars().count() > 2).collect();
        let is_larger = |&other: &usize| self.entries[other].block.table.tiles().count() > table.tiles().count();
        let mut larger = self.puzzles_on(page - 1, page + 1).filter(is_larger);
        larger.any(|other| around::count_found(&rows, &self.entries[other].grid) * 2 > rows.len())
    }

    /// Whether the words given, or those on this page and the next, turn up in a block as a list's would.
    fn is_vouched_for(&self, index: usize, words: Option<&[String]>) -> bool {
        let (Entry { block, grid, leaf, .. }, page) = (&self.entries[index], self.page_of(index));
        let nearby = self.leaves[*leaf..].iter().take_while(|leaf| leaf.page <= page + 1);
        let phrases = nearby.flat_map(|other| {
            let is_own_text = |phrase: &Span| other.page == page && block.area.overlaps(phrase.area);
            other.phrases.iter().filter(move |phrase| !is_own_text(phrase)).map(|phrase| phrase.text.as_str())
        });
        let given = words.unwrap_or_default().iter().map(String::as_str);
        // A column of a list may be named again in the text around it, which is no sign of a grid.
        let rows: HashSet<String> = block.table.0.iter().map(|row| row.concat().to_lowercase()).collect();
        let is_in_a_row = |text: &str| rows.iter().any(|row| row.contains(&text.to_lowercase()));
        let vouch = |texts: HashSet<&str>| {
            let texts: Vec<&str> = texts.into_iter().collect();
            let counts = |&(letters, text): &(usize, &&str)| {
                letters > 2
                    && !(block.source == Source::UnbrokenRows && around::terms(text).into_iter().any(is_in_a_row))
            };
            let (letters, hits): (Vec<usize>, Vec<&str>) =
                around::weigh(&texts, grid).into_iter().zip(&texts).filter(counts).map(|(n, text)| (n, *text)).unzip();
            let needed = if block.source == Source::UnbrokenRows { 2 * VOUCHING_LETTERS } else { VOUCHING_LETTERS };
            // Words that a plainer grid has too may only show that this is a scrap of its answer key.
            let has_them_all =
                |other: &Entry| other.block.is_evident && !around::weigh(&hits, &other.grid).contains(&0);
            !hits.is_empty()
                && (letters.iter().sum::<usize>() >= needed || hits.len() * 3 >= texts.len())
                && !self.entries.iter().any(has_them_all)
        };
        grid.rows() > 1 && (vouch(phrases.collect()) || vouch(given.collect()))
    }
}
