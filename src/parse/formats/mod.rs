//! The formats that a puzzle comes in. Each only says what is where, as [pages](super::page).
//!
//! | module | reads |
//! | --- | --- |
//! | [`text`] | what was typed, or printed by a program |
//! | [`csv`] | a spreadsheet's export |
//! | [`markup`] | HTML and XML |
//! | [`office`] | workbooks and documents |
//! | `pdf`, `picture` | glyphs and pixels; the cargo feature `scan` |
//!
//! The structured formats share a [`tree`] of elements, and two layouts: a [`sheet`] of cells and a [`flow`] of
//! paragraphs. Both hand the lines that were [`typed`] in them to `text`.

pub(crate) mod csv;
mod flow;
pub(crate) mod markup;
pub(crate) mod office;
#[cfg(feature = "scan")]
pub(crate) mod pdf;
#[cfg(feature = "scan")]
pub(crate) mod picture;
mod sheet;
pub(super) mod signature;
pub(crate) mod text;
mod tree;
mod typed;

#[cfg(feature = "scan")]
pub(crate) use self::picture::Picture;
