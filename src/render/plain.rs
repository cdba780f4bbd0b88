//! Writes a puzzle in the plain format, which reads back as the same grid and words.

use std::io::{self, Write};

use super::printable;
use crate::{Puzzle, parse};

/// Writes a size line, the rows with a space between cells, and then a blank line and the words, one a line.
///
/// If some word would read back as something else, such as a heading or two words, each is put in backquotes.
/// Only a control character does not read back, since it is written as an escape.
pub(crate) fn write(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let grid = &puzzle.grid;
    writeln!(out, "{} {}", grid.rows(), grid.columns())?;
    let mut line = String::new();
    for row in 0..grid.rows() {
        line.clear();
        for cell in grid.row(row) {
            line.push_str(cell.unwrap_or("."));
            line.push(' ');
        }
        line.pop();
        writeln!(out, "{}", printable(&line))?;
    }
    if !puzzle.words.is_empty() {
        writeln!(out)?;
    }
    let quote = if parse::reads_back(grid, &puzzle.words) { "" } else { "`" };
    puzzle.words.iter().try_for_each(|word| writeln!(out, "{quote}{}{quote}", printable(word)))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::Grid;
    use crate::grid::GridBuilder;

    fn written(puzzle: &Puzzle) -> String {
        let mut out = Vec::new();
        write(&mut out, puzzle).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn ordinary_words_are_not_quoted() {
        let puzzle =
            Puzzle::new(Grid::of(&["Qu I .", "C A T"]), ["cat", "ice cream", "X-ray"].map(String::from).into());
        assert_eq!(written(&puzzle), "2 3\nQu I .\nC A T\n\ncat\nice cream\nX-ray\n");
    }

    #[test]
    fn control_characters_are_written_as_escapes() {
        let text = written(&Puzzle::new(Grid::of(&["AB"]), vec!["A\x1b[31m\nB".into()]));
        assert!(text.contains(r"A\u{1b}[31m\nB"), "{text:?}");
    }

    #[test]
    fn any_puzzle_reads_back() {
        let alphabets =
            ["A B C", "1 2 3", "A . . .", "Qu Ch Sch a 10", "東 京 क्ष É e\u{301}", ", | - # \" [ = x 1 * ` : <"];
        let words = "AB|ABC|CBA|A|12|2|2 2|3x3|A B|A B C|ice cream|Words|Answer key:|1. cat|a, b|Find it.|www.cat|QXZJW|---|`a`|東京";
        for mut rng in (0..3000).map(Rng::with_seed) {
            let tiles: Vec<&str> = rng.choice(alphabets).unwrap().split(' ').collect();
            let (mut builder, columns) = (GridBuilder::default(), rng.usize(1..6));
            for _ in 0..rng.usize(1..6) {
                builder.push_row((0..columns).map(|_| rng.choice(&tiles).copied()));
            }
            let Ok(grid) = builder.finish() else { continue };
            let words: Vec<&str> = words.split('|').collect();
            let words = (0..rng.usize(..5)).map(|_| words[rng.usize(..words.len())].to_owned()).collect();
            let puzzle = Puzzle::new(grid, words);
            let text = written(&puzzle);
            let read: Puzzle = text.parse().unwrap_or_else(|error| panic!("{error}:\n{text}"));
            assert_eq!((read.grid, read.words), (puzzle.grid, puzzle.words), "{text}");
        }
    }
}
