//! Takes off the marks of Markdown and of quoted mail that would be read as cells or as parts of words.

use std::borrow::Cow;

use super::split_lines;
use super::token::tokens;
use crate::parse::letters::length;

/// Fewer lines may be quoted or marked alike by chance: rows of symbols that start with `>`, or words of one length.
const FEWEST_MARKED_LINES: usize = 3;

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

fn without_quote_marks(mut line: &str) -> &str {
    while let Some(rest) = line.strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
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
