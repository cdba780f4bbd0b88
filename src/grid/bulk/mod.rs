//! Makes a large grid from text whole rows at a time, on several threads.
//!
//! | rows | how |
//! | --- | --- |
//! | packed ASCII letters and digits | checked, and used where they lie ([`ascii`]) |
//! | the same, parted by spaces | copied without the spaces, then checked ([`ascii`]) |
//! | any other single characters | each looked up in a table ([`characters`]) |

mod ascii;
mod characters;

use std::io;

use bytes::Bytes;
use memmap2::MmapMut;

pub(super) use self::ascii::tiles_in;
use super::Grid;

/// Bytes of text that one thread takes at a time.
const BAND_BYTES: usize = if cfg!(test) { 1 << 14 } else { 2 << 20 };
pub(crate) const HUGE_PAGE: usize = 2 << 20;

impl Grid {
    /// The rows at the start of a text, and the bytes that they take up. They end at a blank line, or at `most_rows`.
    ///
    /// Each cell must be one character, the rows equally long, and all packed or all parted by single spaces.
    /// `is_cell` is asked about every character but ASCII letters and digits; of those it allows, `.` and `_` are holes.
    pub(crate) fn from_text(text: &Bytes, most_rows: usize, is_cell: fn(&str) -> bool) -> Option<(Grid, usize)> {
        let is_spaced = split_line(text).0.contains(&b' ');
        let as_ascii = if is_spaced { ascii::spaced(text, most_rows) } else { ascii::packed(text, most_rows) };
        let is_whole =
            |(grid, taken): &(Grid, usize)| grid.rows() == most_rows || split_line(&text[*taken..]).0.is_empty();
        as_ascii.filter(is_whole).or_else(|| characters::read(text, most_rows, is_spaced, is_cell))
    }
}

/// A text's first line, without its ending (LF or CRLF) and the spaces before that, and the text after it.
pub(crate) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) =
        memchr::memchr(b'\n', text).map_or((text, &text[text.len()..]), |end| (&text[..end], &text[end + 1..]));
    let mut line = line.strip_suffix(b"\r").unwrap_or(line);
    while let [start @ .., b' '] = line {
        line = start;
    }
    (line, rest)
}

/// At least this many zeros. Most of the time that it takes to fill a large buffer goes on page faults, which huge
/// pages cut down. Pages that are never touched cost nothing.
pub(crate) fn large_buffer(length: usize) -> io::Result<MmapMut> {
    if length < HUGE_PAGE {
        return MmapMut::map_anon(length);
    }
    let memory = MmapMut::map_anon(length.next_multiple_of(HUGE_PAGE))?;
    // A kernel without huge pages refuses, and loses nothing but time.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}
