//! The tree of elements of an HTML or XML file.
//!
//! The nodes lie in one array in document order, their strings in one buffer, and each name is stored once, so a tree
//! costs a small multiple of its file. Its depth is limited, so whoever walks it may recurse.

mod builder;
mod html;
mod xml;

use std::ops::Range;

pub(super) use self::html::parse as parse_html;
pub(super) use self::xml::parse as parse_xml;

/// The index among a tree's names of the empty one, which texts have.
const TEXT: u32 = 0;

pub(super) struct Tree {
    nodes: Vec<Stored>,
    names: Vec<String>,
    strings: String,
}

struct Stored {
    /// An index into the tree's names.
    name: u32,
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

    /// Whether any element has this name. It spares a walk over the nodes.
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// The elements that have one of some names, in document order.
    pub fn elements_named<'t>(&'t self, names: &'t [&str]) -> impl Iterator<Item = Node<'t>> {
        let is_wanted: Vec<bool> = self.names.iter().map(|name| names.contains(&name.as_str())).collect();
        let nodes = if is_wanted.contains(&true) { &self.nodes[..] } else { &[] };
        (0..).zip(nodes).filter(move |(_, node)| is_wanted[node.name as usize]).map(|(index, _)| self.node(index))
    }

    /// The elements that have attributes, in document order.
    pub fn elements_with_attributes(&self) -> impl Iterator<Item = Node<'_>> {
        let has_any = |node: &Stored| node.name != TEXT && !node.content.is_empty();
        (0..).zip(&self.nodes).filter(move |(_, node)| has_any(node)).map(|(index, _)| self.node(index))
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
        &self.tree.names[self.stored().name as usize]
    }

    #[inline]
    pub fn is(self, name: &str) -> bool {
        self.name() == name
    }

    /// The text, if this is one.
    pub fn as_text(self) -> Option<&'t str> {
        (self.stored().name == TEXT).then(|| self.tree.string(&self.stored().content))
    }

    /// Whether this is a text of nothing but the spaces that lay out source code.
    pub fn is_blank(self) -> bool {
        self.as_text().is_some_and(|text| text.trim_ascii().is_empty())
    }

    /// The attributes' names, without their prefixes, and values.
    pub fn attributes(self) -> impl Iterator<Item = (&'t str, &'t str)> {
        let mut content = if self.stored().name == TEXT { "" } else { self.tree.string(&self.stored().content) };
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
        self.children().filter(|child| child.stored().name != TEXT)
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

#[cfg(test)]
mod tests {
    use super::builder::DEPTH;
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
            ("<textarea></p></TEXTAREA x=1><b x", "/(textarea(</p>))"),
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
