//! Notes on encodings, web pages, workbooks and documents.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DocumentNote {
    HiddenSheet,
}

impl fmt::Display for DocumentNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HiddenSheet => f.write_str("it is hidden, and is not read"),
        }
    }
}
