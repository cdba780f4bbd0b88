//! The rule that the same cells count once: of the lines over them, the first in the order of output stands.

use std::collections::HashSet;

use crate::grid::Size;
use crate::search::Rules;
use crate::search::board::{Board, Tiling};
use crate::search::pattern::Compiled;
use crate::search::rules::Directions;
use crate::{Direction, Match, Position};

/// In which ways two hits of a word can cover the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Symmetry {
    None,
    OneCell,
    Palindrome,
    /// The word divides into tiles in several ways, or wraps around a narrow grid or nearly all the way.
    Irregular,
}

impl Symmetry {
    pub fn of(size: Size, rules: &Rules, tiling: &Tiling) -> Self {
        let tiles = match tiling {
            Tiling::Impossible => return Self::None,
            Tiling::Several => return Self::Irregular,
            Tiling::Only(tiles) => tiles,
        };
        if tiles.len() == 1 {
            Self::OneCell
        } else if wraps_onto_itself(size, rules, tiles.len()) {
            Self::Irregular
        } else if tiles.iter().eq(tiles.iter().rev()) {
            Self::Palindrome
        } else {
            Self::None
        }
    }

    /// How many different sets of cells so many hits cover, if that follows from their number.
    pub fn matches_among(self, hits: u64, directions: Directions) -> Option<u64> {
        match self {
            Self::None => Some(hits),
            Self::OneCell => hits.checked_div(directions.iter().count() as u64),
            Self::Palindrome if directions.iter().all(|way| directions.contains(way.opposite())) => Some(hits / 2),
            Self::Palindrome | Self::Irregular => None,
        }
    }

    /// As few of the directions as still meet every set of cells.
    pub fn enough(self, directions: Directions) -> Directions {
        match self {
            Self::OneCell => directions.filter(|direction| directions.iter().next() == Some(direction)),
            Self::Palindrome => directions.filter(|way| !(way.is_backward() && directions.contains(way.opposite()))),
            Self::None | Self::Irregular => directions,
        }
    }
}

/// Whether lines of this length can cover the same cells without being each other's reverse.
fn wraps_onto_itself(size: Size, rules: &Rules, cells: usize) -> bool {
    let nearly_laps = |direction| (cells..=cells + 1).contains(&size.lap(direction));
    rules.wrap && (size.rows.min(size.columns) <= 2 || rules.directions.iter().any(nearly_laps))
}

/// Tells first lines from repeats, given one word's hits in order.
pub(in crate::search) struct Repeats {
    size: Size,
    directions: Directions,
    symmetry: Symmetry,
    seen: HashSet<(usize, CellSet)>,
}

/// With their number, names a line's cells without listing them.
#[derive(PartialEq, Eq, Hash)]
enum CellSet {
    One(Position),
    /// The earlier end, and where a step along the line would lead from the top left corner.
    Stretch(Position, Position),
    Lap(Lap),
    LapWithout(Lap, Position),
}

#[derive(PartialEq, Eq, Hash)]
enum Lap {
    Row(usize),
    Column(usize),
    Falling(usize),
    Rising(usize),
}

impl Repeats {
    pub fn new(size: Size, rules: &Rules, symmetry: Symmetry) -> Self {
        Self { size, directions: rules.directions, symmetry, seen: HashSet::new() }
    }

    pub fn is_new(&mut self, line: &Match) -> bool {
        let Some(direction) = line.direction() else { return true };
        match self.symmetry {
            Symmetry::None => true,
            Symmetry::OneCell => self.directions.iter().next() == Some(direction),
            Symmetry::Palindrome => line.start() < line.end() || !self.directions.contains(direction.opposite()),
            Symmetry::Irregular => self.seen.insert((line.cell_count(), cell_set(self.size, line, direction))),
        }
    }
}

/// The same for a pattern, whose matches are those of all the words that it stands for: `?A?` has both CAT and TAC.
pub(super) struct PatternRepeats<'a> {
    board: &'a Board<'a>,
    rules: &'a Rules,
    pattern: &'a Compiled,
    seen: HashSet<(String, usize, CellSet)>,
}

impl<'a> PatternRepeats<'a> {
    pub fn new(board: &'a Board<'a>, rules: &'a Rules, pattern: &'a Compiled) -> Self {
        Self { board, rules, pattern, seen: HashSet::new() }
    }

    pub fn is_new(&mut self, line: &Match) -> bool {
        let Self { board, rules, pattern, .. } = *self;
        let (Some(direction), count) = (line.direction(), line.cell_count()) else { return true };
        let reading = |start, direction| {
            board.line(start, direction, rules.wrap).take(count).map(|index| board.key(board.id(index)))
        };
        let forwards = reading(line.start(), direction);
        if count == 1 {
            return rules.directions.iter().next() == Some(direction);
        }
        if wraps_onto_itself(board.size, rules, count) {
            return self.seen.insert((forwards.collect(), count, cell_set(board.size, line, direction)));
        }
        if line.start() < line.end() || !rules.directions.contains(direction.opposite()) {
            return true;
        }
        let backwards = reading(line.end(), direction.opposite());
        let is_palindrome = forwards.flat_map(str::bytes).eq(backwards.flat_map(str::bytes));
        // With tiles of several letters, the blanks may fit a palindrome from one end only.
        !is_palindrome || board.spells(line.end(), direction.opposite(), rules.wrap, pattern) != Some(count)
    }
}

fn cell_set(size: Size, line: &Match, direction: Direction) -> CellSet {
    let (start, count) = (line.start(), line.cell_count());
    let step = |direction| size.travel(Position::new(0, 0), direction, 1);
    let lap = || {
        let laps = size.diagonal_laps();
        match (step(direction), direction) {
            (Position { row: 0, .. }, _) => Lap::Row(start.row),
            (Position { column: 0, .. }, _) => Lap::Column(start.column),
            // With one lap or two, the falling and the rising laps cover the same cells.
            (_, Direction::SE | Direction::NW) if laps > 2 => {
                Lap::Falling((start.column + size.rows - start.row) % laps)
            }
            _ => Lap::Rising((start.column + start.row) % laps),
        }
    };
    match size.lap(direction) - count {
        _ if count == 1 => CellSet::One(start),
        0 => CellSet::Lap(lap()),
        1 => CellSet::LapWithout(lap(), size.travel(start, direction, count)),
        _ if start < line.end() => CellSet::Stretch(start, step(direction)),
        _ => CellSet::Stretch(line.end(), step(direction.opposite())),
    }
}
