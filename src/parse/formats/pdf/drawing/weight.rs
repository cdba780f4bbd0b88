//! Measures how bold a glyph is from its outline, since fonts need not say.

use foldhash::HashMap;
use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};
use kurbo::{Affine, BezPath};

use super::Contour;
use super::recorder::{Steps, UNITS_PER_EM};

/// The weights of the glyphs that were met so far.
#[derive(Default)]
pub(super) struct Weights(HashMap<u128, f64>);

impl Weights {
    /// The mean thickness of the glyph's strokes, in ems; 0 if it has no outline.
    pub fn of<'a>(&mut self, glyph: &Glyph<'a>, paint: &Paint<'a>, steps: &mut Steps) -> f64 {
        let key = match glyph {
            Glyph::Outline(glyph) => glyph.identifier().cache_key(),
            Glyph::Type3(glyph) => glyph.cache_key(),
        };
        *self.0.entry(key).or_insert_with(|| {
            let mut gauge = Gauge { area: 0.0, perimeter: 0.0, steps };
            match glyph {
                Glyph::Outline(glyph) => gauge.add(&glyph.outline(), Affine::IDENTITY),
                Glyph::Type3(glyph) => glyph.interpret(&mut gauge, Affine::IDENTITY, Affine::IDENTITY, paint),
            }
            // A long stroke's area is its thickness times half its perimeter.
            2.0 * gauge.area / gauge.perimeter.max(1.0) / UNITS_PER_EM
        })
    }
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
