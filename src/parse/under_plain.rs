//! What follows a grid in the plain format: nothing, a bare list, or text that the worksheet must read.

use bytes::Bytes;

use super::formats::text;
use super::letters::is_letter;
use super::page::{Cut, Page, Row, Table};
use super::plain::{self, Plain};
use super::worksheet::Worksheet;
use super::worksheet::evidence::Tally;
use super::{Contents, Hints, alone, assemble, word_file};
use crate::{Error, Grid, Puzzle, limits};

/// A plain grid with more rows is no list under a count.
const LONGEST_COUNTED_LIST: usize = 100;
/// From this many bytes on, a plain grid and its list of bare words are taken without searching for the words.
const LARGE_INPUT: usize = 1 << 16;

/// A grid in the plain format, and the text under it. `None` if the input is something else.
pub(super) fn contents(input: &Bytes, hints: &Hints) -> Option<Result<Contents, Error>> {
    let Some(plain) = plain::read(input).or_else(|| plain::read_unsized(input)) else {
        return plain::wrong_row(input).map(Err);
    };
    if hints.square && plain.grid.rows() == 1 {
        return None;
    }
    if let Err(error) = limits::check_lines(&plain.rest) {
        return Some(Err(error));
    }
    let rest = std::str::from_utf8(&plain.rest).ok()?;
    if rest.trim().is_empty() {
        return Some(Ok(alone(plain.grid)));
    }
    if let Some(words) = bare_list(rest, input.len()) {
        return Some(Ok(Contents::Puzzles(vec![Puzzle::new(plain.grid, words)])));
    }
    if is_counted_list(&plain, rest) {
        return None;
    }
    let is_as_shown = plain.is_as_shown && is_list_as_shown(rest);
    Some(page_under(plain.grid, plain.lines, rest, is_as_shown).map(|page| Contents::Pages(vec![page])))
}

/// Whether the text under a grid has a line for each entry, with nothing that lays them out.
fn is_list_as_shown(rest: &str) -> bool {
    let is_entry = |line: &str| {
        !line.is_empty() && !line.starts_with(' ') && !line.contains("  ") && !line.contains(['\t', ':', ','])
    };
    rest.trim().lines().map(str::trim_end).all(is_entry)
}

/// The words under the grid of a large input, if there is nothing else.
fn bare_list(rest: &str, input_bytes: usize) -> Option<Vec<String>> {
    let words = (input_bytes >= LARGE_INPUT).then(|| word_file::unheaded_words(rest.trim()))?;
    words.filter(|words| !could_be_rows(words))
}

fn could_be_rows(lines: &[String]) -> bool {
    lines.len() > 2 && lines.windows(2).map(|pair| pair[0].len() == pair[1].len()).collect::<Tally>().is_most()
}

/// The page of a grid that takes so many lines, and of the text after it.
fn page_under(grid: Grid, lines: usize, rest: &str, is_as_shown: bool) -> Result<Page, Error> {
    let mut page = text::page_from_line(rest, lines + 1)?;
    if is_as_shown {
        page.pieces.iter_mut().for_each(|piece| piece.style.is_plain_entry = true);
        page.tables.retain(|table| !is_of_words(table));
    }
    page.tables.insert(0, Table::stated(grid, 1..lines + 1));
    Ok(page)
}

/// Under spaced rows, lines of touching letters are words of one length, and no second grid.
fn is_of_words(table: &Table) -> bool {
    table.cut == Cut::Packed && table.rows.iter().flat_map(Row::texts).all(|cell| cell.starts_with(is_letter))
}

/// Whether a lone number counts a list whose words all lie in a later grid.
fn is_counted_list(plain: &Plain, rest: &str) -> bool {
    let rows =
        || (0..plain.grid.rows()).map(|row| plain.grid.row(row).flatten().collect::<String>()).collect::<Vec<_>>();
    let holds_rows = |page| {
        let sheet = Worksheet::of(vec![page], &[]);
        sheet.puzzles().any(|later| later.grid != plain.grid && Tally::of(&later.grid, &rows()).is_all())
    };
    plain.has_lone_number && plain.grid.rows() < LONGEST_COUNTED_LIST && text::page(rest).is_ok_and(holds_rows)
}

/// Whether these words, written one a line under this grid in the plain format, read back as they are.
pub(crate) fn reads_back(grid: &Grid, words: &[String]) -> bool {
    let rest = format!("\n{}", words.join("\n"));
    // A cell is written with a space or a line ending after it.
    if let Some(read) = bare_list(&rest, 2 * grid.size().cells() + rest.len()) {
        return read == words;
    }
    let page = page_under(grid.clone(), grid.rows() + 1, &rest, is_list_as_shown(&rest));
    let reading = page.and_then(|page| assemble::reading(Worksheet::of(vec![page], &[])));
    reading
        .is_ok_and(|it| matches!(&it.puzzles[..], [only] if only.puzzle.words == words && only.puzzle.notes.is_empty()))
}
