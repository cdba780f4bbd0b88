//! Reads puzzles from PDFs and pictures.

pub(crate) mod pdf;
pub(crate) mod picture;

pub(crate) use self::picture::Picture;
use crate::Puzzle;

/// A puzzle, and the picture that it was read from, if it was.
pub(crate) struct Scanned {
    pub puzzle: Puzzle,
    pub picture: Option<Picture>,
}
