//! Draws matches: a capsule around a straight one, and arrows along a path.
//!
//! A match that wraps is drawn in pieces, each open towards the edge that it crosses.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::f64::consts::PI;

use kurbo::{Arc, BezPath, Circle, Line, Point, Vec2};

use super::arrows;
use super::board::{Board, PADDING};
use super::scene::{BLACK, Grey, Page};
use crate::{Direction, Grid, Match, Position, Solution};

pub(super) const SHADE: Grey = 228;
const TOLERABLE: Crowd = Crowd { lines: 6, paths: 4 };
const SPARSE: Crowd = Crowd { lines: 2, paths: 1 };
/// The radius of the disc under each letter of a path, in cells.
pub(super) const DISC: f64 = 0.33;

/// How many marks may share a cell.
struct Crowd {
    lines: usize,
    paths: usize,
}

/// The matches to draw, each with the number of its word.
pub(super) struct Marks<'a>(Vec<(usize, &'a Match)>);

/// A stretch of a match that crosses no edge.
struct Piece {
    points: Vec<Point>,
    /// The step, in points, by which it comes in over an edge.
    enters: Option<Vec2>,
    leaves: Option<Vec2>,
}

impl<'a> Marks<'a> {
    pub fn of_solution(grid: &Grid, solution: &'a Solution) -> Self {
        Self::choose(grid, solution.answers.iter().map(|answer| &answer.matches[..]))
    }

    /// Every match of each word, unless they crowd. Then a sparse choice, of first matches before later and long
    /// before short.
    pub fn choose(grid: &Grid, words: impl Iterator<Item = &'a [Match]>) -> Self {
        let mut ranked = Vec::new();
        for (word, matches) in words.enumerate() {
            ranked.extend(matches.iter().enumerate().map(|(nth, found)| (nth, word, found)));
        }
        ranked.sort_by_key(|&(nth, _, found)| (nth, Reverse(found.cell_count())));
        let ranked: Vec<(usize, &Match)> = ranked.into_iter().map(|(_, word, found)| (word, found)).collect();
        let tolerable = Self::within(grid, &ranked, TOLERABLE);
        if tolerable.count() == ranked.len() { tolerable } else { Self::within(grid, &ranked, SPARSE) }
    }

    /// Each match in turn that its cells still have room for.
    fn within(grid: &Grid, ranked: &[(usize, &'a Match)], limit: Crowd) -> Self {
        let mut crowd = vec![0; grid.size().cells()];
        let index = |at: Position| at.row * grid.columns() + at.column;
        let mut chosen = Vec::new();
        for &(word, found) in ranked {
            let most = if found.direction().is_some() { limit.lines } else { limit.paths };
            if found.cells().all(|at| crowd[index(at)] < most) {
                found.cells().collect::<HashSet<_>>().into_iter().for_each(|at| crowd[index(at)] += 1);
                chosen.push((word, found));
            }
        }
        Self(chosen)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Each match, with the number of its word.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &'a Match)> {
        self.0.iter().copied()
    }

    /// All shading goes down before any outline, so that no mark hides another.
    pub fn draw(&self, page: &mut Page, board: &Board) {
        let (lines, paths) = self.lines_and_paths();
        lines.iter().flat_map(|found| capsules(found, board)).for_each(|(inside, _)| page.fill(&inside, SHADE));
        for trail in paths.iter().flat_map(|found| pieces(found, board)) {
            trail.points.iter().for_each(|&point| page.fill(&Circle::new(point, DISC * board.cell), SHADE));
            trail.steps().for_each(|step| page.stroke(&step, 0.3 * board.cell, SHADE));
        }
        self.draw_outlines(page, board);
    }

    pub fn draw_outlines(&self, page: &mut Page, board: &Board) {
        let pen = (board.cell / 26.0).clamp(0.45, 1.2);
        let (lines, paths) = self.lines_and_paths();
        lines
            .iter()
            .flat_map(|found| capsules(found, board))
            .for_each(|(_, outline)| page.stroke(&outline, pen, BLACK));
        let (mut steps, mut letters) = (Vec::new(), Vec::new());
        for (found, look) in paths.iter().zip(arrows::looks(&paths)) {
            for trail in pieces(found, board) {
                steps.extend(trail.steps().map(|step| (step, look)));
                letters.extend(trail.points);
            }
        }
        arrows::draw(page, &steps, &letters, board.cell, pen);
        for found in paths {
            page.stroke(&Circle::new(board.centre(found.start()), DISC * board.cell), pen * 1.3, BLACK);
        }
    }

    fn lines_and_paths(&self) -> (Vec<&'a Match>, Vec<&'a Match>) {
        self.iter().map(|(_, found)| found).partition(|found| found.direction().is_some())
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
