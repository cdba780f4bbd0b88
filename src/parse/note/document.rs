//! Notes on encodings, web pages, workbooks and documents.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DocumentNote {
    /// The name of the encoding that was guessed.
    GuessedEncoding(&'static str),
    HiddenSheet,
    /// These four name the `first` place as a spreadsheet does: `7`, `C` or `C7`.
    HiddenRows {
        first: String,
        count: usize,
    },
    HiddenColumns {
        first: String,
        count: usize,
    },
    ErrorCells {
        first: String,
        count: usize,
        error: String,
    },
    FormulasWithoutValue {
        first: String,
        count: usize,
    },
    HiddenGrid,
    /// Letters that come with no rows were folded into a square of this side.
    FoldedSquare(usize),
    /// So many letters come with no rows, and make no square.
    LettersWithoutRows(usize),
    EmbeddedFile,
    Script,
    Picture,
    Drawing,
}

/// `row 7 is` or `row 7 and 2 more are`.
fn subject(noun: &str, first: &str, count: usize) -> String {
    if count == 1 { format!("{noun} {first} is") } else { format!("{noun} {first} and {} more are", count - 1) }
}

impl fmt::Display for DocumentNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GuessedEncoding(name) => {
                write!(f, "the text is not Unicode, and is read as {name}; if that is wrong, give --encoding")
            }
            Self::HiddenSheet => f.write_str("it is hidden, and is not read"),
            Self::HiddenRows { first, count } => write!(f, "{} hidden, and not read", subject("row", first, *count)),
            Self::HiddenColumns { first, count } => {
                write!(f, "{} hidden, and not read", subject("column", first, *count))
            }
            Self::ErrorCells { first, count, error } => {
                write!(f, "{} read as empty, for showing an error ({error})", subject("cell", first, *count))
            }
            Self::FormulasWithoutValue { first, count } => {
                write!(f, "{} read as empty, for having a formula with no value; ", subject("cell", first, *count))?;
                f.write_str("open the file in a spreadsheet program and save it again")
            }
            Self::HiddenGrid => f.write_str("the file has this grid, but does not show it"),
            Self::FoldedSquare(side) => {
                write!(f, "the file does not say how long the rows are, so its letters are read as {side} by {side}")
            }
            Self::LettersWithoutRows(count) => {
                write!(f, "the file has {count} letters in cells, but does not say how long the rows are; ")?;
                f.write_str("print it to a PDF and give that")
            }
            Self::EmbeddedFile => {
                f.write_str("part of the document is another file, and is not read; open it and save it again")
            }
            Self::Script => {
                f.write_str("a script may draw the grid, and scripts are not run; print the page to a PDF and give that")
            }
            Self::Picture => f.write_str("the grid may be in a picture; give the picture, or the file saved as a PDF"),
            Self::Drawing => f.write_str(
                "this is an SVG drawing, of which only plain text is read; if any is missing, save it as a PDF or a PNG",
            ),
        }
    }
}
