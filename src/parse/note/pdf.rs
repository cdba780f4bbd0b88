//! Notes on PDFs.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PdfNote {
    /// Nothing, or no grid, could be had from a damaged page.
    Damaged,
    /// A grid was read from a damaged page.
    OnDamagedPage,
    TooIntricate,
    UnpacksPastLimit {
        mebibytes: usize,
    },
    PicturePastLimit {
        megapixels: u64,
    },
    /// Many separate letters stand together, and make no table.
    Unaligned,
    NothingPictured,
    PicturedList,
    /// A scan could not be read, so the text that lies under it was.
    FromTextLayer,
}

impl fmt::Display for PdfNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str("it is damaged"),
            Self::OnDamagedPage => f.write_str("its page is damaged, so letters or words may be wrong or missing"),
            Self::TooIntricate => f.write_str("it is damaged, or too intricate to read"),
            Self::UnpacksPastLimit { mebibytes } => write!(f, "it unpacks to more than the limit of {mebibytes} MiB"),
            Self::PicturePastLimit { megapixels } => {
                write!(f, "it has a picture past the limit of {megapixels} megapixels")
            }
            Self::Unaligned => f.write_str("it has rows of letters that neither line up nor have the same length"),
            Self::NothingPictured => f.write_str("no grid of letters could be made out in its pictures"),
            Self::PicturedList => f.write_str("the list was read from a picture, so it may have slips"),
            Self::FromTextLayer => {
                f.write_str("the grid was read from text that lies hidden under a picture, so it may have slips")
            }
        }
    }
}
