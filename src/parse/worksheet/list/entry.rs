//! Cuts a line of a list into entries, without their bullets, numbers, quotes and remarks.
//!
//! Only what is sure to part entries does so here. Whether a single space does is for the whole list to say.

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::fragment::PHRASE_WORDS;
use crate::parse::letters::{is_letter, is_number, length};
use crate::parse::worksheet::evidence::words;

const BULLETS: [char; 22] =
    ['•', '◦', '▪', '▫', '■', '□', '●', '○', '·', '‣', '⁃', '☐', '☑', '☒', '✓', '✔', '❏', '❑', '➤', '►', '→', '★'];
/// The bullet of BBCode, which touches its entry.
const FORUM_BULLET: &str = "[*]";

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
pub(super) fn unwrapped(entry: &str) -> &str {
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

/// Several pairs of words on one line, after any label: `cat = gato, dog = perro`.
#[derive(Default)]
pub(super) struct Glossary<'a> {
    pub label: Option<&'a str>,
    pub pairs: Vec<[&'a str; 2]>,
}

pub(super) fn glossary(line: &str) -> Option<Glossary<'_>> {
    fn pairs(text: &str) -> Option<Vec<[&str; 2]>> {
        let is_entry = |side: &&str| side.split(' ').all(is_bare) && (1..=PHRASE_WORDS).contains(&words(side).count());
        let pair = |part| labelled(part).map(<[&str; 2]>::from).filter(|sides| sides.iter().all(is_entry));
        let parts = text.trim_end_matches([',', ';', '.']).split([',', ';']);
        parts.map(pair).collect::<Option<Vec<_>>>().filter(|pairs| pairs.len() > 1)
    }
    let after_label = || line.split_once(": ").and_then(|(label, rest)| Some((Some(label), pairs(rest)?)));
    let (label, pairs) = pairs(line).map(|pairs| (None, pairs)).or_else(after_label)?;
    Some(Glossary { label, pairs })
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
}
