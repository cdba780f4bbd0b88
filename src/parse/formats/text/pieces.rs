//! Cuts a line into pieces at its tabs, bars and wide gaps.

use std::ops::Range;

use super::lines::{Line, column_after, is_drawn};
use super::row::is_backquoted;
use crate::parse::page::Piece;

/// Adds the pieces of a line.
pub(super) fn push(line: &Line, pieces: &mut Vec<Piece>) {
    if line.text.bytes().fold(true, |all, byte| all & byte.is_ascii_alphabetic()) {
        let area = line.area(0, column_after(0, line.text).max(1));
        return pieces.push(Piece { line: Some(line.number), ..Piece::new(line.text, area) });
    }
    push_ranges(line, ranges(line), pieces);
}

/// Adds a drawn line as one piece or, if words stand beside it, its pieces.
pub(super) fn push_rule(line: &Line, pieces: &mut Vec<Piece>) {
    if is_drawn(line.text) {
        let area = line.area(line.indent(), column_after(0, line.text));
        pieces.push(Piece { line: Some(line.number), ..Piece::new(line.text.trim(), area) });
    } else {
        let mut ranges = Vec::new();
        split(line.text, 0..line.text.len(), &mut ranges);
        push_ranges(line, ranges, pieces);
    }
}

/// What is left of the pieces that a row's cells share with other text.
pub(super) fn beside_cells(line: &Line) -> Vec<Piece> {
    let mut pieces = Vec::new();
    if line.cells.has_margin {
        let cells = line.cells.range();
        let shared = ranges(line).into_iter().filter(|piece| piece.start < cells.end && cells.start < piece.end);
        let ends = shared.flat_map(|piece| [piece.start..cells.start, cells.end..piece.end]);
        push_ranges(line, ends.filter(|end| !end.is_empty()), &mut pieces);
    }
    pieces
}

/// Where a line's pieces lie, in bytes. Cells that stand apart are one piece.
fn ranges(line: &Line) -> Vec<Range<usize>> {
    let (cells, mut ranges) = (line.cells, Vec::new());
    if is_backquoted(line.text) || heading(line.text).is_some() {
        ranges.push(0..line.text.len());
    } else if cells.are_apart() && cells.are_clear && cells.count > 2 {
        split(line.text, 0..cells.range().start, &mut ranges);
        ranges.push(cells.range());
        split(line.text, cells.range().end..line.text.len(), &mut ranges);
    } else {
        split(line.text, 0..line.text.len(), &mut ranges);
    }
    ranges
}

fn split(text: &str, within: Range<usize>, ranges: &mut Vec<Range<usize>>) {
    let bytes = &text.as_bytes()[..within.end];
    let mut start = within.start;
    for at in memchr::memchr3_iter(b'\t', b'|', b' ', &bytes[within.start..]).map(|at| within.start + at) {
        if bytes[at] != b' ' || bytes.get(at + 1) == Some(&b' ') {
            ranges.extend((start < at).then_some(start..at));
            start = at + 1;
        }
    }
    ranges.extend((start < within.end).then_some(start..within.end));
}

/// The text of a Markdown heading.
fn heading(line: &str) -> Option<&str> {
    /// More than the six levels of headings are a rule.
    const RULE: &str = "#######";
    let text = line.strip_prefix('#').filter(|_| !line.starts_with(RULE))?.trim_start_matches('#').strip_prefix(' ')?;
    Some(text.trim_end_matches(['#', ' '])).filter(|text| !text.contains('#'))
}

fn push_ranges(line: &Line, ranges: impl IntoIterator<Item = Range<usize>>, pieces: &mut Vec<Piece>) {
    let (mut column, mut done) = (0, 0);
    for range in ranges {
        let untrimmed = &line.text[range.clone()];
        let text = untrimmed.trim_matches([' ', ',', ';', '\t', '|']);
        // The quotes and brackets around a row are no text.
        if text.chars().all(|character| " ,;\"'[](){}".contains(character)) {
            continue;
        }
        let start = range.start + (text.as_ptr().addr() - untrimmed.as_ptr().addr());
        let left = column_after(column, &line.text[done..start]);
        (column, done) = (column_after(left, text), start + text.len());
        let heading = heading(text).filter(|_| start == 0);
        let mut piece = Piece::new(heading.unwrap_or(text), line.area(left, column.max(left + 1)));
        (piece.line, piece.style.is_heading) = (Some(line.number), heading.is_some());
        piece.had_comma = line.text[done..range.end].contains([',', ';']);
        pieces.push(piece);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn wide_gaps_part_pieces_and_a_row_is_one() {
        let page = super::super::page("# Two  words\nice cream  cat\t| dog\nA  B  C  D     owl").unwrap();
        let pieces: Vec<_> = page.pieces.iter().map(|piece| (&*piece.text, piece.area.x0 as usize)).collect();
        assert_eq!(
            pieces,
            [("Two  words", 0), ("ice cream", 0), ("cat", 11), ("dog", 18), ("A  B  C  D", 0), ("owl", 15)]
        );
        assert!(page.pieces[0].style.is_heading);
    }
}
