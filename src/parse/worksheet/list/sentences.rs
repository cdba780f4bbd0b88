//! Finds a list within a sentence: the words that lead into it, its last `and`, and what closes it.

use super::entry::unwrapped;
use super::fragment::PHRASE_WORDS;
use crate::parse::letters::length;
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::vocabulary::{CONJUNCTIONS, Wording};

const SENTENCE_ENDS: [char; 3] = ['.', '!', '?'];

/// Whether a text ends as a sentence does.
pub(in crate::parse) fn has_sentence_end(text: &str) -> bool {
    text.ends_with(SENTENCE_ENDS)
}

/// A text's first sentence, and the others. An abbreviation, as in `St. Louis`, is short, and one word is no sentence.
pub(super) fn first_sentence(text: &str) -> Option<(&str, &str)> {
    /// `Mrs.`, `Ave.`
    const ABBREVIATION_LETTERS: usize = 3;
    /// A text with more is numbered, or is prose.
    const MOST_STOPS: usize = 4;
    let is_end = |&(sentence, rest): &(&str, &str)| {
        let is_whole_word = words(sentence).last().is_some_and(|last| length(last) > ABBREVIATION_LETTERS);
        let first_part = rest.split([',', ';']).next().unwrap_or(rest);
        let is_sentence = rest.starts_with(char::is_uppercase) && first_part.contains(' ') && has_sentence_end(rest);
        is_sentence && (is_whole_word || Wording::of(first_part).instruction_words > 0)
    };
    let marks = memchr::memchr3_iter(b'.', b'!', b'?', text.as_bytes());
    let stops = marks.filter(|&mark| text[mark + 1..].starts_with(' ')).take(MOST_STOPS);
    stops.map(|stop| (&text[..=stop], text[stop + 1..].trim_start())).find(is_end)
}

/// The words that lead into a list in a sentence, and that list: `Can you find` and `cat, dog, owl`.
pub(super) fn led_in(line: &str) -> Option<(&str, &str)> {
    let (opening, _) = line.split_once(',')?;
    let is_leading = |word: &&str| Wording::of(word).may_lead_into_list();
    let leading: Vec<&str> = opening.rsplit_once(' ')?.0.split(' ').collect();
    let count = leading.iter().rposition(is_leading)? + 1;
    let (lead, list) = line.split_at(leading[..count].iter().map(|word| word.len() + 1).sum());
    // One such word may start an entry, as in `Fun fair`, so it must give an order or name the list.
    let gives_order = |lead: Wording| lead.instruction_words > 0 && (lead.names_list() || has_sentence_end(line));
    let is_lead = leading.iter().copied().filter(is_leading).count() > 1 || gives_order(Wording::of(leading[0]));
    is_lead.then(|| (lead.trim(), list.trim_end_matches(['?', '!'])))
}

/// The two sides of the last `and` in an entry, in any of the usual languages.
pub(super) fn conjoined(entry: &str) -> Option<[&str; 2]> {
    let mut spaces = entry.rmatch_indices(' ').map(|(at, _)| at);
    spaces.find_map(|at| Some([unwrapped(&entry[..at]), unwrapped(after_conjunction(&entry[at + 1..])?)]))
}

/// What follows the `and` that a text starts with.
pub(super) fn after_conjunction(text: &str) -> Option<&str> {
    text.split_once(' ').filter(|(first, _)| CONJUNCTIONS.contains(first)).map(|(_, rest)| rest)
}

/// What stands before the `and` that a text ends in.
pub(super) fn before_conjunction(text: &str) -> Option<&str> {
    text.rsplit_once(' ').filter(|(_, last)| CONJUNCTIONS.contains(last)).map(|(rest, _)| rest)
}

/// A list's last entry, and the words that close its sentence: `owl` and `in the grid below`.
pub(super) fn closing_clause(last: &str) -> Option<(&str, &str)> {
    let is_closing = |&(_, rest): &(&str, &str)| {
        let first = rest.split(' ').next().unwrap_or(rest);
        let opens_clause = first.starts_with(char::is_lowercase)
            && !CONJUNCTIONS.contains(&first)
            && Wording::of(first).has_common_word();
        let is_about_puzzle = |wording: Wording| wording.is_all_known() && wording.mentions_puzzle();
        opens_clause && is_about_puzzle(Wording::of(rest))
    };
    last.match_indices(' ').map(|(at, _)| (&last[..at], &last[at + 1..])).find(is_closing)
}

/// A sentence that sets the entries of a list in bold or in backquotes.
#[derive(Default)]
pub(super) struct Emphasised<'a> {
    pub before: &'a str,
    pub entries: Vec<&'a str>,
    pub after: &'a str,
}

pub(super) fn emphasised(line: &str) -> Option<Emphasised<'_>> {
    let mark = ["**", "`"].into_iter().find(|mark| line.contains(mark))?;
    let parts: Vec<&str> = line.split(mark).map(str::trim).collect();
    let [before, ref list @ .., after] = parts[..] else { return None };
    let entries: Vec<&str> = list.iter().step_by(2).copied().collect();
    let are_entries = entries.len() > 1 && entries.iter().all(|entry| !entry.is_empty() && !entry.contains([',', ':']));
    let only_parts = |between: &&str| words(between).all(|word| CONJUNCTIONS.contains(&word));
    let is_list = are_entries && list.len() % 2 == 1 && list.iter().skip(1).step_by(2).all(only_parts);
    let is_closed = matches!(list, [.., between, _] if words(between).next().is_some());
    let is_whole_list =
        before.contains(char::is_alphabetic) && !before.ends_with([',', ';']) && !goes_on(after, is_closed);
    (is_list && is_whole_list).then_some(Emphasised { before, entries, after })
}

/// Whether what follows some entries, up to the end of its sentence, has more of them. Once an `and` has closed the
/// list, a phrase is rather the rest of the sentence.
fn goes_on(after: &str, is_closed: bool) -> bool {
    let rest = after.split(SENTENCE_ENDS).next().unwrap_or(after);
    let most_words = if is_closed { 1 } else { PHRASE_WORDS };
    let is_short = |part: &str| (1..=most_words).contains(&words(part).count());
    // A part with small words and a colon leads into something else, unless an `and` makes it two entries.
    let is_clause =
        |part: &str| part.ends_with(':') && Wording::of(part).has_common_word() && conjoined(part).is_none();
    after_conjunction(rest).is_some_and(is_short)
        || rest.split([',', ';']).skip(1).any(|part| is_short(part) && !is_clause(part))
}
