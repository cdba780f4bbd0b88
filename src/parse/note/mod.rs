//! What the user must hear about a reading: each note is a kind and a place, and is worded here.

mod document;
mod pdf;
mod picture;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::document::DocumentNote;
pub(crate) use self::pdf::PdfNote;
pub(crate) use self::picture::PictureNote;

/// Which part of a file a page is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// All of it.
    #[default]
    File,
    Sheet(Arc<str>),
    /// Counted from 1.
    Page(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Note {
    pub origin: Origin,
    /// The line of a text or the row of a sheet, counted from 1.
    pub line: Option<usize>,
    pub kind: NoteKind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NoteKind {
    Document(DocumentNote),
    Pdf(PdfNote),
    Picture(PictureNote),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.origin, self.line) {
            (Origin::File, None) => {}
            (Origin::File, Some(line)) => write!(f, "line {line}: ")?,
            (Origin::Sheet(name), None) => write!(f, "sheet \"{name}\": ")?,
            (Origin::Sheet(name), Some(row)) => write!(f, "sheet \"{name}\", row {row}: ")?,
            (Origin::Page(page), _) => write!(f, "page {page}: ")?,
        }
        self.kind.fmt(f)
    }
}

impl fmt::Display for NoteKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Document(note) => note.fmt(f),
            Self::Pdf(note) => note.fmt(f),
            Self::Picture(note) => note.fmt(f),
        }
    }
}
