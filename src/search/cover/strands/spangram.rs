//! The spangrams worth trying: chains of words, each starting beside the last one's end, that touch opposite sides.

use super::candidates::{Candidates, Role};
use super::cost::{self, WordCosts};
use super::footprint::{Footprint, Sides, cell_number};
use crate::grid::Size;
use crate::search::cover::exact::Cost;
use crate::search::path;
use crate::{Direction, Match, Rules};

const MOST_PARTS: usize = 4;
/// Each part multiplies the chains about a hundredfold, so this is a beam search: only so many, the most promising,
/// get a further part. It is about as many as a board has single words.
const BEAM_WIDTH: usize = 3000;
/// Only so many spangrams, the most promising, are tried.
const MOST_SPANGRAMS: usize = 100_000;

#[derive(Clone, Copy)]
pub(super) struct Chain {
    strands: [u32; MOST_PARTS],
    parts: u8,
    pub footprint: Footprint,
    pub cost: Cost,
}

impl Chain {
    /// The numbers of its strands, in order.
    pub fn strands(&self) -> impl Iterator<Item = usize> {
        self.strands[..self.parts.into()].iter().map(|&strand| strand as usize)
    }

    /// Its strand, if it is a single word.
    pub fn only_strand(&self) -> Option<usize> {
        self.strands().next().filter(|_| self.parts == 1)
    }

    /// Its cost beyond what other words would ask for as many cells: the lower, the more promising.
    fn excess(&self) -> Cost {
        self.cost - cost::USUAL_FOR_A_CELL * Cost::from(self.footprint.cells.count_ones())
    }

    fn followed_by(mut self, link: &Link, cost: Cost) -> Self {
        self.strands[usize::from(self.parts)] = link.strand;
        self.parts += 1;
        self.footprint = self.footprint.union(link.footprint);
        self.cost += cost + if self.parts > 2 { cost::LATE_PART } else { 0 };
        self
    }

    /// The whole chain as one path.
    pub fn path(&self, size: Size, candidates: &Candidates) -> Match {
        let parts = self.strands().map(|strand| &candidates.strands[strand].path);
        let cells: Vec<_> = parts.flat_map(Match::cells).collect();
        let step = |pair: &[_]| Direction::ALL.into_iter().find(|&way| size.step(pair[0], way, false) == Some(pair[1]));
        Match::path(size, cells[0], cells.windows(2).filter_map(step))
    }
}

/// A strand as the next part of a chain. Its footprint includes the step to it.
struct Link {
    strand: u32,
    footprint: Footprint,
    cost_if_last: Cost,
    cost_if_inner: Cost,
}

/// The most promising first.
pub(super) fn spangrams(size: Size, rules: &Rules, candidates: &Candidates, costs: &[WordCosts]) -> Vec<Chain> {
    let sides = Sides::new(size);
    let spans = |chain: &Chain| sides.are_spanned_by(chain.footprint.cells);
    let alone = |roles: &[Role], cost: fn(&WordCosts) -> Cost| -> Vec<Chain> {
        let strands = (0..).zip(&candidates.strands).filter(|(_, strand)| roles.contains(&candidates.role(strand)));
        strands
            .map(|(number, strand)| Chain {
                strands: [number; MOST_PARTS],
                parts: 1,
                footprint: strand.footprint,
                cost: cost(&costs[strand.word]),
            })
            .collect()
    };
    if candidates.words.first().is_some_and(|word| word.role == Role::Spangram) {
        return alone(&[Role::Spangram], |_| 0).into_iter().filter(spans).collect();
    }
    let mut spangrams = alone(&[Role::Accepted, Role::Possible], |costs| costs.as_spangram);
    spangrams.retain(spans);

    let links = links(size, rules, candidates, costs);
    let ends: Vec<usize> = candidates.strands.iter().map(|strand| cell_number(size, strand.path.end())).collect();
    let mut beam = alone(&[Role::Possible, Role::PartOnly], |costs| costs.as_inner_part);
    for _ in 1..MOST_PARTS {
        keep_most_promising(&mut beam, BEAM_WIDTH);
        for chain in std::mem::take(&mut beam) {
            let last = chain.strands[usize::from(chain.parts) - 1];
            for link in links[ends[last as usize]].iter().filter(|link| !link.footprint.overlaps(chain.footprint)) {
                beam.push(chain.followed_by(link, link.cost_if_inner));
                if sides.are_spanned_by(chain.footprint.cells | link.footprint.cells) {
                    spangrams.push(chain.followed_by(link, link.cost_if_last));
                }
            }
            // Trimming in batches keeps memory bounded, at a constant cost a chain.
            for (chains, most) in [(&mut beam, BEAM_WIDTH), (&mut spangrams, MOST_SPANGRAMS)] {
                if chains.len() > 4 * most {
                    keep_most_promising(chains, most);
                }
            }
        }
    }
    keep_most_promising(&mut spangrams, MOST_SPANGRAMS);
    spangrams.sort_by_cached_key(Chain::excess);
    spangrams
}

/// For each cell, the strands that can follow a part that ends there.
fn links(size: Size, rules: &Rules, candidates: &Candidates, costs: &[WordCosts]) -> Vec<Vec<Link>> {
    let mut links: Vec<Vec<Link>> = size.positions().map(|_| Vec::new()).collect();
    let moves = path::moves(size, rules);
    for (number, strand) in (0..).zip(&candidates.strands) {
        if !matches!(candidates.role(strand), Role::Possible | Role::PartOnly) {
            continue;
        }
        let start = strand.path.start();
        for &direction in &moves {
            let Some(before) = size.step(start, direction, false) else { continue };
            let step = Footprint::of_step(size, start, direction);
            if !step.overlaps(strand.footprint) {
                links[cell_number(size, before)].push(Link {
                    strand: number,
                    footprint: step.union(strand.footprint),
                    cost_if_last: costs[strand.word].as_last_part,
                    cost_if_inner: costs[strand.word].as_inner_part,
                });
            }
        }
    }
    links
}

fn keep_most_promising(chains: &mut Vec<Chain>, most: usize) {
    if chains.len() > most {
        chains.select_nth_unstable_by_key(most, Chain::excess);
        chains.truncate(most);
    }
}
