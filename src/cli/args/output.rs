//! The options that say where results go, and in what form.

use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};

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

#[derive(Clone, Copy, ValueEnum)]
pub(in crate::cli) enum Paper {
    A4,
    Letter,
}
