//! The options of `words`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::rules::PuzzleRules;
use super::{Report, Source, from_one};

#[derive(Args)]
pub(in crate::cli) struct Words {
    /// A file, or - for standard input, which is also the default
    #[arg(value_name = "PUZZLE", conflicts_with = "grid")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub source: Source,
    /// A word list in any language, instead of the built-in English one
    #[arg(long, value_name = "FILE")]
    pub dictionary: Option<PathBuf>,
    /// The fewest letters that a word may have [default: 4 on lines and in Strands, 3 on paths]
    #[arg(long, value_name = "N")]
    pub min_length: Option<usize>,
    /// Play Boggle: --paths, a Q cell reads QU, and words are scored
    #[arg(long, conflicts_with = "directions")]
    pub boggle: bool,
    /// Score one board a line (- for standard input), printing BOARD, WORDS and SCORE for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "grid", "puzzle", "count"])]
    pub boards: Option<PathBuf>,
    #[command(flatten)]
    pub game: Strands,
    #[command(flatten)]
    pub rules: PuzzleRules,
    #[command(flatten)]
    pub report: Report,
}

// `--strands`, and what its player knows.
#[derive(Args)]
pub(in crate::cli) struct Strands {
    /// Play Strands: guess the words that cover the grid, one of them a spangram that touches opposite sides
    #[arg(long, conflicts_with_all = ["boggle", "boards", "directions", "reuse", "wrap"], help_heading = "Strands")]
    pub strands: bool,
    /// How many theme words there are, the spangram included, as the game says
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroUsize>)]
    #[arg(requires = "strands", help_heading = "Strands")]
    pub theme_words: Option<NonZeroUsize>,
    /// A word that the game has accepted; repeat the option, or part words by commas
    #[arg(long, value_name = "WORD", value_delimiter = ',', requires = "strands", help_heading = "Strands")]
    pub with: Vec<String>,
    /// A word that the game has refused
    #[arg(long, value_name = "WORD", value_delimiter = ',', requires = "strands", help_heading = "Strands")]
    pub without: Vec<String>,
    /// The spangram, once the game has accepted it
    #[arg(long, value_name = "WORD", requires = "strands", help_heading = "Strands")]
    pub spangram: Option<String>,
    /// Show only where each word starts
    #[arg(long, requires = "strands", help_heading = "Strands")]
    pub hint: bool,
}
