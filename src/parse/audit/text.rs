//! The audit of the text around a grid: what was left off the list, and what was put on it.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::outliers;
use crate::parse::letters::{Case, length, letter_count};
use crate::parse::note::{ListNote, Note, NoteKind};
use crate::parse::page::Page;
use crate::parse::worksheet::blocks::WIDEST_PRINTED_SPACE;
use crate::parse::worksheet::evidence::{
    CHANCE_BYTES, CHANCE_LETTERS, SAMPLE_WORDS, Tally, has_even_case, is_substantial, lies_in, spelling,
    telling_length, telling_length_among_many, words,
};
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::list::entry::{is_bare, without_bullet};
use crate::parse::worksheet::list::sentences::has_sentence_end;
use crate::parse::worksheet::list::{Listing, Part, Role, Text};
use crate::parse::worksheet::vocabulary::is_of_place;
use crate::search::is_clue;
use crate::{Grid, limits};

/// A part that was left out by no more weight than this might have been a word.
const NEAR_TIE: i32 = 2;
/// A word that is set as the list's words are leads by more than this.
const WEAK_LEAD: i32 = 3;
/// Text with so many words of the grid may hold a list, whatever it was taken for.
const WORDS_OF_A_LIST: usize = 3;
/// A list of no more entries may be the parts of a header or a footer.
const MOST_IN_FOOTER: usize = 5;
/// More notes than this on one list would not be read.
const MOST_NOTES: usize = 5;

pub(in crate::parse) fn notes(listing: &Listing, grid: &Grid, pages: &[Page]) -> Vec<Note> {
    let telling_length = telling_length(grid);
    let named: LazyCell<HashSet<String>, _> = LazyCell::new(|| {
        let texts = listing.words.iter().map(String::as_str).chain(listing.title);
        texts.flat_map(|text| words(text).chain([text])).map(str::to_lowercase).collect()
    });
    let is_listed = |text: &str| named.contains(&text.to_lowercase());
    let is_heading_of_listed_words = |part: &Part| part.wording.is_heading() && words(part.text).all(is_listed);
    let among_many = telling_length_among_many(grid);
    let hidden_word =
        |part: &Part| part.found_word.filter(|word| length(word) >= among_many && !is_listed(word)).map(String::from);
    let is_found_beyond_chance = |part: &Part| {
        let fewest = match part.role {
            // A site's menu has many words too.
            _ if part.source.piece.style.is_furniture => CHANCE_LETTERS + 1,
            // A known heading of three letters is likelier to lie there by chance than to be a word.
            Role::Heading if part.wording.is_heading() => CHANCE_LETTERS,
            _ => 0,
        };
        let is_telling_label = part.is_found_label && !part.wording.is_known() && letter_count(part.text) >= among_many;
        is_telling_label
            || (part.is_found_instead && is_substantial(part.text))
            || (part.is_found && letter_count(part.text) >= telling_length.max(fewest))
    };
    let is_near_tie = |part: &Part| {
        let is_repeat = || (part.is_found && is_listed(part.text)) || listing.title == Some(part.text);
        let is_count = || part.text.parse() == Ok(listing.words.len());
        let is_instruction = part.role == Role::Prose && !part.is_in_list && part.wording.instruction_words > 0;
        part.lead() >= -NEAR_TIE && !is_repeat() && !is_count() && !is_instruction
    };
    let has_list = listing.parts.iter().any(|part| part.role == Role::Entry && part.is_in_list);
    let doubt = |index: usize, part: &Part| match part.role {
        Role::Entry if !part.is_found => doubt_of_absent(part),
        Role::Entry if part.has_stray_symbol && is_listed(part.text) => Some(ListNote::UnlikeList(part.text.into())),
        Role::Entry if has_list && !part.is_in_list && part.lead() <= WEAK_LEAD => {
            Some(ListNote::FoundApart(part.text.into()))
        }
        Role::Entry if may_end_input(index, listing) => Some(ListNote::MayEndInput(part.text.into())),
        Role::Entry | Role::Continuation | Role::Title | Role::Answer => None,
        Role::Furniture if is_name_to_fill_in(part) => None,
        _ if is_found_beyond_chance(part) && !is_listed(part.text) && !is_heading_of_listed_words(part) => {
            Some(ListNote::FoundButLeftOut(part.text.into()))
        }
        _ if is_near_tie(part) || is_gap_in_list(part) || part.is_doubtful_heading => {
            Some(ListNote::LeftOut(part.text.into()))
        }
        Role::Other if part.is_past_list && !is_listed(part.text) => Some(ListNote::LeftOut(part.text.into())),
        _ if is_unknown_word(part) && goes_on_from_entry(index, &listing.parts) => {
            Some(ListNote::LeftOut(part.text.into()))
        }
        Role::Prose | Role::Other if !part.source.is_by_key => hidden_word(part).map(ListNote::FoundButLeftOut),
        _ if listing.words.is_empty() && has_quoted_word(part, telling_length) => {
            part.found_word.map(|word| ListNote::FoundButLeftOut(word.into()))
        }
        _ if part.found_word_count >= WORDS_OF_A_LIST => hidden_word(part).map(ListNote::FoundButLeftOut),
        _ => None,
    };
    let doubts = listing.parts.iter().enumerate().filter_map(|(index, part)| Some((part, doubt(index, part)?.into())));
    let headed = outliers::under_other_headings(&listing.parts, telling_length).into_iter();
    let unnoted = headed.filter(|&(index, _)| doubt(index, &listing.parts[index]).is_none());
    let doubts = doubts.chain(unnoted.map(|(index, note)| (&listing.parts[index], note.into())));
    let of_reader = listing.notes.iter().map(|(part, kind)| (&listing.parts[*part], kind.clone()));
    let place = |text: &Text, kind| Note { origin: pages[text.page].origin.clone(), line: text.piece.line, kind };
    let of_reader = of_reader.chain(decorated_words(listing, grid)).chain(repeated_rows(listing, grid));
    let of_parts = of_reader
        .chain(unfounded_list(listing, grid))
        .chain(unread_list(listing))
        .chain(doubled_list(listing))
        .chain(absent_section(listing))
        .chain(doubts.take(100 * MOST_NOTES));
    let mut notes: Vec<Note> = of_parts.map(|(part, kind)| place(&part.source, kind)).collect();
    for text in listing.unowned.iter().take(SAMPLE_WORDS) {
        let word = without_bullet(&text.piece.text).0;
        // A key's table is headed ROW, and that lies in many a grid.
        let fewest = if is_of_place(word) { among_many } else { telling_length };
        if letter_count(word) >= fewest && !is_listed(word) && lies_in(grid, word) {
            notes.push(place(text, ListNote::FoundButLeftOut(word.into()).into()));
        }
    }
    // Any other note on the list has already sent the user to look at it.
    if let Some(part) = notes.is_empty().then(|| outliers::absent_lines(listing)).flatten() {
        notes.push(place(&part.source, ListNote::AbsentLine(part.text.into()).into()));
    }
    readable(notes)
}

/// The notes without repeats, and with only the first few on the list. A picture's notes each name a word that may be
/// misread, so none of those is left out.
fn readable(mut notes: Vec<Note>) -> Vec<Note> {
    notes.dedup();
    let (mut kept, mut of_list) = (Vec::new(), 0);
    for note in notes {
        if !matches!(note.kind, NoteKind::List(_)) {
            kept.push(note);
        } else if !kept.contains(&note) {
            of_list += 1;
            kept.extend((of_list <= MOST_NOTES).then_some(note));
        }
    }
    kept.extend((of_list > MOST_NOTES).then(|| Note::on_file(ListNote::MoreDoubts)));
    kept
}

/// Whether an entry is an END on the list's last line, and so short that it may lie in the grid by chance.
fn may_end_input(index: usize, listing: &Listing) -> bool {
    let (before, [part, after @ ..]) = listing.parts.split_at(index) else { return false };
    let is_alone = || before.last().is_none_or(|other| other.source.piece.line != part.source.piece.line);
    part.wording.names_end()
        && part.text == part.source.piece.text
        && part.text.len() <= CHANCE_BYTES
        && is_alone()
        && !after.iter().any(|other| other.role == Role::Entry)
}

/// `Name ______`, over the puzzle. NAME is short enough to lie in many a grid.
fn is_name_to_fill_in(part: &Part) -> bool {
    part.wording.is_form() && part.source.piece.text.contains("__") && !part.is_in_list
}

/// Whether a part has a word of the grid in quotes, as source code has its list.
fn has_quoted_word(part: &Part, telling_length: usize) -> bool {
    let is_quoted = |word: &str| part.text.split(['"', '\'']).skip(1).any(|quoted| quoted == word);
    part.found_word.is_some_and(|word| length(word) >= telling_length && is_quoted(word))
}

/// Whether words that are shown in the midst of the list were taken for something that has no place there.
fn is_gap_in_list(part: &Part) -> bool {
    let style = part.source.piece.style;
    let is_set_aside = style.is_hidden || style.is_furniture;
    part.is_amid_list && part.role == Role::Furniture && !is_set_aside && words(part.text).any(is_word)
}

/// Whether a part is a word or two that no sign explains. Only in a document or a PDF does its type tell more.
fn is_unknown_word(part: &Part) -> bool {
    let piece = part.source.piece;
    let has_exact_type = piece.style.size.is_some() && !piece.is_pictured();
    let is_word_or_two = part.text.splitn(2, ' ').all(|word| is_bare(word) && is_word(word));
    part.role == Role::Other && has_exact_type && is_word_or_two && !part.wording.is_known()
}

/// Whether a part follows an entry in its case, and either stands before another, as a word that was shrunk to fit
/// does, or is set as that entry is, close by or on the next page.
fn goes_on_from_entry(index: usize, parts: &[Part]) -> bool {
    let part = &parts[index];
    let is_like = |other: &&Part| other.role == Role::Entry && Case::of(other.text) == Case::of(part.text);
    let Some(entry) = parts[..index].last().filter(is_like) else { return false };
    let (own, its) = (part.source.piece, entry.source.piece);
    let is_close = vertical_gap(own.area, its.area) <= WIDEST_PRINTED_SPACE * own.area.height();
    parts.get(index + 1).filter(is_like).is_some()
        || (own.is_set_as(its) && (is_close || part.source.page != entry.source.page))
}

fn is_word(text: &str) -> bool {
    is_substantial(text) && text.contains(char::is_alphabetic)
}

/// Entries that are not in the grid, but each hold a word that is, and outnumber those that are: `OTTER 5`,
/// `FIND HERON`.
fn decorated_words<'a>(listing: &'a Listing, grid: &Grid) -> Option<(&'a Part<'a>, NoteKind)> {
    let sample = &listing.words[..listing.words.len().min(SAMPLE_WORDS)];
    // A longer entry may be a clue that names a word, unless others are worded just like it.
    let may_be_decorated =
        |entry: &&String| !is_bare(entry) && !is_clue(entry) && (words(entry).count() <= 2 || has_twin(entry, sample));
    let entries: Vec<&String> = sample.iter().filter(may_be_decorated).collect();
    if entries.len() <= 1 {
        return None;
    }
    let decorated: Vec<(&String, &str)> =
        entries.into_iter().filter_map(|entry| Some((entry, found_part(entry, grid)?))).collect();
    let different: HashSet<&str> = decorated.iter().map(|&(_, word)| word).collect();
    let outnumber_found = || different.len() > Tally::of(grid, sample).found;
    let &(entry, word) = decorated.first().filter(|_| different.len() > 1 && outnumber_found())?;
    let part = listing.parts.iter().find(|part| part.text.contains(entry))?;
    Some((part, ListNote::DecoratedWords { entry: entry.clone(), word: word.into() }.into()))
}

/// Whether another entry differs from this in only one of its words.
fn has_twin(entry: &str, entries: &[String]) -> bool {
    let is_twin = |other: &String| {
        let different = words(entry).zip(words(other)).filter(|(own, its)| own != its);
        words(entry).count() == words(other).count() && different.count() == 1
    };
    entries.iter().any(is_twin)
}

/// The run of letters of an entry that lies in the grid, if the whole does not.
fn found_part<'a>(entry: &'a str, grid: &Grid) -> Option<&'a str> {
    let mut runs = entry.split(|character: char| !character.is_alphabetic()).filter(|run| is_substantial(run));
    runs.find(|run| lies_in(grid, run)).filter(|_| !lies_in(grid, entry))
}

/// A list that is only a guess: it has no heading, at most one short word in the grid, and other text around it. A
/// list alone with its grid is one of paths, and hundreds of like words need no heading.
fn unfounded_list<'a>(listing: &'a Listing, grid: &Grid) -> Option<(&'a Part<'a>, NoteKind)> {
    let first = listing.parts.iter().find(|part| part.role == Role::Entry)?;
    let mut found = listing.parts.iter().filter(|part| part.role == Role::Entry && part.is_found);
    let (only_found, has_more) = (found.next(), found.next().is_some());
    let may_be_chance = |part: &Part| letter_count(part.text) <= CHANCE_LETTERS && listing.words.len() > 1;
    if has_more || !only_found.is_none_or(may_be_chance) {
        return None;
    }
    let speaks_for_list = |part: &Part| !matches!(part.role, Role::Entry | Role::Prose) && part.wording.names_list();
    let is_other_text = |part: &Part| match part.role {
        Role::Heading | Role::Prose | Role::Other => true,
        Role::Title | Role::Furniture => listing.words.len() <= MOST_IN_FOOTER,
        _ => false,
    };
    // In a picture, the words under a heading may not have been made out at all.
    let is_pictured = first.source.piece.is_pictured();
    let is_spoken_for = !listing.unweighed.is_empty() || (!is_pictured && listing.parts.iter().any(speaks_for_list));
    let is_on_paths = || Tally::of_paths(grid, &listing.words[..listing.words.len().min(SAMPLE_WORDS)]).is_most();
    let is_in_doubt = !is_spoken_for && listing.parts.iter().any(is_other_text) && !is_on_paths();
    is_in_doubt.then(|| {
        (first, ListNote::Unfounded { first: first.text.into(), found: only_found.map(|it| it.text.into()) }.into())
    })
}

/// The line right after a list's heading or its count, where no word was read: words on paths may look like a sentence.
fn unread_list<'a>(listing: &'a Listing) -> Option<(&'a Part<'a>, NoteKind)> {
    if !listing.words.is_empty() {
        return None;
    }
    let announces = |before: &Part, line: &Part| match before.role {
        Role::Heading => before.wording.names_list(),
        Role::Number => before.text.parse() == Ok(words(line.text).count()),
        _ => false,
    };
    let may_be_list = |line: &Part| {
        matches!(line.role, Role::Prose | Role::Title | Role::Other)
            && has_even_case(line.text)
            && !has_sentence_end(line.text)
    };
    let line = &listing.parts.windows(2).find(|pair| announces(&pair[0], &pair[1]) && may_be_list(&pair[1]))?[1];
    Some((line, ListNote::LeftOut(line.text.into()).into()))
}

/// The first entry of a list in which most words stand twice, as they do if a file gives the list and then its answers.
fn doubled_list<'a>(listing: &'a Listing) -> Option<(&'a Part<'a>, NoteKind)> {
    /// A list that is printed twice is no longer than this.
    const MOST_WORDS: usize = 500;
    let words = Some(&listing.words).filter(|words| words.len() <= MOST_WORDS)?;
    let different = words.iter().filter(|word| !is_clue(word)).map(|word| spelling(word)).collect::<HashSet<_>>().len();
    let repeats = words.iter().filter(|word| !is_clue(word)).count() - different;
    let first = listing.parts.iter().find(|part| part.role == Role::Entry)?;
    (repeats >= WORDS_OF_A_LIST && repeats * 2 > different).then(|| (first, ListNote::Doubled.into()))
}

/// Entries that repeat the grid's rows one after another, in a list with other words: an answer key with no heading.
fn repeated_rows<'a>(listing: &'a Listing, grid: &Grid) -> Option<(&'a Part<'a>, NoteKind)> {
    /// Fewer words may well fill a row each.
    const ROWS: usize = 4;
    if grid.rows() < ROWS || grid.columns() > limits::WORD_LETTERS || listing.words.len() <= grid.rows() {
        return None;
    }
    let is_row = |(row, part): (usize, &Part)| {
        part.role == Role::Entry
            && length(part.text) == grid.columns()
            && spelling(part.text) == spelling(&grid.row(row).flatten().collect::<String>())
    };
    let first = &listing.parts.windows(ROWS).find(|parts| parts.iter().enumerate().all(is_row))?[0];
    Some((first, ListNote::RepeatedRows(first.text.into()).into()))
}

/// Words under a heading of their own, none of which is in the grid: other puzzles' names, or another puzzle's list.
fn absent_section<'a>(listing: &'a Listing) -> Option<(&'a Part<'a>, NoteKind)> {
    let mut words = listing.parts.iter().filter(|part| part.is_entry_but_for_section && part.role == Role::Other);
    let first = words.next().filter(|_| words.next().is_some())?;
    Some((first, ListNote::AbsentSection(first.text.into()).into()))
}

/// Why an entry that is not in the grid may be no entry.
fn doubt_of_absent(part: &Part) -> Option<ListNote> {
    let is_worded_as_heading = part.wording.is_bare_heading()
        || part.wording.names_list()
        || part.wording.names_end()
        || (part.wording.is_all_known() && part.text.contains(' '));
    let is_subheading = part.source.piece.style.is_plain_entry && part.wording.is_heading() && part.text.contains(' ');
    if !part.is_in_list && is_clue(part.text) {
        // The grid is not asked for a word with blanks.
        Some(ListNote::FoundApart(part.text.into()))
    } else if !part.is_in_list {
        Some(ListNote::ListedApart(part.text.into()))
    } else if part.wording.names_group() || is_subheading || (part.is_at_edge && is_worded_as_heading) {
        Some(ListNote::MayBeHeading(part.text.into()))
    } else {
        let is_unlike = part.is_unlike_list || (part.is_at_edge && part.lead() <= WEAK_LEAD);
        is_unlike.then(|| ListNote::UnlikeList(part.text.into()))
    }
}
