//! Compares the pixels of two cells. A grid is printed in one face, so its sure cells show what each letter looks like.

use super::cells::SIDE;

/// The part of a patch that is compared, and how far it is slid each way to find the best fit.
const WIDTH: usize = 18;
const HEIGHT: usize = 22;
const SLIDE: usize = 2;

/// One less the best correlation: 0 for the same shape, about 1 for unrelated ones.
pub(super) fn difference(a: &[f32], b: &[f32]) -> f32 {
    let (left, top) = ((SIDE - WIDTH) / 2, (SIDE - HEIGHT) / 2);
    let fixed = window(a, left, top);
    let corners = (top - SLIDE..=top + SLIDE).flat_map(|y| (left - SLIDE..=left + SLIDE).map(move |x| (x, y)));
    let correlation = |(x, y)| fixed.iter().zip(window(b, x, y)).map(|(a, b)| a * b).sum::<f32>();
    1.0 - corners.map(correlation).fold(0.0, f32::max)
}

/// With a mean of 0 and a length of 1.
fn window(patch: &[f32], left: usize, top: usize) -> Vec<f32> {
    let mut values = Vec::with_capacity(WIDTH * HEIGHT);
    patch.chunks(SIDE).skip(top).take(HEIGHT).for_each(|row| values.extend_from_slice(&row[left..][..WIDTH]));
    let (mean, deviation) = super::network::mean_and_deviation(&values);
    let scale = 1.0 / (deviation.max(1e-3) * (values.len() as f32).sqrt());
    values.iter_mut().for_each(|value| *value = (*value - mean) * scale);
    values
}
