//! The tree of elements of an HTML or XML file.
//!
//! The nodes lie in one array in document order, and their strings in one buffer, so a tree costs a small multiple of
//! its file. Its depth is limited, so whoever walks it may recurse.

mod html;
mod xml;

use std::ops::Range;

pub(super) use self::html::parse as parse_html;
pub(super) use self::xml::parse as parse_xml;
use crate::{Error, ErrorKind};

/// How deep elements may nest. A table in a text box in a table is about 40 deep.
const DEPTH: usize = 256;
/// How many elements and texts a file may have: enough for a table of 2,500 by 2,500 letters.
const NODES: usize = 16_000_000;

pub(super) struct Tree {
    nodes: Vec<Stored>,
    strings: String,
}

struct Stored {
    /// Empty for a text.
    name: Range<u32>,
    /// The text, or the attributes' names and values, each followed by a NUL.
    content: Range<u32>,
    /// The index that follows its last descendant.
    end: u32,
}

impl Tree {
    /// The node that holds the outermost elements.
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    /// The node that has an [id](Node::id).
    pub fn node(&self, index: u32) -> Node<'_> {
        Node { tree: self, index }
    }

    fn string(&self, range: &Range<u32>) -> &str {
        &self.strings[range.start as usize..range.end as usize]
    }
}

/// An element or a text.
#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    tree: &'t Tree,
    index: u32,
}

impl<'t> Node<'t> {
    fn stored(self) -> &'t Stored {
        &self.tree.nodes[self.index as usize]
    }

    /// A number that no other node of its tree has.
    pub fn id(self) -> u32 {
        self.index
    }

    pub fn tree(self) -> &'t Tree {
        self.tree
    }

    /// An element's name without its prefix, and nothing for a text.
    pub fn name(self) -> &'t str {
        self.tree.string(&self.stored().name)
    }

    /// Whether it has this name. Most differ in length, which is quicker to see than the name itself.
    #[inline]
    pub fn is(self, name: &str) -> bool {
        self.stored().name.len() == name.len() && self.name() == name
    }

    /// The text, if this is one.
    pub fn as_text(self) -> Option<&'t str> {
        self.stored().name.is_empty().then(|| self.tree.string(&self.stored().content))
    }

    /// Whether this is a text of nothing but the spaces that lay out source code.
    pub fn is_blank(self) -> bool {
        self.as_text().is_some_and(|text| text.trim_ascii().is_empty())
    }

    /// The attributes' names, without their prefixes, and values.
    pub fn attributes(self) -> impl Iterator<Item = (&'t str, &'t str)> {
        let mut content = if self.stored().name.is_empty() { "" } else { self.tree.string(&self.stored().content) };
        std::iter::from_fn(move || {
            // The parts are too short for a vector search to pay.
            let mut next_part = || {
                let (part, rest) = content.split_at(content.bytes().position(|byte| byte == 0)?);
                content = &rest[1..];
                Some(part)
            };
            Some((next_part()?, next_part()?))
        })
    }

    pub fn attribute(self, name: &str) -> Option<&'t str> {
        self.attributes().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// An attribute that is a whole number.
    pub fn number(self, name: &str) -> Option<u32> {
        self.attribute(name)?.trim().parse().ok()
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let within = move |index: u32| (index < self.stored().end).then_some(Self { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.stored().end))
    }

    /// The children that are elements.
    pub fn elements(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| child.as_text().is_none())
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.is(name))
    }

    /// All the nodes inside it, in document order.
    pub fn descendants(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        (self.index + 1..self.stored().end).map(move |index| Self { index, ..self })
    }

    pub fn descendant(self, name: &str) -> Option<Self> {
        self.descendants().find(|node| node.is(name))
    }

    /// All the text inside it, run together.
    pub fn text(self) -> String {
        self.descendants().filter_map(Self::as_text).collect()
    }
}

/// Makes a tree from tags and texts.
struct Builder {
    tree: Tree,
    /// The elements that have started and not ended, outermost first, without the root.
    open: Vec<u32>,
    /// Whether the last node is a text that more text would continue.
    is_in_text: bool,
}

impl Builder {
    fn new() -> Self {
        let root = Stored { name: 0..1, content: 0..0, end: 0 };
        Self { tree: Tree { nodes: vec![root], strings: "/".into() }, open: Vec::new(), is_in_text: false }
    }

    fn store(&mut self, string: &str) -> Range<u32> {
        let start = self.tree.strings.len() as u32;
        self.tree.strings.push_str(string);
        start..self.tree.strings.len() as u32
    }

    fn push(&mut self, name: &str) -> Result<u32, Error> {
        if self.tree.nodes.len() > NODES {
            return Err(ErrorKind::TooLarge.error("the file is past the limit of 16 million elements and texts"));
        }
        let (index, name) = (self.tree.nodes.len() as u32, self.store(name));
        self.tree.nodes.push(Stored { content: name.end..name.end, name, end: index + 1 });
        Ok(index)
    }

    /// Adds to the content of the last node.
    fn extend(&mut self, string: &str) {
        let end = self.store(string).end;
        if let Some(last) = self.tree.nodes.last_mut() {
            last.content.end = end;
        }
    }

    fn start(&mut self, name: &str) -> Result<(), Error> {
        if self.open.len() == DEPTH {
            return Err(ErrorKind::TooLarge.error(format!("the file's elements nest deeper than the limit of {DEPTH}")));
        }
        let index = self.push(name)?;
        self.open.push(index);
        self.is_in_text = false;
        Ok(())
    }

    /// Gives an attribute to the element that has just started.
    fn attribute(&mut self, name: &str, value: &str) {
        self.attribute_part(name);
        self.attribute_part(value);
    }

    /// The same in two steps: first the name, then the value.
    fn attribute_part(&mut self, part: &str) {
        self.extend(part);
        self.extend("\0");
    }

    fn text(&mut self, text: &str) -> Result<(), Error> {
        if !self.is_in_text {
            self.push("")?;
            self.is_in_text = true;
        }
        self.extend(text);
        Ok(())
    }

    /// Whether the innermost open element has this name.
    #[inline]
    fn is_in(&self, name: &str) -> bool {
        self.open.last().is_some_and(|&index| Node { tree: &self.tree, index }.is(name))
    }

    /// The open elements' depths and names, innermost first.
    fn open_elements(&self) -> impl Iterator<Item = (usize, &str)> {
        self.open.iter().map(|&index| Node { tree: &self.tree, index }.name()).enumerate().rev()
    }

    /// Ends the open element at a depth, and those inside it.
    fn end_from(&mut self, depth: usize) {
        let end = self.tree.nodes.len() as u32;
        for index in self.open.drain(depth..) {
            self.tree.nodes[index as usize].end = end;
        }
        self.is_in_text = false;
    }

    fn end(&mut self) {
        self.end_from(self.open.len().saturating_sub(1));
    }

    fn finish(mut self) -> Tree {
        self.end_from(0);
        self.tree.nodes[0].end = self.tree.nodes.len() as u32;
        self.tree
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(node: Node) -> String {
        let inside: String = node.children().map(outline).collect();
        node.as_text().map_or_else(|| format!("{}({inside})", node.name()), str::to_owned)
    }

    #[test]
    fn html_has_its_missing_end_tags_supplied() {
        for (html, tree) in [
            ("<ul><li>A<li><b>B<li>C</ul>D", "/(ul(li(A)li(b(B))li(C))D)"),
            ("<ul><li>A<ul><li>B</ul><li>C</ul>", "/(ul(li(Aul(li(B)))li(C)))"),
            ("<p>A<br>B<p>C<div>D</div>", "/(p(Abr()B)p(C)div(D))"),
            ("<table><tr><td>A<td>B<tr><td>C</table>", "/(table(tr(td(A)td(B))tr(td(C))))"),
            ("<table><td>A<td>B<tr><td>C</table>", "/(table(td(A)td(B)tr(td(C))))"),
            ("<div><table><tr><td>A</div>B</table></div>", "/(div(table(tr(td(AB)))))"),
            ("<script>a<b</script><title/>&Eacute;<!-- c -->", "/(script(a<b)title()É)"),
        ] {
            assert_eq!(outline(parse_html(html).unwrap().root()), tree);
        }
    }

    #[test]
    fn html_attributes_may_lack_values() {
        let tree = parse_html("x<p hidden id=a&amp;b class='' lang>y</p class=c><br open>").unwrap();
        let attributes = |name| tree.root().child(name).unwrap().attributes().collect::<Vec<_>>();
        assert_eq!(attributes("p"), [("hidden", ""), ("id", "a&b"), ("class", ""), ("lang", "")]);
        assert_eq!(attributes("br"), [("open", "")]);
        assert_eq!(outline(tree.root()), "/(xp(y)br())");
    }

    #[test]
    fn xml_has_its_references_resolved_and_its_prefixes_dropped() {
        let tree = parse_xml("<w:a w:n='1&amp;2'>A&lt;&#66;<![CDATA[<C>]]><b/></w:a>").unwrap();
        assert_eq!(outline(tree.root()), "/(a(A<B<C>b()))");
        assert_eq!(tree.root().child("a").unwrap().attribute("n"), Some("1&2"));
        assert!(parse_xml("<a><b>cut short").is_err());
    }

    #[test]
    fn nesting_is_limited_but_unclosed_formatting_does_not_count() {
        assert!(parse_html(&"<div>".repeat(DEPTH + 1)).is_err());
        assert!(parse_xml(&("<a>".repeat(DEPTH + 1) + &"</a>".repeat(DEPTH + 1))).is_err());
        assert_eq!(parse_html(&"<font>A".repeat(1000)).unwrap().root().text().len(), 1000);
    }
}
