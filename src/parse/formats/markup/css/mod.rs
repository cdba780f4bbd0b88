//! As much of CSS as says what is hidden, where spaces count, and how many columns a grid has.
//!
//! The page's own sheets are cut into [`blocks`](mod@blocks) of [`selectors`] and [`declarations`](mod@declarations).
//! These are filed as [`rules`], and [`matching`] says which select an element.

mod blocks;
mod declarations;
mod matching;
mod rules;
mod selectors;

use self::blocks::Block;
pub(super) use self::blocks::blocks;
use self::declarations::{Declaration, declarations};
use self::matching::Matcher;
use self::rules::{Rule, Rules};
use crate::Error;
use crate::parse::formats::tree::{Node, Tree};

pub(super) struct StyleSheet<'a> {
    rules: Rules<'a>,
    matcher: Matcher<'a>,
    /// Whether any rule hides anything. If none does, no selector need be matched to find what is hidden.
    has_hiding_rule: bool,
}

/// The properties and values that hide an element.
const HIDING: [(&str, &str); 2] = [("display", "none"), ("visibility", "hidden")];

impl<'a> StyleSheet<'a> {
    pub fn new(blocks: &'a [Block], tree: &'a Tree) -> Self {
        let rules = Rules::new(blocks, tree);
        let has_hiding_rule = HIDING.iter().any(|(property, value)| rules.any_gives(property, value));
        Self { rules, matcher: Matcher::new(tree), has_hiding_rule }
    }

    /// An error if any answer so far was cut short.
    pub fn check_limit(&self) -> Result<(), Error> {
        self.matcher.check_limit()
    }

    /// The value that an element is given.
    pub fn value<'s>(&'s self, element: Node<'s>, property: &str) -> Option<&'s str> {
        self.cascade(element, property, |rule| rule.is_exact)
    }

    /// The value that wins among some rules. An element's own `style` yields only to one that is `!important`.
    fn cascade<'s>(&'s self, element: Node<'s>, property: &str, takes_part: impl Fn(&Rule) -> bool) -> Option<&'s str> {
        let candidates = self.rules.candidates(element, property).filter(|rule| takes_part(rule));
        let matching =
            candidates.take_while(|_| self.matcher.step()).filter(|rule| self.matcher.matches(&rule.selector, element));
        let of_rule = matching.max_by_key(|rule| rule.rank).map(|rule| rule.declaration);
        of_rule.into_iter().chain(inline(element, property)).max_by_key(|it| it.is_important).map(|it| it.value)
    }

    /// A rule that is not exact may show an element again, but hides none.
    pub fn hides(&self, element: Node) -> bool {
        let has_for_sure = |&(property, value): &(&str, &str)| {
            self.value(element, property) == Some(value)
                && self.cascade(element, property, |rule| rule.is_exact || rule.declaration.value != value)
                    == Some(value)
        };
        element.attribute("hidden").is_some() || (self.may_hide(element) && HIDING.iter().any(has_for_sure))
    }

    /// If not, its style surely does not hide it. This matches no selector, and so is quick.
    fn may_hide(&self, element: Node) -> bool {
        let is_hidden_by_rule = |&(property, value): &(&str, &str)| {
            self.rules.candidates(element, property).any(|rule| rule.declaration.value == value)
        };
        element
            .attribute("style")
            .is_some_and(|style| declarations(style).any(|it| HIDING.contains(&(it.property, it.value))))
            || (self.has_hiding_rule && HIDING.iter().any(is_hidden_by_rule))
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
            Some(name) if name.starts_with("--") => self.inherited_value(element, name)?.parse().ok(),
            _ => count.parse().ok(),
        }
    }

    fn inherited_value<'s>(&'s self, element: Node<'s>, property: &str) -> Option<&'s str> {
        let mut lineage = std::iter::successors(Some(element), |&inner| self.matcher.parent(inner));
        lineage.find_map(|element| self.value(element, property))
    }
}

/// What an element's `style` attribute says of a property.
fn inline<'t>(element: Node<'t>, property: &str) -> Option<Declaration<'t>> {
    declarations(element.attribute("style")?).filter(|it| it.property == property).last()
}
