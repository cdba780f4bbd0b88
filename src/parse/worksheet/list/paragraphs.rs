//! Finds sentences that run over several lines. By itself, such a line may look like entries: `moles, voles and`.

use super::Text;
use super::entry::{entries, labelled, without_bullet};
use super::fragment::PHRASE_WORDS;
use super::layout::piece_above;
use super::lookup::Lookup;
use super::sentences::{conjoined, has_sentence_end};
use super::setting::has_type;
use crate::parse::letters::Case;
use crate::parse::page::Piece;
use crate::parse::worksheet::blocks::LINE_SPACE;
use crate::parse::worksheet::evidence::{Tally, words};
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::vocabulary::Wording;

/// A part of a sentence with more words than this is likelier a clause than an entry.
const LISTED_WORDS: usize = 2;
/// A sentence holds a list if so many of the short parts between its commas lie in the grid,
const FEWEST_FOUND: usize = 3;
/// or if it has so many such parts.
const FEWEST_LISTED: usize = 5;
/// A line that was wrapped has at least this share of the next one's width.
const FULL_LINE: f64 = 0.7;
/// No sentence is followed further back.
const MOST_LINES: usize = 20;

/// For each text, whether it is a line of such a sentence.
pub(super) fn find(texts: &[Text], lookup: &Lookup, is_on_paper: bool) -> Vec<bool> {
    let mut is_in_paragraph = vec![false; texts.len()];
    let before = |&line: &usize| {
        piece_above(texts, line).filter(|&above| goes_on(&texts[above], &texts[line], lookup, is_on_paper))
    };
    for last in (0..texts.len()).filter(|&last| has_sentence_end(&texts[last].piece.text)) {
        let lines: Vec<usize> = std::iter::successors(Some(last), before).take(MOST_LINES).collect();
        let written = lines.iter().map(|&line| texts[line].piece.text.as_str());
        if lines.len() > 1 && !ends_list(texts, lines[lines.len() - 1], lookup) && is_prose(written, lookup) {
            lines.into_iter().for_each(|line| is_in_paragraph[line] = true);
        }
    }
    is_in_paragraph
}

/// Whether a sentence runs from one line into the next.
fn goes_on(upper: &Text, lower: &Text, lookup: &Lookup, is_on_paper: bool) -> bool {
    let (upper, lower) = (upper.piece, lower.piece);
    let widest_gap = if is_on_paper { LINE_SPACE * upper.area.height() } else { 0.0 };
    let is_next_line = vertical_gap(upper.area, lower.area) <= widest_gap && has_type(upper, lower.style.size);
    if !is_next_line || !is_unfinished(upper, lookup) || upper.area.width() < FULL_LINE * lower.area.width() {
        return false;
    }
    let starts_anew = lower.style.is_item || lower.style.is_field || without_bullet(&lower.text).1;
    let is_long = |piece: &Piece| words(&piece.text).count() > PHRASE_WORDS + 1;
    let has_comma = upper.ends_in_comma();
    !starts_anew && (lower.text.starts_with(char::is_lowercase) || has_comma || (is_long(upper) && is_long(lower)))
}

fn is_unfinished(line: &Piece, lookup: &Lookup) -> bool {
    let has_end = has_sentence_end(&line.text) || line.text.ends_with(':') || line.style.is_heading;
    !has_end && words(&line.text).count() >= PHRASE_WORDS && !lookup.has(without_bullet(&line.text).0)
}

/// Whether a line that would open a sentence is all in one case, and stands under a word of the grid.
fn ends_list(texts: &[Text], line: usize, lookup: &Lookup) -> bool {
    let is_word = |above: usize| lookup.has(without_bullet(&texts[above].piece.text).0);
    matches!(Case::of(&texts[line].piece.text), Case::Lower | Case::Upper)
        && piece_above(texts, line).is_some_and(is_word)
}

/// Whether a line is nothing but entries, most of which lie in the grid: `cat, dog and hen.`
fn is_list(line: &str, lookup: &Lookup) -> bool {
    let parts = entries(line).into_iter().flat_map(|entry| conjoined(entry).map_or(vec![entry], Vec::from));
    let parts: Vec<&str> = parts.map(|part| part.trim_end_matches(['.', '!', '?'])).collect();
    let are_short = parts.len() > 1 && parts.iter().all(|part| words(part).count() <= LISTED_WORDS);
    are_short && parts.iter().map(|part| lookup.has(part)).collect::<Tally>().reaches(0.5)
}

fn is_prose<'a>(lines: impl Iterator<Item = &'a str> + Clone, lookup: &Lookup) -> bool {
    let is_longer_than_two_phrases = lines.clone().flat_map(words).count() > 2 * PHRASE_WORDS;
    // A word with its clue, a list with its label, or words that are set off or have blanks.
    let has_label = |line: &str| labelled(line).is_some_and(|(label, _)| !Wording::of(label).mentions_message());
    let may_name_words = |line: &str| has_label(line) || line.contains(['(', '*', '`', '_']) || is_list(line, lookup);
    is_longer_than_two_phrases && !lines.clone().any(may_name_words) && !holds_list(lines, lookup)
}

fn holds_list<'a>(lines: impl Iterator<Item = &'a str> + Clone, lookup: &Lookup) -> bool {
    let with_commas = lines.clone().filter(|line| line.contains([',', ';']));
    let parts = with_commas.flat_map(|line| line.split([',', ';'])).map(|part| part.trim_matches([' ', '.']));
    let short = parts.filter(|part| (1..=LISTED_WORDS).contains(&words(part).count()));
    let listed: Tally = short.map(|part| lookup.has(part)).collect();
    let word_by_word: Tally = lines.map(|line| lookup.tally_words(line)).sum();
    listed.found >= FEWEST_FOUND || listed.all >= FEWEST_LISTED || word_by_word.is_most()
}
