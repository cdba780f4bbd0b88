//! The grid: a rectangle of tiles and holes.
//!
//! A tile is the text of one cell: a letter, a cluster, or several letters such as `Qu`. Each has an id. A
//! printable ASCII character is its own id, so the bytes of a packed ASCII file serve as the grid, uncopied; other
//! tiles are numbered from 128. Every row is followed by at least one border cell (a line ending, in a file), so
//! each direction is one constant offset and no line runs on into the next row.

mod builder;
mod bulk;
mod geometry;

use std::fmt;

use bytes::Bytes;
use unicode_segmentation::UnicodeSegmentation;

use crate::Error;
pub(crate) use builder::GridBuilder;
pub(crate) use bulk::{HUGE_PAGE, large_buffer, split_line};
pub(crate) use geometry::Size;
pub use geometry::{Direction, Position};

pub(crate) type TileId = u32;

pub(crate) const HOLE: TileId = b'.' as TileId;
pub(crate) const BORDER: TileId = b'\n' as TileId;
const FIRST_NAMED: TileId = 128;
/// The most letters that one cell may hold.
pub(crate) const TILE_LETTERS: usize = 4;

/// The byte that stands for an id in a byte plane. Ids past 255 share bytes.
pub(crate) fn byte_of(id: TileId) -> u8 {
    u8::try_from(id).unwrap_or((id % 128) as u8 + 128)
}

/// A rectangle of cells, each holding a tile (a letter, or a few, such as `Qu`) or a hole.
#[derive(Clone)]
pub struct Grid {
    size: Size,
    stride: usize,
    /// [`byte_of`] each cell's id. The last row may lack its border.
    bytes: Bytes,
    /// The full ids, or nothing if they all fit in a byte.
    wide: Vec<TileId>,
    /// A bit for each ASCII tile that may occur. A packed grid only knows their range.
    ascii_tiles: u128,
    named_tiles: Vec<Box<str>>,
}

impl Grid {
    /// A grid of your own cells, row by row. A cell is anything that displays: a `char`, a string, a digit.
    ///
    /// An empty cell, a space, `.` and `_` are holes.
    ///
    /// ```
    /// use wordsearch::{Grid, Position};
    ///
    /// let letters = Grid::from_rows(["CAT", "X.X"].map(str::chars))?;
    /// assert_eq!(letters.get(Position::new(1, 1)), None);
    ///
    /// let dice = Grid::from_rows([["Qu", "I"], ["T", "E"]])?;
    /// assert_eq!(dice.get(Position::new(0, 0)), Some("Qu"));
    /// # Ok::<(), wordsearch::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Invalid`](crate::ErrorKind::Invalid) if the rows differ in length, if there are only holes, or if a
    /// cell has more than four letters, or a space or a control character among them.
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl fmt::Display>>,
    ) -> Result<Self, Error> {
        let mut builder = GridBuilder::default();
        for (row, cells) in rows.into_iter().enumerate() {
            let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
            let tiles = cells.iter().enumerate().map(|(column, cell)| tile(cell, Position::new(row, column)));
            builder.push_row(tiles.collect::<Result<Vec<_>, _>>()?);
        }
        builder.finish()
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// How many columns there are.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// The cell's text as written, or `None` for a hole or a place outside the grid.
    #[inline]
    pub fn get(&self, at: Position) -> Option<&str> {
        if at.row >= self.size.rows || at.column >= self.size.columns {
            return None;
        }
        self.tile(self.id(at.row * self.stride + at.column))
    }

    #[inline]
    fn id(&self, index: usize) -> TileId {
        self.wide.get(index).copied().unwrap_or(self.bytes[index].into())
    }

    #[inline]
    fn tile(&self, id: TileId) -> Option<&str> {
        (id != HOLE).then(|| self.text(id))
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The distance from a cell to the one below it, in [`Self::bytes`] and [`Self::wide`].
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn wide(&self) -> &[TileId] {
        &self.wide
    }

    /// One more than the highest id.
    pub(crate) fn id_limit(&self) -> usize {
        FIRST_NAMED as usize + self.named_tiles.len()
    }

    /// Every tile that occurs, in order of id, and for a packed grid perhaps some that do not.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (TileId, &str)> {
        let mut left = self.ascii_tiles & !(1 << HOLE);
        let ascii = std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| left.trailing_zeros() as TileId);
            left &= left.wrapping_sub(1);
            lowest
        });
        ascii.chain(FIRST_NAMED..self.id_limit() as TileId).map(|id| (id, self.text(id)))
    }

    #[inline]
    pub(crate) fn text(&self, id: TileId) -> &str {
        const PRINTABLE: &str =
            r##"!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;
        match id.checked_sub(FIRST_NAMED) {
            Some(named) => &self.named_tiles[named as usize],
            None => &PRINTABLE[id as usize - usize::from(b'!')..][..1],
        }
    }

    /// A row's cells, left to right. The row must be in the grid.
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Option<&str>> + Clone {
        self.row_ids(row).map(|id| self.tile(id))
    }

    /// The ids of a row's cells.
    pub(crate) fn row_ids(&self, row: usize) -> impl Iterator<Item = TileId> + Clone {
        let start = row * self.stride;
        (start..start + self.size.columns).map(|index| self.id(index))
    }

    /// A grid from rows such as `"CA."` or, with spaces between the tiles, `"Qu I ."`.
    #[cfg(test)]
    pub(crate) fn of(rows: &[impl AsRef<str>]) -> Self {
        let mut builder = GridBuilder::default();
        for row in rows.iter().map(AsRef::as_ref) {
            if row.contains(' ') {
                builder.push_row(row.split_whitespace().map(Some));
            } else {
                builder.push_row(row.graphemes(true).map(Some));
            }
        }
        builder.finish().expect("a test grid is a rectangle")
    }
}

/// Whether a cell is written as a hole.
pub(crate) fn is_hole(cell: &str) -> bool {
    matches!(cell, "" | " " | "." | "_")
}

/// The tile that a caller's cell holds, or `None` for a hole.
fn tile(cell: &str, at: Position) -> Result<Option<&str>, Error> {
    let is_invisible = |character: char| character.is_control() || character.is_whitespace();
    match cell {
        _ if is_hole(cell) => Ok(None),
        _ if cell.contains(is_invisible) => Err(Error::new(format!("cell {at} has a space or a control character"))),
        _ if cell.len() > TILE_LETTERS && cell.graphemes(true).count() > TILE_LETTERS => {
            Err(Error::new(format!("cell {at} has more than {TILE_LETTERS} letters")))
        }
        _ => Ok(Some(cell)),
    }
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.size.positions().all(|at| self.get(at) == other.get(at))
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |row| self.row(row).map(|cell| cell.unwrap_or(".")).collect::<Vec<_>>().join(" ");
        f.debug_list().entries((0..self.rows()).map(line)).finish()
    }
}
