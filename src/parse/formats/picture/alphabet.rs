//! The alphabets that are read, and which letter a class of the networks stands for in each.
//!
//! Letters that are printed alike, such as Latin `P`, Cyrillic `Р` and Greek `Ρ`, are one class. So a picture's alphabet
//! is chosen once, from all of its cells, and then names every letter.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::char::decompose_canonical;

/// The networks' class for a letter of no alphabet here.
pub(super) const UNKNOWN: char = '\u{fffd}';

/// In the order of their table, which starts with English.
pub(super) static ALPHABETS: LazyLock<Vec<Alphabet>> =
    LazyLock::new(|| rows(include_str!("../../../../assets/letters/alphabets.txt")).map(Alphabet::parse).collect());

/// The letters of each class that has several.
static LOOK_ALIKES: LazyLock<HashMap<char, &str>> = LazyLock::new(|| {
    let groups = rows(include_str!("../../../../assets/letters/look-alikes.txt")).flat_map(str::split_whitespace);
    groups.filter_map(|group| Some((group.chars().next()?, group))).collect()
});

fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.starts_with('#'))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Latin,
    Cyrillic,
    Greek,
}

impl Script {
    pub fn of(letter: char) -> Option<Self> {
        match letter {
            'A'..='Z' | 'a'..='z' | 'À'..='ɏ' => Some(Self::Latin),
            'Ά'..='ώ' => Some(Self::Greek),
            'Ѐ'..='ӿ' => Some(Self::Cyrillic),
            _ => None,
        }
    }

    /// The letter of this script that has the shape of a foreign class in some faces.
    fn twin(self, class: char) -> Option<char> {
        let (foreign, own) = match self {
            Self::Latin => ("УкпгьвмнтαρχυηγιβΆΈΌ", "YknrbBMHTapxunyißÁÉÓ"),
            Self::Cyrillic => ("YΛΔknrbumπτφχρδ", "УЛДкпгьитптфхрб"),
            Self::Greek => ("ЛДУlфптapxunyıikíúáéßбw", "ΛΔΥΙφπταρχυηγιικίύάέβδω"),
        };
        foreign.chars().zip(own.chars()).find(|pair| pair.0 == class).map(|pair| pair.1)
    }
}

#[derive(Debug)]
pub(super) struct Alphabet {
    pub script: Script,
    language: &'static str,
    /// How often it is met, beside the others.
    pub share: f32,
    /// Of both cases and in order, without A to Z.
    letters: Vec<char>,
}

/// How a class of the networks stands to an alphabet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kinship {
    /// It is one of its letters, or no letter at all.
    Own,
    /// It is a letter of another script, but one of its own has that shape in some faces.
    Twin,
    /// It is a letter of another alphabet in the same script.
    SameScript,
    OtherScript,
    Unknown,
}

impl Alphabet {
    fn parse(row: &'static str) -> Self {
        let fields: Vec<&str> = row.split(' ').collect();
        let script = match fields[0] {
            "Cyrillic" => Script::Cyrillic,
            "Greek" => Script::Greek,
            _ => Script::Latin,
        };
        let mut letters: Vec<char> = fields[3..].concat().chars().collect();
        letters.sort_unstable();
        Self { script, language: fields[1], share: fields[2].parse().expect("a share is a number"), letters }
    }

    pub fn letters(&self) -> &[char] {
        &self.letters
    }

    fn has(&self, letter: char) -> bool {
        if letter.is_ascii() { self.script == Script::Latin } else { self.letters.binary_search(&letter).is_ok() }
    }

    /// The letter that a class stands for in this alphabet.
    pub fn letter_of(&self, class: char) -> (char, Kinship) {
        if class == UNKNOWN {
            return (class, Kinship::Unknown);
        }
        if Script::of(class).is_none() || self.has(class) {
            return (class, Kinship::Own);
        }
        let alike = || LOOK_ALIKES.get(&class).copied().unwrap_or_default().chars().chain([class]);
        if let Some(letter) = alike().find(|&letter| self.has(letter)) {
            (letter, Kinship::Own)
        } else if let Some(letter) = alike().find(|&letter| Script::of(letter) == Some(self.script)) {
            (letter, Kinship::SameScript)
        } else if let Some(letter) = self.script.twin(class) {
            (letter, Kinship::Twin)
        } else {
            (class, Kinship::OtherScript)
        }
    }

    /// Whether a character is a letter that is unknown, or of another script.
    pub fn is_foreign(&self, character: char) -> bool {
        character == UNKNOWN || Script::of(character).is_some_and(|script| script != self.script)
    }

    pub fn capital(&self, letter: char) -> char {
        if letter == 'i' && self.language == "Turkish" { 'İ' } else { capital(letter) }
    }

    pub fn small(&self, letter: char) -> char {
        if letter == 'I' && self.language == "Turkish" { 'ı' } else { letter.to_lowercase().next().unwrap_or(letter) }
    }
}

fn capital(letter: char) -> char {
    if letter == 'ß' { letter } else { letter.to_uppercase().next().unwrap_or(letter) }
}

/// The capital without its accent or stroke.
pub(super) fn bare(letter: char) -> char {
    match capital(letter) {
        'Ł' => 'L',
        'Ø' => 'O',
        'Đ' | 'Ð' => 'D',
        'Ħ' => 'H',
        capital => {
            let mut base = None;
            decompose_canonical(capital, |part| base = base.or(Some(part)));
            base.unwrap_or(letter)
        }
    }
}

/// Whether the small letter is only a smaller capital.
pub(super) fn has_one_shape(letter: char) -> bool {
    match Script::of(letter) {
        Some(Script::Cyrillic) => !"АБЕЂЋІЈ".contains(bare(letter)),
        _ => "COSUVWXZΟΚΠΤΧΡΦΨΘ".contains(bare(letter)),
    }
}

#[cfg(test)]
mod tests {
    use super::super::network::{CELLS, LINES};
    use super::*;

    #[test]
    fn both_networks_have_a_class_for_every_letter_of_every_alphabet() {
        for alphabet in ALPHABETS.iter() {
            for network in [&CELLS, &LINES] {
                let named: Vec<_> = network.classes.iter().map(|&class| alphabet.letter_of(class)).collect();
                for &letter in alphabet.letters() {
                    assert!(named.contains(&(letter, Kinship::Own)), "{letter} in {}", alphabet.language);
                }
            }
        }
    }
}
