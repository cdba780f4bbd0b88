//! Makes a title and a word list of the phrases around a grid.
//!
//! Position and type size say where the list is; [`parse::word_list`] then says which of that text is words. A word
//! that is not in the grid is kept if it stands among those that are, since finding it is the point of a proof.

use kurbo::Rect;

use super::text::{self, Span, alike, median};
use crate::search::turn_up;
use crate::{Grid, parse};

/// Shorter words turn up in any grid by chance.
pub(super) const TELLING_LETTERS: usize = 4;
/// No page of a puzzle has more; a page that has is not searched through.
const MOST_PHRASES: usize = 4000;

/// The runs of letters and digits in a text, but for numbering.
pub(super) fn terms(text: &str) -> Vec<&str> {
    let is_gap = |c: char| c.is_whitespace() || (c.is_ascii_punctuation() && !matches!(c, '\'' | '-'));
    let terms = text.split(is_gap).map(|term| term.trim_matches(|c: char| !c.is_alphanumeric()));
    terms.filter(|term| term.contains(char::is_alphabetic) || term.len() > 2).collect()
}

/// How many of the words lie in the grid.
pub(super) fn count_found(words: &[String], grid: &Grid) -> usize {
    turn_up(grid, &words.iter().map(String::as_str).collect::<Vec<_>>()).into_iter().filter(|&found| found).count()
}

/// What [`weigh`] says of each phrase.
pub(super) fn evidence(phrases: &[&Span], grid: &Grid) -> Vec<usize> {
    weigh(&phrases.iter().map(|phrase| phrase.text.as_str()).collect::<Vec<_>>(), grid)
}

/// For each text, how many of its letters turn up in the grid, if it reads as entries of a list; else 0.
pub(super) fn weigh(texts: &[&str], grid: &Grid) -> Vec<usize> {
    let phrases = texts.iter().map(|&text| (text, terms(text)));
    let phrases: Vec<(&str, String, Vec<&str>)> = phrases.map(|(text, terms)| (text, terms.concat(), terms)).collect();
    let sought = phrases.iter().flat_map(|(_, whole, terms)| terms.iter().copied().chain([whole.as_str()]));
    let mut found = turn_up(grid, &sought.take(4 * MOST_PHRASES).collect::<Vec<_>>()).into_iter();
    let letters = |term: &str| term.chars().count();
    let weight = |(text, whole, terms): &(&str, String, Vec<&str>)| {
        let present: Vec<&str> = terms.iter().copied().filter(|_| found.next().unwrap_or(false)).collect();
        let is_whole = found.next().unwrap_or(false) && letters(whole) >= 2;
        let in_grid: usize = present.iter().map(|term| letters(term)).filter(|&length| length > 2).sum();
        let is_defined = |term: &&str| {
            let after = text.split_once(term).map_or("", |(_, after)| after.trim_start());
            Some(term) == terms.first() && letters(term) > 2 && after.starts_with([':', '-', '–', '—', '(', '='])
        };
        if is_whole {
            letters(whole)
        } else if in_grid * 2 >= letters(whole) || present.first().is_some_and(is_defined) {
            in_grid
        } else {
            0
        }
    };
    phrases.iter().map(weight).collect()
}

/// The distance between the nearest points of two areas.
pub(super) fn distance(a: Rect, b: Rect) -> f64 {
    ((a.x0 - b.x1).max(b.x0 - a.x1).max(0.0)).hypot((a.y0 - b.y1).max(b.y0 - a.y1).max(0.0))
}

/// Takes the title out of the phrases: the largest text over the grid, with no other grid in between.
pub(super) fn take_title(phrases: &mut Vec<Span>, area: Rect, grid: &Grid, others: &[Rect]) -> Option<String> {
    let is_over = |phrase: &Span| {
        let is_nearer = |other: &Rect| {
            other.y1 > phrase.area.y1 && distance(*other, phrase.area) + 1.0 < distance(area, phrase.area)
        };
        phrase.area.y1 < area.y0 && !others.iter().any(is_nearer)
    };
    let is_blank_to_fill = |text: &str| text.contains("__") || text.ends_with(':');
    let may_be_title = |phrase: &&Span| {
        is_over(phrase) && phrase.text.contains(char::is_alphabetic) && !is_blank_to_fill(&phrase.text)
    };
    let candidates: Vec<&Span> = phrases.iter().filter(may_be_title).collect();
    let largest = candidates.iter().map(|phrase| phrase.size).fold(0.0, f64::max);
    let body = median(phrases.iter().map(|phrase| phrase.size))?;
    let largest_ones = candidates.iter().copied().filter(|phrase| alike(phrase.size, largest, 0.03));

    let mut chosen: Vec<&Span> = Vec::new();
    if largest > 1.1 * body {
        // The nearest line, and those that run on into it.
        for phrase in largest_ones.rev() {
            let joins = |last: &&Span| distance(last.area, phrase.area) < largest;
            if chosen.last().is_none_or(joins) {
                chosen.push(phrase);
            }
        }
        chosen.reverse();
    } else {
        // In type of one size, a title is a short line of its own that is neither a sentence nor a listed word.
        let is_alone = |phrase: &Span| {
            phrases.iter().filter(|other| (other.area.y1 - phrase.area.y1).abs() < phrase.size / 2.0).count() == 1
        };
        let is_heading = |phrase: &&Span| {
            let is_sentence = terms(&phrase.text).len() > 6 || phrase.text.ends_with('.');
            share_a_column(phrase.area, area) && largest > 0.9 * body && is_alone(phrase) && !is_sentence
        };
        let listed = evidence(&candidates, grid).into_iter().zip(&candidates).filter(|&(letters, _)| letters > 0);
        let listed: Vec<Rect> = listed.map(|(_, phrase)| phrase.area).collect();
        let is_in_list = |phrase: &&Span| listed.iter().any(|&word| distance(word, phrase.area) < phrase.size);
        chosen.extend(largest_ones.take(3).find(is_heading).filter(|phrase| !is_in_list(phrase)));
    }
    let title = chosen.iter().map(|phrase| phrase.text.as_str()).collect::<Vec<_>>().join(" ");
    let taken: Vec<Rect> = chosen.iter().map(|phrase| phrase.area).collect();
    phrases.retain(|phrase| !taken.contains(&phrase.area));
    (!title.is_empty()).then_some(title)
}

/// The word list among these phrases.
pub(super) fn list(phrases: &[&Span], grid: &Grid) -> Vec<String> {
    let answers: Vec<f64> =
        phrases.iter().filter(|phrase| is_answer(&phrase.text)).map(|phrase| phrase.area.y1).collect();
    let is_among_answers = |phrase: &Span| answers.iter().any(|&baseline| (baseline - phrase.area.y1).abs() < 0.5);
    let worded = phrases.iter().copied().filter(|phrase| !terms(&phrase.text).is_empty() && !is_among_answers(phrase));
    let phrases: Vec<&Span> = worded.take(MOST_PHRASES).collect();
    let (phrases, evidence) = without_prose_beside(&phrases, &evidence(&phrases, grid));
    let text = in_reading_order(list_block(&phrases, &evidence));
    parse::word_list(&text.replace(char::REPLACEMENT_CHARACTER, ""), grid).unwrap_or_default().words
}

/// Whether a text gives a word with its place, as in `CAT (3, 4) SE`.
fn is_answer(text: &str) -> bool {
    let is_place =
        |inside: &str| inside.split(',').take(2).filter(|part| part.trim().parse::<u16>().is_ok()).count() == 2;
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|term| term.chars().count() > 2);
    has_word && text.split(['(', ')', '[', ']']).skip(1).any(is_place)
}

/// Leaves out a column of sentences that stands beside the list, with its short lines, which would pass for words.
fn without_prose_beside<'a>(phrases: &[&'a Span], evidence: &[usize]) -> (Vec<&'a Span>, Vec<usize>) {
    let weighed = || phrases.iter().copied().zip(evidence.iter().copied());
    let listed: Vec<Rect> = weighed().filter(|hit| hit.1 >= TELLING_LETTERS).map(|hit| hit.0.area).collect();
    let is_beside = |phrase: &Span| !listed.is_empty() && !listed.iter().any(|&word| share_a_column(word, phrase.area));
    let is_sentence = |phrase: &&Span| terms(&phrase.text).len() > 3 && is_beside(phrase);
    let sentences: Vec<&Span> = phrases.iter().copied().filter(is_sentence).collect();
    let is_prose = |phrase: &Span| {
        is_beside(phrase) && sentences.iter().filter(|line| share_a_column(line.area, phrase.area)).nth(1).is_some()
    };
    weighed().filter(|(phrase, _)| !is_prose(phrase)).unzip()
}

fn share_a_column(a: Rect, b: Rect) -> bool {
    a.x0 < b.x1 && b.x0 < a.x1
}

/// The phrases that turn up, and those in the same type that adjoin them.
fn list_block(phrases: &[&Span], evidence: &[usize]) -> Vec<Span> {
    let hits: Vec<usize> = (0..phrases.len()).filter(|&index| evidence[index] > 0).collect();
    let Some(size) = median(hits.iter().flat_map(|&hit| std::iter::repeat_n(phrases[hit].size, evidence[hit]))) else {
        return list_like(phrases);
    };
    let in_list_type = |&index: &usize| alike(phrases[index].size, size, 0.12);
    let has_one_type = hits.iter().copied().filter(in_list_type).count() * 3 >= hits.len() * 2;
    let mut block: Vec<usize> = hits.into_iter().filter(|hit| !has_one_type || in_list_type(hit)).collect();

    let drop = |from: usize, to: usize| phrases[to].area.y1 - phrases[from].area.y1;
    let next_below =
        |&from: &usize| block.iter().map(|&to| drop(from, to)).filter(|&by| by > size / 2.0).reduce(f64::min);
    let reach = (1.3 * median(block.iter().filter_map(next_below)).unwrap_or(0.0)).max(1.7 * size);
    let mut rest: Vec<usize> = (0..phrases.len()).filter(|index| !block.contains(index)).collect();
    let mut reached = 0;
    while let Some(&member) = block.get(reached) {
        let adjoins = |other: &mut usize| drop(member, *other).abs() <= reach && (!has_one_type || in_list_type(other));
        block.extend(rest.extract_if(.., adjoins));
        reached += 1;
    }
    block.into_iter().map(|index| phrases[index].clone()).collect()
}

/// The phrases that look like a list, for a puzzle whose words wind or wrap, and so do not turn up.
fn list_like(phrases: &[&Span]) -> Vec<Span> {
    let is_entry = |phrase: &Span| terms(&phrase.text).len() <= 3 && !phrase.text.contains([':', '©', '/']);
    let entries: Vec<&Span> = phrases.iter().copied().filter(|phrase| is_entry(phrase)).collect();
    let company = |phrase: &Span, reach: f64| {
        let is_near = |other: &&&Span| (other.area.y1 - phrase.area.y1).abs() < reach * phrase.size;
        entries.iter().filter(|other| alike(other.size, phrase.size, 0.02)).filter(is_near).count()
    };
    let is_run = |phrase: &Span| phrase.text.matches(',').count() * 2 > terms(&phrase.text).len().max(3);
    let is_listed = |phrase: &&Span| is_run(phrase) || (is_entry(phrase) && company(phrase, 5.0) >= 3);
    phrases.iter().copied().filter(is_listed).cloned().collect()
}

/// Column by column, where gaps run down the whole block; within a column line by line, with tabs between phrases.
fn in_reading_order(mut phrases: Vec<Span>) -> String {
    phrases.sort_by(|a, b| a.area.x0.total_cmp(&b.area.x0));
    let mut columns: Vec<Vec<Span>> = Vec::new();
    let mut right = f64::NEG_INFINITY;
    for phrase in phrases {
        let edge = right;
        right = right.max(phrase.area.x1);
        match columns.last_mut() {
            Some(column) if phrase.area.x0 <= edge + phrase.size => column.push(phrase),
            _ => columns.push(vec![phrase]),
        }
    }
    let line = |line: Vec<Span>| line.into_iter().map(|phrase| phrase.text).collect::<Vec<_>>().join("\t") + "\n";
    columns.into_iter().flat_map(text::lines).map(line).collect()
}
