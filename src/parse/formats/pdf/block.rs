//! Letters that were found to stand in rows, with all that is known of how they are drawn.

use kurbo::{Affine, Rect};
use smol_str::SmolStr;

use super::drawing::{Drawing, Look};
use super::marks;
use super::measure::bounds;
use super::text::{Letter, Word};
use crate::parse::page::{Cut, Row, Table};

pub(super) struct Block {
    /// Each from left to right. A blank row is empty.
    pub rows: Vec<Vec<Cell>>,
    pub cut: Cut,
    /// Whether the cells' columns come from their places, and not from counting, so that a blank cell leaves a gap.
    pub is_aligned: bool,
}

pub(super) struct Cell {
    pub column: usize,
    pub text: SmolStr,
    pub area: Rect,
    pub look: Look,
}

impl Cell {
    pub fn of_letter(column: usize, letter: &Letter) -> Self {
        Self { column, text: letter.text.clone(), area: letter.area, look: letter.look }
    }

    pub fn of_word(column: usize, word: &Word) -> Self {
        Self { column, text: word.text(), area: word.area, look: word.letters[0].look }
    }
}

impl Block {
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flatten()
    }

    pub fn area(&self) -> Rect {
        bounds(self.cells().map(|cell| cell.area))
    }

    /// `turn` is what set its letters upright.
    pub fn to_table(&self, drawing: &Drawing, turn: Affine) -> Table {
        let mut rows: Vec<Row> = Vec::with_capacity(self.rows.len());
        let whole = self.area();
        for (index, cells) in self.rows.iter().enumerate() {
            let area = if cells.is_empty() {
                let y = whole.y0 + whole.height() * (index as f64 + 0.5) / self.rows.len() as f64;
                Rect { y0: y, y1: y, ..whole }
            } else {
                bounds(cells.iter().map(|cell| cell.area))
            };
            rows.push(Row::placed(cells.iter().map(|cell| (cell.column, cell.text.as_str())), area));
        }
        let marked = marks::marked(self, &drawing.shapes, turn);
        Table { rows, cut: self.cut, is_padded: self.is_aligned, marked, ..Table::default() }
    }
}
