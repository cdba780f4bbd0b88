//! Reads lines that say where a word lies or which ways words run, as keys and instructions have them.

use super::entry::unwrapped;
use super::fragment::PHRASE_WORDS;
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::vocabulary::{CONJUNCTIONS, Wording, is_direction, is_of_place};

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

#[cfg(test)]
mod tests {
    use super::*;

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
