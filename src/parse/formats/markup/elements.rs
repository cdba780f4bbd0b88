//! What an element of a web page is, by its name, its classes and its children.

use crate::parse::formats::flow::Span;
use crate::parse::formats::sheet::is_letter;
use crate::parse::formats::tree::{Node, Tree};

/// The names, roles, ids and classes of a site's furniture.
const FURNITURE: &[&str] =
    &["nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs", "footer", "contentinfo", "button", "select"];
/// The same of a box with a notice. On another element they may name a word to find.
const NOTICES: &[&str] = &["cookie", "cookies", "advert"];
/// So many like elements side by side are the items of a list.
const ITEMS: usize = 3;

/// The one paragraph whose class is `title`, as Google Docs writes it.
pub(super) fn title(tree: &Tree) -> Option<u32> {
    let is_title = |class: &str| class.split(' ').any(|name| name == "title");
    let mut titles = tree.elements_named(&["p"]).filter(|node| node.attribute("class").is_some_and(is_title));
    titles.next().filter(|_| titles.next().is_none()).map(Node::id)
}

/// The letter that is all of an element's content. Most cells of a grid have one, and need no laying out.
pub(super) fn sole_letter(element: Node<'_>) -> Option<&str> {
    element.sole_text().filter(|text| is_letter(text))
}

pub(super) fn span(cell: Node) -> Span {
    Span { rows: cell.number("rowspan").unwrap_or(1), columns: cell.number("colspan").unwrap_or(1) }
}

/// Whether an element's text only names a picture in an icon font.
pub(super) fn is_icon(element: Node) -> bool {
    let names_font = |class: &str| class.starts_with("material-icons") || class.starts_with("material-symbols");
    let classes = || element.attribute("class").unwrap_or("").split_whitespace();
    matches!(element.name(), "i" | "span") && element.elements().next().is_none() && classes().any(names_font)
}

/// Whether an element has a class by which the usual style sheets move it out of sight.
pub(super) fn is_for_screen_readers(element: Node) -> bool {
    let is_such = |class: &str| matches!(class, "sr-only" | "visually-hidden" | "screen-reader-text");
    element
        .attribute("class")
        .is_some_and(|classes| classes.split(' ').any(is_such) && !classes.contains("not-sr-only"))
}

/// An element's children, without any deleted text that an insertion replaces. A game may strike out a word with
/// `<del>` too.
pub(super) fn current_children(parent: Node<'_>) -> Vec<Node<'_>> {
    let mut children: Vec<Node> = Vec::new();
    for child in parent.children() {
        if child.name() == "ins" {
            children.pop_if(|last| last.name() == "del");
        }
        children.push(child);
    }
    children
}

/// `<sup>1</sup>`, `<sup>[2]</sup>`, `<sup>*</sup>`. The number in the corner of a cell is set so too.
pub(super) fn is_footnote_mark(element: Node) -> bool {
    let is_mark = |text: String| !text.trim().is_empty() && !text.contains(char::is_alphabetic);
    element.name() == "sup" && is_mark(element.text())
}

pub(super) fn is_furniture(element: Node) -> bool {
    let given = element.attributes().filter(|(name, _)| matches!(*name, "role" | "id" | "class"));
    let mut names = given.flat_map(|(_, value)| value.split_whitespace()).chain([element.name()]);
    let is_whole_page = matches!(element.name(), "html" | "body");
    !is_whole_page
        && names.any(|name| FURNITURE.contains(&name) || (element.name() == "div" && NOTICES.contains(&name)))
}

/// Whether a `<div>` or a paragraph has several lines of its own, which belong together more than with what is around.
pub(super) fn holds_blocks(element: Node) -> bool {
    let lines = element.elements().filter(|child| matches!(child.name(), "p" | "div" | "br"));
    matches!(element.name(), "div" | "p") && lines.count() >= ITEMS
}

pub(super) fn has_many_breaks(element: Node) -> bool {
    element.elements().filter(|child| child.name() == "br").nth(ITEMS - 1).is_some()
}

/// A label or a heading may stand before some items.
pub(super) fn may_head_items(node: Node) -> bool {
    node.as_text().is_some() || matches!(node.name(), "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "p" | "legend")
}

/// Whether some nodes are like elements that each hold a word or more, which a style sheet sets apart.
pub(super) fn are_items(children: &[Node]) -> bool {
    let items: Vec<&Node> = children.iter().filter(|child| !child.is_blank()).collect();
    items.len() >= ITEMS && items.iter().all(|&&item| kind(item) == kind(*items[0]) && is_inline_entry(item))
}

/// An element's name and its first class.
fn kind<'t>(element: Node<'t>) -> (&'t str, Option<&'t str>) {
    (element.name(), element.attribute("class").and_then(|class| class.split_whitespace().next()))
}

fn is_inline_entry(element: Node) -> bool {
    if !matches!(element.name(), "span" | "a" | "label" | "code" | "kbd" | "b" | "strong" | "em") {
        return false;
    }
    // The runs that an editor cuts a sentence into have its spaces at their ends.
    let text = element.text();
    text.trim().chars().nth(1).is_some() && (element.attribute("class").is_some() || text.trim() == text)
}

/// Whether a text's lines are rows or words, for a style sheet to keep, and not prose that was wrapped.
pub(super) fn has_typed_lines(text: &str) -> bool {
    /// A phrase on a list has no more words than this, and a wrapped one fewer lines.
    const FEW: usize = 3;
    let is_prose = |line: &&str| line.split_whitespace().filter(|word| word.chars().nth(2).is_some()).count() > FEW;
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let count = lines.clone().count();
    count >= FEW && lines.filter(is_prose).count() * 2 < count
}
