//! Checks a page's instructions before they are followed: that they are whole, and how much they unpack to.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::content::ops::TypedInstruction;
use hayro::hayro_syntax::object::{Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};

use super::unpacking;
use crate::limits::INPUT_BYTES;
use crate::parse::note::PdfNote;
use crate::{Error, ErrorKind};

/// What all pages together may unpack to. A thousand pages of puzzles take a fiftieth of it.
const FILE_BYTES: usize = 4 * INPUT_BYTES;
/// Real files nest a few forms. One that draws itself nests without end.
const DEEPEST_FORM: usize = 32;

const PAST_LIMIT: PdfNote = PdfNote::UnpacksPastLimit { mebibytes: INPUT_BYTES >> 20 };

/// Counts what the pages of one file unpack to, since the library keeps it all.
#[derive(Default)]
pub(super) struct Allowance(AtomicUsize);

impl Allowance {
    fn spend(&self, bytes: usize) -> Result<(), PdfNote> {
        self.0.fetch_add(bytes, Ordering::Relaxed);
        self.check().map_err(|_| PAST_LIMIT)
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.0.load(Ordering::Relaxed) > FILE_BYTES {
            return Err(ErrorKind::TooLarge
                .error(format!("the PDF's pages unpack to more than the limit of {} MiB", FILE_BYTES >> 20)));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Health {
    Sound,
    /// A part is missing, overwritten or fails its checksum, and the rest can be read.
    Suspect,
}

/// The page's health, or why it cannot be read.
pub(super) fn check(page: &Page, allowance: &Allowance) -> Result<Health, PdfNote> {
    allowance.spend(0)?;
    let (announced, streams): (usize, Vec<Stream>) = match page.raw().get::<Object>(b"Contents") {
        Some(Object::Array(parts)) => (parts.raw_iter().count(), parts.iter().collect()),
        Some(Object::Stream(stream)) => (1, vec![stream]),
        _ => (page.raw().get_ref(b"Contents").iter().count(), Vec::new()),
    };
    if streams.len() < announced {
        return Err(PdfNote::Damaged);
    } else if streams.is_empty() {
        return Ok(Health::Sound);
    }
    let mut tally = Tally { bytes: 0, health: Health::Sound, forms: HashMap::new() };
    let within_limit = streams.iter().try_for_each(|stream| tally.add_stream(stream));
    allowance.spend(tally.bytes)?;
    within_limit?;
    let instructions = page.page_stream().ok_or(PdfNote::Damaged)?;
    tally.add_forms(instructions, page.resources(), 0)?;
    Ok(if unpacking::ends_in_junk(instructions) { Health::Suspect } else { tally.health })
}

/// Adds up the bytes that are unpacked to draw a page. A form is unpacked anew each time that it is drawn.
struct Tally {
    bytes: usize,
    health: Health,
    /// What each form that was met costs, with the forms that it draws.
    forms: HashMap<ObjectIdentifier, usize>,
}

impl Tally {
    fn add(&mut self, bytes: usize) -> Result<(), PdfNote> {
        self.bytes += bytes;
        if self.bytes > INPUT_BYTES { Err(PAST_LIMIT) } else { Ok(()) }
    }

    fn add_stream(&mut self, stream: &Stream) -> Result<(), PdfNote> {
        let Some(unpacked) = unpacking::measure(stream, INPUT_BYTES - self.bytes) else {
            return self.add(INPUT_BYTES + 1);
        };
        if unpacked.is_suspect {
            self.health = Health::Suspect;
        }
        self.add(unpacked.bytes)
    }

    fn add_forms(&mut self, instructions: &[u8], resources: &Resources, depth: usize) -> Result<(), PdfNote> {
        if memchr::memmem::find(instructions, b"Do").is_none() {
            return Ok(());
        }
        let mut instructions = TypedIter::new(instructions);
        while let Some(instruction) = instructions.next() {
            let TypedInstruction::XObject(name) = instruction else { continue };
            match resources.get_x_object(name.0) {
                Some(object) if unpacking::is_picture(&object) => {}
                Some(form) => self.add_form(&form, resources, depth + 1)?,
                None => self.health = Health::Suspect,
            }
        }
        Ok(())
    }

    fn add_form(&mut self, form: &Stream, inherited: &Resources, depth: usize) -> Result<(), PdfNote> {
        if let Some(&bytes) = self.forms.get(&form.obj_id()) {
            return self.add(bytes);
        } else if depth > DEEPEST_FORM {
            return Err(PdfNote::TooIntricate);
        }
        let before = self.bytes;
        self.add_stream(form)?;
        let own_resources = form.dict().get(b"Resources").map(Resources::new);
        match form.decoded_data() {
            Ok(instructions) => self.add_forms(&instructions, own_resources.as_ref().unwrap_or(inherited), depth)?,
            Err(_) => self.health = Health::Suspect,
        }
        self.forms.insert(form.obj_id(), self.bytes - before);
        Ok(())
    }
}
