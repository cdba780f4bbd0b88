//! Says what is where on each page of a PDF.
//!
//! [`file`](mod@file) opens it, and its pages are then read on their own and in parallel, by [`page`]:
//!
//! 1. [`contents`] checks that the page is whole, and that [`unpacking`] it stays within the limit;
//! 2. [`drawing`] records the glyphs, shapes and pictures that a person would see;
//! 3. [`text`] turns the glyphs upright and joins them into words;
//! 4. [`lattice`] finds the tables of separate letters and [`rows`] those of unbroken rows, each a [`block`];
//! 5. [`marks`] says which of their cells are marked as in an answer key, and [`phrases`] cuts the text into pieces.
//!
//! This program's own pages are [`stated`] in alternate texts. What is not text is [`pictured`], and goes to the
//! picture reader.

mod block;
mod contents;
mod drawing;
mod file;
mod lattice;
mod marks;
mod measure;
mod page;
mod phrases;
mod pictured;
mod rows;
mod stated;
mod text;
mod unpacking;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use bytes::Bytes;
use rayon::prelude::*;

use self::contents::Allowance;
use self::drawing::Cache;
use crate::Error;
use crate::parse::note::{NoteKind, Origin, PdfNote};
use crate::parse::page::{Cut, Page};

/// The pixels of a longer PDF's pictures are not kept, since they would fill the memory.
const PAGES_WITH_PIXELS_KEPT: usize = 4;

/// A page for each of the file's, and a further one for each other direction in which its text runs.
///
/// `words` help to read a pictured grid. `progress` hears how many pages are done, and of how many.
pub(crate) fn pages(
    bytes: Bytes,
    words: Option<&[String]>,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Page>, Error> {
    let pdf = file::open(bytes)?;
    let sources = file::pages(&pdf)?;
    let (allowance, done) = (Allowance::default(), Mutex::new(0));
    let read = sources.par_iter().enumerate().map_init(Cache::default, |cache, (index, source)| {
        let mut pages = match source {
            // The PDF library may panic on a damaged file.
            Some(source) => catch_unwind(AssertUnwindSafe(|| page::read(source, cache, &allowance, words)))
                .unwrap_or(Err(PdfNote::TooIntricate)),
            None => Err(PdfNote::Damaged),
        }
        .unwrap_or_else(|reason| vec![Page { unread: vec![NoteKind::Pdf(reason)], ..Page::default() }]);
        pages.iter_mut().for_each(|page| number(page, index + 1));
        if let Ok(mut done) = done.lock() {
            *done += 1;
            progress(*done, sources.len());
        }
        pages
    });
    let mut pages: Vec<Page> = read.flatten_iter().collect();
    allowance.check()?;
    count_illegible_scans_as_unread(&mut pages);
    Ok(pages)
}

fn number(page: &mut Page, number: usize) {
    page.origin = Origin::Page(number);
    page.notes.iter_mut().for_each(|note| note.origin = Origin::Page(number));
    if number > PAGES_WITH_PIXELS_KEPT {
        page.tables.iter_mut().for_each(|table| table.picture = None);
    }
}

/// A picture with no grid is a cover or an ornament in a book whose grids are text. In any other it may be a puzzle.
fn count_illegible_scans_as_unread(pages: &mut [Page]) {
    let tables = || pages.iter().flat_map(|page| &page.tables);
    if tables().any(page::is_grid_sized) && !tables().any(|table| table.cut == Cut::Pictured) {
        return;
    }
    for page in pages {
        let illegible = page.notes.extract_if(.., |note| note.kind == NoteKind::Pdf(PdfNote::NothingPictured));
        page.unread.extend(illegible.map(|note| note.kind));
    }
}
