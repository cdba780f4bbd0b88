//! The properties and values inside a block or a `style` attribute.

/// The properties that are asked for, besides custom ones.
const PROPERTIES: &[&str] = &["display", "visibility", "white-space", "grid-template-columns", "clear"];
const HIDING_VALUES: &[&str] = &["none", "hidden"];
/// Real blocks set fewer of them, and each is stored for each selector.
const MOST_IN_BLOCK: usize = 32;
/// In bytes. Real values are far shorter.
const LONGEST_VALUE: usize = 512;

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
        Some(Declaration {
            property: keyword(property, PROPERTIES),
            value: keyword(value, HIDING_VALUES),
            is_important,
        })
    })
}

/// A text, trimmed, and in lower case if it is one of some keywords.
fn keyword<'a>(text: &'a str, keywords: &[&'static str]) -> &'a str {
    let text = text.trim();
    keywords.iter().find(|keyword| keyword.eq_ignore_ascii_case(text)).map_or(text, |keyword| keyword)
}

pub(super) fn is_wanted(property: &str) -> bool {
    PROPERTIES.contains(&property) || property.starts_with("--")
}

pub(super) fn wanted_declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    declarations(block).filter(|it| is_wanted(it.property) && it.value.len() <= LONGEST_VALUE).take(MOST_IN_BLOCK)
}
