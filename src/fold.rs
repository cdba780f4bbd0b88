//! Turns text into the key that it is compared by.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Which differences between letters are ignored. Composed and decomposed accents are always the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Folding {
    pub case: bool,
    pub accents: bool,
}

impl Folding {
    pub fn key(self, text: &str) -> Cow<'_, str> {
        // A grid's tiles are folded for every search, and are mostly one capital.
        if let (&[capital @ b'A'..=b'Z'], true) = (text.as_bytes(), self.case) {
            return "abcdefghijklmnopqrstuvwxyz"[usize::from(capital - b'A')..][..1].into();
        }
        if text.is_ascii() {
            let changes = self.case && text.bytes().any(|byte| byte.is_ascii_uppercase());
            return if changes { text.to_ascii_lowercase().into() } else { text.into() };
        }
        // Nothing composes with an ASCII letter that follows it, so only the stretches around other letters need work.
        let (mut key, mut rest) = (String::with_capacity(text.len()), text);
        while let Some(other) = rest.bytes().position(|byte| !byte.is_ascii()) {
            let end = rest[other..].bytes().position(|byte| byte.is_ascii()).map_or(rest.len(), |ascii| other + ascii);
            // The letter before may be the one that an accent belongs to.
            let start = other.saturating_sub(1);
            key += &self.key(&rest[..start]);
            key += &self.normalised(&rest[start..end]);
            rest = &rest[end..];
        }
        key += &self.key(rest);
        key.into()
    }

    fn normalised(self, text: &str) -> String {
        let mut key: String = text.nfd().collect();
        if self.case {
            key = caseless::default_case_fold_str(&key);
        }
        if self.accents { without_accents(&key) } else { key.nfc().collect() }
    }
}

/// Drops the marks of Latin, Greek and Cyrillic letters, strokes included, and the optional vowel points of Hebrew
/// and Arabic. The marks of other scripts, such as Hindi vowel signs, are letters in their own right and stay.
pub(crate) fn without_accents(text: &str) -> String {
    let plain = |letter| match letter {
        '\u{300}'..='\u{36f}' | '\u{5b0}'..='\u{5bc}' | '\u{5c1}' | '\u{5c2}' | '\u{64b}'..='\u{652}' => None,
        'ł' => Some('l'),
        'Ł' => Some('L'),
        'ø' => Some('o'),
        'Ø' => Some('O'),
        'đ' => Some('d'),
        'Đ' => Some('D'),
        'ħ' => Some('h'),
        'Ħ' => Some('H'),
        'ı' => Some('i'),
        other => Some(other),
    };
    text.nfd().filter_map(plain).nfc().collect()
}

/// Whether a word may be written with this character and laid in a grid without it.
pub(crate) fn is_joiner(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '-' | '\u{ad}' | '\u{2010}'..='\u{2015}' | '\'' | '‘' | '’' | 'ʼ' | '`' | '´' | '.')
}

/// The word without its spaces, hyphens, apostrophes and full stops. A run of dots between letters stays: it stands
/// for letters that are not known.
pub(crate) fn without_joiners(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii_alphanumeric()) || !word.contains(is_joiner) {
        return word.into();
    }
    let trimmed = word.trim_matches(is_joiner);
    if trimmed.split(|character| !is_joiner(character)).any(is_run_of_dots) {
        return trimmed.replace(|character| character != '.' && is_joiner(character), "").into();
    }
    word.replace(is_joiner, "").into()
}

/// Whether what parts two letters has several dots, and is not the ellipsis of `Wait... what`.
fn is_run_of_dots(gap: &str) -> bool {
    let is_ellipsis = gap.starts_with('.') && gap.trim_start_matches('.') == " ";
    gap.matches('.').count() > 1 && !is_ellipsis
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_folding_is_more_than_lowercasing() {
        let folding = Folding { case: true, accents: false };
        assert_eq!(folding.key("Straße"), "strasse");
        assert_eq!(folding.key("φως"), folding.key("ΦΩΣ"));
        assert_eq!(folding.key("E\u{301}"), "é");
    }

    #[test]
    fn a_key_is_the_same_as_that_of_the_whole_text_normalised() {
        let letters: Vec<char> =
            "aEiK <=ßİıÉǰŉΣςᾼ\u{301}\u{307}\u{323}\u{338}\u{345}\u{212a}ᄀ\u{1161}東ł".chars().collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let text: String = (0..rng.usize(..8)).map(|_| letters[rng.usize(..letters.len())]).collect();
            let folding = Folding { case: rng.bool(), accents: rng.bool() };
            assert_eq!(folding.key(&text), folding.normalised(&text), "{text:?} with {folding:?}");
        }
    }

    #[test]
    fn accents_go_but_vowel_signs_stay() {
        let folding = Folding { case: false, accents: true };
        assert_eq!(folding.key("Żółw"), "Zolw");
        assert_eq!(folding.key("क्षति"), "क्षति");
        assert_eq!(folding.key("が고"), "が고");
    }
}
