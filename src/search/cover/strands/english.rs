//! What the built-in list says of a word: how rare it is, and how it is inflected.

use crate::search::Dictionary;

/// The built-in list's last rank, which a word that it lacks gets too. So in another language all words are alike.
const RAREST: u8 = 7;
/// RED is not a form of RE.
const SHORTEST_STEM: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    S,
    Ed,
    Ing,
}

impl Ending {
    pub const ALL: [Self; 3] = [Self::S, Self::Ed, Self::Ing];

    /// What the word would be without this ending, by each rule of spelling that could apply.
    fn stems(self, word: &str) -> Vec<String> {
        match self {
            Self::S if word.ends_with("ss") => Vec::new(),
            Self::S => word.strip_suffix('s').map(String::from).into_iter().chain(stems_before(word, "es")).collect(),
            Self::Ed => stems_before(word, "ed"),
            Self::Ing => stems_before(word, "ing"),
        }
    }
}

/// For a suffix that starts with a vowel: WALK-ED, BAK(E)-ED, HOP(P)-ED and CR(Y→I)-ED.
fn stems_before(word: &str, suffix: &str) -> Vec<String> {
    let Some(stem) = word.strip_suffix(suffix) else { return Vec::new() };
    let mut stems = vec![stem.to_string(), format!("{stem}e")];
    let mut letters = stem.chars();
    match letters.next_back() {
        Some('i') => stems.push(format!("{}y", letters.as_str())),
        Some(last) if letters.as_str().ends_with(last) => stems.push(letters.as_str().into()),
        _ => {}
    }
    stems
}

pub(super) struct Traits {
    pub rarity: u8,
    /// If it is another word with an ending.
    pub ending: Option<Ending>,
    /// Whether it has no ending and takes no -s, and so is neither a noun that can be counted nor a verb.
    pub is_base_without_s: bool,
}

impl Traits {
    pub fn of(word: &str, english: &Dictionary) -> Self {
        let word = word.to_lowercase();
        let is_word = |text: &String| text.len() >= SHORTEST_STEM && english.rarity(text).is_some();
        let ending = Ending::ALL.into_iter().find(|ending| ending.stems(&word).iter().any(is_word));
        let mut plurals = vec![format!("{word}s"), format!("{word}es")];
        plurals.extend(word.strip_suffix('y').map(|stem| format!("{stem}ies")));
        let is_base_without_s = ending.is_none() && !plurals.iter().any(is_word);
        Self { rarity: english.rarity(&word).unwrap_or(RAREST), ending, is_base_without_s }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_counts_only_on_a_word() {
        let english = Dictionary::english();
        for (words, ending) in [
            ("otters boxes berries", Some(Ending::S)),
            ("walked baked hopped cried", Some(Ending::Ed)),
            ("walking baking hopping", Some(Ending::Ing)),
            ("glass chaos red sing otter", None),
        ] {
            words.split(' ').for_each(|word| assert_eq!(Traits::of(word, &english).ending, ending, "{word}"));
        }
        let takes_no_s = ["berry", "box", "otters", "very"].map(|word| Traits::of(word, &english).is_base_without_s);
        assert_eq!(takes_no_s, [false, false, false, true]);
    }
}
