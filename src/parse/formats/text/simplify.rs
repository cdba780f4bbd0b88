//! Evens out the ways in which one text can be typed: its line endings, spaces, punctuation and colours.

use std::borrow::Cow;

use crate::parse::decode::COLOUR_START;

/// The text with typographic spaces, quotes, punctuation and box drawing as ASCII, and without invisible marks.
pub(in crate::parse) fn simplified(text: &str) -> Cow<'_, str> {
    // Chinese has one mark for the comma of a list and for the full stop of `1.`.
    let ends_numbering = |at: usize| {
        let before = text[..at].trim_end_matches(|c: char| c.is_ascii_digit());
        let starts_word = text[at..].chars().skip(1).take(2).all(char::is_alphabetic);
        before.len() < at && starts_word && before.chars().next_back().is_none_or(char::is_whitespace)
    };
    let simpler = |at: usize, character: char| match character {
        '、' if ends_numbering(at) => Some(". "),
        '。' | '．' => Some("."),
        '（' => Some("("),
        '）' => Some(")"),
        // The bullets and boxes of symbol fonts.
        '\u{f000}'..='\u{f0ff}' => Some("•"),
        '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some("\n"),
        '\u{1a}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' => Some(""),
        // A soft hyphen shows only at the end of a line.
        '\u{ad}' if text[at + character.len_utf8()..].starts_with(char::is_alphabetic) => Some(""),
        '\u{3000}' => Some("  "),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' => Some(" "),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '｜' => Some("|"),
        '\u{2500}'..='\u{257f}' => Some("-"),
        '“' | '”' | '„' => Some("\""),
        '，' | '、' | '،' => Some(","),
        '；' | '؛' => Some(";"),
        '：' => Some(":"),
        _ => None,
    };
    let may_start_one = |byte: u8| matches!(byte, 0xb | 0xc | 0x1a | 0xc2 | 0xd8 | 0xe2 | 0xe3 | 0xef);
    // Most texts have nothing to change, which their bytes show; soonest if they are ASCII.
    let is_plain_ascii = text.is_ascii() && memchr::memchr3(0xb, 0xc, 0x1a, text.as_bytes()).is_none();
    if is_plain_ascii
        || !text.as_bytes().chunks(4096).any(|chunk| chunk.iter().fold(false, |any, &byte| any | may_start_one(byte)))
    {
        return text.into();
    }
    let (mut simple, mut done) = (String::new(), 0);
    for (at, character) in text.char_indices() {
        if let Some(replacement) = simpler(at, character) {
            simple.extend([&text[done..at], replacement]);
            done = at + character.len_utf8();
        }
    }
    if done == 0 { text.into() } else { (simple + &text[done..]).into() }
}

/// The text without the escape sequences that colour it, if it was saved from a terminal.
pub(in crate::parse) fn without_colours(text: &str) -> Cow<'_, str> {
    match memchr::memmem::find(text.as_bytes(), COLOUR_START) {
        Some(_) => anstream::adapter::strip_str(text).to_string().into(),
        None => text.into(),
    }
}

/// The lines of a text, whether they end in LF, CRLF or CR.
pub(in crate::parse) fn split_lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = text.split_at(end);
        text = rest.strip_prefix("\r\n").or_else(|| rest.get(1..)).unwrap_or("");
        Some(line)
    })
}
