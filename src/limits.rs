//! The sizes past which input is refused.

use unicode_segmentation::UnicodeSegmentation;

use crate::{Error, ErrorKind};

pub(crate) const INPUT_BYTES: usize = 256 << 20;
/// Of text around a grid, or in place of one. The longest dictionaries have a quarter as many words.
pub(crate) const TEXT_LINES: usize = 2_000_000;
pub(crate) const WORD_LETTERS: usize = 65_536;
#[cfg(feature = "scan")]
pub(crate) const PICTURE_PIXELS: u64 = 100_000_000;
#[cfg(feature = "scan")]
pub(crate) const PDF_PAGES: usize = 1_000;

pub(crate) fn check_input(bytes: u64) -> Result<(), Error> {
    if bytes > INPUT_BYTES as u64 {
        return Err(ErrorKind::TooLarge.error(format!("it is larger than the limit of {} MiB", INPUT_BYTES >> 20)));
    }
    Ok(())
}

pub(crate) fn check_lines(text: &[u8]) -> Result<(), Error> {
    let has_too_many = |ending: u8| memchr::memchr_iter(ending, text).count() > TEXT_LINES;
    if text.len() > TEXT_LINES && (has_too_many(b'\n') || has_too_many(b'\r')) {
        return Err(ErrorKind::TooLarge.error(
            "it has more than the limit of 2,000,000 lines, besides the rows under a size line; \
             give so long a list with --words",
        ));
    }
    Ok(())
}

pub(crate) fn check_word(word: &str) -> Result<(), Error> {
    if word.trim().is_empty() {
        return Err(Error::new("a word is empty"));
    }
    if word.len() > WORD_LETTERS && word.graphemes(true).nth(WORD_LETTERS).is_some() {
        let opening: String = word.chars().take(12).collect();
        return Err(
            ErrorKind::TooLarge.error(format!("the word {opening}… is longer than the limit of 65,536 letters"))
        );
    }
    Ok(())
}
