//! Serves a long word list from one pass over the grid.

use super::lines;
use super::trie::{Encoded, NodeId, Trie};
use crate::search::Rules;
use crate::search::board::Board;
use crate::search::line::Hit;

/// The hits of a long list's keys on straight lines, repeats of the same cells included, found in one sweep.
pub(in crate::search) struct Sweep {
    ends: Vec<NodeId>,
    /// By node, where its hits end in `hits`; or, if only counts were asked for, how many it has.
    tallies: Vec<usize>,
    hits: Option<Vec<Hit>>,
}

impl Sweep {
    pub fn counting<'k>(board: &Board, rules: &Rules, keys: impl Iterator<Item = &'k str> + Clone) -> Self {
        let (trie, ends) = Trie::build(Encoded::new(keys));
        Self { ends, tallies: lines::counts(board, rules, &trie), hits: None }
    }

    /// Keeps every hit or, if the rules want one match, each key's first.
    pub fn locating<'k>(board: &Board, rules: &Rules, keys: impl Iterator<Item = &'k str> + Clone) -> Self {
        let (trie, ends) = Trie::build(Encoded::new(keys));
        let parts = match rules.max_matches {
            1 => vec![lines::first_hits(board, rules, &trie)],
            _ => lines::all_hits(board, rules, &trie),
        };
        let mut tallies = vec![0; trie.nodes.len()];
        parts.iter().flatten().for_each(|&(node, _)| tallies[node as usize] += 1);
        let mut total = 0;
        for tally in &mut tallies {
            total += std::mem::replace(tally, total);
        }
        let mut hits = vec![Hit::default(); total];
        for (node, hit) in parts.into_iter().flatten() {
            hits[tallies[node as usize]] = hit;
            tallies[node as usize] += 1;
        }
        Self { ends, tallies, hits: Some(hits) }
    }

    pub fn count(&self, key: usize) -> usize {
        let node = self.ends[key] as usize;
        self.tallies[node] - if self.hits.is_some() && node > 0 { self.tallies[node - 1] } else { 0 }
    }

    /// In the order of output. Empty if only counts were asked for.
    pub fn hits(&self, key: usize) -> Vec<Hit> {
        let end = self.tallies[self.ends[key] as usize];
        let mut hits = self.hits.as_ref().map_or(Vec::new(), |hits| hits[end - self.count(key)..end].to_vec());
        hits.sort_unstable();
        hits
    }
}
