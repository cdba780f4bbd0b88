//! Seeded inputs, written to a folder that goes away with the run.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use tempfile::TempDir;

pub const SEED: u64 = 2026;
pub const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub struct Inputs {
    folder: TempDir,
    pub rng: Rng,
}

pub type Rows = Vec<Vec<u8>>;

impl Inputs {
    pub fn new() -> Self {
        Self { folder: TempDir::new().expect("a temporary folder"), rng: Rng::with_seed(SEED) }
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).to_string_lossy().into()
    }

    pub fn file(&self, name: &str, lines: &[impl AsRef<[u8]>]) -> String {
        let text: Vec<u8> = lines.iter().flat_map(|line| line.as_ref().iter().chain(b"\n")).copied().collect();
        fs::write(self.path(name), text).expect("room for the inputs");
        self.path(name)
    }

    pub fn grid(&mut self, rows: usize, columns: usize, letters: &[u8]) -> Rows {
        (0..rows).map(|_| (0..columns).map(|_| letters[self.rng.usize(..letters.len())]).collect()).collect()
    }

    /// Writes each word somewhere at random; later ones may spoil earlier ones.
    pub fn plant(&mut self, grid: &mut Rows, words: &[impl AsRef<str>]) {
        for word in words.iter().map(|word| word.as_ref().as_bytes()) {
            let (down, right) = crate::yardsticks::STEPS[self.rng.usize(..8)];
            let mut start = |by: isize, side: usize| {
                let span = (word.len() - 1) * by.unsigned_abs();
                self.rng.usize(..side - span) + if by < 0 { span } else { 0 }
            };
            let (row, column) = (start(down, grid.len()), start(right, grid[0].len()));
            for (step, &letter) in (0..).zip(word) {
                grid[row.wrapping_add_signed(step * down)][column.wrapping_add_signed(step * right)] = letter;
            }
        }
    }

    /// So many of these words, sorted, that have this many letters and are no palindromes.
    pub fn sample(&mut self, words: &[String], count: usize, letters: std::ops::RangeInclusive<usize>) -> Vec<String> {
        let fit = |word: &&String| letters.contains(&word.len()) && !crate::yardsticks::is_palindrome(word);
        let mut chosen: Vec<String> = words.iter().filter(fit).cloned().collect();
        self.rng.shuffle(&mut chosen);
        chosen.truncate(count);
        chosen.sort();
        chosen
    }

    /// The built-in list, made up to `count` with its words behind common prefixes.
    pub fn long_list(&mut self, count: usize) -> Vec<String> {
        const PREFIXES: [&str; 8] = ["UN", "RE", "NON", "PRE", "OVER", "OUT", "MIS", "ANTI"];
        let english = english();
        let mut words: BTreeSet<String> = english.iter().cloned().collect();
        while words.len() < count {
            words.insert(format!("{}{}", PREFIXES[self.rng.usize(..8)], english[self.rng.usize(..english.len())]));
        }
        words.into_iter().collect()
    }
}

/// The built-in list in capitals. assets/english/rebuild.py describes the format.
pub fn english() -> Vec<String> {
    let mut word = String::new();
    let entries = include_str!("../../assets/english/words.txt").split(|c: char| c.is_ascii_digit());
    let expand = |entry: &str| {
        word.truncate(usize::from(entry.as_bytes()[0] - b'A'));
        word += &entry[1..].to_uppercase();
        word.clone()
    };
    entries.map(str::trim).filter(|entry| !entry.is_empty()).map(expand).collect()
}

/// A to Z as the first Cyrillic capitals.
pub fn cyrillic(text: &[u8]) -> String {
    text.iter().filter_map(|&letter| char::from_u32(u32::from('А') + u32::from(letter - b'A'))).collect()
}
