//! Row and column labels: numbers or letters that count along the edges of a grid.
//!
//! Numbers beside letters are labels. Labels of the same kind as the cells need more proof: both edges labelled, with
//! the corner between them left empty.

use std::ops::Range;

use super::form::Cut;
use super::letters::{is_number, letters};
use super::lines::Line;
use super::token::tokens;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counting {
    Numbers,
    Letters,
}

/// How two or more labels count, if they do: from 0, 1 or A, up or down, perhaps by their last digit alone.
fn counting<'a>(labels: impl Iterator<Item = &'a str>) -> Option<Counting> {
    let value = |label: &str| match *label.trim_end_matches('.').as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some((Counting::Letters, usize::from(letter & 31))),
        [high, low] if high.is_ascii_uppercase() && low.is_ascii_uppercase() => {
            Some((Counting::Letters, usize::from(high & 31) * 26 + usize::from(low & 31)))
        }
        _ => Some((Counting::Numbers, label.trim_end_matches('.').parse::<u32>().ok()? as usize)),
    };
    let mut values = labels.map(value);
    let (kind, first) = values.next()??;
    let (mut last, mut count) = (first, 1);
    for next in values {
        let (next_kind, next) = next?;
        let follows = if first <= 1 {
            next == last + 1 || (kind, last, next) == (Counting::Numbers, 9, 0)
        } else {
            next + 1 == last
        };
        if next_kind != kind || !follows {
            return None;
        }
        (last, count) = (next, count + 1);
    }
    (count >= 2 && first.min(last) <= 1).then_some(kind)
}

/// How a line counts, if it could be the column labels. Its first cell may be a corner mark such as `#`.
pub(super) fn header(line: &Line) -> Option<Counting> {
    if line.form.cut == Cut::Packed {
        return counting(letters(line.body())).filter(|_| line.form.digits && line.cells() > 3);
    }
    let labels = || tokens(line.body()).map(|token| token.text);
    let has_corner = labels().next().is_some_and(|first| !first.chars().all(char::is_alphanumeric) || first == "0");
    counting(labels()).or_else(|| counting(labels().skip(1)).filter(|_| has_corner))
}

/// Which parts of a block of rows are labels.
#[derive(Clone, Debug, Default)]
pub(super) struct Labels {
    /// The lines that are left once column labels are taken away.
    pub rows: Range<usize>,
    pub left: bool,
    pub right: bool,
}

impl Labels {
    pub fn find(lines: &[Line], block: Range<usize>) -> Self {
        let unlabelled = Self { rows: block.clone(), left: false, right: false };
        if block.len() < 2 || lines[block.start].form.cut == Cut::Plain {
            return unlabelled;
        }
        let top = header(&lines[block.start]);
        let last = &lines[block.end - 1];
        let bottom = header(last).filter(|_| block.len() > 2);
        let choices = [(top, bottom), (top, None), (None, bottom), (None, None)];
        let fitting = choices.into_iter().find_map(|(top, bottom)| {
            let rows = block.start + usize::from(top.is_some())..block.end - usize::from(bottom.is_some());
            let head =
                [(top, &lines[block.start]), (bottom, last)].into_iter().find_map(|(kind, line)| Some((kind?, line)));
            let same = top.is_none() || bottom.is_none() || top == bottom;
            Self::fit(lines, rows, head).filter(|_| same)
        });
        fitting.unwrap_or(unlabelled)
    }

    /// The row labels of these rows, unless `head` turns out to be a row and not their column labels.
    fn fit(lines: &[Line], rows: Range<usize>, head: Option<(Counting, &Line)>) -> Option<Self> {
        let body = &lines[rows.clone()];
        let width = body.iter().map(Line::cells).max()?;
        let separated = body[0].form.is_separated() && width > 2;
        let edge = |pick: fn(&str) -> Option<&str>| {
            counting(body.iter().map(|line| pick(line.body()).unwrap_or(""))).filter(|_| separated)
        };
        let left = edge(|row| tokens(row).next().map(|token| token.text));
        let right = edge(|row| row.rsplit([' ', '\t', ',', ';', '|', '"']).next());
        let cells = || body.iter().take(20).flat_map(|line| tokens(line.body()).skip(1).take(width.clamp(2, 40) - 2));
        let of_letters = if separated {
            cells().filter(|cell| is_number(cell.text)).count() * 4 <= cells().count()
        } else {
            body.iter().all(|line| !line.form.digits)
        };
        let sides = usize::from(left.is_some()) + usize::from(right.is_some() && right == left);
        let cornered = head.is_some_and(|(_, line)| {
            let marked = !line.body().starts_with(char::is_alphanumeric);
            sides > 0 && line.cells() - usize::from(marked) + sides == width
        });
        let is_label = |side| cornered || (side == Counting::Numbers && of_letters);
        let labels = Self {
            rows,
            left: left.is_some_and(is_label),
            right: right.is_some_and(|side| if cornered { right == left } else { is_label(side) }),
        };
        let head_fits = match head {
            None => true,
            Some(_) if cornered => true,
            Some((Counting::Numbers, line)) => of_letters && line.cells() + 2 >= width,
            Some((Counting::Letters, line)) => {
                // Rows labelled in their margins, or a table's header that the next row does not carry on from.
                let numbered = |row: &Line| tokens(row.margins()[0]).any(|t| is_number(t.text.trim_end_matches(':')));
                let ruled_off = body.len() > 3 && body[0].gap.ruled && body[1].gap.is_none() && width > 4;
                let tops_square = width >= 8 && body.len() == width;
                let carried_on = body[0].body().bytes().next().map(|first| usize::from(first & 31)) == Some(width + 1);
                labels.left
                    || (body.iter().all(numbered) && !numbered(line))
                    || ((ruled_off || tops_square) && !carried_on)
            }
        };
        head_fits.then_some(labels)
    }

    pub fn sides(&self) -> usize {
        usize::from(self.left) + usize::from(self.right)
    }
}
