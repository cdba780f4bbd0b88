//! Asks for words on a terminal: live where the terminal allows, and otherwise a line at a time.

mod editor;
mod live;
mod screen;
mod view;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};

use anyhow::{Context, Result, ensure};

use super::commands::Search;
use super::input::Loaded;
use super::output::{Mode, Output, terminal_is_capable};
use super::{Outcome, fail};
use crate::parse;
use crate::search::check_word;

const KEYBOARD: &str = if cfg!(windows) { "CONIN$" } else { "/dev/tty" };

/// Whether there is a person to ask. If the grid was piped in, it is whoever watches the output.
pub(super) fn is_possible(stdin_is_taken: bool) -> bool {
    io::stdin().is_terminal() || (stdin_is_taken && io::stdout().is_terminal() && File::open(KEYBOARD).is_ok())
}

/// Asks until the end of input. `search` has the rules, and no words.
pub(super) fn run(search: &Search, loaded: &Loaded, output: &mut Output) -> Result<Outcome> {
    ensure!(output.mode != Mode::Drawing, "no word was given, so there is nothing to draw");
    let on_screen = output.mode == Mode::Text && output.is_stdout() && io::stdout().is_terminal();
    if !(on_screen && terminal_is_capable() && live::fits(&loaded.puzzle, output.style)) {
        return line_by_line(search, loaded, output);
    }
    // What was on the screen goes with it, so the words that were kept are reported once more.
    let kept = live::run(search, &loaded.puzzle, output.style)?;
    let words: Vec<&str> = kept.words.iter().map(String::as_str).collect();
    if words.is_empty() {
        Ok(Outcome::Success)
    } else {
        Ok(Search { words: &words, rules: kept.rules, ..*search }.report(loaded, output)?.0)
    }
}

fn line_by_line(search: &Search, loaded: &Loaded, output: &mut Output) -> Result<Outcome> {
    let mut keyboard: Box<dyn BufRead> = if io::stdin().is_terminal() {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(File::open(KEYBOARD).context(KEYBOARD)?))
    };
    if output.mode == Mode::Text {
        crate::render::text::grid(&mut output.out, output.style, &loaded.puzzle.grid, &[], false)?;
    }
    let mut outcome = Outcome::Success;
    loop {
        output.out.flush()?;
        write!(io::stderr(), "Word (Ctrl-{} to end): ", if cfg!(windows) { 'Z' } else { 'D' })?;
        let mut line = Vec::new();
        if keyboard.read_until(b'\n', &mut line)? == 0 {
            writeln!(io::stderr())?;
            return Ok(outcome);
        }
        if line.trim_ascii().is_empty() {
            continue;
        }
        match parse::decode(&line).and_then(|word| check_word(&word, &search.rules).map(|()| word)) {
            Ok(word) => outcome = outcome.max(Search { words: &[word.trim()], ..*search }.report(loaded, output)?.0),
            Err(error) => drop(fail(&error.into())),
        }
        if output.mode == Mode::Text {
            writeln!(output.out)?;
        }
    }
}
