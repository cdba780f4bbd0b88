//! One-line suggestions for a word that was not found and a command that was left out.

use std::env;
use std::path::Path;

use super::args::Source;
use super::input::Loader;
use crate::render::text::is_readable;
use crate::search::{Pattern, Solver};
use crate::{Direction, Grid, Rules};

/// A hint must never make a quick answer slow, so it is looked for only briefly, for a few words in a grid of
/// modest size.
const MOST_WORDS: usize = 8;
const MOST_CELLS: usize = 250_000;
const MOST_LETTERS: usize = 100;

/// What the search was, as far as hints care.
#[derive(Clone, Copy)]
pub(super) enum Asked {
    /// `find` or `path`.
    Words,
    /// `solve`, with so many words on the list.
    List(usize),
}

/// Says which looser rules would find absent words, a line for each.
pub(super) fn for_absent(grid: &Grid, rules: &Rules, absent: &[String], asked: Asked) -> Vec<String> {
    let mut left: Vec<&str> =
        absent.iter().map(String::as_str).filter(|word| word.len() <= MOST_LETTERS).take(MOST_WORDS).collect();
    let mut hints = Vec::new();
    if matches!(asked, Asked::Words) && !rules.patterns {
        let patterns: Vec<&str> = left.iter().copied().filter(|word| Pattern::is_likely(word)).collect();
        if !patterns.is_empty() {
            hints.push(format!("for the marks in {} to stand for unknown letters, add --pattern", patterns.join(", ")));
        }
    }
    if left.is_empty() || grid.size().cells() > MOST_CELLS {
        return hints;
    }
    // Short words wind through any grid by chance, so one absent word of many says nothing about the puzzle's kind.
    let to_paths = match asked {
        Asked::Words => is_readable(grid).then_some("`wordsearch path`"),
        Asked::List(words) => (2 * absent.len() > words).then_some("--paths"),
    };
    let mut options = vec![(String::new(), *rules)];
    options.extend(loosenings(rules, to_paths).map(|(option, rules)| (option.to_string(), rules)));
    let folded = options.iter().filter(|_| !rules.folding.case).map(|(option, rules)| {
        (if option.is_empty() { "-i".into() } else { format!("{option} and -i") }, rules.case_insensitive(true))
    });
    let folded: Vec<_> = folded.collect();
    let in_order = folded.iter().take(1).chain(&options[1..]).chain(folded.iter().skip(1));
    for (option, rules) in in_order {
        let mut solver = Solver::new(grid, &rules.max_matches(Some(1)));
        solver.brief = true;
        let mut counts = solver.count(&left).into_iter();
        let found: Vec<&str> = left.extract_if(.., |_| counts.next().is_some_and(|count| count.matches > 0)).collect();
        if !found.is_empty() {
            hints.push(format!("{} would be found with {option}", found.join(", ")));
        }
        if left.is_empty() {
            break;
        }
    }
    hints
}

fn loosenings(rules: &Rules, to_paths: Option<&'static str>) -> impl Iterator<Item = (&'static str, Rules)> {
    let all_directions = rules.directions(&Direction::ALL);
    [
        (!rules.folding.accents).then(|| ("--ignore-accents", rules.ignore_accents(true))),
        (!rules.directions.is_all()).then_some(("all 8 --directions", all_directions)),
        (rules.paths && !rules.diagonals).then(|| ("--neighbors 8", rules.diagonals(true))),
        (rules.paths && !rules.reuse).then(|| ("--reuse", rules.reuse(true))),
        (!rules.paths && !rules.wrap).then(|| ("--wrap", rules.wrap(true))),
        to_paths.filter(|_| !rules.paths).map(|option| (option, Rules { paths: true, ..all_directions })),
    ]
    .into_iter()
    .flatten()
}

/// For `wordsearch puzzle.txt …`, the command that was probably meant.
pub(super) fn likely_command() -> Option<String> {
    let arguments: Vec<String> = env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    let file = Path::new(arguments.first()?);
    if !file.is_file() || <super::args::Command as clap::Subcommand>::has_subcommand(&arguments[0]) {
        return None;
    }
    let lacks_list = || {
        let puzzles = Loader::new(&Source::default()).all(Some(file));
        puzzles.is_ok_and(|puzzles| puzzles[0].puzzle.words.is_empty())
    };
    let command = match arguments.get(1) {
        Some(word) if !word.starts_with('-') && !Path::new(word).is_file() => "find",
        _ if lacks_list() => "words",
        _ => "solve",
    };
    let quoted = |text: &String| if text.contains(' ') { format!("\"{text}\"") } else { text.clone() };
    let arguments: Vec<String> = arguments.iter().map(quoted).collect();
    Some(format!("a command comes first; try `wordsearch {command} {}`", arguments.join(" ")))
}
