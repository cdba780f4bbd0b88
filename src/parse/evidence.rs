//! Asks a grid whether pieces of text lie in it. The answers only ever break ties: a list may be all absent.

use super::letters::{is_letter, is_number, length};
use super::lines::Line;
use super::token::tokens;
use crate::search::turn_up;
use crate::{Grid, limits};

/// How many words are tried to judge a list.
const SAMPLE: usize = 60;
/// How many lines on each side of a block are taken as evidence.
pub(super) const NEARBY: usize = 30;

/// For each text, whether it lies on a straight line. One without letters never does.
pub(super) fn lie_in(grid: &Grid, texts: &[&str]) -> Vec<bool> {
    let could = |text: &&str| text.len() <= limits::WORD_LETTERS && text.contains(is_letter);
    let asked: Vec<&str> = texts.iter().copied().filter(could).collect();
    let mut answers = if asked.is_empty() { Vec::new() } else { turn_up(grid, &asked) }.into_iter();
    texts.iter().map(|text| could(text) && answers.next() == Some(true)).collect()
}

pub(super) fn count_in(grid: &Grid, texts: &[&str]) -> usize {
    lie_in(grid, texts).into_iter().filter(|&found| found).count()
}

pub(super) fn most_lie_in(grid: &Grid, texts: &[&str]) -> bool {
    count_in(grid, texts) * 2 > texts.len()
}

/// Whether a word is long enough that it would not turn up in any grid by chance.
pub(super) fn is_telling(word: &str) -> bool {
    word.len() >= 3 && length(word) >= 2 && !word.strip_suffix('.').is_some_and(is_number)
}

/// Whether a grid is of numbers, so that the words to find are numbers too.
pub(super) fn is_of_digits(grid: &Grid) -> bool {
    let cells = || (0..grid.rows().min(4)).flat_map(|row| grid.row(row).take(40)).flatten();
    cells().filter(|cell| is_number(cell)).count() * 2 > cells().count()
}

/// A sample of the words on some lines. A row of spaced letters counts as one word.
pub(super) fn words_on<'a: 'b, 'b>(lines: impl IntoIterator<Item = &'b Line<'a>>) -> Vec<&'a str> {
    let words = |line: &Line<'a>| {
        let spelled_out = (line.form.is_separated() && line.cells() > 1).then(|| line.body());
        tokens(line.text).take(SAMPLE).map(|token| token.text).filter(|word| is_telling(word)).chain(spelled_out)
    };
    lines.into_iter().take(SAMPLE).flat_map(words).take(SAMPLE).collect()
}
