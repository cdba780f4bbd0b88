//! A line for each match, or a matrix for each path, written as the results come.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::grid::{is_readable, matrix};
use super::style::{Ink, Style, padding};
use crate::render::{moves, printable};
use crate::solution::{NearMiss, Sink, Slip};
use crate::{Answer, Grid, Match, Status};

/// One long word does not push every other line to the right.
const WIDEST_COLUMN: usize = 24;

/// `(1, 2) → (3, 4) SE`, with a path's moves in place of the direction.
pub(super) fn place(found: &Match) -> String {
    format!("{} → {} {}", found.start(), found.end(), way(found)).trim_end().into()
}

fn way(found: &Match) -> String {
    found.direction().map_or_else(|| moves(found, " "), |direction| direction.name().into())
}

pub(super) fn near_miss(near: &NearMiss) -> String {
    let slip = match near.slip {
        Slip::Swapped => "two letters swapped",
        Slip::Wrong => "one letter wrong",
        Slip::Extra => "one letter extra",
        Slip::Missing => "one letter missing",
    };
    format!("{} reads {}, {slip}", place(&near.place), printable(&near.reads))
}

/// A table of the words and their places.
pub(crate) struct Table<'a> {
    out: &'a mut dyn Write,
    style: Style,
    starts_only: bool,
    word_width: usize,
    position_width: usize,
    words_done: usize,
}

impl<'a> Table<'a> {
    pub fn new<'w>(
        out: &'a mut dyn Write,
        style: Style,
        grid: &Grid,
        words: impl Iterator<Item = &'w str>,
        starts_only: bool,
    ) -> Self {
        let word_width = words.map(|word| printable(word).width()).max().unwrap_or(0).min(WIDEST_COLUMN);
        let position_width = format!("({}, {})", grid.rows(), grid.columns()).len();
        Self { out, style, starts_only, word_width, position_width, words_done: 0 }
    }

    fn line(&mut self, answer: &Answer, ink: Ink, rest: &str) -> io::Result<()> {
        let word = printable(&answer.word);
        writeln!(self.out, "{}{}  {}", self.style.paint(ink, &word), padding(&word, self.word_width), rest.trim_end())
    }
}

impl Sink for Table<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        let (start, end, width) = (found.start().to_string(), found.end().to_string(), self.position_width);
        let mut rest = if self.starts_only {
            format!("starts at {start}")
        } else {
            format!("{start:width$} → {end:width$}  {:2}", way(found))
        };
        if let Some(spelling) = &answer.spelling {
            rest += &format!("  as {}", printable(spelling));
        }
        self.line(answer, Ink::Word(self.words_done), &rest)
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        self.words_done += 1;
        match (answer.status, &answer.obstacle) {
            (Status::Found, _) => return Ok(()),
            (Status::Undecided, _) => self.line(answer, Ink::Bad, "undecided: the time limit came first")?,
            (Status::Absent, None) => self.line(answer, Ink::Bad, "not found")?,
            (Status::Absent, Some(reason)) => {
                self.line(answer, Ink::Bad, &format!("not found: {}", printable(reason)))?
            }
        }
        let indent = " ".repeat(self.word_width);
        answer.near.iter().try_for_each(|near| writeln!(self.out, "{indent}  nearly: {}", near_miss(near)))
    }
}

/// `Word found!` and each path's matrix, or `Word not found.`
pub(crate) struct Paths<'a> {
    out: &'a mut dyn Write,
    style: Style,
    grid: &'a Grid,
    name_words: bool,
    words_done: usize,
    word_is_open: bool,
}

impl<'a> Paths<'a> {
    pub fn new(out: &'a mut dyn Write, style: Style, grid: &'a Grid, name_words: bool) -> Self {
        Self { out, style, grid, name_words, words_done: 0, word_is_open: false }
    }

    fn verdict(&mut self, answer: &Answer, ink: Ink, verdict: &str) -> io::Result<()> {
        if self.words_done > 0 {
            writeln!(self.out)?;
        }
        if self.name_words {
            let ink = if ink == Ink::Good { Ink::Word(self.words_done) } else { Ink::Strong };
            writeln!(self.out, "{}", self.style.paint(ink, printable(&answer.word)))?;
        }
        writeln!(self.out, "{}", self.style.paint(ink, verdict))
    }
}

impl Sink for Paths<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        if !std::mem::replace(&mut self.word_is_open, true) {
            self.verdict(answer, Ink::Good, "Word found!")?;
        }
        if is_readable(self.grid) {
            writeln!(self.out)?;
            matrix(self.out, self.style, self.grid, found, self.words_done)?;
            writeln!(self.out)?;
        }
        writeln!(self.out, "{}", place(found))
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        match answer.status {
            Status::Found => {}
            Status::Absent => self.verdict(answer, Ink::Bad, "Word not found.")?,
            Status::Undecided => self.verdict(answer, Ink::Bad, "Undecided: the time limit came first.")?,
        }
        if let Some(reason) = &answer.obstacle {
            writeln!(self.out, "No path can spell it: {}.", printable(reason))?;
        }
        (self.words_done, self.word_is_open) = (self.words_done + 1, false);
        Ok(())
    }
}
