//! Reads one page: its text if that holds a grid, and else its pictures.

use hayro::hayro_syntax::page::Page as Source;
use kurbo::Affine;

use super::block::Block;
use super::contents::{self, Allowance, Health};
use super::drawing::{self, Cache, Drawing, Glyph};
use super::measure::share;
use super::pictured::Scanner;
use super::text::{self, UprightText};
use super::{lattice, phrases, rows, stated};
use crate::parse::note::{NoteKind, PdfNote};
use crate::parse::page::{Cut, Page, Table};

/// A page with a table of so many separate letters has its grid in text, and need not be searched for a pictured one.
pub(super) const GRID_OF_LETTERS: usize = 16;
/// The same for digits and for unbroken rows, of which small tables are common.
const GRID_OF_ANYTHING: usize = 36;
const FEWEST_GRID_ROWS: usize = 3;
/// Nearly all of a grid's letters have one case, unlike those of a column of names.
const ONE_CASE_SHARE: f64 = 0.95;

/// At least one page, or why there is none.
pub(super) fn read<'a>(
    source: &'a Source<'a>,
    cache: &mut Cache<'a>,
    allowance: &Allowance,
    words: Option<&[String]>,
) -> Result<Vec<Page>, PdfNote> {
    let health = contents::check(source, allowance)?;
    let drawing = drawing::record(source, cache)?;
    let mut pages = match stated::read(&drawing) {
        Some(page) => vec![page],
        None => by_position(source, &drawing, words),
    };
    if health == Health::Suspect {
        note_on_tables(&mut pages, &PdfNote::OnDamagedPage);
        if !has_grid(&pages) {
            pages[0].unread.push(NoteKind::Pdf(PdfNote::Damaged));
        }
    }
    Ok(pages)
}

fn by_position<'a>(source: &'a Source<'a>, drawing: &Drawing, words: Option<&[String]>) -> Vec<Page> {
    let texts = upright_texts(&drawing.glyphs);
    let mut pages = pages_of(&texts, drawing);
    let scanner = Scanner { source, drawing, texts: &texts, words };
    if has_grid(&pages) {
        // Beside a grid, letters that do not line up are a list whose words are spaced out.
        pages.iter_mut().for_each(|page| page.unread.clear());
        scanner.add_list(&mut pages[0]);
    } else if pages.iter().all(|page| page.unread.is_empty()) {
        scanner.add_grids(&mut pages[0]);
    }
    if has_grid(&pages) || drawing.text_layer.is_empty() {
        return pages;
    }
    // A scanner may know an alphabet that the picture reader does not.
    let all_glyphs = [&drawing.text_layer[..], &drawing.glyphs[..]].concat();
    let mut layer = pages_of(&upright_texts(&all_glyphs), drawing);
    note_on_tables(&mut layer, &PdfNote::FromTextLayer);
    if has_grid(&layer) { layer } else { pages }
}

/// The text of each direction, the commonest first. A blank page has one, with no words.
fn upright_texts(glyphs: &[Glyph]) -> Vec<UprightText> {
    let mut directions = text::directions(glyphs);
    if directions.is_empty() {
        directions.push((Affine::IDENTITY, Vec::new()));
    }
    directions.into_iter().map(|(turn, glyphs)| text::upright(&glyphs, turn)).collect()
}

fn pages_of(texts: &[UprightText], drawing: &Drawing) -> Vec<Page> {
    texts.iter().map(|text| page_of(text, drawing)).collect()
}

fn page_of(text: &UprightText, drawing: &Drawing) -> Page {
    let found = lattice::find(text, &drawing.shapes);
    let (mut blocks, mut pieces) = (Vec::new(), Vec::new());
    let mut is_in_lattice = vec![false; text.words.len()];
    for lattice in found.lattices.into_iter().filter(|lattice| is_legible(&lattice.block)) {
        lattice.words.iter().for_each(|&word| is_in_lattice[word] = true);
        pieces.extend(phrases::pieces(lattice.words.iter().map(|&word| &text.words[word])));
        blocks.push(lattice.block);
    }
    let other_words = text.words.iter().zip(is_in_lattice).filter(|(_, is_in)| !is_in).map(|(word, _)| word);
    blocks.extend(rows::unbroken(other_words.clone()).into_iter().filter(is_legible));
    pieces.extend(phrases::pieces(other_words));
    phrases::sort(&mut pieces);

    let mut tables: Vec<Table> = blocks.iter().map(|block| block.to_table(drawing, text.turn)).collect();
    sort(&mut tables);
    let unread = found.has_unaligned_letters.then_some(NoteKind::Pdf(PdfNote::Unaligned)).into_iter().collect();
    Page { paper: Some(text.turn.transform_rect_bbox(drawing.paper)), tables, pieces, unread, ..Page::default() }
}

/// Whether its font names all of its letters.
fn is_legible(block: &Block) -> bool {
    !block.cells().any(|cell| cell.text.contains(char::REPLACEMENT_CHARACTER))
}

/// Sorts tables into reading order. One that starts above the middle of another stands beside it.
pub(super) fn sort(tables: &mut [Table]) {
    tables.sort_by(|a, b| a.area().y0.total_cmp(&b.area().y0));
    for band in tables.chunk_by_mut(|a, b| b.area().y0 < a.area().center().y) {
        band.sort_by(|a, b| a.area().x0.total_cmp(&b.area().x0));
    }
}

fn note_on_tables(pages: &mut [Page], note: &PdfNote) {
    for table in pages.iter_mut().flat_map(|page| &mut page.tables) {
        table.notes.push(NoteKind::Pdf(note.clone()));
    }
}

fn has_grid(pages: &[Page]) -> bool {
    pages.iter().flat_map(|page| &page.tables).any(is_grid_sized)
}

/// Whether a table is enough like a grid to end the search for one. Whether it is one is not decided here.
pub(super) fn is_grid_sized(table: &Table) -> bool {
    let cells = |is_wanted: fn(char) -> bool| {
        table.rows.iter().flat_map(|row| row.texts()).filter(move |text| text.starts_with(is_wanted))
    };
    let has_at_least = |count: usize, is_wanted| cells(is_wanted).nth(count - 1).is_some();
    let is_in_one_case = || {
        let in_other_case = cells(char::is_lowercase).count().min(cells(char::is_uppercase).count());
        1.0 - share(in_other_case, cells(char::is_alphanumeric).count()) >= ONE_CASE_SHARE
    };
    let is_large = has_at_least(GRID_OF_ANYTHING, char::is_alphanumeric);
    match table.cut {
        Cut::Pictured | Cut::Stated => true,
        Cut::Packed => is_large && is_in_one_case(),
        _ => is_large || (has_at_least(GRID_OF_LETTERS, char::is_alphabetic) && table.rows.len() >= FEWEST_GRID_ROWS),
    }
}
