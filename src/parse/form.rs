//! How one line would read as a row of a grid, judged without the lines around it.
//!
//! A row may have text before and after it: a label, or a word list printed beside the grid.

use super::letters::{is_number, length, packed_length};
use super::token::{Boundary, Token, alternation, count_delimiters, tokens};

/// How many short words at the edge of a row may belong to the text beside it, as in `1. A LOT`.
const SHORT_WORDS: usize = 3;

/// How a row is parted into cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Cut {
    /// The line is no row.
    #[default]
    None,
    /// Each letter is a cell.
    Packed,
    /// By spaces. A cell's place is where it stands on the page.
    Spaced,
    /// By tabs, commas, semicolons or bars. A cell's place is the number of them before it.
    Delimited,
    /// By spaces, under a size line that it fits exactly: each token is a cell, whatever it holds.
    Plain,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Form {
    pub cut: Cut,
    /// Where the cells start and end in the line, in bytes.
    pub start: u32,
    pub end: u32,
    /// How many cells are written, empty ones aside.
    pub cells: u32,
    /// The line could hardly be anything but a row, if it has separators, or a row or a word, if it is packed.
    pub firm: bool,
    /// Every cell is a number.
    pub digits: bool,
    /// The cells are evenly spaced.
    pub even: bool,
    /// There is text beside the cells.
    pub beside: bool,
}

impl Form {
    /// The likeliest reading of a line. Where words stand beside packed rows, a `neighbour` shows which is the row.
    pub fn of(line: &str, neighbour: Self) -> Self {
        let whole = Self { cut: Cut::Packed, end: line.len() as u32, firm: true, even: true, ..Self::default() };
        // In a short line, the bytes past ASCII may make up a single cell.
        let is_long = line.len() > 64;
        let is_text = |byte: u8| byte.is_ascii_alphanumeric() | (is_long & !byte.is_ascii());
        if line.len() > 1 && line.bytes().fold(true, |all, byte| all & is_text(byte)) {
            return Self { cells: packed_length(line) as u32, digits: is_number(line), ..whole };
        }
        if let Some(separator) = alternation(line) {
            let cut = if separator == b' ' { Cut::Spaced } else { Cut::Delimited };
            let digits = line.bytes().step_by(2).all(|byte| byte.is_ascii_digit());
            return Self { cut, cells: line.len().div_ceil(2) as u32, digits, ..whole };
        }
        if line.len() > 2 && line.starts_with('`') && line.ends_with('`') {
            return Self::default();
        }
        separated(line).or_else(|| packed(line, neighbour)).unwrap_or_default()
    }

    pub fn is_separated(&self) -> bool {
        matches!(self.cut, Cut::Spaced | Cut::Delimited | Cut::Plain)
    }
}

/// Consecutive tokens that are short enough to be cells.
#[derive(Clone, Copy, Default)]
struct Run {
    start: usize,
    end: usize,
    cells: usize,
    singles: usize,
    numbers: usize,
    ends_in_number: bool,
    delimited: usize,
    first_boundary: Boundary,
    uneven: bool,
    /// It runs on from a word, or into one, with only a space between.
    in_prose: bool,
}

impl Run {
    #[inline]
    fn push(&mut self, token: &Token, letters: usize) {
        match self.cells {
            0 => self.start = token.start,
            1 => self.first_boundary = token.before,
            _ => self.uneven |= token.before != self.first_boundary,
        }
        self.delimited += usize::from(self.cells > 0 && token.before.delimiters > 0);
        self.end = token.end();
        self.cells += 1;
        self.singles += usize::from(letters == 1);
        self.ends_in_number = is_number(token.text);
        self.numbers += usize::from(self.ends_in_number);
    }

    /// Whether a token stands clearly further off than the cells stand from each other.
    fn is_far(&self, token: &Token) -> bool {
        let usual = self.first_boundary;
        self.cells > 1 && (token.before.delimiters > usual.delimiters || token.before.spaces > usual.spaces + 1)
    }
}

/// The longest run of cells in a line.
fn longest_run(line: &str) -> Run {
    let (mut best, mut run) = (Run::default(), Run::default());
    // The run as it was at its last strong boundary: what follows that may be the start of a phrase.
    let mut before_phrase = Run::default();
    let mut after_word = false;
    let mut rest = tokens(line);
    while let Some(token) = rest.next() {
        let letters = length(token.text);
        let is_cell = match letters {
            // A bullet of the list beside the row.
            1 if matches!(token.text, "-" | "*") && run.is_far(&token) => false,
            1 => token.text != "=" || rest.clone().next().is_none() || run.cells > 0,
            _ if token.text.ends_with(':') => false,
            _ if is_number(token.text.trim_end_matches('.')) => {
                let starts_text = run.numbers <= 1 || rest.clone().next().is_some_and(|next| length(next.text) > 2);
                letters <= 3 && !(run.is_far(&token) && starts_text)
            }
            2 => !run.is_far(&token) || rest.clone().next().is_some_and(|next| length(next.text) == 1),
            3 => rest.clone().next().is_some_and(|next| {
                run.cells > 0 && length(next.text) == 1 && next.before == token.before && !run.is_far(&token)
            }),
            _ => false,
        };
        let strong = token.before.is_strong();
        if is_cell {
            if strong && run.in_prose && run.cells <= SHORT_WORDS {
                run = Run::default();
            }
            if strong {
                before_phrase = run;
            }
            run.in_prose |= after_word && !strong;
            run.push(&token, letters);
            after_word = token.text == "=" && run.cells == 1;
            continue;
        }
        if !strong && before_phrase.cells > 0 && run.cells - before_phrase.cells <= SHORT_WORDS {
            run = before_phrase;
        } else if strong && run.cells == before_phrase.cells + 1 && run.numbers == 1 && run.ends_in_number && run.uneven
        {
            // The number of an entry, in a column of its own.
            run = before_phrase;
        } else {
            run.in_prose |= !strong;
        }
        if run.cells > best.cells {
            best = run;
        }
        (run, before_phrase) = Default::default();
        after_word = !token.text.ends_with([':', '=']);
    }
    if run.cells > best.cells { run } else { best }
}

fn separated(line: &str) -> Option<Form> {
    let run = longest_run(line);
    let beside = tokens(&line[..run.start]).chain(tokens(&line[run.end..])).next().is_some();
    let lone = run.cells == 1;
    let indented = || line.starts_with([' ', '\t', ',', ';']) && tokens(&line[..run.start]).next().is_none();
    let is_row = match run.cells {
        0 => false,
        1 => {
            run.singles == 1
                && (!beside || (line[run.start..].starts_with(char::is_alphabetic) && !run.in_prose && indented()))
        }
        cells if run.in_prose => cells > SHORT_WORDS && run.singles * 4 >= cells * 3,
        cells => !beside || (run.singles * 2 >= cells && (cells > 2 || run.numbers == 0)),
    };
    let delimited = if lone { count_delimiters(line) > 0 } else { run.delimited * 2 >= run.cells };
    is_row.then_some(Form {
        cut: if delimited { Cut::Delimited } else { Cut::Spaced },
        start: run.start as u32,
        end: run.end as u32,
        cells: run.cells as u32,
        firm: run.singles * 2 >= run.cells && !run.in_prose,
        digits: run.numbers == run.cells,
        even: !run.uneven,
        beside,
    })
}

/// The longest token that stands clear of any other text, as a row.
fn packed(line: &str, neighbour: Form) -> Option<Form> {
    let is_label = |token: &Token| {
        token.text == "-" || (token.text.len() <= 4 && is_number(token.text.trim_end_matches(['.', ':'])))
    };
    let width = if neighbour.cut == Cut::Packed && neighbour.cells > 4 { neighbour.cells as usize } else { 0 };
    let rank = |token: &Token, cells: usize| {
        (width > 0 && token.start == neighbour.start as usize && cells.abs_diff(width) <= 2, cells == width, cells)
    };
    let mut best: Option<(Token, usize)> = None;
    let (mut words, mut after_word) = (0, false);
    let mut rest = tokens(line).peekable();
    while let Some(token) = rest.next() {
        let cells = packed_length(token.text);
        let is_clear = (!after_word || token.before.is_strong())
            && rest.peek().is_none_or(|next| next.before.is_strong() || (is_label(next) && next.text != "-"))
            && !token.text.ends_with(':');
        if is_clear && best.is_none_or(|(other, its_cells)| rank(&token, cells) > rank(&other, its_cells)) {
            best = Some((token, cells));
        }
        words += usize::from(!is_label(&token));
        after_word = !is_label(&token) && !token.text.ends_with([':', '=']);
    }
    let (token, cells) = best.filter(|(token, _)| words == 0 || !is_label(token))?;
    let beside = tokens(line).nth(1).is_some();
    Some(Form {
        cut: Cut::Packed,
        start: token.start as u32,
        end: token.end() as u32,
        cells: cells as u32,
        firm: words <= 1,
        digits: is_number(token.text),
        even: true,
        beside,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_are_told_from_the_text_beside_them() {
        for (line, cut, cells) in [
            ("A B Qu", Cut::Spaced, "A B Qu"),
            ("| A B C |", Cut::Spaced, "A B C"),
            ("A B C    1. A LOT", Cut::Spaced, "A B C"),
            ("A B C    OX", Cut::Spaced, "A B C"),
            ("ICE AX    A B C", Cut::Spaced, "A B C"),
            ("Row 1: A B C", Cut::Spaced, "A B C"),
            ("1,,A,B,C,,FOX", Cut::Delimited, "1,,A,B,C"),
            ("A,B,C,FOX", Cut::Delimited, "A,B,C"),
            ("A,B,C,,2,HORSE", Cut::Delimited, "A,B,C"),
            ("A,Sch,C   HORSE", Cut::Delimited, "A,Sch,C"),
            ("grid = [['A', 'B'],", Cut::Delimited, "A', 'B"),
            ("\"ABCDE\",", Cut::Packed, "ABCDE"),
            ("12 ABCDE   CAT", Cut::Packed, "ABCDE"),
            ("I am a title", Cut::None, ""),
            ("Words:", Cut::None, ""),
        ] {
            let form = Form::of(line, Form::default());
            assert_eq!((form.cut, &line[form.start as usize..form.end as usize]), (cut, cells), "{line}");
        }
    }
}
