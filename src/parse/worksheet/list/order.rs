//! The order of a printed list, which runs down its columns.

use super::Text;
use super::fragment::{Form, Fragment};
use super::layout::Layout;

/// Puts entries, which come line by line, block by block and column by column. Each is an index into `fragments`.
pub(super) fn by_columns(entries: &mut [usize], fragments: &[Fragment], texts: &[Text], layout: &Layout) {
    let block_of = |&entry: &usize| layout.block_of[fragments[entry].source];
    let area = |&entry: &usize| texts[fragments[entry].source].piece.area;
    entries.sort_by_key(block_of);
    for block in entries.chunk_by_mut(|a, b| block_of(a) == block_of(b)) {
        let written = || block.iter().map(|&entry| &fragments[entry]);
        let has_comma = |entry: &Fragment| entry.form == Form::Listed || texts[entry.source].piece.had_comma;
        let is_running_text = written().any(|entry| has_comma(entry) || entry.words_in_grid.found > 2);
        let is_alphabetical = written().is_sorted_by_key(|entry| entry.text.to_lowercase());
        if is_running_text || is_alphabetical {
            continue;
        }

        block.sort_by(|a, b| area(a).x0.total_cmp(&area(b).x0));
        // A column ends where the next entry starts beyond the middle of all before it.
        let (mut start, mut reach) = (0, f64::MIN);
        for index in 0..=block.len() {
            if block.get(index).is_none_or(|entry| area(entry).x0 > reach) {
                block[start..index].sort_by_key(|&entry| fragments[entry].source);
                start = index;
            }
            reach = block.get(index).map_or(reach, |entry| reach.max(area(entry).center().x));
        }
    }
}
