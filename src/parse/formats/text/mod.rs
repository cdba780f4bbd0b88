//! Finds the cells and the pieces of typed text.
//!
//! The text is [simplified](simplify), freed of [`markdown`], and cut into [`lines`]. Each line is asked where its cells
//! would be if it were a [`row`], and where its [`margins`] start; runs of such lines are proposed as [`tables`], perhaps
//! parted at [`gutters`]; and every line is cut into [`pieces`] at its wide gaps. Any [`comments`] are hidden.

mod comments;
mod gutters;
mod lines;
mod margins;
mod markdown;
mod pieces;
mod row;
mod simplify;
mod tables;
mod token;

pub(in crate::parse) use simplify::{simplified, split_lines, without_colours};
pub(in crate::parse) use token::tokens;

use crate::Error;
use crate::parse::page::Page;

/// The page of a whole text.
pub(in crate::parse) fn page(text: &str) -> Result<Page, Error> {
    page_from_line(text, 1)
}

/// The page of a text whose first line has this number.
pub(in crate::parse) fn page_from_line(text: &str, first_line: usize) -> Result<Page, Error> {
    crate::limits::check_lines(text.as_bytes())?;
    let simple = simplified(text);
    let unquoted = markdown::unquoted(&simple);
    let untagged = markdown::without_break_tags(&unquoted);
    let untagged = markdown::without_break_marks(&untagged);
    let untagged = markdown::without_bold_tags(&untagged);
    let text = markdown::without_code_spans(&untagged);
    let lines = lines::Lines::of(&text, first_line);
    let mut tables = tables::propose(&lines.written);
    tables.extend(lines.plain_grids);
    tables.sort_by(|a, b| a.rows[0].area.y0.total_cmp(&b.rows[0].area.y0));
    let mut pieces = lines.rules;
    pieces.reserve(lines.written.len());
    lines.written.iter().for_each(|line| pieces::push(line, &mut pieces));
    pieces.sort_by_key(|piece| piece.line);
    let mut page = Page { tables, pieces, ..Page::default() };
    comments::hide(&text, first_line, &mut page);
    Ok(page)
}
