//! Reads the cells of a lattice, once it has found which way is up and how large the letters are.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::blobs::Blobs;
use super::geometry::{Bounds, Frame, Point, quantile};
use super::lattice::{Lattice, Site};
use super::letters::{Guess, Script};
use super::network::{CELLS, mean_and_deviation};
use super::plane::{Ink, Plane};

/// The network sees a square of this side, with capitals half as tall.
pub(super) const SIDE: usize = 32;
/// How many cells a pose is judged by.
const SAMPLES: usize = 12;
/// A pose that scores this ends the search; one below the second is no grid of letters.
const CLEAR_SCORE: f32 = 0.9;
const LEAST_SCORE: f32 = 0.55;

/// A lattice turned upright, and how its letters sit in their cells.
#[derive(Clone)]
pub(super) struct Pose<'a> {
    pub lattice: Lattice<'a>,
    pub blobs: &'a Blobs,
    pub plane: &'a Plane,
    pub ink: Ink,
    /// The height of a capital, in rows.
    pub height: f32,
    /// The width of a column, in rows.
    pub aspect: f32,
    /// Whether the blobs are the letters themselves, and not the boxes or tiles around them.
    pub blobs_are_letters: bool,
}

#[derive(Clone)]
pub(super) struct Cell {
    pub guess: Guess,
    pub frame: Frame,
    /// The spread of the ink in its middle.
    pub contrast: f32,
    pub patch: Vec<f32>,
}

impl<'a> Pose<'a> {
    /// The pose in which the lattice reads best, if it reads as letters in any.
    pub fn find(lattice: &Lattice<'a>, blobs: &'a Blobs, plane: &'a Plane, ink: Ink) -> Option<Self> {
        let mut turns: Vec<_> =
            std::iter::successors(Some(lattice.clone()), |last| Some(last.turned())).take(4).collect();
        turns.sort_by_cached_key(|turn| {
            let across = turn.middle().across;
            (across.y.atan2(across.x).abs() * 100.0) as u32
        });
        let as_letters: Vec<Self> = turns.into_iter().map(|turn| Self::of_letters(turn, blobs, plane, ink)).collect();
        let mut as_boxes = Vec::new();
        for pose in as_letters.iter().filter(|pose| pose.height > 0.65) {
            for (ink, share) in [(ink.opposite(), 0.6), (ink.opposite(), 0.42), (ink, 0.5)] {
                as_boxes.push(Self {
                    ink,
                    height: pose.height.min(1.0) * share,
                    blobs_are_letters: false,
                    ..pose.clone()
                });
            }
        }
        let (mut best, mut best_score) = (None, LEAST_SCORE);
        for pose in as_letters.into_iter().chain(as_boxes) {
            let score = pose.score();
            if score > best_score {
                (best, best_score) = (Some(pose), score);
            }
            if score > CLEAR_SCORE {
                break;
            }
        }
        best
    }

    fn of_letters(lattice: Lattice<'a>, blobs: &'a Blobs, plane: &'a Plane, ink: Ink) -> Self {
        // Among small letters, the tallest quarter reach the height of capitals.
        let (height, middle) = (quantile(lattice.extents().map(Bounds::height), 0.75), lattice.middle());
        let aspect = middle.across.length() / middle.down.length();
        Self { lattice, blobs, plane, ink, height, aspect, blobs_are_letters: true }
    }

    fn samples(&self) -> Vec<Vec<f32>> {
        let sites: Vec<Site> = self.lattice.blobs.keys().copied().collect();
        let count = SAMPLES.min(sites.len());
        // Golden-ratio steps spread the samples without falling into one row.
        let picked = (1..=count).map(|i| sites[((i as f32 * 0.618_034).fract() * sites.len() as f32) as usize]);
        classify(&picked.map(|site| self.patch(self.frame(site), self.ink)).collect::<Vec<_>>())
    }

    fn score(&self) -> f32 {
        let samples = self.samples();
        let script = Script::of_cells(&samples);
        let guesses: Vec<Guess> = samples.iter().map(|odds| script.guess(odds)).collect();
        // Rings, bars and crosses read well as one letter over and over.
        let varied = guesses.iter().map(Guess::letter).collect::<BTreeSet<_>>().len() >= 3;
        // Some letters read well on their sides, so the network's own sense of upright counts too.
        let scores = guesses.iter().zip(&samples).map(|(guess, odds)| guess.confidence * (1.0 - 0.5 * odds[1]));
        if varied { scores.sum::<f32>() / guesses.len() as f32 } else { 0.0 }
    }

    pub fn script(&self) -> Script {
        Script::of_cells(&self.samples())
    }

    /// Letters may be set flush left, so a cell follows its own ink sideways. Up and down, it follows its row.
    fn frame(&self, site: Site) -> Frame {
        let mut frame = self.lattice.frame(site);
        if !self.blobs_are_letters {
            return frame;
        }
        if let Some(blob) = self.lattice.blobs.get(&site) {
            frame.centre = frame.place(Point::new(frame.offset(blob.centre).x, 0.0));
        }
        // The thin strokes of a W or an H may break it into several blobs.
        let marks = self.blobs.marks_in(frame, self.height);
        let letter = Bounds::union(marks.into_iter().filter(|mark| mark.centre().x.abs() < 0.5));
        if (0.0..1.7 * self.height).contains(&(letter.width() * self.aspect)) {
            frame.centre = frame.place(Point::new(letter.centre().x, 0.0));
        }
        frame
    }

    fn patch(&self, frame: Frame, ink: Ink) -> Vec<f32> {
        let (half, step) = (SIDE as f32 / 2.0, 2.0 * self.height / SIDE as f32);
        // Close-set columns are widened, to keep the neighbours out of the letter.
        let aspect = self.aspect.max(1.05 * self.height);
        let place = |at: Point| frame.place(Point::new((at.x - half) * step / aspect, (at.y - half) * step));
        self.plane.patch(ink, SIDE, SIDE, place)
    }

    pub fn read(&self, sites: &[Site], script: Script) -> Vec<Cell> {
        let read_some = |sites: &[Site]| {
            let frames: Vec<Frame> = sites.iter().map(|&site| self.frame(site)).collect();
            let patches: Vec<_> = frames.iter().map(|&frame| self.patch(frame, self.ink)).collect();
            let cells = CELLS.run(&patches, SIDE).into_iter().zip(patches).zip(frames);
            cells.map(|((odds, patch), frame)| {
                let (guess, contrast) = (script.guess(&odds), contrast(&patch));
                let unsure = guess.confidence < 0.9 && contrast > 4.0;
                Cell {
                    guess: if unsure { self.look_again(frame, odds, script) } else { guess },
                    frame,
                    contrast,
                    patch,
                }
            })
        };
        sites.par_chunks(6).flat_map_iter(read_some).collect()
    }

    /// The mean over a few framings, or else the cell in reversed colours, as a game shows the words found so far.
    fn look_again(&self, frame: Frame, mut odds: Vec<f32>, script: Script) -> Guess {
        const FRAMINGS: [(f32, f32, f32); 4] =
            [(0.88, 0.88, 0.0), (1.15, 1.1, 0.0), (1.0, 1.0, 0.08), (1.1, 0.95, -0.08)];
        let framed = |(across, down, drop): (f32, f32, f32)| {
            let centre = frame.place(Point::new(0.0, drop * self.height));
            self.patch(Frame { centre, across: frame.across * across, down: frame.down * down }, self.ink)
        };
        let patches: Vec<_> =
            [self.patch(frame, self.ink.opposite())].into_iter().chain(FRAMINGS.map(framed)).collect();
        let looks = CELLS.run(&patches, SIDE);
        for look in &looks[1..] {
            odds.iter_mut().zip(look).for_each(|(sum, share)| *sum += share);
        }
        let (guess, reversed) = (script.guess(&odds), script.guess(&looks[0]));
        if guess.confidence < 0.6 && reversed.confidence > 0.85 { reversed } else { guess }
    }
}

fn classify(patches: &[Vec<f32>]) -> Vec<Vec<f32>> {
    patches.par_chunks(6).flat_map_iter(|some| CELLS.run(some, SIDE)).collect()
}

fn contrast(patch: &[f32]) -> f32 {
    let middle = SIDE / 4..SIDE * 3 / 4;
    let rows = patch.chunks(SIDE).skip(middle.start).take(middle.len());
    mean_and_deviation(&rows.flat_map(|row| &row[middle.clone()]).copied().collect::<Vec<_>>()).1
}
