//! Puts a worksheet's grids, lists and notes together as puzzles.

use super::audit;
use super::note::{Note, NoteKind, Origin};
use super::page::{Cut, Page};
use super::reading::{AnswerKey, ReadPuzzle, Reading};
use super::threads;
use super::worksheet::Worksheet;
use super::worksheet::evidence::SAMPLE_WORDS;
use super::worksheet::grids::{self, Candidate, GridRole};
use super::worksheet::lines::TextLine;
use super::worksheet::list::{Listing, Role};
use crate::{Error, Puzzle, limits};

/// What a puzzle has besides its grid.
struct Text {
    title: Option<String>,
    words: Vec<String>,
    message_blanks: Vec<usize>,
    notes: Vec<Note>,
    /// A sample of the entries that are not in the grid.
    absent_words: Vec<String>,
}

pub(super) fn reading(sheet: Worksheet) -> Result<Reading, Error> {
    let puzzles = sheet.puzzles().count();
    let are_stated = sheet.puzzles().all(|it| it.table.cut == Cut::Stated);
    let listed: Vec<(&Candidate, Listing)> = sheet.puzzles().zip(sheet.listings()).collect();
    let texts = threads::map(listed, puzzles > 1, |(grid, listing)| text(grid, listing, &sheet.pages, puzzles));
    if texts.is_empty() {
        return Err(audit::no_grid(&sheet));
    }
    let mut file_notes: Vec<Note> = sheet.pages.iter().flat_map(|page| page.notes.clone()).collect();
    let absent_words = texts.iter().map(|text| text.as_ref().map_or(&[][..], |text| &text.absent_words));
    file_notes.extend(audit::tables_left_out(&sheet, &Vec::from_iter(absent_words)));
    let pages = sheet.pages.last().and_then(page_number);
    let mut reading = Reading { pages, unread: audit::unread(&sheet), ..Reading::default() };

    let (mut texts, mut first_fault, mut has_absent_word) = (texts.into_iter(), None, Vec::new());
    for judged in sheet.tables {
        let (page, it) = (&sheet.pages[judged.table.page], judged.table);
        let Some(role) = judged.role else { continue };
        if !matches!(role, GridRole::Puzzle) {
            reading.keys.push(key(it, page));
            continue;
        }
        match texts.next().expect("each puzzle has a text") {
            Ok(text) => {
                has_absent_word.push(!text.absent_words.is_empty());
                reading.puzzles.push(puzzle(it, page, text));
            }
            // One bad page does not keep a book from being read.
            Err(Fault::OfGrid(note)) if pages.is_some() => {
                first_fault.get_or_insert(Note::clone(&note));
                reading.unread.push(*note);
            }
            Err(Fault::OfGrid(note)) => return Err((*note).into()),
            Err(Fault::PastLimit(error)) => return Err(error),
        }
    }
    if !are_stated {
        note_doubtful_owners(&mut reading.puzzles, &has_absent_word);
    }
    let Some(first) = reading.puzzles.first_mut() else {
        return Err(first_fault.expect("a puzzle that is not read has a fault").into());
    };
    file_notes.extend(audit::unshown_list(&first.puzzle, &sheet.pages));
    let unread = reading.unread.iter().map(|note| Note::on_file(NoteKind::NotRead(Box::new(note.clone()))));
    first.puzzle.notes.extend(file_notes.into_iter().chain(unread).map(|note| note.to_string()));
    Ok(reading)
}

fn note_doubtful_owners(read: &mut [ReadPuzzle], has_absent_word: &[bool]) {
    let puzzles: Vec<&Puzzle> = read.iter().map(|it| &it.puzzle).collect();
    let doubts = audit::neighbours::doubts(&puzzles, has_absent_word);
    for (it, doubt) in read.iter_mut().zip(doubts) {
        it.puzzle.notes.extend(doubt.map(|doubt| doubt.to_string()));
    }
}

enum Fault {
    OfGrid(Box<Note>),
    PastLimit(Error),
}

fn text(grid: &Candidate, listing: Listing, pages: &[Page], puzzles: usize) -> Result<Text, Fault> {
    let notes = audit::puzzle(grid, &listing, pages, puzzles).map_err(Fault::OfGrid)?;
    if let Some((word, error)) = listing.words.iter().find_map(|word| Some((word, limits::check_word(word).err()?))) {
        let part = listing.parts.iter().find(|part| part.role == Role::Entry && part.text.contains(word));
        let line = part.and_then(|part| part.source.piece.line);
        return Err(Fault::PastLimit(line.map_or(error.clone(), |line| error.on_line(line))));
    }
    let absent = listing.parts.iter().filter(|part| part.role == Role::Entry && !part.is_found);
    Ok(Text {
        absent_words: absent.take(SAMPLE_WORDS).map(|part| part.text.into()).collect(),
        title: listing.title.map(String::from),
        words: listing.words,
        message_blanks: listing.message_blanks,
        notes,
    })
}

fn page_number(page: &Page) -> Option<usize> {
    if let Origin::Page(number) = page.origin { Some(number) } else { None }
}

fn puzzle(it: Candidate, page: &Page, Text { title, words, message_blanks, notes, .. }: Text) -> ReadPuzzle {
    // Messages name a puzzle's own page anyway.
    let is_own_page = |note: &Note| page_number(page).is_some() && note.origin == page.origin;
    let notes =
        notes.iter().map(|note| if is_own_page(note) { note.kind.to_string() } else { note.to_string() }).collect();
    ReadPuzzle {
        is_headed_as_key: grids::is_headed_as_key(&it, page),
        puzzle: Puzzle { title, page: page_number(page), grid: it.grid, words, notes, message_blanks },
        marked: it.marked,
        #[cfg(feature = "scan")]
        picture: it.table.picture,
    }
}

fn key(it: Candidate, page: &Page) -> AnswerKey {
    let text = |line: Option<TextLine>| line.map(|line| line.text.replace('\t', " "));
    let (heading, other_headings) = (text(grids::heading(&it, page)), grids::other_headings(&it, page).map(text));
    AnswerKey { page: page_number(page), heading, other_headings, grid: it.grid, marked: it.marked }
}
