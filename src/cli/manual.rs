//! What the program prints about itself: shell completions, the man page and the licence notices. The first two are
//! made from the definitions behind `--help`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, ArgAction, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Inline, Roff, bold, italic, roman};

use super::Outcome;
use super::args::Cli;

const DESCRIPTION: &[&str] = &[
    "wordsearch finds words in a grid of letters. `find` looks on straight lines, in any of eight directions, and \
     `path` along paths of adjacent cells. `solve` finds every word on a puzzle's own list, `check` says what is wrong \
     with a puzzle, `words` finds every dictionary word, and `show` prints the puzzle as it was read.",
    "A puzzle is a file, standard input, or the rows given to `--grid`. Besides the plain format, it may be a typed \
     worksheet, a web page, a spreadsheet, a document, a PDF or a picture. Its kind is told from its contents.",
    "A place is a row and then a column, each counted from 1. Results go to standard output. Notes, hints and progress \
     go to standard error.",
];

const PLAIN_FORMAT: &[&str] = &[
    "The first line gives the rows and the columns, or one number for a square. Exactly that many rows follow, each of \
     that many cells, packed or parted by spaces. A cell may hold any sign, or a few letters such as Qu where spaces \
     part the cells. `.` and `_` are holes. A row of the wrong length is an error.",
    "After a blank line may come the words, one a line. `wordsearch show` writes any puzzle in this format.",
];

const PLAIN_EXAMPLE: &str = "3 4\nC A T S\nX O X .\nX X W .\n\nCAT\nCOW";

const NOTICES: &[&str] =
    &["wordsearch is under the MIT licence. It holds word lists, fonts, character maps and other \
     data with notices of their own, which `wordsearch notices` prints."];

pub(super) fn completions(shell: Shell) -> Result<Outcome> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "wordsearch", &mut script);
    print(&script)
}

pub(super) fn notices() -> Result<Outcome> {
    print(super::notices::text().as_bytes())
}

/// One page, with a section for each command.
pub(super) fn man_page() -> Result<Outcome> {
    let mut program = Cli::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let overview = Man::new(program.clone());
    overview.render_title(&mut page)?;
    overview.render_name_section(&mut page)?;
    // Hyphenation would break an option in two, and justifying would stretch a synopsis.
    Roff::new().control("nh", []).control("ad", ["l"]).to_writer(&mut page)?;
    overview.render_synopsis_section(&mut page)?;
    section("DESCRIPTION", DESCRIPTION).to_writer(&mut page)?;
    examples(&program).to_writer(&mut page)?;
    section("THE PLAIN FORMAT", PLAIN_FORMAT).to_writer(&mut page)?;
    verbatim(PLAIN_EXAMPLE).to_writer(&mut page)?;
    for command in program.get_subcommands() {
        write_command(&mut page, command)?;
    }
    section("COPYRIGHT", NOTICES).to_writer(&mut page)?;
    print(&page)
}

fn write_command(page: &mut Vec<u8>, command: &Command) -> Result<()> {
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let heading = format!("WORDSEARCH {}", command.get_name().to_uppercase());
    let mut roff = Roff::new();
    roff.control("SH", [&*heading]).text([bold(about)]).control("SS", ["SYNOPSIS"]).text(synopsis(command));
    roff.to_writer(page)?;
    let mut options = Vec::new();
    Man::new(command.clone()).render_options_section(&mut options)?;
    page.extend(String::from_utf8(options)?.replace("\n.SH ", "\n.SS ").bytes());
    Ok(examples(command).to_writer(page)?)
}

/// A command with its options and their values, which `clap_mangen` leaves out, and then its operands.
fn synopsis(command: &Command) -> Vec<Inline> {
    let shown = command.get_arguments().filter(|argument| !argument.is_hide_set());
    let (operands, options): (Vec<&Arg>, Vec<&Arg>) = shown.partition(|argument| argument.is_positional());
    let mut line = vec![bold(format!("wordsearch {}", command.get_name()))];
    line.extend(options.into_iter().flat_map(option));
    line.extend(operands.into_iter().flat_map(operand));
    line
}

/// `[-m|--max-count N]`, or `[--rude[=LANGUAGE]]` where the value may be left out.
fn option(option: &Arg) -> Vec<Inline> {
    let names =
        [option.get_short().map(|short| format!("-{short}")), option.get_long().map(|long| format!("--{long}"))];
    let mut parts = vec![roman(" ["), bold(names.into_iter().flatten().collect::<Vec<_>>().join("|"))];
    if let Some(values) = option.get_num_args().filter(|values| values.takes_values()) {
        let gap = if option.is_require_equals_set() { "=" } else { " " };
        let (open, close) = if values.min_values() == 0 { ("[", "]") } else { ("", "") };
        parts.extend([roman(format!("{open}{gap}")), italic(value(option)), roman(close)]);
    }
    parts.push(roman("]"));
    parts
}

/// `[PUZZLE]...`, or `[-- WORD...]` for what comes last.
fn operand(operand: &Arg) -> [Inline; 3] {
    let more = if matches!(operand.get_action(), ArgAction::Append) { "..." } else { "" };
    let (open, close) = if operand.is_required_set() {
        (" ", more.into())
    } else if operand.is_last_set() {
        (" [-- ", format!("{more}]"))
    } else {
        (" [", format!("]{more}"))
    };
    [roman(open), italic(value(operand)), roman(close)]
}

/// The values that an argument may have, or else the name for them.
fn value(argument: &Arg) -> String {
    let choices = argument.get_possible_values();
    let mut names: Vec<&str> = choices.iter().filter(|it| !it.is_hide_set()).map(|it| it.get_name()).collect();
    if names.is_empty() || argument.is_hide_possible_values_set() {
        names = argument.get_value_names().unwrap_or_default().iter().map(|name| name.as_str()).collect();
    }
    names.join("|")
}

/// Paragraphs under a heading, with what stands in backquotes in bold.
fn section(heading: &str, paragraphs: &[&str]) -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", [heading]);
    let styled = |(number, text): (usize, &str)| if number % 2 == 0 { roman(text) } else { bold(text) };
    for (number, paragraph) in paragraphs.iter().enumerate() {
        if number > 0 {
            roff.control("PP", []);
        }
        roff.text(paragraph.split('`').enumerate().map(styled).collect::<Vec<_>>());
    }
    roff
}

fn examples(command: &Command) -> Roff {
    verbatim(&command.get_after_help().map(ToString::to_string).unwrap_or_default())
}

fn verbatim(text: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in text.lines() {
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
