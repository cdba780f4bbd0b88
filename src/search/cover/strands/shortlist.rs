//! The cheapest covers so far.

use std::collections::{BTreeSet, HashSet};

use super::spangram::Chain;
use crate::search::cover::exact::Cost;

/// The likeliest answer and its alternatives are no more than a player will read.
const MOST_SHOWN: usize = 5;
/// Enough to pick those from, though some only rearrange others' words. A longer list prunes less.
const LENGTH: usize = 12;

pub(super) struct Entry {
    pub cost: Cost,
    /// All its words. Covers with the same words are one answer.
    pub keys: BTreeSet<String>,
    pub spangram: Chain,
    /// The other words.
    pub strands: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Shortlist {
    /// The cheapest first.
    entries: Vec<Entry>,
}

impl Shortlist {
    /// Only a cover that costs less can get on it.
    pub fn limit(&self) -> Cost {
        self.entries.get(LENGTH - 1).map_or(Cost::MAX, |last| last.cost)
    }

    pub fn offer(&mut self, entry: Entry) {
        if let Some(same) = self.entries.iter().position(|other| other.keys == entry.keys) {
            if self.entries[same].cost <= entry.cost {
                return;
            }
            self.entries.remove(same);
        }
        let place = self.entries.partition_point(|other| other.cost <= entry.cost);
        self.entries.insert(place, entry);
        self.entries.truncate(LENGTH);
    }

    /// The cheapest, and then those that bring a new word.
    pub fn varied(&self) -> impl Iterator<Item = &Entry> {
        let mut seen = HashSet::new();
        let brings_a_word = move |entry: &&Entry| {
            let before = seen.len();
            seen.extend(entry.keys.iter().cloned());
            seen.len() > before
        };
        self.entries.iter().filter(brings_a_word).take(MOST_SHOWN)
    }
}
