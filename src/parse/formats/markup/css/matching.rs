//! Matches selectors against a tree, in a limited number of steps.

use std::cell::{Cell, OnceCell};

use simplecss::{AttributeOperator, Element, PseudoClass, Selector};

use super::selectors::{LACKS_CLASS, parsable_name};
use crate::parse::formats::tree::{Node, Tree};
use crate::{Error, ErrorKind};

/// A selector of many parts can take exponential time. Real pages take a few dozen steps for each node.
const STEPS_PER_NODE: usize = 1000;
const STEPS_OF_ANY_PAGE: usize = 10_000_000;

pub(super) struct Matcher<'t> {
    tree: &'t Tree,
    /// By the node's id. Most pages never ask.
    relatives: OnceCell<Vec<Relatives>>,
    steps_left: Cell<usize>,
}

/// The ids of an element's parent and of the element before it.
#[derive(Clone, Copy, Default)]
struct Relatives {
    parent: Option<u32>,
    previous: Option<u32>,
}

/// The name that selectors know an element by. A part that was cut from a page has only the root for its `html`.
pub(super) fn name(element: Node<'_>) -> &str {
    let is_root_of_part = element.id() == 0 && !element.elements().next().is_some_and(|first| first.is("html"));
    if is_root_of_part { "html" } else { element.name() }
}

impl<'t> Matcher<'t> {
    pub fn new(tree: &'t Tree) -> Self {
        let steps = STEPS_PER_NODE.saturating_mul(tree.root().descendants().len()).max(STEPS_OF_ANY_PAGE);
        Self { tree, relatives: OnceCell::new(), steps_left: Cell::new(steps) }
    }

    /// Takes a step, if any is left.
    pub fn step(&self) -> bool {
        self.steps_left.replace(self.steps_left.get().saturating_sub(1)) > 0
    }

    pub fn check_limit(&self) -> Result<(), Error> {
        match self.steps_left.get() {
            0 => Err(ErrorKind::TooLarge.error("the page's style sheet is too intricate; print the page to a PDF")),
            _ => Ok(()),
        }
    }

    pub fn matches(&self, selector: &Selector, element: Node) -> bool {
        selector.matches(&Subject { element, matcher: self })
    }

    pub fn parent(&self, element: Node) -> Option<Node<'t>> {
        self.relative(element, |relatives| relatives.parent)
    }

    fn relative(&self, element: Node, which: fn(Relatives) -> Option<u32>) -> Option<Node<'t>> {
        let relatives = self.relatives.get_or_init(|| all_relatives(self.tree.root()));
        which(relatives[element.id() as usize]).filter(|_| self.step()).map(|id| self.tree.node(id))
    }
}

fn all_relatives(root: Node) -> Vec<Relatives> {
    let mut all = vec![Relatives::default(); 1 + root.descendants().len()];
    for parent in std::iter::once(root).chain(root.descendants()) {
        let mut previous = None;
        for child in parent.elements() {
            all[child.id() as usize] = Relatives { parent: Some(parent.id()), previous: previous.replace(child.id()) };
        }
    }
    all
}

/// An element as `simplecss` sees it.
struct Subject<'a> {
    element: Node<'a>,
    matcher: &'a Matcher<'a>,
}

impl Element for Subject<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.matcher.parent(self.element).map(|element| Self { element, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.matcher.relative(self.element, |relatives| relatives.previous).map(|element| Self { element, ..*self })
    }

    fn has_local_name(&self, wanted: &str) -> bool {
        name(self.element) == wanted
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        if name == LACKS_CLASS {
            return !self.attribute_matches("class", operator);
        }
        self.element.attribute(name).map(parsable_name).is_some_and(|value| match operator {
            // Classes may be parted by line breaks too.
            AttributeOperator::Contains(wanted) => value.split_whitespace().any(|word| word == wanted),
            operator => operator.matches(&value),
        })
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
