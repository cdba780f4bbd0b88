//! Reads puzzles and word lists, in whatever format and layout they come. This file only tells the formats apart.
//!
//! ```text
//! bytes ─┬─ plain, json, board ─────────────────────────────▶ Puzzle
//!        └─ formats ──▶ Page ──▶ worksheet ──▶ audit ──▶ assemble ──▶ Puzzle
//! ```
//!
//! - [`plain`], [`json`] and [`board`](mod@board) have nothing to guess. Text [`under_plain`] rows is read as any other.
//! - Each of the other [`formats`] says what is where, as a [`page`].
//! - The [`worksheet`] says what it means, for all of them alike, and can [`explain`](mod@explain) why.
//! - The [`audit`] looks at what was left out. A doubt is an error or a [`note`], never silence.
//!
//! Time and memory grow in proportion to the input.

mod assemble;
mod audit;
mod board;
mod decode;
pub(crate) mod explain;
mod filler;
pub(crate) mod formats;
mod json;
mod letters;
mod literal;
pub(crate) mod note;
mod page;
mod plain;
pub(crate) mod reading;
mod threads;
mod under_plain;
mod word_file;
mod worksheet;

use bytes::Bytes;
use encoding_rs::Encoding;

pub(crate) use self::decode::{decode, decode_as};
use self::explain::Explained;
use self::formats::{csv, markup, office, signature, text};
use self::note::{GridNote, Note};
use self::page::Page;
use self::reading::Reading;
pub(crate) use self::under_plain::reads_back;
pub(crate) use self::word_file::{WordList, dictionary};
use self::worksheet::Worksheet;
use crate::{Error, ErrorKind, Grid, Puzzle};

/// So many words are evidence enough for how a puzzle is laid out.
pub(crate) const MOST_HINT_WORDS: usize = 300;
/// A board is no longer than this, in bytes.
const LONGEST_BOARD: usize = 1000;
/// What the caller knows about an input, beyond its bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints<'a> {
    /// Words that the user asked for: more evidence of where the grid is.
    pub words: &'a [String],
    /// Those words take the place of the puzzle's own list.
    pub replaces_list: bool,
    /// The input was typed as an argument, so spaces, commas or slashes may part the rows of one line.
    pub inline: bool,
    /// It is a Boggle board: one unbroken line folds into a square, `qu` being one cell, or is refused.
    pub square: bool,
    /// The encoding of a text, if the user has named it.
    pub encoding: Option<&'static Encoding>,
    /// Hears how many pages of a PDF are done, and of how many.
    #[cfg_attr(not(feature = "scan"), allow(dead_code, reason = "only a PDF has pages"))]
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

/// What a format yields.
enum Contents {
    Puzzles(Vec<Puzzle>),
    Pages(Vec<Page>),
}

/// Every puzzle in a file, at least one, and its answer keys.
pub(crate) fn read(input: Bytes, hints: &Hints) -> Result<Reading, Error> {
    let reading = interpret(contents(&input, hints)?, hints);
    // A `qu` typed in a packed row makes it one letter too long.
    let as_board = || board::read(&text::simplified(&decode(&input).ok()?), true).ok();
    match reading {
        Err(error) if hints.square && input.len() < LONGEST_BOARD => interpret(alone(as_board().ok_or(error)?), hints),
        reading => reading,
    }
}

/// Each piece of a file with its role, or `None` if its format leaves nothing to decide.
pub(crate) fn explain(input: &Bytes, hints: &Hints) -> Result<Option<Vec<Explained>>, Error> {
    Ok(match contents(input, hints)? {
        Contents::Puzzles(_) => None,
        Contents::Pages(pages) => Some(explain::explain(&Worksheet::of(pages, hints.words))),
    })
}

fn interpret(contents: Contents, hints: &Hints) -> Result<Reading, Error> {
    match contents {
        Contents::Puzzles(puzzles) => {
            Ok(Reading { puzzles: puzzles.into_iter().map(Into::into).collect(), ..Reading::default() })
        }
        Contents::Pages(pages) => assemble::reading(Worksheet::of(pages, hints.words)),
    }
}

fn alone(grid: Grid) -> Contents {
    Contents::Puzzles(vec![Puzzle::new(grid, Vec::new())])
}

fn contents(input: &Bytes, hints: &Hints) -> Result<Contents, Error> {
    let is_utf8 = hints.encoding.is_none_or(|encoding| encoding == encoding_rs::UTF_8);
    if let Some(contents) = is_utf8.then(|| under_plain::contents(input, hints)).flatten() {
        return contents;
    }
    if let Some(pages) = pages_of_binary(input, hints) {
        return pages.map(Contents::Pages);
    }
    let decoded = decode_as(input, hints.encoding)?;
    // The plain format is read from UTF-8 with line feeds.
    let plain_text = if decoded.text.contains('\r') && !decoded.text.contains('\n') {
        Some(decoded.text.replace('\r', "\n"))
    } else {
        let is_recoded = !std::ptr::eq(decoded.text.as_bytes(), &**input);
        is_recoded.then(|| decoded.text.to_string())
    };
    let recoded = plain_text.and_then(|text| under_plain::contents(&text.into(), hints));
    let mut contents = recoded.unwrap_or_else(|| text_contents(&decoded.text, hints))?;
    match (&mut contents, decoded.note.map(Note::on_file)) {
        (Contents::Puzzles(puzzles), Some(note)) => puzzles[0].notes.push(note.to_string()),
        (Contents::Pages(pages), note) => pages[0].notes.extend(note),
        (_, None) => {}
    }
    Ok(contents)
}

/// The pages of an office file, a PDF or a picture. `None` if the input is none of those.
fn pages_of_binary(input: &Bytes, hints: &Hints) -> Option<Result<Vec<Page>, Error>> {
    let is_picture = signature::is_picture(input);
    if is_picture || signature::is_pdf(input) && !input.starts_with(b"PK") {
        return Some(scanned_pages(input, is_picture, hints));
    }
    office::pages(input)
}

#[cfg(feature = "scan")]
fn scanned_pages(input: &Bytes, is_picture: bool, hints: &Hints) -> Result<Vec<Page>, Error> {
    use self::formats::{pdf, picture};
    let words = hints.replaces_list.then_some(hints.words);
    match is_picture {
        true => Ok(vec![picture::page(input, picture::PictureHints { words, dice: hints.square })?]),
        false => pdf::pages(input.clone(), words, hints.progress.unwrap_or(&|_, _| {})),
    }
}

#[cfg(not(feature = "scan"))]
fn scanned_pages(_: &Bytes, is_picture: bool, _: &Hints) -> Result<Vec<Page>, Error> {
    let kind = if is_picture { "a picture" } else { "a PDF" };
    Err(ErrorKind::Unsupported
        .error(format!("it is {kind}, and this program was built without the `scan` feature that reads those")))
}

fn text_contents(text: &str, hints: &Hints) -> Result<Contents, Error> {
    let text = &*text::without_colours(text);
    if let Some(puzzles) = json::read(text) {
        return puzzles.map(Contents::Puzzles);
    }
    if (hints.inline || hints.square) && text::split_lines(text.trim()).nth(1).is_none() {
        return board::read(&text::simplified(text), hints.square).map(alone);
    }
    let rows_on_lines = literal::with_a_row_a_line(text).filter(|_| !markup::is_markup(text));
    let mut page = page_of_text(rows_on_lines.as_deref().unwrap_or(text))?;
    page.notes.extend(
        literal::is_source_code(text).then(|| Note::on_file(GridNote::SourceCode)).filter(|_| !markup::is_markup(text)),
    );
    Ok(Contents::Pages(vec![page]))
}

/// The page of a web page, a spreadsheet's export, or typed text.
fn page_of_text(text: &str) -> Result<Page, Error> {
    if text.starts_with("{\\rtf") {
        return Err(ErrorKind::Unsupported.error("this is a rich text (RTF) file; save it as plain text"));
    }
    markup::page(text).or_else(|| csv::page(text)).unwrap_or_else(|| text::page(text))
}

/// A board written on one line, folded into a square if it is unbroken.
pub(crate) fn board(line: &str) -> Result<Grid, Error> {
    board::read(&text::simplified(line), true)
}
