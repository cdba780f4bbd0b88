//! Finds the regions of a sheet that are filled with letters.
//!
//! The method is the recursive XY-cut: the cells that hold one letter are parted at each row that has none, those
//! parts at each such column, and so on. A region then takes in the other short cells within its bounds.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Cell, Sheet, is_letter};

/// How many cuts are made within each other. It is odd so that the last parts rows, and leaves no region with many
/// empty ones. Puzzles in rows, each with a list beside it, need three.
const CUTS: usize = 9;
/// How many letters a cell of a grid may hold.
const TILE_LETTERS: usize = 4;
/// How many most cells of a grid of syllables hold. Cells of four are rather words, or the rows of a small board.
const SYLLABLE_LETTERS: usize = 3;
/// The longest number that may label a row or a column.
const LABEL_DIGITS: usize = 3;
/// The widest step between the rows or columns of a grid that has spacers between them, or merged cells.
const WIDEST_STEP: u32 = 4;
/// So many evenly spaced rows or columns are no chance.
const SPACED_LINES: usize = 3;
/// A region that fills less of its bounds than this is a shape, not a rectangle with a cell or a corner missing.
const SHAPE_FILL: f64 = 0.9;
/// The share of a region's cells that hold one letter, in a grid with the odd `Qu`.
const LETTER_SHARE: f64 = 0.7;

pub(super) struct Region {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
    /// More than 1 if there are empty rows between all of its own.
    pub row_step: u32,
    column_step: u32,
    /// Indices into the sheet's cells, in reading order.
    pub cells: Vec<u32>,
}

impl Region {
    /// Which of the region's columns a cell is in.
    pub fn column_of(&self, cell: &Cell) -> usize {
        ((cell.column - self.columns.start) / self.column_step) as usize
    }
}

/// A row and a column.
type Place = [u32; 2];
const ROW: usize = 0;
const COLUMN: usize = 1;

/// The regions of single letters, from the top.
pub(super) fn of_letters(sheet: &Sheet) -> Vec<Region> {
    regions(sheet, is_seed)
}

/// The regions of single letters, or if none is a grid of them, those of syllables.
pub(super) fn of_letters_or_syllables(sheet: &Sheet) -> Vec<Region> {
    let letters = of_letters(sheet);
    if letters.iter().any(|region| region.rows.len() > 1 && is_mostly_letters(sheet, region)) {
        return letters;
    }
    let is_syllable = |text: &str| has_at_most(text, SYLLABLE_LETTERS) && !is_tick_box(text);
    let syllables = regions(sheet, |sheet, cell| is_syllable(sheet.text(cell)));
    if syllables.iter().any(|region| region.rows.len() > 1) { syllables } else { letters }
}

fn is_mostly_letters(sheet: &Sheet, region: &Region) -> bool {
    let letters = region.cells.iter().filter(|&&index| is_letter(sheet.text(&sheet.cells[index as usize]))).count();
    letters as f64 >= LETTER_SHARE * region.cells.len() as f64
}

/// Whether a text is one word of no more than so many letters.
fn has_at_most(text: &str, letters: usize) -> bool {
    !text.contains(char::is_whitespace) && text.graphemes(true).nth(letters).is_none()
}

fn regions(sheet: &Sheet, is_seed: impl Fn(&Sheet, &Cell) -> bool) -> Vec<Region> {
    let mut seeds: Vec<Place> = Vec::with_capacity(sheet.cells.len());
    seeds.extend(sheet.cells.iter().filter(|cell| is_seed(sheet, cell)).map(|cell| [cell.row, cell.column]));
    let mut regions = Vec::new();
    cut(sheet, &mut seeds, 0, &mut regions);
    regions.sort_by_key(|region| (region.rows.start, region.columns.start));
    regions
}

/// Whether a cell is by itself a sign of a grid.
#[inline]
fn is_seed(sheet: &Sheet, cell: &Cell) -> bool {
    sheet.sole_byte(cell).is_some_and(|byte| byte.is_ascii_alphabetic()) || is_other_seed(sheet, cell)
}

#[cold]
fn is_other_seed(sheet: &Sheet, cell: &Cell) -> bool {
    let text = sheet.text(cell);
    if is_letter(text) && text.starts_with(char::is_alphabetic) {
        return true;
    } else if is_tick_box(text) || neighbour(sheet, cell, 0, -1).is_some_and(is_tick_box) {
        return false;
    }
    if is_letter(text) || is_label(text) {
        let (left, right) = (neighbour(sheet, cell, 0, -1), neighbour(sheet, cell, 0, 1));
        return !belongs_to_text(left, right) && !belongs_to_text(right, left);
    }
    // A tile such as `Qu`, but not a short word on a list.
    let around = [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter();
    let mut around = around.filter_map(|(down, right)| neighbour(sheet, cell, down, right));
    is_pair(text) && around.clone().any(is_letter) && around.all(|text| is_letter(text) || is_pair(text))
}

/// One stands before each word of a list, however short that is.
fn is_tick_box(text: &str) -> bool {
    matches!(text, "☐" | "☑" | "☒" | "❏" | "❑")
}

fn is_tile(text: &str) -> bool {
    text.len() == 1 || has_at_most(text, TILE_LETTERS)
}

fn is_label(text: &str) -> bool {
    text.len() <= LABEL_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Two narrow letters. Two wide ones are a Chinese word.
fn is_pair(text: &str) -> bool {
    has_at_most(text, 2) && text.width() == 2
}

/// Whether a number or a sign between these neighbours goes with the first, as its bullet, number or count.
fn belongs_to_text(side: Option<&str>, other_side: Option<&str>) -> bool {
    let is_text = |text: &str| !is_letter(text) && !is_pair(text) && !is_label(text);
    side.is_some_and(is_text) && !other_side.is_some_and(is_label)
}

fn neighbour<'a>(sheet: &'a Sheet, cell: &Cell, down: i32, right: i32) -> Option<&'a str> {
    let (row, column) = (cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
    sheet.cells[sheet.span(row, column..column + 1)].first().map(|cell| sheet.text(cell))
}

fn cut(sheet: &Sheet, seeds: &mut [Place], depth: usize, regions: &mut Vec<Region>) {
    let [rows, columns] = Band::new(seeds).bounds;
    if seeds.len() == rows.len() * columns.len() {
        regions.extend(full_region(sheet, rows, columns));
        return;
    } else if depth == CUTS {
        regions.extend(region(sheet, seeds));
        return;
    }
    let axis = if depth.is_multiple_of(2) { ROW } else { COLUMN };
    seeds.sort_unstable_by_key(|seed| (seed[axis], seed[1 - axis]));
    let lengths = part_lengths(sheet, seeds, axis);
    // After the first cut, these seeds are known to have no gap in the other direction.
    if depth > 0 && lengths.len() == 1 {
        regions.extend(region(sheet, seeds));
        return;
    }
    let mut rest = seeds;
    for length in lengths {
        let (part, after) = rest.split_at_mut(length);
        cut(sheet, part, depth + 1, regions);
        rest = after;
    }
}

/// How many seeds each part has, when they are cut at the empty lines that do not lie inside one grid.
fn part_lengths(sheet: &Sheet, seeds: &[Place], axis: usize) -> Vec<usize> {
    let bands: Vec<Band> = seeds.chunk_by(|seed, next| next[axis] <= seed[axis] + 1).map(Band::new).collect();
    let mut lengths = Vec::new();
    let mut rest = &bands[..];
    while !rest.is_empty() {
        let shape = 1 + rest.windows(2).take_while(|pair| is_one_shape(sheet, &pair[0], &pair[1], axis)).count();
        let (part, after) = rest.split_at(evenly_spaced_lines(sheet, rest, axis).unwrap_or(shape));
        lengths.push(part.iter().map(|band| band.seeds.len()).sum());
        rest = after;
    }
    lengths
}

/// Seeds with no empty line among them in one direction.
struct Band<'a> {
    seeds: &'a [Place],
    /// Its rows and its columns.
    bounds: [Range<u32>; 2],
}

impl<'a> Band<'a> {
    fn new(seeds: &'a [Place]) -> Self {
        Self { seeds, bounds: [ROW, COLUMN].map(|axis| extent(seeds.iter().map(|seed| seed[axis]))) }
    }

    /// Whether its outline is ragged. Lines without seeds do not count: they part one thing from another.
    fn is_shape(&self) -> bool {
        let used_lines = |axis: usize| {
            let mut lines: Vec<u32> = self.seeds.iter().map(|seed| seed[axis]).collect();
            lines.sort_unstable();
            lines.dedup();
            lines.len() as f64
        };
        (self.seeds.len() as f64) < SHAPE_FILL * used_lines(ROW) * used_lines(COLUMN)
    }

    fn outline(&self) -> impl Iterator<Item = Place> {
        self.seeds.iter().map(|seed| [seed[ROW] - self.bounds[ROW].start, seed[COLUMN] - self.bounds[COLUMN].start])
    }
}

/// The rows or columns from the first of some to the last.
fn extent(lines: impl Iterator<Item = u32> + Clone) -> Range<u32> {
    lines.clone().min().unwrap_or(0)..lines.max().map_or(0, |last| last + 1)
}

/// Whether two bands face each other across lines that are wholly empty there.
fn face_each_other(sheet: &Sheet, band: &Band, next: &Band, axis: usize) -> bool {
    let (across, next_across) = (&band.bounds[1 - axis], &next.bounds[1 - axis]);
    let shared = across.start.max(next_across.start)..across.end.min(next_across.end);
    let between = band.bounds[axis].end..next.bounds[axis].start;
    if shared.is_empty() {
        return false;
    }
    if axis == ROW {
        return between.into_iter().all(|row| sheet.span(row, shared.clone()).is_empty());
    }
    let rows = band.seeds.iter().map(|seed| seed[ROW]);
    rows.filter(|row| shared.contains(row)).all(|row| sheet.span(row, between.clone()).is_empty())
}

/// Whether the one empty line between two bands lies inside a shape. Two of the same outline are two puzzles.
fn is_one_shape(sheet: &Sheet, band: &Band, next: &Band, axis: usize) -> bool {
    let (smaller, larger) = if band.seeds.len() < next.seeds.len() { (band, next) } else { (next, band) };
    // A single line that is set off is rather a title, a size or a list's numbers.
    let is_close = next.bounds[axis].start == band.bounds[axis].end + 1 && smaller.bounds[axis].len() > 1;
    is_close && larger.is_shape() && !band.outline().eq(next.outline()) && face_each_other(sheet, band, next, axis)
}

/// How many of the first bands are single lines at one step from each other, if enough are for a grid.
fn evenly_spaced_lines(sheet: &Sheet, bands: &[Band], axis: usize) -> Option<usize> {
    let step_of = |pair: &[Band]| pair[1].bounds[axis].start - pair[0].bounds[axis].start;
    let step = Some(step_of(bands.get(..2)?)).filter(|&step| step <= WIDEST_STEP)?;
    let goes_on = |pair: &&[Band]| {
        let are_lines = pair.iter().all(|band| band.bounds[axis].len() == 1);
        are_lines && step_of(pair) == step && face_each_other(sheet, &pair[0], &pair[1], axis)
    };
    Some(1 + bands.windows(2).take_while(goes_on).count()).filter(|&lines| lines >= SPACED_LINES)
}

/// The [`region`] of some rows and columns in which every cell is a seed.
fn full_region(sheet: &Sheet, rows: Range<u32>, columns: Range<u32>) -> Option<Region> {
    let mut cells = Vec::with_capacity(rows.len() * columns.len());
    rows.clone().for_each(|row| cells.extend(sheet.span(row, columns.clone()).map(|index| index as u32)));
    (columns.len() >= 2).then_some(Region { rows, columns, row_step: 1, column_step: 1, cells })
}

/// The region that some seeds span. One column is none: it is read as typed text, like any other column.
fn region(sheet: &Sheet, seeds: &[Place]) -> Option<Region> {
    let [rows, columns] = Band::new(seeds).bounds;
    if columns.len() < 2 {
        return None;
    }
    let step = |axis: usize, first: u32| {
        let offsets = seeds.iter().map(|seed| seed[axis] - first);
        // Nearly every grid has two lines that touch, which spares a division for each cell.
        if offsets.clone().any(|offset| offset == 1) { 1 } else { offsets.fold(0, greatest_divisor).max(1) }
    };
    let (row_step, column_step) = (step(ROW, rows.start), step(COLUMN, columns.start));
    // A sheet's own column letters reach past the grid, over any list beside it.
    let body = extent(seeds.iter().filter(|seed| seed[ROW] > rows.start).map(|seed| seed[COLUMN]));
    let mut cells = Vec::with_capacity(seeds.len());
    for row in rows.clone().step_by(row_step as usize) {
        let span = sheet.span(row, if row == rows.start { columns.clone() } else { body.clone() });
        for index in span.clone() {
            let cell = &sheet.cells[index];
            // A long cell between two others is a fault in the grid. At a row's end it is text in a shape's corner.
            let is_inside = index > span.start && index + 1 < span.end;
            let is_on_step = column_step == 1 || (cell.column - columns.start).is_multiple_of(column_step);
            if is_on_step && (is_inside || is_tile(sheet.text(cell))) {
                cells.push(index as u32);
            }
        }
    }
    Some(Region { rows, columns, row_step, column_step, cells })
}

fn greatest_divisor(number: u32, other: u32) -> u32 {
    if other == 0 { number } else { greatest_divisor(other, number % other) }
}
