//! A line of text as the network saw it: for each narrow column, the odds of each character or of none.
//!
//! It can be spelled out by itself, or asked how likely any given spelling is (the forward pass of connectionist
//! temporal classification). Spellings are compared as bare capitals: case, accents and punctuation cost nothing.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::alphabet::{ALPHABETS, Alphabet, Kinship, Script, UNKNOWN, bare};
use super::case::is_surely_in_capitals;
use super::network::LINES;

/// The network's class for a column that shows no new character.
const NO_CHARACTER: char = '_';
/// The slot that takes all that is no letter or digit.
const BLANK: usize = 0;
/// How much a class counts towards each of its [`twins`].
const TWIN: f32 = 0.5;
/// Characters with less of a column than this are not kept, but for their part in its slots.
const LEAST_SHARE: f32 = 1e-4;
/// How many times likelier a letter is to have the accent that it has in the grid than another.
const SAME_ACCENT: f32 = 30.0;

/// The digits and the bare capitals of every alphabet, in order. A column's odds are summed in a slot for each.
static KEYS: LazyLock<Vec<char>> = LazyLock::new(|| {
    let letters = ALPHABETS.iter().flat_map(Alphabet::letters).map(|&letter| bare(letter));
    letters.chain('0'..='9').chain('A'..='Z').chain([UNKNOWN]).collect::<BTreeSet<_>>().into_iter().collect()
});

/// A letter's or a digit's slot.
pub(super) fn slot_of(character: char) -> Option<usize> {
    KEYS.binary_search(&bare(character)).ok().map(|index| index + 1)
}

/// The classes that this one may be mistaken for, in faces where they are one shape.
fn twins(class: char, script: Script) -> &'static str {
    match (class, script) {
        ('l' | '!', _) => "I",
        ('I', Script::Latin) => "l",
        ('1', _) => "Il",
        ('0', _) => "O",
        ('O', _) => "0",
        ('3', Script::Cyrillic) => "З",
        ('6', Script::Cyrillic) => "б",
        _ => "",
    }
}

/// How far a class is believed in the text around a grid. A list may well have accents that its grid lacks.
fn belief_in(kinship: Kinship) -> f32 {
    match kinship {
        Kinship::Own | Kinship::Twin => 1.0,
        Kinship::SameScript => 0.2,
        Kinship::OtherScript => 0.005,
        Kinship::Unknown => 0.05,
    }
}

/// What each class of the line network means in one alphabet.
pub(super) struct Meanings {
    alphabet: &'static Alphabet,
    by_class: Vec<Meaning>,
}

struct Meaning {
    character: char,
    belief: f32,
    /// The slots that it counts towards, and how much.
    slots: Vec<(usize, f32)>,
}

impl Meanings {
    pub fn new(alphabet: &'static Alphabet) -> Self {
        let meaning = |&class: &char| {
            let (character, kinship) = alphabet.letter_of(class);
            let twins = twins(class, alphabet.script).chars().filter_map(|twin| slot_of(alphabet.letter_of(twin).0));
            let slots = twins.map(|slot| (slot, TWIN)).chain([(slot_of(character).unwrap_or(BLANK), 1.0)]).collect();
            Meaning { character, belief: belief_in(kinship), slots }
        };
        Self { alphabet, by_class: LINES.classes.iter().map(meaning).collect() }
    }

    fn column(&self, odds: &[f32]) -> Column {
        let total: f32 = odds.iter().zip(&self.by_class).map(|(share, meaning)| share * meaning.belief).sum();
        let mut column = Column { characters: Vec::new(), slots: vec![0.0; KEYS.len() + 1] };
        for (share, meaning) in odds.iter().zip(&self.by_class) {
            let share = share * meaning.belief / total;
            meaning.slots.iter().for_each(|&(slot, part)| column.slots[slot] += share * part);
            if share >= LEAST_SHARE {
                match column.characters.iter_mut().find(|known| known.0 == meaning.character) {
                    Some(known) => known.1 += share,
                    None => column.characters.push((meaning.character, share)),
                }
            }
        }
        column.characters.sort_by(|a, b| b.1.total_cmp(&a.1));
        column
    }
}

#[derive(Clone)]
struct Column {
    /// Likeliest first, with their probabilities.
    characters: Vec<(char, f32)>,
    slots: Vec<f32>,
}

impl Column {
    fn likeliest(&self) -> char {
        self.characters.first().map_or(NO_CHARACTER, |best| best.0)
    }

    fn share_of(&self, character: char) -> f32 {
        self.characters.iter().find(|known| known.0 == character).map_or(0.0, |known| known.1)
    }

    fn likeliest_slot(&self) -> usize {
        (0..self.slots.len()).max_by(|&a, &b| self.slots[a].total_cmp(&self.slots[b])).unwrap_or(BLANK)
    }

    /// Takes a bare stroke for `letter`, whichever of `I` and `l` the network called it.
    fn take_stroke_for(&mut self, letter: char, other: char) {
        let excess = self.share_of(other) + TWIN * self.share_of(letter);
        if let (Some(sure), Some(ruled_out)) = (slot_of(letter), slot_of(other)) {
            self.slots[ruled_out] = (self.slots[ruled_out] - excess).max(0.0);
            self.slots[sure] = (self.slots[sure] + excess / 3.0).min(1.0);
        }
    }
}

#[derive(Clone)]
pub(super) struct TextOdds {
    pub alphabet: &'static Alphabet,
    line: Arc<Vec<Column>>,
    /// The part of the line that this is.
    pub span: Range<usize>,
}

/// For each column, the probability that the columns so far spell a prefix and end in its last letter, or after it.
pub(super) struct Prefix {
    last: usize,
    ends: Vec<(f64, f64)>,
    /// The probability that the text starts with the prefix.
    pub likelihood: f64,
}

impl Prefix {
    /// The probability that the text is the prefix and no more.
    pub fn whole(&self) -> f64 {
        self.ends.last().map_or(0.0, |(on, after)| on + after)
    }
}

impl TextOdds {
    fn new(columns: Vec<Column>, alphabet: &'static Alphabet) -> Self {
        Self { alphabet, span: 0..columns.len(), line: Arc::new(columns) }
    }

    /// From the network's odds for each column.
    pub fn seen(odds: &[Vec<f32>], meanings: &Meanings) -> Self {
        let mut text = Self::new(odds.iter().map(|odds| meanings.column(odds)).collect(), meanings.alphabet);
        if meanings.alphabet.script == Script::Latin {
            for word in text.words() {
                let is_in_capitals = is_surely_in_capitals(&text.part(word.clone()).text());
                resolve_strokes(&mut Arc::make_mut(&mut text.line)[word], is_in_capitals);
            }
        }
        text
    }

    /// Text that leaves no doubt.
    pub fn typed(text: &str, alphabet: &'static Alphabet) -> Self {
        let sure = |slot| Column {
            characters: Vec::new(),
            slots: (0..=KEYS.len()).map(|other| f32::from(other == slot)).collect(),
        };
        Self::new(text.chars().filter_map(slot_of).flat_map(|slot| [sure(slot), sure(BLANK)]).collect(), alphabet)
    }

    fn columns(&self) -> &[Column] {
        &self.line[self.span.clone()]
    }

    /// These columns of the whole line.
    pub fn part(&self, span: Range<usize>) -> Self {
        Self { span, ..self.clone() }
    }

    /// The columns from the first character to the last.
    pub fn inked(&self) -> Range<usize> {
        let is_inked = |&at: &usize| !matches!(self.line[at].likeliest(), NO_CHARACTER | ' ');
        let first = self.span.clone().find(is_inked).unwrap_or(self.span.start);
        first..self.span.clone().rfind(is_inked).unwrap_or(first) + 1
    }

    /// The columns of each word: from one space to the next, or to just after a comma.
    pub fn words(&self) -> Vec<Range<usize>> {
        let mut words = Vec::new();
        let mut start = self.span.start;
        for columns in self.columns().split_inclusive(|column| matches!(column.likeliest(), ' ' | ',' | '/')) {
            if columns.iter().any(|column| slot_of(column.likeliest()).is_some()) {
                words.push(start..start + columns.len());
            }
            start += columns.len();
        }
        words
    }

    /// Each column that shows a character, and the likeliest one there.
    pub fn characters(&self) -> impl DoubleEndedIterator<Item = (usize, char)> {
        self.span.clone().map(|at| (at, self.line[at].likeliest())).filter(|shown| shown.1 != NO_CHARACTER)
    }

    /// The likeliest character of each column, with repeats and blanks dropped.
    pub fn text(&self) -> String {
        // Two forms of one letter side by side are one letter, of which the surer column tells the form.
        let is_same = |a: &Column, b: &Column| bare(a.likeliest()) == bare(b.likeliest());
        let sureness = |column: &&Column| column.share_of(column.likeliest());
        let runs = self.columns().chunk_by(is_same);
        let surest = runs.filter_map(|run| run.iter().max_by(|a, b| sureness(a).total_cmp(&sureness(b))));
        surest.map(Column::likeliest).filter(|&character| character != NO_CHARACTER).collect()
    }

    /// How many letters the likeliest reading has, and how likely it is.
    pub fn best(&self) -> (usize, f64) {
        let mut slots: Vec<usize> = self.columns().iter().map(Column::likeliest_slot).collect();
        slots.dedup();
        slots.retain(|&slot| slot != BLANK);
        (slots.len(), slots.iter().fold(self.start(), |prefix, &slot| self.extend(&prefix, slot)).whole().min(1.0))
    }

    /// The prefix of no letters.
    pub fn start(&self) -> Prefix {
        let blanks = self.columns().iter().scan(1.0, |all, column| {
            *all *= f64::from(column.slots[BLANK]);
            Some((0.0, *all))
        });
        Prefix { last: BLANK, ends: std::iter::once((0.0, 1.0)).chain(blanks).collect(), likelihood: 1.0 }
    }

    pub fn extend(&self, prefix: &Prefix, slot: usize) -> Prefix {
        let mut ends = Vec::with_capacity(prefix.ends.len());
        let (mut on, mut after, mut likelihood) = (0.0, 0.0, 0.0);
        ends.push((on, after));
        for (Column { slots, .. }, before) in self.columns().iter().zip(&prefix.ends) {
            // A doubled letter needs a blank between.
            let entering = before.1 + if prefix.last == slot { 0.0 } else { before.0 };
            likelihood += entering * f64::from(slots[slot]);
            (on, after) = ((on + entering) * f64::from(slots[slot]), (on + after) * f64::from(slots[BLANK]));
            ends.push((on, after));
        }
        Prefix { last: slot, ends, likelihood }
    }

    /// The text as printed, given that these are its letters: case, accents and joiners come from the picture.
    pub fn spell(&self, letters: &[char]) -> String {
        let slots: Vec<usize> = letters.iter().filter_map(|&letter| slot_of(letter)).collect();
        let mut text = String::new();
        let mut rest = self.columns();
        for run in self.align(&slots).chunk_by(|a, b| a == b) {
            let (state, columns);
            (state, (columns, rest)) = (run[0], rest.split_at(run.len()));
            if state % 2 == 1 {
                text.push(self.form(columns, letters[state / 2]));
            } else if (1..2 * slots.len()).contains(&state) {
                let mut joiners: Vec<char> =
                    columns.iter().map(Column::likeliest).filter(|&joiner| " -'.".contains(joiner)).collect();
                joiners.dedup();
                text.extend(joiners);
            }
        }
        text
    }

    /// The likeliest way through the columns (Viterbi): state `2i + 1` is letter `i`, and the even states are the gaps.
    fn align(&self, slots: &[usize]) -> Vec<usize> {
        let slot = |state: usize| if state % 2 == 1 { slots[state / 2] } else { BLANK };
        let mut scores = vec![f32::NEG_INFINITY; 2 * slots.len() + 1];
        scores[0] = 0.0;
        let mut sources = Vec::new();
        let best_of =
            |states: Range<usize>, scores: &[f32]| states.max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
        for column in self.columns() {
            let reach = |state: usize| if state >= 2 && slot(state) != slot(state - 2) { 2 } else { 1 };
            let from: Vec<usize> = (0..scores.len())
                .map(|state| best_of(state.saturating_sub(reach(state))..state + 1, &scores))
                .collect();
            scores = (0..).zip(&from).map(|(state, &source)| scores[source] + column.slots[slot(state)].ln()).collect();
            sources.push(from);
        }
        let mut state = best_of(scores.len().saturating_sub(2)..scores.len(), &scores);
        let mut states = vec![0; sources.len()];
        for (at, from) in states.iter_mut().zip(&sources).rev() {
            (*at, state) = (state, from[state]);
        }
        states
    }

    /// The form of a letter that these columns show, leaning to the accent that it has in the grid.
    fn form(&self, columns: &[Column], letter: char) -> char {
        let weight = |&form: &char| {
            let seen: f32 = columns.iter().map(|column| column.share_of(form) + LEAST_SHARE).sum();
            seen * if self.alphabet.capital(form) == self.alphabet.capital(letter) { SAME_ACCENT } else { 1.0 }
        };
        let seen = columns.iter().flat_map(|column| &column.characters).map(|known| known.0);
        let forms = seen.filter(|&form| bare(form) == bare(letter)).chain([letter]);
        forms.max_by(|a, b| weight(a).total_cmp(&weight(b))).unwrap_or(letter)
    }
}

/// A bare stroke is an `I` among capitals and an `l` after a small letter, whatever the grid would like it to be.
fn resolve_strokes(word: &mut [Column], is_in_capitals: bool) {
    let mut after_small = false;
    for column in word {
        if is_in_capitals {
            column.take_stroke_for('I', 'l');
        } else if after_small {
            column.take_stroke_for('l', 'I');
        }
        after_small = match column.likeliest() {
            NO_CHARACTER | 'I' | 'l' => after_small,
            // As in McIntosh.
            'c' => false,
            other => other.is_lowercase(),
        };
    }
}
