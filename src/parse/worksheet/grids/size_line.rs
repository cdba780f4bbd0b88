//! Size lines, and whether a grid agrees with one. Nothing is ever allocated from a size line.

use kurbo::Rect;

use crate::Grid;
use crate::parse::letters::is_number;
use crate::parse::page::Page;
use crate::parse::worksheet::evidence::{Tally, is_substantial, words};
use crate::parse::worksheet::lines::{TextLine, Toward, vertical_gap};

/// Rows, columns, a count of words and a count of puzzles.
const MOST_NUMBERS: usize = 4;
/// In bytes.
const LONGEST_LINE: usize = 60;

/// The numbers of a line such as `12`, `10 12`, `10x12` or `Rows: 10`.
pub(in crate::parse) fn numbers(line: &str) -> Option<Vec<usize>> {
    const NAMES: [&str; 12] =
        ["x", "by", "size", "rows", "columns", "cols", "width", "height", "dimensions", "n", "m", "grid"];
    if line.len() > LONGEST_LINE || !line.bytes().any(|byte| byte.is_ascii_digit()) || is_time(line) {
        return None;
    }
    let mut names = line.split(|c: char| c.is_ascii_digit() || " \t,;:=*×\"()[]".contains(c)).filter(|n| !n.is_empty());
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<usize> = numbers.map(|digits| digits.parse().unwrap_or(usize::MAX)).collect();
    // "Grid 2" is a title, and "X 1" is a row.
    let names_a_number = numbers.len() == 1 && names.clone().next().is_some() && !line.contains([':', '=']);
    let is_title = names_a_number && names.clone().all(|name| name.len() == 1 || name.eq_ignore_ascii_case("grid"));
    let is_named = names.all(|name| NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)));
    (is_named && !is_title && numbers.len() <= MOST_NUMBERS).then_some(numbers)
}

/// Whether a line is a game's clock, such as `00:14` or `1:35`.
pub(in crate::parse) fn is_time(line: &str) -> bool {
    line.contains(':') && line.trim().split(':').all(is_number)
}

/// The numbers that stand above a grid, on one line or on several.
#[derive(Clone, Debug)]
pub(in crate::parse) struct SizeLine {
    pub numbers: Vec<usize>,
    pub written: String,
    pub area: Rect,
    pub line: Option<usize>,
}

impl SizeLine {
    /// The size lines right above an area. A number on paper is a page's or a puzzle's, and never a size.
    pub fn above(page: &Page, area: Rect) -> Option<Self> {
        let lines = page.texts_from(area, Toward::Top).filter(|line| !line.is_drawn());
        Self::of_lines(lines.take_while(|_| page.paper.is_none()))
    }

    /// The size lines at the very top of a page.
    pub fn at_top(page: &Page) -> Option<Self> {
        let top = Rect::new(0.0, f64::MIN, 0.0, f64::MIN);
        let lines = page.texts_from(top, Toward::Bottom).take_while(|line| numbers(&line.text).is_some());
        Self::of_lines(lines.filter(|_| page.paper.is_none()).collect::<Vec<_>>().into_iter().rev())
    }

    /// `lines` run upwards.
    fn of_lines(lines: impl Iterator<Item = TextLine>) -> Option<Self> {
        let mut whole: Option<Self> = None;
        let mut lines = lines.peekable();
        while let Some(line) = lines.next() {
            // Numbers that are further off than a whole size are the end of a list.
            let is_whole = |size: &Self| size.numbers.len() >= 2 && vertical_gap(line.area, size.area) > 0.0;
            let is_full = |size: &Self| is_whole(size) || size.numbers.len() >= MOST_NUMBERS;
            let Some(numbers) = numbers(&line.text).filter(|_| !whole.as_ref().is_some_and(is_full)) else { break };
            // In a contest's input, a 0 ends the list before.
            let mut follows_word = || lines.peek().is_some_and(|above| self::numbers(&above.text).is_none());
            if numbers == [0] && whole.is_some() && follows_word() {
                break;
            }
            let mut size = Self { numbers, written: line.text.replace('\t', " "), area: line.area, line: line.number };
            if let Some(lower) = whole {
                size.numbers.extend(lower.numbers);
                size.written = format!("{} {}", size.written, lower.written);
                size.area = size.area.union(lower.area);
            }
            whole = Some(size);
        }
        whole
    }

    /// Whether some two of the numbers, in either order, give this size; or the only one gives the rows.
    pub fn fits(&self, rows: usize, columns: usize) -> bool {
        let times = |side| self.numbers.iter().filter(|&&number| number == side).count();
        match self.numbers[..] {
            [only] => only == rows,
            _ if rows == columns => times(rows) >= 2,
            _ => times(rows) >= 1 && times(columns) >= 1,
        }
    }

    /// Whether the numbers fit once one of them is taken for a count of the words, the cells or the puzzles.
    pub fn fits_with_count(&self, rows: usize, columns: usize, words: usize) -> bool {
        let is_on_several_lines = self.area.height() > 1.0;
        let is_count = |number: usize| number == words || (number == 1 && is_on_several_lines);
        match self.numbers[..] {
            [only] => only != columns && (only == words || only == rows * columns),
            [_, _] | [_, _, _] if rows == columns && self.numbers.contains(&rows) => {
                self.numbers.iter().all(|&number| number == rows || is_count(number))
            }
            _ => false,
        }
    }

    /// Whether the numbers give neither side of a grid, and are rather to be found in it.
    pub fn is_list_of(&self, grid: &Grid) -> bool {
        let gives_side = self.numbers.contains(&grid.rows()) || self.numbers.contains(&grid.columns());
        let listed: Vec<&str> = words(&self.written).collect();
        // Two digits lie in any grid of digits, and a size seldom has more.
        !gives_side && listed.iter().all(|number| is_substantial(number)) && Tally::of(grid, &listed).reaches(0.5)
    }

    /// How many rows of this width it gives.
    pub fn rows(&self, columns: usize) -> Option<usize> {
        match self.numbers[..] {
            [only] => Some(only),
            [rows, width, ..] if width == columns => Some(rows),
            [width, rows, ..] if width == columns => Some(rows),
            [_, rows, width, ..] if width == columns => Some(rows),
            _ => None,
        }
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
        for line in ["Grid 2", "Puzzle 12", "1 2 3 4 5", "1.", "x", "00:14"] {
            assert_eq!(numbers(line), None, "{line}");
        }
    }
}
