//! Finds a table's header, and the columns that stand beside its words and say something about them: clues, ticks, kinds.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::fragment::{Form, Fragment};
use super::layout::{Block, Layout};
use crate::parse::letters::{Case, is_number};
use crate::parse::worksheet::evidence::{CHANCE_BYTES, SAMPLE_WORDS, Tally, is_substantial, spelling, words};
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::{Wording, is_of_place, is_verdict};

/// Lines with more fragments are no rows of such a table.
const MOST_COLUMNS: usize = 8;
/// So many words in a column are not all absent by mischance.
const MANY_ROWS: usize = 5;
/// A row of a list may have so many words that are all absent by mischance.
const MOST_ABSENT_IN_A_ROW: usize = 2;
/// So many lines under a header have a word of the grid, past a rule and an absent word or two.
const ROWS_UNDER_HEADER: usize = 4;
/// Fewer words do not show that other lines take turns with them.
const GLOSSARY_ROWS: usize = 3;

/// The weights at which a column is taken for remarks with a note.
type Doubtful = Range<i32>;
const BESIDE_WORDS: Doubtful = 1..3;
/// Every other word of a plain list may be absent, so lines that take turns with the words need more.
const UNDER_WORDS: Doubtful = 2..4;

/// The fragments that have the same place in their lines, and those of the words' column.
struct Column<'a> {
    cells: Vec<&'a Fragment<'a>>,
    words: Vec<&'a Fragment<'a>>,
    side: Side,
}

/// Where each cell stands to its word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Beside,
    Under,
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
        holds: |it| it.cells.len() > 1 && (it.tally(is_tick).is_most() || it.tally(is_place).is_most()),
    },
    Sign {
        name: "holds phrases",
        weight: 3,
        holds: |it| it.cells.len() > 1 && it.tally(|cell| cell.text.matches(' ').count() > 1).is_most(),
    },
    Sign { name: "lacks the words' bullets", weight: 3, holds: |it| it.side == Side::Under && it.lacks_bullets() },
    Sign { name: "repeats itself", weight: 1, holds: |it| it.cells.len() > 2 && it.different() * 2 <= it.cells.len() },
    Sign {
        name: "is in another case",
        weight: 1,
        holds: |it| it.cells.len() > 2 && it.tally(|cell| Case::of(cell.text) != it.case_of_words()).is_most(),
    },
    Sign {
        name: "is long, and absent from the grid",
        weight: 1,
        holds: |it| it.cells.len() >= MANY_ROWS && !it.cells.iter().any(|cell| it.is_further_word(cell)),
    },
    Sign {
        name: "has no two cells alike, and all lie in the grid",
        weight: -9,
        holds: |it| {
            it.different() == it.cells.len()
                && it.tally(|cell| cell.lies).is_all()
                && it.tally(|cell| is_substantial(cell.text)).found > 0
        },
    },
    Sign { name: "is numbered on from the words", weight: -9, holds: |it| it.has_own_bullets() },
    Sign {
        name: "lies in the grid",
        weight: -9,
        holds: |it| it.tally(|cell| cell.is_found() && !is_tick(cell) && !is_place(cell)).found * 4 > it.cells.len(),
    },
];

impl<'a> Column<'a> {
    fn tally(&self, holds: impl Fn(&Fragment<'a>) -> bool) -> Tally {
        self.cells.iter().map(|cell| holds(cell)).collect()
    }

    fn different(&self) -> usize {
        self.cells.iter().map(|cell| cell.text).collect::<HashSet<_>>().len()
    }

    fn has_own_bullets(&self) -> bool {
        let is_apart = |cell: &Fragment| self.words.iter().take(SAMPLE_WORDS).all(|word| word.source != cell.source);
        self.words[0].has_bullet
            && self.cells.iter().all(|cell| cell.has_bullet && is_apart(cell))
            && self.different() == self.cells.len()
    }

    /// Whether a cell lies in the grid and repeats none of the words, as the translation `pilot` would.
    fn is_further_word(&self, cell: &Fragment) -> bool {
        let is_same = |word: &&Fragment| spelling(word.text) == spelling(cell.text);
        is_found_beyond_chance(cell) && !self.words.iter().take(SAMPLE_WORDS).any(is_same)
    }

    fn lacks_bullets(&self) -> bool {
        self.words.iter().all(|word| word.has_bullet) && self.tally(|cell| cell.has_bullet || cell.lies).found == 0
    }

    fn case_of_words(&self) -> Case {
        Case::of(self.words[self.words.len() / 2].text)
    }
}

fn is_tick(cell: &Fragment) -> bool {
    // Another verdict, such as NOT or FOUND, is a word if it lies in the grid.
    ["o", "x", "true", "false", "yes", "no"].iter().any(|tick| cell.text.eq_ignore_ascii_case(tick))
        || (is_verdict(cell.text) && !cell.lies)
}

/// NORTH and LEFT may be words to find, but NE and UP lie in any grid.
fn is_place(cell: &Fragment) -> bool {
    let mut words = cell.text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(is_of_place) && !is_found_beyond_chance(cell)
}

fn is_found_beyond_chance(cell: &Fragment) -> bool {
    cell.is_found() && cell.text.len() > CHANCE_BYTES
}

/// The line that names a table's columns.
struct Header {
    /// Indices of fragments.
    cells: Range<usize>,
    /// Only an empty column shows it to be one, and it has so few cells that they may be absent words.
    is_doubtful: bool,
}

/// A block's header, which is its first line or follows a heading.
fn header_of(block: &Block, fragments: &[Fragment], layout: &Layout) -> Option<Header> {
    let lines = &layout.lines[block.lines.clone()];
    let first = lines.iter().take(2).position(|line| line.len() > 1)?;
    let cells = &fragments[lines[first].clone()];
    let below = lines[first + 1..].iter().map(|line| &fragments[line.clone()]);
    let is_written = |row: &&[Fragment]| row.iter().any(|cell| cell.form != Form::Boilerplate);
    let mut rows = below.clone().take(ROWS_UNDER_HEADER).filter(is_written);
    // The other columns may be left empty, for a pupil to fill in.
    let are_words_below = rows.clone().any(|row| row[0].is_found()) && !cells.iter().any(Fragment::is_found);
    let row = rows.next().unwrap_or_default();
    let has_row = row.len() > 1 || row.first().is_some_and(|first| first.form == Form::Located) || are_words_below;
    let are_headings = || cells.iter().all(|cell| Wording::of(cell.text).is_bare_heading());
    let is_named = is_header(cells, row) && (has_row || are_headings());
    let is_over_words = block.found_lines.as_ref().is_some_and(|found| found.start > block.lines.start + first);
    (is_named || (is_over_words && heads_empty_column(cells, below)))
        .then(|| Header { cells: lines[first].clone(), is_doubtful: !is_named && cells.len() <= MOST_ABSENT_IN_A_ROW })
}

/// Whether a line of absent cells is wider than all the rows of words under it, as in a table for a pupil to fill in.
fn heads_empty_column<'a>(cells: &[Fragment], rows: impl Iterator<Item = &'a [Fragment<'a>]>) -> bool {
    let has_word = |row: &&[Fragment]| row.iter().any(|cell| cell.is_found() && is_cell(cell));
    let is_absent_text = |cell: &Fragment| {
        cell.form == Form::Whole && !cell.has_bullet && cell.text.contains(char::is_alphabetic) && !cell.is_found()
    };
    if !cells.iter().all(is_absent_text) {
        return false;
    }
    let is_narrower = |row: &[Fragment]| row.iter().filter(|cell| is_cell(cell)).count() < cells.len();
    let narrower: Tally = rows.filter(has_word).map(is_narrower).collect();
    narrower.all >= MANY_ROWS && narrower.is_all()
}

/// Whether a line could head the columns of a key: `direction x1 y1 x2 y2`.
fn names_places(cells: &[Fragment]) -> bool {
    /// A key has a row, a column and a direction. Fewer such words may be on a list.
    const FEWEST_NAMES: usize = 3;
    let names = cells.iter().flat_map(|cell| words(cell.text));
    !cells.iter().any(is_found_beyond_chance)
        && names.clone().all(|name| is_of_place(name.trim_end_matches(char::is_numeric)))
        && names.count() >= FEWEST_NAMES
}

/// Whether a line names the columns of the row under it: `Word`, `Row`, `Direction`.
fn is_header(cells: &[Fragment], row: &[Fragment]) -> bool {
    // CLUE and NOTES may be words to find.
    let has_remark =
        |column: usize| row.iter().any(Fragment::is_found) && !row.get(column).is_some_and(is_found_beyond_chance);
    let names_column = |(column, cell): (usize, &Fragment)| {
        let wording = Wording::of(cell.text);
        cell.form != Form::Label && (wording.names_list() || (wording.names_remarks() && has_remark(column)))
    };
    // WORD may lie in the grid, but then it is written as the other words are.
    let case_of_words = row.iter().find(|cell| cell.is_found()).map(|word| Case::of(word.text));
    let is_set_as_heading = |cell: &Fragment| {
        Wording::of(cell.text).names_list() && case_of_words.is_some_and(|it| it != Case::of(cell.text))
    };
    let is_word = |cell: &Fragment| is_found_beyond_chance(cell) && !is_set_as_heading(cell);
    !cells.iter().any(is_word) && cells.iter().enumerate().any(names_column)
}

#[derive(Default)]
pub(super) struct Columns<'a> {
    /// For each fragment, whether it names a column.
    pub is_header: Vec<bool>,
    /// The first cell of each header that could have been absent words.
    pub doubtful_headers: Vec<usize>,
    /// For each fragment, whether it is in a column of remarks.
    pub is_remark: Vec<bool>,
    /// One text of each column of remarks that could have been words.
    pub doubtful: Vec<&'a str>,
}

/// The cells of a column, as indices of fragments.
type Cells = Vec<usize>;

fn is_cell(fragment: &Fragment) -> bool {
    matches!(fragment.form, Form::Whole | Form::Listed) && !is_number(fragment.text)
}

/// The columns of each block whose lines have a few cells.
fn tables(fragments: &[Fragment], layout: &Layout) -> Vec<Vec<Cells>> {
    let mut tables: BTreeMap<usize, Vec<Cells>> = BTreeMap::new();
    let block_of = |cell: usize| layout.block_of[fragments[cell].source];
    for line in layout.lines.iter().filter(|line| line.len() > 1) {
        let mut cells: Cells = line.clone().filter(|&cell| is_cell(&fragments[cell])).collect();
        // Where pieces part the columns, a comma does not.
        if fragments[line.start].source != fragments[line.end - 1].source {
            cells.dedup_by_key(|cell| fragments[*cell].source);
        }
        let rows = cells.chunk_by(|&a, &b| block_of(a) == block_of(b));
        for row in rows.filter(|row| row.len() > 1 && cells.len() <= MOST_COLUMNS) {
            let columns = tables.entry(block_of(row[0])).or_default();
            columns.resize(columns.len().max(row.len()), Vec::new());
            row.iter().zip(columns).for_each(|(&cell, column)| column.push(cell));
        }
    }
    tables.into_values().collect()
}

/// The two columns of a glossary, in which the line under each word says what it means.
fn glossary(fragments: &[Fragment], layout: &Layout) -> Option<[Cells; 2]> {
    let starts = layout.lines.iter().map(|line| line.start).filter(|&start| layout.block(&fragments[start]).is_list);
    let is_word = |&start: &usize| fragments[start].lies && is_cell(&fragments[start]);
    let starts: Cells = starts.skip_while(|start| !is_word(start)).collect();
    let pairs = starts.as_chunks::<2>().0;
    let (mut words, mut meanings): (Cells, Cells) = pairs.iter().map(|&[word, meaning]| (word, meaning)).unzip();
    let rows = words.iter().rposition(is_word)? + 1;
    words.truncate(rows);
    meanings.truncate(rows);
    let takes_turns = words.iter().map(is_word).collect::<Tally>().is_most() && !meanings.iter().any(is_word);
    (rows >= GLOSSARY_ROWS && takes_turns).then_some([words, meanings])
}

impl<'a> Columns<'a> {
    pub fn find(fragments: &[Fragment<'a>], layout: &Layout) -> Self {
        let none = vec![false; fragments.len()];
        let mut found = Self { is_header: none.clone(), is_remark: none, ..Self::default() };
        found.mark_headers(fragments, layout);
        let holds_words = |column: &&Cells| {
            Wording::of(fragments[column[0]].text).names_list()
                || column.iter().map(|&cell| fragments[cell].is_found()).collect::<Tally>().is_most()
        };
        for columns in tables(fragments, layout) {
            let Some(words) = columns.iter().find(holds_words) else { continue };
            for column in columns.iter().filter(|column| !std::ptr::eq(*column, words)) {
                found.weigh(column, words, fragments, Side::Beside);
            }
        }
        if let Some([words, meanings]) = glossary(fragments, layout) {
            found.weigh(&meanings, &words, fragments, Side::Under);
        }
        found
    }

    fn mark_headers(&mut self, fragments: &[Fragment], layout: &Layout) {
        for pair in layout.lines.windows(2) {
            if fragments[pair[1].start].is_found() && names_places(&fragments[pair[0].clone()]) {
                self.is_header[pair[0].clone()].fill(true);
            }
        }
        for block in &layout.blocks {
            let Some(Header { cells, is_doubtful }) = header_of(block, fragments, layout) else { continue };
            let own: Vec<usize> = cells.filter(|&cell| std::ptr::eq(layout.block(&fragments[cell]), block)).collect();
            own.iter().for_each(|&cell| self.is_header[cell] = true);
            self.doubtful_headers.extend(own.first().filter(|_| is_doubtful));
        }
    }

    /// Marks a column as remarks if it weighs enough, with whatever follows a comma in its cells.
    fn weigh(&mut self, column: &[usize], words: &[usize], fragments: &[Fragment<'a>], side: Side) {
        let doubtful = if side == Side::Under { UNDER_WORDS } else { BESIDE_WORDS };
        let cells = |column: &[usize]| column.iter().map(|&cell| &fragments[cell]).collect();
        let it = Column { cells: cells(column), words: cells(words), side };
        let weight = Weighing::of(REMARKS, |holds| holds(&it)).weight;
        if weight < doubtful.start {
            return;
        }
        for &cell in column {
            let source = fragments[cell].source;
            let has_own_piece = fragments[..cell].last().is_none_or(|before| before.source != source);
            let goes_on = |next: &&Fragment| has_own_piece && next.source == source && !next.lies;
            let rest = fragments[cell + 1..].iter().take_while(goes_on).count();
            self.is_remark[cell..=cell + rest].fill(true);
        }
        self.doubtful.extend(doubtful.contains(&weight).then_some(fragments[column[column.len() - 1]].text));
    }
}
