//! Proofing a book: what `--book` adds, and how the time grows with the pages.

use std::fmt::Write;
use std::fs;

use super::inputs::{Inputs, LETTERS, Rows, english};
use super::measure::{WORDSEARCH, process, row, wordsearch};

const SIDE: usize = 15;
const WORDS: usize = 12;
const KEYS_PER_PAGE: usize = 4;

/// A puzzle that has each word at the start of a row.
struct Puzzle {
    grid: Rows,
    words: Vec<String>,
}

pub(super) fn rows(inputs: &mut Inputs) {
    let words = inputs.sample(&english(), 800 * WORDS, 6..=10);
    let [short_book, book, long_book] = [200, 500, 800].map(|count| book(inputs, &words, count));
    let (alone, as_book) = ([WORDSEARCH, "check", &book], [WORDSEARCH, "check", "--book", &book]);
    let work = "`check --book`, a PDF of 500 puzzles and their keys";
    row(work, &as_book[1..], "without `--book`", process(&alone), Some(2.0));
    let quarter = [WORDSEARCH, "check", "--book", &short_book];
    row(
        "the same with 800 puzzles, on 1,000 pages",
        &["check", "--book", &long_book],
        "200 puzzles",
        process(&quarter),
        Some(5.0),
    );
}

/// Writes a book whose last two keys are swapped, and sees that just those are found wrong.
fn book(inputs: &mut Inputs, words: &[String], count: usize) -> String {
    let mut words = words.to_vec();
    inputs.rng.shuffle(&mut words);
    let mut puzzles: Vec<Puzzle> = words.chunks(WORDS).take(count).map(|words| puzzle(inputs, words)).collect();
    let mut pages: Vec<String> = puzzles.iter().zip(1..).map(|(puzzle, number)| puzzle_page(puzzle, number)).collect();
    puzzles.swap(count - 2, count - 1);
    let keys: Vec<String> = puzzles.iter().enumerate().map(|(index, puzzle)| key(puzzle, index)).collect();
    pages.extend(keys.chunks(KEYS_PER_PAGE).map(<[String]>::concat));

    let path = inputs.path(&format!("book-{count}.pdf"));
    fs::write(&path, pdf(&pages)).expect("room for the inputs");
    let report = wordsearch(&["check", "--book", &path]);
    assert!(report.contains(&format!("\n{count} puzzles, {count} keys.\n")), "{report}");
    assert!(report.ends_with(" 2 wrong-key.\n"), "{report}");
    path
}

fn puzzle(inputs: &mut Inputs, words: &[String]) -> Puzzle {
    let mut grid = inputs.grid(SIDE, SIDE, LETTERS);
    for (row, word) in grid.iter_mut().zip(words) {
        row[..word.len()].copy_from_slice(word.as_bytes());
    }
    Puzzle { grid, words: words.to_vec() }
}

fn puzzle_page(puzzle: &Puzzle, number: usize) -> String {
    let mut page = text(&format!("Puzzle {number}"), 250, 740, 20) + &letters(&puzzle.grid, 90, 690, 30);
    for (index, word) in puzzle.words.iter().enumerate() {
        page += &text(word, 90 + index % 3 * 160, 200 - index / 3 * 20, 12);
    }
    page
}

/// A quarter of a page, with a stroke through each word.
fn key(puzzle: &Puzzle, index: usize) -> String {
    const CELL: usize = 15;
    let (left, top) = (50 + index % 2 * 280, 700 - index % KEYS_PER_PAGE / 2 * 330);
    let mut key = text(&format!("Solution {}", index + 1), left + 70, top + 25, 12);
    for (row, word) in puzzle.words.iter().enumerate() {
        let y = top - row * CELL + 3;
        _ = writeln!(key, "{left} {y} m {} {y} l S", left + word.len() * CELL - CELL / 2);
    }
    key + &letters(&puzzle.grid, left, top, CELL)
}

fn letters(grid: &Rows, left: usize, top: usize, cell: usize) -> String {
    let mut drawn = String::new();
    for (row, letters) in grid.iter().enumerate() {
        for (column, &letter) in letters.iter().enumerate() {
            drawn += &text(&char::from(letter).to_string(), left + column * cell, top - row * cell, cell * 2 / 3);
        }
    }
    drawn
}

fn text(text: &str, x: usize, y: usize, size: usize) -> String {
    format!("BT /F {size} Tf {x} {y} Td ({text}) Tj ET\n")
}

/// Letter-sized pages with these contents, in Courier.
fn pdf(pages: &[String]) -> String {
    let kids: Vec<String> = (0..pages.len()).map(|page| format!("{} 0 R", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_string(),
        format!("<</Type/Pages/Count {}/Kids[{}]/MediaBox[0 0 612 792]>>", pages.len(), kids.join(" ")),
        "<</Type/Font/Subtype/Type1/BaseFont/Courier>>".to_string(),
    ];
    for page in pages {
        let contents = objects.len() + 2;
        objects.push(format!("<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>/Contents {contents} 0 R>>"));
        objects.push(format!("<</Length {}>>\nstream\n{page}\nendstream", page.len()));
    }
    let size = objects.len() + 1;
    let (mut file, mut table) = ("%PDF-1.4\n".to_string(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        _ = writeln!(table, "{:010} 00000 n ", file.len());
        _ = writeln!(file, "{number} 0 obj\n{object}\nendobj");
    }
    format!("{file}{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file.len())
}
