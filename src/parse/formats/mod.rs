//! Reads puzzles from PDFs and pictures.

#[cfg(feature = "scan")]
pub(crate) mod pdf;
#[cfg(feature = "scan")]
pub(crate) mod picture;
pub(crate) mod text;

#[cfg(feature = "scan")]
pub(crate) use self::picture::Picture;
#[cfg(feature = "scan")]
use crate::Puzzle;

/// A puzzle, and the picture that it was read from, if it was.
#[cfg(feature = "scan")]
pub(crate) struct Scanned {
    pub puzzle: Puzzle,
    pub picture: Option<Picture>,
}
