//! The sizes past which input is refused.

pub(crate) const INPUT_BYTES: usize = 256 << 20;
pub(crate) const WORD_LETTERS: usize = 65_536;
#[cfg(feature = "scan")]
pub(crate) const PICTURE_PIXELS: u64 = 100_000_000;
#[cfg(feature = "scan")]
pub(crate) const PDF_PAGES: usize = 1_000;
