//! Tells the random letters that fill a grid from the words of a language. Only Latin letters are ever taken for
//! filler, though Greek and Cyrillic ones may be awkward.

use unicode_normalization::UnicodeNormalization;

/// The start of a text tells as much as all of it.
const LETTERS_LOOKED_AT: usize = 200;
/// STRENGTH has four consonants in a row, and hardly a word has five.
const CONSONANTS_IN_A_ROW: usize = 5;
/// So many without a vowel, so many the same in a row, or so many rare ones, make no word.
const ODD_LETTERS: usize = 3;
/// Fewer letters than this say nothing of how they were drawn.
const FEWEST_TO_COUNT: usize = 20;
/// Vowels and Y are 23% of the alphabet, and about 40% of a language.
const LANGUAGE_VOWEL_SHARE: f64 = 1.0 / 3.0;
/// An evenly drawn letter has a mean [`rarity`] of 0.31, and an English one of 0.04.
const LANGUAGE_RARITY: f64 = 1.0 / 6.0;

/// Any letter beyond ASCII counts, so that other scripts never lack them.
fn is_vowel(letter: char) -> bool {
    !letter.is_ascii() || matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u' | 'y')
}

fn rarity(letter: char) -> usize {
    match letter {
        'q' | 'x' => 2,
        'j' | 'v' | 'w' | 'z' => 1,
        _ => 0,
    }
}

fn small_letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().take(LETTERS_LOOKED_AT).filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase())
}

/// Whether a text looks like random filler and not like a word.
pub(super) fn is_gibberish(text: &str) -> bool {
    let (mut count, mut vowels, mut rare, mut consonants, mut same, mut last) = (0, 0, 0, 0, 0, ' ');
    for letter in small_letters(text) {
        consonants = if is_vowel(letter) { 0 } else { consonants + 1 };
        same = if letter == last && letter.is_ascii() { same + 1 } else { 1 };
        if consonants == CONSONANTS_IN_A_ROW || same == ODD_LETTERS || (last == 'q' && !is_vowel(letter)) {
            return true;
        }
        count += 1;
        vowels += usize::from(is_vowel(letter));
        // W is rare over many words, but one word may have several.
        rare += usize::from(rarity(letter) > 0 && letter != 'w');
        last = letter;
    }
    let is_a_third_rare = rare >= ODD_LETTERS && rare * 3 >= count;
    (count >= ODD_LETTERS && vowels == 0) || is_a_third_rare
}

/// Whether a text has a run of vowels or of consonants that few words have, and much filler has even if its letters are
/// as frequent as a language's.
pub(super) fn is_awkward(text: &str) -> bool {
    /// In a row. Words often have one fewer of either, as in BOAT and STREET.
    const VOWELS: usize = 3;
    const CONSONANTS: usize = 4;
    /// Where the Latin, Greek and Cyrillic letters end.
    const END_OF_ALPHABETS: char = '\u{500}';
    let letters = text.nfd().take(LETTERS_LOOKED_AT).filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase);
    let are_vowels: Option<Vec<bool>> = letters
        .map(|letter| (letter < END_OF_ALPHABETS).then(|| "aeiouyıæøαεηιουωаеиоуыэюяіє".contains(letter)))
        .collect();
    let is_long = |run: &[bool]| run.len() >= if run[0] { VOWELS } else { CONSONANTS };
    are_vowels.is_some_and(|letters| letters.chunk_by(bool::eq).any(is_long))
}

/// Whether texts are as short of vowels and as rich in rare letters as those drawn evenly from A to Z.
pub(super) fn is_evenly_drawn<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    let (mut count, mut vowels, mut rarities) = (0, 0, 0);
    for letter in texts.flat_map(small_letters) {
        count += 1;
        vowels += usize::from(is_vowel(letter));
        rarities += rarity(letter);
    }
    let mean = |sum: usize| sum as f64 / count as f64;
    count >= FEWEST_TO_COUNT && mean(vowels) < LANGUAGE_VOWEL_SHARE && mean(rarities) > LANGUAGE_RARITY
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filler_is_told_from_words() {
        assert!(["XXX", "KTFJSQK", "AQPE", "ZAJOVE"].into_iter().all(is_gibberish));
        assert!(!["STRENGTH", "quiz", "RHYTHM", "żółw", "кошка", "1984"].into_iter().any(is_gibberish));
        assert!(["MAEIW", "HNRSO", "ХМГИХЮНГДМ", "ΛΚΣΤΑ"].into_iter().all(is_awkward));
        assert!(!["STRAIN", "żółwie", "МОЛОКО", "θάλασσα", "きつねうどん"].into_iter().any(is_awkward));
    }
}
