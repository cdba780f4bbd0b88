//! Turns the entries around a grid into a page's pieces: each corrected by the grid, or correcting it, with its doubts.

use super::alphabet::Alphabet;
use super::case::{in_one_case, match_initials, tells_case};
use super::drafts::stands_with;
use super::entries::{Entry, ReadLine};
use super::flat::FlatPage;
use super::grid_odds::{GridOdds, Placement};
use super::text_odds::{TextOdds, slot_of};
use crate::parse::note::{NoteKind, PictureNote};
use crate::parse::page::{Piece, Style};

/// A typed list that is longer is a dictionary: some word of it would fit any doubt.
const MOST_TYPED_WORDS: usize = 500;
/// Shorter words say too little to fix a cell, or to be missed.
const FEWEST_LETTERS: usize = 3;
/// In pixels: lower print can be misread with confidence, so only the grid can vouch for it.
const SMALL_PRINT: f32 = 7.0;
/// Text this near the picture's side, in its heights, may go on beyond it: that is the space between two letters.
const CUT_CLEARANCE: f32 = 0.3;
/// In pixels: text this near an edge touches it.
const TOUCHING: f32 = 1.0;

/// Lets a typed list correct the grid's doubtful cells.
pub(super) fn correct_by_typed(grid: &mut GridOdds, words: &[String]) {
    if words.len() > MOST_TYPED_WORDS {
        return;
    }
    let place = |grid: &GridOdds, word: &str| grid.place(&TextOdds::typed(word, grid.alphabet));
    let placements: Vec<_> = words.iter().map(|word| place(grid, word)).collect();
    for index in cheapest_first(placements.iter().map(Option::as_ref)) {
        if let Some(placement) = place(grid, &words[index]) {
            grid.confirm(&placement, &words[index]);
        }
    }
}

/// The indices of the placements from the cheapest up: the surest words get to fix their cells first.
fn cheapest_first<'a>(placements: impl Iterator<Item = Option<&'a Placement>>) -> Vec<usize> {
    let mut costs: Vec<_> = placements.enumerate().filter_map(|(index, it)| Some((index, it?.cost))).collect();
    costs.sort_by(|a, b| a.1.total_cmp(&b.1));
    costs.into_iter().map(|(index, _)| index).collect()
}

/// The entries that can be read whole, line by line, and notes on those of the rest that may be listed words.
pub(super) fn readable(mut lines: Vec<ReadLine>, flat: &FlatPage) -> (Vec<Entry>, Vec<PictureNote>) {
    lines.sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));
    for row in lines.chunk_by_mut(|a, b| b.bounds.centre().y - a.bounds.centre().y < a.height.min(b.height) / 2.0) {
        row.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    }
    let entries: Vec<Entry> = lines.into_iter().flat_map(ReadLine::into_entries).collect();
    let attested: Vec<&Entry> = entries.iter().filter(|entry| entry.is_attested()).collect();
    let (mut kept, mut cut, mut illegible) = (Vec::new(), Vec::new(), 0);
    for entry in &entries {
        let is_among_words = stands_with(entry, &attested);
        if is_drawing(entry, is_among_words) {
            continue;
        } else if !entry.is_legible() {
            illegible += usize::from(is_among_words && entry.letters() >= FEWEST_LETTERS);
        } else if entry.is_attested() || !may_be_cut(entry, flat) || is_among_words && entry.is_clear() {
            kept.push(entry.clone());
        } else if is_among_words && entry.letters() >= FEWEST_LETTERS {
            cut.push(entry.text.clone());
        }
    }
    let cut = (!cut.is_empty()).then_some(PictureNote::CutText(cut));
    (kept, cut.into_iter().chain((illegible > 0).then_some(PictureNote::IllegibleText(illegible))).collect())
}

/// Whether it is too short to be told from a small drawing. Any grid holds such letters somewhere.
fn is_drawing(entry: &Entry, is_among_words: bool) -> bool {
    entry.letters() <= 1 || entry.letters() < FEWEST_LETTERS && !is_among_words && !entry.is_clear()
}

fn may_be_cut(entry: &Entry, flat: &FlatPage) -> bool {
    let clearance = flat.clearance(entry.bounds);
    clearance.x < CUT_CLEARANCE * flat.pixel_height(entry.bounds) || clearance.y < TOUCHING
}

/// A piece for each entry. Those that lie in the grid fix its cells on the way.
pub(super) fn pieces(entries: &[Entry], grid: &mut GridOdds, flat: &FlatPage) -> Vec<Piece> {
    let mut spellings = vec![None; entries.len()];
    for index in cheapest_first(entries.iter().map(|entry| entry.placement.as_ref())) {
        // An earlier word may have fixed a cell that this one needed otherwise.
        let Some(placement) = grid.place(&entries[index].odds) else { continue };
        let letters: Vec<char> = placement.cells.iter().map(|cell| cell.1).collect();
        let word = in_one_case(&entries[index].odds.spell(&letters), grid.alphabet);
        if letters.len() >= FEWEST_LETTERS {
            grid.confirm(&placement, &word);
        }
        spellings[index] = Some(word);
    }
    let mut pieces: Vec<Piece> =
        entries.iter().zip(spellings).map(|(entry, word)| piece(entry, word, grid.alphabet, flat)).collect();
    let may_be_absent_word = |text: &str| text.chars().all(char::is_alphabetic) && !text.starts_with(tells_case);
    let words = pieces.iter_mut().filter(|piece| piece.lies_in_grid == Some(true) || may_be_absent_word(&piece.text));
    match_initials(&mut words.map(|piece| &mut piece.text).collect::<Vec<_>>(), grid.alphabet);
    pieces
}

/// `word` is how the entry is spelled in the grid, if it lies there.
fn piece(entry: &Entry, word: Option<String>, alphabet: &Alphabet, flat: &FlatPage) -> Piece {
    let mut area = flat.area(entry.bounds);
    let style = Style { size: Some(area.height() as f32), is_item: entry.is_item, ..Style::default() };
    let note = doubt(entry, word.as_deref(), alphabet, flat).map(|note| Box::new(NoteKind::Picture(note)));
    let lies_in_grid = Some(word.is_some());
    let mut text = match word {
        Some(word) if entry.text.ends_with(':') => word + ":",
        Some(word) => word,
        None => entry.text.clone(),
    };
    if let Some(clue) = &entry.clue {
        text = format!("{text} {}", clue.text);
        area.x1 = flat.area(clue.bounds).x1;
    }
    Piece { style, had_comma: entry.had_comma, lies_in_grid, note, ..Piece::new(text, area) }
}

fn doubt(entry: &Entry, word: Option<&str>, alphabet: &Alphabet, flat: &FlatPage) -> Option<PictureNote> {
    let read = word.unwrap_or(&entry.text);
    if shapes(read, alphabet) != shapes(&entry.text, alphabet) {
        return Some(PictureNote::WordFitsGrid { seen: entry.text.clone(), read: read.into() });
    }
    let is_attested = word.is_some() && entry.is_attested();
    let is_cut = if is_attested { flat.clearance(entry.bounds).x < TOUCHING } else { may_be_cut(entry, flat) };
    if is_cut {
        return Some(PictureNote::CutWord(read.into()));
    }
    let is_unclear = !entry.is_clear() || word.is_none() && flat.pixel_height(entry.bounds) < SMALL_PRINT;
    let is_foreign = read.chars().any(|character| alphabet.is_foreign(character));
    (entry.is_disputed || is_foreign || is_unclear && !is_attested).then(|| PictureNote::DoubtfulWord(read.into()))
}

/// The letters of a text in one case. `I` and `l` are one shape in many faces, so choosing either corrects nothing.
fn shapes(text: &str, alphabet: &Alphabet) -> String {
    let letters = text.chars().filter(|&character| slot_of(character).is_some());
    letters.map(|letter| alphabet.capital(letter)).collect::<String>().replace('L', "I")
}
