//! Reads the cells of a lattice, once it has found which way is up and how large the letters are.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rayon::prelude::*;

use super::blobs::Blobs;
use super::geometry::{Bounds, Frame, Point, quantile};
use super::lattice::{Lattice, Site};
use super::letters::{Case, Guess, NOTHING, TURNED, Writing};
use super::network::{CELLS, mean_and_deviation};
use super::plane::{Plane, Polarity};

/// The network sees a square of this side, with capitals half as tall.
pub(super) const SIDE: usize = 32;
/// How many patches go through the network at once, at most.
const BATCH: usize = 18;
/// How many cells a pose is judged by, and how many of them are looked at first.
const SAMPLES: usize = 12;
const FIRST_SAMPLES: usize = 6;
/// A pose that scores this ends the search; one below the second is no grid of letters.
const CLEAR_SCORE: f32 = 0.9;
const LEAST_SCORE: f32 = 0.55;
/// A lattice with no more blobs than this may be a board of dice or tiles: the largest is 6 × 6, and a few blobs stray.
const MOST_DICE: usize = 42;
/// Nearly any drawing is a letter one way up or another. So dice must score this much, and so much more than upright.
const LEAST_DICE_SCORE: f32 = 0.75;
const DICE_MARGIN: f32 = 0.18;
/// Blobs that fill more of a row than this may be the boxes or tiles around the letters.
const LEAST_BOX_HEIGHT: f32 = 0.65;
/// A tile has a large or a small letter in the other shade, and a box has one in its own.
const FILLINGS: [Filling; 3] = [(true, 0.6), (true, 0.42), (false, 0.5)];
/// Cells that are this likely to hold no letter, on average, are no grid.
const MOSTLY_NOTHING: f32 = 0.6;
/// How much taller a capital is than a small letter with no ascender.
const CAPITAL_OVER_SMALL: f32 = 1.3;
/// A cell is looked at again below this confidence, unless it has less contrast than any ink.
const SECOND_LOOK: f32 = 0.9;
const LEAST_CONTRAST: f32 = 4.0;
/// Below this confidence, a cell that followed its ink is also tried where its row and column put it.
const WELL_FRAMED: f32 = 0.98;
/// In heights of a capital: frames that lie closer read alike.
const SAME_FRAME: f32 = 0.08;
/// A pose is given up if its first few cells score this much less than it must.
const HOPELESS: f32 = 0.25;

/// Whether the letter in a blob has the opposite polarity, and what share of the blob's height it has.
type Filling = (bool, f32);

/// A lattice turned upright, and how its letters sit in their cells.
#[derive(Clone)]
pub(super) struct Pose<'a> {
    pub lattice: Lattice<'a>,
    pub blobs: &'a Blobs,
    pub plane: &'a Plane,
    pub polarity: Polarity,
    /// The height of a capital, in rows.
    pub height: f32,
    /// The width of a column, in rows.
    pub aspect: f32,
    /// Whether the blobs are the letters themselves, and not the boxes or tiles around them.
    pub blobs_are_letters: bool,
    /// Whether each letter lies its own way up.
    pub is_dice: bool,
}

/// A cell as the network sees it, before the grid's writing is known.
pub(super) struct Look {
    frame: Frame,
    /// Where the lattice alone puts it.
    expected: Frame,
    patch: Vec<f32>,
    odds: Vec<f32>,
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
    /// The pose in which the lattice reads best, if it reads as letters in any. `expects_dice` favours dice.
    pub fn find(
        lattice: &Lattice<'a>,
        blobs: &'a Blobs,
        plane: &'a Plane,
        polarity: Polarity,
        expects_dice: bool,
    ) -> Option<Self> {
        let mut turns: Vec<_> =
            std::iter::successors(Some(lattice.clone()), |last| Some(last.turned())).take(4).collect();
        turns.sort_by(|a, b| a.tilt().total_cmp(&b.tilt()));
        let as_letters: Vec<Self> =
            turns.into_iter().map(|turn| Self::of_letters(turn, blobs, plane, polarity)).collect();
        let unturned = &as_letters[0];
        // The first two turns measure the letters' height along different axes.
        let plain = if as_letters[..2].iter().any(Self::shows_letters) { &as_letters[..] } else { &[] };
        let may_be_boxes = |pose: &&Self| pose.height > LEAST_BOX_HEIGHT;
        let fillings = LazyCell::new(|| {
            let probe = as_letters.iter().find(may_be_boxes);
            let is_filled = |filling: &&Filling| probe.is_some_and(|pose| pose.as_box(filling).shows_letters());
            FILLINGS.iter().filter(is_filled).collect::<Vec<_>>()
        });
        let boxes = |pose: &Self| fillings.iter().map(|filling| pose.as_box(filling)).collect::<Vec<_>>();
        let as_boxes = as_letters.iter().filter(may_be_boxes).flat_map(boxes);
        let upright = best_of(plain.iter().cloned().chain(as_boxes), LEAST_SCORE);
        let upright = upright.map(|(pose, score)| pose.with_taller_capitals(score));

        let is_board = lattice.blobs.len() <= MOST_DICE;
        let upright_score = upright.as_ref().map_or(0.0, |best| best.1);
        let least = (upright_score + if expects_dice { DICE_MARGIN / 2.0 } else { DICE_MARGIN }).max(LEAST_DICE_SCORE);
        if !is_board || least > 1.0 {
            return upright.map(|best| best.0);
        }
        let poses = plain.first().cloned().into_iter().chain(boxes(unturned)).map(Self::into_dice);
        best_of(poses, least).or(upright).map(|best| best.0)
    }

    fn of_letters(lattice: Lattice<'a>, blobs: &'a Blobs, plane: &'a Plane, polarity: Polarity) -> Self {
        // Among small letters, the tallest quarter reach the height of capitals.
        let (height, middle) = (quantile(lattice.extents().map(Bounds::height), 0.75), lattice.middle());
        let aspect = middle.across.length() / middle.down.length();
        Self { lattice, blobs, plane, polarity, height, aspect, blobs_are_letters: true, is_dice: false }
    }

    /// The pose in which each blob is a tile or a box, with a letter in it.
    fn as_box(&self, &(is_reversed, share): &Filling) -> Self {
        let polarity = if is_reversed { self.polarity.opposite() } else { self.polarity };
        Self { polarity, height: self.height.min(1.0) * share, blobs_are_letters: false, ..self.clone() }
    }

    /// Whether a few cells hold letters, upright or not. If they do not, no turn of the pose need be tried.
    fn shows_letters(&self) -> bool {
        let looks = self.look(&self.samples().0);
        looks.iter().map(|look| look.odds[NOTHING]).sum::<f32>() < MOSTLY_NOTHING * looks.len() as f32
    }

    fn into_dice(mut self) -> Self {
        if self.blobs_are_letters {
            let longer_side = |extent: Bounds| extent.height().max(extent.width() * self.aspect);
            self.height = quantile(self.lattice.extents().map(longer_side), 0.4);
        }
        Self { is_dice: true, ..self }
    }

    /// Few small letters of Cyrillic or Greek are as tall as capitals, so a poor pose may have framed them too closely.
    fn with_taller_capitals(self, score: f32) -> (Self, f32) {
        let taller = (score < CLEAR_SCORE).then(|| Self { height: self.height * CAPITAL_OVER_SMALL, ..self.clone() });
        let better = best_of(taller.into_iter(), score);
        better
            .filter(|(pose, _)| pose.writing(&pose.look(&<[_; 2]>::from(pose.samples()).concat())).case == Case::Small)
            .unwrap_or((self, score))
    }

    pub fn is_board(&self) -> bool {
        self.lattice.blobs.len() <= MOST_DICE
    }

    /// The sites that the pose is judged by: those to look at first, and the rest.
    fn samples(&self) -> (Vec<Site>, Vec<Site>) {
        const GOLDEN_RATIO: f32 = 0.618_034;
        let mut sites: Vec<Site> = self.lattice.blobs.keys().copied().collect();
        let count = if sites.len() <= 2 * SAMPLES { sites.len() } else { SAMPLES };
        // These steps spread the samples without falling into one row.
        let pick = |step: usize| sites.remove(((step as f32 * GOLDEN_RATIO).fract() * sites.len() as f32) as usize);
        let mut first: Vec<Site> = (1..=count).map(pick).collect();
        let rest = first.split_off(FIRST_SAMPLES);
        (first, rest)
    }

    /// How well a few cells read, from 0 to 1. It is 0 if the first of them leave no hope of `least`.
    fn score(&self, least: f32) -> f32 {
        let (first, rest) = self.samples();
        let mut samples = self.look(&first);
        if self.mean_score(&samples, self.writing(&samples)) < least - HOPELESS {
            return 0.0;
        }
        samples.extend(self.look(&rest));
        let writing = self.writing(&samples);
        let letters: BTreeSet<char> = samples.iter().map(|look| writing.guess(&look.odds).letter()).collect();
        // Rings, bars and crosses read well as one letter over and over.
        if letters.len() < 3 { 0.0 } else { self.mean_score(&samples, writing) }
    }

    /// Whether all of the lattice's cells bear out the few that the pose was chosen by.
    pub fn is_borne_out(&self, looks: &[Look], writing: Writing) -> bool {
        self.mean_score(looks, writing) > LEAST_SCORE
    }

    fn mean_score(&self, looks: &[Look], writing: Writing) -> f32 {
        let score = |look: &Look| {
            let guess = writing.guess(&look.odds);
            let sureness = if self.is_dice { (guess.confidence + guess.presence) / 2.0 } else { guess.confidence };
            // Some letters read well on their sides, as themselves or as foreign ones.
            let is_foreign = writing.alphabet.is_foreign(guess.letter());
            sureness * (1.0 - 0.5 * look.odds[TURNED]) * if is_foreign { 0.5 } else { 1.0 }
        };
        looks.iter().map(score).sum::<f32>() / looks.len() as f32
    }

    pub fn writing(&self, looks: &[Look]) -> Writing {
        let case = self.is_dice.then_some(Case::Capitals);
        Writing::of_cells(looks.iter().map(|look| look.odds.as_slice()), case, self.is_board())
    }

    /// Letters may be set flush left, so a cell follows its own ink sideways. Up and down, it follows its row.
    fn frame(&self, site: Site) -> Frame {
        let mut frame = self.lattice.frame(site);
        let blob = self.lattice.blobs.get(&site);
        if self.is_dice {
            return self.die_frame(Frame { centre: blob.map_or(frame.centre, |blob| blob.centre), ..frame });
        }
        if !self.blobs_are_letters {
            return frame;
        }
        if let Some(blob) = blob {
            frame.centre = frame.place(Point::new(frame.offset(blob.centre).x, 0.0));
        }
        // The thin strokes of a W or an H may break it into several blobs, and a tile has two letters.
        let widest_in_heights = if self.is_board() { 2.3 } else { 1.7 };
        let marks = self.blobs.marks_in(frame, self.height);
        let letter = Bounds::union(marks.into_iter().filter(|mark| mark.centre().x.abs() < 0.5));
        if (0.0..widest_in_heights * self.height).contains(&(letter.width() * self.aspect)) {
            frame.centre = frame.place(Point::new(letter.centre().x, 0.0));
        }
        frame
    }

    /// A die lies loose in its tray, so it is framed by its own ink both ways.
    fn die_frame(&self, frame: Frame) -> Frame {
        /// In cells: farther out are the letters on the die's sides.
        const FACE_RADIUS: f32 = 0.33;
        let near = self.blobs.nearby.around(frame.centre, frame.across.length());
        let marks = near.map(|index| self.blobs.all[index].bounds_in(frame)).filter(|mark| {
            let is_letter_sized = (0.5..2.0).contains(&(mark.width().max(mark.height()) / self.height));
            is_letter_sized && mark.centre().length() < FACE_RADIUS
        });
        let face = Bounds::union(marks);
        if self.blobs_are_letters && face.width() > 0.0 {
            Frame { centre: frame.place(face.centre()), ..frame }
        } else {
            frame
        }
    }

    fn patch(&self, frame: Frame, polarity: Polarity) -> Vec<f32> {
        let (half, step) = (SIDE as f32 / 2.0, 2.0 * self.height / SIDE as f32);
        // Close-set columns are widened, to keep the neighbours out of the letter.
        let aspect = self.aspect.max(1.05 * self.height);
        let place = |at: Point| frame.place(Point::new((at.x - half) * step / aspect, (at.y - half) * step));
        self.plane.patch(polarity, SIDE, SIDE, place)
    }

    /// The network's odds for each patch. A die's are those of whichever ways up it reads.
    fn classify(&self, patches: &[Vec<f32>]) -> Vec<Vec<f32>> {
        if self.is_dice {
            let turned: Vec<Vec<f32>> = patches.iter().flat_map(|patch| quarter_turns(patch)).collect();
            CELLS.run(&turned, SIDE).chunks(4).map(odds_any_way_up).collect()
        } else {
            CELLS.run(patches, SIDE)
        }
    }

    pub fn look(&self, sites: &[Site]) -> Vec<Look> {
        let mut looks = self.look_through(&sites.par_iter().map(|&site| self.frame(site)).collect::<Vec<_>>());
        looks.iter_mut().zip(sites).for_each(|(look, &site)| look.expected = self.lattice.frame(site));
        looks
    }

    pub fn are_apart(&self, a: Frame, b: Frame) -> bool {
        (a.centre - b.centre).length() > SAME_FRAME * self.height * a.down.length()
    }

    pub fn look_through(&self, frames: &[Frame]) -> Vec<Look> {
        let batch = frames.len().div_ceil(rayon::current_num_threads()).clamp(FIRST_SAMPLES, BATCH);
        let batches = frames.par_chunks(batch).flat_map_iter(|frames| {
            let patches: Vec<_> = frames.iter().map(|&frame| self.patch(frame, self.polarity)).collect();
            let looks = self.classify(&patches).into_iter().zip(patches).zip(frames);
            looks.map(|((odds, patch), &frame)| Look { frame, expected: frame, patch, odds })
        });
        batches.collect()
    }

    pub fn read(&self, looks: Vec<Look>, writing: Writing) -> Vec<Cell> {
        let read = |look: Look| {
            let Look { frame, patch, odds, .. } = self.better_framed(look, writing);
            let (mut guess, contrast) = (writing.guess(&odds), contrast(&patch));
            if guess.confidence < SECOND_LOOK && contrast > LEAST_CONTRAST {
                guess = self.look_again(frame, odds, writing);
            }
            Cell { guess, frame, contrast, patch }
        };
        looks.into_par_iter().map(read).collect()
    }

    /// A thin face may leave only a part of a letter as its blob, and an `L` that is framed by its stem is like an `I`.
    fn better_framed(&self, look: Look, writing: Writing) -> Look {
        let confidence = |look: &Look| writing.guess(&look.odds).confidence;
        if self.is_dice || !self.are_apart(look.frame, look.expected) || confidence(&look) > WELL_FRAMED {
            return look;
        }
        let in_line = self.look_through(&[look.expected]).pop();
        in_line.filter(|other| confidence(other) > confidence(&look).max(SECOND_LOOK)).unwrap_or(look)
    }

    /// The mean over a few framings, or else the cell in reversed colours, as a game shows the words found so far.
    fn look_again(&self, frame: Frame, mut odds: Vec<f32>, writing: Writing) -> Guess {
        /// The zoom across and down, and the drop in heights.
        const FRAMINGS: [(f32, f32, f32); 4] =
            [(0.88, 0.88, 0.0), (1.15, 1.1, 0.0), (1.0, 1.0, 0.08), (1.1, 0.95, -0.08)];
        /// The reversed reading is taken if the plain one is below the first confidence, and it is above the second.
        const REVERSAL: (f32, f32) = (0.6, 0.85);
        /// No framing makes a letter of a cell that is this surely none.
        const SURELY_NOTHING: f32 = 0.99;
        let mut patches = vec![self.patch(frame, self.polarity.opposite())];
        let framings = if odds[NOTHING] > SURELY_NOTHING { &[] } else { &FRAMINGS[..] };
        for &(across, down, drop) in framings {
            let centre = frame.place(Point::new(0.0, drop * self.height));
            let framing = Frame { centre, across: frame.across * across, down: frame.down * down };
            patches.push(self.patch(framing, self.polarity));
        }
        let looks = self.classify(&patches);
        for look in &looks[1..] {
            odds.iter_mut().zip(look).for_each(|(sum, share)| *sum += share);
        }
        let (guess, reversed) = (writing.guess(&odds), writing.guess(&looks[0]));
        if guess.confidence < REVERSAL.0 && reversed.confidence > REVERSAL.1 { reversed } else { guess }
    }
}

/// The pose that scores best, if it beats `least`, and its score. A clear one ends the search.
fn best_of<'a>(poses: impl Iterator<Item = Pose<'a>>, mut least: f32) -> Option<(Pose<'a>, f32)> {
    let mut best = None;
    for pose in poses {
        let score = pose.score(least);
        if score > least {
            (best, least) = (Some((pose, score)), score);
            if score > CLEAR_SCORE {
                break;
            }
        }
    }
    best
}

fn quarter_turns(patch: &[f32]) -> impl Iterator<Item = Vec<f32>> {
    let turn = |patch: &Vec<f32>| (0..SIDE * SIDE).map(|at| patch[(SIDE - 1 - at % SIDE) * SIDE + at / SIDE]).collect();
    std::iter::successors(Some(patch.to_vec()), move |last| Some(turn(last))).take(4)
}

/// The letters' odds summed over four quarter turns, so that a letter which is another when turned has both.
fn odds_any_way_up(looks: &[Vec<f32>]) -> Vec<f32> {
    let mut odds: Vec<f32> = (0..looks[0].len()).map(|class| looks.iter().map(|look| look[class]).sum()).collect();
    // It is no letter only if it is none whichever way it is turned.
    odds[NOTHING] = looks.iter().map(|look| look[NOTHING] + look[TURNED]).product();
    odds[TURNED] = 0.0;
    let total: f32 = odds.iter().sum();
    odds.iter_mut().for_each(|share| *share /= total);
    odds
}

fn contrast(patch: &[f32]) -> f32 {
    let middle = SIDE / 4..SIDE * 3 / 4;
    let rows = patch.chunks(SIDE).skip(middle.start).take(middle.len());
    mean_and_deviation(&rows.flat_map(|row| &row[middle.clone()]).copied().collect::<Vec<_>>()).1
}
