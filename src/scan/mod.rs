//! Reads puzzles from PDFs and pictures.

pub(crate) mod pdf;
pub(crate) mod picture;

use crate::Puzzle;

/// A puzzle, and the picture that it was read from, if it was.
pub(crate) struct Scanned {
    pub puzzle: Puzzle,
    pub picture: Option<Picture>,
}

/// The pixels, and where each cell lies among them.
pub(crate) struct Picture {}
