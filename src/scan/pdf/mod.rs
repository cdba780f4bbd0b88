//! Reads puzzles from PDFs.

use bytes::Bytes;

use super::Scanned;
use crate::Error;

/// Every puzzle in a PDF. `words` replaces their lists; `progress` hears of pages done, and of how many.
pub(crate) fn read(
    _bytes: Bytes,
    _words: Option<&[String]>,
    _progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Scanned>, Error> {
    Err(Error::new("PDFs cannot be read yet"))
}
