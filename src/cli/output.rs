//! Decides once where output goes and in what form, and gathers the pages of printed formats.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroU32;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clap::{ColorChoice, ValueEnum};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::args::{Format, OutputOptions};
use super::files::{self, Destination};
use super::input::{self, Loaded};
use crate::render::key::{Document, PageSetup, Report, Sheet};
use crate::render::printable;
use crate::render::text::Style;
use crate::review::Message;
use crate::{Match, Solution};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Quiet,
    Count,
    Text,
    List,
    Json,
    /// SVG, PDF, PNG or JPEG, drawn once every puzzle is in.
    Drawing,
}

pub(super) struct Output {
    pub mode: Mode,
    pub style: Style,
    pub out: BufWriter<Destination>,
    /// Whether there are several puzzles to tell apart.
    pub several: bool,
    /// Whether a solution has all of its puzzle's words, so that the letters left over may be a message.
    pub solves_whole_lists: bool,
    quiet: bool,
    format: Format,
    setup: PageSetup,
    drawings: Vec<Drawing>,
}

impl Output {
    pub fn new(options: &OutputOptions, count: bool, inputs: &[&Path]) -> Result<Self> {
        input::check_stdin_has_one_use(inputs)?;
        let file = options.output.as_deref().filter(|path| !files::is_stdin(path));
        let format = options.format.map_or_else(|| file.map_or(Ok(Format::Text), format_of), Ok)?;
        let terminal = file.is_none() && io::stdout().is_terminal();
        let mode = match format {
            _ if options.quiet && file.is_none() => Mode::Quiet,
            Format::Text | Format::List if count => Mode::Count,
            _ if count => bail!("-c prints plain numbers, so it goes only with the text and list formats"),
            Format::Text => Mode::Text,
            Format::List => Mode::List,
            Format::Json => Mode::Json,
            Format::Pdf | Format::Png | Format::Jpeg if terminal => {
                bail!("a terminal cannot show this format; add -o FILE")
            }
            Format::Svg | Format::Pdf | Format::Png | Format::Jpeg => Mode::Drawing,
        };
        let color = match options.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto => {
                terminal && terminal_is_capable() && env::var_os("NO_COLOR").is_none_or(|v| v.is_empty())
            }
        };
        crossterm::style::force_color_output(color);
        let width = terminal.then(crossterm::terminal::size).and_then(Result::ok).map(|(width, _)| usize::from(width));
        Ok(Self {
            mode,
            style: Style { color, width: width.filter(|&width| width > 0) },
            out: BufWriter::with_capacity(1 << 16, Destination::new(file, inputs)?),
            several: false,
            solves_whole_lists: false,
            quiet: options.quiet,
            format,
            setup: PageSetup {
                paper: options.paper,
                per_page: options.per_page,
                first_page: options.first_page.map(NonZeroU32::get),
            },
            drawings: Vec::new(),
        })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.out.get_ref(), Destination::Stdout(_))
    }

    /// What starts each line of `list` and `-c`.
    pub fn prefix(&self, loaded: &Loaded) -> String {
        if self.several { format!("{}\t", printable(&loaded.name)) } else { String::new() }
    }

    /// Writes a line to standard error, after the output so far, unless `-q` was given.
    pub fn tell(&mut self, label: &str, message: &str) -> io::Result<()> {
        if !self.quiet {
            self.out.flush()?;
            super::tell(label, message);
        }
        Ok(())
    }

    /// Tells of the repairs and doubts in reading a puzzle.
    pub fn tell_notes(&mut self, loaded: &Loaded) -> io::Result<()> {
        let place = if self.several { format!("{}: ", loaded.name) } else { String::new() };
        loaded.puzzle.notes.iter().try_for_each(|note| self.tell("note", &format!("{place}{note}")))
    }

    /// Adds a puzzle to the drawing. With no solution, it is the unsolved puzzle.
    pub fn draw(&mut self, loaded: Loaded, mut solution: Option<Solution>, starts_only: bool) {
        if starts_only {
            for answer in solution.iter_mut().flat_map(|solution| &mut solution.answers) {
                answer.near.clear();
                for found in &mut answer.matches {
                    *found = Match::path(loaded.puzzle.grid.size(), found.start(), []);
                }
            }
        }
        let gives_message = self.solves_whole_lists && !starts_only;
        let message = solution.as_ref().filter(|_| gives_message).and_then(|all| Message::of(&loaded.puzzle, all));
        self.drawings.push(Drawing { loaded, solution, message });
    }

    /// Whether the output is SVG or PDF.
    pub fn has_pages(&self) -> bool {
        self.mode == Mode::Drawing && matches!(self.format, Format::Svg | Format::Pdf)
    }

    pub fn print_report(&mut self, report: &Report) -> Result<()> {
        self.print(&Document::of_report(report, &self.setup))
    }

    fn print(&mut self, document: &Document) -> Result<()> {
        let bytes = if self.format == Format::Svg { document.svg() } else { document.pdf()? };
        Ok(self.out.write_all(&bytes)?)
    }

    /// Only now does a file appear, or an old one change.
    pub fn finish(mut self) -> Result<()> {
        match &self.drawings[..] {
            [] => {}
            drawings if self.has_pages() => self.print(&Document::of_sheets(&sheets(drawings), &self.setup)?)?,
            drawings => draw_on_picture(&mut self.out, self.format, drawings)?,
        }
        self.out.flush()?;
        self.out.into_parts().0.commit()
    }
}

/// A puzzle to draw. With no solution, it is drawn unsolved.
struct Drawing {
    loaded: Loaded,
    solution: Option<Solution>,
    message: Option<Message>,
}

/// The puzzles of one file keep its numbers, whichever were picked. Those of several are numbered in order.
fn sheets(drawings: &[Drawing]) -> Vec<Sheet<'_>> {
    let mut sheets = Vec::new();
    let keep_numbers = drawings.is_sorted_by(|a, b| a.loaded.number < b.loaded.number);
    for (Drawing { loaded, solution, message }, nth) in drawings.iter().zip(1..) {
        let number = if keep_numbers { loaded.number } else { nth };
        let number = (drawings.len() > 1 || number > 1).then_some(number);
        sheets.push(Sheet { puzzle: &loaded.puzzle, solution: solution.as_ref(), message: message.as_ref(), number });
    }
    sheets
}

fn format_of(file: &Path) -> Result<Format> {
    match file.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        None | Some("txt" | "out" | "log") => Ok(Format::Text),
        Some("tsv") => Ok(Format::List),
        Some("jsonl") => Ok(Format::Json),
        Some(other) => Format::from_str(other, true).ok().with_context(|| {
            format!(
                "cannot tell a format from .{other}; use .txt, .tsv, .json, .svg, .pdf, .png or .jpg, or add --format"
            )
        }),
    }
}

fn draw_on_picture(out: &mut dyn Write, format: Format, drawings: &[Drawing]) -> Result<()> {
    let name = if format == Format::Png { "png" } else { "jpeg" };
    ensure!(drawings.len() == 1, "a {name} holds one puzzle, and there are {}; use pdf, or --puzzle N", drawings.len());
    #[cfg(feature = "scan")]
    if let Drawing { loaded: Loaded { picture: Some(picture), .. }, solution, .. } = &drawings[0] {
        use crate::render::overlay::{write_jpeg, write_png};
        let write = if format == Format::Png { write_png } else { write_jpeg };
        return Ok(write(out, picture, solution.as_ref().unwrap_or(&Solution::default()))?);
    }
    #[cfg(not(feature = "scan"))]
    let _ = out;
    bail!(
        "{name} draws on the picture that a puzzle was read from, and {} is none; use pdf or svg",
        drawings[0].loaded.label()
    )
}

/// Whether the terminal understands colours and cursor movement.
pub(super) fn terminal_is_capable() -> bool {
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return false;
    }
    env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// A bar on standard error that shows only on a terminal, and goes away when it is dropped.
pub(super) fn progress_bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr())
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
