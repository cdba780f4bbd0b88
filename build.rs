//! Compiles the English word list into the trie that the program embeds, so that nothing is built at start-up.

#[allow(dead_code, reason = "only the building half is needed here")]
#[path = "src/search/dictionary/trie.rs"]
mod trie;

use std::path::PathBuf;
use std::{env, fs, io};

const WORDS: &str = "assets/english/words.txt";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={WORDS}");
    let words = ranked_words(&fs::read_to_string(WORDS)?);
    let (trie, ends) = trie::Trie::build(trie::Encoded::new(words.iter().map(|(word, _)| word.as_str())));
    let mut ranks = vec![0; trie.nodes.len()];
    for (&(_, rank), node) in words.iter().zip(ends) {
        ranks[node as usize] = rank;
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("english.nodes"), trie.nodes.as_flattened())?;
    fs::write(out.join("english.letters"), String::from_iter(&trie.letters))?;
    fs::write(out.join("english.ranks"), ranks)
}

/// Reads the format that assets/english/rebuild.py describes.
fn ranked_words(text: &str) -> Vec<(String, u8)> {
    let (mut words, mut word) = (Vec::new(), String::new());
    for byte in text.bytes() {
        match byte {
            b'A'..=b'Z' => word.truncate(usize::from(byte - b'A')),
            b'a'..=b'z' => word.push(byte.into()),
            b'0'..=b'9' => words.push((word.clone(), byte - b'0')),
            _ => {}
        }
    }
    words
}
