//! The options that say what to read, and those of `show`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::rules::PuzzleRules;
use super::{OutputOptions, Report, from_one};

#[derive(Args)]
pub(in crate::cli) struct Source {
    /// The grid itself instead of a file, its rows parted by spaces, commas or slashes
    #[arg(long, value_name = "ROWS")]
    pub grid: Option<String>,
    /// Of a file with several puzzles, only the Nth
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroUsize>)]
    pub puzzle: Option<NonZeroUsize>,
}

// What `solve` and `check` share.
#[derive(Args)]
pub(in crate::cli) struct Batch {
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
pub(in crate::cli) struct Show {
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
