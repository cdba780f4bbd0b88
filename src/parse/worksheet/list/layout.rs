//! How the fragments stand to each other: their lines and blocks. [`choice`](super::choice) says which are lists.

use std::ops::Range;

use super::entry::{is_bare, without_bullet};
use super::fragment::{Form, Fragment, PHRASE_WORDS};
use super::sentences::has_sentence_end;
use super::setting::{Setting, has_type};
use super::traits::FEWEST_MODELS;
use super::{Place, Text};
use crate::parse::letters::{Case, is_number};
use crate::parse::page::{Piece, median};
use crate::parse::worksheet::blocks;
use crate::parse::worksheet::blocks::{LINE_SPACE, WIDEST_PRINTED_SPACE};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, Tally, has_even_case, words};
use crate::parse::worksheet::lines::{share_a_column, share_a_line, vertical_gap};
use crate::parse::worksheet::vocabulary::Wording;

/// How many pieces back the one over a piece may be: those of two lines of a wide table.
pub(super) const PIECES_BACK: usize = 24;
/// How much wider than a list's usual space between lines one of its spaces may be.
const SPACE_SLACK: f64 = 1.4;
/// The widest space between the lines of a typed list, in lines.
const WIDEST_TYPED_SPACE: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    /// Its first line and its last.
    pub lines: Range<usize>,
    /// The same of its fragments that lie in the grid, but for any that [`is_short_among_figures`].
    pub found_lines: Option<Range<usize>>,
    /// The first line after those that is a sentence, a footer or a button, if no such line stands among them.
    pub closing_line: Option<usize>,
    /// A sample of its fragments that lie in the grid.
    pub found: Vec<usize>,
    /// Of the fragments that could be entries, those that lie in the grid.
    pub tally: Tally,
    /// How many of its fragments are too long to be entries.
    pub sentences: usize,
    pub is_above: bool,
    /// A heading, a label or a count announces a list.
    pub is_headed: bool,
    pub is_list: bool,
    /// It is no list, and has a word of a menu or of the close of a letter.
    pub is_surroundings: bool,
    /// What it has in the grid is in another case than the list, and is there by chance or for repeating the list's
    /// words, as a title or a signature may.
    pub is_coincidence: bool,
}

pub(super) struct Layout {
    /// The line of each piece.
    pub line_of: Vec<usize>,
    /// The fragments of each line.
    pub lines: Vec<Range<usize>>,
    /// The block of each piece.
    pub block_of: Vec<usize>,
    pub blocks: Vec<Block>,
    pub setting: Setting,
}

impl Layout {
    /// If some lines were left out after a piece, it is the `leader`, and the gap under it parts nothing.
    pub fn of(
        texts: &[Text],
        fragments: &[Fragment],
        leader: Option<usize>,
        is_on_paper: bool,
        telling_length: usize,
    ) -> Self {
        let mut is_found = vec![false; texts.len()];
        // One row of blanks is likely for a hidden message, and does not show how the list is spaced.
        let has_clues = fragments.iter().filter(|it| it.form == Form::Pattern).nth(1).is_some();
        let words = fragments.iter().filter(|it| it.is_found() && (has_clues || it.form != Form::Pattern));
        words.for_each(|word| is_found[word.source] = true);
        let (line_of, lines, block_of, blocks, setting) = Default::default();
        let mut layout = Self { line_of, lines, block_of, blocks, setting };
        for page in texts.chunk_by(|text, next| text.page == next.page) {
            layout.add_page(page, &is_found[layout.line_of.len()..][..page.len()], leader, is_on_paper);
        }
        let mut end = 0;
        for line in fragments.chunk_by(|a, b| layout.line_of[a.source] == layout.line_of[b.source]) {
            end += line.len();
            layout.lines.push(end - line.len()..end);
        }
        layout.count_fragments(texts, fragments, is_on_paper);
        layout.choose_lists(texts, fragments, is_on_paper, telling_length);
        for fragment in fragments {
            let block = &mut layout.blocks[layout.block_of[fragment.source]];
            block.is_surroundings |= !block.is_list && marks_surroundings(fragment);
        }
        layout.find_closing_lines(fragments);
        layout
    }

    fn find_closing_lines(&mut self, fragments: &[Fragment]) {
        let mut has_other_text_amid = vec![false; self.blocks.len()];
        for line in self.lines.iter().filter(|line| is_other_text(&fragments[line.start], self.setting.case)) {
            let source = fragments[line.start].source;
            let (index, line) = (self.block_of[source], self.line_of[source]);
            let block = &mut self.blocks[index];
            let Some(found) = &block.found_lines else { continue };
            has_other_text_amid[index] |= found.contains(&line);
            if line >= found.end && block.tally.found >= FEWEST_MODELS && !has_other_text_amid[index] {
                block.closing_line.get_or_insert(line);
            }
        }
    }

    pub fn block(&self, fragment: &Fragment) -> &Block {
        &self.blocks[self.block_of[fragment.source]]
    }

    fn add_page(&mut self, texts: &[Text], is_found: &[bool], leader: Option<usize>, is_on_paper: bool) {
        let pieces: Vec<&Piece> = texts.iter().map(|text| text.piece).collect();
        let (offset, first_line) = (self.line_of.len(), self.line_of.last().map_or(0, |last| last + 1));
        for (line, range) in blocks::lines(&pieces).into_iter().enumerate() {
            self.line_of.extend(range.map(|_| first_line + line));
        }
        let space = usual_space(&pieces, is_found);
        let reach = |piece: usize| match (is_on_paper, pieces[piece].area.height()) {
            _ if leader == Some(offset + piece) => f64::INFINITY,
            (true, height) => space.map_or(LINE_SPACE * height, |space| {
                (SPACE_SLACK * space + 0.5 * height).min(WIDEST_PRINTED_SPACE * height)
            }),
            (false, _) => space.unwrap_or(0.0).min(WIDEST_TYPED_SPACE),
        };
        let may_join = |a: usize, b: usize| {
            let flank_grid = (texts[a].place, texts[b].place) == (Place::Left, Place::Right);
            let span_grid = (texts[a].place, texts[b].place) == (Place::Above, Place::Below);
            !flank_grid && !span_grid && has_type(pieces[a], pieces[b].style.size)
        };
        for (index, first) in blocks::blocks(&pieces, reach, may_join).into_iter().enumerate() {
            let line = self.line_of[offset + index];
            if first == index {
                self.blocks.push(Block { lines: line..line, is_above: true, ..Block::default() });
            }
            let block = if first == index { self.blocks.len() - 1 } else { self.block_of[offset + first] };
            self.blocks[block].lines.end = line + 1;
            self.blocks[block].is_above &= texts[index].place == Place::Above;
            self.block_of.push(block);
        }
    }

    fn count_fragments(&mut self, texts: &[Text], fragments: &[Fragment], is_on_paper: bool) {
        let mut follows_heading = false;
        for (index, fragment) in fragments.iter().enumerate() {
            let (line, style) = (self.line_of[fragment.source], texts[fragment.source].piece.style);
            let block = &mut self.blocks[self.block_of[fragment.source]];
            let is_first = block.tally.all == 0;
            // A page's number, or a part of a date, is no entry.
            let is_printed_number = is_on_paper && is_number(fragment.text) && !fragment.is_found();
            let announces = is_first
                && !fragment.is_found()
                && !is_printed_number
                && announces_list(fragment, self.lines[line].len());
            let is_heading = fragment.is_marked_as_heading(style);
            let is_set_aside = is_heading || style.is_furniture || style.is_hidden || is_printed_number;
            if !announces
                && !is_set_aside
                && (fragment.is_found() || (could_be_entry(fragment) && !is_short_sentence(fragment)))
            {
                block.is_headed |= is_first && follows_heading;
                block.tally.all += 1;
                if fragment.is_found() {
                    block.tally.found += 1;
                    if !is_short_among_figures(fragment, texts[fragment.source].piece) {
                        block.found_lines.get_or_insert(line..line).end = line + 1;
                    }
                    block.found.extend((block.found.len() < SAMPLE_WORDS).then_some(index));
                }
            }
            let is_text = matches!(fragment.form, Form::Whole | Form::InParagraph);
            block.sentences += usize::from(is_text && !fragment.is_found() && !could_be_entry(fragment));
            follows_heading = announces || (follows_heading && fragment.form == Form::Boilerplate);
        }
    }
}

/// Two letters lie in any grid, and beside a figure they are likely its unit or its label: `2 ms`, `In [8]`.
pub(super) fn is_short_among_figures(fragment: &Fragment, piece: &Piece) -> bool {
    let is_short = fragment.text.len() == 2 && is_bare(fragment.text) && fragment.form != Form::Backquoted;
    is_short && without_bullet(&piece.text).0.contains(char::is_numeric)
}

/// The nearest piece that stands over another on its page. Both are indices.
pub(super) fn piece_above(texts: &[Text], index: usize) -> Option<usize> {
    let Text { piece, page, .. } = texts[index];
    let mut earlier = (0..index).rev().take(PIECES_BACK).take_while(|&other| texts[other].page == page);
    let is_over = |other: &Piece| share_a_column(other.area, piece.area) && !share_a_line(other.area, piece.area);
    earlier.find(|&other| is_over(texts[other].piece))
}

/// Whether a fragment is a word, a short phrase, or a row of words that make no sentence.
pub(super) fn could_be_entry(fragment: &Fragment) -> bool {
    let text = fragment.text;
    let is_row_of_words = || has_even_case(text) && !has_sentence_end(text) && !Wording::of(text).has_common_word();
    let is_short = !fragment.has_space || words(text).count() <= PHRASE_WORDS || is_row_of_words();
    is_short && !fragment.form.rules_out_entry()
}

/// `Share this:`, `Privacy Policy`, `Kind regards`. A sentence may have such a word and say anything.
fn marks_surroundings(fragment: &Fragment) -> bool {
    !fragment.is_found()
        && words(fragment.text).nth(PHRASE_WORDS).is_none()
        && Wording::of(fragment.text).is_surroundings()
}

/// Whether a fragment is a whole sentence, a footer or a button. PRINT and LOVE may be on a list in their `case`.
fn is_other_text(it: &Fragment, case: Option<Case>) -> bool {
    let is_in_other_case = || case.is_some_and(|case| case != Case::of(it.text));
    match it.form {
        _ if it.is_found() || it.has_bullet => false,
        Form::Boilerplate => it.text.contains(char::is_alphabetic),
        Form::Whole if could_be_entry(it) => {
            is_in_other_case() && marks_surroundings(it) && Wording::of(it.text).is_all_known()
        }
        Form::Whole => has_sentence_end(it.text),
        _ => false,
    }
}

/// `Have fun!` may be an entry of a list, but makes none.
pub(super) fn is_short_sentence(fragment: &Fragment) -> bool {
    fragment.has_space && has_sentence_end(fragment.text) && fragment.text.contains(char::is_lowercase)
}

/// Whether a fragment is a list's heading, a line that ends in a colon, or a count.
fn announces_list(fragment: &Fragment, fragments_on_line: usize) -> bool {
    let is_alone = fragments_on_line == 1;
    let wording = Wording::of(fragment.text);
    match fragment.form {
        Form::Label => {
            let names_other = wording.mentions_puzzle() || wording.mentions_message() || wording.is_surroundings();
            wording.names_list() || (is_alone && !names_other)
        }
        _ => wording.names_list() || (is_alone && is_number(fragment.text) && fragment.text.len() <= 2),
    }
}

/// The usual space between a piece that lies in the grid and the nearest piece over or under it.
fn usual_space(pieces: &[&Piece], is_found: &[bool]) -> Option<f64> {
    let mut nearest = vec![f64::INFINITY; pieces.len()];
    for (upper, lower) in blocks::stacked(pieces) {
        let gap = vertical_gap(pieces[upper].area, pieces[lower].area).max(0.0);
        (nearest[upper], nearest[lower]) = (nearest[upper].min(gap), nearest[lower].min(gap));
    }
    let found = || (0..pieces.len()).filter(|&piece| is_found[piece]);
    let is_on_several_lines = vertical_gap(pieces[found().next()?].area, pieces[found().next_back()?].area) >= 0.0;
    median(found().map(|piece| nearest[piece]).filter(|gap| gap.is_finite())).filter(|_| is_on_several_lines)
}
