//! Tells the entries of an answer key from those of the list. They are the list only if there is no other.

use std::collections::HashSet;

use super::fragment::{Form, Fragment};
use super::layout::Layout;
use super::{Part, Role};
use crate::fold::without_joiners;
use crate::parse::worksheet::vocabulary::Wording;

pub(super) fn set_apart(parts: &mut [Part], fragments: &[Fragment], layout: &Layout) {
    let is_in_key = key_sections(parts);
    let may_be_answer = |index: usize| is_in_key[index] || fragments[index].form == Form::Located;
    let entries = (0..parts.len()).filter(|&index| parts[index].role == Role::Entry);
    let (answers, others): (Vec<usize>, Vec<usize>) = entries.partition(|&index| may_be_answer(index));
    if answers.is_empty() {
        return;
    }
    let spelling = |part: &Part| without_joiners(part.text).to_lowercase();
    let mut listed: HashSet<String> = others.iter().map(|&index| spelling(&parts[index])).collect();
    let has_list = others.iter().any(|&index| parts[index].is_in_list);
    for index in answers {
        let is_new = listed.insert(spelling(&parts[index]));
        // Words that lie in the grid are not lost for standing near a key. One alone may be its heading.
        let is_among_found = parts[index].is_found && layout.block(&fragments[index]).tally.found > 1;
        if !is_new || (has_list && is_in_key[index] && !is_among_found) {
            parts[index].role = Role::Answer;
        }
    }
}

/// For each part, whether it goes with a key's grid, or follows a key's heading before any heading of a list.
fn key_sections(parts: &[Part]) -> Vec<bool> {
    let mut section = None;
    let is_in_key = |part: &Part| {
        let place = (part.source.page, part.source.place);
        let heading = if part.role == Role::Heading { Wording::of(part.text) } else { Wording::default() };
        if heading.names_key() {
            section = Some(place);
        } else if heading.names_list() || section != Some(place) {
            section = None;
        }
        section.is_some() || part.source.is_by_key
    };
    parts.iter().map(is_in_key).collect()
}

/// The heading of a printed key is no word of a puzzle that has a list, even if it lies in the grid.
pub(super) fn set_captions_apart(parts: &mut [Part], fragments: &[Fragment], layout: &Layout) {
    let has_list = parts.iter().any(|part| part.role == Role::Entry && part.is_in_list && !part.source.is_by_key);
    for (part, fragment) in parts.iter_mut().zip(fragments) {
        let is_caption = part.source.is_by_key && layout.block(fragment).tally.all <= 1;
        if has_list && is_caption && matches!(part.role, Role::Entry | Role::Other) {
            part.role = Role::Answer;
        }
    }
}
