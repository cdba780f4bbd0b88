//! Takes packed ASCII rows as a grid where they lie, without a copy.

use bytes::Bytes;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{Grid, Size};

/// Bytes that one thread checks at a time; fewer than two such bands are not worth a thread.
const BAND_BYTES: usize = 2 << 20;

impl Grid {
    /// The longest run of lines at the start of `text` that hold only ASCII letters and digits, and are as long as
    /// the first and end as it does (LF or CRLF; the last may end with the text). Also the bytes that they take up.
    pub(crate) fn packed_prefix(text: &Bytes) -> Option<(Grid, usize)> {
        let first = memchr::memchr(b'\n', text).map_or(&text[..], |end| &text[..=end]);
        let ending: &[u8] = if first.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
        let columns = first.strip_suffix(ending).unwrap_or(first).len();
        if columns == 0 {
            return None;
        }
        let stride = columns + ending.len();
        let level = Level::new();
        let check = |band: &[u8]| {
            let (rows, tiles) = dispatch!(level, _ => good_rows(band, columns, ending));
            (rows, tiles, rows == band.len().div_ceil(stride))
        };
        let band_bytes = BAND_BYTES.next_multiple_of(stride);
        let bands: Vec<_> = if text.len() < 2 * band_bytes {
            vec![check(text)]
        } else {
            text.par_chunks(band_bytes).map(check).collect()
        };
        let (mut rows, mut ascii_tiles) = (0, 0);
        for (good, tiles, whole) in bands {
            rows += good;
            ascii_tiles |= tiles;
            if !whole {
                break;
            }
        }
        let length = text.len().min(rows * stride);
        let grid = Grid {
            size: Size { rows, columns },
            stride,
            bytes: text.slice(..length),
            wide: Vec::new(),
            ascii_tiles,
            named_tiles: Vec::new(),
        };
        (rows > 0).then_some((grid, length))
    }
}

/// How many lines at the start of `band` are rows, and a bit for each tile that they may hold.
#[inline(always)]
fn good_rows(band: &[u8], columns: usize, ending: &[u8]) -> (usize, u128) {
    const fn span(low: u8, high: u8) -> u128 {
        (u128::MAX << low) & (u128::MAX >> (127 - high))
    }
    const ALPHANUMERIC: u128 = span(b'0', b'9') | span(b'A', b'Z') | span(b'a', b'z');

    let (mut rows, mut tiles) = (0, 0);
    for line in band.chunks(columns + ending.len()) {
        let Some((cells, rest)) = line.split_at_checked(columns) else { break };
        let (mut low, mut high) = (u8::MAX, 0);
        for &cell in cells {
            (low, high) = (low.min(cell), high.max(cell));
        }
        if !(rest == ending || rest.is_empty()) || !high.is_ascii() {
            break;
        }
        let range = span(low, high);
        if range & !ALPHANUMERIC != 0 && !cells.iter().fold(true, |all, cell| all & cell.is_ascii_alphanumeric()) {
            break;
        }
        tiles |= range & ALPHANUMERIC;
        rows += 1;
    }
    (rows, tiles)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prefix(text: impl Into<Bytes>) -> Option<(Grid, usize)> {
        Grid::packed_prefix(&text.into())
    }

    #[test]
    fn takes_the_run_of_equal_rows() {
        assert_eq!(prefix("Ab1\nxYZ\n\nCAT\n"), Some((Grid::of(&["Ab1", "xYZ"]), 8)));
        assert_eq!(prefix("AB\r\nCD"), Some((Grid::of(&["AB", "CD"]), 6)));
        assert_eq!(prefix("AB\nC_\nEF\n"), Some((Grid::of(&["AB"]), 3)));
        assert_eq!(prefix("AB\nCDE\n"), Some((Grid::of(&["AB"]), 3)));
        assert_eq!(prefix("A B\n"), None);
        assert_eq!(prefix("\nAB\n"), None);
    }

    #[test]
    fn a_fault_in_a_later_band_ends_the_run_there() {
        let mut text = format!("{}\n", "A".repeat(999)).repeat(7000).into_bytes();
        text[4_500_010] = b'!';
        assert_eq!(prefix(text).map(|(grid, length)| (grid.rows(), length)), Some((4500, 4_500_000)));
    }
}
