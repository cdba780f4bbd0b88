//! Reads a puzzle from a screenshot, a scan or a photo.

use image::DynamicImage;

use super::Scanned;
use crate::Error;

/// The pixels, and where each cell lies among them.
pub(crate) struct Picture {}

/// Reads a JPEG, PNG or WebP file. `words` replace the pictured list.
pub(crate) fn read(_bytes: &[u8], _words: Option<&[String]>) -> Result<Scanned, Error> {
    Err(Error::new("pictures cannot be read yet"))
}

/// Reads a decoded picture. `words` replace the pictured list.
pub(crate) fn read_image(_image: DynamicImage, _words: Option<&[String]>) -> Result<Scanned, Error> {
    Err(Error::new("pictures cannot be read yet"))
}
