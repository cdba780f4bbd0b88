//! Reading pictures, beside Tesseract, and refusing one that has no grid.

use std::process::Command;

use super::measure::row_of;
use super::*;

pub(super) fn rows(inputs: &mut Inputs) {
    let words = inputs.sample(&english(), 12, 5..=9);
    let mut grid = inputs.grid(15, 15, LETTERS);
    inputs.plant(&mut grid, &words);
    let lines: Vec<&[u8]> =
        grid.iter().map(Vec::as_slice).chain([&[][..]]).chain(words.iter().map(String::as_bytes)).collect();
    let (file, pdf, page) = (inputs.file("puzzle.txt", &lines), inputs.path("puzzle.pdf"), inputs.path("page"));
    wordsearch(&["show", &file, "-o", &pdf]);
    let picture = format!("{page}.jpg");
    for (size, dots) in [("2", "144"), ("12", "352")] {
        let work = format!("`solve`, a page of {size} megapixels");
        let tesseract = ["tesseract", &picture, "-"];
        if output(&["pdftoppm", "-jpeg", "-singlefile", "-r", dots, &pdf, &page])
            .and_then(|_| output(&tesseract))
            .is_none()
        {
            return skip(&work, "poppler-utils and tesseract-ocr");
        }
        assert_eq!(
            wordsearch(&["show", &picture]).lines().take(16).collect::<String>(),
            wordsearch(&["show", &file]).lines().take(16).collect::<String>()
        );
        row(&work, &["solve", &picture], "Tesseract", process(&tesseract), Some(0.2));
    }
    memory_row("the same, memory", &["solve", &picture], "a budget", 300.0, 1.0);
    refusal(inputs, &picture);
}

/// A page of prose, beside the puzzle's page of the same size.
fn refusal(inputs: &mut Inputs, puzzle: &str) {
    const LINES: usize = 50;
    const WORDS_PER_LINE: usize = 12;
    let words = inputs.sample(&english(), LINES * WORDS_PER_LINE, 2..=8);
    let lines = words.chunks(WORDS_PER_LINE).map(|line| format!("({}) '", line.join(" ").to_lowercase()));
    let text = format!("BT /F 11 Tf 14 TL 50 800 Td {} ET", lines.collect::<String>());
    // Poppler needs no table of objects.
    let pdf = [
        "%PDF-1.4",
        "1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj",
        "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj",
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>> endobj",
        &format!("4 0 obj <</Length {}>> stream\n{text}\nendstream endobj", text.len()),
        "5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj",
        "trailer <</Root 1 0 R>>",
    ];
    let (pdf, page) = (inputs.file("prose.pdf", &pdf), inputs.path("prose"));
    output(&["pdftoppm", "-jpeg", "-singlefile", "-r", "352", &pdf, &page]).expect("a picture of the prose");
    let refuse = || {
        let done = Command::new(WORDSEARCH).args(["solve", &format!("{page}.jpg")]).output().expect("a program");
        assert!(String::from_utf8_lossy(&done.stderr).contains("no grid"), "the prose was not refused");
    };
    let work = "refusing 12 megapixels of prose";
    row_of(work, refuse, "reading the puzzle", process(&[WORDSEARCH, "solve", puzzle]), Some(3.0));
}
