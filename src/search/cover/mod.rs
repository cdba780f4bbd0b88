//! Covers a grid with words whose paths share no cell.
//!
//! [exact] is the one search: exact cover with costs, which knows nothing of words. [list] puts a puzzle's own list
//! to it, for `solve --cover`, and [strands] a whole dictionary, for `words --strands`. Both get each word's paths
//! from the ordinary solver, through [paths].

mod exact;
mod list;
mod paths;
#[cfg(test)]
mod properties;
pub(crate) mod strands;

use std::time::{Duration, Instant};

pub(crate) use list::{ListCover, Obstacle, Verdict, cover_with_list};

/// Why a search stopped before it had tried everything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cutoff {
    Time,
    /// This word has more paths than there is room for.
    Paths(String),
}

/// When the time limit runs out, if there is one. It holds for a whole cover, not for each word.
#[derive(Clone, Copy)]
struct Deadline(Option<Instant>);

impl Deadline {
    fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    fn time_left(self) -> Option<Duration> {
        self.0.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn check(self) -> Result<(), Cutoff> {
        if self.time_left() == Some(Duration::ZERO) { Err(Cutoff::Time) } else { Ok(()) }
    }
}
