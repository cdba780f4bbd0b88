//! Finds tables of separate letters.
//!
//! The lone letters of one size are [`spots`]. Their [`pitch`] says which are neighbours, and neighbours are gathered
//! into [`patches`], with the help of any [`frames`] around them. A patch's rows and columns are the [`lanes`] in which
//! its letters line up, so columns may differ in width and a missing letter leaves a gap. If they do not line up, the
//! rows are counted off instead.

mod frames;
mod lanes;
mod patches;
mod pitch;
mod spots;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashMapExt};
use kurbo::Rect;

use self::frames::Frames;
use self::lanes::{Lanes, PLAY};
use self::patches::Patch;
use self::spots::{Anchor, Spot};
use super::block::{Block, Cell};
use super::drawing::Shape;
use super::measure::{alike, share};
use super::rows;
use super::text::{UprightText, Word, is_separator};
use crate::parse::page::Cut;

/// The signs that puzzle makers put in a cell that has no letter.
const FILLERS: &str = "._-–*#+~=·•∙○●□■";
/// The letters of one table differ in size by no more than this share, and a tile that is shrunk to fit by the second.
const SIZE_PLAY: f64 = 0.22;
const TILE_SIZE_PLAY: f64 = 0.6;
/// Sizes within this share are counted as one, and those within the second are given up together.
const SIZE_STEP: f64 = 0.02;
const SPENT_SIZE_PLAY: f64 = 0.1;
/// A tile such as `Qu` has at most so many letters, and is no wider than so many cells.
const LONGEST_TILE: usize = 3;
const WIDEST_TILE: f64 = 1.05;
const FEWEST_CELLS: usize = 4;
/// A patch with so many letters and rows that makes no table is worth a note.
const NOTABLE_LETTERS: usize = 40;
const NOTABLE_ROWS: usize = 5;
/// A patch that has been trimmed must keep so many letters, and this share of them.
const FEWEST_KEPT: usize = 16;
const KEPT_SHARE: f64 = 2.0 / 3.0;
/// How many rows a spaced-out heading and footer may take from the top and the bottom of a patch.
const HEADING_ROWS: [(usize, usize); 5] = [(1, 0), (0, 1), (1, 1), (2, 0), (0, 2)];
const MOST_HEADING_ROWS: usize = 2;
/// Lone letters among three times as much prose line up by chance. A shaped grid may have its list in a corner.
const MOST_PROSE_PER_CELL: usize = 3;

#[derive(Default)]
pub(super) struct Found {
    /// No word is in two of them.
    pub lattices: Vec<Lattice>,
    /// Whether many lone letters stand together and make no table.
    pub has_unaligned_letters: bool,
}

pub(super) struct Lattice {
    pub block: Block,
    /// The indices of the words that it is made of.
    pub words: Vec<usize>,
}

pub(super) fn find(text: &UprightText, shapes: &[Shape]) -> Found {
    let words = &text.words[..];
    let mut pool: Vec<usize> = (0..words.len()).filter(|&index| may_be_cell(&words[index])).collect();
    if pool.len() < FEWEST_CELLS {
        return Found::default();
    }
    let prose: Vec<Rect> = words.iter().filter(|word| is_prose(word)).map(|word| word.area).collect();
    let frames = Frames::new(shapes, text.turn, &prose);
    let mut finder = Finder { words, is_free: vec![true; words.len()], found: Found::default() };
    while let Some(size) = commonest_size(pool.iter().map(|&index| words[index].size)) {
        let of_size = pool.iter().filter(|&&index| alike(words[index].size, size, SIZE_PLAY));
        let spots = of_size.map(|&index| Spot::new(index, &words[index], &frames)).collect();
        let before = pool.len();
        patches::gather(spots, size, &prose).into_iter().for_each(|patch| finder.take(patch));
        // What is left of this size may have another pitch.
        pool.retain(|&index| finder.is_free[index]);
        if pool.len() == before {
            pool.retain(|&index| !alike(words[index].size, size, SPENT_SIZE_PLAY));
        }
    }
    finder.found
}

fn may_be_cell(word: &Word) -> bool {
    let [only] = &word.letters[..] else { return false };
    !word.is_in_sentence && (only.text.contains(char::is_alphanumeric) || FILLERS.contains(&*only.text))
}

fn is_prose(word: &Word) -> bool {
    word.is_in_sentence || word.alphabetic_letters() > LONGEST_TILE
}

fn commonest_size(sizes: impl Iterator<Item = f64>) -> Option<f64> {
    let mut counts: BTreeMap<i64, (usize, f64)> = BTreeMap::new();
    sizes.for_each(|size| counts.entry((size.ln() / SIZE_STEP).round() as i64).or_insert((0, size)).0 += 1);
    counts.into_values().max_by_key(|&(count, _)| count).map(|(_, size)| size)
}

struct Finder<'a> {
    words: &'a [Word],
    is_free: Vec<bool>,
    found: Found,
}

impl Finder<'_> {
    /// Makes a lattice of the patch if it can, and keeps its words from any other.
    fn take(&mut self, mut patch: Patch) {
        patch.spots.retain(|spot| self.is_free[spot.word]);
        if patch.spots.len() < FEWEST_CELLS {
            return;
        }
        let trimmed = || self.trimmings(&patch).iter().find_map(|rest| self.aligned(rest));
        if let Some(lattice) = self.aligned(&patch).or_else(|| self.counted(&patch)).or_else(trimmed) {
            lattice.words.iter().for_each(|&word| self.is_free[word] = false);
            let has_columns = lattice.block.cells().any(|cell| cell.column > 0);
            if has_columns && !self.is_amid_prose(&lattice.block) {
                self.found.lattices.push(lattice);
            }
        } else if self.is_notable(&patch) {
            patch.spots.iter().for_each(|spot| self.is_free[spot.word] = false);
            self.found.has_unaligned_letters = true;
        }
    }

    fn is_notable(&self, patch: &Patch) -> bool {
        let is_sign = |spot: &&Spot| FILLERS.contains(&*self.words[spot.word].letters[0].text);
        let signs = patch.spots.iter().filter(is_sign).count();
        patch.spots.len() >= NOTABLE_LETTERS + 2 * signs && spots::rows(&patch.spots).len() >= NOTABLE_ROWS
    }

    fn is_amid_prose(&self, block: &Block) -> bool {
        let (area, cells) = (block.area(), block.cells().count());
        let inside = self.free_words(area).map(|(_, word)| word).filter(|word| area.contains(word.area.center()));
        let prose: usize = inside.map(Word::alphabetic_letters).sum();
        prose > cells * if cells >= FEWEST_KEPT { MOST_PROSE_PER_CELL } else { 1 }
    }

    /// The words that are in no lattice yet, and touch the area.
    fn free_words(&self, area: Rect) -> impl Iterator<Item = (usize, &Word)> {
        self.words.iter().enumerate().filter(move |&(index, word)| self.is_free[index] && area.overlaps(word.area))
    }

    /// The patch without what may merely touch a grid: a list's bullets, or a spaced-out heading on any side.
    fn trimmings(&self, patch: &Patch) -> Vec<Patch> {
        let rows = spots::rows(&patch.spots);
        let inner = spots::extent(&patch.spots).inflate(-PLAY * patch.pitch.x, 0.0);
        let only = |keeps: &dyn Fn(&Spot) -> bool| patch.spots.iter().copied().filter(keeps).collect();
        let mut trimmings: Vec<Vec<Spot>> = vec![only(&|spot| self.words[spot.word].alphabetic_letters() > 0)];
        for (top, bottom) in HEADING_ROWS {
            trimmings.extend(rows.get(top..rows.len().saturating_sub(bottom)).map(<[_]>::concat));
        }
        trimmings.push(only(&|spot| spot.at.x > inner.x0));
        trimmings.push(only(&|spot| spot.at.x < inner.x1));
        trimmings.retain(|rest| rest.len() >= FEWEST_KEPT && share(rest.len(), patch.spots.len()) >= KEPT_SHARE);
        trimmings.into_iter().map(|spots| Patch { spots, pitch: patch.pitch }).collect()
    }

    /// The patch as a lattice, if its letters stand in rows and columns.
    fn aligned(&self, patch: &Patch) -> Option<Lattice> {
        let areas = || patch.spots.iter().map(|spot| spot.area);
        let columns_by = |anchor: Anchor| Some((anchor, Lanes::of(areas().map(|area| anchor.x(area)), patch.pitch.x)?));
        let (anchor, columns) =
            Anchor::ALL.into_iter().filter_map(columns_by).min_by(|a, b| a.1.spread.total_cmp(&b.1.spread))?;
        let rows = Lanes::of(areas().map(|area| area.center().y), patch.pitch.y)?;
        let cells = HashMap::with_capacity(patch.spots.len());
        let mut layout = Layout { rows, columns, anchor, cells };
        let mut words: Vec<usize> = patch.spots.iter().map(|spot| spot.word).collect();
        if !words.iter().all(|&word| layout.place_one(Cell::of_word(0, &self.words[word]))) {
            return None;
        }

        // Gaps may yet hold tiles such as Qu, letters so wide that they touch, signs, or letters of another size.
        let (reach, size) = (spots::extent(&patch.spots).inflate(patch.pitch.x, patch.pitch.y), patch.spots[0].size);
        let mut is_placed = vec![false; self.words.len()];
        words.iter().for_each(|&word| is_placed[word] = true);
        for (index, word) in self.free_words(reach).filter(|&(index, _)| !is_placed[index]) {
            let may_fill_gap = alike(word.size, size, TILE_SIZE_PLAY) && !is_separator(&word.letters[0].text);
            if may_fill_gap && layout.place(cells_of(word, patch.pitch.x)) {
                words.push(index);
            }
        }
        Some(Lattice { block: layout.into_block(), words })
    }

    /// The patch as a lattice, if nearly all of its rows have the same number of cells.
    fn counted(&self, patch: &Patch) -> Option<Lattice> {
        let reach = spots::extent(&patch.spots).inflate(PLAY * patch.pitch.x, PLAY * patch.pitch.y);
        let is_cell = |word: &Word| word.letters.len() <= LONGEST_TILE && !is_separator(&word.letters[0].text);
        let inside = self.free_words(reach).filter(|(_, word)| is_cell(word));
        let rows = spots::rows(&inside.map(|(index, word)| Spot::unframed(index, word)).collect::<Vec<_>>());
        let stretch = rows::regular_stretch(&rows.iter().map(Vec::len).collect::<Vec<_>>())?;
        if stretch.len() + MOST_HEADING_ROWS < rows.len() {
            return None;
        }
        let cells = |row: &Vec<Spot>| {
            row.iter().enumerate().map(|(column, spot)| Cell::of_word(column, &self.words[spot.word])).collect()
        };
        let block =
            Block { rows: rows[stretch.clone()].iter().map(cells).collect(), cut: Cut::Cells, is_aligned: false };
        Some(Lattice { block, words: rows[stretch].iter().flatten().map(|spot| spot.word).collect() })
    }
}

/// The word as one tile if it fits a cell, and else letter by letter.
fn cells_of(word: &Word, pitch: f64) -> Vec<Cell> {
    if word.letters.len() <= LONGEST_TILE && word.area.width() <= WIDEST_TILE * pitch {
        vec![Cell::of_word(0, word)]
    } else {
        word.letters.iter().map(|letter| Cell::of_letter(0, letter)).collect()
    }
}

/// Rows and columns, and the cells that have been placed in them so far.
struct Layout {
    rows: Lanes,
    columns: Lanes,
    anchor: Anchor,
    cells: HashMap<(usize, usize), Cell>,
}

impl Layout {
    fn vacancy(&self, area: Rect) -> Option<(usize, usize)> {
        let place = self.rows.index_of(area.center().y).zip(self.columns.index_of(self.anchor.x(area)))?;
        (!self.cells.contains_key(&place)).then_some(place)
    }

    /// Places a cell, if it has a vacancy.
    fn place_one(&mut self, cell: Cell) -> bool {
        self.vacancy(cell.area).map(|place| self.cells.insert(place, cell)).is_some()
    }

    /// Places all of these cells, which are in order along a line, or none if any has no vacancy of its own.
    fn place(&mut self, cells: Vec<Cell>) -> bool {
        let places: Option<Vec<(usize, usize)>> = cells.iter().map(|cell| self.vacancy(cell.area)).collect();
        let Some(places) = places.filter(|places| places.windows(2).all(|pair| pair[0] != pair[1])) else {
            return false;
        };
        self.cells.extend(places.into_iter().zip(cells));
        true
    }

    fn into_block(self) -> Block {
        let mut rows: Vec<Vec<Cell>> = (0..self.rows.count()).map(|_| Vec::new()).collect();
        for ((row, column), cell) in self.cells {
            rows[row].push(Cell { column, ..cell });
        }
        rows.iter_mut().for_each(|row| row.sort_unstable_by_key(|cell| cell.column));
        Block { rows, cut: Cut::Cells, is_aligned: true }
    }
}
