//! Reads puzzles and word lists, in whatever layout they come.
//!
//! Text is read in steps, each in a module of its own:
//!
//! 1. `decode` and `page` make lines of it, and `form` says how each line would read as a row;
//! 2. `block` proposes every run of lines that could be a grid, and scores it;
//! 3. `layout` takes the best, with the words as `evidence`, and finds further grids and their `key`s;
//! 4. `edges` settles where a grid starts and ends, and `cells` builds it;
//! 5. `list` reads the text that is left.
//!
//! A workbook is first written as text. JSON and one-line boards have no layout to find.
//!
//! No row or word is dropped in silence: a doubt is an error or a note. Time and memory grow in proportion to the input.

mod block;
mod board;
mod cells;
mod decode;
mod edges;
mod entry;
mod evidence;
mod form;
mod json;
mod key;
mod labels;
mod large;
mod layout;
mod letters;
mod list;
mod literal;
mod page;
mod size;
mod token;
mod vocabulary;
mod workbook;

use std::borrow::Cow;

use bytes::Bytes;

pub(crate) use decode::decode;
use list::{Fragment, Place};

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
        return layout::read(&page::simplified(&sheets.text), hints).map_err(|error| sheets.locate(error));
    }
    match large::read(&input).filter(|puzzle| !hints.square || puzzle.grid.rows() > 1) {
        Some(puzzle) => Ok(vec![puzzle]),
        None => text_puzzles(&decode(&input)?, hints),
    }
}

fn text_puzzles(text: &str, hints: &Hints) -> Result<Vec<Puzzle>, Error> {
    if let Some(puzzles) = json::read(text) {
        return puzzles;
    }
    let text = page::simplified(text);
    let as_board = || board::read(&text, hints.square).map(|grid| vec![Puzzle::new(grid, Vec::new())]);
    if (hints.inline || hints.square) && page::split_lines(text.trim()).nth(1).is_none() {
        return as_board();
    }
    // A `qu` typed in a packed row makes it one letter too long.
    layout::read(&text, hints)
        .or_else(|error| if hints.square && text.len() < 1000 { as_board().or(Err(error)) } else { Err(error) })
}

/// A board written on one line, folded into a square if it is unbroken.
pub(crate) fn board(line: &str) -> Result<Grid, Error> {
    board::read(&page::simplified(line), true)
}

/// The words of a list, which may have headings, bullets and columns. The grid tells a phrase from two words.
pub(crate) fn word_list(text: &str, grid: &Grid) -> Result<Vec<String>, Error> {
    let mut lines = page::split_lines(text);
    if lines.next().is_some_and(|first| !vocabulary::is_heading(first))
        && let Some(words) = bare_words(text, String::from)
    {
        return Ok(words);
    }
    if let Some(words) = json::word_list(text) {
        return words.iter().try_for_each(|word| list::check_length(word, None)).map(|()| words);
    }
    let text = page::simplified(text);
    let mut lines = page::split_lines(&text).zip(1..).peekable();
    let mut opens = true;
    let fragments = std::iter::from_fn(|| {
        while lines.next_if(|(line, _)| page::is_break(line)).is_some() {
            opens = true;
        }
        let (line, number) = lines.next()?;
        let underlined = lines.peek().is_some_and(|(next, _)| next.contains(['-', '=']) && page::is_break(next));
        Some(Fragment { opens: std::mem::take(&mut opens), underlined, ..Fragment::new(line, number, Place::Apart) })
    });
    list::read(fragments, grid).map(|listing| listing.words)
}

/// The lines of a text that has one word on each, and nothing else.
fn bare_words<'a, Word>(text: &'a str, keep: impl Fn(&'a str) -> Word) -> Option<Vec<Word>> {
    let is_word = |line: &str| !line.is_empty() && line.len() <= crate::limits::WORD_LETTERS && entry::is_bare(line);
    page::split_lines(text.trim_end()).map(|line| is_word(line).then(|| keep(line))).collect()
}

/// The entries of a dictionary: one a line, or parted by commas, semicolons or tabs. `#` starts a comment line.
///
/// With no grid for evidence nothing is taken for a heading, and a space parts words only if most lines have one.
pub(crate) fn dictionary(text: &str) -> Result<Vec<Cow<'_, str>>, Error> {
    if let Some(words) = bare_words(text, Cow::from) {
        return Ok(words);
    }
    if let Some(words) = json::word_list(text) {
        return Ok(words.into_iter().map(Cow::from).collect());
    }
    let lines = || {
        page::split_lines(text).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
    };
    let has_number = |entry: &str| entry.rsplit(' ').next().is_some_and(letters::is_number);
    let is_spaced = |line: &str| {
        !line.contains([',', ';', '\t']) && (line.matches(' ').count() > 1 || (line.contains(' ') && has_number(line)))
    };
    let spaces_part =
        lines().filter(|(line, _)| is_spaced(entry::without_bullet(line).0)).count() * 2 > lines().count();
    let mut words = Vec::new();
    for (line, number) in lines() {
        let before = words.len();
        if entry::is_bare(line) {
            words.push(Cow::from(line));
        } else {
            // Spelling dictionaries put flags after a slash, and frequency lists a number after the word.
            let entries = entry::entries(line.split('/').next().unwrap_or(line));
            let parts = entries.into_iter().flat_map(|entry| entry.split(|c| spaces_part && c == ' '));
            words.extend(
                parts
                    .filter(|part| *part == line || !letters::is_number(part) || !line.contains(char::is_alphabetic))
                    .map(Cow::from),
            );
        }
        words[before..].iter().try_for_each(|word| list::check_length(word, Some(number)))?;
    }
    Ok(words)
}

/// Whether these words, written one a line under this grid in the plain format, read back as they are.
pub(crate) fn reads_back(grid: &Grid, words: &[String]) -> bool {
    layout::words_below(grid, true, &page::simplified(&words.join("\n"))).is_some_and(|read| read == words)
}
