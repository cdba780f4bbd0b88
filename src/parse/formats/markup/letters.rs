//! Finds grids that are no `<table>`: elements with a letter each, in rows of elements or all side by side.

use super::css::StyleSheet;
use crate::Error;
use crate::parse::formats::flow::{FlowTable, Span};
use crate::parse::formats::sheet::{is_letter, trimmed};
use crate::parse::formats::tree::Node;
use crate::parse::note::DocumentNote;
use crate::parse::page::Style;

/// A cell wraps its letter in no more nodes than this.
const NODES_IN_A_CELL: usize = 8;
/// The most characters in a tile such as `Qu`, or in a label.
const TILE_CHARACTERS: usize = 3;
/// Fewer letters side by side than this may be a word, or the alphabet as a menu.
pub(super) const MANY_LETTERS: usize = 36;
/// The smallest square that letters with no rows are folded into: a Boggle board.
const SMALLEST_SQUARE: usize = 16;
/// The pairs of attributes that give a cell's row and column.
const PLACES: &[[&str; 2]] = &[
    ["data-row", "data-col"],
    ["data-row", "data-column"],
    ["data-r", "data-c"],
    ["data-y", "data-x"],
    ["row", "col"],
    ["row", "column"],
    ["y", "x"],
];
/// The attributes that hold the text of an element with no content, such as `<input>`.
const VALUES: &[&str] = &["value", "letter", "char", "text", "word", "data-letter"];

/// Rows of cells, in which an empty text is a hole.
pub(super) struct Letters<'t> {
    rows: Vec<Vec<&'t str>>,
    note: Option<DocumentNote>,
}

impl Letters<'_> {
    pub fn table(self, style: Style) -> Result<FlowTable, Error> {
        let mut table = FlowTable::new(style);
        for row in &self.rows {
            table.start_row();
            row.iter().try_for_each(|cell| table.push_text(cell, style, Span::ONE))?;
        }
        table.note = self.note;
        Ok(table)
    }
}

/// The text that an element with no content has as an attribute.
pub(super) fn value<'a>(element: Node<'a>) -> Option<&'a str> {
    let is_box = || matches!(element.attribute("type"), Some("hidden" | "checkbox" | "radio"));
    let is_empty = element.children().next().is_none();
    (is_empty && !is_box()).then(|| VALUES.iter().find_map(|name| element.attribute(name)))?
}

/// The text of an element that may be a cell: one tile, or nothing.
pub(super) fn cell(element: Node<'_>) -> Option<&str> {
    if let Some(letter) =
        element.sole_text().filter(|text| matches!(text.as_bytes(), [only] if only.is_ascii_graphic()))
    {
        return Some(letter);
    }
    if element.as_text().is_some() || element.descendants().len() > NODES_IN_A_CELL {
        return None;
    }
    let inside = || std::iter::once(element).chain(element.descendants());
    let mut texts =
        inside().filter_map(|node| node.as_text().or_else(|| value(node))).map(trimmed).filter(|text| !text.is_empty());
    match (texts.next(), texts.next()) {
        (None, _) if element.elements().nth(1).is_none() => Some(""),
        (Some(text), None) if is_letter(text) || text.chars().nth(TILE_CHARACTERS).is_none() => {
            // A shape's tip is a row with one letter, and no cell.
            let has_one_cell = element.elements().filter(|child| child.name() != "input").nth(1).is_none();
            has_one_cell.then_some(text)
        }
        _ => None,
    }
}

/// Whether most of the cells that are written hold one letter.
fn are_letters<'a>(cells: impl Iterator<Item = &'a &'a str> + Clone) -> bool {
    let written = cells.filter(|cell| !cell.is_empty());
    written.clone().filter(|cell| is_letter(cell)).count() * 2 > written.count()
}

/// The cells of an element that holds nothing else.
pub(super) fn row(element: Node<'_>) -> Option<Vec<&str>> {
    let children = element.children().filter(|child| !child.is_blank() && child.name() != "br");
    children
        .map(cell)
        .collect::<Option<Vec<&str>>>()
        .filter(|cells| cells.len() > 1 && (are_letters(cells.iter()) || !has_words(cells)))
}

fn has_words(cells: &[&str]) -> bool {
    cells.iter().any(|cell| cell.contains(char::is_alphabetic))
}

/// The grid of some elements that are each a [`row`]. Words with an element for each letter differ in length.
pub(super) fn in_rows<'t>(elements: &[Node<'t>]) -> Option<Letters<'t>> {
    let mut rows: Vec<Vec<&str>> = elements.iter().map(|&element| row(element)).collect::<Option<_>>()?;
    let mut lengths: Vec<usize> = rows.iter().map(Vec::len).collect();
    lengths.sort_unstable();
    let commonest = lengths.chunk_by(PartialEq::eq).map(<[usize]>::len).max()?;
    if commonest < 2 || commonest * 4 < rows.len() * 3 || !are_letters(rows.iter().flatten()) {
        return None;
    }
    if commonest == rows.len() && elements.iter().all(|&element| is_column(element)) {
        rows = (0..lengths[0]).map(|index| rows.iter().map(|column| column[index]).collect()).collect();
    }
    Some(Letters { rows, note: None })
}

fn is_column(element: Node) -> bool {
    let classes = element.attribute("class").unwrap_or("").split_whitespace();
    let mut last_words = classes.chain([element.name()]).filter_map(|name| name.rsplit(['-', '_']).next());
    last_words.any(|word| matches!(word, "col" | "column"))
}

/// The grid of some elements that are each a [`cell`], if anything says where its rows end, or they make a square.
pub(super) fn side_by_side<'t>(parent: Node, elements: &[Node<'t>], css: &StyleSheet) -> Option<Letters<'t>> {
    let mut cells: Vec<(Node, &str)> =
        elements.iter().map(|&element| Some((element, cell(element)?))).collect::<Option<_>>()?;
    if !are_letters(cells.iter().map(|(_, text)| text)) {
        return None;
    }
    let stated = PLACES.iter().find_map(|names| by_places(&cells, names)).or_else(|| by_breaks(&cells, css));
    // An empty element of another kind than the letters' is no hole, but something drawn over them.
    let kind = cells.iter().find(|(_, text)| !text.is_empty()).map(|(element, _)| element.name())?;
    cells.retain(|(element, text)| !text.is_empty() || element.name() == kind);
    if let Some(rows) = stated.or_else(|| folded(&cells, css.columns(parent)?)) {
        return Some(Letters { rows, note: None });
    }
    let side = cells.len().isqrt();
    let is_square = side * side == cells.len() && cells.len() >= SMALLEST_SQUARE;
    let rows = folded(&cells, side).filter(|_| is_square)?;
    Some(Letters { rows, note: Some(DocumentNote::FoldedSquare(side)) })
}

fn folded<'t>(cells: &[(Node, &'t str)], columns: usize) -> Option<Vec<Vec<&'t str>>> {
    let rows = cells.chunks(columns.max(1)).map(|row| row.iter().map(|&(_, text)| text).collect());
    (columns > 1 && cells.len() > columns).then(|| rows.collect())
}

/// The rows between line breaks, or between the empty elements that clear floats.
fn by_breaks<'t>(cells: &[(Node, &'t str)], css: &StyleSheet) -> Option<Vec<Vec<&'t str>>> {
    let is_break = |(element, text): &(Node, &str)| {
        let clears = element.attribute("class").is_some_and(|class| class.starts_with("clear"));
        let is_styled_to_clear = || css.value(*element, "clear").is_some_and(|side| side != "none");
        text.is_empty() && (element.name() == "br" || clears || is_styled_to_clear())
    };
    let rows = cells.split(is_break).filter(|row| !row.is_empty());
    let rows: Vec<Vec<&str>> = rows.map(|row| row.iter().map(|&(_, text)| text).collect()).collect();
    (rows.len() > 1 && rows.iter().any(|row| row.len() > 1)).then_some(rows)
}

/// The rows of cells that each have their place in two attributes, in any unit.
fn by_places<'t>(cells: &[(Node, &'t str)], names: &[&str; 2]) -> Option<Vec<Vec<&'t str>>> {
    /// A lattice with more places than this for each letter is none.
    const PLACES_A_LETTER: usize = 16;
    let written = || cells.iter().filter(|(_, text)| !text.is_empty());
    let coordinates = |name: &str| -> Option<Vec<f64>> {
        written().map(|(element, _)| element.attribute(name)?.trim().parse().ok()).collect()
    };
    let (rows, columns) = (ranks(&coordinates(names[0])?), ranks(&coordinates(names[1])?));
    let (height, width) = (rows.iter().max()? + 1, columns.iter().max()? + 1);
    if height < 2 || width < 2 || height.saturating_mul(width) > PLACES_A_LETTER * rows.len() {
        return None;
    }
    let mut grid = vec![vec![""; width]; height];
    for ((row, column), (_, text)) in rows.into_iter().zip(columns).zip(written()) {
        if !std::mem::replace(&mut grid[row][column], *text).is_empty() {
            return None;
        }
    }
    Some(grid)
}

/// For each number, how many different ones are smaller.
fn ranks(numbers: &[f64]) -> Vec<usize> {
    let mut sorted = numbers.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.dedup();
    numbers.iter().map(|number| sorted.partition_point(|smaller| smaller < number)).collect()
}

/// What some children of an element are together.
pub(super) enum Run<'a, 't> {
    Grid(Letters<'t>),
    /// So many cells that they must be a grid, whose rows are not known.
    Unfolded(&'a [Node<'t>]),
    Other(&'a [Node<'t>]),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cell,
    Row,
    Other,
}

/// Cuts an element's children into grids and what lies between them.
pub(super) fn runs<'a, 't>(parent: Node, children: &'a [Node<'t>], css: &StyleSheet) -> Vec<Run<'a, 't>> {
    let mut kinds: Vec<Kind> = Vec::with_capacity(children.len());
    for &child in children {
        let before = kinds.last().copied().unwrap_or(Kind::Other);
        kinds.push(match child {
            _ if child.is_blank() || child.name() == "br" => before,
            _ if matches!(child.name(), "table" | "script" | "style" | "select") => Kind::Other,
            _ if cell(child).is_some() => Kind::Cell,
            _ if row(child).is_some() => Kind::Row,
            _ => Kind::Other,
        });
    }
    let (mut runs, mut rest) = (Vec::new(), children);
    for kinds in kinds.chunk_by(PartialEq::eq) {
        let (nodes, after) = rest.split_at(kinds.len());
        runs.push(run(parent, nodes, kinds[0], css));
        rest = after;
    }
    runs
}

fn run<'a, 't>(parent: Node, nodes: &'a [Node<'t>], kind: Kind, css: &StyleSheet) -> Run<'a, 't> {
    let elements = nodes.iter().copied().filter(|node| !node.is_blank());
    let grid = match kind {
        Kind::Row => in_rows(&elements.filter(|node| node.name() != "br").collect::<Vec<_>>()),
        Kind::Cell => side_by_side(parent, &elements.collect::<Vec<_>>(), css),
        Kind::Other => None,
    };
    match grid {
        Some(letters) => Run::Grid(letters),
        None if kind == Kind::Cell && count_letters(nodes) >= MANY_LETTERS => Run::Unfolded(nodes),
        None => Run::Other(nodes),
    }
}

pub(super) fn count_letters(nodes: &[Node]) -> usize {
    nodes.iter().filter_map(|&node| cell(node)).filter(|text| !text.is_empty() && is_letter(text)).count()
}
