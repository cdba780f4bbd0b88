//! What `check` says: each finding, its place, and a way to mend it.

use std::io::{self, Write};

use super::matches::{near_miss, place};
use super::style::{Ink, Style, counted};
use crate::render::printable;
use crate::review::{Fault, Finding};
use crate::{Solution, Status};

const MOST_PLACES_SHOWN: usize = 4;

/// A line for the puzzle, and under it one for each finding.
pub(crate) fn findings(
    out: &mut dyn Write,
    style: Style,
    name: &str,
    solution: &Solution,
    findings: &[Finding],
) -> io::Result<()> {
    let unsettled =
        solution.answers.iter().filter(|answer| answer.status == Status::Undecided || !answer.complete).count();
    let verdict = match (findings.len(), unsettled) {
        (0, 0) => style.paint(Ink::Good, "ok"),
        (count, 0) => style.paint(Ink::Bad, counted(count, "finding")),
        (count, _) => style.paint(Ink::Bad, format!("{}, {unsettled} undecided", counted(count, "finding"))),
    };
    writeln!(out, "{}: {verdict} ({})", printable(name), counted(solution.answers.len(), "word"))?;
    for finding in findings {
        let word = style.paint(Ink::Strong, printable(&finding.word));
        writeln!(out, "  {}: {word} {}", finding.fault.kind(), advice(finding))?;
    }
    Ok(())
}

fn advice(Finding { fault, places, .. }: &Finding) -> String {
    let mut at = places.iter().take(MOST_PLACES_SHOWN).map(place).collect::<Vec<_>>().join(" and ");
    if places.len() > MOST_PLACES_SHOWN {
        at += &format!(" and {} more", places.len() - MOST_PLACES_SHOWN);
    }
    match fault {
        Fault::Absent { near: Some(near), .. } => {
            format!("is not in the grid, but {}. Correct the grid or the list.", near_miss(near))
        }
        Fault::Absent { obstacle: Some(reason), .. } => {
            format!("is not in the grid: {}. Add it, or take it off the list.", printable(reason))
        }
        Fault::Absent { .. } => "is not in the grid. Add it, or take it off the list.".into(),
        Fault::WrongWay => format!("only runs against --directions, at {at}. Turn it, or allow that direction."),
        Fault::Repeated => format!("is at {at}. Change a letter in all but one."),
        Fault::Nested { host } => {
            format!(
                "lies only inside {}, at {at}. Give it a place of its own, or take it off the list.",
                printable(host)
            )
        }
        Fault::ListedTwice { times } => format!("is on the list {times} times. Keep one."),
        Fault::Avoided => format!("turns up at {at}. Change one of its filler letters."),
    }
}
