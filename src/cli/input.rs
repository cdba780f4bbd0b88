//! Gets puzzles and words from wherever the command line says they are.

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;
use encoding_rs::Encoding;

use super::args::Source;
use super::files;
use crate::parse::explain::Explained;
use crate::parse::note::Note;
use crate::parse::reading::{AnswerKey, ReadPuzzle, Reading};
use crate::parse::{self, Hints, MOST_HINT_WORDS, WordList};
use crate::{Position, Puzzle, Reader, limits};

/// A shorter PDF is read before a progress bar could be.
const PAGES_FOR_PROGRESS: usize = 5;

/// A puzzle, and where it came from.
pub(super) struct Loaded {
    /// What output calls it: the file's name as given or `-`, then `#2` for a file's second puzzle.
    pub name: String,
    /// Its place among the puzzles of its file, counted from 1.
    pub number: usize,
    pub puzzle: Puzzle,
    /// The cells that are marked as an answer key's are.
    pub marked: Vec<Position>,
    pub is_headed_as_key: bool,
    #[cfg(feature = "scan")]
    pub picture: Option<crate::parse::formats::Picture>,
}

impl Loaded {
    fn new(read: ReadPuzzle, name: String, number: usize) -> Self {
        Self {
            name,
            number,
            puzzle: read.puzzle,
            marked: read.marked,
            is_headed_as_key: read.is_headed_as_key,
            #[cfg(feature = "scan")]
            picture: read.picture,
        }
    }

    /// What messages call it.
    pub fn label(&self) -> &str {
        if self.name == "-" { "the puzzle" } else { &self.name }
    }
}

impl From<Puzzle> for Loaded {
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle.into(), String::new(), 1)
    }
}

/// All that a file holds, whatever `--puzzle` says. The fields are those of a [`Reading`].
pub(super) struct LoadedFile {
    pub puzzles: Vec<Loaded>,
    pub keys: Vec<AnswerKey>,
    pub pages: Option<usize>,
    pub unread: Vec<Note>,
}

/// A file of words: a puzzle's list, or a dictionary.
pub(super) struct WordFile {
    path: PathBuf,
    contents: Bytes,
    encoding: Option<&'static Encoding>,
    list: OnceLock<Result<WordList, crate::Error>>,
}

impl WordFile {
    pub fn read(path: &Path, source: &Source) -> Result<Self> {
        Ok(Self { path: path.into(), contents: files::read(path)?, encoding: source.encoding, list: OnceLock::new() })
    }

    /// The text of a dictionary.
    pub fn text(&self) -> Result<Cow<'_, str>> {
        let decoded = parse::decode_as(&self.contents, self.encoding).with_context(|| files::label(&self.path))?;
        if let Some(note) = decoded.note {
            eprintln!("note: {}: {note}", crate::render::printable(&files::label(&self.path)));
        }
        Ok(decoded.text)
    }

    /// The entries of `text`, which must be this file's, as a dictionary has them.
    pub fn entries<'t>(&self, text: &'t str) -> Result<Vec<Cow<'t, str>>> {
        self.checked(parse::dictionary(text))
    }

    fn list(&self) -> Result<&WordList> {
        let hints = Hints { encoding: self.encoding, ..Hints::default() };
        let list = self.list.get_or_init(|| WordList::read(&self.contents, &hints));
        list.as_ref().map_err(Clone::clone).with_context(|| files::label(&self.path))
    }

    /// The list, read anew for each grid. Doubts in reading it join the puzzle's notes.
    pub fn words_for(&self, puzzle: &mut Puzzle) -> Result<Vec<String>> {
        let (words, notes) = self.list()?.words_for(&puzzle.grid);
        puzzle.notes.extend(notes.iter().map(|note| format!("{}: {note}", files::label(&self.path))));
        self.checked(Ok(words))
    }

    /// The first words of the list.
    pub fn sample(&self) -> Result<Vec<String>> {
        Ok(self.list()?.sample(MOST_HINT_WORDS))
    }

    fn checked<W: AsRef<str>>(&self, words: Result<Vec<W>, crate::Error>) -> Result<Vec<W>> {
        let check = || {
            let words = words?;
            ensure!(!words.is_empty(), "it holds no words");
            words.iter().try_for_each(|word| limits::check_word(word.as_ref()))?;
            Ok(words)
        };
        check().with_context(|| files::label(&self.path))
    }
}

/// How to get puzzles: from `--grid`, from a file, or else from standard input.
pub(super) struct Loader<'a> {
    pub source: &'a Source,
    /// Words that are thought to be in the grid.
    pub evidence: &'a [String],
    /// Whether `evidence` takes the place of the puzzle's own list.
    pub replaces_list: bool,
    pub boggle: bool,
}

impl<'a> Loader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, evidence: &[], replaces_list: false, boggle: false }
    }

    pub fn file(&self, file: Option<&Path>) -> Result<LoadedFile> {
        let (label, contents) = (self.label(file), self.contents(file)?);
        let bar = OnceLock::new();
        let progress = |done: usize, pages: usize| {
            if pages >= PAGES_FOR_PROGRESS {
                let new = || super::output::progress_bar(Some(pages as u64), "reading page {pos} of {len} {wide_bar}");
                bar.get_or_init(new).set_position(done as u64);
            }
        };
        let reading = Reader(Hints { progress: Some(&progress), ..self.hints() }).read_all(contents);
        let Reading { puzzles, keys, pages, unread } = reading.context(label)?;

        let path = file.unwrap_or(Path::new("-")).to_string_lossy();
        let name = |number| if number > 1 { format!("{path}#{number}") } else { path.to_string() };
        let puzzles = puzzles.into_iter().zip(1..).map(|(read, number)| Loaded::new(read, name(number), number));
        Ok(LoadedFile { puzzles: puzzles.collect(), keys, pages, unread })
    }

    /// The puzzles that `--puzzle` picks.
    pub fn all(&self, file: Option<&Path>) -> Result<Vec<Loaded>> {
        let puzzles = self.file(file)?.puzzles;
        let Some(selection) = &self.source.puzzle else { return Ok(puzzles) };
        selection.pick(puzzles).with_context(|| self.label(file))
    }

    pub fn one(&self, file: Option<&Path>) -> Result<Loaded> {
        let mut puzzles = self.all(file)?;
        ensure!(
            puzzles.len() == 1,
            "{}: it holds {} puzzles; pick one with --puzzle N",
            self.label(file),
            puzzles.len()
        );
        Ok(puzzles.remove(0))
    }

    /// Each piece of the input with its role, or `None` if its format leaves nothing to decide.
    pub fn explain(&self, file: Option<&Path>) -> Result<Option<Vec<Explained>>> {
        parse::explain(&self.contents(file)?, &self.hints()).with_context(|| self.label(file))
    }

    pub fn label(&self, file: Option<&Path>) -> String {
        if self.source.grid.is_some() { "--grid".into() } else { files::label(file.unwrap_or(Path::new("-"))) }
    }

    fn contents(&self, file: Option<&Path>) -> Result<Bytes> {
        match &self.source.grid {
            Some(grid) => Ok(grid.clone().into()),
            None if file.is_none() && io::stdin().is_terminal() => {
                bail!("no puzzle was given: name a file, pipe one in, or use --grid \"cat xox xxw\"")
            }
            None => files::read(file.unwrap_or(Path::new("-"))),
        }
    }

    fn hints(&self) -> Hints<'_> {
        Hints {
            words: &self.evidence[..self.evidence.len().min(MOST_HINT_WORDS)],
            replaces_list: self.replaces_list,
            inline: self.source.grid.is_some(),
            square: self.boggle,
            encoding: self.source.encoding.filter(|_| self.source.grid.is_none()),
            progress: None,
        }
    }
}

/// Standard input can be read only once.
pub(super) fn check_stdin_has_one_use(paths: &[&Path]) -> Result<()> {
    ensure!(
        paths.iter().filter(|path| files::is_stdin(path)).count() <= 1,
        "standard input can be only one of the inputs; name a file for the other"
    );
    Ok(())
}
