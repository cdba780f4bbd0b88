//! The words that could be in an answer, and their paths.

use std::collections::HashSet;

use super::Clues;
use super::footprint::{Footprint, Sides, crosses_itself};
use crate::fold::without_joiners;
use crate::grid::Size;
use crate::search::Dictionary;
use crate::search::cover::{Cutoff, Deadline, paths};
use crate::{Grid, Match, Rules};

/// On a real board no word comes near this many paths.
const MOST_PATHS_A_WORD: usize = 1000;
/// A real board has a few thousand in all.
const MOST_PATHS: usize = 50_000;

pub(super) struct Word {
    /// Folded, and without spaces.
    pub key: String,
    pub role: Role,
    /// Whether its paths lie on more than one set of cells.
    pub has_several_places: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The player knows it for the spangram.
    Spangram,
    /// The player knows it to be in the answer.
    Accepted,
    Possible,
    /// Too short, or refused. It may still be a part of the spangram.
    PartOnly,
}

/// A word on one of its paths.
pub(super) struct Strand {
    pub word: usize,
    pub path: Match,
    pub footprint: Footprint,
}

#[derive(Default)]
pub(super) struct Candidates {
    /// Those that the player knows come first.
    pub words: Vec<Word>,
    pub known: usize,
    pub strands: Vec<Strand>,
    /// Why some are missing, if they are.
    pub cutoff: Option<Cutoff>,
    /// What the known words take, whichever paths they are on.
    certain: Footprint,
}

pub(super) fn key(rules: &Rules, word: &str) -> String {
    rules.folding.key(&without_joiners(word)).into()
}

impl Candidates {
    pub fn new(grid: &Grid, rules: &Rules, dictionary: &Dictionary, clues: &Clues, deadline: Deadline) -> Self {
        let mut candidates = Self::default();
        let mut seen = HashSet::new();
        let spangram = clues.spangram.map(|word| (word, Role::Spangram)).into_iter();
        for (word, role) in spangram.chain(clues.accepted.iter().map(|word| (word, Role::Accepted))) {
            if seen.insert(key(rules, word)) {
                candidates.add(grid, rules, key(rules, word), role, deadline);
            }
        }
        candidates.known = candidates.words.len();

        let refused: HashSet<String> = clues.refused.iter().map(|word| key(rules, word)).collect();
        for find in dictionary.find_in(grid, rules, 1) {
            let key = key(rules, &find.answer.word);
            if let Err(cutoff) = candidates.has_room_for(&key).and(deadline.check()) {
                candidates.cutoff = Some(cutoff);
                break;
            }
            let is_possible = find.letters >= clues.min_letters && !refused.contains(&key);
            if seen.insert(key.clone()) {
                candidates.add(grid, rules, key, if is_possible { Role::Possible } else { Role::PartOnly }, deadline);
            }
        }
        candidates
    }

    pub fn role(&self, strand: &Strand) -> Role {
        self.words[strand.word].role
    }

    /// Whether the player's spangram is on the board, but nowhere touches two opposite sides.
    pub fn spangram_falls_short(&self, size: Size) -> bool {
        let sides = Sides::new(size);
        let mut places = self.strands.iter().filter(|strand| self.role(strand) == Role::Spangram).peekable();
        self.cutoff.is_none()
            && places.peek().is_some()
            && !places.any(|strand| sides.are_spanned_by(strand.footprint.cells))
    }

    fn has_room_for(&self, word: &str) -> Result<(), Cutoff> {
        if self.strands.len() < MOST_PATHS { Ok(()) } else { Err(Cutoff::Paths(word.into())) }
    }

    fn add(&mut self, grid: &Grid, rules: &Rules, key: String, role: Role, deadline: Deadline) {
        let (answer, cutoff) = paths::of_word(grid, rules, &key, MOST_PATHS_A_WORD, deadline);
        self.cutoff = self.cutoff.take().or(cutoff);
        let has_several_places = has_several_places(grid, &answer.matches);
        let is_known = matches!(role, Role::Spangram | Role::Accepted);

        let (size, word, first) = (grid.size(), self.words.len(), self.strands.len());
        let mut seen = HashSet::new();
        for path in answer.matches.into_iter().filter(|path| is_known || !crosses_itself(size, path)) {
            let footprint = Footprint::of_path(size, &path);
            if !footprint.overlaps(self.certain) && seen.insert((footprint, path.start(), path.end())) {
                self.strands.push(Strand { word, path, footprint });
            }
        }
        if is_known {
            let shared = self.strands[first..].iter().map(|strand| strand.footprint).reduce(Footprint::intersection);
            self.certain = self.certain.union(shared.unwrap_or_default());
        }
        self.words.push(Word { key, role, has_several_places });
    }
}

fn has_several_places(grid: &Grid, paths: &[Match]) -> bool {
    let cells = |path| Footprint::of_path(grid.size(), path).cells;
    paths.windows(2).any(|pair| cells(&pair[0]) != cells(&pair[1]))
}

/// The same, for any text.
pub(super) fn lies_in_several_places(grid: &Grid, rules: &Rules, key: &str, deadline: Deadline) -> bool {
    has_several_places(grid, &paths::of_word(grid, rules, key, MOST_PATHS_A_WORD, deadline).0.matches)
}
