//! What `check` adds to a puzzle's object.

use std::io;

use super::Object;
use crate::review::Finding;

impl Object<'_> {
    pub fn findings(&mut self, findings: &[Finding]) -> io::Result<()> {
        self.close_words()?;
        self.array_field("findings", findings, |object, finding| {
            write!(object.out, r#"{{"kind":"{}""#, finding.fault.kind())?;
            object.text_field("word", &finding.word)?;
            object.array_field("matches", &finding.places, |object, place| object.place(place, &[]))?;
            object.out.write_all(b"}")
        })
    }
}
