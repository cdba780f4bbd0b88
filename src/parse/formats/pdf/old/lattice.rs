//! Finds grids of separate letters.
//!
//! Lone letters of one size are gathered into patches by their spacing. A patch's rows and columns are then found
//! from where its letters line up, so a table's columns may differ in width and a missing letter leaves a hole.

use std::collections::BTreeMap;

use kurbo::{Rect, Vec2};

use super::rows::by_count;
use super::table::Table;
use super::text::{Word, alike, bounds, is_separator, median};

/// The widest spacing of cells, in ems.
const WIDEST_PITCH: f64 = 9.0;
/// How far apart two neighbours may be, in cells.
const REACH: f64 = 1.45;
/// From one wide letter to the next across a space, in ems: neighbours, however narrow the other cells are.
const WIDEST_TYPED_STEP: f64 = 1.3;
/// Two rows or columns this far apart, in cells, have a blank one between them.
const BLANK_LANE: f64 = 1.8;
/// How far from its row or column a letter may lie, in cells.
const PLAY: f64 = 0.3;
const LONGEST_TILE: usize = 3;
/// A patch this large that makes no grid is worth a warning.
const SUSPICIOUS_PATCH: usize = 40;
/// Letters may be set in the middle of their cells, or against either side.
const ANCHORS: [fn(Rect) -> f64; 3] = [|area| area.center().x, |area| area.x0, |area| area.x1];

pub(super) const NO_ORDER: &str = "it has rows of letters that neither line up nor have the same length";

pub(super) struct Patch {
    /// Indices of the words that it is made of.
    pub words: Vec<usize>,
    /// Or what is wrong with it.
    pub table: Result<Table, String>,
}

/// Every patch that reads as a table, or looks as if it should. No word is in two of them.
pub(super) fn patches(words: &[Word]) -> Vec<Patch> {
    let mut page = Lattices { words, is_free: vec![true; words.len()] };
    let mut pool: Vec<usize> = (0..words.len()).filter(|&index| may_be_cell(&words[index])).collect();
    let mut patches = Vec::new();
    while let Some(size) = commonest(pool.iter().map(|&index| words[index].size)) {
        let class: Vec<usize> = pool.iter().copied().filter(|&index| alike(words[index].size, size, 0.22)).collect();
        let found_before = patches.len();
        if let Some(pitch) = page.pitch(&class, size) {
            for group in page.gather(&class, pitch) {
                if let Some(patch) = page.read(group, pitch) {
                    patch.words.iter().for_each(|&index| page.is_free[index] = false);
                    patches.push(patch);
                }
            }
        }
        // What is left of this size may have another spacing.
        let is_spent = patches.len() == found_before;
        pool.retain(|&index| page.is_free[index] && !(is_spent && alike(words[index].size, size, 0.1)));
    }
    patches
}

fn may_be_cell(word: &Word) -> bool {
    let is_filler = |text: &str| "._-–*#+~=·•∙○●□■".contains(text);
    matches!(&word.letters[..], [only] if only.text.contains(char::is_alphanumeric) || is_filler(&only.text))
}

fn commonest(sizes: impl Iterator<Item = f64>) -> Option<f64> {
    let mut counts: BTreeMap<i64, (usize, f64)> = BTreeMap::new();
    sizes.for_each(|size| counts.entry((size.ln() * 50.0).round() as i64).or_insert((0, size)).0 += 1);
    counts.into_values().max_by_key(|&(count, _)| count).map(|(_, size)| size)
}

struct Lattices<'a> {
    words: &'a [Word],
    is_free: Vec<bool>,
}

impl Lattices<'_> {
    fn x(&self, index: usize) -> f64 {
        self.words[index].area.center().x
    }

    fn y(&self, index: usize) -> f64 {
        self.words[index].area.center().y
    }

    fn centres(&self, group: &[usize]) -> Rect {
        bounds(group.iter().map(|&index| Rect::from_center_size(self.words[index].area.center(), (0.0, 0.0))))
    }

    /// Top to bottom, and each left to right.
    fn rows(&self, group: &[usize]) -> Vec<Vec<usize>> {
        let mut group = group.to_vec();
        group.sort_by(|&a, &b| self.y(a).total_cmp(&self.y(b)));
        let level = |&a: &usize, &b: &usize| self.y(b) - self.y(a) < 0.25 * self.words[a].size;
        let mut rows: Vec<Vec<usize>> = group.chunk_by(level).map(<[usize]>::to_vec).collect();
        rows.iter_mut().for_each(|row| row.sort_by(|&a, &b| self.x(a).total_cmp(&self.x(b))));
        rows
    }

    /// The words of these rows, which start at the word's own, that lie within `reach` of it.
    fn near(&self, rows: &[Vec<usize>], of: usize, reach: Vec2) -> impl Iterator<Item = usize> {
        rows.iter().take_while(move |row| self.y(row[0]) - self.y(of) < reach.y + self.words[of].size).flat_map(
            move |row| {
                let first = row.partition_point(|&other| self.x(other) < self.x(of) - reach.x);
                let across =
                    row[first..].iter().copied().take_while(move |&other| self.x(other) <= self.x(of) + reach.x);
                across.filter(move |&other| (self.y(other) - self.y(of)).abs() <= reach.y)
            },
        )
    }

    /// The usual distance to the next cell, across and down.
    fn pitch(&self, class: &[usize], size: f64) -> Option<Vec2> {
        let rows = self.rows(class);
        let steps = rows.iter().flat_map(|row| row.windows(2)).map(|pair| self.x(pair[1]) - self.x(pair[0]));
        let across = median(steps.filter(|&step| step > 0.3 * size && step < WIDEST_PITCH * size))?;
        let reach = Vec2::new(across / 2.0, WIDEST_PITCH * size);
        let mut drops = Vec::new();
        for (at, row) in rows.iter().enumerate() {
            let below = |&cell: &usize| Some(self.y(self.near(&rows[at + 1..], cell, reach).next()?) - self.y(cell));
            drops.extend(row.iter().filter_map(below));
        }
        Some(Vec2::new(across, median(drops).unwrap_or(across)))
    }

    /// Groups of neighbours, the largest first, each with the islands that belong to its shape.
    fn gather(&self, class: &[usize], pitch: Vec2) -> Vec<Vec<usize>> {
        let mut leaders: Vec<usize> = (0..self.words.len()).collect();
        let leader = |leaders: &mut [usize], mut of: usize| {
            while leaders[of] != of {
                leaders[of] = leaders[leaders[of]];
                of = leaders[of];
            }
            of
        };
        let rows = self.rows(class);
        for (at, row) in rows.iter().enumerate() {
            for &cell in row {
                let reach =
                    Vec2::new((pitch.x * REACH).max(WIDEST_TYPED_STEP * self.words[cell].size), pitch.y * REACH);
                for other in self.near(&rows[at..], cell, reach) {
                    let theirs = leader(&mut leaders, other);
                    leaders[theirs] = leader(&mut leaders, cell);
                }
            }
        }
        let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        class.iter().for_each(|&cell| groups.entry(leader(&mut leaders, cell)).or_default().push(cell));
        let mut rest: Vec<Vec<usize>> = groups.into_values().collect();
        rest.sort_by_key(Vec::len);
        let mut shapes = Vec::new();
        while let Some(mut shape) = rest.pop().filter(|shape| shape.len() >= 3) {
            loop {
                let (extent, cells) = (self.centres(&shape), shape.len());
                shape.extend(rest.extract_if(.., |other| self.is_island(other, extent, cells, pitch)).flatten());
                if shape.len() == cells {
                    break;
                }
            }
            shapes.push(shape);
        }
        shapes
    }

    /// Whether a group is part of a shape that has this extent and so many cells, though the two do not touch.
    fn is_island(&self, group: &[usize], shape: Rect, cells: usize, pitch: Vec2) -> bool {
        let island = self.centres(group);
        let in_step = |offset: f64, pitch: f64| (offset / pitch - (offset / pitch).round()).abs() < 0.2;
        let within = |cells: f64| shape.inflate(cells * pitch.x, cells * pitch.y).overlaps(island);
        let density = cells as f64 / ((shape.width() / pitch.x + 1.0) * (shape.height() / pitch.y + 1.0));
        let is_a_grid_itself = group.len() >= SUSPICIOUS_PATCH && group.len() * 2 > cells;
        let completes_shape = density < 0.9 && !is_a_grid_itself && (group.len() >= 3 || density < 0.5);
        // One row may be taller than the others, or the columns may be set in fives.
        let agree = |a: (f64, f64), b: (f64, f64), pitch: f64| (a.0 - b.0).abs().max((a.1 - b.1).abs()) < PLAY * pitch;
        let is_flush = agree((island.x0, island.x1), (shape.x0, shape.x1), pitch.x)
            || agree((island.y0, island.y1), (shape.y0, shape.y1), pitch.y);
        let is_in_step = in_step(island.x0 - shape.x0, pitch.x) && in_step(island.y0 - shape.y0, pitch.y);
        (is_flush && within(BLANK_LANE)) || (is_in_step && (within(0.5) || (completes_shape && within(3.5))))
    }

    fn read(&self, mut group: Vec<usize>, pitch: Vec2) -> Option<Patch> {
        group.retain(|&index| self.is_free[index]);
        let rows = self.rows(&group);
        if group.len() < 4 {
            return None;
        }
        let unreadable = || {
            let problem = NO_ORDER.into();
            (group.len() >= SUSPICIOUS_PATCH && rows.len() >= 5)
                .then(|| Patch { words: group.clone(), table: Err(problem) })
        };
        let trimmed = || self.trimmings(&rows, pitch).iter().find_map(|rest| self.aligned(rest, pitch));
        self.aligned(&group, pitch).or_else(|| self.counted(&group, pitch)).or_else(trimmed).or_else(unreadable)
    }

    /// The group without what may merely touch a grid: a list's bullets, or a spaced-out heading on any side.
    fn trimmings(&self, rows: &[Vec<usize>], pitch: Vec2) -> Vec<Vec<usize>> {
        let group = rows.concat();
        let extent = self.centres(&group);
        let only = |keep: &dyn Fn(usize) -> bool| group.iter().copied().filter(|&cell| keep(cell)).collect();
        let mut trimmings: Vec<Vec<usize>> = vec![only(&|cell| self.words[cell].text().contains(char::is_alphabetic))];
        for (top, bottom) in [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)] {
            trimmings.extend(rows.get(top..rows.len().saturating_sub(bottom)).map(<[_]>::concat));
        }
        trimmings.push(only(&|cell| self.x(cell) > extent.x0 + PLAY * pitch.x));
        trimmings.push(only(&|cell| self.x(cell) < extent.x1 - PLAY * pitch.x));
        trimmings.retain(|rest| rest.len() >= 16 && rest.len() * 3 >= group.len() * 2);
        trimmings
    }

    /// The group as a table, if its letters stand in rows and columns.
    fn aligned(&self, group: &[usize], pitch: Vec2) -> Option<Patch> {
        let cells = group.to_vec();
        let by_anchor = ANCHORS.into_iter().filter_map(|anchor| {
            let (columns, spread) = lanes(cells.iter().map(|&cell| anchor(self.words[cell].area)).collect(), pitch.x)?;
            Some((anchor, columns, spread))
        });
        let (anchor, columns, _) = by_anchor.min_by(|a, b| a.2.total_cmp(&b.2))?;
        let (levels, _) = lanes(cells.iter().map(|&cell| self.y(cell)).collect(), pitch.y)?;
        let place =
            |area: Rect| lane_of(&levels, area.center().y, pitch.y).zip(lane_of(&columns, anchor(area), pitch.x));

        let mut table = vec![vec![String::new(); columns.len()]; levels.len()];
        for &cell in &cells {
            let (row, column) = place(self.words[cell].area)?;
            if !std::mem::replace(&mut table[row][column], self.words[cell].text()).is_empty() {
                return None;
            }
        }
        // Holes may yet hold tiles such as Qu, letters so wide that they touch, signs, or letters of another size.
        let extent = self.centres(&cells).inflate(pitch.x, pitch.y);
        let (size, mut used) = (self.words[cells[0]].size, cells);
        for (index, word) in self.free_words().filter(|(_, word)| alike(word.size, size, 0.6)) {
            if !extent.overlaps(word.area) || is_separator(&word.text()) {
                continue;
            }
            let is_tile = word.letters.len() <= LONGEST_TILE && word.area.width() <= 1.05 * pitch.x;
            let letters = word.letters.iter().map(|letter| (letter.area, letter.text.clone()));
            let parts = if is_tile { vec![(word.area, word.text())] } else { letters.collect() };
            let vacancy =
                |(area, _): &(Rect, String)| place(*area).filter(|&(row, column)| table[row][column].is_empty());
            let Some(places) = parts.iter().map(vacancy).collect::<Option<Vec<_>>>() else { continue };
            if places.windows(2).all(|pair| pair[0] != pair[1]) {
                places.into_iter().zip(parts).for_each(|((row, column), (_, text))| table[row][column] = text);
                used.push(index);
            }
        }
        Some(Patch { words: used, table: Ok(Table(table)) })
    }

    /// The group as a table, if its rows have the same number of cells.
    fn counted(&self, group: &[usize], pitch: Vec2) -> Option<Patch> {
        let extent = self.centres(group).inflate(PLAY * pitch.x, PLAY * pitch.y);
        let is_cell = |word: &Word| word.letters.len() <= LONGEST_TILE && !is_separator(&word.text());
        let inside = self.free_words().filter(|(_, word)| extent.contains(word.area.center()) && is_cell(word));
        let rows = self.rows(&inside.map(|(index, _)| index).collect::<Vec<_>>());
        let texts = |row: &Vec<usize>| row.iter().map(|&cell| self.words[cell].text()).collect();
        let stretch = by_count(&rows.iter().map(texts).collect::<Vec<_>>())?;
        (stretch.lines.len() + 2 >= rows.len())
            .then(|| Patch { words: rows[stretch.lines].concat(), table: stretch.table })
    }

    fn free_words(&self) -> impl Iterator<Item = (usize, &Word)> {
        self.words.iter().enumerate().filter(|&(index, _)| self.is_free[index])
    }
}

/// Where the rows or columns lie, empty ones included, and how far the places spread, if they fall into lanes.
fn lanes(mut places: Vec<f64>, pitch: f64) -> Option<(Vec<f64>, f64)> {
    places.sort_by(f64::total_cmp);
    let (mut lanes, mut spread) = (Vec::<f64>::new(), 0.0);
    for lane in places.chunk_by(|a, b| b - a < PLAY * pitch) {
        let (width, middle) = (lane[lane.len() - 1] - lane[0], (lane[lane.len() - 1] + lane[0]) / 2.0);
        if width > 1.2 * PLAY * pitch || lanes.last().is_some_and(|last| middle - last < 0.55 * pitch) {
            return None;
        }
        if let Some(&last) = lanes.last() {
            let steps = ((middle - last) / pitch + 2.0 - BLANK_LANE).floor().max(1.0);
            lanes.extend((1..steps as usize).map(|step| last + (middle - last) * step as f64 / steps));
        }
        lanes.push(middle);
        spread += width;
    }
    Some((lanes, spread))
}

fn lane_of(lanes: &[f64], place: f64, pitch: f64) -> Option<usize> {
    let first = lanes.partition_point(|&lane| lane < place - PLAY * pitch);
    lanes.get(first).is_some_and(|&lane| lane <= place + PLAY * pitch).then_some(first)
}
