//! Writes XML to a flow. Nothing says how it looks, so each element is a line, and like records are a table.

use super::css::StyleSheet;
use super::letters::{self, Run};
use crate::Error;
use crate::parse::formats::flow::{Flow, FlowTable, Span};
use crate::parse::formats::tree::Node;
use crate::parse::page::{Page, Style};

/// Elements that hold code, or facts about the file.
const UNSHOWN: &[&str] = &["script", "style", "defs", "metadata", "meta", "settings", "documentproperties"];
/// Elements that only change the look of text.
const INLINE: &[&str] = &["a", "b", "code", "em", "font", "i", "mark", "span", "strong", "tspan", "u"];

pub(super) fn page(root: Node) -> Result<Page, Error> {
    let mut flow = Flow::default();
    children(root, Style::default(), &mut flow)?;
    flow.page(None)
}

fn is_named(node: Node, names: &[&str]) -> bool {
    names.iter().any(|name| node.name().eq_ignore_ascii_case(name))
}

/// Whether an element holds nothing but text.
fn is_leaf(element: Node) -> bool {
    element.elements().all(|child| is_named(child, INLINE))
}

/// Whether an element is a row of cells, or a record of fields with different names.
fn is_record(element: Node) -> bool {
    let mut fields = element.children().filter(|child| !child.is_blank());
    if is_named(element, &["row"]) {
        return !is_leaf(element) && fields.all(|field| field.as_text().is_none());
    }
    let names_differ = element.elements().zip(element.elements().skip(1)).all(|(one, next)| one.name() != next.name());
    let is_field = |field: Node| field.as_text().is_none() && is_leaf(field) && !field.text().trim().contains('\n');
    !is_leaf(element) && names_differ && fields.all(is_field)
}

fn children(parent: Node, style: Style, flow: &mut Flow) -> Result<(), Error> {
    let style = Style { group: Some(parent.id()), ..style };
    let is_shown = |child: &Node| !is_named(*child, UNSHOWN) && !child.is_blank();
    let nodes: Vec<Node> = parent.children().filter(is_shown).collect();
    for run in letters::runs(parent, &nodes, &StyleSheet::new(&[], parent.tree())) {
        match run {
            Run::Grid(letters) => letters.table(style)?.finish(flow),
            Run::Unfolded(nodes) | Run::Other(nodes) => {
                for alike in nodes.chunk_by(|node, next| node.name() == next.name()) {
                    siblings(alike, style, flow)?;
                }
            }
        }
    }
    Ok(())
}

/// Writes some nodes that have one name.
fn siblings(nodes: &[Node], style: Style, flow: &mut Flow) -> Result<(), Error> {
    if nodes.len() > 1 && nodes.iter().all(|&node| is_record(node)) {
        return records(nodes, style, flow);
    }
    flow.gap(style);
    for &node in nodes {
        if let Some(text) = node.as_text() {
            flow.write(text, style);
        } else if is_leaf(node) {
            let is_entry = nodes.len() > 1 || is_named(node, &["word"]);
            let text = if is_entry { unwrapped(text_of(node)) } else { text_of(node) };
            let is_field = nodes.len() > 1 && !text.trim().contains('\n');
            flow.write(&text, Style { is_field, is_heading: is_named(node, &["title"]), ..style });
        } else {
            children(node, style, flow)?;
        }
        flow.end_line(style);
    }
    flow.gap(style);
    Ok(())
}

/// A leaf's text, without the line breaks that lay out the file.
fn text_of(leaf: Node) -> String {
    let text = letters::value(leaf).or_else(|| letters_of_empty_row(leaf)).map_or_else(|| leaf.text(), str::to_owned);
    if text.contains('\n') && !text.trim().contains('\n') { text.trim().to_owned() } else { text }
}

/// The only attribute with letters of a `<row>` that has no content.
fn letters_of_empty_row(leaf: Node<'_>) -> Option<&str> {
    if !is_named(leaf, &["row"]) || leaf.children().next().is_some() {
        return None;
    }
    let mut values = leaf.attributes().map(|(_, value)| value).filter(|value| value.contains(char::is_alphabetic));
    values.next().filter(|_| values.next().is_none())
}

/// As in a cell of a sheet, two lines are one phrase that was wrapped, unless they could be rows.
fn unwrapped(text: String) -> String {
    let lengths: Vec<usize> = text.trim().lines().take(3).map(|line| line.trim().chars().count()).collect();
    if matches!(lengths[..], [first, second] if first != second) && !text.trim().contains(',') {
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    } else {
        text
    }
}

fn records(records: &[Node], style: Style, flow: &mut Flow) -> Result<(), Error> {
    let mut table = FlowTable::new(style);
    for record in records {
        table.start_row();
        let mut columns = 0;
        for field in record.elements() {
            // Excel's XML leaves empty cells out, and numbers the next.
            let skipped = field.number("Index").map_or(0, |index| index.saturating_sub(columns + 1));
            table.skip(skipped)?;
            table.push_text(&text_of(field), style, Span::ONE)?;
            columns = columns.saturating_add(skipped).saturating_add(1);
        }
    }
    table.finish(flow);
    Ok(())
}
