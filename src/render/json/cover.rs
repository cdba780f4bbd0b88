//! The fields that `solve --cover` and `words --strands` add.

use std::io;

use super::Object;
use crate::search::cover::Verdict;
use crate::search::cover::strands::Guess;

impl Object<'_> {
    pub fn cover(&mut self, verdict: &Verdict) -> io::Result<()> {
        self.close_words()?;
        self.text_field("cover", verdict.name())
    }

    /// What follows the words of the likeliest answer.
    pub fn guesses(&mut self, likeliest: &Guess, others: &[Guess]) -> io::Result<()> {
        self.close_words()?;
        self.text_field("spangram", likeliest.spangram())?;
        self.array_field("alternatives", others, Self::alternative)
    }

    fn alternative(&mut self, guess: &Guess) -> io::Result<()> {
        self.out.write_all(br#"{"words":"#)?;
        self.array(guess.words(), Self::text)?;
        self.text_field("spangram", guess.spangram())?;
        self.out.write_all(b"}")
    }
}
