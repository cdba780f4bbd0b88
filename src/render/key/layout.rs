//! Shares a page among the heading, the grid and the list, and continues the list on further pages.

use kurbo::{Point, Rect, Size};

use super::board::{self, Board};
use super::font::{Face, printable};
use super::list::List;
use super::marks::Marks;
use super::scene::{BLACK, Item, MUTED, Page, Scene, Style, Text};
use super::{Paper, Sheet};
use crate::{Error, Grid, Solution, Status};

const MARGIN: f64 = 40.0;
const SPACE_ABOVE_LIST: f64 = 20.0;
const LARGEST_CELL: f64 = 44.0;
/// A grid gives up room to its list down to this cell size and height. Past it, the list goes on to another page.
const COMFORTABLE_CELL: f64 = 20.0;
const COMFORTABLE_HEIGHT: f64 = 160.0;
/// Its letters are 4 points high.
const SMALLEST_CELL: f64 = 6.0;
const TITLE_LINES: usize = 3;
const SUBTITLE: Style = Style::new(Face::Regular, 10.0, MUTED);

pub(super) fn scene(sheets: &[Sheet], paper: Paper) -> Result<Scene, Error> {
    let first = sheets.first().ok_or_else(|| Error::new("there is no puzzle to print"))?;
    let mut pages = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        let name_the_puzzle = |error| match sheets.len() {
            1 => error,
            _ => Error::new(format!("puzzle {}: {error}", index + 1)),
        };
        pages.extend(sheet_pages(sheet, paper).map_err(name_the_puzzle)?);
    }
    Ok(Scene { title: title(first), pages })
}

fn sheet_pages(sheet: &Sheet, paper: Paper) -> Result<Vec<Page>, Error> {
    let grid = &sheet.puzzle.grid;
    let size = page_size(grid, paper);
    let body = size.to_rect().inset(-MARGIN);
    let labelled = sheet.solution.is_some();
    let largest_cell_in = |room: Size| board::cell_to_fit(grid, room, labelled).min(LARGEST_CELL);

    let mut page = Page::new(size);
    let title = title(sheet);
    let (texts, mut top) = set_title(&title, body);
    match sheet.puzzle.title {
        Some(_) => page.items.push(Item::Labelled { texts, label: format!("Title: {title}") }),
        None => page.items.extend(texts.into_iter().map(Item::Text)),
    }
    let subtitle_room = if labelled { 16.0 } else { 0.0 };
    let room = Size::new(body.width(), body.y1 - top - subtitle_room);
    let largest = largest_cell_in(room);
    if largest < SMALLEST_CELL {
        return Err(too_large(grid, room));
    }

    let marks = sheet.solution.map(|solution| Marks::choose(grid, solution));
    if let Some((solution, marks)) = sheet.solution.zip(marks.as_ref()) {
        let subtitle = subtitle(solution, marks.count());
        page.write(SUBTITLE.fitted(&subtitle, body.width()).centred(&subtitle, Point::new(body.center().x, top)));
        top += subtitle_room;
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

    let mut written = list.draw(&mut page, 0, Rect { y0: board.bottom() + SPACE_ABOVE_LIST, ..body });
    let mut pages = vec![page];
    while written < list.line_count() {
        let mut page = Page::new(size);
        let heading = format!("{} (continued)", shortened(&title, SUBTITLE, body.width() - 80.0));
        page.write(SUBTITLE.centred(&heading, Point::new(body.center().x, body.y0 + 5.0)));
        written = list.draw(&mut page, written, Rect { y0: body.y0 + 28.0, ..body });
        pages.push(page);
    }
    Ok(pages)
}

/// Upright, unless a wide grid would be cramped that way.
fn page_size(grid: &Grid, paper: Paper) -> Size {
    let (short, long) = match paper {
        Paper::A4 => (595.28, 841.89),
        Paper::Letter => (612.0, 792.0),
    };
    let cramped = (short - 2.0 * MARGIN) / (grid.columns() as f64) < 12.0;
    if cramped && grid.columns() * 3 > grid.rows() * 4 { Size::new(long, short) } else { Size::new(short, long) }
}

fn too_large(grid: &Grid, room: Size) -> Error {
    let about = |points: f64| (points / SMALLEST_CELL) as usize / 5 * 5 - 5;
    Error::new(format!(
        "a grid of {} rows and {} columns is too large to print: this page holds about {} rows and {} columns",
        grid.rows(),
        grid.columns(),
        about(room.height),
        about(room.width),
    ))
}

fn title(sheet: &Sheet) -> String {
    let given = sheet.puzzle.title.as_deref().map(printable).filter(|title| !title.trim().is_empty());
    given.unwrap_or_else(|| "Word search".into())
}

/// The title's lines, smaller if it is long, and where the space below them starts.
fn set_title(title: &str, body: Rect) -> (Vec<Text>, f64) {
    let size = Style::new(Face::Bold, 22.0, BLACK).fitted(title, body.width()).size.max(15.0);
    let style = Style::new(Face::Bold, size, BLACK);
    let lines = style.wrap(title, body.width());
    let (mut texts, mut top) = (Vec::new(), body.y0);
    for index in 0..lines.len().min(TITLE_LINES) {
        let last = index + 1 == TITLE_LINES;
        let line = if last { shortened(&lines[index..].join(" "), style, body.width()) } else { lines[index].into() };
        texts.push(style.centred(&line, Point::new(body.center().x, top + size / 2.0)));
        top += size * 1.25;
    }
    (texts, top + 10.0)
}

/// The text, or as much of it as fits and an ellipsis.
fn shortened(text: &str, style: Style, width: f64) -> String {
    if style.width(text) <= width {
        return text.into();
    }
    format!("{}…", style.wrap(text, width - style.width("…")).first().unwrap_or(&""))
}

fn subtitle(solution: &Solution, marked: usize) -> String {
    let words = solution.answers.len();
    let found = solution.answers.iter().filter(|answer| answer.status == Status::Found).count();
    let matches: usize = solution.answers.iter().map(|answer| answer.matches.len()).sum();
    let mut subtitle = String::from("Answer key");
    if found < words {
        subtitle += &format!(" · {found} of {words} found");
    }
    if marked < matches {
        subtitle += &format!(" · {marked} of {matches} matches drawn, to keep the grid legible");
    }
    subtitle
}
