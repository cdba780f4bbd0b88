//! The live prompt: lights up the matches of what has been typed so far, key by key.

use std::io;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal;

use super::editor::Edit;
use super::screen::Screen;
use super::view::View;
use crate::cli::commands::Search;
use crate::cli::hints::{self, Asked};
use crate::render::text::{Style, is_readable};
use crate::search::{Pattern, search};
use crate::{Answer, Grid, Puzzle, Rules, Status};

/// A key must not wait for a hard path.
const TIME_A_KEY: Duration = Duration::from_millis(150);
const MOST_PATHS_LIT: u64 = 200;

/// The words that were entered and found.
pub(super) struct Kept {
    pub words: Vec<String>,
    /// Rules that find them all.
    pub rules: Rules,
}

enum Action {
    Edit(Edit),
    Keep,
    NextPlace,
    PreviousPlace,
    SwitchCase,
    Suspend,
    End,
}

pub(super) fn fits(puzzle: &Puzzle, style: Style) -> bool {
    is_readable(&puzzle.grid) && terminal::size().is_ok_and(|size| View::fits(&puzzle.grid, style, size))
}

/// Runs until Esc, Ctrl-C or Ctrl-D.
pub(super) fn run(search: &Search, puzzle: &Puzzle, style: Style) -> io::Result<Kept> {
    let mut rules = search.rules.time_limit(Some(TIME_A_KEY));
    let mut has_kept_folded = false;
    let mut screen = Screen::take()?;
    let mut view = View::new(puzzle, search.starts_only, rules.paths);
    loop {
        let (lines, cursor) = view.lines(style, terminal::size()?);
        screen.draw(&lines, cursor)?;
        let Some(Event::Key(key)) = screen.next_event()? else { continue };
        let typed_before = view.editor.text().to_owned();
        let folded_before = rules.folding.case;
        match action(key) {
            None => {}
            Some(Action::End) => break,
            Some(Action::Suspend) => screen.suspend()?,
            Some(Action::Edit(edit)) => view.editor.apply(edit),
            Some(Action::NextPlace) => view.step(true),
            Some(Action::PreviousPlace) => view.step(false),
            Some(Action::SwitchCase) => rules = rules.case_insensitive(!rules.folding.case),
            Some(Action::Keep) => {
                if let Some(answer) = look_up(&puzzle.grid, &rules, &typed_before).filter(is_found) {
                    has_kept_folded |= rules.folding.case;
                    view.keep(answer);
                }
            }
        }
        if view.editor.text() != typed_before || rules.folding.case != folded_before {
            view.ignores_case = (rules.folding.case != search.rules.folding.case).then_some(rules.folding.case);
            light(&mut view, &puzzle.grid, &rules);
        }
    }
    let words = view.kept.into_iter().map(|answer| answer.word).collect();
    Ok(Kept { words, rules: search.rules.case_insensitive(has_kept_folded) })
}

fn action(KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<Action> {
    // AltGr, which some layouts type letters with, arrives as Ctrl and Alt.
    let control = modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    Some(match (code, control) {
        _ if kind == KeyEventKind::Release => return None,
        (KeyCode::Esc, _) | (KeyCode::Char('c' | 'd'), true) => Action::End,
        (KeyCode::Char('z'), true) => Action::Suspend,
        (KeyCode::Char('t'), true) => Action::SwitchCase,
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Action::Keep,
        (KeyCode::Tab | KeyCode::Down, _) => Action::NextPlace,
        (KeyCode::BackTab | KeyCode::Up, _) => Action::PreviousPlace,
        (KeyCode::Char('u' | 'w'), true) => Action::Edit(Edit::Clear),
        (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => Action::Edit(Edit::Backspace),
        (KeyCode::Delete, _) => Action::Edit(Edit::Delete),
        (KeyCode::Left, _) | (KeyCode::Char('b'), true) => Action::Edit(Edit::Left),
        (KeyCode::Right, _) | (KeyCode::Char('f'), true) => Action::Edit(Edit::Right),
        (KeyCode::Home, _) | (KeyCode::Char('a'), true) => Action::Edit(Edit::Home),
        (KeyCode::End, _) | (KeyCode::Char('e'), true) => Action::Edit(Edit::End),
        (KeyCode::Char(letter), false) => Action::Edit(Edit::Insert(letter)),
        _ => return None,
    })
}

/// Shows the matches of what is typed, or what stands in their way.
fn light(view: &mut View, grid: &Grid, rules: &Rules) {
    let lit_rules = if rules.paths { rules.max_matches(Some(MOST_PATHS_LIT)) } else { *rules };
    let lit = look_up(grid, &lit_rules, view.editor.text());
    let hint = lit
        .as_ref()
        .filter(|answer| answer.status == Status::Absent)
        .and_then(|answer| hint(grid, rules, &answer.word));
    view.light(lit, hint);
}

fn hint(grid: &Grid, rules: &Rules, absent: &str) -> Option<String> {
    if rules.patterns
        && let Err(fault) = Pattern::parse(absent)
    {
        return Some(fault.to_string());
    }
    if !rules.folding.case && look_up(grid, &rules.case_insensitive(true), absent).as_ref().is_some_and(is_found) {
        return Some("Ctrl-T ignores case, and finds it".into());
    }
    hints::for_absent(grid, rules, &[absent.into()], Asked::Words).pop()
}

fn look_up(grid: &Grid, rules: &Rules, typed: &str) -> Option<Answer> {
    Some(typed.trim()).filter(|word| !word.is_empty()).and_then(|word| search(grid, &[word], rules).answers.pop())
}

fn is_found(answer: &Answer) -> bool {
    answer.status == Status::Found
}
