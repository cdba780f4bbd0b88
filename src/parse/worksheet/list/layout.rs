//! How the fragments stand to each other: their lines and blocks, which blocks are lists, and how those are set.

use std::ops::Range;

use super::entry::{has_sentence_end, is_bare, without_bullet};
use super::fragment::{Form, Fragment, PHRASE_WORDS};
use super::traits::{FEWEST_MODELS, Traits, has_digits_or_signs};
use super::{Place, Text};
use crate::parse::letters::{Case, is_number, letter_count};
use crate::parse::page::Piece;
use crate::parse::page::median;
use crate::parse::worksheet::blocks::{self, LINE_SPACE, WIDEST_PRINTED_SPACE};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, Tally, has_even_case, is_substantial, words};
use crate::parse::worksheet::lines::{share_a_column, share_a_line, vertical_gap};
use crate::parse::worksheet::vocabulary::{Wording, is_verdict};

/// Type that is so many times larger or smaller is another type. In a picture, sizes are only estimates.
const TYPE_RATIO: f32 = 1.15;
const PICTURED_TYPE_RATIO: f32 = 2.0;
/// Strokes that are so many times thicker are bold. The words of one font differ by less, with their letters.
const BOLD_RATIO: f32 = 1.2;
/// One of so many words that lie in the grid may be a bold heading: the FISH of CLOWNFISH.
const ONE_BOLD_IN: usize = 6;
/// How many pieces back the one over a piece may be: those of two lines of a wide table.
pub(super) const PIECES_BACK: usize = 24;
/// How much wider than a list's usual space between lines one of its spaces may be.
const SPACE_SLACK: f64 = 1.4;
/// The widest space between the lines of a typed list, in lines.
const WIDEST_TYPED_SPACE: f64 = 2.0;
/// So many short fragments are a list by their looks alone.
const FEWEST_UNFOUND: usize = 3;
/// So many entries on one line show that the list is written so.
const FEWEST_ON_ONE_LINE: usize = 4;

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

/// How the entries of the list are set.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Setting {
    /// If nearly all have the same.
    pub case: Option<Case>,
    pub size: Option<f32>,
    /// That of its bolder words in the grid, if they are enough to go by.
    pub stroke: Option<f32>,
    pub has_bullets: bool,
    pub has_links: bool,
    pub has_phrases: bool,
    pub has_digits_or_signs: bool,
    /// Most have a dot, as the names of websites do.
    pub has_dots: bool,
    /// Most have a blank to tick or to write in.
    pub has_blanks: bool,
    /// All are numbers, and several of three digits or more lie in the grid.
    pub has_only_numbers: bool,
    /// The grid bears out a list that is all on one line.
    pub is_one_line: bool,
    /// All that its words in the grid have between them, if they are enough to go by.
    pub traits: Option<Traits>,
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
            let is_set_aside = style.is_heading || style.is_furniture || style.is_hidden || is_printed_number;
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

    /// The main list has most words in the grid or, if none has any, looks most like a list. Others need words in it.
    fn choose_lists(&mut self, texts: &[Text], fragments: &[Fragment], is_on_paper: bool, telling_length: usize) {
        let words_found =
            |block: &Block| block.found.iter().map(|&it| fragments[it].words_in_grid.found.max(1)).sum::<usize>();
        let has_printed_list = is_on_paper && self.blocks.iter().any(|block| block.tally.all > FEWEST_UNFOUND);
        // A title may lie in the grid, and so may a word or two of any long text.
        let is_borne_out = |block: &Block| {
            let is_one_entry = words_found(block) == 1 || (has_printed_list && block.tally.all == 1);
            let may_be_title = block.is_above && !block.is_headed && is_one_entry;
            block.tally.found * 4 >= block.tally.all && block.tally.found > 0 && !may_be_title
        };
        let may_be_main = |block: &Block| match block.tally.all {
            0 => false,
            _ if is_borne_out(block) || block.is_headed => true,
            all if block.sentences > all.max(FEWEST_UNFOUND) => false,
            all if is_on_paper => all >= FEWEST_UNFOUND,
            all => {
                !block.is_above
                    || all >= FEWEST_UNFOUND
                    || block.tally.found == all
                    || (all == 2 && block.lines.len() == 2)
            }
        };
        let rank = |block: &Block| {
            let found = if is_borne_out(block) { words_found(block) } else { 0 };
            (found, block.is_headed, !block.is_above || block.tally.all >= FEWEST_UNFOUND, block.tally.all)
        };
        let contenders = (0..self.blocks.len()).rev().filter(|&block| may_be_main(&self.blocks[block]));
        let Some(main) = contenders.max_by_key(|&block| rank(&self.blocks[block])) else { return };
        let is_clue = |&index: &usize| fragments[index].form == Form::Pattern;
        // The `Sí` and `No` of a form lie in any grid.
        let is_answer_to_tick =
            |&index: &usize| letter_count(fragments[index].text) == 2 && is_verdict(fragments[index].text);
        let main_has_clues = self.blocks[main].found.iter().any(is_clue);
        for (index, block) in self.blocks.iter_mut().enumerate() {
            // One word may lie in the grid by chance, and one row of blanks is likely for a hidden message. What ends
            // in a number need be no clue: `March (3)`.
            let is_enough = match block.found.iter().all(is_clue) {
                true => words_found(block) > 1 && (main_has_clues || block.is_headed),
                false if block.found.len() > 1 && block.found.iter().all(is_answer_to_tick) => false,
                false => {
                    words_found(block) > 1 || (!is_on_paper && !rests_on_short_word(block, fragments, telling_length))
                }
            };
            block.is_list = index == main || (is_borne_out(block) && is_enough);
        }
        let models: Vec<&Fragment> = match is_borne_out(&self.blocks[main]) {
            true => models_among(self.blocks[main].found.iter().map(|&index| &fragments[index])),
            false => fragments
                .iter()
                .filter(|it| self.block_of[it.source] == main && could_be_entry(it))
                .take(SAMPLE_WORDS)
                .collect(),
        };
        let Block { found_lines, tally, .. } = &self.blocks[main];
        let is_one_line =
            found_lines.as_ref().is_some_and(|lines| lines.len() == 1) && tally.found >= FEWEST_ON_ONE_LINE;
        self.setting = Setting { is_one_line, ..Setting::of(&models, texts) };
        self.mark_coincidences(main, &models, fragments, telling_length);
        let found = self.blocks.iter().filter(|block| block.is_list).flat_map(|block| &block.found);
        let found = found.map(|&index| &fragments[index]);
        self.setting.traits = Traits::of_list(found.clone());
        let words = found.filter(|it| it.form != Form::Pattern);
        let mut strokes: Vec<f32> = words.clone().map(|it| texts[it.source].piece.style.stroke).collect();
        strokes.sort_by(f32::total_cmp);
        self.setting.stroke = Traits::of_list(words).map(|_| strokes[strokes.len() - 1 - strokes.len() / ONE_BOLD_IN]);
    }

    fn mark_coincidences(&mut self, main: usize, listed: &[&Fragment], fragments: &[Fragment], telling_length: usize) {
        let Some(case) = self.setting.case else { return };
        let is_listed = |word: &str| {
            let mut texts = listed.iter().flat_map(|entry| words(entry.text).chain([entry.text]));
            texts.any(|text| text.eq_ignore_ascii_case(word))
        };
        let repeats_list = |text: &str| {
            let mut telling = words(text).filter(|word| !Wording::of(word).has_common_word());
            is_listed(text) || (text.contains(' ') && telling.all(is_listed))
        };
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let is_chance = |text: &str| block.tally.found == 1 && letter_count(text) <= telling_length;
            let is_coincidence = |it: &Fragment| {
                let is_word = !matches!(it.form, Form::Backquoted | Form::Pattern);
                is_word && Case::of(it.text) != case && (is_chance(it.text) || repeats_list(it.text))
            };
            let mut found = block.found.iter().map(|&index| &fragments[index]);
            block.is_coincidence = index != main && block.tally.found > 0 && found.all(is_coincidence);
            block.is_list &= !block.is_coincidence;
        }
    }
}

impl Setting {
    /// Whether several words lie in the grid, not counting clues.
    pub fn has_several_found(&self) -> bool {
        self.stroke.is_some()
    }

    /// Whether a piece stands out in bold from the list's words that lie in the grid.
    pub fn stands_out(&self, piece: &Piece) -> bool {
        self.stroke.is_some_and(|stroke| piece.style.stroke > BOLD_RATIO * stroke)
    }

    fn of(entries: &[&Fragment], texts: &[Text]) -> Self {
        let tally = |holds: &dyn Fn(&Fragment) -> bool| entries.iter().map(|entry| holds(entry)).collect::<Tally>();
        let is_usual = |&case: &Case| {
            let tally = tally(&|entry| Case::of(entry.text) == case);
            tally.found * 5 >= tally.all * 4
        };
        let numbers = tally(&|entry| entry.lies && is_substantial(entry.text));
        let style = |entry: &Fragment| texts[entry.source].piece.style;
        Self {
            case: [Case::Upper, Case::Lower, Case::Title, Case::Other].into_iter().find(is_usual),
            size: median(entries.iter().filter_map(|entry| style(entry).size).map(f64::from)).map(|size| size as f32),
            has_bullets: tally(&|entry| entry.has_bullet).is_most(),
            has_links: tally(&|entry| style(entry).is_link).is_most(),
            has_phrases: tally(&|entry| entry.has_space).found > 0,
            has_digits_or_signs: tally(&|entry| has_digits_or_signs(entry.text)).found > 0,
            has_dots: tally(&|entry| entry.text.contains('.')).is_most(),
            has_blanks: tally(&|entry| has_blank(texts[entry.source].piece)).is_most(),
            has_only_numbers: numbers.found >= FEWEST_MODELS && entries.iter().all(|entry| is_number(entry.text)),
            ..Self::default()
        }
    }
}

/// Whether the one word that speaks for a block may lie in the grid by chance: the `OK` of two fragments, or the `Sue`
/// of a signature's several.
fn rests_on_short_word(block: &Block, fragments: &[Fragment], telling_length: usize) -> bool {
    let text = fragments[block.found[0]].text;
    let is_outnumbered = block.tally.all >= FEWEST_UNFOUND && !block.is_headed;
    (block.tally.all > 1 && !is_substantial(text)) || (is_outnumbered && letter_count(text) <= telling_length)
}

/// The words that show how a list is written. Ticks beside them, such as `No`, lie in any grid.
fn models_among<'f, 'a>(found: impl Iterator<Item = &'f Fragment<'a>>) -> Vec<&'f Fragment<'a>> {
    let mut models: Vec<&Fragment> = found.collect();
    if models.iter().filter(|it| !is_verdict(it.text)).count() >= FEWEST_MODELS {
        models.retain(|it| !is_verdict(it.text));
    }
    models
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

/// Whether a piece is set in type of about this size, as far as is known.
pub(super) fn has_type(piece: &Piece, size: Option<f32>) -> bool {
    let ratio = if piece.lies_in_grid.is_some() { PICTURED_TYPE_RATIO } else { TYPE_RATIO };
    piece.style.size.zip(size).is_none_or(|(a, b)| a.max(b) <= ratio * a.min(b))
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

/// Whether a piece has a blank to fill in.
pub(super) fn has_blank(piece: &Piece) -> bool {
    /// In bytes. A longer piece is a whole list, and each of its entries would look through it.
    const LONGEST_LINE: usize = 200;
    piece.text.len() <= LONGEST_LINE && piece.text.contains("___")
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
