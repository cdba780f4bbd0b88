//! Filled and stroked shapes, as polygons.

use kurbo::{Affine, BezPath, Line, ParamCurve, ParamCurveNearest, PathEl, PathSeg, Point, Rect};

use super::super::measure::bounds;

/// Into how many straight pieces a curve is cut. A quarter of a circle then strays by 2% of its radius.
const PIECES_OF_CURVE: u32 = 4;
/// Colours whose channels differ by no more than this cannot be told apart.
const UNSEEN_DIFFERENCE: u8 = 2;
/// A line that ends within so many points of its start is closed.
const CLOSING_GAP: f64 = 0.1;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in super::super) struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Self = Self([255; 3]);

    pub fn looks_like(self, other: Self) -> bool {
        self.distance(other) <= UNSEEN_DIFFERENCE
    }

    /// The largest difference in one channel.
    pub fn distance(self, other: Self) -> u8 {
        self.0.into_iter().zip(other.0).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
    }

    /// How far it is from grey.
    pub fn chroma(self) -> u8 {
        let [red, green, blue] = self.0;
        red.max(green).max(blue) - red.min(green).min(blue)
    }
}

pub(in super::super) struct Shape {
    pub contours: Vec<Contour>,
    /// What it may paint: its bounds, within the clip.
    pub area: Rect,
    /// `None` for a pattern, a gradient or a picture.
    pub colour: Option<Colour>,
    /// The width of the pen, or `None` for a fill.
    pub stroke: Option<f64>,
    pub is_even_odd: bool,
    /// Whether it surely hides what lies under it.
    pub is_opaque: bool,
    pub is_picture: bool,
}

impl Shape {
    pub fn paints(&self, point: Point) -> bool {
        if !self.area.contains(point) {
            return false;
        }
        if let Some(width) = self.stroke {
            return self.contours.iter().any(|contour| contour.passes_within(width / 2.0, point));
        }
        let winding: i32 = self.contours.iter().map(|contour| contour.winding(point)).sum();
        if self.is_even_odd { winding % 2 != 0 } else { winding != 0 }
    }
}

/// One unbroken line of a shape.
#[derive(Clone)]
pub(in super::super) struct Contour {
    /// At least two. A closed contour ends where it starts.
    pub points: Vec<Point>,
    pub area: Rect,
    pub is_curved: bool,
}

impl Contour {
    pub fn new(points: Vec<Point>, is_curved: bool) -> Self {
        Self { area: bounds(points.iter().map(|&point| Rect::from_points(point, point))), points, is_curved }
    }

    pub fn all_of(path: &BezPath, transform: Affine) -> Vec<Self> {
        let mut contours = Vec::new();
        for elements in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let Some(&PathEl::MoveTo(start)) = elements.first() else { continue };
            let (mut points, mut is_curved) = (vec![transform * start], false);
            for segment in kurbo::segments(elements.iter().copied()) {
                let pieces = if matches!(segment, PathSeg::Line(_)) { 1 } else { PIECES_OF_CURVE };
                is_curved |= pieces > 1;
                points.extend((1..=pieces).map(|piece| transform * segment.eval(f64::from(piece) / f64::from(pieces))));
            }
            if points.len() > 1 && points.iter().all(|point| point.is_finite()) {
                contours.push(Self::new(points, is_curved));
            }
        }
        contours
    }

    pub fn transformed(&self, transform: Affine) -> Self {
        Self::new(self.points.iter().map(|&point| transform * point).collect(), self.is_curved)
    }

    pub fn ends(&self) -> (Point, Point) {
        (self.points[0], self.points[self.points.len() - 1])
    }

    pub fn is_closed(&self) -> bool {
        let (start, end) = self.ends();
        self.points.len() > 3 && start.distance(end) < CLOSING_GAP
    }

    pub fn lines(&self) -> impl Iterator<Item = Line> {
        self.points.windows(2).map(|pair| Line::new(pair[0], pair[1]))
    }

    /// Its lines, and the one from its end back to its start.
    pub fn sides(&self) -> impl Iterator<Item = Line> {
        let (start, end) = self.ends();
        self.lines().chain([Line::new(end, start)])
    }

    /// The area that it encloses, negative if it runs the other way round.
    pub fn signed_area(&self) -> f64 {
        self.sides().map(|side| side.p0.to_vec2().cross(side.p1.to_vec2()) / 2.0).sum()
    }

    pub fn passes_within(&self, reach: f64, point: Point) -> bool {
        self.area.inflate(reach, reach).contains(point)
            && self.lines().any(|line| line.nearest(point, 0.0).distance_sq <= reach * reach)
    }

    /// How many times it goes round the point.
    pub fn winding(&self, point: Point) -> i32 {
        if !self.area.contains(point) {
            return 0;
        }
        let crossing = |Line { p0, p1 }: Line| {
            let side = (p1 - p0).cross(point - p0);
            match (p0.y <= point.y, p1.y <= point.y) {
                (true, false) if side > 0.0 => 1,
                (false, true) if side < 0.0 => -1,
                _ => 0,
            }
        };
        self.sides().map(crossing).sum()
    }
}
