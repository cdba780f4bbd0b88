//! Words with unknown letters: `CH?RRY`, `C_T`, `B[AEIOU]..`.
//!
//! A [`Pattern`] is what was written. [`Compiled`] for one board, it is a [`Word`] that the searches can read.

use unicode_segmentation::UnicodeSegmentation;

use super::board::{Board, Tiling};
use super::word::Word;
use crate::Error;
use crate::fold::without_joiners;
use crate::grid::TileId;

/// A line may have to be read to the pattern's end from every cell, so this bounds the time that a cell takes.
pub(super) const MOST_LETTERS: usize = 100;
const BLANKS: [&str; 3] = ["?", "_", "."];

/// A word with at least one blank.
#[derive(Debug)]
pub(crate) struct Pattern<'w> {
    parts: Vec<Part<'w>>,
}

#[derive(Debug)]
enum Part<'w> {
    /// Known letters, which cells spell as they spell any word.
    Text(&'w str),
    /// One cell that holds one of these letters or, if negated, none of them. So `?` negates no letters.
    Blank { letters: Vec<String>, negated: bool },
}

impl<'w> Pattern<'w> {
    /// `None` for a word that has no blanks.
    pub fn parse(word: &'w str) -> Result<Option<Self>, Error> {
        let (mut parts, mut length) = (Vec::new(), 0);
        let mut letters = word.grapheme_indices(true);
        let mut text_start = 0;
        while let Some((at, letter)) = letters.next() {
            length += 1;
            let (blank, end) = match letter {
                "[" => {
                    let closing = letters.find(|&(_, letter)| letter == "]");
                    let (close, _) = closing.ok_or_else(|| fault(word, "has a [ with no ] after it"))?;
                    let class = class(&word[at + 1..close]).map_err(|cause| fault(word, cause))?;
                    (class, close + 1)
                }
                _ if BLANKS.contains(&letter) => (Part::Blank { letters: Vec::new(), negated: true }, at + 1),
                _ => continue,
            };
            parts.extend([Part::Text(&word[text_start..at]), blank]);
            text_start = end;
            if length > MOST_LETTERS {
                break;
            }
        }
        if parts.is_empty() {
            return Ok(None);
        }
        if length > MOST_LETTERS {
            return Err(fault(word, &format!("is longer than the limit of {MOST_LETTERS} letters and blanks")));
        }
        parts.push(Part::Text(&word[text_start..]));
        Ok(Some(Self { parts }))
    }

    /// Whether a word looks meant as a pattern. The full stops of `St. Louis` and `etc.` do not.
    pub fn is_likely(word: &str) -> bool {
        word.contains(['?', '_', '['])
            || word.contains("..")
            || word.split(' ').any(|piece| piece.trim_end_matches('.').contains('.'))
    }

    /// Whether it has spaces, hyphens or apostrophes, which a grid may leave out.
    pub(super) fn has_joiners(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Text(text) if without_joiners(text) != *text))
    }
}

fn fault(word: &str, cause: &str) -> Error {
    const SHOWN: usize = 30;
    let opening: String = word.chars().take(SHOWN).collect();
    Error::new(format!("the pattern {opening}{} {cause}", if opening.len() < word.len() { "…" } else { "" }))
}

/// What stands between brackets: letters, ranges such as `A-F`, and a first `^` for all but those.
fn class(inside: &str) -> Result<Part<'static>, &'static str> {
    /// Enough for any alphabet or syllabary.
    const LONGEST_RANGE: usize = 256;
    let all_but = inside.strip_prefix('^').filter(|rest| !rest.is_empty());
    let written: Vec<&str> = all_but.unwrap_or(inside).graphemes(true).collect();
    let (mut letters, mut rest) = (Vec::new(), &written[..]);
    while let [first, later @ ..] = rest {
        rest = later;
        let ["-", last, later @ ..] = later else {
            letters.push(first.to_string());
            continue;
        };
        match (first.parse::<char>(), last.parse::<char>()) {
            (Ok(first), Ok(last)) if (1..=LONGEST_RANGE).contains(&(first..=last).count()) => {
                letters.extend((first..=last).map(String::from));
            }
            _ => return Err("has a range that is not of letters in order, as [A-F] is"),
        }
        rest = later;
    }
    if letters.is_empty() {
        return Err("has nothing between [ and ]");
    }
    Ok(Part::Blank { letters, negated: all_but.is_some() })
}

/// A pattern in terms of one board's tiles.
pub(super) struct Compiled {
    slots: Vec<Slot>,
    /// The tiles that every match has, each with its place among the match's cells.
    pub known: Vec<(usize, TileId)>,
    /// The keys of the known letters, end to end.
    pub letters: String,
    pub blanks: usize,
    /// Whether it needs a tile that the board lacks.
    pub is_impossible: bool,
}

enum Slot {
    /// A byte of a key.
    Byte(u8),
    /// A whole cell. By id, whether it may hold that tile.
    Cell(Vec<bool>),
}

impl Compiled {
    pub fn new(pattern: &Pattern, board: &Board, drop_joiners: bool) -> Self {
        let mut compiled =
            Self { slots: Vec::new(), known: Vec::new(), letters: String::new(), blanks: 0, is_impossible: false };
        // Unknown after letters that may take more cells or fewer.
        let mut place = Some(0);
        for part in &pattern.parts {
            match part {
                Part::Text(text) => {
                    let text = if drop_joiners { without_joiners(text) } else { (*text).into() };
                    place = compiled.push_key(board, &board.folding.key(&text), place);
                }
                Part::Blank { letters, negated } => {
                    compiled.push_blank(board, letters, *negated);
                    place = place.map(|place| place + 1);
                }
            }
        }
        compiled
    }

    /// Adds known letters at a place, and gives the place after them.
    fn push_key(&mut self, board: &Board, key: &str, place: Option<usize>) -> Option<usize> {
        self.slots.extend(key.bytes().map(Slot::Byte));
        self.letters.push_str(key);
        match board.tiling(key) {
            _ if key.is_empty() => place,
            Tiling::Only(tiles) => {
                let places = place?..place? + tiles.len();
                self.known.extend(places.clone().zip(tiles));
                Some(places.end)
            }
            Tiling::Several => None,
            Tiling::Impossible => {
                self.is_impossible = true;
                None
            }
        }
    }

    fn push_blank(&mut self, board: &Board, letters: &[String], negated: bool) {
        let mut allowed: Vec<bool> = board.keys().map(|key| negated && !key.is_empty()).collect();
        for id in letters.iter().filter_map(|letter| board.id_of(&board.folding.key(letter))) {
            allowed[id as usize] = !negated;
        }
        self.is_impossible |= !allowed.contains(&true);
        self.blanks += 1;
        self.slots.push(Slot::Cell(allowed));
    }

    /// The tiles that every match starts with.
    pub fn opening(&self) -> Vec<TileId> {
        self.known.iter().zip(0..).take_while(|&(&(place, _), step)| place == step).map(|(&(_, id), _)| id).collect()
    }
}

/// Progress is counted in slots.
impl Word for Compiled {
    fn end(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    fn advance(&self, done: usize, board: &Board, index: usize) -> Option<usize> {
        let id = board.id(index);
        if let Slot::Cell(allowed) = self.slots.get(done)? {
            return allowed[id as usize].then_some(done + 1);
        }
        let key = board.key(id);
        let slots = self.slots.get(done..done + key.len()).filter(|_| !key.is_empty())?;
        key.bytes()
            .zip(slots)
            .all(|(byte, slot)| matches!(*slot, Slot::Byte(wanted) if wanted == byte))
            .then_some(done + key.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Rules, search};

    fn readings(rows: &[&str], pattern: &str) -> Vec<String> {
        let rules = Rules::lines().case_insensitive(true).patterns(true);
        let answer = search(&Grid::of(rows), &[pattern], &rules).answers.remove(0);
        answer.matches.iter().map(|found| found.reads().unwrap().into()).collect()
    }

    #[test]
    fn a_blank_is_one_cell_and_never_a_hole() {
        assert_eq!(readings(&["CAT", "...", "C.T"], "c?t"), ["CAT"]);
        assert_eq!(readings(&["S Qu I D"], "S_ID"), ["SQuID"]);
        assert_eq!(readings(&["S Qu I D"], "SQU.D"), ["SQuID"]);
        assert_eq!(readings(&["ICECREAM"], "ice cr??m"), ["ICECREAM"]);
    }

    #[test]
    fn brackets_hold_letters_ranges_or_their_opposite() {
        let rows = ["CAT.COT.CUT.C?T"];
        assert_eq!(readings(&rows, "C[ua]T"), ["CAT", "CUT"]);
        assert_eq!(readings(&rows, "C[N-Z]T"), ["COT", "CUT"]);
        assert_eq!(readings(&rows, "C[^AO?]T"), ["CUT"]);
        assert_eq!(readings(&rows, "C[?]T"), ["C?T"]);
    }

    #[test]
    fn the_same_cells_count_once_for_each_reading() {
        assert_eq!(readings(&["TAC.DAD"], "?A?"), ["TAC", "CAT", "DAD"]);
    }

    #[test]
    fn faults_are_named() {
        let too_long = "?".repeat(MOST_LETTERS + 1);
        for (pattern, cause) in [("C[AT", "no ]"), ("C[]T", "nothing"), ("[Z-A]", "range"), (&too_long, "limit")] {
            assert!(Pattern::parse(pattern).unwrap_err().to_string().contains(cause), "{pattern}");
        }
        assert!(Pattern::parse(&"A".repeat(MOST_LETTERS + 1)).unwrap().is_none());
    }
}
