//! The strategy of negotiation: lay the whole word down at once, overlaps and all, and reroute until none is left.
//!
//! The walk always follows the trellis, so it always spells the word. Each move takes up a stretch of it and lays the
//! cheapest route between the same ends. Sharing a cell has a price, which rises while the cell stays contested: so the
//! stretch that has another way gives in, and the walk does not settle on overlaps that cannot be mended.

use fastrand::Rng;

use super::effort::Effort;
use super::hashing::mix;
use super::trellis::Trellis;
use super::{Problem, Unsettled, Verdict};

/// What a shared cell adds to its history at each update.
const HISTORY_GAIN: f32 = 0.12;
/// The share of its history that a cell keeps at each update.
const HISTORY_KEPT: f32 = 0.99;
/// Moves between updates of the history.
const MOVES_PER_UPDATE: usize = 10;
/// The price of a cell, even an empty one, for each unit of its history.
const RENT: f32 = 1.0;
/// The price of sharing a cell is 1, plus this for each unit of its history.
const CROWDING: f32 = 5.0;
/// The most that chance adds to the price of a cell in one move, so that routes vary.
const NOISE: f32 = 0.15;
/// How much dearer than the old route a new one may be and still be looked at.
const SLACK: f32 = 0.4;
/// The mean rise in price that is accepted.
const TEMPERATURE: f32 = 0.35;
/// The share of moves that are aimed at an overlap; the others shift free cells about.
const FOCUS: f32 = 0.8;
/// The length from which the sizes of stretches double.
const SHORTEST_STRETCH: usize = 6;
/// The number of those sizes.
const STRETCH_SIZES: usize = 6;

/// What is known of a cell.
#[derive(Clone, Copy)]
struct Site {
    place: (u32, u32),
    /// The steps that lie on it.
    users: u32,
    /// How contested it has been lately.
    history: f32,
}

impl Site {
    /// The price of one more step here.
    fn price(&self) -> f32 {
        RENT * self.history + self.users as f32 * self.surcharge()
    }

    /// What each step that is already here adds to the price.
    fn surcharge(&self) -> f32 {
        1.0 + CROWDING * self.history
    }

    /// The cell's word and bit in a `Trail`. Only cells that are far apart share one.
    fn trail_bit(&self) -> (usize, u64) {
        let bit = (self.place.0 as usize * 23 + self.place.1 as usize) % 512;
        (bit / 64, 1 << (bit % 64))
    }
}

/// The cells of a route, so that it pays for crossing itself.
type Trail = [u64; 8];

/// The cheapest route found to a node.
#[derive(Clone, Copy)]
struct Route {
    node: u32,
    cost: f32,
    /// The route that this one extends.
    parent: u32,
}

pub(super) struct Repair<'a> {
    problem: &'a Problem<'a>,
    trellis: Trellis,
    sites: Vec<Site>,
    /// The cells whose history is not 0.
    contested: Vec<u32>,
    /// Each step's node, and its cell.
    walk: Vec<(u32, u32)>,
    routes: Vec<Route>,
    /// For each node of a layer, its place in `routes`; stale unless that route is to this node.
    route_to: Vec<u32>,
}

impl<'a> Repair<'a> {
    pub(super) fn new(problem: &'a Problem<'a>, trellis: Trellis) -> Self {
        let widest = trellis.0.iter().map(|layer| layer.cells.len()).max().unwrap_or(0);
        Self {
            problem,
            trellis,
            sites: (0..problem.cells.len())
                .map(|cell| Site { place: problem.place(cell), users: 0, history: 0.0 })
                .collect(),
            contested: Vec::new(),
            walk: Vec::new(),
            routes: Vec::new(),
            route_to: vec![0; widest],
        }
    }

    /// Reroutes until the walk is a path or the turn is over.
    pub(super) fn run(&mut self, rng: &mut Rng, effort: &mut Effort) -> Unsettled {
        if self.walk.is_empty() {
            self.scatter(rng);
        }
        let steps = self.walk.len();
        let mut overlaps = Vec::new();
        // Stretches come in sizes that double. Long ones cost far more, so each size gets the same work.
        let mut work = vec![0.0f32; STRETCH_SIZES];
        for round in 0.. {
            effort.spend(8 + steps / 8)?;
            overlaps.clear();
            overlaps.extend((0..steps).filter(|&step| self.sites[self.walk[step].1 as usize].users > 1));
            if overlaps.is_empty() {
                return Err(Verdict::Found(self.walk.iter().map(|&(_, cell)| cell as usize).collect()));
            }
            if effort.turn_is_over() {
                break;
            }
            if round % MOVES_PER_UPDATE == 0 {
                self.update_history(&overlaps);
            }
            let size = (0..work.len()).min_by(|&a, &b| work[a].total_cmp(&work[b])).unwrap_or(0);
            let length = rng.usize(SHORTEST_STRETCH << size..2 * SHORTEST_STRETCH << size) - 1;
            let around = if rng.f32() < FOCUS { overlaps[rng.usize(..overlaps.len())] } else { rng.usize(..steps) };
            let before = rng.usize(..length);
            self.reroute(around.saturating_sub(before)..steps.min(around + length - before), rng, effort)?;
            work[size] += (self.routes.len() + 100) as f32;
        }
        Ok(())
    }

    /// Starts afresh from a random walk.
    fn scatter(&mut self, rng: &mut Rng) {
        for (_, cell) in self.walk.drain(..) {
            self.sites[cell as usize].users = 0;
        }
        for cell in self.contested.drain(..) {
            self.sites[cell as usize].history = 0.0;
        }
        let mut node = rng.usize(..self.trellis.0[0].cells.len());
        for layer in &self.trellis.0 {
            self.walk.push((node as u32, layer.cells[node]));
            self.sites[layer.cells[node] as usize].users += 1;
            node = rng.choice(layer.after(node)).map_or(0, |&next| next as usize);
        }
    }

    fn update_history(&mut self, overlaps: &[usize]) {
        self.contested.retain(|&cell| {
            let history = &mut self.sites[cell as usize].history;
            *history = if *history < 0.001 { 0.0 } else { *history * HISTORY_KEPT };
            *history > 0.0
        });
        for &step in overlaps {
            let cell = self.walk[step].1;
            let site = &mut self.sites[cell as usize];
            if site.history == 0.0 {
                self.contested.push(cell);
            }
            site.history += HISTORY_GAIN / site.users as f32;
        }
    }

    /// Takes up a stretch, and lays a new one if that is cheaper or, by chance, a little dearer.
    fn reroute(&mut self, stretch: std::ops::Range<usize>, rng: &mut Rng, effort: &mut Effort) -> Unsettled {
        let salt = rng.u64(..);
        let noise = |cell: u32| NOISE / 65536.0 * f32::from(mix(mix(salt ^ u64::from(cell))) as u16);
        let old = self.walk[stretch.clone()].to_vec();
        let old_price = self.lift(&old);
        let limit = old_price + old.iter().map(|&(_, cell)| noise(cell)).sum::<f32>() + SLACK;
        if let Some(new) = self.cheapest(stretch.clone(), limit, &noise, effort)? {
            if self.lay(&new) <= old_price - TEMPERATURE * rng.f32().ln() {
                self.walk[stretch].copy_from_slice(&new);
                return Ok(());
            }
            self.lift(&new);
        }
        self.lay(&old);
        Ok(())
    }

    /// Puts steps on their cells, and returns what they pay.
    fn lay(&mut self, steps: &[(u32, u32)]) -> f32 {
        let mut total = 0.0;
        for &(_, cell) in steps {
            let site = &mut self.sites[cell as usize];
            total += site.price();
            site.users += 1;
        }
        total
    }

    /// Takes steps off their cells, and returns what they paid.
    fn lift(&mut self, steps: &[(u32, u32)]) -> f32 {
        let mut total = 0.0;
        for &(_, cell) in steps {
            let site = &mut self.sites[cell as usize];
            site.users -= 1;
            total += site.price();
        }
        total
    }

    /// A cheap route for a stretch that costs no more than `limit`, found layer by layer with one route to each node.
    fn cheapest(
        &mut self,
        stretch: std::ops::Range<usize>,
        limit: f32,
        noise: &impl Fn(u32) -> f32,
        effort: &mut Effort,
    ) -> Unsettled<Option<Vec<(u32, u32)>>> {
        let Self { problem, trellis: Trellis(layers), sites, walk, routes, route_to, .. } = self;
        let goal = walk.get(stretch.end).map(|&(node, cell)| (node, sites[cell as usize].place));
        let first_nodes: Vec<u32> =
            if stretch.start == 0 { (0..layers[0].cells.len() as u32).collect() } else { Vec::new() };
        routes.clear();
        routes.push(Route { node: walk[stretch.start.saturating_sub(1)].0, cost: 0.0, parent: 0 });
        // The routes that reach the step before, and their trails.
        let mut front = 0..1;
        let (mut trails, mut next_trails) = (vec![Trail::default()], Vec::new());
        for step in stretch.clone() {
            let cells = &layers[step].cells;
            for (parent, trail) in front.clone().zip(&trails) {
                let from = routes[parent];
                let nodes =
                    step.checked_sub(1).map_or(&first_nodes[..], |before| layers[before].after(from.node as usize));
                effort.spend(1 + nodes.len())?;
                for &node in nodes {
                    let cell = cells[node as usize];
                    let site = &sites[cell as usize];
                    if goal.is_some_and(|(_, place)| problem.distance(site.place, place) > stretch.end - step) {
                        continue;
                    }
                    let (word, bit) = site.trail_bit();
                    let crossing = if trail[word] & bit == 0 { 0.0 } else { site.surcharge() };
                    let route =
                        Route { node, cost: from.cost + site.price() + crossing + noise(cell), parent: parent as u32 };
                    if route.cost > limit {
                        continue;
                    }
                    let known = route_to[node as usize] as usize;
                    match routes.get_mut(known).filter(|rival| known >= front.end && rival.node == node) {
                        Some(rival) if rival.cost <= route.cost => {}
                        Some(rival) => *rival = route,
                        None => {
                            route_to[node as usize] = routes.len() as u32;
                            routes.push(route);
                        }
                    }
                }
            }
            next_trails.clear();
            next_trails.extend(routes[front.end..].iter().map(|route| {
                let (word, bit) = sites[cells[route.node as usize] as usize].trail_bit();
                let mut trail = trails[route.parent as usize - front.start];
                trail[word] |= bit;
                trail
            }));
            std::mem::swap(&mut trails, &mut next_trails);
            front = front.end..routes.len();
        }
        let rejoins = |route: &&Route| {
            goal.is_none_or(|(node, _)| layers[stretch.end - 1].after(route.node as usize).contains(&node))
        };
        let best = routes[front].iter().filter(rejoins).min_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(best.map(|best| {
            let chain = std::iter::successors(Some(best), |route| Some(&routes[route.parent as usize]));
            let mut steps: Vec<_> = stretch
                .rev()
                .zip(chain)
                .map(|(step, route)| (route.node, layers[step].cells[route.node as usize]))
                .collect();
            steps.reverse();
            steps
        }))
    }
}
