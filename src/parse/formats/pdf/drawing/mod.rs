//! What a page visibly draws: its glyphs, shapes and pictures.
//!
//! The [`recorder`] follows the page's instructions, and [`visibility`] then takes out the glyphs that a person could
//! not see. Measures are in points from the top left corner of the page as it is displayed.

mod glyph_cache;
mod recorder;
mod shape;
mod visibility;

use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::object::ObjectIdentifier;
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, Point, Rect};
use smol_str::SmolStr;

use self::glyph_cache::GlyphCache;
pub(super) use self::shape::{Colour, Contour, Shape};
use crate::parse::note::PdfNote;

/// The height of a capital in most faces, in ems.
pub(super) const CAP_HEIGHT: f64 = 0.7;

/// What one thread learns of a file's fonts, and uses again on its next page.
#[derive(Default)]
pub(super) struct Cache<'a> {
    interpreter: InterpreterCache<'a>,
    glyph_cache: GlyphCache,
}

#[derive(Default)]
pub(super) struct Drawing {
    pub paper: Rect,
    /// In the order of drawing, as are the shapes.
    pub glyphs: Vec<Glyph>,
    /// The glyphs that a picture was drawn over, as a scanner does with the text that it has recognised.
    pub text_layer: Vec<Glyph>,
    pub shapes: Vec<Shape>,
    pub pictures: Vec<PlacedPicture>,
    /// The streams that hold the pictures' pixels.
    pub picture_streams: Vec<ObjectIdentifier>,
    pub alternate_texts: Vec<String>,
    /// How many contours might be letters that are drawn as shapes.
    pub letter_like_contours: usize,
    pub has_unreadable_font: bool,
}

/// One glyph, in any direction.
#[derive(Clone)]
pub(super) struct Glyph {
    /// U+FFFD if the font does not say.
    pub text: SmolStr,
    pub origin: Point,
    /// The direction of its baseline, clockwise from east.
    pub degrees: i32,
    pub advance: f64,
    pub size: f64,
    pub look: Look,
    /// Which of the page's alternate texts stands for it.
    pub alternate_text: Option<usize>,
    /// How many shapes were drawn before it.
    shapes_below: usize,
}

/// What may set a letter apart from its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Look {
    /// `None` for a pattern or a gradient.
    pub colour: Option<Colour>,
    /// The mean thickness of its strokes, in ems.
    pub weight: f64,
}

#[derive(Clone, Copy)]
pub(super) struct PlacedPicture {
    pub area: Rect,
    pub pixels: u64,
}

impl Glyph {
    /// A point so many advances along its baseline, and so many heights of a capital above it.
    fn point(&self, along: f64, up: f64) -> Point {
        let turn = Affine::rotate(f64::from(self.degrees).to_radians());
        self.origin + (turn * Point::new(along * self.advance, -up * CAP_HEIGHT * self.size)).to_vec2()
    }

    fn centre(&self) -> Point {
        self.point(0.5, 0.5)
    }
}

pub(super) fn record<'a>(page: &Page<'a>, cache: &mut Cache<'a>) -> Result<Drawing, PdfNote> {
    let mut drawing = recorder::record(page, cache);
    visibility::remove_unseen(&mut drawing)?;
    Ok(drawing)
}
