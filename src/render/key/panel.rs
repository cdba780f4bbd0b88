//! Lays out the sheets that share a page, each in a panel that must hold all of it.
//!
//! A puzzle has its list under or beside its grid. A key has no list, as in a book's solution pages.

use kurbo::{Point, Rect, Size};

use super::board::{self, Board, SMALLEST_CELL};
use super::heading::{self, Caption, HeadingSizes};
use super::list::List;
use super::marks::Marks;
use super::scene::Page;
use super::{Sheet, paper};
use crate::{Error, Solution, Status};

const HEADING: HeadingSizes = HeadingSizes { largest_title: 12.0, smallest_title: 9.0, title_lines: 2, subtitle: 7.0 };
const GUTTER: f64 = 20.0;
/// Between a grid and its heading or list.
const SPACE: f64 = 8.0;
const CAPTION_SIZE: f64 = 7.5;
const LIST_SIZES: [f64; 3] = [10.0, 8.5, 7.0];
/// The share of a panel's width that a list beside the grid gets.
const SIDE_LIST_SHARE: f64 = 0.4;
/// A list's type shrinks to keep the cells this large,
const COMFORTABLE_CELL: f64 = 16.0;
/// and in smaller ones than this nobody can ring a word.
const SMALLEST_CELL_TO_SOLVE: f64 = 8.0;
const MOST_MISSING_WORDS_NAMED: usize = 6;

/// The panels of a page, in reading order.
pub(super) fn areas(page: Size, per_page: usize) -> Vec<Rect> {
    let few = if per_page > 2 { 2 } else { 1 };
    let many = per_page.div_ceil(few);
    let (columns, rows) = if page.width > page.height { (many, few) } else { (few, many) };
    let body = paper::body(page);
    let pitch = Size::new((body.width() + GUTTER) / columns as f64, (body.height() + GUTTER) / rows as f64);
    let corner = |index: usize| {
        body.origin() + ((index % columns) as f64 * pitch.width, (index / columns) as f64 * pitch.height)
    };
    (0..per_page).map(|index| Rect::from_origin_size(corner(index), pitch - Size::new(GUTTER, GUTTER))).collect()
}

pub(super) fn draw(page: &mut Page, sheet: &Sheet, area: Rect) -> Result<(), Error> {
    if board::cell_to_fit(&sheet.puzzle.grid, area.size(), false) < SMALLEST_CELL {
        return Err(no_room("its grid"));
    }
    let area = Rect { y0: heading::write_title(page, sheet, &HEADING, area), ..area };
    match sheet.solution {
        Some(solution) => draw_key(page, sheet, solution, area),
        None => draw_puzzle(page, sheet, area),
    }
}

fn no_room(what: &str) -> Error {
    Error::new(format!("there is no room for {what}; put fewer on a page, or use larger paper"))
}

/// The largest cell with which the sheet's grid fits the room.
fn cell_in(room: Size, sheet: &Sheet, page: &Page) -> f64 {
    board::cell_to_fit(&sheet.puzzle.grid, room, false).min(board::largest_cell(page.size))
}

fn draw_key(page: &mut Page, sheet: &Sheet, solution: &Solution, area: Rect) -> Result<(), Error> {
    let marks = Marks::of_solution(&sheet.puzzle.grid, solution);
    let top = heading::write_subtitle(page, solution, marks.count(), &HEADING, area) + SPACE / 2.0;
    let caption = match missing_words(solution) {
        Some(missing) => Caption::new(&missing, CAPTION_SIZE, area.width()),
        None => Caption::message(sheet, CAPTION_SIZE, area.width()),
    };
    let cell = cell_in(Size::new(area.width(), area.y1 - top - caption.height()), sheet, page);
    if cell < SMALLEST_CELL {
        return Err(no_room("its grid"));
    }
    let board = Board::new(&sheet.puzzle.grid, cell, Point::new(area.center().x, top), false);
    marks.draw(page, &board);
    board.draw(page);
    caption.write(page, Point::new(area.center().x, board.bottom()));
    Ok(())
}

/// What a key without a list must still say.
fn missing_words(solution: &Solution) -> Option<String> {
    let missing = solution.answers.iter().filter(|answer| answer.status != Status::Found);
    let words: Vec<&str> = missing.map(|answer| answer.word.as_str()).collect();
    let named = words[..words.len().min(MOST_MISSING_WORDS_NAMED)].join(", ");
    let more = if words.len() > MOST_MISSING_WORDS_NAMED { ", …" } else { "" };
    (!words.is_empty()).then(|| format!("✗ not found: {named}{more}"))
}

/// One way to share a panel between the grid and the list.
struct Arrangement {
    list: List,
    /// Where the list goes if it is beside the grid.
    side: Option<Rect>,
    grid_room: Rect,
    cell: f64,
}

fn draw_puzzle(page: &mut Page, sheet: &Sheet, area: Rect) -> Result<(), Error> {
    let blanks = Caption::message(sheet, CAPTION_SIZE, area.width());
    let area = Rect { y0: area.y0 + SPACE / 2.0, y1: area.y1 - blanks.height(), ..area };
    let mut arrangement = arrange(page, sheet, area, LIST_SIZES[0]);
    for &type_size in &LIST_SIZES[1..] {
        let smaller = arrange(page, sheet, area, type_size);
        if arrangement.cell < COMFORTABLE_CELL && smaller.cell > arrangement.cell {
            arrangement = smaller;
        }
    }
    let Arrangement { list, side, grid_room, cell } = arrangement;
    if cell < SMALLEST_CELL_TO_SOLVE {
        return Err(no_room("its grid and its list"));
    }
    let board = Board::new(&sheet.puzzle.grid, cell, Point::new(grid_room.center().x, area.y0), false);
    board.draw(page);
    let list_area = side.unwrap_or(Rect { y0: board.bottom() + SPACE, ..area });
    list.draw(page, 0, list_area);
    blanks.write(page, Point::new(area.center().x, board.bottom().max(list_area.y0 + list.height())));
    Ok(())
}

/// The list under the grid or beside it, whichever leaves the larger cells.
fn arrange(page: &Page, sheet: &Sheet, area: Rect, type_size: f64) -> Arrangement {
    let arrangement = |list, side, grid_room: Rect| Arrangement {
        list,
        side,
        grid_room,
        cell: cell_in(grid_room.size(), sheet, page),
    };
    let list = List::new(sheet, type_size, area.width());
    let above = Rect { y1: area.y1 - list.height() - SPACE, ..area };
    let under = arrangement(list, None, above);

    let side = Rect { x0: area.x1 - SIDE_LIST_SHARE * area.width(), ..area };
    let list = List::new(sheet, type_size, side.width());
    let fits = list.height() <= side.height() && !list.breaks_a_word();
    let beside = arrangement(list, Some(side), Rect { x1: side.x0 - SPACE, ..area });
    if fits && beside.cell > under.cell { beside } else { under }
}
