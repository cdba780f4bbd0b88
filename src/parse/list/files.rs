//! Files that hold only words: a puzzle's list, or a dictionary. One word a line takes a single quick pass.

use std::borrow::Cow;

use super::entry::{entries, is_bare, without_bullet};
use super::{Fragment, Listing, Place};
use crate::parse::letters::is_number;
use crate::parse::lines::{is_break, simplified, split_lines};
use crate::parse::{json, vocabulary};
use crate::{Error, Grid, limits};

/// The words of a list, which may have headings, bullets and columns. The grid tells a phrase from two words.
pub(crate) fn word_list(text: &str, grid: &Grid) -> Result<Listing, Error> {
    let is_headed = split_lines(text).next().is_some_and(vocabulary::is_bare_heading);
    if let Some(words) =
        (!is_headed).then(|| bare_words(text, String::from)).flatten().or_else(|| json::word_list(text))
    {
        return Ok(Listing { words, ..Listing::default() });
    }
    let text = simplified(text);
    let mut lines = split_lines(&text).zip(1..).peekable();
    let mut opens = true;
    let fragments = std::iter::from_fn(|| {
        while lines.next_if(|(line, _)| is_break(line)).is_some() {
            opens = true;
        }
        let (line, number) = lines.next()?;
        let underlined = lines.peek().is_some_and(|(next, _)| is_break(next) && next.contains(['-', '=']));
        Some(Fragment { opens: std::mem::take(&mut opens), underlined, ..Fragment::new(line, number, Place::Apart) })
    });
    super::read(fragments, grid)
}

/// The lines of a text that has one word on each, and nothing else.
fn bare_words<'a, Word>(text: &'a str, keep: impl Fn(&'a str) -> Word) -> Option<Vec<Word>> {
    let text = text.trim_end();
    let is_short = |line: &str| (1..=limits::WORD_LETTERS).contains(&line.len());
    let is_plain =
        |chunk: &[u8]| chunk.iter().fold(true, |all, &byte| all & (byte.is_ascii_alphabetic() | (byte == b'\n')));
    if text.is_empty() || !text.as_bytes().chunks(4096).all(is_plain) {
        return split_lines(text).map(|line| (is_short(line) && is_bare(line)).then(|| keep(line))).collect();
    }
    let ends = || memchr::memchr_iter(b'\n', text.as_bytes());
    let (mut words, mut start) = (Vec::with_capacity(ends().count() + 1), 0);
    for end in ends().chain([text.len()]) {
        words.push(keep(Some(&text[start..end]).filter(|line| is_short(line))?));
        start = end + 1;
    }
    Some(words)
}

/// The entries of a dictionary: one a line, or parted by commas, semicolons or tabs. `#` starts a comment line.
///
/// With no grid for evidence nothing is taken for a heading, and spaces part words only if most lines have several.
pub(crate) fn dictionary(text: &str) -> Result<Vec<Cow<'_, str>>, Error> {
    if let Some(words) = bare_words(text, Cow::from) {
        return Ok(words);
    }
    if let Some(words) = json::word_list(text) {
        return Ok(words.into_iter().map(Cow::from).collect());
    }
    let lines =
        split_lines(text).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    // Frequency lists put a number after each word.
    let is_spaced = |line: &str| {
        let is_counted = line.rsplit_once(' ').is_some_and(|(_, last)| is_number(last));
        !line.contains([',', ';', '\t']) && (is_counted || line.matches(' ').count() > 1)
    };
    let sample = lines.clone().take(1000);
    let spaces_part = sample.clone().filter(|(line, _)| is_spaced(without_bullet(line).0)).count() * 2 > sample.count();
    let mut words = Vec::new();
    for (line, number) in lines {
        let before = words.len();
        if is_bare(line) {
            words.push(Cow::from(line));
        } else {
            // Spelling dictionaries put flags after a slash.
            let listed = entries(line.split('/').next().unwrap_or(line));
            let parts = listed.into_iter().flat_map(|entry| entry.split(|character| spaces_part && character == ' '));
            let has_letters = line.contains(char::is_alphabetic);
            words.extend(parts.filter(|part| !(has_letters && is_number(part))).map(Cow::from));
        }
        for word in words[before..].iter().filter(|word| word.len() > limits::WORD_LETTERS) {
            limits::check_word(word).map_err(|error| Error::at(number, error.to_string()))?;
        }
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(text: &str) -> Vec<String> {
        word_list(text, &Grid::of(&["ICECREAM", "CATXDOGX", "XWORDSXX"])).unwrap().words
    }

    #[test]
    fn the_grid_tells_a_phrase_from_two_words() {
        assert_eq!(list("ice cream  cat dog"), ["ice cream", "cat", "dog"]);
        assert_eq!(list("ice cream\ncat dog\nemu\n"), ["ice cream", "cat dog", "emu"]);
    }

    #[test]
    fn headings_go_but_nothing_that_could_be_a_word() {
        assert_eq!(list("Word bank\n-----\n1. cat  2. dog\n\nAnswer key: cat (2, 1) E"), ["cat", "dog"]);
        assert_eq!(list("words\ncat"), ["words", "cat"]);
        assert_eq!(list("key\ncat\n\nSee you soon"), ["key", "cat", "See you soon"]);
        assert_eq!(list("2\ncat\ndog"), ["cat", "dog"]);
        assert_eq!(list(r#"{"words": ["cat", "a, b"]}"#), ["cat", "a, b"]);
    }

    #[test]
    fn a_dictionary_has_no_headings() {
        assert_eq!(dictionary("words\r\nanswers\r\n").unwrap(), ["words", "answers"]);
        assert_eq!(
            dictionary("# note\nwords\n\nice cream\ncat/S\nemu, o'clock").unwrap(),
            ["words", "ice cream", "cat", "emu", "o'clock"]
        );
        assert_eq!(dictionary("the 900\nof 700").unwrap(), ["the", "of"]);
        assert_eq!(dictionary(&format!("cat\n{}", "a".repeat(65_537))).unwrap_err().line(), Some(2));
    }
}
