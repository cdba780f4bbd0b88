//! Strands boards: each is a random path through every cell, cut into random words, one of which spans the board.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::Inputs;
use super::inputs::english;
use super::measure::{WORDSEARCH, process, row, wordsearch};

const ROWS: usize = 8;
const COLUMNS: usize = 6;
const BOARDS: usize = 100;
/// Moves that take a path far from the plain one that it starts as.
const SHUFFLES: usize = 5000;

type Cell = (usize, usize);

struct Board {
    /// As `--grid` takes it.
    grid: String,
    words: Vec<String>,
}

pub(super) fn rows(inputs: &mut Inputs) {
    let (english, list) = (english(), inputs.long_list(173_000));
    let list = inputs.file("list.txt", &list);
    let mut boards: Vec<Board> = (0..BOARDS).map(|_| Board::new(&mut inputs.rng, &english)).collect();
    for board in &boards {
        assert_covered(&board.strands());
        let words = inputs.file("words.txt", &board.words);
        assert_covered(&["solve", "--cover", "--grid", &board.grid, "--words", &words]);
    }

    boards.sort_by_cached_key(|board| {
        let ours = least_time(&[&[WORDSEARCH], &board.strands()[..]].concat());
        1000 * ours.as_nanos() / least_time(&board.yardstick(&list)).as_nanos()
    });
    for (work, board, most) in [
        ("`words --strands`, the median of 100 random boards", &boards[BOARDS / 2], None),
        ("the same, the 95th", &boards[BOARDS * 95 / 100 - 1], Some(20.0)),
    ] {
        row(work, &board.strands(), "`words --paths`, 173,000-word file", process(&board.yardstick(&list)), most);
    }
}

fn least_time(command: &[&str]) -> Duration {
    let time = |_| {
        let start = Instant::now();
        process(command)();
        start.elapsed()
    };
    (0..2).map(time).min().expect("a run")
}

/// The command's paths spell its words, and take each cell once.
fn assert_covered(arguments: &[&str]) {
    let report = wordsearch(&[arguments, &["--format", "json"]].concat());
    let report: serde_json::Value = serde_json::from_str(&report).expect("JSON");
    let mut taken = HashSet::new();
    for word in report["words"].as_array().expect("words") {
        let mut letters = String::new();
        for cell in word["matches"][0]["cells"].as_array().expect("cells") {
            let [row, column] = ["row", "column"].map(|axis| cell[axis].as_u64().expect("a number") as usize - 1);
            assert!(taken.insert((row, column)), "{arguments:?} takes a cell twice");
            letters += report["grid"][row][column].as_str().expect("a letter");
        }
        assert_eq!(word["word"], letters);
    }
    assert_eq!(taken.len(), ROWS * COLUMNS, "{arguments:?}");
}

impl Board {
    fn new(rng: &mut Rng, english: &[String]) -> Self {
        loop {
            let (path, words) = (random_path(rng), random_words(rng, english));
            let mut rest = &path[..];
            if !words.iter().any(|word| spans(rest.split_off(..word.len()).expect("a cell for each letter"))) {
                continue;
            }
            let mut rows = [[' '; COLUMNS]; ROWS];
            path.iter().zip(words.concat().chars()).for_each(|(&(row, column), letter)| rows[row][column] = letter);
            return Self { grid: rows.map(String::from_iter).join(" "), words };
        }
    }

    fn strands(&self) -> [&str; 4] {
        ["words", "--strands", "--grid", &self.grid]
    }

    fn yardstick<'a>(&'a self, list: &'a str) -> [&'a str; 7] {
        [WORDSEARCH, "words", "--paths", "--grid", &self.grid, "--dictionary", list]
    }
}

/// Words of 4 to 10 letters, each length as likely as another, with a letter for each cell.
fn random_words(rng: &mut Rng, english: &[String]) -> Vec<String> {
    let mut lengths = Vec::new();
    while lengths.iter().sum::<usize>() != ROWS * COLUMNS {
        lengths = (0..rng.usize(6..=9)).map(|_| rng.usize(4..=10)).collect();
    }
    let word = |length| std::iter::repeat_with(|| &english[rng.usize(..english.len())]).find(|w| w.len() == length);
    lengths.into_iter().filter_map(word).cloned().collect()
}

/// By backbite moves: join the path's end to a neighbour, and turn round the part that follows that neighbour.
fn random_path(rng: &mut Rng) -> Vec<Cell> {
    let to_and_fro = |row: usize, step: usize| (row, if row.is_multiple_of(2) { step } else { COLUMNS - 1 - step });
    let mut path: Vec<Cell> = (0..ROWS * COLUMNS).map(|cell| to_and_fro(cell / COLUMNS, cell % COLUMNS)).collect();
    for _ in 0..SHUFFLES {
        if rng.bool() {
            path.reverse();
        }
        let (joint, end) = (rng.usize(..path.len() - 1), path[path.len() - 1]);
        let are_neighbours = path[joint].0.abs_diff(end.0) <= 1 && path[joint].1.abs_diff(end.1) <= 1;
        let would_cross = path.windows(2).any(|step| midpoint(step[0], step[1]) == midpoint(path[joint], end));
        if are_neighbours && !would_cross {
            path[joint + 1..].reverse();
        }
    }
    path
}

/// Doubled, to keep it whole. Two steps cross if they have the same one.
fn midpoint(from: Cell, to: Cell) -> Cell {
    (from.0 + to.0, from.1 + to.1)
}

fn spans(cells: &[Cell]) -> bool {
    let (rows, columns): (HashSet<usize>, HashSet<usize>) = cells.iter().copied().unzip();
    rows.len() == ROWS || columns.len() == COLUMNS
}
