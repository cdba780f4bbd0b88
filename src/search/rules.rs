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
    /// Whether an absent word is tried as puzzle makers spell it.
    pub(crate) makers_spellings: bool,
    /// Whether a Q cell reads QU.
    pub(crate) q_is_qu: bool,
    /// Whether `?`, `_`, `.` and `[…]` in a word are blanks.
    pub(crate) patterns: bool,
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
