//! Reads puzzles from PDFs and pictures.

pub(crate) mod pdf;
pub(crate) mod picture;

use bytes::Bytes;

pub(crate) use self::picture::Picture;
use crate::{Error, Puzzle};

/// A puzzle, and the picture that it was read from, if it was.
pub(crate) struct Scanned {
    pub puzzle: Puzzle,
    pub picture: Option<Picture>,
}

/// Every puzzle in a PDF or a picture. `words` replace their lists; `progress` hears of pages done, and of how many.
pub(crate) fn read(
    bytes: Bytes,
    words: Option<&[String]>,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Scanned>, Error> {
    if picture::is_picture(&bytes) {
        return Ok(vec![picture::read(&bytes, words)?]);
    }
    pdf::read(bytes, words, progress)
}
