//! The audit of the text close to a grid: a remark or a mark may have cut a row or a cell off from it.

use super::{GRID_LIKE_SIDE, lanes};
use crate::parse::filler::is_gibberish;
use crate::parse::letters::{Case, length};
use crate::parse::note::GridNote;
use crate::parse::page::{Page, Piece, Row};
use crate::parse::worksheet::evidence::{CHANCE_LETTERS, SAMPLE_WORDS, Tally, lies_in, telling_length, words};
use crate::parse::worksheet::grids::{Candidate, Judged, Remark, is_headed_as_list};
use crate::parse::worksheet::lines::{share_a_column, vertical_gap};
use crate::parse::worksheet::list::{Listing, Part, Role};

/// In a smaller grid, any word may look like a row, and any row may have a letter beside it.
const SMALLEST_SIDE: usize = 5;
/// How far from the grid a row is looked for, in rows: past a remark and a blank line or two.
const REACH: f64 = 3.0;

pub(super) fn cut_off(it: &Candidate, listing: &Listing) -> Option<Remark> {
    if it.has_settled_size() || it.grid.rows().min(it.grid.columns()) < SMALLEST_SIDE {
        return None;
    }
    if it.is_packed() { lost_row(it, listing) } else { lost_cells(it) }
}

/// Whether a table of separate letters has the width or the height of a puzzle next to it, so that a gap or the end of a
/// page may have cut it off. `puzzles` are in reading order.
pub(super) fn is_rest_of_grid(table: &Candidate, puzzles: &[&Candidate]) -> bool {
    let is_full = || table.grid.size().positions().all(|at| table.grid.get(at).is_some());
    let is_of_letters = table.has_clear_cells() && !table.is_of_numbers && !lanes::starts_with_alphabet(&table.grid);
    // One row may be a title or a message that is spelled out, unless it is filler or stands where a row would.
    let has_rows = |puzzle: &Candidate| table.grid.rows() > 1 || table.is_filler() || is_next_row(table, puzzle);
    is_of_letters && nearby(table, puzzles, 1).any(|puzzle| would_fit(table, puzzle) && has_rows(puzzle)) && is_full()
}

/// Whether packed rows that could be words of one length stand by themselves, and none lies in a puzzle nearby.
pub(super) fn may_be_unread_grid(judged: &Judged, page: &Page, puzzles: &[&Candidate]) -> bool {
    /// What such rows weigh for their size alone. They weigh less if they touch other words or are capitalised.
    const BY_THEMSELVES: i32 = 4;
    /// Where lists stand together, so many grids may lie between one and its own.
    const LISTS_APART: usize = 16;
    let table = &judged.table;
    let is_block = table.is_packed() && table.grid.rows().min(table.grid.columns()) >= GRID_LIKE_SIDE;
    let has_no_row =
        |puzzle: &Candidate| !table.may_be_paths_in(puzzle) && Tally::of(&puzzle.grid, &table.sample).found == 0;
    let has_text_beside = table.table.rows.iter().any(|row| !row.beside.is_empty());
    is_block
        && !has_text_beside
        && !is_headed_as_list(table, page)
        && judged.weighing.weight >= BY_THEMSELVES
        && nearby(table, puzzles, LISTS_APART).all(has_no_row)
}

/// Whether several words that a puzzle next to a table lacks lie in the table, and are not its rows. `absent_words`
/// has those of each of the `puzzles`.
pub(super) fn holds_absent_words(table: &Candidate, puzzles: &[&Candidate], absent_words: &[&[String]]) -> bool {
    let holds_several = |words: &&[String]| {
        let is_telling = |word: &&String| (CHANCE_LETTERS..table.grid.columns()).contains(&length(word));
        let words: Vec<&String> = words.iter().filter(is_telling).collect();
        words.len() > 1 && Tally::of(&table.grid, &words).found > 1
    };
    // Two lines are often of one length by chance.
    let is_block = table.grid.rows() > 2 && table.grid.columns() >= SMALLEST_SIDE;
    let is_rectangle = table.fault.is_none() && !table.is_shaped;
    is_block && is_rectangle && absent_words[indices_nearby(table, puzzles, 1)].iter().any(holds_several)
}

/// The puzzles before and after a table, so many on each side.
fn nearby<'a>(
    table: &Candidate,
    puzzles: &'a [&Candidate],
    count: usize,
) -> impl Iterator<Item = &'a Candidate> + use<'a> {
    puzzles[indices_nearby(table, puzzles, count)].iter().copied()
}

fn indices_nearby(table: &Candidate, puzzles: &[&Candidate], count: usize) -> std::ops::Range<usize> {
    let next = puzzles.partition_point(|it| (it.page, it.area.y0) < (table.page, table.area.y0));
    next.saturating_sub(count)..puzzles.len().min(next + count)
}

/// Whether a table is in line with a puzzle's columns, under it or on a later page, and is no word of it.
fn is_next_row(table: &Candidate, puzzle: &Candidate) -> bool {
    let (own, grid) = (table.area, puzzle.area);
    let column_width = grid.width() / puzzle.grid.columns() as f64;
    let is_in_line = (own.x0 - grid.x0).abs().max((own.x1 - grid.x1).abs()) < column_width / 2.0;
    is_in_line && (puzzle.page, grid.y1) <= (table.page, own.y0) && !lies_in(&puzzle.grid, &table.sample[0])
}

fn would_fit(table: &Candidate, puzzle: &Candidate) -> bool {
    let is_same = |side: usize, other: usize| side == other && side >= SMALLEST_SIDE;
    let is_as_wide = is_same(puzzle.grid.columns(), table.grid.columns());
    let is_as_high = puzzle.page != table.page && is_same(puzzle.grid.rows(), table.grid.rows());
    let is_settled = puzzle.has_settled_size() || puzzle.is_packed();
    puzzle.page.abs_diff(table.page) <= 1 && !is_settled && (is_as_wide || is_as_high)
}

/// Text over or under packed rows that has a word as long as they are, and written like them.
fn lost_row(it: &Candidate, listing: &Listing) -> Option<Remark> {
    let is_close = |piece: &Piece| {
        (0.0..=REACH * piece.area.height()).contains(&vertical_gap(piece.area, it.area))
            && share_a_column(piece.area, it.area)
    };
    let holds_word = |row: &str| {
        let mut listed = listing.words.iter().take(SAMPLE_WORDS);
        listed.any(|word| word.len() < row.len() && row.contains(word) && length(word) >= telling_length(&it.grid))
    };
    let holds_row = |part: &Part| {
        // A title or an entry may well hold a listed word: SNOWFLAKES.
        let is_name = matches!(part.role, Role::Title | Role::Entry);
        part.source.piece.text.split(['=', ':']).flat_map(words).any(|row| {
            let is_written_alike = length(row) == it.grid.columns() && Case::of(row) == it.case();
            is_written_alike && (is_gibberish(row) || (!is_name && holds_word(row))) && !lies_in(&it.grid, row)
        })
    };
    let of_each_piece = listing.parts.chunk_by(|a, b| std::ptr::eq(a.source.piece, b.source.piece)).map(|run| &run[0]);
    let mut close = of_each_piece.filter(|part| part.source.page == it.page && is_close(part.source.piece));
    let piece = close.find(|part| holds_row(part))?.source.piece;
    Some((piece.line, GridNote::RowLeftOut(piece.text.clone())))
}

/// Text beside every row that has a lone letter at its near end, as `B\n` and `1-B` have.
fn lost_cells(it: &Candidate) -> Option<Remark> {
    let has_lone_letter = |row: &Row, piece: &Piece| {
        let mut runs = piece.text.split(|character: char| !character.is_alphanumeric());
        let nearest = if piece.area.x0 < row.area.x0 { runs.next_back() } else { runs.next() };
        nearest.is_some_and(|run| length(run) == 1 && run.starts_with(char::is_alphabetic)) && !piece.text.contains(' ')
    };
    let beside_rows = it.table.rows.iter().map(|row| row.beside.iter().find(|piece| has_lone_letter(row, piece)));
    let decorated: Vec<&Piece> = beside_rows.collect::<Option<_>>()?;
    Some((it.line(), GridNote::DecoratedLetter(decorated.first()?.text.clone())))
}
