//! The spellings that a word is tried in, in order.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::Rules;
use super::board::Board;
use super::pattern::{Compiled, Pattern};
use crate::fold::{without_accents, without_joiners};

pub(super) struct Spelling<'w> {
    pub text: Cow<'w, str>,
    /// Empty for a pattern.
    pub key: Cow<'w, str>,
    pub pattern: Option<Box<Compiled>>,
}

/// Adds to `spellings` the word as written, then without its joiners, then, if the rules say so, as puzzle makers
/// spell it. No two have the same key. A faulty pattern has none.
pub(super) fn add<'w>(board: &Board, rules: &Rules, word: &'w str, spellings: &mut Vec<Spelling<'w>>) {
    if rules.patterns {
        match Pattern::parse(word) {
            Ok(Some(pattern)) => return add_pattern(board, word, &pattern, spellings),
            Ok(None) => {}
            Err(_) => return,
        }
    }
    let first = spellings.len();
    spellings.push(Spelling { text: word.into(), key: rules.folding.key(word), pattern: None });
    let turkish = rules.makers_spellings && (board.id_of("i\u{307}").is_some() || board.id_of("ı").is_some());
    if !turkish && word.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return;
    }
    if rules.makers_spellings && rules.folding.case && !board.grid.tiles().any(|(_, tile)| tile.contains(['ß', 'ẞ']))
    {
        // Folding has already made this change, which is still one to tell of.
        spellings[first].text = word.replace('ß', "ss").into();
    }
    let joined = without_joiners(word);
    let joined: String = if joined.is_ascii() { joined.into_owned() } else { joined.nfc().collect() };
    let texts = if rules.makers_spellings { makers_spellings(board, rules, joined, turkish) } else { vec![joined] };
    for text in texts.into_iter().filter(|text| text != word) {
        let key = rules.folding.key(&text).into_owned();
        if !key.is_empty() && spellings[first..].iter().all(|earlier| earlier.key != key) {
            spellings.push(Spelling { text: text.into(), key: key.into(), pattern: None });
        }
    }
}

/// A word with no joiners, and the other ways in which puzzle makers spell it, each once.
fn makers_spellings(board: &Board, rules: &Rules, word: String, turkish: bool) -> Vec<String> {
    let (spelled_out, bare) = (spelled_out(&word), unpunctuated(&word));
    let (both, in_usual_forms) = (unpunctuated(&spelled_out), bare.chars().map(usual_form).collect());
    let mut variants = vec![spelled_out, bare, both];
    if rules.folding.case && (turkish || word.contains(['ı', 'İ'])) {
        variants.push(word.replace('i', "İ").to_uppercase());
        variants.push(word.replace('I', "ı").replace('İ', "i").to_lowercase());
    }
    variants.push(in_usual_forms);

    let mut texts = vec![word];
    push_new(&mut texts, variants);
    let unaccented = texts.iter().map(|text| without_unused_accents(board, text)).collect();
    push_new(&mut texts, unaccented);
    texts
}

fn push_new(texts: &mut Vec<String>, others: Vec<String>) {
    for text in others {
        if !texts.contains(&text) {
            texts.push(text);
        }
    }
}

/// Adds a pattern as written, and then without its joiners.
fn add_pattern<'w>(board: &Board, word: &'w str, pattern: &Pattern, spellings: &mut Vec<Spelling<'w>>) {
    for drop_joiners in [false].into_iter().chain(pattern.has_joiners().then_some(true)) {
        let pattern = Some(Box::new(Compiled::new(pattern, board, drop_joiners)));
        spellings.push(Spelling { text: word.into(), key: "".into(), pattern });
    }
}

/// A small kana as the full-sized one, and a Hebrew final letter as it is written elsewhere in a word. A cell may serve
/// several words, so makers use one form for both.
fn usual_form(letter: char) -> char {
    const SPECIAL: &str = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶךםןףץ";
    const USUAL: &str = "あいうえおつやゆよわかけアイウエオツヤユヨワカケכמנפצ";
    if letter.is_ascii() {
        return letter;
    }
    SPECIAL.chars().zip(USUAL.chars()).find(|&(special, _)| special == letter).map_or(letter, |(_, usual)| usual)
}

/// Ä as AE, ß as SS, and their like.
fn spelled_out(word: &str) -> String {
    let capitals = !word.chars().any(|letter| letter.is_lowercase() && letter != 'ß');
    let mut spelled = String::with_capacity(word.len());
    for letter in word.chars() {
        let pair = match letter.to_lowercase().next() {
            Some('ä' | 'æ') => "ae",
            Some('ö' | 'ø' | 'œ') => "oe",
            Some('ü') => "ue",
            Some('å') => "aa",
            Some('ß') => "ss",
            Some('ĳ') => "ij",
            Some('&') => "and",
            _ => {
                spelled.push(letter);
                continue;
            }
        };
        spelled += &match (capitals, letter.is_uppercase()) {
            (true, _) => pair.to_uppercase(),
            (false, true) => pair[..1].to_uppercase() + &pair[1..],
            (false, false) => pair.into(),
        };
    }
    spelled
}

fn unpunctuated(word: &str) -> String {
    word.replace(['?', '!', '¿', '¡', ',', ':', '&', '/'], "")
}

/// A grid with an Ñ in it means its Ns as Ns, so only accents that it never uses are dropped.
fn without_unused_accents(board: &Board, word: &str) -> String {
    let mut plain = String::with_capacity(word.len());
    for letter in word.chars() {
        let mut bytes = [0; 4];
        let letter = &*letter.encode_utf8(&mut bytes);
        match letter.is_ascii() || board.id_of(&board.folding.key(letter)).is_some() {
            true => plain.push_str(letter),
            false => plain.push_str(&without_accents(letter)),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use crate::{Grid, Rules, Status, search};

    fn spelling(row: &str, word: &str) -> Option<String> {
        let rules = Rules::lines().case_insensitive(true).makers_spellings(true);
        let answer = search(&Grid::of(&[row]), &[word], &rules).answers.remove(0);
        (answer.status == Status::Found).then(|| answer.spelling.unwrap_or("as written".into()))
    }

    #[test]
    fn each_spelling_is_tried_and_named() {
        for (row, word, expected) in [
            ("X-RAY", "X-ray", "as written"),
            ("STLOUIS", "St. Louis", "StLouis"),
            ("OCLOCK", "o’clock", "oclock"),
            ("WHOAMI", "Who am I?", "WhoamI"),
            ("RANDB", "R&B", "RANDB"),
            ("BAER", "Bär", "Baer"),
            ("BAR", "Bär", "Bar"),
            ("FUSS", "Fuß", "Fuss"),
            ("FUß", "Fuß", "as written"),
            ("KİLİM", "kilim", "KİLİM"),
            ("KIZ", "kız", "KIZ"),
            ("kız", "KIZ", "kız"),
            ("きつて", "きって", "きつて"),
            ("キヤツチ", "キャッチ", "キヤツチ"),
            ("きって", "きって", "as written"),
            ("שלומ", "שָׁלוֹם", "שלומ"),
            ("WAITWHAT", "Wait... what?", "Waitwhat"),
            ("PIÑON", "piñón", "piñon"),
            ("CREMEBRULEE", "cre\u{300}me brûlée", "cremebrulee"),
        ] {
            assert_eq!(spelling(row, word).as_deref(), Some(expected), "{word} in {row}");
        }
    }

    #[test]
    fn a_run_of_dots_stands_for_letters() {
        for word in ["C....Y", "C . . Y", "C..-Y"] {
            assert_eq!(spelling("CY", word), None, "{word}");
        }
        assert_eq!(spelling("CY", "C.Y...").as_deref(), Some("CY"));
    }

    #[test]
    fn an_accent_that_the_grid_uses_is_not_dropped() {
        assert_eq!(spelling("ANOÑ", "año"), None);
    }
}
