//! `solve`: every word on a puzzle's own list.

mod cover;

use anyhow::Result;

use super::Search;
use super::batch::{for_each_puzzle, rules};
use crate::cli::Outcome;
use crate::cli::args::Solve;
use crate::review;

pub(in crate::cli) fn solve(Solve { batch, hint, cover }: &Solve) -> Result<Outcome> {
    if *cover {
        return cover::solve(batch, *hint);
    }
    let rules = rules(batch)?;
    let rules = if batch.report.count { rules.max_matches(None) } else { rules };
    for_each_puzzle(batch, &None, |loaded, output| {
        let (words, _) = review::distinct(&loaded.puzzle.words, &rules);
        let search = Search { rules, words: &words, whole_list: true, starts_only: *hint };
        let (outcome, drawing) = search.report(&loaded, output)?;
        if drawing.is_some() {
            output.draw(loaded, drawing, *hint);
        }
        Ok(outcome)
    })
}
