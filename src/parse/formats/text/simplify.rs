//! Evens out the ways in which one text can be typed: its line endings, spaces, punctuation and quoting.

use std::borrow::Cow;

use super::token::tokens;
use crate::parse::decode::COLOUR_START;
use crate::parse::letters::length;

/// Fewer lines may be quoted or marked alike by chance: rows of symbols that start with `>`, or words of one length.
const FEWEST_MARKED_LINES: usize = 3;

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

/// The text without the `>` that a reply or a Markdown quotation puts before each line.
pub(super) fn unquoted(text: &str) -> Cow<'_, str> {
    if !memchr::memchr_iter(b'>', text.as_bytes()).any(|at| text[..at].ends_with(['\n', '\r'])) {
        return text.into();
    }
    let lines: Vec<&str> = split_lines(text).collect();
    let mut unquoted = String::with_capacity(text.len());
    for run in lines.chunk_by(|line, next| line.starts_with('>') && next.starts_with('>')) {
        // An arrow further along a row is a cell.
        let has_arrows = |line: &&str| line.trim_start_matches(['>', ' ']).split(' ').any(|cell| cell.trim() == ">");
        let is_quoted = run.len() >= FEWEST_MARKED_LINES && !run.iter().any(has_arrows);
        unquoted.extend(run.iter().flat_map(|line| [if is_quoted { without_quote_marks(line) } else { line }, "\n"]));
    }
    unquoted.into()
}

/// The text without the `<br>` that may end a line of Markdown. As in a sheet, a cell of two lines is one phrase that
/// was wrapped, and a cell of more is a list.
pub(super) fn without_break_tags(text: &str) -> Cow<'_, str> {
    if memchr::memmem::find(text.as_bytes(), b"<br").is_none() {
        return text.into();
    }
    const TAGS: [&str; 3] = ["<br>", "<br/>", "<br />"];
    let untagged = |line: &str| {
        let line = TAGS.iter().find_map(|tag| line.trim_end().strip_suffix(tag)).unwrap_or(line);
        if !line.starts_with('|') {
            return format!("{line}\n");
        }
        let on_one_line = |cell: &str| {
            let between = if cell.matches("<br").count() == 1 { " " } else { ", " };
            TAGS.iter().fold(cell.to_owned(), |cell, tag| cell.replace(tag, between))
        };
        line.split_inclusive('|').map(on_one_line).collect::<String>() + "\n"
    };
    split_lines(text).map(untagged).collect::<String>().into()
}

/// The text without the backslashes with which Markdown ends spaced rows.
pub(super) fn without_break_marks(text: &str) -> Cow<'_, str> {
    if memchr::memchr(b'\\', text.as_bytes()).is_none() {
        return text.into();
    }
    fn unmarked(line: &str) -> Option<&str> {
        let is_row = |row: &&str| row.ends_with(char::is_alphabetic) && tokens(row).nth(2).is_some();
        line.strip_suffix('\\').filter(is_row).filter(|row| tokens(row).all(|cell| length(cell.cell()) == 1))
    }
    let lines: Vec<&str> = split_lines(text).collect();
    let mut plain = String::with_capacity(text.len());
    for run in lines.chunk_by(|line, next| unmarked(line).is_some() && unmarked(next).is_some()) {
        let is_markdown = run.len() >= FEWEST_MARKED_LINES;
        plain.extend(run.iter().flat_map(|&line| [unmarked(line).filter(|_| is_markdown).unwrap_or(line), "\n"]));
    }
    plain.into()
}

/// The text without the `<b>` around single letters, which is how one is bold in a `<pre>`. In a row of separate cells
/// Markdown's stars take their place.
pub(super) fn without_bold_tags(text: &str) -> Cow<'_, str> {
    if memchr::memmem::find(text.as_bytes(), b"</b>").is_none() {
        return text.into();
    }
    let untagged = |line: &str| {
        let is_bold_letter = |part: &str| part.split_once("</b>").is_some_and(|(bold, _)| length(bold) == 1);
        if line.starts_with('`') || !line.split("<b>").skip(1).all(is_bold_letter) {
            return line.into();
        }
        let marked_by = |mark: &str| line.replace("<b>", mark).replace("</b>", mark);
        let has_separate_cells = tokens(&marked_by("")).all(|token| length(token.text) == 1);
        marked_by(if has_separate_cells { "**" } else { "" })
    };
    split_lines(text).map(|line| untagged(line) + "\n").collect::<String>().into()
}

/// The text without the backquotes in which Markdown sets rows of one length. Two spaces end such a line, which tells
/// it from a word in backquotes.
pub(super) fn without_code_spans(text: &str) -> Cow<'_, str> {
    if memchr::memmem::find(text.as_bytes(), b"`  ").is_none() {
        return text.into();
    }
    let span_length = |line: &str| {
        let span = line.trim_end().strip_prefix('`')?.strip_suffix('`')?;
        span.chars().all(|character| character == ' ' || character.is_alphabetic()).then(|| span.chars().count())
    };
    let lines: Vec<&str> = split_lines(text).collect();
    let runs = lines.chunk_by(|line, next| span_length(line).is_some() && span_length(line) == span_length(next));
    let are_rows = |run: &[&str]| run.len() >= FEWEST_MARKED_LINES && run[0].contains("`  ");
    let plain = |run: &[&str]| if are_rows(run) { run.join("\n").replace('`', "") } else { run.join("\n") };
    runs.map(|run| plain(run) + "\n").collect::<String>().into()
}

fn without_quote_marks(mut line: &str) -> &str {
    while let Some(rest) = line.strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoting_is_taken_off_whatever_ends_the_lines() {
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(unquoted(&["> AB", "> CD", "> EF"].join(ending)), "AB\nCD\nEF\n");
            assert_eq!(without_code_spans(&["`AB`  ", "`CD`  ", "`EF`"].join(ending)), "AB  \nCD  \nEF\n");
            assert_eq!(without_break_tags(&["AB<br>", "CD<br />"].join(ending)), "AB\nCD\n");
        }
    }
}
