//! Builds a grid row by row, giving each different tile an id.

use std::collections::HashMap;

use super::bulk::tiles_in;
use super::{BORDER, FIRST_NAMED, Grid, HOLE, Size, TileId, byte_of};
use crate::Error;

/// Characters below this are looked up in a table, which keeps large non-ASCII grids quick to read.
const TABLED_CHARACTERS: usize = 0x1_0000;

#[derive(Default)]
pub(crate) struct GridBuilder {
    rows: usize,
    columns: usize,
    /// The first row, and its length, that is not as long as the rows before it.
    ragged: Option<(usize, usize)>,
    bytes: Vec<u8>,
    wide: Vec<TileId>,
    ascii_tiles: u128,
    named_tiles: Vec<Box<str>>,
    ids_by_text: HashMap<Box<str>, TileId>,
    ids_by_character: Vec<TileId>,
}

impl GridBuilder {
    /// Adds a row. `None`, an empty text and `.` are holes.
    pub fn push_row<'a>(&mut self, cells: impl IntoIterator<Item = Option<&'a str>>) {
        let start = self.bytes.len();
        for cell in cells {
            let id = self.id(cell.unwrap_or(""));
            self.push(id);
        }
        self.end_row(start);
    }

    /// Adds a row that has a cell for each character, quicker than `push_row` would. `tile` gives a sign's text.
    pub fn push_characters(&mut self, row: &str, tile: impl Fn(&str) -> Option<&str>) {
        let start = self.bytes.len();
        // ASCII letters and digits are their own ids.
        if let Some(tiles) = tiles_in(row.as_bytes()).filter(|_| self.wide.is_empty()) {
            self.ascii_tiles |= self.present(tiles, row.as_bytes());
            self.bytes.extend_from_slice(row.as_bytes());
            return self.end_row(start);
        }
        for character in row.chars() {
            let id = match self.ids_by_character.get(character as usize) {
                Some(&id) if id != 0 => id,
                _ => self.id(tile(character.encode_utf8(&mut [0; 4])).unwrap_or("")),
            };
            self.push(id);
        }
        self.end_row(start);
    }

    /// The ASCII tiles of a row, which is looked through only if those that it `may_hold` are not all known.
    fn present(&self, may_hold: u128, row: &[u8]) -> u128 {
        if may_hold & !self.ascii_tiles == 0 { 0 } else { row.iter().fold(0, |tiles, &byte| tiles | 1 << byte) }
    }

    fn end_row(&mut self, start: usize) {
        let length = self.bytes.len() - start;
        self.push(BORDER);
        if self.rows == 0 {
            self.columns = length;
        } else if length != self.columns {
            self.ragged.get_or_insert((self.rows, length));
        }
        self.rows += 1;
    }

    /// The grid, unless it has no tile or its rows differ in length.
    pub fn finish(self) -> Result<Grid, Error> {
        if let Some((row, length)) = self.ragged {
            return Err(Error::new(format!("row {} has {length} cells, but row 1 has {}", row + 1, self.columns)));
        }
        if self.ascii_tiles & !(1 << HOLE) == 0 && self.named_tiles.is_empty() {
            return Err(Error::new("the grid is empty"));
        }
        Ok(Grid {
            size: Size { rows: self.rows, columns: self.columns },
            stride: self.columns + 1,
            bytes: self.bytes.into(),
            wide: self.wide,
            ascii_tiles: self.ascii_tiles,
            named_tiles: self.named_tiles,
        })
    }

    #[inline]
    fn push(&mut self, id: TileId) {
        if id > TileId::from(u8::MAX) && self.wide.is_empty() {
            self.wide = self.bytes.iter().map(|&byte| byte.into()).collect();
        }
        if !self.wide.is_empty() {
            self.wide.push(id);
        }
        self.bytes.push(byte_of(id));
    }

    #[inline]
    fn id(&mut self, text: &str) -> TileId {
        match *text.as_bytes() {
            [] => HOLE,
            [byte] if byte.is_ascii_graphic() => {
                self.ascii_tiles |= 1 << byte;
                byte.into()
            }
            _ => self.named_id(text),
        }
    }

    fn named_id(&mut self, text: &str) -> TileId {
        let mut characters = text.chars();
        let slot = match (characters.next(), characters.next()) {
            (Some(only), None) if (only as usize) < TABLED_CHARACTERS => only as usize,
            _ => return self.intern(text),
        };
        if self.ids_by_character.len() <= slot {
            self.ids_by_character.resize(slot + 1, 0);
        }
        if self.ids_by_character[slot] == 0 {
            self.ids_by_character[slot] = self.intern(text);
        }
        self.ids_by_character[slot]
    }

    fn intern(&mut self, text: &str) -> TileId {
        if let Some(&id) = self.ids_by_text.get(text) {
            return id;
        }
        let id = FIRST_NAMED + self.named_tiles.len() as TileId;
        self.named_tiles.push(text.into());
        self.ids_by_text.insert(text.into(), id);
        id
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_come_back_as_written_past_255_tiles() {
        let texts: Vec<String> =
            ('一'..).take(400).map(String::from).chain(["Qu", "~", "!", "e\u{301}"].map(String::from)).collect();
        let mut builder = GridBuilder::default();
        builder.push_row(texts.iter().map(|text| Some(text.as_str())));
        builder.push_row(texts.iter().map(|_| None));
        let grid = builder.finish().unwrap();
        assert_eq!(grid.row(0).flatten().collect::<Vec<_>>(), texts);
        assert_eq!(grid.row(1).flatten().count(), 0);
    }

    #[test]
    fn ragged_and_empty_grids_are_refused() {
        let build = |rows: &[&[&str]]| {
            let mut builder = GridBuilder::default();
            rows.iter().for_each(|row| builder.push_row(row.iter().copied().map(Some)));
            builder.finish().unwrap_err().to_string()
        };
        assert_eq!(build(&[&["A", "B"], &["C"]]), "row 2 has 1 cells, but row 1 has 2");
        assert_eq!(build(&[&[".", ""]]), "the grid is empty");
        assert_eq!(build(&[]), "the grid is empty");
    }
}
