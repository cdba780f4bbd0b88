//! What a proof can turn up.

use std::rc::Rc;

use crate::solution::NearMiss;
use crate::{Grid, Match, Position};

/// Something to mend before a puzzle is printed.
pub(crate) struct Finding {
    /// Empty where no word is at fault.
    pub word: String,
    pub fault: Fault,
    pub places: Vec<Match>,
    /// How many further places were counted and not kept.
    pub omitted: u64,
}

impl Finding {
    pub fn new(word: &str, fault: Fault, places: Vec<Match>) -> Self {
        Self { word: word.into(), fault, places, omitted: 0 }
    }

    /// A fault of single cells, each of which is a place.
    pub fn at_cells(grid: &Grid, fault: Fault, cells: &[Position]) -> Self {
        Self::new("", fault, cells.iter().map(|&at| Match::path(grid.size(), at, [])).collect())
    }
}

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
        key: Rc<KeyCopy>,
        flaw: KeyFlaw,
    },
    NoKey,
}

impl Fault {
    /// The name that scripts know it by.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Absent { .. } | Self::WrongWay => "absent",
            Self::Repeated => "repeated",
            Self::Nested { .. } => "nested",
            Self::ListedTwice { .. } => "listed-twice",
            Self::Avoided => "avoided",
            Self::Duplicate { .. } => "duplicate",
            Self::Gap => "gap",
            Self::WrongKey { .. } => "wrong-key",
            Self::NoKey => "no-key",
        }
    }
}

/// What a report shows of a wrong key.
pub(crate) struct KeyCopy {
    /// Where it is, such as `page 13`.
    pub place: String,
    pub page: Option<usize>,
    /// In the puzzle's rows and columns, if it is that grid and fits them.
    pub grid: Grid,
    pub marked: Vec<Position>,
}

/// How a key fails its puzzle.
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
pub(crate) enum Caution {
    /// Rude words so short that filler spells them all the time.
    ShortRudeWords(Vec<Finding>),
    /// Its list is that of the puzzle at this place.
    SameList { original: String },
    /// The marks of its key could not be made out.
    OnlyLettersChecked,
}
