//! All that a file was found to hold.

#[cfg(feature = "scan")]
use super::formats::picture::Picture;
use super::note::Note;
use crate::{Grid, Position, Puzzle};

/// A file's puzzles, its answer keys, and what could not be read.
#[derive(Default)]
pub(crate) struct Reading {
    /// In order: at least one.
    pub puzzles: Vec<ReadPuzzle>,
    /// The grids that repeat a puzzle's or are headed as keys, in order.
    pub keys: Vec<AnswerKey>,
    /// How many pages a PDF has.
    pub pages: Option<usize>,
    /// What seems to hold a puzzle and was not read. The first puzzle's notes say so too.
    pub unread: Vec<Note>,
}

/// A puzzle, and what its file shows besides.
pub(crate) struct ReadPuzzle {
    pub puzzle: Puzzle,
    /// The cells that are marked as an answer key's are. A file that holds only keys gives them as puzzles.
    pub marked: Vec<Position>,
    /// Whether its heading says that it is a key.
    pub is_headed_as_key: bool,
    /// The pixels that the grid was read from.
    #[cfg(feature = "scan")]
    pub picture: Option<Picture>,
}

impl From<Puzzle> for ReadPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            marked: Vec::new(),
            is_headed_as_key: false,
            #[cfg(feature = "scan")]
            picture: None,
        }
    }
}

/// A grid that shows where a puzzle's words are.
pub(crate) struct AnswerKey {
    pub page: Option<usize>,
    /// The text over it, such as `Solution 3`.
    pub heading: Option<String>,
    /// The line over that, and the line under the grid. A book may name its keys in either.
    pub other_headings: [Option<String>; 2],
    /// A key that shows only the answers has holes, and lacks any outer rows and columns that hold none.
    pub grid: Grid,
    /// The cells that are struck through, ringed, shaded, bold or coloured; none if no marks could be made out.
    pub marked: Vec<Position>,
}
