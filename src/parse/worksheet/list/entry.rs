//! Cuts a line of a list into entries, without their bullets, numbers, quotes and remarks.
//!
//! Only what is sure to part entries does so here. Whether a single space does is for the whole list to say.

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::fragment::PHRASE_WORDS;
use crate::parse::letters::{Case, is_letter, is_number, length};
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::vocabulary::{CONJUNCTIONS, Wording, after_article, is_direction, is_of_place};

const BULLETS: [char; 22] =
    ['•', '◦', '▪', '▫', '■', '□', '●', '○', '·', '‣', '⁃', '☐', '☑', '☒', '✓', '✔', '❏', '❑', '➤', '►', '→', '★'];
/// The bullet of BBCode, which touches its entry.
const FORUM_BULLET: &str = "[*]";
const SENTENCE_ENDS: [char; 3] = ['.', '!', '?'];

/// A line that is exactly one word, to be taken as it is.
pub(in crate::parse) fn verbatim(line: &str) -> Option<&str> {
    let word = line.strip_prefix('`')?.strip_suffix('`').filter(|word| !word.is_empty())?;
    // Between two more backquotes, a space with no letter before it parts two words.
    let parts_words = |between: &str| between.ends_with(' ') && !between.contains(is_letter);
    let mut between = word.split('`');
    between.next();
    between.next_back();
    (!between.any(parts_words)).then_some(word)
}

/// Whether a line is one word with nothing to cut or strip.
#[inline]
pub(in crate::parse) fn is_bare(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_alphabetic()) || line.chars().all(char::is_alphabetic)
}

pub(super) fn is_bullet(text: &str) -> bool {
    text.strip_prefix(BULLETS) == Some("")
}

/// `1.`, `2)`, `(3)`, `#4`, `b)`.
fn is_numbering(token: &str) -> bool {
    let inner = token.trim_start_matches(['(', '[', '#']).trim_end_matches(['.', ')', ']', ':', '-']);
    let is_letter_item = inner.len() == 1 && (token.ends_with([')', ']']) || inner.as_bytes()[0].is_ascii_lowercase());
    inner.len() < token.len() && ((inner.len() <= 6 && is_number(inner)) || is_letter_item)
}

/// Whether a token marks or parts entries, and is no part of one.
fn is_marker(token: &str) -> bool {
    // Most tokens are words, which their ends show.
    if token.starts_with(char::is_alphabetic) && token.ends_with(char::is_alphabetic) {
        return false;
    }
    (!token.contains(is_letter)
        && token != "&"
        && token.chars().all(|c| c < '\u{2100}' || ('\u{2500}'..'\u{2600}').contains(&c)))
        || is_numbering(token)
}

/// Whether a text is letters and blanks with spaces between them: `_ _ G`.
pub(super) fn has_spaced_blanks(text: &str) -> bool {
    let is_letter_or_blank = |token: &str| token == "_" || (length(token) == 1 && is_bare(token));
    text.contains('_') && text.contains(' ') && text.contains(is_letter) && text.split(' ').all(is_letter_or_blank)
}

/// What stands between two underscores, if it has no more of them.
pub(super) fn underscored(text: &str) -> Option<&str> {
    text.strip_prefix('_')?.strip_suffix('_').filter(|inside| !inside.contains('_'))
}

/// A line without the bullet or number that it starts with, and whether it had one.
pub(in crate::parse) fn without_bullet(line: &str) -> (&str, bool) {
    if is_bare(line) {
        return (line, false);
    }
    let mut rest = line.trim_start_matches(BULLETS).trim_start_matches(FORUM_BULLET).trim_start();
    while let Some((first, after)) = rest
        .split_once([' ', '\t'])
        .filter(|(first, _)| is_marker(first) && !first.starts_with('#') && !has_spaced_blanks(rest))
    {
        rest = if first.is_empty() { after } else { after.trim_start() };
    }
    (rest, rest.len() < line.len())
}

/// An entry without what would be its number, if its list is numbered so: `1 cat`, `1-cat`, `1º cat`, `A. cat`,
/// `o cat`.
pub(super) fn without_index(entry: &str) -> Option<&str> {
    let (index, rest) = entry.split_once([' ', '-', '–'])?;
    let number = index.trim_end_matches(['º', '°']);
    let is_index = (number.len() <= 3 && is_number(number)) || matches!(index.as_bytes(), [b'A'..=b'Z', b'.'] | b"o");
    Some(rest.trim_start()).filter(|rest| is_index && rest.starts_with(char::is_alphabetic))
}

/// Whether a character is a picture or a sign, such as an emoji, `①` or `【`.
pub(super) fn is_ornament(character: char) -> bool {
    character >= '\u{2100}' && !character.is_alphabetic() && !is_combining_mark(character)
}

/// An entry without the ornaments around its letters. One that has no letters keeps them, since they may be tiles.
fn without_ornaments(entry: &str) -> &str {
    if entry.is_ascii() || !entry.contains(char::is_alphabetic) {
        return entry;
    }
    let is_text = |(_, letter): &(usize, &str)| *letter != " " && !letter.starts_with(is_ornament);
    let mut text = entry.grapheme_indices(true).filter(is_text);
    let Some(first) = text.next() else { return entry };
    let (start, last) = text.next_back().unwrap_or(first);
    &entry[first.0..start + last.len()]
}

/// The word in `1.cat`, `2)dog` or `3.-owl`.
fn after_attached_number(token: &str) -> Option<&str> {
    let after_digits = token.trim_start_matches(|c: char| c.is_ascii_digit());
    let word = after_digits.strip_prefix(['.', ')', ':', '='])?.trim_start_matches('-');
    (after_digits.len() < token.len() && word.starts_with(char::is_alphabetic)).then_some(word)
}

/// An entry without the ornaments, quotes, emphasis or attached number around it.
fn unwrapped(entry: &str) -> &str {
    if is_bare(entry) {
        return entry;
    }
    let emphasised = without_ornaments(entry).trim_start_matches(['-', '#']);
    let mut entry = emphasised.trim_matches(['*', '_', '`', '~']);
    for (open, close) in [('"', '"'), ('\'', '\''), ('‘', '’'), ('«', '»')] {
        entry = entry.strip_prefix(open).and_then(|inner| inner.strip_suffix(close)).unwrap_or(entry);
    }
    after_attached_number(entry).unwrap_or(entry)
}

/// The entries of a line. Commas, semicolons, tabs, bars, slashes, bullets and wide gaps part them.
pub(in crate::parse) fn entries(line: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let parts = |c: char| {
        matches!(c, ',' | ';' | '\t' | '|' | '/' | '"' | '{' | '}') || (!c.is_ascii() && BULLETS.contains(&c))
    };
    let fields = outside_tags(line).flat_map(outside_remarks).flat_map(|text| text.split(parts));
    for field in fields.flat_map(between_code_spans) {
        let word = field.trim_matches(' ');
        if is_bare(word) {
            found.push(word);
            continue;
        }
        let (mut start, mut at) = (0, 0);
        for token in field.split(' ') {
            if is_marker(token) {
                found.push(&field[start.min(at)..at]);
                start = at + token.len();
            } else if at > start && after_attached_number(token).is_some() {
                found.push(&field[start..at]);
                start = at;
            }
            at += token.len() + 1;
        }
        found.push(&field[start..]);
    }
    for entry in found.iter_mut().filter(|entry| !is_bare(entry)) {
        *entry = unwrapped(entry.trim_matches([' ', '[', ']', '(', ')'])).trim();
    }
    found.retain(|entry| !is_marker(entry));
    // "cat, dog and owl." is a sentence's way to end a list.
    if let [_, .., last] = &mut found[..] {
        *last = last.strip_prefix("and ").unwrap_or(last);
        *last = unwrapped(without_full_stop(last).unwrap_or(last));
    }
    found
}

/// An entry without the full stop of its sentence. That of `D.C.` is its own.
pub(super) fn without_full_stop(entry: &str) -> Option<&str> {
    entry.strip_suffix('.').filter(|word| !word.contains('.'))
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

/// The part of a phrase that a maker may hide without the rest: its noun, or its only word in capitals. Nor is the
/// backslash hidden that breaks a line of Markdown.
pub(super) fn hidden_word(phrase: &str) -> Option<&str> {
    let mut in_capitals = words(phrase).filter(|word| length(word) > 1 && Case::of(word) == Case::Upper);
    let only = in_capitals.next().filter(|_| in_capitals.next().is_none() && phrase.contains(char::is_lowercase));
    phrase.strip_suffix('\\').or(only).or_else(|| after_article(phrase))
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

/// Each word of a text together with the next.
pub(super) fn word_pairs(text: &str) -> impl Iterator<Item = &str> {
    let spaces = || text.match_indices(' ').map(|(at, _)| at);
    let starts = [0].into_iter().chain(spaces().map(|space| space + 1));
    starts.zip(spaces().chain([text.len()]).skip(1)).map(|(start, end)| &text[start..end])
}

/// The pieces of a text that has only spaces between its entries in backquotes.
fn between_code_spans(text: &str) -> impl Iterator<Item = &str> {
    // Setting up the search costs more than most texts take to look through.
    let spans = text.contains('`').then(|| text.split("` `"));
    let whole = spans.is_none().then_some(text);
    spans.into_iter().flatten().chain(whole)
}

/// The pieces of a line around its HTML tags, if it closes one.
fn outside_tags(line: &str) -> impl Iterator<Item = &str> {
    let is_tagged = line.contains("</");
    line.split(move |character| is_tagged && character == '<')
        .map(move |piece| piece.split_once('>').filter(|_| is_tagged).map_or(piece, |(_, text)| text))
}

/// The pieces of a line around what it has in round brackets after a word: a length, a place or a translation.
fn outside_remarks(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word = line.find(is_letter)?;
        let remark = line[word..].find('(').map(|open| word + open);
        let Some((open, close)) = remark.and_then(|open| Some((open, open + line[open..].find(')')?))) else {
            return Some(std::mem::take(&mut line));
        };
        let piece = &line[..open];
        line = &line[close + 1..];
        Some(piece)
    })
}

/// The word at the start of a line that goes on to say where it lies: `CAT (1, 2) SE`, `CAT 1 2 E`,
/// `Found 'cat' at (1, 2)`, or `EMU not found`.
pub(super) fn located(line: &str) -> Option<&str> {
    /// In bytes: a word and two places.
    const LONGEST_LINE: usize = 100;
    if line.len() > LONGEST_LINE {
        return None;
    }
    let line = ["Found ", "found "].iter().find_map(|opening| line.strip_prefix(opening)).unwrap_or(line);
    if let Some(word) = [" not found", " NOT FOUND", " Not found"].iter().find_map(|ending| line.strip_suffix(ending)) {
        return Some(unwrapped(without_verb(word.trim_end_matches([' ', ':', '-'])))).filter(|word| word.len() > 1);
    }
    if line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count() < 2 {
        return None;
    }
    let end = line.find(|c: char| c.is_ascii_digit() || "(:@,;\t|".contains(c))?;
    let word = unwrapped(without_verb(without_place(&line[..end])));
    let mut rest = line[end..].split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    (word.len() > 1 && !is_of_place(word) && rest.all(is_of_place)).then_some(word)
}

/// Whether the only figure of a line is a clock or a decimal, with no word of a place: `Time: 0:14`, `Took 0.25s`.
pub(super) fn is_measurement(line: &str) -> bool {
    let Some((before, figure)) = line.rsplit_once(' ') else { return false };
    figure.contains(['.', ':']) && !before.contains(char::is_numeric) && !words(before).any(is_of_place)
}

pub(super) fn without_verb(text: &str) -> &str {
    [" was", " is"].iter().find_map(|verb| text.strip_suffix(verb)).unwrap_or(text)
}

/// The ways that words run, if that is what a line says: `Words can go N, SE, and W.`, `Directions: up, down`.
pub(super) fn directions(line: &str) -> Option<Vec<&str>> {
    let (opening, rest) = line.split_once(',')?;
    let first = words(opening).last().filter(|word| is_direction(word))?;
    let is_announced = words(opening).count() > PHRASE_WORDS || Wording::of(opening).mentions_message();
    let ways = [first].into_iter().chain(words(rest).filter(|word| !CONJUNCTIONS.contains(word)));
    (is_announced && ways.clone().all(is_direction)).then(|| ways.collect())
}

/// Whether a line says where its words lie, as `CAT E @ (1, 2), DOG S @ (3, 1)` does.
pub(super) fn has_places(line: &str) -> bool {
    line.contains(" @ (") || line.contains(" @(") || line.ends_with(" @")
}

/// An entry without the direction after it.
pub(super) fn without_place(entry: &str) -> &str {
    let mut word = entry.trim_end_matches([' ', '-', '>', '=']);
    while let Some((before, _)) = word.rsplit_once(' ').filter(|(_, last)| is_of_place(last)) {
        word = before.trim_end_matches([' ', '-', '>', '=']);
    }
    word
}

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

/// The text between two runs of a mark: `== Words ==`, `-=[ Words ]=-`. Stars or tildes that touch a word only
/// emphasise it.
pub(super) fn banner(line: &str) -> Option<&str> {
    let is_frame = |token: &str| token.len() > 1 && token.chars().all(|sign| "-=~*<>[]".contains(sign));
    let in_frames = || {
        let (left, rest) = line.split_once(' ')?;
        let (inside, right) = rest.rsplit_once(' ')?;
        (is_frame(left) && is_frame(right)).then_some(inside)
    };
    let in_rules = || {
        let mark = ["--", "=="].into_iter().find(|mark| line.starts_with(mark) && line.ends_with(mark))?;
        Some(line.trim_matches(|character| mark.contains(character)))
    };
    in_frames().or_else(in_rules).map(str::trim)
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

/// A clue, and the answer in brackets after it: `Man's best friend (DOG)`.
pub(super) fn answered(line: &str) -> Option<(&str, &str)> {
    let (clue, answer) = line.strip_suffix(')')?.rsplit_once(" (")?;
    (clue.contains(' ') && is_bare(answer) && answer.len() > 2).then_some((clue, answer))
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '.'))
}

/// A line's label and what follows it: `Words: cat, dog`, `CAT - a small pet`, `words=cat,dog`.
pub(super) fn labelled(line: &str) -> Option<(&str, &str)> {
    // A line may hold a whole long list, and one look at it spares a search for each mark.
    if line.is_ascii() && !line.contains('>') && memchr::memchr3(b':', b'-', b'=', line.as_bytes()).is_none() {
        return None;
    }
    let dashed = || {
        [" - ", " – ", " — ", " = ", " -> ", " => ", " >> "]
            .into_iter()
            .find_map(|dash| line.split_once(dash).filter(|(_, rest)| !rest.contains(dash)))
    };
    let assigned = || line.split_once('=').filter(|(name, rest)| is_identifier(name) && !rest.contains('='));
    // The colon of `7:41` ends no label.
    let parts_digits =
        |at: usize| line[..at].ends_with(char::is_numeric) && line[at + 1..].starts_with(char::is_numeric);
    let colon = line.match_indices(':').map(|(at, _)| at).find(|&at| !parts_digits(at));
    let (label, rest) = colon.map(|at| (&line[..at], &line[at + 1..])).or_else(dashed).or_else(assigned)?;
    let label = label.trim_matches([' ', '\t', '"', '*', '#', '_', '-', '=', ',', ';']);
    label.contains(char::is_alphabetic).then_some((label, rest.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_cut_into_their_entries() {
        for line in [
            "cat, ice cream; X-ray",
            "1. cat 2. ice cream  3.X-ray",
            "- [ ] cat   - [x] ice cream\t☐X-ray",
            "['cat', 'ice cream', 'X-ray']",
            "| **cat** | ice cream (3, 5) | X-ray |",
            "cat, ice cream, and X-ray.",
            "(1) cat (2) ice cream (3) X-ray",
            "`cat`, `ice cream`, `X-ray`.",
            "`cat` `ice cream` `X-ray`",
        ] {
            assert_eq!(entries(line), ["cat", "ice cream", "X-ray"], "{line}");
        }
        assert_eq!(entries("St. Louis"), ["St. Louis"]);
    }

    #[test]
    fn a_place_is_no_part_of_a_word() {
        for line in ["ICE CREAM (1, 2) SE", "ICE CREAM NW @ (11, 8)", "ICE CREAM: row 1, column 2", "ICE CREAM,1,2,E"] {
            assert_eq!(located(line), Some("ICE CREAM"), "{line}");
        }
        for line in ["Found \"ICE CREAM\" at (1, 2)", "ICE CREAM was found at 1, 2", "ICE CREAM was not found"] {
            assert_eq!(located(line), Some("ICE CREAM"), "{line}");
        }
        assert_eq!(located("Apollo 11"), None);
    }
}
