//! Small sums on lengths and areas.

use kurbo::Rect;

pub(super) use crate::parse::page::median;

/// The smallest area that holds them all.
pub(super) fn bounds(areas: impl IntoIterator<Item = Rect>) -> Rect {
    areas.into_iter().reduce(|all, area| all.union(area)).unwrap_or_default()
}

/// Whether two measures differ by no more than this share of the larger.
pub(super) fn alike(a: f64, b: f64, share: f64) -> bool {
    (a - b).abs() <= share * a.max(b)
}

/// What share of the whole a part is; 0 of nothing.
pub(super) fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
