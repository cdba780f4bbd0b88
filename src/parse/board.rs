//! Reads a board typed on one line, which has no size line, no title and no list.

use super::formats::text::tokens;
use super::letters::{TILE_LETTERS, length, letters, tile};
use super::note::{GridNote, Note};
use super::worksheet::grids::control_character;
use crate::grid::GridBuilder;
use crate::plural::counted;
use crate::{Error, ErrorKind, Grid};

/// With `square`, one row folds into a square, and `qu` is one cell wherever the shape needs it to be.
pub(super) fn read(line: &str, square: bool) -> Result<Grid, Error> {
    let mut rows = rows(line.trim());
    if rows.is_empty() {
        return Err(ErrorKind::NoGrid.error(GridNote::EmptyInput.to_string()));
    }
    let mut builder = GridBuilder::default();
    if let ([only], true) = (&mut rows[..], square) {
        let (typed, is_square) = (only.len(), |cells: usize| cells.isqrt().pow(2) == cells);
        if !is_square(typed) {
            *only = with_qu(line, only);
        }
        if !is_square(only.len()) {
            let message = format!("{} no square board; part its rows with spaces", counted(typed, "cell") + " make");
            return Err(Error::new(message));
        }
        only.chunks(only.len().isqrt()).for_each(|row| builder.push_row(row.iter().copied().map(tile)));
    } else {
        let narrowest = rows.iter().map(Vec::len).min().unwrap_or(0);
        for row in &mut rows {
            if row.len() > narrowest {
                *row = Some(with_qu(line, row))
                    .filter(|joined| square && joined.len() == narrowest)
                    .unwrap_or_else(|| row.clone());
            }
            builder.push_row(row.iter().copied().map(tile));
        }
    }
    finish(builder)
}

/// Ends the building of a grid, refusing control characters.
pub(super) fn finish(builder: GridBuilder) -> Result<Grid, Error> {
    let grid = builder.finish()?;
    control_character(&grid, &[]).map_or(Ok(grid), |(_, fault)| Err(Note::on_file(fault).into()))
}

/// The cells of each row. Rows are parted by the weightiest separator in the line, and cells by any other.
fn rows(line: &str) -> Vec<Vec<&str>> {
    if !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return vec![letters(line).collect()];
    }
    let cells_of = |row| tokens(row).map(|token| token.text).collect::<Vec<_>>();
    let is_cells = |cells: &[&str]| {
        let singles = cells.iter().filter(|cell| length(cell) == 1).count();
        cells.len() > 1 && singles * 2 >= cells.len() && cells.iter().all(|cell| length(cell) <= TILE_LETTERS)
    };
    let parted_by = |separator: &str| -> Vec<Vec<&str>> {
        line.split(separator).map(cells_of).filter(|row| !row.is_empty()).collect()
    };
    let is_grid = |rows: &Vec<Vec<&str>>| rows.len() > 1 && rows.iter().all(|row| is_cells(row));
    let all = cells_of(line);
    let rows = match ["\n", "\\n", "/"].into_iter().find(|separator| line.contains(separator)) {
        Some(separator) => parted_by(separator),
        None if is_cells(&all) => {
            ["]", ";", "|", ",", "  ", " "].into_iter().map(parted_by).find(is_grid).unwrap_or_else(|| vec![all])
        }
        None => all.into_iter().map(|row| vec![row]).collect(),
    };
    rows.into_iter().map(|row| if row.len() == 1 { letters(row[0]).collect() } else { row }).collect()
}

/// The cells with each `q` and the `u` that touches it in `line` as one.
fn with_qu<'a>(line: &'a str, cells: &[&'a str]) -> Vec<&'a str> {
    let mut joined: Vec<&str> = Vec::with_capacity(cells.len());
    for &cell in cells {
        let at = cell.as_ptr().addr() - line.as_ptr().addr();
        let pair = at.checked_sub(1).and_then(|start| line.get(start..at + cell.len()));
        match (joined.last_mut(), pair.filter(|pair| pair.eq_ignore_ascii_case("qu"))) {
            (Some(last), Some(pair)) => *last = pair,
            _ => joined.push(cell),
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_separator_parts_the_rows() {
        for line in ["abc def", "abc,def", "abc / def", "a b c/d e f", "a,b,c d,e,f", "a b c, d e f", "abc\\ndef"] {
            assert_eq!(read(line, false), Ok(Grid::of(&["abc", "def"])), "{line}");
        }
        assert_eq!(read("a b c d", false), Ok(Grid::of(&["abcd"])));
        assert_eq!(read("12 34", false), Ok(Grid::of(&["12", "34"])));
        assert!(read("abc de", false).is_err());
    }

    #[test]
    fn a_line_folds_into_a_square_or_is_refused() {
        assert_eq!(read("quit", true), Ok(Grid::of(&["qu", "it"])));
        for line in ["quite", "qu i t e", "qui te"] {
            assert_eq!(read(line, true), Ok(Grid::of(&["qu i", "t e"])), "{line}");
        }
        assert!(read("abcde", true).unwrap_err().to_string().contains("5 cells make no square"));
    }
}
