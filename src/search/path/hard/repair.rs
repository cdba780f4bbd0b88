//! Repair: lay the whole word down at once, overlaps and all, and reroute until none is left.
//!
//! The walk always follows the walk graph, so it always spells the word. Each move takes up a stretch around an overlap
//! and lays the cheapest route between the same ends. Sharing a cell has a price, which rises while the cell stays
//! contested: so the stretch that has another way gives in, and the walk is not left with overlaps that cannot be
//! mended. This is rip-up and reroute, as circuits are wired. The constants were tuned on planted paths.

use std::ops::Range;

use fastrand::Rng;

use super::effort::{self, Effort};
use super::hashing::mix;
use super::walk_graph::WalkGraph;
use super::{OrVerdict, Problem, Verdict};

/// Histories are updated after so many moves, which gives a contested cell time to be given up.
const MOVES_PER_UPDATE: usize = 10;
/// What a shared cell adds to its history at each update.
const HISTORY_GAIN: f32 = 0.4;
/// The share of its history that a cell keeps at each update.
const HISTORY_KEPT: f32 = 0.996;
/// A history below this changes no choice, and is dropped.
const LEAST_HISTORY: f32 = 0.001;
/// The price of a cell, even an empty one, for each unit of its history.
const HISTORY_PRICE: f32 = 0.2;
/// The price of sharing a cell is 1, plus this for each unit of its history.
const SHARING_PRICE: f32 = 5.0;
/// The most that chance adds to the price of a cell in one move, so that routes vary.
const NOISE: f32 = 0.1;
/// A stretch is from one to two times as long as one of these.
const STRETCHES: [usize; 6] = [4, 8, 16, 32, 64, 128];
/// What any move costs, as a number of routes explored.
const MOVE_OVERHEAD: u64 = 100;
/// The bits in a [`RouteCells`].
const ROUTE_BITS: usize = 512;
/// About their square root, so that all cells of a square of this side have different bits.
const BITS_A_ROW: usize = 23;

/// How much a cell is used.
#[derive(Clone, Copy)]
struct CellLoad {
    place: (u32, u32),
    /// The number of steps that lie on it.
    users: u32,
    /// How contested it has been lately.
    history: f32,
}

impl CellLoad {
    /// The price of a step here, beside so many others.
    fn price(&self, others: u32) -> f32 {
        HISTORY_PRICE * self.history + others as f32 * (1.0 + SHARING_PRICE * self.history)
    }

    /// The cell's word and bit in a `RouteCells`. Only cells that are far apart share one, which merely skews a price.
    fn route_bit(&self) -> (usize, u64) {
        let bit = (self.place.0 as usize * BITS_A_ROW + self.place.1 as usize) % ROUTE_BITS;
        (bit / 64, 1 << (bit % 64))
    }
}

/// The cells of a route, so that it pays for crossing itself.
type RouteCells = [u64; ROUTE_BITS / 64];

/// The cheapest route found to a node.
#[derive(Clone, Copy)]
struct Route {
    node: u32,
    cost: f32,
    /// The route that this one extends.
    parent: u32,
}

/// Where a step of the walk lies.
#[derive(Clone, Copy)]
struct Step {
    node: u32,
    cell: u32,
}

struct Repair<'a> {
    problem: &'a Problem<'a>,
    walks: &'a WalkGraph,
    loads: Vec<CellLoad>,
    /// The cells whose history is not 0.
    contested: Vec<u32>,
    walk: Vec<Step>,
    /// The routes of the latest move, layer after layer.
    routes: Vec<Route>,
    /// For each node of a layer, its place in `routes`; stale unless that route is to this node.
    route_to: Vec<u32>,
}

/// Reroutes a random walk until it is a path or the turn is over. Some walks are knotted beyond repair, so nothing is
/// kept for the next turn.
pub(super) fn run(problem: &Problem, walks: &WalkGraph, rng: &mut Rng, effort: &mut Effort) -> OrVerdict {
    let mut repair = Repair::new(problem, walks, rng, effort)?;
    let steps = problem.word.len();
    let mut overlaps = Vec::new();
    // The next move is of the size that has been charged least. On a narrow walk graph, where only long stretches have
    // another way, the charge is a move's work. On a wide one short stretches do better, so it is the work squared.
    let power = if walks.is_narrow { 1 } else { 2 };
    let mut charged = [0_u64; STRETCHES.len()];
    for moves in 0_usize.. {
        effort.spend(effort::GREEDY_MOVE + steps / effort::CELLS_A_STEP)?;
        overlaps.clear();
        overlaps.extend((0..steps).filter(|&step| repair.loads[repair.walk[step].cell as usize].users > 1));
        let Some(&overlap) = rng.choice(&overlaps) else {
            return Err(Verdict::Found(repair.walk.iter().map(|step| step.cell as usize).collect()));
        };
        if effort.turn_is_over() {
            break;
        }
        if moves.is_multiple_of(MOVES_PER_UPDATE) {
            repair.update_history(&overlaps);
        }
        let size = (0..charged.len()).min_by_key(|&size| charged[size]).unwrap_or(0);
        let length = STRETCHES[size] + rng.usize(..STRETCHES[size]);
        let before = rng.usize(..length);
        repair.reroute(overlap.saturating_sub(before)..steps.min(overlap + length - before), rng.u64(..), effort)?;
        charged[size] = charged[size].saturating_add((repair.routes.len() as u64 + MOVE_OVERHEAD).pow(power));
    }
    Ok(())
}

impl<'a> Repair<'a> {
    fn new(problem: &'a Problem<'a>, walks: &'a WalkGraph, rng: &mut Rng, effort: &mut Effort) -> OrVerdict<Self> {
        let mut loads = Vec::with_capacity(problem.cells.len());
        for cell in 0..problem.cells.len() {
            effort.spend(1)?;
            loads.push(CellLoad { place: problem.place(cell), users: 0, history: 0.0 });
        }
        let mut walk = Vec::new();
        let mut node = rng.u32(..walks.layers[0].cells.len() as u32);
        for layer in &walks.layers {
            let cell = layer.cells[node as usize];
            walk.push(Step { node, cell });
            loads[cell as usize].users += 1;
            node = rng.choice(layer.after(node as usize)).copied().unwrap_or(0);
        }
        let widest = walks.layers.iter().map(|layer| layer.cells.len()).max().unwrap_or(0);
        Ok(Self { problem, walks, loads, contested: Vec::new(), walk, routes: Vec::new(), route_to: vec![0; widest] })
    }

    fn update_history(&mut self, overlaps: &[usize]) {
        self.contested.retain(|&cell| {
            let history = &mut self.loads[cell as usize].history;
            *history = if *history < LEAST_HISTORY { 0.0 } else { *history * HISTORY_KEPT };
            *history > 0.0
        });
        for &step in overlaps {
            let cell = self.walk[step].cell;
            let load = &mut self.loads[cell as usize];
            if load.history == 0.0 {
                self.contested.push(cell);
            }
            load.history += HISTORY_GAIN / load.users as f32;
        }
    }

    /// Takes up a stretch and lays it again, along another route if one is found that is no dearer.
    fn reroute(&mut self, stretch: Range<usize>, salt: u64, effort: &mut Effort) -> OrVerdict {
        let noise = |cell: u32| NOISE / (1 << u16::BITS) as f32 * f32::from(mix(mix(salt ^ u64::from(cell))) as u16);
        let mut old_cost = 0.0;
        for step in &self.walk[stretch.clone()] {
            let load = &mut self.loads[step.cell as usize];
            load.users -= 1;
            old_cost += load.price(load.users) + noise(step.cell);
        }
        let arrivals = self.explore(stretch.clone(), old_cost, noise, effort)?;
        let layers = &self.walks.layers;
        let rejoins = |route: &&Route| {
            let next = self.walk.get(stretch.end);
            next.is_none_or(|next| layers[stretch.end - 1].after(route.node as usize).contains(&next.node))
        };
        let best = self.routes[arrivals].iter().filter(rejoins).min_by(|a, b| a.cost.total_cmp(&b.cost));
        let chain = std::iter::successors(best, |route| Some(&self.routes[route.parent as usize]));
        for (step, route) in stretch.clone().rev().zip(chain) {
            self.walk[step] = Step { node: route.node, cell: layers[step].cells[route.node as usize] };
        }
        for step in &self.walk[stretch] {
            self.loads[step.cell as usize].users += 1;
        }
        Ok(())
    }

    /// Extends routes layer by layer, keeping the cheapest to each node, and none that costs more than `limit` or
    /// strays too far to rejoin the walk. Returns the part of `routes` that spans the whole stretch.
    fn explore(
        &mut self,
        stretch: Range<usize>,
        limit: f32,
        noise: impl Fn(u32) -> f32,
        effort: &mut Effort,
    ) -> OrVerdict<Range<usize>> {
        let Self { problem, walks: WalkGraph { layers, .. }, loads, walk, routes, route_to, .. } = self;
        let goal = walk.get(stretch.end).map(|next| loads[next.cell as usize].place);
        let first_nodes: Vec<u32> =
            if stretch.start == 0 { (0..layers[0].cells.len() as u32).collect() } else { Vec::new() };
        routes.clear();
        routes.push(Route { node: walk[stretch.start.saturating_sub(1)].node, cost: 0.0, parent: 0 });
        // The routes that reach the step before, and the cells that each has crossed.
        let mut front = 0..1;
        let (mut crossed, mut next_crossed) = (vec![RouteCells::default()], Vec::new());
        for step in stretch.clone() {
            let cells = &layers[step].cells;
            for (parent, bits) in front.clone().zip(&crossed) {
                let from = routes[parent];
                let nodes = if step == 0 { &first_nodes } else { layers[step - 1].after(from.node as usize) };
                effort.spend(1 + nodes.len())?;
                for &node in nodes {
                    let cell = cells[node as usize];
                    let load = &loads[cell as usize];
                    let (word, bit) = load.route_bit();
                    let cost = from.cost + load.price(load.users + u32::from(bits[word] & bit != 0)) + noise(cell);
                    if cost > limit || goal.is_some_and(|goal| problem.distance(load.place, goal) > stretch.end - step)
                    {
                        continue;
                    }
                    let route = Route { node, cost, parent: parent as u32 };
                    let known = route_to[node as usize] as usize;
                    match routes.get_mut(known).filter(|rival| known >= front.end && rival.node == node) {
                        Some(rival) if rival.cost <= cost => {}
                        Some(rival) => *rival = route,
                        None => {
                            route_to[node as usize] = routes.len() as u32;
                            routes.push(route);
                        }
                    }
                }
            }
            next_crossed.clear();
            next_crossed.extend(routes[front.end..].iter().map(|route| {
                let (word, bit) = loads[cells[route.node as usize] as usize].route_bit();
                let mut bits = crossed[route.parent as usize - front.start];
                bits[word] |= bit;
                bits
            }));
            std::mem::swap(&mut crossed, &mut next_crossed);
            front = front.end..routes.len();
        }
        Ok(front)
    }
}
