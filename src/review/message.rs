//! The message that a puzzle's leftover letters spell, if they spell one.

use unicode_segmentation::UnicodeSegmentation;

use super::Leftover;
use crate::fold::without_accents;
use crate::{Puzzle, Solution, Status};

/// Fewer letters are too often pronounceable by chance.
const FEWEST_LETTERS: usize = 5;
/// More would crowd the page, and no message is so long.
const MOST_LETTERS: usize = 300;
/// Running text has vowels for 35 to 50% of its letters, and even filler for 23%.
const LEAST_VOWEL_SHARE: f64 = 0.28;
/// As in "bright stars". Filler soon has a longer run.
const MOST_CONSONANTS_RUNNING: usize = 6;
/// In a script whose vowels are not known here, the sign of a message is that the words leave little else.
const MOST_LEFTOVER_SHARE: f64 = 0.34;
/// Latin, Greek and Cyrillic, without accents.
const VOWELS: &str = "aeiouyæœαεηιουωаеиоуыэюяіє";

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Message {
    /// The first leftover letters, cut into words by the blanks on the sheet.
    Words(String),
    /// All of them. They look like language, or fall short of the blanks.
    Letters(String),
}

impl Message {
    /// `solution` answers the puzzle's whole list. While a word is missing, its letters would garble the message.
    pub fn of(puzzle: &Puzzle, solution: &Solution) -> Option<Self> {
        if solution.answers.iter().any(|answer| answer.status != Status::Found || answer.omitted > 0) {
            return None;
        }
        let leftover = Leftover::new(&puzzle.grid, solution).letters;
        let letters: Vec<&str> = leftover.graphemes(true).collect();
        let blanks: usize = puzzle.message_blanks.iter().sum();
        if (1..=letters.len().min(MOST_LETTERS)).contains(&blanks) {
            let mut rest = letters.iter().copied();
            let words = puzzle.message_blanks.iter().map(|&length| rest.by_ref().take(length).collect::<String>());
            return Some(Self::Words(words.collect::<Vec<_>>().join(" ")));
        }
        let is_few = letters.len() as f64 <= MOST_LEFTOVER_SHARE * puzzle.grid.size().cells() as f64;
        let is_meant = blanks > 0 || is_pronounceable(&leftover).unwrap_or(is_few);
        (is_meant && (FEWEST_LETTERS..=MOST_LETTERS).contains(&letters.len())).then_some(Self::Letters(leftover))
    }
}

/// `None` if the text is not mostly in a script with capitals, as those of [`VOWELS`] are.
fn is_pronounceable(text: &str) -> Option<bool> {
    let letters: String = without_accents(text).to_lowercase().chars().filter(|c| c.is_lowercase()).collect();
    let count = letters.chars().count();
    if 2 * count < text.chars().count() {
        return None;
    }
    let vowels = letters.matches(|letter| VOWELS.contains(letter)).count();
    let longest_run = letters.split(|letter| VOWELS.contains(letter)).map(|run| run.chars().count()).max()?;
    Some(vowels as f64 >= LEAST_VOWEL_SHARE * count as f64 && longest_run <= MOST_CONSONANTS_RUNNING)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Rules, search};

    fn message(rows: &[&str], words: &[&str], blanks: &[usize]) -> Option<Message> {
        let puzzle = Puzzle { message_blanks: blanks.to_vec(), ..Puzzle::new(Grid::of(rows), Vec::new()) };
        Message::of(&puzzle, &search(&puzzle.grid, words, &Rules::lines()))
    }

    #[test]
    fn blanks_cut_the_first_letters_into_words() {
        let rows = ["WELOTTER", "LDONEXQZ"];
        assert_eq!(message(&rows, &["OTTER"], &[4, 4]), Some(Message::Words("WELL DONE".into())));
        assert_eq!(message(&rows, &["OTTER"], &[9, 9]), Some(Message::Letters("WELLDONEXQZ".into())));
        assert_eq!(message(&rows, &["OTTER", "HERON"], &[4, 4]), None);
    }

    #[test]
    fn without_blanks_language_is_a_message_and_filler_is_none() {
        assert_eq!(message(&["WELOTTER", "LDONEYOU"], &["OTTER"], &[]), Some(Message::Letters("WELLDONEYOU".into())));
        assert_eq!(message(&["ПРИКОТ", "ВЕТМИР"], &["КОТ"], &[]), Some(Message::Letters("ПРИВЕТМИР".into())));
        assert_eq!(message(&["WKLOTTER", "LDQNEXQZ"], &["OTTER"], &[]), None);
    }
}
