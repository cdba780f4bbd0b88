//! Reads what is not text: pictures, letters drawn as shapes, and glyphs that do not say which letters they are.
//!
//! Each large picture is rendered alone, pixel for pixel, for the picture reader; failing that, the whole page is.
//! Where the page has text in the same place, the text is kept, since it is exact.

use std::collections::HashSet;

use hayro::hayro_interpret::{InterpreterSettings, TransformExt};
use hayro::hayro_syntax::object::Stream;
use hayro::hayro_syntax::page::Page as Source;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings, render_into};
use image::{DynamicImage, RgbaImage};
use kurbo::{Affine, Rect};

use super::drawing::{Drawing, PlacedPicture};
use super::text::{UprightText, Word};
use super::{page, phrases, unpacking};
use crate::grid::GridBuilder;
use crate::limits::PICTURE_PIXELS;
use crate::parse::formats::picture::{PictureHints, page_of_image};
use crate::parse::note::{Note, NoteKind, Origin, PdfNote};
use crate::parse::page::{Page, Piece, Table};
use crate::search::lie_in_grid;

/// In points. A smaller picture holds no grid, and strips of one that are this close abut.
const SMALLEST_PICTURE: f64 = 80.0;
const SEAM: f64 = 1.0;
const MOST_PICTURES: usize = 8;
/// So many shapes, small pictures or unknown glyphs might be a grid, and so many shapes a list.
const FEWEST_CELLS: usize = 25;
const FEWEST_CONTOURS_OF_LIST: usize = 60;
/// Stray glyphs that stand for a grid's letters are of so many kinds, and one in so many of the page's words.
const FEWEST_KINDS_OF_STRAY: usize = 10;
const WORDS_PER_STRAY: usize = 4;
/// More words than a title and instructions have.
const WORDY_PAGE: usize = 60;
/// Shorter words lie in any grid by chance. So many longer ones make a list.
const TELLING_LETTERS: usize = 4;
const FEWEST_LISTED: usize = 2;
/// An entry of a list has no more words than this.
const LONGEST_ENTRY: usize = 3;
/// How many pixels a whole page is rendered with, and a picture at most.
const PAGE_PIXELS: f64 = 4e6;
const MOST_PIXELS: f64 = 9e6;
const LONGEST_SIDE: f64 = 16_000.0;
/// A picture with fewer pixels to a point may be a mere backdrop to finer things.
const COARSEST_SCALE: f64 = 0.5;
/// What a picture at the limit unpacks to, with four bytes a pixel.
const PICTURE_BYTES: usize = 4 * PICTURE_PIXELS as usize;

pub(super) struct Scanner<'a, 'p> {
    pub source: &'a Source<'a>,
    pub drawing: &'p Drawing,
    /// At least one; pictures are turned as the first is.
    pub texts: &'p [UprightText],
    /// The list, if the user gave one.
    pub words: Option<&'p [String]>,
}

impl Scanner<'_, '_> {
    /// Adds the pictured grids of a page that has none in text, or a note if it seemed to have one.
    pub fn add_grids(&self, page: &mut Page) {
        let (pictures, has_illegible_text) = (large_pictures(self.drawing), self.has_illegible_text());
        let has_drawn_letters = self.drawing.letter_like_contours.max(self.drawing.pictures.len()) >= FEWEST_CELLS;
        let has_other_letters = has_illegible_text || has_drawn_letters;
        if pictures.is_empty() && !has_other_letters {
            return;
        } else if !self.is_affordable() {
            let megapixels = PICTURE_PIXELS / 1_000_000;
            return page.unread.push(NoteKind::Pdf(PdfNote::PicturePastLimit { megapixels }));
        }
        let mut scans: Vec<Scan> = pictures.iter().filter_map(|&picture| self.scan_grid(picture, page)).collect();
        // The grid may be drawn in another way than as one picture, or have its list in another picture.
        let may_miss_something = match &scans[..] {
            [] => has_other_letters,
            [only] => !only.has_list && (has_other_letters || pictures.len() > 1),
            _ => false,
        };
        if may_miss_something
            && let Some(whole) = self.scan_grid(self.whole_page(), page)
            && (whole.has_list || scans.is_empty())
        {
            scans = vec![whole];
        }
        let nothing = NoteKind::Pdf(PdfNote::NothingPictured);
        if scans.is_empty() && has_illegible_text {
            page.unread.push(nothing);
        } else if scans.is_empty() {
            page.notes.push(Note { origin: Origin::default(), line: None, kind: nothing });
        }
        for Scan { table, pieces, .. } in scans {
            // Glyphs that name no letters, or the wrong ones, were read as a part of the grid.
            let grid = table.area();
            page.tables.retain(|other| !grid.contains(other.area().center()));
            page.pieces.retain(|piece| !grid.contains(piece.area.center()));
            add_pieces(page, pieces);
            page.tables.push(table);
        }
        page::sort(&mut page.tables);
    }

    /// Adds the list that is pictured beside a lone grid in text, if the text has none.
    pub fn add_list(&self, page: &mut Page) {
        let may_hold_list =
            self.drawing.letter_like_contours >= FEWEST_CONTOURS_OF_LIST || !large_pictures(self.drawing).is_empty();
        let grids: Vec<&Table> = page.tables.iter().filter(|table| page::is_grid_sized(table)).collect();
        let (&[grid], true, None) = (&grids[..], may_hold_list, self.words) else { return };
        if count_in_grid(&entries(&page.pieces, grid), grid) >= FEWEST_LISTED || !self.is_affordable() {
            return;
        }
        let Some(Scan { mut pieces, .. }) = self.scan(self.whole_page(), None) else { return };
        if count_in_grid(&entries(&pieces, grid), grid) >= FEWEST_LISTED {
            for piece in &mut pieces {
                piece.note.get_or_insert_with(|| Box::new(NoteKind::Pdf(PdfNote::PicturedList)));
            }
            add_pieces(page, pieces);
        }
    }

    /// Whether all of the page's pictures are within the limit.
    fn is_affordable(&self) -> bool {
        let ids: HashSet<_> = self.drawing.picture_streams.iter().collect();
        let mut streams = ids.into_iter().filter_map(|&id| self.source.xref().get::<Stream>(id));
        self.drawing.pictures.iter().all(|picture| picture.pixels <= PICTURE_PIXELS)
            && !streams.any(|stream| unpacking::exceeds(&stream, PICTURE_BYTES))
    }

    /// Whether there are enough glyphs that make no words to hide a grid.
    fn has_illegible_text(&self) -> bool {
        let words = || self.texts.iter().flat_map(|text| &text.words);
        let unknown = words().flat_map(|word| &word.letters).filter(|letter| letter.text == "\u{fffd}").count();
        // A font may name the wrong characters for its letters, and a playful grid may turn each letter its own way.
        let signs = self.texts[0].words.iter().filter(|word| !word.letters[0].text.contains(char::is_alphanumeric));
        let turned = self.texts[1..].iter().flat_map(|text| &text.words);
        let strays: Vec<_> = signs.chain(turned).filter(|word| word.letters.len() == 1).map(Word::text).collect();
        let has_many_strays = strays.len() >= FEWEST_CELLS.max(words().count() / WORDS_PER_STRAY)
            && strays.iter().collect::<HashSet<_>>().len() >= FEWEST_KINDS_OF_STRAY;
        self.drawing.has_unreadable_font || unknown >= FEWEST_CELLS || has_many_strays
    }

    fn whole_page(&self) -> PlacedPicture {
        PlacedPicture { area: self.drawing.paper, pixels: PAGE_PIXELS as u64 }
    }

    /// The grid in a part of the page, read with the help of a list in the page's text.
    fn scan_grid(&self, region: PlacedPicture, page: &Page) -> Option<Scan> {
        let mut scan = self.scan(region, self.words)?;
        let typed = self.words.map_or_else(|| entries(&page.pieces, &scan.table), <[String]>::to_vec);
        let (found, pictured) = (count_in_grid(&typed, &scan.table), entries(&scan.pieces, &scan.table));
        let found_of_pictured = count_in_grid(&pictured, &scan.table);
        let has_typed_list = found >= FEWEST_LISTED && 2 * found > found_of_pictured;
        if has_typed_list && self.words.is_none() {
            scan = self.scan(region, Some(&typed))?;
        }
        scan.has_list = has_typed_list || found_of_pictured >= FEWEST_LISTED;
        (scan.has_list || self.is_credible_alone(&scan.table)).then_some(scan)
    }

    /// The picture reader may take prose, or a screenshot of a terminal, for a grid with many gaps.
    fn is_credible_alone(&self, table: &Table) -> bool {
        let width = table.rows.iter().map(|row| row.length()).max().unwrap_or(0);
        let cells: usize = table.rows.iter().map(|row| row.length()).sum();
        let is_full = cells == width * table.rows.len();
        let is_large = cells >= page::GRID_OF_LETTERS && 2 * cells > width * table.rows.len();
        let is_wordy = self.texts[0].words.iter().filter(|word| word.alphabetic_letters() > 1).count() > WORDY_PAGE;
        if is_wordy { is_full && is_large } else { is_full || is_large }
    }

    fn scan(&self, region: PlacedPicture, words: Option<&[String]>) -> Option<Scan> {
        let turn = self.texts[0].turn;
        let area = turn.transform_rect_bbox(region.area);
        let own_scale = ((region.pixels as f64).min(MOST_PIXELS) / area.area()).sqrt();
        let scale = if own_scale < COARSEST_SCALE { (PAGE_PIXELS / 2.0 / area.area()).sqrt() } else { own_scale };
        let image = render(self.source, turn, area, scale);
        let Page { tables, mut pieces, .. } = page_of_image(image, PictureHints { words, dice: false }).ok()?;
        let mut table = tables.into_iter().next()?;
        let to_page = Affine::translate(area.origin().to_vec2()) * Affine::scale(1.0 / scale);
        table.rows.iter_mut().for_each(|row| row.area = to_page.transform_rect_bbox(row.area));
        for piece in &mut pieces {
            piece.area = to_page.transform_rect_bbox(piece.area);
            piece.style.size = piece.style.size.map(|size| size / scale as f32);
        }
        Some(Scan { table, pieces, has_list: false })
    }
}

/// What the picture reader made of a part of the page, in the page's measures.
struct Scan {
    table: Table,
    pieces: Vec<Piece>,
    /// Whether words around the table, typed or pictured, lie in it.
    has_list: bool,
}

/// Adds pictured pieces where the page has no legible text. They replace text whose font does not name its letters.
fn add_pieces(page: &mut Page, mut pictured: Vec<Piece>) {
    let is_covered = |piece: &Piece, others: &[Piece]| others.iter().any(|other| other.area.overlaps(piece.area));
    page.pieces.retain(|piece| !piece.text.contains(char::REPLACEMENT_CHARACTER) || !is_covered(piece, &pictured));
    pictured.retain(|piece| !is_covered(piece, &page.pieces));
    page.pieces.append(&mut pictured);
    phrases::sort(&mut page.pieces);
}

/// The texts around a table that are short enough to be on its list.
fn entries(pieces: &[Piece], table: &Table) -> Vec<String> {
    let area = table.area();
    let around = pieces.iter().filter(|piece| !area.contains(piece.area.center()));
    let parts = around.flat_map(|piece| piece.text.split([',', ';', ':']));
    let texts = parts.map(|part| part.trim_matches(|character: char| !character.is_alphabetic()));
    texts.filter(|text| (1..=LONGEST_ENTRY).contains(&text.split_whitespace().count())).map(String::from).collect()
}

/// How many of the longer entries lie in the table.
fn count_in_grid(entries: &[String], table: &Table) -> usize {
    let width = table.rows.iter().flat_map(|row| row.cells()).map(|(column, _)| column + 1).max().unwrap_or(0);
    let mut builder = GridBuilder::default();
    for row in &table.rows {
        let mut cells = vec![None; width];
        row.cells().for_each(|(column, text)| cells[column] = Some(text));
        builder.push_row(cells);
    }
    let telling = entries.iter().map(String::as_str).filter(|entry| entry.chars().count() >= TELLING_LETTERS);
    let found = builder.finish().map(|grid| lie_in_grid(&grid, &telling.collect::<Vec<_>>())).unwrap_or_default();
    found.into_iter().filter(|&is_found| is_found).count()
}

/// The pictures that might hold a grid, the largest first. Strips that abut, and layers that coincide, make one.
fn large_pictures(drawing: &Drawing) -> Vec<PlacedPicture> {
    let mut joined: Vec<PlacedPicture> = Vec::new();
    for &picture in &drawing.pictures {
        match joined.last_mut().filter(|last| are_strips(last.area, picture.area)) {
            Some(last) => {
                let density = pixels_per_point(*last).max(pixels_per_point(picture));
                last.area = last.area.union(picture.area);
                last.pixels = (density * last.area.area()) as u64;
            }
            None => joined.push(picture),
        }
    }
    joined.retain(|picture| picture.area.size().min_side() >= SMALLEST_PICTURE);
    joined.sort_by(|a, b| b.area.area().total_cmp(&a.area.area()));
    joined.truncate(MOST_PICTURES);
    joined
}

fn are_strips(a: Rect, b: Rect) -> bool {
    (a.x0 - b.x0).abs().max((a.x1 - b.x1).abs()) < SEAM && a.inflate(0.0, SEAM).overlaps(b)
}

fn pixels_per_point(picture: PlacedPicture) -> f64 {
    picture.pixels as f64 / picture.area.area()
}

/// An area of the turned page, on white, at so many pixels a point.
fn render<'a>(source: &'a Source<'a>, turn: Affine, area: Rect, scale: f64) -> DynamicImage {
    let pixels = |points: f64| (points * scale).round().clamp(1.0, LONGEST_SIDE) as u16;
    let (width, height) = (pixels(area.width()), pixels(area.height()));
    let fit = Affine::scale_non_uniform(f64::from(width) / area.width(), f64::from(height) / area.height());
    let transform =
        fit * Affine::translate(-area.origin().to_vec2()) * turn * source.initial_transform(true).to_kurbo();
    let mut context = RenderContext::new(width, height);
    let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
    render_into(source, &RenderCache::new(), &InterpreterSettings::default(), &settings, &mut context, transform);
    context.flush();
    let mut pixmap = Pixmap::new(width, height);
    let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..RasterizerSettings::default() };
    context.render_with(&mut pixmap, &mut Resources::default(), on_white);
    let image = RgbaImage::from_raw(width.into(), height.into(), pixmap.data_as_u8_slice().to_vec());
    DynamicImage::from(image.expect("a pixmap has four bytes a pixel")).into_rgb8().into()
}
