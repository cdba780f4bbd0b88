//! The signs by which a fragment gets its role. The role with the most weight wins.

use super::context::InContext;
use super::entry::has_sentence_end;
use super::fragment::{Form, PHRASE_WORDS, is_form_field};
use super::layout::{could_be_entry, has_type};
use super::{Place, Role};
use crate::parse::letters::{Case, letter_count};
use crate::parse::worksheet::evidence::words;
use crate::parse::worksheet::sign::Sign;
use crate::parse::worksheet::vocabulary::{
    Wording, is_compass_point, is_direction, is_of_place, is_verdict, mentions_page,
};

/// The commonest endings of a website's name.
const DOMAINS: [&str; 5] = ["com", "org", "net", "edu", "info"];

pub(super) type Signs = &'static [Sign<fn(&InContext) -> bool>];

/// Of roles with equal weight, the last wins.
pub(super) const ROLES: [(Role, Signs); 7] = [
    (Role::Entry, ENTRY),
    (Role::Other, OTHER),
    (Role::Prose, PROSE),
    (Role::Furniture, FURNITURE),
    (Role::Heading, HEADING),
    (Role::Number, NUMBER),
    (Role::Remark, REMARK),
];

const ENTRY: Signs = &[
    Sign { name: "is in backquotes", weight: 100, holds: |f| f.it.form == Form::Backquoted },
    // A stored puzzle must open whole, however odd an entry of its list looks.
    Sign { name: "is a line of a list in the plain format", weight: 100, holds: |f| f.may_be_stored_word() },
    Sign { name: "lies in the grid", weight: 8, holds: |f| f.it.is_found() },
    Sign { name: "may lie there by coincidence", weight: -8, holds: |f| f.block().is_coincidence && f.it.is_found() },
    Sign { name: "is so short that it may lie there by chance", weight: -9, holds: |f| f.is_found_by_chance() },
    Sign { name: "is two letters among figures, in another case", weight: -20, holds: |f| f.is_unit_or_label() },
    Sign { name: "is a word or a short phrase", weight: 2, holds: |f| could_be_entry(f.it) },
    // What is not in the grid is listed as a sibling of what is: in the same list, column, type and spacing.
    Sign { name: "is in the list", weight: 5, holds: |f| f.block().is_list },
    Sign { name: "stands between words that lie in the grid", weight: 10, holds: |f| f.is_between_found() },
    Sign { name: "shares a line with words that lie in the grid", weight: 4, holds: |f| f.is_beside_found() },
    Sign { name: "is under a list's heading", weight: 3, holds: |f| f.is_under_heading() },
    Sign { name: "is in a file of words", weight: 6, holds: |f| f.all.is_word_file },
    Sign { name: "is in the list's case", weight: 2, holds: |f| f.all.layout.setting.case == Some(f.case) },
    Sign {
        name: "has a bullet, as the list has",
        weight: 4,
        holds: |f| f.block().is_list && f.has_bullets() && f.it.has_bullet,
    },
    Sign {
        name: "lacks the list's bullet",
        weight: -5,
        holds: |f| f.has_bullets() && !f.it.has_bullet && !f.it.lies && !f.is_beside_found(),
    },
    Sign { name: "is not in the list's case", weight: -1, holds: |f| f.is_in_other_case() },
    Sign { name: "is a phrase in another case", weight: -2, holds: |f| f.is_in_other_case() && f.is_phrase() },
    Sign {
        name: "is a phrase, apart from a list of words",
        weight: -1,
        holds: |f| f.is_apart() && f.is_phrase() && !f.all.layout.setting.has_phrases,
    },
    // A name or a caption has a capital too, so that case tells little.
    Sign {
        name: "is capitalised, apart from the list",
        weight: -2,
        holds: |f| f.is_stray() && f.case == Case::Title && !f.is_in_other_case() && !f.block().is_headed,
    },
    Sign { name: "has digits or signs, apart from a list with none", weight: -4, holds: |f| f.has_odd_signs() },
    Sign {
        name: "is apart from a list that is one line",
        weight: -3,
        holds: |f| f.is_apart() && f.all.layout.setting.is_one_line && !f.it.is_found(),
    },
    Sign {
        name: "is not in the list's type",
        weight: -9,
        holds: |f| !has_type(f.piece(), f.all.layout.setting.size) && f.block().tally.found < 2,
    },
    Sign { name: "is in none of the list's columns", weight: -7, holds: |f| f.is_out_of_line() },
    Sign {
        name: "is printed apart from the list",
        weight: -5,
        holds: |f| f.is_apart() && (f.all.is_on_paper || f.text().place == Place::Apart),
    },
    Sign { name: "is above the grid, apart from the list", weight: -6, holds: |f| f.is_apart() && f.block().is_above },
    Sign {
        name: "is alone above the grid",
        weight: -6,
        holds: |f| f.is_apart() && f.block().is_above && f.block().tally.all <= 1,
    },
    Sign { name: "follows a label that heads no list", weight: -5, holds: |f| f.follows_other_label() },
    // TIP and EDIT may lie in a grid by chance.
    Sign {
        name: "is a usual label in another case, and the only word with a clue",
        weight: -15,
        holds: |f| f.may_label_remark(),
    },
    Sign {
        name: "stands before the count of the words",
        weight: -6,
        holds: |f| !f.it.is_found() && f.all.count.is_some_and(|count| f.index < count),
    },
    Sign { name: "stands over the list's heading", weight: -7, holds: |f| f.is_over_list_heading() },
    Sign {
        name: "is a link, as the list's words are not",
        weight: -6,
        holds: |f| f.piece().style.is_link && !f.all.layout.setting.has_links,
    },
    Sign {
        name: "is a link, on a page with no list that the grid bears out",
        weight: -16,
        holds: |f| f.is_link_with_no_list(),
    },
    Sign {
        name: "is a lone clue, apart from the list",
        weight: -12,
        holds: |f| f.it.form == Form::Pattern && f.is_apart() && f.block().tally.found <= 1,
    },
    Sign {
        name: "is one of some clues, apart from the list",
        weight: -7,
        holds: |f| f.it.form == Form::Pattern && f.is_apart() && f.block().tally.found > 1,
    },
    Sign {
        name: "is spelled out, apart from the list",
        weight: -6,
        holds: |f| f.is_apart() && f.is_phrase() && words(f.it.text).all(|word| letter_count(word) == 1),
    },
    Sign { name: "follows a sentence, a footer or a button after the list", weight: -8, holds: |f| f.is_past_list() },
    Sign { name: "has letters, by a grid and a list of numbers", weight: -30, holds: |f| f.is_text_among_numbers() },
    Sign { name: "is a lone letter", weight: -6, holds: |f| f.is_lone_letter() },
];

const OTHER: Signs = &[
    Sign { name: "is text", weight: 3, holds: |_| true },
    Sign { name: "is under a heading with no word of the grid", weight: 30, holds: |f| f.is_in_unrelated_section() },
];

const PROSE: Signs = &[
    Sign { name: "is longer than a phrase", weight: 3, holds: |f| f.is_long() },
    Sign {
        name: "has the small words of a sentence",
        weight: 3,
        holds: |f| f.is_long() && f.wording.has_common_word(),
    },
    Sign {
        name: "is longer than any phrase",
        weight: 8,
        holds: |f| f.is_long() && words(f.it.text).count() > 2 * PHRASE_WORDS,
    },
    Sign {
        name: "ends as a sentence does",
        weight: 6,
        holds: |f| (f.is_phrase() || f.is_apart()) && !f.it.lies && has_sentence_end(f.it.text),
    },
    Sign {
        name: "has a word of an instruction",
        weight: 4,
        holds: |f| f.is_phrase() && f.wording.instruction_words > 0,
    },
    Sign {
        name: "has several words of an instruction",
        weight: 4,
        holds: |f| f.is_phrase() && f.wording.instruction_words > 1,
    },
    Sign {
        name: "is a wish, in another case than the list",
        weight: 6,
        holds: |f| f.is_exclaimed_instruction() && f.is_in_other_case() && !f.it.has_bullet && !f.is_between_found(),
    },
    Sign {
        name: "opens the list as an instruction does",
        weight: 9,
        holds: |f| f.is_phrase() && !f.it.is_found() && !f.it.has_bullet && f.leads() && f.wording.asks_to_find(),
    },
    Sign { name: "is a line of a longer sentence", weight: 30, holds: |f| f.it.form == Form::InParagraph },
    Sign { name: "says which ways words run", weight: 30, holds: |f| f.it.form == Form::Directions },
    Sign {
        name: "is an absent direction, apart from the list and in another case",
        weight: 12,
        holds: |f| f.is_stray() && f.is_in_other_case() && !f.is_phrase() && is_direction(f.it.text),
    },
    Sign { name: "starts a sentence", weight: 10, holds: |f| f.starts_sentence_beside_it() },
    Sign { name: "goes on from a sentence", weight: 10, holds: |f| f.ends_paragraph_of_prose() },
];

const FURNITURE: Signs = &[
    Sign { name: "is hidden", weight: 60, holds: |f| f.piece().style.is_hidden },
    Sign { name: "is in a menu, a header or a footer", weight: 60, holds: |f| f.piece().style.is_furniture },
    Sign { name: "is an address, a blank, a rule or code", weight: 60, holds: |f| f.it.form == Form::Boilerplate },
    Sign {
        name: "is one of several compass directions",
        weight: 40,
        holds: |f| is_abbreviated_direction(f.it.text) && f.neighbours().any(|it| is_abbreviated_direction(it.text)),
    },
    Sign {
        name: "is a direction after a row and a column",
        weight: 40,
        holds: |f| is_short_direction(f.it.text) && f.follows_two_numbers(),
    },
    // A picture's reader knows no ©, and may see a space after a dot.
    Sign { name: "is printed with a website's name", weight: 25, holds: |f| f.is_printed_with(has_website) },
    Sign { name: "is printed with a year, as a copyright is", weight: 14, holds: |f| f.is_printed_with(has_year) },
    Sign {
        name: "is a website's name, apart from the list",
        weight: 25,
        holds: |f| has_domain(f.it.text) && f.is_stray_or_in_footer(),
    },
    Sign { name: "numbers a page", weight: 20, holds: |f| f.it.has_space && mentions_page(f.it.text) },
    Sign { name: "is a number between dashes", weight: 30, holds: |f| f.is_page_number() },
    Sign { name: "opens a row of totals", weight: 20, holds: |f| f.opens_row_of_totals() },
    Sign { name: "has a blank to fill in, apart from the list", weight: 6, holds: |f| f.is_stray() && f.has_blank() },
    Sign { name: "names a fact about the sheet", weight: 6, holds: |f| f.wording.is_form() },
    Sign {
        name: "is in a row of such names, few of which lie in the grid",
        weight: 20,
        holds: |f| f.is_in_row_of_form(),
    },
    Sign {
        name: "has a blank to fill in, and another case than the list",
        weight: 20,
        holds: |f| f.is_label_of_blank(),
    },
    Sign {
        name: "is a fact about the sheet",
        weight: 12,
        holds: |f| !f.it.is_found() && f.it.label.is_some_and(Wording::is_form),
    },
    Sign {
        name: "is a blank beside that for a name",
        weight: 30,
        holds: |f| f.piece().text.ends_with('_') && f.neighbours().any(|it| is_form_field(it.text)),
    },
    Sign { name: "is in a row of captions, as in a menu", weight: 5, holds: |f| f.is_in_row_of_captions() },
    Sign { name: "has a word of a menu or a letter's close", weight: 6, holds: |f| f.is_of_surroundings() },
    Sign {
        name: "has such a word, and is not set as the list is",
        weight: 3,
        holds: |f| f.is_of_surroundings() && (f.is_apart() || f.is_in_other_case()),
    },
    Sign { name: "says that the list ends", weight: 10, holds: |f| f.closes_list() },
    Sign { name: "ends the list, in another case", weight: 6, holds: |f| f.closes_list() && f.is_in_other_case() },
    Sign {
        name: "is a hidden message or a direction",
        weight: 30,
        holds: |f| f.it.label.is_some_and(Wording::mentions_message),
    },
];

const HEADING: Signs = &[
    Sign { name: "is marked as a heading", weight: 30, holds: |f| f.piece().style.is_heading },
    Sign { name: "heads a column", weight: 30, holds: |f| f.all.columns.is_header[f.index] },
    Sign {
        name: "is one of some numbered names above the grid",
        weight: 30,
        holds: |f| f.text().place == Place::Above && f.is_numbered_name(),
    },
    Sign { name: "is in a row of headings", weight: 12, holds: |f| f.is_in_row_of_headings() },
    Sign { name: "is bolder than the list", weight: 30, holds: |f| f.is_bolder() },
    Sign { name: "is a banner", weight: 30, holds: |f| f.it.form == Form::Banner },
    Sign { name: "is a label", weight: 30, holds: |f| f.it.form == Form::Label },
    Sign { name: "is labelled as the title", weight: 30, holds: |f| f.it.label.is_some_and(Wording::names_title) },
    Sign { name: "follows the puzzle's name, above the grid", weight: 10, holds: |f| f.is_theme() },
    Sign { name: "has the words of a heading", weight: 10, holds: |f| f.has_heading_words() },
    Sign {
        name: "names a list or a puzzle",
        weight: 3,
        holds: |f| f.has_heading_words() && !(f.wording.names_key() && f.is_on_top_of_list()),
    },
    Sign {
        name: "names the words that follow it on its line",
        weight: 3,
        holds: |f| f.has_heading_words() && f.wording.names_list() && f.is_beside_found(),
    },
    Sign {
        name: "calls the puzzle a word search",
        weight: 10,
        holds: |f| !f.it.is_found() && f.text().place == Place::Above && f.wording.mentions_word_search(),
    },
    Sign { name: "is framed or underlined", weight: 12, holds: |f| f.is_framed() },
    Sign { name: "stands over bullets, without one", weight: 8, holds: |f| f.is_over_bullets() },
    Sign { name: "opens the list, in another case", weight: 7, holds: |f| f.is_set_off_by_case() },
];

const NUMBER: Signs = &[
    Sign { name: "counts the words after it", weight: 30, holds: |f| f.all.count == Some(f.index) },
    Sign {
        name: "is a size or a small number, by a grid of letters",
        weight: 40,
        holds: |f| f.is_small_number() && !f.all.lookup.is_of_numbers,
    },
    Sign { name: "is a small number after a caption", weight: 30, holds: |f| f.is_captioned_figure() },
    Sign {
        name: "gives a size, above the grid",
        weight: 12,
        holds: |f| f.is_small_number() && f.text().place == Place::Above && !f.it.is_found(),
    },
];

const REMARK: Signs = &[
    Sign { name: "follows a word, as its clue", weight: 60, holds: |f| f.it.form == Form::Clue },
    Sign {
        name: "says whether a word was found, as others do",
        weight: 40,
        holds: |f| f.all.has_verdicts && is_verdict(f.it.text) && !f.opens_row(),
    },
    Sign { name: "goes on from a clue, under its word", weight: 20, holds: |f| f.continues_clue() },
    Sign { name: "is in a column of remarks", weight: 40, holds: |f| f.all.columns.is_remark[f.index] },
];

/// `NE`, `w`, `up`.
fn is_short_direction(text: &str) -> bool {
    text.len() <= 2 && is_of_place(text)
}

/// The same, but for UP and TO, which may both be on a list.
fn is_abbreviated_direction(text: &str) -> bool {
    is_short_direction(text) && (text.len() == 1 || is_compass_point(&text.to_ascii_uppercase()))
}

/// `example.com`, but not `ASP.NET`.
fn has_domain(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, ending)| DOMAINS.contains(&ending))
}

/// `Example.com`, `example. org`, `example.ca`.
fn has_website(text: &str) -> bool {
    text.split('.').skip(1).any(|rest| {
        let ending = rest.trim_start().split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
        let is_country = ending.len() == 2 && ending.bytes().all(|byte| byte.is_ascii_lowercase());
        DOMAINS.iter().any(|domain| ending.eq_ignore_ascii_case(domain)) || (is_country && rest.starts_with(ending))
    })
}

/// Whether a text has both words and a year.
fn has_year(text: &str) -> bool {
    let is_year = |digits: &str| digits.len() == 4 && (digits.starts_with("19") || digits.starts_with("20"));
    text.contains(char::is_alphabetic) && text.split(|character: char| !character.is_ascii_digit()).any(is_year)
}
