//! Holds every searcher, at every vector level and thread count, to the [naive](super::naive) ones.

use std::sync::LazyLock;

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use rayon::{ThreadPool, ThreadPoolBuilder};
use unicode_segmentation::UnicodeSegmentation;

use super::board::{Board, Hardware};
use super::naive::{self, Piece, seeded};
use super::{Dictionary, Score, Scorer, Scratch, Solver, boggle_points};
use crate::{Direction, Grid, Match, Position, Rules, Status, search};

type Cells = Vec<Vec<String>>;

static POOLS: LazyLock<[ThreadPool; 2]> =
    LazyLock::new(|| [1, 3].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap()));

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let between: [Option<Level>; 0] = [];
    [Level::baseline(), best].into_iter().chain(between.into_iter().flatten()).collect()
}

/// Runs `test` at each vector level on each thread count, with bands small enough for small grids to have several.
fn on_every_machine(test: impl Fn(Hardware) + Sync) {
    for level in levels() {
        for pool in POOLS.iter() {
            pool.install(|| test(Hardware { level, band: 50 * pool.current_num_threads(), bands_for_threads: 1 }));
        }
    }
}

fn grid_of(cells: &Cells) -> Grid {
    Grid::of(&cells.iter().map(|row| row.join(" ") + " ").collect::<Vec<_>>())
}

/// Few letters, so that matches abound; case, accents, holes, tiles that overlap, and more than 255 tiles.
fn alphabets() -> impl Strategy<Value = Vec<String>> {
    let small = ["A", "A A A A A B", "A B", "A B C D", "A a B b .", "E É é E\u{301} T", "C H Ch A", "S ß SS Q U Qu"];
    let mut alphabets: Vec<Vec<String>> = small.map(|tiles| tiles.split(' ').map(String::from).collect()).into();
    alphabets.push(('一'..).take(400).map(String::from).collect());
    select(alphabets)
}

fn cells(rows: usize, columns: usize) -> impl Strategy<Value = Cells> {
    (alphabets(), 1..=rows, 1..=columns)
        .prop_flat_map(|(tiles, rows, columns)| vec(vec(select(tiles), columns), rows))
        .prop_filter("a grid has a tile", |cells| cells.iter().flatten().any(|cell| cell != "."))
}

fn rules(base: Rules) -> impl Strategy<Value = Rules> {
    let directions = prop_oneof![Just(Direction::ALL.to_vec()), subsequence(Direction::ALL.to_vec(), 1..8)];
    (any::<[bool; 6]>(), directions).prop_map(move |([case, accents, wrap, diagonals, reuse, q_is_qu], directions)| {
        let rules = base.case_insensitive(case).ignore_accents(accents).wrap(wrap).directions(&directions);
        Rules { q_is_qu, ..rules.diagonals(diagonals).reuse(reuse).max_matches(None).time_limit(None) }
    })
}

/// A start, and moves of which a straight word uses only the first.
type Route = (Index, Vec<Direction>);

fn routes(words: std::ops::Range<usize>, cells: usize) -> impl Strategy<Value = Vec<Route>> {
    vec((any::<Index>(), vec(select(Direction::ALL.to_vec()), 1..=cells)), words)
}

/// Words read off the grid, wrapping, so that many are there and the rest nearly are.
fn words_along(grid: &Grid, routes: &[Route], straight: bool) -> Vec<String> {
    let positions: Vec<Position> = grid.size().positions().collect();
    let word = |(start, moves): &Route| {
        let moves = moves[1..].iter().map(|&way| if straight { moves[0] } else { way });
        let place = Match::path(grid.size(), *start.get(&positions), moves);
        place.cells().map(|at| grid.get(at).unwrap_or("A")).collect()
    };
    routes.iter().map(word).collect()
}

fn expected(grid: &Grid, rules: &Rules, word: &str) -> Vec<(Vec<Position>, Option<Direction>)> {
    let mut all = if rules.paths { naive::paths(grid, rules, word) } else { naive::lines(grid, rules, word) };
    all.truncate(rules.max_matches.try_into().unwrap_or(usize::MAX));
    all
}

fn places(matches: &[Match]) -> Vec<(Vec<Position>, Option<Direction>)> {
    matches.iter().map(|found| (found.cells().collect(), found.direction())).collect()
}

fn assert_like_naive(grid: &Grid, rules: &Rules, words: &[String]) {
    let wanted: Vec<_> = words.iter().map(|word| expected(grid, rules, word)).collect();
    assert_solved_as(grid, rules, words, &wanted);
}

fn assert_solved_as(grid: &Grid, rules: &Rules, words: &[String], wanted: &[Vec<(Vec<Position>, Option<Direction>)>]) {
    on_every_machine(|hardware| {
        let mut solver = Solver::new(grid, rules);
        solver.board.hardware = hardware;
        for ((answer, count), wanted) in solver.solve(words).answers.iter().zip(solver.count(words)).zip(wanted) {
            assert_eq!(&places(&answer.matches), wanted, "{} on {hardware:?}", answer.word);
            assert_eq!(count.matches, wanted.len() as u64, "{} on {hardware:?}", answer.word);
            assert_eq!(answer.status == Status::Found, !wanted.is_empty());
            assert!(answer.matches.iter().all(|found| found.cells().last() == Some(found.end())));
        }
    });
}

/// Turns each letter of a word into a blank (0), a choice of it and A (1), or leaves it.
fn assert_pattern_like_naive(grid: &Grid, rules: &Rules, word: &str, kinds: &[u8]) {
    let (mut pieces, mut written, mut most_cells) = (Vec::new(), String::new(), 0);
    for (letter, kind) in word.graphemes(true).zip(kinds) {
        match (kind, pieces.last_mut()) {
            (0, _) => pieces.push(Piece::Any),
            (1, _) => pieces.push(Piece::OneOf(vec![letter.into(), "A".into()])),
            (_, Some(Piece::Text(text))) => text.push_str(letter),
            _ => pieces.push(Piece::Text(letter.into())),
        }
        written += &[String::from("?"), format!("[{letter}A]"), letter.into()][usize::from(*kind).min(2)];
        most_cells += if *kind < 2 { 1 } else { rules.folding.key(letter).chars().count() };
    }
    let rules = Rules { patterns: true, ..*rules };
    assert_solved_as(grid, &rules, &[written], &[naive::pattern(grid, &rules, &pieces, most_cells)]);
}

fn assert_dictionary_like_naive(grid: &Grid, rules: &Rules, words: &[String]) {
    let dictionary = Dictionary::new(words.iter());
    let mut keys = std::collections::HashSet::new();
    let different = words.iter().filter(|word| keys.insert(rules.folding.key(word)));
    let first = |word: &String| Some((word.clone(), expected(grid, rules, word).into_iter().next()?));
    let mut wanted: Vec<_> = different.filter_map(first).collect();
    wanted.sort();
    on_every_machine(|hardware| {
        let mut board = Board::new(grid, rules);
        board.hardware = hardware;
        let finds = dictionary.find_on(&board, rules, 1);
        let mut got: Vec<_> =
            finds.iter().map(|f| (f.answer.word.clone(), places(&f.answer.matches).remove(0))).collect();
        got.sort();
        assert_eq!(got, wanted, "{hardware:?}");

        let counted = || finds.iter().filter(|find| find.letters >= 2);
        let points = counted().map(|find| u64::from(boggle_points(find.letters))).sum();
        let mut scorer = Scorer::new(&dictionary, rules, 2);
        scorer.level = hardware.level;
        let mut scratch = Scratch::default();
        for _ in 0..2 {
            assert_eq!(
                scorer.score(grid, &mut scratch),
                Score { words: counted().count() as u64, points, undecided: false }
            );
        }
    });
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn single_words_on_lines(cells in cells(7, 140), rules in rules(Rules::lines()), routes in routes(1..3, 9)) {
        let grid = grid_of(&cells);
        assert_like_naive(&grid, &rules, &words_along(&grid, &routes, true));
    }

    /// Only the middle bands of a tall grid are sifted.
    #[test]
    fn single_words_in_tall_grids(cells in cells(60, 16), rules in rules(Rules::lines()), routes in routes(1..3, 6)) {
        let grid = grid_of(&cells);
        assert_like_naive(&grid, &rules, &words_along(&grid, &routes, true));
    }

    #[test]
    fn words_that_wrap_around_small_grids(cells in cells(6, 6), rules in rules(Rules::lines()), routes in routes(1..8, 30)) {
        let grid = grid_of(&cells);
        assert_like_naive(&grid, &rules.wrap(true), &words_along(&grid, &routes, true));
    }

    #[test]
    fn long_lists_on_lines(
        cells in cells(12, 50),
        rules in rules(Rules::lines()),
        routes in routes(4..12, 7),
        limit in select(vec![None, Some(1), Some(3)]),
    ) {
        let grid = grid_of(&cells);
        let words = words_along(&grid, &routes, true);
        assert_like_naive(&grid, &rules.max_matches(limit), &words);
        assert_dictionary_like_naive(&grid, &rules, &words);
    }

    #[test]
    fn words_on_paths(
        cells in cells(5, 7),
        rules in rules(Rules::paths()),
        routes in routes(1..8, 4),
        limit in select(vec![None, Some(1), Some(3)]),
    ) {
        let grid = grid_of(&cells);
        let words = words_along(&grid, &routes, false);
        assert_like_naive(&grid, &rules.max_matches(limit), &words);
        assert_dictionary_like_naive(&grid, &rules, &words);
    }

    /// Starts are sifted only in a grid of several bands.
    #[test]
    fn words_on_paths_in_tall_grids(cells in cells(200, 3), rules in rules(Rules::paths()), routes in routes(1..2, 8)) {
        let grid = grid_of(&cells);
        let words = words_along(&grid, &routes, false);
        // Without diagonals or reuse, a long word has few enough paths to list.
        let is_long = words[0].chars().count() > 3;
        let rules = if is_long { rules.diagonals(false).reuse(false) } else { rules };
        assert_like_naive(&grid, &rules.wrap(false), &words);
    }

    #[test]
    fn patterns_on_lines(
        cells in prop_oneof![cells(5, 5), cells(5, 70)],
        rules in rules(Rules::lines()),
        routes in routes(1..2, 7),
        kinds in vec(0..4_u8, 7),
    ) {
        let grid = grid_of(&cells);
        assert_pattern_like_naive(&grid, &rules, &words_along(&grid, &routes, true)[0], &kinds);
    }

    #[test]
    fn patterns_on_paths(cells in cells(8, 7), rules in rules(Rules::paths()), routes in routes(1..2, 4), kinds in vec(0..4_u8, 3)) {
        let grid = grid_of(&cells);
        assert_pattern_like_naive(&grid, &rules, &words_along(&grid, &routes, false)[0], &kinds);
    }

    #[test]
    fn planted_words_are_found_and_every_match_spells_its_word(
        cells in cells(9, 9),
        routes in routes(1..4, 5),
        paths: bool,
    ) {
        let grid = grid_of(&cells);
        let rules = if paths { Rules::paths().reuse(true) } else { Rules::lines() }.wrap(true);
        prop_assume!(grid.rows().min(grid.columns()) > 1 && !cells.concat().contains(&".".into()));
        let shortened = |(start, moves): Route| (start, moves[..moves.len().min(grid.rows()).min(grid.columns())].to_vec());
        let routes: Vec<Route> = routes.into_iter().map(shortened).collect();
        for answer in search(&grid, &words_along(&grid, &routes, !paths), &rules).answers {
            prop_assert_eq!(answer.status, Status::Found);
            for found in &answer.matches {
                let cells: Vec<Position> = found.cells().collect();
                prop_assert_eq!(naive::reads(&grid, &rules, &cells), rules.folding.key(&answer.word));
            }
        }
    }

    #[test]
    fn turning_or_mirroring_the_grid_moves_the_matches(cells in cells(6, 9), routes in routes(1..3, 4), paths: bool, turn: bool) {
        let (grid, rows) = (grid_of(&cells), cells.len());
        let rules = if paths { Rules::paths().max_matches(None) } else { Rules::lines() };
        let words = words_along(&grid, &routes, !paths);
        let flipped: Cells = cells.iter().rev().cloned().collect();
        let turned: Cells = (0..grid.columns()).map(|column| flipped.iter().map(|row| row[column].clone()).collect()).collect();
        let moved = |at: Position| {
            if turn { Position::new(at.column, rows - 1 - at.row) } else { Position::new(rows - 1 - at.row, at.column) }
        };
        let covers = |grid: &Grid, place: &dyn Fn(Position) -> Position| {
            let sorted = |found: &Match| found.cells().map(place).collect::<std::collections::BTreeSet<_>>();
            let mut covers: Vec<_> = search(grid, &words, &rules).answers.iter().flat_map(|a| &a.matches).map(sorted).collect();
            covers.sort();
            covers
        };
        prop_assert_eq!(covers(&grid, &moved), covers(&grid_of(if turn { &turned } else { &flipped }), &|at| at));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn long_words_that_repeat_themselves(
        (rows, columns) in select(vec![(56, 57), (54, 54), (3, 70), (70, 2), (8, 9), (12, 18)]),
        flaws in vec(any::<Index>(), 0..4),
        length in 49..55_usize,
        ending in select(vec!["", "B"]),
        rules in rules(Rules::lines()),
    ) {
        let mut cells = vec!["A".to_string(); rows * columns];
        flaws.iter().for_each(|flaw| *flaw.get_mut(&mut cells) = "B".into());
        let grid = grid_of(&cells.chunks(columns).map(<[String]>::to_vec).collect());
        // A diagonal lap of 3,192 cells would keep the naive searcher busy for seconds.
        let rules = rules.wrap(rules.wrap && rows != 56);
        assert_like_naive(&grid, &rules, &["A".repeat(length) + ending]);
    }
}

#[test]
fn the_built_in_list_has_both_spellings_and_no_names() {
    let grid = Grid::of(&["COLOURXPARIS", "XXXXXXXXXXXX", "CENTERXXXXXX"]);
    let finds = Dictionary::english().find_in(&grid, &Rules::lines().case_insensitive(true), 5);
    let words: Vec<&str> = finds.iter().map(|find| &*find.answer.word).collect();
    assert_eq!(words, ["center", "colour", "enter"]);
}

#[test]
fn a_word_of_a_dictionary_counts_once_however_it_is_written() {
    let rules = Rules::lines().case_insensitive(true);
    let entries = ["co-op", "Coop", "coop", "ice cream", "Ann's"];
    let finds = Dictionary::new(entries).find_in(&Grid::of(&["ICECREAM", "COOPANNS"]), &rules, 3);
    assert_eq!(finds.iter().map(|find| &*find.answer.word).collect::<Vec<_>>(), ["ice cream", "Coop"]);
}

#[test]
fn an_impossible_path_is_explained() {
    let obstacle = |rows: &[&str], word| search(&Grid::of(rows), &[word], &Rules::paths()).answers.remove(0).reason;
    assert_eq!(obstacle(&["EV", "EN"], "EEVEN").as_deref(), Some("it needs three Es and the grid has two"));
    assert_eq!(obstacle(&["EV", "EN"], "OVEN").as_deref(), Some("the grid has no O"));
}
