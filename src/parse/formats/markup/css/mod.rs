//! As much of CSS as says what is hidden, where spaces count, and how many columns a grid has.
//!
//! The page's own [`rules`] are read, but for those inside `@media`. [`matching`] knows the selectors of CSS 2.

mod matching;
mod rules;

use self::matching::Matcher;
pub(super) use self::rules::source;
use self::rules::{Declaration, Rules, declarations};
use crate::Error;
use crate::parse::formats::tree::Node;

pub(super) struct StyleSheet<'a> {
    rules: Rules<'a>,
    matcher: Matcher<'a>,
}

impl<'a> StyleSheet<'a> {
    /// The sheet for the tree that a node is in.
    pub fn new(source: &'a str, node: Node<'a>) -> Self {
        Self { rules: Rules::parse(source), matcher: Matcher::new(node.tree()) }
    }

    /// An error if any answer so far was cut short.
    pub fn check_limit(&self) -> Result<(), Error> {
        self.matcher.check_limit()
    }

    /// The value that an element is given. Its own `style` yields only to a rule that is `!important`.
    pub fn value<'s>(&'s self, element: Node<'s>, property: &str) -> Option<&'s str> {
        let is_wanted = |it: &Declaration| it.property.eq_ignore_ascii_case(property);
        let inline = element.attribute("style").and_then(|style| declarations(style).filter(is_wanted).last());
        let candidates = self.rules.candidates(element, property).take_while(|_| self.matcher.step());
        let matching = candidates.filter(|rule| self.matcher.matches(&rule.selector, element));
        let of_rule = matching.max_by_key(|rule| rule.rank).map(|rule| rule.declaration);
        of_rule.into_iter().chain(inline).max_by_key(|it| it.is_important).map(|it| it.value)
    }

    pub fn hides(&self, element: Node) -> bool {
        element.attribute("hidden").is_some()
            || self.value(element, "display") == Some("none")
            || self.value(element, "visibility") == Some("hidden")
    }

    /// Whether a rule may hide an element that has one of these names, and no attributes.
    pub fn may_hide(&self, names: &[&str]) -> bool {
        ["display", "visibility"].into_iter().any(|property| self.rules.may_select(names, property))
    }

    pub fn keeps_spaces(&self, element: Node) -> bool {
        self.value(element, "white-space").is_some_and(|value| value.starts_with("pre"))
    }

    /// How many columns an element lays its children out in, if it says.
    pub fn columns(&self, element: Node) -> Option<usize> {
        let tracks = self.value(element, "grid-template-columns")?;
        let Some(repeated) = tracks.strip_prefix("repeat(") else {
            return (!tracks.contains('(')).then(|| tracks.split_whitespace().count());
        };
        let count = repeated.split(',').next()?.trim();
        match count.strip_prefix("var(").map(|name| name.trim_end_matches(')').trim()) {
            Some(name) => self.inherited_value(element, name)?.parse().ok(),
            None => count.parse().ok(),
        }
    }

    fn inherited_value<'s>(&'s self, element: Node<'s>, property: &str) -> Option<&'s str> {
        let mut lineage = std::iter::successors(Some(element), |&inner| self.matcher.parent(inner));
        lineage.find_map(|element| self.value(element, property))
    }
}
