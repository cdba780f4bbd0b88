//! Proofs puzzles as one book: against each other, and against their answer keys.
//!
//! A key belongs to the puzzle that its heading [`names`], or else to the one that the [`index`] finds most like it.
//! [`key`] then compares the two. Nothing is compared with everything, so time grows in proportion to the pages.

mod gaps;
mod index;
mod key;
mod letters;
mod names;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use super::finding::{Caution, Fault, Finding, KeyFlaw};
use crate::{Grid, Position, Puzzle, Rules, Solution};
use index::{Index, Nearest};
use key::{Marks, Overlay};
use letters::Letters;
pub(crate) use letters::fingerprint;

/// A grid that has this share of another's letters is a copy of it, with slips.
const SAME_GRID: f64 = 0.75;

pub(crate) struct BookPuzzle<'a> {
    pub puzzle: &'a Puzzle,
    pub solution: &'a Solution,
    /// The number of its file.
    pub file: usize,
    /// Where it is, for messages: `page 3`, or a file's name.
    pub place: String,
}

pub(crate) struct BookKey<'a> {
    pub grid: &'a Grid,
    pub heading: Option<&'a str>,
    /// Other lines by it, which have the same places for every key.
    pub other_headings: &'a [Option<String>; 2],
    /// Empty if no marks could be made out.
    pub marked: &'a [Position],
    pub page: Option<usize>,
    pub place: String,
}

/// What a book adds to the proof of one of its puzzles.
#[derive(Default)]
pub(crate) struct Verdict {
    pub findings: Vec<Finding>,
    pub cautions: Vec<Caution>,
}

pub(crate) struct Comparison {
    /// One for each puzzle.
    pub verdicts: Vec<Verdict>,
    /// The keys that belong to no puzzle.
    pub stray_keys: Vec<usize>,
}

/// A grid that its own file gave as a puzzle.
pub(crate) struct Candidate<'a> {
    pub puzzle: &'a Puzzle,
    pub is_marked: bool,
    pub is_headed_as_key: bool,
}

/// Which candidates are keys, now that the other files are known: those that are headed so, and those that repeat a
/// puzzle with marks or without a list. If none is plainly a puzzle, all are.
pub(crate) fn are_keys(candidates: &[Candidate]) -> Vec<bool> {
    let is_plain = |candidate: &&Candidate| {
        !(candidate.is_headed_as_key || candidate.is_marked || candidate.puzzle.words.is_empty())
    };
    let plain: Vec<&Grid> = candidates.iter().filter(is_plain).map(|candidate| &candidate.puzzle.grid).collect();
    if plain.is_empty() || plain.len() == candidates.len() {
        return vec![false; candidates.len()];
    }
    let index = Index::new(plain.into_iter());
    let mut keys_so_far = 0;
    let is_key = |candidate: &Candidate| {
        let repeats = || index.nearest(&Letters::of(&candidate.puzzle.grid), keys_so_far);
        let is_key = candidate.is_headed_as_key
            || (!is_plain(&candidate) && repeats().is_some_and(|nearest| nearest.likeness >= SAME_GRID));
        keys_so_far += usize::from(is_key);
        is_key
    };
    candidates.iter().map(is_key).collect()
}

/// Compares a book's puzzles and keys, each in the book's order. `is_whole` says that every page and file was read.
pub(crate) fn compare(puzzles: &[BookPuzzle], keys: &[BookKey], is_whole: bool) -> Comparison {
    let book = Book::new(puzzles, keys);
    let mut verdicts: Vec<Verdict> = puzzles.iter().map(|_| Verdict::default()).collect();
    book.find_duplicates(&mut verdicts);
    book.find_gaps(&mut verdicts);
    let owners = book.owners(is_whole);
    book.check_keys(&owners, &mut verdicts);
    find_missing_keys(&owners, &mut verdicts);
    Comparison { verdicts, stray_keys: (0..keys.len()).filter(|&key| owners[key].is_none()).collect() }
}

struct Book<'a> {
    puzzles: &'a [BookPuzzle<'a>],
    keys: &'a [BookKey<'a>],
    index: Index,
    /// For each puzzle.
    gaps: Vec<Vec<Position>>,
    /// For each key.
    key_letters: Vec<Letters>,
    /// For each key.
    nearest: Vec<Option<Nearest>>,
}

/// The puzzles that a key may belong to.
struct Claim {
    puzzles: Vec<usize>,
    /// Whether the key is as like them as it is like any.
    is_borne_out: bool,
}

impl<'a> Book<'a> {
    fn new(puzzles: &'a [BookPuzzle], keys: &'a [BookKey]) -> Self {
        let index = Index::new(puzzles.iter().map(|entry| &entry.puzzle.grid));
        let key_letters: Vec<Letters> = keys.iter().map(|key| Letters::of(key.grid)).collect();
        let (mut nearest, mut expected) = (Vec::new(), 0);
        for letters in &key_letters {
            let found = index.nearest(letters, expected);
            expected = found.map_or(expected, |found| found.puzzle) + 1;
            nearest.push(found);
        }
        let gaps = puzzles.iter().map(|entry| gaps::gaps(&entry.puzzle.grid)).collect();
        Self { puzzles, keys, index, gaps, key_letters, nearest }
    }

    /// A grid that comes again is a finding, and a list that comes again with another grid is a caution.
    fn find_duplicates(&self, verdicts: &mut [Verdict]) {
        let any_case = Rules::lines().case_insensitive(true);
        let mut first_with_list = HashMap::new();
        for (number, (entry, verdict)) in self.puzzles.iter().zip(verdicts).enumerate() {
            let list: BTreeSet<_> = entry.puzzle.words.iter().map(|word| super::list_key(word, &any_case)).collect();
            let (same_grid, same_list) = (self.index.originals[number], *first_with_list.entry(list).or_insert(number));
            if same_grid != number {
                let fault = Fault::Duplicate { original: self.puzzles[same_grid].place.clone() };
                verdict.findings.push(Finding::new("", fault, Vec::new()));
            } else if same_list != number && !entry.puzzle.words.is_empty() {
                verdict.cautions.push(Caution::SameList { original: self.puzzles[same_list].place.clone() });
            }
        }
    }

    fn find_gaps(&self, verdicts: &mut [Verdict]) {
        for ((entry, gaps), verdict) in self.puzzles.iter().zip(&self.gaps).zip(verdicts) {
            if !gaps.is_empty() {
                verdict.findings.push(Finding::at_cells(&entry.puzzle.grid, Fault::Gap, gaps));
            }
        }
    }

    /// The puzzle that each key belongs to. Of several that it may belong to, it takes the first without a key, and
    /// keys that are borne out choose first.
    fn owners(&self, is_whole: bool) -> Vec<Option<usize>> {
        let mut copies = vec![Vec::new(); self.puzzles.len()];
        self.index.originals.iter().enumerate().for_each(|(puzzle, &original)| copies[original].push(puzzle));
        let nearest: Vec<Option<usize>> = self.nearest.iter().map(|found| found.map(|found| found.puzzle)).collect();
        let named = names::named_puzzles(self.puzzles, self.keys, &nearest, is_whole);
        let claims: Vec<Option<Claim>> =
            named.into_iter().enumerate().map(|(key, named)| self.claim(key, named)).collect();

        let mut order: Vec<usize> = (0..self.keys.len()).collect();
        order.sort_by_key(|&key| claims[key].as_ref().map_or(1, |claim| if claim.is_borne_out { 0 } else { 2 }));
        let (mut owners, mut has_key) = (vec![None; self.keys.len()], vec![false; self.puzzles.len()]);
        for key in order {
            let choices = match (&claims[key], nearest[key]) {
                (Some(claim), _) => &claim.puzzles,
                (None, Some(puzzle)) => &copies[puzzle],
                (None, None) => continue,
            };
            let free = choices.iter().copied().find(|&puzzle| !has_key[puzzle]);
            let as_like = || claims[key].is_none().then(|| self.as_like_without_key(key, &has_key))?;
            let owner = free.or_else(as_like).unwrap_or(choices[0]);
            (owners[key], has_key[owner]) = (Some(owner), true);
        }
        owners
    }

    /// Another puzzle that a key fits as well as its nearest: a key of only the answers may fit several.
    fn as_like_without_key(&self, key: usize, has_key: &[bool]) -> Option<usize> {
        let nearest = self.nearest[key]?;
        let other = self.index.nearest_among(&self.key_letters[key], nearest.puzzle, |puzzle| !has_key[puzzle])?;
        (other.likeness >= nearest.likeness).then_some(other.puzzle)
    }

    /// Narrows the puzzles that a key's heading names to those that it is a copy of, if there are any.
    fn claim(&self, key: usize, named: Vec<usize>) -> Option<Claim> {
        let best = self.nearest[key].map_or(0.0, |nearest| nearest.likeness).max(SAME_GRID);
        let is_like = |puzzle: &usize| self.key_letters[key].align(&self.index.letters[*puzzle]).likeness >= best;
        let like: Vec<usize> = named.iter().copied().filter(is_like).collect();
        let is_borne_out = !like.is_empty();
        (!named.is_empty()).then_some(Claim { puzzles: if is_borne_out { like } else { named }, is_borne_out })
    }

    fn check_keys(&self, owners: &[Option<usize>], verdicts: &mut [Verdict]) {
        let mut marks = Vec::new();
        for (key, owner) in owners.iter().enumerate().filter_map(|(key, owner)| Some((key, (*owner)?))) {
            let (entry, letters) = (&self.puzzles[owner], &self.index.letters[owner]);
            let overlay = Overlay::new(entry, letters, &self.keys[key], &self.key_letters[key]);
            if overlay.is_same_grid() {
                verdicts[owner].findings.extend(overlay.wrong_letters(&self.gaps[owner]));
                marks.push((owner, overlay.marks()));
            } else {
                let copied = self.nearest[key].filter(|nearest| nearest.likeness >= SAME_GRID);
                let flaw = KeyFlaw::OtherGrid { owner: copied.map(|copied| self.puzzles[copied.puzzle].place.clone()) };
                verdicts[owner].findings.push(overlay.finding("", flaw, Vec::new()));
            }
        }
        // A book marks its keys in one style, so if most are understood, the others are wrong.
        let is_understood =
            2 * marks.iter().filter(|(_, marks)| matches!(marks, Marks::Clear(_))).count() > marks.len();
        for (owner, marks) in marks {
            match marks {
                Marks::Clear(findings) => verdicts[owner].findings.extend(findings),
                Marks::Doubtful(findings) if is_understood => verdicts[owner].findings.extend(findings),
                Marks::Doubtful(_) | Marks::Missing => verdicts[owner].cautions.push(Caution::OnlyLettersChecked),
            }
        }
    }
}

fn find_missing_keys(owners: &[Option<usize>], verdicts: &mut [Verdict]) {
    let with_key: BTreeSet<usize> = owners.iter().flatten().copied().collect();
    for (puzzle, verdict) in verdicts.iter_mut().enumerate() {
        if !with_key.is_empty() && !with_key.contains(&puzzle) {
            verdict.findings.push(Finding::new("", Fault::NoKey, Vec::new()));
        }
    }
}
