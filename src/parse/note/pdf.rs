//! Notes on PDFs.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PdfNote {
    Damaged,
}

impl fmt::Display for PdfNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => f.write_str("it is damaged"),
        }
    }
}
