//! The audit of a grid's edges: a line that touches it may be one of its rows, damaged.

use crate::Grid;
use crate::grid::GridBuilder;
use crate::parse::filler::is_gibberish;
use crate::parse::letters::{Case, is_letter, is_number, length, packed_cells};
use crate::parse::note::GridNote;
use crate::parse::page::{Page, median};
use crate::parse::worksheet::evidence::{Tally, is_substantial, lies_in, words};
use crate::parse::worksheet::grids::{Candidate, Remark, size_line};
use crate::parse::worksheet::lines::{TextLine, Toward, share_a_column, vertical_gap};
use crate::parse::worksheet::list::{Listing, Place, Role};
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::Wording;

/// The weight from which a line is taken for a damaged row.
const THRESHOLD: i32 = 3;
/// How many lines beyond it show whether the rows go on.
const LINES_BEYOND: usize = 3;
/// A shorter row may be in order by chance.
const FEWEST_LABELS: usize = 6;
/// A longer run of filler is a piece of a row, wherever else it may lie.
const LONGEST_WORD: usize = 20;

/// The line next to a grid's first or last row.
struct Neighbour<'a> {
    grid: &'a Candidate,
    text: &'a str,
    /// How many letters it has.
    length: usize,
    toward: Toward,
    /// The lines that go on from it without a break.
    beyond: &'a [TextLine],
    /// The rows are double-spaced, and it touches a word beyond it that lies in the grid.
    is_closer_to_list: bool,
    listing: &'a Listing<'a>,
}

type Test = fn(&Neighbour) -> bool;

/// Signs that it is one of the rows, damaged.
const DAMAGED_ROW: &[Sign<Test>] = &[
    // A slip adds or drops a letter or two; a title can have any length.
    Sign { name: "nearly as long as packed rows", weight: 3, holds: |n| n.grid.is_packed() && n.slip() <= 1 },
    Sign {
        name: "nearly as long as the rows, and has separate letters",
        weight: 3,
        holds: |n| n.slip() <= 1 && n.has_separate_letters(),
    },
    Sign { name: "filler, nearly as long as the rows", weight: 3, holds: |n| n.slip() <= 1 && is_gibberish(n.text) },
    Sign {
        name: "filler, beside packed rows",
        weight: 3,
        holds: |n| n.is_packed_like_rows() && n.length * 2 >= n.width() && is_gibberish(n.text),
    },
    Sign {
        name: "more rows follow it",
        weight: 5,
        holds: |n| (n.is_packed_like_rows() || n.slip() <= 1) && n.rows_go_on(),
    },
    // A short title above a grid is usual. A lone line right below it is not.
    Sign {
        name: "is alone under the rows",
        weight: 3,
        holds: |n| n.is_alone_below() && (n.is_packed_like_rows() || n.slip() == 0),
    },
    Sign {
        name: "the rows may be a few words among others",
        weight: 3,
        holds: |n| n.is_packed_like_rows() && n.is_among_absent_words(),
    },
    Sign { name: "listed words run into it", weight: 9, holds: |n| n.slip() == 0 && n.completes_words() },
    Sign { name: "the size line counts it", weight: 40, holds: |n| n.is_counted_by_size_line() },
    Sign {
        name: "is in another case",
        weight: -4,
        holds: |n| Case::of(n.text) != n.grid.case() && Case::of(n.text) != n.edge_case(),
    },
    Sign {
        name: "is a heading",
        weight: -9,
        holds: |n| n.text.contains([':', '#', '=']) || Wording::of(n.text).is_heading(),
    },
    Sign { name: "says that the input ends", weight: -9, holds: |n| n.slip() > 1 && Wording::of(n.text).names_end() },
    Sign { name: "is closer to a list than to the rows", weight: -9, holds: |n| n.is_closer_to_list },
    Sign { name: "labels the columns", weight: -20, holds: |n| n.slip() == 0 && n.labels_columns() },
    Sign { name: "is a size or a count", weight: -20, holds: |n| n.is_size_or_count() },
    Sign { name: "lies in the grid", weight: -20, holds: |n| n.lies_in_grid() },
];

impl Neighbour<'_> {
    fn width(&self) -> usize {
        self.grid.grid.columns()
    }

    fn slip(&self) -> usize {
        self.length.abs_diff(self.width())
    }

    fn edge_case(&self) -> Case {
        let rows = &self.grid.table.rows;
        Case::of(&rows[if self.toward == Toward::Top { 0 } else { rows.len() - 1 }].joined())
    }

    fn is_packed_like_rows(&self) -> bool {
        self.grid.is_packed() && !self.text.contains([' ', '\t', ','])
    }

    fn has_separate_letters(&self) -> bool {
        let singles: Tally = words(self.text).map(|word| length(word) == 1).collect();
        singles.found >= 2 && singles.found * 2 >= singles.all
    }

    /// Whether lines of the rows' length follow that are no words: filler, or at any rate not in the grid.
    fn rows_go_on(&self) -> bool {
        let as_rows = |line: &&TextLine| {
            let is_parted_alike = self.grid.is_packed() != line.text.contains([' ', '\t', ',']);
            is_parted_alike && cells(&line.text).count() == self.width() && !lies_in(&self.grid.grid, &line.text)
        };
        let rows: Vec<&TextLine> = self.beyond.iter().take(LINES_BEYOND).filter(as_rows).collect();
        let are_all_rows = rows.len() == self.beyond.len().min(LINES_BEYOND) && !rows.is_empty();
        rows.iter().any(|row| is_gibberish(&row.text)) || (are_all_rows && (self.slip() <= 1 || rows.len() > 1))
    }

    /// Whether a size line stands over it, and gives as many rows as there are from that line on.
    fn is_counted_by_size_line(&self) -> bool {
        let sizes =
            self.beyond.iter().zip(1..).filter_map(|(line, between)| Some((size_line::numbers(&line.text)?, between)));
        let counts = |(numbers, between): (Vec<usize>, usize)| {
            let rows = self.grid.grid.rows();
            numbers.contains(&(rows + between)) && numbers.contains(&self.width()) && !numbers.contains(&rows)
        };
        let may_be_row = size_line::numbers(self.text).is_none() && !self.text.ends_with(':');
        self.toward == Toward::Top && may_be_row && sizes.take(1).any(counts)
    }

    fn is_alone_below(&self) -> bool {
        self.toward == Toward::Bottom && self.beyond.is_empty()
    }

    fn is_among_absent_words(&self) -> bool {
        let lines: Vec<&str> = self.beyond.iter().flat_map(|line| words(&line.text)).collect();
        let is_few = !lines.is_empty() || self.grid.grid.rows() < 4;
        self.grid.is_wordlike() && is_few && Tally::of(&self.grid.grid, &lines).found * 3 <= lines.len()
    }

    /// Whether more listed words lie in the grid with this line as a row.
    fn completes_words(&self) -> bool {
        let (grid, mut builder) = (&self.grid.grid, GridBuilder::default());
        let added = if self.toward == Toward::Top { 0 } else { grid.rows() };
        for row in 0..=grid.rows() {
            if row == added {
                builder.push_row(cells(self.text).map(Some));
            }
            if row < grid.rows() {
                builder.push_row(grid.row(row));
            }
        }
        // A title may hold a listed word, but no word runs from it into the grid.
        let own = cells(self.text).collect::<String>().to_lowercase();
        let is_its_own = |word: &&String| own.contains(&word.replace(' ', "").to_lowercase());
        let crossing: Vec<&String> = self.listing.words.iter().filter(|word| !is_its_own(word)).collect();
        builder
            .finish()
            .is_ok_and(|larger: Grid| Tally::of(&larger, &crossing).found > Tally::of(grid, &crossing).found)
    }

    /// Whether it runs from A through the alphabet, over rows that are filler and so would not.
    fn labels_columns(&self) -> bool {
        let is_in_order = cells(self.text).zip('A'..='Z').all(|(cell, letter)| cell.chars().eq([letter]));
        self.length >= FEWEST_LABELS && is_in_order && self.grid.is_filler()
    }

    fn is_size_or_count(&self) -> bool {
        let is_numbers = words(self.text).all(is_number) || size_line::numbers(self.text).is_some();
        is_numbers && (!self.grid.is_of_numbers || self.length * 2 < self.width())
    }

    fn lies_in_grid(&self) -> bool {
        // A run of one letter lies in many a grid by chance.
        let is_run = self.length > 2 && self.text.chars().all(|letter| self.text.starts_with(letter));
        let is_filler = is_run || (self.length > LONGEST_WORD && self.is_packed_like_rows() && is_gibberish(self.text));
        !is_filler && (lies_in(&self.grid.grid, self.text) || self.lies_word_by_word())
    }

    /// Whether all its words lie in the grid. Most are enough if it reads as language.
    fn lies_word_by_word(&self) -> bool {
        let words: Vec<&str> = words(self.text).filter(|word| word.len() > 2).collect();
        let in_grid = Tally::of(&self.grid.grid, &words);
        let is_language = !self.has_separate_letters() && !is_gibberish(self.text);
        if is_language { in_grid.is_most() } else { in_grid.all > 1 && in_grid.is_all() }
    }
}

fn cells(text: &str) -> impl Iterator<Item = &str> {
    let is_packed = !text.contains([' ', '\t', ',']);
    packed_cells(text).filter(move |cell| is_packed || cell.starts_with(is_letter))
}

/// A line right above or below a grid that is likely one of its rows.
pub(super) fn damaged_neighbour(grid: &Candidate, page: &Page, listing: &Listing) -> Option<Remark> {
    if grid.has_settled_size() || (grid.is_shaped && grid.is_packed()) {
        return None;
    }
    [Toward::Top, Toward::Bottom].into_iter().find_map(|toward| {
        let lines = touching_lines(grid, page, toward);
        let (line, beyond) = lines.split_first()?;
        let length = cells(&line.text).count();
        let is_closer_to_list = beyond.first().is_some_and(|next| {
            vertical_gap(next.area, line.area) + line.area.height() <= vertical_gap(line.area, grid.area)
                && words(&next.text).any(|word| is_substantial(word) && lies_in(&grid.grid, word))
        });
        let neighbour = Neighbour { grid, text: &line.text, length, toward, beyond, is_closer_to_list, listing };
        let (usual, is_above) = (neighbour.width(), toward == Toward::Top);
        let fault = GridNote::DamagedRow { text: line.text.replace('\t', " "), length, usual, is_above };
        (Weighing::of(DAMAGED_ROW, |holds| holds(&neighbour)).weight >= THRESHOLD).then_some((line.number, fault))
    })
}

/// The lines that go on from a grid with no more space between them than its rows have. Rows may be in
/// quotes, so the lines come without theirs.
fn touching_lines(grid: &Candidate, page: &Page, toward: Toward) -> Vec<TextLine> {
    let rows = &grid.table.rows;
    let gaps = rows.windows(2).map(|pair| vertical_gap(pair[0].area, pair[1].area));
    let slack = if page.paper.is_some() { 0.5 * rows[0].area.height() } else { 0.0 };
    let space = median(gaps).filter(|_| rows.len() > 2).unwrap_or(0.0).max(0.0) + slack;
    let mut last = grid.area;
    let touches =
        |line: &TextLine| !line.is_drawn() && vertical_gap(std::mem::replace(&mut last, line.area), line.area) <= space;
    let in_column = |line: &TextLine| share_a_column(line.area, grid.area);
    let unquoted = |line: TextLine| TextLine { text: line.text.trim_matches(['"', '\'', '[', ']']).into(), ..line };
    page.column_from(grid.area, toward).filter(in_column).take_while(touches).map(unquoted).collect()
}

/// A title or a stray word that is written like the rows of a packed grid, and is as long as they are or touches them.
pub(super) fn title_like_row(grid: &Candidate, listing: &Listing) -> Option<Remark> {
    let last_above = listing.parts.iter().rfind(|part| part.source.place == Place::Above)?;
    let (text, piece) = (last_above.text, last_above.source.piece);
    let is_like_row = grid.is_packed() && !text.contains(' ') && Case::of(text) == grid.case();
    let is_settled = grid.fits_size_line() || Wording::of(text).is_heading() || piece.style.is_heading;
    if !matches!(last_above.role, Role::Title | Role::Other) || !is_like_row || is_settled {
        None
    } else if length(text) == grid.grid.columns() && last_above.role == Role::Title {
        Some((piece.line, GridNote::TitleAsLongAsRow(text.into())))
    } else {
        (piece.area.y1 >= grid.area.y0).then(|| (piece.line, GridNote::RowLeftOut(text.into())))
    }
}
