//! The tree of elements of an HTML or XML file.
//!
//! The nodes lie in one array in document order, their strings in one buffer, and each name is stored once, so a tree
//! costs a small multiple of its file. Its depth is limited, so whoever walks it may recurse.

mod builder;
mod html;
mod xml;

use std::num::NonZeroU32;
use std::ops::Range;

pub(super) use self::html::parse as parse_html;
pub(super) use self::xml::parse as parse_xml;

/// An index into a tree's names. That 0 is none lets a text and an element take the same room.
type Name = NonZeroU32;

pub(super) struct Tree {
    nodes: Vec<Stored>,
    /// In the order of their elements.
    attributes: Vec<Attribute>,
    names: Vec<String>,
    strings: String,
}

enum Stored {
    /// Where it lies in the tree's strings.
    Text(Range<u32>),
    Element {
        name: Name,
        /// The index at which its attributes start, if it has any.
        attributes: u32,
        /// The index that follows its last descendant.
        end: u32,
    },
}

struct Attribute {
    /// The index of its element.
    owner: u32,
    name: Name,
    /// Where it lies in the tree's strings.
    value: Range<u32>,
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

    /// Whether any element has this name.
    pub fn has(&self, name: &str) -> bool {
        self.elements_named(&[name]).next().is_some()
    }

    /// The elements that have one of some names, in document order. Names that the file lacks cost no walk.
    pub fn elements_named<'t>(&'t self, names: &[&str]) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let is_wanted: Vec<bool> = self.names.iter().map(|name| names.contains(&name.as_str())).collect();
        let nodes = if is_wanted.contains(&true) { &self.nodes[..] } else { &[] };
        let is_named =
            move |node: &Stored| matches!(node, Stored::Element { name, .. } if is_wanted[name.get() as usize]);
        (0..).zip(nodes).filter(move |(_, node)| is_named(node)).map(|(index, _)| self.node(index))
    }

    /// The names and values of all attributes, in document order.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|attribute| (self.name(attribute.name), self.string(&attribute.value)))
    }

    #[inline]
    fn name(&self, name: Name) -> &str {
        &self.names[name.get() as usize]
    }

    #[inline]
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
    #[inline]
    fn stored(self) -> &'t Stored {
        &self.tree.nodes[self.index as usize]
    }

    /// The index that follows its last descendant.
    #[inline]
    fn end(self) -> u32 {
        match *self.stored() {
            Stored::Text(_) => self.index + 1,
            Stored::Element { end, .. } => end,
        }
    }

    /// A number that no other node of its tree has.
    pub fn id(self) -> u32 {
        self.index
    }

    /// An element's name without its prefix, and nothing for a text.
    #[inline]
    pub fn name(self) -> &'t str {
        match *self.stored() {
            Stored::Text(_) => "",
            Stored::Element { name, .. } => self.tree.name(name),
        }
    }

    pub fn tree(self) -> &'t Tree {
        self.tree
    }

    #[inline]
    pub fn is(self, name: &str) -> bool {
        self.name() == name
    }

    /// The text, if this is one.
    #[inline]
    pub fn as_text(self) -> Option<&'t str> {
        match self.stored() {
            Stored::Text(range) => Some(self.tree.string(range)),
            Stored::Element { .. } => None,
        }
    }

    /// Whether this is a text of nothing but the spaces that lay out source code.
    #[inline]
    pub fn is_blank(self) -> bool {
        self.as_text().is_some_and(|text| text.trim_ascii().is_empty())
    }

    /// The text, if that is all that is inside it.
    #[inline]
    pub fn sole_text(self) -> Option<&'t str> {
        (self.end() == self.index + 2).then(|| self.tree.node(self.index + 1).as_text())?
    }

    #[inline]
    fn own_attributes(self) -> impl Iterator<Item = &'t Attribute> {
        let from_first = match *self.stored() {
            Stored::Text(_) => &[],
            Stored::Element { attributes, .. } => &self.tree.attributes[attributes as usize..],
        };
        from_first.iter().take_while(move |attribute| attribute.owner == self.index)
    }

    /// The attributes' names, without their prefixes, and values.
    #[inline]
    pub fn attributes(self) -> impl Iterator<Item = (&'t str, &'t str)> {
        self.own_attributes().map(move |it| (self.tree.name(it.name), self.tree.string(&it.value)))
    }

    // Inlined, it compares with a constant, and so calls no C library.
    #[inline(always)]
    pub fn attribute(self, name: &str) -> Option<&'t str> {
        self.own_attributes().find(|it| self.tree.name(it.name) == name).map(|it| self.tree.string(&it.value))
    }

    /// An attribute that is a whole number.
    pub fn number(self, name: &str) -> Option<u32> {
        self.attribute(name)?.trim().parse().ok()
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let within = move |index: u32| (index < self.end()).then_some(Self { index, ..self });
        std::iter::successors(within(self.index + 1), move |child| within(child.end()))
    }

    /// The children that are elements.
    pub fn elements(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| matches!(child.stored(), Stored::Element { .. }))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.is(name))
    }

    /// All the nodes inside it, in document order.
    pub fn descendants(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        (self.index + 1..self.end()).map(move |index| Self { index, ..self })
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
            ("<table><tr><td>A<td>B<tr><td>C</table>", "/(table(tbody(tr(td(A)td(B))tr(td(C)))))"),
            ("<table><td>A<td>B<tr><td>C</table>", "/(table(td(A)td(B)tbody(tr(td(C)))))"),
            ("<div><table><tr><td>A</div>B</table></div>", "/(div(table(tbody(tr(td(AB))))))"),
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
