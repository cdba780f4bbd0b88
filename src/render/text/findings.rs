//! What `check` says: each finding, its place and a way to mend it, and the summary of them all.

use std::fmt;
use std::io::{self, Write};

use super::matches::{near_miss, place};
use super::style::{Ink, Style};
use crate::plural::counted;
use crate::render::printable;
use crate::review::{Caution, Fault, Finding, KeyFlaw, PageUse, Proof, Summary};
use crate::{Match, Puzzle, Status};

const MOST_PLACES_SHOWN: usize = 4;
const MOST_PAGE_RANGES_SHOWN: usize = 12;

/// A line for the puzzle, and under it one for each finding.
pub(crate) fn findings(
    out: &mut dyn Write,
    style: Style,
    name: &str,
    puzzle: &Puzzle,
    proof: &Proof,
) -> io::Result<()> {
    let answers = &proof.solution.answers;
    let unsettled = answers.iter().filter(|answer| answer.status == Status::Undecided || !answer.complete).count();
    let verdict = match (proof.findings.len(), unsettled) {
        (0, 0) => style.paint(Ink::Good, "ok"),
        (count, 0) => style.paint(Ink::Bad, counted(count, "finding")),
        (count, _) => style.paint(Ink::Bad, format!("{}, {unsettled} undecided", counted(count, "finding"))),
    };
    let page = puzzle.page.map_or(String::new(), |page| format!(", page {page}"));
    let title = puzzle.title.as_deref().map_or(String::new(), |title| format!(", \"{}\"", printable(title)));
    writeln!(out, "{}{page}{title}: {verdict} ({})", printable(name), counted(answers.len(), "word"))?;
    for finding in &proof.findings {
        let word = match finding.word.as_str() {
            "" => String::new(),
            word => style.paint(Ink::Strong, printable(word)) + " ",
        };
        writeln!(out, "  {}: {word}{}", finding.kind().name(), printable(&advice(finding)))?;
    }
    Ok(())
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} {}", self.word, advice(self)).trim_start())
    }
}

impl Proof {
    /// What is worth knowing and may be no mistake, a sentence each.
    pub fn notes(&self) -> Vec<String> {
        self.cautions.iter().map(caution).collect()
    }
}

/// What is wrong and how to mend it, to follow the finding's word. Without a word, it stands alone.
pub(crate) fn advice(finding: &Finding) -> String {
    let at = some_places(finding, |_, found| place(found));
    match &finding.fault {
        Fault::Absent { near: Some(near), .. } => {
            format!("is not in the grid, but {}. Correct the grid or the list.", near_miss(near))
        }
        Fault::Absent { obstacle: Some(reason), .. } => {
            format!("is not in the grid: {reason}. Add it, or take it off the list.")
        }
        Fault::Absent { .. } => "is not in the grid. Add it, or take it off the list.".into(),
        Fault::WrongWay => format!("only runs against --directions, at {at}. Turn it, or allow that direction."),
        Fault::Repeated => format!("is at {at}. Change a letter in all but one."),
        Fault::Nested { host } => {
            format!("lies only inside {host}, at {at}. Give it a place of its own, or take it off the list.")
        }
        Fault::ListedTwice { times } => format!("is on the list {times} times. Keep one."),
        Fault::Avoided => format!("turns up at {at}. Change one of its filler letters."),
        Fault::Duplicate { original } => format!("The grid is the same as that of {original}. Replace one of them."),
        Fault::Gap => {
            format!("The grid is blank at {}. Fill it in.", some_places(finding, |_, cell| cell.start().to_string()))
        }
        Fault::WrongKey { key, flaw } => key_advice(finding, &format!("its key ({})", key.place), flaw),
        Fault::NoKey => "It has no answer key, though others have. Add one.".into(),
    }
}

fn key_advice(finding: &Finding, key: &str, flaw: &KeyFlaw) -> String {
    match flaw {
        KeyFlaw::OtherGrid { owner: Some(owner) } => {
            format!("The grid of {key} is that of {owner}. Put the right key under the heading.")
        }
        KeyFlaw::OtherGrid { owner: None } => format!("The grid of {key} is another one. Make the key again."),
        KeyFlaw::Larger => format!("The grid of {key} has more rows or columns. Correct the puzzle or the key."),
        KeyFlaw::Letters(letters) => {
            let difference = |index: usize, cell: &Match| {
                let (in_key, in_puzzle) = &letters[index];
                format!("{} for {} at {}", or_blank(in_key), or_blank(in_puzzle), cell.start())
            };
            format!("The grid of {key} has {}. Correct the puzzle or the key.", some_places(finding, difference))
        }
        KeyFlaw::Unmarked => {
            format!("is not marked in {key}. Mark it at {}.", some_places(finding, |_, found| place(found)))
        }
    }
}

fn or_blank(tile: &str) -> &str {
    if tile.is_empty() { "a blank" } else { tile }
}

/// The first few places, each worded from its index and itself, and how many more there are.
fn some_places(finding: &Finding, word: impl Fn(usize, &Match) -> String) -> String {
    let first = finding.places.iter().take(MOST_PLACES_SHOWN).enumerate();
    let mut parts: Vec<String> = first.map(|(index, found)| word(index, found)).collect();
    let more = (finding.places.len() - parts.len()) as u64 + finding.omitted;
    if more > 0 {
        parts.push(format!("{more} more"));
    }
    parts.join(" and ")
}

/// A caution as a note.
pub(crate) fn caution(caution: &Caution) -> String {
    match caution {
        Caution::ShortRudeWords(found) => {
            let word_at =
                |found: &Finding| format!("{} at {}", found.word, some_places(found, |_, found| place(found)));
            format!("the grid spells short rude words: {}", found.iter().map(word_at).collect::<Vec<_>>().join("; "))
        }
        Caution::SameList { original } => format!("its list is the same as that of {original}"),
        Caution::OnlyLettersChecked => {
            "the marks of its key could not be made out, so only the letters were checked".into()
        }
    }
}

/// How `check` ends, after a blank line.
pub(crate) fn proof_summary(out: &mut dyn Write, style: Style, summary: &Summary) -> io::Result<()> {
    let mut lines = summary_lines(summary);
    let is_sound = summary.faulty + summary.undecided + summary.errors.len() == 0;
    if let Some(verdict) = lines.last_mut() {
        *verdict = style.paint(if is_sound { Ink::Good } else { Ink::Bad }, &verdict);
    }
    writeln!(out, "\n{}", lines.join("\n"))
}

/// A sentence each for the pages, if there are any, for the puzzles and keys, and for the findings.
pub(crate) fn summary_lines(summary: &Summary) -> Vec<String> {
    let pages = (summary.page_count() > 0).then(|| pages_line(summary));
    pages.into_iter().chain([puzzles_line(summary), findings_line(summary)]).collect()
}

fn pages_line(summary: &Summary) -> String {
    let mut parts = Vec::new();
    for (page_use, wording) in [
        (PageUse::Puzzle, "with puzzles"),
        (PageUse::Key, "with keys"),
        (PageUse::Neither, "with neither"),
        (PageUse::Unread, "not read"),
    ] {
        let count = summary.documents.iter().flatten().filter(|&&other| other == page_use).count();
        match &summary.documents[..] {
            _ if count == 0 => {}
            [pages] => parts.push(format!("{count} {wording} ({})", page_ranges(pages, page_use))),
            _ => parts.push(format!("{count} {wording}")),
        }
    }
    format!("{}: {}.", counted(summary.page_count(), "page"), parts.join(", "))
}

/// The pages that have this use, as `1-2, 12`.
fn page_ranges(pages: &[PageUse], page_use: PageUse) -> String {
    let numbers: Vec<usize> = (1..=pages.len()).filter(|number| pages[number - 1] == page_use).collect();
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let mut ranges: Vec<String> = numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    if ranges.len() > MOST_PAGE_RANGES_SHOWN {
        ranges.truncate(MOST_PAGE_RANGES_SHOWN);
        ranges.push("…".into());
    }
    ranges.join(", ")
}

fn puzzles_line(summary: &Summary) -> String {
    let mut line = counted(summary.puzzles, "puzzle");
    if summary.checked < summary.puzzles {
        line += &format!(" ({} checked)", summary.checked);
    }
    let keys = counted(summary.keys, "key");
    line += &match (summary.keys, summary.keys_are_compared, summary.keys_unmarked) {
        (0, false, _) => String::new(),
        (0, true, _) => ", no keys".into(),
        (_, false, _) => format!(", {keys} (not checked)"),
        (_, true, 0) => format!(", {keys}"),
        (_, true, unmarked) => format!(", {keys} (only the letters of {unmarked} checked)"),
    };
    line + "."
}

fn findings_line(summary: &Summary) -> String {
    let kinds: Vec<String> = summary.kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    let mut line = match summary.kinds.values().sum() {
        0 => "No findings.".into(),
        all => format!("{} in {}: {}.", counted(all, "finding"), counted(summary.faulty, "puzzle"), kinds.join(", ")),
    };
    if summary.undecided > 0 {
        line += &format!(" Time ran out in {}.", counted(summary.undecided, "puzzle"));
    }
    if !summary.errors.is_empty() {
        line += &format!(" Not all was checked: {}.", counted(summary.errors.len(), "error"));
    }
    line
}
