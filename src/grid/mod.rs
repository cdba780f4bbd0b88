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

pub(crate) use builder::GridBuilder;
pub(crate) use bulk::{HUGE_PAGE, large_buffer, split_line};
pub(crate) use geometry::Size;
pub use geometry::{Direction, Position};

pub(crate) type TileId = u32;

pub(crate) const HOLE: TileId = b'.' as TileId;
pub(crate) const BORDER: TileId = b'\n' as TileId;
const FIRST_NAMED: TileId = 128;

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
    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// How many columns there are.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// The cell's text as written, or `None` for a hole or a place outside the grid.
    pub fn get(&self, at: Position) -> Option<&str> {
        if at.row >= self.size.rows || at.column >= self.size.columns {
            return None;
        }
        let index = at.row * self.stride + at.column;
        let id = self.wide.get(index).copied().unwrap_or(self.bytes[index].into());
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
        (0..self.id_limit() as TileId)
            .filter(|&id| id >= FIRST_NAMED || (id != HOLE && self.ascii_tiles >> id & 1 == 1))
            .map(|id| (id, self.text(id)))
    }

    pub(crate) fn text(&self, id: TileId) -> &str {
        const PRINTABLE: &str =
            r##"!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstuvwxyz{|}~"##;
        match id.checked_sub(FIRST_NAMED) {
            Some(named) => &self.named_tiles[named as usize],
            None => &PRINTABLE[id as usize - usize::from(b'!')..][..1],
        }
    }

    /// A row's cells, left to right.
    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = Option<&str>> {
        (0..self.size.columns).map(move |column| self.get(Position::new(row, column)))
    }

    /// A grid from rows such as `"CA."` or, with spaces between the tiles, `"Qu I ."`.
    #[cfg(test)]
    pub(crate) fn of(rows: &[impl AsRef<str>]) -> Self {
        use unicode_segmentation::UnicodeSegmentation;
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
