//! Two ways to gather things: by being joined, and by lying near.

use super::geometry::{Bounds, Point};

/// Disjoint sets of indices. A parent never comes after its child.
#[derive(Default)]
pub(super) struct Groups {
    parents: Vec<u32>,
}

impl Groups {
    pub fn grow_to(&mut self, count: usize) {
        self.parents.extend(self.parents.len() as u32..count as u32);
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }

    /// What `make` makes of each group, in the order of their first members.
    pub fn map<T>(mut self, make: impl FnMut(&[u32]) -> Option<T>) -> Vec<T> {
        for index in 0..self.parents.len() {
            self.parents[index] = self.parents[self.parents[index] as usize];
        }
        let mut order: Vec<u32> = (0..self.parents.len() as u32).collect();
        order.sort_by_key(|&index| self.parents[index as usize]);
        order.chunk_by(|&a, &b| self.parents[a as usize] == self.parents[b as usize]).filter_map(make).collect()
    }
}

/// Points in square buckets, a few to each.
pub(super) struct Nearby {
    corner: Point,
    side: f32,
    last: (usize, usize),
    buckets: Vec<Vec<u32>>,
}

impl Nearby {
    pub fn new(points: &[Point]) -> Self {
        let bounds = Bounds::around(points.iter().copied());
        let (width, height) = (bounds.width().max(0.0), bounds.height().max(0.0));
        let side = (width.max(height) / (points.len() as f32 + 1.0).sqrt()).max(1e-3);
        let last = ((width / side) as usize, (height / side) as usize);
        let mut all = Self { corner: bounds.min, side, last, buckets: vec![Vec::new(); (last.0 + 1) * (last.1 + 1)] };
        for (index, &point) in points.iter().enumerate() {
            let (x, y) = all.bucket(point);
            all.buckets[y * (last.0 + 1) + x].push(index as u32);
        }
        all
    }

    fn bucket(&self, point: Point) -> (usize, usize) {
        let at = (point - self.corner) * (1.0 / self.side);
        ((at.x as usize).min(self.last.0), (at.y as usize).min(self.last.1))
    }

    /// The index of every point within `reach` of this one, and of some more.
    pub fn around(&self, point: Point, reach: f32) -> impl Iterator<Item = usize> + '_ {
        let corner = Point::new(reach, reach);
        let ((left, top), (right, bottom)) = (self.bucket(point - corner), self.bucket(point + corner));
        let buckets = (top..=bottom).flat_map(move |y| (left..=right).map(move |x| y * (self.last.0 + 1) + x));
        buckets.flat_map(|bucket| &self.buckets[bucket]).map(|&index| index as usize)
    }
}
