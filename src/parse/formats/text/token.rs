//! Cuts a line at its separators, keeping what stood between the pieces.
//!
//! Spaces, tabs, commas, semicolons, bars, brackets and quotes all part tokens, so one pass serves every layout.

use std::ops::Range;

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::parse) struct Boundary {
    /// Tabs, commas, semicolons and bars.
    pub delimiters: usize,
    pub spaces: usize,
}

impl Boundary {
    /// Whether it is more than the one space that may stand inside a phrase.
    pub fn is_strong(self) -> bool {
        self.delimiters > 0 || self.spaces > 1
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::parse) struct Token<'a> {
    pub text: &'a str,
    /// Where it starts in the line, in bytes.
    pub start: usize,
    pub before: Boundary,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Its text as a cell: without the Markdown emphasis of `**A**`, or of either end of `**C A T**`.
    #[inline]
    pub fn cell(&self) -> &'a str {
        /// In characters: a letter, or a tile such as `Qu`.
        const LONGEST_EMPHASISED: usize = 2;
        if self.text.len() < 3 || !(self.text.starts_with(['*', '_', '`']) || self.text.ends_with('*')) {
            return self.text;
        }
        let inside = |mark| self.text.strip_prefix(mark)?.strip_suffix(mark);
        let is_cell = |text: &&str| {
            (1..=LONGEST_EMPHASISED).contains(&text.chars().count()) && text.chars().all(char::is_alphanumeric)
        };
        let at_one_end = || {
            let letter = self.text.strip_prefix("**").or(self.text.strip_suffix("**"))?;
            (letter.chars().count() == 1 && is_cell(&letter)).then_some(letter)
        };
        ["***", "**", "*", "__", "`"]
            .into_iter()
            .filter_map(inside)
            .find(is_cell)
            .or_else(at_one_end)
            .unwrap_or(self.text)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Text,
    Space,
    Delimiter,
    Bracket,
    /// Text inside a token, as in `o'clock`, and a quote at either end of it.
    Apostrophe,
}

const CLASSES: [Class; 256] = {
    let mut classes = [Class::Text; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b' ' => Class::Space,
            _ if is_delimiter(byte) => Class::Delimiter,
            b'"' | b'(' | b')' | b'[' | b']' | b'{' | b'}' => Class::Bracket,
            b'\'' => Class::Apostrophe,
            _ => Class::Text,
        };
        byte += 1;
    }
    classes
};

#[inline]
const fn is_delimiter(byte: u8) -> bool {
    (byte == b'\t') | (byte == b',') | (byte == b';') | (byte == b'|')
}

#[inline]
fn class(byte: u8) -> Class {
    CLASSES[usize::from(byte)]
}

pub(in crate::parse) fn count_delimiters(text: &str) -> usize {
    // A count that fits a byte vectorises.
    let count = |part: &[u8]| part.iter().map(|&byte| u8::from(is_delimiter(byte))).sum::<u8>();
    text.as_bytes().chunks(u8::MAX.into()).map(|part| usize::from(count(part))).sum()
}

/// The separator, if a line is nothing but ASCII letters and digits with that one byte between them.
pub(in crate::parse) fn alternation(line: &str) -> Option<u8> {
    let (pairs, [last]) = line.as_bytes().as_chunks::<2>() else { return None };
    let separator = pairs.first()?[1];
    let holds = |pairs: &[[u8; 2]]| {
        let pairs = pairs.iter().map(|&pair| u16::from_le_bytes(pair));
        pairs.fold(true, |all, pair| all & (pair as u8).is_ascii_alphanumeric() & (pair >> 8 == u16::from(separator)))
    };
    let parts = matches!(class(separator), Class::Space | Class::Delimiter);
    (parts && last.is_ascii_alphanumeric() && pairs.chunks(256).all(holds)).then_some(separator)
}

/// The bytes from one cell to the next, if a text is ASCII letters and digits with one separator throughout: `A | B | C`.
pub(in crate::parse) fn regular_step(text: &str) -> Option<usize> {
    if alternation(text).is_some() {
        return Some(2);
    }
    let (last, bytes) = text.as_bytes().split_last()?;
    let step = 1 + text.bytes().skip(1).position(|byte| class(byte) == Class::Text)?;
    let separator = &bytes[1..step];
    let parts = separator.iter().any(|&byte| matches!(class(byte), Class::Space | Class::Delimiter));
    let is_cell = |part: &[u8]| part[0].is_ascii_alphanumeric() && part[1..].iter().eq(separator);
    let is_regular = parts && last.is_ascii_alphanumeric() && bytes.chunks(step).all(is_cell);
    (is_regular && count_delimiters(&text[1..step]) <= 1).then_some(step)
}

/// The cells of a text that has a [`regular_step`].
pub(in crate::parse) fn regular_cells(text: &str, step: usize) -> String {
    if step > 2 {
        return text.bytes().step_by(step).map(char::from).collect();
    }
    let (pairs, last) = text.as_bytes().as_chunks::<2>();
    let mut cells = Vec::with_capacity(pairs.len() + 1);
    // As one number, a pair takes one lane of a vector.
    cells.extend(pairs.iter().map(|&pair| u16::from_le_bytes(pair) as u8));
    cells.extend(last);
    String::from_utf8(cells).expect("regular cells are ASCII")
}

/// A line without the separators at its ends, as a range of bytes.
pub(in crate::parse) fn between_separators(line: &str) -> Option<Range<usize>> {
    let is_text = |byte: u8| class(byte) == Class::Text;
    Some(line.bytes().position(is_text)?..line.bytes().rposition(is_text)? + 1)
}

/// Whether a wider gap follows a line's first token than its second, as when a list stands beside a packed row.
pub(in crate::parse) fn is_set_off(line: &str) -> bool {
    let mut gaps = tokens(line).skip(1).map(|token| token.before.spaces);
    gaps.next().is_some_and(|first| first > 2 && gaps.next().is_none_or(|second| first > second))
}

/// The numbered label that a line starts with, if letters touch it: `1.` of `1.CAT`, or `Row2=` of `Row2=C A T`.
fn attached_label(line: &str) -> Option<&str> {
    /// In bytes: a word and a number.
    const LONGEST_LABEL: usize = 12;
    let end = line.bytes().take(LONGEST_LABEL).position(|byte| !byte.is_ascii_alphanumeric())?;
    let (label, rest) = line.split_at(end);
    let name = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let cells = rest.strip_prefix([':', '=']).or_else(|| rest.strip_prefix('.').filter(|_| name.is_empty()))?;
    let is_numbered = name.len() < label.len() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    // In a grid of digits and signs, such a start is chance.
    let is_of_letters = cells.starts_with(char::is_alphabetic) && !cells.contains(char::is_numeric);
    (is_numbered && is_of_letters).then(|| &line[..=end])
}

#[derive(Clone)]
pub(in crate::parse) struct Tokens<'a> {
    line: &'a str,
    at: usize,
}

pub(in crate::parse) fn tokens(line: &str) -> Tokens<'_> {
    Tokens { line, at: 0 }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.line.as_bytes();
        let mut before = Boundary::default();
        loop {
            match class(*bytes.get(self.at)?) {
                Class::Text => break,
                Class::Space => before.spaces += 1,
                Class::Delimiter => before.delimiters += 1,
                Class::Bracket | Class::Apostrophe => {}
            }
            self.at += 1;
        }
        let (start, mut end) = (self.at, self.at);
        if let Some(label) = (start == before.spaces).then(|| attached_label(&self.line[start..])).flatten() {
            self.at += label.len();
            return Some(Token { text: label, start, before });
        }
        while let Some(&byte) = bytes.get(self.at) {
            match class(byte) {
                Class::Text => end = self.at + 1,
                Class::Apostrophe => {}
                _ => break,
            }
            self.at += 1;
        }
        Some(Token { text: &self.line[start..end], start, before })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_brackets_go_and_boundaries_are_measured() {
        let cut: Vec<_> = tokens("['A', '', 'Qu']  o'clock").map(|t| (t.text, t.before.delimiters)).collect();
        assert_eq!(cut, [("A", 0), ("Qu", 2), ("o'clock", 0)]);
    }
}
