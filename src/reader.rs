//! The way in to the readers of every format.

use std::fmt;

use bytes::Bytes;
use encoding_rs::Encoding;

use crate::parse::reading::Reading;
use crate::parse::{self, Hints};
use crate::{Error, ErrorKind, Puzzle, limits};

/// Reads puzzles from a file's contents, with what you know about it. [`Puzzle::parse_all`] is the short way.
///
/// ```
/// use wordsearch::{Position, Reader};
///
/// let puzzles = Reader::new().encoding("windows-1251")?.read(b"1 3\n\xca\xce\xd2\n")?;
/// assert_eq!(puzzles[0].grid.get(Position::new(0, 0)), Some("К"));
///
/// let boards = Reader::new().boggle(true).read(b"perslatgsineters")?;
/// assert_eq!(boards[0].grid.rows(), 4);
/// # Ok::<(), wordsearch::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Reader<'a>(pub(crate) Hints<'a>);

impl<'a> Reader<'a> {
    /// A reader that goes by the contents alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the encoding of a text by its [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels), so that
    /// it is not guessed. A byte order mark still comes first.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unsupported`] if no encoding has that label.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let unknown = || ErrorKind::Unsupported.error(format!("there is no encoding called {label}"));
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(unknown)?;
        Ok(Self(Hints { encoding: Some(encoding), ..self.0 }))
    }

    /// Gives each puzzle these words in place of its own list. They also help to tell where the grid is, and to settle
    /// a picture's doubtful letters.
    #[must_use]
    pub fn words(self, words: &'a [String]) -> Self {
        Self(Hints { words, replaces_list: true, ..self.0 })
    }

    /// Whether the input is a Boggle board: one line of letters folds into a square, and dice may lie any way up.
    #[must_use]
    pub fn boggle(self, square: bool) -> Self {
        Self(Hints { square, ..self.0 })
    }

    /// Every puzzle in a file's contents, at least one.
    ///
    /// # Errors
    ///
    /// As for [`Puzzle::parse_all`].
    pub fn read(&self, contents: &[u8]) -> Result<Vec<Puzzle>, Error> {
        limits::check_input(contents.len() as u64)?;
        let reading = self.read_all(Bytes::copy_from_slice(contents))?;
        let mut puzzles: Vec<Puzzle> = reading.puzzles.into_iter().map(|read| read.puzzle).collect();
        if self.0.replaces_list {
            puzzles.iter_mut().for_each(|puzzle| puzzle.words = self.0.words.to_vec());
        }
        Ok(puzzles)
    }

    /// The puzzles with their own lists, and all else that the file holds.
    pub(crate) fn read_all(&self, contents: Bytes) -> Result<Reading, Error> {
        let words = &self.0.words[..self.0.words.len().min(parse::MOST_HINT_WORDS)];
        let reading = parse::read(contents, &Hints { words, ..self.0 })?;
        reading.puzzles.iter().flat_map(|read| &read.puzzle.words).try_for_each(|word| limits::check_word(word))?;
        Ok(reading)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Hints { encoding, words, square, .. } = self.0;
        let encoding = encoding.map(Encoding::name);
        f.debug_struct("Reader").field("encoding", &encoding).field("words", &words).field("boggle", &square).finish()
    }
}
