//! Answer keys, unsolved puzzles and proof reports, to print.
//!
//! [`layout`] turns sheets into one [`scene`], in which everything is placed, as [`report`] does a proof; the PDF and
//! SVG writers only copy it out. Nothing depends on the clock or on installed fonts, so the same sheets always give
//! the same bytes.

mod arrows;
mod board;
mod font;
mod heading;
mod layout;
mod list;
mod marks;
mod panel;
mod paper;
mod pdf_font;
mod pdf_writer;
mod report;
mod scene;
mod svg_writer;
#[cfg(test)]
mod tests;

use crate::review::Message;
use crate::{Error, Puzzle, Solution};
pub(crate) use list::PLACES_SHOWN;
pub(crate) use paper::Paper;
pub(crate) use report::{FaultyPuzzle, Report};

/// One puzzle to print.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub puzzle: &'a Puzzle,
    /// `None` prints the unsolved puzzle with its list.
    pub solution: Option<&'a Solution>,
    pub message: Option<&'a Message>,
    /// Its number among others, which heads it if it has no title.
    pub number: Option<usize>,
}

/// How pages are made up.
#[derive(Clone, Copy)]
pub(crate) struct PageSetup {
    pub paper: Paper,
    /// How many sheets share a page: 1, 2, 4 or 6.
    pub per_page: usize,
    /// The number of the first page, if it is to follow others.
    pub first_page: Option<u32>,
}

/// Pages that are laid out, to be written in either format.
pub(crate) struct Document(scene::Scene);

impl Document {
    pub fn of_sheets(sheets: &[Sheet], setup: &PageSetup) -> Result<Self, Error> {
        layout::scene(sheets, setup).map(Self)
    }

    pub fn of_report(report: &Report, setup: &PageSetup) -> Self {
        Self(report::scene(report, setup))
    }

    /// A character of a puzzle that the built-in font lacks is an error.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        pdf_writer::write(&self.0)
    }

    /// One SVG, its pages one below another. A character that the built-in font lacks is left to the viewer's fonts.
    pub fn svg(&self) -> Vec<u8> {
        svg_writer::write(&self.0).into_bytes()
    }
}
