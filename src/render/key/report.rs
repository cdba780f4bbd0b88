//! Lays out the report of a proof: the summary, and then a page for each puzzle that has findings, with each one
//! numbered on its grid.

use std::collections::HashSet;

use kurbo::{Circle, Point, Rect, Size};

use super::board::{self, Board, SMALLEST_CELL};
use super::font::{Face, printable};
use super::marks::{Marks, SHADE};
use super::scene::{BLACK, Item, MUTED, Page, Scene, Style, WHITE};
use super::{PageSetup, paper};
use crate::render::text::{advice, summary_lines};
use crate::review::{Fault, Finding, KeyCopy, Summary};
use crate::{Grid, Match, Puzzle};

const TITLE: Style = Style::new(Face::Bold, 22.0, BLACK);
const HEADING: Style = Style::new(Face::Bold, 14.0, BLACK);
const STRONG: Style = Style::new(Face::Bold, 10.5, BLACK);
const PLAIN: Style = Style::new(Face::Regular, 10.5, BLACK);
const FAINT: Style = Style::new(Face::Regular, 10.0, MUTED);
/// In ems.
const LEADING: f64 = 1.4;
const SPACE: f64 = 12.0;
/// The room for a finding's number, before its text.
const INDENT: f64 = 22.0;
const BADGE_RADIUS: f64 = 6.5;
/// The grids leave the rest of their page to the text.
const MOST_GRID_SHARE: f64 = 0.65;
const MOST_FINDINGS_IN_CONTENTS: usize = 8;

/// All that a proof found.
pub(crate) struct Report<'a> {
    /// What was proofed: the files' names.
    pub subject: &'a str,
    pub summary: &'a Summary,
    pub notes: &'a [String],
    pub puzzles: &'a [FaultyPuzzle],
}

/// A puzzle that has findings.
pub(crate) struct FaultyPuzzle {
    /// Where it is, such as `page 3`.
    pub place: String,
    pub puzzle: Puzzle,
    pub findings: Vec<Finding>,
}

impl FaultyPuzzle {
    fn heading(&self) -> String {
        self.puzzle.title.as_ref().map_or_else(|| self.place.clone(), |title| format!("{}: {title}", self.place))
    }
}

pub(super) fn scene(report: &Report, setup: &PageSetup) -> Scene {
    let mut flow = Flow::new(setup.paper.size);
    write_summary(&mut flow, report);
    for faulty in report.puzzles {
        flow.turn_page();
        write_puzzle(&mut flow, faulty);
    }
    let mut pages = flow.finish();
    paper::number_pages(&mut pages, setup.first_page);
    Scene { title: "Proof report".into(), pages }
}

fn write_summary(flow: &mut Flow, report: &Report) {
    flow.paragraph("Proof report", TITLE, 0.0);
    flow.paragraph(report.subject, FAINT, 0.0);
    flow.top += SPACE;
    let lines = summary_lines(report.summary);
    for (index, line) in lines.iter().enumerate() {
        flow.paragraph(line, if index + 1 == lines.len() { STRONG } else { PLAIN }, 0.0);
    }
    let contents: Vec<String> = report.puzzles.iter().map(contents_line).collect();
    for (heading, items) in
        [("Not checked", &report.summary.errors[..]), ("Findings", &contents), ("Notes", report.notes)]
    {
        if !items.is_empty() {
            flow.top += 1.5 * SPACE;
            flow.paragraph(heading, HEADING, 0.0);
        }
        for item in items {
            flow.top += SPACE / 3.0;
            flow.paragraph(item, PLAIN, 0.0);
        }
    }
}

fn contents_line(faulty: &FaultyPuzzle) -> String {
    let name = |finding: &Finding| format!("{} {}", finding.kind().name(), finding.word).trim_end().to_string();
    let mut names: Vec<String> = faulty.findings.iter().take(MOST_FINDINGS_IN_CONTENTS).map(name).collect();
    if faulty.findings.len() > names.len() {
        names.push(format!("and {} more", faulty.findings.len() - names.len()));
    }
    format!("{} – {}", faulty.heading(), names.join(", "))
}

fn write_puzzle(flow: &mut Flow, faulty: &FaultyPuzzle) {
    for line in HEADING.wrap_at_most(&printable(&faulty.heading()), flow.body.width(), 2) {
        flow.paragraph(&line, HEADING, 0.0);
    }
    flow.top += SPACE;
    draw_grids(flow, faulty);
    for (finding, number) in faulty.findings.iter().zip(1..) {
        flow.top += SPACE / 2.0;
        flow.make_room(2.0 * LEADING * PLAIN.size);
        draw_badge(
            &mut flow.page,
            number,
            Point::new(flow.body.x0 + BADGE_RADIUS, flow.top + STRONG.size * 0.65),
            BADGE_RADIUS,
        );
        flow.paragraph(finding.kind().name(), STRONG, INDENT);
        flow.paragraph(format!("{} {}", finding.word, advice(finding)).trim_start(), PLAIN, INDENT);
    }
}

/// The puzzle's grid, and beside it that of its key if the key is wrong.
fn draw_grids(flow: &mut Flow, faulty: &FaultyPuzzle) {
    let places: Vec<&[Match]> = faulty.findings.iter().map(places_to_draw).collect();
    let whole = Rect { y0: flow.top, y1: flow.top + MOST_GRID_SHARE * (flow.body.y1 - flow.top), ..flow.body };
    let Some(key) = faulty.findings.iter().find_map(wrong_key) else {
        flow.top = draw_grid(&mut flow.page, &faulty.puzzle.grid, None, &places, whole) + SPACE;
        return;
    };
    let in_key = |finding| match wrong_key(finding) {
        Some(other) if std::ptr::eq(other, key) => places_to_draw(finding),
        _ => &[],
    };
    let key_places: Vec<&[Match]> = faulty.findings.iter().map(in_key).collect();
    let (top, middle) = (whole.y0 + 1.5 * SPACE, whole.center().x);
    let (left, right) = (Rect { y0: top, x1: middle, ..whole }, Rect { y0: top, x0: middle, ..whole });
    for (caption, area) in [("The puzzle".into(), left), (printable(&format!("Its key, {}", key.place)), right)] {
        let caption = FAINT.shortened(&caption, area.width());
        let centre = Point::new(area.center().x, whole.y0 + FAINT.size / 2.0);
        flow.page.items.push(Item::Remark(FAINT.centred(&caption, centre)));
    }
    let bottom = draw_grid(&mut flow.page, &faulty.puzzle.grid, None, &places, left);
    flow.top = bottom.max(draw_grid(&mut flow.page, &key.grid, Some(key), &key_places, right)) + SPACE;
}

fn wrong_key(finding: &Finding) -> Option<&KeyCopy> {
    if let Fault::WrongKey { key, .. } = &finding.fault { Some(key) } else { None }
}

fn places_to_draw(finding: &Finding) -> &[Match] {
    match &finding.fault {
        Fault::Absent { near: Some(near), .. } => std::slice::from_ref(&near.place),
        _ => &finding.places,
    }
}

/// Draws a grid with the places of each finding, and returns where it ends. A key's own marks are shaded cells.
fn draw_grid(page: &mut Page, grid: &Grid, key: Option<&KeyCopy>, places: &[&[Match]], area: Rect) -> f64 {
    let cell = board::cell_to_fit(grid, area.size(), true).min(board::largest_cell(page.size));
    if cell < SMALLEST_CELL {
        let note = format!("The grid, {} × {}, is too large to show.", grid.rows(), grid.columns());
        page.write(FAINT.fitted(&note, area.width()).centred(&note, Point::new(area.center().x, area.y0 + SPACE)));
        return area.y0 + 2.0 * SPACE;
    }
    let board = Board::new(grid, cell, Point::new(area.center().x, area.y0), true);
    for &at in key.iter().flat_map(|key| &key.marked) {
        page.fill(&Rect::from_center_size(board.centre(at), (cell, cell)), SHADE);
    }
    let marks = Marks::choose(grid, places.iter().copied());
    if key.is_some() {
        marks.draw_outlines(page, &board);
    } else {
        marks.draw(page, &board);
    }
    board.draw(page);
    draw_numbers(page, &board, &marks);
    board.bottom()
}

/// Each finding's number, at a free corner of the first cell of each of its places.
fn draw_numbers(page: &mut Page, board: &Board, marks: &Marks) {
    let radius = (0.24 * board.cell).clamp(3.0, BADGE_RADIUS);
    let mut taken = HashSet::new();
    for (finding, place) in marks.iter() {
        let start = place.start();
        let is_free = |&(down, right): &(usize, usize)| taken.insert((start.row + down, start.column + right));
        if let Some((down, right)) = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find(is_free) {
            let corner = board.centre(start) + ((right as f64 - 0.5) * board.cell, (down as f64 - 0.5) * board.cell);
            draw_badge(page, finding + 1, corner, radius);
        }
    }
}

fn draw_badge(page: &mut Page, number: usize, centre: Point, radius: f64) {
    let text = number.to_string();
    page.fill(&Circle::new(centre, radius), BLACK);
    page.write(Style::new(Face::Bold, 1.35 * radius, WHITE).fitted(&text, 1.5 * radius).centred(&text, centre));
}

/// Running text, which goes on to a new page when one is full.
struct Flow {
    full_pages: Vec<Page>,
    page: Page,
    body: Rect,
    /// Where the next line starts.
    top: f64,
}

impl Flow {
    fn new(size: Size) -> Self {
        let body = paper::body(size);
        Self { full_pages: Vec::new(), page: Page::new(size), body, top: body.y0 }
    }

    fn turn_page(&mut self) {
        let fresh = Page::new(self.page.size);
        self.full_pages.push(std::mem::replace(&mut self.page, fresh));
        self.top = self.body.y0;
    }

    fn make_room(&mut self, height: f64) {
        if self.top + height > self.body.y1 {
            self.turn_page();
        }
    }

    fn paragraph(&mut self, text: &str, style: Style, indent: f64) {
        for line in style.wrap(&printable(text), self.body.width() - indent) {
            self.make_room(LEADING * style.size);
            let origin = Point::new(self.body.x0 + indent, self.top + style.size);
            self.page.items.push(Item::Remark(style.starting_at(line, origin)));
            self.top += LEADING * style.size;
        }
    }

    fn finish(mut self) -> Vec<Page> {
        self.full_pages.push(self.page);
        self.full_pages
    }
}
