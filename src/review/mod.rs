//! What can be made of a solution: a puzzle's mistakes, its leftover letters, and which finds look meant.

mod cover;
mod likely;

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::fold::without_joiners;
use crate::search::Solver;
use crate::solution::NearMiss;
use crate::{Answer, Direction, Grid, Match, Rules, Solution, Status};
use cover::Cover;
pub(crate) use cover::Leftover;
pub(crate) use likely::Sorting;

/// A word with this many paths is repeated beyond doubt, so the rest are not looked for.
const MOST_PATHS: u64 = 1000;

/// Something to mend before a puzzle is printed.
pub(crate) struct Finding {
    pub word: String,
    pub fault: Fault,
    pub places: Vec<Match>,
}

pub(crate) enum Fault {
    Absent {
        near: Option<NearMiss>,
        obstacle: Option<String>,
    },
    /// In the grid, but only in a direction that the rules forbid.
    WrongWay,
    Repeated,
    Nested {
        host: String,
    },
    ListedTwice {
        times: usize,
    },
    Avoided,
}

impl Fault {
    /// The name that scripts know it by.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Absent { .. } | Self::WrongWay => "absent",
            Self::Repeated => "repeated",
            Self::Nested { .. } => "nested",
            Self::ListedTwice { .. } => "listed-twice",
            Self::Avoided => "avoided",
        }
    }
}

/// The list without repeats, and how often each word was on it. Words that the rules cannot tell apart are one.
pub(crate) fn distinct<'w>(words: &'w [impl AsRef<str>], rules: &Rules) -> (Vec<&'w str>, Vec<usize>) {
    let (mut distinct, mut times) = (Vec::new(), Vec::new());
    let mut numbers = HashMap::with_capacity(words.len());
    for word in words.iter().map(AsRef::as_ref) {
        let key = match without_joiners(word) {
            joined if joined.len() == word.len() => rules.folding.key(word),
            joined => rules.folding.key(&joined).into_owned().into(),
        };
        let number = *numbers.entry(key).or_insert(distinct.len());
        if number == distinct.len() {
            distinct.push(word);
            times.push(0);
        }
        times[number] += 1;
    }
    (distinct, times)
}

/// Solves a puzzle and lists its mistakes, in the order of its list, then of `avoid`.
pub(crate) fn proof(
    grid: &Grid,
    words: &[String],
    avoid: &[impl AsRef<str>],
    rules: &Rules,
) -> (Solution, Vec<Finding>) {
    let (words, times) = distinct(words, rules);
    let mut solver = Solver::new(grid, &rules.max_matches(rules.paths.then_some(MOST_PATHS)));
    solver.near_misses = true;
    let solution = solver.solve(&words);
    let cover = Cover::new(&solution.answers);
    let any_way = Rules { paths: false, ..rules.max_matches(None).directions(&Direction::ALL) };
    let any_way = Solver::new(grid, &any_way);

    let mut findings = Vec::new();
    for (answer, times) in solution.answers.iter().zip(times) {
        let mut report = |fault, places| findings.push(Finding { word: answer.word.clone(), fault, places });
        if answer.status == Status::Absent {
            let forbidden =
                (!rules.directions.is_all()).then(|| any_way.solve(&[&answer.word]).answers.remove(0).matches);
            match forbidden.filter(|places| !places.is_empty()) {
                Some(places) => report(Fault::WrongWay, places),
                None => report(
                    Fault::Absent { near: answer.near.first().cloned(), obstacle: answer.obstacle.clone() },
                    Vec::new(),
                ),
            }
        } else if let Some((fault, places)) = misplaced(answer, &cover) {
            report(fault, places);
        }
        if times > 1 {
            report(Fault::ListedTwice { times }, answer.matches.iter().take(1).cloned().collect());
        }
    }
    for Answer { word, mut matches, .. } in any_way.solve(&distinct(avoid, rules).0).answers {
        matches.retain(|found| cover.host(found, 0).is_none());
        if !matches.is_empty() {
            findings.push(Finding { word, fault: Fault::Avoided, places: matches });
        }
    }
    (solution, findings)
}

/// Whether a word that is in the grid has several places of its own, or none.
fn misplaced(answer: &Answer, cover: &Cover) -> Option<(Fault, Vec<Match>)> {
    // Two paths over the same cells are one place.
    let mut seen = HashSet::new();
    let own = answer.matches.iter().filter(|found| cover.longer_host(found).is_none());
    let own: Vec<Match> = own.filter(|found| seen.insert(found.cells().collect::<BTreeSet<_>>())).cloned().collect();
    match own.len() {
        0 => {
            let host = cover.longer_host(answer.matches.first()?)?.word.clone();
            Some((Fault::Nested { host }, answer.matches.clone()))
        }
        1 => None,
        _ => Some((Fault::Repeated, own)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn findings(rows: &[&str], words: &[&str], avoid: &[&str], rules: Rules) -> Vec<String> {
        let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
        let (_, findings) = proof(&Grid::of(rows), &words, avoid, &rules.case_insensitive(true));
        findings.iter().map(|finding| format!("{} {}", finding.fault.kind(), finding.word)).collect()
    }

    #[test]
    fn a_place_inside_a_longer_word_does_not_count() {
        let words = ["SUNSET", "SET", "SUN"];
        assert_eq!(findings(&["SUNSET", "XXXXXX", "XNUSXX"], &words, &[], Rules::lines()), ["nested SET"]);
        assert_eq!(findings(&["SUNSET", "XXXXXX", "SETTES"], &words[..2], &[], Rules::lines()), ["repeated SET"]);
    }

    #[test]
    fn a_word_is_listed_twice_however_it_is_written() {
        assert_eq!(findings(&["XRAY"], &["X-ray", "XRAY"], &[], Rules::lines()), ["listed-twice X-ray"]);
    }

    #[test]
    fn avoided_words_count_in_every_direction_but_not_inside_listed_ones() {
        let east = Rules::lines().directions(&[Direction::E]);
        assert_eq!(findings(&["GRASS", "XXXXX", "TARXX"], &["GRASS"], &["ass", "rat", "RAT"], east), ["avoided rat"]);
    }

    #[test]
    fn paths_over_the_same_cells_are_one_place() {
        assert!(findings(&["TO", "XO"], &["TOO"], &[], Rules::paths()).is_empty());
        assert_eq!(findings(&["TO", "OO"], &["TOO"], &[], Rules::paths()), ["repeated TOO"]);
    }

    #[test]
    fn a_repeated_word_makes_the_leftover_ambiguous() {
        let grid = Grid::of(&["OWLHI", "ZZZZZ", "LWO.!"]);
        let solution = crate::search(&grid, &["OWL", "ZZZZZ"], &Rules::lines());
        let leftover = Leftover::new(&grid, &solution);
        assert_eq!((&*leftover.letters, leftover.ambiguous), ("HI!", vec!["OWL".into()]));
    }
}
