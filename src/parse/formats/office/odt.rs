//! Writes what an `.odt` document shows to a flow.

use std::collections::HashMap;

use crate::parse::formats::flow::{Flow, FlowTable, Span};
use crate::parse::formats::tree::{Node, Tree};
use crate::parse::note::DocumentNote;
use crate::parse::page::{BOLD, Page, Style};
use crate::{Error, ErrorKind};

/// Elements whose text is not part of the page: comments, deleted text, descriptions of pictures, a list's numbers.
const UNSHOWN: &[&str] =
    &["annotation", "tracked-changes", "note", "title", "desc", "number", "binary-data", "forms", "ruby-text"];
/// Elements that float in a paragraph, and have paragraphs of their own.
const FLOATS: &[&str] = &["frame", "custom-shape", "rect", "g"];
/// The most spaces that a file's elements may stand for in all.
const SPACES: u64 = 16 << 20;
/// How many styles are followed from one to its parent.
const ANCESTORS: usize = 8;
/// How many nodes and letters may be read again for repeated rows and cells, which in a document are few.
const REPEATED_NODES: usize = 1_000_000;

pub(super) fn page(root: Node, body: Node, shared_styles: Option<Tree>) -> Result<Page, Error> {
    let shared_styles = shared_styles.as_ref().map(Tree::root);
    let mut writer = Writer { styles: Styles::of(shared_styles.into_iter().chain([root])), room: REPEATED_NODES };
    let mut flow = Flow::default();
    writer.blocks(body, Style::default(), &mut flow)?;
    let master_pages = shared_styles.and_then(|styles| styles.descendant("master-styles"));
    if let Some(master_pages) = master_pages {
        check_spaces(master_pages)?;
        flow.gap(Style::default());
        writer.blocks(master_pages, Style { is_furniture: true, ..Style::default() }, &mut flow)?;
    }
    flow.page(body.descendant("image").map(|_| DocumentNote::Picture))
}

/// The styles by their names.
pub(super) struct Styles<'t>(HashMap<&'t str, Look<'t>>);

struct Look<'t> {
    parent: Option<&'t str>,
    is_hidden: bool,
    stroke: Option<f32>,
}

impl<'t> Styles<'t> {
    pub fn of(roots: impl IntoIterator<Item = Node<'t>>) -> Self {
        let styles = roots.into_iter().flat_map(Node::descendants).filter(|node| node.name() == "style");
        let stroke = |name: &str| if name == "bold" { BOLD } else { 0.0 };
        let look = |style: Node<'t>| Look {
            parent: style.attribute("parent-style-name"),
            is_hidden: style.elements().any(|part| matches!(part.attribute("display"), Some("none" | "false"))),
            stroke: style.elements().find_map(|part| part.attribute("font-weight")).map(stroke),
        };
        Self(styles.filter_map(|style| Some((style.attribute("name")?, look(style)))).collect())
    }

    /// The names of an element's style and of those that it inherits from.
    fn names(&self, element: Node<'t>) -> impl Iterator<Item = &'t str> {
        std::iter::successors(element.attribute("style-name"), |name| self.0.get(name)?.parent).take(ANCESTORS)
    }

    pub fn hides(&self, element: Node<'t>) -> bool {
        element.attribute("display") == Some("none")
            || self.names(element).any(|name| self.0.get(name).is_some_and(|look| look.is_hidden))
    }

    fn stroke(&self, element: Node<'t>) -> Option<f32> {
        self.names(element).find_map(|name| self.0.get(name)?.stroke)
    }

    fn is_heading(&self, paragraph: Node<'t>) -> bool {
        paragraph.name() == "h" || self.names(paragraph).any(|name| name == "Title" || name.starts_with("Heading"))
    }
}

/// How many times a row, a column or a cell stands.
pub(super) fn repeats(node: Node, attribute: &str) -> u32 {
    node.number(attribute).unwrap_or(1).max(1)
}

/// A table's rows or columns, which may be gathered in groups and headers.
pub(super) fn parts_named<'t>(table: Node<'t>, name: &str) -> Vec<Node<'t>> {
    let mut parts = Vec::new();
    for child in table.elements() {
        match child.name() {
            own if own == name => parts.push(child),
            "table-row" => {}
            _ => parts.extend(parts_named(child, name)),
        }
    }
    parts
}

/// Refuses a file that would swell when its runs of spaces are written out.
pub(super) fn check_spaces(root: Node) -> Result<(), Error> {
    let runs = root.descendants().filter(|node| node.name() == "s").filter_map(|run| run.number("c"));
    if runs.map(u64::from).sum::<u64>() > SPACES {
        return Err(ErrorKind::TooLarge.error("the file is past the limit of 16 million spaces"));
    }
    Ok(())
}

/// The text that an empty element stands for.
fn spacing(element: Node) -> Option<String> {
    match element.name() {
        "s" => Some(" ".repeat(element.number("c").unwrap_or(1) as usize)),
        "tab" => Some("\t".into()),
        "line-break" => Some("\n".into()),
        _ => None,
    }
}

/// A paragraph's text, whatever its styles.
pub(super) fn inline_text(paragraph: Node) -> String {
    paragraph.descendants().filter_map(|node| node.as_text().map(str::to_owned).or_else(|| spacing(node))).collect()
}

struct Writer<'t> {
    styles: Styles<'t>,
    /// What is left of [`REPEATED_NODES`].
    room: usize,
}

impl<'t> Writer<'t> {
    fn blocks(&mut self, parent: Node<'t>, outer: Style, flow: &mut Flow) -> Result<(), Error> {
        for block in parent.elements().filter(|block| !UNSHOWN.contains(&block.name())) {
            let style = Style { is_hidden: outer.is_hidden || self.styles.hides(block), ..outer };
            let grouped = Style { group: Some(block.id()), is_item: false, is_field: false, ..style };
            match block.name() {
                "p" | "h" => self.paragraph(block, style, flow)?,
                "table" => self.table(block, grouped, flow)?,
                "list-item" => self.blocks(block, Style { is_item: true, is_field: true, ..style }, flow)?,
                "list" | "section" | "text-box" | "custom-shape" => {
                    flow.gap(style);
                    self.blocks(block, grouped, flow)?;
                    flow.gap(style);
                }
                _ => self.blocks(block, style, flow)?,
            }
        }
        Ok(())
    }

    fn paragraph(&mut self, paragraph: Node<'t>, outer: Style, flow: &mut Flow) -> Result<(), Error> {
        let stroke = self.styles.stroke(paragraph).unwrap_or(0.0);
        let style = Style { is_heading: self.styles.is_heading(paragraph), stroke, ..outer };
        let mut floats = Vec::new();
        flow.paragraph(style, |flow| self.inline(paragraph, style, flow, &mut floats));
        for float in floats {
            flow.gap(outer);
            self.blocks(float, Style { group: Some(float.id()), is_item: false, is_field: false, ..outer }, flow)?;
            flow.gap(outer);
        }
        Ok(())
    }

    fn inline(&self, parent: Node<'t>, outer: Style, flow: &mut Flow, floats: &mut Vec<Node<'t>>) {
        for child in parent.children().filter(|child| !UNSHOWN.contains(&child.name())) {
            if let Some(text) = child.as_text() {
                // Programs that write this format often put plain spaces and tabs where they should put elements.
                if text.contains('\n') { flow.write_collapsed(text, outer) } else { flow.write(text, outer) }
            } else if let Some(text) = spacing(child) {
                flow.write(&text, outer);
            } else if FLOATS.contains(&child.name()) {
                floats.push(child);
            } else {
                let is_hidden = outer.is_hidden || self.styles.hides(child);
                let is_link = outer.is_link || child.name() == "a";
                let stroke = self.styles.stroke(child).unwrap_or(outer.stroke);
                self.inline(child, Style { is_hidden, is_link, stroke, ..outer }, flow, floats);
            }
        }
    }

    fn table(&mut self, element: Node<'t>, style: Style, flow: &mut Flow) -> Result<(), Error> {
        let mut table = FlowTable::new(style);
        for row in parts_named(element, "table-row") {
            for _ in 0..self.allowed_repeats(row, "number-rows-repeated")? {
                table.start_row();
                row.elements().try_for_each(|cell| self.cell(cell, style, &mut table))?;
            }
        }
        table.finish(flow);
        Ok(())
    }

    /// The cells that a merged one covers are in the file too, so every cell takes one place.
    fn cell(&mut self, cell: Node<'t>, style: Style, table: &mut FlowTable) -> Result<(), Error> {
        if cell.name() == "covered-table-cell" || cell.elements().next().is_none() {
            return table.skip(repeats(cell, "number-columns-repeated"));
        }
        for _ in 0..self.allowed_repeats(cell, "number-columns-repeated")? {
            let mut content = Flow::default();
            self.blocks(cell, Style { group: Some(cell.id()), ..style }, &mut content)?;
            table.push(content, Span::ONE)?;
        }
        Ok(())
    }

    fn allowed_repeats(&mut self, node: Node, attribute: &str) -> Result<u32, Error> {
        let count = repeats(node, attribute);
        if count > 1 {
            let letters = |inner: Node| inner.as_text().map_or(inner.number("c").unwrap_or(0) as usize, str::len);
            let size = 1 + node.descendants().map(|inner| 1 + letters(inner)).sum::<usize>();
            self.room = self.room.checked_sub(size.saturating_mul(count as usize)).ok_or_else(too_many_repeats)?;
        }
        Ok(count)
    }
}

fn too_many_repeats() -> Error {
    ErrorKind::TooLarge
        .error("the document's tables repeat rows and cells past the limit of a million elements and letters")
}
