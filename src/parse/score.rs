//! How much a block looks like a grid, by its shape and its letters alone.

use super::block::{Block, Kind};
use super::form::Cut;
use super::labels::Labels;
use super::letters::{Case, is_evenly_drawn, is_gibberish, is_letter};
use super::lines::Line;
use super::size::{self, Promise};
use super::token::tokens;

/// How many rows are looked at to judge a block. No block scores more for a longer side than this.
const SAMPLE: usize = 12;
/// Many lines longer than this are no list.
const LONGEST_WORD: usize = 40;

impl Block {
    fn sample<'a>(&self, lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
        &lines[self.lines.start..self.lines.end.min(self.lines.start + SAMPLE)]
    }

    /// A row's letters, without what is written beside them.
    pub fn row_text<'a>(&self, line: &Line<'a>) -> &'a str {
        if matches!(self.kind, Kind::Shaped | Kind::Folded) { line.text } else { line.body() }
    }

    /// Whether the rows look like random filler, and so are no list.
    pub fn is_gibberish(&self, lines: &[Line]) -> bool {
        let rows = || self.sample(lines).iter().map(|line| self.row_text(line));
        rows().filter(|row| is_gibberish(row)).count() * 3 >= rows().count() || is_evenly_drawn(rows())
    }

    /// Whether the rows start at different places, as those of a shape do.
    pub fn is_outlined(&self, lines: &[Line]) -> bool {
        let sample = self.sample(lines);
        let leads = sample.iter().map(|line| line.margins()[0]);
        leads.clone().all(|lead| tokens(lead).next().is_none())
            && leads.filter(|lead| lead.len() != sample[0].margins()[0].len()).count() > 0
    }

    /// Whether a packed line is as long as the rows, and in their case.
    pub fn could_hold(&self, lines: &[Line], line: &Line) -> bool {
        let case = Case::of(self.row_text(&lines[self.lines.start]));
        line.form.cut == Cut::Packed && line.form.firm && line.cells() == self.width && Case::of(line.body()) == case
    }

    /// Whether the rows could all be words, as far as can be told.
    pub fn is_wordlike(&self, lines: &[Line]) -> bool {
        let is_latin = |line: &Line| self.row_text(line).chars().take(40).any(|c| c.is_ascii_alphanumeric());
        self.sample(lines).iter().all(is_latin) && !self.is_gibberish(lines)
    }

    pub fn is_of_digits(&self, lines: &[Line]) -> bool {
        let cells =
            || self.sample(lines).iter().flat_map(|line| line.body().chars().take(80)).filter(|&c| is_letter(c));
        cells().filter(char::is_ascii_digit).count() * 2 > cells().count()
    }

    /// Whether most rows could hardly be anything else.
    pub fn is_firm(&self, lines: &[Line]) -> bool {
        let sample = self.sample(lines);
        self.kind == Kind::Separated
            && self.width > 1
            && sample.iter().filter(|line| line.form.firm).count() * 2 > sample.len()
    }

    /// How many packed lines touch the block and are nearly as wide, and whether some other packed line touches those.
    pub fn touching(&self, lines: &[Line]) -> (usize, bool) {
        let above = (0..self.lines.start).rev().take_while(|&index| lines[index + 1].gap.is_none());
        let below = (self.lines.end..lines.len()).take_while(|&index| lines[index].gap.is_none());
        let (mut near, mut hemmed) = (0, false);
        for side in [&mut above.take(SAMPLE) as &mut dyn Iterator<Item = usize>, &mut below.take(SAMPLE)] {
            for line in
                side.map(|index| &lines[index]).take_while(|line| line.form.cut == Cut::Packed && !line.form.digits)
            {
                if line.cells().abs_diff(self.width) > 1 {
                    hemmed = true;
                    break;
                }
                near += 1;
            }
        }
        (near, hemmed)
    }

    /// How much the block looks like a grid, before any word is looked for. Below 1 it does not.
    pub fn score(&self, lines: &[Line], is_first: bool) -> i32 {
        let sample = self.sample(lines);
        let (damaged, hemmed) = if self.kind == Kind::Packed { self.touching(lines) } else { (0, false) };
        let rows = if self.kind == Kind::Folded { self.width } else { self.lines.len() + damaged };
        let side = rows.min(self.width).min(SAMPLE) as i32;
        let promise = Promise::above(lines, 0, self.lines.start);
        let is_sized = is_first
            && promise.as_ref().is_some_and(|promise| {
                let width = self.width - Labels::find(lines, self.lines.clone()).sides();
                promise.numbers.contains(&width) || promise.is_kept(rows, width)
            });
        let is_whole_text = self.lines.len() == lines.len();
        let at_top = promise.map_or(self.lines.start, |promise| promise.lines.start) == 0;
        let is_separated = self.kind == Kind::Separated;
        let is_firm = self.is_firm(lines);
        let is_gibberish = !is_separated && self.is_gibberish(lines);
        let is_capitalised = || !is_separated && sample.iter().all(|line| Case::of(self.row_text(line)) == Case::Title);
        let is_size_line = || rows <= 3 && sample.iter().all(|line| size::numbers(line.text).is_some());
        let is_masked = || {
            let letters = |line: &Line| line.body().chars().take(200).filter(|&c| is_letter(c) && c != '0').count();
            side > 4 && sample.iter().map(letters).sum::<usize>() * 4 < sample.len() * self.width.min(40) * 3
        };
        let clues = [
            (true, if !is_firm && self.is_wordlike(lines) { side.min(4) } else { side }),
            (is_gibberish && side > 2, if side > 4 { 4 } else { 1 }),
            (
                is_firm,
                if rows == 1 {
                    2
                } else if self.is_of_digits(lines) {
                    4
                } else {
                    14
                },
            ),
            (sample[0].form.cut == Cut::Plain, 30),
            (self.kind == Kind::Folded && side > 3, 2),
            (is_sized, 6),
            (rows > LONGEST_WORD && self.width > LONGEST_WORD, 20),
            (is_whole_text, 3),
            (hemmed, -3),
            (rows == 1 && !at_top, -1),
            (rows == 1 && lines.get(self.lines.end).is_some_and(|next| next.gap.ruled), -3),
            (is_capitalised(), -2),
            (self.kind == Kind::Packed && sample.iter().all(|line| !line.form.firm), -2),
            (is_masked(), -3),
            (!is_sized && is_size_line() && !(is_whole_text && (rows > 1 || self.width > 2)), -10),
        ];
        clues.into_iter().filter_map(|(holds, weight)| holds.then_some(weight)).sum()
    }
}
