//! Draws the answers on the picture that the puzzle was read from, as a highlighter would.

use std::io::{self, Write};

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageEncoder, ImageError, RgbImage};

use crate::parse::formats::Picture;
use crate::parse::formats::picture::Point;
use crate::{Match, Solution};

const COLOURS: [[u8; 3]; 8] = [
    [230, 25, 75],
    [0, 130, 200],
    [40, 160, 60],
    [245, 130, 30],
    [145, 30, 180],
    [0, 160, 160],
    [220, 50, 200],
    [170, 110, 40],
];
/// A loop's half width and its rim, in cells, and how much its inside is tinted.
const RADIUS: f32 = 0.42;
const RIM: f32 = 0.055;
const TINT: f32 = 0.2;
/// High enough that small print stays sharp.
const JPEG_QUALITY: u8 = 90;

/// Writes the picture as a PNG, with a loop around each match.
pub(crate) fn write_png(out: &mut dyn Write, picture: &Picture, solution: &Solution) -> io::Result<()> {
    write(PngEncoder::new_with_quality(out, CompressionType::Fast, FilterType::Adaptive), picture, solution)
}

/// Writes the picture as a JPEG, with a loop around each match.
pub(crate) fn write_jpeg(out: &mut dyn Write, picture: &Picture, solution: &Solution) -> io::Result<()> {
    write(JpegEncoder::new_with_quality(out, JPEG_QUALITY), picture, solution)
}

fn write(encoder: impl ImageEncoder, picture: &Picture, solution: &Solution) -> io::Result<()> {
    let mut image = picture.image.clone();
    for (answer, &colour) in solution.answers.iter().zip(COLOURS.iter().cycle()) {
        for found in &answer.matches {
            strokes(picture, found).iter().for_each(|stroke| draw_loop(&mut image, stroke, colour));
        }
    }
    image.write_with_encoder(encoder).map_err(|error| match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    })
}

/// The centres and widths of the match's cells, parted wherever it wraps around an edge.
fn strokes(picture: &Picture, found: &Match) -> Vec<Vec<(Point, f32)>> {
    let cells: Vec<_> = found.cells().collect();
    let unbroken = cells.chunk_by(|a, b| a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1);
    let stroke = |cells: &[crate::Position]| {
        let points: Vec<_> = cells.iter().map(|&at| picture.cell(at)).collect();
        // Letters are not quite in line; a straight match is evened out, yet still follows a curved page.
        let even = |i: usize| match points.get(i.wrapping_sub(1)).zip(points.get(i + 1)) {
            Some((before, after)) if found.direction().is_some() => {
                ((before.0 + after.0 + points[i].0) * (1.0 / 3.0), points[i].1)
            }
            _ => points[i],
        };
        (0..points.len()).map(even).collect()
    };
    unbroken.map(stroke).collect()
}

fn draw_loop(image: &mut RgbImage, stroke: &[(Point, f32)], colour: [u8; 3]) {
    let width = stroke.iter().map(|cell| cell.1).sum::<f32>() / stroke.len() as f32;
    let (radius, rim) = (RADIUS * width, (RIM * width).max(1.2));
    let span = |cells: &[(Point, f32)], part: fn(Point) -> f32, limit: u32| {
        let (low, high) = cells
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), cell| (low.min(part(cell.0)), high.max(part(cell.0))));
        ((low - radius - 1.0) as u32).min(limit)..((high + radius + 2.0) as u32).min(limit)
    };
    let (columns, rows) = (span(stroke, |p| p.x, image.width()), span(stroke, |p| p.y, image.height()));
    let index = |x: u32, y: u32| (y - rows.start) as usize * columns.len() + (x - columns.start) as usize;
    let mut distances = vec![f32::MAX; columns.len() * rows.len()];
    for step in stroke.windows(2.min(stroke.len())) {
        let (from, along) = (step[0].0, step[step.len() - 1].0 - step[0].0);
        for y in span(step, |p| p.y, image.height()) {
            for x in span(step, |p| p.x, image.width()) {
                let offset = Point::new(x as f32 + 0.5, y as f32 + 0.5) - from;
                let share = (offset.dot(along) / along.dot(along).max(1e-6)).clamp(0.0, 1.0);
                let nearest = &mut distances[index(x, y)];
                *nearest = nearest.min((offset - along * share).length());
            }
        }
    }
    for y in rows.clone() {
        for x in columns.clone().filter(|&x| distances[index(x, y)] < radius + 0.5) {
            let within = |edge: f32| (edge + 0.5 - distances[index(x, y)]).clamp(0.0, 1.0);
            let opacity = 0.9 * within(radius) - (0.9 - TINT) * within(radius - rim);
            for (channel, ink) in image.get_pixel_mut(x, y).0.iter_mut().zip(colour) {
                *channel = (f32::from(*channel) * (1.0 - opacity) + f32::from(ink) * opacity).round() as u8;
            }
        }
    }
}
