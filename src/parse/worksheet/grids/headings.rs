//! The lines that stand over a grid, and whether they call it a key or a list.

use super::candidate::Candidate;
use crate::parse::letters::is_letter;
use crate::parse::note::Origin;
use crate::parse::page::Page;
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::lines::{TextLine, Toward, vertical_gap};
use crate::parse::worksheet::vocabulary::{Wording, mentions_page, names_teachers_copy};

/// How far over a grid its heading may stand, in heights of the heading.
const HEADING_REACH: f64 = 6.0;
/// The most words of a heading.
const LONGEST_HEADING: usize = 8;

/// The other lines that may name a key: the second over it, and the first under it.
pub(in crate::parse) fn other_headings(grid: &Candidate, page: &Page) -> [Option<TextLine>; 2] {
    let is_near = |line: &TextLine| vertical_gap(line.area, grid.area) <= HEADING_REACH * line.area.height();
    [headings(grid, page).nth(1), page.column_from(grid.area, Toward::Bottom).next().filter(is_near)]
}

/// The line right over a grid.
pub(in crate::parse) fn heading(grid: &Candidate, page: &Page) -> Option<TextLine> {
    headings(grid, page).next()
}

/// The lines that are near enough over a grid to be its headings, the nearest first.
fn headings(grid: &Candidate, page: &Page) -> impl Iterator<Item = TextLine> {
    let top = grid.size_line.as_ref().map_or(grid.area, |size| size.area.union(grid.area));
    let is_near = move |line: &TextLine| vertical_gap(line.area, top) <= HEADING_REACH * line.area.height();
    page.column_from(top, Toward::Top).take_while(is_near).filter(|line| line.text.contains(is_letter))
}

/// Whether a grid's heading, or that of its whole page or sheet, says that it is a key.
pub(in crate::parse) fn is_headed_as_key(grid: &Candidate, page: &Page) -> bool {
    let heads_key =
        |text: &str| Wording::of(text).mentions_key() && words(text).count() <= LONGEST_HEADING && !mentions_page(text);
    let on_paper = page.pieces.iter().take_while(|piece| page.paper.is_some() && piece.area.y1 < grid.area.y0);
    let lines = if page.paper.is_some() { 2 } else { 1 };
    matches!(&page.origin, Origin::Sheet(name) if heads_key(name))
        || headings(grid, page).take(lines).any(|line| heads_key(&line.text))
        || on_paper.take(3).any(|piece| heads_key(&piece.text) && Wording::of(&piece.text).names_key())
}

pub(in crate::parse) fn is_headed_as_list(table: &Candidate, page: &Page) -> bool {
    heading(table, page).is_some_and(|line| Wording::of(&line.text).names_list())
}

/// Whether a grid that repeats another is headed as a key. Over other grids, a bare `Key` may end a list.
pub(super) fn is_copy_headed_as_key(copy: &Candidate, page: &Page) -> bool {
    let names_key = |text: &str| Wording::of(text).names_key();
    is_headed_as_key(copy, page)
        || heading(copy, page).is_some_and(|line| names_key(&line.text))
        || matches!(&page.origin, Origin::Sheet(name) if names_key(name))
}

/// `Answer key`, `Solution: Pets`, `Teacher copy`. KEY may be on a list, and `Answer: ___` is for a riddle.
pub(super) fn is_title_of_key(text: &str) -> bool {
    let names_key = |wording: Wording| wording.names_key() && wording.mentions_key();
    let mut parts = text.split([':', '–', '—']).flat_map(|part| part.split(" - ")).map(str::trim);
    parts.any(|part| names_teachers_copy(part) || names_key(Wording::of(part)))
        && !text.contains('_')
        && !mentions_page(text)
}
