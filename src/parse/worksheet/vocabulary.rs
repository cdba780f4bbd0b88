//! The words that headings and instructions are made of, in the languages that puzzles most often come in.
//!
//! They are written in lower case and without accents. They are signs and no more: any of them may also be a word to
//! find. A text has the words of a heading only if each of them is in `LIST`, `KEY`, `PUZZLE` or `FILLING`.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::fold::Folding;

const LIST: u16 = 1;
const KEY: u16 = 1 << 1;
const PUZZLE: u16 = 1 << 2;
/// May stand in a heading, but makes none.
const FILLING: u16 = 1 << 3;
const INSTRUCTION: u16 = 1 << 4;
/// Names a fact about the sheet, or a blank to fill in.
const FORM: u16 = 1 << 5;
const TITLE: u16 = 1 << 6;
/// Alone on a line, more likely a word to find than a heading.
const EVERYDAY: u16 = 1 << 7;
/// Heads a column beside the words, which holds no words to find.
const REMARKS: u16 = 1 << 8;
/// Labels letters that are not to be found: a hidden message, or compass directions.
const MESSAGE: u16 = 1 << 9;
/// Sentences are full of them, and lists are not.
const COMMON: u16 = 1 << 10;
/// Tells a program that its input is over.
const END: u16 = 1 << 11;
/// May head the entries that run one way.
const DIRECTION: u16 = 1 << 12;
/// Comes along when a puzzle is copied: a site's menus and buttons, the close of a letter, an exercise's output.
const SURROUNDINGS: u16 = 1 << 13;
/// Before a word for the list or the grid, marks off a section of a program's input.
const SECTION: u16 = 1 << 14;
/// Opens the last row of a table.
const TOTAL: u16 = 1 << 15;

/// Each joins the last two entries of a list.
pub(in crate::parse) const CONJUNCTIONS: [&str; 12] =
    ["and", "or", "&", "y", "e", "et", "und", "en", "och", "og", "i", "и"];

/// In bytes. Of a longer text only the start is looked at, and it is no heading.
const LONGEST_TEXT: usize = 400;

/// The words that the plain format knows. Stored lists depend on them, so they never change: add to [`LATER_WORDS`].
const PLAIN_FORMAT_WORDS: &[(u16, &str)] = &[
    (
        LIST,
        "words word wordlist wordbank list bank vocabulary vocab keywords clues dictionary terms targets find \
         palabras lista palavras mots liste worter woerter wortliste suchworter begriffe parole elenco woorden \
         woordenlijst slova slowa wyrazy ord sanat szavak cuvinte kelimeler kata слова список λεξεισ",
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
         backwards backward forwards horizontally vertically search luck fun created generated made copyright \
         reserved printed page worksheet encuentra busca palabras encontre palavras trouve trouvez retrouve mots \
         finde worter trova parole zoek woorden найди найдите слова",
    ),
    (EVERYDAY, "key answer list bank find terms targets clues board search letters matrix size ord kata parole grille"),
];

const LATER_WORDS: &[(u16, &str)] = &[
    (
        LIST,
        "checklist glossary vocabulario vocabulaire spellings palabra palavra mot wort parola woord wortspeicher wortschatz \
         worterliste lernworter woordenbank ordlista ordliste sanalista слово слов",
    ),
    (KEY, "correction antwoorden facit losning ratkaisu"),
    (
        FILLING,
        "bonus extra zoek vind deze volgende estas siguientes seguintes ces suivants queste seguenti folgende folgenden",
    ),
    (INSTRUCTION, "spot"),
    (
        FORM,
        "name date class period score grade teacher student difficulty level seed author nombre fecha nome data nom \
         datum naam klasse tags labels",
    ),
    (MESSAGE, "message messaggio mensaje mensagem losungswort losungssatz direction directions"),
    (
        COMMON,
        "the and of to in is are that with for you it this be will on as or from which by de la el los que en y un \
         una para con le les et est dans der die und ist mit den ein eine il di che per het een van os em com",
    ),
    (
        SURROUNDINGS,
        "about output advertisement browser comment comments contact cookies download edit email facebook instagram \
         licence license login logout newsletter pinterest policy posted print privacy quote reply report settings \
         share sitemap sponsored subscribe tweet twitter unsubscribe version whatsapp compartir imprimir descargar \
         partager imprimer telecharger teilen drucken impressum datenschutz condividi stampa cheers enjoy love \
         regards sincerely thank thanks wishes saludos gracias abracos obrigado obrigada bises bisous cordialement \
         merci danke grusse grazie saluti groet groeten groetjes",
    ),
    (END, "end eof quit fim ende einde konec koniec"),
    (EVERYDAY, "слово"),
    (SECTION, "begin end"),
    (TOTAL, "total totals totale totaal gesamt summe"),
    (DIRECTION, "across down horizontal horizontally vertical vertically diagonal diagonally forwards backwards"),
    (TITLE, "title theme topic titulo tema titre titel thema"),
    (
        REMARKS,
        "clue clues hint hints definition meaning translation note notes tip remarks category found done trouve \
         gefunden pista hinweis indice",
    ),
];

/// For each word, folded in case and accents, the sets that it is in.
type Sets = HashMap<&'static str, u16>;

static ALL_SETS: LazyLock<Sets> = LazyLock::new(|| sets_of(&[PLAIN_FORMAT_WORDS, LATER_WORDS]));
static PLAIN_FORMAT_SETS: LazyLock<Sets> = LazyLock::new(|| sets_of(&[PLAIN_FORMAT_WORDS]));

fn sets_of(tables: &[&[(u16, &'static str)]]) -> Sets {
    let words =
        tables.iter().copied().flatten().flat_map(|&(set, words)| words.split(' ').map(move |word| (set, word)));
    let mut sets = Sets::with_capacity_and_hasher(words.clone().count(), Default::default());
    words.for_each(|(set, word)| *sets.entry(word).or_default() |= set);
    sets
}

/// What the words of a text say about it.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::parse) struct Wording {
    /// The sets that any of its words is in.
    sets: u16,
    words: u8,
    heading_words: u8,
    list_words: u8,
    form_words: u8,
    unknown_words: u8,
    /// Words for a key, and those of them that are not everyday ones.
    key_words: u8,
    telling_key_words: u8,
    pub instruction_words: u8,
}

impl Wording {
    pub fn of(text: &str) -> Self {
        Self::by(&ALL_SETS, text)
    }

    /// What it says to a reader that knows only the words of the plain format.
    pub fn in_plain_format(text: &str) -> Self {
        Self::by(&PLAIN_FORMAT_SETS, text)
    }

    fn by(vocabulary: &Sets, text: &str) -> Self {
        let start = &text[..text.floor_char_boundary(LONGEST_TEXT)];
        let mut wording = Self::default();
        for word in start.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty()) {
            let sets = vocabulary.get(&*Folding { case: true, accents: true }.key(word)).copied().unwrap_or(0);
            wording.sets |= sets;
            wording.words += 1;
            wording.heading_words += u8::from(sets & (LIST | KEY | PUZZLE | FILLING) != 0);
            wording.unknown_words += u8::from(sets == 0);
            wording.list_words += u8::from(sets & LIST != 0);
            wording.form_words += u8::from(sets & FORM != 0);
            wording.key_words += u8::from(sets & KEY != 0);
            wording.telling_key_words += u8::from(sets & (KEY | EVERYDAY) == KEY);
            wording.instruction_words += u8::from(sets & INSTRUCTION != 0);
        }
        wording
    }

    fn mentions(self, sets: u16) -> bool {
        self.sets & sets != 0
    }

    fn is_heading_of(self, sets: u16) -> bool {
        (self.heading_words == self.words || self.marks_section()) && self.mentions(sets)
    }

    /// `BEGIN WORDS` and `END PUZZLE`, but not `End key`.
    pub fn marks_section(self) -> bool {
        self.words == 2 && self.mentions(SECTION) && self.mentions(LIST | PUZZLE) && !self.mentions(EVERYDAY)
    }

    /// `Words to find`, `Answer key`, `Puzzle 3`.
    pub fn is_heading(self) -> bool {
        self.is_heading_of(LIST | KEY | PUZZLE)
    }

    /// Whether a word with no colon, rule or other mark is still likelier a heading than a word to find.
    pub fn is_bare_heading(self) -> bool {
        self.is_heading() && !self.mentions(EVERYDAY)
    }

    /// `Word bank` and `Words in the puzzle`, but not `Word search` or `Word search puzzle`.
    pub fn names_list(self) -> bool {
        let says_more_than_word_search = self.words > 2 && (self.mentions(FILLING) || self.list_words > 1);
        self.is_heading_of(LIST) && !self.names_key() && (!self.mentions(PUZZLE) || says_more_than_word_search)
    }

    /// `Holiday word search`: a theme and a name for the puzzle, in no sentence.
    pub fn mentions_word_search(self) -> bool {
        self.mentions(LIST) && self.mentions(PUZZLE) && !self.has_common_word() && self.unknown_words > 0
    }

    /// `Answer key`, but not `Key words`.
    pub fn names_key(self) -> bool {
        self.is_heading_of(KEY) && (self.telling_key_words > 0 || !self.mentions(LIST))
    }

    /// `Animals: solution` and `Animals: answer key`, but not `Key West`.
    pub fn mentions_key(self) -> bool {
        self.telling_key_words > 0 || self.key_words > 1 || (self.names_key() && self.words > 1)
    }

    /// Whether one word, such as `WORDSEARCH`, is a name for the puzzle.
    pub fn names_puzzle(self) -> bool {
        self.words == 1 && self.mentions(PUZZLE)
    }

    pub fn mentions_puzzle(self) -> bool {
        self.mentions(PUZZLE)
    }

    /// Whether a text only names what a pupil fills in, or a fact about the sheet: `Name`, `Level`.
    pub fn is_form(self) -> bool {
        self.words > 0 && self.form_words == self.words
    }

    pub fn names_remarks(self) -> bool {
        self.words == 1 && self.mentions(REMARKS)
    }

    /// Whether one word could head a column or a part of a list: `Clue`, `Across`.
    pub fn names_group(self) -> bool {
        self.words == 1 && self.mentions(REMARKS | DIRECTION)
    }

    pub fn names_end(self) -> bool {
        self.words == 1 && self.mentions(END)
    }

    pub fn names_total(self) -> bool {
        self.words == 1 && self.mentions(TOTAL)
    }

    pub fn names_title(self) -> bool {
        self.words == 1 && self.mentions(TITLE)
    }

    pub fn mentions_message(self) -> bool {
        self.mentions(MESSAGE)
    }

    /// `Find these sports`, with two known words or more; but not `Cross country`.
    pub fn asks_to_find(self) -> bool {
        self.mentions(INSTRUCTION) && self.mentions(FILLING) && self.words - self.unknown_words > 1
    }

    /// Whether a word may be part of `Can you find` or `The words are`.
    pub fn may_lead_into_list(self) -> bool {
        self.mentions(LIST | FILLING | INSTRUCTION)
    }

    /// Whether any of its words is one that headings, instructions or sentences are made of.
    pub fn is_known(self) -> bool {
        self.sets != 0
    }

    /// Whether all of its words are.
    pub fn is_all_known(self) -> bool {
        self.words > 0 && self.unknown_words == 0
    }

    /// `Share this`, `Kind regards`, but not `Things we love`.
    pub fn is_surroundings(self) -> bool {
        self.mentions_surroundings() && self.unknown_words <= 1
    }

    pub fn mentions_surroundings(self) -> bool {
        self.mentions(SURROUNDINGS)
    }

    pub fn has_common_word(self) -> bool {
        self.mentions(COMMON)
    }
}

/// The noun of `la pomme`, `der Schnee` or `l'abricot`.
pub(in crate::parse) fn after_article(text: &str) -> Option<&str> {
    const ARTICLES: [&str; 22] = [
        "the", "a", "an", "le", "la", "les", "l", "un", "une", "el", "los", "las", "una", "der", "die", "das", "il",
        "lo", "o", "os", "de", "het",
    ];
    let (first, noun) = text.split_once([' ', '\'', '’'])?;
    ARTICLES.iter().any(|article| first.eq_ignore_ascii_case(article)).then_some(noun)
}

/// Whether a text has `page` and a number: `Page 1 of 2`, `Answers on page 40`.
pub(in crate::parse) fn mentions_page(text: &str) -> bool {
    let is_page =
        |word: &str| ["page", "página", "pagina", "seite", "p."].iter().any(|it| word.eq_ignore_ascii_case(it));
    let mut pairs = text.split([' ', '\t']).zip(text.split([' ', '\t']).skip(1));
    pairs.any(|(word, next)| is_page(word) && next.starts_with(|first: char| first.is_ascii_digit()))
}

/// `Teacher copy`, `Teacher's edition`.
pub(in crate::parse) fn names_teachers_copy(text: &str) -> bool {
    let is_among = |word: &str, known: &[&str]| known.iter().any(|it| word.eq_ignore_ascii_case(it));
    text.split_once(' ').is_some_and(|(whose, what)| {
        is_among(whose, &["teacher", "teacher's", "teacher’s"])
            && is_among(what, &["copy", "edition", "version", "key"])
    })
}

pub(in crate::parse) fn is_compass_point(word: &str) -> bool {
    ["N", "NE", "E", "SE", "S", "SW", "W", "NW"].contains(&word)
}

/// Whether a word says which way something runs.
pub(in crate::parse) fn is_direction(word: &str) -> bool {
    const WAYS: [&str; 8] = ["up", "left", "right", "forward", "backward", "reversed", "upwards", "downwards"];
    is_compass_point(word)
        || WAYS.iter().any(|way| word.eq_ignore_ascii_case(way))
        || Wording::of(word).mentions(DIRECTION)
}

/// Whether a word says that something is not so.
pub(in crate::parse) fn is_negation(word: &str) -> bool {
    const IN_ENGLISH: [&str; 8] = ["no", "not", "false", "missing", "absent", "cannot", "couldn't", "can't"];
    const ELSEWHERE: [&str; 9] = ["non", "nein", "nicht", "niet", "nee", "não", "nao", "pas", "nie"];
    IN_ENGLISH.iter().chain(&ELSEWHERE).any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether a text says if a word was found, and no more.
pub(in crate::parse) fn is_verdict(text: &str) -> bool {
    let is_affirmation =
        |word: &str| ["yes", "true", "found", "si", "sí", "ja"].iter().any(|known| word.eq_ignore_ascii_case(known));
    text.trim_end_matches(['.', '!']).split(' ').all(|word| is_negation(word) || is_affirmation(word))
}

/// Whether a word says where something lies in a grid.
pub(in crate::parse) fn is_of_place(word: &str) -> bool {
    const PLACE: &str = "n ne e se s sw w nw north south east west up down left right across horizontal vertical \
        diagonal row col column r c x y at to from start starts starting end ends ending found direction going \
        heading position";
    PLACE.split(' ').any(|known| word.eq_ignore_ascii_case(known))
}
