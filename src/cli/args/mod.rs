//! The command line's definitions, from which `--help`, the completions and the man page are all made.

mod check;
mod input;
mod output;
mod query;
mod rules;
mod selection;
mod solve;
mod words;

use clap::{Parser, Subcommand};

pub(super) use self::check::*;
pub(super) use self::input::*;
pub(super) use self::output::*;
pub(super) use self::query::*;
pub(super) use self::selection::*;
pub(super) use self::solve::*;
pub(super) use self::words::*;

const OVERVIEW: &str = "\
Examples:
  wordsearch solve worksheet.pdf              every word on the puzzle's list
  wordsearch solve photo.jpg -o solved.png    the same, drawn on the photo
  wordsearch find puzzle.txt OTTER            one word
  wordsearch check book.pdf --book            proof a book
  wordsearch words --boggle --grid 'pers latg sine ters'

Exit status: 0 all found, 1 a word is absent, 2 an error, 3 a time limit came first.";

/// Solves and proofs word search puzzles: typed grids, worksheets, spreadsheets, PDFs and photos
#[derive(Parser)]
#[command(name = "wordsearch", version, after_help = OVERVIEW, max_term_width = 110)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Building the options of every command would take as long as solving a small puzzle.
#[derive(Subcommand)]
#[command(defer = true)]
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
  wordsearch solve book.pdf --per-page 4 --paper 6x9in -o solutions.pdf
  wordsearch solve photo.jpg -o solved.png")]
    Solve(Solve),
    /// Say what is wrong with a puzzle, before it is printed
    #[command(after_help = "\
Examples:
  wordsearch check book.pdf --book --rude     with its answer keys
  wordsearch check book.pdf --book -o report.pdf
  wordsearch check chapter*.txt --avoid names.txt --directions E,SE,S

Exit status: 0 no findings, 1 findings, 2 an error, 3 a time limit came first.")]
    Check(Check),
    /// Find every dictionary word in the grid
    #[command(after_help = "\
Examples:
  wordsearch words puzzle.txt --min-length 5
  wordsearch words puzzle.txt --dictionary /usr/share/dict/spanish
  wordsearch words --boggle --grid 'pers latg sine ters'
  wordsearch words --boggle --boards boards.txt > scores.tsv
  wordsearch words --strands board.txt --theme-words 8 --with trout --without route")]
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
    /// Print the licence notices of the word lists, fonts and other data that are built in
    #[command(aliases = ["licences", "licenses"])]
    Notices,
}

fn from_one<N: std::str::FromStr>(text: &str) -> Result<N, &'static str> {
    text.parse().map_err(|_| "it must be a whole number, at least 1")
}
