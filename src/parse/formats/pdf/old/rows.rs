//! Finds grids whose columns do not line up, or whose letters touch: lines with the same number of cells.

use std::collections::BTreeMap;
use std::ops::Range;

use super::table::Table;
use super::text::{Word, alike};
use crate::search::turn_up;

const FEWEST_ROWS: usize = 3;
const SHORTEST_ROW: usize = 4;

/// A stretch of lines that make a grid.
pub(super) struct Stretch {
    pub lines: Range<usize>,
    /// Or what is wrong with it.
    pub table: Result<Table, String>,
}

/// The longest stretch in which nearly every line has the same number of cells.
pub(super) fn by_count(lines: &[Vec<String>]) -> Option<Stretch> {
    let mut by_length: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    lines.iter().enumerate().for_each(|(index, line)| by_length.entry(line.len()).or_default().push(index));
    let runs = by_length.iter().flat_map(|(&width, at)| at.chunk_by(|a, b| b - a <= 3).map(move |run| (width, run)));
    let (width, run) = runs.max_by_key(|(width, run)| width * run.len())?;

    // The list may follow with no blank line, and its first words may be as long as a row.
    let is_listed = |line: usize, rows: Range<usize>| {
        let above = Table(lines[rows].iter().filter(|row| row.len() == width).cloned().collect());
        let is_word = lines[line].len() > 3 && lines[line].iter().all(|cell| cell.contains(char::is_alphanumeric));
        is_word && above.grid().is_some_and(|grid| turn_up(&grid, &[&lines[line].concat()])[0])
    };
    let mut rows = run[0]..run[run.len() - 1] + 1;
    let last_rows = (rows.start + FEWEST_ROWS).max(rows.end.saturating_sub(8))..rows.end;
    if let Some(listed) = last_rows.into_iter().find(|&at| is_listed(at, run[0]..at)) {
        rows.end = listed;
    }
    let regular = lines[rows.clone()].iter().filter(|line| line.len() == width).count();
    if regular < FEWEST_ROWS || width < 3 || regular * 4 < rows.len() * 3 {
        return None;
    }

    // A first or last row that has lost or gained a letter must not just be left off.
    let is_spoilt_row = |at: usize| {
        lines.get(at).is_some_and(|line| line.len().abs_diff(width) == 1 && !line.iter().any(|cell| cell == ":"))
            && !is_listed(at, rows.clone())
    };
    let (above, below) = (rows.start.checked_sub(1).is_some_and(is_spoilt_row), is_spoilt_row(rows.end));
    let rows = rows.start - usize::from(above)..rows.end + usize::from(below);
    let table = match lines[rows.clone()].iter().enumerate().find(|(_, line)| line.len() != width) {
        Some((row, line)) => Err(format!(
            "row {} of the grid ({}) has {} cells, and the others have {width}",
            row + 1,
            line.concat(),
            line.len()
        )),
        None => Ok(Table(lines[rows.clone()].to_vec())),
    };
    Some(Stretch { lines: rows, table })
}

/// Each stack of long words, evenly spaced one below another, as indices. `words` are in reading order.
pub(super) fn stacks(words: &[Word], is_free: &[bool]) -> Vec<Vec<usize>> {
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut closed = Vec::new();
    for (index, word) in words.iter().enumerate() {
        if !is_free[index] || word.letters.len() < SHORTEST_ROW {
            continue;
        }
        let drop = |stack: &[usize]| word.area.y1 - words[stack[stack.len() - 1]].area.y1;
        let ended = open.extract_if(.., |stack| drop(stack) > 3.0 * words[stack[0]].size);
        closed.extend(ended.filter(|stack| stack.len() >= FEWEST_ROWS));
        let continues = |stack: &&mut Vec<usize>| {
            let (first, last) = (&words[stack[0]], &words[stack[stack.len() - 1]]);
            let offset = (word.area.x0 - last.area.x0).abs().min((word.area.center().x - last.area.center().x).abs());
            let leading = stack.get(1).map(|&second| words[second].area.y1 - first.area.y1);
            // Under a heading, the second and third lines set the spacing.
            let even = leading.is_none_or(|leading| stack.len() == 2 || alike(leading, drop(stack), 0.2));
            offset < 0.5 * word.size && alike(word.size, last.size, 0.05) && drop(stack) > 0.5 * word.size && even
        };
        match open.iter_mut().find(continues) {
            Some(stack) => {
                if let [first, second] = stack[..]
                    && !alike(words[second].area.y1 - words[first].area.y1, drop(stack), 0.2)
                {
                    stack.remove(0);
                }
                stack.push(index);
            }
            None => open.push(vec![index]),
        }
    }
    closed.extend(open.into_iter().filter(|stack| stack.len() >= FEWEST_ROWS));
    closed
}
