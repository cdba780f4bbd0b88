//! What `check` adds to a puzzle's object.

use std::io;

use super::Object;
use crate::review::{Fault, Finding};

impl Object<'_> {
    pub fn findings(&mut self, findings: &[Finding]) -> io::Result<()> {
        self.close_words()?;
        self.array_field("findings", findings, Self::finding)
    }

    fn finding(&mut self, finding: &Finding) -> io::Result<()> {
        write!(self.out, r#"{{"kind":"{}""#, finding.kind().name())?;
        self.text_field("word", &finding.word)?;
        self.array_field("matches", &finding.places, |object, place| object.place(place, &[]))?;
        if finding.omitted > 0 {
            write!(self.out, r#","more":{}"#, finding.omitted)?;
        }
        if let Fault::WrongKey { key, .. } = &finding.fault
            && let Some(page) = key.page
        {
            write!(self.out, r#","key_page":{page}"#)?;
        }
        self.text_field("message", &finding.to_string())?;
        self.out.write_all(b"}")
    }
}
