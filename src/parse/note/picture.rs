//! Notes on pictures.

use std::fmt;

use crate::Position;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PictureNote {
    DamagedFile,
    MorePages,
    SecondGrid,
    LostLine {
        rows: usize,
        columns: usize,
    },
    UnknownLetter {
        at: Position,
        nearest: Option<String>,
    },
    DoubtfulEdge {
        rows: usize,
        columns: usize,
    },
    DoubtfulHole(Position),
    DoubtfulCell {
        at: Position,
        read: String,
        rival: Option<String>,
    },
    CellFitsWord {
        at: Position,
        seen: String,
        read: String,
        word: String,
    },
    CellMatchesOthers {
        at: Position,
        seen: String,
        read: String,
    },
    DoubtfulWord(String),
    CutWord(String),
    CutText(Vec<String>),
    /// So many pieces of it.
    IllegibleText(usize),
    WordFitsGrid {
        seen: String,
        read: String,
    },
}

impl fmt::Display for PictureNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DamagedFile => f.write_str("the JPEG picture is damaged, so rows or words may be missing"),
            Self::MorePages => f.write_str("the TIFF holds more than one picture, and only the first was read"),
            Self::LostLine { rows, columns } => write!(
                f,
                "a line of letters beside the grid is out of step with it, and was left out: it was read as {rows} rows of {columns} cells"
            ),
            Self::UnknownLetter { at, nearest } => {
                write!(f, "{} is doubtful: it seems to be no letter that can be read, and is given as ?", cell(at))?;
                nearest.iter().try_for_each(|nearest| write!(f, ", but may be {nearest}"))
            }
            Self::CutWord(word) => write!(f, "the listed word {word} is at the picture's edge, and may be cut short"),
            Self::CutText(texts) => write!(f, "text that the picture's edge cuts was left out: {}", texts.join(", ")),
            Self::IllegibleText(1) => f.write_str("a line among the words could not be read, and was left out"),
            Self::IllegibleText(count) => {
                write!(f, "{count} lines among the words could not be read, and were left out")
            }
            Self::SecondGrid => {
                f.write_str("the picture holds more than one grid, and only one was read: crop it to choose another")
            }
            Self::DoubtfulEdge { rows, columns } => {
                write!(f, "the grid's edge is doubtful: it was read as {rows} rows of {columns} cells")
            }
            Self::DoubtfulHole(at) => write!(f, "{} is doubtful: it seems to be empty", cell(at)),
            Self::DoubtfulCell { at, read, rival } => {
                write!(f, "{} is doubtful: it was read as {read}", cell(at))?;
                rival.iter().try_for_each(|rival| write!(f, ", but may be {rival}"))
            }
            Self::CellFitsWord { at, seen, read, word } => {
                write!(f, "{} looks like {seen}, but was read as {read} to fit {word}", cell(at))
            }
            Self::CellMatchesOthers { at, seen, read } => {
                write!(f, "{} looks like {seen}, but was read as {read} to match the other {read}s", cell(at))
            }
            Self::DoubtfulWord(word) => write!(f, "the listed word {word} is doubtful"),
            Self::WordFitsGrid { seen, read } => {
                write!(f, "the listed word {read} looks like {seen}, but was read to fit the grid")
            }
        }
    }
}

fn cell(at: &Position) -> String {
    format!("row {}, column {}", at.row + 1, at.column + 1)
}
