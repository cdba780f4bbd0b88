//! Finds the sections that are about something else than the puzzle: a diary, links to other puzzles, a crossword.

use super::Text;
use super::fragment::{Form, Fragment};
use super::layout::{Layout, piece_above};
use crate::parse::worksheet::blocks::WIDEST_PRINTED_SPACE;
use crate::parse::worksheet::evidence::Tally;
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::vocabulary::Wording;

/// One word under a heading may well be absent by a slip.
const FEWEST_PIECES: usize = 2;

/// For each text, whether it stands under a heading that names no list, and under which nothing lies in the grid.
/// That tells something only where words elsewhere do.
pub(super) fn unrelated(texts: &[Text], fragments: &[Fragment], layout: &Layout) -> Vec<bool> {
    let mut is_found = vec![false; texts.len()];
    fragments.iter().for_each(|it| is_found[it.source] |= it.is_found() && it.form != Form::Pattern);
    let has_list = layout.setting.weight.is_some();
    let is_heading = |index: usize| {
        let piece = texts[index].piece;
        has_list && !is_found[index] && (piece.style.is_heading || layout.setting.is_lighter_than(piece))
    };
    let mut headings: Vec<Option<usize>> = vec![None; texts.len()];
    let mut under = vec![Tally::default(); texts.len()];
    for index in (0..texts.len()).skip_while(|&index| !is_heading(index)).filter(|&index| !is_heading(index)) {
        let area = texts[index].piece.area;
        let is_near =
            |&above: &usize| vertical_gap(texts[above].piece.area, area) <= WIDEST_PRINTED_SPACE / 2.0 * area.height();
        let above = piece_above(texts, index).filter(is_near);
        headings[index] = above.and_then(|above| if is_heading(above) { Some(above) } else { headings[above] });
        if let Some(heading) = headings[index] {
            under[heading].all += 1;
            under[heading].found += usize::from(is_found[index]);
        }
    }
    let is_unrelated = |heading: usize| {
        let Tally { found, all } = under[heading];
        found == 0 && all >= FEWEST_PIECES && !Wording::of(&texts[heading].piece.text).names_list()
    };
    headings.into_iter().map(|heading| heading.is_some_and(is_unrelated)).collect()
}
