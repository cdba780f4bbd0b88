//! Lays a list of words on paths that share no cell, as in a fill-word puzzle.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::exact::{Cost, Covers, ExactCover, Item, Set, Start};
use super::{Cutoff, Deadline, paths};
use crate::{Answer, Grid, Match, Rules, Solution, Status};

/// The cells of all the paths that are kept, shared out among the words. It keeps memory to about 200 MB.
const MOST_PATH_CELLS: usize = 4_000_000;

pub(crate) struct ListCover {
    /// In a cover, each word with its one path. Otherwise no word has a path, and each is absent or undecided.
    pub solution: Solution,
    pub verdict: Verdict,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// There is one cover.
    Only,
    /// There are more. In one of them, these words lie on other cells.
    Several {
        movable: Vec<String>,
    },
    /// There is one, and the search for a second was cut off.
    AtLeastOne(Cutoff),
    Impossible(Obstacle),
    Undecided(Cutoff),
}

/// Why there is no cover.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// These words have no path at all.
    Absent(Vec<String>),
    /// The words need this letter more often than the grid has it.
    Shortage { letter: char, needed: usize, present: usize },
    /// Each word has a path, but some two always share a cell.
    Overlap,
}

impl Verdict {
    /// The name that scripts know it by.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Only => "only",
            Self::Several { .. } => "several",
            Self::AtLeastOne(_) => "at-least-one",
            Self::Impossible(_) => "none",
            Self::Undecided(_) => "undecided",
        }
    }

    pub fn is_cover(&self) -> bool {
        !matches!(self, Self::Impossible(_) | Self::Undecided(_))
    }
}

/// Gives each word one path, no two sharing a cell. `rules` must be for paths, without reuse.
pub(crate) fn cover_with_list(grid: &Grid, rules: &Rules, words: &[&str]) -> ListCover {
    let deadline = Deadline::after(rules.time_limit);
    let (mut answers, cutoff) = all_paths(grid, rules, words, deadline);
    let verdict = match obstacle(grid, rules, &answers) {
        Some(obstacle) => Verdict::Impossible(obstacle),
        None => choose_paths(grid, rules, &mut answers, cutoff, deadline),
    };
    for answer in &mut answers {
        settle(answer, &verdict);
    }
    ListCover { solution: Solution { answers }, verdict }
}

fn all_paths(grid: &Grid, rules: &Rules, words: &[&str], deadline: Deadline) -> (Vec<Answer>, Option<Cutoff>) {
    let (mut answers, mut first_cutoff) = (Vec::new(), None);
    let mut room = MOST_PATH_CELLS;
    for &word in words {
        if let Err(cutoff) = deadline.check() {
            answers.push(Answer { status: Status::Undecided, ..Answer::new(word, Vec::new()) });
            first_cutoff = Some(cutoff);
            continue;
        }
        let share = room / (words.len() - answers.len());
        let (answer, cutoff) = paths::of_word(grid, rules, word, (share / word.len().max(1)).max(1), deadline);
        room = room.saturating_sub(answer.matches.iter().map(Match::cell_count).sum());
        first_cutoff = first_cutoff.or(cutoff);
        answers.push(answer);
    }
    (answers, first_cutoff)
}

/// A reason that takes no search.
fn obstacle(grid: &Grid, rules: &Rules, answers: &[Answer]) -> Option<Obstacle> {
    let absent = answers.iter().filter(|answer| answer.status == Status::Absent);
    let absent: Vec<String> = absent.map(|answer| answer.word.clone()).collect();
    if !absent.is_empty() {
        return Some(Obstacle::Absent(absent));
    }
    let in_grid = letters_in_grid(grid, rules);
    letters_in_words(grid, rules, answers).into_iter().find_map(|(letter, needed)| {
        let present = in_grid[&letter];
        let letter = if rules.folding.case { letter.to_uppercase().next().unwrap_or(letter) } else { letter };
        (needed > present).then_some(Obstacle::Shortage { letter, needed, present })
    })
}

fn letters_in_grid(grid: &Grid, rules: &Rules) -> BTreeMap<char, usize> {
    count_letters(rules, grid.size().positions().filter_map(|at| grid.get(at)))
}

/// Every path of a word spells the same letters, so its first will do.
fn letters_in_words(grid: &Grid, rules: &Rules, answers: &[Answer]) -> BTreeMap<char, usize> {
    let cells = answers.iter().filter_map(|answer| answer.matches.first()).flat_map(Match::cells);
    count_letters(rules, cells.filter_map(|at| grid.get(at)))
}

fn count_letters<'t>(rules: &Rules, tiles: impl Iterator<Item = &'t str>) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    for tile in tiles {
        rules.tile_key(tile).chars().for_each(|letter| *counts.entry(letter).or_default() += 1);
    }
    counts
}

/// Leaves each answer with only its path in the first cover, if there is one. `cutoff` says that paths are missing.
fn choose_paths(
    grid: &Grid,
    rules: &Rules,
    answers: &mut [Answer],
    cutoff: Option<Cutoff>,
    deadline: Deadline,
) -> Verdict {
    let Places { sets, owners, items } = Places::new(grid, answers);
    // Words with all of the grid's letters must take every cell, so a cell that none can reach ends a branch early.
    let fills_grid = letters_in_words(grid, rules, answers) == letters_in_grid(grid, rules);
    let required = if fills_grid { items } else { answers.len() };
    let mut covers = FirstTwo::default();
    let ending = ExactCover::new(&sets, required, items, deadline).run(&Start::default(), &mut covers);
    let cutoff = ending.err().or(cutoff);

    let Some(first) = covers.0.first() else {
        return cutoff.map_or(Verdict::Impossible(Obstacle::Overlap), Verdict::Undecided);
    };
    for &Owner { word, path } in first.iter().map(|&set| &owners[set]) {
        answers[word].matches = vec![answers[word].matches.swap_remove(path)];
    }
    match covers.0.get(1) {
        Some(second) => {
            let moved = (0..answers.len()).filter(|&word| first[word] != second[word]);
            Verdict::Several { movable: moved.map(|word| answers[word].word.clone()).collect() }
        }
        None => cutoff.map_or(Verdict::Only, Verdict::AtLeastOne),
    }
}

/// A path that is no part of a cover must not pass for an answer.
fn settle(answer: &mut Answer, verdict: &Verdict) {
    answer.complete = !matches!(verdict, Verdict::Undecided(_));
    if verdict.is_cover() {
        return;
    }
    if answer.complete && answer.status != Status::Absent {
        answer.reason = Some("the words cannot all have cells of their own".into());
    }
    answer.status = if answer.complete { Status::Absent } else { Status::Undecided };
    answer.spelling = None;
    answer.matches.clear();
}

/// A set for each place of each word, in the words' order. The items are the words, then the cells that any reaches.
struct Places {
    sets: Vec<Set>,
    owners: Vec<Owner>,
    items: usize,
}

struct Owner {
    word: usize,
    path: usize,
}

impl Places {
    fn new(grid: &Grid, answers: &[Answer]) -> Self {
        let (mut sets, mut owners) = (Vec::new(), Vec::new());
        let mut cell_items: HashMap<usize, Item> = HashMap::new();
        for (word, answer) in answers.iter().enumerate() {
            let mut seen = HashSet::new();
            for (path, found) in answer.matches.iter().enumerate() {
                let cells = paths::place(grid, found);
                if !seen.insert(cells.clone()) {
                    continue;
                }
                let mut items = vec![word];
                for cell in cells {
                    let next_item = answers.len() + cell_items.len();
                    items.push(*cell_items.entry(cell).or_insert(next_item));
                }
                sets.push(Set { items, cost: 0 });
                owners.push(Owner { word, path });
            }
        }
        Self { sets, owners, items: answers.len() + cell_items.len() }
    }
}

/// Up to two covers, each sorted, which puts its sets in the words' order.
#[derive(Default)]
struct FirstTwo(Vec<Vec<usize>>);

impl Covers for FirstTwo {
    fn limit(&self) -> Cost {
        if self.0.len() < 2 { Cost::MAX } else { Cost::MIN }
    }

    fn found(&mut self, sets: &[usize], _: Cost) {
        let mut sets = sets.to_vec();
        sets.sort_unstable();
        self.0.push(sets);
    }
}
