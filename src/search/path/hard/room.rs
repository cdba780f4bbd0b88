//! **Room.** A bound on the length of a path, from the bottlenecks of the cells that are still free.
//!
//! A cut vertex is a cell whose loss parts the grid, and the blocks are the pieces that cut vertices join. A path that
//! leaves a block cannot come back, since the only door is used. So it follows one chain of blocks, and the heaviest
//! chain bounds its length. Where moves alternate colours, a block yields only as much as its rarer colour allows.
//! Two cells count as joined only if their tiles are next to each other somewhere in the word.

use super::effort::Effort;
use super::hashing::QuickMap;
use super::neighbours::Neighbours;
use super::{MOST_TABULATED_CELLS, Obstacle, OrVerdict, Problem};

/// A cell that the depth-first walk has reached. Visits are numbered in the order in which they are made.
struct Visit {
    cell: u32,
    /// The earliest visit that this one's subtree touches.
    low: u32,
    /// The most cells that a path can add by leaving this cell for the blocks below it.
    onward: u32,
}

/// Bounds, in cells, for the part of the grid that is joined to a root.
struct Bounds {
    from_root: usize,
    anywhere: usize,
}

pub(super) struct Room<'a> {
    problem: &'a Problem<'a>,
    joined: QuickMap<[u32; 2], ()>,
    /// For each cell, its visit's number plus one; 0 for all cells between calls.
    numbers: Vec<u32>,
    visits: Vec<Visit>,
}

impl<'a> Room<'a> {
    /// `None` if the grid is too large for the rule's tables.
    pub(super) fn new(problem: &'a Problem<'a>) -> Option<Self> {
        (problem.cells.len() <= MOST_TABULATED_CELLS).then(|| Self {
            problem,
            joined: problem
                .word
                .windows(2)
                .flat_map(|pair| [([pair[0], pair[1]], ()), ([pair[1], pair[0]], ())])
                .collect(),
            numbers: vec![0; problem.cells.len()],
            visits: Vec::new(),
        })
    }

    /// Ends the search if no part of the grid has room for the word.
    pub(super) fn check_grid(&mut self, effort: &mut Effort) -> OrVerdict {
        let Problem { cells, word, .. } = *self.problem;
        let (needed, mut most) = (word.len(), 0);
        for (root, &tile) in cells.iter().enumerate() {
            effort.spend(1)?;
            if tile != 0 && self.numbers[root] == 0 {
                most = most.max(self.explore(root, needed, &|_| true, effort)?.anywhere);
                if most >= needed {
                    break;
                }
            }
        }
        self.forget();
        if most < needed { Err(Obstacle::NoRoom { needed, most }.into()) } else { Ok(()) }
    }

    /// Whether a path of `needed` cells may start at `root` and go on through cells that are not `used`.
    pub(super) fn suffices(
        &mut self,
        root: usize,
        needed: usize,
        used: &[bool],
        effort: &mut Effort,
    ) -> OrVerdict<bool> {
        let bounds = self.explore(root, needed, &|cell| cell == root || !used[cell], effort);
        self.forget();
        Ok(bounds?.from_root >= needed)
    }

    fn forget(&mut self) {
        for visit in self.visits.drain(..) {
            self.numbers[visit.cell as usize] = 0;
        }
    }

    fn visit(&mut self, cell: usize) -> (usize, Neighbours) {
        let number = self.visits.len();
        self.visits.push(Visit { cell: cell as u32, low: number as u32, onward: 0 });
        self.numbers[cell] = number as u32 + 1;
        (number, self.problem.neighbours(cell))
    }

    /// Hopcroft and Tarjan's walk, which closes each block after all those below it.
    fn explore(
        &mut self,
        root: usize,
        enough: usize,
        is_free: &impl Fn(usize) -> bool,
        effort: &mut Effort,
    ) -> OrVerdict<Bounds> {
        let cells = self.problem.cells;
        let first = self.visits.len();
        let mut stack = vec![self.visit(root)];
        // The visits whose block is still open, in order.
        let mut open = Vec::new();
        let mut anywhere = 1;
        while let Some((number, around)) = stack.last_mut() {
            effort.spend(1)?;
            let number = *number;
            if let Some(next) = around.next() {
                let tiles = [cells[self.visits[number].cell as usize], cells[next]];
                if !is_free(next) || !self.joined.contains_key(&tiles) {
                    continue;
                }
                if let Some(seen) = self.numbers[next].checked_sub(1) {
                    self.visits[number].low = self.visits[number].low.min(seen);
                } else if stack.len() + 1 >= enough {
                    // The stack is itself a path that is long enough.
                    return Ok(Bounds { from_root: usize::MAX, anywhere: usize::MAX });
                } else {
                    open.push(self.visits.len());
                    stack.push(self.visit(next));
                }
                continue;
            }
            stack.pop();
            let Some(&(parent, _)) = stack.last() else { break };
            let low = self.visits[number].low;
            self.visits[parent].low = self.visits[parent].low.min(low);
            if low as usize >= parent {
                let start = open.partition_point(|&member| member < number);
                anywhere = anywhere.max(self.close_block(parent, &open[start..]));
                open.truncate(start);
            }
        }
        Ok(Bounds { from_root: 1 + self.visits[first].onward as usize, anywhere })
    }

    /// Credits `door` with the block of `members` below it. Returns the bound on paths that rise no higher.
    fn close_block(&mut self, door: usize, members: &[usize]) -> usize {
        let alternates = self.problem.alternates();
        let colour = |visit: usize| if alternates { self.problem.colour(self.visits[visit].cell as usize) } else { 0 };
        let mut counts = [0; 2];
        counts[colour(door)] += 1;
        // For each colour, the two members with the most room beyond them, the better one first.
        let mut exits = [[None; 2]; 2];
        for &member in members {
            counts[colour(member)] += 1;
            let [best, second] = &mut exits[colour(member)];
            let onward = Some(self.visits[member].onward as usize);
            *second = onward.min(*best).max(*second);
            *best = onward.max(*best);
        }
        // The most cells of the block on a path whose ends have these colours.
        let span = |from: usize, to: usize| match (alternates, from == to) {
            (false, _) => counts[0],
            (true, false) => 2 * counts[0].min(counts[1]),
            (true, true) => 2 * (counts[from] - 1).min(counts[1 - from]) + 1,
        };
        let down = (0..2).filter_map(|to| Some(span(colour(door), to) - 1 + exits[to][0]?)).max().unwrap_or(0);
        let across = [(0, 0), (0, 1), (1, 1)]
            .into_iter()
            .filter_map(|(from, to)| Some(exits[from][0]? + span(from, to) + exits[to][usize::from(from == to)]?));
        let earlier = self.visits[door].onward as usize;
        let most = across.fold(earlier + 1 + down, usize::max);
        self.visits[door].onward = earlier.max(down) as u32;
        most
    }
}
