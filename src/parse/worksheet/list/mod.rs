//! Reads the text around a grid: its title, and its list of words among headings, instructions and answers.
//!
//! 1. The grid is asked for all the text in one [`lookup`]. The [`middle`] of a long list is spared this and the rest.
//! 2. The [`cutter`] cuts the pieces into [`fragment`]s, but for the lines of [`paragraphs`]. [`habits`] and a
//!    [`template`] show where.
//! 3. Their [`layout`] shows the list and its [`setting`], any [`columns`] of remarks, and [`sections`] on other things.
//! 4. Weighed [`signs`] give each fragment its role in that [`context`]. A [`stored`] list keeps all its words.
//! 5. The [`answers`] of a key and a program's [`reports`] are set apart, and the [`title`] is picked.
//! 6. The entries are put in [`order`], parted at their [`spacing`] and joined at their [`wraps`], to give the
//!    [`words`].

mod affixes;
pub(super) mod answers;
mod boilerplate;
mod choice;
mod columns;
mod context;
mod cutter;
pub(in crate::parse) mod entry;
mod fragment;
mod habits;
mod layout;
mod lookup;
mod middle;
mod order;
mod paragraphs;
mod places;
mod reports;
mod sections;
pub(in crate::parse) mod sentences;
mod setting;
mod signs;
mod spacing;
mod stored;
mod template;
mod title;
mod traits;
mod words;
mod wraps;

use std::collections::HashMap;

use self::columns::Columns;
use self::context::{Context, InContext};
pub(super) use self::fragment::PHRASE_WORDS;
use self::fragment::{Form, Fragment};
use self::layout::Layout;
use self::lookup::Lookup;
use self::middle::Middle;
use self::signs::{ROLES, is_row_of_form};
use self::traits::FEWEST_MODELS;
use self::wraps::Wrap;
use super::evidence;
use super::sign::Weighing;
use super::vocabulary::Wording;
use crate::Grid;
use crate::parse::letters::is_number;
use crate::parse::note::{ListNote, NoteKind};
use crate::parse::page::Piece;
use crate::parse::threads;

/// Fewer fragments are weighed sooner than threads are started.
const FRAGMENTS_FOR_THREADS: usize = 2000;

/// Where a piece stands to its puzzle's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::parse) enum Place {
    Above,
    Left,
    Right,
    Below,
    /// On another page.
    Apart,
}

/// A piece that belongs to a puzzle.
#[derive(Clone, Copy)]
pub(in crate::parse) struct Text<'a> {
    pub piece: &'a Piece,
    /// Its page, as an index.
    pub page: usize,
    pub place: Place,
    /// It goes with an answer key.
    pub is_by_key: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::parse) enum Role {
    Entry,
    /// The second half of an entry that a line break has cut.
    Continuation,
    Title,
    Heading,
    /// An instruction, or any other sentence.
    Prose,
    /// A menu, a footer, a blank to fill in.
    Furniture,
    /// A size, a count or numbering.
    Number,
    /// A clue, a tick or a translation beside a word.
    Remark,
    /// An entry of an answer key, where there is a list besides.
    Answer,
    Other,
}

/// A part of a piece, and what it was taken for.
pub(in crate::parse) struct Part<'a> {
    pub text: &'a str,
    pub source: Text<'a>,
    pub role: Role,
    pub wording: Wording,
    /// Whether it lies in the grid, whole or word by word.
    pub is_found: bool,
    /// Whether it lies in the grid, and was taken for the label of what follows it.
    pub is_found_label: bool,
    /// Whether it lies in the grid, and was taken for the translation of a word that does not.
    pub is_found_instead: bool,
    /// Of what is no entry, its longest word that lies in the grid, if the whole does not and that word is no common one.
    pub found_word: Option<&'a str>,
    /// How many of its words lie in the grid, if the whole does not.
    pub found_word_count: usize,
    /// Whether its block has words that lie in the grid, or is the best list that there is.
    pub is_in_list: bool,
    /// Whether it stands between words of a list that lie in the grid.
    pub is_amid_list: bool,
    /// Whether several words of its block lie in the grid, and it is not between them.
    pub is_at_edge: bool,
    /// Whether it is not in the grid, and has one of the [`traits`] that the words there all lack.
    pub is_unlike_list: bool,
    /// Whether only its words lie in the grid, and it has a symbol or a digit that may be the reason.
    pub has_stray_symbol: bool,
    /// Whether it is a heading that only its bold type or its case tells from an absent word.
    pub is_doubtful_heading: bool,
    /// Whether it is no entry only for standing in a section on something else.
    pub is_entry_but_for_section: bool,
    /// Whether it could be an entry, and follows a line that seemed to close the list.
    pub is_past_list: bool,
    /// What showed it to be an [answer](Role::Answer), whatever its signs weigh.
    answer_evidence: Option<&'static str>,
    as_entry: Weighing,
    /// The heaviest of the other [`ROLES`], as an index, and its signs.
    rival: usize,
    as_rival: Weighing,
}

impl Part<'_> {
    fn make_answer(&mut self, evidence: &'static str) {
        (self.role, self.answer_evidence) = (Role::Answer, Some(evidence));
    }

    /// By how much being an entry outweighs any other role.
    pub fn lead(&self) -> i32 {
        self.as_entry.weight - self.as_rival.weight
    }
}

#[derive(Default)]
pub(in crate::parse) struct Listing<'a> {
    pub title: Option<&'a str>,
    pub words: Vec<String>,
    pub message_blanks: Vec<usize>,
    /// In reading order.
    pub parts: Vec<Part<'a>>,
    /// The words in the [`middle`] of a long list, which are no parts.
    pub unweighed: Vec<Text<'a>>,
    /// Pieces that are no puzzle's, though they have a word in the grid. They are no parts either.
    pub unowned: Vec<Text<'a>>,
    /// Each with the part that it is about.
    pub notes: Vec<(usize, NoteKind)>,
    /// By the part that may go on from another.
    wraps: HashMap<usize, Wrap>,
}

/// What kind of thing the text is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::parse) enum Medium {
    Typed,
    Paper,
    /// A file that holds only a list, where whatever might be a word is one.
    WordFile,
}

pub(in crate::parse) fn read<'a>(texts: &[Text<'a>], grid: &Grid, medium: Medium) -> Listing<'a> {
    if medium != Medium::Paper
        && let Some((middle, others)) = Middle::take(texts)
    {
        let listing = read_around(middle, &others, grid, medium);
        if middle.is_amid(&listing.parts, &others) {
            return listing;
        }
    }
    read_around(Middle::default(), texts, grid, medium)
}

fn read_around<'a>(middle: Middle<'a, '_>, texts: &[Text<'a>], grid: &Grid, medium: Medium) -> Listing<'a> {
    let is_on_paper = medium == Medium::Paper;
    let lookup = Lookup::new(texts, grid);
    let fragments = cutter::cut(texts, &paragraphs::find(texts, &lookup, is_on_paper), &lookup);
    let layout = Layout::of(texts, &fragments, middle.leader, is_on_paper, lookup.telling_length);
    let columns = Columns::find(&fragments, &layout);
    let context = Context {
        texts,
        fragments: &fragments,
        layout: &layout,
        lookup: &lookup,
        is_on_paper,
        is_word_file: medium == Medium::WordFile,
        columns: &columns,
        is_unrelated: &sections::unrelated(texts, &fragments, &layout),
        may_be_stored: &stored::may_be_words(texts, &fragments, &lookup),
        is_row_of_form: &Vec::from_iter(layout.lines.iter().map(|line| is_row_of_form(&fragments[line.clone()]))),
        has_verdicts: reports::has_verdicts(&fragments),
        count: right_count(&fragments, &layout, middle),
    };
    let part = |(index, it): (usize, &Fragment<'a>)| weigh(index, it, texts[it.source], &context);
    let on_threads = fragments.len() >= FRAGMENTS_FOR_THREADS;
    let mut parts: Vec<Part> = threads::map(fragments.iter().enumerate().collect(), on_threads, part);
    answers::set_captions_apart(&mut parts, &fragments, &layout, is_on_paper);
    reports::set_apart(&mut parts, &context);
    let only_in_key = answers::set_apart(&mut parts, &fragments, &layout);

    let roles: Vec<Role> = parts.iter().map(|part| part.role).collect();
    let title = title::title(texts, &fragments, &roles);
    let of_title = (0..parts.len()).filter(|&part| title.is_some_and(|(source, _)| fragments[part].source == source));
    of_title.for_each(|part| parts[part].role = Role::Title);

    let (title, message_blanks) = (title.map(|(_, text)| text), title::message_blanks(texts));
    let mut listing = Listing { title, message_blanks, parts, unweighed: middle.texts.to_vec(), ..Listing::default() };
    listing.collect_words(&context, grid, middle);
    listing.check_count(&context);
    let unread = reports::unread_misses(&listing.parts, &context);
    listing.notes.extend(unread.into_iter().map(|part| (part, ListNote::LeftOut(fragments[part].text.into()).into())));
    listing
        .notes
        .extend(only_in_key.into_iter().map(|part| (part, ListNote::OnlyInKey(fragments[part].text.into()).into())));
    for &remark in &columns.doubtful {
        let part = fragments.iter().position(|fragment| std::ptr::eq(fragment.text, remark));
        let part = part.filter(|&part| listing.parts[part].role != Role::Answer);
        listing.notes.extend(part.map(|part| (part, ListNote::RemarkColumn(remark.into()).into())));
    }
    listing
}

fn weigh<'a>(index: usize, it: &Fragment<'a>, source: Text<'a>, all: &Context) -> Part<'a> {
    let in_context = InContext::new(index, all);
    let weighings = ROLES.map(|(_, signs)| Weighing::of(signs, |holds| holds(&in_context)));
    let rival = (1..ROLES.len()).max_by_key(|&role| weighings[role].weight).unwrap_or(0);
    let (is_in_list, is_amid_list) = (all.layout.block(it).is_list, in_context.is_between_found());
    let is_telling = |word: &&str| !it.lies && all.lookup.has(word) && !Wording::of(word).is_known();
    let mut part = Part {
        text: it.text,
        source,
        role: Role::Entry,
        wording: in_context.wording,
        is_found_label: it.form == Form::Label && it.lies,
        is_found: it.is_found() && (it.form != Form::Pattern || (is_in_list && !in_context.is_in_unrelated_section())),
        is_found_instead: it.form == Form::Clue && it.lies && in_context.follows_absent_word(),
        found_word: None,
        found_word_count: it.words_in_grid.found,
        is_in_list,
        is_amid_list,
        is_at_edge: all.layout.block(it).tally.found >= FEWEST_MODELS && !is_amid_list,
        is_unlike_list: !it.is_found() && in_context.is_unlike_list(),
        has_stray_symbol: it.has_stray_symbol(),
        is_doubtful_heading: false,
        is_entry_but_for_section: false,
        is_past_list: in_context.is_past_list() && layout::could_be_entry(it),
        answer_evidence: None,
        as_entry: weighings[0],
        rival,
        as_rival: weighings[rival],
    };
    if part.lead() <= 0 {
        part.role = ROLES[rival].0;
        part.found_word = evidence::words(it.text).filter(is_telling).max_by_key(|word| word.len());
        part.is_doubtful_heading = part.role == Role::Heading && in_context.is_doubtful_heading();
        part.is_entry_but_for_section = in_context.is_entry_but_for_section();
    }
    part
}

/// Whether a fragment is a number that has a line to itself, or that follows a list's label.
fn may_count(index: usize, fragments: &[Fragment], layout: &Layout) -> bool {
    let it = &fragments[index];
    let is_alone = layout.lines[layout.line_of[it.source]].len() == 1
        || (it.form == Form::Whole && it.label.is_some_and(Wording::names_list));
    is_alone && is_number(it.text) && !it.text.starts_with('0') && it.form != Form::Backquoted
}

/// The first number that counts the fragments after it.
fn right_count(fragments: &[Fragment], layout: &Layout, middle: Middle) -> Option<usize> {
    let all = fragments.len() + middle.texts.len();
    let counts =
        |&index: &usize| may_count(index, fragments, layout) && fragments[index].text.parse() == Ok(all - index - 1);
    (0..fragments.len()).take_while(|&index| index == 0 || !fragments[index - 1].is_found()).find(counts)
}

impl Listing<'_> {
    /// The signs that held for a part's being an entry, for the likeliest other role, and for any that it got later.
    pub fn evidence(&self, part: usize) -> Vec<(Role, Vec<(&'static str, i32)>)> {
        let it = &self.parts[part];
        let of_roles = [(ROLES[0], it.as_entry), (ROLES[it.rival], it.as_rival)]
            .map(|((role, signs), weighing)| (role, weighing.evidence(signs).collect()));
        let of_wrap = self.wraps.get(&part).map(|wrap| (Role::Continuation, wrap.evidence()));
        let of_answer = it.answer_evidence.map(|evidence| (Role::Answer, vec![(evidence, 0)]));
        of_roles.into_iter().chain(of_wrap).chain(of_answer).collect()
    }

    /// Notes a lone number right before a typed list that is not its length.
    fn check_count(&mut self, all: &Context) {
        let Some(first) = self.parts.iter().position(|part| part.role == Role::Entry) else { return };
        let is_count = |&index: &usize| {
            let part = &self.parts[index];
            part.role == Role::Number
                && part.source.place == Place::Below
                && !part.source.piece.style.is_heading
                && may_count(index, all.fragments, all.layout)
        };
        let is_numbered = self.parts[first..].iter().filter(|part| part.role == Role::Number).count() > 1;
        let Some(index) = first.checked_sub(1).filter(is_count).filter(|_| !all.is_on_paper && !is_numbered) else {
            return;
        };
        let (count, listed) = (self.parts[index].text.parse().unwrap_or(usize::MAX), self.words.len());
        self.notes.extend((count != listed).then_some((index, ListNote::WrongCount { count, listed }.into())));
    }
}
