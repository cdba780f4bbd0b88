//! Measures the pitch: the distance from one cell to the next, across and down.
//!
//! In a full grid that is the usual distance to the next letter of a row or a column. In a key that shows only the
//! answers most such distances span several cells, but each letter has a neighbour in its word, one cell away.

use std::ops::Range;

use kurbo::Vec2;

use super::super::measure::{alike, median, share};
use super::spots::{self, Anchor, Spot};

/// How far apart two neighbours may be, in cells.
pub(super) const REACH: f64 = 1.45;
/// The pitches that a grid may have, in ems.
const PITCHES: Range<f64> = 0.3..9.0;
/// Steps that a program set to one length differ by no more than this share, from rounding.
const ROUNDING: f64 = 0.04;
/// A step that this share of the letters take is no accident.
const COMMON_SHARE: f64 = 1.0 / 3.0;
/// A half or a third of the commonest step is the true pitch, if this share of the letters take it.
const FINER_SHARE: f64 = 0.125;
/// Cells whose sides differ by less than this share are about square.
const SQUARE_PLAY: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Pitch {
    pub step: Vec2,
    /// Whether the letters keep to it exactly, so that one that is out of step belongs to something else.
    pub is_exact: bool,
}

/// The pitch of letters of one size. Each of them is given the anchor by which they keep to it best.
pub(super) fn measure(rows: &mut [Vec<Spot>], size: f64) -> Option<Pitch> {
    let across = median(steps_in_rows(rows, size))?;
    let straight_down = drops(rows, Vec2::new(across / 2.0, PITCHES.end * size));
    let usual_down = median(straight_down).unwrap_or(across);
    let down = exact_drop(rows, across, size).filter(|&drop| drop <= usual_down).unwrap_or(usual_down);

    let mut best: Option<(Anchor, CommonStep)> = None;
    let letters: usize = rows.iter().map(Vec::len).sum();
    for anchor in Anchor::ALL {
        // No anchor can beat one whose step every letter takes.
        if best.is_some_and(|(_, best)| best.takers == letters) {
            break;
        }
        anchor.apply(rows);
        let common = exact_side_step(rows, down, size);
        if let Some(common) = common.filter(|common| best.is_none_or(|(_, best)| common.takers > best.takers)) {
            best = Some((anchor, common));
        }
    }
    best.map_or(Anchor::Middle, |(anchor, _)| anchor).apply(rows);
    let exact = best.map(|(_, common)| common.length);
    Some(Pitch { step: Vec2::new(exact.unwrap_or(across), down), is_exact: exact.is_some() })
}

impl Pitch {
    /// The pitch of some neighbours among the letters, since grids in one type may have cells of different sizes.
    pub fn of_part(self, part: &[Spot]) -> Self {
        if !self.is_exact {
            return self;
        }
        let (rows, size) = (spots::rows(part), part[0].size);
        let is_plausible = |scale: &f64| (1.0 / REACH..REACH).contains(scale);
        let across = exact_side_step(&rows, self.step.y, size).map(|common| common.length / self.step.x);
        let down = exact_drop(&rows, self.step.x, size).map(|drop| drop / self.step.y);
        let (across, down) = (across.filter(is_plausible), down.filter(is_plausible));
        let (across, down) = (across.or(down).unwrap_or(1.0), down.or(across).unwrap_or(1.0));
        Self { step: Vec2::new(self.step.x * across, self.step.y * down), ..self }
    }
}

fn steps_in_rows(rows: &[Vec<Spot>], size: f64) -> impl Iterator<Item = f64> {
    let steps = rows.iter().flat_map(|row| row.windows(2)).map(|pair| pair[1].at.x - pair[0].at.x);
    steps.filter(move |step| PITCHES.contains(&(step / size)))
}

/// From each letter down to the first one within reach in a later row.
fn drops(rows: &[Vec<Spot>], reach: Vec2) -> Vec<f64> {
    let mut drops = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let drop = |spot: &Spot| Some(spots::near(&rows[index + 1..], spot, reach).next()?.at.y - spot.at.y);
        drops.extend(row.iter().filter_map(drop));
    }
    drops
}

fn exact_drop(rows: &[Vec<Spot>], across: f64, size: f64) -> Option<f64> {
    Some(common_step(drops(rows, Vec2::new(REACH * across, PITCHES.end * size)))?.length)
}

/// The common step sideways, from a letter to the nearest in its own row or in one next to it.
fn exact_side_step(rows: &[Vec<Spot>], down: f64, size: f64) -> Option<CommonStep> {
    let reach = Vec2::new(PITCHES.end * size, REACH * down);
    let mut steps = Vec::new();
    for row in rows {
        let nearby = &rows[rows.partition_point(|other| other[0].at.y < row[0].at.y - reach.y)..];
        for spot in row {
            steps.extend(spots::shortest_side_step(nearby, spot, PITCHES.start * size, reach));
        }
    }
    // Centred rows of odd and even length are half a cell out of step, which is no pitch.
    common_step(steps).filter(|common| {
        alike(common.length, down, SQUARE_PLAY)
            || steps_in_rows(rows, size).any(|step| alike(step, common.length, ROUNDING))
    })
}

#[derive(Clone, Copy)]
struct CommonStep {
    length: f64,
    /// How many letters take it.
    takers: usize,
}

fn common_step(mut steps: Vec<f64>) -> Option<CommonStep> {
    steps.sort_unstable_by(f64::total_cmp);
    let around = |length: f64| {
        let start = steps.partition_point(|&step| step < length * (1.0 - ROUNDING));
        let end = steps.partition_point(|&step| step <= length * (1.0 + ROUNDING));
        (start < end).then(|| CommonStep { length: steps[start.midpoint(end)], takers: end - start })
    };
    let is_taken_by = |common: &CommonStep, least: f64| share(common.takers, steps.len()) >= least;
    let lengths = steps.chunk_by(|a, b| a == b).map(|equal| equal[0]);
    let commonest = lengths.rev().filter_map(around).max_by_key(|common| common.takers)?;
    let mut finer = [3.0, 2.0].into_iter().filter_map(|parts| around(commonest.length / parts));
    let finest = finer.find(|common| is_taken_by(common, FINER_SHARE)).unwrap_or(commonest);
    is_taken_by(&commonest, COMMON_SHARE).then_some(finest)
}
