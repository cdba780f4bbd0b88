//! Takes off what a list's entries have besides their words, where the grid shows it: numbering and articles.

use super::Text;
use super::entry::is_bare;
use super::fragment::{Form, Fragment, PHRASE_WORDS};
use super::lookup::Lookup;
use super::traits::FEWEST_MODELS;
use crate::parse::letters::{Case, is_number, length};
use crate::parse::worksheet::evidence::{Tally, is_substantial, words};
use crate::parse::worksheet::vocabulary::{Wording, after_article};

/// Takes off numbering that could be part of a word, where the word lies in the grid without it or most have it.
pub(super) fn strip_indices<'a>(fragments: &mut [Fragment<'a>], texts: &[Text], lookup: &Lookup) {
    let unindexed = |it: &Fragment<'a>| {
        let may_have_index = matches!(it.form, Form::Whole | Form::Listed) && !is_bare(it.text);
        may_have_index.then(|| without_index(it.text))?
    };
    let indexed = || fragments.iter().filter_map(|it| unindexed(it).filter(|_| !lookup.has(it.text)));
    let is_on_most = indexed().count() * 2 > fragments.len();
    // Titles and footers may outnumber a short list.
    let numbers = fragments.iter().filter(|it| unindexed(it).is_some()).map(|it| words(it.text).next());
    let counts_up = numbers.take(3).eq(["1", "2", "3"].map(Some));
    let is_habit = is_on_most || indexed().filter(|word| lookup.has(word)).count() > 1;
    for fragment in fragments {
        let Some(word) = unindexed(fragment) else { continue };
        // The `o` of a bullet may stand before its word in the grid too, by chance.
        let is_index = match lookup.has(fragment.text) {
            true => is_habit && lookup.has(word),
            false => is_habit || (lookup.has(word) && !may_be_unit(word)),
        };
        // A stored list may have `3 little pigs`.
        let may_be_stored = texts[fragment.source].piece.style.is_plain_entry && !is_on_most && !counts_up;
        if is_index && !may_be_stored {
            (fragment.text, fragment.has_bullet) = (word, true);
        }
    }
}

/// Whether a number before a word may count or measure it: `12 words`, `26 ms`.
fn may_be_unit(word: &str) -> bool {
    !is_substantial(word) || Wording::of(word).names_list()
}

/// Cuts phrases down to their [hidden words](hidden_word), if it is mostly only those that lie in the grid.
pub(super) fn keep_hidden_words<'a>(fragments: &mut [Fragment<'a>], texts: &[Text], lookup: &Lookup) {
    let hidden_word_of = |it: &Fragment<'a>| {
        // A stored phrase must open whole.
        let may_be_cut = matches!(it.form, Form::Whole | Form::Listed) && !texts[it.source].piece.style.is_plain_entry;
        (may_be_cut && !is_bare(it.text) && words(it.text).count() <= PHRASE_WORDS + 1).then(|| hidden_word(it.text))?
    };
    let only_hidden_word_lies = |it: &Fragment<'a>| Some(lookup.has(hidden_word_of(it)?) && !lookup.has(it.text));
    let habit: Tally = fragments.iter().filter_map(only_hidden_word_lies).collect();
    let found_whole = || fragments.iter().filter(|it| lookup.has(it.text)).count();
    if habit.found < FEWEST_MODELS || !habit.is_most() || habit.found <= found_whole() {
        return;
    }
    // A heading over the list may have an article too.
    let from_first_found = fragments.iter_mut().skip_while(|it| only_hidden_word_lies(it) != Some(true));
    for fragment in from_first_found.filter(|it| !lookup.has(it.text)) {
        fragment.text = hidden_word_of(fragment).unwrap_or(fragment.text);
    }
}

/// An entry without what would be its number, if its list is numbered so: `1 cat`, `1-cat`, `1º cat`, `A. cat`,
/// `o cat`.
pub(super) fn without_index(entry: &str) -> Option<&str> {
    let (index, rest) = entry.split_once([' ', '-', '–'])?;
    let number = index.trim_end_matches(['º', '°']);
    let is_index = (number.len() <= 3 && is_number(number)) || matches!(index.as_bytes(), [b'A'..=b'Z', b'.'] | b"o");
    Some(rest.trim_start()).filter(|rest| is_index && rest.starts_with(char::is_alphabetic))
}

/// The part of a phrase that a maker may hide without the rest: its noun, or its only word in capitals. Nor is the
/// backslash hidden that breaks a line of Markdown.
pub(super) fn hidden_word(phrase: &str) -> Option<&str> {
    let mut in_capitals = words(phrase).filter(|word| length(word) > 1 && Case::of(word) == Case::Upper);
    let only = in_capitals.next().filter(|_| in_capitals.next().is_none() && phrase.contains(char::is_lowercase));
    phrase.strip_suffix('\\').or(only).or_else(|| after_article(phrase))
}
