//! Tells a file that is plain but for one row from a file in another layout.
//!
//! The other rows show what the cells may hold, so a stray `[` or `,` is not taken for decoration and dropped.

use super::{DELIMITERS, is_punctuation, is_visible, size_line, starts_with_blank_line, without_byte_order_mark};
use crate::Error;
use crate::grid::{Size, split_line};
use crate::parse::letters::{length, packed_length};
use crate::plural::counted;

/// The error, if as many lines follow a size line as it says, and just one of them has too many cells or too few.
pub(in crate::parse) fn wrong_row(input: &bytes::Bytes) -> Option<Error> {
    let input = without_byte_order_mark(input);
    let (size, has_lone_number) = size_line(&input)?;
    let text = split_line(&input).1;
    let in_style = |is_spaced| only_wrong_row(text, size, is_spaced);
    let (WrongRow { index, row, cells }, rest) = in_style(true).or_else(|| in_style(false))?;
    // A lone number may count a list that stands above its grid, and a blank line may only space the rows out.
    let must_be_all = has_lone_number || cells == 0;
    let is_clear = if must_be_all { rest.trim_ascii().is_empty() } else { starts_with_blank_line(rest) };
    let is_another_layout = size.rows == 1 && (has_lone_number || is_decorated(row, size.columns));
    let fault = format!("this row has {}, but the size line says {}", counted(cells, "cell"), size.columns);
    (is_clear && !is_another_layout).then(|| Error::at(index + 2, fault))
}

struct WrongRow<'t> {
    index: usize,
    row: &'t str,
    cells: usize,
}

/// The one row of the wrong length, and the text after the rows.
fn only_wrong_row(mut text: &[u8], size: Size, is_spaced: bool) -> Option<(WrongRow<'_>, &[u8])> {
    let mut wrong = None;
    for index in 0..size.rows {
        let line;
        (line, text) = (!text.is_empty()).then(|| split_line(text))?;
        let row = str::from_utf8(line).ok()?;
        let cells = cells_in(row, is_spaced)?;
        if cells != size.columns && wrong.replace(WrongRow { index, row, cells }).is_some() {
            return None;
        }
    }
    Some((wrong?, text))
}

/// How many cells a row has, if it is nothing but single signs, packed or parted by single spaces.
fn cells_in(row: &str, is_spaced: bool) -> Option<usize> {
    if is_spaced && !row.is_empty() {
        row.split(' ').try_fold(0, |count, cell| (length(cell) == 1 && is_visible(cell)).then_some(count + 1))
    } else {
        is_visible(row).then(|| packed_length(row))
    }
}

/// Whether a grid's only row is too long because it is delimited (`A,B`), enclosed (`[AB]`) or numbered (`1 A B`).
pub(super) fn is_decorated(row: &str, columns: usize) -> bool {
    let pieces = |delimiter| row.split(delimiter).filter(|piece| !piece.trim().is_empty()).count();
    let is_delimited = columns > 1 && DELIMITERS.chars().any(|delimiter| pieces(delimiter) == columns);
    let bare = row.strip_prefix(is_punctuation).and_then(|inside| inside.strip_suffix(is_punctuation));
    let bare = bare.or_else(|| ["1 ", "1.", "1:", "1|", "0 "].iter().find_map(|label| row.strip_prefix(label)));
    is_delimited || bare.is_some_and(|bare| length(&bare.replace(' ', "")) == columns)
}
