//! Lays out flowing text: the paragraphs, headings, lists and tables of a web page or a document.
//!
//! A format writes what it shows to a [`Flow`]. Runs of lines are then read as typed text, and tables as sheets, each
//! below the last. Hidden parts go below all the rest, so that they part nothing that the reader sees as one.

mod table;

pub(super) use self::table::{FlowTable, Span};
use super::sheet::{Sheet, trimmed};
use super::typed::{self, EMPTY_LINES, Line};
use crate::Error;
use crate::parse::note::{DocumentNote, Note, NoteKind, Origin};
use crate::parse::page::{Page, Style, Table};

/// A table with fewer rows than this is no sign that the page's grid was found.
const GRID_ROWS: usize = 3;

#[derive(Default)]
pub(super) struct Flow {
    shown: Blocks,
    hidden: Blocks,
}

#[derive(Default)]
struct Blocks {
    done: Vec<Block>,
    /// The line that is being written, and its style once it has any text.
    line: String,
    style: Option<Style>,
}

enum Block {
    Line(String, Style),
    EmptyLine,
    /// A table, and what the user must hear if it is a grid.
    Sheet(Box<Sheet>, Option<DocumentNote>),
}

impl Flow {
    fn blocks(&mut self, is_hidden: bool) -> &mut Blocks {
        if is_hidden { &mut self.hidden } else { &mut self.shown }
    }

    /// Adds text as it is written, with its spaces and line breaks.
    pub fn write(&mut self, text: &str, style: Style) {
        let blocks = self.blocks(style.is_hidden);
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                blocks.break_line();
            }
            blocks.write(line, style);
        }
    }

    /// Adds text in which any run of spaces and line breaks is one space, as in HTML.
    pub fn write_collapsed(&mut self, text: &str, style: Style) {
        let blocks = self.blocks(style.is_hidden);
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            if index > 0 && !blocks.line.is_empty() && !blocks.line.ends_with(' ') {
                blocks.line.push(' ');
            }
            blocks.write(word, style);
        }
    }

    /// Parts what follows from any text that the line has, as a box to tick does.
    pub fn part_entries(&mut self, style: Style) {
        let blocks = self.blocks(style.is_hidden);
        if blocks.style.is_some() {
            blocks.line.push_str(" • ");
        }
    }

    /// Adds a paragraph of a document. One with no text is an empty line, and a heading is set apart.
    pub fn paragraph(&mut self, style: Style, write: impl FnOnce(&mut Self)) {
        if style.is_heading {
            self.gap(style);
        }
        write(self);
        self.write("\n", style);
        if style.is_heading { self.gap(style) } else { self.end_line(style) }
    }

    /// Ends the line, if it has any text.
    pub fn end_line(&mut self, style: Style) {
        self.hidden.end_line();
        if !style.is_hidden {
            self.shown.end_line();
        }
    }

    /// Ends the line, and sets what follows apart from it.
    pub fn gap(&mut self, style: Style) {
        self.end_line(style);
        self.blocks(style.is_hidden).gap();
    }

    /// Adds another flow, starting on a new line.
    pub fn append(&mut self, other: Self) {
        self.shown.append(other.shown);
        self.hidden.append(other.hidden);
    }

    fn push_sheet(&mut self, sheet: Sheet, note: Option<DocumentNote>, style: Style) {
        self.gap(style);
        let blocks = self.blocks(style.is_hidden);
        blocks.done.extend([Block::Sheet(Box::new(sheet), note), Block::EmptyLine]);
    }

    /// The page. If it seems to have no grid, `excuse` says why that may be.
    pub fn page(self, excuse: Option<DocumentNote>) -> Result<Page, Error> {
        let mut page = Page::default();
        let bottom = self.shown.lay_out(0, &mut page)?;
        let (shown_tables, shown_pieces) = (page.tables.len(), page.pieces.len());
        self.hidden.lay_out(bottom + EMPTY_LINES, &mut page)?;
        let (shown, hidden) = page.tables.split_at_mut(shown_tables);
        match (shown.iter().any(may_be_grid), hidden.iter().any(may_be_grid)) {
            (false, false) => page.unread.extend(excuse.map(NoteKind::Document)),
            // A game may stay hidden, list and all, until a button starts it.
            (false, true) => page.pieces[shown_pieces..].iter_mut().for_each(|piece| piece.style.is_hidden = false),
            (true, _) => {}
        }
        for table in &mut page.tables[shown_tables..] {
            table.notes.push(NoteKind::Document(DocumentNote::HiddenGrid));
        }
        Ok(page)
    }
}

/// A note on the whole of a file.
pub(super) fn file_note(note: DocumentNote) -> Note {
    Note { origin: Origin::File, line: None, kind: NoteKind::Document(note) }
}

fn may_be_grid(table: &Table) -> bool {
    table.rows.len() >= GRID_ROWS
}

impl Blocks {
    fn write(&mut self, text: &str, style: Style) {
        self.line.push_str(text);
        if !trimmed(text).is_empty() {
            // A line has the style that it starts in, but is a link or bold only if all of it is.
            let of_line = self.style.get_or_insert(style);
            of_line.is_link &= style.is_link;
            of_line.stroke = of_line.stroke.min(style.stroke);
        }
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        self.done.extend(self.style.take().map(|style| Block::Line(line, style)));
    }

    fn empty_lines_at_end(&self) -> usize {
        self.done.iter().rev().take_while(|block| matches!(block, Block::EmptyLine)).count()
    }

    /// Ends the line, even if it is empty.
    fn break_line(&mut self) {
        if self.style.is_none() && self.empty_lines_at_end() < EMPTY_LINES {
            self.done.push(Block::EmptyLine);
        }
        self.end_line();
    }

    fn gap(&mut self) {
        self.end_line();
        if self.empty_lines_at_end() == 0 {
            self.done.push(Block::EmptyLine);
        }
    }

    fn append(&mut self, mut other: Self) {
        other.end_line();
        if !other.done.is_empty() {
            self.end_line();
        }
        for block in other.done {
            match block {
                Block::EmptyLine => self.gap(),
                block => self.done.push(block),
            }
        }
    }

    /// The blocks that are no empty lines.
    fn written(&self) -> impl Iterator<Item = &Block> {
        self.done.iter().filter(|block| !matches!(block, Block::EmptyLine))
    }

    /// Adds the blocks to a page from a line on, and returns the line below them.
    fn lay_out(mut self, top: usize, page: &mut Page) -> Result<usize, Error> {
        self.end_line();
        let (mut y, mut lines) = (top, Vec::new());
        for block in self.done.into_iter().skip_while(|block| matches!(block, Block::EmptyLine)) {
            match block {
                Block::Line(text, style) => {
                    lines.push(Line { text, y, number: None, style });
                    y += 1;
                }
                Block::EmptyLine => y += 1,
                Block::Sheet(sheet, note) => {
                    typed::read(&std::mem::take(&mut lines), page)?;
                    y = place_below(sheet.table_page()?, note, y, page);
                }
            }
            typed::check_pieces(page.pieces.len() + lines.len())?;
        }
        typed::read(&lines, page)?;
        Ok(y)
    }
}

/// Moves a table's page onto another from a line on, and returns the line below it.
fn place_below(mut part: Page, note: Option<DocumentNote>, top: usize, page: &mut Page) -> usize {
    let mut bottom = top;
    typed::for_each_place(&mut part, |area, _| {
        *area = *area + kurbo::Vec2::new(0.0, top as f64);
        bottom = bottom.max(area.y1 as usize);
    });
    for table in &mut part.tables {
        table.notes.extend(note.clone().map(NoteKind::Document));
    }
    typed::append(page, part);
    bottom
}
