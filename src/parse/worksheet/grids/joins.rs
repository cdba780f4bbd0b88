//! Joins tables that are parts of one grid: a blank line, a rule or the end of a page may part them.

use super::candidate::Candidate;
use super::edges::spells_heading;
use super::labels;
use super::repeats::Letters;
use crate::parse::letters::length;
use crate::parse::note::{GridNote, Origin};
use crate::parse::page::{Cut, Page, Row, Table};
use crate::parse::worksheet::evidence::{Tally, lie_in, telling_length};
use crate::parse::worksheet::lines::{TextLine, Toward, share_a_column, vertical_gap};
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::mentions_page;

/// How many tables of its own kind back the upper part may be, since proposals overlap.
const LOOK_BACK: usize = 4;
/// The same of any kind: each word of a list beside the rows may be proposed as a packed row.
const FARTHEST_BACK: usize = 40;
/// The most lines, blank ones included, between two parts.
const WIDEST_GAP: f64 = 4.0;
/// The same where a page ends between them, in text that was taken from a PDF.
const WIDEST_PAGE_BREAK: f64 = 7.0;
/// A grid is not put together from more parts than this, which keeps the work in proportion to the text.
const MOST_PARTS: usize = 40;
/// A grid that runs on ends within this share of the paper's height from its foot, and goes on as near to its head.
const MARGIN_SHARE: f64 = 0.2;
/// Packed lines no longer than this are too often words.
const LONGEST_DOUBTFUL_ROW: usize = 5;

/// The candidates, with each grid's parts as one.
pub(super) fn join(candidates: Vec<Candidate>, pages: &[Page]) -> Vec<Candidate> {
    let mut joined: Vec<(Candidate, usize)> = Vec::with_capacity(candidates.len());
    for lower in candidates {
        let is_same_kind = |&index: &usize| joined[index].0.is_packed() == lower.is_packed();
        let earlier = (0..joined.len()).rev().take(FARTHEST_BACK).filter(is_same_kind).take(LOOK_BACK);
        let mut uppers = earlier.filter(|&index| joined[index].1 < MOST_PARTS);
        let whole = uppers.find_map(|index| Some((index, as_one(&joined[index].0, &lower, pages, &joined[..index])?)));
        match whole {
            Some((index, whole)) => joined[index] = (whole, joined[index].1 + 1),
            None => joined.push((lower, 1)),
        }
    }
    joined.into_iter().map(|(candidate, _)| candidate).collect()
}

/// Two tables, one under the other.
struct Seam<'a> {
    upper: &'a Candidate,
    lower: &'a Candidate,
    whole: &'a Candidate,
    pages: &'a [Page],
}

type Test = fn(&Seam) -> bool;

/// Signs that they are one grid.
const ONE_GRID: &[Sign<Test>] = &[
    Sign { name: "one of them labels the other", weight: 9, holds: |it| it.has_labels() },
    Sign { name: "the size line counts both", weight: 3, holds: |it| it.sized_rows() == Some(it.whole.grid.rows()) },
    Sign {
        name: "the size line wants more rows",
        weight: 1,
        holds: |it| it.sized_rows().is_some_and(|rows| rows > it.whole.grid.rows()) && it.are_both_rows(),
    },
    Sign {
        name: "the size line counts fewer rows",
        weight: -6,
        holds: |it| it.sized_rows().is_some_and(|rows| rows < it.whole.grid.rows()),
    },
    Sign { name: "one is too flat to be a grid", weight: 1, holds: |it| it.are_both_rows() && it.has_flat_part() },
    Sign { name: "they make one shape", weight: 1, holds: |it| it.are_both_rows() && it.make_one_shape() },
    Sign {
        name: "across a page break, they are no taller than wide",
        weight: 1,
        holds: |it| it.is_page_break() && it.whole.grid.rows() <= it.whole.grid.columns(),
    },
    Sign {
        name: "one is a key to the other",
        weight: -6,
        holds: |it| repeats(it.lower, it.upper) || repeats(it.upper, it.lower),
    },
    // The signs that search a grid come last, since they are often not needed.
    Sign { name: "words run from one into the other", weight: 1, holds: |it| it.is_crossed_by_words() },
    Sign { name: "one spells a heading", weight: -2, holds: |it| spells_heading(&it.upper.table.rows[0]) },
    Sign { name: "one is a list of the other", weight: -2, holds: |it| it.has_list() },
];

fn as_one(upper: &Candidate, lower: &Candidate, pages: &[Page], earlier: &[(Candidate, usize)]) -> Option<Candidate> {
    if !could_match(upper, lower) {
        return None;
    }
    let page = &pages[upper.page];
    let is_page_break = upper.page != lower.page;
    let between =
        if is_page_break { meet_at_page_break(upper, lower, pages)? } else { lines_between(upper, lower, page)? };
    let is_ruled = between.iter().any(TextLine::is_drawn);
    let has_blank_line = page.paper.is_none() && !is_ruled && !is_labels(upper) && !is_labels(lower);
    let mut whole = Candidate::of_own_rows(stacked(upper, lower, has_blank_line), page, upper.page)?;
    let seam = Seam { upper, lower, whole: &whole, pages };
    if !Weighing::is_positive(ONE_GRID, |holds| holds(&seam)) {
        return None;
    }
    if is_page_break {
        // One key may end a page, and another start the next.
        if earlier.iter().any(|(other, _)| repeats(upper, other)) {
            return None;
        }
        whole.table.rows.truncate(upper.table.rows.len());
        (whole.area, whole.rest) = (upper.area, Some(lower.area));
        if let Origin::Page(page) = pages[lower.page].origin {
            whole.notes.push((None, GridNote::RunsOn { page }));
        }
    }
    Some(whole)
}

/// Whether two tables, both packed or both not, are alike enough to be worth putting together.
fn could_match(upper: &Candidate, lower: &Candidate) -> bool {
    if upper.is_certain() || lower.is_certain() || upper.rest.is_some() {
        return false;
    }
    // Numbers over or under letters are their labels, their size or a count.
    if upper.is_of_numbers != lower.is_of_numbers && !is_labels(upper) && !is_labels(lower) {
        return false;
    }
    let slip = upper.grid.columns().abs_diff(lower.grid.columns());
    match upper.is_packed() {
        true => slip == 0 && (upper.size_line.is_some() || !upper.is_wordlike() || !lower.is_wordlike()),
        false => slip <= 2 || upper.is_shaped || lower.is_shaped || is_labels(upper),
    }
}

/// The lines between two tables of one page, if they are only rules, page numbers and the first line again.
fn lines_between(upper: &Candidate, lower: &Candidate, page: &Page) -> Option<Vec<TextLine>> {
    let gap = lower.area.y0 - upper.area.y1;
    if page.paper.is_some() || !(0.0..=WIDEST_PAGE_BREAK).contains(&gap) || !share_a_column(upper.area, lower.area) {
        return None;
    }
    let below = page.column_from(upper.area, Toward::Bottom);
    let between: Vec<TextLine> =
        below.take_while(|line| vertical_gap(line.area, lower.area) >= 0.0 && line.area.y0 < lower.area.y0).collect();
    let is_running_header = |line: &TextLine| line.text.split('\t').next() == Some(&page.pieces[0].text);
    let has_page_number = between.iter().any(|line| mentions_page(&line.text));
    let is_of_break =
        |line: &TextLine| line.is_drawn() || mentions_page(&line.text) || (has_page_number && is_running_header(line));
    ((gap <= WIDEST_GAP || has_page_number) && between.iter().all(is_of_break)).then_some(between)
}

/// No lines, if one table ends its page and the other starts the next in the same columns.
fn meet_at_page_break(upper: &Candidate, lower: &Candidate, pages: &[Page]) -> Option<Vec<TextLine>> {
    let (above, below) = (&pages[upper.page], &pages[lower.page]);
    let is_next =
        matches!((&above.origin, &below.origin), (Origin::Page(page), Origin::Page(next)) if page + 1 == *next);
    let (above, below) = (above.paper?, below.paper?);
    let margin = MARGIN_SHARE * above.height();
    let is_at_break = above.y1 - upper.area.y1 < margin && lower.area.y0 - below.y0 < margin;
    /// Facing pages have different margins, which move a grid by up to this share of its width.
    const PAGE_SHIFT: f64 = 0.2;
    let shift = (upper.area.x0 - lower.area.x0).abs().max((upper.area.x1 - lower.area.x1).abs());
    let is_in_line = shift < PAGE_SHIFT * upper.area.width() && upper.grid.columns() == lower.grid.columns();
    (is_next && is_at_break && is_in_line).then(Vec::new)
}

fn stacked(upper: &Candidate, lower: &Candidate, has_blank_line: bool) -> Table {
    let mut rows = upper.table.rows.clone();
    if has_blank_line {
        let mut empty = Row::new([], upper.area.with_origin((upper.area.x0, upper.area.y1)).with_size((0.0, 0.0)));
        empty.line = lower.line().map(|line| line - 1);
        rows.push(empty);
    }
    let mut marked = upper.table.marked.clone();
    marked.extend(lower.table.marked.iter().map(|at| crate::Position::new(at.row + rows.len(), at.column)));
    rows.extend_from_slice(&lower.table.rows);
    let larger = if is_labels(upper) || lower.table.rows.len() > upper.table.rows.len() { lower } else { upper };
    Table { rows, marked, cut: larger.table.cut, is_padded: larger.table.is_padded, ..Table::default() }
}

fn is_labels(part: &Candidate) -> bool {
    matches!(&part.table.rows[..], [only] if only.length() > 2 && labels::header(only, part.table.cut).is_some())
}

fn repeats(copy: &Candidate, original: &Candidate) -> bool {
    let letters = Letters::of(copy);
    copy.grid.rows() > 1 && letters.likeness(&Letters::of(original), true).is_some()
}

impl Seam<'_> {
    fn is_page_break(&self) -> bool {
        self.upper.page != self.lower.page
    }

    /// Whether joining them takes away a row as labels.
    fn has_labels(&self) -> bool {
        let is_taken_away = self.whole.grid.rows() < self.upper.grid.rows() + self.lower.grid.rows();
        (is_labels(self.upper) || is_labels(self.lower)) && is_taken_away
    }

    fn sized_rows(&self) -> Option<usize> {
        let is_as_wide = self.upper.grid.columns() == self.lower.grid.columns() || self.whole.is_shaped;
        self.upper.size_line.as_ref().filter(|_| is_as_wide)?.rows(self.whole.grid.columns())
    }

    fn are_both_rows(&self) -> bool {
        let is_rows = |part: &Candidate| match part.table.cut {
            Cut::Packed => part.grid.columns() > LONGEST_DOUBTFUL_ROW && part.is_filler(),
            _ => part.has_clear_cells(),
        };
        !self.is_page_break()
            && is_rows(self.upper)
            && is_rows(self.lower)
            && self.upper.is_of_numbers == self.lower.is_of_numbers
    }

    fn has_flat_part(&self) -> bool {
        /// The smallest square whose halves are likelier one grid than two.
        const LARGE_SIDE: usize = 8;
        /// Hardly a whole grid has fewer rows for each column.
        const FLATTEST_GRID: f64 = 0.6;
        let (upper, lower, width) = (&self.upper.grid, &self.lower.grid, self.whole.grid.columns());
        let least = upper.rows().min(lower.rows());
        let flatter = if upper.rows() == least { self.upper } else { self.lower };
        match upper.columns().abs_diff(lower.columns()) {
            0 if upper.rows() == lower.rows() => least == 1 || (2 * least == width && width >= LARGE_SIDE),
            0 => least == 1 || (least as f64) < FLATTEST_GRID * width as f64,
            // A lone row that has lost or gained a cell must not be left off.
            1 => least == 1 && flatter.is_filler(),
            _ => false,
        }
    }

    fn make_one_shape(&self) -> bool {
        /// Hardly a shape has more rows for each column.
        const TALLEST_SHAPE: f64 = 1.25;
        let (upper, lower) = (self.upper.grid.rows(), self.lower.grid.rows());
        let is_compact = (upper + lower) as f64 <= (TALLEST_SHAPE * self.whole.grid.columns() as f64).ceil();
        (self.upper.is_shaped || self.lower.is_shaped) && is_compact && upper.min(lower) > 1
    }

    fn is_crossed_by_words(&self) -> bool {
        let around = [self.upper, self.lower].map(|part| part.words_around(&self.pages[part.page]).concat());
        let mut words = around.concat();
        // Among so many words, one that is only just telling might still be chance.
        words.retain(|word| length(word) > telling_length(&self.whole.grid));
        let [whole, upper, lower] = [self.whole, self.upper, self.lower].map(|part| lie_in(&part.grid, &words));
        (0..words.len()).any(|word| whole[word] && !upper[word] && !lower[word])
    }

    fn has_list(&self) -> bool {
        let lies_in = |list: &Candidate, grid: &Candidate| Tally::of(&grid.grid, &list.sample).is_most();
        lies_in(self.lower, self.upper) || lies_in(self.upper, self.lower)
    }
}
