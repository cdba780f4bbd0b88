//! The `json` format: one object on one line for each puzzle, written as the results come.

mod cover;
mod findings;

use std::io::{self, Write};

use crate::grid::HOLE;
use crate::review::Leftover;
use crate::solution::Sink;
use crate::{Answer, Grid, Match, Position, Puzzle, Status};

const MOST_CELLS_SHOWN: usize = 1_000_000;

/// An object under way. Its `words` come first, through [`Sink`] or [`Self::word`], and then any other fields.
pub(crate) struct Object<'a> {
    out: &'a mut dyn Write,
    starts_only: bool,
    words: usize,
    word_is_open: bool,
    words_are_open: bool,
}

impl<'a> Object<'a> {
    pub fn open(out: &'a mut dyn Write, name: &str, puzzle: &Puzzle, starts_only: bool) -> io::Result<Self> {
        let mut object = Self { out, starts_only, words: 0, word_is_open: false, words_are_open: true };
        let grid = &puzzle.grid;
        object.out.write_all(br#"{"version":1"#)?;
        object.text_field("puzzle", name)?;
        if let Some(title) = &puzzle.title {
            object.text_field("title", title)?;
        }
        if let Some(page) = puzzle.page {
            write!(object.out, r#","page":{page}"#)?;
        }
        write!(object.out, r#","rows":{},"columns":{}"#, grid.rows(), grid.columns())?;
        if grid.size().cells() <= MOST_CELLS_SHOWN {
            object.grid_field(grid)?;
        }
        if !puzzle.notes.is_empty() {
            object.array_field("notes", &puzzle.notes, |object, note| object.text(note))?;
        }
        object.out.write_all(br#","words":["#)?;
        Ok(object)
    }

    /// A word that was not looked for.
    pub fn word(&mut self, word: &str) -> io::Result<()> {
        self.open_word(word)?;
        self.out.write_all(b"}")
    }

    pub fn leftover(&mut self, leftover: &Leftover) -> io::Result<()> {
        self.close_words()?;
        self.text_field("leftover", &leftover.letters)?;
        if leftover.ambiguous.is_empty() { Ok(()) } else { self.out.write_all(br#","leftover_ambiguous":true"#) }
    }

    pub fn score(&mut self, score: u64) -> io::Result<()> {
        self.close_words()?;
        write!(self.out, r#","score":{score}"#)
    }

    pub fn close(mut self) -> io::Result<()> {
        self.close_words()?;
        self.out.write_all(b"}\n")
    }

    /// Each tile is escaped once, and each row written at once.
    fn grid_field(&mut self, grid: &Grid) -> io::Result<()> {
        let mut cells = vec![Vec::new(); grid.id_limit()];
        cells[HOLE as usize] = b"null".into();
        grid.tiles().try_for_each(|(id, tile)| write_text(&mut cells[id as usize], tile))?;
        self.array_field("grid", 0..grid.rows(), |object, row| {
            let written: Vec<&[u8]> = grid.row_ids(row).map(|id| &cells[id as usize][..]).collect();
            [b"[", &written.join(&b',')[..], b"]"].iter().try_for_each(|part| object.out.write_all(part))
        })
    }

    fn close_words(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.words_are_open) { self.out.write_all(b"]") } else { Ok(()) }
    }

    fn open_word(&mut self, word: &str) -> io::Result<()> {
        self.out.write_all(if self.words == 0 { br#"{"word":"# } else { br#",{"word":"# })?;
        self.words += 1;
        self.text(word)
    }

    fn open_matches(&mut self, answer: &Answer) -> io::Result<()> {
        self.open_word(&answer.word)?;
        let status = match answer.status {
            Status::Found => "found",
            Status::Absent => "absent",
            Status::Undecided => "undecided",
        };
        self.text_field("status", status)?;
        if let Some(spelling) = &answer.spelling {
            self.text_field("spelling", spelling)?;
        }
        self.out.write_all(br#","matches":["#)
    }

    fn place(&mut self, place: &Match, more: &[(&str, &str)]) -> io::Result<()> {
        self.out.write_all(br#"{"start":"#)?;
        self.position(place.start())?;
        if !self.starts_only {
            self.out.write_all(br#","end":"#)?;
            self.position(place.end())?;
            if let Some(direction) = place.direction() {
                self.text_field("direction", direction.name())?;
            }
            self.array_field("cells", place.cells(), Self::position)?;
        }
        more.iter().try_for_each(|(name, text)| self.text_field(name, text))?;
        self.out.write_all(b"}")
    }

    fn position(&mut self, at: Position) -> io::Result<()> {
        let (mut row, mut column) = (itoa::Buffer::new(), itoa::Buffer::new());
        let parts = [r#"{"row":"#, row.format(at.row + 1), r#","column":"#, column.format(at.column + 1), "}"];
        parts.iter().try_for_each(|part| self.out.write_all(part.as_bytes()))
    }

    fn text_field(&mut self, name: &str, text: &str) -> io::Result<()> {
        write!(self.out, r#","{name}":"#)?;
        self.text(text)
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        write_text(self.out, text)
    }

    fn array_field<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        write!(self.out, r#","{name}":"#)?;
        self.array(items, write)
    }

    fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.out.write_all(b"[")?;
        for (number, item) in items.into_iter().enumerate() {
            if number > 0 {
                self.out.write_all(b",")?;
            }
            write(self, item)?;
        }
        self.out.write_all(b"]")
    }
}

fn write_text(out: &mut dyn Write, text: &str) -> io::Result<()> {
    // JSON lets DEL and the C1 controls stand as they are, and a terminal would act on them.
    let is_control = |character| matches!(character, '\x7f'..='\u{9f}');
    if !text.contains(is_control) {
        return Ok(serde_json::to_writer(out, text)?);
    }
    serde_json::to_string(text)?.chars().try_for_each(|character| match character {
        control if is_control(control) => write!(out, "\\u{:04x}", u32::from(control)),
        _ => write!(out, "{character}"),
    })
}

impl Sink for Object<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        if std::mem::replace(&mut self.word_is_open, true) {
            self.out.write_all(b",")
        } else {
            self.open_matches(answer)
        }?;
        match found.reads().filter(|_| !self.starts_only) {
            Some(reads) => self.place(found, &[("reads", reads)]),
            None => self.place(found, &[]),
        }
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        if !std::mem::take(&mut self.word_is_open) {
            self.open_matches(answer)?;
        }
        self.out.write_all(b"]")?;
        if !answer.complete {
            self.out.write_all(br#","complete":false"#)?;
        }
        if let Some(reason) = &answer.reason {
            self.text_field("reason", reason)?;
        }
        if !answer.near.is_empty() {
            self.array_field("near", &answer.near, |object, near| {
                object.place(&near.place, &[("reads", &near.reads), ("slip", near.slip.name())])
            })?;
        }
        self.out.write_all(b"}")
    }
}
