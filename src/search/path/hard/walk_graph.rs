//! Every walk that spells the word without closing a short loop, as a graph with a layer for each step.
//!
//! **Short loops.** A path closes no loop at all, so every path is among these walks. A node is a cell together with
//! the recent cells that the walk could still run into; nodes with the same futures are then merged, and those with
//! none dropped. So every node lies on a whole walk.

use super::candidates::Candidates;
use super::effort::{self, Effort};
use super::hashing::QuickMap;
use super::{OrVerdict, Problem, Verdict};

/// The longest loop that is ever ruled out, in moves.
const LONGEST_LOOP: usize = 6;
/// The most edges in a walk graph, at four bytes each.
const MOST_EDGES: usize = 1 << 23;
/// The most nodes in one layer, which while it is built take some eighty bytes each.
const WIDEST_LAYER: usize = 1 << 18;
/// Ruling out loops must not cost more edges than this for each candidate: where the word leaves a walk much
/// freedom, the nodes multiply and tell little.
const EDGES_PER_CANDIDATE: usize = 6;
/// Edges allowed beyond those, which are too few to matter.
const SPARE_EDGES: usize = 10_000;
const NONE: u32 = u32::MAX;

/// A walk's cell, then the ones before it, with `NONE` for those that no longer matter.
type Recent = [u32; LONGEST_LOOP];

/// The nodes of one step.
#[derive(Default)]
pub(super) struct Layer {
    pub cells: Vec<u32>,
    /// Where each node's successors end in `successors`.
    ends: Vec<u32>,
    successors: Vec<u32>,
}

impl Layer {
    /// The nodes of the next layer that may follow `node`.
    pub(super) fn after(&self, node: usize) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.successors[start as usize..self.ends[node] as usize]
    }

    /// Adds a node whose successors have just been pushed.
    fn finish_node(&mut self, cell: u32) -> u32 {
        self.cells.push(cell);
        self.ends.push(self.successors.len() as u32);
        self.cells.len() as u32 - 1
    }
}

pub(super) struct WalkGraph {
    pub layers: Vec<Layer>,
    /// Whether the word leaves a walk so little choice that short loops could be ruled out.
    pub is_narrow: bool,
}

impl WalkGraph {
    /// `None` if it would be too large. Ends the search if there is no walk.
    pub(super) fn build(problem: &Problem, candidates: &Candidates, effort: &mut Effort) -> OrVerdict<Option<Self>> {
        for longest_loop in [LONGEST_LOOP, 1] {
            if let Some(mut walks) = Self::unfold(problem, candidates, longest_loop, effort)? {
                walks.merge(effort)?;
                return if walks.layers[0].cells.is_empty() { Err(Verdict::Impossible(None)) } else { Ok(Some(walks)) };
            }
        }
        Ok(None)
    }

    fn unfold(
        problem: &Problem,
        candidates: &Candidates,
        longest_loop: usize,
        effort: &mut Effort,
    ) -> OrVerdict<Option<Self>> {
        let alone = |&cell: &u32| std::array::from_fn(|age| if age == 0 { cell } else { NONE });
        let mut nodes: Vec<Recent> = candidates.of(0).iter().map(alone).collect();
        let mut numbers = QuickMap::<Recent, u32>::default();
        // For each cell, the latest step so far of which it is a candidate.
        let mut suits = vec![0; problem.cells.len()];
        let (mut layers, mut edges) = (Vec::new(), 0);
        let mut most_edges = if longest_loop > 1 { SPARE_EDGES } else { MOST_EDGES };
        for step in 1..=problem.word.len() {
            if step < problem.word.len() {
                candidates.of(step).iter().for_each(|&cell| suits[cell as usize] = step);
            }
            most_edges = MOST_EDGES.min(most_edges + EDGES_PER_CANDIDATE * candidates.of(step - 1).len());
            let mut layer = Layer::default();
            numbers.clear();
            for recent in std::mem::take(&mut nodes) {
                effort.spend(effort::UNFOLDING)?;
                for next in problem.neighbours(recent[0] as usize) {
                    if suits[next] == step && !recent.contains(&(next as u32)) {
                        let moved = advance(problem, &recent, step, next, longest_loop);
                        layer.successors.push(*numbers.entry(moved).or_insert_with(|| {
                            nodes.push(moved);
                            nodes.len() as u32 - 1
                        }));
                    }
                }
                layer.finish_node(recent[0]);
                if edges + layer.successors.len() > most_edges || nodes.len() > WIDEST_LAYER {
                    return Ok(None);
                }
            }
            edges += layer.successors.len();
            layers.push(layer);
        }
        Ok(Some(Self { layers, is_narrow: longest_loop > 1 }))
    }

    /// From the last layer to the first, drops dead ends and merges nodes of one cell that have the same successors.
    fn merge(&mut self, effort: &mut Effort) -> OrVerdict {
        let Some((last, earlier)) = self.layers.split_last_mut() else { return Ok(()) };
        let mut renamed: Vec<u32> = (0..last.cells.len() as u32).collect();
        let mut numbers = QuickMap::<(u32, [u32; 8]), u32>::default();
        for layer in earlier.iter_mut().rev() {
            let old = std::mem::take(layer);
            let later = std::mem::take(&mut renamed);
            numbers.clear();
            for (node, &cell) in old.cells.iter().enumerate() {
                effort.spend(effort::MERGING)?;
                let living = old.after(node).iter().map(|&next| later[next as usize]).filter(|&next| next != NONE);
                let mut future = [NONE; 8];
                future.iter_mut().zip(living.clone()).for_each(|(slot, next)| *slot = next);
                renamed.push(if future[0] == NONE {
                    NONE
                } else {
                    *numbers.entry((cell, future)).or_insert_with(|| {
                        layer.successors.extend(living);
                        layer.finish_node(cell)
                    })
                });
            }
        }
        Ok(())
    }
}

/// What matters of a walk once `step` is put on `cell`: an earlier cell is remembered only while it is near enough,
/// and its tile comes again soon enough, to close a short loop.
fn advance(problem: &Problem, recent: &Recent, step: usize, cell: usize, longest_loop: usize) -> Recent {
    let mut moved = [NONE; LONGEST_LOOP];
    moved[0] = cell as u32;
    for age in (1..longest_loop).filter(|&age| recent[age - 1] != NONE) {
        let earlier = recent[age - 1] as usize;
        let nearest = problem.distance(problem.place(earlier), problem.place(cell));
        let mut returns = (nearest..=longest_loop - age).step_by(if problem.alternates() { 2 } else { 1 });
        if returns.any(|moves| problem.word.get(step + moves) == Some(&problem.cells[earlier])) {
            moved[age] = earlier as u32;
        }
    }
    moved
}
