//! What a search found.

use std::io;

use crate::grid::Size;
use crate::{Direction, Grid, Position};

/// An answer for each word that was looked for, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// In the order of the words.
    pub answers: Vec<Answer>,
}

impl Solution {
    /// Hands over the results again, as the search did.
    pub(crate) fn replay(&self, sink: &mut dyn Sink) -> io::Result<()> {
        self.answers.iter().try_for_each(|answer| answer.replay(sink))
    }
}

/// Takes results as they are found. It must not rely on an answer's own `matches`.
pub(crate) trait Sink {
    /// One match of the word that `answer` is about.
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()>;
    /// Ends a word.
    fn answered(&mut self, answer: &Answer) -> io::Result<()>;
}

/// Two sinks that each get all.
pub(crate) struct Both<'a>(pub &'a mut dyn Sink, pub &'a mut dyn Sink);

impl Sink for Both<'_> {
    fn matched(&mut self, answer: &Answer, found: &Match) -> io::Result<()> {
        self.0.matched(answer, found)?;
        self.1.matched(answer, found)
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        self.0.answered(answer)?;
        self.1.answered(answer)
    }
}

/// The sink that keeps each word's answer and no match.
#[derive(Default)]
pub(crate) struct Verdicts(pub Solution);

impl Sink for Verdicts {
    fn matched(&mut self, _: &Answer, _: &Match) -> io::Result<()> {
        Ok(())
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        self.0.answers.push(Answer { matches: Vec::new(), ..answer.clone() });
        Ok(())
    }
}

/// The sink that keeps everything.
#[derive(Default)]
pub(crate) struct Collector {
    pub solution: Solution,
    matches: Vec<Match>,
}

impl Sink for Collector {
    fn matched(&mut self, _: &Answer, found: &Match) -> io::Result<()> {
        self.matches.push(found.clone());
        Ok(())
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        self.solution.answers.push(Answer { matches: std::mem::take(&mut self.matches), ..answer.clone() });
        Ok(())
    }
}

/// The sink that keeps as many matches as can be shown, and counts the rest.
pub(crate) struct Excerpt {
    pub solution: Solution,
    matches: Vec<Match>,
    omitted: u64,
    /// So many of each word's matches are kept, whatever they cost.
    assured: usize,
    spare_cells: usize,
}

impl Excerpt {
    /// Further matches are kept until they have this many cells in all, which is more than a page can show.
    const SPARE_CELLS: usize = 100_000;

    pub fn new(assured: usize) -> Self {
        Self { solution: Solution::default(), matches: Vec::new(), omitted: 0, assured, spare_cells: Self::SPARE_CELLS }
    }
}

impl Sink for Excerpt {
    fn matched(&mut self, _: &Answer, found: &Match) -> io::Result<()> {
        if self.matches.len() < self.assured {
            self.matches.push(found.clone());
        } else if self.spare_cells > 0 {
            self.spare_cells = self.spare_cells.saturating_sub(found.cell_count());
            self.matches.push(found.clone());
        } else {
            self.omitted += 1;
        }
        Ok(())
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        let (matches, omitted) = (std::mem::take(&mut self.matches), std::mem::take(&mut self.omitted));
        self.solution.answers.push(Answer { matches, omitted, ..answer.clone() });
        Ok(())
    }
}

/// What became of one word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The word as given.
    pub word: String,
    /// The spelling that matched, if it is not the word as given.
    pub spelling: Option<String>,
    /// Whether it is in the grid.
    pub status: Status,
    /// Where it is, ordered by start cell.
    pub matches: Vec<Match>,
    /// False if time ran out before every match that was asked for had been found.
    pub complete: bool,
    /// How many further matches were counted and not kept. Only a [`Proof`](crate::Proof) leaves any out.
    pub omitted: u64,
    /// For an absent word, up to three lines that nearly spell it, best first, if the [rules](crate::Rules::near_misses)
    /// ask for them. A word so short that filler would nearly spell it has none.
    pub near: Vec<NearMiss>,
    /// For an absent word, why it cannot be there, where the reason is simple: `the grid has no Z`.
    pub reason: Option<String>,
    /// Whether the entry is a clue, such as `A _ _ _ E`. Its matches are then the English words that fit it, likeliest
    /// first.
    pub is_suggestion: bool,
}

impl Answer {
    /// The answer for a word with these matches: absent if there are none.
    pub(crate) fn new(word: &str, matches: Vec<Match>) -> Self {
        let status = if matches.is_empty() { Status::Absent } else { Status::Found };
        Self {
            word: word.into(),
            spelling: None,
            status,
            matches,
            complete: true,
            omitted: 0,
            near: Vec::new(),
            reason: None,
            is_suggestion: false,
        }
    }

    /// The matches to mark in the grid: all of a word's, and the likeliest of a clue's.
    pub(crate) fn marked(&self) -> &[Match] {
        if self.is_suggestion { &self.matches[..self.matches.len().min(1)] } else { &self.matches }
    }

    /// Hands over the result again, as the search did.
    pub(crate) fn replay(&self, sink: &mut dyn Sink) -> io::Result<()> {
        self.matches.iter().try_for_each(|found| sink.matched(self, found))?;
        sink.answered(self)
    }
}

/// Whether a word is in the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It is.
    Found,
    /// It is not.
    Absent,
    /// The time limit came first.
    Undecided,
}

/// One place where a word lies: a straight line, or a path of adjacent cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    size: Size,
    start: Position,
    route: Route,
    /// What the cells hold, if the word does not say.
    reads: Option<Box<str>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Route {
    Line { direction: Direction, cells: usize },
    Path { moves: Box<[Direction]> },
}

impl Match {
    /// A line of so many cells in a grid of this size. It wraps around any edge that it meets.
    pub(crate) fn line(size: Size, start: Position, direction: Direction, cells: usize) -> Self {
        Self { size, start, route: Route::Line { direction, cells }, reads: None }
    }

    /// A path in a grid of this size. It wraps around any edge that it meets.
    pub(crate) fn path(size: Size, start: Position, moves: impl IntoIterator<Item = Direction>) -> Self {
        Self { size, start, route: Route::Path { moves: moves.into_iter().collect() }, reads: None }
    }

    /// The same match, with what its cells hold.
    pub(crate) fn with_reading(self, grid: &Grid) -> Self {
        let reads: String = self.cells().filter_map(|at| grid.get(at)).collect();
        Self { reads: Some(reads.into()), ..self }
    }

    /// What the cells hold, in a match of a pattern or a clue; `None` where they spell the word itself.
    pub fn reads(&self) -> Option<&str> {
        self.reads.as_deref()
    }

    /// The size of the grid that it was found in.
    pub(crate) fn grid_size(&self) -> Size {
        self.size
    }

    /// The cell of the first letter.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The cell of the last letter.
    pub fn end(&self) -> Position {
        match self.route {
            Route::Line { direction, cells } => self.size.travel(self.start, direction, cells - 1),
            Route::Path { .. } => self.cells().last().unwrap_or(self.start),
        }
    }

    /// Which way a straight match runs; `None` for a path.
    pub fn direction(&self) -> Option<Direction> {
        match self.route {
            Route::Line { direction, .. } => Some(direction),
            Route::Path { .. } => None,
        }
    }

    /// The cells, in the word's order.
    pub fn cells(&self) -> impl Iterator<Item = Position> + '_ {
        let later = self.moves().scan(self.start, |at, direction| {
            *at = self.size.travel(*at, direction, 1);
            Some(*at)
        });
        std::iter::once(self.start).chain(later)
    }

    pub(crate) fn cell_count(&self) -> usize {
        match &self.route {
            Route::Line { cells, .. } => *cells,
            Route::Path { moves } => moves.len() + 1,
        }
    }

    /// The step from each cell to the next.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Direction> + '_ {
        (0..self.cell_count() - 1).map(|step| match &self.route {
            Route::Line { direction, .. } => *direction,
            Route::Path { moves } => moves[step],
        })
    }
}

/// A line that would spell an absent word but for one slip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearMiss {
    /// How it differs from the word.
    pub slip: Slip,
    /// Where it is.
    pub place: Match,
    /// What the grid has there.
    pub reads: String,
}

/// How the grid differs from the word. The more telling slips sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Slip {
    /// Two neighbouring letters have changed places.
    Swapped,
    /// One letter is another.
    Wrong,
    /// The grid has one letter more.
    Extra,
    /// The grid lacks one letter.
    Missing,
}

impl Slip {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Swapped => "swapped",
            Self::Wrong => "wrong",
            Self::Extra => "extra",
            Self::Missing => "missing",
        }
    }
}
