//! Orders a pattern's matches for people: those that read as English words first.

use std::io;

use super::Dictionary;
use crate::fold::Folding;
use crate::solution::Sink;
use crate::{Answer, Match};

/// Matches are ordered so many at a time, which bounds the memory and is more than anyone reads.
const MOST_HELD: usize = 100_000;

/// Passes each word's matches on to another sink, the commonest reading first, and otherwise in their order.
pub(crate) struct WordsFirst<'a> {
    sink: &'a mut dyn Sink,
    english: Dictionary<'static>,
    held: Vec<Match>,
}

impl<'a> WordsFirst<'a> {
    pub fn new(sink: &'a mut dyn Sink) -> Self {
        Self { sink, english: Dictionary::english(), held: Vec::new() }
    }

    fn pass_on(&mut self, answer: &Answer) -> io::Result<()> {
        let folding = Folding { case: true, accents: false };
        let rarity = |found: &Match| self.english.rarity(&folding.key(found.reads()?));
        self.held.sort_by_cached_key(|found| rarity(found).unwrap_or(u8::MAX));
        self.held.drain(..).try_for_each(|found| self.sink.matched(answer, &found))
    }
}

impl Sink for WordsFirst<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        self.held.push(found.clone());
        if self.held.len() == MOST_HELD { self.pass_on(answer) } else { Ok(()) }
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        self.pass_on(answer)?;
        self.sink.answered(answer)
    }
}
