//! Gets puzzles and words from wherever the command line says they are.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytes::Bytes;

use super::args::Source;
use super::files;
use crate::parse::{self, Hints};
use crate::{Puzzle, limits};

/// So many words are evidence enough for how a puzzle is laid out.
const MOST_HINT_WORDS: usize = 300;

/// A puzzle, and where it came from.
pub(super) struct Loaded {
    /// What output calls it: the file's name as given or `-`, then `#2` for a file's second puzzle.
    pub name: String,
    pub puzzle: Puzzle,
    #[cfg(feature = "scan")]
    pub picture: Option<crate::parse::formats::Picture>,
}

impl Loaded {
    /// What messages call it.
    pub fn label(&self) -> &str {
        if self.name == "-" { "the puzzle" } else { &self.name }
    }
}

impl From<Puzzle> for Loaded {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            name: String::new(),
            puzzle,
            #[cfg(feature = "scan")]
            picture: None,
        }
    }
}

/// A file of words. It is read anew for each grid, which can tell a phrase from two words.
pub(super) struct WordFile {
    path: PathBuf,
    contents: Bytes,
}

impl WordFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), contents: files::read(path)? })
    }

    pub fn text(&self) -> Result<std::borrow::Cow<'_, str>> {
        parse::decode(&self.contents).with_context(|| files::label(&self.path))
    }

    /// The entries of `text`, which must be this file's, as a dictionary has them.
    pub fn entries<'t>(&self, text: &'t str) -> Result<Vec<std::borrow::Cow<'t, str>>> {
        self.checked(parse::dictionary(text))
    }

    /// Doubts in reading them join the puzzle's notes.
    pub fn words_for(&self, puzzle: &mut Puzzle) -> Result<Vec<String>> {
        let words = parse::word_list(&self.text()?, &puzzle.grid).map(|listing| {
            puzzle.notes.extend(listing.notes.iter().map(|note| format!("{}: {note}", files::label(&self.path))));
            listing.words
        });
        self.checked(words)
    }

    /// The first words, as well as they can be told without a grid.
    pub fn sample(&self) -> Result<Vec<String>> {
        let opening = &self.contents[..self.contents.len().min(1 << 13)];
        let text = parse::decode(opening).or_else(|_| self.text())?;
        let entries = parse::dictionary(&text).unwrap_or_default();
        Ok(entries.into_iter().take(MOST_HINT_WORDS).map(Into::into).collect())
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

/// How to get puzzles.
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

    /// The puzzles in `--grid`, in the file, or else on standard input.
    pub fn all(&self, file: Option<&Path>) -> Result<Vec<Loaded>> {
        let path = file.unwrap_or(Path::new("-"));
        let (label, contents) = match &self.source.grid {
            Some(grid) => ("--grid".into(), Bytes::from(grid.clone())),
            None if file.is_none() && io::stdin().is_terminal() => {
                bail!("no puzzle was given: name a file, pipe one in, or use --grid \"cat xox xxw\"")
            }
            None => (files::label(path), files::read(path)?),
        };
        let mut puzzles = self.read(contents).with_context(|| label.clone())?;
        for (loaded, number) in puzzles.iter_mut().zip(1..) {
            loaded.name =
                path.to_string_lossy().into_owned() + &if number > 1 { format!("#{number}") } else { String::new() };
            loaded.puzzle.words.iter().try_for_each(|word| limits::check_word(word)).with_context(|| label.clone())?;
        }
        let Some(number) = self.source.puzzle else { return Ok(puzzles) };
        ensure!(number.get() <= puzzles.len(), "{label}: there is no puzzle {number}; the last is {}", puzzles.len());
        Ok(vec![puzzles.swap_remove(number.get() - 1)])
    }

    pub fn one(&self, file: Option<&Path>) -> Result<Loaded> {
        let mut puzzles = self.all(file)?;
        let label = files::label(file.unwrap_or(Path::new("-")));
        ensure!(puzzles.len() == 1, "{label}: it holds {} puzzles; pick one with --puzzle N", puzzles.len());
        Ok(puzzles.remove(0))
    }

    fn read(&self, contents: Bytes) -> Result<Vec<Loaded>> {
        if let Some(kind) = Scannable::sniff(&contents) {
            return kind.read(contents, self.replaces_list.then_some(self.evidence));
        }
        let words = &self.evidence[..self.evidence.len().min(MOST_HINT_WORDS)];
        let hints = Hints { words, inline: self.source.grid.is_some(), square: self.boggle };
        Ok(parse::puzzles(contents, &hints)?.into_iter().map(Loaded::from).collect())
    }
}

enum Scannable {
    Pdf,
    Picture,
}

impl Scannable {
    /// Goes by the contents, because a `.png` may be a JPEG and a pipe has no name. Each signature has a byte that
    /// no typed grid has.
    fn sniff(contents: &[u8]) -> Option<Self> {
        let head = &contents[..contents.len().min(1024)];
        let has = |at: usize, signature: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(signature));
        let is_binary = head.iter().take(32).any(|byte| matches!(byte, 0..=8));
        let binary_formats: [(usize, &[u8]); 6] =
            [(8, b"WEBP"), (4, b"ftyp"), (0, b"GIF8"), (0, b"BM"), (0, b"II*\0"), (0, b"MM\0*")];
        if has(0, b"\x89PNG")
            || has(0, b"\xff\xd8\xff")
            || (is_binary && binary_formats.iter().any(|(at, s)| has(*at, s)))
        {
            return Some(Self::Picture);
        }
        memchr::memmem::find(head, b"%PDF-").map(|_| Self::Pdf)
    }

    #[cfg(feature = "scan")]
    fn read(self, contents: Bytes, words: Option<&[String]>) -> Result<Vec<Loaded>> {
        use crate::parse::formats::{Scanned, pdf, picture};
        const PAGES_FOR_PROGRESS: usize = 5;

        let scanned = match self {
            Self::Picture => vec![picture::read(&contents, words)?],
            Self::Pdf => {
                let bar = super::output::progress_bar(None, "reading page {pos} of {len} {wide_bar}");
                pdf::read(contents, words, &|done, pages| {
                    if pages >= PAGES_FOR_PROGRESS {
                        bar.set_length(pages as u64);
                        bar.set_position(done as u64);
                    }
                })?
            }
        };
        Ok(scanned.into_iter().map(|Scanned { puzzle, picture }| Loaded { picture, ..puzzle.into() }).collect())
    }

    #[cfg(not(feature = "scan"))]
    fn read(self, _: Bytes, _: Option<&[String]>) -> Result<Vec<Loaded>> {
        let kind = if matches!(self, Self::Pdf) { "a PDF" } else { "a picture" };
        bail!("it is {kind}, and this program was built without the `scan` feature that reads those")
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
