//! What a font says of a glyph, and how bold its outline is, since fonts need not say that. Each is looked up once.

use foldhash::HashMap;
use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};
use kurbo::{Affine, BezPath, Shape as _};
use smol_str::SmolStr;

use super::Contour;
use super::recorder::{Steps, UNITS_PER_EM};

/// A glyph, wherever it is drawn.
#[derive(Clone)]
pub(super) struct GlyphInfo {
    /// U+FFFD if the font does not say.
    pub text: SmolStr,
    pub advance: f64,
    /// The mean thickness of its strokes, in ems; 0 if it has no outline.
    pub weight: f64,
}

/// The glyphs that were met so far. Two codes may share an outline, and stand for different letters.
#[derive(Default)]
pub(super) struct GlyphCache(HashMap<(u128, u32), GlyphInfo>);

impl GlyphCache {
    pub fn of<'a>(&mut self, glyph: &Glyph<'a>, paint: &Paint<'a>, steps: &mut Steps) -> &GlyphInfo {
        let outline = match glyph {
            Glyph::Outline(glyph) => glyph.identifier().cache_key(),
            Glyph::Type3(glyph) => glyph.cache_key(),
        };
        let new =
            || GlyphInfo { text: text_of(glyph), advance: advance_of(glyph), weight: weight_of(glyph, paint, steps) };
        self.0.entry((outline, glyph.char_code())).or_insert_with(new)
    }
}

fn text_of(glyph: &Glyph) -> SmolStr {
    let named = match glyph.as_unicode() {
        Some(BfString::Char(character)) => SmolStr::new(character.encode_utf8(&mut [0; 4])),
        Some(BfString::String(text)) => text.into(),
        None => SmolStr::default(),
    };
    let is_blank = || matches!(glyph, Glyph::Outline(glyph) if glyph.outline().is_empty());
    legible(named).unwrap_or_else(|| if is_blank() { " ".into() } else { "\u{fffd}".into() })
}

/// The text that a font gives for a glyph, if it means the same in any font.
fn legible(text: SmolStr) -> Option<SmolStr> {
    /// The private codes of the dots, squares, diamonds, arrows and ticks that word processors take from the fonts
    /// Symbol and Wingdings.
    const SYMBOL_BULLETS: [char; 10] = [
        '\u{f06e}', '\u{f06f}', '\u{f071}', '\u{f075}', '\u{f076}', '\u{f0a7}', '\u{f0a8}', '\u{f0b7}', '\u{f0d8}',
        '\u{f0fc}',
    ];
    if text.strip_prefix(SYMBOL_BULLETS) == Some("") {
        return Some("•".into());
    }
    let is_private = |c: char| matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    Some(text).filter(|text| !text.is_empty() && !text.contains(char::is_control) && !text.contains(is_private))
}

fn advance_of(glyph: &Glyph) -> f64 {
    match glyph {
        Glyph::Outline(glyph) => glyph.advance_width().map_or_else(|| glyph.outline().bounding_box().x1, f64::from),
        Glyph::Type3(glyph) => glyph.advance_width().map_or(UNITS_PER_EM / 2.0, f64::from),
    }
}

fn weight_of<'a>(glyph: &Glyph<'a>, paint: &Paint<'a>, steps: &mut Steps) -> f64 {
    let mut gauge = Gauge { area: 0.0, perimeter: 0.0, steps };
    match glyph {
        Glyph::Outline(glyph) => gauge.add(&glyph.outline(), Affine::IDENTITY),
        Glyph::Type3(glyph) => glyph.interpret(&mut gauge, Affine::IDENTITY, Affine::IDENTITY, paint),
    }
    // A long stroke's area is its thickness times half its perimeter.
    2.0 * gauge.area / gauge.perimeter.max(1.0) / UNITS_PER_EM
}

/// Adds up a glyph's outlines. It is a device, since a Type 3 glyph is drawn as a page is.
struct Gauge<'s> {
    area: f64,
    perimeter: f64,
    steps: &'s mut Steps,
}

impl Gauge<'_> {
    fn add(&mut self, path: &BezPath, transform: Affine) {
        let contours = Contour::all_of(path, transform);
        self.area += contours.iter().map(Contour::signed_area).sum::<f64>().abs();
        self.perimeter += contours.iter().flat_map(Contour::sides).map(|side| side.length()).sum::<f64>();
    }
}

impl<'a> Device<'a> for Gauge<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, _: &DrawMode) {
        self.steps.take();
        self.add(path, props.transform);
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.steps.take();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn draw_glyph_run(&mut self, _: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {}

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_private_codes_only_bullets_are_legible() {
        assert_eq!(legible("\u{f0b7}".into()).as_deref(), Some("•"));
        assert_eq!(legible("\u{f041}".into()), None);
        assert_eq!(legible("A".into()).as_deref(), Some("A"));
    }
}
