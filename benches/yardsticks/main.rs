//! Prints the table in docs/speed.md: `cargo bench`, or `cargo bench -- boards` for one group.
//!
//! Every time of ours is a whole process, and every answer is checked against another way of getting it.

mod books;
mod grid_files;
mod inputs;
mod measure;
mod pictures;
mod strands;
mod yardsticks;

use std::hint::black_box;

use inputs::{Inputs, LETTERS, cyrillic, english};
use measure::{WORDSEARCH, memory_row, numbers, output, process, row, skip, wordsearch};
use yardsticks::{Textbook, aho_corasick};

type Group = (&'static str, fn(&mut Inputs));

const GROUPS: [Group; 11] = [
    ("small", small),
    ("one-word", one_word),
    ("grid-files", grid_files::rows),
    ("lists", lists),
    ("boards", boards),
    ("peers", peers),
    ("cliffs", cliffs),
    ("scale", scale),
    ("pictures", pictures::rows),
    ("books", books::rows),
    ("strands", strands::rows),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, grid, words] = &arguments[..]
        && flag == "--as-crate-peer"
    {
        return yardsticks::crate_peer(grid, words);
    }
    println!("Seed {}, {} threads.\n", inputs::SEED, std::thread::available_parallelism().map_or(1, usize::from));
    measure::print_header();
    for (_, group) in GROUPS.iter().filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|a| a == name)) {
        group(&mut Inputs::new());
    }
}

fn against_ripgrep(work: &str, arguments: &[&str], flag: &str, most: f64) {
    let ripgrep = ["rg", flag, arguments[2], arguments[1]];
    match output(&ripgrep) {
        Some(_) => row(work, arguments, &format!("`rg {flag}`"), process(&ripgrep), Some(most)),
        None => skip(work, "ripgrep"),
    }
}

fn assert_counts(grid: &[Vec<u8>], words: &[String], arguments: &[&str]) {
    assert_eq!(numbers(&wordsearch(arguments)), aho_corasick(grid, words), "wordsearch {arguments:?}");
}

fn small(inputs: &mut Inputs) {
    let mut grid = inputs.grid(15, 15, LETTERS);
    grid[7][3..10].copy_from_slice(b"KESTREL");
    let file = inputs.file("small.txt", &grid);
    let find = ["find", &file, "KESTREL"];
    assert_counts(&grid, &["KESTREL".into()], &[&find[..], &["-c"]].concat());
    against_ripgrep("`find` on 15 × 15", &find, "-c", 1.0);

    let board = inputs.grid(1, 16, LETTERS).remove(0);
    let (words, points) = Textbook::new(&english()).score(&board);
    let board = String::from_utf8_lossy(&board);
    let boggle = ["words", "--boggle", "--grid", &board];
    assert!(wordsearch(&boggle).ends_with(&format!("{words} words, {points} points.\n")));
    let find = [&[WORDSEARCH], &find[..]].concat();
    row("`words --boggle`, a random 4 × 4 board", &boggle, "`find` on 15 × 15", process(&find), Some(2.0));
    let record = ["words", "--boggle", "--grid", "perslatgsineters"];
    row("the same on the richest board known", &record, "the same", process(&find), Some(2.0));
    let list = inputs.long_list(173_000);
    let list = inputs.file("list.txt", &list);
    let from_file = [&record[..], &["--dictionary", &list]].concat();
    memory_row("the same with a 173,000-word file, memory", &from_file, "a budget", 25.0, 1.0);
}

fn one_word(inputs: &mut Inputs) {
    let mut grid = inputs.grid(10_000, 10_000, LETTERS);
    inputs.plant(&mut grid, &["KESTREL"; 100]);
    let file = inputs.file("large.txt", &grid);
    let find = ["find", &file, "KESTREL", "-c"];
    assert_counts(&grid, &["KESTREL".into()], &find);
    against_ripgrep("`find -c`, one word, 10,000 × 10,000 of A–Z", &find, "-c", 3.0);
    memory_row("the same, memory", &find, "the file", 100.01, 1.3);

    let grid = inputs.grid(10_000, 10_000, b"XMAS");
    let file = inputs.file("large.txt", &grid);
    let find = ["find", &file, "XMAS", "-c"];
    assert_counts(&grid, &["XMAS".into()], &find);
    against_ripgrep("the same on four letters, 3 million matches", &find, "--count-matches", 1.0);
}

fn lists(inputs: &mut Inputs) {
    let all = inputs.long_list(172_000);
    let thousand = inputs.sample(&all, 1000, 2..=30);
    let mut grid = inputs.grid(2000, 2000, LETTERS);
    inputs.plant(&mut grid, &thousand);
    let file = inputs.file("grid.txt", &grid);
    for (name, words, most) in [("1,000", &thousand, 1.0 / 3.0), ("172,000", &all, 1.0 / 8.0)] {
        let list = inputs.file("list.txt", words);
        let find = ["find", &file, "--words", &list, "-c"];
        assert_counts(&grid, words, &find);
        let dfa = || drop(black_box(aho_corasick(&grid, words)));
        row(&format!("`find -c`, {name} words, 2,000 × 2,000"), &find, "`aho-corasick` DFA", dfa, Some(most));
        row("the same on one thread", &[&find[..], &["--threads", "1"]].concat(), "the same", dfa, None);
    }
}

fn boards(inputs: &mut Inputs) {
    let boards = inputs.grid(500_000, 16, LETTERS);
    let file = inputs.file("boards.txt", &boards);
    let mut textbook = Textbook::new(&english());
    let [one, two] = ["1", "2"].map(|threads| ["words", "--boggle", "--boards", &file, "--threads", threads]);
    let line = |board: &Vec<u8>| {
        let (words, points) = textbook.score(board);
        format!("{}\t{words}\t{points}\n", String::from_utf8_lossy(board))
    };
    let expected: String = boards.iter().map(line).collect();
    assert!(wordsearch(&one) == expected && wordsearch(&two) == expected, "the scores differ");
    let walk = || boards.iter().for_each(|board| _ = black_box(textbook.score(board)));
    row("`--boards`, 500,000 random 4 × 4, one thread", &one, "recursive walk of a 26-link trie", walk, Some(0.25));
    row("the same on two threads", &two, "one thread", process(&[&[WORDSEARCH], &one[..]].concat()), Some(1.0 / 1.8));
}

fn peers(inputs: &mut Inputs) {
    let this = std::env::current_exe().expect("the benchmark's path").to_string_lossy().into_owned();
    let english = english();
    for (side, count) in [(15, 20), (500, 200)] {
        let words = inputs.sample(&english, count, 4..=10);
        let mut grid = inputs.grid(side, side, LETTERS);
        inputs.plant(&mut grid, &words);
        let (file, list) = (inputs.file("grid.txt", &grid), inputs.file("list.txt", &words));
        let solve = ["solve", &file, "--words", &list, "-c"];
        let work = format!("`solve -c`, {side} × {side}, {count} words");
        for (name, command) in [
            ("the package `wordsolver`", &["python3", "-c", yardsticks::PYTHON_PEER, &file, &list][..]),
            ("the crate `word_search_solver`", &[&this, "--as-crate-peer", &file, &list]),
        ] {
            let Some(theirs) = output(command) else {
                skip(&work, name);
                continue;
            };
            assert_eq!(wordsearch(&solve), theirs, "{name}");
            // Against a compiled program, a small puzzle measures only the millisecond of start-up.
            let is_start_up = side == 15 && command[0] == this;
            row(&work, &solve, name, process(command), (!is_start_up).then_some(1.0));
        }
    }
}

/// What the options and unusual inputs cost, against the plain search of the same grid.
fn cliffs(inputs: &mut Inputs) {
    let mut grid = inputs.grid(4000, 4000, LETTERS);
    inputs.plant(&mut grid, &["KESTREL"; 100]);
    inputs.plant(&mut grid, &["KINGFISHER"]);
    let file = inputs.file("grid.txt", &grid);
    let plain = [WORDSEARCH, "find", &file, "KESTREL", "-c"];
    let count = wordsearch(&plain[1..]);
    let versus = |work: &str, arguments: &[&str], expected: &str| {
        assert!(wordsearch(arguments).contains(expected), "{work}");
        row(work, arguments, "one word, plain", process(&plain), None);
    };
    versus("`-i`, 4,000 × 4,000", &["find", &file, "kestrel", "-c", "-i"], &count);
    versus("`--wrap`", &["find", &file, "KESTREL", "-c", "--wrap"], &count);
    let list = inputs.file("list.txt", &["KINGFISCHER"]);
    versus("near misses", &["solve", &file, "--words", &list], "nearly");

    let mut either_case = |letter: &u8| letter | u8::from(inputs.rng.bool()) << 5;
    let mixed: Vec<Vec<u8>> = grid.iter().map(|row| row.iter().map(&mut either_case).collect()).collect();
    versus("`-i` on mixed case", &["find", &inputs.file("mixed.txt", &mixed), "kestrel", "-c", "-i"], &count);
    let russian = inputs.file("cyrillic.txt", &grid.iter().map(|row| cyrillic(row)).collect::<Vec<_>>());
    versus("Cyrillic", &["find", &russian, &cyrillic(b"KESTREL"), "-c"], &count);
    let same = inputs.file("same.txt", &vec![vec![b'A'; 4000]; 4000]);
    let expected = format!("{}\n", 2 * 4000 * 2001 + 2 * 2001 * 2001);
    versus("2,000 As on a grid of As", &["find", &same, &"A".repeat(2000), "-c"], &expected);
}

/// Ten times the input, against the input.
fn scale(inputs: &mut Inputs) {
    let all = inputs.long_list(172_000);
    let list = inputs.sample(&all, 1000, 2..=30);
    let (list, all) = (inputs.file("list.txt", &list), inputs.file("all.txt", &all));
    let mut tenfold = |work: &str, rows: usize, columns: usize, letters: &[u8], arguments: &[&str]| {
        let grid = inputs.grid(10 * rows, columns, letters);
        let (tenth, whole) = (inputs.file("tenth.txt", &grid[..rows]), inputs.file("whole.txt", &grid));
        let on =
            |file| arguments.iter().map(|&argument| if argument == "{}" { file } else { argument }).collect::<Vec<_>>();
        row(work, &on(&whole), "a tenth of it", process(&[vec![WORDSEARCH], on(&tenth)].concat()), None);
    };
    tenfold("one word, 100 million cells", 1000, 10_000, LETTERS, &["find", "{}", "KESTREL", "-c"]);
    tenfold("3 million matches, `--format list`", 1000, 10_000, b"XMAS", &["find", "{}", "XMAS", "--format", "list"]);
    tenfold("1,000 words, 40 million cells", 2000, 2000, LETTERS, &["find", "{}", "--words", &list, "-c"]);
    tenfold("172,000 words, 40 million cells", 2000, 2000, LETTERS, &["find", "{}", "--words", &all, "-c"]);
    tenfold("2 million boards", 200_000, 16, LETTERS, &["words", "--boggle", "--boards", "{}"]);
    long_worksheet(inputs, "a worksheet that lists 50,000 words, one a line", "\n");
    long_worksheet(inputs, "the same on one line", ", ");
}

/// A list under a title and a heading, so that each of its words is weighed.
fn long_worksheet(inputs: &mut Inputs, work: &str, separator: &str) {
    let words = inputs.sample(&english(), 50_000, 3..=20);
    let mut grid = inputs.grid(100, 100, LETTERS);
    inputs.plant(&mut grid, &words[..50]);
    let [tenth, whole] = [("tenth.txt", words.len() / 10), ("whole.txt", words.len())].map(|(name, count)| {
        let list = format!("\nWords to find:\n{}", words[..count].join(separator));
        let file = inputs.file(name, &[vec![b"A long list\n".to_vec()], grid.clone(), vec![list.into()]].concat());
        assert!(wordsearch(&["show", &file]).lines().count() >= count);
        file
    });
    row(work, &["solve", &whole, "-c"], "a tenth of it", process(&[WORDSEARCH, "solve", &tenth, "-c"]), None);
}
