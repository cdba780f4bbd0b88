//! Proofs one puzzle: its list against its grid, and its grid against the words that must not be in it.

use std::collections::{BTreeSet, HashSet};

use super::cover::Cover;
use super::distinct;
use super::finding::{Caution, Fault, Finding};
use crate::search::Solver;
use crate::solution::Excerpt;
use crate::{Answer, Direction, Grid, Match, Rules, Solution, Status};

/// A word with this many places is repeated beyond doubt, so further paths are not looked for, and further lines may
/// only be counted.
const PLACES_ASSURED: usize = 1000;
/// Half of all grids spell some rude word that is shorter than this.
const FEWEST_LETTERS_TO_OFFEND: usize = 4;

/// A solved puzzle, and what is wrong with it.
pub(crate) struct Proof {
    pub solution: Solution,
    /// In the order of the list, then of the unwanted words, then those of the book.
    pub findings: Vec<Finding>,
    pub cautions: Vec<Caution>,
}

impl Proof {
    /// Whether time ran out on no word.
    pub fn is_complete(&self) -> bool {
        self.solution.answers.iter().all(|answer| answer.complete)
    }
}

/// What every puzzle is held to.
pub(crate) struct Proofreader<'a> {
    rules: Rules,
    /// The words that make a finding, and then those that make only a caution.
    unwanted: Vec<&'a str>,
    forbidden_count: usize,
}

impl<'a> Proofreader<'a> {
    pub fn new(rules: &Rules, avoid: &'a [impl AsRef<str>], rude: &[&'a str]) -> Self {
        let is_long = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() >= FEWEST_LETTERS_TO_OFFEND;
        let (long, short): (Vec<&str>, Vec<&str>) = rude.iter().copied().partition(is_long);
        let forbidden: Vec<&str> = avoid.iter().map(AsRef::as_ref).chain(long).collect();
        let mut unwanted = without_repeats(&forbidden, rules);
        let forbidden_count = unwanted.len();
        unwanted.extend(short);
        let rules = rules.max_matches(rules.paths.then_some(PLACES_ASSURED as u64));
        Self { unwanted: without_repeats(&unwanted, &rules), rules, forbidden_count }
    }

    /// The searcher of listed words, whose matches a [`Proof`] has.
    pub fn solver<'g>(&self, grid: &'g Grid) -> Solver<'g> {
        let mut solver = Solver::new(grid, &self.rules);
        solver.near_misses = true;
        solver
    }

    pub fn proof(&self, grid: &Grid, words: &[String]) -> Proof {
        let (words, times) = distinct(words, &self.rules);
        let solution = excerpt(&self.solver(grid), &words);
        let cover = Cover::new(&solution.answers);
        let any_way = Rules { paths: false, ..self.rules.max_matches(None).directions(&Direction::ALL) };
        let any_way = Solver::new(grid, &any_way);

        let mut findings = Vec::new();
        for (answer, times) in solution.answers.iter().zip(times) {
            match answer.status {
                Status::Absent => findings.push(self.absent(answer, &any_way)),
                _ => findings.extend(misplaced(answer, &cover)),
            }
            if times > 1 {
                let first_place = answer.matches.iter().take(1).cloned().collect();
                findings.push(Finding::new(&answer.word, Fault::ListedTwice { times }, first_place));
            }
        }

        let mut unwanted = excerpt(&any_way, &self.unwanted).answers.into_iter().map(|answer| avoided(answer, &cover));
        findings.extend(unwanted.by_ref().take(self.forbidden_count).flatten());
        let short: Vec<Finding> = unwanted.flatten().collect();
        let cautions = if short.is_empty() { Vec::new() } else { vec![Caution::ShortRudeWords(short)] };
        Proof { solution, findings, cautions }
    }

    fn absent(&self, answer: &Answer, any_way: &Solver) -> Finding {
        if !self.rules.directions.is_all() {
            let Answer { matches, omitted, .. } = excerpt(any_way, &[&answer.word]).answers.remove(0);
            if !matches.is_empty() {
                return Finding { omitted, ..Finding::new(&answer.word, Fault::WrongWay, matches) };
            }
        }
        let fault = Fault::Absent { near: answer.near.first().cloned(), obstacle: answer.obstacle.clone() };
        Finding::new(&answer.word, fault, Vec::new())
    }
}

fn without_repeats<'a>(words: &[&'a str], rules: &Rules) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    words.iter().copied().filter(|word| seen.insert(super::list_key(word, rules))).collect()
}

fn excerpt(solver: &Solver, words: &[&str]) -> Solution {
    let mut excerpt = Excerpt::new(PLACES_ASSURED);
    solver.stream(words, &mut excerpt).expect("collecting cannot fail");
    excerpt.solution
}

/// The finding on a word that is in the grid, if it has several places of its own, or none.
fn misplaced(answer: &Answer, cover: &Cover) -> Option<Finding> {
    // Two paths over the same cells are one place.
    let mut seen = HashSet::new();
    let own = answer.matches.iter().filter(|found| cover.longer_host(found).is_none());
    let own: Vec<Match> = own.filter(|found| seen.insert(found.cells().collect::<BTreeSet<_>>())).cloned().collect();
    let (fault, places) = match own.len() {
        0 => (Fault::Nested { host: cover.longer_host(answer.matches.first()?)?.word.clone() }, answer.matches.clone()),
        1 if answer.omitted == 0 => return None,
        _ => (Fault::Repeated, own),
    };
    Some(Finding { omitted: answer.omitted, ..Finding::new(&answer.word, fault, places) })
}

/// The finding on an unwanted word, if it lies anywhere but inside listed ones.
fn avoided(Answer { word, mut matches, omitted, .. }: Answer, cover: &Cover) -> Option<Finding> {
    matches.retain(|found| cover.host(found, 0).is_none());
    (!matches.is_empty()).then_some(Finding { word, fault: Fault::Avoided, places: matches, omitted })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proof(rows: &[impl AsRef<str>], words: &[&str], avoid: &[&str], rude: &[&str], rules: Rules) -> Proof {
        let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
        Proofreader::new(&rules.case_insensitive(true), avoid, rude).proof(&Grid::of(rows), &words)
    }

    fn named(findings: &[Finding]) -> Vec<String> {
        findings.iter().map(|finding| format!("{} {}", finding.fault.kind(), finding.word)).collect()
    }

    fn findings(rows: &[&str], words: &[&str], avoid: &[&str], rules: Rules) -> Vec<String> {
        named(&proof(rows, words, avoid, &[], rules).findings)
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
    fn a_short_rude_word_is_a_caution_unless_it_is_also_to_be_avoided() {
        let rude = ["bah", "drat", "pah"];
        let proof = proof(&["OWLX", "TARD", "BAHX", "PAHX"], &["OWL"], &["PAH", "DRAT"], &rude, Rules::lines());
        assert_eq!(named(&proof.findings), ["avoided PAH", "avoided DRAT"]);
        assert!(matches!(&proof.cautions[..], [Caution::ShortRudeWords(short)] if named(short) == ["avoided bah"]));
    }

    #[test]
    fn countless_places_are_counted_and_not_kept() {
        let proof = proof(&vec!["A".repeat(200); 200], &["AAA"], &[], &[], Rules::lines());
        let [Finding { fault: Fault::Repeated, places, omitted, .. }] = &proof.findings[..] else { panic!() };
        assert_eq!(places.len() as u64 + omitted, 2 * 200 * 198 + 2 * 198 * 198);
        assert!(places.len() < 40_000);
    }
}
