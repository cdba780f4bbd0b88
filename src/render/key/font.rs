//! The built-in font: which glyphs draw a text, how wide it is, and where it breaks into lines.
//!
//! All measures are in ems, with y upwards.

use std::ops::Range;
use std::sync::LazyLock;

use kurbo::{BezPath, Rect};
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::{GlyphMetrics, Metrics};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

pub(super) const UNITS_PER_EM: f64 = 2048.0;
pub(super) const CAP_HEIGHT: f64 = 0.729;
const X_HEIGHT: f64 = 0.56;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Face {
    Regular,
    Bold,
}

/// One character, placed.
pub(super) struct Glyph {
    /// `None` if the font lacks the character.
    pub id: Option<u32>,
    pub bytes: Range<usize>,
    pub advance: f64,
    /// From the pen to the glyph's origin.
    pub offset: (f64, f64),
}

struct Tables {
    font: FontRef<'static>,
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
}

impl Face {
    pub const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => include_bytes!("../../../assets/fonts/DejaVuSans.ttf"),
            Self::Bold => include_bytes!("../../../assets/fonts/DejaVuSans-Bold.ttf"),
        }
    }

    /// Its PostScript name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Regular => "DejaVuSans",
            Self::Bold => "DejaVuSans-Bold",
        }
    }

    /// The box that holds every glyph.
    pub fn bounds(self) -> Rect {
        let bounds = self.metrics().bounds.expect("the built-in font is sound");
        Rect::new(bounds.x_min.into(), bounds.y_min.into(), bounds.x_max.into(), bounds.y_max.into())
    }

    /// The top and the bottom of a line, from its baseline.
    pub fn ascent_and_descent(self) -> (f64, f64) {
        let Metrics { ascent, descent, .. } = self.metrics();
        (ascent.into(), descent.into())
    }

    fn metrics(self) -> Metrics {
        self.tables().font.metrics(Size::new(1.0), LocationRef::default())
    }

    fn tables(self) -> &'static Tables {
        static TABLES: LazyLock<[Tables; 2]> = LazyLock::new(|| {
            Face::ALL.map(|face| {
                let font = FontRef::new(face.file()).expect("the built-in font is sound");
                let metrics = font.glyph_metrics(Size::new(1.0), LocationRef::default());
                Tables { characters: font.charmap(), metrics, font }
            })
        });
        &TABLES[self as usize]
    }

    /// A glyph for each character. A combining accent is centred on its letter, and lifted clear of a tall one.
    pub fn glyphs(self, text: &str) -> impl Iterator<Item = Glyph> {
        let Tables { characters, metrics, .. } = self.tables();
        let (mut letter_width, mut letter_top) = (0.0, X_HEIGHT);
        text.char_indices().map(move |(start, character)| {
            let id = characters.map(character);
            let guess = || character.width().unwrap_or(0) as f64 * 0.55;
            let advance = id.and_then(|id| metrics.advance_width(id)).map_or_else(guess, f64::from);
            let mut offset = (0.0, 0.0);
            match id.and_then(|id| metrics.bounds(id)) {
                Some(ink) if advance == 0.0 => {
                    offset.0 = -(letter_width + f64::from(ink.x_min + ink.x_max)) / 2.0;
                    if f64::from(ink.y_min) > X_HEIGHT / 2.0 {
                        offset.1 = letter_top - X_HEIGHT;
                        letter_top = f64::from(ink.y_max) + offset.1;
                    }
                }
                Some(ink) => (letter_width, letter_top) = (advance, f64::from(ink.y_max).max(X_HEIGHT)),
                None => {}
            }
            Glyph { id: id.map(GlyphId::to_u32), bytes: start..start + character.len_utf8(), advance, offset }
        })
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|glyph| glyph.advance).sum()
    }

    /// The text in lines no wider than `width`, broken at spaces where it can be.
    pub fn wrap(self, text: &str, width: f64) -> Vec<&str> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let mut used = 0.0;
            let overflow = rest.grapheme_indices(true).find(|&(at, letter)| {
                used += self.width(letter);
                at > 0 && used > width + 1e-6
            });
            let end = match overflow {
                None => rest.len(),
                Some((at, " ")) => at,
                Some((at, _)) => rest[..at].rfind(' ').unwrap_or(at),
            };
            lines.push(rest[..end].trim_end());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// A glyph's shape, in [`UNITS_PER_EM`].
    pub fn outline(self, id: u32) -> BezPath {
        let mut pen = Pen(BezPath::new());
        if let Some(glyph) = self.tables().font.outline_glyphs().get(GlyphId::new(id)) {
            glyph.draw(Size::unscaled(), &mut pen).expect("the built-in font is sound");
        }
        pen.0
    }
}

/// The text with its accents composed, and without the characters that neither PDF nor XML can carry.
pub(super) fn printable(text: &str) -> String {
    let replace = |character: char| match character {
        '\u{ad}' | '\u{2060}' | '\u{feff}' => None,
        _ if character.is_whitespace() => Some(' '),
        '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(character),
    };
    text.nfc().filter_map(replace).collect()
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
