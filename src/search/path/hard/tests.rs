//! Each rule and strategy against brute force, then the whole on problems that backtracking cannot finish.

use std::cell::Cell;

use super::counts::{TileCounts, check_contacts};
use super::testing::{all_paths, assert_sound, for_small_problems, is_true_verdict, touch, unlimited};
use super::*;

fn narrow(problem: &Problem) -> OrVerdict<Candidates> {
    Candidates::narrow(problem, [true; 2], &mut unlimited())
}

fn walk_graph(problem: &Problem) -> OrVerdict<WalkGraph> {
    Ok(WalkGraph::build(problem, &narrow(problem)?, &mut unlimited())?.expect("a small graph"))
}

#[test]
fn neighbours_and_distances_follow_the_definition() {
    for_small_problems(|problem, _| {
        for cell in 0..problem.cells.len() {
            let mut found: Vec<_> = problem.neighbours(cell).collect();
            found.sort_unstable();
            let all = 0..problem.cells.len();
            assert!(all.clone().filter(|&other| touch(problem, cell, other)).eq(found.clone()), "{problem:?}");
            assert!(all.filter(|&other| problem.distance(problem.place(cell), problem.place(other)) == 1).eq(found));
        }
    });
}

#[test]
fn letters_rule_is_sound() {
    assert_sound(100, |problem| Ok(TileCounts::new(problem, &mut unlimited())?.check_letters()?));
}

#[test]
fn colours_rule_keeps_every_start() {
    let mut excluded = 0;
    for_small_problems(|problem, paths| {
        let colours = TileCounts::new(problem, &mut unlimited()).unwrap().first_colours(problem).unwrap_or([false; 2]);
        assert!(paths.iter().all(|path| colours[problem.colour(path[0])]), "{problem:?}");
        excluded += usize::from(!paths.is_empty() && colours != [true; 2]);
    });
    assert!(excluded > 50, "{excluded}");
}

#[test]
fn contacts_rule_refutes_exactly_the_words_with_an_impossible_piece() {
    for_small_problems(|problem, _| {
        let mut pieces = problem.word.windows(2).chain(problem.word.windows(3));
        let impossible = pieces.any(|word| all_paths(&Problem { word, ..*problem }).is_empty());
        assert_eq!(check_contacts(problem, &mut unlimited()).is_err(), impossible, "{problem:?}");
    });
}

#[test]
fn room_rule_is_sound_for_the_grid() {
    assert_sound(500, |problem| Room::new(problem).unwrap().check_grid(&mut unlimited()));
}

#[test]
fn room_rule_lets_every_path_go_on() {
    for_small_problems(|problem, paths| {
        let mut room = Room::new(problem).unwrap();
        for path in paths.iter().step_by(1 + paths.len() / 20) {
            let mut used = vec![false; problem.cells.len()];
            for (step, &cell) in path.iter().enumerate() {
                used[cell] = true;
                assert_eq!(room.suffices(cell, path.len() - step, &used, &mut unlimited()), Ok(true), "{problem:?}");
            }
        }
    });
}

#[test]
fn candidates_keep_every_path() {
    assert_sound(500, |problem| narrow(problem).map(drop));
    for_small_problems(|problem, paths| {
        let Ok(candidates) = narrow(problem) else { return };
        assert!(paths.iter().all(|path| path.iter().enumerate().all(|(step, &cell)| candidates.allow(step, cell))));
    });
}

#[test]
fn walk_graph_keeps_every_path() {
    for_small_problems(|problem, paths| {
        let built = walk_graph(problem);
        is_true_verdict(&built, problem, paths);
        let Ok(WalkGraph { layers, .. }) = built else { return };
        for path in paths {
            let mut nodes: Vec<u32> = (0..layers[0].cells.len() as u32).collect();
            for (layer, &cell) in layers.iter().zip(path) {
                let node = nodes.iter().find(|&&node| layer.cells[node as usize] as usize == cell);
                nodes = layer.after(*node.unwrap_or_else(|| panic!("{path:?} lost in {problem:?}")) as usize).to_vec();
            }
        }
    });
}

#[test]
fn backtracking_decides_from_either_end() {
    let mut rng = Rng::with_seed(2);
    for_small_problems(|problem, paths| {
        let first_colours =
            TileCounts::new(problem, &mut unlimited()).unwrap().first_colours(problem).unwrap_or([true; 2]);
        let candidates = narrow(problem).ok().filter(|_| rng.bool());
        let guide = exhaustive::Guide { first_colours, candidates: candidates.as_ref(), backwards: rng.bool() };
        let mut room = Room::new(problem).filter(|_| rng.bool());
        let outcome = exhaustive::run(problem, &guide, room.as_mut(), &mut rng, &mut unlimited());
        assert!(is_true_verdict(&outcome, problem, paths));
    });
}

#[test]
fn rotation_finds_the_paths_of_one_tile() {
    let mut rng = Rng::with_seed(3);
    for_small_problems(|problem, paths| {
        let findable = !paths.is_empty() && problem.word.iter().all(|&tile| tile == problem.word[0]);
        let outcome = rotate::run(problem, &mut rng, unlimited().allow(if findable { 1_000_000 } else { 1000 }));
        assert_eq!(is_true_verdict(&outcome, problem, paths), findable, "{problem:?}");
    });
}

#[test]
fn repair_finds_paths() {
    let mut rng = Rng::with_seed(4);
    for_small_problems(|problem, paths| {
        let Ok(walks) = walk_graph(problem) else { return };
        let steps = if paths.is_empty() { 2000 } else { 1_000_000 };
        let outcome = repair::run(problem, &walks, &mut rng, unlimited().allow(steps));
        assert_eq!(is_true_verdict(&outcome, problem, paths), !paths.is_empty(), "{problem:?}");
    });
}

#[test]
fn decide_agrees_with_brute_force() {
    for_small_problems(|problem, paths| {
        is_true_verdict::<()>(&Err(decide(problem, &|| false)), problem, paths);
    });
}

/// Decides a word on rows parted by spaces, with four neighbours, and describes the obstacle.
fn reason(grid: &str, word: &str) -> String {
    let tiles = |text: &str| -> Vec<u32> { text.chars().filter(|&tile| tile != ' ').map(u32::from).collect() };
    let (cells, word, rows) = (tiles(grid), tiles(word), grid.split(' ').count());
    let problem =
        Problem { rows, columns: cells.len() / rows, cells: &cells, word: &word, diagonals: false, wrap: false };
    match decide(&problem, &|| false) {
        Verdict::Impossible(Some(obstacle)) => obstacle.describe(&|tile| char::from_u32(tile).unwrap().to_string()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn obstacles_are_put_in_words() {
    assert_eq!(reason("EE AB", "EZ"), "the grid has no Z");
    assert_eq!(reason("EE AB", "EEE"), "it needs 3 Es and the grid has 2");
    assert_eq!(reason("BA AC", "ABC"), "no B touches any C");
    assert_eq!(reason("BA AB", "BB"), "no B touches another B");
    assert_eq!(reason("BAA XAA", "ABA"), "no B touches two As");
    assert_eq!(reason("ABXBC", "ABC"), "no B touches both A and C");
    assert!(reason("XAAA AAAA AAAA AAAX", &"A".repeat(14)).contains("chessboard"));
    assert_eq!(
        reason("AAAAAAA AAXAXAA XXXAXXX XXAAAXX", &"A".repeat(12)),
        "it needs 12 cells, and no path through its letters can cover more than 11"
    );
}

/// A random path through every cell of a square, made by rotating a snake.
fn tour(side: usize, diagonals: bool, rng: &mut Rng) -> Vec<usize> {
    let board = Problem { rows: side, columns: side, cells: &[], word: &[], diagonals, wrap: false };
    let snake =
        |step: usize| if (step / side).is_multiple_of(2) { step } else { step / side * side + side - 1 - step % side };
    let mut path: Vec<usize> = (0..side * side).map(snake).collect();
    for _ in 0..20 * path.len() {
        path.reverse();
        let around: Vec<usize> = board.neighbours(path[0]).collect();
        let pivot = rng.choice(around).unwrap();
        let at = path.iter().position(|&cell| cell == pivot).unwrap();
        path[..at].reverse();
    }
    path
}

#[test]
fn planted_paths_are_found_with_bounded_effort_and_the_same_each_time() {
    const SIDE: usize = 12;
    let mut rng = Rng::with_seed(5);
    for (kind, diagonals) in (0..4).flat_map(|kind| [(kind, false), (kind, true)]) {
        let path = &tour(SIDE, diagonals, &mut rng)[..[86, 144, 115, 108][kind]];
        let tile = |cell: usize| match kind {
            0 => rng.u32(1..=2),
            1 => rng.u32(1..=6),
            2 if rng.usize(..SIDE) == 0 => 2 + cell as u32,
            2 => 1,
            _ => u32::from(path.contains(&cell)),
        };
        let cells: Vec<u32> = (0..SIDE * SIDE).map(tile).collect();
        let word: Vec<u32> = path.iter().map(|&cell| cells[cell]).collect();
        let problem = Problem { rows: SIDE, columns: SIDE, cells: &cells, word: &word, diagonals, wrap: false };
        let looks = Cell::new(0);
        let verdict = decide(&problem, &|| looks.replace(looks.get() + 1) > 2000);
        assert!(matches!(verdict, Verdict::Found(_)), "{verdict:?} for {problem:?}");
        assert_eq!(decide(&problem, &|| false), verdict);
    }
}

#[test]
fn the_longest_word_fills_a_grid_and_the_clock_can_stop_it() {
    let tiles = vec![1; 65_536];
    for diagonals in [false, true] {
        let problem = Problem { rows: 256, columns: 256, cells: &tiles, word: &tiles, diagonals, wrap: false };
        assert!(matches!(decide(&problem, &|| false), Verdict::Found(_)));
        let looks = Cell::new(0);
        assert_eq!(decide(&problem, &|| looks.replace(looks.get() + 1) == 20), Verdict::OutOfTime);
    }
}
