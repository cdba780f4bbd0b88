//! A text as a list of lines, each with its [`Form`].
//!
//! Blank lines and rules are not listed: each line records what came between it and the line before.

use std::borrow::Cow;
use std::ops::Range;

use super::form::{Cut, Form};
use super::letters::{TILE_LETTERS, is_number, length};
use super::token::{alternation, is_set_off, tokens};
use super::{size, vocabulary};

/// What lies between a line and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub blanks: u8,
    pub ruled: bool,
}

impl Gap {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Counted from 1.
    pub number: u32,
    pub gap: Gap,
    pub form: Form,
}

impl<'a> Line<'a> {
    /// The part that holds the cells.
    pub fn body(&self) -> &'a str {
        &self.text[self.form.start as usize..self.form.end as usize]
    }

    /// The text before the cells and the text after them.
    pub fn margins(&self) -> [&'a str; 2] {
        [&self.text[..self.form.start as usize], &self.text[self.form.end as usize..]]
    }

    pub fn cells(&self) -> usize {
        self.form.cells as usize
    }

    pub fn number(&self) -> usize {
        self.number as usize
    }

    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }
}

/// The text with typographic spaces, quotes, punctuation and box drawing as ASCII, and without invisible marks.
pub(super) fn simplified(text: &str) -> Cow<'_, str> {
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
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' => Some(" "),
        '\u{3000}' => Some("  "),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '｜' => Some("|"),
        '\u{2500}'..='\u{257f}' => Some("-"),
        '“' | '”' | '„' => Some("\""),
        '，' | '、' | '،' => Some(","),
        '；' | '؛' => Some(";"),
        '：' => Some(":"),
        _ => None,
    };
    let may_start_one = |byte: u8| matches!(byte, 0xb | 0xc | 0x1a | 0xc2 | 0xd8 | 0xe2 | 0xe3 | 0xef);
    if !text.as_bytes().chunks(4096).any(|chunk| chunk.iter().fold(false, |any, &byte| any | may_start_one(byte))) {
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

/// The lines of a text, whether they end in LF, CRLF or CR.
pub(super) fn split_lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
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

/// Every line that says something.
pub(super) fn survey(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut gap = Gap::default();
    let (mut plain_rows, mut plain_columns) = (0, 0);
    let mut rest = split_lines(text);
    let mut number = 0;
    while let Some(text) = rest.next() {
        number += 1;
        let form = if plain_rows > 0 {
            plain_rows -= 1;
            let (end, cells) = (text.len() as u32, plain_columns as u32);
            Form { cut: Cut::Plain, end, cells, firm: true, even: true, ..Form::default() }
        } else if is_blank(text) {
            gap.blanks = gap.blanks.saturating_add(1);
            continue;
        } else {
            if lines.is_empty() || !gap.is_none() {
                (plain_rows, plain_columns) = plain_size(text, rest.clone()).unwrap_or_default();
            }
            let above = lines.last().filter(|line| line.form.beside && !line.form.digits);
            let is_size = plain_rows > 0 || size::is_product(text);
            if is_size { Form::default() } else { Form::of(text, above.map(|line| line.form).unwrap_or_default()) }
        };
        lines.push(Line { text, number, gap: std::mem::take(&mut gap), form });
    }
    // The first of some packed rows may have a longer word beside it.
    for index in (1..lines.len()).rev() {
        let (below, line) = (lines[index], &mut lines[index - 1]);
        if line.form.cut == Cut::Packed
            && !line.form.firm
            && below.gap.is_none()
            && (is_set_off(line.text) || below.form.beside)
        {
            let form = Form::of(line.text, below.form);
            line.form = if form.start == below.form.start { form } else { line.form };
        }
    }
    remove_rules(&mut lines);
    lines
}

/// Whether a line has only separators, or is a Markdown code fence or a page's number.
fn is_blank(line: &str) -> bool {
    let has_no_token = !line.starts_with(char::is_alphanumeric) && tokens(line).next().is_none();
    has_no_token || line.trim_start().starts_with("```") || (line.contains(' ') && vocabulary::is_page_number(line))
}

/// The size that a line gives, if it is `ROWS COLUMNS` and a paragraph of exactly such spaced rows follows.
fn plain_size<'a>(line: &str, mut rest: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let (rows, columns) = line.split_once(' ').filter(|(rows, columns)| is_number(rows) && is_number(columns))?;
    let (rows, columns) = (rows.parse().ok()?, columns.parse().ok()?);
    let is_tile = |text: &str| {
        text.len() == 1 && text != "\t"
            || length(text) <= TILE_LETTERS && tokens(text).next().is_some_and(|token| token.text == text)
    };
    let is_row = |row: &&str| match alternation(row) {
        Some(b' ') => row.len().div_ceil(2) == columns,
        _ => row.split(' ').try_fold(0, |count, text| is_tile(text).then_some(count + 1)) == Some(columns),
    };
    let fits = rest.by_ref().take(rows).take_while(is_row).count() == rows && rest.next().is_none_or(str::is_empty);
    fits.then_some((rows, columns))
}

/// Whether a line is blank, or drawn and not written.
pub(super) fn is_break(line: &str) -> bool {
    line.chars().all(|character| "-=_+*~#.:|,;'\"[] \t–—•·".contains(character)) || is_blank(line)
}

/// Turns drawn lines into gaps, except rows that hold only holes or the filler of the row next to them.
fn remove_rules(lines: &mut Vec<Line>) {
    let mut rules = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let drawn =
            at..at + lines[at..].iter().take_while(|line| line.form.cut != Cut::Plain && is_break(line.text)).count();
        let neighbours = [at.checked_sub(1).map(|before| &lines[before]), lines.get(drawn.end)];
        let is_row = |line: &Line| {
            let symbol = line.body().chars().next().unwrap_or(' ');
            neighbours.iter().flatten().any(|row| {
                let is_tip = line.form.start > 0 && line.cells() < row.cells() && !"-=_.".contains(symbol);
                row.form.is_separated() == line.form.is_separated()
                    && (row.cells() == line.cells() || is_tip)
                    && line.form.cut != Cut::None
                    && (symbol == '.' || row.body().contains(symbol))
            })
        };
        rules.extend(drawn.clone().filter(|&index| !is_row(&lines[index])));
        at = drawn.end + 1;
    }
    if rules.is_empty() {
        return;
    }
    let mut rules = rules.into_iter().peekable();
    let (mut index, mut carried) = (0, Gap::default());
    lines.retain_mut(|line| {
        line.gap = Gap { blanks: line.gap.blanks.saturating_add(carried.blanks), ruled: carried.ruled };
        let is_rule = rules.next_if_eq(&index).is_some();
        carried = if is_rule { Gap { ruled: true, ..line.gap } } else { Gap::default() };
        index += 1;
        !is_rule
    });
}

/// Cuts a range of lines wherever `together` fails for a line and the one after it.
pub(super) fn runs<'a>(
    lines: &'a [Line<'a>],
    within: Range<usize>,
    together: impl Fn(&Line, &Line) -> bool + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut start = within.start;
    lines[within].chunk_by(move |line, next| together(line, next)).map(move |run| {
        start += run.len();
        start - run.len()..start
    })
}

/// Cuts a range of lines at blank lines and rules.
pub(super) fn paragraphs<'a>(lines: &'a [Line<'a>], within: Range<usize>) -> impl Iterator<Item = Range<usize>> + 'a {
    runs(lines, within, |_, next| next.gap.is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_become_gaps_but_rows_of_holes_stay() {
        let lines = survey("Title\r-----\r\n\n.....\nAB.DE\n,,,\nCAT");
        let seen: Vec<_> = lines.iter().map(|line| (line.number, line.text, line.gap.blanks, line.gap.ruled)).collect();
        assert_eq!(seen, [(1, "Title", 0, false), (4, ".....", 1, true), (5, "AB.DE", 0, false), (7, "CAT", 1, false)]);
    }
}
