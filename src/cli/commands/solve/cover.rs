//! `solve --cover`: a puzzle's list, on paths that share no cell.

use std::io::{self, Write};

use anyhow::Result;

use crate::cli::Outcome;
use crate::cli::args::Batch;
use crate::cli::commands::batch::for_each_puzzle;
use crate::cli::input::Loaded;
use crate::cli::output::{Mode, Output};
use crate::render::{json, list, text};
use crate::review::{self, Leftover};
use crate::search::cover::{ListCover, Verdict, cover_with_list};

pub(super) fn solve(batch: &Batch, starts_only: bool) -> Result<Outcome> {
    let rules = batch.rules.on_paths()?.makers_spellings(true);
    for_each_puzzle(batch, &None, |loaded, output| {
        let (words, _) = review::distinct(&loaded.puzzle.words, &rules);
        let cover = cover_with_list(&loaded.puzzle.grid, &rules, &words);
        write(&loaded, &cover, starts_only, output)?;
        advise(&loaded, &cover, output)?;
        if output.mode == Mode::Drawing {
            output.draw(loaded, Some(cover.solution), starts_only);
        }
        Ok(match cover.verdict {
            Verdict::Only | Verdict::Several { .. } | Verdict::AtLeastOne(_) => Outcome::Success,
            Verdict::Impossible(_) => Outcome::Negative,
            Verdict::Undecided(_) => Outcome::OutOfTime,
        })
    })
}

fn write(loaded: &Loaded, cover: &ListCover, starts_only: bool, output: &mut Output) -> io::Result<()> {
    let (grid, prefix) = (&loaded.puzzle.grid, output.prefix(loaded));
    let (style, out) = (output.style, &mut output.out);
    let leftover = || (cover.verdict.is_cover() && !starts_only).then(|| Leftover::new(grid, &cover.solution));
    match output.mode {
        Mode::Quiet | Mode::Drawing => Ok(()),
        Mode::Count => {
            cover.solution.answers.iter().try_for_each(|answer| list::count(out, &prefix, answer.matches.len() as u64))
        }
        Mode::List => cover.solution.replay(&mut list::Matches { out, prefix: &prefix, starts_only, line: Vec::new() }),
        Mode::Json => {
            let mut object = json::Object::open(out, &loaded.name, &loaded.puzzle, starts_only)?;
            cover.solution.replay(&mut object)?;
            leftover().map_or(Ok(()), |leftover| object.leftover(&leftover))?;
            object.cover(&cover.verdict)?;
            object.close()
        }
        Mode::Text => {
            let heading = [output.several.then_some(&loaded.name), loaded.puzzle.title.as_ref()];
            let heading: Vec<&str> = heading.into_iter().flatten().map(String::as_str).collect();
            if !heading.is_empty() {
                text::heading(out, style, &heading.join(": "))?;
            }
            let leftover = text::is_readable(grid).then(leftover).flatten();
            text::cover::list(out, style, grid, cover, leftover.as_ref(), starts_only)?;
            if output.several { writeln!(out) } else { Ok(()) }
        }
    }
}

fn advise(loaded: &Loaded, cover: &ListCover, output: &mut Output) -> io::Result<()> {
    let place = if output.several { format!("{}: ", loaded.name) } else { String::new() };
    // Text has said it already.
    if output.mode != Mode::Text && cover.verdict != Verdict::Only {
        let label = if matches!(cover.verdict, Verdict::Undecided(_)) { "warning" } else { "note" };
        output.tell(label, &format!("{place}{}", text::cover::verdict(&cover.verdict)))?;
    }
    Ok(())
}
