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
}
