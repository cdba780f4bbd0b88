//! Reads a page whose grid is not text: a picture, outlines, or glyphs that do not say which letters they are.
//!
//! Each large picture is rendered alone, pixel for pixel, for the picture reader; failing that, the whole page is.

use std::collections::HashSet;

use hayro::hayro_interpret::{InterpreterSettings, TransformExt};
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings, render_into};
use image::{DynamicImage, RgbaImage};
use kurbo::{Affine, Rect};

use super::around;
use super::ink::{Ink, Placed};
use super::page::{Block, Reading, Source, View};
use super::table::Table;
use super::text::{Span, Word};
use crate::Error;
use crate::limits::PICTURE_PIXELS;
use crate::parse::formats::Scanned;
use crate::parse::formats::picture::read_image;

pub(super) const NOTHING_PICTURED: &str = "no grid of letters could be made out in its pictures";

/// In points.
const SMALLEST_PICTURE: f64 = 80.0;
const MOST_PICTURES: usize = 8;
/// So many shapes, small pictures or unknown glyphs might be a grid.
const FEWEST_CELLS: usize = 25;
const FEWEST_LIST_OUTLINES: usize = 60;
/// More words than a title and instructions have.
const WORDY_PAGE: usize = 60;
const PAGE_PIXELS: f64 = 4e6;
const MOST_PIXELS: f64 = 9e6;

/// Adds the page's pictured grids to the reading, or a problem if it seemed to have one.
pub(super) fn read<'a>(
    page: &'a Page<'a>,
    ink: &Ink,
    orientations: &[(Affine, Vec<Word>)],
    words: Option<&[String]>,
    reading: &mut Reading,
) {
    if ink.pictures.iter().any(|picture| picture.pixels > PICTURE_PIXELS) {
        let limit = PICTURE_PIXELS / 1_000_000;
        return reading.problems.push(format!("it has a picture past the limit of {limit} megapixels"));
    }
    let turn = orientations.first().map_or(Affine::IDENTITY, |&(turn, _)| turn);
    if reading.views.is_empty() {
        reading.views.push(View { page: ink.page, ..View::default() });
    }
    let view = &mut reading.views[0];
    let read = |region: &Placed| read_region(page, region, turn, &view.phrases, words);

    // On a page of prose, a screenshot of a terminal or a passage in a typewriter font may pass for a grid.
    let is_wordy = view.phrases.iter().flat_map(|phrase| around::terms(&phrase.text)).count() > WORDY_PAGE;
    let is_credible = |block: &Block| {
        let (is_full, is_evident) = (block.table.density() == 1.0, block.table.is_evident());
        has_list(block) || if is_wordy { is_full && is_evident } else { is_full || is_evident }
    };

    let pictures = large_pictures(ink);
    let mut blocks: Vec<Block> = pictures.iter().filter_map(|picture| read(picture).ok()).filter(is_credible).collect();
    let has_hidden_text = has_hidden_text(ink, orientations);
    let lacks_list = |block: &Block| block.words.is_empty() && (pictures.len() > 1 || has_hidden_text);
    if (blocks.is_empty() && has_hidden_text) || matches!(&blocks[..], [only] if lacks_list(only)) {
        let whole = read(&Placed { area: ink.page, pixels: PAGE_PIXELS as u64 }).ok();
        if let Some(whole) = whole.filter(|whole| has_list(whole) || (blocks.is_empty() && is_credible(whole))) {
            blocks = vec![whole];
        }
    }
    if blocks.is_empty() && (has_hidden_text || !pictures.is_empty()) {
        reading.problems.push(NOTHING_PICTURED.into());
    }
    view.blocks.append(&mut blocks);
}

/// Whether most of the block's longer words turn up in it.
fn has_list(block: &Block) -> bool {
    let is_telling = |word: &&String| word.chars().count() >= around::TELLING_LETTERS;
    let words: Vec<String> = block.words.iter().filter(is_telling).cloned().collect();
    block.table.grid().is_some_and(|grid| around::count_found(&words, &grid) * 2 > words.len())
}

/// Gives a lone grid in text the list that is pictured beside it, if the text has none.
pub(super) fn read_list<'a>(page: &'a Page<'a>, ink: &Ink, orientations: &[(Affine, Vec<Word>)], view: &mut View) {
    let mut evident = view.blocks.iter_mut().filter(|block| block.is_evident);
    let (Some(block), None) = (evident.next(), evident.next()) else { return };
    let may_hide_list = !large_pictures(ink).is_empty() || ink.outlines >= FEWEST_LIST_OUTLINES;
    let is_affordable = ink.pictures.iter().all(|picture| picture.pixels <= PICTURE_PIXELS);
    let Some(grid) = block.table.grid().filter(|_| may_hide_list && is_affordable) else { return };
    let phrases: Vec<&Span> = view.phrases.iter().collect();
    if around::evidence(&phrases, &grid).into_iter().any(|letters| letters >= around::TELLING_LETTERS) {
        return;
    }
    let whole = Placed { area: ink.page, pixels: PAGE_PIXELS as u64 };
    if let Ok(pictured) = read_region(page, &whole, orientations[0].0, &[], None)
        && around::count_found(&pictured.words, &grid) * 2 > pictured.words.len()
    {
        block.words = pictured.words;
        block.notes.push("the list was read from a picture, so it may have slips".into());
    }
}

/// Whether enough is drawn that is not text, or is text that makes no words, to hide a grid.
fn has_hidden_text(ink: &Ink, orientations: &[(Affine, Vec<Word>)]) -> bool {
    let words = || orientations.iter().flat_map(|(_, words)| words);
    let unknown = words().flat_map(|word| &word.letters).filter(|letter| letter.text == "\u{fffd}").count();
    // A font may name the wrong characters for its letters, and a playful grid may turn each letter its own way.
    let (upright, turned) = orientations.split_at(orientations.len().min(1));
    let signs = upright.iter().flat_map(|(_, words)| words).filter(|word| !word.text().contains(char::is_alphanumeric));
    let strays = signs.chain(turned.iter().flat_map(|(_, words)| words)).filter(|word| word.letters.len() == 1);
    let strays: Vec<String> = strays.map(Word::text).collect();
    let are_varied = strays.iter().collect::<HashSet<_>>().len() >= 10;
    ink.has_unreadable_font
        || ink.outlines.max(ink.pictures.len()).max(unknown) >= FEWEST_CELLS
        || (are_varied && strays.len() >= FEWEST_CELLS && strays.len() * 4 > words().count())
}

/// The pictures that might hold a grid, top to bottom. Strips that abut, and layers that coincide, make one.
fn large_pictures(ink: &Ink) -> Vec<Placed> {
    let mut joined: Vec<Placed> = Vec::new();
    for &Placed { area, pixels } in &ink.pictures {
        let meets = |other: &&mut Placed| {
            let as_wide = (other.area.x0 - area.x0).abs() < 1.0 && (other.area.x1 - area.x1).abs() < 1.0;
            as_wide && other.area.inflate(0.0, 1.0).overlaps(area)
        };
        match joined.last_mut().filter(meets) {
            Some(other) => {
                let density = (other.pixels as f64 / other.area.area()).max(pixels as f64 / area.area());
                other.area = other.area.union(area);
                other.pixels = (density * other.area.area()) as u64;
            }
            None => joined.push(Placed { area, pixels }),
        }
    }
    joined.retain(|picture| picture.area.size().min_side() >= SMALLEST_PICTURE);
    joined.sort_by(|a, b| b.area.area().total_cmp(&a.area.area()));
    joined.truncate(MOST_PICTURES);
    joined.sort_by_key(|picture| ((picture.area.y0 / SMALLEST_PICTURE) as i64, picture.area.x0 as i64));
    joined
}

fn read_region<'a>(
    page: &'a Page<'a>,
    region: &Placed,
    turn: Affine,
    phrases: &[Span],
    words: Option<&[String]>,
) -> Result<Block, Error> {
    let area = turn.transform_rect_bbox(region.area);
    // A picture of few pixels may be a mere backdrop to finer things.
    let scale = ((region.pixels as f64).min(MOST_PIXELS) / area.area()).sqrt();
    let scale = if scale < 0.5 { (PAGE_PIXELS / 2.0 / area.area()).sqrt() } else { scale };
    let image = render(page, turn, area, scale);
    let mut scanned = read_image(image.clone(), words)?;
    if words.is_none() {
        // A list in text is exact, so it replaces the pictured one, and can settle doubtful letters.
        let grid = &scanned.puzzle.grid;
        let listed = around::list(&phrases.iter().collect::<Vec<_>>(), grid);
        if around::count_found(&listed, grid) * 2 > listed.len().max(scanned.puzzle.words.len()) {
            scanned = read_image(image, Some(&listed))?;
        }
    }
    let Scanned { puzzle, picture } = scanned;
    Ok(Block {
        table: Table::of(&puzzle.grid),
        area,
        source: Source::Picture,
        is_evident: true,
        title: puzzle.title,
        words: puzzle.words,
        notes: puzzle.notes,
        picture,
        ..Block::default()
    })
}

/// An area of the turned page, on white, at so many pixels a point.
fn render<'a>(page: &'a Page<'a>, turn: Affine, area: Rect, scale: f64) -> DynamicImage {
    let pixels = |points: f64| (points * scale).round().clamp(1.0, 16_000.0) as u16;
    let (width, height) = (pixels(area.width()), pixels(area.height()));
    let fit = Affine::scale_non_uniform(f64::from(width) / area.width(), f64::from(height) / area.height());
    let transform = fit * Affine::translate(-area.origin().to_vec2()) * turn * page.initial_transform(true).to_kurbo();
    let mut context = RenderContext::new(width, height);
    let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
    render_into(page, &RenderCache::new(), &InterpreterSettings::default(), &settings, &mut context, transform);
    context.flush();
    let mut pixmap = Pixmap::new(width, height);
    let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..RasterizerSettings::default() };
    context.render_with(&mut pixmap, &mut Resources::default(), on_white);
    let image = RgbaImage::from_raw(width.into(), height.into(), pixmap.data_as_u8_slice().to_vec());
    DynamicImage::from(image.expect("a pixmap has four bytes a pixel")).into_rgb8().into()
}
