//! Gathers letters into patches, each of which may be a table. Lengths are in cells.
//!
//! Neighbours make a cluster. A full grid is one cluster, but a shaped grid may have islands, and a key that shows only
//! the answers is nothing but islands. Those that are in step with a larger cluster, and near enough, join it.

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Vec2};

use super::super::measure::share;
use super::lanes::{BLANK_LANE, PLAY};
use super::pitch::{self, Pitch, REACH};
use super::spots::{self, Spot};

/// From one wide letter to the next across a space, in ems: neighbours, however narrow the other cells are.
const WIDEST_TYPED_STEP: f64 = 1.3;
/// The shortest word of a key. Fewer letters may be a page's number, or a label.
const SHORTEST_WORD: usize = 3;
/// How far out of step an island may be, where the letters keep their pitch exactly and where they do not.
const EXACT_STEP_PLAY: f64 = 0.08;
const STEP_PLAY: f64 = 0.2;
/// How far from a patch's extent an island may be: to fill a gap in it, to complete a shape, and as a word of a key.
const GAP_REACH: f64 = 0.5;
const SHAPE_REACH: f64 = 3.5;
const KEY_REACH: f64 = 12.5;
/// The shares of their extents that the letters of a full grid take at least, and those of a sparse one at most.
const FULL: f64 = 0.9;
const SPARSE: f64 = 0.5;
/// So many letters that are not sparse are a grid by themselves.
const LETTERS_OF_GRID: usize = 40;
/// Two blank lanes part two keys, if there are so many letters on either side, spread over so many cells.
const GUTTER: f64 = 2.5;
const LETTERS_OF_KEY: usize = 15;
const SPAN_OF_KEY: f64 = 6.5;

pub(super) struct Patch {
    pub spots: Vec<Spot>,
    pub pitch: Vec2,
}

/// The patches among letters of one size, the largest first. `prose` is the page's running text, which parts them.
pub(super) fn gather(spots: Vec<Spot>, size: f64, prose: &[Rect]) -> Vec<Patch> {
    let mut rows = spots::rows(&spots);
    let Some(pitch) = pitch::measure(&mut rows, size) else { return Vec::new() };
    let mut rest: Vec<Cluster> = neighbours(&rows, pitch.step).into_iter().map(Cluster::new).collect();
    rest.sort_by_key(|cluster| cluster.spots.len());
    let mut patches = Vec::new();
    while let Some(cluster) = rest.pop().filter(|cluster| cluster.spots.len() >= SHORTEST_WORD) {
        let pitch = if cluster.spots.len() == spots.len() { pitch } else { pitch.of_part(&cluster.spots) };
        let mut mainland = Mainland { pitch, cluster, prose };
        let mut has_islands = false;
        while mainland.annex(&mut rest) {
            has_islands = true;
        }
        let (spots, pitch) = (mainland.cluster.spots, mainland.pitch.step);
        // Neighbours have no gutter between them.
        let parts = if has_islands { part_at_gutters(spots, pitch) } else { vec![spots] };
        patches.extend(parts.into_iter().map(|spots| Patch { spots, pitch }));
    }
    patches
}

/// The connected sets of neighbours, by union-find.
fn neighbours(rows: &[Vec<Spot>], pitch: Vec2) -> Vec<Vec<Spot>> {
    let words = rows.iter().flatten().map(|spot| spot.word + 1).max().unwrap_or(0);
    let mut parents: Vec<usize> = (0..words).collect();
    for (index, row) in rows.iter().enumerate() {
        for spot in row {
            let reach = Vec2::new((REACH * pitch.x).max(WIDEST_TYPED_STEP * spot.size), REACH * pitch.y);
            for other in spots::near(&rows[index..], spot, reach).filter(|other| !spot.is_framed_apart_from(other)) {
                let theirs = root(&mut parents, other.word);
                parents[theirs] = root(&mut parents, spot.word);
            }
        }
    }
    let mut sets: BTreeMap<usize, Vec<Spot>> = BTreeMap::new();
    rows.iter().flatten().for_each(|spot| sets.entry(root(&mut parents, spot.word)).or_default().push(*spot));
    sets.into_values().collect()
}

fn root(parents: &mut [usize], mut member: usize) -> usize {
    while parents[member] != member {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    member
}

/// How many columns and rows an extent has.
fn span(extent: Rect, pitch: Vec2) -> Vec2 {
    Vec2::new(extent.width() / pitch.x + 1.0, extent.height() / pitch.y + 1.0)
}

struct Cluster {
    spots: Vec<Spot>,
    extent: Rect,
    frame: Option<usize>,
}

impl Cluster {
    fn new(spots: Vec<Spot>) -> Self {
        Self { extent: spots::extent(&spots), frame: spots.iter().find_map(|spot| spot.frame), spots }
    }

    fn span(&self, pitch: Vec2) -> Vec2 {
        span(self.extent, pitch)
    }

    fn density(&self, pitch: Vec2) -> f64 {
        let span = self.span(pitch);
        self.spots.len() as f64 / (span.x * span.y)
    }

    /// Whether it is a whole rectangle of letters, and not one word.
    fn is_full(&self, pitch: Vec2) -> bool {
        let span = self.span(pitch);
        self.density(pitch) >= FULL && span.x.min(span.y).round() >= SHORTEST_WORD as f64
    }

    /// Whether it is made of words alone: few of its letters have others on all sides, as those among filler do.
    fn is_skeletal(&self, pitch: Vec2) -> bool {
        /// A letter and its eight neighbours.
        const SURROUNDED: usize = 9;
        /// Even where words cross, fewer letters than this are surrounded.
        const MOST_SURROUNDED: f64 = 0.15;
        let rows = spots::rows(&self.spots);
        let mut surrounded = 0;
        for (index, row) in rows.iter().enumerate().skip(1) {
            let is_surrounded =
                |spot: &&Spot| spots::near(&rows[index - 1..], spot, REACH * pitch).count() >= SURROUNDED;
            surrounded += row.iter().filter(is_surrounded).count();
        }
        !self.is_full(pitch) && share(surrounded, self.spots.len()) < MOST_SURROUNDED
    }
}

/// A cluster that smaller ones may join.
struct Mainland<'a> {
    cluster: Cluster,
    pitch: Pitch,
    prose: &'a [Rect],
}

impl Mainland<'_> {
    /// Takes in the nearest of the clusters that belong to it, and says whether there were any.
    fn annex(&mut self, others: &mut Vec<Cluster>) -> bool {
        if !others.iter().any(|island| self.is_within(KEY_REACH, island)) {
            return false;
        }
        let mut islands: Vec<Cluster> = others.extract_if(.., |island| self.has_as_part(island)).collect();
        if islands.is_empty() && self.pitch.is_exact && self.cluster.is_skeletal(self.pitch.step) {
            islands.extend(others.extract_if(.., |island| self.has_as_word(island)));
        }
        if islands.is_empty() {
            return false;
        }
        let mut spots = std::mem::take(&mut self.cluster.spots);
        spots.extend(islands.into_iter().flat_map(|island| island.spots));
        self.cluster = Cluster::new(spots);
        true
    }

    /// Whether the island continues its rows or columns, fills a gap in it, or completes its shape.
    fn has_as_part(&self, island: &Cluster) -> bool {
        if !self.is_within(SHAPE_REACH, island) || self.is_framed_apart_from(island) {
            false
        } else if self.is_within(BLANK_LANE, island) && self.is_flush_with(island) {
            !self.is_grid_beside(island)
        } else if self.is_within(GAP_REACH, island) {
            self.is_in_step_with(island, STEP_PLAY)
        } else {
            let play = if self.pitch.is_exact { EXACT_STEP_PLAY } else { STEP_PLAY };
            self.may_be_completed_by(island) && self.is_in_step_with(island, play) && !self.has_prose_before(island)
        }
    }

    /// Whether both are as large as keys, and nearer to squares than they would be together.
    fn is_grid_beside(&self, island: &Cluster) -> bool {
        let pitch = self.pitch.step;
        let oblongness = |span: Vec2| span.x.max(span.y) / span.x.min(span.y);
        let together = oblongness(span(self.cluster.extent.union(island.extent), pitch));
        [self.cluster.span(pitch), island.span(pitch)]
            .into_iter()
            .all(|span| span.x.min(span.y) > SPAN_OF_KEY && oblongness(span) < together)
    }

    fn may_be_completed_by(&self, island: &Cluster) -> bool {
        let (letters, pitch) = (island.spots.len(), self.pitch.step);
        if letters < SHORTEST_WORD {
            return self.cluster.density(pitch) < SPARSE;
        }
        let is_grid_itself = letters >= LETTERS_OF_GRID && 2 * letters > self.cluster.spots.len();
        self.cluster.density(pitch) < FULL && !is_grid_itself
    }

    /// Whether the island is a further word, or words, of a key that shows only the answers.
    fn has_as_word(&self, island: &Cluster) -> bool {
        island.spots.len() >= SHORTEST_WORD
            && island.frame == self.cluster.frame
            && self.is_within(KEY_REACH, island)
            && self.is_in_step_with(island, EXACT_STEP_PLAY)
            && !self.has_prose_before(island)
            && island.is_skeletal(self.pitch.step)
    }

    fn is_framed_apart_from(&self, island: &Cluster) -> bool {
        self.cluster.frame.zip(island.frame).is_some_and(|(own, theirs)| own != theirs)
    }

    fn is_within(&self, cells: f64, island: &Cluster) -> bool {
        self.cluster.extent.inflate(cells * self.pitch.step.x, cells * self.pitch.step.y).overlaps(island.extent)
    }

    /// Whether it has the same columns or the same rows. One row may be tall, or the columns may be set in fives.
    fn is_flush_with(&self, island: &Cluster) -> bool {
        let (own, theirs, play) = (self.cluster.extent, island.extent, PLAY * self.pitch.step);
        (own.x0 - theirs.x0).abs().max((own.x1 - theirs.x1).abs()) < play.x
            || (own.y0 - theirs.y0).abs().max((own.y1 - theirs.y1).abs()) < play.y
    }

    /// Whether it is a whole number of cells away. That is measured from the nearest letter, as rounding adds up.
    fn is_in_step_with(&self, island: &Cluster, play: f64) -> bool {
        let is_whole = |along: fn(Point) -> f64, pitch: f64| {
            let offsets = self.cluster.spots.iter().map(|spot| (along(spot.at) - along(island.spots[0].at)).abs());
            let cells = offsets.fold(f64::INFINITY, f64::min) / pitch;
            (cells - cells.round()).abs() < play
        };
        is_whole(|at| at.x, self.pitch.step.x) && is_whole(|at| at.y, self.pitch.step.y)
    }

    /// Whether running text, such as the heading of another key, lies between the two.
    fn has_prose_before(&self, island: &Cluster) -> bool {
        let (own, theirs) = (self.cluster.extent, island.extent);
        let is_between =
            |word: &Rect| own.union(theirs).overlaps(*word) && !own.overlaps(*word) && !theirs.overlaps(*word);
        self.prose.iter().any(is_between)
    }
}

/// Parts keys that stand side by side, or one above another, and happen to be in step.
fn part_at_gutters(mut spots: Vec<Spot>, pitch: Vec2) -> Vec<Vec<Spot>> {
    let is_one_frame = spots.iter().all(|spot| spot.frame.is_some() && spot.frame == spots[0].frame);
    let across = |spot: &Spot| spot.at.x / pitch.x;
    let down = |spot: &Spot| spot.at.y / pitch.y;
    let cut = if is_one_frame { None } else { gutter(&mut spots, across).or_else(|| gutter(&mut spots, down)) };
    let Some(cut) = cut else { return vec![spots] };
    let second = spots.split_off(cut);
    [spots, second].into_iter().flat_map(|part| part_at_gutters(part, pitch)).collect()
}

/// Sorts the letters by their places, and says how many come before the widest gutter.
fn gutter(spots: &mut [Spot], place: impl Fn(&Spot) -> f64) -> Option<usize> {
    spots.sort_by(|a, b| place(a).total_cmp(&place(b)));
    let span = |part: &[Spot]| place(&part[part.len() - 1]) - place(&part[0]);
    let width = |cut: usize| span(&spots[cut - 1..=cut]);
    let cuts = LETTERS_OF_KEY..=spots.len().checked_sub(LETTERS_OF_KEY)?;
    cuts.filter(|&cut| width(cut) > GUTTER && span(&spots[..cut]).min(span(&spots[cut..])) > SPAN_OF_KEY)
        .max_by(|&a, &b| width(a).total_cmp(&width(b)))
}
