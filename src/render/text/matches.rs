//! A line for each match, or a matrix for each path, written as the results come.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::grid::{is_readable, matrix};
use super::style::{Ink, Style, padding};
use crate::render::{moves, printable};
use crate::solution::{NearMiss, Sink, Slip};
use crate::{Answer, Grid, Match, Status};

/// A wider entry gets a line to itself, so that it does not push every other line to the right.
const WIDEST_COLUMN: usize = 24;
/// A clue may fit hundreds of words, and the one meant is nearly always among the first few.
const MOST_SUGGESTIONS: usize = 5;

/// `(1, 2) → (3, 4) SE`, with a path's moves in place of the direction.
pub(crate) fn place(found: &Match) -> String {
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

/// The line that ends a list of places.
fn legend(out: &mut dyn Write, style: Style) -> io::Result<()> {
    writeln!(out, "{}", style.paint(Ink::Faint, "Places are (row, column)."))
}

/// What a match reads, unless that is the word itself.
fn reading<'m>(answer: &Answer, found: &'m Match) -> Option<Cow<'m, str>> {
    found.reads().filter(|&reads| reads != answer.word).map(printable)
}

/// A table of the words and their places.
pub(crate) struct Table<'a> {
    out: &'a mut dyn Write,
    style: Style,
    starts_only: bool,
    word_width: usize,
    position_width: usize,
    words_done: usize,
    /// How many matches the current word has had.
    matches: usize,
    has_places: bool,
}

impl<'a> Table<'a> {
    pub fn new<'w>(
        out: &'a mut dyn Write,
        style: Style,
        grid: &Grid,
        words: impl Iterator<Item = &'w str>,
        starts_only: bool,
    ) -> Self {
        let word_width =
            words.map(|word| printable(word).width()).filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0);
        let position_width = format!("({}, {})", grid.rows(), grid.columns()).len();
        Self { out, style, starts_only, word_width, position_width, words_done: 0, matches: 0, has_places: false }
    }

    pub fn finish(self) -> io::Result<()> {
        if self.has_places { legend(self.out, self.style) } else { Ok(()) }
    }

    /// Writes a word, and the rest in the next column.
    fn line(&mut self, answer: &Answer, ink: Ink, rest: &str) -> io::Result<()> {
        let word = printable(&answer.word);
        let is_wide = word.width() > self.word_width;
        if self.matches > 0 && (is_wide || answer.is_suggestion) {
            return self.further_line(rest);
        }
        if is_wide {
            writeln!(self.out, "{}", self.style.paint(ink, &word))?;
            return self.further_line(rest);
        }
        writeln!(self.out, "{}{}  {}", self.style.paint(ink, &word), padding(&word, self.word_width), rest.trim_end())
    }

    fn further_line(&mut self, rest: &str) -> io::Result<()> {
        writeln!(self.out, "{:1$}  {2}", "", self.word_width, rest.trim_end())
    }

    /// How many of a word's matches get a line.
    fn most_shown(&self, answer: &Answer) -> usize {
        match (answer.is_suggestion, self.starts_only) {
            (false, _) => usize::MAX,
            (true, false) => MOST_SUGGESTIONS,
            (true, true) => 1,
        }
    }

    fn describe(&self, answer: &Answer, found: &Match) -> String {
        let (start, end, width) = (found.start().to_string(), found.end().to_string(), self.position_width);
        let mut text = match (self.starts_only, answer.is_suggestion) {
            (true, true) => format!("perhaps starts at {start}"),
            (true, false) => format!("starts at {start}"),
            (false, _) => format!("{start:width$} → {end:width$}  {:2}", way(found)),
        };
        if let Some(reads) = reading(answer, found).filter(|_| !self.starts_only) {
            let lead = match (answer.is_suggestion, self.matches) {
                (false, _) => "reads",
                (true, 0) => "perhaps",
                (true, _) => "or",
            };
            text += &format!("  {lead} {reads}");
        } else if let Some(spelling) = &answer.spelling {
            text += &format!("  as {}", printable(spelling));
        }
        text
    }
}

impl Sink for Table<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        if self.matches < self.most_shown(answer) {
            self.line(answer, Ink::Word(self.words_done), &self.describe(answer, found))?;
        }
        (self.matches, self.has_places) = (self.matches + 1, true);
        Ok(())
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        self.words_done += 1;
        let not_shown = std::mem::take(&mut self.matches).saturating_sub(self.most_shown(answer));
        match (answer.status, &answer.reason) {
            (Status::Found, _) if not_shown == 0 || self.starts_only => {}
            (Status::Found, _) => self.further_line(&format!("or {not_shown} more, which --format list gives"))?,
            (Status::Undecided, _) => self.line(answer, Ink::Bad, "undecided: the time limit came first")?,
            (Status::Absent, None) => self.line(answer, Ink::Bad, "not found")?,
            (Status::Absent, Some(reason)) => {
                self.line(answer, Ink::Bad, &format!("not found: {}", printable(reason)))?
            }
        }
        self.has_places |= !answer.near.is_empty();
        answer.near.iter().try_for_each(|near| self.further_line(&format!("nearly: {}", near_miss(near))))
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
    has_places: bool,
}

impl<'a> Paths<'a> {
    pub fn new(out: &'a mut dyn Write, style: Style, grid: &'a Grid, name_words: bool) -> Self {
        Self { out, style, grid, name_words, words_done: 0, word_is_open: false, has_places: false }
    }

    pub fn finish(self) -> io::Result<()> {
        if self.has_places { legend(self.out, self.style) } else { Ok(()) }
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
        self.has_places = true;
        match reading(answer, found) {
            Some(reads) => writeln!(self.out, "{}  reads {reads}", place(found)),
            None => writeln!(self.out, "{}", place(found)),
        }
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        match answer.status {
            Status::Found => {}
            Status::Absent => self.verdict(answer, Ink::Bad, "Word not found.")?,
            Status::Undecided => self.verdict(answer, Ink::Bad, "Undecided: the time limit came first.")?,
        }
        if let Some(reason) = &answer.reason {
            writeln!(self.out, "No path can spell it: {}.", printable(reason))?;
        }
        (self.words_done, self.word_is_open) = (self.words_done + 1, false);
        Ok(())
    }
}
