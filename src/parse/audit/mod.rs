//! Looks at what the worksheet left out, without trusting its reasons, and says what the user must hear.
//!
//! 1. What looks like grid and is in none is an error or a note: a line that touches a grid's [`rows`], [`strays`] near
//!    it, a block of cells, a whole page. So are [`lanes`] that are in a grid and do not look like it.
//! 2. [`text`] that lies in the grid beyond chance, and is not listed, nor a title or part of a key, is a note.
//!    That goes for words which the file leaves [`unshown`] too.
//! 3. So is text that is listed, is not in the grid, and is no sibling of entries that are, as [`outliers`] under
//!    another heading are not. So is a list that seems to be shared out wrongly between a puzzle and its [`neighbours`].

mod lanes;
pub(super) mod neighbours;
mod outliers;
mod rows;
mod strays;
pub(super) mod text;
pub(super) mod unshown;

use super::note::{GridNote, Note, NoteKind, Origin};
use super::page::Page;
use super::worksheet::Worksheet;
use super::worksheet::evidence::Tally;
use super::worksheet::grids::size_line::{self, SizeLine};
use super::worksheet::grids::{Candidate, GRID_LIKE, Judged, Remark};
use super::worksheet::list::{Listing, Role};
use crate::{Error, ErrorKind, Puzzle};

/// A table with fewer rows or columns does not look like a grid, whatever it weighs.
const GRID_LIKE_SIDE: usize = 4;

fn placed((line, note): Remark, page: &Page) -> Note {
    Note { origin: page.origin.clone(), line, kind: note.into() }
}

/// The notes on one of so many `puzzles`, or the fault for which it is refused.
pub(super) fn puzzle(
    it: &Candidate,
    listing: &Listing,
    pages: &[Page],
    puzzles: usize,
) -> Result<Vec<Note>, Box<Note>> {
    let page = &pages[it.page];
    let is_on_paper = page.paper.is_some();
    let damaged_row = rows::damaged_neighbour(it, page, listing);
    // Nobody can put a blank line into a PDF, so there a doubtful line is only a note.
    let (fault, doubt) = match damaged_row {
        Some((line, GridNote::DamagedRow { text, .. })) if is_on_paper => {
            (None, Some((line, GridNote::RowLeftOut(text))))
        }
        fault => (fault, None),
    };
    let (skipped_number, wrong_size) = match wrong_size(it, page, listing, puzzles) {
        Some((line, _)) if is_page_number(it) => (Some((line, GridNote::NumberSkipped)), None),
        fault => (None, fault),
    };
    if let Some((line, fault)) = it.fault.clone().or(fault).or(wrong_size) {
        let fault = match fault {
            GridNote::RaggedRow { row, length, usual, .. } if is_on_paper => {
                GridNote::RaggedPrintedRow { row, length, usual }
            }
            fault => fault,
        };
        return Err(Box::new(placed((line, fault), page)));
    }
    let remarks = it
        .notes
        .iter()
        .cloned()
        .chain(doubt.or_else(|| rows::title_like_row(it, listing)).or_else(|| strays::cut_off(it, listing)))
        .chain(skipped_number)
        .chain(it.odd_tile())
        .chain(unfounded_row(it, listing))
        .chain(list_as_grid(it, listing, page))
        .chain(lanes::odd_lane(it));
    let of_format =
        it.table.notes.iter().map(|kind| Note { origin: page.origin.clone(), line: None, kind: kind.clone() });
    let mut notes: Vec<Note> = remarks.map(|remark| placed(remark, page)).chain(of_format).collect();
    notes.dedup();
    notes.extend(text::notes(listing, &it.grid, pages));
    Ok(notes)
}

/// One line among other text that is the grid only for want of a better: no word of the list lies in it.
fn unfounded_row(it: &Candidate, listing: &Listing) -> Option<Remark> {
    let has_no_word = !listing.words.is_empty() && !listing.parts.iter().any(|part| part.is_found);
    let has_other_text = listing.parts.iter().any(|part| part.role != Role::Entry);
    let is_in_doubt = it.grid.rows() == 1 && !it.has_settled_size() && has_no_word && has_other_text;
    is_in_doubt.then(|| (it.line(), GridNote::UnfoundedRow(it.sample[0].clone())))
}

/// Items of a list that could all be words, and are the grid of a page with no other list: its real grid may be lost.
fn list_as_grid(it: &Candidate, listing: &Listing, page: &Page) -> Option<Remark> {
    let are_items = || page.pieces_level_with(it.area).iter().all(|piece| piece.style.is_item);
    let is_in_doubt = listing.words.is_empty() && it.is_packed() && !it.has_settled_size() && it.is_wordlike();
    (is_in_doubt && !it.has_awkward_rows() && are_items())
        .then(|| (it.line(), GridNote::ItemsAsRows(it.sample[0].clone())))
}

/// A size line is never ignored. One with a list between it and the grid counts too.
fn wrong_size(it: &Candidate, page: &Page, listing: &Listing, puzzles: usize) -> Option<Remark> {
    let over_list = || {
        let is_first_grid = listing.parts.first().is_some_and(|part| std::ptr::eq(part.source.piece, &page.pieces[0]));
        // The labels of the grid's own rows are numbers at the top too.
        SizeLine::at_top(page).filter(|size| size.area.y1 <= it.area.y0).filter(|size| {
            size.numbers.len() > 1 && size.numbers.contains(&it.grid.columns()) && is_first_grid && !it.is_certain()
        })
    };
    let size = it.size_line.clone().or_else(over_list)?;
    let (rows, columns) = (it.grid.rows(), it.grid.columns());
    let counts_puzzles = puzzles > 1 && rows == columns && size.numbers == [puzzles, rows];
    let fits = size.fits(rows, columns) || size.fits_with_count(rows, columns, listing.words.len()) || counts_puzzles;
    (!fits).then_some((size.line, GridNote::WrongSize { written: size.written, rows, columns }))
}

/// Whether a lone number, set apart over a grid, is too far from its size to be a slip.
fn is_page_number(it: &Candidate) -> bool {
    /// By how many rows a size line may be off by mistake.
    const SLIP: usize = 2;
    let Some(size) = it.size_line.as_ref().filter(|size| size.area.y1 < it.area.y0) else { return false };
    matches!(size.numbers[..], [only] if only.abs_diff(it.grid.rows()) > SLIP && only != it.grid.columns())
}

/// The words of a script or of attributes, which may be the list of a grid that has none.
pub(super) fn unshown_list(puzzle: &Puzzle, pages: &[Page]) -> Option<Note> {
    let sources = pages.iter().filter(|_| puzzle.words.is_empty()).map(|page| page.unshown.as_str());
    unshown::words_left_out(sources, &puzzle.grid, puzzle.title.as_deref().into_iter()).map(Note::on_file)
}

/// The pages of a PDF that could not be read.
pub(super) fn unread(sheet: &Worksheet) -> Vec<Note> {
    let of_page = |page: &Page| {
        page.unread
            .iter()
            .map(|kind| Note { origin: page.origin.clone(), line: None, kind: kind.clone() })
            .collect::<Vec<_>>()
    };
    sheet.pages.iter().filter(|page| matches!(page.origin, Origin::Page(_))).flat_map(of_page).collect()
}

/// The tables that look like grids and were taken for none. `absent_words` has those of each puzzle.
pub(super) fn tables_left_out(sheet: &Worksheet, absent_words: &[&[String]]) -> Vec<Note> {
    let puzzles: Vec<&Candidate> = sheet.puzzles().collect();
    let is_left_out = |judged: &&Judged| {
        let it = &judged.table;
        let is_large = it.grid.rows().min(it.grid.columns()) >= GRID_LIKE_SIDE;
        let is_grid_like = is_large && judged.weighing.weight >= GRID_LIKE;
        judged.role.is_none()
            && !judged.is_rival
            && (is_grid_like
                || strays::is_rest_of_grid(it, &puzzles)
                || strays::holds_absent_words(it, &puzzles, absent_words)
                || strays::may_be_unread_grid(judged, &sheet.pages[it.page], &puzzles))
    };
    let note = |it: &Candidate| {
        let note = GridNote::TableLeftOut {
            rows: it.grid.rows(),
            columns: it.grid.columns(),
            first_row: it.sample[0].clone(),
        };
        placed((it.line(), note), &sheet.pages[it.page])
    };
    sheet.tables.iter().filter(is_left_out).map(|judged| note(&judged.table)).collect()
}

/// Why no table was taken for a grid.
pub(super) fn no_grid(sheet: &Worksheet) -> Error {
    let pieces = || sheet.pages.iter().flat_map(|page| &page.pieces);
    let is_on_paper = sheet.pages.iter().any(|page| matches!(page.origin, Origin::Page(_)));
    let likeliest = sheet.tables.iter().max_by_key(|judged| judged.weighing.weight).filter(|_| !is_on_paper);
    let no_grid = |reason| ErrorKind::NoGrid.error(GridNote::NoGrid(Box::new(reason)).to_string());
    if let Some(excuses) = excuses(&sheet.pages) {
        no_grid(GridNote::Unreadable(excuses))
    } else if is_on_paper {
        no_grid(GridNote::NoLettersInRows)
    } else if pieces().next().is_none() {
        ErrorKind::NoGrid.error(GridNote::EmptyInput.to_string())
    } else if pieces().map(|piece| size_line::numbers(&piece.text).is_some()).collect::<Tally>().is_all() {
        Note { line: pieces().last().and_then(|piece| piece.line), ..Note::on_file(GridNote::NothingAfterSize) }.into()
    } else if let Some((it, (line, fault))) = likeliest.and_then(|it| Some((&it.table, it.table.fault.clone()?))) {
        placed((line, GridNote::NoGrid(Box::new(fault))), &sheet.pages[it.page]).into()
    } else {
        no_grid(GridNote::NoEqualRows)
    }
}

/// What the formats said of pages that they could not read, with a run of pages that share a reason as one.
fn excuses(pages: &[Page]) -> Option<String> {
    /// A message names no more reasons than this.
    const MOST: usize = 3;
    let reason = |page: &'_ Page| -> Option<NoteKind> {
        page.unread.first().or(page.notes.first().map(|note| &note.kind)).cloned()
    };
    let runs = pages.chunk_by(|page, next| matches!(page.origin, Origin::Page(_)) && reason(page) == reason(next));
    let excuse = |run: &[Page]| {
        let kind = reason(&run[0])?;
        Some(match (&run[0].origin, &run[run.len() - 1].origin) {
            (Origin::Page(first), Origin::Page(last)) if first != last => format!("pages {first}–{last}: {kind}"),
            (origin, _) => Note { origin: origin.clone(), line: None, kind }.to_string(),
        })
    };
    let excuses: Vec<String> = runs.filter_map(excuse).take(MOST).collect();
    (!excuses.is_empty()).then(|| excuses.join("; "))
}
