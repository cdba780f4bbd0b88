//! Shell completions and the man page, made from the definitions behind `--help`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::Outcome;
use super::args::Cli;

pub(super) fn completions(shell: Shell) -> Result<Outcome> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "wordsearch", &mut script);
    print(&script)
}

/// One page, with a section for each command.
pub(super) fn man_page() -> Result<Outcome> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let overview = Man::new(program.clone());
    overview.render_title(&mut page)?;
    overview.render_name_section(&mut page)?;
    overview.render_synopsis_section(&mut page)?;
    examples(&program).to_writer(&mut page)?;
    for command in program.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let heading = format!("WORDSEARCH {}", command.get_name().to_uppercase());
        Roff::new().control("SH", [&*heading]).text([bold(about)]).to_writer(&mut page)?;
        let mut parts = Vec::new();
        let man = Man::new(command.clone());
        man.render_synopsis_section(&mut parts)?;
        man.render_options_section(&mut parts)?;
        page.extend(String::from_utf8(parts)?.replace("\n.SH ", "\n.SS ").bytes());
        examples(command).to_writer(&mut page)?;
    }
    print(&page)
}

fn examples(command: &clap::Command) -> Roff {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []);
    roff
}

fn print(text: &[u8]) -> Result<Outcome> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text)?;
    stdout.flush()?;
    Ok(Outcome::Success)
}
