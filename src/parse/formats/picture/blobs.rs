//! Tells ink from ground by local contrast, and gathers the ink into connected blobs.
//!
//! Blobs only say where letters may be. The letters are read from the grey pixels, so a broken or merged blob is
//! not a misread letter.

use super::geometry::{Bounds, Frame, Point, quantile};
use super::groups::{Groups, Nearby};
use super::plane::{Plane, Polarity};

/// A blob with this share of its neighbour's strength is not of the same print.
pub(super) const FAINT: f32 = 0.55;
const TILE: usize = 8;
/// Anything smaller, in pixels, is a speck.
const LEAST_SIZE: f32 = 6.0;

/// Where the line between ink and ground is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Threshold {
    /// This share of the way from the nearby ground to the strongest ink nearby.
    Between(f32),
    /// Just past the nearby mean: finds faint letters beside strong marks.
    PastMean,
}

pub(super) struct Blob {
    pub centre: Point,
    /// The longer side of its bounds.
    pub size: f32,
    /// How far its strongest ink is from the ground.
    pub strength: f32,
    /// Its farthest points in eight directions, from which its bounds follow on a page at any angle.
    pub hull: [Point; 8],
}

impl Blob {
    /// Its bounds, in cells from the frame's centre.
    pub fn bounds_in(&self, frame: Frame) -> Bounds {
        Bounds::around(self.hull.map(|point| frame.offset(point)))
    }
}

pub(super) struct Blobs {
    pub all: Vec<Blob>,
    pub nearby: Nearby,
}

impl Blobs {
    /// The bounds, in cells, of each blob that reaches into a cell and is about as tall as its letter, but for
    /// those much fainter than the rest, such as moiré or the back of the page.
    pub fn marks_in(&self, cell: Frame, letter_height: f32) -> Vec<Bounds> {
        let near = self.nearby.around(cell.centre, 2.0 * cell.across.length()).map(|index| &self.all[index]);
        let marks: Vec<(Bounds, f32)> = near
            .map(|blob| (blob.bounds_in(cell), blob.strength))
            .filter(|(mark, _)| (0.45..1.6).contains(&(mark.height() / letter_height)) && mark.width() < 2.5)
            .filter(|(mark, _)| mark.centre().y.abs() < 0.5 * letter_height && mark.min.x < 0.42 && mark.max.x > -0.42)
            .collect();
        let strongest = marks.iter().map(|mark| mark.1).fold(0.0, f32::max);
        marks.into_iter().filter(|mark| mark.1 > FAINT * strongest).map(|mark| mark.0).collect()
    }
}

/// For one tile: the least amount of ink nearby, the amount above which a pixel is ink, and whether it has any.
struct Level {
    ground: u8,
    ink: u8,
    has_ink: bool,
}

#[derive(Clone, Copy)]
struct Run {
    y: u32,
    start: u32,
    end: u32,
    strength: u8,
}

/// The blobs of a plane that was enlarged `zoom` times, in the coordinates that it had before.
pub(super) fn find(plane: &Plane, zoom: f32, polarity: Polarity, threshold: Threshold) -> Blobs {
    let levels = levels(plane, polarity, threshold);
    let (mut runs, mut groups) = (Vec::<Run>::new(), Groups::default());
    let mut above = 0;
    for (y, row) in plane.rows().enumerate() {
        let first = runs.len();
        push_runs(&mut runs, y as u32, row, polarity, &levels[y / TILE * plane.width.div_ceil(TILE)..]);
        groups.grow_to(runs.len());
        for (index, run) in runs.iter().enumerate().skip(first) {
            while above < first && runs[above].end < run.start {
                above += 1;
            }
            (above..first)
                .take_while(|&other| runs[other].start <= run.end)
                .for_each(|other| groups.join(other, index));
        }
        above = first;
    }
    let largest = plane.width.max(plane.height) as f32 / 2.0;
    let blob = |members: &[u32]| {
        let hull = hull(members.iter().map(|&member| runs[member as usize]));
        let bounds = Bounds::around(hull);
        let size = bounds.width().max(bounds.height());
        (LEAST_SIZE..largest).contains(&size).then(|| Blob {
            centre: bounds.centre() * (1.0 / zoom),
            size: size / zoom,
            strength: members.iter().map(|&member| runs[member as usize].strength).max().unwrap_or(0).into(),
            hull: hull.map(|point| point * (1.0 / zoom)),
        })
    };
    let all = groups.map(|members| if members.len() > 1 { blob(members) } else { None });
    Blobs { nearby: Nearby::new(&all.iter().map(|blob| blob.centre).collect::<Vec<_>>()), all }
}

fn push_runs(runs: &mut Vec<Run>, y: u32, row: &[u8], polarity: Polarity, levels: &[Level]) {
    for (tile, (pixels, level)) in row.chunks(TILE).zip(levels).enumerate().filter(|(_, (_, level))| level.has_ink) {
        let amounts = ((tile * TILE) as u32..).zip(pixels.iter().map(|&grey| polarity.amount(grey)));
        for (x, amount) in amounts.filter(|&(_, amount)| amount > level.ink) {
            let strength = amount - level.ground;
            match runs.last_mut() {
                Some(run) if run.y == y && run.end == x => {
                    (run.end, run.strength) = (x + 1, run.strength.max(strength))
                }
                _ => runs.push(Run { y, start: x, end: x + 1, strength }),
            }
        }
    }
}

fn hull(runs: impl Iterator<Item = Run>) -> [Point; 8] {
    const OUTWARD: [(i32, i32); 8] = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let mut farthest = [(i32::MIN, 0, 0); 8];
    for run in runs {
        for (best, (dx, dy)) in farthest.iter_mut().zip(OUTWARD) {
            let (x, y) = (if dx > 0 { run.end } else { run.start } as i32, run.y as i32 + i32::from(dy > 0));
            if x * dx + y * dy > best.0 {
                *best = (x * dx + y * dy, x, y);
            }
        }
    }
    farthest.map(|(_, x, y)| Point::new(x as f32, y as f32))
}

#[derive(Clone, Copy)]
struct Tally {
    least: u8,
    most: u8,
    sum: u32,
    count: u32,
}

impl Tally {
    const EMPTY: Self = Self { least: u8::MAX, most: 0, sum: 0, count: 0 };

    fn and(self, other: Self) -> Self {
        let (least, most) = (self.least.min(other.least), self.most.max(other.most));
        Self { least, most, sum: self.sum + other.sum, count: self.count + other.count }
    }
}

/// The tally of each tile, row by row. Columns of pixels are tallied first, since those loops vectorise.
fn tiles(plane: &Plane, polarity: Polarity) -> Vec<Tally> {
    let mut tiles = Vec::new();
    for band in plane.pixels.chunks(TILE * plane.width) {
        let (mut least, mut most) = (vec![u8::MAX; plane.width], vec![0; plane.width]);
        let mut sums = vec![0u16; plane.width];
        for row in band.chunks_exact(plane.width) {
            for (((least, most), sum), &grey) in least.iter_mut().zip(&mut most).zip(&mut sums).zip(row) {
                let amount = polarity.amount(grey);
                (*least, *most, *sum) = (amount.min(*least), amount.max(*most), *sum + u16::from(amount));
            }
        }
        let count = (band.len() / plane.width) as u32;
        let column = |x: usize| Tally { least: least[x], most: most[x], sum: sums[x].into(), count };
        let tile = |left: usize| (left..plane.width.min(left + TILE)).map(column).fold(Tally::EMPTY, Tally::and);
        tiles.extend((0..plane.width).step_by(TILE).map(tile));
    }
    tiles
}

fn levels(plane: &Plane, polarity: Polarity, threshold: Threshold) -> Vec<Level> {
    let (across, down) = (plane.width.div_ceil(TILE), plane.height.div_ceil(TILE));
    let tiles = tiles(plane, polarity);

    // The calmer tiles are bare ground, so their range is the noise. In a tight crop none is bare: hence the cap.
    let noise = quantile(tiles.iter().map(|tile| f32::from(tile.most - tile.least)), 0.25).min(25.0);
    let level = |index: usize| {
        let around = |reach: usize| {
            let span = move |at: usize, count: usize| at.saturating_sub(reach)..(at + reach + 1).min(count);
            let rows = span(index / across, down).map(|y| &tiles[y * across..][span(index % across, across)]);
            rows.flatten().copied().fold(Tally::EMPTY, Tally::and)
        };
        let (ground, ink) = match threshold {
            Threshold::Between(share) => {
                let Tally { least, most, .. } = around(1);
                let range = f32::from(most - least);
                (least, if range < 18.0 + 1.5 * noise { u8::MAX } else { least + (range * share) as u8 })
            }
            Threshold::PastMean => {
                let Tally { least, sum, count, .. } = around(2);
                (least, ((sum / count) as f32 + 5.0 + 0.5 * noise) as u8)
            }
        };
        Level { ground, ink, has_ink: tiles[index].most > ink }
    };
    (0..tiles.len()).map(level).collect()
}
