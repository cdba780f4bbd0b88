//! Draws the steps of paths as arrows between their letters.
//!
//! Paths that share a cell get arrows of different looks, which need no colour, and steps between the same two cells
//! lie side by side.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use kurbo::{Circle, Line, Point, Triangle};

use super::marks::DISC;
use super::scene::{BLACK, Grey, Page, WHITE};
use crate::{Match, Position};

const MID_GREY: Grey = 150;
/// From one arrow to the next beside it, in cells.
const LANE: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    Thin,
    HollowWedge,
    Dotted,
    BlackWedge,
    Chevrons,
    GreyWedge,
}

/// Those that are least alike come first.
const LOOKS: [Look; 6] =
    [Look::Thin, Look::HollowWedge, Look::Dotted, Look::BlackWedge, Look::Chevrons, Look::GreyWedge];

/// A look for each path: the first that no earlier path through any of its cells has.
pub(super) fn looks(paths: &[&Match]) -> Vec<Look> {
    let mut through: HashMap<Position, Vec<Look>> = HashMap::new();
    let mut looks = Vec::new();
    for path in paths {
        let taken: BTreeSet<Look> = path.cells().filter_map(|at| through.get(&at)).flatten().copied().collect();
        let look = LOOKS.into_iter().find(|look| !taken.contains(look)).unwrap_or(LOOKS[looks.len() % LOOKS.len()]);
        path.cells().for_each(|at| through.entry(at).or_default().push(look));
        looks.push(look);
    }
    looks
}

/// A point to the nearest whole point, by which it can be looked up.
type Spot = (i64, i64);

fn spot(point: Point) -> Spot {
    (point.x.round() as i64, point.y.round() as i64)
}

/// Draws each different step once. An arrow keeps clear of the discs at `letters`.
pub(super) fn draw(page: &mut Page, steps: &[(Line, Look)], letters: &[Point], cell: f64, pen: f64) {
    let letters: HashSet<Spot> = letters.iter().map(|&point| spot(point)).collect();
    let clearance = |point| cell * if letters.contains(&spot(point)) { DISC + 0.01 } else { -0.1 };
    let mut lanes: BTreeMap<(Spot, Spot), BTreeMap<(Look, bool), Line>> = BTreeMap::new();
    for &(step, look) in steps {
        let (from, to) = (spot(step.p0), spot(step.p1));
        lanes.entry((from.min(to), from.max(to))).or_default().insert((look, from < to), step);
    }
    for side_by_side in lanes.values() {
        for (lane, (&(look, is_forward), step)) in side_by_side.iter().enumerate() {
            let along = (step.p1 - step.p0).normalize();
            let across = along.turn_90() * if is_forward { cell } else { -cell };
            let aside = across * LANE * (lane as f64 - (side_by_side.len() - 1) as f64 / 2.0);
            let arrow = Line::new(step.p0 + along * clearance(step.p0), step.p1 - along * clearance(step.p1));
            draw_arrow(page, arrow + aside, look, cell, pen);
        }
    }
}

fn draw_arrow(page: &mut Page, Line { p0: tail, p1: tip }: Line, look: Look, cell: f64, pen: f64) {
    // Each a cell long.
    let along = (tip - tail).normalize() * cell;
    let across = along.turn_90();
    let neck = tip - along * 0.16;
    let head = Triangle::new(tip, neck + across * 0.075, neck - across * 0.075);
    let wedge = Triangle::new(tip, tail + across * 0.085, tail - across * 0.085);
    match look {
        Look::Thin => {
            page.stroke(&Line::new(tail, neck), pen, BLACK);
            page.fill(&head, BLACK);
        }
        Look::Dotted => {
            // They dwindle towards the tip.
            for (share, radius) in [(0.18, 0.065), (0.58, 0.045), (0.9, 0.03)] {
                page.fill(&Circle::new(tail.lerp(tip, share), radius * cell), BLACK);
            }
        }
        Look::Chevrons => {
            for point in [0.35, 0.65, 0.95].map(|share| tail.lerp(tip, share)) {
                for side in [across, -across] {
                    page.stroke(&Line::new(point - along * 0.09 + side * 0.08, point), pen * 0.8, BLACK);
                }
            }
        }
        Look::BlackWedge => page.fill(&wedge, BLACK),
        Look::HollowWedge | Look::GreyWedge => {
            page.fill(&wedge, if look == Look::GreyWedge { MID_GREY } else { WHITE });
            page.stroke(&wedge, pen * 0.7, BLACK);
        }
    }
}
