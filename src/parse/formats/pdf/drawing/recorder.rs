//! Follows a page's instructions, and records what they draw. What is clipped away or transparent is left out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image, ImageDrawProps, InterpreterSettings,
    InterpreterWarning, Paint, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::{self, Dict};
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _, Vec2};

use super::glyph_cache::GlyphCache;
use super::{Cache, Colour, Contour, Drawing, Glyph, Look, PlacedPicture, Shape};

pub(super) const UNITS_PER_EM: f64 = 1000.0;
/// A small file can draw without end, through forms that draw each other. A ruled grid of 300 × 300 takes half this.
const MOST_STEPS: usize = 400_000;
/// Past so many parts of paths, a page is artwork, and only the bounds of its further shapes are kept.
const MOST_PATH_ELEMENTS: usize = 1_000_000;
/// In points. No smaller text can be read.
const SMALLEST_TYPE: f64 = 0.1;
/// What is no more opaque than this cannot be seen.
const FAINTEST: f32 = 0.01;
/// A rule or a box has no more parts than this, and most letters have.
const PARTS_OF_BOX: usize = 6;
/// A clip that fills this share of its bounds is a rectangle.
const RECTANGULAR: f64 = 0.999;

pub(super) fn record<'a>(page: &Page<'a>, cache: &mut Cache<'a>) -> Drawing {
    let (width, height) = page.render_dimensions();
    let paper = Rect::new(0.0, 0.0, width.into(), height.into());
    let font_failed = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&font_failed);
    let warn = move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed);
    };
    let settings = InterpreterSettings { warning_sink: Arc::new(warn), ..InterpreterSettings::default() };
    let transform = page.initial_transform(true).to_kurbo();
    let mut context = Context::new(transform, paper, &cache.interpreter, page.xref(), settings);
    let mut recorder = Recorder {
        drawing: Drawing { paper, ..Drawing::default() },
        glyph_cache: &mut cache.glyph_cache,
        clips: Vec::new(),
        groups: Vec::new(),
        spans: Vec::new(),
        steps: Steps(0),
        path_elements: 0,
    };
    interpret_page(page, &mut context, &mut recorder);
    Drawing { has_unreadable_font: font_failed.load(Ordering::Relaxed), ..recorder.drawing }
}

/// Counts a page's instructions, and gives up on one that has too many.
pub(super) struct Steps(usize);

impl Steps {
    pub fn take(&mut self) {
        self.0 += 1;
        if self.0 > MOST_STEPS {
            // The only way to stop the interpreter. Unlike a panic, it prints nothing.
            std::panic::resume_unwind(Box::new(()));
        }
    }
}

#[derive(Clone, Copy)]
struct Clip {
    bounds: Rect,
    is_rectangle: bool,
}

/// How something is laid over what is there.
#[derive(Clone, Copy)]
struct Blend {
    opacity: f32,
    /// A mask or a blend mode may let anything show through.
    is_plain: bool,
}

impl Blend {
    fn new(opacity: f32, mask: Option<&SoftMask>, mode: BlendMode) -> Self {
        Self { opacity, is_plain: mask.is_none() && mode == BlendMode::Normal }
    }
}

struct Recorder<'c> {
    drawing: Drawing,
    glyph_cache: &'c mut GlyphCache,
    clips: Vec<Clip>,
    /// The open transparency groups, each combined with those around it.
    groups: Vec<Blend>,
    /// For each open span of marked content, the alternate text that holds in it.
    spans: Vec<Option<usize>>,
    steps: Steps,
    path_elements: usize,
}

impl Recorder<'_> {
    fn clip(&self) -> Clip {
        self.clips.last().copied().unwrap_or(Clip { bounds: self.drawing.paper, is_rectangle: true })
    }

    fn within_groups(&self, blend: Blend) -> Blend {
        let Some(group) = self.groups.last() else { return blend };
        Blend { opacity: group.opacity * blend.opacity, is_plain: group.is_plain && blend.is_plain }
    }

    /// The colour and the blend of what is about to be drawn, unless it cannot be seen.
    fn visible_paint(&self, props: &DrawProps, mode: &DrawMode) -> Option<(Option<Colour>, Blend)> {
        let (colour, opacity) = match &props.paint {
            Paint::Color(colour) => {
                let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
                (Some(Colour([red, green, blue])), f32::from(alpha) / 255.0)
            }
            Paint::Pattern(_) => (None, 1.0),
        };
        let blend = self.within_groups(Blend::new(opacity, props.soft_mask.as_ref(), props.blend_mode));
        (blend.opacity > FAINTEST && !matches!(mode, DrawMode::Invisible)).then_some((colour, blend))
    }

    fn is_opaque(&self, blend: Blend) -> bool {
        blend.opacity >= 1.0 && blend.is_plain && self.clip().is_rectangle
    }

    /// Adds the shape, whose area is not yet clipped.
    fn add_shape(&mut self, shape: Shape) {
        let clip = self.clip().bounds;
        if clip.overlaps(shape.area) {
            self.drawing.shapes.push(Shape { area: shape.area.intersect(clip), ..shape });
        }
    }
}

/// A rectangle that is filled with something unknown.
fn patch(area: Rect, transform: Affine) -> Shape {
    Shape {
        contours: Contour::all_of(&area.to_path(0.0), transform),
        area: transform.transform_rect_bbox(area),
        colour: None,
        stroke: None,
        is_even_odd: false,
        is_opaque: false,
        is_picture: false,
    }
}

/// The width of the pen on the page, if the mode has one.
fn pen_width(mode: &DrawMode, transform: Affine) -> Option<f64> {
    let (DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen)) = mode else { return None };
    Some(f64::from(pen.line_width) * transform.determinant().abs().sqrt())
}

fn alternate_text(properties: &Dict) -> Option<String> {
    let text = properties.get::<object::String>(b"Alt")?;
    Some(encoding_rs::WINDOWS_1252.decode(text.as_bytes()).0.into_owned())
}

fn has_transparent_pixels(image: &Image) -> bool {
    let Image::Raster(image) = image else { return true };
    ["SMask", "Mask", "SMaskInData"].into_iter().any(|key| image.stream().dict().contains_key(key))
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        run.glyphs().iter().for_each(|_| self.steps.take());
        let Some((colour, _)) = self.visible_paint(&props, mode) else { return };
        let pen_width = pen_width(mode, props.transform).unwrap_or(0.0);
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let [a, b, ..] = transform.as_coeffs();
            let info = self.glyph_cache.of(glyph, &props.paint, &mut self.steps).clone();
            let (along, advance) = (Vec2::new(a, b), info.advance);
            let size = transform.determinant().abs() / along.length() * UNITS_PER_EM;
            let centre = transform * Point::new(advance / 2.0, super::CAP_HEIGHT * UNITS_PER_EM / 2.0);
            if !(size.is_finite() && size > SMALLEST_TYPE && self.clip().bounds.contains(centre)) {
                continue;
            }
            let weight = info.weight + pen_width / size;
            self.drawing.glyphs.push(Glyph {
                text: info.text,
                origin: transform * Point::ZERO,
                degrees: (along.angle().to_degrees().round() as i32).rem_euclid(360),
                advance: advance.abs() * along.length(),
                size,
                look: Look { colour, weight },
                alternate_text: self.spans.last().copied().flatten(),
                shapes_below: self.drawing.shapes.len(),
            });
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.steps.take();
        let Some((colour, blend)) = self.visible_paint(&props, mode) else { return };
        let fill_rule = match mode {
            DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) => Some(*rule),
            _ => None,
        };
        if fill_rule.is_some() {
            let contours = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
            self.drawing.letter_like_contours += contours.filter(|contour| contour.len() > PARTS_OF_BOX).count();
        }
        self.path_elements += path.elements().len();
        if self.path_elements > MOST_PATH_ELEMENTS {
            return self.add_shape(patch(path.control_box(), props.transform));
        }
        let (area, is_opaque) = (props.transform.transform_rect_bbox(path.control_box()), self.is_opaque(blend));
        let is_even_odd = fill_rule == Some(FillRule::EvenOdd);
        let pens = fill_rule.map(|_| None).into_iter().chain(pen_width(mode, props.transform).map(Some));
        for stroke in pens {
            let (contours, area) = (Contour::all_of(path, props.transform), area.inset(stroke.unwrap_or(0.0) / 2.0));
            let is_opaque = is_opaque && colour.is_some();
            self.add_shape(Shape { contours, area, colour, stroke, is_even_odd, is_opaque, is_picture: false });
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.steps.take();
        let blend = self.within_groups(Blend::new(1.0, props.soft_mask.as_ref(), props.blend_mode));
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let whole = patch(pixels, props.transform);
        let shown = whole.area.intersect(self.clip().bounds);
        if blend.opacity <= FAINTEST || !shown.area().is_normal() {
            return;
        }
        let pixels = (pixels.area() * shown.area() / whole.area.area()) as u64;
        self.drawing.pictures.push(PlacedPicture { area: shown, pixels });
        let stream = match &image {
            Image::Raster(image) => image.stream(),
            Image::Stencil(image) => image.stream(),
        };
        let masks = ["SMask", "Mask"].into_iter().filter_map(|key| Some(stream.dict().get_ref(key)?.into()));
        self.drawing.picture_streams.extend(masks.chain(stream.dict().obj_id()));
        let is_opaque = self.is_opaque(blend) && !has_transparent_pixels(&image);
        self.add_shape(Shape { is_opaque, is_picture: true, ..whole });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.steps.take();
        let (outer, bounds) = (self.clip(), clip.path.control_box());
        let is_rectangle = outer.is_rectangle && clip.path.area().abs() >= RECTANGULAR * bounds.area();
        let has_hole = clip.path.elements().len() > PARTS_OF_BOX;
        self.clips.push(Clip { bounds: outer.bounds.intersect(bounds), is_rectangle: is_rectangle && !has_hole });
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, opacity: f32, mask: Option<SoftMask<'a>>, mode: BlendMode) {
        self.steps.take();
        self.groups.push(self.within_groups(Blend::new(opacity, mask.as_ref(), mode)));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.steps.take();
        let text = properties.and_then(alternate_text);
        self.spans.push(text.is_some().then_some(self.drawing.alternate_texts.len()));
        self.drawing.alternate_texts.extend(text);
    }

    fn end_marked_content(&mut self) {
        self.spans.pop();
    }
}
