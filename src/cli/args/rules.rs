//! The options that say where a word may lie, and how letters compare.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use crate::{Direction, Rules};

#[derive(Args)]
pub(in crate::cli) struct CommonRules {
    /// Let É and E match each other
    #[arg(long, help_heading = "Rules")]
    ignore_accents: bool,
    /// Let opposite edges touch
    #[arg(long, help_heading = "Rules")]
    wrap: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Args)]
pub(in crate::cli) struct LineRules {
    /// Only these compass directions, such as E,SE,S [default: all 8]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = direction, help_heading = "Rules")]
    directions: Vec<Direction>,
}

#[derive(Args)]
pub(in crate::cli) struct PathRules {
    /// How many neighbours a cell has on a path: 4 leaves out the diagonals [default: 8]
    #[arg(long, alias = "neighbours", value_name = "4|8", value_parser = ["4", "8"], hide_possible_values = true)]
    #[arg(help_heading = "Rules")]
    neighbors: Option<String>,
    /// Let a path visit a cell again, though never twice running
    #[arg(long, help_heading = "Rules")]
    reuse: bool,
    /// Leave a word undecided after looking for its paths this long; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Rules")]
    time_limit: Duration,
}

// The rules of `solve`, `check` and `words`.
#[derive(Args)]
pub(in crate::cli) struct PuzzleRules {
    /// Tell case apart
    #[arg(long, overrides_with = "case_insensitive", help_heading = "Rules")]
    case_sensitive: bool,
    /// Fold case, as is the default here
    #[arg(short = 'i', long, help_heading = "Rules")]
    case_insensitive: bool,
    #[command(flatten)]
    pub common: CommonRules,
    #[command(flatten)]
    lines: LineRules,
    /// Look along paths of adjacent cells instead of straight lines
    #[arg(long, conflicts_with = "directions", help_heading = "Rules")]
    paths: bool,
    #[command(flatten)]
    path_rules: PathRules,
}

fn direction(name: &str) -> Result<Direction, &'static str> {
    let named = Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(name.trim()));
    named.ok_or("the directions are N, NE, E, SE, S, SW, W and NW")
}

fn seconds(number: &str) -> Result<Duration, &'static str> {
    let seconds = number.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("it must be a number of seconds, such as 10 or 0.5")
}

impl CommonRules {
    /// Also sizes the thread pool, which otherwise starts only when work first needs it.
    pub fn apply(&self, rules: Rules) -> Result<Rules> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).use_current_thread().build_global()?;
        }
        Ok(rules.ignore_accents(self.ignore_accents).wrap(self.wrap))
    }
}

impl LineRules {
    pub fn rules(&self) -> Rules {
        Rules::lines().directions(if self.directions.is_empty() { &Direction::ALL } else { &self.directions })
    }
}

impl PathRules {
    pub fn rules(&self) -> Rules {
        let time_limit = Some(self.time_limit).filter(|limit| !limit.is_zero());
        Rules::paths().diagonals(self.neighbors.as_deref() != Some("4")).reuse(self.reuse).time_limit(time_limit)
    }
}

impl PuzzleRules {
    pub fn rules(&self, boggle: bool) -> Result<Rules> {
        let paths = self.paths || boggle;
        ensure!(paths || !self.path_rules.reuse, "--reuse is a rule for paths; add --paths");
        ensure!(paths || self.path_rules.neighbors.is_none(), "--neighbors is a rule for paths; add --paths");
        let rules = if paths { self.path_rules.rules() } else { self.lines.rules() };
        self.common.apply(rules.case_insensitive(!self.case_sensitive).q_is_qu(boggle))
    }

    /// As with `--paths`, for the options that imply it.
    pub fn on_paths(&self) -> Result<Rules> {
        Ok(Rules { q_is_qu: false, ..self.rules(true)? })
    }
}
