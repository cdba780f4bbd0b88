//! Draws matches: a capsule around a straight one, and arrows along a path.
//!
//! A match that wraps is drawn in pieces, each open towards the edge that it crosses.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::f64::consts::PI;

use kurbo::{Arc, BezPath, Circle, Line, Point, Triangle, Vec2};

use super::board::{Board, PADDING};
use super::scene::{BLACK, Grey, Page};
use crate::{Direction, Grid, Match, Position, Solution};

const SHADE: Grey = 228;
const TOLERABLE: Crowd = Crowd { lines: 6, paths: 4 };
const SPARSE: Crowd = Crowd { lines: 2, paths: 1 };
/// The radius of the disc under each letter of a path, in cells.
const DISC: f64 = 0.33;

/// How many marks may share a cell.
struct Crowd {
    lines: usize,
    paths: usize,
}

/// The matches to draw.
pub(super) struct Marks<'a>(Vec<&'a Match>);

/// A stretch of a match that crosses no edge.
struct Piece {
    points: Vec<Point>,
    /// The step, in points, by which it comes in over an edge.
    enters: Option<Vec2>,
    leaves: Option<Vec2>,
}

impl<'a> Marks<'a> {
    /// Every match, unless they crowd. Then a sparse choice, of first matches before later and long before short.
    pub fn choose(grid: &Grid, solution: &'a Solution) -> Self {
        let mut ranked: Vec<_> = solution.answers.iter().flat_map(|answer| answer.matches.iter().enumerate()).collect();
        ranked.sort_by_key(|&(nth, found)| (nth, Reverse(found.cell_count())));
        let within = |limit: Crowd| {
            let mut crowd = vec![0; grid.size().cells()];
            let index = |at: Position| at.row * grid.columns() + at.column;
            let has_room = |found: &&Match| {
                let most = if found.direction().is_some() { limit.lines } else { limit.paths };
                let fits = found.cells().all(|at| crowd[index(at)] < most);
                if fits {
                    found.cells().collect::<HashSet<_>>().into_iter().for_each(|at| crowd[index(at)] += 1);
                }
                fits
            };
            Self(ranked.iter().map(|&(_, found)| found).filter(has_room).collect())
        };
        Some(within(TOLERABLE)).filter(|marks| marks.count() == ranked.len()).unwrap_or_else(|| within(SPARSE))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// All shading goes down before any outline, so that no mark hides another.
    pub fn draw(&self, page: &mut Page, board: &Board) {
        let pen = (board.cell / 26.0).clamp(0.45, 1.2);
        let (lines, paths): (Vec<&Match>, Vec<&Match>) = self.0.iter().partition(|found| found.direction().is_some());
        let capsules: Vec<_> = lines.iter().flat_map(|found| capsules(found, board)).collect();
        capsules.iter().for_each(|(inside, _)| page.fill(inside, SHADE));
        let trails: Vec<_> = paths.iter().flat_map(|found| pieces(found, board)).collect();
        for trail in &trails {
            trail.points.iter().for_each(|&point| page.fill(&Circle::new(point, DISC * board.cell), SHADE));
            trail.steps().for_each(|step| page.stroke(&step, 0.3 * board.cell, SHADE));
        }
        capsules.iter().for_each(|(_, outline)| page.stroke(outline, pen, BLACK));
        draw_arrows(page, &trails, board.cell, pen);
        for found in paths {
            page.stroke(&Circle::new(board.centre(found.start()), DISC * board.cell), pen * 1.3, BLACK);
        }
    }
}

impl Piece {
    /// From centre to centre, and half a step at an edge.
    fn steps(&self) -> impl Iterator<Item = Line> {
        let (first, last) = (self.points[0], self.points[self.points.len() - 1]);
        let entry = self.enters.map(|step| Line::new(first - step * 0.55, first));
        let exit = self.leaves.map(|step| Line::new(last, last + step * 0.55));
        entry.into_iter().chain(self.points.windows(2).map(|pair| Line::new(pair[0], pair[1]))).chain(exit)
    }
}

fn vector(direction: Direction) -> Vec2 {
    let (down, right) = direction.delta();
    Vec2::new(right as f64, down as f64)
}

fn pieces(found: &Match, board: &Board) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut piece = Piece { points: vec![board.centre(found.start())], enters: None, leaves: None };
    let mut from = board.centre(found.start());
    for (direction, at) in found.moves().zip(found.cells().skip(1)) {
        let (step, to) = (vector(direction) * board.cell, board.centre(at));
        if (from + step).distance(to) > board.cell / 2.0 {
            pieces.push(Piece { leaves: Some(step), ..piece });
            piece = Piece { points: Vec::new(), enters: Some(step), leaves: None };
        }
        piece.points.push(to);
        from = to;
    }
    pieces.push(piece);
    pieces
}

/// For each piece of a straight match, the area to shade and the line around it.
fn capsules(found: &Match, board: &Board) -> Vec<(BezPath, BezPath)> {
    let step = found.direction().map_or(Vec2::new(1.0, 0.0), vector);
    // Diagonals lie closer together than rows do.
    let diagonal = step.x != 0.0 && step.y != 0.0 && found.cell_count() > 1;
    let (radius, overhang) = if diagonal { (0.345, 0.08) } else { (0.41, 0.0) };
    let reach = if diagonal { 0.47 } else { 0.5 + PADDING };
    let (radius, along) = (radius * board.cell, step.normalize());

    let capsule = |piece: Piece| {
        let (mut inside, mut outline) = (BezPath::new(), BezPath::new());
        let ends =
            [(piece.points[0], -along, piece.enters), (piece.points[piece.points.len() - 1], along, piece.leaves)];
        let ends = ends.map(|(centre, outwards, open)| {
            let beyond = open.map_or(overhang * board.cell, |step| step.length() * reach);
            (centre + outwards * beyond, outwards.turn_90() * radius, open.is_some())
        });
        let start = ends[1].0 + ends[1].1;
        inside.move_to(start);
        outline.move_to(start);
        for (end, side, open) in ends {
            inside.line_to(end - side);
            outline.line_to(end - side);
            if open {
                inside.line_to(end + side);
                outline.move_to(end + side);
            } else {
                let cap = Arc::new(end, (radius, radius), (-side).angle(), PI, 0.0);
                inside.extend(cap.append_iter(0.01));
                outline.extend(cap.append_iter(0.01));
            }
        }
        (inside, outline)
    };
    pieces(found, board).into_iter().map(capsule).collect()
}

/// An arrow for each different step, between the letters. A step and its reverse lie side by side.
fn draw_arrows(page: &mut Page, trails: &[Piece], cell: f64, pen: f64) {
    let key = |point: Point| (point.x.round() as i64, point.y.round() as i64);
    let letters: HashSet<_> = trails.iter().flat_map(|trail| &trail.points).map(|&point| key(point)).collect();
    let steps: BTreeMap<_, Line> =
        trails.iter().flat_map(Piece::steps).map(|step| ((key(step.p0), key(step.p1)), step)).collect();
    let clearance = |point| cell * if letters.contains(&key(point)) { DISC + 0.01 } else { -0.1 };
    for (&(from, to), step) in &steps {
        let along = (step.p1 - step.p0).normalize();
        let aside = along.turn_90() * if steps.contains_key(&(to, from)) { 0.09 * cell } else { 0.0 };
        let tail = step.p0 + along * clearance(step.p0) + aside;
        let tip = step.p1 - along * clearance(step.p1) + aside;
        let (neck, barb) = (tip - along * 0.16 * cell, along.turn_90() * 0.075 * cell);
        page.stroke(&Line::new(tail, neck), pen, BLACK);
        page.fill(&Triangle::new(tip, neck + barb, neck - barb), BLACK);
    }
}
