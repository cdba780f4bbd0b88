//! The size of the pages, and the margins within which a printer can be trusted.

use std::str::FromStr;

use kurbo::{Point, Rect, Size};

use super::font::Face;
use super::scene::{MUTED, Page, Style};

const INCH: f64 = 72.0;
const MILLIMETRE: f64 = INCH / 25.4;
const UNITS: [(&str, f64); 4] = [("in", INCH), ("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("pt", 1.0)];
const NAMED: [(&str, Paper); 5] = [
    ("a3", Paper::loose(841.89, 1190.55)),
    ("a4", Paper::A4),
    ("a5", Paper::loose(419.53, 595.28)),
    ("letter", Paper::LETTER),
    ("legal", Paper::loose(612.0, 1008.0)),
];
/// Less has no room for a title and a grid.
const SHORTEST_SIDE: f64 = 70.0 * MILLIMETRE;
/// PDF readers need not show more.
const LONGEST_SIDE: f64 = 200.0 * INCH;
/// Over half an inch, which leaves room for trimming and binding.
const MARGIN: f64 = 40.0;
/// On small paper the margin shrinks to this share of the shorter side.
const MOST_MARGIN_SHARE: f64 = 0.125;
const FOOTER_HEIGHT: f64 = 16.0;
const PAGE_NUMBER: Style = Style::new(Face::Regular, 9.0, MUTED);

/// The size of the pages, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paper {
    pub(super) size: Size,
    /// Whether a page may lie sideways, as a loose sheet can and a book's page cannot.
    pub(super) may_turn: bool,
}

impl Paper {
    pub const A4: Self = Self::loose(595.28, 841.89);
    pub const LETTER: Self = Self::loose(612.0, 792.0);

    const fn loose(width: f64, height: f64) -> Self {
        Self { size: Size::new(width, height), may_turn: true }
    }
}

/// Reads a name such as `a4`, or a width and a height such as `6x9in`.
impl FromStr for Paper {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        if let Some(&(_, paper)) = NAMED.iter().find(|(name, _)| *name == text) {
            return Ok(paper);
        }
        let size = measured(&text)
            .ok_or("use a3, a4, a5, letter or legal, or a width and a height in in, mm, cm or pt, such as 6x9in")?;
        if [size.width, size.height].iter().all(|side| (SHORTEST_SIDE..=LONGEST_SIDE).contains(side)) {
            Ok(Self { size, may_turn: false })
        } else {
            Err("each side must be from 70 mm to 200 in")
        }
    }
}

fn measured(text: &str) -> Option<Size> {
    let (unit, points) = UNITS.into_iter().find(|(unit, _)| text.ends_with(unit))?;
    let side = |side: &str| Some(side.trim().trim_end_matches(unit).trim().parse::<f64>().ok()? * points);
    let (width, height) = text.split_once(['x', '×'])?;
    Some(Size::new(side(width)?, side(height)?))
}

/// What lies inside a page's margins, above its number.
pub(super) fn body(page: Size) -> Rect {
    let inside = page.to_rect().inset(-MARGIN.min(MOST_MARGIN_SHARE * page.min_side()));
    Rect { y1: inside.y1 - FOOTER_HEIGHT, ..inside }
}

/// Numbers the pages from `first`. Without it they count from 1, and a lone page gets no number.
pub(super) fn number_pages(pages: &mut [Page], first: Option<u32>) {
    if first.is_none() && pages.len() == 1 {
        return;
    }
    for (page, number) in pages.iter_mut().zip(u64::from(first.unwrap_or(1))..) {
        let body = body(page.size);
        let centre = Point::new(body.center().x, body.y1 + FOOTER_HEIGHT - PAGE_NUMBER.size / 2.0);
        page.write(PAGE_NUMBER.centred(&number.to_string(), centre));
    }
}
