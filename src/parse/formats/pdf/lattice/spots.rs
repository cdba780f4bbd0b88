//! Where lone letters lie, and which lie near each other.

use kurbo::{Point, Rect, Vec2};

use super::super::measure::bounds;
use super::super::text::Word;
use super::frames::Frames;

/// Letters whose middles differ by less than this many ems are in one row.
const ROW_PLAY: f64 = 0.25;

/// The place of a letter that may be a cell.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// The index of its word.
    pub word: usize,
    pub area: Rect,
    pub size: f64,
    /// The point by which it is set in its cell: its centre, until the [`Anchor`] is known.
    pub at: Point,
    /// The index of the frame around it.
    pub frame: Option<usize>,
}

impl Spot {
    pub fn new(index: usize, word: &Word, frames: &Frames) -> Self {
        Self { frame: frames.around(word), ..Self::unframed(index, word) }
    }

    pub fn unframed(index: usize, word: &Word) -> Self {
        Self { word: index, area: word.area, size: word.size, at: word.area.center(), frame: None }
    }

    pub fn is_framed_apart_from(&self, other: &Self) -> bool {
        self.frame.zip(other.frame).is_some_and(|(own, theirs)| own != theirs)
    }
}

/// Letters may be set in the middle of their cells, or against either side.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Middle,
    Left,
    Right,
}

impl Anchor {
    pub const ALL: [Self; 3] = [Self::Middle, Self::Left, Self::Right];

    pub fn x(self, area: Rect) -> f64 {
        match self {
            Self::Middle => area.center().x,
            Self::Left => area.x0,
            Self::Right => area.x1,
        }
    }

    pub fn apply(self, rows: &mut [Vec<Spot>]) {
        rows.iter_mut().flatten().for_each(|spot| spot.at.x = self.x(spot.area));
    }
}

pub(super) fn extent(spots: &[Spot]) -> Rect {
    bounds(spots.iter().map(|spot| Rect::from_points(spot.at, spot.at)))
}

/// Top to bottom, and each left to right.
pub(super) fn rows(spots: &[Spot]) -> Vec<Vec<Spot>> {
    let mut spots = spots.to_vec();
    spots.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    let mut rows: Vec<Vec<Spot>> =
        spots.chunk_by(|a, b| b.at.y - a.at.y < ROW_PLAY * a.size).map(<[Spot]>::to_vec).collect();
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.at.x.total_cmp(&b.at.x)));
    rows
}

/// The spots of these rows that lie within reach of one, in reading order. No row may be far above it.
pub(super) fn near<'a>(rows: &'a [Vec<Spot>], spot: &Spot, reach: Vec2) -> impl Iterator<Item = &'a Spot> + use<'a> {
    let (area, size) = (Rect::from_points(spot.at - reach, spot.at + reach), spot.size);
    rows.iter().take_while(move |row| row[0].at.y < area.y1 + size).flat_map(move |row| {
        let across = &row[row.partition_point(|other| other.at.x < area.x0)..];
        across.iter().take_while(move |other| other.at.x <= area.x1).filter(move |other| other.at.y <= area.y1)
    })
}

/// The least distance sideways, above `least`, from a spot to those that are [`near`] it.
pub(super) fn shortest_side_step(rows: &[Vec<Spot>], spot: &Spot, least: f64, reach: Vec2) -> Option<f64> {
    let bottom = spot.at.y + reach.y;
    let step = |other: &Spot| (other.at.x - spot.at.x).abs();
    let is_in_reach = |other: &&Spot| step(other) <= reach.x;
    let is_beside = |other: &&Spot| step(other) > least && other.at.y <= bottom;
    let mut shortest = f64::INFINITY;
    for row in rows.iter().take_while(|row| row[0].at.y < bottom + spot.size) {
        let (left, right) = row.split_at(row.partition_point(|other| other.at.x < spot.at.x));
        let to_left = left.iter().rev().take_while(is_in_reach).find(is_beside);
        let to_right = right.iter().take_while(is_in_reach).find(is_beside);
        shortest = to_left.into_iter().chain(to_right).map(step).fold(shortest, f64::min);
    }
    shortest.is_finite().then_some(shortest)
}
