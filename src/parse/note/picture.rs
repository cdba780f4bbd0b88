//! Notes on pictures.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PictureNote {
    SecondGrid,
}

impl fmt::Display for PictureNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SecondGrid => {
                f.write_str("the picture holds more than one grid, and only one was read: crop it to choose another")
            }
        }
    }
}
