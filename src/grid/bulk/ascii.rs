//! Rows of ASCII letters and digits. Each is its own tile id, and each line is as long as the first, so no line
//! ending is searched for and the loops vectorise.

use bytes::Bytes;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{BAND_BYTES, large_buffer, split_line};
use crate::grid::{BORDER, Grid, Size};

const ALPHANUMERIC: u128 = bits(b'0', b'9') | bits(b'A', b'Z') | bits(b'a', b'z');

/// The rows at the start of a band of lines.
struct Run {
    rows: usize,
    /// A bit for each tile that they may hold.
    tiles: u128,
}

/// The longest run of packed rows at the start of a text, which is not copied, and the bytes that it takes up.
pub(super) fn packed(text: &Bytes, most_rows: usize) -> Option<(Grid, usize)> {
    let (first, rest) = split_line(text);
    let columns = first.len();
    let ending = &text[columns..text.len() - rest.len()];
    // A line ending serves as the border, which a space cannot.
    if columns == 0 || !matches!(ending, b"\n" | b"\r\n") {
        return None;
    }
    let stride = columns + ending.len();
    let text = text.slice(..text.len().min(most_rows.saturating_mul(stride)));
    let (level, band_rows) = (Level::new(), BAND_BYTES.div_ceil(stride));
    let check = |band: &[u8]| dispatch!(level, _ => check_band(band, columns, ending));
    let runs = if text.len() < 2 * BAND_BYTES {
        text.chunks(band_rows * stride).map(check).collect()
    } else {
        text.par_chunks(band_rows * stride).map(check).collect()
    };
    let run = joined(runs, band_rows);
    let taken = text.len().min(run.rows * stride);
    Some((grid(text.slice(..taken), &run, columns, stride)?, taken))
}

/// The same for rows that single spaces part.
pub(super) fn spaced(text: &[u8], most_rows: usize) -> Option<(Grid, usize)> {
    let (first, rest) = split_line(text);
    let ending = &text[first.len()..text.len() - rest.len()];
    let (line_bytes, columns) = (first.len() + ending.len(), first.len().div_ceil(2));
    if ending.is_empty() || squeeze_row(first, &mut vec![0; columns]).is_none() {
        return None;
    }
    let stride = columns + 1;
    let text = &text[..text.len().min(most_rows.saturating_mul(line_bytes))];
    let mut cells = large_buffer(text.len().div_ceil(line_bytes) * stride).ok()?;
    let (level, band_rows) = (Level::new(), BAND_BYTES.div_ceil(stride));
    let squeeze = |(band, out): (&[u8], &mut [u8])| dispatch!(level, _ => squeeze_band(band, columns, ending, out));
    let runs = if text.len() < 2 * BAND_BYTES {
        text.chunks(band_rows * line_bytes).zip(cells.chunks_mut(band_rows * stride)).map(squeeze).collect()
    } else {
        text.par_chunks(band_rows * line_bytes).zip(cells.par_chunks_mut(band_rows * stride)).map(squeeze).collect()
    };
    let run = joined(runs, band_rows);
    let cells = Bytes::from_owner(cells).slice(..run.rows * stride);
    Some((grid(cells, &run, columns, stride)?, text.len().min(run.rows * line_bytes)))
}

/// The bands' runs as one, up to the first that stops short.
fn joined(runs: Vec<Run>, band_rows: usize) -> Run {
    let mut whole = Run { rows: 0, tiles: 0 };
    for run in runs {
        whole.rows += run.rows;
        whole.tiles |= run.tiles;
        if run.rows < band_rows {
            break;
        }
    }
    whole
}

fn grid(bytes: Bytes, run: &Run, columns: usize, stride: usize) -> Option<Grid> {
    let size = Size { rows: run.rows, columns };
    (run.rows > 0).then(|| Grid {
        size,
        stride,
        bytes,
        wide: Vec::new(),
        ascii_tiles: run.tiles,
        named_tiles: Vec::new(),
    })
}

#[inline(always)]
fn check_band(band: &[u8], columns: usize, ending: &[u8]) -> Run {
    let mut run = Run { rows: 0, tiles: 0 };
    for line in band.chunks(columns + ending.len()) {
        let Some(row) = without_ending(line, columns, ending) else { break };
        let Some(tiles) = tiles_in(row) else { break };
        run = Run { rows: run.rows + 1, tiles: run.tiles | tiles };
    }
    run
}

#[inline(always)]
fn squeeze_band(band: &[u8], columns: usize, ending: &[u8], out: &mut [u8]) -> Run {
    let (mut run, row_bytes) = (Run { rows: 0, tiles: 0 }, 2 * columns - 1);
    for (line, out) in band.chunks(row_bytes + ending.len()).zip(out.chunks_mut(columns + 1)) {
        let Some(row) = without_ending(line, row_bytes, ending) else { break };
        let Some(tiles) = squeeze_row(row, &mut out[..columns]) else { break };
        out[columns] = BORDER as u8;
        run = Run { rows: run.rows + 1, tiles: run.tiles | tiles };
    }
    run
}

/// A row of so many bytes, if the ending follows it or the text ends there.
#[inline(always)]
fn without_ending<'a>(line: &'a [u8], bytes: usize, ending: &[u8]) -> Option<&'a [u8]> {
    line.split_at_checked(bytes).filter(|(_, rest)| *rest == ending || rest.is_empty()).map(|(row, _)| row)
}

/// Writes `A B C` as `ABC`, and gives [`tiles_in`] that.
#[inline(always)]
fn squeeze_row(row: &[u8], out: &mut [u8]) -> Option<u128> {
    let (pairs, &[last]) = row.as_chunks::<2>() else { return None };
    let mut not_spaces = 0;
    for (&pair, cell) in pairs.iter().zip(&mut *out) {
        // As one number, a pair takes one lane of a vector.
        let pair = u16::from_le_bytes(pair);
        *cell = pair as u8;
        not_spaces |= (pair >> 8) ^ u16::from(b' ');
    }
    out[pairs.len()] = last;
    if not_spaces == 0 { tiles_in(out) } else { None }
}

/// A bit for each letter and digit from a row's least to its greatest, unless it holds anything else.
#[inline(always)]
pub(in crate::grid) fn tiles_in(row: &[u8]) -> Option<u128> {
    let (mut low, mut high) = (u8::MAX, 0);
    for &cell in row {
        (low, high) = (low.min(cell), high.max(cell));
    }
    if row.is_empty() || !high.is_ascii() {
        return None;
    }
    let range = bits(low, high);
    if range & !ALPHANUMERIC != 0 && !row.iter().fold(true, |all, cell| all & cell.is_ascii_alphanumeric()) {
        return None;
    }
    Some(range & ALPHANUMERIC)
}

const fn bits(low: u8, high: u8) -> u128 {
    (u128::MAX << low) & (u128::MAX >> (127 - high))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prefix(text: impl Into<Bytes>) -> Option<(Grid, usize)> {
        packed(&text.into(), usize::MAX)
    }

    #[test]
    fn takes_the_run_of_equal_rows() {
        assert_eq!(prefix("Ab1\nxYZ\n\nCAT\n"), Some((Grid::of(&["Ab1", "xYZ"]), 8)));
        assert_eq!(prefix("AB\r\nCD"), Some((Grid::of(&["AB", "CD"]), 6)));
        assert_eq!(prefix("AB\nC_\nEF\n"), Some((Grid::of(&["AB"]), 3)));
        assert_eq!(prefix("AB\nCDE\n"), Some((Grid::of(&["AB"]), 3)));
        assert_eq!(prefix("A B\n"), None);
        assert_eq!(prefix("\nAB\n"), None);
        assert_eq!(spaced(b"A b \nC 1 \nE,F \n", 9), Some((Grid::of(&["Ab", "C1"]), 10)));
    }

    #[test]
    fn a_fault_in_a_later_band_ends_the_run_there() {
        let mut text = format!("{}\n", "A".repeat(999)).repeat(7000).into_bytes();
        text[4_500_010] = b'!';
        assert_eq!(prefix(text).map(|(grid, length)| (grid.rows(), length)), Some((4500, 4_500_000)));
    }
}
