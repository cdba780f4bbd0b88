//! Files that hold only words: a puzzle's list, or a dictionary. One word a line takes a single quick pass.

use std::borrow::Cow;

use bytes::Bytes;

use super::formats::text::split_lines;
use super::letters::is_number;
use super::worksheet::lines;
use super::worksheet::list::entry::{entries, is_bare, without_bullet};
use super::worksheet::list::{self, Medium, Place, Text};
use super::worksheet::vocabulary::Wording;
use super::{Hints, audit, decode, json, page_of_text, pages_of_binary};
use crate::parse::note::Note;
use crate::parse::page::Page;
use crate::{Error, Grid, limits};

/// A puzzle's list in a file of its own, in any format that a puzzle may have.
pub(crate) struct WordList {
    contents: Contents,
    /// What the user must hear, whatever the grid.
    notes: Vec<Note>,
}

enum Contents {
    /// One word a line. Kept as one text, since each grid gets its own copy of the words.
    Lines(String),
    Words(Vec<String>),
    Pages(Vec<Page>),
}

impl WordList {
    pub fn read(input: &Bytes, hints: &Hints) -> Result<Self, Error> {
        let (mut pages, mut notes) = match pages_of_binary(input, hints) {
            Some(pages) => (pages?, Vec::new()),
            None => {
                let decoded = decode::decode_as(input, hints.encoding)?;
                let notes = decoded.note.map(Note::on_file).into_iter().collect();
                if !is_headed(&decoded.text) && bare_words(&decoded.text, drop).is_some() {
                    return Ok(Self { contents: Contents::Lines(decoded.text.trim_end().into()), notes });
                }
                if let Some(words) = json::word_list(&decoded.text) {
                    return Ok(Self { contents: Contents::Words(words), notes });
                }
                (vec![page_of_text(&decoded.text)?], notes)
            }
        };
        for page in &mut pages {
            lines::sort(&mut page.pieces);
            notes.append(&mut page.notes);
        }
        Ok(Self { contents: Contents::Pages(pages), notes })
    }

    /// The words, and any notes on reading them. The grid tells a phrase from two words, and a heading from a word.
    pub fn words_for(&self, grid: &Grid) -> (Vec<String>, Vec<Note>) {
        let pages = match &self.contents {
            Contents::Lines(text) => return (split_lines(text).map(String::from).collect(), self.notes.clone()),
            Contents::Words(words) => return (words.clone(), self.notes.clone()),
            Contents::Pages(pages) => pages,
        };
        let texts_of = |page: usize| {
            pages[page].pieces.iter().map(move |piece| Text { piece, page, place: Place::Below, is_by_key: false })
        };
        let texts: Vec<Text> = (0..pages.len()).flat_map(texts_of).collect();
        let listing = list::read(&texts, grid, Medium::WordFile);
        let notes = self.notes.iter().cloned().chain(audit::text::notes(&listing, grid, pages)).collect();
        (listing.words, notes)
    }

    /// The first words, as well as they can be told without a grid.
    pub fn sample(&self, most: usize) -> Vec<String> {
        match &self.contents {
            Contents::Lines(text) => split_lines(text).take(most).map(String::from).collect(),
            Contents::Words(words) => words.iter().take(most).cloned().collect(),
            Contents::Pages(pages) => {
                let pieces = pages.iter().flat_map(|page| &page.pieces);
                pieces.flat_map(|piece| entries(&piece.text)).take(most).map(String::from).collect()
            }
        }
    }
}

/// The lines of a text that has one word on each, of which the first is no heading.
pub(super) fn unheaded_words(text: &str) -> Option<Vec<String>> {
    (!is_headed(text)).then(|| bare_words(text, String::from))?
}

fn is_headed(text: &str) -> bool {
    split_lines(text).next().is_some_and(|first| Wording::of(first).is_bare_heading())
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
            limits::check_word(word).map_err(|error| error.on_line(number))?;
        }
    }
    Ok(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(text: &str) -> Vec<String> {
        let list = WordList::read(&text.to_owned().into(), &Hints::default()).unwrap();
        list.words_for(&Grid::of(&["ICECREAM", "CATXDOGX", "XWORDSXX"])).0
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
