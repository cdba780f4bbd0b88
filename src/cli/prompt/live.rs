//! The live prompt: lights up the matches of what has been typed so far, key by key.

use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal;
use unicode_segmentation::UnicodeSegmentation;

use super::screen::Screen;
use super::view::View;
use crate::cli::commands::Search;
use crate::cli::hints::{self, Asked};
use crate::render::text::{Style, is_readable};
use crate::search::Solver;
use crate::{Answer, Puzzle, Status};

/// A key must not wait for a hard path.
const TIME_A_KEY: Duration = Duration::from_millis(150);
const MOST_PATHS_LIT: u64 = 200;

pub(super) fn fits(puzzle: &Puzzle, style: Style) -> bool {
    is_readable(&puzzle.grid) && terminal::size().is_ok_and(|size| View::fits(&puzzle.grid, style, size))
}

/// Runs until Esc, Ctrl-C or Ctrl-D, and gives the words that were entered and found.
pub(super) fn run(search: &Search, puzzle: &Puzzle, style: Style) -> io::Result<Vec<String>> {
    let rules = search.rules.time_limit(Some(TIME_A_KEY));
    let lit_rules = if rules.paths { rules.max_matches(Some(MOST_PATHS_LIT)) } else { rules };
    let (lighter, keeper) = (Solver::new(&puzzle.grid, &lit_rules), Solver::new(&puzzle.grid, &rules));
    let look_up = |solver: &Solver, typed: &str| -> Option<Answer> {
        Some(typed.trim()).filter(|word| !word.is_empty()).and_then(|word| solver.solve(&[word]).answers.pop())
    };

    let screen = Screen::take()?;
    let mut view = View::new(puzzle, search.starts_only);
    loop {
        screen.draw(&view.lines(style, terminal::size()?))?;
        let Some(Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press | KeyEventKind::Repeat, .. })) =
            screen.next_event()?
        else {
            continue;
        };
        // AltGr, which some layouts type letters with, arrives as Ctrl and Alt.
        let control = modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (code, control) {
            (KeyCode::Esc, _) | (KeyCode::Char('c' | 'd'), true) => break,
            (KeyCode::Char('z'), true) => screen.suspend()?,
            (KeyCode::Char('u' | 'w'), true) => view.typed.clear(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
                view.typed.truncate(view.typed.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
            }
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                if let Some(answer) = look_up(&keeper, &view.typed).filter(|answer| answer.status == Status::Found) {
                    view.keep(answer);
                }
            }
            (KeyCode::Char(letter), false) => view.typed.push(letter),
            _ => continue,
        }
        view.lit = look_up(&lighter, &view.typed);
        let absent: Vec<String> =
            view.lit.iter().filter(|a| a.status == Status::Absent).map(|a| a.word.clone()).collect();
        view.hint = hints::for_absent(&puzzle.grid, &rules, &absent, Asked::Words).pop();
    }
    Ok(view.kept.into_iter().map(|answer| answer.word).collect())
}
