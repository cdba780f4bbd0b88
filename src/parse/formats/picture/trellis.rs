//! A line of text as the network saw it: for each narrow column, the odds of each character or of none.
//!
//! It can be spelled out by itself, or asked how likely any given spelling is (the forward pass of connectionist
//! temporal classification). Spellings are compared as bare capitals: case, accents and punctuation cost nothing.

use std::ops::Range;
use std::sync::LazyLock;

use super::letters::{bare, capital, small};
use super::network::LINES;

const BLANK: usize = 0;
/// The bare capitals and digits; a column's odds are summed under each. Slot 0 takes all that is no letter.
const KEYS: &str = "_ABCDEFGHIJKLMNOPQRSTUVWXYZØß0123456789";
const SLOTS: usize = 39;
/// How much a class counts towards each of its [`twins`].
const TWIN: f32 = 0.5;

/// A character's slot.
pub(super) fn key(character: char) -> Option<usize> {
    let bare = bare(character);
    KEYS.chars().position(|key| key == bare).filter(|&slot| slot != BLANK)
}

/// What a class may be mistaken for in faces where the two are one shape.
fn twins(class: char) -> &'static str {
    match class {
        'l' | '!' => "I",
        'I' => "l",
        '1' => "Il",
        '0' => "O",
        'O' => "0",
        _ => "",
    }
}

/// For each class, the slots that it counts towards, and how much.
static CLASS_SLOTS: LazyLock<Vec<Vec<(usize, f32)>>> = LazyLock::new(|| {
    let slots = |&class: &char| {
        twins(class)
            .chars()
            .filter_map(key)
            .map(|slot| (slot, TWIN))
            .chain([(key(class).unwrap_or(BLANK), 1.0)])
            .collect()
    };
    LINES.classes.iter().map(slots).collect()
});

#[derive(Clone)]
pub(super) struct Trellis {
    /// By column and class; empty for typed text.
    odds: Vec<Vec<f32>>,
    slots: Vec<[f32; SLOTS]>,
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

impl Trellis {
    pub fn seen(odds: Vec<Vec<f32>>) -> Self {
        let sum = |column: &Vec<f32>| {
            let mut sums = [0.0; SLOTS];
            column
                .iter()
                .zip(&*CLASS_SLOTS)
                .for_each(|(share, slots)| slots.iter().for_each(|&(slot, part)| sums[slot] += share * part));
            sums
        };
        let mut trellis = Self { slots: odds.iter().map(sum).collect(), odds };
        trellis.words().into_iter().for_each(|word| trellis.settle_strokes(word));
        trellis
    }

    /// A bare stroke is an `I` among capitals and an `l` after a small letter, whatever the grid would like it to be.
    fn settle_strokes(&mut self, word: Range<usize>) {
        let share_of = |odds: &[f32], class| LINES.classes.iter().position(|&c| c == class).map_or(0.0, |at| odds[at]);
        let capitals = case_vote(&self.part(word.clone()).text()) >= 3;
        let mut after_small = false;
        for column in word {
            let (capital_i, small_l) = (share_of(&self.odds[column], 'I'), share_of(&self.odds[column], 'l'));
            let (sure, ruled_out, excess) = match (capitals, after_small) {
                (true, _) => ('I', 'L', small_l + TWIN * capital_i),
                (false, true) => ('L', 'I', capital_i + TWIN * small_l),
                (false, false) => ('I', 'L', 0.0),
            };
            if let (Some(sure), Some(ruled_out)) = (key(sure), key(ruled_out)) {
                let sums = &mut self.slots[column];
                sums[ruled_out] = (sums[ruled_out] - excess).max(0.0);
                sums[sure] = (sums[sure] + excess / 3.0).min(1.0);
            }
            after_small = match self.likeliest(column) {
                '_' | 'I' | 'l' => after_small,
                // As in McIntosh.
                'c' => false,
                other => other.is_lowercase(),
            };
        }
    }

    /// Text that leaves no doubt.
    pub fn typed(text: &str) -> Self {
        let sure = |slot| std::array::from_fn(|other| f32::from(other == slot));
        Self {
            odds: Vec::new(),
            slots: text.chars().filter_map(key).flat_map(|slot| [sure(slot), sure(BLANK)]).collect(),
        }
    }

    pub fn columns(&self) -> usize {
        self.slots.len()
    }

    pub fn part(&self, columns: Range<usize>) -> Self {
        Self { odds: self.odds[columns.clone()].to_vec(), slots: self.slots[columns].to_vec() }
    }

    fn likeliest(&self, column: usize) -> char {
        let classes = LINES.classes.iter().zip(&self.odds[column]);
        classes.max_by(|a, b| a.1.total_cmp(b.1)).map_or('_', |best| *best.0)
    }

    /// The columns of each word: from one space to the next, or to just after a comma.
    pub fn words(&self) -> Vec<Range<usize>> {
        let mut words = Vec::new();
        let mut start = 0;
        for column in 0..=self.odds.len() {
            let character = if column < self.odds.len() { self.likeliest(column) } else { ' ' };
            if matches!(character, ' ' | ',' | '/') {
                let end = (column + 1).min(self.odds.len());
                words.extend((start..end).any(|at| self.likeliest(at).is_alphanumeric()).then_some(start..end));
                start = end;
            }
        }
        words
    }

    /// The likeliest character of each column, with repeats and blanks dropped.
    pub fn text(&self) -> String {
        let mut characters: Vec<char> = (0..self.odds.len()).map(|column| self.likeliest(column)).collect();
        characters.dedup();
        characters.into_iter().filter(|&character| character != '_').collect()
    }

    /// How many letters the likeliest reading has, and how likely it is.
    pub fn best(&self) -> (usize, f64) {
        let likeliest = |sums: &[f32; SLOTS]| (0..SLOTS).max_by(|&a, &b| sums[a].total_cmp(&sums[b])).unwrap_or(BLANK);
        let mut slots: Vec<usize> = self.slots.iter().map(likeliest).collect();
        slots.dedup();
        slots.retain(|&slot| slot != BLANK);
        (slots.len(), slots.iter().fold(self.start(), |prefix, &slot| self.extend(&prefix, slot)).whole().min(1.0))
    }

    pub fn start(&self) -> Prefix {
        let blanks = self.slots.iter().scan(1.0, |all, sums| {
            *all *= f64::from(sums[BLANK]);
            Some((0.0, *all))
        });
        Prefix { last: BLANK, ends: std::iter::once((0.0, 1.0)).chain(blanks).collect(), likelihood: 1.0 }
    }

    pub fn extend(&self, prefix: &Prefix, slot: usize) -> Prefix {
        let mut ends = Vec::with_capacity(prefix.ends.len());
        let (mut on, mut after, mut likelihood) = (0.0, 0.0, 0.0);
        ends.push((on, after));
        for (sums, before) in self.slots.iter().zip(&prefix.ends) {
            // A doubled letter needs a blank between.
            let entering = before.1 + if prefix.last == slot { 0.0 } else { before.0 };
            likelihood += entering * f64::from(sums[slot]);
            (on, after) = ((on + entering) * f64::from(sums[slot]), (on + after) * f64::from(sums[BLANK]));
            ends.push((on, after));
        }
        Prefix { last: slot, ends, likelihood }
    }

    /// The text as printed, given that these are its letters: case, accents and joiners come from the picture.
    pub fn spell(&self, letters: &[char]) -> String {
        let slots: Vec<usize> = letters.iter().filter_map(|&letter| key(letter)).collect();
        let mut text = String::new();
        let states = self.align(&slots);
        let mut column = 0;
        for run in states.chunk_by(|a, b| a == b) {
            let (state, columns) = (run[0], column..column + run.len());
            column = columns.end;
            if state % 2 == 1 {
                text.push(self.variant(columns, letters[state / 2]));
            } else if (1..2 * slots.len()).contains(&state) {
                let mut joiners: Vec<char> =
                    columns.map(|at| self.likeliest(at)).filter(|c| " -'.".contains(*c)).collect();
                joiners.dedup();
                text.extend(joiners);
            }
        }
        text
    }

    /// The likeliest way through the columns: state `2i + 1` is letter `i`, and the even states are the gaps.
    fn align(&self, slots: &[usize]) -> Vec<usize> {
        let slot = |state: usize| if state % 2 == 1 { slots[state / 2] } else { BLANK };
        let mut scores = vec![f32::NEG_INFINITY; 2 * slots.len() + 1];
        scores[0] = 0.0;
        let mut sources = Vec::new();
        let best_of =
            |states: Range<usize>, scores: &[f32]| states.max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
        for sums in &self.slots {
            let reach = |state: usize| if state >= 2 && slot(state) != slot(state - 2) { 2 } else { 1 };
            let from: Vec<usize> = (0..scores.len())
                .map(|state| best_of(state.saturating_sub(reach(state))..state + 1, &scores))
                .collect();
            scores = from.iter().enumerate().map(|(state, &source)| scores[source] + sums[slot(state)].ln()).collect();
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
    fn variant(&self, columns: Range<usize>, letter: char) -> char {
        let weight = |&(index, class): &(usize, &char)| {
            let seen: f32 = self.odds[columns.clone()].iter().map(|odds| odds[index]).sum();
            seen * if capital(*class) == capital(letter) { 30.0 } else { 1.0 }
        };
        let variants = LINES.classes.iter().enumerate().filter(|(_, class)| bare(**class) == bare(letter));
        variants.max_by(|a, b| weight(a).total_cmp(&weight(b))).map_or(letter, |best| *best.1)
    }
}

fn tells_case(letter: char) -> bool {
    !"COSUVWXZPILKY".contains(bare(letter))
}

/// Gives a first letter whose shape does not tell its case the case that all the telling ones have.
pub(super) fn settle_initials(words: &mut [String]) {
    let initials =
        words.iter().filter_map(|word| word.chars().next()).filter(|&it| it.is_alphabetic() && tells_case(it));
    let (capitals, smalls): (Vec<char>, Vec<char>) = initials.partition(|initial| initial.is_uppercase());
    let settle = match (capitals.len(), smalls.len()) {
        (2.., 0) => capital,
        (0, 2..) => small,
        _ => return,
    };
    for word in words.iter_mut().filter(|word| case_vote(word) < 0) {
        *word = word.chars().take(1).map(settle).chain(word.chars().skip(1)).collect();
    }
}

/// Above 0 if the words go on in capitals. A letter whose shape tells its case counts 3, and another 1.
fn case_vote(text: &str) -> i32 {
    let later = text.split([' ', '-']).flat_map(|word| word.chars().skip(1));
    let vote = |letter: char| if letter.is_uppercase() { 1 } else { -1 } * if tells_case(letter) { 3 } else { 1 };
    later.filter(|letter| letter.is_alphabetic()).map(vote).sum()
}

/// Settles by its neighbours the case of each letter whose shape does not tell. `free` also lets `I`, `l` and the
/// digits like them change places, for text that the grid has not confirmed.
pub(super) fn tidy(text: &str, free: bool) -> String {
    let capitals = case_vote(text) > 0;
    let worded = text.chars().filter(|c| c.is_alphabetic()).count() * 2 > text.chars().count();
    let mut before = ' ';
    let settle = |(mut character, next): (char, char)| {
        let opens = !std::mem::replace(&mut before, character).is_alphanumeric();
        if free && worded {
            character = match character {
                'l' | '1' if capitals => 'I',
                'l' if opens && next.is_alphabetic() && !"AEIOUYLØ".contains(bare(next)) => 'I',
                'I' | '1' if !capitals && !opens => 'l',
                '0' => 'O',
                other => other,
            };
        }
        match (capitals, opens) {
            (true, _) => capital(character),
            (false, true) => character,
            (false, false) => small(character),
        }
    };
    text.chars().zip(text.chars().skip(1).chain([' '])).map(settle).collect()
}
