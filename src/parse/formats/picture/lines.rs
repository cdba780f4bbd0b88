//! Finds the lines of text around the grid, and runs each through the line network.
//!
//! Everything here is measured on the flattened page, in heights of the grid's capitals.

use std::ops::Range;

use super::blobs::Blob;
use super::geometry::{Bounds, Point, quantile, ratio};
use super::groups::{Groups, Nearby};
use super::network::{LINES, mean_and_deviation};
use super::outline::FoundGrid;
use super::plane::{Plane, Polarity};
use super::text_odds::{Meanings, TextOdds};

/// The strip that the network sees, the ink's height in it, its margin, and how much it is widened.
const STRIP_HEIGHT: usize = 24;
const INK_HEIGHT: f32 = 16.0;
const MARGIN: f32 = 8.0;
const STRETCH: f32 = 1.3;
/// How many of its pixels make one column of the network's answer.
const COLUMN_WIDTH: f32 = 4.0;
/// Lower text cannot be read.
const LEAST_PIXELS: f32 = 4.5;
/// In heights: the gaps that end a line and a word, and the length past which a word is taken for several.
const LINE_GAP: f32 = 1.25;
const WORD_GAP: f32 = 0.5;
const LONGEST_WORD: f32 = 13.0;
/// Slopes are tried in these steps, up to about 5 degrees.
const SLOPE_STEP: f32 = 0.0025;
/// Bounds on the work that a busy picture can cause. The lines nearest the grid are read.
const MOST_LINES: usize = 300;
const MOST_LINE_HEIGHTS: f32 = 120.0;

/// A row of marks, and the band around it once its slope is taken out.
pub(super) struct Line {
    pub bounds: Bounds,
    slope: f32,
    level: Bounds,
    marks: Vec<Bounds>,
}

/// What the marks are gathered into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Lines,
    /// These part phrases, but follow a curved page.
    Words,
}

/// The text outside the grid.
pub(super) fn find(grid: &FoundGrid, blobs: &[Blob], unit: Unit) -> Vec<Line> {
    let widest_gap = if unit == Unit::Lines { LINE_GAP } else { WORD_GAP };
    let middle = grid.flatten(grid.middle());
    let mut marks: Vec<Bounds> = blobs
        .iter()
        .filter(|blob| !grid.covers(grid.page.source(blob.centre)))
        .map(|blob| Bounds::around(blob.hull.map(|point| grid.flatten(grid.page.source(point)))))
        .filter(|mark| (mark.centre() - middle).length() < 8.0 * middle.length())
        .collect();
    marks.extend(stacked_bars(&marks));
    marks.retain(|mark| (0.18..3.0).contains(&mark.height()) && mark.width() < 14.0 * mark.height());
    let mut lines = Vec::new();
    let mut pending = rows(&marks, widest_gap);
    while let Some(mut row) = pending.pop() {
        let (line, usual) = (Line::through(&row), quantile(row.iter().map(|mark| mark.height()), 0.6));
        if unit == Unit::Words
            && (LONGEST_WORD..MOST_LINE_HEIGHTS).contains(&(line.bounds.width() / usual))
            && row.len() > 1
        {
            row.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
            let gap = |at: &usize| row[*at].min.x - row[at - 1].max.x;
            let widest = (1..row.len()).max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(1);
            pending.extend([row.split_off(widest), row]);
        } else if line.height() < 2.0 * usual {
            lines.push(line);
        } else {
            // A rule between columns, or a comma, has tied two lines together.
            let letters: Vec<Bounds> = row.into_iter().filter(|mark| ratio(mark.height(), usual) < 1.45).collect();
            lines.extend(rows(&letters, widest_gap).iter().map(|row| Line::through(row)));
        }
    }
    lines.retain(|line| (1.1..MOST_LINE_HEIGHTS).contains(&(line.level.width() / line.height())));
    lines.sort_by_key(|line| (line.bounds.centre() - middle).length() as u32);
    lines.truncate(MOST_LINES);
    // Accents and the pieces of broken letters form little rows of their own inside a line.
    let all: Vec<Bounds> = lines.iter().map(|line| line.bounds).collect();
    lines.retain(|Line { bounds, .. }| {
        let inside = |gap: Point| gap.x < -0.9 * bounds.width() && gap.y < -0.8 * bounds.height();
        !all.iter().any(|&other| (2.0..5.0).contains(&(other.height() / bounds.height())) && inside(bounds.gap(other)))
    });
    lines
}

/// The bounds of each three short bars over each other: a `Ξ`, of which no part is as tall as a letter.
fn stacked_bars(marks: &[Bounds]) -> Vec<Bounds> {
    let is_bar = |mark: &&Bounds| mark.width() > 2.0 * mark.height() && mark.width() < 1.5;
    let bars: Vec<Bounds> = marks.iter().filter(is_bar).take(MOST_LINES).copied().collect();
    let stack = |middle: &Bounds| {
        let is_close =
            |bar: &&Bounds| middle.gap(**bar).x < -0.7 * middle.width() && middle.gap(**bar).y < middle.width();
        let close: Vec<Bounds> = bars.iter().filter(is_close).copied().collect();
        (close.len() == 3).then(|| Bounds::union(close))
    };
    bars.iter().filter_map(stack).collect()
}

/// Whether the strip has more ink along its middle than just above or below, as text does and wood grain does not.
fn stands_out(strip: &[f32], width: usize) -> bool {
    let ink = |first: usize, rows: usize| mean_and_deviation(&strip[first * width..][..rows * width]).0;
    ink(8, 8) - ink(2, 1).min(ink(STRIP_HEIGHT - 3, 1)) > 0.3 * mean_and_deviation(strip).1 + 1.0
}

/// The strip on an even ground, if a shadow's edge crosses it.
fn without_shadow(strip: &[f32], width: usize) -> Option<Vec<f32>> {
    /// Half the width of the widest stroke, in the strip.
    const STROKE_REACH: usize = 5;
    /// The share of the ink's strength by which the ground must vary.
    const UNEVEN: f32 = 0.25;
    let plane = Plane { width, height: STRIP_HEIGHT, pixels: strip.iter().map(|&ink| ink as u8).collect() };
    let even: Vec<f32> = plane.levelled(Polarity::Light, STROKE_REACH).pixels.into_iter().map(f32::from).collect();
    let ground = || strip.iter().zip(&even).map(|(all, ink)| all - ink);
    let (spread, strength) = (quantile(ground(), 0.95) - quantile(ground(), 0.05), quantile(even.clone(), 0.98));
    (spread > UNEVEN * strength).then_some(even)
}

fn rows(marks: &[Bounds], widest_gap: f32) -> Vec<Vec<Bounds>> {
    let left_edge = |mark: &Bounds| Point::new(mark.min.x, mark.centre().y);
    let nearby = Nearby::new(&marks.iter().map(left_edge).collect::<Vec<_>>());
    let mut groups = Groups::default();
    groups.grow_to(marks.len());
    for (index, mark) in marks.iter().enumerate() {
        for other in nearby.around(Point::new(mark.max.x, mark.centre().y), 2.5 * mark.height()) {
            let (gap, heights) = (mark.gap(marks[other]), [mark.height(), marks[other].height()]);
            let (low, high) = (heights[0].min(heights[1]), heights[0].max(heights[1]));
            if -gap.y > 0.55 * low && gap.x < widest_gap * (0.4 * low + 0.6 * high) && ratio(low, high) < 2.1 {
                groups.join(index, other);
            }
        }
    }
    groups.map(|members| Some(members.iter().map(|&member| marks[member as usize]).collect()))
}

impl Line {
    pub fn height(&self) -> f32 {
        self.level.height()
    }

    pub fn mark_count(&self) -> usize {
        self.marks.len()
    }

    /// `None` if it is plainly no text in this ink.
    pub fn read(&self, grid: &FoundGrid, plane: &Plane, polarity: Polarity, meanings: &Meanings) -> Option<TextOdds> {
        let step = self.height() / INK_HEIGHT;
        let place = |x: f32, y: f32| grid.to_picture(Point::new(x, y));
        let Point { x, y } = self.bounds.centre();
        if (place(x, y + self.height()) - place(x, y)).length() < LEAST_PIXELS {
            return None;
        }
        let width = (self.level.width() / step * STRETCH + 2.0 * MARGIN) as usize;
        let strip = plane.patch(polarity, width, STRIP_HEIGHT, |at| {
            let x = self.level.min.x + (at.x - MARGIN) * step / STRETCH;
            let y = self.level.centre().y + (at.y - STRIP_HEIGHT as f32 / 2.0) * step + self.slope * x;
            place(x, y)
        });
        if !stands_out(&strip, width) {
            return None;
        }
        let read = |strip: Vec<f32>| TextOdds::seen(&LINES.run(&[strip], STRIP_HEIGHT), meanings);
        let readings = without_shadow(&strip, width).into_iter().chain([strip]).map(read);
        readings.max_by(|a, b| a.best().1.total_cmp(&b.best().1))
    }

    /// Where a column of the network's answer lies along the line.
    fn x_of(&self, column: usize) -> f32 {
        self.level.min.x + ((column as f32 + 0.5) * COLUMN_WIDTH - MARGIN) * self.height() / INK_HEIGHT / STRETCH
    }

    /// The widest clear space between two marks that reaches in between these columns of the network's answer.
    pub fn widest_gap(&self, columns: Range<usize>) -> Range<f32> {
        let (left, right) = (self.x_of(columns.start), self.x_of(columns.end));
        let mut widest = left.midpoint(right)..left.midpoint(right);
        let mut inked_to = self.marks[0].max.x;
        for mark in &self.marks[1..] {
            if inked_to < right && mark.min.x > left && mark.min.x - inked_to > widest.end - widest.start {
                widest = inked_to..mark.min.x;
            }
            inked_to = inked_to.max(mark.max.x);
        }
        widest
    }

    /// The bounds of a stretch of the line, with its slope taken out.
    pub fn between(&self, left: f32, right: f32) -> Bounds {
        let drop = self.slope * left.midpoint(right);
        Bounds::around([Point::new(left, self.level.min.y + drop), Point::new(right, self.level.max.y + drop)])
    }

    fn through(marks: &[Bounds]) -> Self {
        let level = |slope: f32| {
            let drop = |mark: &Bounds| Point::new(0.0, slope * mark.centre().x);
            Bounds::around(marks.iter().flat_map(|mark| [mark.min - drop(mark), mark.max - drop(mark)]))
        };
        let bounds = level(0.0);
        let slopes = (-32..=32).map(|step| step as f32 * SLOPE_STEP);
        let thinnest = slopes.map(|slope| (slope, level(slope))).min_by(|a, b| a.1.height().total_cmp(&b.1.height()));
        // Tall letters at one end tilt a short line, so a slope must thin it the more, the shorter it is.
        let thinning = match bounds.width() / bounds.height() {
            ..5.0 => 0.0,
            5.0..12.0 => 0.82,
            _ => 0.95,
        };
        let (slope, level) = thinnest.filter(|it| it.1.height() < thinning * bounds.height()).unwrap_or((0.0, bounds));
        let mut marks = marks.to_vec();
        marks.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
        Self { bounds, slope, level, marks }
    }
}
