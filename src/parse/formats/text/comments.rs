//! Hides the comments of Markdown that have lines to themselves.

use std::ops::RangeInclusive;

use super::split_lines;
use crate::parse::page::Page;

/// Marks their pieces as hidden, and takes away their tables. `text` is that of the page, from `first_line` on.
pub(super) fn hide(text: &str, first_line: usize, page: &mut Page) {
    if memchr::memmem::find(text.as_bytes(), b"<!--").is_none() {
        return;
    }
    let comments = lines_of_comments(text, first_line);
    let is_in_comment = |line: Option<usize>| {
        let holds = |line: usize| {
            comments.get(comments.partition_point(|lines| *lines.end() < line)).is_some_and(|it| it.contains(&line))
        };
        line.is_some_and(holds)
    };
    page.tables.retain(|table| !table.rows.iter().all(|row| is_in_comment(row.line)));
    page.pieces.iter_mut().for_each(|piece| piece.style.is_hidden |= is_in_comment(piece.line));
}

fn lines_of_comments(text: &str, first_line: usize) -> Vec<RangeInclusive<usize>> {
    let (mut comments, mut start) = (Vec::new(), None);
    for (line, number) in split_lines(text).zip(first_line..) {
        start = start.or(line.starts_with("<!--").then_some(number));
        if line.contains("-->") {
            comments.extend(start.take().filter(|_| line.trim_end().ends_with("-->")).map(|start| start..=number));
        }
    }
    comments
}
