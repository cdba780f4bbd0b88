//! Opens a PDF and lists its pages. The PDF library mends a damaged file without a word, so damage is sought here.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use bytes::Bytes;
use hayro::hayro_syntax::object::{Array, Dict, MaybeRef, Name, Object, ObjectIdentifier};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::xref::XRef;
use hayro::hayro_syntax::{LoadPdfError, Pdf};

use super::unpacking;
use crate::limits::{INPUT_BYTES, PDF_PAGES};
use crate::{Error, ErrorKind};

pub(super) fn open(bytes: Bytes) -> Result<Pdf, Error> {
    let last = |marker: &[u8]| memchr::memmem::rfind(&bytes, marker);
    if last(b"%%EOF") <= last(b"endobj") {
        return Err(ErrorKind::Damaged.error("the PDF is damaged: it is cut short"));
    }
    catch_unwind(AssertUnwindSafe(|| load(bytes))).unwrap_or_else(|_| Err(damaged()))
}

fn load(bytes: Bytes) -> Result<Pdf, Error> {
    if unpacking::has_oversized_stream(&bytes) {
        return Err(
            ErrorKind::TooLarge.error(format!("the PDF unpacks to more than the limit of {} MiB", INPUT_BYTES >> 20))
        );
    }
    Pdf::new(Arc::new(bytes)).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ErrorKind::Unsupported
            .error("the PDF is encrypted: open it with its password, and save or print a copy without one"),
        LoadPdfError::Invalid => damaged(),
    })
}

fn damaged() -> Error {
    ErrorKind::Damaged.error("the PDF is damaged, and cannot be opened")
}

/// The pages in order, with `None` for each that the file announces and does not hold.
pub(super) fn pages(pdf: &Pdf) -> Result<Vec<Option<&Page<'_>>>, Error> {
    let mut pages: Vec<Option<&Page>> = pdf.pages().iter().map(Some).collect();
    if pages.len() > PDF_PAGES {
        return Err(
            ErrorKind::TooLarge.error(format!("the PDF has {} pages, and the limit is {PDF_PAGES}", pages.len()))
        );
    }
    let xref = pdf.xref();
    let Some(root) = xref.get::<Dict>(xref.root_id()).and_then(|catalog| catalog.get::<Dict>(b"Pages")) else {
        return Ok(pages);
    };
    for index in lost_pages(&root, xref).into_iter().take(PDF_PAGES) {
        pages.insert(index.min(pages.len()), None);
    }
    // A lost branch of the tree may have held several pages, and only the count tells.
    if let Some(announced) = root.get::<usize>(b"Count").filter(|count| (pages.len()..=PDF_PAGES).contains(count)) {
        let gap = pages.iter().position(Option::is_none).unwrap_or(pages.len());
        pages.splice(gap..gap, vec![None; announced - pages.len()]);
    }
    Ok(pages)
}

/// The places, counted from 0, at which the tree of pages points at nothing.
fn lost_pages<'a>(root: &Dict<'a>, xref: &'a XRef) -> Vec<usize> {
    let (mut lost, mut next_index) = (Vec::new(), 0);
    let mut seen: HashSet<ObjectIdentifier> = root.obj_id().into_iter().collect();
    let mut pending = children_in_reverse(root);
    while let Some(child) = pending.pop() {
        let node = match child {
            MaybeRef::Ref(reference) if !seen.insert(reference.into()) => continue,
            MaybeRef::Ref(reference) => xref.get::<Dict>(reference.into()),
            MaybeRef::NotRef(object) => object.into_dict(),
        };
        match node {
            Some(branch) if branch.get::<Name>(b"Type").as_deref() == Some(b"Pages") => {
                pending.extend(children_in_reverse(&branch));
            }
            Some(_) => next_index += 1,
            None => {
                lost.push(next_index);
                next_index += 1;
            }
        }
    }
    lost
}

fn children_in_reverse<'a>(branch: &Dict<'a>) -> Vec<MaybeRef<Object<'a>>> {
    let mut children: Vec<_> = branch.get::<Array>(b"Kids").iter().flat_map(Array::raw_iter).collect();
    children.reverse();
    children
}
