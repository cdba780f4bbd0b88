//! Gives the letters whose shape does not tell their case that of their neighbours.

use super::alphabet::{Alphabet, Script, bare, has_one_shape};

/// What a letter whose shape tells its case counts for, where another counts 1.
const TELLING_VOTE: i32 = 3;

pub(super) fn tells_case(letter: char) -> bool {
    letter.is_alphabetic() && !has_one_shape(letter) && !"PILKY".contains(bare(letter))
}

/// Above 0 if the words go on in capitals.
fn case_vote(text: &str) -> i32 {
    let later = text.split([' ', '-']).flat_map(|word| word.chars().skip(1)).filter(|letter| letter.is_alphabetic());
    let weight = |letter: char| if tells_case(letter) { TELLING_VOTE } else { 1 };
    later.map(|letter| if letter.is_uppercase() { weight(letter) } else { -weight(letter) }).sum()
}

pub(super) fn is_surely_in_capitals(text: &str) -> bool {
    case_vote(text) >= TELLING_VOTE
}

/// The text with each word in one case after its first letter.
pub(super) fn in_one_case(text: &str, alphabet: &Alphabet) -> String {
    let is_in_capitals = case_vote(text) > 0;
    let befores = [' '].into_iter().chain(text.chars());
    let recase = |(character, before): (char, char)| match (is_in_capitals, before.is_alphanumeric()) {
        (true, _) => alphabet.capital(character),
        (false, true) => alphabet.small(character),
        (false, false) => character,
    };
    text.chars().zip(befores).map(recase).collect()
}

/// The text with `I`, `l` and the digits that look like letters chosen by their neighbours, as no grid has chosen them.
pub(super) fn with_likely_twins(text: &str, alphabet: &Alphabet) -> String {
    let is_in_capitals = case_vote(text) > 0;
    let mut chosen = String::new();
    for word in text.split_inclusive(' ') {
        let characters: Vec<char> = word.chars().collect();
        let is_mostly_letters =
            characters.iter().filter(|c| c.is_alphabetic()).count() * 2 > word.trim().chars().count();
        for (index, &character) in characters.iter().enumerate() {
            let opens = index == 0 || !characters[index - 1].is_alphanumeric();
            let before_consonant =
                characters.get(index + 1).is_some_and(|&next| next.is_alphabetic() && !"AEIOUYL".contains(bare(next)));
            let class = match (character, alphabet.script) {
                _ if !is_mostly_letters => character,
                ('l' | '1', _) if is_in_capitals => 'I',
                ('l', Script::Latin) if opens && before_consonant => 'I',
                ('I' | '1', Script::Latin) if !is_in_capitals && !opens => 'l',
                ('0', _) => 'O',
                ('3', Script::Cyrillic) => 'З',
                ('6', Script::Cyrillic) => 'б',
                _ => character,
            };
            chosen.push(if class == character { character } else { alphabet.letter_of(class).0 });
        }
    }
    chosen
}

/// Gives each first letter that does not tell its case the case that all the telling ones have.
pub(super) fn match_initials(words: &mut [&mut String], alphabet: &Alphabet) {
    let initials = words.iter().filter_map(|word| word.chars().next()).filter(|&initial| tells_case(initial));
    let (capitals, smalls): (Vec<char>, Vec<char>) = initials.partition(|initial| initial.is_uppercase());
    let recase = match (capitals.len(), smalls.len()) {
        (2.., 0) => Alphabet::capital,
        (0, 2..) => Alphabet::small,
        _ => return,
    };
    for word in words.iter_mut().filter(|word| case_vote(word) < 0) {
        **word = word.chars().take(1).map(|initial| recase(alphabet, initial)).chain(word.chars().skip(1)).collect();
    }
}
