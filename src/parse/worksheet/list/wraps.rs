//! Finds the entries that the end of a line has cut in two. The halves of such an entry lie end to end in the grid.

use super::context::Context;
use super::fragment::{Form, Fragment};
use crate::Grid;
use crate::parse::letters::{Case, letter_count};
use crate::parse::page::Piece;
use crate::parse::worksheet::evidence::lie_in;
use crate::parse::worksheet::lines::share_a_column;

const HYPHENS: [char; 3] = ['-', '\u{ad}', '\u{2010}'];

/// How an entry goes on from the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wrap {
    /// `ele-` and `phant`.
    Word,
    /// `1. ice` and `cream`, which has no number.
    Phrase,
    /// `cat, ice` and `cream, dog`, with no comma at the break.
    AmongCommas,
    /// Nothing but the grid says so, and one pair of words in about a thousand lies end to end by chance.
    Doubtful,
}

/// For each entry, how it goes on from the one before, if it does. `entries` are indices of fragments, in the list's order.
pub(super) fn find(entries: &[usize], all: &Context, grid: &Grid) -> Vec<Option<Wrap>> {
    let entry = |index: usize| &all.fragments[entries[index]];
    let widest = (0..entries.len()).map(|index| piece(entry(index), all).area.width()).fold(0.0, f64::max);
    let possible: Vec<(usize, Wrap)> = (1..entries.len())
        .filter_map(|index| Some((index, by_looks(entry(index - 1), entry(index), widest, all)?)))
        .collect();
    let across = |&(index, wrap): &(usize, Wrap)| text_across(entry(index - 1).text, entry(index).text, wrap);
    let lie = lie_in(grid, &possible.iter().map(across).collect::<Vec<String>>());
    // Some lists never have a comma at the end of a line.
    let omits_commas = possible.iter().zip(&lie).any(|(&(_, wrap), lies)| wrap == Wrap::AmongCommas && !lies);
    let mut wraps = vec![None; entries.len()];
    for ((index, wrap), _) in possible.into_iter().zip(lie).filter(|&(_, lies)| lies) {
        wraps[index] = Some(if wrap == Wrap::AmongCommas && omits_commas { Wrap::Doubtful } else { wrap });
    }
    wraps
}

fn piece<'a>(entry: &Fragment, all: &Context<'a>) -> &'a Piece {
    all.texts[entry.source].piece
}

/// The wrap that there would be if the grid bore it out. `widest` is the width of the list's widest piece.
fn by_looks(upper: &Fragment, lower: &Fragment, widest: f64, all: &Context) -> Option<Wrap> {
    let (above, below) = (piece(upper, all), piece(lower, all));
    let is_next_line = above.area.y0 < below.area.y0 && share_a_column(above.area, below.area);
    let has_sign_between = above.had_comma || !above.text.ends_with(upper.text) || !below.text.starts_with(lower.text);
    if !is_next_line || has_sign_between || lower.has_bullet {
        return None;
    }
    let is_in_type = all.is_on_paper && above.lies_in_grid.is_none();
    if upper.text.ends_with(HYPHENS) {
        Some(Wrap::Word)
    } else if upper.form == Form::Listed {
        Some(Wrap::AmongCommas)
    } else if all.layout.setting.has_bullets && upper.has_bullet {
        Some(Wrap::Phrase)
    } else {
        (is_in_type && above.area.width() + below.area.width() > widest).then_some(Wrap::Doubtful)
    }
}

/// What must lie in the grid. A line with a hyphen may have other words, with only spaces between them.
fn text_across(upper: &str, lower: &str, wrap: Wrap) -> String {
    match wrap {
        Wrap::Word => joined(upper.rsplit(' ').next().unwrap_or(upper), lower.split(' ').next().unwrap_or(lower), wrap),
        _ => joined(upper, lower, wrap),
    }
}

/// The two halves of an entry as one.
pub(super) fn joined(upper: &str, lower: &str, wrap: Wrap) -> String {
    // No word is broken after one letter or before a capital, so `X-ray` and `Spider-Man` keep their hyphens.
    let has_own_hyphen = letter_count(upper) == 1 || Case::of(lower) == Case::Title;
    match wrap {
        Wrap::Word if has_own_hyphen => format!("{upper}{lower}"),
        Wrap::Word => format!("{}{lower}", upper.trim_end_matches(HYPHENS)),
        _ => format!("{upper} {lower}"),
    }
}
