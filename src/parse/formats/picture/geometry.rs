//! Points, and the two kinds of map from a flat page onto the picture: locally affine, and projective as a whole.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let empty = Self { min: Point::new(f32::MAX, f32::MAX), max: Point::new(f32::MIN, f32::MIN) };
        points.into_iter().fold(empty, |Self { min, max }, p| Self {
            min: Point::new(min.x.min(p.x), min.y.min(p.y)),
            max: Point::new(max.x.max(p.x), max.y.max(p.y)),
        })
    }

    pub fn union(all: impl IntoIterator<Item = Self>) -> Self {
        Self::around(all.into_iter().flat_map(|one| [one.min, one.max]))
    }

    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    pub fn centre(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// The clear space between the two, across and down; negative where they overlap.
    pub fn gap(self, other: Self) -> Point {
        Point::new(
            self.min.x.max(other.min.x) - self.max.x.min(other.max.x),
            self.min.y.max(other.min.y) - self.max.y.min(other.max.y),
        )
    }
}

/// A cell's centre, and the steps to the next cell across and down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub centre: Point,
    pub across: Point,
    pub down: Point,
}

impl Frame {
    pub fn place(self, offset: Point) -> Point {
        self.centre + self.across * offset.x + self.down * offset.y
    }

    /// The inverse of [`Self::place`].
    pub fn offset(self, point: Point) -> Point {
        let (from_centre, area) = (point - self.centre, self.across.cross(self.down));
        Point::new(from_centre.cross(self.down) / area, self.across.cross(from_centre) / area)
    }

    /// The frame moved towards where these offsets were seen to lie. Near ones count most.
    pub fn fitted(self, seen: impl Iterator<Item = (Point, Point)>) -> Self {
        let (mut x, mut y) = (LeastSquares::with_ridge([0.02, 0.5, 0.5]), LeastSquares::with_ridge([0.02, 0.5, 0.5]));
        for (offset, point) in seen {
            let (miss, weight) = (point - self.place(offset), 1.0 / (1.0 + offset.dot(offset) / 4.0));
            x.add([1.0, offset.x, offset.y], miss.x, weight);
            y.add([1.0, offset.x, offset.y], miss.y, weight);
        }
        let (x, y) = (x.solve(), y.solve());
        let change = |term: usize| Point::new(x[term], y[term]);
        Self { centre: self.centre + change(0), across: self.across + change(1), down: self.down + change(2) }
    }
}

/// A projective map: how a camera sees a flat page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Homography {
    from: Point,
    to: Point,
    terms: [f32; 8],
}

impl Homography {
    /// The map that takes the first of each pair nearest to the second.
    pub fn fit(pairs: &[(Point, Point)]) -> Self {
        let share = 1.0 / pairs.len() as f32;
        let (from, to) =
            pairs.iter().fold(Default::default(), |(a, b): (Point, Point), &(p, q)| (a + p * share, b + q * share));
        let mut system = LeastSquares::with_ridge([1e-6; 8]);
        for (p, q) in pairs.iter().map(|&(p, q)| (p - from, q - to)) {
            system.add([p.x, p.y, 1.0, 0.0, 0.0, 0.0, -p.x * q.x, -p.y * q.x], q.x, 1.0);
            system.add([0.0, 0.0, 0.0, p.x, p.y, 1.0, -p.x * q.y, -p.y * q.y], q.y, 1.0);
        }
        Self { from, to, terms: system.solve() }
    }

    pub fn place(&self, point: Point) -> Point {
        let ([a, b, c, d, e, f, g, h], p) = (self.terms, point - self.from);
        self.to + Point::new(a * p.x + b * p.y + c, d * p.x + e * p.y + f) * (1.0 / (g * p.x + h * p.y + 1.0))
    }

    /// The inverse of [`Self::place`].
    pub fn source(&self, point: Point) -> Point {
        let ([a, b, c, d, e, f, g, h], q) = (self.terms, point - self.to);
        let (across, down) = (Point::new(a - g * q.x, d - g * q.y), Point::new(b - h * q.x, e - h * q.y));
        self.from + Frame { centre: Point::new(c, f), across, down }.offset(q)
    }

    pub fn frame(&self, at: Point) -> Frame {
        let step = |half: Point| self.place(at + half) - self.place(at - half);
        Frame { centre: self.place(at), across: step(Point::new(0.5, 0.0)), down: step(Point::new(0.0, 0.5)) }
    }
}

/// Normal equations. The ridge keeps them positive definite, so elimination needs no pivoting.
struct LeastSquares<const N: usize> {
    matrix: [[f64; N]; N],
    right: [f64; N],
}

impl<const N: usize> LeastSquares<N> {
    fn with_ridge(ridge: [f64; N]) -> Self {
        let row = |i| std::array::from_fn(|j| if i == j { ridge[i] } else { 0.0 });
        Self { matrix: std::array::from_fn(row), right: [0.0; N] }
    }

    fn add(&mut self, terms: [f32; N], value: f32, weight: f32) {
        for (i, row) in self.matrix.iter_mut().enumerate() {
            let scaled = f64::from(terms[i]) * f64::from(weight);
            row.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scaled * f64::from(term));
            self.right[i] += scaled * f64::from(value);
        }
    }

    fn solve(mut self) -> [f32; N] {
        for pivot in 0..N {
            let pivot_row = self.matrix[pivot];
            for i in (0..N).filter(|&i| i != pivot) {
                let factor = self.matrix[i][pivot] / pivot_row[pivot];
                self.matrix[i].iter_mut().zip(pivot_row).for_each(|(term, above)| *term -= factor * above);
                self.right[i] -= factor * self.right[pivot];
            }
        }
        std::array::from_fn(|i| (self.right[i] / self.matrix[i][i]) as f32)
    }
}

/// The value that this share of the values lie below, or 0 if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, f32::total_cmp).1
}

/// How many times the larger is the smaller.
pub(super) fn ratio(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_homography_holds_far_from_its_points_in_both_directions() {
        let camera = |p: Point| {
            Point::new(40.0 * p.x + 5.0 * p.y + 300.0, -4.0 * p.x + 35.0 * p.y + 200.0) * (1.0 / (1.0 + 0.02 * p.y))
        };
        let pairs: Vec<_> =
            (0..25).map(|i| Point::new((i % 5) as f32, (i / 5) as f32)).map(|p| (p, camera(p))).collect();
        let (map, far) = (Homography::fit(&pairs), Point::new(-3.0, 12.0));
        assert!((map.place(far) - camera(far)).length() < 0.1);
        assert!((map.source(camera(far)) - far).length() < 0.01);
    }
}
