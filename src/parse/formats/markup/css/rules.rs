//! The rules of a page's style sheets, filed so that an element meets only those that may select it.
//!
//! `simplecss` parses only the selectors: its parser of whole sheets reads the sheet again at each declaration that
//! CSS 2 lacks.

use foldhash::HashMap;
use simplecss::{Selector, SelectorToken, SelectorTokenizer};

use crate::parse::formats::tree::{Node, Tree};

/// The properties that are asked for, besides custom ones.
const PROPERTIES: &[&str] = &["display", "visibility", "white-space", "grid-template-columns", "clear"];
/// Real rules have fewer selectors and fewer such properties, and their product is stored.
const MOST_PARTS: usize = 32;
/// In bytes. Real selectors and values are far shorter.
const LONGEST_PART: usize = 512;

/// The text of the sheets that are for a screen, without comments.
pub(in crate::parse::formats::markup) fn source(tree: &Tree) -> String {
    let is_for_screen = |style: &Node| style.attribute("media") != Some("print");
    let sheets = tree.elements_named(&["style"]).filter(is_for_screen);
    sheets.map(|style| without_comments(&style.text())).collect::<Vec<String>>().join(SHEET_END)
}

/// Parts the sheets, so that a brace left open in one does not reach the next. The tokenizer lets no NUL through.
const SHEET_END: &str = "\0";

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    parts.next().into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub property: &'a str,
    pub value: &'a str,
    pub is_important: bool,
}

pub(super) fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    block.split(';').filter_map(|declaration| {
        let (property, value) = declaration.split_once(':')?;
        let (value, is_important) = value.split_once('!').map_or((value, false), |(value, _)| (value, true));
        Some(Declaration { property: property.trim(), value: value.trim(), is_important })
    })
}

/// One declaration for one selector.
pub(super) struct Rule<'a> {
    pub selector: Selector<'a>,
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
    fn of_selector(selector: &'a str) -> Self {
        SelectorTokenizer::from(selector).flatten().fold(Self::Any, |key, token| match token {
            SelectorToken::IdSelector(id) => Self::Id(id),
            SelectorToken::ClassSelector(class) => Self::Class(class),
            SelectorToken::AttributeSelector(name, _) => Self::Attribute(name),
            SelectorToken::TypeSelector(name) => Self::Name(name),
            SelectorToken::PseudoClass(_) | SelectorToken::LangPseudoClass(_) => key,
            // What came before a combinator is asked of another element.
            _ => Self::Any,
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
    pub fn parse(source: &'a str) -> Self {
        let mut rules = Self::default();
        source.split(SHEET_END).for_each(|sheet| rules.add_sheet(sheet));
        rules
    }

    fn add_sheet(&mut self, sheet: &'a str) {
        let (mut depth, mut selectors) = (0usize, "");
        for part in sheet.split_inclusive(['{', '}']) {
            if let Some(opening) = part.strip_suffix('{') {
                selectors = if depth == 0 { opening.rsplit(';').next().unwrap_or("") } else { "" };
                depth += 1;
            } else {
                self.add_block(std::mem::take(&mut selectors), part.trim_end_matches('}'));
                depth = depth.saturating_sub(1);
            }
        }
    }

    fn add_block(&mut self, selectors: &'a str, block: &'a str) {
        let is_wanted = |it: &Declaration| {
            (PROPERTIES.contains(&it.property) || it.property.starts_with("--")) && it.value.len() <= LONGEST_PART
        };
        for declaration in declarations(block).filter(is_wanted).take(MOST_PARTS) {
            for selector in selectors.split(',').take(MOST_PARTS).filter(|it| it.len() <= LONGEST_PART) {
                self.add(if selector.trim() == ":root" { "html" } else { selector.trim() }, declaration);
            }
        }
    }

    fn add(&mut self, written: &'a str, declaration: Declaration<'a>) {
        let Some(selector) = Selector::parse(written) else { return };
        self.count += 1;
        let rank = (declaration.is_important, selector.specificity(), self.count);
        let of_property = self.filed.entry(declaration.property).or_default();
        of_property.entry(Key::of_selector(written)).or_default().push(Rule { selector, declaration, rank });
    }

    /// The rules for a property that may select an element.
    pub fn candidates<'s>(&'s self, element: Node<'s>, property: &str) -> impl Iterator<Item = &'s Rule<'s>> {
        let by_key: Option<&HashMap<Key, Vec<Rule>>> = self.filed.get(property);
        by_key.into_iter().flat_map(move |by_key| Key::all_of(element).filter_map(|key| by_key.get(&key)).flatten())
    }

    /// Whether a rule for a property may select an element that has one of these names, and no attributes.
    pub fn may_select(&self, names: &[&str], property: &str) -> bool {
        let mut keys = names.iter().map(|name| Key::Name(name)).chain([Key::Any]);
        self.filed.get(property).is_some_and(|by_key| keys.any(|key| by_key.contains_key(&key)))
    }
}
