//! Reads one page into blocks that may be grids, and the phrases around them.

use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::page::Page;
use kurbo::Rect;

use super::contents::{self, Health};
use super::table::Table;
use super::text::{self, Span, Word, bounds};
use super::{ink, labelled, lattice, pictured, rows};
use crate::limits::INPUT_BYTES;
use crate::parse::formats::Picture;

/// With fewer cells than this, a block that is no puzzle is not worth a remark.
pub(super) const NOTABLE_CELLS: usize = 36;

#[derive(Default)]
pub(super) struct Reading {
    /// One for each orientation of the page's text, the commonest first.
    pub views: Vec<View>,
    /// Why something that may be a grid was not read.
    pub problems: Vec<String>,
    /// Words that continue the list of the puzzle before.
    pub more_words: Vec<String>,
}

/// What a page shows, turned so that its text is upright.
#[derive(Default)]
pub(super) struct View {
    pub page: Rect,
    pub blocks: Vec<Block>,
    pub phrases: Vec<Span>,
}

/// Cells that may be a grid.
#[derive(Default)]
pub(super) struct Block {
    pub table: Table,
    pub area: Rect,
    pub source: Source,
    /// Whether it is a puzzle even if no word turns up in it. If not, its text is among the view's phrases too.
    pub is_evident: bool,
    /// What an evident block with holes reads as, should it prove to be another grid's list.
    pub phrases: Vec<Span>,
    pub title: Option<String>,
    pub words: Vec<String>,
    pub notes: Vec<String>,
    pub picture: Option<Picture>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Source {
    #[default]
    SeparateLetters,
    UnbrokenRows,
    Picture,
    Labels,
}

impl Reading {
    pub fn failed(problem: &str) -> Self {
        Self { problems: vec![problem.into()], ..Self::default() }
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.views.iter_mut().flat_map(|view| &mut view.blocks)
    }
}

pub(super) fn read<'a>(page: &'a Page<'a>, cache: &InterpreterCache<'a>, words: Option<&[String]>) -> Reading {
    match contents::health(page) {
        Health::Sound => read_ink(page, cache, words),
        Health::Lost => Reading::failed("it is damaged"),
        Health::TooLarge => Reading::failed(&format!("it unpacks to more than the limit of {} MiB", INPUT_BYTES >> 20)),
        Health::Suspect => {
            let mut reading = read_ink(page, cache, words);
            let warning = "its page is damaged, so letters or words may be wrong or missing";
            reading.blocks_mut().for_each(|block| block.notes.push(warning.into()));
            if !reading.blocks_mut().any(|block| block.is_evident) {
                reading.problems.push("it is damaged".into());
            }
            reading
        }
    }
}

fn read_ink<'a>(page: &'a Page<'a>, cache: &InterpreterCache<'a>, words: Option<&[String]>) -> Reading {
    let mut ink = ink::record(page, cache);
    if let Some(labelled::Labelled { title, table, words }) = labelled::read(&ink.labels) {
        if table.rows() == 0 {
            return Reading { more_words: words, ..Reading::default() };
        }
        let block = Block { table, title, words, source: Source::Labels, is_evident: true, ..Block::default() };
        return Reading { views: vec![View { blocks: vec![block], ..View::default() }], ..Reading::default() };
    }

    let mut reading = Reading::default();
    let orientations = text::upright_words(std::mem::take(&mut ink.marks));
    for (turn, words) in &orientations {
        reading.views.push(view(words, turn.transform_rect_bbox(ink.page), &mut reading.problems));
    }
    if reading.blocks_mut().any(|block| block.is_evident || block.table.tiles().count() >= NOTABLE_CELLS) {
        // Beside a grid, rows of unequal length are a list in spaced-out letters.
        reading.problems.retain(|problem| problem != lattice::NO_ORDER);
        if words.is_none() {
            pictured::read_list(page, &ink, &orientations, &mut reading.views[0]);
        }
    } else if reading.problems.is_empty() {
        pictured::read(page, &ink, &orientations, words, &mut reading);
    }
    reading
}

fn view(words: &[Word], page: Rect, problems: &mut Vec<String>) -> View {
    let mut finder = Finder { words, is_free: vec![true; words.len()], blocks: Vec::new(), problems };
    for patch in lattice::patches(words) {
        finder.consider(&patch.words, patch.table, Source::SeparateLetters);
    }
    for stack in rows::stacks(words, &finder.is_free) {
        let cells = |&index: &usize| words[index].letters.iter().map(|letter| letter.text.clone()).collect();
        if let Some(stretch) = rows::by_count(&stack.iter().map(cells).collect::<Vec<_>>()) {
            finder.consider(&stack[stretch.lines], stretch.table, Source::UnbrokenRows);
        }
    }
    let Finder { mut blocks, is_free, .. } = finder;
    blocks.sort_by(|a, b| a.area.y0.total_cmp(&b.area.y0));
    for band in blocks.chunk_by_mut(|a, b| b.area.y0 < a.area.center().y) {
        band.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    }
    let phrases = text::phrases(words.iter().zip(is_free).filter_map(|(word, is_free)| is_free.then_some(word)));
    View { page, blocks, phrases }
}

struct Finder<'a> {
    words: &'a [Word],
    is_free: Vec<bool>,
    blocks: Vec<Block>,
    problems: &'a mut Vec<String>,
}

impl Finder<'_> {
    /// Makes a block or a problem of the table that these words form, unless it is plainly running text.
    fn consider(&mut self, used: &[usize], table: Result<Table, String>, source: Source) {
        let members = || used.iter().map(|&index| &self.words[index]);
        let letters = Table(vec![members().flat_map(|word| &word.letters).map(|letter| letter.text.clone()).collect()]);
        let is_unbroken = source == Source::UnbrokenRows;
        // Unbroken rows may be a list of words that are equally long, unless they are many and very long.
        let has_size = !is_unbroken || (used.len() >= 8 && letters.columns() >= 10 * used.len());
        let table = match table {
            Ok(table) => table.tidied(),
            Err(problem) => {
                let signs = letters.tiles().filter(|tile| !tile.contains(char::is_alphanumeric)).count();
                let is_notable = has_size && letters.columns() >= 16 + 2 * signs && letters.tidied().is_uniform();
                return self.problems.extend(is_notable.then_some(problem));
            }
        };
        let is_illegible = table.tiles().any(|tile| tile.contains(char::REPLACEMENT_CHARACTER));
        if table.columns() < 2 || is_illegible || (is_unbroken && !table.is_uniform()) {
            return;
        }
        let area = bounds(members().map(|word| word.area));
        let inside = self.words.iter().filter(|word| area.contains(word.area.center()) && word.letters.len() > 1);
        let inside = inside.flat_map(|word| &word.letters).filter(|letter| letter.text.contains(char::is_alphabetic));
        let prose = if is_unbroken { 0 } else { inside.count() };
        let is_evident = has_size && table.is_evident() && !(is_unbroken && table.is_repetitive());
        if prose > table.tiles().count() * if is_evident { 3 } else { 1 } {
            return;
        }
        let phrases = if is_evident && table.density() < 1.0 { text::phrases(members()) } else { Vec::new() };
        self.blocks.push(Block { table, area, source, is_evident, phrases, ..Block::default() });
        used.iter().for_each(|&index| self.is_free[index] = !is_evident);
    }
}
