//! Size lines: what they promise, and whether a grid keeps the promise. Nothing is ever allocated from one.

use std::ops::Range;

use super::letters::{counted, quote};
use super::lines::Line;
use crate::Error;

/// Rows, columns, a count of words and a count of puzzles.
const MOST_NUMBERS: usize = 4;

/// The numbers of a line such as `12`, `10 12`, `10x12` or `Rows: 10`.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    const NAMES: [&str; 12] =
        ["x", "by", "size", "rows", "columns", "cols", "width", "height", "dimensions", "n", "m", "grid"];
    let line = line.trim_matches([' ', '\t', ',', ';']);
    if line.len() > 60 || !line.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let mut names = line.split(|c: char| c.is_ascii_digit() || " \t,;:=*×\"()[]".contains(c)).filter(|n| !n.is_empty());
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<usize> = numbers.map(|digits| digits.parse().unwrap_or(usize::MAX)).collect();
    // "Grid 2" and "3 rows" are a title and a remark, and "X 1" is a row.
    let is_title = numbers.len() == 1 && names.clone().next().is_some() && !line.contains([':', '=']) && {
        names.clone().all(|name| name.len() == 1 || name.eq_ignore_ascii_case("grid"))
    };
    let named = names.all(|name| NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)));
    (named && !is_title && numbers.len() <= MOST_NUMBERS).then_some(numbers)
}

/// Whether a line is `ROWS x COLUMNS`, which would otherwise pass for a row.
pub(super) fn is_product(line: &str) -> bool {
    let is_side = |text: &str| text.trim_matches([' ', '\t', ',', ';']).parse::<u32>().is_ok();
    line.len() < 60 && line.split_once(['x', 'X', '×']).is_some_and(|(left, right)| is_side(left) && is_side(right))
}

/// The numbers that stand above a grid.
#[derive(Clone, Debug)]
pub(super) struct Promise {
    pub lines: Range<usize>,
    pub numbers: Vec<usize>,
}

impl Promise {
    /// The size lines that end just before line `end`, and start no earlier than `floor`.
    pub fn above(lines: &[Line], floor: usize, end: usize) -> Option<Self> {
        let mut promise = Self { lines: end..end, numbers: Vec::new() };
        for index in (floor..end).rev() {
            let Some(found) = numbers(lines[index].text) else { break };
            promise.numbers.splice(..0, found);
            promise.lines.start = index;
            // Numbers further up than this are the end of a list.
            let is_whole = promise.numbers.len() >= 2 && !lines[index].gap.is_none();
            if is_whole || promise.numbers.len() >= MOST_NUMBERS {
                break;
            }
        }
        (!promise.numbers.is_empty()).then_some(promise)
    }

    /// Whether some two of the numbers, in either order, or the only one, give this size.
    pub fn is_kept(&self, rows: usize, columns: usize) -> bool {
        let times = |side| self.numbers.iter().filter(|&&number| number == side).count();
        match self.numbers[..] {
            [only] => only == rows,
            _ if rows == columns => times(rows) >= 2,
            _ => times(rows) >= 1 && times(columns) >= 1,
        }
    }

    /// Whether the numbers fit once one of them is taken for a count of the words or of the puzzles.
    pub fn is_kept_with_count(&self, rows: usize, columns: usize, words: usize) -> bool {
        match self.numbers[..] {
            [only] => only != columns && (only == words || only == rows * columns),
            [_, _] | [_, _, _] if rows == columns && self.numbers.contains(&rows) => {
                let is_count = |number: usize| number == words || (number == 1 && self.lines.len() > 1);
                self.numbers.iter().all(|&number| number == rows || is_count(number))
            }
            _ => false,
        }
    }

    /// How many rows of this width are promised.
    pub fn rows(&self, columns: usize) -> Option<usize> {
        match self.numbers[..] {
            [only] => Some(only),
            [rows, width, ..] if width == columns => Some(rows),
            [width, rows, ..] if width == columns => Some(rows),
            [_, rows, width, ..] if width == columns => Some(rows),
            _ => None,
        }
    }

    pub fn broken(&self, lines: &[Line], rows: usize, columns: usize) -> Error {
        let written: Vec<&str> = lines[self.lines.clone()].iter().map(|line| line.text.trim()).collect();
        let message = format!(
            "the size line says {}, but the grid has {} of {}; correct it or remove it",
            quote(&written.join(" ")),
            counted(rows, "row"),
            counted(columns, "cell")
        );
        Error::at(lines[self.lines.start].number(), message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn size_lines_are_told_from_titles() {
        for line in ["10 12", "10x12", "10 × 12", "10,12,,,", "Grid size: 10 by 12", "rows=10 cols=12"] {
            assert_eq!(numbers(line), Some(vec![10, 12]), "{line}");
        }
        for line in ["Grid 2", "Puzzle 12", "1 2 3 4 5", "1.", "x"] {
            assert_eq!(numbers(line), None, "{line}");
        }
    }
}
