//! What every reader hands over, whatever the input looked like.

use std::str::FromStr;

use crate::search::Solver;
use crate::{Error, Grid, Reader, Rules, Solution, review};

/// A grid, and what was written around it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The heading above the grid, if there is one.
    pub title: Option<String>,
    /// The page that the grid is on, counted from 1, if it was read from a PDF.
    pub page: Option<usize>,
    /// The letters.
    pub grid: Grid,
    /// The words to find, as written and in order, repeats included. Empty if there is no list.
    pub words: Vec<String>,
    /// What a person should know about the reading: each repair and each doubt, a sentence each.
    pub notes: Vec<String>,
    /// The length of each word of a hidden message, where the sheet has blanks to write it in.
    pub(crate) message_blanks: Vec<usize>,
}

impl Puzzle {
    /// A puzzle of your own, with no title.
    pub fn new(grid: Grid, words: Vec<String>) -> Self {
        Self { title: None, page: None, grid, words, notes: Vec::new(), message_blanks: Vec::new() }
    }

    /// Every puzzle in a file's contents, at least one. The format is told from the contents: text in any common layout
    /// and encoding, JSON, a web page, a spreadsheet, a document and, with the `scan` feature, a PDF or a picture.
    ///
    /// Where the reading is in doubt, [`notes`](Self::notes) says so. A [`Reader`] takes options.
    ///
    /// ```
    /// let puzzles = wordsearch::Puzzle::parse_all(b"2 3\r\nC,A,T\r\nX,Y,Z\r\n")?;
    /// assert_eq!(puzzles[0].grid.columns(), 3);
    ///
    /// let error = wordsearch::Puzzle::parse_all(b"3\nC A T\nX Y\nD O G\n").unwrap_err();
    /// assert_eq!(error.line(), Some(3));
    /// # Ok::<(), wordsearch::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no puzzle that can be read, with any [`ErrorKind`](crate::ErrorKind).
    pub fn parse_all(contents: &[u8]) -> Result<Vec<Self>, Error> {
        Reader::new().read(contents)
    }

    /// Looks for the puzzle's own words, as the `solve` command does.
    ///
    /// Beyond what [`search()`](crate::search()) does, a word that is listed twice is answered once, the
    /// [makers' spellings](Rules::makers_spellings) are tried, an absent word gets its [near misses](Rules::near_misses),
    /// and an entry with blanks or a length gets [suggestions](crate::Answer::is_suggestion). Case is as the rules say.
    pub fn solve(&self, rules: &Rules) -> Solution {
        let (words, _) = review::distinct(&self.words, rules);
        Solver::for_list(&self.grid, &rules.near_misses(true)).solve(&words)
    }
}

/// Reads text that holds exactly one puzzle.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[Self; 1]>::try_from(Self::parse_all(text.as_bytes())?) {
            Ok([puzzle]) => Ok(puzzle),
            Err(puzzles) => Err(Error::new(format!("there are {} puzzles, not one", puzzles.len()))),
        }
    }
}
