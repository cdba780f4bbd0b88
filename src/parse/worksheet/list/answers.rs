//! Tells the entries of an answer key from those of the list. They are the list only if there is no other.

use std::collections::HashSet;

use super::fragment::{Form, Fragment};
use super::layout::{Layout, PIECES_BACK};
use super::{Listing, Part, Place, Role};
use crate::parse::note::{ListNote, NoteKind};
use crate::parse::worksheet::evidence::{FEWEST_IN_LIST, spelling, words};
use crate::parse::worksheet::lines::share_a_column;
use crate::parse::worksheet::vocabulary::Wording;

/// Makes answers of a key's entries. Those that it places and the list lacks stay entries, and are returned.
pub(super) fn set_apart(parts: &mut [Part], fragments: &[Fragment], layout: &Layout) -> Vec<usize> {
    let is_in_key = key_sections(parts);
    let may_be_answer = |index: usize| is_in_key[index] || fragments[index].form == Form::Located;
    let entries = (0..parts.len()).filter(|&index| parts[index].role == Role::Entry);
    let (answers, others): (Vec<usize>, Vec<usize>) = entries.partition(|&index| may_be_answer(index));
    // Two clues with the same blanks may stand for different words.
    let is_word = |&index: &usize| !matches!(fragments[index].form, Form::Pattern | Form::Backquoted);
    for index in said_again(others.iter().copied().filter(is_word).collect(), parts, fragments, layout) {
        parts[index].make_answer("is in a block that repeats the list");
    }
    if answers.is_empty() {
        return Vec::new();
    }
    let mut listed: HashSet<String> = others.iter().flat_map(|&index| spellings(&fragments[index])).collect();
    listed.extend(others.iter().filter(|&&index| fragments[index].has_space).map(|&index| spelling(parts[index].text)));
    let has_list = others.iter().any(|&index| parts[index].is_in_list);
    let reversed = if has_list { spelled_backwards(&answers, &is_in_key, parts, &listed) } else { HashSet::new() };
    let is_new = |index: &usize| !reversed.contains(index) && listed.insert(spelling(parts[*index].text));
    let (new, repeats): (Vec<usize>, Vec<usize>) = answers.into_iter().partition(is_new);
    repeats.iter().for_each(|&index| parts[index].make_answer("repeats a word, in a key or with its place"));

    for index in new.iter().copied().filter(|&index| has_list && is_in_key[index]) {
        // Words that lie in the grid are not lost for standing near a key. One alone may be its heading.
        let is_among_found = parts[index].is_found && layout.block(&fragments[index]).tally.found > 1;
        // Nor is an absent word of a list that runs down beside the key.
        let goes_on_list = previous_in_column(index, parts)
            .is_some_and(|previous| is_in_key[previous] && parts[previous].role == Role::Entry)
            && !parts[index].is_unlike_list;
        if !is_among_found && !goes_on_list {
            parts[index].make_answer("is in a key, and on no list");
        }
    }
    let is_placed_entry = |&index: &usize| parts[index].role == Role::Entry && fragments[index].form == Form::Located;
    let block_of = |index: usize| layout.block_of[fragments[index].source];
    let of_list: Vec<usize> = others.iter().copied().filter(|&it| parts[it].is_in_list && parts[it].is_found).collect();
    let list_blocks: HashSet<usize> = of_list.iter().map(|&index| block_of(index)).collect();
    let is_key_to_list = |index: usize| {
        let is_apart_from_list = of_list.len() >= FEWEST_IN_LIST && !list_blocks.contains(&block_of(index));
        has_list && (repeats.len() >= new.len() || is_apart_from_list)
    };
    new.iter().copied().filter(|index| is_placed_entry(index) && is_key_to_list(*index)).collect()
}

/// The keys of several puzzles may stand together, and some lines of one go to the wrong puzzle. So an absent word that
/// a puzzle has only from a key, and another has on its list, is an answer.
pub(in crate::parse::worksheet) fn set_others_apart(listings: &mut [Listing]) {
    let is_only_in_key = |note: &NoteKind| matches!(note, NoteKind::List(ListNote::OnlyInKey(_)));
    let from_key = |listing: &Listing| -> Vec<usize> {
        listing.notes.iter().filter(|(_, note)| is_only_in_key(note)).map(|&(part, _)| part).collect()
    };
    if listings.len() < 2 || listings.iter().all(|listing| from_key(listing).is_empty()) {
        return;
    }
    let mut listed: HashSet<String> = HashSet::new();
    for listing in listings.iter() {
        let unlisted: HashSet<&str> = from_key(listing).into_iter().map(|part| listing.parts[part].text).collect();
        listed.extend(listing.words.iter().filter(|word| !unlisted.contains(word.as_str())).map(|word| spelling(word)));
    }
    for listing in listings {
        let mut answers = HashSet::new();
        for part in from_key(listing) {
            let part = &mut listing.parts[part];
            if !part.is_found && listed.contains(&spelling(part.text)) {
                part.make_answer("is in a key, and on another puzzle's list");
                answers.insert(part.text);
            }
        }
        listing.words.retain(|word| !answers.contains(word.as_str()));
        listing.notes.retain(|&(part, _)| !answers.contains(listing.parts[part].text));
    }
}

/// The [`spelling`] of an entry, or of each of its words if it may yet be parted at its spaces.
fn spellings(entry: &Fragment) -> Vec<String> {
    if entry.words_in_grid.found > 1 { words(entry.text).map(spelling).collect() } else { vec![spelling(entry.text)] }
}

/// The entries of a key that spell listed words as they lie, backwards. One alone is rather another word: POTS for STOP.
fn spelled_backwards(
    entries: &[usize],
    is_in_key: &[bool],
    parts: &[Part],
    listed: &HashSet<String>,
) -> HashSet<usize> {
    let is_reversed = |&index: &usize| {
        is_in_key[index] && listed.contains(&spelling(parts[index].text).chars().rev().collect::<String>())
    };
    let reversed: HashSet<usize> = entries.iter().copied().filter(is_reversed).collect();
    if reversed.len() > 1 { reversed } else { HashSet::new() }
}

/// The last part before another in its column, on a line above or in its own piece. Both are indices.
fn previous_in_column(index: usize, parts: &[Part]) -> Option<usize> {
    let own = parts[index].source;
    let is_in_column = |&other: &usize| {
        let other = parts[other].source;
        other.page == own.page && share_a_column(other.piece.area, own.piece.area)
    };
    (0..index).rev().take(PIECES_BACK).find(is_in_column)
}

/// The entries of each block that only repeats several of those before it: the answers, under whatever heading.
fn said_again(mut entries: Vec<usize>, parts: &[Part], fragments: &[Fragment], layout: &Layout) -> Vec<usize> {
    /// Fewer words that are listed twice may be a fault for a proof to find.
    const FEWEST_ANSWERS: usize = 3;
    let block_of = |entry: usize| layout.block_of[fragments[entry].source];
    let spellings = |&entry: &usize| spellings(&fragments[entry]);
    entries.sort_by_key(|&entry| block_of(entry));
    let mut blocks = entries.chunk_by(|&a, &b| block_of(a) == block_of(b)).peekable();
    let (mut earlier, mut again) = (HashSet::new(), Vec::new());
    while let (Some(block), Some(&next)) = (blocks.next(), blocks.peek()) {
        earlier.extend(block.iter().flat_map(spellings));
        let (repeats, new): (Vec<usize>, Vec<usize>) =
            next.iter().partition(|entry| spellings(entry).iter().all(|word| earlier.contains(word)));
        // An exercise on another page may mix the list's words with others.
        let is_of_exercise = |&entry: &usize| parts[entry].source.place == Place::Apart && !parts[entry].is_found;
        if repeats.iter().flat_map(spellings).count() >= FEWEST_ANSWERS && new.iter().all(is_of_exercise) {
            again.extend(next);
        }
    }
    again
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

/// The heading of a key is no word of a puzzle that has a list, even if it lies in the grid. If typed, it must say what
/// it heads.
pub(super) fn set_captions_apart(parts: &mut [Part], fragments: &[Fragment], layout: &Layout, is_on_paper: bool) {
    let has_list = parts.iter().any(|part| part.role == Role::Entry && part.is_in_list && !part.source.is_by_key);
    for (part, fragment) in parts.iter_mut().zip(fragments) {
        let is_caption = part.source.is_by_key && layout.block(fragment).tally.all <= 1;
        if has_list
            && is_caption
            && (is_on_paper || part.wording.names_key())
            && matches!(part.role, Role::Entry | Role::Other)
        {
            part.make_answer("stands alone by a key");
        }
    }
}
