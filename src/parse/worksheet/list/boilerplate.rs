//! Tells text that is no entry whatever its words are: a field of a form, an address, source code.

use crate::parse::letters::{is_layout_tag, is_number};
use crate::parse::worksheet::grids::size_line::is_time;
use crate::parse::worksheet::vocabulary::Wording;

/// `Name: ______`, which is no entry even where NAME is a word to find.
pub(super) fn is_form_field(text: &str) -> bool {
    let is_blank = |rest: &str| rest.trim_start().starts_with(['_', '.', '…']);
    text.split_once(':').is_some_and(|(label, rest)| is_blank(rest) && Wording::of(label).is_form())
}

/// `3/14/26, 9:02 AM`, which a browser prints over a page. Its numbers lie in any grid of digits.
pub(super) fn is_date_and_time(text: &str) -> bool {
    let Some((date, time)) = text.split_once(", ") else { return false };
    let is_date = date.split('/').count() == 3 && date.split('/').all(is_number);
    is_date && is_time(time.trim_end_matches(['A', 'P', 'M']))
}

/// `--size`, `main.c`, `./run`, `solve()`.
pub(super) fn has_signs_of_code(text: &str) -> bool {
    let has_extension = |token: &str| token.split('.').skip(1).any(|rest| rest.starts_with(char::is_lowercase));
    text.split(' ').any(|token| token.starts_with('-') || token.contains(['/', '=', '_', '(']) || has_extension(token))
}

pub(super) fn is_code_or_address(text: &str) -> bool {
    let is_command = text.strip_prefix("$ ").is_some_and(|command| command.contains(' '));
    let opens_value = text.trim_end_matches(['[', '{', '(', ' ']).ends_with(" =");
    let has_quoted_argument =
        |(_, arguments): (&str, &str)| arguments.contains(['"', '\'']) && arguments.ends_with(')');
    let is_call = text.contains(" = ") && text.split_once('(').is_some_and(has_quoted_argument) && !text.contains(" (");
    let opens_call = text.trim_end_matches(['"', '\'']).ends_with('[') && text.contains("([");
    let is_code = text.starts_with("//") || is_command || is_call || opens_value || opens_call;
    is_code || is_layout_tag(text) || ["www.", "://", "©", "®"].iter().any(|mark| text.contains(mark))
}
