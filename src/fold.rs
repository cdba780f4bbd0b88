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
        if text.is_ascii() {
            let changes = self.case && text.bytes().any(|byte| byte.is_ascii_uppercase());
            return if changes { text.to_ascii_lowercase().into() } else { text.into() };
        }
        let mut key: String = text.nfd().collect();
        if self.case {
            key = caseless::default_case_fold_str(&key);
        }
        if self.accents {
            key = without_accents(&key);
        }
        key.nfc().collect::<String>().into()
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
    fn accents_go_but_vowel_signs_stay() {
        let folding = Folding { case: false, accents: true };
        assert_eq!(folding.key("Żółw"), "Zolw");
        assert_eq!(folding.key("क्षति"), "क्षति");
        assert_eq!(folding.key("が고"), "が고");
    }
}
