//! What the live prompt shows, as lines of text.

use unicode_width::UnicodeWidthStr;

use super::editor::{Edit, Editor};
use crate::fold::{Folding, without_joiners};
use crate::plural::counted;
use crate::render::printable;
use crate::render::text::{Ink, Marked, Style, place};
use crate::{Answer, Grid, Match, Puzzle, Status};

/// Besides the grid's rows: its ruler, a gap, the status and the prompt.
const OTHER_LINES: usize = 4;
const LIST_GAP: usize = 3;
const PROMPT: &str = "> ";

pub(super) struct View<'a> {
    puzzle: &'a Puzzle,
    starts_only: bool,
    is_for_paths: bool,
    pub editor: Editor,
    /// The matches of what is typed.
    lit: Option<Answer>,
    /// The one of them that Tab has stepped to.
    chosen: Option<usize>,
    hint: Option<String>,
    /// Whether case is ignored, if that has been switched.
    pub ignores_case: Option<bool>,
    pub kept: Vec<Answer>,
}

impl<'a> View<'a> {
    pub fn new(puzzle: &'a Puzzle, starts_only: bool, is_for_paths: bool) -> Self {
        let (editor, kept) = Default::default();
        Self {
            puzzle,
            starts_only,
            is_for_paths,
            editor,
            lit: None,
            chosen: None,
            hint: None,
            ignores_case: None,
            kept,
        }
    }

    pub fn light(&mut self, lit: Option<Answer>, hint: Option<String>) {
        (self.lit, self.hint, self.chosen) = (lit, hint, None);
    }

    /// Chooses the next of the lit matches, or the one before.
    pub fn step(&mut self, forwards: bool) {
        let Some(last) = self.lit.as_ref().and_then(|answer| answer.matches.len().checked_sub(1)) else { return };
        self.chosen = Some(match self.chosen {
            Some(chosen) if forwards && chosen < last => chosen + 1,
            Some(chosen) if !forwards && chosen > 0 => chosen - 1,
            _ if forwards => 0,
            _ => last,
        });
    }

    /// The matches that are lit: all, or the chosen one.
    fn lit_matches(&self) -> &[Match] {
        let all = self.lit.as_ref().map_or(&[][..], |answer| &answer.matches);
        self.chosen.map_or(all, |chosen| &all[chosen..=chosen])
    }

    pub fn fits(grid: &Grid, style: Style, (width, height): (u16, u16)) -> bool {
        let style = Style { width: Some(width.into()), ..style };
        Marked::new(grid, &[], false).width(style) <= width.into() && grid.rows() + OTHER_LINES <= height.into()
    }

    pub fn keep(&mut self, mut answer: Answer) {
        if self.chosen.is_some() {
            answer.matches = self.lit_matches().to_vec();
        }
        if self.number_kept(&answer.word).is_none() {
            self.kept.push(answer);
        }
        self.editor.apply(Edit::Clear);
    }

    /// The lines, and the cursor's column in the last.
    pub fn lines(&self, style: Style, size: (u16, u16)) -> (Vec<String>, u16) {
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
        let (typed, cursor) = self.editor.shown(width.saturating_sub(PROMPT.len()));
        lines.push(format!("{PROMPT}{typed}"));
        (lines.split_off(lines.len().saturating_sub(height)), (PROMPT.len() + cursor) as u16)
    }

    fn grid_and_list(&self, style: Style, width: usize, height: usize) -> Vec<String> {
        let mut marked = Marked::new(&self.puzzle.grid, &self.kept, self.starts_only);
        for found in self.lit_matches() {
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
            let case = match self.ignores_case {
                None => "",
                Some(true) => " Case is ignored (Ctrl-T).",
                Some(false) => " Case matters (Ctrl-T).",
            };
            return style.paint(Ink::Good, progress) + &style.paint(Ink::Faint, format!("{help}{case}"));
        };
        match (status, &self.hint) {
            (Status::Found, _) => self.places(style, matches),
            (Status::Undecided, _) => style.paint(Ink::Bad, "Undecided."),
            (Status::Absent, None) => style.paint(Ink::Bad, "Not found."),
            (Status::Absent, Some(hint)) => format!("{} {}.", style.paint(Ink::Bad, "Not found."), printable(hint)),
        }
    }

    fn places(&self, style: Style, matches: &[Match]) -> String {
        let noun = if self.is_for_paths { "path" } else { "place" };
        let Some(chosen) = self.chosen else {
            let help = if matches.len() > 1 { style.paint(Ink::Faint, ". Tab shows each.") } else { String::new() };
            return format!("{}, starting at {}{help}", counted(matches.len(), noun), matches[0].start());
        };
        let found = &matches[chosen];
        let place = if self.starts_only { format!("starts at {}", found.start()) } else { place(found) };
        format!("{noun} {} of {}: {place}", chosen + 1, matches.len())
    }
}

fn same(a: &str, b: &str) -> bool {
    let folding = Folding { case: true, accents: true };
    folding.key(&without_joiners(a)) == folding.key(&without_joiners(b))
}
