//! Solves word search puzzles.
//!
//! Parse a [`Puzzle`] from text in any common layout, choose the [`Rules`], and [`search()`] its [`Grid`] for a
//! [`Solution`]. The library touches no file and prints nothing.
//!
//! ```
//! use wordsearch::{Position, Puzzle, Rules, search};
//!
//! let puzzle: Puzzle = "\
//! O W L X
//! X R E N
//! W A I H
//!
//! Words: owl, wren"
//!     .parse()?;
//!
//! let lines = search(&puzzle.grid, &puzzle.words, &Rules::lines().case_insensitive(true));
//! assert_eq!(lines.answers[0].matches[0].end(), Position::new(0, 2));
//! assert!(lines.answers[1].matches.is_empty());
//!
//! let paths = search(&puzzle.grid, &["WREN"], &Rules::paths());
//! let cells: Vec<String> = paths.answers[0].matches[0].cells().map(|at| at.to_string()).collect();
//! assert_eq!(cells, ["(1, 2)", "(2, 2)", "(2, 3)", "(2, 4)"]);
//! # Ok::<(), wordsearch::Error>(())
//! ```

mod cli;
mod error;
mod fold;
mod grid;
mod limits;
mod parse;
mod puzzle;
mod render;
mod review;
mod search;
mod solution;

// For the binary alone; no part of the library's interface.
#[doc(hidden)]
pub use cli::run_command_line;
pub use error::{Error, ErrorKind};
pub use grid::{Direction, Grid, Position};
pub use puzzle::Puzzle;
pub use review::Leftover;
pub use search::{Dictionary, Find, Rules, search};
pub use solution::{Answer, Match, NearMiss, Slip, Solution, Status};
