//! Rewrites a page's selectors as ones that `simplecss` can parse, which are those of CSS 2.

use std::borrow::Cow;

use simplecss::Selector;

/// Real blocks have fewer selectors.
const MOST_IN_LIST: usize = 32;
/// In bytes. Real selectors are far shorter.
const LONGEST: usize = 512;

pub(super) struct Written {
    pub text: String,
    /// If not, conditions were dropped from it, so it may select more than the page's own.
    pub is_exact: bool,
}

/// The selectors of a list, which commas part.
pub(super) fn of_list(list: &str) -> Vec<Written> {
    let mut brackets = Brackets::default();
    let selectors = list.split(|character| brackets.is_outside(character) && character == ',').map(str::trim);
    selectors.take(MOST_IN_LIST).filter(|selector| selector.len() <= LONGEST).filter_map(rewritten).collect()
}

fn rewritten(selector: &str) -> Option<Written> {
    let text = if selector == ":root" { "html".into() } else { parsable_name(selector).into_owned() };
    if Selector::parse(&text).is_some() {
        return Some(Written { text, is_exact: true });
    }
    let is_pseudo_element = ["::", ":before", ":after"].iter().any(|mark| text.contains(mark));
    (!is_pseudo_element).then(|| Written { text: widened(&text), is_exact: false })
}

/// A selector without its pseudo-classes, and without all up to its last `~`.
fn widened(selector: &str) -> String {
    let (mut text, mut brackets, mut is_in_pseudo_class) = (String::new(), Brackets::default(), false);
    for character in selector.chars() {
        if brackets.is_outside(character) {
            is_in_pseudo_class = character == ':' || (is_in_pseudo_class && !" >+~.#".contains(character));
            match character {
                '~' => {
                    text.clear();
                    continue;
                }
                ':' if text.is_empty() || text.ends_with([' ', '>', '+']) => text.push('*'),
                _ => {}
            }
        }
        text.extend((!is_in_pseudo_class).then_some(character));
    }
    text.trim().into()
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
