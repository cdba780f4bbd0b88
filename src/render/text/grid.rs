//! The grid with its matches marked, and a path's matrix of step numbers.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::style::{Ink, Style, padding};
use crate::grid::Size;
use crate::render::printable;
use crate::{Answer, Grid, Match, Position};

const LARGEST_SHOWN: Size = Size { rows: 99, columns: 64 };

pub(crate) fn is_readable(grid: &Grid) -> bool {
    grid.rows() <= LARGEST_SHOWN.rows && grid.columns() <= LARGEST_SHOWN.columns
}

/// A grid with rulers, and an ink for each marked cell.
pub(crate) struct Marked<'a> {
    grid: &'a Grid,
    inks: Vec<Option<Ink>>,
}

impl<'a> Marked<'a> {
    pub fn new(grid: &'a Grid, answers: &[Answer], starts_only: bool) -> Self {
        let mut marked = Self { grid, inks: vec![None; grid.size().cells()] };
        for (number, answer) in answers.iter().enumerate() {
            for found in answer.marked() {
                for (step, at) in found.cells().take(if starts_only { 1 } else { usize::MAX }).enumerate() {
                    let ink = &mut marked.inks[at.row * grid.columns() + at.column];
                    *ink = match *ink {
                        None if step > 0 => Some(Ink::Word(number)),
                        None => Some(Ink::Start(number)),
                        Some(Ink::Word(same)) if same == number && step == 0 => Some(Ink::Start(number)),
                        Some(Ink::Word(same) | Ink::Start(same)) if same == number => *ink,
                        Some(_) => Some(Ink::Crossing),
                    };
                }
            }
        }
        marked
    }

    /// Marks these cells over whatever they had.
    pub fn overpaint(&mut self, cells: impl Iterator<Item = Position>, ink: Ink) {
        cells.for_each(|at| self.inks[at.row * self.grid.columns() + at.column] = Some(ink));
    }

    /// How many columns [`Self::lines`] takes.
    pub fn width(&self, style: Style) -> usize {
        let (tile, margins) = self.cell_widths(style);
        self.label_width() + 1 + self.grid.columns() * (tile + margins)
    }

    /// The ruler, then the rows. Without colour, `[A]` is a marked cell and `{A}` one where words cross.
    pub fn lines(&self, style: Style) -> Vec<String> {
        let (tile_width, margins) = self.cell_widths(style);
        let label_width = self.label_width();
        let number = |column: usize| match margins {
            1 => format!("{:<1$}", column % 10, tile_width + 1),
            _ => format!("{column:>2}{}", " ".repeat(tile_width)),
        };
        let ruler: String = (1..=self.grid.columns()).map(number).collect();
        let mut lines = vec![style.paint(Ink::Faint, format!("{:label_width$} {}", "", ruler.trim_end()))];
        for (row, inks) in self.inks.chunks(self.grid.columns()).enumerate() {
            let mut line = style.paint(Ink::Faint, format!("{:>label_width$}", row + 1)) + " ";
            for (cell, &ink) in self.grid.row(row).zip(inks) {
                let tile = printable(cell.unwrap_or(""));
                let [open, close] = match ink {
                    _ if margins == 1 => ["", " "],
                    Some(Ink::Crossing) if !style.color => ["{", "}"],
                    Some(Ink::Typed) if !style.color => ["(", ")"],
                    Some(_) if !style.color => ["[", "]"],
                    _ => [" ", " "],
                };
                let parts = [open, &tile, &padding(&tile, tile_width), close];
                match ink.filter(|_| style.color) {
                    Some(ink) => line += &style.paint(ink, parts.concat()),
                    None => line.extend(parts),
                }
            }
            lines.push(line.trim_end_matches(' ').into());
        }
        lines
    }

    fn label_width(&self) -> usize {
        self.grid.rows().ilog10() as usize + 1
    }

    /// The widest tile, and the columns around each: one rather than two if colour lets a wide grid be squeezed.
    fn cell_widths(&self, style: Style) -> (usize, usize) {
        let tile = self.grid.tiles().map(|(_, tile)| printable(tile).width()).max().unwrap_or(1).max(1);
        let roomy = self.label_width() + 1 + self.grid.columns() * (tile + 2);
        (tile, if style.color && style.width.is_some_and(|width| width < roomy) { 1 } else { 2 })
    }
}

/// Each cell's step numbers, `0` if it has none and `2,4,6` if it has several.
pub(super) fn matrix(out: &mut dyn Write, style: Style, grid: &Grid, path: &Match, word: usize) -> io::Result<()> {
    let mut steps = vec![Vec::new(); grid.size().cells()];
    for (at, step) in path.cells().zip(1_usize..) {
        steps[at.row * grid.columns() + at.column].push(step.to_string());
    }
    let text = |steps: &Vec<String>| if steps.is_empty() { "0".into() } else { steps.join(",") };
    let texts: Vec<String> = steps.iter().map(text).collect();
    let widest = |column| texts.iter().skip(column).step_by(grid.columns()).map(String::len).max().unwrap_or(1);
    let widths: Vec<usize> = (0..grid.columns()).map(widest).collect();
    for row in texts.chunks(grid.columns()) {
        let cell = |(text, &width): (&String, &usize)| {
            let ink = if text == "0" { Ink::Faint } else { Ink::Word(word) };
            style.paint(ink, format!(" {}{text} ", padding(text, width)))
        };
        writeln!(out, "  {}", row.iter().zip(&widths).map(cell).collect::<String>().trim_end_matches(' '))?;
    }
    Ok(())
}
