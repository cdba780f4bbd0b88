//! The plain format: a size line and rows. Nothing is guessed.
//!
//! ```text
//! 2 3         ROWS COLUMNS, or one number for a square
//! Qu I T      exactly that many rows of that many cells, packed or parted by spaces
//! O  . 7      a cell may hold anything; `.` and `_` are holes
//!             a blank line or the end
//! ```
//!
//! One row of the wrong length is [`damage`]. Any other text is left to the general reader.

mod damage;

use bytes::Bytes;

pub(super) use self::damage::wrong_row;
use super::letters::{TILE_LETTERS, length, letters};
use crate::grid::{GridBuilder, Size, is_hole, split_line};
use crate::{Grid, Position};

/// From this many cells on, it pays to read whole rows at a time, on several threads.
const MANY_CELLS: usize = 1 << 16;
/// Lines of this many letters are rows, not words.
const LONG_ROW: usize = 100;
/// A first line longer than this is no size line, and is not read to its end.
const SIZE_LINE_BYTES: usize = 64;
/// What may part cells in other layouts.
const DELIMITERS: &str = ",;|，、；،؛│┃║¦｜";
/// What may enclose cells in other layouts.
const QUOTES_AND_BRACKETS: &str = "\"'“”„()（）[]{}";

/// A grid at the start of an input.
pub(super) struct Plain {
    pub grid: Grid,
    /// How many lines it took, the size line included.
    pub lines: usize,
    /// Whether the size line is one number, which might also count the words of a list.
    pub has_lone_number: bool,
    /// Whether it is written as `show` writes a grid: both sides, and spaces between the cells.
    pub is_as_shown: bool,
    /// What follows the rows: nothing, or a blank line and any text.
    pub rest: Bytes,
}

/// Reads a size line and its rows, in UTF-8.
pub(super) fn read(input: &Bytes) -> Option<Plain> {
    let input = without_byte_order_mark(input);
    let (size, has_lone_number) = size_line(&input)?;
    let text = input.slice_ref(split_line(&input).1);
    // Each cell takes a byte, so a vast size is refused before anything is allocated.
    let cells = size.rows.checked_mul(size.columns).filter(|&cells| cells <= text.len())?;

    let in_bulk = if cells >= MANY_CELLS { Grid::from_text(&text, size.rows, is_visible) } else { None };
    let (grid, taken) = in_bulk.filter(|(grid, _)| grid.size() == size).or_else(|| cell_by_cell(&text, size))?;
    let rest = text.slice(taken..);
    if !starts_with_blank_line(&rest) || (has_lone_number && is_another_layout(&grid)) {
        return None;
    }
    let is_as_shown = !has_lone_number && (size.columns == 1 || split_line(&text).0.trim_ascii().contains(&b' '));
    Some(Plain { grid, lines: 1 + size.rows, has_lone_number, is_as_shown, rest })
}

/// Reads a large grid of letters and digits that has no size line, where the rows can be nothing else.
pub(super) fn read_unsized(input: &Bytes) -> Option<Plain> {
    let text = without_byte_order_mark(input);
    let has_ruler = ["0123", "1234", "0 1 2 3", "1 2 3 4"].iter().any(|ruler| text.starts_with(ruler.as_bytes()));
    if text.len() < MANY_CELLS || has_ruler {
        return None;
    }
    let (grid, taken) = Grid::from_text(&text, usize::MAX, |letter| letter.chars().all(char::is_alphanumeric))?;
    let rest = text.slice(taken..);
    // Short rows with text after them may be a list that comes before its grid.
    let is_clear =
        if grid.columns() >= LONG_ROW { starts_with_blank_line(&rest) } else { rest.trim_ascii().is_empty() };
    (is_clear && grid.size().cells() >= MANY_CELLS).then(|| Plain {
        lines: grid.rows(),
        grid,
        has_lone_number: false,
        is_as_shown: false,
        rest,
    })
}

fn without_byte_order_mark(input: &Bytes) -> Bytes {
    input.slice_ref(input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input))
}

fn starts_with_blank_line(text: &[u8]) -> bool {
    split_line(text).0.is_empty()
}

/// The size that a text's first line gives, and whether it does so with one number.
fn size_line(text: &[u8]) -> Option<(Size, bool)> {
    let (line, _) = split_line(&text[..text.len().min(SIZE_LINE_BYTES)]);
    // `002` and `+2` are entries of a list.
    let side = |number: &str| number.parse().ok().filter(|_| !number.starts_with(['0', '+']));
    match parted(str::from_utf8(line).ok()?).map(side).collect::<Option<Vec<usize>>>()?[..] {
        [side] => Some((Size { rows: side, columns: side }, true)),
        [rows, columns] => Some((Size { rows, columns }, false)),
        _ => None,
    }
}

/// The grid of this size at the start of a text, and the bytes that it takes up.
fn cell_by_cell(text: &[u8], size: Size) -> Option<(Grid, usize)> {
    let is_spaced = size.columns == 1 || split_line(text).0.contains(&b' ');
    let (mut builder, mut cells, mut rest) = (GridBuilder::default(), Vec::new(), text);
    for _ in 0..size.rows {
        let line;
        (line, rest) = split_line(rest);
        let row = str::from_utf8(line).ok()?;
        cells.clear();
        if is_spaced {
            cells.extend(parted(row).take(size.columns + 1));
        } else {
            cells.extend(letters(row).take(size.columns + 1));
        }
        if cells.len() != size.columns {
            return None;
        }
        builder.push_row(cells.iter().map(|&cell| (!is_hole(cell)).then_some(cell)));
    }
    let grid = builder.finish().ok()?;
    let has_only_tiles = grid.tiles().all(|(_, tile)| is_tile(tile));
    has_only_tiles.then_some((grid, text.len() - rest.len()))
}

fn parted(line: &str) -> impl Iterator<Item = &str> {
    line.split(' ').filter(|piece| !piece.is_empty())
}

/// Whether a cell can hold this: any one sign, or a few letters such as `Qu`, but not `A,` or `[A]`.
fn is_tile(text: &str) -> bool {
    match length(text) {
        1 => is_visible(text),
        2..=TILE_LETTERS => is_visible(text) && !text.starts_with(is_punctuation) && !text.ends_with(is_punctuation),
        _ => false,
    }
}

fn is_punctuation(character: char) -> bool {
    DELIMITERS.contains(character) || QUOTES_AND_BRACKETS.contains(character)
}

/// Whether all of a text can be seen: it has no control character, space or mark of direction.
fn is_visible(text: &str) -> bool {
    let is_invisible = |character: char| {
        matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
    };
    !text.contains(|character: char| character.is_control() || character.is_whitespace() || is_invisible(character))
}

/// Whether a lone number counts rows of another width: `1` above `CAT`, or `3` above `A,B`, `C,D` and `E,F`.
fn is_another_layout(grid: &Grid) -> bool {
    let side = grid.rows();
    let is_whole_row = side == 1 && grid.row(0).flatten().any(|cell| length(cell) > 1);
    // The first delimiter follows the first cell or, in `|A|B|`, comes before it.
    is_whole_row || (side >= 3 && is_delimited_from(grid, 1)) || (side >= 5 && is_delimited_from(grid, 0))
}

/// Whether one delimiter fills every other column, from this one on.
fn is_delimited_from(grid: &Grid, first: usize) -> bool {
    let delimiter = grid.get(Position::new(0, first));
    let fills = |column| (0..grid.rows()).all(|row| grid.get(Position::new(row, column)) == delimiter);
    delimiter.is_some_and(|sign| DELIMITERS.contains(sign)) && (first..grid.columns()).step_by(2).all(fills)
}

#[cfg(test)]
mod tests;
