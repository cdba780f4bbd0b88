//! The grid with a stroke for each step of a path. Where every cell is taken, marks alone cannot tell words apart.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::render::printable;
use crate::render::text::style::padding;
use crate::render::text::{self, Ink, Style};
use crate::{Answer, Direction, Grid, Match, Position};

/// Around a tile: a bracket or a space on each side, and a column for a stroke.
const MARGINS: usize = 3;

/// A cell, and the strokes on its right, below it, and over the corner between the two.
#[derive(Clone, Copy, Default)]
struct Cell {
    ink: Option<Ink>,
    right: Option<char>,
    below: Option<char>,
    corner: Option<char>,
}

/// The grid and a blank line. Without colour, `[A]` starts a word. The answers' paths must share no cell.
pub(super) fn grid(out: &mut dyn Write, style: Style, grid: &Grid, answers: &[Answer]) -> io::Result<()> {
    let tile_width = grid.tiles().map(|(_, tile)| printable(tile).width()).max().unwrap_or(1).max(1);
    let label_width = grid.rows().ilog10() as usize + 1;
    let width = label_width + grid.columns() * (tile_width + MARGINS);
    if answers.is_empty() || !text::is_readable(grid) || style.width.is_some_and(|room| room < width) {
        return text::grid(out, style, grid, answers, false);
    }
    let mut cells = vec![vec![Cell::default(); grid.columns()]; grid.rows()];
    for (word, answer) in answers.iter().enumerate() {
        answer.matches.iter().for_each(|path| draw(&mut cells, grid, path, word));
    }

    let ruler: String = (1..=grid.columns()).map(|column| format!("{column:>2} {:tile_width$}", "")).collect();
    writeln!(out, "{}", style.paint(Ink::Faint, format!("{:label_width$} {}", "", ruler.trim_end())))?;
    for (row, cells) in cells.iter().enumerate() {
        let letters: String =
            grid.row(row).zip(cells).map(|(tile, cell)| cell.letter(style, tile, tile_width)).collect();
        writeln!(out, "{} {}", style.paint(Ink::Faint, format!("{:>label_width$}", row + 1)), letters.trim_end())?;
        // Under the last row there are none, which makes the blank line.
        let strokes: String = cells.iter().map(|cell| cell.strokes_under(tile_width)).collect();
        writeln!(out, "{}", format!("{:label_width$} {strokes}", "").trim_end())?;
    }
    Ok(())
}

fn draw(cells: &mut [Vec<Cell>], grid: &Grid, path: &Match, word: usize) {
    for at in path.cells() {
        cells[at.row][at.column].ink = Some(if at == path.start() { Ink::Start(word) } else { Ink::Word(word) });
    }
    for (from, direction) in path.cells().zip(path.moves()) {
        // A step that wraps around an edge has no stroke.
        let Some(to) = grid.size().step(from, direction, false) else { continue };
        let above_left = Position::new(from.row.min(to.row), from.column.min(to.column));
        let cell = &mut cells[above_left.row][above_left.column];
        match direction {
            Direction::E | Direction::W => cell.right = Some('─'),
            Direction::S | Direction::N => cell.below = Some('│'),
            _ if cell.corner.is_some() => cell.corner = Some('╳'),
            Direction::SE | Direction::NW => cell.corner = Some('╲'),
            Direction::SW | Direction::NE => cell.corner = Some('╱'),
        }
    }
}

impl Cell {
    fn letter(&self, style: Style, tile: Option<&str>, tile_width: usize) -> String {
        let tile = printable(tile.unwrap_or(""));
        let [open, close] = if matches!(self.ink, Some(Ink::Start(_))) && !style.color { ["[", "]"] } else { [" "; 2] };
        let text = format!("{open}{tile}{}{close}", padding(&tile, tile_width));
        let painted = self.ink.map_or_else(|| text.clone(), |ink| style.paint(ink, &text));
        format!("{painted}{}", self.right.unwrap_or(' '))
    }

    fn strokes_under(&self, tile_width: usize) -> String {
        format!(" {:tile_width$} {}", self.below.unwrap_or(' '), self.corner.unwrap_or(' '))
    }
}
