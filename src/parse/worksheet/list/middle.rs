//! The middle of a long list, which need not be weighed: a word that is set just as those around it is one of them.

use std::ops::Range;

use super::entry::is_bare;
use super::{Part, Role, Text};
use crate::limits;
use crate::parse::letters::Case;
use crate::parse::worksheet::evidence::SAMPLE_WORDS;

/// So many words at each end of a run are weighed: twice as many as a list is judged by.
const WEIGHED_AT_ENDS: usize = 2 * SAMPLE_WORDS;

/// The pieces that are left out of a reading, to take the role of the one before them.
#[derive(Clone, Copy, Default)]
pub(super) struct Middle<'a, 'b> {
    /// The piece that they follow, as an index; `None` if nothing is left out.
    pub leader: Option<usize>,
    pub texts: &'b [Text<'a>],
}

impl<'a, 'b> Middle<'a, 'b> {
    /// The middle of the longest run of like lines, if it has one, and the other pieces.
    pub fn take(texts: &'b [Text<'a>]) -> Option<(Self, Vec<Text<'a>>)> {
        let run = longest_run(texts).filter(|run| run.len() > 2 * WEIGHED_AT_ENDS)?;
        let (start, end) = (run.start + WEIGHED_AT_ENDS, run.end - WEIGHED_AT_ENDS);
        Some((Self { leader: Some(start - 1), texts: &texts[start..end] }, [&texts[..start], &texts[end..]].concat()))
    }

    /// Whether the words among the parts of the `others` are the two ends of its run, and no more. Another list or a
    /// key may repeat words that were left out, so then all must be weighed.
    pub fn is_amid(&self, parts: &[Part], others: &[Text]) -> bool {
        let words: Vec<&Part> = parts.iter().filter(|part| matches!(part.role, Role::Entry | Role::Answer)).collect();
        let is_before_it = |leader: usize| std::ptr::eq(words[WEIGHED_AT_ENDS - 1].source.piece, others[leader].piece);
        words.len() == 2 * WEIGHED_AT_ENDS
            && words.iter().all(|part| part.role == Role::Entry && part.is_in_list)
            && self.leader.is_some_and(is_before_it)
    }

    /// The pieces that were left out right after this one.
    pub fn after(&self, source: usize) -> &'b [Text<'a>] {
        if self.leader == Some(source) { self.texts } else { &[] }
    }
}

fn longest_run(texts: &[Text]) -> Option<Range<usize>> {
    let is_word = |text: &str| text.len() <= limits::WORD_LETTERS && is_bare(text);
    let are_alike = |text: &Text, next: &Text| {
        let (upper, lower) = (text.piece, next.piece);
        let is_right_under = text.page == next.page && (upper.area.x0, upper.area.y1) == (lower.area.x0, lower.area.y0);
        is_right_under
            && upper.style == lower.style
            && is_word(&upper.text)
            && is_word(&lower.text)
            && Case::of(&upper.text) == Case::of(&lower.text)
    };
    let mut end = 0;
    let range = |run: &[Text]| {
        end += run.len();
        end - run.len()..end
    };
    texts.chunk_by(are_alike).map(range).max_by_key(Range::len)
}
