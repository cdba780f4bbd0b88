//! The options of `words`.

use std::path::PathBuf;

use clap::Args;

use super::rules::PuzzleRules;
use super::{Report, Source};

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
