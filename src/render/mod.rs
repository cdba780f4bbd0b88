//! Writes solutions to any `Write`. Whatever the format, users' text stays text.

pub(crate) mod json;
pub(crate) mod key;
pub(crate) mod list;
#[cfg(feature = "scan")]
pub(crate) mod overlay;
pub(crate) mod plain;
pub(crate) mod text;

use std::borrow::Cow;

use crate::Match;

/// The text with whatever a terminal would act on, rather than show, written as an escape such as `\u{1b}`.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let acts = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(acts) {
        return text.into();
    }
    text.chars().map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

fn moves(path: &Match, separator: &str) -> String {
    path.moves().map(crate::Direction::name).collect::<Vec<_>>().join(separator)
}
