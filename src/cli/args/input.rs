//! The options that say what to read, and those of `show`.

use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;

use super::rules::PuzzleRules;
use super::{OutputOptions, Report, Selection};

#[derive(Args, Default)]
pub(in crate::cli) struct Source {
    /// The grid itself instead of a file, its rows parted by spaces, commas or slashes
    #[arg(long, value_name = "ROWS")]
    pub grid: Option<String>,
    /// Of a file with several puzzles, only the Nth, or several as in 3-7,9
    #[arg(long, value_name = "N")]
    pub puzzle: Option<Selection>,
    /// The encoding of text files, such as windows-1251 or shift_jis, instead of a guess
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("it must name an encoding, such as utf-8, windows-1250, windows-1251, iso-8859-7 or shift_jis")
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
    /// Print each piece of the input instead, with the role that it was given and the evidence
    #[arg(long, conflicts_with_all = ["format", "words"])]
    pub explain: bool,
    #[command(flatten)]
    pub output: OutputOptions,
}
