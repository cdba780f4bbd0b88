//! Exact cover with costs: choose sets that hold each required item once, and each optional item at most once.
//!
//! This is Knuth's Algorithm X, which branches on the item that the fewest sets can still take, with branch and
//! bound. The sets that are still possible are bits, so taking an item strikes out up to 64 of them in one step.

use std::ops::Range;

use super::{Cutoff, Deadline};
use crate::search::set_bits;

pub(super) type Cost = i64;
/// Items are numbered from 0, the required ones first.
pub(super) type Item = usize;

/// Items looked at between looks at the clock: about a millisecond's work.
const WORK_BETWEEN_CLOCKS: usize = 100_000;

pub(super) struct Set {
    /// No item twice, and at least one that is required.
    pub items: Vec<Item>,
    pub cost: Cost,
}

/// Takes the covers as they are found.
pub(super) trait Covers {
    /// Only covers that cost less are wanted. It may fall as they come, and never rises.
    fn limit(&self) -> Cost;
    /// `sets` are places in the list that the search was made from.
    fn found(&mut self, sets: &[usize], cost: Cost);
}

/// Where a run begins.
#[derive(Default)]
pub(super) struct Start<'a> {
    /// Items that are taken already,
    pub taken: &'a [Item],
    /// at this cost.
    pub cost: Cost,
    /// How many sets a cover must have, if it matters.
    pub sets: Option<usize>,
}

/// Sets are numbered here in order of their `share`, so an item's first possible set is its cheapest.
pub(super) struct ExactCover<'a> {
    sets: &'a [Set],
    ranked: Vec<Ranked>,
    /// For each item, the sets that hold it. Blocks with none are left out.
    holders: Vec<Vec<Block>>,
    /// A bit for each set that holds no taken item.
    possible: Vec<u64>,
    /// For each required item.
    is_taken: Vec<bool>,
    /// Earlier values of `possible`, to go back to.
    trail: Vec<Block>,
    deadline: Deadline,
    work: usize,
}

struct Ranked {
    /// Its place in the caller's list.
    set: usize,
    /// Its cost for each required item, rounded down.
    share: Cost,
}

/// A bit for each of 64 sets in a row.
#[derive(Clone, Copy)]
struct Block {
    index: usize,
    bits: u64,
}

/// One level of the search: the sets that could take one item.
struct Branch {
    /// Where they are on the stack of candidates.
    candidates: Range<usize>,
    tried: usize,
    /// The cost of the sets chosen above this level.
    cost: Cost,
    /// No cover below this level costs less.
    bound: Cost,
    trail_length: usize,
}

/// What the required items that are not yet taken allow.
enum Outlook {
    Covered,
    DeadEnd,
    Open { scarcest: Item, least_cost: Cost },
}

impl<'a> ExactCover<'a> {
    pub fn new(sets: &'a [Set], required: usize, items: usize, deadline: Deadline) -> Self {
        let share = |set: &Set| set.cost.div_euclid(set.items.iter().filter(|&&item| item < required).count() as Cost);
        let mut ranked: Vec<Ranked> = (0..sets.len()).map(|set| Ranked { set, share: share(&sets[set]) }).collect();
        ranked.sort_by_key(|ranked| ranked.share);
        let mut holders: Vec<Vec<Block>> = vec![Vec::new(); items];
        for (rank, Ranked { set, .. }) in ranked.iter().enumerate() {
            let (index, bit) = (rank / 64, 1 << (rank % 64));
            for &item in &sets[*set].items {
                match holders[item].last_mut() {
                    Some(block) if block.index == index => block.bits |= bit,
                    _ => holders[item].push(Block { index, bits: bit }),
                }
            }
        }
        let (possible, is_taken) = (vec![u64::MAX; sets.len().div_ceil(64)], vec![false; required]);
        Self { sets, ranked, holders, possible, is_taken, trail: Vec::new(), deadline, work: 0 }
    }

    /// Hands over every cover that costs less than the limit does when it is reached.
    pub fn run(&mut self, start: &Start, covers: &mut impl Covers) -> Result<(), Cutoff> {
        self.possible.fill(u64::MAX);
        self.is_taken.fill(false);
        self.trail.clear();
        self.take(start.taken);

        // The stack is our own, since a cover may have more sets than the thread's has room for.
        let (mut branches, mut candidates, mut chosen) = (Vec::new(), Vec::new(), Vec::new());
        let mut cost = start.cost;
        loop {
            self.watch_clock()?;
            let has_all_sets = start.sets.map(|wanted| chosen.len() == wanted);
            match self.outlook() {
                Outlook::Covered if cost < covers.limit() && has_all_sets != Some(false) => covers.found(&chosen, cost),
                Outlook::Open { scarcest, least_cost } if has_all_sets != Some(true) => {
                    let first = candidates.len();
                    candidates.extend(self.possible_holders(scarcest));
                    let (bound, trail_length) = (cost + least_cost, self.trail.len());
                    branches.push(Branch { candidates: first..candidates.len(), tried: 0, cost, bound, trail_length });
                }
                _ => {}
            }

            let limit = covers.limit();
            while let Some(spent) = branches.pop_if(|last| last.tried == last.candidates.len() || last.bound >= limit) {
                candidates.truncate(spent.candidates.start);
            }
            let Some(level) = branches.len().checked_sub(1) else { return Ok(()) };
            let branch = &mut branches[level];
            self.give_back(&chosen[level..], branch.trail_length);
            chosen.truncate(level);

            let set = candidates[branch.candidates.start + branch.tried];
            branch.tried += 1;
            self.take(&self.sets[set].items);
            chosen.push(set);
            cost = branch.cost + self.sets[set].cost;
        }
    }

    fn take(&mut self, items: &[Item]) {
        for &item in items {
            if let Some(is_taken) = self.is_taken.get_mut(item) {
                *is_taken = true;
            }
            for &Block { index, bits } in &self.holders[item] {
                let before = self.possible[index];
                if before & bits != 0 {
                    self.trail.push(Block { index, bits: before });
                    self.possible[index] = before & !bits;
                }
            }
        }
    }

    /// Undoes the taking of these sets, before which the trail was so long.
    fn give_back(&mut self, sets: &[usize], trail_length: usize) {
        for &item in sets.iter().flat_map(|&set| &self.sets[set].items) {
            if let Some(is_taken) = self.is_taken.get_mut(item) {
                *is_taken = false;
            }
        }
        for Block { index, bits } in self.trail.drain(trail_length..).rev() {
            self.possible[index] = bits;
        }
    }

    fn outlook(&self) -> Outlook {
        let open_items = || (0..self.is_taken.len()).filter(|&item| !self.is_taken[item]);
        // Most branches end here, so this pass counts nothing.
        let mut least_cost = 0;
        for item in open_items() {
            let Some(Block { index, bits }) = self.possible_blocks(item).find(|block| block.bits != 0) else {
                return Outlook::DeadEnd;
            };
            least_cost += self.ranked[index * 64 + bits.trailing_zeros() as usize].share;
        }
        let (mut scarcest, mut fewest) = (None, u32::MAX);
        for item in open_items() {
            if let Some(count) = self.count_if_below(item, fewest) {
                (scarcest, fewest) = (Some(item), count);
            }
            if fewest == 1 {
                break;
            }
        }
        scarcest.map_or(Outlook::Covered, |scarcest| Outlook::Open { scarcest, least_cost })
    }

    /// How many possible sets hold the item, unless that reaches `limit`.
    fn count_if_below(&self, item: Item, limit: u32) -> Option<u32> {
        let add = |count: u32, block: Block| Some(count + block.bits.count_ones()).filter(|&count| count < limit);
        self.possible_blocks(item).try_fold(0, add)
    }

    fn possible_blocks(&self, item: Item) -> impl Iterator<Item = Block> {
        self.holders[item].iter().map(|&Block { index, bits }| Block { index, bits: bits & self.possible[index] })
    }

    /// Places in the caller's list, the cheapest share first.
    fn possible_holders(&self, item: Item) -> impl Iterator<Item = usize> {
        let ranks = |block: Block| set_bits(block.bits).map(move |bit| block.index * 64 + bit);
        self.possible_blocks(item).flat_map(ranks).map(|rank| self.ranked[rank].set)
    }

    fn watch_clock(&mut self) -> Result<(), Cutoff> {
        self.work += self.is_taken.len() + self.possible.len();
        if self.work < WORK_BETWEEN_CLOCKS {
            return Ok(());
        }
        self.work = 0;
        self.deadline.check()
    }
}
