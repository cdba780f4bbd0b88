//! What can be told from a piece of text alone: its letters, their case, and whether it is a number or a tag.

use unicode_segmentation::UnicodeSegmentation;

pub(super) use crate::grid::TILE_LETTERS;
use crate::grid::is_hole;

/// The start of a text tells its case as well as all of it.
const CASED_LETTERS: usize = 200;

/// A cell's text as a tile, or `None` for a hole, which outside the plain format may be a middle dot too.
pub(super) fn tile(text: &str) -> Option<&str> {
    (!is_hole(text) && text != "·").then_some(text)
}

/// The grapheme clusters of a text. The common alphabets skip the full segmentation rules.
pub(super) fn letters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut characters = text.chars();
        let first = characters.next()?;
        let length = if never_joins(first) && characters.next().is_none_or(never_joins) {
            first.len_utf8()
        } else {
            text.graphemes(true).next()?.len()
        };
        let letter;
        (letter, text) = text.split_at(length);
        Some(letter)
    })
}

/// The cells of a packed row: its letters, but for the `Qu` of a Boggle board in capitals.
pub(super) fn packed_cells(row: &str) -> impl Iterator<Item = &str> {
    let (has_tiles, mut rest) = (qu_tiles(row) > 0, row);
    std::iter::from_fn(move || {
        let cell;
        (cell, rest) = rest.split_at(if has_tiles && rest.starts_with("Qu") { 2 } else { letters(rest).next()?.len() });
        Some(cell)
    })
}

pub(super) fn packed_length(row: &str) -> usize {
    length(row) - qu_tiles(row)
}

/// How often a short row has `Qu`, if it has no other small letter.
fn qu_tiles(row: &str) -> usize {
    let small = if (3..32).contains(&row.len()) { row.bytes().filter(u8::is_ascii_lowercase).count() } else { 0 };
    if small > 0 && small == row.matches("Qu").count() { small } else { 0 }
}

/// Whether each character is a letter by itself, told quickly from the bytes: no block that they start has a mark.
pub(super) fn has_no_clusters(text: &str) -> bool {
    let is_plain = |byte: u8| (byte <= 0xcb) | (0xce..=0xd1).contains(&byte) | (0xe4..=0xe9).contains(&byte);
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

fn never_joins(character: char) -> bool {
    matches!(character, '\0'..='\u{2ff}' | 'Ͱ'..='ҁ' | 'Ҋ'..='ԯ' | 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='鿿' | '가'..='힣')
}

#[inline]
pub(super) fn length(text: &str) -> usize {
    match text {
        _ if text.is_ascii() => text.len(),
        _ if has_no_clusters(text) => text.chars().count(),
        _ => letters(text).count(),
    }
}

/// How many letters a text has, without its spaces and punctuation.
pub(super) fn letter_count(text: &str) -> usize {
    letters(text).filter(|letter| letter.starts_with(is_letter)).count()
}

/// Whether a character can be part of a word: anything but white space and common punctuation.
#[inline]
pub(super) fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character > '\u{2bff}' || ('\u{300}'..'\u{2000}').contains(&character)
}

/// `<pre>` or `</details>`, which Markdown allows on a line of its own, or a forum's `[code]`.
pub(super) fn is_layout_tag(text: &str) -> bool {
    let between =
        |open: char, close: char| Some(text.strip_prefix(open)?.strip_suffix(close)?.trim_matches(['/', ' ']));
    matches!(between('<', '>'), Some("pre" | "code" | "p" | "br" | "hr" | "div" | "details" | "center"))
        || matches!(between('[', ']'), Some("code" | "list" | "quote" | "spoiler"))
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// How a text uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    Upper,
    Lower,
    /// A capital first, and small letters somewhere after it.
    Title,
    /// Any other mixture, or a script without case.
    Other,
}

/// Whether a text is a capital and then only small letters. [`Case::Title`] allows more capitals among them.
pub(super) fn is_capitalised(text: &str) -> bool {
    Case::of(text) == Case::Title && text.chars().skip(1).all(char::is_lowercase)
}

impl Case {
    pub fn of(text: &str) -> Self {
        let all = |is_in_case: fn(&u8) -> bool| {
            !text.is_empty() && text.as_bytes().iter().take(CASED_LETTERS).all(is_in_case)
        };
        if all(u8::is_ascii_lowercase) {
            return Self::Lower;
        } else if all(u8::is_ascii_uppercase) || qu_tiles(text) > 0 {
            return Self::Upper;
        }
        let mut cased =
            text.chars().take(CASED_LETTERS).filter(|c| (c.is_uppercase() || c.is_lowercase()) && *c != 'ß');
        let Some(first) = cased.next() else { return Self::Other };
        match (first.is_uppercase(), cased.all(|letter| letter.is_uppercase() == first.is_uppercase())) {
            (true, true) => Self::Upper,
            (false, true) => Self::Lower,
            (true, false) => Self::Title,
            (false, false) => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_agrees_with_full_segmentation() {
        let text = "AÑN\u{303}Ж\u{306}Яक्षतिकम가각\u{1100}\u{1161}か\u{3099}東👩\u{200d}🎨🇫🇷x";
        assert_eq!(letters(text).collect::<Vec<_>>(), text.graphemes(true).collect::<Vec<_>>());
    }
}
