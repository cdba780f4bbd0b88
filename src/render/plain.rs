//! Writes a puzzle in the plain format, which reads back as the same grid and words.

use std::io::{self, Write};

use crate::{Puzzle, parse};

/// Writes a size line, the rows with a space between cells, and then a blank line and the words, one a line.
///
/// If some word would read back as something else, such as a heading or two words, each is put in backquotes.
pub(crate) fn write(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let grid = &puzzle.grid;
    writeln!(out, "{} {}", grid.rows(), grid.columns())?;
    let mut line = String::new();
    for row in 0..grid.rows() {
        line.clear();
        for cell in grid.row(row) {
            line.push_str(cell.unwrap_or("."));
            line.push(' ');
        }
        line.pop();
        writeln!(out, "{line}")?;
    }
    if !puzzle.words.is_empty() {
        writeln!(out)?;
    }
    let quote = if parse::reads_back(grid, &puzzle.words) { "" } else { "`" };
    puzzle.words.iter().try_for_each(|word| writeln!(out, "{quote}{word}{quote}"))
}
