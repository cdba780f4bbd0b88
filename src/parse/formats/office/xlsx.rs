//! Reads an `.xlsx` workbook. Its cells are streamed, so one that is far from the rest costs nothing.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::archive::{Archive, Relationship, unreadable};
use super::workbook::{Workbook, WorkbookSheet};
use crate::Error;
use crate::parse::formats::tree::Node;
use crate::parse::page::Page;

pub(super) fn pages(bytes: &[u8], archive: &mut Archive, main_part: &str) -> Result<Vec<Page>, Error> {
    let mut file = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let tree = archive.required_tree(main_part)?;
    let mut parts = sheet_parts(tree.root(), archive.relationships(main_part)?);
    let is_uncalculated =
        tree.root().descendant("calcPr").is_some_and(|it| it.attribute("fullCalcOnLoad") == Some("1"));
    let (mut workbook, mut drawings) = (Workbook::default(), HashSet::new());
    for sheet in file.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let part = parts.remove(&sheet.name).ok_or_else(|| unreadable("its sheets share a name or a part"))?;
        let mut worksheet = WorkbookSheet::default();
        worksheet.is_hidden = sheet.visible != SheetVisible::Visible;
        let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
            let (row, column) = cell.pos;
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => worksheet.push_formula_without_value(row, column),
                // A library that cannot calculate saves 0, and asks whoever opens the file to.
                DataRef::Float(0.0) if cell.formula.is_some() && is_uncalculated => {
                    worksheet.push_formula_without_value(row, column)
                }
                DataRef::Empty => {}
                DataRef::SharedString(text) => worksheet.push_text(row, column, text)?,
                value => worksheet.push_value(row, column, &value.into())?,
            }
        }
        find_hidden_lines(&archive.text(&part)?.unwrap_or_default(), &mut worksheet)?;
        worksheet.text_boxes = text_boxes(archive, &part, &mut drawings)?;
        workbook.push(&sheet.name, worksheet)?;
    }
    Ok(workbook.pages)
}

/// The part that holds each sheet, by the sheet's name. No part is given twice, so none is read twice.
fn sheet_parts(workbook: Node, links: Vec<Relationship>) -> HashMap<String, String> {
    let ids: HashMap<String, String> = links.into_iter().map(|link| (link.target, link.id)).collect();
    let mut parts: HashMap<String, String> = ids.into_iter().map(|(part, id)| (id, part)).collect();
    let sheets = workbook.descendants().filter(|node| node.name() == "sheet");
    sheets.filter_map(|sheet| Some((sheet.attribute("name")?.into(), parts.remove(sheet.attribute("id")?)?))).collect()
}

/// The text of each shape on a sheet. A drawing that is already among those `read` is not read again.
fn text_boxes(archive: &mut Archive, sheet_part: &str, read: &mut HashSet<String>) -> Result<Vec<String>, Error> {
    let mut texts = Vec::new();
    for link in archive.relationships(sheet_part)? {
        if link.kind == "drawing"
            && read.insert(link.target.clone())
            && let Some(tree) = archive.tree(&link.target)?
        {
            push_shapes(tree.root(), &mut texts);
        }
    }
    Ok(texts)
}

fn push_shapes(parent: Node, texts: &mut Vec<String>) {
    fn text_of<'t>(node: Node<'t>) -> Option<&'t str> {
        match node.name() {
            "p" | "br" => Some("\n"),
            "t" => node.children().find_map(Node::as_text),
            _ => None,
        }
    }
    for child in parent.elements() {
        match child.name() {
            "txBody" => texts.push(child.descendants().filter_map(text_of).collect()),
            // A copy for older programs.
            "Fallback" => {}
            _ => push_shapes(child, texts),
        }
    }
}

/// Reads which rows and columns are hidden, which `calamine` does not tell.
fn find_hidden_lines(xml: &str, worksheet: &mut WorkbookSheet) -> Result<(), Error> {
    if !may_hide_lines(xml) {
        return Ok(());
    }
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.config_mut().check_end_names = false;
    // Counted from 1, as the file does.
    let mut row = 0u32;
    loop {
        let tag = match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.local_name().into_inner() {
            "row" => {
                row = number(&tag, "r").unwrap_or(row.saturating_add(1));
                if is_hidden(&tag, "ht") {
                    worksheet.hidden_rows.push(row.saturating_sub(1)..row);
                }
            }
            "col" if is_hidden(&tag, "width") => {
                let (first, last) = (number(&tag, "min").unwrap_or(0), number(&tag, "max").unwrap_or(0));
                worksheet.hidden_columns.push(first.saturating_sub(1)..last);
            }
            _ => {}
        }
    }
}

/// Whether a sheet's text has anything like an attribute that [`is_hidden`] reads. Few do, and the others need no
/// second parsing.
fn may_hide_lines(xml: &str) -> bool {
    let has_value = |name: &str, starts: &[char]| {
        let places = memchr::memmem::find_iter(xml.as_bytes(), name);
        let mut values =
            places.filter(|&at| xml[..at].ends_with(char::is_whitespace)).map(|at| &xml[at + name.len()..]);
        values.any(|value| value.trim_start_matches([' ', '\t', '\r', '\n', '=', '"', '\'']).starts_with(starts))
    };
    has_value("hidden", &['1', 't']) || has_value("ht", &['0']) || has_value("width", &['0'])
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.value.into_owned())
}

fn number(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}

fn is_hidden(tag: &BytesStart, size: &str) -> bool {
    matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true")) || number(tag, size) == Some(0)
}
