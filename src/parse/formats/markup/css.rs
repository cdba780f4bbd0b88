//! As much of CSS as says what is hidden, where spaces count, and how many columns a grid has.
//!
//! Only rules for one element, class or id are read, and none inside `@media`.

use foldhash::HashMap;

use crate::parse::formats::tree::Node;

/// The properties that are asked for, besides custom ones.
const PROPERTIES: &[&str] = &["display", "visibility", "white-space", "grid-template-columns", "clear"];

/// The value of each property, by its name and by the selector.
#[derive(Default)]
pub(super) struct StyleSheet(HashMap<String, HashMap<String, String>>);

impl StyleSheet {
    pub fn of(root: Node) -> Self {
        let mut sheet = Self::default();
        let is_for_screen = |style: &Node| style.attribute("media") != Some("print");
        for style in root.descendants().filter(|node| node.is("style")).filter(is_for_screen) {
            sheet.read(&without_comments(&style.text()));
        }
        sheet
    }

    fn read(&mut self, css: &str) {
        let (mut depth, mut selectors) = (0usize, "");
        for part in css.split_inclusive(['{', '}']) {
            if let Some(opening) = part.strip_suffix('{') {
                selectors = if depth == 0 { opening.rsplit(';').next().unwrap_or("") } else { "" };
                depth += 1;
            } else {
                self.add(std::mem::take(&mut selectors), part.trim_end_matches('}'));
                depth = depth.saturating_sub(1);
            }
        }
    }

    fn add(&mut self, selectors: &str, block: &str) {
        /// Real rules have few of either, and their product is stored.
        const MOST: usize = 32;
        const LONGEST_VALUE: usize = 512;
        let wanted = declarations(block).filter(|(name, _)| PROPERTIES.contains(name) || name.starts_with("--"));
        for (name, value) in wanted.filter(|(_, value)| value.len() <= LONGEST_VALUE).take(MOST) {
            let values = self.0.entry(name.into()).or_default();
            values.extend(selectors.split(',').take(MOST).map(|selector| (selector.trim().into(), value.into())));
        }
    }

    /// The value that an element is given: by its `style`, or else by its id, its last class or its name.
    pub fn value<'a>(&'a self, element: Node<'a>, property: &str) -> Option<&'a str> {
        let inline = |style| declarations(style).filter(|(name, _)| name.eq_ignore_ascii_case(property)).last();
        if let Some((_, value)) = element.attribute("style").and_then(inline) {
            return Some(value);
        }
        let values = self.0.get(property)?;
        let ids = element.attribute("id").map(|id| format!("#{id}"));
        let classes =
            element.attribute("class").unwrap_or("").split_whitespace().rev().map(|class| format!(".{class}"));
        let mut selectors = ids.into_iter().chain(classes).flat_map(|own| [format!("{}{own}", element.name()), own]);
        selectors.find_map(|selector| values.get(&selector)).or_else(|| values.get(element.name())).map(String::as_str)
    }

    pub fn hides(&self, element: Node) -> bool {
        element.attribute("hidden").is_some()
            || self.value(element, "display") == Some("none")
            || self.value(element, "visibility") == Some("hidden")
    }

    /// Whether a rule may hide every element that has one of these names.
    pub fn hides_by_name(&self, names: &[&str]) -> bool {
        let mut rules = ["display", "visibility"].into_iter().filter_map(|property| self.0.get(property));
        rules.any(|values| names.iter().any(|&name| values.contains_key(name)))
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
            Some(name) => self.value(element, name).or_else(|| Some(self.0.get(name)?.get(":root")?))?.parse().ok(),
            None => count.parse().ok(),
        }
    }
}

fn declarations(block: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = block.split(';').filter_map(|declaration| declaration.split_once(':'));
    pairs.map(|(name, value)| (name.trim(), value.trim().trim_end_matches("!important").trim_end()))
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}
