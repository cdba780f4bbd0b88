//! The words that headings and instructions are made of, in the languages that puzzles most often come in.
//!
//! They are a hint and no more: any of them may also be a word to find.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::fold::Folding;

const LIST: u16 = 1;
const KEY: u16 = 2;
const PUZZLE: u16 = 4;
/// May stand in a heading, but makes none.
const FILLING: u16 = 8;
const INSTRUCTION: u16 = 16;
/// Names a fact about the sheet, or a blank to fill in.
const FORM: u16 = 32;
const TITLE: u16 = 64;
/// Alone on a line, more likely a word to find than a heading.
const EVERYDAY: u16 = 128;
/// Heads a column beside the words, which holds no words to find.
const REMARKS: u16 = 256;

const WORDS: [(u16, &str); 9] = [
    (
        LIST,
        "words word wordlist wordbank list bank vocabulary vocab keywords clues dictionary terms targets find palabras \
         lista palavras mots liste worter woerter wortliste suchworter begriffe parole elenco woorden woordenlijst \
         slova slowa wyrazy ord sanat szavak cuvinte kelimeler kata слова список λεξεισ",
    ),
    (
        KEY,
        "answer answers key solution solutions solved solucion soluciones respuestas solucao solucoes respostas \
         gabarito reponses corrige losung losungen loesung soluzione soluzioni oplossing reseni riesenie rozwiazanie \
         jawaban ответы решение",
    ),
    (
        PUZZLE,
        "puzzle puzzles wordsearch wordsearchpuzzle wordfind wordhunt grid board matrix search letters size dimension \
         dimensions sopa sopadeletras letras tablero matriz cacapalavras motsmeles grille suchsel wortsuche gitter \
         buchstabensalat crucipuzzle griglia woordzoeker osmismerka osemsmerovka wykreslanka",
    ),
    (
        FILLING,
        "to the of a these this following are is be can you all for look in your my our hidden secret here below used \
         placed included box sheet spelling today s de la las los el en encontrar buscar ocultas chave clave para as \
         das les des du trouver chercher caches zu die diese finde finden suchen gesuchte versteckte da le trovare \
         cercare te zoeken vinden k do dla для поиска",
    ),
    (
        INSTRUCTION,
        "find circle highlight cross words word hidden puzzle grid letters directions direction diagonally diagonal \
         backwards backward forwards horizontally vertically search luck fun created generated made copyright reserved \
         printed page worksheet encuentra busca palabras encontre palavras trouve trouvez retrouve mots finde worter \
         trova parole zoek woorden найди найдите слова",
    ),
    (
        FORM,
        "name date class period score grade teacher student difficulty level seed author nombre fecha nome data nom \
         datum naam klasse",
    ),
    (TITLE, "title theme topic titulo tema titre titel thema"),
    (EVERYDAY, "key answer list bank find terms targets clues board search letters matrix size ord kata parole grille"),
    (
        REMARKS,
        "clue clues hint hints definition meaning translation notes remarks category found done pista hinweis indice",
    ),
];

/// For each word of a short text, the sets that it is in, whatever its case and accents.
fn sets(text: &str) -> impl Iterator<Item = u16> + Clone {
    static SETS: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| {
        let mut sets = HashMap::with_capacity(300);
        for (set, words) in WORDS {
            words.split(' ').for_each(|word| *sets.entry(word).or_default() |= set);
        }
        sets
    });
    let text = if text.len() > 400 { "" } else { text };
    let words = text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| SETS.get(&*Folding { case: true, accents: true }.key(word)).copied().unwrap_or(0))
}

fn mentions(text: &str, wanted: u16) -> bool {
    sets(text).any(|sets| sets & wanted != 0)
}

fn is_heading_of(text: &str, wanted: u16) -> bool {
    sets(text).all(|sets| sets & (LIST | KEY | PUZZLE | FILLING) != 0) && mentions(text, wanted)
}

/// `Words to find`, `Answer key`, `Puzzle 3`.
pub(super) fn is_heading(text: &str) -> bool {
    is_heading_of(text, LIST | KEY | PUZZLE)
}

/// Whether a word with no colon, rule or other mark is still likelier a heading than a word to find.
pub(super) fn is_bare_heading(word: &str) -> bool {
    is_heading(word) && !mentions(word, EVERYDAY)
}

pub(super) fn names_list(text: &str) -> bool {
    is_heading_of(text, LIST) && !names_key(text) && (!mentions_puzzle(text) || sets(text).count() > 2)
}

/// `Answer key`, but not `Key words`.
pub(super) fn names_key(text: &str) -> bool {
    let is_key = |sets: u16| sets & KEY != 0;
    is_heading_of(text, KEY) && !(mentions(text, LIST) && sets(text).filter(|&sets| is_key(sets)).eq([KEY | EVERYDAY]))
}

/// Whether one word, such as `WORDSEARCH`, is a name for the puzzle.
pub(super) fn names_puzzle(word: &str) -> bool {
    word.len() > 5 && sets(word).count() == 1 && mentions_puzzle(word)
}

pub(super) fn mentions_puzzle(text: &str) -> bool {
    mentions(text, PUZZLE)
}

/// How many of a text's words are those of instructions and footers.
pub(super) fn instruction_words(text: &str) -> usize {
    sets(text).filter(|sets| sets & INSTRUCTION != 0).count()
}

/// Whether a text only names what a pupil fills in, or a fact about the sheet: `Name  Date`, `Level`.
pub(super) fn is_form(text: &str) -> bool {
    mentions(text, FORM) && sets(text).all(|sets| sets & FORM != 0)
}

pub(super) fn names_remarks(text: &str) -> bool {
    sets(text).count() == 1 && mentions(text, REMARKS)
}

/// `Page 2`, `Page 1 of 2`.
pub(super) fn is_page_number(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_count = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
    line.len() < 100
        && words.next().is_some_and(|first| ["Page", "PAGE", "page", "Página", "Pagina", "Seite"].contains(&first))
        && words.next().is_some_and(is_count)
        && words.all(|word| is_count(word) || ["of", "de", "di", "von", "sur", "/"].contains(&word))
}

pub(super) fn names_title(text: &str) -> bool {
    sets(text).eq([TITLE])
}
