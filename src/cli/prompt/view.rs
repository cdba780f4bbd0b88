//! What the live prompt shows, as lines of text.

use unicode_width::UnicodeWidthStr;

use crate::fold::{Folding, without_joiners};
use crate::render::printable;
use crate::render::text::{Ink, Marked, Style, counted};
use crate::{Answer, Grid, Puzzle, Status};

/// Besides the grid's rows: its ruler, a gap, the status and the prompt.
const OTHER_LINES: usize = 4;
const LIST_GAP: usize = 3;

pub(super) struct View<'a> {
    puzzle: &'a Puzzle,
    starts_only: bool,
    pub typed: String,
    /// The matches of what is typed.
    pub lit: Option<Answer>,
    pub hint: Option<String>,
    pub kept: Vec<Answer>,
}

impl<'a> View<'a> {
    pub fn new(puzzle: &'a Puzzle, starts_only: bool) -> Self {
        Self { puzzle, starts_only, typed: String::new(), lit: None, hint: None, kept: Vec::new() }
    }

    pub fn fits(grid: &Grid, style: Style, (width, height): (u16, u16)) -> bool {
        let style = Style { width: Some(width.into()), ..style };
        Marked::new(grid, &[], false).width(style) <= width.into() && grid.rows() + OTHER_LINES <= height.into()
    }

    pub fn keep(&mut self, answer: Answer) {
        if self.number_kept(&answer.word).is_none() {
            self.kept.push(answer);
        }
        self.typed.clear();
    }

    pub fn lines(&self, style: Style, size: (u16, u16)) -> Vec<String> {
        let (width, height) = (usize::from(size.0), usize::from(size.1));
        let style = Style { width: Some(width), ..style };
        let mut lines = Vec::new();
        if Self::fits(&self.puzzle.grid, style, size) {
            lines = self.grid_and_list(style, width, height + 1 - OTHER_LINES);
            lines.push(String::new());
        } else {
            lines.push("The window is too small for the grid.".into());
        }
        lines.push(self.status(style));
        // Of a word too long for the line, the end is what is being typed.
        let typed = printable(&self.typed);
        let fitting = typed.char_indices().map(|(start, _)| &typed[start..]).find(|end| end.width() + 3 <= width);
        lines.push(format!("> {}", fitting.unwrap_or("")));
        lines.split_off(lines.len().saturating_sub(height))
    }

    fn grid_and_list(&self, style: Style, width: usize, height: usize) -> Vec<String> {
        let mut marked = Marked::new(&self.puzzle.grid, &self.kept, self.starts_only);
        for found in self.lit.iter().flat_map(|answer| &answer.matches) {
            marked.overpaint(found.cells().take(if self.starts_only { 1 } else { usize::MAX }), Ink::Typed);
        }
        let grid_width = marked.width(style);
        let mut lines = marked.lines(style);
        // Tabbing to a column spares working out the width of lines that have colour in them.
        let mut left = grid_width + LIST_GAP;
        let entries = self.list();
        for column in entries.chunks((height - 1).min(self.puzzle.grid.rows().max(entries.len().div_ceil(2))).max(1)) {
            let widest = column.iter().map(|(word, _)| word.width() + 2).max().unwrap_or(0);
            if left + widest > width {
                break;
            }
            lines.resize(lines.len().max(column.len() + 1), String::new());
            for (line, (word, kept)) in lines[1..].iter_mut().zip(column) {
                let entry = match kept {
                    Some(number) => format!("✓ {}", style.paint(Ink::Word(*number), word)),
                    None => format!("  {word}"),
                };
                *line += &format!("{}{entry}", crossterm::cursor::MoveToColumn(left as u16));
            }
            left += widest + LIST_GAP;
        }
        lines
    }

    /// The puzzle's words and then any others that were kept, each with its number among those kept.
    fn list(&self) -> Vec<(String, Option<usize>)> {
        let listed = self.puzzle.words.iter().map(|word| (word, self.number_kept(word)));
        let is_extra = |(answer, _): &(&Answer, usize)| !self.puzzle.words.iter().any(|word| same(word, &answer.word));
        let extra = self.kept.iter().zip(0..).filter(is_extra).map(|(answer, number)| (&answer.word, Some(number)));
        listed.chain(extra).map(|(word, kept)| (printable(word).into_owned(), kept)).collect()
    }

    fn number_kept(&self, word: &str) -> Option<usize> {
        self.kept.iter().position(|answer| same(&answer.word, word))
    }

    fn status(&self, style: Style) -> String {
        let Some(Answer { status, matches, .. }) = &self.lit else {
            let (listed, help) = (&self.puzzle.words, "Type a word. Enter keeps it, Esc ends.");
            let done = listed.iter().filter(|word| self.number_kept(word).is_some()).count();
            let progress =
                if listed.is_empty() { String::new() } else { format!("{done} of {} found. ", listed.len()) };
            return style.paint(Ink::Good, progress) + &style.paint(Ink::Faint, help);
        };
        match (status, &self.hint) {
            (Status::Found, _) => format!("{}, starting at {}", counted(matches.len(), "place"), matches[0].start()),
            (Status::Undecided, _) => style.paint(Ink::Bad, "Undecided."),
            (Status::Absent, None) => style.paint(Ink::Bad, "Not found."),
            (Status::Absent, Some(hint)) => format!("{} {}.", style.paint(Ink::Bad, "Not found."), printable(hint)),
        }
    }
}

fn same(a: &str, b: &str) -> bool {
    let folding = Folding { case: true, accents: true };
    folding.key(&without_joiners(a)) == folding.key(&without_joiners(b))
}
