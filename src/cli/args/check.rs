//! The options of `check`.

use std::path::PathBuf;

use clap::Args;

use super::Batch;

#[derive(Args)]
pub(in crate::cli) struct Check {
    #[command(flatten)]
    pub batch: Batch,
    /// Words that must not turn up in the grid, in any direction, unless inside a listed word
    #[arg(long, value_name = "FILE")]
    pub avoid: Option<PathBuf>,
}
