//! Notes on grids, and the faults for which one is refused.

use std::fmt;

use crate::Position;
use crate::parse::note::quote;
use crate::plural::counted;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum GridNote {
    RaggedRow {
        row: usize,
        length: usize,
        usual: usize,
        rows: usize,
    },
    /// The same on paper, where no hole can be typed.
    RaggedPrintedRow {
        row: usize,
        length: usize,
        usual: usize,
    },
    DamagedRow {
        text: String,
        length: usize,
        usual: usize,
        is_above: bool,
    },
    ControlCharacter {
        row: usize,
        character: char,
    },
    WrongSize {
        written: String,
        rows: usize,
        columns: usize,
    },
    /// A lone empty cell, or a few on paper, in a grid that is not shaped.
    StrayHoles(Vec<Position>),
    OddTile(String),
    /// Both counted from 1.
    OddRow(usize),
    HeadingAmongRows(String),
    /// With its first row, counted from 1.
    KeyAmongRows(usize),
    OddColumn(usize),
    DecoratedLetter(String),
    TitleAsLongAsRow(String),
    BlankLine,
    SideBySide {
        column: usize,
    },
    PartedAtGap {
        column: usize,
    },
    Folded {
        side: usize,
    },
    WouldFold {
        side: usize,
    },
    RunsOn {
        page: usize,
    },
    RowLeftOut(String),
    UnfoundedRow(String),
    ItemsAsRows(String),
    TableLeftOut {
        rows: usize,
        columns: usize,
        first_row: String,
    },
    JsonSize {
        stated: (usize, usize),
        rows: usize,
        columns: usize,
    },
    /// So many cells, which would make a square.
    JsonOneRow(usize),

    SourceCode,
    NumberSkipped,
    NothingAfterSize,
    EmptyInput,
    /// With the reason: one of those below, or the fault of the table that was most like a grid.
    NoGrid(Box<Self>),
    NoEqualRows,
    NoLettersInRows,
    /// What the format said of the pages that it could not read.
    Unreadable(String),
}

impl fmt::Display for GridNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::RaggedRow { row, length, usual, rows } => {
                let others = if rows == 2 { "the other has" } else { "the others have" };
                let or_title = if row == 1 && rows > 2 { ", or put a blank line after a title" } else { "" };
                write!(
                    f,
                    "row {row} has {}, but {others} {usual}; write . for a hole{or_title}",
                    counted(length, "cell")
                )
            }
            &Self::RaggedPrintedRow { row, length, usual } => {
                write!(f, "row {row} of the grid has {}, but the others have {usual}", counted(length, "cell"))
            }
            Self::DamagedRow { text, length, usual, is_above } => {
                match length == usual {
                    true => {
                        write!(f, "{} is as long as the rows next to it, but is not written like them", quote(text))?
                    }
                    false => write!(
                        f,
                        "{} has {}, but the rows next to it have {usual}",
                        quote(text),
                        counted(*length, "letter")
                    )?,
                }
                let other = if *is_above { "a title or a word" } else { "a word that is not in the grid" };
                write!(f, ". If it is a row, correct it; if it is {other}, put a blank line between it and the grid")
            }
            Self::ControlCharacter { row, character } => {
                write!(f, "row {row} of the grid holds the control character U+{:04X}", u32::from(*character))
            }
            Self::WrongSize { written, rows, columns } => {
                let (rows, columns) = (counted(*rows, "row"), counted(*columns, "cell"));
                write!(
                    f,
                    "the size line says {}, but the grid has {rows} of {columns}; correct it or remove it",
                    quote(written)
                )
            }
            Self::StrayHoles(holes) => {
                let places: Vec<String> =
                    holes.iter().map(|at| format!("row {}, column {}", at.row + 1, at.column + 1)).collect();
                write!(f, "the grid is empty at {}, which is read as a hole", places.join(" and "))
            }
            Self::HeadingAmongRows(text) => {
                write!(f, "{} is read as a row; if it is a heading, put a blank line before and after it", quote(text))
            }
            Self::OddRow(row) => {
                write!(f, "row {row} looks like labels, marks or a gap, but is read as part of the grid")
            }
            Self::OddColumn(column) => {
                write!(f, "column {column} looks like labels, marks or a gap, but is read as part of the grid")
            }
            Self::DecoratedLetter(text) => {
                write!(
                    f,
                    "{} and the like beside each row may hold a letter of the grid, but are not read as cells",
                    quote(text)
                )
            }
            Self::OddTile(tile) => write!(f, "{} is in one cell, and is read as one tile", quote(tile)),
            Self::TitleAsLongAsRow(title) => write!(f, "{} is as long as a row, but is read as a title", quote(title)),
            Self::BlankLine => {
                f.write_str("the rows have a blank line or a gap between them, and are read as one grid")
            }
            Self::Folded { side } => {
                write!(
                    f,
                    "the {} lines of one cell are read as {side} rows of {side}; a size line settles it",
                    side * side
                )
            }
            Self::WouldFold { side } => {
                write!(
                    f,
                    "the {} cells are read in one line; a size line above them would fold them into {side} × {side}",
                    side * side
                )
            }
            Self::SideBySide { column } => write!(
                f,
                "a wide gap after column {column} is read as inside the grid; if there are two grids, put one under the other"
            ),
            Self::PartedAtGap { column } => write!(
                f,
                "a wide gap after column {column} is read as the end of the grid; if the grid goes on, close the gap"
            ),
            Self::RunsOn { page } => write!(f, "the grid is read as running on to page {page}"),
            Self::UnfoundedRow(text) => {
                write!(f, "the one line {} is read as the grid, though no word of the list lies in it", quote(text))
            }
            Self::KeyAmongRows(row) => {
                write!(f, "the rows from {row} on repeat those above, as a key would, but are read as part of the grid")
            }
            Self::ItemsAsRows(first) => {
                write!(f, "the items from {} on could be a list of words, but are read as the grid", quote(first))
            }
            Self::RowLeftOut(text) => {
                write!(f, "{} stands next to the grid, and is not read as one of its rows", quote(text))
            }
            Self::TableLeftOut { rows, columns, first_row } => {
                let first_row = quote(first_row);
                match rows {
                    1 => write!(f, "{first_row} looks like a row of the grid, and is not read as one"),
                    _ => write!(
                        f,
                        "the {rows} rows of {columns} from {first_row} look like a grid, and are not read as one"
                    ),
                }
            }
            Self::JsonSize { stated, rows, columns } => {
                write!(
                    f,
                    "the JSON gives the size as {} by {}, but its grid is {rows} by {columns}",
                    stated.0, stated.1
                )
            }
            Self::JsonOneRow(cells) => {
                write!(
                    f,
                    "the {cells} cells are read as one row; a field \"columns\": {} would fold them",
                    cells.isqrt()
                )
            }
            Self::NothingAfterSize => f.write_str("there is no grid after the size line"),
            Self::EmptyInput => f.write_str("there is no grid: the input is empty"),
            Self::NoEqualRows => f.write_str("no lines are rows of equal length, packed (CAT) or parted (C A T)"),
            Self::NoLettersInRows => f.write_str("no page has letters in rows and columns"),
            Self::Unreadable(excuses) => f.write_str(excuses),
            Self::NoGrid(fault) => write!(f, "no grid was found: {fault}"),
            Self::NumberSkipped => f.write_str("the number is not the grid's size, and is skipped"),
            Self::SourceCode => f.write_str(
                "this is source code, of which only plain arrays are read; compare what `show` prints with the puzzle",
            ),
        }
    }
}
