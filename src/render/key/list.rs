//! Sets the word list in columns: with a box to tick on a puzzle, and with each word's places on a key.
//!
//! No word is left out: one that is wider than a page is broken into lines.

use kurbo::{Point, Rect};

use super::Sheet;
use super::font::{Face, printable};
use super::scene::{BLACK, Item, MUTED, Page, Style};
use crate::{Answer, Match, Status};

/// A word's further places are only counted.
pub(crate) const PLACES_SHOWN: usize = 60;
const MOST_COLUMNS: usize = 5;
/// In ems.
const LEADING: f64 = 1.5;
const GUTTER: f64 = 2.2;
const TICK_BOX_ROOM: f64 = 1.4;
const SPACE_BEFORE_REMARK: f64 = 1.2;
/// A longer remark wraps, rather than widen every column.
const WIDEST_REMARK: f64 = 12.0;

pub(super) struct List {
    lines: Vec<Line>,
    style: Style,
    tick_boxes: bool,
    columns: usize,
    column_width: f64,
}

#[derive(Default)]
struct Line {
    /// The whole word, on an entry's first line.
    opens: Option<String>,
    word: String,
    remark: String,
    is_warning: bool,
}

struct Entry {
    word: String,
    /// The parts of the remark. A line break comes between two parts, if it can.
    remarks: Vec<String>,
    is_warning: bool,
}

impl List {
    pub fn new(sheet: &Sheet, type_size: f64, width: f64) -> Self {
        let unsolved = |word: &String| Entry { word: printable(word), remarks: Vec::new(), is_warning: false };
        let entries: Vec<Entry> = match sheet.solution {
            Some(solution) => solution.answers.iter().map(Entry::of).collect(),
            None => sheet.puzzle.words.iter().map(unsolved).collect(),
        };
        let style = Style::new(Face::Regular, type_size, BLACK);
        let mut list =
            Self { lines: Vec::new(), style, tick_boxes: sheet.solution.is_none(), columns: 1, column_width: width };

        let gutter = GUTTER * type_size;
        let widest = entries.iter().map(|entry| list.natural_width(entry)).fold(0.0, f64::max).min(width);
        let fitting = ((width + gutter) / (widest + gutter)) as usize;
        list.columns = fitting.min(entries.len().div_ceil(3)).clamp(1, MOST_COLUMNS);
        let share = (width + gutter) / list.columns as f64 - gutter;
        let many_places = entries.iter().any(|entry| entry.remarks.len() > 6);
        list.column_width = if many_places { share } else { share.min(widest + type_size) };
        entries.iter().for_each(|entry| list.add(entry));
        list
    }

    fn indent(&self) -> f64 {
        if self.tick_boxes { TICK_BOX_ROOM * self.style.size } else { 0.0 }
    }

    fn remark_style(&self, is_warning: bool) -> Style {
        let (face, grey) = if is_warning { (Face::Bold, BLACK) } else { (Face::Regular, MUTED) };
        Style::new(face, self.style.size * 0.88, grey)
    }

    fn natural_width(&self, entry: &Entry) -> f64 {
        let remark = entry.remarks.first().map_or(0.0, |first| {
            let width = self.remark_style(entry.is_warning).width(first);
            SPACE_BEFORE_REMARK * self.style.size + width.min(WIDEST_REMARK * self.style.size)
        });
        self.indent() + self.style.width(&entry.word) + remark
    }

    fn add(&mut self, entry: &Entry) {
        let blank = || Line { is_warning: entry.is_warning, ..Line::default() };
        let word_lines = self.style.wrap(&entry.word, self.column_width - self.indent());
        let mut lines: Vec<Line> = word_lines.into_iter().map(|word| Line { word: word.into(), ..blank() }).collect();
        let mut line = lines.pop().unwrap_or_else(blank);
        let style = self.remark_style(entry.is_warning);
        let room = self.column_width - SPACE_BEFORE_REMARK * self.style.size;
        for part in entry.remarks.iter().flat_map(|remark| style.wrap(remark, room)) {
            let longer = if line.remark.is_empty() { part.into() } else { format!("{}  {part}", line.remark) };
            if self.style.width(&line.word) + style.width(&longer) <= room + 1e-6 {
                line.remark = longer;
            } else {
                lines.push(std::mem::replace(&mut line, Line { remark: part.into(), ..blank() }));
            }
        }
        lines.push(line);
        lines[0].opens = Some(entry.word.clone());
        self.lines.append(&mut lines);
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Whether some entry is too wide for one line.
    pub fn breaks_a_word(&self) -> bool {
        self.lines.iter().any(|line| line.opens.is_none() && !line.word.is_empty())
    }

    /// The height that the whole list needs.
    pub fn height(&self) -> f64 {
        self.balanced_depth(0, usize::MAX) as f64 * LEADING * self.style.size
    }

    /// The fewest lines a column, up to `most`, with which all the lines from `first` on fit side by side.
    fn balanced_depth(&self, first: usize, most: usize) -> usize {
        let holds_all = |depth| (0..self.columns).fold(first, |at, _| self.column_end(at, depth)) == self.lines.len();
        ((self.lines.len() - first).div_ceil(self.columns)..most).find(|&depth| holds_all(depth)).unwrap_or(most)
    }

    /// Where a column that starts at this line ends: between two entries, unless one fills it alone.
    fn column_end(&self, first: usize, depth: usize) -> usize {
        let limit = first + depth;
        if limit >= self.lines.len() {
            return self.lines.len();
        }
        (first + 1..=limit).rev().find(|&end| self.lines[end].opens.is_some()).unwrap_or(limit)
    }

    /// Draws the lines from `first` on, as far as they fit, and returns the first that did not.
    pub fn draw(&self, page: &mut Page, first: usize, area: Rect) -> usize {
        let leading = LEADING * self.style.size;
        let depth = self.balanced_depth(first, (area.height() / leading + 1e-6) as usize);
        let mut columns = Vec::new();
        let mut next = first;
        while depth > 0 && next < self.lines.len() && columns.len() < self.columns {
            let end = self.column_end(next, depth);
            columns.push(&self.lines[next..end]);
            next = end;
        }
        let slack = (area.width() - self.column_width * self.columns as f64) / (self.columns - 1).max(1) as f64;
        let gutter = slack.min(2.0 * GUTTER * self.style.size);
        let left = area.center().x - ((self.column_width + gutter) * columns.len() as f64 - gutter) / 2.0;
        for (column, lines) in columns.into_iter().enumerate() {
            for (row, line) in lines.iter().enumerate() {
                let x = left + column as f64 * (self.column_width + gutter);
                self.draw_line(page, line, Point::new(x, area.y0 + row as f64 * leading + self.style.size));
            }
        }
        next
    }

    fn draw_line(&self, page: &mut Page, line: &Line, origin: Point) {
        if self.tick_boxes && line.opens.is_some() {
            let side = 0.75 * self.style.size;
            page.stroke(&Rect::from_points(origin, origin + (side, -side)).to_rounded_rect(side / 5.0), 0.6, MUTED);
        }
        let text = self.style.starting_at(&line.word, origin + (self.indent(), 0.0));
        match &line.opens {
            _ if line.word.is_empty() => {}
            Some(word) => page.items.push(Item::Labelled { texts: vec![text], label: format!("Word: {word}") }),
            None => page.write(text),
        }
        if !line.remark.is_empty() {
            page.write(self.remark_style(line.is_warning).ending_at(&line.remark, origin + (self.column_width, 0.0)));
        }
    }
}

impl Entry {
    fn of(answer: &Answer) -> Self {
        let mut remarks: Vec<String> = answer.matches.iter().take(PLACES_SHOWN).map(place).collect();
        let more = (answer.matches.len() - remarks.len()) as u64 + answer.omitted;
        if more > 0 {
            remarks.push(format!("+{more} more"));
        }
        match answer.status {
            Status::Found if answer.complete => {}
            Status::Found => remarks.push("? perhaps more".into()),
            Status::Absent => remarks.push("✗ not found".into()),
            Status::Undecided => remarks.push("? undecided".into()),
        }
        Self { word: printable(&answer.word), remarks, is_warning: answer.status != Status::Found }
    }
}

/// The first cell, then an arrow for a line's direction or for each of a path's moves.
fn place(found: &Match) -> String {
    let shown = if found.direction().is_some() { 1 } else { usize::MAX };
    let arrows = found.moves().take(shown).map(|step| ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'][step as usize]);
    format!("{} {}", found.start(), arrows.collect::<String>()).trim_end().into()
}
