//! Makes puzzles of the blocks and phrases of all the pages, and reports the pages that were not read.

mod lists;
mod roles;

use std::collections::BTreeMap;

use kurbo::Rect;

use super::page::{Block, Reading, Source};
use super::text::Span;
use crate::parse::formats::Scanned;
use crate::{Error, Grid, Puzzle};

/// The text of one view of a page.
struct Leaf {
    page: usize,
    area: Rect,
    phrases: Vec<Span>,
}

impl Leaf {
    fn remove_text(&mut self, area: Rect) {
        self.phrases.retain(|phrase| !area.contains(phrase.area.center()));
    }
}

struct Entry {
    leaf: usize,
    block: Block,
    grid: Grid,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Puzzle,
    KeyOf(usize),
    Text,
}

struct Book {
    leaves: Vec<Leaf>,
    entries: Vec<Entry>,
    /// Each with its page, counted from 1.
    problems: Vec<(usize, String)>,
}

pub(super) fn puzzles(readings: Vec<Reading>, words: Option<&[String]>) -> Result<Vec<Scanned>, Error> {
    let mut book = Book::of(readings);
    book.mark_keys();
    book.join_split_grids();
    book.dismiss_text(words);
    book.take_titles();
    match words {
        Some(words) => book.entries.iter_mut().for_each(|entry| entry.block.words = words.to_vec()),
        None => book.take_lists(),
    }
    book.finish()
}

impl Book {
    fn of(readings: Vec<Reading>) -> Self {
        let mut book = Self { leaves: Vec::new(), entries: Vec::new(), problems: Vec::new() };
        for (page, reading) in (1..).zip(readings) {
            book.problems.extend(reading.problems.into_iter().map(|problem| (page, problem)));
            if let Some(last) = book.entries.last_mut() {
                last.block.words.extend(reading.more_words);
            }
            for view in reading.views {
                let leaf = book.leaves.len();
                book.leaves.push(Leaf { page, area: view.page, phrases: view.phrases });
                let entry = |block: Block| Some(Entry { leaf, grid: block.table.grid()?, block, role: Role::Puzzle });
                book.entries.extend(view.blocks.into_iter().filter_map(entry));
            }
        }
        book
    }

    fn page_of(&self, entry: usize) -> usize {
        self.leaves[self.entries[entry].leaf].page
    }

    /// The puzzles on pages in this range.
    fn puzzles_on(&self, first: usize, last: usize) -> impl Iterator<Item = usize> {
        let from = self.entries.partition_point(|entry| self.leaves[entry.leaf].page < first);
        let on_pages = (from..self.entries.len()).take_while(move |&entry| self.page_of(entry) <= last);
        on_pages.filter(|&entry| self.entries[entry].role == Role::Puzzle)
    }

    fn finish(mut self) -> Result<Vec<Scanned>, Error> {
        self.problems.sort();
        let mut pages_by_problem: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        self.problems.iter().for_each(|(page, problem)| pages_by_problem.entry(problem).or_default().push(*page));
        let mut remarks: Vec<(usize, String)> = pages_by_problem
            .into_iter()
            .map(|(problem, pages)| (pages[0], format!("{}: {problem}", named(pages))))
            .collect();
        remarks.sort();
        let remarks = remarks.into_iter().map(|(_, remark)| remark);

        let puzzle = |Entry { block, grid, leaf, .. }: Entry| {
            let Block { title, words, mut notes, picture, .. } = block;
            if matches!(block.source, Source::SeparateLetters | Source::UnbrokenRows) {
                notes.extend(stray_holes(&grid));
            }
            Scanned {
                puzzle: Puzzle { title, page: Some(self.leaves[leaf].page), notes, ..Puzzle::new(grid, words) },
                picture,
            }
        };
        let mut puzzles: Vec<Scanned> =
            self.entries.into_iter().filter(|entry| entry.role == Role::Puzzle).map(puzzle).collect();
        match puzzles.first_mut() {
            Some(first) => first.puzzle.notes.extend(remarks.map(|remark| format!("not read: {remark}"))),
            None => {
                let reasons: String = remarks.take(3).map(|remark| format!("; {remark}")).collect();
                return Err(Error::new(format!("found no grid of letters in the PDF{reasons}")));
            }
        }
        Ok(puzzles)
    }
}

fn named(mut pages: Vec<usize>) -> String {
    pages.dedup();
    let run = |run: &[usize]| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<String> = pages.chunk_by(|a, b| a + 1 == *b).map(run).collect();
    format!("{} {}", if pages.len() == 1 { "page" } else { "pages" }, runs.join(", "))
}

/// A remark on holes that are too few to be a shape: their letters may have been lost.
fn stray_holes(grid: &Grid) -> Option<String> {
    let holes: Vec<String> =
        grid.size().positions().filter(|&at| grid.get(at).is_none()).map(|at| at.to_string()).collect();
    (1..=3).contains(&holes.len()).then(|| format!("the grid has no letter at {}", holes.join(", ")))
}
