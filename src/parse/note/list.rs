//! Notes on the text around a grid.

use std::fmt;

use crate::parse::note::quote;
use crate::plural::counted;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ListNote {
    LeftOut(String),
    FoundButLeftOut(String),
    UnshownWords(String, String),
    ListedApart(String),
    FoundApart(String),
    OnlyInKey(String),
    MayBeHeading(String),
    MayEndInput(String),
    UnlikeList(String),
    Unfounded { first: String, found: Option<String> },
    AbsentSection(String),
    AbsentLine(String),
    RepeatedRows(String),
    Doubled,
    InOtherPuzzle { word: String, puzzle: usize },
    RepeatedOnSharedPage(String),
    NoListUnlikeOthers,
    SameAsPuzzle(usize),
    MoreDoubts,
    PartedPhrase(String),
    JoinedLines(String),
    DecoratedWords { entry: String, word: String },
    RemarkColumn(String),
    WrongCount { count: usize, listed: usize },
    JsonEntryWithoutWord(usize),
    JsonUnnamedList(String),
}

impl fmt::Display for ListNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftOut(text) => write!(f, "{} is not read as a word", quote(text)),
            Self::FoundButLeftOut(text) => write!(f, "{} lies in the grid, but is not read as a word", quote(text)),
            Self::UnshownWords(first, second) => {
                write!(f, "the file has {} and {}, which lie in the grid, ", quote(first), quote(second))?;
                f.write_str("in a script or a field that is not read as its list; give the list with --words")
            }
            Self::ListedApart(text) => {
                write!(f, "{} stands apart from the list and is not in the grid, but is read as a word", quote(text))
            }
            Self::FoundApart(text) => write!(f, "{} stands apart from the list, but is read as a word", quote(text)),
            Self::OnlyInKey(text) => {
                write!(f, "{} is in the answer key and not on the list, but is read as a word", quote(text))
            }
            Self::MayBeHeading(text) => {
                write!(f, "{} is not in the grid and may be a heading, but is read as a word", quote(text))
            }
            Self::MayEndInput(text) => write!(f, "{} may only mark the list's end, but is read as a word", quote(text)),
            Self::UnlikeList(text) => {
                write!(f, "{} is not in the grid and is set unlike the list, but is read as a word", quote(text))
            }
            Self::Unfounded { first, found } => {
                let found = found.as_ref().map_or("none of it".into(), |word| format!("only {}", quote(word)));
                write!(
                    f,
                    "the text from {} on is read as the list, though {found} lies on a line of the grid",
                    quote(first)
                )
            }
            Self::AbsentSection(text) => {
                write!(
                    f,
                    "{} and the rest under its heading are not in the grid, and are not read as words",
                    quote(text)
                )
            }
            Self::AbsentLine(text) => {
                write!(f, "the line with {} is read as part of the list, though none of it is in the grid", quote(text))
            }
            Self::RepeatedRows(text) => {
                write!(f, "the lines from {} on repeat the grid's rows, but are read as words", quote(text))
            }
            Self::Doubled => f.write_str("most words from here on are given twice, and are read twice"),
            Self::InOtherPuzzle { word, puzzle } => {
                write!(f, "{} is read as a word of this puzzle, but may be one of puzzle {puzzle}", quote(word))
            }
            Self::NoListUnlikeOthers => f.write_str("no list is read for this grid, though others have one"),
            Self::RepeatedOnSharedPage(text) => {
                write!(f, "{} is read twice for this puzzle, and one may be another puzzle's", quote(text))
            }
            Self::SameAsPuzzle(number) => {
                write!(f, "this has the grid and list of puzzle {number} and may be its key, but is read as a puzzle")
            }
            Self::MoreDoubts => f.write_str("more of the text is in doubt: see `show --explain`"),
            Self::PartedPhrase(text) => {
                write!(f, "{} is read as separate words; backquotes keep a phrase whole", quote(text))
            }
            Self::JoinedLines(text) => {
                write!(f, "{} is on two lines and not in the grid, and is read as one entry", quote(text))
            }
            Self::DecoratedWords { entry, word } => {
                write!(f, "{} and the like are read whole, though only {} lies in the grid", quote(entry), quote(word))
            }
            Self::RemarkColumn(text) => {
                write!(f, "{} stands beside the words, and its column is not read as words", quote(text))
            }
            Self::WrongCount { count, listed } => {
                write!(f, "this counts {}, but the list has {listed}", counted(*count, "word"))
            }
            Self::JsonUnnamedList(text) => {
                write!(f, "no field is named as the list, so {} and the texts like it are read as words", quote(text))
            }
            Self::JsonEntryWithoutWord(number) => write!(f, "entry {number} of the list has no word, and is left out"),
        }
    }
}
