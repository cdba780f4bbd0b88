//! The words that headings and instructions are made of, in the languages that puzzles most often come in.
//!
//! They are a hint and no more: any of them may also be a word to find.

use crate::fold::Folding;

const LIST: &str = "words word wordlist wordbank list bank vocabulary vocab keywords clues dictionary terms targets \
    find palabras lista palavras mots liste worter woerter wortliste suchworter begriffe parole elenco woorden \
    woordenlijst slova slowa wyrazy ord sanat szavak cuvinte kelimeler kata слова список λεξεισ";
const KEY: &str = "answer answers key solution solutions solved solucion soluciones respuestas solucao solucoes \
    respostas gabarito reponses corrige losung losungen loesung soluzione soluzioni oplossing reseni riesenie \
    rozwiazanie jawaban ответы решение";
const PUZZLE: &str = "puzzle puzzles wordsearch wordsearchpuzzle wordfind wordhunt grid board matrix search letters \
    sopa sopadeletras letras tablero cacapalavras motsmeles grille suchsel wortsuche buchstabensalat gitter \
    crucipuzzle griglia woordzoeker osmismerka osemsmerovka wykreslanka";
const FILLING: &str = "to the of a these this following are is be can you all for look in your my our hidden secret \
    here below used placed included box sheet spelling today s de la las los el en encontrar buscar ocultas chave \
    clave para as das les des du trouver chercher caches zu die diese finde finden suchen gesuchte versteckte da le \
    trovare cercare te zoeken vinden k do dla для поиска";
const INSTRUCTION: &str = "find circle highlight cross words word hidden puzzle grid letters directions direction \
    diagonally diagonal backwards backward forwards horizontally vertically search luck fun created generated made \
    copyright reserved printed page worksheet encuentra busca palabras encontre palavras trouve trouvez retrouve mots \
    finde worter trova parole zoek woorden найди найдите слова";
const FORM: &str = "name date class period score grade teacher student nombre fecha nome data nom datum naam klasse";
const TITLE: &str = "title theme topic titulo tema titre titel thema";

fn has(vocabulary: &str, word: &str) -> bool {
    vocabulary.split(' ').any(|known| known == word)
}

/// The words of a short text, in lower case and without accents.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty());
    let fold = |word| Folding { case: true, accents: true }.key(word).into_owned();
    if text.len() > 400 { Vec::new() } else { words.map(fold).collect() }
}

fn is_made_of(text: &str, core: &[&str]) -> bool {
    let words = words(text);
    let is_known = |word: &String| [LIST, KEY, PUZZLE, FILLING].iter().any(|vocabulary| has(vocabulary, word));
    words.iter().all(is_known) && words.iter().any(|word| core.iter().any(|vocabulary| has(vocabulary, word)))
}

/// `Words to find`, `Answer key`, `Puzzle 3`.
pub(super) fn is_heading(text: &str) -> bool {
    is_made_of(text, &[LIST, KEY, PUZZLE])
}

pub(super) fn names_list(text: &str) -> bool {
    is_made_of(text, &[LIST]) && !names_key(text) && (!mentions_puzzle(text) || words(text).len() > 2)
}

pub(super) fn names_key(text: &str) -> bool {
    let is_key_words = || words(text).starts_with(&["key".into(), "words".into()]);
    is_made_of(text, &[KEY]) && !is_key_words()
}

/// Whether one word, such as `WORDSEARCH`, is a name for the puzzle.
pub(super) fn names_puzzle(word: &str) -> bool {
    matches!(&words(word)[..], [only] if only.len() > 5 && has(PUZZLE, only))
}

pub(super) fn mentions_puzzle(text: &str) -> bool {
    words(text).iter().any(|word| has(PUZZLE, word))
}

/// How many of a text's words are those of instructions and footers.
pub(super) fn instruction_words(text: &str) -> usize {
    words(text).iter().filter(|word| has(INSTRUCTION, word)).count()
}

/// Whether a text is only what a pupil fills in: `Name  Date`.
pub(super) fn is_form(text: &str) -> bool {
    let words = words(text);
    !words.is_empty() && words.iter().all(|word| has(FORM, word))
}

pub(super) fn names_title(text: &str) -> bool {
    matches!(&words(text)[..], [only] if has(TITLE, only))
}
