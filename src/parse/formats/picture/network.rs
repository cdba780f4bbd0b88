//! Runs the two embedded convolutional networks. `assets/letters/train.py` makes them and defines their format.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// Names the letter in a square patch.
pub(super) static CELLS: LazyLock<Network> =
    LazyLock::new(|| Network::load(include_bytes!("../../../../assets/letters/cells.bin")));
/// Names the character, or none, in every fourth column of a strip of text.
pub(super) static LINES: LazyLock<Network> =
    LazyLock::new(|| Network::load(include_bytes!("../../../../assets/letters/lines.bin")));

/// Unpacks both networks on another thread, so that they are ready when a picture has been decoded.
pub(super) fn preload() {
    rayon::spawn(|| {
        LazyLock::force(&CELLS);
        LazyLock::force(&LINES);
    });
}

/// How many outputs have their weights side by side: the widest vector, and a line of the cache.
const BLOCK: usize = 16;
/// Output channels are padded to a multiple of this: two of the widest vectors.
const PADDED: usize = 2 * BLOCK;
/// Output pixels worked on at once: with two vectors each, their sums fill twelve of sixteen registers.
const PIXELS: usize = 6;
/// Output pixels that a block of weights serves while it is in the nearest cache.
const TILE: usize = 4 * PIXELS;

pub(super) struct Network {
    pub classes: Vec<char>,
    layers: Vec<Layer>,
}

/// Pairs are (down, across).
struct Layer {
    inputs: usize,
    kernel: (usize, usize),
    stride: (usize, usize),
    padding: (usize, usize),
    biases: Vec<f32>,
    /// By block of outputs, then kernel row, kernel column and input.
    weights: Vec<Block>,
}

/// Aligned, since loading the weights bounds the speed, and a load across two lines of the cache costs double.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([f32; BLOCK]);

/// Values by picture, row, column and channel.
struct Features {
    count: usize,
    height: usize,
    width: usize,
    values: Vec<f32>,
}

impl Network {
    fn load(mut bytes: &[u8]) -> Self {
        fn take<'a, const N: usize>(bytes: &mut &'a [u8], count: usize) -> &'a [[u8; N]] {
            bytes.split_off(..count * N).expect("the embedded network is whole").as_chunks().0
        }
        let number = |bytes: &mut &[u8]| usize::from(u16::from_le_bytes(take(bytes, 1)[0]));
        let length = number(&mut bytes);
        let classes = String::from_utf8_lossy(take::<1>(&mut bytes, length).as_flattened()).chars().collect();
        let mut layers = Vec::new();
        while !bytes.is_empty() {
            let [(outputs, inputs), kernel, stride, padding] =
                [(); 4].map(|()| (number(&mut bytes), number(&mut bytes)));
            let mut biases: Vec<f32> = take(&mut bytes, outputs).iter().copied().map(f32::from_le_bytes).collect();
            biases.resize(outputs.next_multiple_of(PADDED), 0.0);
            let depth = kernel.0 * kernel.1 * inputs;
            let mut weights = vec![Block([0.0; BLOCK]); biases.len() / BLOCK * depth];
            for (tap, halves) in take(&mut bytes, depth * outputs).chunks(outputs).enumerate() {
                for (output, &[low, high]) in halves.iter().enumerate() {
                    weights[output / BLOCK * depth + tap].0[output % BLOCK] = f32::from_le_bytes([0, 0, low, high]);
                }
            }
            layers.push(Layer { inputs, kernel, stride, padding, biases, weights });
        }
        Self { classes, layers }
    }

    /// The probability of each class, for each output column of each patch. The patches are of one size.
    pub fn run(&self, patches: &[Vec<f32>], height: usize) -> Vec<Vec<f32>> {
        let mut values = Vec::new();
        for patch in patches {
            let (mean, deviation) = mean_and_deviation(patch);
            values.extend(patch.iter().map(|ink| (ink - mean) / (deviation + 2.0)));
        }
        let mut features = Features { count: patches.len(), height, width: patches[0].len() / height, values };
        let level = Level::new();
        for (index, layer) in self.layers.iter().enumerate() {
            if index > 0 {
                features.values.iter_mut().for_each(|value| *value = value.max(0.0));
            }
            features = dispatch!(level, simd => layer.apply(simd, &features));
        }
        let columns = features.values.chunks(self.classes.len().next_multiple_of(PADDED));
        columns.map(|scores| softmax(&scores[..self.classes.len()])).collect()
    }
}

pub(super) fn mean_and_deviation(values: &[f32]) -> (f32, f32) {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    (mean, (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f32>() / values.len() as f32).sqrt())
}

fn softmax(scores: &[f32]) -> Vec<f32> {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps later products out of the slow subnormal range.
    let mut odds: Vec<f32> = scores.iter().map(|score| (score - highest).max(-30.0).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|share| *share /= total);
    odds
}

impl Layer {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, input: &Features) -> Features {
        let height = (input.height + 2 * self.padding.0 - self.kernel.0) / self.stride.0 + 1;
        let width = (input.width + 2 * self.padding.1 - self.kernel.1) / self.stride.1 + 1;
        let (outputs, depth) = (self.biases.len(), self.kernel.0 * self.kernel.1 * self.inputs);
        let mut values = vec![0.0; input.count * height * width * outputs];
        let mut windows = vec![0.0; TILE.min((values.len() / outputs).next_multiple_of(PIXELS)) * depth];
        for (tile, results) in values.chunks_mut(TILE * outputs).enumerate() {
            for (pixel, window) in (tile * TILE..).zip(windows.chunks_mut(depth)).take(results.len() / outputs) {
                self.gather(input, pixel / (width * height), pixel / width % height, pixel % width, window);
            }
            for first in (0..outputs).step_by(2 * S::f32s::LEN) {
                for (results, windows) in results.chunks_mut(PIXELS * outputs).zip(windows.chunks(PIXELS * depth)) {
                    self.multiply(simd, windows, first, results);
                }
            }
        }
        Features { count: input.count, height, width, values }
    }

    /// Two vectors of outputs, from the `first`, for the windows of [`PIXELS`] pixels.
    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, windows: &[f32], first: usize, results: &mut [f32]) {
        let (lanes, depth) = (S::f32s::LEN, windows.len() / PIXELS);
        // Slices of a known length spare the loop its bounds checks.
        let mut inputs = [windows; PIXELS];
        for (pixel, input) in inputs.iter_mut().enumerate() {
            *input = &windows[pixel * depth..][..depth];
        }
        let lows = &self.weights[first / BLOCK * depth..][..depth];
        let highs = &self.weights[(first + lanes) / BLOCK * depth..][..depth];
        let mut sums = [pair(simd, &self.biases[first..]); PIXELS];
        for tap in 0..depth {
            let low = S::f32s::from_slice(simd, &lows[tap].0[first % BLOCK..][..lanes]);
            let high = S::f32s::from_slice(simd, &highs[tap].0[(first + lanes) % BLOCK..][..lanes]);
            for pixel in 0..PIXELS {
                let value = S::f32s::splat(simd, inputs[pixel][tap]);
                sums[pixel] = (value.mul_add(low, sums[pixel].0), value.mul_add(high, sums[pixel].1));
            }
        }
        for (result, (low, high)) in results.chunks_mut(self.biases.len()).zip(sums) {
            low.store_slice(&mut result[first..][..lanes]);
            high.store_slice(&mut result[first + lanes..][..lanes]);
        }
    }

    /// Copies the inputs under the kernel at one output pixel, with zeros for the padding.
    #[inline(always)]
    fn gather(&self, input: &Features, picture: usize, y: usize, x: usize, window: &mut [f32]) {
        let left = (x * self.stride.1).saturating_sub(self.padding.1);
        let right = (x * self.stride.1 + self.kernel.1 - self.padding.1).min(input.width);
        let (skipped, length) =
            ((left + self.padding.1 - x * self.stride.1) * self.inputs, (right - left) * self.inputs);
        window.fill(0.0);
        for (row, to) in (y * self.stride.0..).zip(window.chunks_mut(self.kernel.1 * self.inputs)) {
            if let Some(row) = row.checked_sub(self.padding.0).filter(|&row| row < input.height) {
                let start = ((picture * input.height + row) * input.width + left) * self.inputs;
                to[skipped..][..length].copy_from_slice(&input.values[start..][..length]);
            }
        }
    }
}

#[inline(always)]
fn pair<S: Simd>(simd: S, values: &[f32]) -> (S::f32s, S::f32s) {
    let lanes = S::f32s::LEN;
    (S::f32s::from_slice(simd, &values[..lanes]), S::f32s::from_slice(simd, &values[lanes..2 * lanes]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn naive(layer: &Layer, input: &Features, [picture, y, x, output]: [usize; 4]) -> f32 {
        let depth = layer.kernel.0 * layer.kernel.1 * layer.inputs;
        let term = |tap: usize| {
            let row = (y * layer.stride.0 + tap / layer.inputs / layer.kernel.1).checked_sub(layer.padding.0)?;
            let column = (x * layer.stride.1 + tap / layer.inputs % layer.kernel.1).checked_sub(layer.padding.1)?;
            let index = ((picture * input.height + row) * input.width + column) * layer.inputs + tap % layer.inputs;
            (row < input.height && column < input.width)
                .then(|| input.values[index] * layer.weights[output / BLOCK * depth + tap].0[output % BLOCK])
        };
        layer.biases[output] + (0..depth).filter_map(term).sum::<f32>()
    }

    #[test]
    fn every_layer_agrees_with_a_naive_convolution() {
        let mut random = fastrand::Rng::with_seed(1);
        for layer in CELLS.layers.iter().chain(&LINES.layers) {
            let values = (0..2 * 4 * 7 * layer.inputs).map(|_| random.f32()).collect();
            let input = Features { count: 2, height: 4, width: 7, values };
            for level in [Level::new(), Level::baseline()] {
                let Features { height, width, values, .. } = dispatch!(level, simd => layer.apply(simd, &input));
                for (index, value) in values.iter().enumerate().step_by(7) {
                    let (pixel, output) = (index / layer.biases.len(), index % layer.biases.len());
                    let at = [pixel / (width * height), pixel / width % height, pixel % width, output];
                    assert!((value - naive(layer, &input, at)).abs() < 1e-2);
                }
            }
        }
    }
}
