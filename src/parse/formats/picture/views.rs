//! Looks for the grid in one view of the picture after another, until one shows it beyond doubt.

use std::sync::OnceLock;

use image::RgbImage;
use rayon::prelude::*;

use super::blobs::{self, Blobs, Threshold};
use super::cells::Pose;
use super::geometry::{Bounds, quantile, ratio};
use super::lattice::{self, Lattice};
use super::outline::{self, FoundGrid};
use super::plane::{Channel, Plane, Polarity};
use crate::grid::Size;

/// Letters are read from a copy whose longer side is at most this.
const LONGEST_SIDE: u32 = 3000;
/// How many of a view's lattices are tried.
const LATTICES: usize = 3;
/// After this many lattices that hold no letters, only the largest of each view is.
const PATIENCE: usize = 6;
const POLARITIES: [Polarity; 2] = [Polarity::Dark, Polarity::Light];
/// A grid whose letters are this sure on average would read no better in another view.
const SURE: f32 = 0.98;
/// One whose letters are this sure is a grid, though some may be misread.
const LEGIBLE: f32 = 0.95;
/// A lattice that strays from a grid by fewer than one blob in so many is that grid again.
const ONE_STRAY_IN: usize = 4;
/// Letters that are no surer than this add nothing to a reading's worth.
const WORTHLESS: f32 = 0.4;

struct View {
    channel: Channel,
    /// The longer side that blobs are looked for at, and the blur there.
    side: f32,
    softness: f32,
    threshold: Threshold,
}

pub(super) const PLAIN: usize = 0;
pub(super) const SOFT: usize = 1;
pub(super) const COLOURLESS: usize = 2;
pub(super) const FINE: usize = 3;
pub(super) const LEVELLED: usize = 4;
/// Half the width of the widest stroke that the levelled view keeps, in its pixels.
const STROKE_REACH: usize = 5;

const PLAIN_VIEW: View =
    View { channel: Channel::Luma, side: 1500.0, softness: 1.2, threshold: Threshold::Between(0.42) };

const VIEWS: [View; 7] = [
    PLAIN_VIEW,
    // Grain, moiré, and faint letters among specks.
    View { channel: Channel::Luma, side: 900.0, softness: 2.0, threshold: Threshold::PastMean },
    // Letters under a highlighter or a coloured pen.
    View { channel: Channel::Brightest, side: 1400.0, softness: 1.5, threshold: Threshold::Between(0.55) },
    // Small letters, close together or close to their rules.
    View { channel: Channel::Luma, side: 2800.0, softness: 1.2, threshold: Threshold::Between(0.6) },
    // Letters on the edge of a shadow or of a coloured band.
    PLAIN_VIEW,
    View { channel: Channel::Darkest, side: 1200.0, softness: 1.5, threshold: Threshold::Between(0.42) },
    // A few huge letters.
    View { channel: Channel::Luma, side: 500.0, softness: 1.5, threshold: Threshold::Between(0.35) },
];

/// The picture's channels and blobs, each made when first needed. Coordinates are the picture's, over `shrink`.
pub(super) struct Views<'a> {
    image: &'a RgbImage,
    pub shrink: usize,
    expects_dice: bool,
    planes: [OnceLock<Plane>; 3],
    resized: [OnceLock<(Plane, f32)>; VIEWS.len()],
    blobs: [[OnceLock<Blobs>; 2]; VIEWS.len()],
}

pub(super) struct Sighting {
    pub grid: FoundGrid,
    pub view: usize,
    /// Whether the picture holds another grid too.
    pub has_rival: bool,
}

impl<'a> Views<'a> {
    /// `None` if the picture is too small or too narrow to hold a grid.
    pub fn new(image: &'a RgbImage, expects_dice: bool) -> Option<Self> {
        let shrink = image.width().max(image.height()).div_ceil(LONGEST_SIDE);
        (image.width().min(image.height()) >= 16 * shrink.max(1)).then(|| Self {
            image,
            expects_dice,
            shrink: shrink as usize,
            planes: Default::default(),
            resized: Default::default(),
            blobs: Default::default(),
        })
    }

    pub fn plane(&self, view: usize) -> &Plane {
        let channel = VIEWS[view].channel;
        self.planes[channel as usize].get_or_init(|| Plane::of(self.image, channel, self.shrink))
    }

    pub fn blobs(&self, view: usize, polarity: Polarity) -> &Blobs {
        // The levelled view starts from the plain one's pixels.
        let (resized, zoom) = self.resized[if view == LEVELLED { PLAIN } else { view }].get_or_init(|| {
            let plane = self.plane(view);
            let zoom = (VIEWS[view].side / plane.width.max(plane.height) as f32).min(VIEWS[view].side / 600.0);
            (plane.resized(zoom, VIEWS[view].softness), zoom)
        });
        self.blobs[view][polarity as usize].get_or_init(|| {
            let levelled = (view == LEVELLED).then(|| resized.levelled(polarity, STROKE_REACH));
            blobs::find(levelled.as_ref().unwrap_or(resized), *zoom, polarity, VIEWS[view].threshold)
        })
    }

    pub fn find_grid(&self) -> Option<Sighting> {
        let mut best: Option<Sighting> = None;
        let (mut shapes, mut failures) = (Vec::new(), Vec::new());
        let found: [[OnceLock<Vec<Lattice>>; 2]; VIEWS.len()] = Default::default();
        let lattices = |view: usize, polarity: Polarity| {
            found[view][polarity as usize].get_or_init(|| self.lattices(view, polarity))
        };
        for view in 0..VIEWS.len() {
            // Most pictures that get here have no grid, so every view will be needed.
            if view == SOFT && best.is_none() {
                let rest: Vec<_> =
                    POLARITIES.iter().flat_map(|&ink| (view..VIEWS.len()).map(move |v| (v, ink))).collect();
                rest.into_par_iter().with_max_len(1).for_each(|(view, polarity)| _ = lattices(view, polarity));
            }
            for polarity in POLARITIES {
                let mut lattices: Vec<&Lattice> = lattices(view, polarity).iter().collect();
                if let Some(Sighting { grid, .. }) = best.as_ref().filter(|best| best.grid.confidence() > SURE) {
                    let is_within = |lattice: &Lattice| count_outside(lattice, grid) == 0;
                    let agrees = |lattice: &&Lattice| is_within(lattice) && lattice.blobs.len() * 5 >= grid.count() * 4;
                    shapes.extend(lattices.iter().any(agrees).then(|| shape(grid)));
                    lattices.retain(|lattice| !is_within(lattice));
                }
                lattices.retain(|lattice| !best.as_ref().is_some_and(|best| is_lesser_part(lattice, &best.grid)));
                let Some(sighting) = self.look(view, polarity, &lattices, &mut failures) else { continue };
                shapes.push(shape(&sighting.grid));
                if best.as_ref().is_none_or(|best| worth(&sighting.grid) > 1.003 * worth(&best.grid)) {
                    best = Some(sighting);
                }
                if best.as_ref().is_some_and(|best| is_beyond_doubt(&best.grid)) {
                    break;
                }
            }
            // The first three views differ most; after them, a legible reading will do, or a shape that they agree on.
            let is_settled = |Sighting { grid, .. }: &Sighting| {
                let agreed = shapes.iter().filter(|&&seen| seen == shape(grid)).count() >= 3;
                if view < COLOURLESS {
                    is_beyond_doubt(grid) && grid.confidence() > SURE
                } else {
                    is_beyond_doubt(grid) || agreed && grid.confidence() > LEGIBLE
                }
            };
            if best.as_ref().is_some_and(is_settled) {
                break;
            }
        }
        best
    }

    /// The largest lattices of a view that may be grids.
    fn lattices(&self, view: usize, polarity: Polarity) -> Vec<Lattice<'_>> {
        let blobs = self.blobs(view, polarity);
        let may_be_grid =
            |lattice: &Lattice| !outline::is_running_text(lattice) || lattice.counted_off(blobs).is_some();
        lattice::find(blobs).into_iter().take(2 * LATTICES).filter(may_be_grid).take(LATTICES).collect()
    }

    /// `failures` are the lattices that earlier views found to hold no letters.
    fn look(
        &self,
        view: usize,
        polarity: Polarity,
        lattices: &[&Lattice],
        failures: &mut Vec<Attempt>,
    ) -> Option<Sighting> {
        let blobs = self.blobs(view, polarity);
        let mut grids: Vec<FoundGrid> = Vec::new();
        for &lattice in lattices.iter().take(if failures.len() < PATIENCE { LATTICES } else { 1 }) {
            let adds_little = |grid: &FoundGrid| count_outside(lattice, grid) * ONE_STRAY_IN < grid.count();
            let attempt = Attempt::new(lattice, VIEWS[view].channel, polarity);
            if !grids.iter().any(adds_little) && !failures.iter().any(|failure| attempt.repeats(failure)) {
                let Some(pose) = Pose::find(lattice, blobs, self.plane(view), polarity, self.expects_dice) else {
                    failures.push(attempt);
                    continue;
                };
                let grid = outline::trace(&pose);
                // A larger lattice gets another try, since other blobs may give it another outline.
                failures.extend((grid.is_none() && pose.is_board()).then_some(attempt));
                if grid.as_ref().is_none_or(|grid| grid.ragged || grid.confidence() < SURE) {
                    let counted =
                        pose.lattice.counted_off(blobs).filter(|counted| !counted.has_same_blobs(&pose.lattice));
                    grids.extend(counted.and_then(|lattice| outline::trace(&Pose { lattice, ..pose })));
                }
                grids.extend(grid);
            }
        }
        grids.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
        let grid = grids.pop()?;
        let is_apart = |other: &FoundGrid| {
            other.cells.iter().flatten().all(|cell| !grid.covers(grid.page.source(cell.frame.centre)))
        };
        let has_rival = grids.iter().any(|other| is_beyond_doubt(other) && is_apart(other));
        Some(Sighting { grid, view, has_rival })
    }
}

/// What a lattice was read from. Views of one channel read the same greys, so a like lattice would read alike.
struct Attempt {
    ink: (Channel, Polarity),
    count: usize,
    bounds: Bounds,
    blob_size: f32,
}

impl Attempt {
    fn new(lattice: &Lattice, channel: Channel, polarity: Polarity) -> Self {
        Self {
            ink: (channel, polarity),
            count: lattice.blobs.len(),
            bounds: Bounds::around(lattice.blobs.values().map(|blob| blob.centre)),
            blob_size: quantile(lattice.blobs.values().map(|blob| blob.size), 0.5),
        }
    }

    fn repeats(&self, other: &Self) -> bool {
        /// How many times more or larger the blobs may be.
        const ALIKE: f32 = 1.1;
        let shift = (self.bounds.min - other.bounds.min).length().max((self.bounds.max - other.bounds.max).length());
        self.ink == other.ink
            && ratio(self.count as f32, other.count as f32) < ALIKE
            && ratio(self.blob_size, other.blob_size) < ALIKE
            && shift < self.blob_size
    }
}

/// How many of the lattice's blobs are in no cell of the grid.
fn count_outside(lattice: &Lattice, grid: &FoundGrid) -> usize {
    lattice.blobs.values().filter(|blob| !grid.covers(grid.page.source(blob.centre))).count()
}

/// Sure letters count for a reading, and unsure ones and holes against it.
fn worth(grid: &FoundGrid) -> f32 {
    let holes = grid.size.cells() - grid.count();
    (grid.count() as f32 - 0.2 * holes as f32 - 4.0 * holes.min(4) as f32).max(1.0) * (grid.confidence() - WORTHLESS)
}

/// Whether a lattice is part of a grid that reads well, and would be worth less even if all its letters were sure.
fn is_lesser_part(lattice: &Lattice, grid: &FoundGrid) -> bool {
    let is_mostly_within = count_outside(lattice, grid) * ONE_STRAY_IN < lattice.blobs.len();
    grid.confidence() > LEGIBLE && is_mostly_within && lattice.blobs.len() as f32 * (1.0 - WORTHLESS) < worth(grid)
}

fn is_beyond_doubt(grid: &FoundGrid) -> bool {
    !grid.ragged && grid.count() >= 36 && grid.confidence() > LEGIBLE
}

fn shape(grid: &FoundGrid) -> (Size, usize) {
    (grid.size, grid.count())
}
