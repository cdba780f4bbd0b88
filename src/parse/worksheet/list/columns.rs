//! Finds a table's header, and the columns that stand beside its words and say something about them: clues, ticks, kinds.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::fragment::{Form, Fragment};
use super::layout::{Block, Layout};
use crate::parse::letters::{Case, is_number};
use crate::parse::worksheet::evidence::Tally;
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::{Wording, is_of_place};

/// Lines with more fragments are no rows of such a table.
const MOST_COLUMNS: usize = 8;
/// So many words in a column are not all absent by mischance.
const MANY_ROWS: usize = 5;
/// A word as short as CAT lies in many a grid.
const CHANCE_BYTES: usize = 3;
/// The weight from which a column is remarks, and that from which it needs no note.
const THRESHOLD: i32 = 1;
const SURE: i32 = 3;

/// The fragments that have the same place in their lines, and those of the words' column.
struct Column<'a> {
    cells: Vec<&'a Fragment<'a>>,
    words: Vec<&'a Fragment<'a>>,
}

type Test = fn(&Column) -> bool;

/// Signs that a column is remarks.
const REMARKS: &[Sign<Test>] = &[
    Sign {
        name: "headed as remarks",
        weight: 10,
        holds: |it| Wording::of(it.cells[0].text).names_remarks() && !it.cells[0].lies,
    },
    Sign {
        name: "holds ticks or places",
        weight: 3,
        holds: |it| it.cells.len() > 1 && it.tally(is_tick_or_place).is_most(),
    },
    Sign {
        name: "holds phrases",
        weight: 3,
        holds: |it| it.cells.len() > 1 && it.tally(|cell| cell.text.matches(' ').count() > 1).is_most(),
    },
    Sign { name: "repeats itself", weight: 1, holds: |it| it.cells.len() > 2 && it.different() * 2 <= it.cells.len() },
    Sign {
        name: "is in another case",
        weight: 1,
        holds: |it| it.cells.len() > 2 && it.tally(|cell| Case::of(cell.text) != it.case_of_words()).is_most(),
    },
    Sign {
        name: "is long, and absent from the grid",
        weight: 1,
        holds: |it| it.cells.len() >= MANY_ROWS && it.tally(is_found_beyond_chance).found == 0,
    },
    Sign {
        name: "lies in the grid",
        weight: -9,
        holds: |it| it.tally(|cell| cell.is_found() && !is_tick_or_place(cell)).found * 4 > it.cells.len(),
    },
];

impl<'a> Column<'a> {
    fn tally(&self, holds: impl Fn(&Fragment<'a>) -> bool) -> Tally {
        self.cells.iter().map(|cell| holds(cell)).collect()
    }

    fn different(&self) -> usize {
        self.cells.iter().map(|cell| cell.text).collect::<HashSet<_>>().len()
    }

    fn case_of_words(&self) -> Case {
        Case::of(self.words[self.words.len() / 2].text)
    }
}

fn is_tick_or_place(cell: &Fragment) -> bool {
    let is_tick = ["o", "x", "true", "false", "yes", "no"].iter().any(|tick| cell.text.eq_ignore_ascii_case(tick));
    // NORTH and LEFT may be words to find, but NE and UP lie in any grid.
    let is_place = cell.text.split(|c: char| !c.is_alphabetic()).all(|word| word.is_empty() || is_of_place(word));
    is_tick || (is_place && !is_found_beyond_chance(cell))
}

fn is_found_beyond_chance(cell: &Fragment) -> bool {
    cell.is_found() && cell.text.len() > CHANCE_BYTES
}

/// The fragments of a block's header, which is its first line or follows a heading.
fn header_of(block: &Block, fragments: &[Fragment], layout: &Layout) -> Option<Range<usize>> {
    let lines = &layout.lines[block.lines.clone()];
    let first = lines.iter().take(2).position(|line| line.len() > 1)?;
    let has_row = lines.get(first + 1).is_some_and(|line| line.len() > 1);
    let cells = &fragments[lines[first].clone()];
    let are_headings = || cells.iter().all(|cell| Wording::of(cell.text).is_bare_heading());
    (is_header(cells) && (has_row || are_headings())).then(|| lines[first].clone())
}

/// Whether a line names a table's columns: `Word`, `Row`, `Direction`.
fn is_header(cells: &[Fragment]) -> bool {
    let names_list = |cell: &Fragment| cell.form != Form::Label && Wording::of(cell.text).names_list();
    cells.iter().any(names_list) && !cells.iter().any(is_found_beyond_chance)
}

pub(super) struct Columns<'a> {
    /// For each fragment, whether it names a column.
    pub is_header: Vec<bool>,
    /// For each fragment, whether it is in a column of remarks.
    pub is_remark: Vec<bool>,
    /// One text of each column of remarks that could have been words.
    pub doubtful: Vec<&'a str>,
}

fn headers(fragments: &[Fragment], layout: &Layout) -> Vec<bool> {
    let mut is_header = vec![false; fragments.len()];
    for block in &layout.blocks {
        for cell in header_of(block, fragments, layout).unwrap_or_default() {
            is_header[cell] |= std::ptr::eq(layout.block(&fragments[cell]), block);
        }
    }
    is_header
}

pub(super) fn find<'a>(fragments: &[Fragment<'a>], layout: &Layout) -> Columns<'a> {
    let mut tables: BTreeMap<usize, Vec<Vec<usize>>> = BTreeMap::new();
    for line in layout.lines.iter().filter(|line| (2..=MOST_COLUMNS).contains(&line.len())) {
        let is_cell = |&cell: &usize| {
            matches!(fragments[cell].form, Form::Whole | Form::Listed) && !is_number(fragments[cell].text)
        };
        let block_of = |cell: usize| layout.block_of[fragments[cell].source];
        let cells: Vec<usize> = line.clone().filter(is_cell).collect();
        for row in cells.chunk_by(|&a, &b| block_of(a) == block_of(b)).filter(|row| row.len() > 1) {
            let columns = tables.entry(block_of(row[0])).or_default();
            columns.resize(columns.len().max(row.len()), Vec::new());
            row.iter().zip(columns).for_each(|(&cell, column)| column.push(cell));
        }
    }
    let (mut is_remark, mut doubtful) = (vec![false; fragments.len()], Vec::new());
    for columns in tables.values() {
        let cells = |column: &Vec<usize>| column.iter().map(|&cell| &fragments[cell]).collect::<Vec<_>>();
        let holds_words = |column: &&Vec<usize>| {
            Wording::of(fragments[column[0]].text).names_list()
                || cells(column).into_iter().map(Fragment::is_found).collect::<Tally>().is_most()
        };
        let Some(words) = columns.iter().find(holds_words) else { continue };
        for column in columns.iter().filter(|column| !std::ptr::eq(*column, words)) {
            let it = Column { cells: cells(column), words: cells(words) };
            let weight = Weighing::of(REMARKS, |holds| holds(&it)).weight;
            column.iter().for_each(|&cell| is_remark[cell] |= weight >= THRESHOLD);
            doubtful.extend((THRESHOLD..SURE).contains(&weight).then_some(fragments[column[column.len() - 1]].text));
        }
    }
    Columns { is_header: headers(fragments, layout), is_remark, doubtful }
}
