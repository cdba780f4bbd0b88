//! The options that say where results go, and in what form.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, ValueEnum};

use super::from_one;
use crate::render::key::Paper;

#[derive(Args)]
pub(in crate::cli) struct Report {
    #[command(flatten)]
    pub output: OutputOptions,
    /// Print only how many: matches of each word, findings for check, different words for words
    #[arg(short, long, help_heading = "Output")]
    pub count: bool,
}

#[derive(Args)]
pub(in crate::cli) struct OutputOptions {
    /// [default: text, or what the extension of -o says]
    #[arg(long, help_heading = "Output")]
    pub format: Option<Format>,
    /// Write to this file, whole or not at all
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
    /// The page size of svg and pdf: a3, a4, a5, letter, legal, or any such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4", help_heading = "Output")]
    pub paper: Paper,
    /// So many puzzles or keys on a page of svg and pdf
    #[arg(
        long,
        value_name = "N",
        default_value = "1",
        help_heading = "Output",
        value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|count| count.parse::<usize>())
    )]
    pub per_page: usize,
    /// Number the pages of svg and pdf from N, to follow others
    #[arg(long, value_name = "N", value_parser = from_one::<NonZeroU32>, help_heading = "Output")]
    pub first_page: Option<NonZeroU32>,
    /// When to use colour; auto colours a terminal only, and honours NO_COLOR
    #[arg(long, alias = "colour", value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    pub color: ColorChoice,
    /// Print nothing; the exit status has the answer
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(in crate::cli) enum Format {
    Text,
    List,
    Json,
    Svg,
    Pdf,
    Png,
    #[value(alias = "jpg")]
    Jpeg,
}
