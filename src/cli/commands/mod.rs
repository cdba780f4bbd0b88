//! The commands: each loads its input, searches, and hands the results to a renderer.

mod answer;
mod batch;
mod boards;
mod check;
mod query;
mod show;
mod solve;
mod words;

use std::path::{Path, PathBuf};

use super::args::Source;
pub(super) use answer::Search;
pub(super) use check::check;
pub(super) use query::{find, path};
pub(super) use show::show;
pub(super) use solve::solve;
pub(super) use words::words;

/// Everything that a command reads, with `-` for standard input.
fn inputs<'a>(
    source: &Source,
    puzzles: &'a [PathBuf],
    others: impl IntoIterator<Item = &'a Option<PathBuf>>,
) -> Vec<&'a Path> {
    let stdin = (puzzles.is_empty() && source.grid.is_none()).then_some(Path::new("-"));
    puzzles.iter().chain(others.into_iter().flatten()).map(PathBuf::as_path).chain(stdin).collect()
}
