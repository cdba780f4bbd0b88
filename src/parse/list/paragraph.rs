//! Corrects the roles of lines by the lines around them: which paragraphs are the list, and which lines have clues.

use std::collections::BTreeMap;
use std::ops::Range;

use super::clues::{Clues, SAMPLE, Tally};
use super::entry::{entries, labelled, verbatim, without_bullet};
use super::role::Role;
use super::{Fragment, Place};
use crate::parse::letters::Case;
use crate::parse::vocabulary;

/// The lines of a paragraph that seem to hold words.
struct Paragraph<'a> {
    lines: Vec<(usize, &'a str)>,
    place: Place,
    /// A heading, a label or a count says that it is a list.
    is_headed: bool,
    tally: Tally,
}

pub(super) fn settle<'a>(fragments: &[Fragment<'a>], roles: &mut [Role<'a>], clues: &Clues) {
    let mut paragraphs = Vec::new();
    let mut start = 0;
    for paragraph in fragments.chunk_by(|_, next| !next.opens) {
        let indices = start..start + paragraph.len();
        start = indices.end;
        strip_clues(fragments, roles, indices.clone(), clues);
        let lines: Vec<_> = indices.filter_map(|index| Some((index, roles[index].listed()?))).collect();
        if let Some(&(first, _)) = lines.first() {
            let follows_heading = first > 0 && matches!(roles[first - 1], Role::ListHeading | Role::Count(_));
            let is_headed = follows_heading || labelled(fragments[first].text).is_some();
            paragraphs.push(Paragraph { lines, place: paragraph[0].place, is_headed, tally: Tally::default() });
        }
    }
    if matches!(&paragraphs[..], [only] if only.place != Place::Above) {
        return;
    }
    for paragraph in &mut paragraphs {
        paragraph.tally = paragraph.lines.iter().take(SAMPLE).map(|(_, text)| clues.tally(text)).sum();
    }
    let Some(main) = paragraphs.iter().rev().max_by_key(|paragraph| paragraph.rank()) else { return };
    for paragraph in &paragraphs {
        let is_title = paragraph.place == Place::Above && paragraph.lines.len() <= 2;
        if !paragraph.is_list(main, fragments) {
            for &(index, text) in &paragraph.lines {
                roles[index] = if is_title { Role::Title(text) } else { Role::Doubtful };
            }
        } else if let Some((index, text)) = paragraph.title_on_top(clues) {
            roles[index] = Role::Title(text);
        }
    }
}

impl<'a> Paragraph<'a> {
    /// The list proper has most words in the grid. A title may lie in the grid too, but is one line above it.
    fn rank(&self) -> impl Ord {
        let could_be_title =
            self.place == Place::Above && !self.is_headed && (self.tally.all == 1 || !self.tally.is_most());
        (
            if could_be_title { 0 } else { self.tally.found },
            self.is_headed,
            self.place != Place::Above,
            self.lines.len(),
        )
    }

    fn is_one_word(&self) -> bool {
        self.lines.len() == 1 && self.tally.all <= 1
    }

    fn is_list(&self, main: &Self, fragments: &[Fragment]) -> bool {
        let is_main = std::ptr::eq(self, main);
        let is_long = self.lines.len() > 2 || entries(self.lines[0].1).len() > 2;
        let is_double_spaced = main.is_one_word() && main.place == self.place;
        match self.place {
            _ if self.is_headed => true,
            Place::Beside | Place::Apart => true,
            Place::Above if is_main => {
                let is_pair = self.lines.len() == 2 && self.lines.iter().all(|(_, text)| !text.contains(' '));
                self.tally.is_most() || is_long || is_pair
            }
            Place::Above if is_double_spaced && self.is_one_word() => {
                self.tally.is_most() || (main.tally.is_most() && Case::of(self.lines[0].1) == Case::of(main.lines[0].1))
            }
            Place::Above => (self.tally.is_most() && self.tally.all > 1) || (is_long && self.tally.found > 0),
            Place::Below => {
                let case = Case::of(main.lines[main.lines.len() - 1].1);
                let is_prose = |&(index, text): &(usize, &str)| {
                    text == fragments[index].text
                        && text.contains(' ')
                        && Case::of(text) != case
                        && entries(text).len() == 1
                };
                is_main || is_double_spaced || self.tally.found * 3 > self.tally.all || !self.lines.iter().all(is_prose)
            }
        }
    }

    /// The first line of a list above the grid, if it is not in the grid and its case sets it apart.
    fn title_on_top(&self, clues: &Clues) -> Option<(usize, &'a str)> {
        let (&(index, first), rest) = self.lines.split_first()?;
        let is_set_apart = rest.iter().all(|(_, text)| Case::of(text) != Case::of(first));
        let is_many = rest.len() > 1 || rest.first().is_some_and(|(_, text)| clues.tally(text).all > 2);
        let is_title =
            self.place == Place::Above && !self.is_headed && is_many && is_set_apart && !clues.has_most(first);
        is_title.then_some((index, first))
    }
}

/// Where a table's heading says so, or most lines are a word in the grid and then its clue, every line is.
fn strip_clues<'a>(fragments: &[Fragment<'a>], roles: &mut [Role<'a>], paragraph: Range<usize>, clues: &Clues) {
    let parted = |index: usize| {
        let text = without_bullet(fragments[index].text).0;
        match roles[index] {
            Role::ListHeading | Role::KeyHeading | Role::Answers(_) | Role::Located(_) | Role::Count(_) => None,
            Role::Word(word) if word == fragments[index].text || verbatim(fragments[index].text).is_some() => None,
            _ => labelled(text).or_else(|| match entries(text)[..] {
                [word, clue, ..] => Some((word, clue)),
                _ => None,
            }),
        }
    };
    let is_clued = |&index: &usize| {
        parted(index).is_some_and(|(word, clue)| {
            let is_marked = matches!(roles[index], Role::Word(_));
            is_marked || (clue.matches(' ').count() > 1 && clues.has(word) && !clues.has_most(clue))
        })
    };
    if let [words, remarks, ..] = entries(fragments[paragraph.start].text)[..]
        && vocabulary::names_list(words)
        && vocabulary::names_remarks(remarks)
        && !(clues.has(words) && clues.has(remarks))
    {
        roles[paragraph.start] = Role::ListHeading;
        for index in paragraph.skip(1) {
            roles[index] = entries(fragments[index].text).first().map_or(Role::Aside, |word| Role::Word(word));
        }
    } else if paragraph.len() > 1 && paragraph.clone().filter(is_clued).count() * 2 >= paragraph.len().max(3) {
        let heads: Vec<_> = paragraph.filter_map(|index| Some((index, parted(index)?.0))).collect();
        heads.into_iter().for_each(|(index, word)| roles[index] = Role::Word(word));
    }
}

/// Takes out a column that says the same of several words, such as their kind, and gives what it says.
pub(super) fn strip_remarks<'a>(roles: &mut [Role<'a>], clues: &Clues) -> Vec<&'a str> {
    let last_of_several = |role: &Role<'a>| match *role {
        Role::Entries(text) => entries(text).into_iter().skip(1).last().filter(|last| text.ends_with(last)),
        _ => None,
    };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    roles.iter().filter_map(last_of_several).for_each(|last| *counts.entry(last).or_default() += 1);
    counts.retain(|last, count| *count > 2 && last.len() > 1 && !clues.has(last));
    for role in roles.iter_mut().filter(|_| !counts.is_empty()) {
        let remark = last_of_several(role).filter(|last| counts.contains_key(last));
        match (*role, remark) {
            (Role::Entries(text), Some(remark)) => {
                *role = Role::Entries(text[..text.len() - remark.len()].trim_end_matches([' ', '\t', ',', ';', '|']));
            }
            (Role::Word(word), _)
                if counts.contains_key(word) || (vocabulary::names_remarks(word) && !clues.has(word)) =>
            {
                *role = Role::Aside;
            }
            _ => {}
        }
    }
    counts.into_keys().collect()
}
