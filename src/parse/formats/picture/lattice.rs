//! Finds blobs that stand in rows and columns.
//!
//! A lattice starts from a blob with regular neighbours and grows cell by cell, each placed by the cells found
//! around it, so it follows perspective and a curved page. It may lack cells and have strays: `outline` settles that.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::blobs::{Blob, Blobs, FAINT};
use super::geometry::{Bounds, Frame, Homography, Point, quantile, ratio};
use super::groups::Nearby;

/// Column and row, from an arbitrary origin.
pub(super) type Site = (i32, i32);

pub(super) const LEAST_CELLS: usize = 9;
/// In heights of a letter: the letters of a word are closer than this.
pub(super) const CLOSE_PITCH: f32 = 1.15;
/// Lines of text are at least this many times farther apart than their letters.
const LEAST_LEADING: f32 = 1.35;
/// No site lies farther than this from the first, which bounds the work on a patterned picture.
const REACH: i32 = 100;
/// Among more blobs, only some are tried as seeds: any one of a grid's will do.
const MOST_SEEDS: usize = 4000;
/// How far a blob may lie from its site, in cells.
const TOLERANCE: f32 = 0.33;
/// How many times larger or smaller than its fellows a letter may be.
const SIZE_SPREAD: f32 = 1.75;
/// A lattice with this many blobs can place a site without the help of the line next to it.
const ESTABLISHED: usize = 25;

pub(super) fn point_of((column, row): Site) -> Point {
    Point::new(column as f32, row as f32)
}

/// The sites within `reach` of this one, itself included.
pub(super) fn around((column, row): Site, reach: i32) -> impl Iterator<Item = Site> {
    (row - reach..=row + reach).flat_map(move |y| (column - reach..=column + reach).map(move |x| (x, y)))
}

/// Columns run to the right and rows downwards, but for a turn: it is never mirrored.
#[derive(Clone)]
pub(super) struct Lattice<'a> {
    pub blobs: BTreeMap<Site, &'a Blob>,
    pub page: Homography,
}

impl<'a> Lattice<'a> {
    pub fn new(blobs: BTreeMap<Site, &'a Blob>) -> Self {
        let pairs: Vec<_> = blobs.iter().map(|(&site, blob)| (point_of(site), blob.centre)).collect();
        Self { blobs, page: Homography::fit(&pairs) }
    }

    pub fn frame(&self, site: Site) -> Frame {
        fitted(self.page.frame(point_of(site)), site, &self.blobs)
    }

    /// The lattice of only these sites.
    pub fn within(&self, sites: &BTreeSet<Site>) -> Self {
        Self::new(
            self.blobs.iter().filter(|(site, _)| sites.contains(site)).map(|(&site, &blob)| (site, blob)).collect(),
        )
    }

    /// Whether its blobs stand as the letters of words do: close in one direction, and apart in the other.
    pub fn is_set_as_text(&self) -> bool {
        let Frame { across, down, .. } = self.middle();
        let (across, down) = (across.length(), down.length());
        let size = quantile(self.blobs.values().map(|blob| blob.size), 0.75);
        across.min(down) < CLOSE_PITCH * size && ratio(across, down) > LEAST_LEADING
    }

    /// Whether it is large, and its blobs stray from their sites as those do that fall into rows by chance.
    pub fn is_uneven(&self) -> bool {
        /// How many blobs are measured, and the median miss in cells that no print has.
        const SAMPLES: usize = 50;
        const UNEVEN: f32 = 0.1;
        let miss = |(&site, blob): (&Site, &&Blob)| self.frame(site).offset(blob.centre).length();
        let step = self.blobs.len() / SAMPLES;
        step > 0 && quantile(self.blobs.iter().step_by(step).map(miss), 0.5) > UNEVEN
    }

    /// The angle between its rows and the picture's.
    pub fn tilt(&self) -> f32 {
        let across = self.middle().across;
        across.y.atan2(across.x).abs()
    }

    /// The same cells, numbered as if the picture were given a quarter turn.
    pub fn turned(&self) -> Self {
        Self::new(self.blobs.iter().map(|(&(column, row), &blob)| ((row, -column), blob)).collect())
    }

    /// The lattice with the blobs of each row simply counted off, if every row has as many. Rows typed in
    /// proportional type drift out of their columns.
    pub fn counted_off(&self, blobs: &'a Blobs) -> Option<Self> {
        let area = Bounds::around(self.blobs.keys().copied().map(point_of));
        let size = quantile(self.blobs.values().map(|blob| blob.size), 0.5);
        let mut rows: BTreeMap<i32, Vec<(f32, &Blob)>> = BTreeMap::new();
        for blob in blobs.all.iter().filter(|blob| ratio(blob.size, size) < SIZE_SPREAD) {
            let at = self.page.source(blob.centre);
            if (area.min.x - 1.5..area.max.x + 1.5).contains(&at.x)
                && (area.min.y - 0.4..area.max.y + 0.4).contains(&at.y)
            {
                rows.entry(at.y.round() as i32).or_default().push((at.x, blob));
            }
        }
        let mut sites = BTreeMap::new();
        for (&row, members) in &mut rows {
            members.sort_by(|a, b| a.0.total_cmp(&b.0));
            members.dedup_by(|a, b| a.0 - b.0 < 0.45);
            sites.extend((0..).zip(members).map(|(column, member)| ((column, row), member.1)));
        }
        let even = rows.values().all(|row| row.len() * rows.len() == sites.len());
        (even && sites.len() >= LEAST_CELLS && sites.len() >= self.blobs.len()).then(|| Self::new(sites))
    }

    pub fn has_same_blobs(&self, other: &Self) -> bool {
        self.blobs.values().map(|blob| blob.centre).eq(other.blobs.values().map(|blob| blob.centre))
    }

    /// The bounds of each blob, in cells.
    pub fn extents(&self) -> impl Iterator<Item = Bounds> {
        self.blobs.iter().map(|(&site, blob)| blob.bounds_in(self.page.frame(point_of(site))))
    }

    /// The steps across and down in the middle.
    pub fn middle(&self) -> Frame {
        let median = |part: fn(&Site) -> i32| quantile(self.blobs.keys().map(|site| part(site) as f32), 0.5);
        self.page.frame(Point::new(median(|site| site.0), median(|site| site.1)))
    }
}

fn fitted(guess: Frame, site: Site, blobs: &BTreeMap<Site, &Blob>) -> Frame {
    guess.fitted(seen_around(site, blobs))
}

/// The offset and the centre of each blob near a site.
fn seen_around((x, y): Site, blobs: &BTreeMap<Site, &Blob>) -> impl Iterator<Item = (Point, Point)> {
    let near = (x - 3..=x + 3).flat_map(move |column| blobs.range((column, y - 3)..=(column, y + 3)));
    near.map(move |(&other, blob)| (point_of(other) - point_of((x, y)), blob.centre))
}

/// A site's frame by the lines behind the one that it is reached from, which may be printed askew.
fn fitted_past(guess: Frame, from: Site, site: Site, blobs: &BTreeMap<Site, &Blob>) -> Option<Frame> {
    let back = point_of(from) - point_of(site);
    let is_straight_step = from.0 == site.0 || from.1 == site.1;
    let behind: Vec<_> = seen_around(site, blobs).filter(|(offset, _)| offset.dot(back) > 1.0).collect();
    (is_straight_step && behind.len() >= LEAST_CELLS).then(|| guess.fitted(behind.into_iter()))
}

/// Every lattice among the blobs, largest first.
pub(super) fn find(Blobs { all: blobs, nearby }: &Blobs) -> Vec<Lattice<'_>> {
    let field = Field { blobs, nearby };
    // A blob may serve twice, as a poor seed can grow a poor lattice that a better seed must be free to replace.
    let mut uses = vec![0u8; blobs.len()];
    let mut lattices = Vec::new();
    for seed in (0..blobs.len()).step_by(blobs.len() / MOST_SEEDS + 1) {
        let Some(frame) = (uses[seed] == 0).then(|| field.seed_frame(seed)).flatten() else { continue };
        let sites = field.grow(seed, frame, &mut uses);
        if sites.len() >= LEAST_CELLS {
            lattices.push(Lattice::new(sites));
        }
    }
    lattices.sort_by_key(|lattice| std::cmp::Reverse(lattice.blobs.len()));
    lattices
}

struct Field<'a> {
    blobs: &'a [Blob],
    nearby: &'a Nearby,
}

impl<'a> Field<'a> {
    fn alike(&self, point: Point, reach: f32, size: f32) -> impl Iterator<Item = usize> + '_ {
        self.nearby.around(point, reach).filter(move |&index| {
            let blob = &self.blobs[index];
            ratio(blob.size, size) < SIZE_SPREAD && (blob.centre - point).length() < reach
        })
    }

    /// The frame of a blob that has neighbours on all sides, evenly spaced.
    fn seed_frame(&self, seed: usize) -> Option<Frame> {
        let Blob { centre, size, .. } = self.blobs[seed];
        let mut steps: Vec<Point> =
            self.alike(centre, size * 5.5, size).map(|i| self.blobs[i].centre - centre).collect();
        steps.retain(|step| step.length() > size * 0.6);
        steps.sort_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let across = *steps.first()?;
        let down = *steps.iter().find(|step| across.cross(**step) > 0.85 * across.length() * step.length())?;
        if down.length() > 2.6 * across.length() {
            return None;
        }
        let guess = Frame { centre, across, down };
        let mut seen = Vec::new();
        for offset in around((0, 0), 1).map(point_of) {
            let found = self.blob_at(Frame { centre: guess.place(offset), ..guess }, size);
            seen.extend(found.map(|index| (offset, self.blobs[index].centre)));
        }
        (seen.len() >= 8).then(|| guess.fitted(seen.into_iter()))
    }

    /// The blob at a frame's centre, unless it has a close neighbour, as the letters of running text do.
    fn blob_at(&self, frame: Frame, size: f32) -> Option<usize> {
        let pitch = frame.across.length().max(frame.down.length());
        let offset = |index: usize| frame.offset(self.blobs[index].centre);
        let near: Vec<usize> = self.alike(frame.centre, pitch, size).collect();
        let best = *near.iter().min_by(|&&a, &&b| offset(a).length().total_cmp(&offset(b).length()))?;
        let company = near.iter().filter(|&&other| {
            (offset(other) - offset(best)).length() < 0.5
                && self.blobs[other].strength > FAINT * self.blobs[best].strength
        });
        // The pieces of a broken letter are together no larger than a letter.
        let extent = Bounds::union(company.clone().map(|&other| self.blobs[other].bounds_in(frame)));
        let extent = (extent.width() * frame.across.length()).max(extent.height() * frame.down.length());
        (offset(best).length() < TOLERANCE && (company.count() == 1 || extent < 1.45 * size)).then_some(best)
    }

    fn grow(&self, seed: usize, first: Frame, uses: &mut [u8]) -> BTreeMap<Site, &'a Blob> {
        let relative_size = |blob: &Blob, frame: Frame| blob.size / frame.across.cross(frame.down).sqrt();
        let mut sites = BTreeMap::from([((0, 0), &self.blobs[seed])]);
        let mut taken = BTreeSet::from([seed]);
        let mut size_sum = relative_size(&self.blobs[seed], first);
        let mut queue = VecDeque::from([((0, 0), first)]);
        while let Some((from, frame)) = queue.pop_front() {
            for site in around(from, 1) {
                if sites.contains_key(&site) || site.0.abs().max(site.1.abs()) > REACH {
                    continue;
                }
                let frame =
                    fitted(Frame { centre: frame.place(point_of(site) - point_of(from)), ..frame }, site, &sites);
                let area = frame.across.cross(frame.down);
                let square_enough = area > 0.7 * frame.across.length() * frame.down.length();
                let size = size_sum / sites.len() as f32 * area.sqrt();
                if !square_enough {
                    continue;
                }
                let found = self.blob_at(frame, size).or_else(|| {
                    let is_spaced = frame.across.length().min(frame.down.length()) > CLOSE_PITCH * size;
                    let past =
                        (is_spaced && sites.len() >= ESTABLISHED).then(|| fitted_past(frame, from, site, &sites))??;
                    self.blob_at(past, size)
                });
                if let Some(index) = found.filter(|&index| uses[index] < 2 && taken.insert(index)) {
                    sites.insert(site, &self.blobs[index]);
                    size_sum += relative_size(&self.blobs[index], frame);
                    queue.push_back((site, frame));
                }
            }
        }
        if sites.len() >= LEAST_CELLS {
            taken.into_iter().for_each(|index| uses[index] += 1);
        }
        sites
    }
}
