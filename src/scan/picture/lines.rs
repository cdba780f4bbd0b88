//! Finds the lines of text around the grid, and runs each through the line network.
//!
//! Everything here is measured on the flattened page, in heights of the grid's capitals.

use rayon::prelude::*;

use super::blobs::Blob;
use super::geometry::{Bounds, Point, ratio};
use super::groups::{Groups, Nearby};
use super::network::{LINES, mean_and_deviation};
use super::outline::Sheet;
use super::plane::{Ink, Plane};
use super::trellis::Trellis;

/// The strip that the network sees, the ink's height in it, its margin, and how much it is widened.
const STRIP_HEIGHT: usize = 24;
const INK_HEIGHT: f32 = 16.0;
const MARGIN: f32 = 8.0;
const STRETCH: f32 = 1.3;
/// Bounds on the work that a busy picture can cause. The lines nearest the grid are read.
const MOST_LINES: usize = 400;
const MOST_LINE_HEIGHTS: f32 = 120.0;

pub(super) struct Line {
    pub bounds: Bounds,
    pub height: f32,
    pub trellis: Trellis,
}

/// A row of marks, and the band around it once its slope is taken out.
struct Band {
    bounds: Bounds,
    slope: f32,
    level: Bounds,
}

pub(super) fn read(sheet: &Sheet, plane: &Plane, blobs: &[Blob], ink: Ink) -> Vec<Line> {
    let unit = Point::new(sheet.letter_height / sheet.aspect, sheet.letter_height);
    let flatten = |site: Point| Point::new(site.x / unit.x, site.y / unit.y);
    let middle = flatten(Point::new(sheet.size.columns as f32, sheet.size.rows as f32) * 0.5);
    let marks: Vec<Bounds> = blobs
        .iter()
        .filter(|blob| !sheet.covers(sheet.page.source(blob.centre)))
        .map(|blob| Bounds::around(blob.hull.map(|point| flatten(sheet.page.source(point)))))
        .filter(|mark| (0.18..3.0).contains(&mark.height()) && mark.width() < 14.0 * mark.height())
        .filter(|mark| (mark.centre() - middle).length() < 8.0 * middle.length())
        .collect();
    let mut bands = bands(&marks);
    bands.sort_by_key(|band| (band.bounds.centre() - middle).length() as u32);
    bands.truncate(MOST_LINES);
    let read_band = |band: &Band| {
        let step = band.level.height() / INK_HEIGHT;
        let width = (band.level.width() / step * STRETCH + 2.0 * MARGIN) as usize;
        let strip = plane.patch(ink, width, STRIP_HEIGHT, |at| {
            let x = band.level.min.x + (at.x - MARGIN) * step / STRETCH;
            let y = band.level.centre().y + (at.y - STRIP_HEIGHT as f32 / 2.0) * step + band.slope * x;
            sheet.page.place(Point::new(x * unit.x, y * unit.y))
        });
        stands_out(&strip, width).then(|| Line {
            bounds: band.bounds,
            height: band.level.height(),
            trellis: Trellis::seen(LINES.run(&[strip], STRIP_HEIGHT)),
        })
    };
    bands.par_iter().filter_map(read_band).collect()
}

/// Whether the strip has more ink along its middle than just above or below, as text does and wood grain does not.
fn stands_out(strip: &[f32], width: usize) -> bool {
    let ink = |first: usize, rows: usize| mean_and_deviation(&strip[first * width..][..rows * width]).0;
    ink(8, 8) - ink(2, 1).min(ink(STRIP_HEIGHT - 3, 1)) > 0.3 * mean_and_deviation(strip).1 + 1.0
}

fn bands(marks: &[Bounds]) -> Vec<Band> {
    let left_edge = |mark: &Bounds| Point::new(mark.min.x, mark.centre().y);
    let nearby = Nearby::new(&marks.iter().map(left_edge).collect::<Vec<_>>());
    let mut groups = Groups::default();
    groups.grow_to(marks.len());
    for (index, mark) in marks.iter().enumerate() {
        for other in nearby.around(Point::new(mark.max.x, mark.centre().y), 2.5 * mark.height()) {
            let (gap, heights) = (mark.gap(marks[other]), [mark.height(), marks[other].height()]);
            let (low, high) = (heights[0].min(heights[1]), heights[0].max(heights[1]));
            if -gap.y > 0.55 * low && gap.x < 0.55 * (low + high) + 0.15 * high && ratio(low, high) < 2.1 {
                groups.join(index, other);
            }
        }
    }
    let mut bands = groups.map(|members| {
        let band = Band::through(&members.iter().map(|&member| marks[member as usize]).collect::<Vec<_>>());
        (1.1..MOST_LINE_HEIGHTS).contains(&(band.level.width() / band.level.height())).then_some(band)
    });
    // Accents and the pieces of broken letters form little rows of their own inside a line.
    let all: Vec<Bounds> = bands.iter().map(|band| band.bounds).collect();
    bands.retain(|Band { bounds, .. }| {
        let inside = |other: &Bounds| {
            bounds.gap(*other).x < -0.9 * bounds.width() && bounds.gap(*other).y < -0.8 * bounds.height()
        };
        !all.iter().any(|other| (2.0..5.0).contains(&(other.height() / bounds.height())) && inside(other))
    });
    bands
}

impl Band {
    fn through(marks: &[Bounds]) -> Self {
        let level = |slope: f32| {
            let drop = |mark: &Bounds| Point::new(0.0, slope * mark.centre().x);
            Bounds::around(marks.iter().flat_map(|mark| [mark.min - drop(mark), mark.max - drop(mark)]))
        };
        let bounds = level(0.0);
        let sloped =
            (-16..=16).map(|step| step as f32 * 0.005).map(|slope| Self { bounds, slope, level: level(slope) });
        // Tall letters at one end tilt a short line, so only a long one that gains much is given a slope.
        let pays = |band: &Self| bounds.width() > 5.0 * bounds.height() && band.level.height() < 0.82 * bounds.height();
        let thinnest = sloped.min_by(|a, b| a.level.height().total_cmp(&b.level.height()));
        thinnest.filter(pays).unwrap_or(Self { bounds, slope: 0.0, level: bounds })
    }
}
