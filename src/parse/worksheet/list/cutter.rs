//! Cuts pieces into fragments, each of which will get one role.

use super::Text;
use super::affixes::{keep_hidden_words, strip_indices};
use super::boilerplate::{has_signs_of_code, is_code_or_address, is_date_and_time, is_form_field};
use super::entry::{
    Glossary, answered, banner, entries, glossary, has_spaced_blanks, is_bare, is_bullet, is_ornament, labelled,
    underscored, verbatim, without_bullet, without_full_stop, word_pairs,
};
use super::fragment::{Form, Fragment, PHRASE_WORDS};
use super::habits::{Habits, is_masked_row, is_word_and_clue, word_and_phrase};
use super::lookup::Lookup;
use super::places::{directions, has_places, is_measurement, located, without_place};
use super::sentences::{
    after_conjunction, before_conjunction, closing_clause, conjoined, emphasised, first_sentence, has_sentence_end,
    led_in,
};
use super::template::Template;
use crate::parse::letters::{is_letter, length};
use crate::parse::page::Style;
use crate::parse::worksheet::evidence::{Tally, is_substantial, words};
use crate::parse::worksheet::grids::size_line;
use crate::parse::worksheet::lines::share_a_line;
use crate::parse::worksheet::vocabulary::{Wording, is_compass_point, is_direction};
use crate::search::is_clue;

/// The texts that are lines of a paragraph stay whole.
pub(super) fn cut<'a>(texts: &[Text<'a>], is_in_paragraph: &[bool], lookup: &Lookup) -> Vec<Fragment<'a>> {
    let (habits, fragments) = (Habits::of(texts, lookup), Vec::with_capacity(texts.len()));
    let mut cutter = Cutter { texts, lookup, habits, template: Template::find(texts, lookup), fragments };
    for (source, text) in texts.iter().enumerate() {
        let (bare, has_bullet) = without_bullet(text.piece.text.trim_matches('"'));
        // A bullet may have a cell to itself.
        let is_its_bullet =
            |before: &Text| is_bullet(&before.piece.text) && share_a_line(before.piece.area, text.piece.area);
        let has_bullet = has_bullet || text.piece.style.is_item || texts[..source].last().is_some_and(is_its_bullet);
        let whole = Fragment { text: bare, source, has_bullet, ..Fragment::default() };
        let is_prose = is_in_paragraph[source] && cutter.in_template(text).is_none();
        if is_prose { cutter.push(whole, bare, Form::InParagraph) } else { cutter.cut(text, whole) }
    }
    strip_indices(&mut cutter.fragments, texts, lookup);
    keep_hidden_words(&mut cutter.fragments, texts, lookup);
    for fragment in &mut cutter.fragments {
        fragment.lies = lookup.has(fragment.text);
        fragment.has_space = fragment.text.bytes().any(|byte| byte == b' ');
        if !fragment.lies && fragment.has_space {
            fragment.words_in_grid = lookup.tally_words(fragment.text);
        }
    }
    cutter.fragments
}

struct Cutter<'a, 'b> {
    texts: &'b [Text<'a>],
    lookup: &'b Lookup<'b>,
    habits: Habits,
    template: Option<Template<'a>>,
    fragments: Vec<Fragment<'a>>,
}

impl<'a> Cutter<'a, '_> {
    fn cut(&mut self, text: &Text<'a>, whole: Fragment<'a>) {
        let (written, style) = (text.piece.text.as_str(), text.piece.style);
        // `Page not found` is a verdict only in a report, whose other lines give places.
        let may_be_stored_phrase = style.is_plain_entry && !self.habits.gives_places;
        if is_bare(written) || (style.is_heading && !self.is_long_list(written)) {
            self.push(whole, written, Form::Whole);
        } else if written.starts_with(char::is_numeric) && is_bare(whole.text) {
            // A numbered word is spared the tests below, which would leave it whole.
            self.push(whole, whole.text, Form::Whole);
        } else if let Some(word) = verbatim(written) {
            let is_code = self.habits.has_headings && has_signs_of_code(word) && !self.lookup.has(word);
            self.push(whole, word, if is_code { Form::Code } else { Form::Backquoted });
        } else if self.names_directions(whole.text) {
            self.push(whole, written, Form::Directions);
        } else if is_form_field(written)
            || is_date_and_time(written)
            || (self.habits.has_masked_rows && is_masked_row(text, self.lookup.grid))
            || (self.is_boilerplate(written) && !self.lookup.tally_entries(whole.text).is_most())
        {
            self.push(whole, written, Form::Boilerplate);
        } else if let Some(inside) = banner(written).filter(|inside| !self.lookup.tally_entries(inside).is_most()) {
            self.push(whole, inside, Form::Banner);
        } else if has_places(written) {
            self.cut_located(whole);
        } else if let Some(word) = self.in_template(text) {
            self.push_located(whole, word);
        } else if let Some((clue, answer)) = answered(whole.text).filter(|_| self.habits.answer_in_brackets) {
            self.push(whole, clue, Form::Clue);
            self.push(whole, answer, Form::Whole);
        } else if self.is_pattern(whole.text) {
            self.push(whole, whole.text, Form::Pattern);
        } else if self.is_one_entry(whole.text, style)
            || (size_line::numbers(written).is_some() && !self.lookup.is_of_numbers)
        {
            self.push(whole, whole.text, Form::Whole);
        } else if let Some(word) = self.located(whole.text).filter(|_| !may_be_stored_phrase) {
            self.push_located(whole, word);
        } else if let Some(it) = emphasised(whole.text).filter(|it| self.are_found(&it.entries)) {
            self.push(whole, it.before, Form::Label);
            it.entries.into_iter().for_each(|entry| self.push(whole, entry, Form::Listed));
            self.push(whole, it.after, Form::Clue);
        } else if let Some(it) = self.words_and_translations(whole.text) {
            it.label.into_iter().for_each(|label| self.push(whole, label, Form::Label));
            for [word, translation] in it.pairs {
                self.push(whole, word, Form::Whole);
                self.push(whole, translation, Form::Clue);
            }
        } else if let Some((label, rest)) = labelled(whole.text) {
            self.cut_labelled(whole, label, rest);
        } else {
            self.cut_list(whole, whole.text);
        }
    }

    /// Cuts entries, any words that lead into them, and any sentences after them.
    fn cut_list(&mut self, whole: Fragment<'a>, text: &'a str) {
        if let Some((list, next)) =
            first_sentence(text).filter(|&(list, next)| self.is_list_then_prose(whole, list, next))
        {
            self.cut_list(whole, list);
            return self.push(whole, next, Form::InParagraph);
        }
        match led_in(text).filter(|&(lead, list)| self.is_led_in(text, lead, list)) {
            Some((lead, list)) => {
                self.push(whole, lead, Form::Label);
                self.cut_entries(whole, list);
            }
            None => self.cut_entries(whole, text),
        }
    }

    /// Adds a fragment. If it is a clue, the fragment before it in its piece then has one.
    fn push(&mut self, whole: Fragment<'a>, text: &'a str, form: Form) {
        if let Some(word) = self.fragments.last_mut().filter(|last| last.source == whole.source) {
            word.has_clue = form == Form::Clue;
        }
        self.fragments.push(Fragment { text, form, ..whole });
    }

    /// A glossary of which only one side lies in the grid, with that side first in each pair.
    fn words_and_translations(&self, text: &'a str) -> Option<Glossary<'a>> {
        let mut glossary = glossary(text)?;
        let is_found = |side: usize| self.are_found(&Vec::from_iter(glossary.pairs.iter().map(|pair| pair[side])));
        match [0, 1].map(is_found) {
            [true, false] => {}
            [false, true] => glossary.pairs.iter_mut().for_each(|pair| pair.reverse()),
            _ => return None,
        }
        Some(glossary)
    }

    fn is_boilerplate(&self, text: &str) -> bool {
        let label = text.split([':', '_', '.']).next().unwrap_or(text);
        // TEACHER may be a word to find, with its clue.
        let has_clue =
            self.habits.word_then_clue && labelled(text).is_some_and(|(_, rest)| rest.starts_with(char::is_alphabetic));
        let has_blank_or_value = !matches!(&text[label.len()..], "" | ".");
        let is_fact_of_sheet = Wording::of(label).is_form() && has_blank_or_value && !has_clue;
        let is_drawn = !text.contains(|character| is_letter(character) || character > '\u{2100}');
        is_code_or_address(text) || is_fact_of_sheet || is_drawn
    }

    /// Adds the word of a line that says where it lies. A direction after it may be part of it: `SIT DOWN (3, 1)`.
    fn push_located(&mut self, whole: Fragment<'a>, word: &'a str) {
        let is_longer_word = |pair: &&str| {
            let next = pair.strip_prefix(word).and_then(|rest| rest.strip_prefix(' '));
            next.is_some_and(|next| !is_compass_point(next) && is_bare(next)) && self.lookup.has(pair)
        };
        let label = labelled(whole.text).map(|(label, _)| label);
        let ends_in_direction = |pair: &&str| words(pair).last().is_some_and(is_direction);
        let phrase = word_pairs(whole.text).filter(ends_in_direction).chain(label).find(is_longer_word);
        self.push(whole, phrase.unwrap_or(word), Form::Located);
    }

    fn in_template(&self, text: &Text<'a>) -> Option<&'a str> {
        self.template.as_ref()?.entry(text, self.lookup)
    }

    /// UP and DOWN may be words to find, but compass points lie in any grid.
    fn names_directions(&self, text: &str) -> bool {
        directions(text).is_some_and(|ways| {
            let long_ways = ways.iter().filter(|way| is_substantial(way));
            !long_ways.map(|way| self.lookup.has(way)).collect::<Tally>().is_most()
        })
    }

    fn located(&self, text: &'a str) -> Option<&'a str> {
        located(text).filter(|word| !self.lookup.is_of_numbers && (self.lookup.has(word) || !is_measurement(text)))
    }

    /// Whether a text has commas, and the grid bears out the entries between them.
    fn is_list(&self, text: &str) -> bool {
        let in_grid = self.lookup.tally_entries(led_in(text).map_or(text, |(_, list)| list));
        text.contains(',') && in_grid.found > 1 && in_grid.is_most()
    }

    /// Whether a text [is a list](Self::is_list) of more entries than a title such as `Lions, Tigers and Bears` has.
    fn is_long_list(&self, text: &str) -> bool {
        self.is_list(text) && self.lookup.tally_entries(text).found > PHRASE_WORDS
    }

    fn are_found(&self, entries: &[&str]) -> bool {
        entries.iter().map(|entry| self.lookup.has(entry)).collect::<Tally>().is_most()
    }

    /// Whether the format has said where an entry ends, and the grid does not show it to be a list or to have a clue.
    fn is_one_entry(&self, text: &str, style: Style) -> bool {
        let has_word = |(label, rest): (&str, &str)| {
            self.habits.word_then_clue || self.lookup.has(label) || self.lookup.tally_entries(rest).is_most()
        };
        // Two parts may be one entry: `Paris, Texas`.
        let is_list = |entries: Vec<&str>| entries.len() > 2 && self.are_found(&entries);
        let has_parts = || !self.lookup.has(text) && (labelled(text).is_some_and(has_word) || is_list(entries(text)));
        let is_item = style.is_item && style.size.is_some();
        style.is_field && ((is_item && !has_parts()) || self.is_one_field(text))
    }

    /// Whether a cell with a comma or with quotes is one entry, such as `Paris, Texas`.
    fn is_one_field(&self, text: &str) -> bool {
        let is_pair = text.matches(',').count() == 1 && !text.contains([':', '(']) && entries(text).len() == 2;
        let has_quotes = text.contains('"') && !text.contains([',', ';', ':']) && words(text).count() <= PHRASE_WORDS;
        let parts = || self.lookup.tally_entries(text);
        (is_pair && (self.lookup.has(text) || parts().found == 0)) || (has_quotes && !parts().is_most())
    }

    /// Whether a line's list is in the grid, and its opening words are no part of the first entry.
    fn is_led_in(&self, line: &str, lead: &str, list: &str) -> bool {
        let in_grid = self.lookup.tally_entries(list);
        let starts_with_word = |text: &str| entries(text).first().is_some_and(|first| self.lookup.has(first));
        // `Cross country` may be an absent entry.
        let may_be_phrase = !lead.contains(' ') && !starts_with_word(list);
        in_grid.found > 1 && in_grid.is_most() && !starts_with_word(line) && !may_be_phrase
    }

    fn is_pattern(&self, text: &str) -> bool {
        // Letters between spaced blanks lie in many a grid.
        let is_found = |entry: &&str| words(entry).any(|word| length(word) > 1) && self.lookup.has(entry);
        let is_sentence_to_complete = text.contains(' ') && text.ends_with('.');
        let has_blanks = (text.matches('_').count() > 1 && !is_sentence_to_complete) || has_spaced_blanks(text);
        let is_placed = || located(text).is_some_and(|word| self.lookup.has(word));
        let is_list_of_several = || entries(text).iter().filter(|entry| entry.contains('_')).count() > 1;
        let is_in_italics = self.habits.underscores_emphasise && underscored(text).is_some();
        is_clue(text)
            && !is_list_of_several()
            && !is_in_italics
            && !Wording::of(text).is_heading()
            && (has_blanks || (ends_in_other_length(text) && !is_placed()))
            && !entries(text).iter().any(is_found)
    }

    fn cut_located(&mut self, whole: Fragment<'a>) {
        let has_place = |label: &str| label.contains('@') || (label.contains('(') && label.contains(char::is_numeric));
        let (label, rest) = labelled(whole.text).filter(|(label, _)| !has_place(label)).unwrap_or(("", whole.text));
        if !label.is_empty() {
            self.push(whole, label, Form::Label);
        }
        for entry in entries(rest) {
            // A line break may part a direction from its word.
            let form = if is_compass_point(entry) { Form::Directions } else { Form::Located };
            self.push(whole, without_place(entry), form);
        }
    }

    fn cut_labelled(&mut self, whole: Fragment<'a>, label: &'a str, rest: &'a str) {
        let wording = Wording::of(label);
        let rest_is_found = self.lookup.tally_entries(rest).is_most();
        // A clue may name a word of the grid.
        let is_clue = rest.contains(' ') && !self.lookup.has(rest) && self.lookup.tally_entries(rest).found <= 1;
        // A translation may lie in it by chance, and its word be absent.
        let is_short = length(rest) <= self.lookup.telling_length && !wording.is_known();
        let is_translation = (self.lookup.has(label) || is_short) && entries(rest).len() == 1;
        let may_be_word = (!rest_is_found || is_clue || is_translation)
            && !wording.is_heading()
            && words(label).count() <= PHRASE_WORDS;
        let is_one_entry = |side: &str| entries(side).len() == 1 && words(side).count() <= PHRASE_WORDS;
        if self.habits.pairs_words && !wording.is_heading() && is_one_entry(label) && is_one_entry(rest) {
            self.push(whole, label, Form::Listed);
            self.push(whole, rest, Form::Listed);
        } else if !rest.is_empty()
            && (is_word_and_clue((label, rest), self.lookup) || (self.habits.word_then_clue && may_be_word))
        {
            self.push(whole, entries(label).first().unwrap_or(&label), Form::Whole);
            self.push(whole, rest, Form::Clue);
        } else if rest_is_found && self.lookup.has(label) && !whole.text.contains(':') && !self.habits.clue_then_word {
            self.cut_entries(whole, whole.text);
        } else if rest.is_empty() && self.is_list(label) && !self.is_before_word(whole) {
            // The colon points to the grid: `Find cat, dog and owl:`.
            self.cut_list(whole, label);
        } else {
            self.push(whole, label, Form::Label);
            self.cut_list(Fragment { label: Some(wording), ..whole }, rest);
        }
    }

    fn cut_entries(&mut self, whole: Fragment<'a>, text: &'a str) {
        match entries(text)[..] {
            [] if whole.label.is_some() => {}
            [] => self.push(whole, text, Form::Boilerplate),
            [_] if text.contains(is_ornament) && self.lookup.has(text) => self.push(whole, text, Form::Whole),
            [only] if self.ends_running_list(whole, only) => {
                // The bullet of a wrapped line is for all of its entries.
                let has_bullet = whole.has_bullet || self.fragments.last().is_some_and(|last| last.has_bullet);
                self.push(Fragment { has_bullet, ..whole }, &only[..only.len() - 1], Form::Listed)
            }
            [only] if self.follows_list() && has_sentence_end(only) && self.sides(only).is_some() => {
                self.cut_last(whole, only, true)
            }
            [only] => self.push(whole, only, Form::Whole),
            ref several if self.is_sentence(text, several) => self.push(whole, text, Form::Whole),
            [ref others @ .., last] => {
                others.iter().for_each(|entry| self.push(whole, entry, Form::Listed));
                // `write on the board` may be an absent entry.
                let ends_list = |&(end, _): &(&str, &str)| {
                    has_sentence_end(text) || self.lookup.has(conjoined(end).map_or(end, |[_, word]| word))
                };
                match closing_clause(last).filter(ends_list).filter(|_| !self.lookup.has(last)) {
                    Some((last, closing)) => {
                        self.cut_last(whole, after_conjunction(last).unwrap_or(last), true);
                        self.push(whole, closing, Form::InParagraph);
                    }
                    None => self.cut_last(whole, last, has_sentence_end(text)),
                }
            }
        }
    }

    /// Whether a sentence is a list or the end of a wrapped one, and the `next` ones have no word of the grid.
    fn is_list_then_prose(&self, whole: Fragment, sentence: &str, next: &str) -> bool {
        let in_grid = self.lookup.tally_entries(sentence);
        let is_list = sentence.contains(',') && in_grid.found > 1 && in_grid.is_most();
        let ends_list = self.follows_list() && self.follows_open_line(whole) && words(sentence).count() <= PHRASE_WORDS;
        (is_list || ends_list) && self.lookup.tally_words(next).found == 0
    }

    /// Whether the text before a fragment's own ends in a comma or an `and`.
    fn follows_open_line(&self, it: Fragment) -> bool {
        let is_open = |text: &Text| text.piece.ends_in_comma() || before_conjunction(&text.piece.text).is_some();
        self.texts[..it.source].last().is_some_and(is_open)
    }

    /// Whether the text after a fragment's own has an entry that lies in the grid.
    fn is_before_word(&self, it: Fragment) -> bool {
        let has_word = |text: &Text| self.lookup.tally_entries(without_bullet(&text.piece.text).0).found > 0;
        self.texts.get(it.source + 1).is_some_and(has_word)
    }

    fn follows_list(&self) -> bool {
        self.fragments.last().is_some_and(|last| last.form == Form::Listed)
    }

    /// The two entries that an `and` joins, if either lies in the grid and the whole does not.
    fn sides(&self, text: &'a str) -> Option<[&'a str; 2]> {
        let sides = conjoined(text.trim_end_matches(['?', '!']))?;
        let sides = [sides[0], without_full_stop(sides[1]).unwrap_or(sides[1])];
        (sides.iter().any(|side| self.lookup.has(side)) && !self.lookup.has(text)).then_some(sides)
    }

    /// Whether an entry has the full stop of a list that was wrapped before it.
    fn ends_running_list(&self, whole: Fragment, entry: &str) -> bool {
        let Some(word) = without_full_stop(entry) else { return false };
        let (is_announced, lies) = (self.follows_open_line(whole), self.lookup.has(entry));
        if self.follows_list() {
            return is_announced || lies;
        }
        // In `Elm St.,` the stop is the entry's own.
        is_announced && lies && is_bare(word) && !self.texts[whole.source].piece.ends_in_comma()
    }

    /// A list may end in two entries, `moon and sun`, or in one, `salt and pepper`.
    fn cut_last(&mut self, whole: Fragment<'a>, last: &'a str, ends_sentence: bool) {
        let Some(sides) = self.sides(last) else {
            // The `and` may follow a comma, or end a line with the last entry on the next.
            let word = after_conjunction(last).filter(|rest| self.lookup.has(rest)).or(before_conjunction(last));
            return self.push(whole, word.filter(|_| !self.lookup.has(last)).unwrap_or(last), Form::Listed);
        };
        let is_sure = ends_sentence && sides.iter().all(|side| self.lookup.has(side));
        self.push(Fragment { cut_from: (!is_sure).then_some(last), ..whole }, sides[0], Form::Listed);
        self.push(whole, sides[1], Form::Listed);
    }

    /// Whether the commas of a text part clauses and not entries.
    fn is_sentence(&self, text: &str, parts: &[&str]) -> bool {
        if self.habits.word_comma_clue && word_and_phrase(text).is_some() && !has_sentence_end(text) {
            return false;
        }
        let parts: Vec<&str> = parts.iter().copied().filter(|part| is_substantial(part)).collect();
        let found = parts.iter().filter(|part| self.lookup.has(part) && !Wording::of(part).has_common_word()).count();
        let is_clause = |part: &&str| {
            words(part).count() > PHRASE_WORDS || (part.contains(' ') && Wording::of(part).has_common_word())
        };
        let clauses = parts.iter().copied().filter(is_clause).count();
        found * 3 < parts.len()
            && clauses > 0
            && clauses * 4 >= parts.len()
            && !self.lookup.tally_entries(text).is_most()
    }
}

/// Whether a text ends in a number in brackets that is not the length of what stands before it.
fn ends_in_other_length(text: &str) -> bool {
    let Some((stem, lengths)) = text.strip_suffix(')').and_then(|text| text.rsplit_once('(')) else { return false };
    let stated = lengths.split([',', '-']).filter_map(|number| number.trim().parse::<u16>().ok()).map(usize::from);
    // Two pairs of numbers are where a word starts and ends, and one after a colon is a value: `size: (10, 10)`.
    let is_value = stem.trim_end().strip_suffix(':').is_some_and(|name| !name.contains(' ')) && lengths.contains(',');
    // One pair after `at` is where it starts.
    let is_place = stem.trim_end().ends_with(" at") && lengths.contains(',');
    !stem.contains(')')
        && !is_value
        && !is_place
        && stated.sum::<usize>() != stem.chars().filter(|&character| is_letter(character)).count()
}
