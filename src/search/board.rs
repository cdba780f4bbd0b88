//! A grid as the searchers see it: tiles that fold to the same key have the same id.
//!
//! A word matches cells whose keys, put end to end, are the word's key. Cells are addressed by index, and whatever
//! lies outside the grid reads as a border, which has no key and so matches nothing.

use std::borrow::Cow;
use std::sync::OnceLock;

use fearless_simd::Level;
use foldhash::{HashMap, HashMapExt};

use super::Rules;
use super::word::Word;
use crate::fold::Folding;
use crate::grid::{BORDER, Size, TileId, byte_of};
use crate::{Direction, Grid, Position};

pub(crate) struct Board<'g> {
    pub grid: &'g Grid,
    pub size: Size,
    pub stride: usize,
    /// The step to the next index in each [direction](Direction::ALL).
    pub offsets: [isize; 8],
    pub folding: Folding,
    pub hardware: Hardware,
    /// A byte for each cell: its id, unless the board [is wide](Self::is_wide).
    pub bytes: Cow<'g, [u8]>,
    wide: Cow<'g, [TileId]>,
    keys: Vec<Cow<'g, str>>,
    /// The id for each key of several bytes.
    ids: HashMap<Cow<'g, str>, TileId>,
    /// The different lengths of keys, in bytes, shortest first.
    key_lengths: Vec<usize>,
    /// The id for each key of one byte, or 0.
    ascii_ids: [TileId; 128],
    letter_counts: OnceLock<HashMap<char, usize>>,
}

/// How the work is spread over vectors and threads. No result depends on it, and tests vary it to prove so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hardware {
    pub level: Level,
    /// How many cells a thread takes at a time.
    pub band: usize,
    /// How many bands of light work it takes to repay starting threads.
    pub bands_for_threads: usize,
}

impl Default for Hardware {
    fn default() -> Self {
        /// A band then stays in a core's own cache while it is read in eight directions.
        const BAND_CELLS: usize = 1 << 18;
        /// Scanning fewer takes about as long as starting the threads.
        const BANDS_FOR_THREADS: usize = 8;
        Self { level: Level::new(), band: BAND_CELLS, bands_for_threads: BANDS_FOR_THREADS }
    }
}

/// How a word divides into a board's tiles.
pub(crate) enum Tiling {
    Impossible,
    Only(Vec<TileId>),
    /// With `C`, `H` and `CH` in a grid, only the cells can say how `CH` divides.
    Several,
}

impl<'g> Board<'g> {
    pub fn new(grid: &'g Grid, rules: &Rules) -> Self {
        let mut keys = vec![Cow::Borrowed(""); grid.id_limit()];
        let (mut ids, mut ascii_ids, mut has_merged) = (HashMap::new(), [0; 128], false);
        let mut merged: Vec<TileId> = (0..grid.id_limit().max(256) as TileId).collect();
        for (id, text) in grid.tiles() {
            let key = rules.tile_key(text);
            let first_id = match *key.as_bytes() {
                [] => continue,
                [byte] => &mut ascii_ids[usize::from(byte)],
                _ => ids.entry(key.clone()).or_insert(0),
            };
            if *first_id == 0 {
                *first_id = id;
            }
            has_merged |= *first_id != id;
            merged[id as usize] = *first_id;
            keys[id as usize] = key;
        }
        let (bytes, wide) = if !has_merged {
            (grid.bytes().into(), grid.wide().into())
        } else if grid.wide().is_empty() {
            let table: [u8; 256] = std::array::from_fn(|byte| byte_of(merged[byte]));
            (grid.bytes().iter().map(|&byte| table[usize::from(byte)]).collect(), Cow::default())
        } else {
            let wide: Vec<TileId> = grid.wide().iter().map(|&id| merged[id as usize]).collect();
            (wide.iter().copied().map(byte_of).collect(), wide.into())
        };
        let mut key_lengths: Vec<usize> = ids.keys().map(|key| key.len()).collect();
        key_lengths.extend(ascii_ids.iter().any(|&id| id != 0).then_some(1));
        key_lengths.sort_unstable();
        key_lengths.dedup();
        Self {
            grid,
            size: grid.size(),
            stride: grid.stride(),
            offsets: Direction::ALL.map(Direction::delta).map(|(down, right)| down * grid.stride() as isize + right),
            folding: rules.folding,
            hardware: Hardware::default(),
            bytes,
            wide,
            keys,
            ids,
            key_lengths,
            ascii_ids,
            letter_counts: OnceLock::new(),
        }
    }

    /// Whether several ids share a byte, so that a match of bytes must be confirmed.
    pub fn is_wide(&self) -> bool {
        !self.wide.is_empty()
    }

    #[inline]
    pub fn id(&self, index: usize) -> TileId {
        if self.is_wide() {
            self.wide.get(index).copied().unwrap_or(BORDER)
        } else {
            self.bytes.get(index).map_or(BORDER, |&byte| byte.into())
        }
    }

    /// Empty for a hole or a border.
    #[inline]
    pub fn key(&self, id: TileId) -> &str {
        &self.keys[id as usize]
    }

    /// Every id's key, in order of id.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.keys.iter().map(|key| &**key)
    }

    pub fn id_of(&self, key: &str) -> Option<TileId> {
        match *key.as_bytes() {
            [byte] => Some(self.ascii_ids[usize::from(byte)]).filter(|&id| id != 0),
            _ => self.ids.get(key).copied(),
        }
    }

    #[inline]
    pub fn index(&self, at: Position) -> usize {
        at.row * self.stride + at.column
    }

    #[inline]
    pub fn position(&self, index: usize) -> Position {
        Position::new(index / self.stride, index % self.stride)
    }

    #[inline]
    pub fn offset(&self, direction: Direction) -> isize {
        self.offsets[direction as usize]
    }

    /// The index one step away. Without `wrap` it may be a border's.
    #[inline]
    pub fn next(&self, index: usize, direction: Direction, wrap: bool) -> usize {
        let next = index.wrapping_add_signed(self.offset(direction));
        if wrap && self.bytes.get(next).is_none_or(u8::is_ascii_control) {
            return self.index(self.size.travel(self.position(index), direction, 1));
        }
        next
    }

    /// The indices along a line, up to the edge or, wrapping, until it would lap itself.
    #[inline]
    pub fn line(&self, start: Position, direction: Direction, wrap: bool) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.index(start)), move |&index| Some(self.next(index, direction, wrap)))
            .take(self.size.room(start, direction, wrap))
    }

    /// How many cells of this line spell the word, if it starts with it.
    pub(super) fn spells(
        &self,
        start: Position,
        direction: Direction,
        wrap: bool,
        word: &(impl Word + ?Sized),
    ) -> Option<usize> {
        let mut done = 0;
        for (index, cells) in self.line(start, direction, wrap).zip(1..) {
            done = word.advance(done, self, index)?;
            if done == word.end() {
                return Some(cells);
            }
        }
        None
    }

    pub fn tiling(&self, key: &str) -> Tiling {
        if key.is_empty() {
            return Tiling::Impossible;
        }
        if self.key_lengths == [1] {
            let id = |byte: u8| self.ascii_ids.get(usize::from(byte)).copied().unwrap_or(0);
            let tiles: Vec<TileId> = key.bytes().map(id).collect();
            return if tiles.contains(&0) { Tiling::Impossible } else { Tiling::Only(tiles) };
        }
        // For each place in the key: in how many ways the rest divides, and the first tile of one such way.
        let mut rests: Vec<(u8, TileId)> = vec![(0, 0); key.len() + 1];
        rests[key.len()].0 = 1;
        for (start, _) in key.char_indices().rev() {
            for end in self.key_lengths.iter().map(|length| start + length) {
                if let Some(id) = key.get(start..end).filter(|_| rests[end].0 > 0).and_then(|tile| self.id_of(tile)) {
                    rests[start] = (rests[start].0.saturating_add(rests[end].0), id);
                }
            }
        }
        match rests[0].0 {
            0 => Tiling::Impossible,
            1 => {
                let starts = std::iter::successors(Some(0), |&start| Some(start + self.key(rests[start].1).len()));
                Tiling::Only(starts.take_while(|&start| start < key.len()).map(|start| rests[start].1).collect())
            }
            _ => Tiling::Several,
        }
    }

    /// How often this character occurs in the cells' keys, counting no further than `enough`.
    pub fn letter_count(&self, letter: char, enough: usize) -> usize {
        // Counting every letter of a large grid takes longer than finding most words in it.
        if self.bytes.len() > self.hardware.band
            && !self.is_wide()
            && let Some(id) = self.id_of(letter.encode_utf8(&mut [0; 4]))
            && memchr::memchr_iter(byte_of(id), &self.bytes).take(enough).count() == enough
        {
            return enough;
        }
        let counts = self.letter_counts.get_or_init(|| {
            let mut tiles = vec![0; self.keys.len()];
            (0..self.bytes.len()).for_each(|index| tiles[self.id(index) as usize] += 1);
            let mut letters = HashMap::new();
            for (key, count) in self.keys().zip(tiles) {
                key.chars().for_each(|letter| *letters.entry(letter).or_default() += count);
            }
            letters
        });
        counts.get(&letter).map_or(0, |&count| count.min(enough))
    }
}
