//! What counts as a match.

use std::borrow::Cow;
use std::time::Duration;

use crate::Direction;
use crate::fold::Folding;

/// What counts as a match, and how many are wanted.
///
/// Start from [`Rules::lines`] or [`Rules::paths`]. Both tell case and accents apart until told otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub(crate) folding: Folding,
    pub(crate) directions: Directions,
    pub(crate) wrap: bool,
    pub(crate) paths: bool,
    pub(crate) diagonals: bool,
    pub(crate) reuse: bool,
    pub(crate) max_matches: u64,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) makers_spellings: bool,
    pub(crate) q_is_qu: bool,
    pub(crate) patterns: bool,
    pub(crate) near_misses: bool,
}

impl Rules {
    /// Every straight line that spells the word, in any of 8 directions.
    pub fn lines() -> Self {
        Self {
            folding: Folding::default(),
            directions: Directions::of(&Direction::ALL),
            wrap: false,
            paths: false,
            diagonals: true,
            reuse: false,
            max_matches: u64::MAX,
            time_limit: Some(Duration::from_secs(10)),
            makers_spellings: false,
            q_is_qu: false,
            patterns: false,
            near_misses: false,
        }
    }

    /// The first path that spells the word, through 8 neighbours and no cell twice, given 10 seconds a word.
    pub fn paths() -> Self {
        Self { paths: true, max_matches: 1, ..Self::lines() }
    }

    /// Whether case is folded, by Unicode's rules.
    #[must_use]
    pub fn case_insensitive(self, case: bool) -> Self {
        Self { folding: Folding { case, ..self.folding }, ..self }
    }

    /// Whether É and E match each other.
    #[must_use]
    pub fn ignore_accents(self, accents: bool) -> Self {
        Self { folding: Folding { accents, ..self.folding }, ..self }
    }

    /// The directions in which a straight line may run.
    #[must_use]
    pub fn directions(self, directions: &[Direction]) -> Self {
        Self { directions: Directions::of(directions), ..self }
    }

    /// Whether opposite edges touch. A straight line still never laps itself.
    #[must_use]
    pub fn wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// Whether a path may step diagonally, to 8 neighbours rather than 4.
    #[must_use]
    pub fn diagonals(self, diagonals: bool) -> Self {
        Self { diagonals, ..self }
    }

    /// Whether a path may visit a cell again, though never twice running.
    #[must_use]
    pub fn reuse(self, reuse: bool) -> Self {
        Self { reuse, ..self }
    }

    /// After how many matches of a word (at least one) to stop; `None` asks for all.
    #[must_use]
    pub fn max_matches(self, limit: Option<u64>) -> Self {
        Self { max_matches: limit.unwrap_or(u64::MAX).max(1), ..self }
    }

    /// How long the search for one word's paths may take; `None` is for ever.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Whether a Q cell reads QU, as in Boggle.
    #[must_use]
    pub fn q_is_qu(self, q_is_qu: bool) -> Self {
        Self { q_is_qu, ..self }
    }

    /// Whether an absent word is also tried as puzzle makers spell it: Ä as AE, ß as SS, & as AND, without its
    /// punctuation, and without the accents that the grid never uses.
    ///
    /// [`Answer::spelling`](crate::Answer::spelling) says which one matched.
    #[must_use]
    pub fn makers_spellings(self, makers_spellings: bool) -> Self {
        Self { makers_spellings, ..self }
    }

    /// Whether `?`, `_` and `.` in a word stand for any one cell, and `[AEIOU]` for one of those.
    ///
    /// [`Match::reads`](crate::Match::reads) says what the cells hold. A faulty pattern is absent, with the fault as
    /// its [`reason`](crate::Answer::reason).
    #[must_use]
    pub fn patterns(self, patterns: bool) -> Self {
        Self { patterns, ..self }
    }

    /// Whether a word that is on no straight line gets its [near misses](crate::Answer::near), at the cost of one more
    /// pass over the grid.
    #[must_use]
    pub fn near_misses(self, near_misses: bool) -> Self {
        Self { near_misses, ..self }
    }

    /// What a cell with this text spells.
    pub(crate) fn tile_key<'t>(&self, text: &'t str) -> Cow<'t, str> {
        match self.folding.key(text) {
            key if self.q_is_qu && key == "q" => "qu".into(),
            key if self.q_is_qu && key == "Q" => "QU".into(),
            key => key,
        }
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Directions(u8);

impl Directions {
    pub fn of(directions: &[Direction]) -> Self {
        Self(directions.iter().fold(0, |bits, &direction| bits | 1 << direction as u8))
    }

    pub fn is_all(self) -> bool {
        self.0 == u8::MAX
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Clockwise from east.
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.contains(direction))
    }

    pub fn filter(self, keep: impl Fn(Direction) -> bool) -> Self {
        Self(self.iter().filter(|&direction| keep(direction)).fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}
