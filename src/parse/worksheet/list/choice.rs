//! Chooses the blocks that are lists, and learns from the main one how entries are set.

use super::Text;
use super::fragment::{Form, Fragment};
use super::layout::{Block, Layout, could_be_entry};
use super::setting::Setting;
use super::traits::{FEWEST_MODELS, Traits};
use crate::parse::letters::{Case, letter_count};
use crate::parse::worksheet::evidence::{SAMPLE_WORDS, is_substantial, words};
use crate::parse::worksheet::vocabulary::{Wording, is_verdict};

/// One of so many words that lie in the grid may be a bold heading: the FISH of CLOWNFISH.
const ONE_BOLD_IN: usize = 6;
/// So many short fragments are a list by their looks alone.
const FEWEST_UNFOUND: usize = 3;
/// So many entries on one line show that the list is written so.
const FEWEST_ON_ONE_LINE: usize = 4;

impl Layout {
    /// The main list has most words in the grid or, if none has any, looks most like a list. Others need words in it.
    pub(super) fn choose_lists(
        &mut self,
        texts: &[Text],
        fragments: &[Fragment],
        is_on_paper: bool,
        telling_length: usize,
    ) {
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
