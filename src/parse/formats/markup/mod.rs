//! Reads HTML and XML.

mod css;
mod elements;
mod html;
mod letters;
mod markdown;
mod xml;

use super::flow::file_note;
use super::tree::{Node, Tree, parse_html, parse_xml};
use crate::Error;
use crate::parse::note::{DocumentNote, NoteKind};
use crate::parse::page::Page;

/// Elements that a web page, or a part cut from one, may start with.
const HTML_OPENINGS: &[&str] = &[
    "a", "article", "b", "body", "br", "button", "center", "code", "div", "font", "form", "h1", "h2", "h3", "h4",
    "head", "header", "hr", "html", "img", "li", "link", "main", "meta", "nav", "ol", "p", "pre", "script", "section",
    "span", "strong", "style", "table", "tbody", "textarea", "title", "tr", "tt", "ul",
];

/// The page of a web page, an XML file, or [`markdown`] with a table in HTML. `None` if the text is none of those.
pub(crate) fn page(text: &str) -> Option<Result<Page, Error>> {
    if is_markup(text) { Some(read(text)) } else { Some(read(&markdown::as_web_page(text)?)) }
}

pub(crate) fn is_markup(text: &str) -> bool {
    let is_tag = |opening: &str| opening.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!' || c == '?');
    text.trim_start().strip_prefix('<').is_some_and(is_tag) && text.contains("</")
}

fn read(text: &str) -> Result<Page, Error> {
    let (page, tree) = match parse_html(text) {
        Ok(tree) if is_html(&tree) => (html::page(&tree)?, tree),
        lenient => {
            // HTML's rules make what can be made of XML that is not well formed.
            let tree = parse_xml(text).or(lenient)?;
            (xml_page(tree.root())?, tree)
        }
    };
    Ok(Page { unshown: unshown(&tree), ..page })
}

/// The values of all attributes but numbers, and the text of scripts and settings, a line each.
fn unshown(tree: &Tree) -> String {
    let values = tree.attributes().map(|(_, value)| value).filter(|value| !value.bytes().all(|it| it.is_ascii_digit()));
    let holders = tree.elements_named(&["script", "noscript", "template", "metadata", "meta", "settings"]);
    let inside = holders.flat_map(|node| node.children().chain(node.elements().flat_map(Node::children)));
    let (mut lines, mut last) = (String::new(), "");
    for line in values.chain(inside.filter_map(Node::as_text)) {
        // The cells of a grid mostly have one class.
        if line != std::mem::replace(&mut last, line) {
            lines.push_str(line);
            lines.push('\n');
        }
    }
    lines
}

fn is_html(tree: &Tree) -> bool {
    let is_named = |node: Node, names: &[&str]| names.iter().any(|name| node.name().eq_ignore_ascii_case(name));
    let root = tree.root();
    root.elements().next().is_some_and(|first| is_named(first, HTML_OPENINGS))
        || root.descendants().any(|node| is_named(node, &["html", "td"]))
}

fn xml_page(root: Node) -> Result<Page, Error> {
    let mut page = xml::page(root)?;
    if root.child("svg").is_some() {
        match page.tables.is_empty() {
            true => page.unread.push(NoteKind::Document(DocumentNote::Drawing)),
            false => page.notes.push(file_note(DocumentNote::Drawing)),
        }
    }
    Ok(page)
}

#[cfg(test)]
mod tests;
