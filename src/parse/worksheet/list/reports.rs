//! Finds a program's report, which goes through the list again in its own words: `OTTER gevonden op rij 2, kolom 7`.
//!
//! It is known in any language by its run of lines, which each name a word that is listed above, and give its place.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::context::Context;
use super::entry::{is_bare, without_bullet};
use super::fragment::{Form, Fragment};
use super::{Part, Role};
use crate::parse::letters::letter_count;
use crate::parse::worksheet::evidence::{CHANCE_LETTERS, is_substantial, spelling, words};
use crate::parse::worksheet::vocabulary::{Wording, is_negation, is_of_place, is_verdict};

/// Fewer lines may name listed words by chance, as clues do.
const FEWEST_LINES: usize = 3;
/// A longer text is a list and no more, and is not worth the search.
const MOST_FRAGMENTS: usize = 5000;

/// A line that names a word which is listed above it, and adds none.
struct Mention {
    parts: Range<usize>,
    word: String,
}

/// The spellings of the words that are listed so far.
#[derive(Default)]
struct Listed(HashSet<String>);

impl Listed {
    fn add(&mut self, line: &[Part]) {
        let entries = line.iter().filter(|part| part.role == Role::Entry);
        self.0.extend(entries.flat_map(|part| words(part.text)).filter(|word| could_be_word(word)).map(spelling));
    }

    fn has(&self, word: &str) -> bool {
        self.0.contains(&spelling(word))
    }

    /// A lone letter may be a direction or a column.
    fn has_all_of(&self, text: &str) -> bool {
        words(text).all(|word| letter_count(word) == 1 || self.has(word))
    }
}

/// Makes answers of the parts of every report.
pub(super) fn set_apart(parts: &mut [Part], all: &Context) {
    let lines = &all.layout.lines;
    if parts.len() > MOST_FRAGMENTS
        || lines.iter().filter(|&line| has_place(&parts[line.clone()])).count() < FEWEST_LINES
    {
        return;
    }
    let (mut listed, mut mentions) = (Listed::default(), Vec::new());
    for line in lines {
        let named = parts[line.clone()].iter().flat_map(|part| words(part.text)).find(|word| listed.has(word));
        match named.filter(|_| !line.clone().any(|fragment| adds_word(fragment, &listed, all))) {
            Some(word) => mentions.push(Mention { parts: line.clone(), word: spelling(word) }),
            None => listed.add(&parts[line.clone()]),
        }
    }
    for run in mentions.chunk_by(|line, next| line.parts.end == next.parts.start) {
        let placed = run.iter().filter(|line| has_place(&parts[line.parts.clone()]));
        let different = placed.map(|line| &line.word).collect::<HashSet<_>>().len();
        if different >= FEWEST_LINES && different * 2 > run.len() {
            make_answers(&mut parts[run[0].parts.start..run[run.len() - 1].parts.end], &listed);
        }
    }
}

/// Whether one verdict, such as `yes`, is given more often than a word would be.
pub(super) fn has_verdicts(fragments: &[Fragment]) -> bool {
    /// In bytes: `Not found!`
    const LONGEST: usize = 10;
    /// A word to find may stand in the list and in the key.
    const TIMES_OF_A_WORD: usize = 2;
    let verdicts = fragments
        .iter()
        .filter(|it| it.form != Form::Located)
        .map(|it| it.text)
        .filter(|text| text.len() <= LONGEST && is_verdict(text));
    let mut verdicts: Vec<&str> = verdicts.collect();
    verdicts.sort_unstable();
    verdicts.chunk_by(PartialEq::eq).any(|alike| alike.len() > TIMES_OF_A_WORD)
}

/// Where a report is the only list, its sentences that may name an absent word: `Could not find emu`.
pub(super) fn unread_misses(parts: &[Part], all: &Context) -> Vec<usize> {
    let block_of = |part: usize| all.layout.block_of[all.fragments[part].source];
    let is_reported = |&part: &usize| parts[part].role == Role::Entry && all.fragments[part].form == Form::Located;
    let reports: HashSet<usize> = (0..parts.len()).filter(is_reported).map(block_of).collect();
    let is_miss = |&part: &usize| {
        matches!(parts[part].role, Role::Prose | Role::Other)
            && reports.contains(&block_of(part))
            && words(parts[part].text).any(is_negation)
            && !is_verdict(parts[part].text)
    };
    (0..parts.len()).filter(is_miss).collect()
}

fn could_be_word(word: &str) -> bool {
    is_substantial(word) && !Wording::of(word).has_common_word()
}

/// Whether a line has two numbers, as a row and a column are.
fn has_place(line: &[Part]) -> bool {
    let pieces = line.chunk_by(|a, b| std::ptr::eq(a.source.piece, b.source.piece)).map(|parts| parts[0].source.piece);
    let numbers = |text: &str| text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count();
    // One number before a word is its numbering.
    let is_numbered_word = |text: &str| numbers(text) == 1 && without_bullet(text).1;
    pieces.filter(|piece| !is_numbered_word(&piece.text)).map(|piece| numbers(&piece.text)).sum::<usize>() > 1
}

/// Whether a fragment has an entry that is not yet listed, and that no report would have by chance.
fn adds_word(fragment: usize, listed: &Listed, all: &Context) -> bool {
    let (it, fewest) = (&all.fragments[fragment], all.lookup.telling_length.max(CHANCE_LETTERS));
    let is_new = |text: &str| {
        all.lookup.has(text) && letter_count(text) >= fewest && !is_of_place(text) && !listed.has_all_of(text)
    };
    it.form == Form::Backquoted || is_new(it.text) || words(it.text).filter(|word| could_be_word(word)).any(is_new)
}

/// A word that stands by itself, and is said only once, may be an absent entry beside the report. It keeps its role.
fn make_answers(report: &mut [Part], listed: &Listed) {
    let mut times: HashMap<&str, usize> = HashMap::default();
    report.iter().for_each(|part| *times.entry(part.text).or_default() += 1);
    for part in report {
        let is_word = is_bare(part.text) && could_be_word(part.text) && !is_of_place(part.text);
        let may_be_new_entry = is_word && times[part.text] == 1 && !listed.has(part.text);
        if !may_be_new_entry && matches!(part.role, Role::Entry | Role::Other | Role::Remark | Role::Prose) {
            part.make_answer("is in a report of where the words lie");
        }
    }
}
