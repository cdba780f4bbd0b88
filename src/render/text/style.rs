//! Colours, and the layout of running text.

use std::fmt::Display;
use std::io::{self, Write};

use crossterm::style::{Color, ContentStyle, Stylize};
use unicode_width::UnicodeWidthStr;

/// Light enough for black letters, and far enough apart for neighbours on a list.
const WORD_COLORS: [u8; 12] = [220, 81, 120, 213, 208, 147, 50, 210, 190, 75, 180, 183];
const USUAL_WIDTH: usize = 80;

/// How text is to look; decided once, by whoever knows the terminal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub color: bool,
    /// The terminal's columns, if the text goes to one.
    pub width: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ink {
    Faint,
    Strong,
    Good,
    Bad,
    /// The colour of the word with this number.
    Word(usize),
    /// A word's first cell.
    Start(usize),
    Crossing,
    /// What is being typed at the live prompt.
    Typed,
}

impl Style {
    /// Pad text before painting it: escapes have a length but no width.
    pub fn paint(self, ink: Ink, text: impl Display) -> String {
        if !self.color {
            return text.to_string();
        }
        let plain = ContentStyle::new();
        let on = |color| plain.with(Color::AnsiValue(16)).on(Color::AnsiValue(color));
        let style = match ink {
            Ink::Faint => plain.dim(),
            Ink::Strong => plain.bold(),
            Ink::Good => plain.dark_green().bold(),
            Ink::Bad => plain.dark_red().bold(),
            Ink::Word(number) => on(WORD_COLORS[number % WORD_COLORS.len()]),
            Ink::Start(number) => on(WORD_COLORS[number % WORD_COLORS.len()]).bold().underlined(),
            Ink::Typed => plain.bold().reverse(),
            Ink::Crossing => plain.with(Color::AnsiValue(231)).on(Color::AnsiValue(240)).bold(),
        };
        style.apply(text).to_string()
    }

    /// Writes items after a label, as many to a line as fit.
    pub fn flow(
        self,
        out: &mut dyn Write,
        label: &str,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> io::Result<()> {
        let limit = self.width.unwrap_or(USUAL_WIDTH).min(100);
        write!(out, "{}", self.paint(Ink::Strong, label))?;
        let mut used = label.width();
        for item in items {
            let item = item.as_ref();
            if used + 1 + item.width() > limit {
                write!(out, "\n ")?;
                used = 1;
            }
            write!(out, " {item}")?;
            used += 1 + item.width();
        }
        writeln!(out)
    }
}

/// The spaces that bring `text` up to `width` columns.
pub(super) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}
