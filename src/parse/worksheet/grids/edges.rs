//! Takes from the ends of a table the lines that only look like rows: sizes, counts, titles and listed words.
//!
//! What is taken away is text again. If it may be a damaged row after all, the audit says so.

use std::ops::Range;

use super::cells::{Remark, build, commonest};
use super::labels;
use super::size_line::{self, SizeLine};
use crate::Grid;
use crate::parse::filler::{is_awkward, is_gibberish};
use crate::parse::letters::{Case, is_capitalised, is_number, length};
use crate::parse::note::GridNote;
use crate::parse::page::{Cut, Page, Row, Table};
use crate::parse::worksheet::evidence::{Tally, lie_in, lies_in, words};
use crate::parse::worksheet::lines::{Toward, vertical_gap};
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::Wording;

/// How many rows at each end of a table may turn out to be words.
const DOUBTFUL_ROWS: usize = 40;
/// No word is as long as a longer row, and no list needs to be told from a taller table.
const LONGEST_WORD: usize = 100;
const TALLEST_DOUBTFUL_TABLE: usize = 1000;
/// What programs end a question with.
const PROMPT_ENDS: [char; 2] = ['>', ':'];

/// The rows of a table that are really its own, and any note on one that is not.
pub(super) fn own_rows(table: &Table, page: &Page) -> (Range<usize>, Option<Remark>) {
    let mut edges = Edges { table, page, rows: 0..table.rows.len() };
    match table.cut {
        Cut::Pictured | Cut::Stated => {}
        Cut::Cells | Cut::Spaced => {
            edges.drop_strays();
            if !edges.cut_to_size_line() {
                edges.drop_words_spelled_out();
            }
        }
        Cut::Packed if table.is_padded => edges.drop_text_around_shape(),
        Cut::Packed => {
            edges.drop_other_lengths();
            if !edges.cut_to_size_line() {
                edges.drop_words(Toward::Top);
                edges.drop_words(Toward::Bottom);
                let note = edges.drop_title();
                return (edges.rows, note);
            }
        }
    }
    (edges.rows, None)
}

/// The first or last row of a table whose cells stand apart.
struct EdgeRow<'a> {
    row: &'a Row,
    is_first: bool,
    /// Some of the table's rows, perhaps with this one.
    sample: &'a [Row],
    /// How many other rows there are, and how long they are.
    rows: usize,
    width: usize,
    is_among_numbers: bool,
    is_among_single_letters: bool,
}

type Test = fn(&EdgeRow) -> bool;

/// Signs that it is no row.
const STRAY_ROW: &[Sign<Test>] = &[
    Sign { name: "is empty", weight: 1, holds: |it| it.row.length() == 0 },
    Sign { name: "gives the size", weight: 1, holds: |it| it.gives_size() && (!it.is_among_numbers || it.width == 2) },
    Sign {
        name: "numbers beside letters",
        weight: 1,
        holds: |it| it.is_numbers() && !it.is_among_numbers && it.slip() > 1,
    },
    Sign { name: "a size or a count", weight: 1, holds: |it| it.is_size_or_count() },
    Sign { name: "follows a label", weight: 1, holds: |it| it.follows_label() && it.slip() > 1 },
    Sign {
        name: "short words beside single letters",
        weight: 1,
        holds: |it| it.is_among_single_letters && !has_single_letters(it.row) && !it.is_numbers() && it.slip() > 0,
    },
    // A prompt and its answer: `> p`, `(y/n) : y`.
    Sign {
        name: "is far shorter, with a symbol that no full row has",
        weight: 1,
        holds: |it| it.row.length() * 2 <= it.width && it.row.texts().any(|cell| it.is_prompt_end(cell)),
    },
    Sign {
        name: "is far shorter, and holds a word",
        weight: 1,
        holds: |it| it.is_among_single_letters && it.row.length() * 2 <= it.width && has_word(it.row),
    },
    Sign { name: "spells a heading", weight: 1, holds: |it| it.is_first && it.slip() > 0 && spells_heading(it.row) },
    Sign { name: "labels the columns", weight: -9, holds: |it| it.is_labels() },
];

impl EdgeRow<'_> {
    /// By how many cells it differs from the other rows.
    fn slip(&self) -> usize {
        self.row.length().abs_diff(self.width)
    }

    fn is_numbers(&self) -> bool {
        is_numbers(self.row)
    }

    fn numbers(&self) -> Option<Vec<usize>> {
        (self.row.length() <= 4).then(|| size_line::numbers(&self.row.texts().collect::<Vec<_>>().join(" "))).flatten()
    }

    fn gives_size(&self) -> bool {
        let is_size = |sides: Vec<usize>| sides.len() > 1 && sides.contains(&self.rows) && sides.contains(&self.width);
        self.is_first && self.numbers().is_some_and(is_size)
    }

    fn is_size_or_count(&self) -> bool {
        match (self.is_among_numbers, self.is_first) {
            (false, _) => self.numbers().is_some() && (self.slip() > 0 || self.width <= 2),
            (true, true) => self.row.length() <= 2 && self.slip() > 0,
            (true, false) => self.row.length() == 1 && self.slip() > 1,
        }
    }

    fn follows_label(&self) -> bool {
        self.row.beside.iter().any(|piece| piece.area.x0 < self.row.area.x0 && piece.text.contains(':'))
    }

    fn is_prompt_end(&self, cell: &str) -> bool {
        let mut others = self.sample.iter().filter(|row| row.length() * 2 > self.width);
        cell.starts_with(PROMPT_ENDS) && !others.any(|other| other.texts().any(|text| text == cell))
    }

    fn is_labels(&self) -> bool {
        self.row.length() > 2 && self.row.length() + 2 >= self.width && labels::header(self.row, Cut::Cells).is_some()
    }
}

/// Whether rows mix their cases, as those of a key do. A row with no answer in it is then in one case, and still a row.
fn is_marked_by_case(rows: &[Row]) -> bool {
    /// A short list leaves many rows without an answer.
    const MIXED_SHARE: f64 = 1.0 / 3.0;
    let is_mixed = |row: &Row| {
        let text = row.joined();
        text.contains(char::is_lowercase) && text.chars().skip(1).any(char::is_uppercase)
    };
    rows.iter().take(DOUBTFUL_ROWS).map(is_mixed).collect::<Tally>().reaches(MIXED_SHARE)
}

/// Whether a packed row has holes, or the symbols that mask a key's filler. A word may have a hyphen within it.
fn has_blanks(row: &str) -> bool {
    row.contains(['.', '_', '*', '#']) || row.split('-').any(str::is_empty)
}

/// Whether a cell is three small letters or more, as hardly a tile is.
fn has_word(row: &Row) -> bool {
    row.texts().any(|text| length(text) > 2 && text.chars().all(char::is_lowercase))
}

fn is_numbers(row: &Row) -> bool {
    row.length() > 0 && row.texts().all(is_number)
}

/// Whether at least half of a row's cells are single letters.
pub(super) fn has_single_letters(row: &Row) -> bool {
    let singles: Tally = row.texts().take(LONGEST_WORD).map(|text| length(text) == 1).collect();
    singles.found * 2 >= singles.all
}

/// `W O R D S E A R C H`.
pub(super) fn spells_heading(row: &Row) -> bool {
    (6..LONGEST_WORD).contains(&row.length()) && Wording::of(&row.joined()).names_puzzle()
}

struct Edges<'a> {
    table: &'a Table,
    page: &'a Page,
    rows: Range<usize>,
}

impl Edges<'_> {
    fn rows(&self) -> &[Row] {
        &self.table.rows[self.rows.clone()]
    }

    fn grid_of(&self, rows: Range<usize>) -> Option<Grid> {
        build(self.table, &self.table.rows[rows], self.page.paper.is_some()).map(|built| built.grid)
    }

    fn texts_of(&self, rows: Range<usize>) -> Vec<String> {
        self.table.rows[rows].iter().take(DOUBTFUL_ROWS).map(Row::joined).collect()
    }

    fn drop_strays(&mut self) {
        let sample = &self.table.rows[..self.table.rows.len().min(DOUBTFUL_ROWS)];
        let lettered = || sample.iter().filter(|row| row.length() > 0 && !is_numbers(row));
        let is_among_numbers = lettered().count() * 4 < sample.len() && sample.iter().any(is_numbers);
        let lettered_width = lettered().filter(|row| has_single_letters(row)).map(Row::length).max();
        let last_rows = [&sample[sample.len() / 2], &sample[sample.len() - 1]];
        let width = lettered_width.filter(|_| !is_among_numbers).or(last_rows.map(Row::length).into_iter().max());
        let is_among_single_letters = lettered().map(has_single_letters).collect::<Tally>().is_most();
        let is_stray = |index: usize, is_first: bool, rows: usize| {
            let (row, width) = (&self.table.rows[index], width.unwrap_or(0));
            let edge = EdgeRow { row, is_first, sample, rows, width, is_among_numbers, is_among_single_letters };
            Weighing::of(STRAY_ROW, |holds| holds(&edge)).weight > 0
        };
        let mut rows = self.rows.clone();
        while rows.len() > 1 && is_stray(rows.start, true, rows.len() - 1) {
            rows.start += 1;
        }
        while rows.len() > 1 && is_stray(rows.end - 1, false, rows.len() - 1) {
            rows.end -= 1;
        }
        self.rows = rows;
    }

    /// Keeps the rows that a size line gives, if the lines after them are words. Says whether the size line now fits.
    fn cut_to_size_line(&mut self) -> bool {
        let (first, rows) = (&self.rows()[0], self.rows.clone());
        let Some(size) = SizeLine::above(self.page, first.area) else { return false };
        if let Some(square) = self.counted_square(&size) {
            self.rows = square;
            return true;
        }
        let Some(count) = size.rows(first.length()).filter(|count| (1..=rows.len()).contains(count)) else {
            return false;
        };
        let (kept, past) = (rows.start..rows.start + count, rows.start + count..rows.end);
        let mut words = self.texts_of(past.clone());
        if words.iter().all(|word| is_gibberish(word)) {
            return past.is_empty();
        }
        words.extend(self.touching_lines(Toward::Bottom).take(DOUBTFUL_ROWS));
        let fits = |grid: Grid| size.fits(grid.rows(), grid.columns()) && Tally::of(&grid, &words).is_most();
        let are_words = self.grid_of(kept.clone()).is_some_and(fits);
        if are_words {
            self.rows = kept;
        }
        are_words
    }

    /// The rows of a square, if the size line gives its side and then counts the words that touch it: `5 4`.
    fn counted_square(&self, size: &SizeLine) -> Option<Range<usize>> {
        let &[side, count] = &size.numbers[..] else { return None };
        let is_bare = size.written.split_whitespace().all(is_number);
        if !is_bare || side == count || side != self.rows()[0].length() || side > self.rows.len().min(LONGEST_WORD) {
            return None;
        }
        let square = self.rows.start..self.rows.start + side;
        let mut words = self.texts_of(square.end..self.rows.end);
        words.extend(self.touching_lines(Toward::Bottom).take(DOUBTFUL_ROWS));
        if words.len() != count {
            return None;
        }
        let lying = lie_in(&self.grid_of(square.clone())?, &words);
        // The numbers may also be columns and rows, so the line at which the two readings part must settle it.
        let is_settled = if count > side {
            *lying.first()?
        } else {
            let row = self.table.rows[square.start + count].joined();
            let found_in = |rows: Range<usize>| self.grid_of(rows).map(|grid| Tally::of(&grid, &words).found);
            let has_words = || found_in(square.clone()) > found_in(square.start..square.start + count);
            self.table.cut != Cut::Packed || is_gibberish(&row) || is_awkward(&row) || has_words()
        };
        (is_settled && lying.into_iter().collect::<Tally>().is_most()).then_some(square)
    }

    /// The lines that touch the table, or touch those.
    fn touching_lines(&self, toward: Toward) -> impl Iterator<Item = String> {
        let rows = self.rows();
        let mut last = if toward == Toward::Top { rows[0].area } else { rows[rows.len() - 1].area };
        let spacing = if self.page.paper.is_some() { 1.2 * last.height() } else { 0.0 };
        self.page.column_from(last, toward).map_while(move |line| {
            let touches = vertical_gap(std::mem::replace(&mut last, line.area), line.area) <= spacing;
            (touches && !line.is_drawn()).then_some(line.text)
        })
    }

    /// Under a rectangle of spaced rows, shorter lines that lie in it are its list, spelled out.
    fn drop_words_spelled_out(&mut self) {
        let (rows, width) = (self.rows(), self.rows()[0].length());
        let full = rows.iter().take_while(|row| row.length() == width).count();
        let is_flush = |row: &Row| row.area.x0 == rows[0].area.x0 && row.length() > 2;
        if full < 3 || full == rows.len() || self.table.is_padded || !rows[full..].iter().all(is_flush) {
            return;
        }
        let kept = self.rows.start..self.rows.start + full;
        let words = self.texts_of(kept.end..self.rows.end);
        let found = self.grid_of(kept.clone()).map(|grid| lie_in(&grid, &words)).unwrap_or_default();
        if found.first() == Some(&true) && found.into_iter().collect::<Tally>().is_most() {
            self.rows = kept;
        }
    }

    /// Leaves off a shape's headings, and the words that start in the margin right over or under it.
    fn drop_text_around_shape(&mut self) {
        let is_heading = |row: &Row| {
            let text = self.page.pieces_level_with(row.area).first().map_or("", |piece| &piece.text);
            if text.contains(' ') { Wording::of(text).is_heading() } else { Wording::of(text).is_bare_heading() }
        };
        let mut rows = self.rows.clone();
        rows.start += usize::from(rows.len() > 1 && is_heading(&self.table.rows[rows.start]));
        rows.end -= usize::from(rows.len() > 1 && is_heading(&self.table.rows[rows.end - 1]));
        self.rows = rows.clone();
        let margin = self.rows().iter().map(|row| row.area.x0).fold(f64::MAX, f64::min);
        let mut indented = rows.clone().filter(|&row| self.table.rows[row].area.x0 > margin);
        let Some(first) = indented.next() else { return };
        let end = indented.next_back().unwrap_or(first) + 1;
        let first = first - self.widest_rows(first..end, (rows.start..first).rev(), margin);
        let end = end + self.widest_rows(first..end, end..rows.end, margin);
        let are_words = |lines: Range<usize>, shape: Range<usize>| {
            let rows = self.table.rows[lines].iter().take(DOUBTFUL_ROWS);
            let pieces = rows.flat_map(|row| self.page.pieces_level_with(row.area));
            let listed: Vec<&str> = pieces.flat_map(|piece| words(&piece.text)).collect();
            !listed.is_empty() && self.grid_of(shape).is_some_and(|grid| Tally::of(&grid, &listed).is_most())
        };
        let end = if are_words(end..rows.end, rows.start..end) { end } else { rows.end };
        let start = if are_words(rows.start..first, first..end) { first } else { rows.start };
        self.rows = start..end;
    }

    /// How many of the lines that go `outward` from a shape's indented rows are its widest rows, as a triangle's base is.
    /// They start in the margin, as words do, but they carry its outline on and do not lie in it.
    fn widest_rows(&self, indented: Range<usize>, outward: impl Iterator<Item = usize>, margin: f64) -> usize {
        /// An outline widens by no more columns on each side from one row to the next.
        const WIDEST_STEP: f64 = 2.0;
        let rows = &self.table.rows;
        let is_row = |&line: &usize| {
            let (edge, inner) = match line < indented.start {
                true => (rows[indented.start].area, line + 1..indented.end),
                false => (rows[indented.end - 1].area, indented.start..line),
            };
            let step = edge.x0 - margin;
            let is_word = || self.grid_of(inner).is_some_and(|grid| lies_in(&grid, &rows[line].joined()));
            step <= WIDEST_STEP && [edge.x1, edge.x1 + step].contains(&rows[line].area.x1) && !is_word()
        };
        outward.take(DOUBTFUL_ROWS).take_while(is_row).count()
    }

    /// Starts and ends with a row of the commonest length, and before any other row that lies in those above it.
    fn drop_other_lengths(&mut self) {
        let rows = self.rows();
        let Some(width) = commonest(rows.iter().map(Row::length)) else { return };
        let is_regular = |row: &Row| row.length() == width;
        let start = rows.iter().position(is_regular).unwrap_or(0);
        let mut end = rows.iter().rposition(is_regular).map_or(rows.len(), |last| last + 1);
        if let Some(odd) = (start..end).find(|&index| !is_regular(&rows[index])) {
            let words = self.texts_of(odd..rows.len());
            if self.grid_of(start..odd).is_some_and(|grid| Tally::of(&grid, &words).is_most()) {
                end = odd;
            }
        }
        self.rows = start..end;
    }

    /// Leaves off the words at one end that happen to be as long as the rows: those that lie in the rows further in,
    /// where either a list goes on from them or their case sets them apart.
    fn drop_words(&mut self, toward: Toward) {
        let (rows, Range { start, end }) = (self.rows(), self.rows.clone());
        if !(3..TALLEST_DOUBTFUL_TABLE).contains(&rows.len()) || rows[0].length() > LONGEST_WORD {
            return;
        }
        let middle = &rows[rows.len() / 2];
        let case = Case::of(&middle.joined());
        let from_edge = |count: usize| if toward == Toward::Top { &rows[count] } else { &rows[rows.len() - 1 - count] };
        let list_goes_on = self.list_goes_on(toward, from_edge(0), middle);
        let could_be_word =
            |text: &String| !is_gibberish(text) && !has_blanks(text) && (list_goes_on || Case::of(text) != case);
        let texts = (0..DOUBTFUL_ROWS.min(rows.len() / 2)).map(|count| from_edge(count).joined());
        let doubtful: Vec<String> = texts.take_while(could_be_word).collect();
        let rest = |count: usize| if toward == Toward::Top { start + count..end } else { start..end - count };
        let are_words = |&count: &usize| {
            let found = self.grid_of(rest(count)).map_or(vec![false], |grid| lie_in(&grid, &doubtful[..count]));
            let is_set_apart = list_goes_on && Case::of(&doubtful[count - 1]) != case && !is_marked_by_case(rows);
            is_set_apart || (found.last() == Some(&true) && found.into_iter().collect::<Tally>().is_most())
        };
        if let Some(count) = (1..=doubtful.len()).rev().find(are_words) {
            self.rows = rest(count);
        }
    }

    /// Whether there are more words on the line of an edge row, or on the line beyond it.
    fn list_goes_on(&self, toward: Toward, edge: &Row, middle: &Row) -> bool {
        let has_more = |row: &Row| !row.beside.is_empty() || self.page.pieces_level_with(row.area).len() > 1;
        let is_words = |text: String| !text.ends_with(':') && size_line::numbers(&text).is_none();
        (has_more(edge) && !has_more(middle)) || self.touching_lines(toward).next().is_some_and(is_words)
    }

    /// Leaves off a first row that is capitalised over capitals, or is a heading that is capitalised or over a square.
    fn drop_title(&mut self) -> Option<Remark> {
        let [first, rest @ ..] = self.rows() else { return None };
        if rest.len() < 2 || !(4..LONGEST_WORD).contains(&first.length()) {
            return None;
        }
        let text = first.joined();
        let is_over_capitals = || rest.iter().all(|row| Case::of(&row.joined()) == Case::Upper);
        let (is_over_square, wording) = (rest.len() == first.length(), Wording::of(&text));
        let is_heading_of_key = wording.names_key() && (is_capitalised(&text) || is_over_square);
        let is_title = (is_capitalised(&text) && is_over_capitals()) || (is_over_square && spells_heading(first));
        let is_title = is_title || is_heading_of_key;
        let note = (first.line, GridNote::TitleAsLongAsRow(text));
        let has_margin = !first.beside.is_empty();
        self.rows.start += usize::from(is_title);
        (is_title && !has_margin).then_some(note)
    }
}
