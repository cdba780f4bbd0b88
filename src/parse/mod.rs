//! Reads puzzles and word lists, in whatever layout they come.
//!
//! Text is read in steps, each in a module of its own:
//!
//! 1. `decode` and `page` make lines of it, and `form` says how each line would read as a row;
//! 2. `block` proposes every run of lines that could be a grid, and `score` weighs its shape;
//! 3. `layout` takes the best, with the words as `evidence`, and `others` finds further grids and answer `key`s;
//! 4. `edges` settles where a grid starts and ends, and `cells` builds it;
//! 5. `share` gives each grid the text that is left, and `list` reads it.
//!
//! A workbook or a web page is first written as text. JSON and one-line boards have no layout to find.
//!
//! No row or word is dropped in silence: a doubt is an error or a note. Time and memory grow in proportion to the input.

mod block;
mod board;
mod cells;
mod decode;
mod edges;
mod evidence;
mod form;
pub(crate) mod formats;
mod json;
mod key;
mod labels;
mod layout;
mod letters;
mod lines;
mod list;
mod literal;
mod markup;
pub(crate) mod note;
mod others;
mod page;
mod plain;
pub(crate) mod reading;
mod score;
mod share;
mod size;
mod token;
mod vocabulary;
mod workbook;

use bytes::Bytes;

pub(crate) use decode::decode;
pub(crate) use list::{dictionary, word_list};

use crate::{Error, Grid, Puzzle};

/// What the caller knows about an input, beyond its bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hints<'a> {
    /// Words that the user asked for: more evidence of where the grid is.
    pub words: &'a [String],
    /// The input was typed as an argument, so spaces, commas or slashes may part the rows of one line.
    pub inline: bool,
    /// One unbroken line folds into a square, `qu` being one cell, or is refused.
    pub square: bool,
}

/// Every puzzle in a text, JSON or `.xlsx` file: at least one.
pub(crate) fn puzzles(input: Bytes, hints: &Hints) -> Result<Vec<Puzzle>, Error> {
    if workbook::is_one(&input) {
        let sheets = workbook::Sheets::read(&input)?;
        return layout::read(&lines::simplified(&sheets.text), hints).map_err(|error| sheets.locate(error));
    }
    match plain_puzzle(&input).filter(|puzzle| !hints.square || puzzle.grid.rows() > 1) {
        Some(puzzle) => Ok(vec![puzzle]),
        None => text_puzzles(&decode(&input)?, hints),
    }
}

/// A grid in the plain format, if nothing but its list follows it.
fn plain_puzzle(input: &Bytes) -> Option<Puzzle> {
    let plain = plain::read(input).or_else(|| plain::read_unsized(input))?;
    let is_sized = plain.lines > plain.grid.rows();
    let words = layout::words_below(&plain.grid, is_sized, &lines::simplified(&decode(&plain.rest).ok()?))?;
    // A lone number may count a list that stands above its grid.
    let words_found = || evidence::count_in(&plain.grid, &words.iter().map(String::as_str).collect::<Vec<_>>());
    let may_be_list = plain.has_lone_number && plain.grid.rows() < 100 && !words.is_empty() && words_found() == 0;
    (!may_be_list).then(|| Puzzle::new(plain.grid, words))
}

fn text_puzzles(text: &str, hints: &Hints) -> Result<Vec<Puzzle>, Error> {
    if let Some(puzzles) = json::read(text) {
        return puzzles;
    }
    if text.starts_with("{\\rtf") {
        return Err(Error::new("this is a rich text (RTF) file; save it as plain text"));
    }
    if let Some(shown) = markup::to_text(text).or_else(|| literal::with_a_row_a_line(text).filter(|_| !hints.inline)) {
        // The lines of what is shown are not those of the file.
        return layout::read(&lines::simplified(&shown), hints).map_err(|error| prefixed(&error, None, ""));
    }
    let text = lines::simplified(text);
    let as_board = || board::read(&text, hints.square).map(|grid| vec![Puzzle::new(grid, Vec::new())]);
    if (hints.inline || hints.square) && lines::split_lines(text.trim()).nth(1).is_none() {
        return as_board();
    }
    // A `qu` typed in a packed row makes it one letter too long.
    layout::read(&text, hints)
        .or_else(|error| if hints.square && text.len() < 1000 { as_board().or(Err(error)) } else { Err(error) })
}

/// A board written on one line, folded into a square if it is unbroken.
pub(crate) fn board(line: &str) -> Result<Grid, Error> {
    board::read(&lines::simplified(line), true)
}

/// Whether these words, written one a line under this grid in the plain format, read back as they are.
pub(crate) fn reads_back(grid: &Grid, words: &[String]) -> bool {
    layout::words_below(grid, true, &lines::simplified(&words.join("\n"))).is_some_and(|read| read == words)
}

/// An error's message after a prefix, placed on another line or on none.
fn prefixed(error: &Error, line: Option<usize>, prefix: &str) -> Error {
    let shown = error.to_string();
    let cause = error.line().and_then(|_| shown.split_once(": ")).map_or(shown.as_str(), |(_, cause)| cause);
    let message = format!("{prefix}{cause}");
    line.map_or_else(|| Error::new(&message), |line| Error::at(line, &message))
}
