//! Reads puzzles from PDFs.
//!
//! Pages are read on their own and in parallel: [`ink`] records what a page draws, and [`page`] finds the blocks of
//! cells in it that may be grids. [`book`] then weighs them together, since a grid's rest, its list or its answer key
//! may be on another page. A page that seems to hold a grid and gives none is always named, in a note or an error.

mod around;
mod book;
mod contents;
mod ink;
mod labelled;
mod lattice;
mod page;
mod pictured;
mod rows;
mod table;
mod text;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use rayon::prelude::*;

use crate::Error;
use crate::limits::PDF_PAGES;
use crate::parse::formats::Scanned;

/// The pixels of a longer PDF's pictures are not kept, since they would fill the memory.
const PAGES_WITH_PIXELS_KEPT: usize = 4;

/// Every puzzle in a PDF. `words` replaces their lists; `progress` hears of pages done, and of how many.
pub(crate) fn read(
    bytes: Bytes,
    words: Option<&[String]>,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Scanned>, Error> {
    let pdf = open(bytes)?;
    let pages = pdf.pages();
    if pages.len() > PDF_PAGES {
        return Err(Error::new(format!("the PDF has {} pages, and the limit is {PDF_PAGES}", pages.len())));
    }
    let done = Mutex::new(0);
    let readings = pages.par_iter().enumerate().map_init(InterpreterCache::new, |cache, (index, page)| {
        // The PDF library may panic on a damaged file.
        let reading = catch_unwind(AssertUnwindSafe(|| page::read(page, cache, words)));
        let mut reading = reading.unwrap_or_else(|_| page::Reading::failed("it is damaged, or too intricate to read"));
        if index >= PAGES_WITH_PIXELS_KEPT {
            reading.blocks_mut().for_each(|block| block.picture = None);
        }
        if let Ok(mut done) = done.lock() {
            *done += 1;
            progress(*done, pages.len());
        }
        reading
    });
    book::puzzles(readings.collect(), words)
}

fn open(bytes: Bytes) -> Result<Pdf, Error> {
    // The library would mend a file that was cut short, and lose its last pages without a word.
    let last = |marker: &[u8]| memchr::memmem::rfind(&bytes, marker);
    if last(b"%%EOF") <= last(b"endobj") {
        return Err(Error::new("the PDF is damaged: it is cut short"));
    }
    match catch_unwind(AssertUnwindSafe(|| Pdf::new(Arc::new(bytes)))) {
        Ok(Ok(pdf)) => Ok(pdf),
        Ok(Err(LoadPdfError::Decryption(_))) => {
            Err(Error::new("the PDF is encrypted: open it with its password, and save or print a copy without one"))
        }
        Ok(Err(LoadPdfError::Invalid)) | Err(_) => Err(Error::new("the PDF is damaged, and cannot be opened")),
    }
}
