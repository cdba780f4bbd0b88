//! A dictionary that the user brings, and its trie, which depends on how letters are compared.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::OnceLock;

use super::FirstMatch;
use super::trie::{Encoded, NodeId, Trie};
use crate::fold::{Folding, without_joiners};

pub(super) struct List<'t> {
    written: Vec<Cow<'t, str>>,
    /// The entries that are also looked for without their joiners.
    joined: Vec<u32>,
    /// By whether case is folded, and then accents.
    indexes: Box<[[OnceLock<Index>; 2]; 2]>,
}

pub(super) struct Index {
    pub trie: Trie,
    /// The node where each entry ends, and then where each of the joined ones does.
    ends: Vec<NodeId>,
}

impl<'t> List<'t> {
    pub fn new(mut written: Vec<Cow<'t, str>>) -> Self {
        written.retain(|entry| !["'s", "’s", "'S"].iter().any(|ending| entry.ends_with(ending)));
        let has_joiners = |&entry: &u32| matches!(without_joiners(&written[entry as usize]), Cow::Owned(_));
        let joined = (0..written.len() as u32).filter(has_joiners).collect();
        Self { written, joined, indexes: Box::default() }
    }

    pub fn index(&self, folding: Folding) -> &Index {
        self.indexes[usize::from(folding.case)][usize::from(folding.accents)].get_or_init(|| self.build(folding))
    }

    fn build(&self, folding: Folding) -> Index {
        // One string for all keys, because a string each would take several times the memory.
        let mut keys = String::with_capacity(self.written.iter().map(|entry| entry.len()).sum());
        let mut bounds = vec![0];
        let as_written = self.written.iter().map(|entry| Cow::from(&**entry));
        let joined = self.joined.iter().map(|&entry| without_joiners(&self.written[entry as usize]));
        for text in as_written.chain(joined) {
            keys.push_str(&folding.key(&text));
            bounds.push(keys.len());
        }
        let encoded = Encoded::new(bounds.windows(2).map(|key| &keys[key[0]..key[1]]));
        drop((keys, bounds));
        let (trie, ends) = Trie::build(encoded);
        Index { trie, ends }
    }

    /// Each match with the first entry that has its key. No entry is named twice.
    pub fn name(&self, firsts: Vec<FirstMatch>, folding: Folding) -> impl Iterator<Item = (FirstMatch, &str)> {
        let Index { trie, ends } = self.index(folding);
        let mut unclaimed: HashMap<NodeId, FirstMatch> = firsts.into_iter().map(|first| (first.node, first)).collect();
        let mut is_seen = vec![false; trie.nodes.len()];
        unclaimed.keys().for_each(|&node| is_seen[node as usize] = true);
        let mut is_named = vec![false; self.written.len()];
        let claim = move |(node, owner): (&NodeId, u32)| {
            let first = unclaimed.remove(node)?;
            let is_first = !std::mem::replace(&mut is_named[owner as usize], true);
            is_first.then(|| (first, &*self.written[owner as usize]))
        };
        let owners = (0..self.written.len() as u32).chain(self.joined.iter().copied());
        ends.iter().zip(owners).filter(move |&(&node, _)| is_seen[node as usize]).filter_map(claim)
    }
}
