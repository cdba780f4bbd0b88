//! Picks a puzzle's title, and the blanks for its hidden message, from the text that is not its list.

use super::fragment::{Form, Fragment};
use super::{Place, Role, Text};
use crate::parse::letters::is_letter;
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::vocabulary::Wording;

/// A title has at most so many words, unless it is marked as a heading.
const TITLE_WORDS: usize = 8;

/// The title and its piece: what is labelled so, or else the largest text above the grid, or else the first.
pub(super) fn title<'a>(texts: &[Text<'a>], fragments: &[Fragment<'a>], roles: &[Role]) -> Option<(usize, &'a str)> {
    let (mut best, mut start) = (None, 0);
    for parts in fragments.chunk_by(|a, b| a.source == b.source) {
        let (source, roles) = (parts[0].source, &roles[start..start + parts.len()]);
        start += parts.len();
        let Text { piece, place, is_by_key, .. } = texts[source];
        // A book numbers its puzzles: `No. 3`, `#3`.
        let is_numbered = piece.style.size.is_some() && (parts.len() > 1 || piece.text.starts_with('#'));
        let is_text = roles.iter().all(|&role| {
            matches!(role, Role::Heading | Role::Other | Role::Prose) || (is_numbered && role == Role::Number)
        });
        // A lone letter labels a column.
        if place != Place::Above || is_by_key || !is_text || piece.text.len() == 1 {
            continue;
        }
        let (first, style) = (Wording::of(parts[0].text), piece.style);
        let is_labelled = parts[0].form == Form::Label && first.names_title() && parts.len() > 1;
        let text =
            if is_labelled { piece.text.split_once(':').map_or(parts[1].text, |(_, rest)| rest) } else { &piece.text };
        let is_sentence = text.ends_with(['.', ':'])
            || words(text).count() > TITLE_WORDS
            || (roles == [Role::Prose] && first.instruction_words > 2);
        let is_setting = parts[0].form == Form::Label && piece.text.contains(':') && !first.mentions_puzzle();
        let reads_as_title = style.is_heading || !(is_sentence || is_setting);
        if is_labelled || (reads_as_title && !first.names_list()) {
            let rank = (is_labelled, style.is_heading, style.size.unwrap_or(0.0));
            if best.is_none_or(|(best_rank, _)| rank > best_rank) {
                let is_frame = |character: char| !is_letter(character) && !"!?()¡¿\"'".contains(character);
                best = Some((rank, (source, if style.is_heading { text } else { text.trim_matches(is_frame) })));
            }
        }
    }
    best.map(|(_, title)| title)
}

/// The length of each word of a message that has a blank for each letter: `___ _____` or `_ _ _   _ _ _ _ _`.
pub(super) fn message_blanks(texts: &[Text]) -> Vec<usize> {
    let mut lengths = Vec::new();
    for text in texts.iter().filter(|text| text.place != Place::Above && text.piece.text.ends_with('_')) {
        let (label, blanks) = text.piece.text.split_once(':').unwrap_or(("", &text.piece.text));
        if !Wording::of(label).is_form() && blanks.chars().all(|character| matches!(character, '_' | ' ')) {
            let between_words = if blanks.contains("__") { " " } else { "  " };
            lengths
                .extend(blanks.split(between_words).map(|word| word.matches('_').count()).filter(|&length| length > 0));
        }
    }
    lengths
}
