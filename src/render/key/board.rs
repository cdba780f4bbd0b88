//! Draws the grid: its frame, its tiles and, on a key, the numbers of its rows and columns.

use kurbo::{Point, Rect, Size};

use super::Paper;
use super::font::{Face, printable};
use super::scene::{BLACK, Item, MUTED, Page, Style};
use crate::{Grid, Position};

/// From the cells to the frame, in cells.
pub(super) const PADDING: f64 = 0.2;
/// The room for numbers outside the frame, in points.
const LABEL_ROOM: f64 = 13.0;
/// Its letters are 4 points high.
pub(super) const SMALLEST_CELL: f64 = 6.0;
/// On paper up to letter size. It grows with larger paper.
const LARGEST_CELL: f64 = 44.0;

/// A grid, placed on a page.
pub(super) struct Board<'a> {
    grid: &'a Grid,
    pub cell: f64,
    corner: Point,
    labelled: bool,
}

/// Past this size, a small grid would look lost in its own cells.
pub(super) fn largest_cell(page: Size) -> f64 {
    LARGEST_CELL * (page.min_side() / Paper::LETTER.size.width).max(1.0)
}

/// The largest cell with which the board fits.
pub(super) fn cell_to_fit(grid: &Grid, room: Size, labelled: bool) -> f64 {
    let labels = if labelled { LABEL_ROOM } else { 0.0 };
    let across = (room.width - 2.0 * labels) / (grid.columns() as f64 + 2.0 * PADDING);
    across.min((room.height - labels) / (grid.rows() as f64 + 2.0 * PADDING))
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid, cell: f64, top_centre: Point, labelled: bool) -> Self {
        let above = PADDING * cell + if labelled { LABEL_ROOM } else { 0.0 };
        Self { grid, cell, corner: top_centre + (-cell * grid.columns() as f64 / 2.0, above), labelled }
    }

    pub fn centre(&self, at: Position) -> Point {
        self.corner + ((at.column as f64 + 0.5) * self.cell, (at.row as f64 + 0.5) * self.cell)
    }

    pub fn bottom(&self) -> f64 {
        self.frame().y1
    }

    fn frame(&self) -> Rect {
        let cells = Size::new(self.grid.columns() as f64, self.grid.rows() as f64) * self.cell;
        Rect::from_origin_size(self.corner, cells).inset(PADDING * self.cell)
    }

    pub fn draw(&self, page: &mut Page) {
        page.stroke(&self.frame().to_rounded_rect(self.cell * 0.3), (self.cell / 20.0).clamp(0.7, 1.3), BLACK);
        let share_of_cell = if self.cell < 12.0 { 0.66 } else { 0.52 };
        let style = Style::new(Face::Regular, self.cell * share_of_cell, BLACK);
        for row in 0..self.grid.rows() {
            let cells: Vec<_> = self.grid.row(row).map(|tile| tile.map(printable)).collect();
            let place = |(column, tile): (usize, &Option<String>)| {
                let tile = tile.as_deref()?;
                Some(style.fitted(tile, style.size * 1.15).centred(tile, self.centre(Position::new(row, column))))
            };
            let texts = cells.iter().enumerate().filter_map(place).collect();
            let reads = cells.iter().map(|tile| tile.as_deref().unwrap_or(".")).collect::<Vec<_>>().join(" ");
            page.items.push(Item::Labelled { texts, label: format!("Row {}: {reads}", row + 1) });
        }
        if self.labelled {
            self.draw_labels(page);
        }
    }

    /// Numbers every row and column, or every fifth where they are narrow.
    fn draw_labels(&self, page: &mut Page) {
        let style = Style::new(Face::Regular, (self.cell * 0.3).clamp(5.5, 8.0), MUTED);
        let numbers = |count: usize| (1..=count).filter(|number| self.cell >= 12.0 || *number == 1 || number % 5 == 0);
        let frame = self.frame();
        for number in numbers(self.grid.columns()) {
            let x = self.centre(Position::new(0, number - 1)).x;
            page.write(style.centred(&number.to_string(), Point::new(x, frame.y0 - LABEL_ROOM / 2.0)));
        }
        for number in numbers(self.grid.rows()) {
            let text = number.to_string();
            let y = self.centre(Position::new(number - 1, 0)).y;
            page.write(style.centred(&text, Point::new(frame.x0 - 4.0 - style.width(&text) / 2.0, y)));
        }
    }
}
