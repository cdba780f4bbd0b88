//! What the user must hear about a reading: each note is a kind and a place, and is worded here.

mod document;
mod grid;
mod list;
#[cfg(feature = "scan")]
mod pdf;
#[cfg(feature = "scan")]
mod picture;

use std::fmt;
use std::sync::Arc;

pub(crate) use self::document::DocumentNote;
pub(crate) use self::grid::GridNote;
pub(crate) use self::list::ListNote;
#[cfg(feature = "scan")]
pub(crate) use self::pdf::PdfNote;
#[cfg(feature = "scan")]
pub(crate) use self::picture::PictureNote;
use crate::Error;

/// Which part of a file a page is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// All of it.
    #[default]
    File,
    Sheet(Arc<str>),
    /// Counted from 1.
    #[cfg_attr(not(feature = "scan"), allow(dead_code, reason = "only a PDF has pages"))]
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
    #[cfg(feature = "scan")]
    Pdf(PdfNote),
    #[cfg(feature = "scan")]
    Picture(PictureNote),
    /// On a grid.
    Grid(GridNote),
    /// On the text around it.
    List(ListNote),
    /// Why something that may be a puzzle was left out.
    NotRead(Box<Note>),
}

impl From<GridNote> for NoteKind {
    fn from(note: GridNote) -> Self {
        Self::Grid(note)
    }
}

impl From<ListNote> for NoteKind {
    fn from(note: ListNote) -> Self {
        Self::List(note)
    }
}

impl Note {
    /// A note on the whole of a file.
    pub fn on_file(kind: impl Into<NoteKind>) -> Self {
        Self { origin: Origin::File, line: None, kind: kind.into() }
    }
}

impl From<Note> for Error {
    fn from(note: Note) -> Self {
        match (&note.origin, note.line) {
            (Origin::File, Some(line)) => Self::at(line, note.kind.to_string()),
            _ => Self::new(note.to_string()),
        }
    }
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
            #[cfg(feature = "scan")]
            Self::Pdf(note) => note.fmt(f),
            #[cfg(feature = "scan")]
            Self::Picture(note) => note.fmt(f),
            Self::Grid(note) => note.fmt(f),
            Self::List(note) => note.fmt(f),
            Self::NotRead(note) => write!(f, "not read: {note}"),
        }
    }
}

/// The start of a text, short enough to quote in a message.
pub(super) fn quote(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    let text = text.trim();
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
