//! Records what a page visibly draws: its glyphs, its pictures, and signs of text that cannot be had as text.
//!
//! Measures are in points from the top left corner of the page as it is displayed. Text that a person cannot see is
//! left out: clipped, transparent, white on white, or the unreliable layer that scanners lay over a picture.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::font::{Glyph as FontGlyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, InterpreterWarning, Paint, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::{self, Dict};
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

/// A small file can draw without end, through forms that draw each other. A ruled grid of 300 × 300 takes half this.
const MOST_STEPS: usize = 400_000;
const UNITS_PER_EM: f64 = 1000.0;
/// How many of the latest fills are searched for the ground under a white glyph.
const GROUNDS_SEARCHED: usize = 20_000;

#[derive(Default)]
pub(super) struct Ink {
    pub page: Rect,
    /// In the order of drawing.
    pub marks: Vec<Mark>,
    pub pictures: Vec<Placed>,
    /// How many shapes there are that might be letters drawn as outlines.
    pub outlines: usize,
    /// Each alternate text, and the text that is drawn for it.
    pub labels: Vec<(String, String)>,
    pub has_unreadable_font: bool,
}

/// One glyph, in any orientation.
pub(super) struct Mark {
    /// U+FFFD if the font does not say.
    pub text: String,
    pub origin: Point,
    /// The direction of its baseline, clockwise from east.
    pub degrees: i32,
    pub advance: f64,
    pub size: f64,
}

pub(super) struct Placed {
    pub area: Rect,
    pub pixels: u64,
}

pub(super) fn record<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Ink {
    let (width, height) = page.render_dimensions();
    let area = Rect::new(0.0, 0.0, width.into(), height.into());
    let font_failed = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&font_failed);
    let warn = move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed);
    };
    let settings = InterpreterSettings { warning_sink: Arc::new(warn), ..InterpreterSettings::default() };
    let mut context = Context::new(page.initial_transform(true).to_kurbo(), area, cache, page.xref(), settings);
    let mut recorder = Recorder { ink: Ink { page: area, ..Ink::default() }, ..Recorder::default() };
    interpret_page(page, &mut context, &mut recorder);
    Ink { has_unreadable_font: font_failed.load(Ordering::Relaxed), ..recorder.ink }
}

#[derive(Default)]
struct Recorder {
    ink: Ink,
    clips: Vec<Rect>,
    /// The areas filled so far, and whether with white.
    grounds: Vec<(Rect, bool)>,
    /// For each open span of marked content, whether it has a label.
    spans: Vec<bool>,
    steps: usize,
}

impl Recorder {
    fn step(&mut self) {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            // The only way to stop the interpreter. Unlike a panic, it prints nothing.
            std::panic::resume_unwind(Box::new(()));
        }
    }

    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.ink.page)
    }

    fn shows(&self, centre: Point, paint: &Paint, mode: &DrawMode) -> bool {
        let on_colour = || {
            let mut latest = self.grounds.iter().rev().take(GROUNDS_SEARCHED);
            latest.any(|&(area, white)| !white && area.contains(centre))
        };
        let has_ink = match (mode, rgba(paint)) {
            (DrawMode::Invisible, _) | (DrawMode::Fill(_), [.., 0]) => false,
            (DrawMode::Fill(_), colour) if is_white(colour) => on_colour(),
            _ => true,
        };
        has_ink && self.clip().contains(centre)
    }
}

fn rgba(paint: &Paint) -> [u8; 4] {
    match paint {
        Paint::Color(colour) => colour.to_rgba().to_rgba8(),
        Paint::Pattern(_) => [0, 0, 0, 255],
    }
}

fn is_white(colour: [u8; 4]) -> bool {
    colour[..3].iter().all(|&channel| channel > 252)
}

fn text_of(glyph: &FontGlyph) -> String {
    let text = match glyph.as_unicode() {
        Some(BfString::Char(character)) => character.into(),
        Some(BfString::String(text)) => text,
        None => String::new(),
    };
    let is_meaningless = |c: char| c.is_control() || matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    let is_blank = || matches!(glyph, FontGlyph::Outline(glyph) if glyph.outline().is_empty());
    if !text.is_empty() && !text.contains(is_meaningless) {
        text
    } else if is_blank() {
        " ".into()
    } else {
        char::REPLACEMENT_CHARACTER.into()
    }
}

fn advance_of(glyph: &FontGlyph) -> f64 {
    match glyph {
        FontGlyph::Outline(glyph) => glyph.advance_width().map_or_else(|| glyph.outline().bounding_box().x1, f64::from),
        FontGlyph::Type3(glyph) => glyph.advance_width().map_or(UNITS_PER_EM / 2.0, f64::from),
    }
}

fn alternate_text(properties: &Dict) -> Option<String> {
    let text = properties.get::<object::String>(b"Alt")?;
    Some(encoding_rs::WINDOWS_1252.decode(text.as_bytes()).0.into_owned())
}

impl<'a> Device<'a> for Recorder {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run.glyphs() {
            self.step();
            let transform = props.transform * glyph.transform();
            let [a, b, ..] = transform.as_coeffs();
            let (along, advance) = (Vec2::new(a, b), advance_of(glyph));
            let size = transform.determinant().abs() / along.length() * UNITS_PER_EM;
            let centre = transform * Point::new(advance / 2.0, UNITS_PER_EM / 3.0);
            if !(size.is_finite() && size > 0.1 && self.shows(centre, &props.paint, mode)) {
                continue;
            }
            let text = text_of(glyph);
            if let (Some(true), Some((_, drawn))) = (self.spans.last(), self.ink.labels.last_mut()) {
                drawn.push_str(&text);
            }
            let degrees = (along.angle().to_degrees().round() as i32).rem_euclid(360);
            let (origin, advance) = (transform * Point::ZERO, advance.abs() * along.length());
            self.ink.marks.push(Mark { text, origin, degrees, advance, size });
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.step();
        let area = props.transform.transform_rect_bbox(path.control_box());
        if !matches!(mode, DrawMode::Stroke(_)) {
            self.grounds.push((area, is_white(rgba(&props.paint))));
            // A rule or a box has fewer corners than most letters. One path may hold a whole row of them.
            self.ink.outlines += path.subpaths().filter(|contour| contour.len() > 6).count();
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.step();
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let area = Affine::transform_rect_bbox(props.transform, pixels);
        let shown = area.intersect(self.clip());
        if shown.area() > 0.0 {
            self.grounds.push((shown, false));
            self.ink.pictures.push(Placed { area: shown, pixels: (pixels.area() * shown.area() / area.area()) as u64 });
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.step();
        self.clips.push(self.clip().intersect(clip.path.control_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {
        self.step();
    }

    fn pop_transparency_group(&mut self) {}

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        self.step();
        let label = properties.and_then(alternate_text);
        self.spans.push(label.is_some());
        self.ink.labels.extend(label.map(|label| (label, String::new())));
    }

    fn end_marked_content(&mut self) {
        self.spans.pop();
    }
}
