//! Holds the covers to brute force.

use std::collections::BTreeSet;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::exact::{Cost, Covers, ExactCover, Set, Start};
use super::strands::{self, Clues};
use super::{Deadline, Verdict, cover_with_list};
use crate::search::{Dictionary, naive};
use crate::{Answer, Direction, Grid, Position, Rules};

type Path = Vec<Position>;

/// Every cover under a fixed limit.
struct Below(Cost, BTreeSet<(Vec<usize>, Cost)>);

impl Covers for Below {
    fn limit(&self) -> Cost {
        self.0
    }

    fn found(&mut self, sets: &[usize], cost: Cost) {
        let mut sets = sets.to_vec();
        sets.sort_unstable();
        assert!(self.1.insert((sets, cost)), "a cover came twice");
    }
}

/// Every choice of sets, from `first` on, that share no item with each other or with `taken`, and all their items.
fn packings(sets: &[Set], first: usize, taken: &[usize]) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut all = vec![(Vec::new(), taken.to_vec())];
    for (number, set) in sets.iter().enumerate().skip(first) {
        if set.items.iter().all(|item| !taken.contains(item)) {
            let rests = packings(sets, number + 1, &[taken, &set.items].concat());
            all.extend(rests.into_iter().map(|(rest, items)| ([&[number], &rest[..]].concat(), items)));
        }
    }
    all
}

/// Every way to give each word one of its paths, no two sharing a cell.
fn layouts(paths: &[Vec<Path>]) -> Vec<Vec<Path>> {
    let Some((last, earlier)) = paths.split_last() else { return vec![Vec::new()] };
    let mut all = Vec::new();
    for layout in layouts(earlier) {
        for path in last.iter().filter(|path| layout.iter().flatten().all(|at| !path.contains(at))) {
            all.push([&layout[..], std::slice::from_ref(path)].concat());
        }
    }
    all
}

fn paths_of(grid: &Grid, rules: &Rules, word: &str) -> Vec<Path> {
    naive::paths(grid, rules, word).into_iter().map(|(cells, _)| cells).collect()
}

fn only_path(answer: &Answer) -> Path {
    assert_eq!(answer.matches.len(), 1);
    answer.matches[0].cells().collect()
}

fn grids(tiles: &'static [&'static str]) -> impl Strategy<Value = Grid> {
    let rows = (1..=3_usize, 2..=3_usize).prop_flat_map(move |(rows, columns)| vec(vec(select(tiles), columns), rows));
    let rows = rows.prop_filter("a grid has a letter", |rows| rows.iter().flatten().any(|&tile| tile != "."));
    rows.prop_map(|rows| Grid::of(&rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>()))
}

/// The grid's letters, read to and fro along its rows and cut into words. Without holes, these cover it.
fn cut_into_words(grid: &Grid, lengths: &[usize]) -> Vec<String> {
    let mut tiles = Vec::new();
    for row in 0..grid.rows() {
        let start = tiles.len();
        tiles.extend(grid.row(row).flatten());
        if row % 2 == 1 {
            tiles[start..].reverse();
        }
    }
    let mut tiles = tiles.into_iter();
    let words = lengths.iter().cycle().map(|&length| tiles.by_ref().take(length).collect::<String>());
    words.take_while(|word| !word.is_empty()).collect()
}

fn crosses(layout: &[Path]) -> bool {
    let steps = layout.iter().flat_map(|path| path.windows(2));
    let diagonals = steps.filter(|step| step[0].row != step[1].row && step[0].column != step[1].column);
    let mut midpoints = BTreeSet::new();
    !diagonals.into_iter().all(|step| midpoints.insert((step[0].row + step[1].row, step[0].column + step[1].column)))
}

fn spans(grid: &Grid, path: &Path) -> bool {
    let has_row = |row| path.iter().any(|at| at.row == row);
    let has_column = |column| path.iter().any(|at| at.column == column);
    (has_row(0) && has_row(grid.rows() - 1)) || (has_column(0) && has_column(grid.columns() - 1))
}

/// Whether at most so many of the words, end to end, make the text.
fn is_made_of(text: &str, words: &BTreeSet<String>, parts: usize) -> bool {
    let mut rests = words.iter().filter_map(|word| text.strip_prefix(word));
    text.is_empty() || (parts > 0 && rests.any(|rest| is_made_of(rest, words, parts - 1)))
}

/// Whether the cells that `layout` leaves can be covered by different words, without crossings.
fn can_be_finished(grid: &Grid, layout: &[Path], used: &[String], words: &[(String, Path)]) -> bool {
    let is_free = |at: &Position| grid.get(*at).is_some() && layout.iter().flatten().all(|taken| taken != at);
    let Some(free) = grid.size().positions().find(is_free) else { return !crosses(layout) };
    let mut fitting = words.iter().filter(|(word, path)| !used.contains(word) && path.contains(&free));
    fitting.any(|(word, path)| {
        let (layout, used) =
            ([layout, std::slice::from_ref(path)].concat(), [used, std::slice::from_ref(word)].concat());
        path.iter().all(is_free) && can_be_finished(grid, &layout, &used, words)
    })
}

/// Every path that starts with this one, and does not cross itself.
fn walks(grid: &Grid, path: Path, all: &mut Vec<Path>) {
    for direction in Direction::ALL {
        let next = grid.size().step(path[path.len() - 1], direction, false);
        if let Some(next) = next.filter(|at| grid.get(*at).is_some() && !path.contains(at)) {
            let longer = [&path[..], &[next]].concat();
            if !crosses(std::slice::from_ref(&longer)) {
                walks(grid, longer, all);
            }
        }
    }
    all.push(path);
}

fn has_strands_answer(grid: &Grid, rules: &Rules, words: &BTreeSet<String>, min_letters: usize) -> bool {
    let mut paths = Vec::new();
    grid.size().positions().filter(|&at| grid.get(at).is_some()).for_each(|at| walks(grid, vec![at], &mut paths));
    let long_enough = paths.into_iter().filter(|path| path.len() >= min_letters);
    let texts: Vec<(String, Path)> = long_enough.map(|path| (naive::reads(grid, rules, &path), path)).collect();
    let theme_words: Vec<(String, Path)> = texts.iter().filter(|(text, _)| words.contains(text)).cloned().collect();
    let mut spangrams = texts.into_iter().filter(|(text, path)| spans(grid, path) && is_made_of(text, words, 4));
    spangrams.any(|(text, path)| can_be_finished(grid, &[path], &[text], &theme_words))
}

proptest! {
    #![proptest_config(naive::seeded(300))]

    #[test]
    fn the_search_finds_every_cover_below_the_limit(
        sets in vec((0..6_usize, btree_set(0..9_usize, 1..4), -3..20 as Cost), 0..150),
        taken in btree_set(0..9_usize, 0..3),
        limit in 0..70 as Cost,
        wanted in proptest::option::of(1..4_usize),
    ) {
        let (required, items, start_cost) = (6, 9, 5);
        let set = |(one_required, mut items, cost): (usize, BTreeSet<usize>, Cost)| {
            items.insert(one_required);
            Set { items: items.into_iter().collect(), cost }
        };
        let (sets, taken): (Vec<Set>, Vec<usize>) = (sets.into_iter().map(set).collect(), taken.into_iter().collect());
        let mut expected = BTreeSet::new();
        for (chosen, items) in packings(&sets, 0, &taken) {
            let cost = start_cost + chosen.iter().map(|&set| sets[set].cost).sum::<Cost>();
            let is_cover = (0..required).all(|item| items.contains(&item));
            if is_cover && cost < limit && wanted.is_none_or(|wanted| wanted == chosen.len()) {
                expected.insert((chosen, cost));
            }
        }
        let mut search = ExactCover::new(&sets, required, items, Deadline(None));
        // The second run shows that the first left nothing behind.
        for _ in 0..2 {
            let mut found = Below(limit, BTreeSet::new());
            search.run(&Start { taken: &taken, cost: start_cost, sets: wanted }, &mut found).unwrap();
            prop_assert_eq!(&found.1, &expected);
        }
    }

    #[test]
    fn a_list_is_covered_as_brute_force_covers_it(
        grid in grids(&["A", "A", "A", "B", "B", "B", "C", "C", "AB", "."]),
        lengths in vec(2..5_usize, 3),
        dropped in 0..2_usize,
        added in vec("[ABC]{1,3}", 0..2),
        (diagonals, wrap) in any::<(bool, bool)>(),
    ) {
        let rules = Rules::paths().diagonals(diagonals).wrap(wrap).time_limit(None);
        let words: Vec<String> = cut_into_words(&grid, &lengths).into_iter().skip(dropped).chain(added).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let expected = layouts(&words.iter().map(|word| paths_of(&grid, &rules, word)).collect::<Vec<_>>());
        let places = |layout: &Vec<Path>| layout.iter().map(|path| path.iter().copied().collect()).collect();
        let different: BTreeSet<Vec<BTreeSet<Position>>> = expected.iter().map(places).collect();

        let cover = cover_with_list(&grid, &rules, &words);
        prop_assert_eq!(cover.verdict.name(), ["none", "only", "several"][different.len().min(2)]);
        if let Verdict::Impossible(_) = cover.verdict {
            prop_assert!(cover.solution.answers.iter().all(|answer| answer.matches.is_empty()));
        } else {
            prop_assert!(expected.contains(&cover.solution.answers.iter().map(only_path).collect()));
        }
    }

    #[test]
    fn strands_are_legal_and_found_whenever_brute_force_finds_some(
        grid in grids(&["A", "A", "B", "B", "C", "C", "D", "D", "E", "."]),
        lengths in vec(1..5_usize, 3),
        dropped in 0..2_usize,
        added in vec("[A-E]{2,3}", 0..8),
        min_letters in 2..4_usize,
    ) {
        let rules = Rules::paths().time_limit(None);
        let words: BTreeSet<String> = cut_into_words(&grid, &lengths).into_iter().skip(dropped).chain(added).collect();
        let dictionary = Dictionary::new(words.iter());
        let clues = Clues { accepted: &[], spangram: None, refused: &[], theme_words: None, min_letters };
        let guesses = strands::solve(&grid, &rules, &dictionary, &clues).unwrap();

        prop_assert_eq!(!guesses.ranked.is_empty(), has_strands_answer(&grid, &rules, &words, min_letters));
        for guess in &guesses.ranked {
            let layout: Vec<Path> = guess.solution.answers.iter().map(only_path).collect();
            let mut cells = layout.concat();
            cells.sort();
            prop_assert_eq!(cells, grid.size().positions().filter(|&at| grid.get(at).is_some()).collect::<Vec<_>>());
            prop_assert!(spans(&grid, &layout[0]) && !crosses(&layout));
            prop_assert!(guess.words().zip(&layout).all(|(word, path)| paths_of(&grid, &rules, word).contains(path)));
            prop_assert!(guess.spangram_parts.concat() == guess.spangram() && is_made_of(guess.spangram(), &words, 4));
            prop_assert!(guess.words().skip(1).all(|word| words.contains(word)));
            prop_assert!(guess.words().all(|word| word.len() >= min_letters));
        }
    }
}
