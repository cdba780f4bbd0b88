//! The order of a printed list, which runs down its columns.

use super::Text;
use super::fragment::{Form, Fragment};
use super::layout::Layout;

/// Puts entries, which come line by line, block by block and column by column.
pub(super) fn by_columns(entries: &mut [&Fragment], texts: &[Text], layout: &Layout) {
    let block_of = |entry: &Fragment| layout.block_of[entry.source];
    entries.sort_by_key(|entry| block_of(entry));
    for block in entries.chunk_by_mut(|a, b| block_of(a) == block_of(b)) {
        let is_running_text = block.iter().any(|entry| entry.form == Form::Listed || entry.words_in_grid.found > 2);
        let is_alphabetical = block.is_sorted_by_key(|entry| entry.text.to_lowercase());
        if is_running_text || is_alphabetical {
            continue;
        }
        let area = |entry: &Fragment| texts[entry.source].piece.area;
        block.sort_by(|a, b| area(a).x0.total_cmp(&area(b).x0));
        // A column ends where the next entry starts beyond the middle of all before it.
        let (mut start, mut reach) = (0, f64::MIN);
        for index in 0..=block.len() {
            if block.get(index).is_none_or(|entry| area(entry).x0 > reach) {
                block[start..index].sort_by_key(|entry| entry.source);
                start = index;
            }
            reach = block.get(index).map_or(reach, |entry| reach.max(area(entry).center().x));
        }
    }
}
