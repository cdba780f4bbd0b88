//! The audit of a list's ends: entries that a heading parts from all the words that surely lie in the grid.

use crate::parse::letters::letter_count;
use crate::parse::note::ListNote;
use crate::parse::worksheet::evidence::FEWEST_IN_LIST;
use crate::parse::worksheet::list::{Part, Role};

/// The first such entry at each end of the list, as an index. Words of up to `telling_length` letters prove nothing.
pub(super) fn doubts(parts: &[Part], telling_length: usize) -> Vec<(usize, ListNote)> {
    let is_sure = |part: &Part| is_entry(part) && part.is_found && letter_count(part.text) > telling_length;
    let (Some(first), Some(last)) = (parts.iter().position(is_sure), parts.iter().rposition(is_sure)) else {
        return Vec::new();
    };
    if parts[first..=last].iter().filter(|part| is_sure(part)).nth(FEWEST_IN_LIST - 1).is_none() {
        return Vec::new();
    }
    let is_heading = |part: &Part| part.role == Role::Heading;
    // What stands over the first heading is under none, and `Bonus words` goes on with the list.
    let before = parts[..first].iter().position(is_heading).map(|heading| 0..heading);
    let opens_other_matter = |part: &Part| is_heading(part) && !part.wording.names_list();
    let after = parts[last..].iter().position(opens_other_matter).map(|heading| last + heading..parts.len());
    let doubt = |outside: std::ops::Range<usize>| {
        let mut entries = outside.filter(|&index| is_entry(&parts[index]));
        // Several short words are not all in the grid by chance.
        let has_support = entries.clone().filter(|&index| parts[index].is_found).nth(1).is_some();
        let index = entries.next().filter(|_| !has_support)?;
        let Part { text, is_found, .. } = parts[index];
        Some((index, if is_found { ListNote::FoundApart(text.into()) } else { ListNote::ListedApart(text.into()) }))
    };
    before.into_iter().chain(after).filter_map(doubt).collect()
}

fn is_entry(part: &Part) -> bool {
    part.role == Role::Entry
}
