//! The options of `check`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::Batch;
use crate::review::rude;

#[derive(Args)]
pub(in crate::cli) struct Check {
    #[command(flatten)]
    pub batch: Batch,
    /// The inputs are one book: also compare its puzzles with each other and with their answer keys
    #[arg(long)]
    pub book: bool,
    /// Words that must not turn up in the grid, in any direction, unless inside a listed word
    #[arg(long, value_name = "FILE")]
    pub avoid: Option<PathBuf>,
    /// As --avoid, with the built-in rude words of English or of these languages (from Shutterstock's list, CC BY 4.0)
    #[arg(
        long,
        value_name = "LANGUAGE",
        num_args = 0..=1,
        require_equals = true,
        value_delimiter = ',',
        default_missing_value = "en",
        ignore_case = true,
        value_parser = PossibleValuesParser::new(rude::languages())
    )]
    pub rude: Vec<String>,
}
