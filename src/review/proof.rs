//! Proofs one puzzle: its list against its grid, and its grid against the words that must not be in it.

use std::collections::{BTreeSet, HashSet};

use super::finding::{Caution, Fault, Finding};
use super::match_index::MatchIndex;
use super::{distinct, list_key, rude};
use crate::search::Solver;
use crate::solution::Excerpt;
use crate::{Answer, Direction, Error, ErrorKind, Grid, Match, Puzzle, Rules, Solution, Status};

/// A word with this many places is repeated beyond doubt, so further paths are not looked for, and further lines may
/// only be counted.
const PLACES_ASSURED: usize = 1000;
/// Half of all grids spell some rude word that is shorter than this.
const FEWEST_LETTERS_TO_OFFEND: usize = 4;

/// A solved puzzle, and what is wrong with it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// An answer for each different word on the list.
    pub solution: Solution,
    /// In the order of the list, then of the words to avoid. None if the puzzle is sound.
    pub findings: Vec<Finding>,
    pub(crate) cautions: Vec<Caution>,
}

impl Proof {
    /// Whether time ran out on no word. If it did, there may be faults that were not found.
    pub fn is_complete(&self) -> bool {
        self.solution.answers.iter().all(|answer| answer.complete)
    }
}

/// Says what is wrong with puzzles, as the `check` command does.
///
/// ```
/// use wordsearch::{FindingKind, Proofreader, Puzzle, Rules};
///
/// let puzzle: Puzzle = "2 5\nOWLXX\nTARXX\n\nowl\nwren".parse()?;
/// let proofreader = Proofreader::new(&Rules::lines().case_insensitive(true)).avoid(["rat"]);
/// let proof = proofreader.check(&puzzle);
///
/// let findings: Vec<_> = proof.findings.iter().map(|finding| (finding.kind(), &*finding.word)).collect();
/// assert_eq!(findings, [(FindingKind::Absent, "wren"), (FindingKind::Avoided, "rat")]);
/// # Ok::<(), wordsearch::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proofreader {
    rules: Rules,
    /// The words that make a finding.
    forbidden: Vec<String>,
    /// The words that make only a caution. None is forbidden too.
    doubtful: Vec<String>,
}

impl Proofreader {
    /// Holds puzzles to these rules, and tries the [makers' spellings](Rules::makers_spellings) too.
    pub fn new(rules: &Rules) -> Self {
        let rules = rules.max_matches(rules.paths.then_some(PLACES_ASSURED as u64));
        Self { rules: rules.makers_spellings(true).near_misses(false), forbidden: Vec::new(), doubtful: Vec::new() }
    }

    /// Adds words that must lie on no straight line, in any direction, except inside a listed word.
    #[must_use]
    pub fn avoid(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.forbidden.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        let mut seen = HashSet::new();
        let mut is_new = |word: &String| seen.insert(list_key(word, &self.rules).into_owned());
        self.forbidden.retain(&mut is_new);
        self.doubtful.retain(is_new);
        self
    }

    /// Avoids the built-in rude words of a language, such as `en` or `es`. Those of under four letters, which half of
    /// all grids spell, are only [notes](Proof::notes).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unsupported`] if there is no list for that language.
    pub fn avoid_rude(self, language: &str) -> Result<Self, Error> {
        let words: Vec<&str> = rude::words(language).collect();
        if words.is_empty() {
            let known = rude::languages().collect::<Vec<_>>().join(", ");
            return Err(ErrorKind::Unsupported.error(format!("there are lists of rude words only for {known}")));
        }
        Ok(self.with_rude(&words))
    }

    fn with_rude(mut self, words: &[&str]) -> Self {
        let is_long = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() >= FEWEST_LETTERS_TO_OFFEND;
        let (long, short): (Vec<&str>, Vec<&str>) = words.iter().copied().partition(is_long);
        self.doubtful.extend(short.into_iter().map(String::from));
        self.avoid(long)
    }

    /// The searcher of listed words, whose matches a [`Proof`] has.
    pub(crate) fn solver<'g>(&self, grid: &'g Grid) -> Solver<'g> {
        Solver::new(grid, &self.rules.near_misses(true))
    }

    /// Solves a puzzle by its own list, and looks for its faults.
    pub fn check(&self, Puzzle { grid, words, .. }: &Puzzle) -> Proof {
        let (words, times) = distinct(words, &self.rules);
        let solution = excerpt(&self.solver(grid), &words);
        let index = MatchIndex::new(&solution.answers);
        let any_way = Rules { paths: false, ..self.rules.max_matches(None).directions(&Direction::ALL) };
        let any_way = Solver::new(grid, &any_way);

        let mut findings = Vec::new();
        for (answer, times) in solution.answers.iter().zip(times) {
            match answer.status {
                Status::Absent => findings.push(self.absent(answer, &any_way)),
                _ => findings.extend(misplaced(answer, &index)),
            }
            if times > 1 {
                let first_place = answer.matches.iter().take(1).cloned().collect();
                findings.push(Finding::new(&answer.word, Fault::ListedTwice { times }, first_place));
            }
        }

        let unwanted = |words| excerpt(&any_way, words).answers.into_iter().filter_map(|it| avoided(it, &index));
        findings.extend(unwanted(&self.forbidden));
        let short: Vec<Finding> = unwanted(&self.doubtful).collect();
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
        let fault = Fault::Absent { near: answer.near.first().cloned(), obstacle: answer.reason.clone() };
        Finding::new(&answer.word, fault, Vec::new())
    }
}

fn excerpt(solver: &Solver, words: &[impl AsRef<str>]) -> Solution {
    let mut excerpt = Excerpt::new(PLACES_ASSURED);
    solver.stream(words, &mut excerpt).expect("collecting cannot fail");
    excerpt.solution
}

/// The finding on a word that is in the grid, if it has several places of its own, or none.
fn misplaced(answer: &Answer, index: &MatchIndex) -> Option<Finding> {
    // Two paths over the same cells are one place.
    let mut seen = HashSet::new();
    let own = answer.matches.iter().filter(|found| index.longer_host(found).is_none());
    let own: Vec<Match> = own.filter(|found| seen.insert(found.cells().collect::<BTreeSet<_>>())).cloned().collect();
    let (fault, places) = match own.len() {
        0 => (Fault::Nested { host: index.longer_host(answer.matches.first()?)?.word.clone() }, answer.matches.clone()),
        1 if answer.omitted == 0 => return None,
        _ => (Fault::Repeated, own),
    };
    Some(Finding { omitted: answer.omitted, ..Finding::new(&answer.word, fault, places) })
}

/// The finding on an unwanted word, if it lies anywhere but inside listed ones.
fn avoided(Answer { word, mut matches, omitted, .. }: Answer, index: &MatchIndex) -> Option<Finding> {
    matches.retain(|found| index.host(found, 0).is_none());
    (!matches.is_empty()).then_some(Finding { word, fault: Fault::Avoided, places: matches, omitted })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proof(rows: &[impl AsRef<str>], words: &[&str], avoid: &[&str], rude: &[&str], rules: Rules) -> Proof {
        let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
        Proofreader::new(&rules.case_insensitive(true))
            .avoid(avoid)
            .with_rude(rude)
            .check(&Puzzle::new(Grid::of(rows), words))
    }

    fn named(findings: &[Finding]) -> Vec<String> {
        findings.iter().map(|finding| format!("{} {}", finding.kind().name(), finding.word)).collect()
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
