//! The options of `solve`.

use clap::Args;

use super::Batch;

#[derive(Args)]
pub(in crate::cli) struct Solve {
    #[command(flatten)]
    pub batch: Batch,
    /// Show only where each word starts
    #[arg(long)]
    pub hint: bool,
    /// Lay the words on paths that share no cell, as in Strands and fill-word puzzles; implies --paths
    #[arg(long, conflicts_with_all = ["directions", "reuse"])]
    pub cover: bool,
}
