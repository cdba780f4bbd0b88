//! Takes a large packed ASCII grid straight from the input's bytes, in the one pass that checks them.
//!
//! This only ever accepts: anything unusual or wrong is left to the general reader, which has the messages.

use bytes::Bytes;

use super::size::{self, Promise};
use super::{decode, layout, lines};
use crate::{Grid, Puzzle};

/// Below this the general reader is quick enough.
const LEAST_BYTES: usize = 64 << 10;
/// Rows this long are no words, so a list may follow them without a blank line.
const LONG_ROW: usize = 100;

pub(super) fn read(input: &Bytes) -> Option<Puzzle> {
    if input.len() < LEAST_BYTES {
        return None;
    }
    let mut start = if input.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
    let mut promise = Promise { lines: 0..0, numbers: Vec::new() };
    while promise.numbers.len() <= 2
        && let Some(end) = memchr::memchr(b'\n', &input[start..start + 24])
        && let Some(numbers) = size::numbers(str::from_utf8(&input[start..start + end]).ok()?.trim_end())
    {
        promise.numbers.extend(numbers);
        start += end + 1;
    }
    let (grid, length) = Grid::packed_prefix(&input.slice(start..))?;
    let is_sized = !promise.numbers.is_empty();
    let has_ruler = input[start..].starts_with(b"0123") || input[start..].starts_with(b"1234");
    if length < LEAST_BYTES || has_ruler || (is_sized && !promise.is_kept(grid.rows(), grid.columns())) {
        return None;
    }
    let rest = decode(&input[start + length..]).ok()?;
    let rest = lines::simplified(&rest);
    let next = lines::split_lines(&rest).next().unwrap_or("").trim();
    let is_long = grid.columns() >= LONG_ROW;
    // A narrow grid with text after it may be a list that comes first.
    let ends_clearly = match next.len() {
        _ if rest.trim().is_empty() => true,
        0 => is_sized || is_long,
        length => {
            is_long
                && length * 2 < grid.columns()
                && (is_sized
                    || lines::split_lines(&rest)
                        .nth(1)
                        .is_some_and(|line| !line.is_empty() && line.len() * 2 < grid.columns()))
        }
    };
    let words = ends_clearly.then(|| layout::words_below(&grid, is_sized, &rest))??;
    Some(Puzzle::new(grid, words))
}
