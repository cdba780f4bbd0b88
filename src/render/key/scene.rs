//! Pages of placed shapes and text: all that a writer has to know.
//!
//! Measures are in points from a page's top left corner. Later items are drawn over earlier ones. All ink is grey,
//! so a key loses nothing on a black-and-white printer.

use kurbo::{BezPath, Point, Shape, Size};

use super::font::{CAP_HEIGHT, Face};

/// From 0, which is black, to 255.
pub(super) type Grey = u8;

pub(super) const BLACK: Grey = 0;
pub(super) const MUTED: Grey = 95;
pub(super) const WHITE: Grey = 255;

pub(super) struct Scene {
    pub title: String,
    pub pages: Vec<Page>,
}

pub(super) struct Page {
    pub size: Size,
    pub items: Vec<Item>,
}

pub(super) enum Item {
    Fill {
        path: BezPath,
        grey: Grey,
    },
    /// With round ends and corners.
    Stroke {
        path: BezPath,
        width: f64,
        grey: Grey,
    },
    Text(Text),
    /// Text that is worth printing even if some character cannot be, such as one with a file's name.
    Remark(Text),
    /// Text that is part of the puzzle, and what it says in full: `Title: Pets`, `Key: Answer key`,
    /// `Row 1: C A . T`, `Word: cat` or `Blanks: ___ __`. A PDF carries that as alternate text, by which it reads back exactly.
    Labelled {
        texts: Vec<Text>,
        label: String,
    },
}

pub(super) struct Text {
    pub text: String,
    /// The left end of the baseline.
    pub origin: Point,
    pub style: Style,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub face: Face,
    pub size: f64,
    pub grey: Grey,
}

impl Style {
    pub const fn new(face: Face, size: f64, grey: Grey) -> Self {
        Self { face, size, grey }
    }

    pub fn width(self, text: &str) -> f64 {
        self.face.width(text) * self.size
    }

    pub fn wrap(self, text: &str, width: f64) -> Vec<&str> {
        self.face.wrap(text, width / self.size)
    }

    /// The text in so many lines at most, the last cut short if need be.
    pub fn wrap_at_most(self, text: &str, width: f64, most: usize) -> Vec<String> {
        let lines = self.wrap(text, width);
        let (whole, rest) = lines.split_at(lines.len().min(most - 1));
        let last = (!rest.is_empty()).then(|| self.shortened(&rest.join(" "), width));
        whole.iter().map(|&line| line.into()).chain(last).collect()
    }

    /// The text, or as much of it as fits and an ellipsis.
    pub fn shortened(self, text: &str, width: f64) -> String {
        if self.width(text) <= width + 1e-6 {
            return text.into();
        }
        format!("{}…", self.wrap(text, width - self.width("…")).first().unwrap_or(&""))
    }

    /// This style, made smaller if the text would be wider than `width`.
    pub fn fitted(self, text: &str, width: f64) -> Self {
        Self { size: self.size.min(width / self.face.width(text)), ..self }
    }

    pub fn starting_at(self, text: &str, origin: Point) -> Text {
        Text { text: text.into(), origin, style: self }
    }

    pub fn ending_at(self, text: &str, end: Point) -> Text {
        self.starting_at(text, Point::new(end.x - self.width(text), end.y))
    }

    /// The text with the middle of its capitals at `centre`.
    pub fn centred(self, text: &str, centre: Point) -> Text {
        self.starting_at(text, centre + (-self.width(text) / 2.0, self.size * CAP_HEIGHT / 2.0))
    }
}

impl Page {
    pub fn new(size: Size) -> Self {
        Self { size, items: Vec::new() }
    }

    pub fn fill(&mut self, shape: &impl Shape, grey: Grey) {
        self.items.push(Item::Fill { path: shape.to_path(0.01), grey });
    }

    pub fn stroke(&mut self, shape: &impl Shape, width: f64, grey: Grey) {
        self.items.push(Item::Stroke { path: shape.to_path(0.01), width, grey });
    }

    pub fn write(&mut self, text: Text) {
        self.items.push(Item::Text(text));
    }
}
