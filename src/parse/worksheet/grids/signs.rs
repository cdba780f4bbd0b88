//! The signs by which a table is weighed as a grid: its looks, and the words around it.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::cmp::Ordering;
use std::collections::HashSet;

use super::candidate::{Candidate, sample_words};
use super::headings::{heading, is_headed_as_key, is_headed_as_list};
use super::size_line;
use crate::Position;
use crate::parse::letters::{Case, is_letter, is_number, length};
use crate::parse::page::{Cut, Page, Piece};
use crate::parse::worksheet::evidence::{self, CHANCE_LETTERS, CORNER_SIDE, Tally, corner, lie_in};
use crate::parse::worksheet::lines::{TextLine, Toward, vertical_gap};
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::Wording;

/// Many lines longer than this are no list.
pub(super) const LONGEST_WORD: usize = 40;
/// The thinnest shapes that are printed, such as stars, fill this share of their rectangle.
const THINNEST_SHAPE: f64 = 0.4;
/// A key that shows only the answers has letters in less than this share of its cells.
const MASKED_DENSITY: f64 = 0.75;
/// The cells of a Boggle board, the smallest puzzle that is printed.
const FEWEST_PRINTED_CELLS: usize = 16;
/// A calendar has 31 numbers, and a sudoku 81.
const MANY_NUMBERS: usize = 100;
/// A grid is in one case, but for a slip or a `Qu`.
const UNIFORM_SHARE: f64 = 0.95;

/// A table, and what is known around it.
#[derive(Clone, Copy)]
pub(in crate::parse) struct Contender<'a> {
    pub(super) it: &'a Candidate,
    page: &'a Page,
    /// The shorter of its sides, damaged rows that touch it included.
    side: usize,
    is_among_words: bool,
    /// The grid next to it, once there is one.
    pub(super) neighbour: Option<&'a Candidate>,
    /// Its rows that lie in that grid as words, once they have been looked for.
    pub(super) rows_in_neighbour: Option<Tally>,
    /// The words around it that lie in it, and in no neighbour.
    support: Tally,
}

type Test = fn(&Contender) -> bool;

/// Signs that a table is a grid.
pub(in crate::parse) const GRID: &[Sign<Test>] = &[
    Sign { name: "the format shows a grid", weight: 60, holds: |c| c.it.is_certain() },
    Sign { name: "has cells", weight: 1, holds: |_| true },
    // No text is written in rows of separate letters. Numbers are, and so is a word that is spelled out.
    Sign { name: "rows of separate letters", weight: 12, holds: |c| c.has_rows_of_cells() && !c.it.is_of_numbers },
    Sign { name: "rows of separate numbers", weight: 4, holds: |c| c.has_rows_of_cells() && c.it.is_of_numbers },
    Sign { name: "a row of separate cells", weight: 2, holds: |c| c.it.has_clear_cells() && c.it.grid.rows() == 1 },
    // Words of one length fall together by chance, but seldom many.
    Sign { name: "at least 2 by 2", weight: 1, holds: |c| c.side >= 2 },
    Sign { name: "at least 3 by 3", weight: 1, holds: |c| c.side >= 3 },
    Sign { name: "at least 4 by 4", weight: 1, holds: |c| c.side >= 4 },
    Sign { name: "at least 6 by 6, and not words", weight: 4, holds: |c| c.side >= 6 && !c.could_be_words() },
    Sign { name: "at least 8 by 8", weight: 3, holds: |c| c.side >= 8 },
    Sign { name: "rows too long to be words", weight: 20, holds: |c| c.side > LONGEST_WORD },
    Sign { name: "reads as no language", weight: 2, holds: |c| c.side >= 3 && c.is_packed_filler() },
    Sign { name: "much that reads as no language", weight: 6, holds: |c| c.side >= 5 && c.is_packed_filler() },
    // So that a shape outweighs the rectangle of its longest rows.
    Sign { name: "packed rows that widen and then narrow", weight: 12, holds: |c| c.has_round_outline() },
    Sign { name: "agrees with a size line", weight: 6, holds: |c| c.is_sized() },
    Sign { name: "is all that there is", weight: 3, holds: |c| c.neighbour.is_none() && c.is_whole_page() },
    Sign { name: "some words around it lie in it", weight: 5, holds: |c| c.support.found >= 2 || c.support.is_most() },
    Sign { name: "most words around it lie in it", weight: 7, holds: |c| c.support.is_most() },
    // In a file of several puzzles, the words around one are mostly those of the others.
    Sign { name: "a list's worth of words lie in it", weight: 6, holds: |c| c.has_list_of_its_own() },
    Sign { name: "touches words of other lengths", weight: -3, holds: |c| c.is_among_words },
    Sign { name: "capitalised, as words are", weight: -2, holds: |c| c.it.is_packed() && c.is_capitalised() },
    Sign { name: "one line, below others", weight: -1, holds: |c| c.it.grid.rows() == 1 && !c.is_at_top() },
    Sign { name: "one line, underlined", weight: -3, holds: |c| c.it.grid.rows() == 1 && c.is_underlined() },
    Sign { name: "each row has other text beside it", weight: -2, holds: |c| c.it.is_packed() && c.is_in_margins() },
    // So that a puzzle comes before its key.
    Sign { name: "much of it is masked", weight: -3, holds: |c| c.side > 4 && c.is_masked() },
    Sign { name: "reads as a size line", weight: -12, holds: |c| c.is_size_line() },
    // A book or a report has many tables that nobody meant as puzzles.
    Sign { name: "is printed among other things", weight: -4, holds: |c| c.is_on_paper() },
    Sign { name: "too small to stand out on paper", weight: -8, holds: |c| c.is_on_paper() && c.is_small() },
    Sign {
        name: "too many numbers for a calendar or a sudoku",
        weight: 4,
        holds: |c| c.is_on_paper() && c.has_many_numbers(),
    },
    Sign { name: "runs in order, or repeats itself", weight: -10, holds: |c| c.is_on_paper() && c.is_orderly() },
    Sign {
        name: "mixes cases, as running text does",
        weight: -10,
        holds: |c| c.is_on_paper() && c.it.is_packed() && !c.is_uniform(),
    },
    Sign { name: "is the alphabet, in two or three rows", weight: -10, holds: |c| c.is_alphabet() },
    Sign { name: "is mostly empty", weight: -8, holds: |c| c.is_on_paper() && c.is_mostly_empty() },
    // Beside a grid that is already known.
    Sign {
        name: "is mostly empty, as a key may be",
        weight: 8,
        holds: |c| c.is_on_paper() && c.is_mostly_empty() && c.side >= 6 && c.stands_as_key(),
    },
    Sign {
        name: "the size of the grid next to it",
        weight: 4,
        holds: |c| c.neighbour.is_some_and(|other| other.grid.size() == c.it.grid.size()),
    },
    Sign {
        name: "has its rows and columns stated, as the grid next to it has",
        weight: 4,
        holds: |c| c.side >= 2 && has_both_sides_stated(c.it) && c.neighbour.is_some_and(has_both_sides_stated),
    },
    Sign {
        name: "its rows lie in the grid next to it",
        weight: -40,
        holds: |c| c.rows_in_neighbour.is_some_and(Tally::is_most),
    },
    // Such rows are likelier a second grid than odd words that are all as long, and all absent.
    Sign {
        name: "awkward rows, set as the grid next to it and not in it",
        weight: 8,
        holds: |c| c.has_awkward_rows_like_neighbour() && c.rows_in_neighbour.is_some_and(|rows| rows.found == 0),
    },
    Sign { name: "rows of many lengths", weight: -10, holds: |c| c.neighbour.is_some() && c.is_uneven() },
    Sign {
        name: "a small table beside words",
        weight: -8,
        holds: |c| c.neighbour.is_some() && c.side < 5 && !c.it.is_packed() && c.is_in_margins(),
    },
    Sign {
        name: "numbers, in a file of letters",
        weight: -10,
        holds: |c| c.neighbour.is_some_and(|other| has_figures_unlike(c.it, other)) && !c.is_packed_block(),
    },
    Sign {
        name: "a small table with a fault",
        weight: -8,
        holds: |c| c.neighbour.is_some() && c.side < 4 && c.it.fault.is_some(),
    },
    Sign {
        name: "a small drawing, with few letters",
        weight: -8,
        holds: |c| c.neighbour.is_some_and(|other| !is_masked(other)) && c.side < 4 && c.is_masked(),
    },
    Sign {
        name: "each row has a blank to fill in, or a sum",
        weight: -30,
        holds: |c| c.neighbour.is_some() && c.has_blanks_in_each_row(),
    },
    Sign {
        name: "half of its cells hold several letters",
        weight: -12,
        holds: |c| c.neighbour.is_some_and(|other| has_long_tiles(c.it) && !has_long_tiles(other)),
    },
    Sign { name: "a single row or column", weight: -10, holds: |c| c.neighbour.is_some() && c.side < 2 },
];

impl<'a> Contender<'a> {
    pub(super) fn new(it: &'a Candidate, page: &'a Page) -> Self {
        let (mut rows, mut is_among_words) = (it.grid.rows(), false);
        for toward in [Toward::Top, Toward::Bottom].into_iter().filter(|_| it.is_packed() && !it.is_shaped) {
            let mut last = it.area;
            for line in page.column_from(it.area, toward) {
                let is_word = line.text.chars().all(|character| character.is_alphabetic());
                if !is_word || vertical_gap(std::mem::replace(&mut last, line.area), line.area) > 0.0 {
                    break;
                } else if length(&line.text).abs_diff(it.grid.columns()) > 1 {
                    is_among_words = true;
                    break;
                }
                rows += 1;
            }
        }
        let side = rows.min(it.grid.columns());
        Self { it, page, side, is_among_words, neighbour: None, rows_in_neighbour: None, support: Tally::default() }
    }

    pub(super) fn weigh(&self) -> Weighing {
        Weighing::of(GRID, |holds| holds(self))
    }

    /// Looks for the words around it, and for those that the user asked for.
    pub(super) fn seek_support(&mut self, pages: &[Page], asked: &[String]) {
        // One or two words asked for must not change how a typed file is read.
        let asked =
            if asked.len() > 2 || self.is_on_paper() { asked.iter().map(Cow::from).collect() } else { Vec::new() };
        let next_page = pages.get(self.it.page + 1).map(|page| sample_words(page.pieces.iter()));
        let around = self.it.words_around(self.page);
        let is_further_typed_table = self.neighbour.is_some() && !self.is_on_paper();
        let nearest: Vec<_> = around.iter().filter(|_| is_further_typed_table).map(|words| nearest(words)).collect();
        let groups = around.into_iter().chain(nearest).chain([asked]).chain(next_page);
        let tallies = groups.map(|words| self.tally(&words));
        self.support = tallies.max_by_key(|tally| (tally.is_most(), tally.found)).unwrap_or_default();
        let may_be_board = self.neighbour.is_none_or(|other| other.grid.size() == self.it.grid.size());
        if may_be_board && !self.is_on_paper() && !self.support.is_most() {
            self.support = self.list_of_paths().unwrap_or(self.support);
        }
    }

    /// The words on one side of a small board, if most lie along its paths.
    fn list_of_paths(&self) -> Option<Tally> {
        /// Fewer words may be on paths by chance.
        const FEWEST_WORDS: usize = 2;
        let tally = |words: Vec<Cow<str>>| {
            let is_long = |word: &&Cow<str>| length(word) >= CHANCE_LETTERS;
            let is_row = |word: &&Cow<str>| self.it.sample.iter().any(|row| row.eq_ignore_ascii_case(word));
            let words: Vec<String> = words.iter().filter(|it| is_long(it) && !is_row(it)).map(Cow::to_string).collect();
            Tally::of_paths(&self.it.grid, &words)
        };
        let sides = evidence::is_board(&self.it.grid).then(|| self.it.words_around(self.page))?;
        let own = |words: Vec<Cow<'a, str>>| if self.neighbour.is_some() { nearest(&words) } else { words };
        sides.into_iter().map(own).map(tally).find(|tally| tally.found >= FEWEST_WORDS && tally.is_most())
    }

    fn tally(&self, words: &[Cow<str>]) -> Tally {
        // A word that is a row says nothing of which is the list, and a list may be named again in the text around it.
        let rows_as_words = LazyCell::new(|| self.could_be_words().then(|| self.it.sample.join("\n").to_lowercase()));
        let is_own_text = |word: &&Cow<str>| match self.neighbour.is_none() && !self.is_on_paper() {
            true => self.it.sample.iter().any(|row| row.eq_ignore_ascii_case(word)),
            false => rows_as_words.as_ref().is_some_and(|rows| rows.contains(&word.to_lowercase())),
        };
        let lying_here = words.iter().zip(lie_in(&self.it.grid, words)).filter_map(|(word, lies)| lies.then_some(word));
        let (own, found): (Vec<_>, Vec<_>) = lying_here.partition(is_own_text);
        // The neighbour may be far larger, so it is searched only for the words that lie here.
        let elsewhere = self.neighbour.map_or(0, |other| Tally::of(&other.grid, &found).found);
        Tally { found: found.len() - elsewhere, all: words.len() - own.len() }
    }

    pub(super) fn is_on_paper(&self) -> bool {
        self.page.paper.is_some()
    }

    /// Whether it is packed rows by themselves, many of them awkward as words, in the case of a packed or plain grid
    /// next to it.
    pub(super) fn has_awkward_rows_like_neighbour(&self) -> bool {
        /// Fewer or shorter lines are often words of one length.
        const SMALLEST_SIDE: usize = 6;
        const SMALLEST_SQUARE: usize = 5;
        let is_square = self.it.grid.rows() == self.it.grid.columns();
        let is_large = self.side >= if is_square { SMALLEST_SQUARE } else { SMALLEST_SIDE };
        let is_alike =
            |other: &Candidate| matches!(other.table.cut, Cut::Packed | Cut::Stated) && other.case() == self.it.case();
        let is_block = is_large && self.it.is_packed() && !self.is_among_words && !self.is_on_paper();
        is_block
            && self.it.has_awkward_rows()
            && !is_headed_as_list(self.it, self.page)
            && self.neighbour.is_some_and(|other| is_alike(other) && !self.it.may_be_paths_in(other))
    }

    fn has_list_of_its_own(&self) -> bool {
        /// Fewer words may lie in a table by chance.
        const FEWEST_WORDS: usize = 4;
        /// A smaller table is often words of one length.
        const SMALLEST_SIDE: usize = 6;
        let is_further_grid = self.neighbour.is_some() && !self.is_on_paper() && self.side >= SMALLEST_SIDE;
        is_further_grid && self.support.found >= FEWEST_WORDS && !self.support.is_most()
    }

    fn has_rows_of_cells(&self) -> bool {
        self.it.has_clear_cells() && self.it.grid.rows() > 1
    }

    fn could_be_words(&self) -> bool {
        self.it.is_packed() && self.it.is_wordlike()
    }

    /// Whether it is many long rows with nothing between their cells, as no table of figures is.
    fn is_packed_block(&self) -> bool {
        /// Fewer or shorter lines of digits are often years or codes.
        const SMALLEST_SIDE: usize = 5;
        self.it.is_packed() && self.side >= SMALLEST_SIDE && !self.is_on_paper()
    }

    fn is_packed_filler(&self) -> bool {
        self.it.is_packed() && self.it.is_filler()
    }

    /// A centred list has lines of many lengths too, but in no order.
    fn has_round_outline(&self) -> bool {
        /// Fewer lines may widen and narrow by chance.
        const SMALLEST_SIDE: usize = 6;
        let is_typed_shape = self.it.is_packed() && self.it.is_shaped && !self.is_on_paper();
        if !is_typed_shape || self.side < SMALLEST_SIDE {
            return false;
        }
        let lengths: Vec<usize> = self.it.table.rows.iter().map(|row| row.length()).collect();
        let steps: Vec<Ordering> = lengths.windows(2).map(|pair| pair[0].cmp(&pair[1])).collect();
        steps.is_sorted()
            && [Ordering::Less, Ordering::Equal, Ordering::Greater].iter().all(|step| steps.contains(step))
    }

    /// Below the first grid, a lone number may count the words of a list.
    fn is_sized(&self) -> bool {
        let Some(size) = &self.it.size_line else { return false };
        let is_first = self.page.lines_from(size.area, Toward::Top).nth(2).is_none();
        let gives_width = size.numbers.contains(&self.it.grid.columns());
        match is_first {
            true => gives_width || self.it.fits_size_line(),
            false => gives_width && self.it.fits_size_line() && (size.numbers.len() > 1 || !self.could_be_words()),
        }
    }

    fn is_at_top(&self) -> bool {
        let area = self.it.size_line.as_ref().map_or(self.it.area, |size| size.area);
        self.page.lines_from(area, Toward::Top).next().is_none()
    }

    fn is_whole_page(&self) -> bool {
        let has_lines = |toward| self.page.lines_from(self.it.area, toward).next().is_some();
        !self.is_on_paper() && !has_lines(Toward::Top) && !has_lines(Toward::Bottom)
    }

    fn has_blanks_in_each_row(&self) -> bool {
        self.it.table.rows.iter().all(|row| row.texts().any(|cell| matches!(cell, "_" | "=")))
    }

    fn is_underlined(&self) -> bool {
        self.page.column_from(self.it.area, Toward::Bottom).next().is_some_and(|line| line.is_drawn())
    }

    fn is_capitalised(&self) -> bool {
        self.it.sample.iter().all(|row| Case::of(row) == Case::Title)
    }

    fn is_in_margins(&self) -> bool {
        let has_word = |piece: &Piece| piece.text.chars().filter(|c| c.is_alphabetic()).count() > 1;
        self.it.table.rows.iter().all(|row| {
            let level = self.page.pieces_level_with(row.area).iter().filter(|piece| !self.it.covers(piece));
            level.chain(&row.beside).any(has_word)
        })
    }

    fn is_masked(&self) -> bool {
        is_masked(self.it)
    }

    /// Whether it is headed as a key or a puzzle, or follows a key that shows only the answers.
    fn stands_as_key(&self) -> bool {
        let Some(neighbour) = self.neighbour else { return false };
        let names_puzzle = |line: TextLine| Wording::of(&line.text).is_heading();
        is_masked(neighbour)
            || is_headed_as_key(self.it, self.page)
            || heading(self.it, self.page).is_some_and(names_puzzle)
    }

    fn is_mostly_empty(&self) -> bool {
        density(self.it) < THINNEST_SHAPE
    }

    fn is_size_line(&self) -> bool {
        let rows = &self.it.table.rows;
        let is_numbers =
            |row| self.page.pieces_level_with(row).iter().all(|piece| size_line::numbers(&piece.text).is_some());
        let could_be_grid = self.is_sized() || (self.is_whole_page() && self.it.grid.size().cells() > 2);
        rows.len() <= 3 && !self.it.is_certain() && !could_be_grid && rows.iter().all(|row| is_numbers(row.area))
    }

    fn is_small(&self) -> bool {
        self.side < 3 || corner(&self.it.grid).count() < FEWEST_PRINTED_CELLS
    }

    fn has_many_numbers(&self) -> bool {
        self.it.is_of_numbers && corner(&self.it.grid).count() >= MANY_NUMBERS
    }

    /// As a calendar, an alphabet or an answer form does.
    fn is_orderly(&self) -> bool {
        let tiles: Vec<&str> = corner(&self.it.grid).collect();
        let in_order: Tally = tiles.windows(2).map(|pair| follows(pair[0], pair[1])).collect();
        let different_rows = self.it.sample.iter().collect::<HashSet<_>>().len();
        let repeats_rows = different_rows < 3 || (self.it.is_packed() && different_rows < self.it.sample.len());
        in_order.is_most() || repeats_rows || self.it.grid.tiles().count() < 4
    }

    /// As a cipher's table or a site's index is. An exercise's grid of A to Y is a square.
    fn is_alphabet(&self) -> bool {
        let grid = &self.it.grid;
        let is_flat = (2..=3).contains(&grid.rows()) && grid.columns() <= CORNER_SIDE;
        let letters = corner(grid).flat_map(str::chars).filter(char::is_ascii).map(|it| it.to_ascii_uppercase());
        is_flat && letters.eq('A'..='Z')
    }

    /// Whether nearly all its tiles are capitals, or small letters, or digits.
    fn is_uniform(&self) -> bool {
        let sorts: [fn(char) -> bool; 3] =
            [|c| c.is_alphabetic() && !c.is_lowercase(), |c| c.is_alphabetic() && !c.is_uppercase(), char::is_numeric];
        let tally = |sort| corner(&self.it.grid).map(|tile| tile.starts_with(sort)).collect::<Tally>();
        sorts.into_iter().map(tally).any(|tally| tally.reaches(UNIFORM_SHARE))
    }

    /// Whether it is neither a shape nor a rectangle with a damaged row or two.
    fn is_uneven(&self) -> bool {
        let rows = &self.it.table.rows;
        let usual = super::cells::commonest(rows.iter().map(|row| row.length()));
        let regular = rows.iter().filter(|row| Some(row.length()) == usual).count();
        !(self.it.is_shaped && self.side > 3) && regular * 3 < rows.len() * 2
    }
}

/// The first few of the words on one side of a table. In a file of several puzzles, the rest may be another's.
fn nearest<'a>(words: &[Cow<'a, str>]) -> Vec<Cow<'a, str>> {
    /// Two of so many are most, and seldom lie in a table by chance.
    const FEW: usize = 3;
    let nearest: Vec<Cow<str>> = words.iter().filter(|word| !Wording::of(word).is_known()).take(FEW).cloned().collect();
    if nearest.len() == FEW { nearest } else { Vec::new() }
}

/// The share of a table's cells that hold a letter.
fn density(it: &Candidate) -> f64 {
    let cells = it.grid.rows().min(CORNER_SIDE) * it.grid.columns().min(CORNER_SIDE);
    corner(&it.grid).filter(|tile| *tile != "0" && tile.starts_with(is_letter)).count() as f64 / cells as f64
}

/// A lone number may count the words of a list, but two that fit are a size.
fn has_both_sides_stated(it: &Candidate) -> bool {
    it.table.cut == Cut::Stated
        || (it.fits_size_line() && it.size_line.as_ref().is_some_and(|size| size.numbers.len() > 1))
}

/// Whether a table is of numbers, or has columns of them as a key's table of places does, and the `other` has none.
fn has_figures_unlike(it: &Candidate, other: &Candidate) -> bool {
    /// A place is a row and a column.
    const FIGURES_OF_PLACE: usize = 2;
    let (rows, columns) = (it.grid.rows().min(CORNER_SIDE), it.grid.columns().min(CORNER_SIDE));
    let is_of_figures =
        |&column: &usize| (0..rows).all(|row| it.grid.get(Position::new(row, column)).is_some_and(is_number));
    let has_places = !it.is_packed() && (0..columns).filter(is_of_figures).count() >= FIGURES_OF_PLACE;
    (it.is_of_numbers && !other.is_of_numbers) || (has_places && !corner(&other.grid).any(is_number))
}

fn has_long_tiles(it: &Candidate) -> bool {
    corner(&it.grid).map(|tile| length(tile) > 1).collect::<Tally>().reaches(0.5)
}

pub(super) fn is_masked(it: &Candidate) -> bool {
    density(it) < MASKED_DENSITY
}

/// Whether the second is the next number, or its last digit, or the next letter.
fn follows(first: &str, second: &str) -> bool {
    match (first.parse::<u16>(), second.parse::<u16>()) {
        (Ok(first), Ok(second)) => second.checked_sub(1) == Some(first) || (first, second) == (9, 0),
        _ => first.chars().next().zip(second.chars().next()).is_some_and(|(a, b)| a as u32 + 1 == b as u32),
    }
}
