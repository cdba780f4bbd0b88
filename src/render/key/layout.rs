//! Lays out sheets on pages. A sheet with a page of its own shares it among the heading, the grid and the list, and
//! continues the list on further pages; [`panel`] lays out the sheets that share a page.

use kurbo::{Point, Rect, Size};

use super::board::{self, Board, SMALLEST_CELL};
use super::font::Face;
use super::heading::{self, Caption, HeadingSizes};
use super::list::List;
use super::marks::Marks;
use super::scene::{MUTED, Page, Scene, Style};
use super::{PageSetup, Paper, Sheet, panel, paper};
use crate::{Error, Grid};

const HEADING: HeadingSizes =
    HeadingSizes { largest_title: 22.0, smallest_title: 15.0, title_lines: 3, subtitle: 10.0 };
const SPACE_ABOVE_GRID: f64 = 10.0;
const SPACE_ABOVE_LIST: f64 = 20.0;
const MESSAGE_SIZE: f64 = 11.0;
/// A grid gives up room to its list down to this cell size and height. Past it, the list goes on to another page.
const COMFORTABLE_CELL: f64 = 20.0;
const COMFORTABLE_HEIGHT: f64 = 160.0;
/// A wide grid whose cells would be smaller than this turns its page sideways.
const CRAMPED_CELL: f64 = 12.0;
const CONTINUED: Style = Style::new(Face::Regular, 10.0, MUTED);

pub(super) fn scene(sheets: &[Sheet], setup: &PageSetup) -> Result<Scene, Error> {
    let first = sheets.first().ok_or_else(|| Error::new("there is no puzzle to print"))?;
    let panels = panel::areas(setup.paper.size, setup.per_page);
    let mut pages: Vec<Page> = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        let name_the_puzzle = |error| match sheets.len() {
            1 => error,
            _ => Error::new(format!("puzzle {}: {error}", sheet.number.unwrap_or(index + 1))),
        };
        if let [_] = panels[..] {
            pages.extend(sheet_pages(sheet, setup.paper).map_err(name_the_puzzle)?);
        } else {
            let (page, area) = (index / panels.len(), panels[index % panels.len()]);
            pages.resize_with(page + 1, || Page::new(setup.paper.size));
            panel::draw(&mut pages[page], sheet, area).map_err(name_the_puzzle)?;
        }
    }
    paper::number_pages(&mut pages, setup.first_page);
    Ok(Scene { title: heading::title(&Sheet { number: None, ..*first }), pages })
}

fn sheet_pages(sheet: &Sheet, paper: Paper) -> Result<Vec<Page>, Error> {
    let grid = &sheet.puzzle.grid;
    let mut page = Page::new(page_size(grid, paper));
    let body = paper::body(page.size);
    let labelled = sheet.solution.is_some();
    let largest_cell_in = |room: Size| board::cell_to_fit(grid, room, labelled).min(board::largest_cell(paper.size));
    if largest_cell_in(body.size()) < SMALLEST_CELL {
        return Err(too_large(grid, body.size()));
    }

    let mut top = heading::write_title(&mut page, sheet, &HEADING, body);
    let marks = sheet.solution.map(|solution| Marks::of_solution(grid, solution));
    if let Some((solution, marks)) = sheet.solution.zip(marks.as_ref()) {
        top = heading::write_subtitle(&mut page, solution, marks.count(), &HEADING, Rect { y0: top, ..body });
    }
    top += SPACE_ABOVE_GRID;
    let message = Caption::message(sheet, MESSAGE_SIZE, body.width());
    let room = Size::new(body.width(), body.y1 - top - message.height());
    let largest = largest_cell_in(room);
    if largest < SMALLEST_CELL {
        return Err(too_large(grid, room));
    }

    let cell_above = |list: &List| largest_cell_in(room - Size::new(0.0, SPACE_ABOVE_LIST + list.height()));
    let least = largest.min(COMFORTABLE_CELL.max(COMFORTABLE_HEIGHT / grid.rows() as f64));
    let list = [11.0, 9.5]
        .into_iter()
        .map(|type_size| List::new(sheet, type_size, body.width()))
        .find(|list| cell_above(list) >= least)
        .unwrap_or_else(|| List::new(sheet, 8.0, body.width()));
    // A slightly smaller grid is better than a few words left over for another page.
    let cell = Some(cell_above(&list)).filter(|&cell| cell >= (least * 0.75).max(SMALLEST_CELL)).unwrap_or(least);

    let board = Board::new(grid, cell, Point::new(body.center().x, top), labelled);
    if let Some(marks) = &marks {
        marks.draw(&mut page, &board);
    }
    board.draw(&mut page);
    let bottom = message.write(&mut page, Point::new(body.center().x, board.bottom()));
    let written = list.draw(&mut page, 0, Rect { y0: bottom + SPACE_ABOVE_LIST, ..body });
    Ok(continued(page, sheet, &list, written))
}

/// The first page, which has so many lines of the list, and the pages for the rest.
fn continued(first: Page, sheet: &Sheet, list: &List, mut written: usize) -> Vec<Page> {
    let (size, body) = (first.size, paper::body(first.size));
    let mut pages = vec![first];
    while written < list.line_count() {
        let mut page = Page::new(size);
        let heading = format!("{} (continued)", CONTINUED.shortened(&heading::title(sheet), body.width() - 80.0));
        page.write(CONTINUED.centred(&heading, Point::new(body.center().x, body.y0 + 5.0)));
        written = list.draw(&mut page, written, Rect { y0: body.y0 + 28.0, ..body });
        pages.push(page);
    }
    pages
}

/// Upright, unless a wide grid would be cramped that way.
fn page_size(grid: &Grid, Paper { size, may_turn }: Paper) -> Size {
    let is_cramped = paper::body(size).width() / (grid.columns() as f64) < CRAMPED_CELL;
    let is_wide = grid.columns() * 3 > grid.rows() * 4;
    if may_turn && is_cramped && is_wide { Size::new(size.height, size.width) } else { size }
}

fn too_large(grid: &Grid, room: Size) -> Error {
    let about = |points: f64| ((points / SMALLEST_CELL) as usize / 5 * 5).saturating_sub(5);
    Error::new(format!(
        "a grid of {} rows and {} columns is too large to print: this page holds about {} rows and {} columns",
        grid.rows(),
        grid.columns(),
        about(room.height),
        about(room.width),
    ))
}
