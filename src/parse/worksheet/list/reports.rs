//! Finds a program's report, which goes through the list again in its own words: `OTTER gevonden op rij 2, kolom 7`.
//!
//! It is known in any language by its run of lines, each of which names a word that is listed above and says more.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::context::Context;
use super::entry::{is_bare, without_bullet};
use super::{Part, Role};
use crate::parse::letters::letter_count;
use crate::parse::worksheet::evidence::{CHANCE_LETTERS, is_substantial, spelling, words};
use crate::parse::worksheet::vocabulary::{Wording, is_of_place};

/// Fewer lines may name listed words by chance, as clues do.
const FEWEST_LINES: usize = 3;
/// A longer text is a list and no more, and is not worth the search.
const MOST_FRAGMENTS: usize = 5000;

/// A line that names a word which is listed above it, and no other word of the grid.
struct Mention {
    parts: Range<usize>,
    word: String,
    says_more: bool,
}

/// Makes answers of the parts of every report.
pub(super) fn set_apart(parts: &mut [Part], all: &Context) {
    let is_plain_word = |part: &&Part| is_bare(&part.source.piece.text);
    if parts.len() > MOST_FRAGMENTS || parts.len() - parts.iter().filter(is_plain_word).count() < FEWEST_LINES {
        return;
    }
    let mut listed = HashSet::default();
    let mut mentions = Vec::new();
    for line in &all.layout.lines {
        match mention(line.clone(), parts, &listed, all) {
            Some(mention) => mentions.push(mention),
            None => {
                let entries = parts[line.clone()].iter().filter(|part| part.role == Role::Entry);
                listed.extend(entries.flat_map(|part| words(part.text)).filter(|word| is_telling(word)).map(spelling));
            }
        }
    }
    for run in mentions.chunk_by(|line, next| line.parts.end == next.parts.start).filter(|run| is_report(run)) {
        make_answers(&mut parts[run[0].parts.start..run[run.len() - 1].parts.end], &listed);
    }
}

fn is_telling(word: &str) -> bool {
    is_substantial(word) && !Wording::of(word).has_common_word()
}

fn mention(line: Range<usize>, parts: &[Part], listed: &HashSet<String>, all: &Context) -> Option<Mention> {
    let is_listed = |text: &&str| listed.contains(&spelling(text));
    let word = parts[line.clone()].iter().flat_map(|part| words(part.text)).find(is_listed)?;
    let is_new_word = |text: &str| {
        let is_beyond_chance =
            all.lookup.has(text) && letter_count(text) >= all.lookup.telling_length.max(CHANCE_LETTERS);
        is_beyond_chance && !is_of_place(text) && !words(text).all(|word| is_listed(&word) || !is_telling(word))
    };
    let has_new_word = |part: &Part| is_new_word(part.text) || words(part.text).any(is_new_word);
    let says_more = |part: &Part| !words(without_bullet(&part.source.piece.text).0).all(|word| is_listed(&word));
    let of_line = &parts[line.clone()];
    let mention = Mention { parts: line, word: spelling(word), says_more: of_line.iter().any(says_more) };
    (!of_line.iter().any(has_new_word)).then_some(mention)
}

fn is_report(run: &[Mention]) -> bool {
    let named: HashSet<&str> = run.iter().filter(|line| line.says_more).map(|line| &*line.word).collect();
    named.len() >= FEWEST_LINES && named.len() * 2 > run.len()
}

/// A word that stands by itself, and is said only once, may be an absent entry beside the report. It keeps its role.
fn make_answers(report: &mut [Part], listed: &HashSet<String>) {
    let mut times: HashMap<&str, usize> = HashMap::default();
    report.iter().for_each(|part| *times.entry(part.text).or_default() += 1);
    for part in report {
        let is_word = is_bare(part.text) && is_telling(part.text) && !is_of_place(part.text);
        let may_be_new_entry = is_word && times[part.text] == 1 && !listed.contains(&spelling(part.text));
        if !may_be_new_entry && matches!(part.role, Role::Entry | Role::Other | Role::Remark | Role::Prose) {
            part.role = Role::Answer;
        }
    }
}
