//! Reading pictures, beside Tesseract.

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
        row(&work, &["solve", &picture], "Tesseract", process(&tesseract), Some(1.0));
    }
    memory_row("the same, memory", &["solve", &picture], "a budget", 300.0, 1.0);
}
