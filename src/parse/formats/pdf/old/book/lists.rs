//! Gives each puzzle its title, and its list from whichever pages it is on.

use std::collections::{BTreeMap, HashSet};

use kurbo::Rect;

use super::{Book, Entry, Role};
use crate::parse::formats::pdf::old::around::{self, TELLING_LETTERS, distance};
use crate::parse::formats::pdf::old::page::Source;
use crate::parse::formats::pdf::old::pictured::NOTHING_PICTURED;
use crate::parse::formats::pdf::old::text::Span;

impl Book {
    pub(super) fn take_titles(&mut self) {
        let areas = |leaf: &[Entry]| -> Vec<Rect> {
            leaf.iter().filter(|entry| entry.role != Role::Text).map(|entry| entry.block.area).collect()
        };
        for on_leaf in self.entries.chunk_by_mut(|a, b| a.leaf == b.leaf) {
            let areas = areas(on_leaf);
            for Entry { leaf, block, grid, .. } in on_leaf.iter_mut().filter(|entry| entry.role != Role::Text) {
                let title = around::take_title(&mut self.leaves[*leaf].phrases, block.area, grid, &areas);
                block.title = title.or(block.title.take());
            }
        }
    }

    pub(super) fn take_lists(&mut self) {
        let mut elsewhere = Vec::new();
        for leaf in 0..self.leaves.len() {
            // The rows of a grid that could not be read would pass for words.
            let is_sound = !self
                .problems
                .iter()
                .any(|(page, problem)| *page == self.leaves[leaf].page && problem != NOTHING_PICTURED);
            for (entry, words) in self.lists_on(leaf) {
                if self.entries[entry].leaf != leaf {
                    elsewhere.extend(is_sound.then_some((entry, words)));
                } else if self.entries[entry].block.words.is_empty() {
                    self.entries[entry].block.words = words;
                }
            }
        }
        for (entry, words) in elsewhere {
            let Entry { block, grid, .. } = &mut self.entries[entry];
            let known: HashSet<String> = block.words.iter().map(|word| word.to_lowercase()).collect();
            let known_again = words.iter().filter(|word| known.contains(&word.to_lowercase())).count();
            if around::count_found(&words, grid) * 2 < words.len().max(1) {
                continue;
            }
            if around::count_found(&block.words, grid) == 0 {
                block.words = words;
            } else if known_again * 2 < words.len().min(known.len()) {
                block.words.extend(words);
            }
        }
    }

    /// The list that a leaf has for each puzzle: for its own, for those on pages nearby, and for those it has keys of.
    fn lists_on(&self, leaf: usize) -> Vec<(usize, Vec<String>)> {
        let page = self.leaves[leaf].page;
        let phrases: Vec<&Span> = self.leaves[leaf].phrases.iter().collect();
        let here: Vec<usize> = self.puzzles_on(page, page).filter(|&entry| self.entries[entry].leaf == leaf).collect();
        let before = self.puzzles_on(page.saturating_sub(3), page - 1).last().map_or(page, |entry| self.page_of(entry));
        let keyed = self.entries.iter().filter(|entry| entry.leaf == leaf).filter_map(|entry| match entry.role {
            Role::KeyOf(original) => Some(original),
            _ => None,
        });
        let away = self.puzzles_on(before, page + 1).chain(keyed).filter(|entry| !here.contains(entry));
        let weigh = |entry: usize| (entry, around::evidence(&phrases, &self.entries[entry].grid));
        let mut claims: BTreeMap<usize, Vec<usize>> = here.iter().copied().map(weigh).collect();
        let is_taken: Vec<bool> = (0..phrases.len()).map(|at| claims.values().any(|claim| claim[at] > 0)).collect();
        for (entry, mut claim) in away.filter(|&entry| self.entries[entry].block.source != Source::Labels).map(weigh) {
            claim.iter_mut().zip(&is_taken).for_each(|(letters, &is_taken)| *letters *= usize::from(!is_taken));
            let telling: usize = claim.iter().filter(|&&letters| letters >= TELLING_LETTERS).sum();
            let hits = claim.iter().filter(|&&letters| letters > 2).count();
            if telling >= 3 * TELLING_LETTERS || (hits > 0 && hits * 2 >= phrases.len()) {
                claims.insert(entry, claim);
            }
        }

        // A phrase goes to the one grid that has it; else with the nearest such phrase, or to the nearest grid.
        let sole_claim = |at: usize| {
            let mut claimants = claims.iter().filter(|(_, claim)| claim[at] >= TELLING_LETTERS);
            claimants.next().filter(|_| claimants.next().is_none()).map(|(&entry, _)| (phrases[at].area, entry))
        };
        let settled: Vec<(Rect, usize)> = (0..phrases.len()).filter_map(sole_claim).collect();
        let grids: Vec<(Rect, usize)> = here.iter().map(|&entry| (self.entries[entry].block.area, entry)).collect();
        let mut shares: BTreeMap<usize, Vec<&Span>> = BTreeMap::new();
        for phrase in phrases.iter().copied() {
            let remoteness = |&(area, _): &(Rect, usize)| distance(area, phrase.area);
            let nearest = settled.iter().chain(&grids).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
            if let Some(owner) = nearest.map(|&(_, entry)| entry).or(claims.keys().next().copied()) {
                shares.entry(owner).or_default().push(phrase);
            }
        }
        shares.into_iter().map(|(entry, share)| (entry, around::list(&share, &self.entries[entry].grid))).collect()
    }
}
