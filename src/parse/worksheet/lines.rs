//! A page's pieces as lines, and the lines that stand over or under an area.

use kurbo::Rect;

use crate::parse::letters::is_letter;
use crate::parse::page::{Page, Piece};

/// How many lines on each side of a table are looked at.
const NEARBY_LINES: usize = 40;

/// Puts the pieces in lines from the top, and each line from the left.
pub(in crate::parse) fn sort(pieces: &mut [Piece]) {
    pieces.sort_by(|a, b| a.area.center().y.total_cmp(&b.area.center().y));
    for line in pieces.chunk_by_mut(|a, b| share_a_line(a.area, b.area)) {
        line.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    }
}

pub(super) fn share_a_line(a: Rect, b: Rect) -> bool {
    (a.center().y - b.center().y).abs() < 0.5 * a.height().min(b.height())
}

/// Whether two areas stand side by side for some of their height.
pub(super) fn are_level(a: Rect, b: Rect) -> bool {
    vertical_gap(a, b) < 0.0
}

pub(in crate::parse) fn share_a_column(a: Rect, b: Rect) -> bool {
    a.x0 < b.x1 && b.x0 < a.x1
}

/// The distance between the nearest points of two areas.
pub(super) fn distance(a: Rect, b: Rect) -> f64 {
    let across = (a.x0 - b.x1).max(b.x0 - a.x1).max(0.0);
    across.hypot(vertical_gap(a, b).max(0.0))
}

/// The height of the space between two areas; less than 0 if they are side by side.
pub(in crate::parse) fn vertical_gap(a: Rect, b: Rect) -> f64 {
    (a.y0 - b.y1).max(b.y0 - a.y1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::parse) enum Toward {
    Top,
    Bottom,
}

/// Some pieces of one line, as one text.
pub(in crate::parse) struct TextLine {
    /// Tabs part the pieces.
    pub text: String,
    pub area: Rect,
    pub number: Option<usize>,
}

impl TextLine {
    fn of<'a>(mut pieces: impl Iterator<Item = &'a Piece>) -> Option<Self> {
        let first = pieces.next()?;
        let mut line = Self { text: first.text.clone(), area: first.area, number: first.line };
        for piece in pieces {
            line.text.extend(["\t", &piece.text]);
            line.area = line.area.union(piece.area);
        }
        Some(line)
    }

    /// Whether it is a rule, or anything else without letters.
    pub fn is_drawn(&self) -> bool {
        !self.text.contains(is_letter)
    }
}

impl Page {
    /// The pieces that are level with an area.
    pub(in crate::parse) fn pieces_level_with(&self, area: Rect) -> &[Piece] {
        &self.pieces[self.indices_level_with(area)]
    }

    pub(in crate::parse) fn indices_level_with(&self, area: Rect) -> std::ops::Range<usize> {
        let before = |y: f64| self.pieces.partition_point(|piece| piece.area.center().y < y);
        before(area.y0)..before(area.y1).max(before(area.y0))
    }

    /// The nearest lines over or under an area, from the nearest outwards.
    pub(in crate::parse) fn lines_from(&self, area: Rect, toward: Toward) -> impl Iterator<Item = &[Piece]> {
        let edge = if toward == Toward::Top { area.y0 } else { area.y1 };
        let (above, below) = self.pieces.split_at(self.pieces.partition_point(|piece| piece.area.center().y < edge));
        let pieces = if toward == Toward::Top { above } else { below };
        let mut lines = pieces.chunk_by(|a, b| share_a_line(a.area, b.area));
        std::iter::from_fn(move || if toward == Toward::Top { lines.next_back() } else { lines.next() })
            .take(NEARBY_LINES)
    }

    /// The same lines, each as one text.
    pub(in crate::parse) fn texts_from(&self, area: Rect, toward: Toward) -> impl Iterator<Item = TextLine> {
        self.lines_from(area, toward).filter_map(|line| TextLine::of(line.iter()))
    }

    /// What those lines have right over or under the area, without any text that stands beside it.
    pub(in crate::parse) fn column_from(&self, area: Rect, toward: Toward) -> impl Iterator<Item = TextLine> {
        let in_column = move |piece: &&Piece| share_a_column(piece.area, area);
        self.lines_from(area, toward).filter_map(move |line| TextLine::of(line.iter().filter(in_column)))
    }
}
