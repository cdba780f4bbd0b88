//! The `list` format: a line of tab-separated fields for each match or finding.

use std::io::{self, Write};

use super::printable;
use crate::review::Finding;
use crate::solution::Sink;
use crate::{Answer, Match, Position};

pub(crate) struct Matches<'a> {
    pub out: &'a mut dyn Write,
    /// Starts every line: empty, or the puzzle's name and a tab.
    pub prefix: &'a str,
    /// Whether to leave the fields after the start empty.
    pub starts_only: bool,
    pub line: Vec<u8>,
}

impl Sink for Matches<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        // There may be millions of lines, and `write!` would take most of the time.
        let line = &mut self.line;
        line.clear();
        line.extend(self.prefix.as_bytes());
        line.extend(printable(&answer.word).as_bytes());
        push_position(line, found.start());
        if self.starts_only {
            line.extend(b"\t\t\t");
        } else {
            push_position(line, found.end());
            line.push(b'\t');
            match found.direction() {
                Some(direction) => line.extend(direction.name().as_bytes()),
                None => line.extend(super::moves(found, ",").as_bytes()),
            }
        }
        line.push(b'\n');
        self.out.write_all(line)
    }

    fn answered(&mut self, _: &Answer) -> io::Result<()> {
        Ok(())
    }
}

fn push_position(line: &mut Vec<u8>, at: Position) {
    for number in [at.row + 1, at.column + 1] {
        line.push(b'\t');
        line.extend(itoa::Buffer::new().format(number).as_bytes());
    }
}

pub(crate) fn findings(out: &mut dyn Write, prefix: &str, findings: &[Finding]) -> io::Result<()> {
    findings.iter().try_for_each(|found| writeln!(out, "{prefix}{}\t{}", found.kind().name(), printable(&found.word)))
}

/// A number on a line of its own.
pub(crate) fn count(out: &mut dyn Write, prefix: &str, count: u64) -> io::Result<()> {
    out.write_all(prefix.as_bytes())?;
    out.write_all(itoa::Buffer::new().format(count).as_bytes())?;
    out.write_all(b"\n")
}
