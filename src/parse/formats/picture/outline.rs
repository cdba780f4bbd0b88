//! Settles which cells of a lattice make up the grid: a rectangle where one fits, and otherwise a shape with holes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::alphabet::{UNKNOWN, bare};
use super::cells::{Cell, Pose};
use super::geometry::{Bounds, Homography, Point, quantile};
use super::lattice::{CLOSE_PITCH, LEAST_CELLS, Lattice, Site, around, point_of};
use super::letters::Writing;
use super::plane::Polarity;
use super::strays;
use crate::grid::Size;

/// A shaped grid has at least this many holes; fewer are more likely glare or a fold.
pub(super) const FEWEST_HOLES: usize = 4;
/// Fewer blobs do not tell how the page lies.
const FEWEST_BLOBS: usize = 6;

/// A grid as the picture alone shows it.
pub(super) struct FoundGrid {
    pub size: Size,
    /// In reading order; `None` is a hole.
    pub cells: Vec<Option<Cell>>,
    /// From (column, row) to the picture.
    pub page: Homography,
    pub polarity: Polarity,
    pub writing: Writing,
    /// The height of a capital and the width of a column, in rows.
    pub letter_height: f32,
    pub aspect: f32,
    /// Whether letters lie just outside it, or holes within it, so that another look might find more.
    pub ragged: bool,
    /// Whether a whole line of letters runs along one of its sides.
    pub has_lost_line: bool,
}

impl FoundGrid {
    pub fn count(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    pub fn confidence(&self) -> f32 {
        self.cells.iter().flatten().map(|cell| cell.guess.confidence).sum::<f32>() / self.count() as f32
    }

    /// As (column, row).
    pub fn middle(&self) -> Point {
        Point::new(self.size.columns as f32 - 1.0, self.size.rows as f32 - 1.0) * 0.5
    }

    /// From (column, row) to the flat page, whose unit is the height of a capital.
    pub fn flatten(&self, at: Point) -> Point {
        Point::new(at.x * self.aspect, at.y) * (1.0 / self.letter_height)
    }

    /// From the flat page to the picture.
    pub fn to_picture(&self, point: Point) -> Point {
        self.page.place(Point::new(point.x / self.aspect, point.y) * self.letter_height)
    }

    /// Whether a point, as (column, row), lies in a cell with a letter.
    pub fn covers(&self, at: Point) -> bool {
        let (column, row) = (at.x.round(), at.y.round());
        (0.0..self.size.columns as f32).contains(&column)
            && (0.0..self.size.rows as f32).contains(&row)
            && self.cells[row as usize * self.size.columns + column as usize].is_some()
    }

    /// Whether it is more than a pattern, another alphabet, or text in a typewriter face.
    fn is_plausible(&self) -> bool {
        let mut counts = BTreeMap::new();
        self.cells.iter().flatten().for_each(|cell| *counts.entry(cell.guess.letter()).or_insert(0) += 1);
        let strokes: usize =
            counts.iter().filter(|(letter, _)| "IOlo10iІіОоΙΟοı".contains(**letter)).map(|(_, n)| n).sum();
        let rows = self.cells.chunks(self.size.columns);
        let spaces = rows.flat_map(|row| row.windows(3)).filter(|w| w[0].is_some() && w[1].is_none() && w[2].is_some());
        let (count, full) = (self.count(), self.count() == self.size.cells());
        let unread = self.cells.iter().flatten().filter(|cell| cell.guess.presence < 0.4).count();
        let unknown = counts.get(&UNKNOWN).copied().unwrap_or(0);
        let set_close = self.aspect < CLOSE_PITCH * self.letter_height;
        let letters = |row: &[Option<Cell>]| row.iter().flatten().map(|cell| cell.guess.letter()).collect::<String>();
        let different_rows = self.cells.chunks(self.size.columns).map(letters).collect::<BTreeSet<_>>().len();
        self.size.rows.min(self.size.columns) >= 3
            && different_rows * 2 > self.size.rows
            && counts.len() >= 4
            && strokes * 10 < count * 6
            && spaces.count() * 16 < count
            && unread * 8 < count
            && unknown * 3 < count
            && (!set_close
                || self.confidence() > 0.94 && unread * 40 < count && !(self.ragged && self.size.columns < 10))
            && (full || count >= 25 && !(set_close && count * 10 < self.size.cells() * 9))
            && self.confidence() > if count < 25 { 0.85 } else { 0.7 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Letter,
    Nothing,
    /// Running text, a drawing, or a letter that is hard to read.
    Something,
}

#[derive(Clone, PartialEq, Eq)]
struct Area {
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

impl Area {
    fn around(sites: impl IntoIterator<Item = Site>, margin: i32) -> Self {
        let Bounds { min, max } = Bounds::around(sites.into_iter().map(point_of));
        Self {
            columns: min.x as i32 - margin..=max.x as i32 + margin,
            rows: min.y as i32 - margin..=max.y as i32 + margin,
        }
    }

    fn sites(&self) -> impl Iterator<Item = Site> + '_ {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (column, row)))
    }

    fn contains(&self, (column, row): Site) -> bool {
        self.columns.contains(&column) && self.rows.contains(&row)
    }

    /// The rectangle within it whose sites are worth most together (Kadane's algorithm), if any is worth something.
    fn worthiest_part(&self, worth: impl Fn(Site) -> i32) -> Option<Self> {
        let worths: Vec<i32> = self.sites().map(worth).collect();
        let rows: Vec<&[i32]> = worths.chunks(self.columns.clone().count()).collect();
        let (mut best, mut best_sum) = (None, 0);
        for (skipped, top) in self.rows.clone().enumerate() {
            let mut sums = vec![0; rows[0].len()];
            for (bottom, row) in (top..).zip(&rows[skipped..]) {
                let (mut left, mut running) = (*self.columns.start(), 0);
                for ((right, sum), worth) in self.columns.clone().zip(&mut sums).zip(*row) {
                    *sum += worth;
                    if running <= 0 {
                        (left, running) = (right, 0);
                    }
                    running += *sum;
                    if running > best_sum {
                        (best, best_sum) = (Some(Self { columns: left..=right, rows: top..=bottom }), running);
                    }
                }
            }
        }
        best
    }
}

struct Survey<'a> {
    pose: &'a Pose<'a>,
    writing: Writing,
    /// The width of a wide letter, in columns.
    wide: f32,
    /// Most cells have more than these.
    usual_contrast: f32,
    usual_confidence: f32,
    cells: BTreeMap<Site, (Cell, Holds)>,
}

/// Whether a lattice is as close or as uneven as text is, and has gaps as text has. It then need not be read.
pub(super) fn is_running_text(lattice: &Lattice) -> bool {
    /// A grid that is set so has more blobs than this for each gap, in a rectangle that holds most of them.
    const BLOBS_PER_GAP: i32 = 14;
    if !lattice.is_set_as_text() && !lattice.is_uneven() {
        return false;
    }
    let has_blob = |site: &Site| lattice.blobs.contains_key(site);
    let whole = Area::around(lattice.blobs.keys().copied(), 0);
    let solid = whole.worthiest_part(|site| if has_blob(&site) { 1 } else { -BLOBS_PER_GAP });
    solid.is_none_or(|area| area.sites().filter(has_blob).count() * 3 < lattice.blobs.len() * 2)
}

/// The grid in and around a posed lattice, if there is a plausible one.
pub(super) fn trace(pose: &Pose) -> Option<FoundGrid> {
    let mut survey = Survey::new(pose)?;
    let mut area = survey.best_rectangle()?;
    // Letters that touch a frame or a pen's loop have no blob, so the grid may reach past the lattice.
    for _ in 0..12 {
        survey.look_at(Area::around(area.sites(), 1).sites());
        let before = std::mem::replace(&mut area, survey.best_rectangle()?);
        if area == before {
            break;
        }
    }
    let shape = survey.shape(&area);
    let gaps = area.sites().filter(|&site| survey.holds(site) == Holds::Nothing).count();
    let outside = shape.iter().filter(|&&site| !area.contains(site)).count();
    let sites: BTreeSet<Site> =
        if gaps >= FEWEST_HOLES || outside * 4 > shape.len() || survey.has_clean_bumps(&area, &shape, gaps) {
            shape
        } else {
            survey.without_labels(area).sites().filter(|&site| survey.holds(site) != Holds::Nothing).collect()
        };
    let beside = |&(site, (cell, holds)): &(&Site, &(Cell, Holds))| {
        *holds != Holds::Nothing
            && cell.guess.confidence > 0.9
            && !sites.contains(site)
            && around(*site, 1).any(|next| sites.contains(&next))
    };
    let has_strays = survey.cells.iter().filter(beside).count() >= 4;
    let lattice = pose.lattice.within(&sites);
    if sites.len() < LEAST_CELLS || lattice.blobs.len() < FEWEST_BLOBS {
        return None;
    }
    let own = Pose { lattice, ..pose.clone() };
    survey.reframe(&own, &sites);
    let grid = Some(survey.grid(&own.lattice, &sites, has_strays)).filter(FoundGrid::is_plausible)?;
    // Every tray is square.
    if pose.is_dice && grid.size.rows != grid.size.columns {
        return None;
    }
    Some(FoundGrid { has_lost_line: strays::has_lost_line(&grid, pose), ..grid })
}

/// Whether the letters are labels, such as `A B C D E`. One in five may be misread.
pub(super) fn counts_up(letters: &[char]) -> bool {
    let breaks = letters.windows(2).filter(|pair| u32::from(bare(pair[0])) + 1 != u32::from(bare(pair[1])));
    letters.len() >= 5 && breaks.count() <= letters.len() / 5
}

impl<'a> Survey<'a> {
    fn new(pose: &'a Pose<'a>) -> Option<Self> {
        let sites: Vec<Site> = pose.lattice.blobs.keys().copied().collect();
        let looks = pose.look(&sites);
        let writing = pose.writing(&looks);
        if !pose.is_borne_out(&looks, writing) {
            return None;
        }
        let cells = pose.read(looks, writing);
        let mut survey = Self {
            pose,
            writing,
            wide: quantile(pose.lattice.extents().map(Bounds::width), 0.9),
            usual_contrast: quantile(cells.iter().map(|cell| cell.contrast), 0.25),
            usual_confidence: quantile(cells.iter().map(|cell| cell.guess.confidence), 0.25).min(0.9),
            cells: BTreeMap::new(),
        };
        survey.record(&sites, cells);
        Some(survey)
    }

    fn look_at(&mut self, sites: impl Iterator<Item = Site>) {
        let new: Vec<Site> = sites.filter(|site| !self.cells.contains_key(site)).collect();
        self.record(&new, self.pose.read(self.pose.look(&new), self.writing));
    }

    fn record(&mut self, sites: &[Site], cells: Vec<Cell>) {
        for (&site, cell) in sites.iter().zip(cells) {
            let has_blob = self.pose.lattice.blobs.contains_key(&site);
            let faint = cell.contrast < 0.3 * self.usual_contrast;
            let holds =
                if !self.pose.plane.contains(cell.frame.centre) || faint && (!has_blob || cell.guess.presence < 0.9) {
                    Holds::Nothing
                } else if self.is_crowded(&cell) {
                    Holds::Something
                } else if if has_blob { cell.guess.presence > 0.4 } else { cell.guess.confidence > 0.7 } {
                    Holds::Letter
                } else {
                    Holds::Something
                };
            self.cells.insert(site, (cell, holds));
        }
    }

    /// Whether the cell holds more text than one letter, as where a title or a list lines up with the grid.
    fn is_crowded(&self, cell: &Cell) -> bool {
        let marks = self.pose.blobs.marks_in(cell.frame, self.pose.height);
        let width = Bounds::union(marks.iter().copied()).width();
        let may_be_wide = self.pose.is_dice || cell.guess.is_tile() || !self.pose.blobs_are_letters;
        !may_be_wide && width > self.wide * if marks.len() > 1 { 1.3 } else { 1.9 }
    }

    fn holds(&self, site: Site) -> Holds {
        self.cells.get(&site).map_or(Holds::Something, |known| known.1)
    }

    /// The rectangle in which letters most outweigh the rest.
    fn best_rectangle(&self) -> Option<Area> {
        let whole = Area::around(self.cells.keys().copied(), 0);
        let worth = |site| match self.cells.get(&site) {
            Some((cell, Holds::Letter)) if cell.guess.confidence >= self.usual_confidence => 10,
            Some((_, Holds::Letter)) => 1,
            Some((cell, Holds::Something)) if cell.guess.confidence > 0.95 => -9,
            Some((_, Holds::Something)) => -16,
            Some((_, Holds::Nothing)) => -20,
            None => -8,
        };
        whole.worthiest_part(worth)
    }

    /// The letters joined to those of the area, and the unreadable cells that they hem in.
    fn shape(&mut self, area: &Area) -> BTreeSet<Site> {
        let mut shape: BTreeSet<Site> = area.sites().filter(|&site| self.holds(site) == Holds::Letter).collect();
        let mut fresh = shape.clone();
        while !fresh.is_empty() {
            let next: BTreeSet<Site> = fresh.iter().flat_map(|&site| around(site, 1)).collect();
            self.look_at(next.iter().copied());
            let joins = |site: &Site| self.holds(*site) == Holds::Letter && self.pose.lattice.blobs.contains_key(site);
            fresh = next.into_iter().filter(|site| joins(site) && shape.insert(*site)).collect();
        }
        let neighbours = |site| around(site, 1).filter(|other| shape.contains(other)).count();
        let unread =
            self.cells.iter().filter(|(_, (cell, holds))| *holds != Holds::Nothing && cell.guess.presence > 0.2);
        let hemmed: Vec<Site> = unread.map(|(&site, _)| site).filter(|&site| neighbours(site) >= 5).collect();
        shape.extend(hemmed);
        shape
    }

    /// Whether the shape juts out on three sides or more, as a cross or a disc does and a rectangle with a title cannot.
    /// Two `gaps` in the area count as a side, since it may have taken in a short row.
    fn has_clean_bumps(&self, area: &Area, shape: &BTreeSet<Site>, gaps: usize) -> bool {
        let whole = Area::around(shape.iter().copied().chain(area.sites()), 0);
        let ends = |area: &Area| [*area.columns.start(), *area.columns.end(), *area.rows.start(), *area.rows.end()];
        let sides = ends(&whole).into_iter().zip(ends(area)).filter(|(outer, inner)| outer != inner).count();
        sides + usize::from(gaps >= 2) >= 3
    }

    /// The area without a first row or column that only counts `A B C D E`.
    fn without_labels(&self, Area { columns, rows }: Area) -> Area {
        let (left, top) = (*columns.start(), *rows.start());
        let counts = |sites: Vec<Site>| {
            let cells = sites.iter().filter_map(|site| self.cells.get(site));
            counts_up(&cells.map(|known| known.0.guess.letter()).collect::<Vec<_>>())
        };
        // A row that counts is only a label if the row after it does not go on counting.
        let is_label = |line: &dyn Fn(i32) -> Vec<Site>| i32::from(counts(line(0)) && !counts(line(1)));
        let label_row = is_label(&|step| columns.clone().map(|column| (column, top + step)).collect());
        let label_column = is_label(&|step| rows.clone().map(|row| (left + step, row)).collect());
        Area { columns: left + label_column..=*columns.end(), rows: top + label_row..=*rows.end() }
    }

    /// Reads again the cells that blobs outside the grid, such as a line of text just above it, had pulled askew.
    fn reframe(&mut self, own: &Pose, sites: &BTreeSet<Site>) {
        let has_moved = |site: &Site| own.are_apart(own.lattice.frame(*site), self.pose.lattice.frame(*site));
        let moved: Vec<Site> = sites.iter().copied().filter(has_moved).collect();
        for (site, cell) in moved.iter().zip(own.read(own.look(&moved), self.writing)) {
            self.cells.entry(*site).and_modify(|known| known.0 = cell);
        }
    }

    fn grid(&self, lattice: &Lattice, sites: &BTreeSet<Site>, has_strays: bool) -> FoundGrid {
        let area = Area::around(sites.iter().copied(), 0);
        let corner = point_of((*area.columns.start(), *area.rows.start()));
        let cell = |site| self.cells.get(&site).filter(|_| sites.contains(&site)).map(|known| known.0.clone());
        let pairs: Vec<_> = sites.iter().map(|&site| (point_of(site) - corner, lattice.frame(site).centre)).collect();
        let size = Size { rows: area.rows.clone().count(), columns: area.columns.clone().count() };
        FoundGrid {
            size,
            cells: area.sites().map(cell).collect(),
            writing: self.writing,
            has_lost_line: false,
            page: Homography::fit(&pairs),
            polarity: self.pose.polarity,
            letter_height: self.pose.height,
            aspect: self.pose.aspect,
            ragged: has_strays || sites.len() < size.cells(),
        }
    }
}
