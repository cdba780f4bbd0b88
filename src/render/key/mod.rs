//! Answer keys and unsolved puzzles, to print.
//!
//! [`layout`] turns sheets into one [`scene`], in which everything is placed; the PDF and SVG writers only copy it
//! out. Nothing depends on the clock or on installed fonts, so the same sheets always give the same bytes.

mod board;
mod font;
mod layout;
mod list;
mod marks;
mod pdf_writer;
mod scene;
mod svg_writer;
#[cfg(test)]
mod tests;

use crate::{Error, Puzzle, Solution};
pub(crate) use list::PLACES_SHOWN;

/// One puzzle to print. It starts a new page.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub puzzle: &'a Puzzle,
    /// `None` prints the unsolved puzzle with its list.
    pub solution: Option<&'a Solution>,
}

/// The size of the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

/// The sheets as a PDF. A character that the built-in font lacks is an error.
pub(crate) fn pdf(sheets: &[Sheet], paper: Paper) -> Result<Vec<u8>, Error> {
    pdf_writer::write(&layout::scene(sheets, paper)?)
}

/// The sheets as one SVG, its pages one below another. A character that the built-in font lacks is left to the
/// viewer's fonts.
pub(crate) fn svg(sheets: &[Sheet], paper: Paper) -> Result<Vec<u8>, Error> {
    Ok(svg_writer::write(&layout::scene(sheets, paper)?).into_bytes())
}
