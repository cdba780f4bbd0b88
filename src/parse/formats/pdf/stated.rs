//! Reads a page by its alternate texts, as this program's own PDFs have them.
//!
//! They give what positions cannot: the smallest grids, a blank column, a word broken over lines. They are believed
//! only if they agree with the glyphs that are drawn.

use kurbo::Affine;

use super::block::{Block, Cell};
use super::drawing::{Drawing, Glyph};
use super::measure::bounds;
use super::phrases;
use super::text::{self, Letter};
use crate::parse::page::{Cut, Page, Piece, Style};

/// `None` if the page has other alternate texts than ours, or none.
pub(super) fn read(drawing: &Drawing) -> Option<Page> {
    if drawing.alternate_texts.is_empty() {
        return None;
    }
    let (turn, glyphs) = text::directions(&drawing.glyphs).into_iter().next()?;
    let mut drawn: Vec<Vec<Letter>> = vec![Vec::new(); drawing.alternate_texts.len()];
    for glyph in &glyphs {
        if let Some(index) = glyph.alternate_text {
            drawn[index].push(Letter::of(glyph, turn));
        }
    }

    let mut blocks: Vec<Block> = Vec::new();
    let mut pieces = Vec::new();
    for (alternate_text, letters) in drawing.alternate_texts.iter().zip(&drawn) {
        let (role, text) = alternate_text.split_once(": ")?;
        let Some(number) = role.strip_prefix("Row ") else {
            let mut piece = piece(text, letters, style_of(role)?)?;
            if role == "Word" {
                // Backquotes say that it is a word, whatever it looks like.
                piece.text = format!("`{text}`");
            }
            pieces.push(piece);
            continue;
        };
        if number == "1" {
            blocks.push(Block { rows: Vec::new(), cut: Cut::Stated, is_aligned: true });
        }
        let block = blocks.last_mut().filter(|block| number.parse() == Ok(block.rows.len() + 1))?;
        block.rows.push(cells(text, letters)?);
    }
    pieces.extend(furniture(&glyphs, turn));
    phrases::sort(&mut pieces);
    let tables = blocks.iter().map(|block| block.to_table(drawing, turn)).collect();
    Some(Page { paper: Some(turn.transform_rect_bbox(drawing.paper)), tables, pieces, ..Page::default() })
}

fn style_of(role: &str) -> Option<Style> {
    match role {
        "Title" => Some(Style { is_heading: true, ..Style::default() }),
        "Word" => Some(Style { is_item: true, is_field: true, ..Style::default() }),
        "Key" | "Blanks" => Some(Style::default()),
        _ => None,
    }
}

/// `None` if the letters do not begin the text. A long title is cut short, and a long word goes on over further lines.
fn piece(text: &str, letters: &[Letter], style: Style) -> Option<Piece> {
    let drawn: String = letters.iter().map(|letter| letter.text.as_str()).collect();
    let bare = |text: &str| text.replace([' ', '…'], "");
    bare(text).starts_with(&bare(&drawn)).then(|| Piece {
        style: Style { size: letters.first().map(|letter| letter.size as f32), ..style },
        ..Piece::new(text, bounds(letters.iter().map(|letter| letter.area)))
    })
}

/// The cells of a row such as `C A . T`, or `None` if the letters do not spell them.
fn cells(row: &str, letters: &[Letter]) -> Option<Vec<Cell>> {
    let mut letters = letters.iter();
    let mut cells = Vec::new();
    for (column, text) in row.split(' ').enumerate().filter(|&(_, text)| text != ".") {
        let mut cell = Cell::of_letter(column, letters.next()?);
        while cell.text.len() < text.len() {
            let letter = letters.next()?;
            cell.text = [&*cell.text, &letter.text].into_iter().collect();
            cell.area = cell.area.union(letter.area);
        }
        if cell.text != text {
            return None;
        }
        cells.push(cell);
    }
    letters.next().is_none().then_some(cells)
}

/// The text that has no alternate text is no part of a puzzle: numbers of pages and rows, and the words' places.
fn furniture(glyphs: &[&Glyph], turn: Affine) -> Vec<Piece> {
    let unstated: Vec<&Glyph> = glyphs.iter().copied().filter(|glyph| glyph.alternate_text.is_none()).collect();
    let mut pieces = phrases::pieces(&text::upright(&unstated, turn).words);
    pieces.iter_mut().for_each(|piece| piece.style.is_furniture = true);
    pieces
}
