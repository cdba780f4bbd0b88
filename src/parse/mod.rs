//! Reads puzzles and word lists.

mod decode;

use std::borrow::Cow;

use bytes::Bytes;
use unicode_segmentation::UnicodeSegmentation;

pub(crate) use decode::decode;

use crate::grid::GridBuilder;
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
    let mut text = decode(&input)?.into_owned();
    if hints.inline {
        text = text.replace([' ', ',', '/'], "\n");
    }
    let mut lines = text.lines().map(str::trim).peekable();
    lines.next_if(|line| line.split(' ').count() < 3 && line.split(' ').all(|side| side.parse::<u64>().is_ok()));
    let mut builder = GridBuilder::default();
    for line in lines.by_ref().take_while(|line| !line.is_empty()) {
        if line.contains(' ') {
            builder.push_row(line.split_whitespace().map(Some));
        } else {
            builder.push_row(line.graphemes(true).map(Some));
        }
    }
    Ok(vec![Puzzle::new(builder.finish()?, lines.filter(|line| !line.is_empty()).map(String::from).collect())])
}

/// A board written on one line.
pub(crate) fn board(line: &str) -> Result<Grid, Error> {
    let cells: Vec<&str> = line.trim().graphemes(true).collect();
    let mut builder = GridBuilder::default();
    cells.chunks(cells.len().isqrt().max(1)).for_each(|row| builder.push_row(row.iter().copied().map(Some)));
    builder.finish()
}

/// The words of a list that goes with this grid.
pub(crate) fn word_list(text: &str, _grid: &Grid) -> Result<Vec<String>, Error> {
    Ok(dictionary(text)?.into_iter().map(Cow::into_owned).collect())
}

/// The entries of a dictionary.
pub(crate) fn dictionary(text: &str) -> Result<Vec<Cow<'_, str>>, Error> {
    Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(Cow::from).collect())
}
