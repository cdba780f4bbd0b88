//! Rows of single characters of any script, so long as their ids fit in a byte.
//!
//! Threads share a table of the characters met so far. A band with a new one is done again afterwards, on one
//! thread that may add to the table, so the ids are the same on every run.

use bytes::Bytes;
use rayon::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::{BAND_BYTES, large_buffer, split_line};
use crate::grid::{BORDER, FIRST_NAMED, Grid, HOLE, Size, is_hole};

/// The characters of up to three bytes. Those beyond are mostly emoji, which come in clusters.
const TABLED: usize = 0x1_0000;

pub(super) fn read(text: &[u8], most_rows: usize, is_spaced: bool, is_cell: fn(&str) -> bool) -> Option<(Grid, usize)> {
    let (first, _) = split_line(text);
    let characters = str::from_utf8(first).ok()?.chars().count();
    let columns = if is_spaced { characters.div_ceil(2) } else { characters };
    let (stride, mut alphabet) = (columns + 1, Alphabet::new(is_cell));
    write_band(first, is_spaced, stride, &mut vec![0; stride], |code| alphabet.id_or_new(code))?;

    let band_rows = BAND_BYTES.div_ceil(stride);
    let (bands, rows) = bands(text, columns, band_rows, most_rows)?;
    let mut cells = large_buffer(rows * stride).ok()?;
    let mut work: Vec<(&&[u8], &mut [u8])> = bands.iter().zip(cells.chunks_mut(band_rows * stride)).collect();
    if work.len() > 1 {
        let is_done = |band, out: &mut [u8]| {
            let as_pairs = (!is_spaced).then(|| write_band_of_pairs(band, stride, out, &alphabet.pair_ids)).flatten();
            as_pairs.or_else(|| write_band(band, is_spaced, stride, out, |code| alphabet.id(code))).is_some()
        };
        work = work.into_par_iter().filter_map(|(band, out)| (!is_done(band, out)).then_some((band, out))).collect();
    }
    for (band, out) in work {
        write_band(band, is_spaced, stride, out, |code| alphabet.id_or_new(code))?;
    }

    let Alphabet { ascii_tiles, named_tiles, .. } = alphabet;
    let bytes = Bytes::from_owner(cells).slice(..rows * stride);
    let grid = Grid { size: Size { rows, columns }, stride, bytes, wide: Vec::new(), ascii_tiles, named_tiles };
    let has_tiles = grid.tiles().next().is_some();
    has_tiles.then(|| (grid, bands.iter().map(|band| band.len()).sum()))
}

/// The lines up to a blank one, cut into bands, and their number. `None` if one is too short to be a row.
fn bands(text: &[u8], columns: usize, band_rows: usize, most_rows: usize) -> Option<(Vec<&[u8]>, usize)> {
    let (mut starts, mut rows, mut rest) = (Vec::new(), 0, text);
    while rows < most_rows {
        let (line, after) = split_line(rest);
        if line.is_empty() {
            break;
        }
        if line.len() < columns {
            return None;
        }
        if rows % band_rows == 0 {
            starts.push(text.len() - rest.len());
        }
        (rows, rest) = (rows + 1, after);
    }
    starts.push(text.len() - rest.len());
    Some((starts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect(), rows))
}

/// Writes each line's ids and a border. `None` if a line has another length, or a character that has no id.
fn write_band(
    mut band: &[u8],
    is_spaced: bool,
    stride: usize,
    out: &mut [u8],
    mut id: impl FnMut(usize) -> Option<u8>,
) -> Option<()> {
    for row in out.chunks_mut(stride) {
        let mut line;
        (line, band) = split_line(band);
        for cell in &mut row[..stride - 1] {
            let code;
            (code, line) = split_character(line)?;
            *cell = id(code)?;
            if is_spaced && !line.is_empty() {
                line = line.strip_prefix(b" ")?;
            }
        }
        row[stride - 1] = BORDER as u8;
        if !line.is_empty() {
            return None;
        }
        if band.is_empty() {
            break;
        }
    }
    Some(())
}

/// The same for packed lines whose characters all have two bytes and an id, as in Cyrillic and Greek. No cell then waits
/// for the one before it to be decoded.
fn write_band_of_pairs(mut band: &[u8], stride: usize, out: &mut [u8], pair_ids: &[u8; TABLED]) -> Option<()> {
    for row in out.chunks_mut(stride) {
        let line;
        (line, band) = split_line(band);
        let (border, cells) = row.split_last_mut().filter(|(_, cells)| line.len() == 2 * cells.len())?;
        for (cell, &pair) in cells.iter_mut().zip(line.as_chunks().0) {
            *cell = pair_ids[usize::from(u16::from_le_bytes(pair))];
        }
        *border = BORDER as u8;
        if memchr::memchr(0, cells).is_some() {
            return None;
        }
        if band.is_empty() {
            break;
        }
    }
    Some(())
}

/// The code of a first character of up to three bytes, and the rest. Checking the UTF-8 in a pass of its own would
/// take longer than all else here.
#[inline(always)]
fn split_character(text: &[u8]) -> Option<(usize, &[u8])> {
    let low = |byte: &u8, bits: u32| usize::from(*byte) & ((1 << bits) - 1);
    match text {
        [only @ ..0x80, rest @ ..] => Some((low(only, 7), rest)),
        [first @ 0xc2..0xe0, second @ 0x80..0xc0, rest @ ..] => Some((low(first, 5) << 6 | low(second, 6), rest)),
        [0xe0, ..0xa0, ..] => None,
        [first @ 0xe0..0xf0, second @ 0x80..0xc0, third @ 0x80..0xc0, rest @ ..] => {
            Some((low(first, 4) << 12 | low(second, 6) << 6 | low(third, 6), rest))
        }
        _ => None,
    }
}

/// The characters met so far.
struct Alphabet {
    /// Each one's id by its code, or 0.
    ids: Box<[u8; TABLED]>,
    /// The same of those with two bytes, by those bytes.
    pair_ids: Box<[u8; TABLED]>,
    ascii_tiles: u128,
    named_tiles: Vec<Box<str>>,
    is_cell: fn(&str) -> bool,
}

impl Alphabet {
    fn new(is_cell: fn(&str) -> bool) -> Self {
        Self {
            ids: Box::new([0; TABLED]),
            pair_ids: Box::new([0; TABLED]),
            ascii_tiles: 0,
            named_tiles: Vec::new(),
            is_cell,
        }
    }

    #[inline(always)]
    fn id(&self, code: usize) -> Option<u8> {
        self.ids.get(code).copied().filter(|&id| id != 0)
    }

    #[inline(always)]
    fn id_or_new(&mut self, code: usize) -> Option<u8> {
        self.id(code).or_else(|| self.learn(code))
    }

    /// Gives a character an id, unless it is no cell, may join a neighbour, or is one too many for a byte.
    #[cold]
    fn learn(&mut self, code: usize) -> Option<u8> {
        let text = char::from_u32(code as u32)?.to_string();
        let stands_alone = format!("a{text}{text}a").graphemes(true).count() == 4;
        if !stands_alone || !(self.is_cell)(&text) {
            return None;
        }
        self.ids[code] = match *text.as_bytes() {
            _ if is_hole(&text) => HOLE as u8,
            [byte] if byte.is_ascii_graphic() => {
                self.ascii_tiles |= 1 << byte;
                byte
            }
            _ => {
                let id = u8::try_from(FIRST_NAMED as usize + self.named_tiles.len()).ok()?;
                self.named_tiles.push(text.as_str().into());
                id
            }
        };
        if let Ok(pair) = text.as_bytes().try_into() {
            self.pair_ids[usize::from(u16::from_le_bytes(pair))] = self.ids[code];
        }
        self.id(code)
    }
}
