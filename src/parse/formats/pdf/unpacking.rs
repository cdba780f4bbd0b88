//! Measures what a stream unpacks to, without keeping it. The PDF library would unpack it without limit.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{FromBytes, Name, Stream};
use memchr::memmem;
use weezl::decode::Decoder as LzwDecoder;
use weezl::{BitOrder, LzwStatus};

use crate::limits::INPUT_BYTES;

/// The most bytes that one byte can become under each filter.
const FLATE_GROWTH: usize = 1032;
const LZW_GROWTH: usize = 2731;
const RUN_LENGTH_GROWTH: usize = 64;
const ASCII_85_GROWTH: usize = 4;

const ZLIB_HEADER_BYTES: usize = 2;
const LZW_BUFFER_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Unpacked {
    pub bytes: usize,
    /// It fails its checksum, or breaks off. Careless programs write such streams, so it may yet be whole.
    pub is_suspect: bool,
}

/// Whether any stream but a picture's passes the limit. This needs no open file, since opening unpacks some streams.
pub(super) fn has_oversized_stream(file: &[u8]) -> bool {
    let mut start = 0;
    memmem::find_iter(file, b"endobj").any(|end| {
        let object = &file[std::mem::replace(&mut start, end + b"endobj".len())..end];
        let stream = memmem::find(object, b"obj")
            .and_then(|keyword| Stream::from_bytes(object[keyword + b"obj".len()..].trim_ascii_start()));
        stream.is_some_and(|stream| !is_picture(&stream) && exceeds(&stream, INPUT_BYTES))
    })
}

pub(super) fn is_picture(stream: &Stream) -> bool {
    stream.dict().get::<Name>(b"Subtype").as_deref() == Some(b"Image")
}

/// Whether it unpacks to more than so many bytes. Most streams are too short for that, and are not unpacked.
pub(super) fn exceeds(stream: &Stream, limit: usize) -> bool {
    worst_size(stream.raw_data().len(), &stream.filters()) > limit && measure(stream, limit).is_none()
}

/// `None` if it passes the limit after any of its filters.
pub(super) fn measure(stream: &Stream, limit: usize) -> Option<Unpacked> {
    let (filters, mut data) = (stream.filters(), stream.raw_data());
    let mut unpacked = Unpacked { bytes: data.len(), is_suspect: false };
    for (index, &filter) in filters.iter().enumerate() {
        let Some(name) = name_of(filter) else { continue };
        let is_last = index + 1 == filters.len();
        match filter {
            Filter::FlateDecode => {
                let inflated = inflated_size(&data, limit);
                unpacked = Unpacked { is_suspect: unpacked.is_suspect || inflated.is_suspect, ..inflated };
            }
            Filter::LzwDecode => unpacked.bytes = lzw_size(&data, limit),
            Filter::RunLengthDecode => unpacked.bytes = run_length_size(&data),
            _ => unpacked.bytes = data.len(),
        }
        if unpacked.bytes > limit {
            return None;
        } else if !is_last {
            let is_blanked = ends_in_junk(&data) && matches!(filter, Filter::Ascii85Decode | Filter::AsciiHexDecode);
            unpacked.is_suspect |= is_blanked;
            data = Cow::Owned(unpack(&data, name).unwrap_or_default());
        }
    }
    Some(unpacked)
}

/// Whether what should be text ends in bytes that are none. It has no checksum that would show the damage.
pub(super) fn ends_in_junk(text: &[u8]) -> bool {
    /// A careless program may add a stray byte or two.
    const JUNK_BYTES: usize = 8;
    let is_junk = |byte: &u8| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace();
    text.trim_ascii_end().last_chunk::<JUNK_BYTES>().is_some_and(|end| end.iter().all(is_junk))
}

fn worst_size(packed: usize, filters: &[Filter]) -> usize {
    let growth = |filter: &Filter| match filter {
        Filter::FlateDecode => FLATE_GROWTH,
        Filter::LzwDecode => LZW_GROWTH,
        Filter::RunLengthDecode => RUN_LENGTH_GROWTH,
        Filter::Ascii85Decode => ASCII_85_GROWTH,
        _ => 1,
    };
    filters.iter().map(growth).fold(packed, usize::saturating_mul)
}

/// `None` for encryption, and for the codings of pictures, whose sizes are limited in pixels.
fn name_of(filter: Filter) -> Option<&'static str> {
    match filter {
        Filter::AsciiHexDecode => Some("ASCIIHexDecode"),
        Filter::Ascii85Decode => Some("ASCII85Decode"),
        Filter::LzwDecode => Some("LZWDecode"),
        Filter::FlateDecode => Some("FlateDecode"),
        Filter::RunLengthDecode => Some("RunLengthDecode"),
        _ => None,
    }
}

/// Undoes one filter. The library offers that only for a whole stream, so one is made.
fn unpack(data: &[u8], filter: &str) -> Option<Vec<u8>> {
    let head = format!("<</Filter/{filter}/Length {}>>stream\n", data.len());
    let object = [head.as_bytes(), data, b"\nendstream"].concat();
    Some(Stream::from_bytes(&object)?.decoded().ok()?.into_owned())
}

fn inflated_size(packed: &[u8], limit: usize) -> Unpacked {
    let checked = count(ZlibDecoder::new(packed), limit);
    if !checked.is_suspect || packed.is_empty() {
        return Unpacked { is_suspect: false, ..checked };
    }
    // The library tries again as if there were no header, and then ignores the checksum.
    let unchecked = [packed, packed.get(ZLIB_HEADER_BYTES..).unwrap_or_default()];
    let sizes = unchecked.map(|packed| count(DeflateDecoder::new(packed), limit).bytes);
    Unpacked { bytes: sizes.into_iter().fold(checked.bytes, usize::max), is_suspect: true }
}

/// Reads until the end, an error, or one byte past the limit.
fn count(reader: impl Read, limit: usize) -> Unpacked {
    let allowed = limit as u64 + 1;
    let mut reader = reader.take(allowed);
    let is_suspect = io::copy(&mut reader, &mut io::sink()).is_err();
    Unpacked { bytes: (allowed - reader.limit()) as usize, is_suspect }
}

/// Codes may widen early, as in TIFF, or late. The wrong choice soon fails, so the larger size is the true one.
fn lzw_size(packed: &[u8], limit: usize) -> usize {
    let size = |mut decoder: LzwDecoder| {
        let (mut rest, mut size, mut buffer) = (packed, 0, vec![0; LZW_BUFFER_BYTES]);
        loop {
            let step = decoder.decode_bytes(rest, &mut buffer);
            rest = &rest[step.consumed_in..];
            size += step.consumed_out;
            if size > limit || !matches!(step.status, Ok(LzwStatus::Ok)) {
                return size;
            }
        }
    };
    size(LzwDecoder::with_tiff_size_switch(BitOrder::Msb, 8)).max(size(LzwDecoder::new(BitOrder::Msb, 8)))
}

/// A byte under 128 precedes that many and one more to copy, one over 128 precedes a byte to repeat, and 128 ends.
fn run_length_size(packed: &[u8]) -> usize {
    let (mut at, mut size) = (0, 0);
    while let Some(code) = packed.get(at).map(|&code| usize::from(code)).filter(|&code| code != 128) {
        let (read, written) = if code < 128 { (code + 2, code + 1) } else { (2, 257 - code) };
        at += read;
        size += written;
    }
    size
}
