//! The rules of a page's style sheets, filed so that an element meets only those that may select it.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};
use simplecss::{Selector, SelectorToken, SelectorTokenizer};

use super::blocks::Block;
use super::declarations::{Declaration, is_wanted, wanted_declarations};
use super::selectors::{LACKS_CLASS, Rewritten};
use crate::parse::formats::tree::{Node, Tree};

/// One declaration for one selector.
pub(super) struct Rule<'a> {
    pub selector: Selector<'a>,
    /// If not, the page may mean it for only some of the elements that it selects.
    pub is_exact: bool,
    pub declaration: Declaration<'a>,
    /// The highest wins: by importance, then by specificity, then by place.
    pub rank: (bool, [u8; 3], usize),
}

/// Something that an element must have for a selector to match it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'a> {
    Id(&'a str),
    Class(&'a str),
    Attribute(&'a str),
    Name(&'a str),
    Any,
}

impl<'a> Key<'a> {
    /// What the parts of a selector ask for, ending with what it asks of the selected element.
    fn all_of_selector(selector: &'a str) -> impl Iterator<Item = Self> {
        SelectorTokenizer::from(selector).flatten().filter_map(|token| match token {
            // Other names may have been changed by `parsable_name`.
            SelectorToken::IdSelector(id) if id.is_ascii() => Some(Self::Id(id)),
            SelectorToken::ClassSelector(class) if class.is_ascii() => Some(Self::Class(class)),
            SelectorToken::AttributeSelector(LACKS_CLASS, _) => None,
            SelectorToken::AttributeSelector(name, _) => Some(Self::Attribute(name)),
            SelectorToken::TypeSelector(name) => Some(Self::Name(name)),
            SelectorToken::PseudoClass(_) | SelectorToken::LangPseudoClass(_) => None,
            _ => Some(Self::Any),
        })
    }

    fn all_of(element: Node<'a>) -> impl Iterator<Item = Self> {
        let classes = element.attribute("class").unwrap_or("").split_whitespace().map(Self::Class);
        let attributes = element.attributes().map(|(name, _)| Self::Attribute(name));
        let name = Self::Name(super::matching::name(element));
        classes.chain(element.attribute("id").map(Self::Id)).chain(attributes).chain([name, Self::Any])
    }
}

/// The rules by their property and their key.
#[derive(Default)]
pub(super) struct Rules<'a> {
    filed: HashMap<&'a str, HashMap<Key<'a>, Vec<Rule<'a>>>>,
    count: usize,
}

impl<'a> Rules<'a> {
    /// A site's sheet is mostly for its other pages, so rules for classes and ids that a tree lacks are left out.
    pub fn new(blocks: &'a [Block], tree: &'a Tree) -> Self {
        let used = LazyCell::new(|| classes_and_ids(tree));
        let is_unused = |key: Key<'a>| matches!(key, Key::Class(_) | Key::Id(_)) && !used.contains(&key);
        let mut rules = Self::default();
        for block in blocks {
            for selector in block.selectors.iter().filter(|it| !Key::all_of_selector(&it.text).any(is_unused)) {
                wanted_declarations(&block.declarations).for_each(|declaration| rules.add(selector, declaration));
            }
        }
        rules
    }

    fn add(&mut self, rewritten: &'a Rewritten, declaration: Declaration<'a>) {
        let Some(selector) = Selector::parse(&rewritten.text) else { return };
        self.count += 1;
        let [ids, classes, names] = selector.specificity();
        let specificity = [ids, classes.saturating_add(rewritten.dropped), names];
        let rank = (declaration.is_important, specificity, self.count);
        let key = Key::all_of_selector(&rewritten.text).last().unwrap_or(Key::Any);
        let rule = Rule { selector, is_exact: rewritten.dropped == 0, declaration, rank };
        self.filed.entry(declaration.property).or_default().entry(key).or_default().push(rule);
    }

    /// The rules for a property that may select an element.
    pub fn candidates<'s>(&'s self, element: Node<'s>, property: &str) -> impl Iterator<Item = &'s Rule<'s>> {
        debug_assert!(is_wanted(property), "no rule is kept for {property}");
        let by_key: Option<&HashMap<Key, Vec<Rule>>> = self.filed.get(property);
        by_key.into_iter().flat_map(move |by_key| Key::all_of(element).filter_map(|key| by_key.get(&key)).flatten())
    }

    /// Whether any rule gives a property this value.
    pub fn any_gives(&self, property: &str, value: &str) -> bool {
        let mut rules = self.filed.get(property).into_iter().flat_map(HashMap::values).flatten();
        rules.any(|rule| rule.declaration.value == value)
    }
}

fn classes_and_ids(tree: &Tree) -> HashSet<Key<'_>> {
    let (mut keys, mut last_classes) = (HashSet::default(), "");
    for (name, value) in tree.attributes() {
        // The cells of a grid mostly have one class.
        if name == "class" && value != std::mem::replace(&mut last_classes, value) {
            keys.extend(value.split_whitespace().map(Key::Class));
        } else if name == "id" {
            keys.insert(Key::Id(value));
        }
    }
    keys
}
