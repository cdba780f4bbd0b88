//! Checks a page's compressed contents before they are interpreted.
//!
//! The PDF library unpacks without limit, and makes what it can of a corrupt stream without saying so.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::object::{Object, Stream};
use hayro::hayro_syntax::page::Page;

use crate::limits::INPUT_BYTES;

#[derive(Clone, Copy)]
pub(super) enum Health {
    Sound,
    /// It fails its checksum. Careless programs write such streams, so it may yet be whole.
    Suspect,
    Lost,
    TooLarge,
}

pub(super) fn health(page: &Page) -> Health {
    let (expected, streams): (usize, Vec<Stream>) = match page.raw().get::<Object>(b"Contents") {
        Some(Object::Array(parts)) => (parts.raw_iter().count(), parts.iter().collect()),
        Some(Object::Stream(stream)) => (1, vec![stream]),
        _ => (page.raw().get_ref(b"Contents").iter().count(), Vec::new()),
    };
    let mut room = INPUT_BYTES as u64;
    let mut health = Health::Sound;
    for stream in streams.iter().filter(|stream| stream.filters()[..] == [Filter::FlateDecode]) {
        let packed = stream.raw_data();
        match io::copy(&mut ZlibDecoder::new(&*packed).take(room + 1), &mut io::sink()) {
            Ok(unpacked) if unpacked > room => return Health::TooLarge,
            Ok(unpacked) => room -= unpacked,
            Err(_) if packed.is_empty() => {}
            Err(_) => health = Health::Suspect,
        }
    }
    if streams.len() < expected || (expected > 0 && page.page_stream().is_none()) { Health::Lost } else { health }
}
