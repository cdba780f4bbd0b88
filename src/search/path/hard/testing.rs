//! Small seeded problems, and the brute force that every rule and strategy is held to.

use std::sync::LazyLock;

use fastrand::Rng;

use super::effort::Effort;
use super::{OrVerdict, Problem, Verdict};

/// Calls `check` on small problems of every kind, with all their paths.
pub(super) fn for_small_problems(mut check: impl FnMut(&Problem, &[Vec<usize>])) {
    static SOLVED: LazyLock<Vec<(Problem, Vec<Vec<usize>>)>> = LazyLock::new(|| {
        let mut rng = Rng::with_seed(1);
        (0..3000).map(|_| small_problem(&mut rng)).map(|problem| (problem, all_paths(&problem))).collect()
    });
    SOLVED.iter().for_each(|(problem, paths)| check(problem, paths));
}

fn small_problem(rng: &mut Rng) -> Problem<'static> {
    let (diagonals, wrap) = (rng.u8(..3) == 0, rng.u8(..3) == 0);
    // The more neighbours, the smaller the grid that brute force can list.
    let most_cells = [[20, 12], [9, 6]][usize::from(diagonals)][usize::from(wrap)];
    let rows = rng.usize(1..=4);
    let columns = rng.usize(most_cells / rows / 2..=most_cells / rows).max(1);
    let (tiles, holes) = (rng.u32(1..=3), rng.u8(..4));
    let cells: Vec<u32> =
        (0..rows * columns).map(|_| if rng.u8(..10) < holes { 0 } else { rng.u32(1..=tiles) }).collect();
    let mut word: Vec<u32> = cells.iter().copied().filter(|&tile| tile != 0).collect();
    rng.shuffle(&mut word);
    word.truncate(rng.usize(..=word.len()));
    word.push(rng.u32(1..=tiles));
    Problem { rows, columns, cells: cells.leak(), word: word.leak(), diagonals, wrap }
}

/// Adjacency from its definition, sharing no code with the board.
pub(super) fn touch(problem: &Problem, a: usize, b: usize) -> bool {
    let gap = |a: usize, b: usize, side: usize| {
        if problem.wrap { a.abs_diff(b).min(side - a.abs_diff(b)) } else { a.abs_diff(b) }
    };
    let down = gap(a / problem.columns, b / problem.columns, problem.rows);
    let across = gap(a % problem.columns, b % problem.columns, problem.columns);
    down + across == 1 || (problem.diagonals && down == 1 && across == 1)
}

pub(super) fn all_paths(problem: &Problem) -> Vec<Vec<usize>> {
    problem.word.iter().fold(vec![Vec::new()], |paths, &tile| {
        let longer = paths.iter().flat_map(|path: &Vec<usize>| {
            (0..problem.cells.len())
                .filter(move |&cell| problem.cells[cell] == tile && !path.contains(&cell))
                .filter(|&cell| path.last().is_none_or(|&end| touch(problem, end, cell)))
                .map(|cell| [path, &[cell][..]].concat())
        });
        longer.collect()
    })
}

pub(super) fn unlimited() -> Effort<'static> {
    Effort::new(&|| false)
}

/// Fails if `outcome` is a verdict that brute force contradicts. Tells whether it is a verdict at all.
pub(super) fn is_true_verdict<T>(outcome: &OrVerdict<T>, problem: &Problem, paths: &[Vec<usize>]) -> bool {
    match outcome {
        Ok(_) => return false,
        Err(Verdict::Found(path)) => assert!(paths.contains(path), "false path {path:?} in {problem:?}"),
        Err(verdict) => assert!(paths.is_empty() && *verdict != Verdict::OutOfTime, "{verdict:?} for {problem:?}"),
    }
    true
}

/// Holds a rule to brute force, and requires that it refutes at least `least` of the small problems.
pub(super) fn assert_sound(least: usize, rule: impl Fn(&Problem) -> OrVerdict) {
    let mut refuted = 0;
    for_small_problems(|problem, paths| refuted += usize::from(is_true_verdict(&rule(problem), problem, paths)));
    assert!(refuted >= least, "only {refuted} refuted");
}
