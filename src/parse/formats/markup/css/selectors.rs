//! Rewrites a page's selectors as ones that `simplecss` can parse, which are those of CSS 2.

use std::borrow::Cow;

use simplecss::Selector;

/// Real blocks have fewer selectors.
const MOST_IN_LIST: usize = 32;
/// In bytes. Real selectors are far shorter.
const LONGEST: usize = 512;

/// How the pseudo-classes start that say where an element is. The others mostly wait for the reader to do something.
const STRUCTURAL: &[&str] = &["not(", "nth-", "first-child", "first-of-type", "last-", "only-"];

/// The name of a made-up attribute, whose words are all the classes that an element lacks.
pub(super) const LACKS_CLASS: &str = "lacks-class";

pub(super) struct Rewritten {
    pub text: String,
    /// How many pseudo-classes were dropped from it. With any, it may select more than the page's own.
    pub dropped: u8,
}

/// The selectors of a list, which commas part.
pub(super) fn of_list(list: &str) -> Vec<Rewritten> {
    let mut brackets = Brackets::default();
    let selectors = list.split(|character| brackets.is_outside(character) && character == ',').map(str::trim);
    selectors.take(MOST_IN_LIST).filter(|selector| selector.len() <= LONGEST).filter_map(rewritten).collect()
}

fn rewritten(selector: &str) -> Option<Rewritten> {
    let text = if selector == ":root" { "html".into() } else { with_lacking_classes(&parsable_name(selector)) };
    if Selector::parse(&text).is_some() {
        return Some(Rewritten { text, dropped: 0 });
    }
    let is_structural = |name: &str| STRUCTURAL.iter().any(|start| name.starts_with(start));
    text.split(':').skip(1).all(is_structural).then(|| without_pseudo_classes(&text))
}

/// A selector with `[lacks-class~=a]` for each `:not(.a)`.
fn with_lacking_classes(selector: &str) -> String {
    let is_name = |text: &str| !text.contains([' ', ',', '.', ':', '#', '[', '>']);
    let mut parts = selector.split(":not(.");
    let first = parts.next().map(String::from);
    let others = parts.map(|part| match part.split_once(')').filter(|(class, _)| is_name(class)) {
        Some((class, rest)) => format!("[{LACKS_CLASS}~={class}]{rest}"),
        None => format!(":not(.{part}"),
    });
    first.into_iter().chain(others).collect()
}

fn without_pseudo_classes(selector: &str) -> Rewritten {
    let (mut text, mut dropped) = (String::new(), 0u8);
    let (mut brackets, mut is_in_pseudo_class) = (Brackets::default(), false);
    for character in selector.chars() {
        let is_outside = brackets.is_outside(character);
        if is_outside && character == ':' {
            (is_in_pseudo_class, dropped) = (true, dropped.saturating_add(1));
            text.extend((text.is_empty() || text.ends_with([' ', '>', '+'])).then_some('*'));
        } else if is_outside && " >+~.#".contains(character) {
            is_in_pseudo_class = false;
        }
        text.extend((!is_in_pseudo_class).then_some(character));
    }
    Rewritten { text, dropped }
}

/// `simplecss` allows no letter of Latin-1 up to `í` in a name, so those are moved to private code points.
pub(super) fn parsable_name(name: &str) -> Cow<'_, str> {
    const PRIVATE_USE: u32 = 0xe000;
    let moved = |letter: char| match letter {
        '\u{80}'..='í' => char::from_u32(PRIVATE_USE + u32::from(letter)).unwrap_or(letter),
        _ => letter,
    };
    if name.is_ascii() { name.into() } else { name.chars().map(moved).collect() }
}

/// Follows the brackets of a text, character by character.
#[derive(Default)]
struct Brackets {
    depth: usize,
}

impl Brackets {
    fn is_outside(&mut self, character: char) -> bool {
        match character {
            '(' | '[' => self.depth += 1,
            ')' | ']' => self.depth = self.depth.saturating_sub(1),
            _ => return self.depth == 0,
        }
        false
    }
}
