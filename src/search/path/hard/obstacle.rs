//! The reasons for a word being impossible that a person can check, and their wording.

use super::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Obstacle {
    /// The word has a tile more often than the grid does.
    TooFew { tile: u32, needed: usize, present: usize },
    /// Two tiles follow each other in the word and touch nowhere in the grid.
    Apart([u32; 2]),
    /// Three tiles follow each other in the word, and no cell of the middle one touches both the others.
    NotBetween([u32; 3]),
    /// Neither way of laying the word on a chessboard's colours has enough of every tile.
    Colours,
    /// Walls and bottlenecks leave no path as long as the word.
    NoRoom { needed: usize, most: usize },
}

impl Obstacle {
    /// A clause such as "no B touches a C", where `name` spells a tile id.
    pub(in super::super) fn describe(&self, name: &dyn Fn(u32) -> String) -> String {
        match *self {
            Self::TooFew { tile, present: 0, .. } => format!("the grid has no {}", name(tile)),
            Self::TooFew { tile, needed, present } => {
                format!("it needs {needed} {}s and the grid has {present}", name(tile))
            }
            Self::Apart([a, b]) if a == b => format!("no {0} touches another {0}", name(a)),
            Self::Apart([a, b]) => format!("no {} touches any {}", name(a), name(b)),
            Self::NotBetween([a, b, c]) if a == c => format!("no {} touches two {}s", name(b), name(a)),
            Self::NotBetween([a, b, c]) => format!("no {} touches both {} and {}", name(b), name(a), name(c)),
            Self::Colours => {
                "a path alternates between the colours of a chessboard, and one colour has too few of its letters"
                    .into()
            }
            Self::NoRoom { needed, most } => {
                format!("it needs {needed} cells, and no path through its letters can cover more than {most}")
            }
        }
    }
}

impl From<Obstacle> for Verdict {
    fn from(obstacle: Obstacle) -> Self {
        Self::Impossible(Some(obstacle))
    }
}
