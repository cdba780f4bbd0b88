//! Looks for the grid in one view of the picture after another, until one shows it beyond doubt.

use std::cell::OnceCell;

use image::RgbImage;

use super::blobs::{self, Blobs, Threshold};
use super::cells::Pose;
use super::lattice;
use super::outline::{self, FoundGrid};
use super::plane::{Channel, Plane, Polarity};
use crate::grid::Size;

/// Letters are read from a copy whose longer side is at most this.
const LONGEST_SIDE: u32 = 3000;
/// How many of a view's lattices are tried.
const LATTICES: usize = 3;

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
    planes: [OnceCell<Plane>; 3],
    resized: [OnceCell<(Plane, f32)>; VIEWS.len()],
    blobs: [[OnceCell<Blobs>; 2]; VIEWS.len()],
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
        let mut shapes = Vec::new();
        for view in 0..VIEWS.len() {
            for polarity in [Polarity::Dark, Polarity::Light] {
                let Some(sighting) = self.look(view, polarity) else { continue };
                shapes.push(shape(&sighting.grid));
                if best.as_ref().is_none_or(|best| worth(&sighting.grid) > 1.003 * worth(&best.grid)) {
                    best = Some(sighting);
                }
                if best.as_ref().is_some_and(|best| is_beyond_doubt(&best.grid)) {
                    break;
                }
            }
            // The first three views differ most; after them, a fair reading will do, or a shape that they agree on.
            let is_settled = |Sighting { grid, .. }: &Sighting| {
                let agreed = shapes.iter().filter(|&&seen| seen == shape(grid)).count() >= 3;
                if view < COLOURLESS {
                    is_beyond_doubt(grid) && grid.confidence() > 0.98
                } else {
                    is_beyond_doubt(grid) || agreed && grid.confidence() > 0.95
                }
            };
            if best.as_ref().is_some_and(is_settled) {
                break;
            }
        }
        best
    }

    fn look(&self, view: usize, polarity: Polarity) -> Option<Sighting> {
        let blobs = self.blobs(view, polarity);
        let mut grids: Vec<FoundGrid> = Vec::new();
        for lattice in lattice::find(blobs).iter().take(LATTICES) {
            let adds_little = |grid: &FoundGrid| {
                let outside = lattice.blobs.values().filter(|blob| !grid.covers(grid.page.source(blob.centre)));
                outside.count() * 4 < grid.count()
            };
            if !grids.iter().any(adds_little) {
                let Some(pose) = Pose::find(lattice, blobs, self.plane(view), polarity, self.expects_dice) else {
                    continue;
                };
                let grid = outline::trace(&pose);
                if grid.as_ref().is_none_or(|grid| grid.ragged || grid.confidence() < 0.98) {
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

/// Sure letters count for a reading, and unsure ones and holes against it.
fn worth(grid: &FoundGrid) -> f32 {
    let holes = grid.size.cells() - grid.count();
    (grid.count() as f32 - 0.2 * holes as f32 - 4.0 * holes.min(4) as f32).max(1.0) * (grid.confidence() - 0.4)
}

fn is_beyond_doubt(grid: &FoundGrid) -> bool {
    !grid.ragged && grid.count() >= 36 && grid.confidence() > 0.95
}

fn shape(grid: &FoundGrid) -> (Size, usize) {
    (grid.size, grid.count())
}
