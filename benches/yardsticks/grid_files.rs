//! One word in large files that have a size line: spaced, Cyrillic, piped, along a path, and as a pattern.

use crate::inputs::{Inputs, LETTERS, Rows, cyrillic};
use crate::measure::{WORDSEARCH, numbers, output, process, row, row_of, skip, wordsearch};
use crate::yardsticks::aho_corasick;
use crate::{against_ripgrep, assert_counts};

const WORD: &str = "KESTREL";

pub fn rows(inputs: &mut Inputs) {
    let grid = planted(inputs, 5000);
    let spaced = |row: &[u8]| row.iter().flat_map(|&letter| [b' ', letter]).skip(1).collect();
    let file = sized_file(inputs, &grid, spaced);
    let find = ["find", &file, WORD, "-c"];
    assert_counts(&grid, &[WORD.into()], &find);
    against_ripgrep("`find -c`, 5,000 × 5,000, spaced", &find, "-c", 4.0);

    let grid = planted(inputs, 4000);
    let file = sized_file(inputs, &grid, |row| cyrillic(row).into());
    let find = ["find", &file, &cyrillic(WORD.as_bytes()), "-c"];
    assert_counts(&grid, &[WORD.into()], &find);
    against_ripgrep("`find -c`, 4,000 × 4,000, Cyrillic", &find, "-c", 4.0);

    let mut grid = planted(inputs, 10_000);
    // Too long to turn up by chance, so that nearly the whole grid is searched.
    let last = "KINGFISHERSNEST";
    grid[9999][..last.len()].copy_from_slice(last.as_bytes());
    let file = sized_file(inputs, &grid, <[u8]>::to_vec);
    for (work, word) in
        [("`path -q`, 10,000 × 10,000, a word that is there", WORD), ("the same, only in the last row", last)]
    {
        assert!(wordsearch(&["path", &file, word, "--format", "list"]).starts_with(word));
        against_ripgrep(work, &["path", &file, word, "-q"], "-c", 3.0);
    }
    piped(&grid, &file);
    pattern(&grid, &file);
}

fn planted(inputs: &mut Inputs, side: usize) -> Rows {
    let mut grid = inputs.grid(side, side, LETTERS);
    inputs.plant(&mut grid, &[WORD; 100]);
    grid
}

fn sized_file(inputs: &Inputs, grid: &Rows, write_row: impl Fn(&[u8]) -> Vec<u8>) -> String {
    let size = format!("{} {}", grid.len(), grid[0].len()).into_bytes();
    let lines: Rows = [size].into_iter().chain(grid.iter().map(|row| write_row(row))).collect();
    inputs.file("sized.txt", &lines)
}

fn piped(grid: &Rows, file: &str) {
    let work = "`find -c`, 10,000 × 10,000, piped";
    let pipe = ["sh", "-c", r#"cat "$0" | "$@""#, file];
    let [ours, theirs] =
        [&[WORDSEARCH, "find", WORD, "-c"][..], &["rg", "-c", WORD]].map(|command| [&pipe, command].concat());
    assert_eq!(numbers(&output(&ours).expect("a count")), aho_corasick(grid, &[WORD.into()]));
    match output(&theirs) {
        Some(_) => row_of(work, process(&ours), "the same pipe into `rg -c`", process(&theirs), Some(1.4)),
        None => skip(work, "ripgrep"),
    }
}

fn pattern(grid: &Rows, file: &str) {
    let filled = |first: &u8| {
        LETTERS
            .iter()
            .map(move |&second| format!("F{}LC{}N", char::from(*first), char::from(second)))
            .collect::<Vec<_>>()
    };
    let words: Vec<String> = LETTERS.iter().flat_map(filled).collect();
    let find = ["find", file, "--pattern", "F?LC?N", "-c"];
    assert_eq!(numbers(&wordsearch(&find)), [aho_corasick(grid, &words).iter().sum::<u64>()]);
    let plain = [WORDSEARCH, "find", file, "FALCON", "-c"];
    row("`find -c --pattern F?LC?N`, 10,000 × 10,000", &find, "the word FALCON", process(&plain), Some(2.0));
}
