//! The text around a sheet's grid: its title, what a key says of itself, and the hidden message.

use kurbo::{Point, Rect};

use super::Sheet;
use super::font::{Face, printable};
use super::scene::{BLACK, Item, MUTED, Page, Style};
use crate::review::Message;
use crate::{Solution, Status};

/// In ems.
const LEADING: f64 = 1.25;
/// A longer row of blanks is no message.
const MOST_BLANKS: usize = 300;

/// How large the text over a grid is.
pub(super) struct HeadingSizes {
    /// A long title shrinks from the one size to the other, then wraps, and then is cut short.
    pub largest_title: f64,
    pub smallest_title: f64,
    pub title_lines: usize,
    pub subtitle: f64,
}

pub(super) fn title(sheet: &Sheet) -> String {
    own_title(sheet).unwrap_or_else(|| sheet.number.map_or("Word search".into(), |number| format!("Puzzle {number}")))
}

fn own_title(sheet: &Sheet) -> Option<String> {
    sheet.puzzle.title.as_deref().map(printable).filter(|title| !title.trim().is_empty())
}

/// Writes the title at the top of `area`, and returns where the space below it starts.
pub(super) fn write_title(page: &mut Page, sheet: &Sheet, sizes: &HeadingSizes, area: Rect) -> f64 {
    let title = title(sheet);
    let largest = Style::new(Face::Bold, sizes.largest_title, BLACK);
    let style = Style { size: largest.fitted(&title, area.width()).size.max(sizes.smallest_title), ..largest };
    let (mut texts, mut top) = (Vec::new(), area.y0);
    for line in style.wrap_at_most(&title, area.width(), sizes.title_lines) {
        texts.push(style.centred(&line, Point::new(area.center().x, top + style.size / 2.0)));
        top += style.size * LEADING;
    }
    match own_title(sheet) {
        Some(_) => page.items.push(Item::Labelled { texts, label: format!("Title: {title}") }),
        None => page.items.extend(texts.into_iter().map(Item::Text)),
    }
    top
}

/// Writes at the top of `area` that this is a key, on which `drawn` matches are marked, and what it lacks. Returns
/// where the space below starts.
pub(super) fn write_subtitle(
    page: &mut Page,
    solution: &Solution,
    drawn: usize,
    sizes: &HeadingSizes,
    area: Rect,
) -> f64 {
    let words = solution.answers.len();
    let found = solution.answers.iter().filter(|answer| answer.status == Status::Found).count();
    let matches: u64 = solution.answers.iter().map(|answer| answer.matches.len() as u64 + answer.omitted).sum();
    let mut subtitle = String::from("Answer key");
    if found < words {
        subtitle += &format!(" · {found} of {words} found");
    }
    if (drawn as u64) < matches {
        subtitle += &format!(" · {drawn} of {matches} matches drawn, to keep the grid legible");
    }
    let style = Style::new(Face::Regular, sizes.subtitle, MUTED).fitted(&subtitle, area.width());
    let text = style.centred(&subtitle, Point::new(area.center().x, area.y0 + sizes.subtitle));
    page.items.push(Item::Labelled { texts: vec![text], label: format!("Key: {subtitle}") });
    area.y0 + 1.6 * sizes.subtitle
}

/// Centred lines under a grid.
pub(super) struct Caption {
    lines: Vec<String>,
    style: Style,
    label: Option<String>,
}

impl Caption {
    /// A key's hidden message, or a puzzle's blanks for one.
    pub fn message(sheet: &Sheet, type_size: f64, width: f64) -> Self {
        let blanks = &sheet.puzzle.message_blanks;
        let has_blanks = sheet.solution.is_none() && (1..=MOST_BLANKS).contains(&blanks.iter().sum());
        match sheet.message {
            Some(Message::Words(words)) => Self::new(&format!("Hidden message: {words}"), type_size, width),
            Some(Message::Letters(letters)) => Self::new(&format!("Leftover letters: {letters}"), type_size, width),
            None if has_blanks => Self::blanks(blanks, type_size, width),
            None => Self::new("", type_size, width),
        }
    }

    pub fn new(text: &str, type_size: f64, width: f64) -> Self {
        let style = Style::new(Face::Regular, type_size, BLACK);
        Self { lines: style.wrap(&printable(text), width).into_iter().map(Into::into).collect(), style, label: None }
    }

    /// Wide enough to write on. A word's blanks are held together by no-break spaces until the lines are cut.
    fn blanks(lengths: &[usize], type_size: f64, width: f64) -> Self {
        let style = Style::new(Face::Regular, 2.0 * type_size, MUTED);
        let spaced: Vec<String> = lengths.iter().map(|&length| vec!["_"; length].join("\u{a0}")).collect();
        let lines = style.wrap(&spaced.join("   "), width).iter().map(|line| line.replace('\u{a0}', " ")).collect();
        let words: Vec<String> = lengths.iter().map(|&length| "_".repeat(length)).collect();
        Self { lines, style, label: Some(format!("Blanks: {}", words.join(" "))) }
    }

    /// With the space above it.
    pub fn height(&self) -> f64 {
        if self.lines.is_empty() { 0.0 } else { (self.lines.len() as f64 * LEADING + 0.6) * self.style.size }
    }

    /// Writes it under `top_centre`, and returns where it ends.
    pub fn write(&self, page: &mut Page, top_centre: Point) -> f64 {
        let centre = |line: usize| top_centre + (0.0, (1.3 + line as f64 * LEADING) * self.style.size);
        let texts = self.lines.iter().enumerate().map(|(index, line)| self.style.centred(line, centre(index)));
        match &self.label {
            Some(label) => page.items.push(Item::Labelled { texts: texts.collect(), label: label.clone() }),
            None => page.items.extend(texts.map(Item::Text)),
        }
        top_centre.y + self.height()
    }
}
