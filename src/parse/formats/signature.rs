//! Tells PDFs and pictures by their first bytes, because a `.png` may be a JPEG and a pipe has no name.

/// How far into a PDF its header may be.
const PDF_HEADER_REACH: usize = 1024;
/// Where a picture's signature is, and what it is.
const PICTURES: [(usize, &[u8]); 6] =
    [(8, b"WEBP"), (4, b"ftyp"), (0, b"GIF8"), (0, b"BM"), (0, b"II*\0"), (0, b"MM\0*")];

pub(in crate::parse) fn is_pdf(contents: &[u8]) -> bool {
    memchr::memmem::find(&contents[..contents.len().min(PDF_HEADER_REACH)], b"%PDF-").is_some()
}

/// A grid may start with `BM` or `GIF8`, so those count only with a byte that no text has.
pub(in crate::parse) fn is_picture(contents: &[u8]) -> bool {
    let has = |&(at, signature): &(usize, &[u8])| contents.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let is_binary = contents.iter().take(32).any(|byte| matches!(byte, 0..=8));
    has(&(0, b"\x89PNG")) || has(&(0, b"\xff\xd8\xff")) || (is_binary && PICTURES.iter().any(has))
}
