//! Where a line's cells would be if it were a row, judged without the lines around it.
//!
//! A row may have text before and after it: a label, or a word list printed beside the grid.

use std::ops::Range;

use super::token::{Boundary, Token, alternation, between_separators, count_delimiters, regular_step, tokens};
use crate::parse::letters::{is_layout_tag, is_number, length, packed_length};

/// How many short words at the edge of a row may belong to the text beside it, as in `1. A LOT`.
const SHORT_WORDS: usize = 3;
/// In bytes. In a shorter line, all that is not ASCII might make up a single cell.
const LONG_LINE: usize = 64;
/// The most digits of a row's label, and of a number in a cell.
const LABEL_DIGITS: usize = 3;
/// A neighbouring row that is shorter than this may be a word, and says nothing of where the rows are.
const SHORTEST_GUIDING_ROW: usize = 5;

/// What the sides of a frame are typed with.
pub(super) const FRAME_SIDES: [&str; 3] = ["|", "*", "#"];

/// What parts a row into cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Parting {
    /// The line is no row.
    #[default]
    None,
    /// Each letter is a cell.
    Packed,
    /// A cell's column is where it stands on the page.
    Spaces,
    /// Tabs, commas, semicolons or bars. A cell's column is the number of them before it.
    Delimiters,
}

/// The cells of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cells {
    pub parting: Parting,
    start: u32,
    end: u32,
    /// How many are written, empty ones aside.
    pub count: usize,
    /// Parted cells could hardly be anything but a row; packed ones, a row or a single word.
    pub are_clear: bool,
    pub are_numbers: bool,
    /// There is text beside them.
    pub has_margin: bool,
}

impl Cells {
    /// The likeliest cells of a line. Where words stand beside packed rows, a `neighbour` shows which is the row.
    pub fn find(line: &str, neighbour: Self) -> Self {
        let whole = Self { parting: Parting::Packed, end: line.len() as u32, are_clear: true, ..Self::default() };
        let is_long = line.len() > LONG_LINE;
        let is_text = |byte: u8| byte.is_ascii_alphanumeric() | (is_long & !byte.is_ascii());
        if line.len() > 1 && line.bytes().fold(true, |all, byte| all & is_text(byte)) {
            return Self { count: packed_length(line), are_numbers: is_number(line), ..whole };
        }
        let trimmed = line.trim_end_matches(' ');
        if let Some(separator) = alternation(trimmed) {
            let parting = if separator == b' ' { Parting::Spaces } else { Parting::Delimiters };
            let are_numbers = trimmed.bytes().step_by(2).all(|byte| byte.is_ascii_digit());
            return Self { parting, end: trimmed.len() as u32, count: trimmed.len().div_ceil(2), are_numbers, ..whole };
        }
        if is_backquoted(line) || is_layout_tag(line.trim()) {
            return Self::default();
        }
        regular(line).or_else(|| parted(line)).or_else(|| packed(line, neighbour)).unwrap_or_default()
    }

    /// Where they lie in the line, in bytes.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Only so many of them, which lie in this range of the line. The others are text beside the row.
    pub fn narrowed(self, range: Range<usize>, count: usize) -> Self {
        Self { start: range.start as u32, end: range.end as u32, count, has_margin: true, ..self }
    }

    pub fn are_apart(&self) -> bool {
        matches!(self.parting, Parting::Spaces | Parting::Delimiters)
    }
}

/// Whether a line is one word that is to be taken as it is.
pub(super) fn is_backquoted(line: &str) -> bool {
    line.len() > 2 && line.starts_with('`') && line.ends_with('`')
}

/// Consecutive tokens that are short enough to be cells.
#[derive(Clone, Copy, Default)]
struct CellTokens {
    start: usize,
    end: usize,
    cells: usize,
    /// Cells of one letter.
    singles: usize,
    numbers: usize,
    ends_in_number: bool,
    /// Cells that follow a delimiter.
    delimited: usize,
    first_boundary: Boundary,
    is_uneven: bool,
    /// It runs on from a word, or into one, with only a space between.
    is_in_prose: bool,
}

impl CellTokens {
    fn push(&mut self, token: &Token) {
        match self.cells {
            0 => self.start = token.start,
            1 => self.first_boundary = token.before,
            _ => self.is_uneven |= token.before != self.first_boundary,
        }
        self.delimited += usize::from(self.cells > 0 && token.before.delimiters > 0);
        self.end = token.end();
        self.cells += 1;
        self.singles += usize::from(length(token.cell()) == 1);
        self.ends_in_number = is_number(token.text);
        self.numbers += usize::from(self.ends_in_number);
    }

    /// Whether a token stands clearly further off than the cells stand from each other.
    fn is_far(&self, token: &Token) -> bool {
        let usual = self.first_boundary;
        self.cells > 1 && (token.before.delimiters > usual.delimiters || token.before.spaces > usual.spaces + 1)
    }

    /// Whether a token is one more cell. The longer it is, the more it must be hemmed in by cells.
    fn takes(&self, token: &Token, next: Option<&Token>) -> bool {
        let (text, is_far) = (token.cell(), self.is_far(token));
        let next_length = next.map_or(0, |next| length(next.cell()));
        match length(text) {
            // The bullet of a list beside the row.
            1 if is_dash_or_star(text) && is_far => next_length == 1 || next.is_none(),
            // As in `grid = [`.
            1 if text == "=" => self.cells > 0 || next.is_none(),
            1 => true,
            _ if text.ends_with(':') => false,
            letters if is_number(text.trim_end_matches('.')) => {
                let numbers_an_entry = is_far && (self.numbers <= 1 || next_length > 2);
                letters <= LABEL_DIGITS && !numbers_an_entry
            }
            2 => !is_far || next_length == 1,
            3 => self.cells > 0 && !is_far && next_length == 1 && next.is_some_and(|next| next.before == token.before),
            _ => false,
        }
    }

    /// The run without the cells that belong to the `word` after it. `settled` is the run at its last wide boundary.
    fn ended_by(self, word: &Token, settled: Self) -> Self {
        let unsettled = self.cells - settled.cells;
        if word.before.is_strong() {
            let ends_in_numbering = unsettled == 1 && self.numbers == 1 && self.ends_in_number && self.is_uneven;
            if ends_in_numbering { settled } else { self }
        } else if settled.cells > 0 && unsettled <= SHORT_WORDS {
            settled
        } else {
            Self { is_in_prose: true, ..self }
        }
    }

    fn is_mostly_singles(&self) -> bool {
        self.singles * 2 >= self.cells
    }
}

/// The longest run of cells in a line.
fn longest_run(line: &str) -> CellTokens {
    let (mut best, mut run, mut settled) = (CellTokens::default(), CellTokens::default(), CellTokens::default());
    let mut follows_word = false;
    let mut rest = tokens(line).peekable();
    while let Some(token) = rest.next() {
        if run.takes(&token, rest.peek()) {
            if token.before.is_strong() {
                // A few short words at the end of a phrase are no start of the row.
                if run.is_in_prose && run.cells <= SHORT_WORDS {
                    run = CellTokens::default();
                }
                settled = run;
            }
            // A bracket may stand in place of the space, as in `array([[`, and that is no prose.
            run.is_in_prose |= follows_word && token.before.spaces == 1 && !token.before.is_strong();
            run.push(&token);
            follows_word = false;
        } else {
            let ended = run.ended_by(&token, settled);
            if ended.cells > best.cells {
                best = ended;
            }
            (run, settled) = Default::default();
            follows_word = !token.text.ends_with([':', '=']);
        }
    }
    if run.cells > best.cells { run } else { best }
}

/// What [`parted`] makes of a long line of evenly parted letters, found without cutting it into tokens.
fn regular(line: &str) -> Option<Cells> {
    let range = between_separators(line).filter(|range| range.len() > LONG_LINE)?;
    let body = &line[range.clone()];
    let step = regular_step(body)?;
    Some(Cells {
        parting: if count_delimiters(&body[..step]) > 0 { Parting::Delimiters } else { Parting::Spaces },
        start: range.start as u32,
        end: range.end as u32,
        count: body.len().div_ceil(step),
        are_clear: true,
        are_numbers: body.bytes().step_by(step).all(|byte| byte.is_ascii_digit()),
        has_margin: false,
    })
}

fn parted(line: &str) -> Option<Cells> {
    let run = longest_run(line);
    let has_text_before = tokens(&line[..run.start]).next().is_some();
    let has_margin = has_text_before || tokens(&line[run.end..]).next().is_some();
    let is_row = match run.cells {
        0 => false,
        1 if has_margin => {
            let is_indented = run.start > 0 && !has_text_before && line.starts_with([' ', '\t', ',', ';']);
            let is_letter = run.singles == 1 && line[run.start..].starts_with(char::is_alphabetic);
            is_indented && is_letter && !run.is_in_prose
        }
        1 => run.singles == 1,
        cells if run.is_in_prose => cells > SHORT_WORDS && run.singles * 4 >= cells * 3,
        2 if has_margin => run.is_mostly_singles() && run.numbers == 0,
        _ => !has_margin || run.is_mostly_singles(),
    };
    let is_delimited = if run.cells == 1 { count_delimiters(line) > 0 } else { run.delimited * 2 >= run.cells };
    // A sentence may end in a series of letters, such as compass directions.
    let before = line[..run.start].trim_end_matches(' ');
    let ends_sentence = is_delimited && before.ends_with(',') && before.split(' ').count() > SHORT_WORDS;
    // Numbers in brackets after a word say where it lies: `CAT (1,4) to (7,4)`.
    let is_after_word = has_text_before && run.numbers * 2 >= run.cells && before.ends_with(['(', '[']);
    let is_place_of_word = is_after_word || (run.numbers > 1 && has_word_before_bracket(&line[run.start..run.end]));
    (is_row && !ends_sentence).then_some(Cells {
        parting: if is_delimited { Parting::Delimiters } else { Parting::Spaces },
        start: run.start as u32,
        end: run.end as u32,
        count: run.cells,
        are_clear: run.is_mostly_singles() && !run.is_in_prose && !is_place_of_word,
        are_numbers: run.numbers == run.cells,
        has_margin,
    })
}

/// A word may be as short as a cell: `8. LOG (7,9,NW)`.
fn has_word_before_bracket(cells: &str) -> bool {
    let word = cells.split_once(['(', '[']).and_then(|(before, _)| before.split_whitespace().next_back());
    word.is_some_and(|word| length(word) > 1 && word.chars().all(char::is_alphabetic))
}

/// The bullet of a list in YAML or Markdown.
fn is_dash_or_star(text: &str) -> bool {
    matches!(text, "-" | "*")
}

fn is_blank_to_fill(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'_')
}

/// A row's number or bullet.
pub(super) fn is_label(token: &Token) -> bool {
    let digits = token.text.trim_end_matches(['.', ':']);
    is_dash_or_star(token.text) || (token.text.len() <= LABEL_DIGITS + 1 && is_number(digits))
}

/// The token that stands clear of any other text and is most like the `neighbour`, or else longest, as a row.
fn packed(line: &str, neighbour: Cells) -> Option<Cells> {
    let guide = Some(neighbour).filter(|row| row.parting == Parting::Packed && row.count >= SHORTEST_GUIDING_ROW);
    let rank = |token: &Token, count: usize| {
        let is_in_line = guide.is_some_and(|row| token.start == row.range().start && count.abs_diff(row.count) <= 2);
        (is_in_line, guide.is_some_and(|row| count == row.count), count)
    };
    let mut best: Option<(Token, usize)> = None;
    let (mut words, mut follows_word, mut previous) = (0, false, "");
    let mut rest = tokens(line).peekable();
    while let Some(token) = rest.next() {
        let count = packed_length(token.text);
        let is_framed = FRAME_SIDES.contains(&previous) && rest.peek().is_some_and(|next| next.text == previous);
        let starts_clear = !follows_word || token.before.is_strong();
        let ends_clear =
            rest.peek().is_none_or(|next| next.before.is_strong() || (is_label(next) && !is_dash_or_star(next.text)));
        let is_best = best.is_none_or(|(other, its_count)| rank(&token, count) > rank(&other, its_count));
        let is_form_field = token.text.ends_with(':') || (is_blank_to_fill(token.text) && previous.ends_with(':'));
        if (is_framed || (starts_clear && ends_clear)) && is_best && !is_form_field {
            best = Some((token, count));
        }
        previous = token.text;
        words += usize::from(!is_label(&token));
        follows_word = !is_label(&token) && !token.text.ends_with([':', '=']);
    }
    let (token, count) = best.filter(|(token, _)| words == 0 || !is_label(token))?;
    Some(Cells {
        parting: Parting::Packed,
        start: token.start as u32,
        end: token.end() as u32,
        count,
        are_clear: words <= 1,
        are_numbers: is_number(token.text),
        has_margin: tokens(line).nth(1).is_some(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_for_regular_rows_agrees_with_the_tokens() {
        let mut taken = 0;
        for mut rng in (0..3000).map(fastrand::Rng::with_seed) {
            let separators = ["", " ", "  ", ", ", " | ", "', '", "][", ",,", "\t", " - ", "'", "é "];
            let [before, separator, after] = [(); 3].map(|()| rng.choice(separators).unwrap());
            let tiles = rng.choice([&["A", "b"][..], &["1", "2"], &["A", "7"]]).unwrap();
            let mut cells: Vec<&str> = (0..rng.usize(10..50)).map(|_| *rng.choice(tiles).unwrap()).collect();
            if rng.bool() {
                let place = rng.usize(..cells.len());
                cells[place] = rng.choice(["", "Qu", "É", ".", "CAT"]).unwrap();
            }
            let line = format!("{before}{}{after}", cells.join(separator));
            if let Some(cells) = regular(&line) {
                assert_eq!(Some(cells), parted(&line), "{line}");
                taken += 1;
            }
        }
        assert!(taken > 100);
    }

    #[test]
    fn the_cells_are_told_from_the_text_beside_them() {
        for (line, parting, body) in [
            ("A B Qu", Parting::Spaces, "A B Qu"),
            ("| A B C |", Parting::Spaces, "A B C"),
            ("| **A** | B | C |", Parting::Delimiters, "**A** | B | C"),
            ("A B C    1. A LOT", Parting::Spaces, "A B C"),
            ("A B C    OX", Parting::Spaces, "A B C"),
            ("ICE AX    A B C", Parting::Spaces, "A B C"),
            ("Row 1: A B C", Parting::Spaces, "A B C"),
            ("1,,A,B,C,,FOX", Parting::Delimiters, "1,,A,B,C"),
            ("A,B,C,FOX", Parting::Delimiters, "A,B,C"),
            ("A,B,C,,2,HORSE", Parting::Delimiters, "A,B,C"),
            ("A,Sch,C   HORSE", Parting::Delimiters, "A,Sch,C"),
            ("grid = [['A', 'B'],", Parting::Delimiters, "A', 'B"),
            ("\"ABCDE\",", Parting::Packed, "ABCDE"),
            ("12 ABCDE   CAT", Parting::Packed, "ABCDE"),
            ("I am a title", Parting::None, ""),
            ("Words:", Parting::None, ""),
            ("The words may run N, E, S, W, NE", Parting::Packed, "NE"),
        ] {
            let cells = Cells::find(line, Cells::default());
            assert_eq!((cells.parting, &line[cells.range()]), (parting, body), "{line}");
        }
    }
}
