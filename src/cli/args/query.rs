//! The options of `find` and `path`.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::rules::{CommonRules, LineRules, PathRules};
use super::{Report, Source, from_one};

#[derive(Args)]
pub(in crate::cli) struct Find {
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
pub(in crate::cli) struct Path {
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
pub(in crate::cli) struct Query {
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
    #[arg(long, help_heading = "Rules")]
    #[arg(help = "Let ?, _ and . in a word stand for any one cell, and [AEIOU] for one of those")]
    pub pattern: bool,
    #[command(flatten)]
    pub common: CommonRules,
}
