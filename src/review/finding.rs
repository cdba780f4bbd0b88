//! What a proof can turn up.

use std::fmt;
use std::sync::Arc;

use crate::solution::NearMiss;
use crate::{Grid, Match, Position};

/// Something to mend before a puzzle is printed. It displays as what is wrong, where, and how to mend it.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The word at fault, as it was listed. Empty where no word is.
    pub word: String,
    pub(crate) fault: Fault,
    /// Where in the grid it is. An absent word has none, unless it runs in a direction that the rules forbid.
    pub places: Vec<Match>,
    /// How many further places were counted and not kept.
    pub omitted: u64,
}

/// What sort of [`Finding`] it is. It displays as the `check` command names it, such as `listed-twice`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A listed word is not in the grid, or runs only in a direction that the rules forbid.
    Absent,
    /// A listed word lies in several places, besides those inside longer listed words.
    Repeated,
    /// A listed word lies only inside longer ones.
    Nested,
    /// A word is on the list more than once.
    ListedTwice,
    /// A word to avoid is in the grid.
    Avoided,
    /// The grid is that of an earlier puzzle. This and the rest come only from `check --book`.
    Duplicate,
    /// A grid that is not shaped has a blank cell.
    Gap,
    /// The puzzle's answer key has other letters, or leaves a word unmarked.
    WrongKey,
    /// The puzzle has no answer key, while others have.
    NoKey,
}

impl FindingKind {
    /// The name that scripts know it by.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Absent => "absent",
            Self::Repeated => "repeated",
            Self::Nested => "nested",
            Self::ListedTwice => "listed-twice",
            Self::Avoided => "avoided",
            Self::Duplicate => "duplicate",
            Self::Gap => "gap",
            Self::WrongKey => "wrong-key",
            Self::NoKey => "no-key",
        }
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Finding {
    /// What sort of finding it is.
    pub fn kind(&self) -> FindingKind {
        match self.fault {
            Fault::Absent { .. } | Fault::WrongWay => FindingKind::Absent,
            Fault::Repeated => FindingKind::Repeated,
            Fault::Nested { .. } => FindingKind::Nested,
            Fault::ListedTwice { .. } => FindingKind::ListedTwice,
            Fault::Avoided => FindingKind::Avoided,
            Fault::Duplicate { .. } => FindingKind::Duplicate,
            Fault::Gap => FindingKind::Gap,
            Fault::WrongKey { .. } => FindingKind::WrongKey,
            Fault::NoKey => FindingKind::NoKey,
        }
    }

    pub(crate) fn new(word: &str, fault: Fault, places: Vec<Match>) -> Self {
        Self { word: word.into(), fault, places, omitted: 0 }
    }

    /// A fault of single cells, each of which is a place.
    pub(crate) fn at_cells(grid: &Grid, fault: Fault, cells: &[Position]) -> Self {
        Self::new("", fault, cells.iter().map(|&at| Match::path(grid.size(), at, [])).collect())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Fault {
    Absent {
        near: Option<NearMiss>,
        obstacle: Option<String>,
    },
    /// In the grid, but only in a direction that the rules forbid.
    WrongWay,
    Repeated,
    Nested {
        host: String,
    },
    ListedTwice {
        times: usize,
    },
    Avoided,
    Duplicate {
        /// Where the grid first appears.
        original: String,
    },
    Gap,
    WrongKey {
        key: Arc<KeyCopy>,
        flaw: KeyFlaw,
    },
    NoKey,
}

/// What a report shows of a wrong key.
#[derive(Debug)]
pub(crate) struct KeyCopy {
    /// Where it is, such as `page 13`.
    pub place: String,
    pub page: Option<usize>,
    /// In the puzzle's rows and columns, if it is that grid and fits them.
    pub grid: Grid,
    pub marked: Vec<Position>,
}

/// How a key fails its puzzle.
#[derive(Clone, Debug)]
pub(crate) enum KeyFlaw {
    /// It is another grid: that of the puzzle at this place, if it is in the book.
    OtherGrid { owner: Option<String> },
    /// It has more rows or columns.
    Larger,
    /// It differs at the finding's places. For each, what the key has and what the puzzle has; empty for a blank.
    Letters(Vec<(String, String)>),
    /// It does not mark the finding's word.
    Unmarked,
}

/// Something to know about a puzzle that is no mistake for sure.
#[derive(Clone, Debug)]
pub(crate) enum Caution {
    /// Rude words so short that filler spells them all the time.
    ShortRudeWords(Vec<Finding>),
    /// Its list is that of the puzzle at this place.
    SameList { original: String },
    /// The marks of its key could not be made out.
    OnlyLettersChecked,
}
