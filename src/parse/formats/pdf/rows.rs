//! Finds tables whose columns need not line up, by counting: lines that have about the same number of cells.

use std::collections::BTreeMap;
use std::ops::Range;

use super::block::{Block, Cell};
use super::measure::{alike, share};
use super::text::Word;
use crate::parse::page::Cut;

const FEWEST_ROWS: usize = 3;
const FEWEST_COLUMNS: usize = 3;
/// Shorter words make stacks in any text.
const SHORTEST_UNBROKEN_ROW: usize = 4;
/// At least this share of a table's rows have its width, and no more than two in a row lack it.
const REGULAR_SHARE: f64 = 0.75;
const MOST_ODD_ROWS_TOGETHER: usize = 2;
/// A slip adds or drops a letter or two.
const LARGEST_SLIP: usize = 2;

/// From one baseline of a stack to the next, in ems.
const LEADING: Range<f64> = 0.5..3.0;
/// By what share the distances between a stack's lines may differ, and the sizes of their type.
const LEADING_PLAY: f64 = 0.2;
const SIZE_PLAY: f64 = 0.05;
/// How far a line's start or middle may be from that of the line above, in ems.
const INDENT_PLAY: f64 = 0.5;

/// The longest stretch of lines that nearly all have one length, with a neighbour that may be a damaged row.
pub(super) fn regular_stretch(lengths: &[usize]) -> Option<Range<usize>> {
    let mut by_length: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    lengths.iter().enumerate().for_each(|(line, &length)| by_length.entry(length).or_default().push(line));
    let runs = by_length.iter().flat_map(|(&width, lines)| {
        lines.chunk_by(|above, below| below - above <= MOST_ODD_ROWS_TOGETHER + 1).map(move |run| (width, run))
    });
    let (width, run) = runs.max_by_key(|(width, run)| width * run.len())?;
    let (start, end) = (run[0], run[run.len() - 1] + 1);
    if run.len() < FEWEST_ROWS || width < FEWEST_COLUMNS || share(run.len(), end - start) < REGULAR_SHARE {
        return None;
    }
    let may_be_row = |line: usize| lengths.get(line).is_some_and(|length| length.abs_diff(width) <= LARGEST_SLIP);
    Some(start - usize::from(start > 0 && may_be_row(start - 1))..end + usize::from(may_be_row(end)))
}

/// The tables whose rows are single words. `words` are in reading order.
pub(super) fn unbroken<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for stack in stacks(words.into_iter().filter(|word| word.letters.len() >= SHORTEST_UNBROKEN_ROW)) {
        let stack = without_prose(&stack);
        let lengths: Vec<usize> = stack.iter().map(|word| word.letters.len()).collect();
        if let Some(stretch) = regular_stretch(&lengths) {
            let rows = stack[stretch].iter().map(|word| cells_of(word)).collect();
            blocks.push(Block { rows, cut: Cut::Packed, is_aligned: false });
        }
    }
    blocks
}

fn cells_of(word: &Word) -> Vec<Cell> {
    word.letters.iter().enumerate().map(|(column, letter)| Cell::of_letter(column, letter)).collect()
}

/// Leaves off the first word of a sentence, or a caption, that stands above or below the rows.
fn without_prose<'s, 'a>(stack: &'s [&'a Word]) -> &'s [&'a Word] {
    let is_prose = |word: &&Word| word.is_in_sentence || word.text().ends_with(':');
    // Rows that have their list a mere space away all look like sentences.
    let Some(first) = stack.iter().position(|word| !is_prose(word)) else { return stack };
    let last = stack.iter().rposition(|word| !is_prose(word)).unwrap_or(first);
    if last - first + 1 >= FEWEST_ROWS { &stack[first..=last] } else { stack }
}

/// Words of one size that stand evenly spaced, one below another.
fn stacks<'a>(words: impl Iterator<Item = &'a Word>) -> Vec<Vec<&'a Word>> {
    let (mut open, mut ended): (Vec<Vec<&Word>>, Vec<Vec<&Word>>) = (Vec::new(), Vec::new());
    for word in words {
        ended.extend(open.extract_if(.., |stack| drop_to(word, stack) > LEADING.end * stack[0].size));
        let Some(stack) = open.iter_mut().find(|stack| continues(word, stack)) else {
            open.push(vec![word]);
            continue;
        };
        // The first line was a heading, and the next two set the spacing.
        if !keeps_leading(word, stack) {
            stack.remove(0);
        }
        stack.push(word);
    }
    ended.append(&mut open);
    ended.retain(|stack| stack.len() >= FEWEST_ROWS);
    ended
}

fn drop_to(word: &Word, stack: &[&Word]) -> f64 {
    word.area.y1 - stack[stack.len() - 1].area.y1
}

fn keeps_leading(word: &Word, stack: &[&Word]) -> bool {
    let [first, second, ..] = stack else { return true };
    alike(second.area.y1 - first.area.y1, drop_to(word, stack), LEADING_PLAY)
}

fn continues(word: &Word, stack: &[&Word]) -> bool {
    let last = stack[stack.len() - 1];
    let indent = (word.area.x0 - last.area.x0).abs().min((word.area.center().x - last.area.center().x).abs());
    let is_under = indent < INDENT_PLAY * word.size && drop_to(word, stack) > LEADING.start * word.size;
    is_under && alike(word.size, last.size, SIZE_PLAY) && (stack.len() == 2 || keeps_leading(word, stack))
}
