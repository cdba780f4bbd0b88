//! Finds the sections that are about something else than the puzzle: a diary, links to other puzzles, a crossword.

use super::Text;
use super::entry::is_bare;
use super::fragment::{Form, Fragment};
use super::layout::{Layout, could_be_entry, is_short_sentence, piece_above};
use crate::parse::letters::is_number;
use crate::parse::worksheet::evidence::{Tally, words};
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::vocabulary::Wording;

/// One word under a heading may well be absent by a slip, unless it names a README's licence.
const FEWEST_ENTRIES: usize = 2;
/// A wider space than this, in heights of a line, ends a section.
const WIDEST_SPACE: f64 = 2.5;

/// For each text, whether it stands under a heading that names no list, and under which nothing lies in the grid.
pub(super) fn unrelated(texts: &[Text], fragments: &[Fragment], layout: &Layout) -> Vec<bool> {
    // A list of paths has no word in the grid either.
    if !layout.setting.has_several_found() {
        return vec![false; texts.len()];
    }
    let mut is_heading: Vec<bool> =
        texts.iter().map(|text| text.piece.style.is_heading || layout.setting.stands_out(text.piece)).collect();
    for of_piece in fragments.chunk_by(|a, b| a.source == b.source) {
        is_heading[of_piece[0].source] |= is_typed_heading(of_piece, texts, layout);
    }
    fragments.iter().filter(|it| is_found_word(it)).for_each(|it| is_heading[it.source] = false);
    let headings = heading_of_each(texts, &is_heading);
    let mut under = vec![Tally::default(); texts.len()];
    for it in fragments {
        if let Some(heading) = headings[it.source] {
            under[heading].all += usize::from(could_be_entry(it) && !is_short_sentence(it));
            under[heading].found += usize::from(is_found_word(it));
        }
    }
    let is_unrelated = |heading: usize| {
        let Tally { found, all } = under[heading];
        let text = &texts[heading].piece.text;
        let is_licence = || ["license", "licence"].iter().any(|word| text.eq_ignore_ascii_case(word));
        (found == 0 && all >= FEWEST_ENTRIES && !Wording::of(text).names_list()) || (all == 1 && is_licence())
    };
    // On paper a block may span columns with different headings.
    let is_in_typed_list = |text: usize, heading: usize| {
        let (block, is_typed) = (layout.block_of[text], texts[text].piece.style.size.is_none());
        is_typed
            && block != layout.block_of[heading]
            && layout.blocks[block].is_list
            && layout.blocks[block].tally.found > 1
    };
    let is_in_unrelated = |(text, heading): (usize, Option<usize>)| {
        heading.is_some_and(|heading| is_unrelated(heading) && !is_in_typed_list(text, heading))
    };
    headings.into_iter().enumerate().map(is_in_unrelated).collect()
}

/// Whether the fragments of a piece open another exercise, or name a setting whose values follow: `directions:`.
fn is_typed_heading(of_piece: &[Fragment], texts: &[Text], layout: &Layout) -> bool {
    let first = &of_piece[0];
    let is_setting = |wording: Wording| wording.is_form() || wording.mentions_message();
    match of_piece {
        [only] if only.form == Form::Label && is_setting(Wording::of(only.text)) => true,
        _ => !layout.block(first).is_list && is_numbered_task(&texts[first.source].piece.text),
    }
}

/// `2) Unscramble the words`, `II. Ordena las sílabas`, `Activity 2: Unscramble`.
fn is_numbered_task(text: &str) -> bool {
    let Some((label, task)) = text.split_once(['.', ')', ':']).or_else(|| text.split_once(" - ")) else { return false };
    let (name, number) = label.split_once(' ').unwrap_or(("", label));
    let is_roman = !number.is_empty() && number.chars().all(|digit| "IVX".contains(digit));
    let is_letter = matches!(label.as_bytes(), [b'A'..=b'Z']);
    // A number and one word are an entry.
    let fewest_words = if name.is_empty() { 2 } else { 1 };
    (is_number(number) || is_roman || is_letter) && is_bare(name) && words(task).count() >= fewest_words
}

/// A word with blanks counts, but a clue with only a length may be a crossword's.
fn is_found_word(it: &Fragment) -> bool {
    it.is_found() && (it.form != Form::Pattern || !it.text.ends_with(')') || it.text.contains('_'))
}

/// The heading at the top of each text's column, as an index.
fn heading_of_each(texts: &[Text], is_heading: &[bool]) -> Vec<Option<usize>> {
    let mut headings = vec![None; texts.len()];
    for index in (0..texts.len()).skip_while(|&index| !is_heading[index]).filter(|&index| !is_heading[index]) {
        let area = texts[index].piece.area;
        let is_near = |&above: &usize| vertical_gap(texts[above].piece.area, area) <= WIDEST_SPACE * area.height();
        let above = piece_above(texts, index).filter(is_near);
        headings[index] = above.and_then(|above| if is_heading[above] { Some(above) } else { headings[above] });
    }
    headings
}
