//! The audit of a list's ends: entries that a heading parts from all the words that surely lie in the grid, and whole
//! lines of absent words.

use crate::parse::letters::letter_count;
use crate::parse::note::ListNote;
use crate::parse::worksheet::evidence::{FEWEST_IN_LIST, Tally};
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::list::{Listing, Part, Role};

/// The first such entry at each end of the list, as an index. Words of up to `telling_length` letters prove nothing.
pub(super) fn under_other_headings(parts: &[Part], telling_length: usize) -> Vec<(usize, ListNote)> {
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

/// The first of several words that fill the first lines of a list, or the last, and are all absent. A slip spoils one
/// word, but a program's test input often ends in absent words, one a line.
pub(super) fn absent_lines<'a>(listing: &'a Listing) -> Option<&'a Part<'a>> {
    let entries: Vec<&Part> = listing.parts.iter().filter(|part| is_entry(part)).collect();
    let in_grid: Tally = entries.iter().map(|part| part.is_found).collect();
    // In a list of paths, hardly a word lies on a line.
    if in_grid.is_all() || !in_grid.is_most() {
        return None;
    }
    let are_level = |a: &&Part, b: &&Part| {
        a.source.page == b.source.page && vertical_gap(a.source.piece.area, b.source.piece.area) < 0.0
    };
    let lines: Vec<&[&Part]> = entries.chunk_by(are_level).collect();
    let has_about_one_word_a_line = listing.words.len() * 2 < (lines.len() + listing.unweighed.len()) * 3;
    if has_about_one_word_a_line {
        return None;
    }
    let has_found = |line: &&[&Part]| line.iter().any(|part| part.is_found);
    let (first, last) = (lines.iter().position(has_found)?, lines.iter().rposition(has_found)?);
    let is_parted_at_spaces = |part: &Part| {
        part.text.split_once(' ').is_some_and(|(start, _)| listing.words.iter().any(|word| word == start))
    };
    let first_of_several = |end: &[&[&'a Part<'a>]]| match end.concat()[..] {
        [only] => Some(only).filter(|only| is_parted_at_spaces(only)),
        ref several => several.first().copied(),
    };
    first_of_several(&lines[..first]).or_else(|| first_of_several(&lines[last + 1..]))
}

fn is_entry(part: &Part) -> bool {
    part.role == Role::Entry
}
