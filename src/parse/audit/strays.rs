//! The audit of the text close to a grid: a remark or a mark may have cut a row or a cell off from it.

use crate::parse::filler::is_gibberish;
use crate::parse::letters::{Case, length};
use crate::parse::note::GridNote;
use crate::parse::page::{Piece, Row};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, lies_in, telling_length, words};
use crate::parse::worksheet::grids::{Candidate, Remark};
use crate::parse::worksheet::lines::{share_a_column, vertical_gap};
use crate::parse::worksheet::list::Listing;

/// In a smaller grid, any word may look like a row, and any row may have a letter beside it.
const SMALLEST_SIDE: usize = 5;
/// How far from the grid a row is looked for, in its own heights: past a remark and a blank line or two.
const REACH: f64 = 3.0;

pub(super) fn cut_off(it: &Candidate, listing: &Listing) -> Option<Remark> {
    if it.is_certain() || it.fits_size_line() || it.grid.rows().min(it.grid.columns()) < SMALLEST_SIDE {
        return None;
    }
    row(it, listing).or_else(|| cells(it))
}

/// Text over or under the grid that holds as many letters as a row, and written like one.
fn row(it: &Candidate, listing: &Listing) -> Option<Remark> {
    let is_close = |piece: &&Piece| {
        (0.0..=REACH * piece.area.height()).contains(&vertical_gap(piece.area, it.area))
            && share_a_column(piece.area, it.area)
    };
    let holds_word = |row: &str| {
        let mut listed = listing.words.iter().take(SAMPLE_WORDS);
        listed.any(|word| word.len() < row.len() && row.contains(word) && length(word) >= telling_length(&it.grid))
    };
    let is_row = |row: &String| {
        let is_written_alike = length(row) == it.grid.columns() && Case::of(row) == it.case();
        is_written_alike && (is_gibberish(row) || holds_word(row)) && !lies_in(&it.grid, row)
    };
    let sources = listing.parts.chunk_by(|a, b| std::ptr::eq(a.source.piece, b.source.piece)).map(|run| run[0].source);
    let mut pieces = sources.filter(|source| source.page == it.page).map(|source| source.piece).filter(is_close);
    let piece = pieces.find(|piece| runs_of_cells(&piece.text, it.is_packed()).iter().any(is_row))?;
    Some((piece.line, GridNote::RowLeftOut(piece.text.clone())))
}

/// The words of a text or, if cells stand apart, its runs of separate letters.
fn runs_of_cells(text: &str, is_packed: bool) -> Vec<String> {
    let words: Vec<&str> = words(text).collect();
    match is_packed {
        true => words.into_iter().map(String::from).collect(),
        false => words.split(|word| length(word) > 1).map(<[&str]>::concat).collect(),
    }
}

/// Text beside every row that has a lone letter at its near end, as `B\n` and `1-B` have.
fn cells(it: &Candidate) -> Option<Remark> {
    let has_lone_letter = |row: &Row, piece: &Piece| {
        let mut runs = piece.text.split(|character: char| !character.is_alphanumeric());
        let nearest = if piece.area.x0 < row.area.x0 { runs.next_back() } else { runs.next() };
        nearest.is_some_and(|run| length(run) == 1 && run.starts_with(char::is_alphabetic)) && !piece.text.contains(' ')
    };
    let mut marked = it.table.rows.iter().map(|row| row.beside.iter().find(|piece| has_lone_letter(row, piece)));
    let first = marked.next()??;
    let is_habit = !it.is_packed() && marked.all(|piece| piece.is_some());
    is_habit.then(|| (it.line(), GridNote::MarkedLetter(first.text.clone())))
}
