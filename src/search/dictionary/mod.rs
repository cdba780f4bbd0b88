//! Finds many words at once, by walking one immutable [trie] that all threads share.
//!
//! | module | walks the trie |
//! | --- | --- |
//! | [`lines`] | along every straight line; [`sweep`] serves a puzzle's long list from that |
//! | [`paths`] | along every path, depth first |
//! | [`boggle`] | along every path of a small grid, only to count and score |

mod boggle;
mod lines;
mod paths;
mod prefixes;
mod sweep;
mod trie;

use std::borrow::Cow;
use std::collections::HashMap;

use unicode_segmentation::UnicodeSegmentation;

use super::Rules;
use super::board::Board;
use super::line::Hit;
use crate::fold::{Folding, without_joiners};
use crate::{Answer, Grid, Match, Status};
pub(crate) use boggle::{Score, Scorer, Scratch};
pub(super) use sweep::Sweep;
use trie::{Encoded, NodeId, Trie};

/// A list of words, ready to be looked for all at once.
pub(crate) struct Dictionary<'t> {
    trie: Trie,
    entries: Entries<'t>,
}

enum Entries<'t> {
    /// Each word is its own key. By node, how rare it is.
    English { ranks: &'static [u8] },
    /// The node where each entry ends, and then where each of those in `joined` ends without its joiners.
    Listed { written: Vec<Cow<'t, str>>, ends: Vec<NodeId>, joined: Vec<u32> },
}

/// A dictionary word that is in the grid, or of which time ran out.
pub(crate) struct Find {
    /// Holds only the first match.
    pub answer: Answer,
    pub letters: usize,
    /// From 0 for the commonest words to 7; always 0 in a list from a file.
    pub rarity: u8,
}

/// What a word of so many letters scores in Boggle.
pub(crate) fn boggle_points(letters: usize) -> u32 {
    [0, 0, 0, 1, 1, 2, 3, 5, 11][letters.min(8)]
}

impl<'t> Dictionary<'t> {
    pub fn english() -> Self {
        let nodes = include_bytes!(concat!(env!("OUT_DIR"), "/english.nodes")).as_chunks().0;
        let letters = include_str!(concat!(env!("OUT_DIR"), "/english.letters")).chars().collect();
        let ranks = include_bytes!(concat!(env!("OUT_DIR"), "/english.ranks"));
        Self { trie: Trie { nodes: nodes.into(), letters }, entries: Entries::English { ranks } }
    }

    /// Each entry is looked for as written and without its joiners. Possessives, which system word lists abound in,
    /// are left out: `Aaron's` does not make AARONS a word.
    pub fn new(mut written: Vec<Cow<'t, str>>, folding: Folding) -> Self {
        written.retain(|entry| !["'s", "’s", "'S"].iter().any(|ending| entry.ends_with(ending)));
        // One string for all keys, because a string each would take several times the memory.
        let mut keys = String::with_capacity(written.iter().map(|entry| entry.len()).sum());
        let mut bounds = vec![0];
        let joined: Vec<u32> = (0..written.len() as u32)
            .filter(|&entry| matches!(without_joiners(&written[entry as usize]), Cow::Owned(_)))
            .collect();
        let as_written = written.iter().map(|entry| Cow::from(&**entry));
        for text in as_written.chain(joined.iter().map(|&entry| without_joiners(&written[entry as usize]))) {
            keys.push_str(&folding.key(&text));
            bounds.push(keys.len());
        }
        let encoded = Encoded::new(bounds.windows(2).map(|key| &keys[key[0]..key[1]]));
        drop((keys, bounds));
        let (trie, ends) = Trie::build(encoded);
        Self { trie, entries: Entries::Listed { written, ends, joined } }
    }

    /// How rare the word with this key is, as in [`Find::rarity`], or `None` if it is not on the list.
    pub fn rarity(&self, key: &str) -> Option<u8> {
        let node = self.trie.walk(trie::ROOT, &self.trie.encode(key))?;
        self.trie.node(node).ends_word().then(|| match self.entries {
            Entries::English { ranks } => ranks[node as usize],
            Entries::Listed { .. } => 0,
        })
    }

    /// Every word of at least `min_letters` that is in the grid, the longest first, then the commonest. Entries that
    /// fold to the same letters count once.
    pub fn find_in(&self, grid: &Grid, rules: &Rules, min_letters: usize) -> Vec<Find> {
        self.find_on(&Board::new(grid, rules), rules, min_letters)
    }

    pub(super) fn find_on(&self, board: &Board, rules: &Rules, min_letters: usize) -> Vec<Find> {
        let firsts = if rules.paths {
            paths::first_paths(board, rules, &self.trie)
        } else {
            let line = |(node, hit): (NodeId, Hit)| FirstMatch::of_line(board, rules, &self.trie, node, hit);
            lines::first_hits(board, rules, &self.trie).into_iter().map(line).collect()
        };
        let find = |first: FirstMatch, word: Option<&str>, rarity| {
            let mut answer = Answer::new(word.unwrap_or(&first.key), first.place.into_iter().collect());
            if answer.matches.is_empty() {
                answer.status = Status::Undecided;
            }
            Find { answer, letters: letter_count(&first.key), rarity }
        };
        let mut finds: Vec<Find> = match &self.entries {
            Entries::English { ranks } => {
                let ranked = firsts.into_iter().map(|first| (ranks[first.node as usize], first));
                ranked.map(|(rank, first)| find(first, None, rank)).collect()
            }
            Entries::Listed { written, ends, joined } => {
                let mut unclaimed: HashMap<NodeId, FirstMatch> =
                    firsts.into_iter().map(|first| (first.node, first)).collect();
                let mut is_seen = vec![false; self.trie.nodes.len()];
                unclaimed.keys().for_each(|&node| is_seen[node as usize] = true);
                let mut is_named = vec![false; written.len()];
                let claim = |(node, owner): (&NodeId, u32)| {
                    let first = unclaimed.remove(node)?;
                    let is_first = !std::mem::replace(&mut is_named[owner as usize], true);
                    is_first.then(|| find(first, Some(&written[owner as usize]), 0))
                };
                let owners = (0..written.len() as u32).chain(joined.iter().copied());
                ends.iter().zip(owners).filter(|&(&node, _)| is_seen[node as usize]).filter_map(claim).collect()
            }
        };
        finds.retain(|find| find.letters >= min_letters);
        finds
            .sort_unstable_by(|a, b| (b.letters, a.rarity, &a.answer.word).cmp(&(a.letters, b.rarity, &b.answer.word)));
        finds
    }
}

fn letter_count(key: &str) -> usize {
    if key.is_ascii() { key.len() } else { key.graphemes(true).count() }
}

/// A word of the trie and its first match, or no match if time ran out.
struct FirstMatch {
    node: NodeId,
    key: String,
    place: Option<Match>,
}

impl FirstMatch {
    fn of_line(board: &Board, rules: &Rules, trie: &Trie, node: NodeId, hit: Hit) -> Self {
        let start = board.position(hit.index());
        let (mut key, mut cells, mut reached) = (String::new(), 0, Some(trie::ROOT));
        for tile in board.line(start, hit.direction(), rules.wrap).map(|index| board.key(board.id(index))) {
            key.push_str(tile);
            cells += 1;
            reached = reached.and_then(|from| trie.walk(from, &trie.encode(tile)));
            if reached == Some(node) {
                break;
            }
        }
        Self { node, key, place: Some(Match::line(board.size, start, hit.direction(), cells)) }
    }
}
