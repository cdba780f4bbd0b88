//! One channel of a picture. Pixel (x, y) covers the unit square from that point, so scaling needs no half-pixel shift.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use image::RgbImage;

use super::geometry::{Point, quantile};

/// So many rows are turned into columns at once: writing one pixel to each row of a plane would miss the cache.
const STRIP_ROWS: usize = 16;

/// A way to make grey of a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Channel {
    Luma,
    /// Coloured marks on white paper vanish.
    Brightest,
    /// Pale coloured letters on white paper stand out.
    Darkest,
}

impl Channel {
    /// Writes a grey for each three bytes of colour.
    #[inline(always)]
    fn convert(self, colours: &[u8], greys: &mut [u8]) {
        for (grey, &[red, green, blue]) in greys.iter_mut().zip(colours.as_chunks().0) {
            *grey = match self {
                Self::Luma => luma(red, green, blue),
                Self::Brightest => red.max(green).max(blue),
                Self::Darkest => red.min(green).min(blue),
            };
        }
    }
}

/// Whether the ink is darker or lighter than its ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    Dark,
    Light,
}

impl Polarity {
    pub fn opposite(self) -> Self {
        if self == Self::Dark { Self::Light } else { Self::Dark }
    }

    /// How inky a grey is.
    pub fn amount(self, grey: u8) -> u8 {
        if self == Self::Dark { !grey } else { grey }
    }
}

#[inline]
pub(super) fn luma(red: u8, green: u8, blue: u8) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// Never empty.
#[derive(Clone)]
pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

impl Plane {
    /// The mean of each square of `shrink` pixels a side. The picture must hold at least one.
    pub fn of(image: &RgbImage, channel: Channel, shrink: usize) -> Self {
        let (width, height) = (image.width() as usize / shrink, image.height() as usize / shrink);
        let (level, full_width) = (Level::new(), image.width() as usize);
        let mut pixels = vec![0; width * height];
        let bands = image.as_raw().chunks_exact(full_width * 3 * shrink).zip(pixels.chunks_exact_mut(width));
        if shrink == 1 {
            bands.for_each(|(row, greys)| dispatch!(level, _ => channel.convert(row, greys)));
            return Self { width, height, pixels };
        }
        let (mut greys, mut sums) = (vec![0; full_width], vec![0u32; full_width]);
        let share = 1.0 / (shrink * shrink) as f32;
        for (band, means) in bands {
            sums.fill(0);
            for row in band.chunks_exact(full_width * 3) {
                dispatch!(level, _ => channel.convert(row, &mut greys));
                sums.iter_mut().zip(&greys).for_each(|(sum, &grey)| *sum += u32::from(grey));
            }
            for (mean, square) in means.iter_mut().zip(sums.chunks_exact(shrink)) {
                *mean = (square.iter().sum::<u32>() as f32 * share) as u8;
            }
        }
        Self { width, height, pixels }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.pixels.chunks_exact(self.width)
    }

    /// The plane `zoom` times as large, through a triangle filter at least `softness` new pixels in radius.
    pub fn resized(&self, zoom: f32, softness: f32) -> Self {
        self.resized_down_and_transposed(zoom, softness).resized_down_and_transposed(zoom, softness)
    }

    fn resized_down_and_transposed(&self, zoom: f32, softness: f32) -> Self {
        let (count, radius) = ((self.height as f32 * zoom).ceil() as usize, (softness / zoom).max(1.0));
        let mut pixels = vec![0; count * self.width];
        let stride = self.width.next_multiple_of(STRIP_ROWS);
        let (mut strip, mut sums) = (vec![0; STRIP_ROWS * stride], vec![0; self.width]);
        let level = Level::new();
        for top in (0..count).step_by(STRIP_ROWS) {
            for (y, row) in (top..count).zip(strip.chunks_exact_mut(stride)) {
                let middle = (y as f32 + 0.5) / zoom - 0.5;
                dispatch!(level, _ => self.blend_rows(middle, radius, &mut sums, row));
            }
            dispatch!(level, simd => transpose_strip(simd, &strip, &mut pixels, count, top));
        }
        Self { width: count, height: self.width, pixels }
    }

    /// Writes the weighted mean of the rows within `radius` of a height. `sums` is room to work in.
    #[inline(always)]
    fn blend_rows(&self, middle: f32, radius: f32, sums: &mut [u16], means: &mut [u8]) {
        let sources = (middle - radius).ceil() as isize..=(middle + radius).floor() as isize;
        let weight = |source: isize| 1.0 - (source as f32 - middle).abs() / radius;
        let total: f32 = sources.clone().map(weight).sum();
        // Rounding the running total makes the whole weights add up to exactly 256.
        let (mut running, mut given) = (0.0, 0);
        sums.fill(128);
        for source in sources {
            running += weight(source) / total;
            let part = (running * 256.0).round() as u16 - given;
            given += part;
            let row = &self.pixels[source.clamp(0, self.height as isize - 1) as usize * self.width..];
            for (sum, &grey) in sums.iter_mut().zip(row) {
                *sum += part * u16::from(grey);
            }
        }
        for (mean, sum) in means.iter_mut().zip(sums) {
            *mean = (*sum >> 8) as u8;
        }
    }

    /// The plane as if its ground were even: all that is wider than `2 * reach` pixels, such as a shadow, is taken out.
    pub fn levelled(&self, polarity: Polarity, reach: usize) -> Self {
        let ground = match polarity {
            Polarity::Dark => self.spread(reach, u8::max).spread(reach, u8::min),
            Polarity::Light => self.spread(reach, u8::min).spread(reach, u8::max),
        };
        let level = |(&grey, &ground): (&u8, &u8)| polarity.amount(grey.abs_diff(ground));
        Self { pixels: self.pixels.iter().zip(&ground.pixels).map(level).collect(), ..ground }
    }

    /// Gives each pixel the pick of the square around it.
    fn spread(&self, reach: usize, pick: impl Fn(u8, u8) -> u8) -> Self {
        let widen = |into: &mut [u8], from: &[u8], stride: usize| {
            for shift in (1..=reach).map(|step| step * stride).filter(|&shift| shift < from.len()) {
                into.iter_mut().zip(&from[shift..]).for_each(|(pixel, &after)| *pixel = pick(*pixel, after));
                into[shift..].iter_mut().zip(from).for_each(|(pixel, &before)| *pixel = pick(*pixel, before));
            }
        };
        let mut across = self.pixels.clone();
        across.chunks_mut(self.width).zip(self.rows()).for_each(|(into, row)| widen(into, row, 1));
        let mut pixels = across.clone();
        widen(&mut pixels, &across, self.width);
        Self { pixels, ..*self }
    }

    pub fn contains(&self, point: Point) -> bool {
        (0.0..self.width as f32).contains(&point.x) && (0.0..self.height as f32).contains(&point.y)
    }

    /// The amount of ink in each pixel of a patch, row by row; `place` maps the patch onto the plane.
    pub fn patch(&self, polarity: Polarity, width: usize, height: usize, place: impl Fn(Point) -> Point) -> Vec<f32> {
        let step = (place(Point::new(0.0, 1.0)) - place(Point::default())).length();
        let taps = ((step + 0.6) as usize).clamp(1, 4);
        let within = |tap: usize| (tap as f32 + 0.5) / taps as f32;
        let offsets: Vec<Point> = (0..taps * taps).map(|i| Point::new(within(i % taps), within(i / taps))).collect();
        let mut patch = Vec::with_capacity(width * height);
        for y in 0..height {
            patch.extend((0..width).map(|x| {
                let corner = Point::new(x as f32, y as f32);
                let grey =
                    offsets.iter().map(|&tap| self.sample(place(corner + tap))).sum::<f32>() / offsets.len() as f32;
                if polarity == Polarity::Dark { 255.0 - grey } else { grey }
            }));
        }
        let corners = [(0, 0), (width, 0), (0, height), (width, height)];
        if !corners.iter().all(|&(x, y)| self.contains(place(Point::new(x as f32, y as f32)))) {
            self.clear_outside(&mut patch, width, place);
        }
        patch
    }

    /// Makes ground of what a patch has beyond the plane, where a letter that touches the edge would run on for ever.
    fn clear_outside(&self, patch: &mut [f32], width: usize, place: impl Fn(Point) -> Point) {
        let is_inside =
            |at: usize| self.contains(place(Point::new((at % width) as f32 + 0.5, (at / width) as f32 + 0.5)));
        let (inside, outside): (Vec<usize>, Vec<usize>) = (0..patch.len()).partition(|&at| is_inside(at));
        // Even a bold letter leaves this share of its patch bare.
        let ground = quantile(inside.into_iter().map(|at| patch[at]), 0.3);
        outside.into_iter().for_each(|at| patch[at] = ground);
    }

    /// Bilinear; the edges go on for ever.
    fn sample(&self, point: Point) -> f32 {
        let between = |at: f32, count: usize| {
            let at = (at - 0.5).max(0.0).min((count - 1) as f32);
            let before = at as u32;
            (before as usize, (before as usize + 1).min(count - 1), at - before as f32)
        };
        let ((left, right, across), (top, bottom, down)) =
            (between(point.x, self.width), between(point.y, self.height));
        let row = |y: usize| {
            let [a, b] = [left, right].map(|x| f32::from(self.pixels[y * self.width + x]));
            a + (b - a) * across
        };
        row(top) * (1.0 - down) + row(bottom) * down
    }
}

/// Writes the rows of a strip as the columns of a plane of some `width`, from the `first` on, as far as they fit.
/// The strip is a whole number of squares long.
#[inline(always)]
fn transpose_strip<S: Simd>(simd: S, strip: &[u8], pixels: &mut [u8], width: usize, first: usize) {
    let stride = strip.len() / STRIP_ROWS;
    for (left, rows) in (0..stride).step_by(STRIP_ROWS).zip(pixels.chunks_mut(STRIP_ROWS * width)) {
        let mut square = [u8x16::splat(simd, 0); STRIP_ROWS];
        for (y, row) in square.iter_mut().enumerate() {
            *row = u8x16::from_slice(simd, &strip[y * stride + left..][..STRIP_ROWS]);
        }
        // Each perfect shuffle moves one bit of a pixel's row number into its column number, and one the other way.
        for _ in 0..STRIP_ROWS.ilog2() {
            let before = square;
            for y in 0..STRIP_ROWS / 2 {
                (square[2 * y], square[2 * y + 1]) = before[y].interleave(before[y + STRIP_ROWS / 2]);
            }
        }
        for (column, row) in square.iter().zip(rows.chunks_exact_mut(width)) {
            match row[first..].first_chunk_mut::<STRIP_ROWS>() {
                Some(whole) => column.store_slice(whole),
                None => row[first..].copy_from_slice(&column.as_slice()[..width - first]),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resizing_by_one_without_blur_changes_nothing() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height) in [(1, 1), (16, 32), (37, 21)] {
            let plane = Plane { width, height, pixels: (0..width * height).map(|_| random.u8(..)).collect() };
            assert_eq!(plane.resized(1.0, 1.0).pixels, plane.pixels, "{width} × {height}");
        }
    }
}
