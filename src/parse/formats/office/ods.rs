//! Reads an `.ods` workbook.
//!
//! `calamine` would write out every repeated cell, the empty ones too, and does not tell what is hidden.

use std::ops::Range;

use super::odt::{Styles, inline_text, parts_named, repeats};
use super::workbook::{Workbook, WorkbookSheet};
use crate::Error;
use crate::parse::formats::sheet::{CELLS, too_many_cells, trimmed};
use crate::parse::formats::tree::Node;
use crate::parse::page::Page;

pub(super) fn pages(root: Node, body: Node) -> Result<Vec<Page>, Error> {
    let styles = Styles::of([root]);
    let mut workbook = Workbook::default();
    let mut room = CELLS;
    for table in body.elements().filter(|table| table.name() == "table") {
        let mut worksheet = WorkbookSheet::default();
        worksheet.is_hidden = styles.hides(table);
        for (_, columns) in lines(table, "table-column", "number-columns-repeated").filter(|&(line, _)| is_hidden(line))
        {
            worksheet.hidden_columns.push(columns);
        }
        for (row, rows) in lines(table, "table-row", "number-rows-repeated") {
            if is_hidden(row) {
                worksheet.hidden_rows.push(rows.clone());
            }
            for (cell, columns) in numbered(row.elements(), "number-columns-repeated") {
                let Some(content) = content(cell) else { continue };
                room = room.checked_sub(rows.len().saturating_mul(columns.len())).ok_or_else(too_many_cells)?;
                fill(&mut worksheet, rows.clone(), columns, &content)?;
            }
        }
        push_shapes(table, &mut worksheet.text_boxes);
        workbook.push(table.attribute("name").unwrap_or(""), worksheet)?;
    }
    Ok(workbook.pages)
}

/// Adds the text of each box or shape, whether it is tied to the sheet or to a cell.
fn push_shapes(parent: Node, texts: &mut Vec<String>) {
    for child in parent.elements() {
        match child.name() {
            "text-box" | "custom-shape" | "rect" => {
                let paragraphs = child.descendants().filter(|node| node.name() == "p");
                texts.push(paragraphs.map(|paragraph| inline_text(paragraph) + "\n").collect());
            }
            "p" | "annotation" => {}
            _ => push_shapes(child, texts),
        }
    }
}

/// A table's rows or columns.
fn lines<'t>(table: Node<'t>, name: &str, repeat: &'t str) -> impl Iterator<Item = (Node<'t>, Range<u32>)> {
    numbered(parts_named(table, name).into_iter(), repeat)
}

/// Elements, each with the rows or columns that it stands for.
fn numbered<'t>(nodes: impl Iterator<Item = Node<'t>>, repeat: &str) -> impl Iterator<Item = (Node<'t>, Range<u32>)> {
    nodes.scan(0u32, move |next, node| {
        let start = std::mem::replace(next, next.saturating_add(repeats(node, repeat)));
        Some((node, start..*next))
    })
}

fn is_hidden(line: Node) -> bool {
    matches!(line.attribute("visibility"), Some("collapse" | "filter"))
}

enum Content {
    Text(String),
    Error(String),
    FormulaWithoutValue,
}

/// What a cell shows, unless it is empty, or covered by one that is merged over it.
fn content(cell: Node) -> Option<Content> {
    if cell.name() != "table-cell" {
        return None;
    }
    let paragraphs: Vec<String> = cell.elements().filter(|child| child.name() == "p").map(inline_text).collect();
    let stored = cell.attribute("string-value").or(cell.attribute("value"));
    let text = if paragraphs.is_empty() { stored.unwrap_or("").to_owned() } else { paragraphs.join("\n") };
    let is_formula = cell.attribute("formula").is_some();
    let is_error = cell.attributes().any(|attribute| attribute == ("value-type", "error"))
        || (is_formula && text.len() > 1 && (text.starts_with('#') || text.starts_with("Err:")));
    if is_error {
        Some(Content::Error(text))
    } else if is_formula && paragraphs.is_empty() && stored.is_none() {
        Some(Content::FormulaWithoutValue)
    } else {
        (!trimmed(&text).is_empty()).then_some(Content::Text(text))
    }
}

fn fill(worksheet: &mut WorkbookSheet, rows: Range<u32>, columns: Range<u32>, content: &Content) -> Result<(), Error> {
    if columns.is_empty() || rows.is_empty() {
        return Err(too_many_cells());
    }
    for row in rows {
        for column in columns.clone() {
            match content {
                Content::Text(text) => worksheet.push_text(row, column, text)?,
                Content::Error(error) => worksheet.push_error(row, column, error),
                Content::FormulaWithoutValue => worksheet.push_formula_without_value(row, column),
            }
        }
    }
    Ok(())
}
