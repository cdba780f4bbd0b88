//! The command line's definitions, from which `--help`, the completions and the man page are all made.

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};

use crate::{Direction, Rules};

const OVERVIEW: &str = "\
Examples:
  wordsearch solve worksheet.pdf              every word on the puzzle's list
  wordsearch solve photo.jpg -o solved.png    the same, drawn on the photo
  wordsearch find puzzle.txt OTTER            one word
  wordsearch check chapter*.txt               proof a book
  wordsearch words --boggle --grid 'pers latg sine ters'

Exit status: 0 all found, 1 a word is absent, 2 an error, 3 a time limit came first.";

/// Solves and proofs word search puzzles: typed grids, worksheets, spreadsheets, PDFs and photos
#[derive(Parser)]
#[command(name = "wordsearch", version, after_help = OVERVIEW, max_term_width = 110)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find where words lie on a straight line, in any of 8 directions
    #[command(after_help = "\
Examples:
  wordsearch find puzzle.txt OTTER HERON
  wordsearch find puzzle.txt -i 'ice cream' --directions E,S
  cat puzzle.txt | wordsearch find OTTER
  wordsearch find puzzle.txt                  light words up as you type")]
    Find(Find),
    /// Find how words wind through adjacent cells
    #[command(
        name = "path",
        after_help = "\
Examples:
  wordsearch path puzzle.txt banana -i --reuse
  wordsearch path --grid 'ABCE SFCS ADEE' ABCCED --neighbors 4 -q
  wordsearch path puzzle.txt HELLO --all -c"
    )]
    Path(Path),
    /// Find every word on the puzzle's own list
    #[command(after_help = "\
Examples:
  wordsearch solve worksheet.txt
  wordsearch solve grid.csv --words list.txt
  wordsearch solve worksheet.txt --hint       only where each word starts
  wordsearch solve chapter*.txt -o keys.pdf   an answer key, a page a puzzle
  wordsearch solve photo.jpg -o solved.png")]
    Solve(Solve),
    /// Say what is wrong with a puzzle, before it is printed
    #[command(after_help = "\
Examples:
  wordsearch check book.pdf
  wordsearch check chapter*.txt --avoid rude.txt --directions E,SE,S

Exit status: 0 no findings, 1 findings, 2 an error, 3 a time limit came first.")]
    Check(Check),
    /// Find every dictionary word in the grid
    #[command(after_help = "\
Examples:
  wordsearch words puzzle.txt --min-length 5
  wordsearch words puzzle.txt --dictionary /usr/share/dict/spanish
  wordsearch words --boggle --grid 'pers latg sine ters'
  wordsearch words --boggle --boards boards.txt > scores.tsv")]
    Words(Words),
    /// Print the puzzle as it was read, in the plain format
    #[command(after_help = "\
Examples:
  wordsearch show photo.jpg > puzzle.txt      to correct a letter by hand
  wordsearch show puzzle.txt -o puzzle.pdf    the unsolved puzzle, to print")]
    Show(Show),
    /// Print a completion script for a shell
    #[command(after_help = "\
Example:
  wordsearch completions bash > ~/.local/share/bash-completion/completions/wordsearch")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "\
Example:
  wordsearch man > ~/.local/share/man/man1/wordsearch.1")]
    Man,
}

#[derive(Args)]
pub(super) struct Find {
    #[command(flatten)]
    pub query: Query,
    #[command(flatten)]
    pub lines: LineRules,
    /// Show only where each word starts
    #[arg(long)]
    pub hint: bool,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Args)]
pub(super) struct Path {
    #[command(flatten)]
    pub query: Query,
    #[command(flatten)]
    pub paths: PathRules,
    /// Every path, instead of the first; -c and -m imply it
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub report: Report,
}

// What `find` and `path` share.
#[derive(Args)]
pub(super) struct Query {
    /// The puzzle (a file, or - for standard input, which is also the default), then the words. With no word,
    /// they are asked for, or read from standard input
    #[arg(value_name = "PUZZLE|WORD", value_hint = ValueHint::FilePath)]
    pub operands: Vec<OsString>,
    /// Words, whatever they look like
    #[arg(last = true, value_name = "WORD")]
    pub literal_words: Vec<String>,
    #[command(flatten)]
    pub source: Source,
    /// Also look for the words in this file
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// Stop after N matches of a word
    #[arg(short, long, value_name = "N", value_parser = from_one::<NonZeroU64>)]
    pub max_count: Option<NonZeroU64>,
    /// Fold case, so that a matches A
    #[arg(short = 'i', long, help_heading = "Rules")]
    pub case_insensitive: bool,
    #[command(flatten)]
    pub common: CommonRules,
}

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub batch: Batch,
    /// Show only where each word starts
    #[arg(long)]
    pub hint: bool,
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub batch: Batch,
    /// Words that must not turn up in the grid, in any direction, unless inside a listed word
    #[arg(long, value_name = "FILE")]
    pub avoid: Option<PathBuf>,
}

// What `solve` and `check` share.
#[derive(Args)]
pub(super) struct Batch {
    /// Files, or - for standard input, which is also the default
    #[arg(value_name = "PUZZLE", conflicts_with = "grid")]
    pub puzzles: Vec<PathBuf>,
    #[command(flatten)]
    pub source: Source,
    /// Use the words in this file instead of the puzzle's own list
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    #[command(flatten)]
    pub rules: PuzzleRules,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Args)]
pub(super) struct Words {
    /// A file, or - for standard input, which is also the default
    #[arg(value_name = "PUZZLE", conflicts_with = "grid")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub source: Source,
    /// A word list in any language, instead of the built-in English one
    #[arg(long, value_name = "FILE")]
    pub dictionary: Option<PathBuf>,
    /// The fewest letters that a word may have [default: 4 on lines, 3 on paths]
    #[arg(long, value_name = "N")]
    pub min_length: Option<usize>,
    /// Play Boggle: --paths, a Q cell reads QU, and words are scored
    #[arg(long, conflicts_with = "directions")]
    pub boggle: bool,
    /// Score one board a line (- for standard input), printing BOARD, WORDS and SCORE for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "grid", "puzzle", "count"])]
    pub boards: Option<PathBuf>,
    #[command(flatten)]
    pub rules: PuzzleRules,
    #[command(flatten)]
    pub report: Report,
}

#[derive(Args)]
pub(super) struct Show {
    /// A file, or - for standard input, which is also the default
    #[arg(value_name = "PUZZLE", conflicts_with = "grid")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub source: Source,
    /// Show the words in this file instead of the puzzle's own list
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputOptions,
}

#[derive(Args)]
pub(super) struct Source {
    /// The grid itself instead of a file, its rows parted by spaces, commas or slashes
    #[arg(long, value_name = "ROWS")]
    pub grid: Option<String>,
    /// Of a file with several puzzles, only the Nth
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroUsize>)]
    pub puzzle: Option<NonZeroUsize>,
}

#[derive(Args)]
pub(super) struct CommonRules {
    /// Let É and E match each other
    #[arg(long, help_heading = "Rules")]
    ignore_accents: bool,
    /// Let opposite edges touch
    #[arg(long, help_heading = "Rules")]
    wrap: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Args)]
pub(super) struct LineRules {
    /// Only these compass directions, such as E,SE,S [default: all 8]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = direction, help_heading = "Rules")]
    directions: Vec<Direction>,
}

#[derive(Args)]
pub(super) struct PathRules {
    /// How many neighbours a cell has on a path: 4 leaves out the diagonals [default: 8]
    #[arg(long, alias = "neighbours", value_name = "4|8", value_parser = ["4", "8"], hide_possible_values = true)]
    #[arg(help_heading = "Rules")]
    neighbors: Option<String>,
    /// Let a path visit a cell again, though never twice running
    #[arg(long, help_heading = "Rules")]
    reuse: bool,
    /// Leave a word undecided after looking for its paths this long; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Rules")]
    time_limit: Duration,
}

// The rules of `solve`, `check` and `words`.
#[derive(Args)]
pub(super) struct PuzzleRules {
    /// Tell case apart
    #[arg(long, overrides_with = "case_insensitive", help_heading = "Rules")]
    case_sensitive: bool,
    /// Fold case, as is the default here
    #[arg(short = 'i', long, help_heading = "Rules")]
    case_insensitive: bool,
    #[command(flatten)]
    pub common: CommonRules,
    #[command(flatten)]
    lines: LineRules,
    /// Look along paths of adjacent cells instead of straight lines
    #[arg(long, conflicts_with = "directions", help_heading = "Rules")]
    paths: bool,
    #[command(flatten)]
    path_rules: PathRules,
}

#[derive(Args)]
pub(super) struct Report {
    #[command(flatten)]
    pub output: OutputOptions,
    /// Print only how many: matches of each word, findings for check, different words for words
    #[arg(short, long, help_heading = "Output")]
    pub count: bool,
}

#[derive(Args)]
pub(super) struct OutputOptions {
    /// [default: text, or what the extension of -o says]
    #[arg(long, help_heading = "Output")]
    pub format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// The page size of svg and pdf
    #[arg(long, default_value = "a4", ignore_case = true, help_heading = "Output")]
    pub paper: Paper,
    /// When to use colour; auto colours a terminal only, and honours NO_COLOR
    #[arg(long, alias = "colour", value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    pub color: ColorChoice,
    /// Print nothing; the exit status has the answer
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    List,
    Json,
    Svg,
    Pdf,
    Png,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Paper {
    A4,
    Letter,
}

fn direction(name: &str) -> Result<Direction, &'static str> {
    let named = Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(name.trim()));
    named.ok_or("the directions are N, NE, E, SE, S, SW, W and NW")
}

fn seconds(number: &str) -> Result<Duration, &'static str> {
    let seconds = number.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, such as 10 or 0.5")
}

fn from_one<N: std::str::FromStr>(text: &str) -> Result<N, &'static str> {
    text.parse().map_err(|_| "it must be a whole number, at least 1")
}

impl CommonRules {
    /// Also sizes the thread pool, which otherwise starts only when work first needs it.
    pub fn apply(&self, rules: Rules) -> Result<Rules> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).use_current_thread().build_global()?;
        }
        Ok(rules.ignore_accents(self.ignore_accents).wrap(self.wrap))
    }
}

impl LineRules {
    pub fn rules(&self) -> Rules {
        Rules::lines().directions(if self.directions.is_empty() { &Direction::ALL } else { &self.directions })
    }
}

impl PathRules {
    pub fn rules(&self) -> Rules {
        let time_limit = Some(self.time_limit).filter(|limit| !limit.is_zero());
        Rules::paths().diagonals(self.neighbors.as_deref() != Some("4")).reuse(self.reuse).time_limit(time_limit)
    }
}

impl PuzzleRules {
    pub fn rules(&self, boggle: bool) -> Result<Rules> {
        let paths = self.paths || boggle;
        ensure!(paths || !self.path_rules.reuse, "--reuse is a rule for paths; add --paths");
        ensure!(paths || self.path_rules.neighbors.is_none(), "--neighbors is a rule for paths; add --paths");
        let rules = if paths { self.path_rules.rules() } else { self.lines.rules() };
        self.common.apply(Rules { q_is_qu: boggle, ..rules.case_insensitive(!self.case_sensitive) })
    }
}
