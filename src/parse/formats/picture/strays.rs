//! Looks just outside a grid for a row or a column that it may have lost: one that is askew, or beyond a fold or a blot.

use std::collections::BTreeMap;

use super::blobs::Blob;
use super::cells::Pose;
use super::geometry::{Frame, Point, quantile, ratio};
use super::outline::{FoundGrid, counts_up};
use crate::Position;

/// How far out to look, in cells: past one line that cannot be read.
const REACH: f32 = 2.5;
/// How many times larger or smaller than the grid's letters a stray may be.
const SIZE_SPREAD: f32 = 1.3;
/// In cells: a letter with a nearer neighbour is part of a word.
const LEAST_SPACING: f32 = 0.8;
/// The share of a side's cells that must have a stray beside them.
const LEAST_SHARE: f32 = 0.65;
/// The same for a shape, whose lines grow shorter outwards, and the fewest strays that make a line.
const LEAST_SHARE_OF_SHAPE: f32 = 0.3;
const SHORTEST_LINE: f32 = 3.0;
/// The confidence from which a stray is taken for a letter.
const LETTER: f32 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// Whether lone letters of the grid's size and spacing, which are no labels, run along one of its sides.
pub(super) fn has_lost_line(grid: &FoundGrid, pose: &Pose) -> bool {
    let usual_size = quantile(pose.lattice.blobs.values().map(|blob| blob.size), 0.5);
    let mut lines: BTreeMap<(Side, i32), Vec<Point>> = BTreeMap::new();
    for blob in pose.blobs.all.iter().filter(|blob| ratio(blob.size, usual_size) < SIZE_SPREAD) {
        let at = grid.page.source(blob.centre);
        if let Some((side, distance)) = side_of(at, grid).filter(|_| is_alone(blob, grid.page.frame(at), pose)) {
            lines.entry((side, distance.round() as i32)).or_default().push(at);
        }
    }
    lines.into_iter().any(|((side, _), mut strays)| {
        let is_row = matches!(side, Side::Top | Side::Bottom);
        strays.sort_by(|a, b| if is_row { a.x.total_cmp(&b.x) } else { a.y.total_cmp(&b.y) });
        let fewest = fewest_strays(side, grid);
        strays.len() as f32 >= fewest && count_letters(&strays, grid, pose) as f32 >= fewest
    })
}

/// How many strays make a line along this side.
fn fewest_strays(side: Side, grid: &FoundGrid) -> f32 {
    let is_outermost = |at: &Position| match side {
        Side::Top => at.row == 0,
        Side::Bottom => at.row + 1 == grid.size.rows,
        Side::Left => at.column == 0,
        Side::Right => at.column + 1 == grid.size.columns,
    };
    let line = || grid.size.positions().zip(&grid.cells).filter(|(at, _)| is_outermost(at));
    let (length, letters) = (line().count(), line().filter(|(_, cell)| cell.is_some()).count());
    if letters + 1 >= length {
        LEAST_SHARE * length as f32
    } else {
        (LEAST_SHARE_OF_SHAPE * letters as f32).max(SHORTEST_LINE)
    }
}

/// The side of the grid that a point, as (column, row), lies near, and how many cells it is from the outermost line.
fn side_of(at: Point, grid: &FoundGrid) -> Option<(Side, f32)> {
    let last = grid.middle() * 2.0;
    let beyond = [(Side::Top, -at.y), (Side::Bottom, at.y - last.y), (Side::Left, -at.x), (Side::Right, at.x - last.x)];
    beyond.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, distance)| (0.5..REACH).contains(distance))
}

fn is_alone(blob: &Blob, frame: Frame, pose: &Pose) -> bool {
    let near = pose.blobs.nearby.around(blob.centre, frame.across.length()).map(|index| &pose.blobs.all[index]);
    let mut others = near.filter(|&other| !std::ptr::eq(other, blob) && ratio(other.size, blob.size) < 2.0);
    others.all(|other| frame.offset(other.centre).length() > LEAST_SPACING)
}

/// How many of the strays read as the grid's letters do; none if they count up.
fn count_letters(strays: &[Point], grid: &FoundGrid, pose: &Pose) -> usize {
    let frames: Vec<Frame> = strays.iter().map(|&at| grid.page.frame(at)).collect();
    let cells = pose.read(pose.look_through(&frames), grid.writing);
    let letters: Vec<char> = cells.iter().map(|cell| cell.guess.letter()).collect();
    let is_pattern = letters.windows(2).filter(|pair| pair[0] == pair[1]).count() * 2 > letters.len();
    let sure = cells.iter().filter(|cell| cell.guess.confidence.min(cell.guess.presence) > LETTER);
    if is_pattern || counts_up(&letters) { 0 } else { sure.count() }
}
