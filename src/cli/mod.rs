//! The command line: the only code that touches files, the environment or the terminal.

mod args;
mod commands;
mod files;
mod hints;
mod input;
mod manual;
mod notices;
mod output;
mod prompt;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use clap::error::ErrorKind;

use crate::render::printable;
use crate::{Answer, Status};
use args::{Cli, Command};

/// How a run went. Of several, the greatest stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    #[default]
    Success,
    OutOfTime,
    Negative,
    Failure,
}

impl Outcome {
    fn of_search(found: bool, complete: bool) -> Self {
        match (found, complete) {
            (_, false) => Self::OutOfTime,
            (true, true) => Self::Success,
            (false, true) => Self::Negative,
        }
    }

    fn of_answer(answer: &Answer) -> Self {
        Self::of_search(answer.status == Status::Found, answer.complete)
    }

    fn exit_code(self) -> ExitCode {
        ExitCode::from(match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Failure => 2,
            Self::OutOfTime => 3,
        })
    }
}

/// Runs the program on the process's arguments.
pub fn run_command_line() -> ExitCode {
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(error) => {
            let kinds = [ErrorKind::InvalidSubcommand, ErrorKind::UnknownArgument];
            match kinds.contains(&error.kind()).then(hints::likely_command).flatten() {
                Some(suggestion) => Err(anyhow::anyhow!(suggestion)),
                None => error.exit(),
            }
        }
    };
    result.unwrap_or_else(|error| if is_closed_pipe(&error) { Outcome::Success } else { fail(&error) }).exit_code()
}

fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Find(find) => commands::find(&find),
        Command::Path(path) => commands::path(&path),
        Command::Solve(solve) => commands::solve(&solve),
        Command::Check(check) => commands::check(&check),
        Command::Words(words) => commands::words(&words),
        Command::Show(show) => commands::show(&show),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
        Command::Notices => manual::notices(),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|e| e.kind() == io::ErrorKind::BrokenPipe)
}

fn fail(error: &anyhow::Error) -> Outcome {
    tell("error", format_args!("{error:#}"));
    Outcome::Failure
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
fn tell(label: &str, message: impl Display) {
    let _ = io::stderr().write_all(format!("{label}: {}\n", printable(&message.to_string())).as_bytes());
}
