//! Reads, solves and proofs word search puzzles. The library touches no file and prints nothing.
//!
//! | to | use | as the command |
//! | --- | --- | --- |
//! | read text, a spreadsheet, a document, a PDF or a picture | [`Puzzle::parse_all`], [`Reader`] | `show` |
//! | make a grid of your own cells | [`Grid::from_rows`], [`Puzzle::new`] | |
//! | find given words or patterns | [`search()`] | `find`, `path` |
//! | find a puzzle's own words, and the letters left over | [`Puzzle::solve`], [`Solution::leftover`] | `solve` |
//! | say what is wrong with a puzzle | [`Proofreader`] | `check` |
//! | find every word of a dictionary | [`Dictionary`] | `words` |
//!
//! Each search takes [`Rules`], which say what counts as a match.
//!
//! # Read a puzzle, and find words in it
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
//!
//! A [`Position`] counts from 0, and displays as people count, from 1.
//!
//! # Solve it as its maker meant
//!
//! ```
//! use wordsearch::{Grid, Puzzle, Rules, Slip};
//!
//! let grid = Grid::from_rows(["BAERWE", "LLDONE", "BADGRE"].map(str::chars))?;
//! let puzzle = Puzzle::new(grid, vec!["Bär".into(), "Badger".into()]);
//! let rules = Rules::lines().case_insensitive(true);
//! let solution = puzzle.solve(&rules);
//!
//! assert_eq!(solution.answers[0].spelling.as_deref(), Some("Baer"));
//! let near = &solution.answers[1].near[0];
//! assert_eq!((near.slip, &*near.reads), (Slip::Swapped, "BADGRE"));
//! assert_eq!(solution.leftover(&puzzle.grid, &rules).letters, "WELLDONEBADGRE");
//! # Ok::<(), wordsearch::Error>(())
//! ```
//!
//! # Proof a file before it is printed
//!
//! ```
//! use wordsearch::{Proofreader, Puzzle, Rules};
//!
//! let proofreader = Proofreader::new(&Rules::lines().case_insensitive(true)).avoid_rude("en")?;
//! // A PDF or a photo is read the same way.
//! for puzzle in Puzzle::parse_all(&std::fs::read("puzzles/draft.txt")?)? {
//!     for note in &puzzle.notes {
//!         eprintln!("note: {note}");
//!     }
//!     let proof = proofreader.check(&puzzle);
//!     for finding in &proof.findings {
//!         println!("{}: {finding}", finding.kind());
//!     }
//!     assert_eq!(proof.findings.len(), 3);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Play Boggle
//!
//! ```
//! use wordsearch::{Dictionary, Find, Grid, Rules};
//!
//! let board = Grid::from_rows(["pers", "latg", "sine", "ters"].map(str::chars))?;
//! let finds = Dictionary::english().find_in(&board, &Rules::paths().q_is_qu(true), 3);
//!
//! assert_eq!(finds[0].answer.word, "plastering");
//! assert_eq!(finds.iter().map(Find::boggle_points).sum::<u32>(), 2587);
//! # Ok::<(), wordsearch::Error>(())
//! ```
//!
//! # When there is no answer
//!
//! An [`Error`] has a [kind](ErrorKind) to match on. A search cannot fail, but one along paths can run out of
//! [time](Rules::time_limit): a word with no match yet is then [`Status::Undecided`], never absent, and
//! [`Answer::complete`] is false.
//!
//! ```
//! use std::time::Duration;
//! use wordsearch::{ErrorKind, Grid, Puzzle, Rules, search};
//!
//! let error = "2 3\nCAT\nXY\n".parse::<Puzzle>().unwrap_err();
//! assert_eq!((error.kind(), error.line()), (ErrorKind::Invalid, Some(3)));
//!
//! let grid = Grid::from_rows([['A'; 8]; 8])?;
//! let all_in_a_moment = Rules::paths().max_matches(None).time_limit(Some(Duration::from_millis(1)));
//! assert!(!search(&grid, &["A".repeat(20)], &all_in_a_moment).answers[0].complete);
//! # Ok::<(), wordsearch::Error>(())
//! ```
//!
//! # Features and threads
//!
//! The default feature `scan` reads PDFs and pictures. Without it, they are [`ErrorKind::Unsupported`].
//! Large inputs are worked on in [rayon](https://docs.rs/rayon)'s current pool, and the results do not depend on its size.

mod cli;
mod error;
mod fold;
mod grid;
mod limits;
mod parse;
mod plural;
mod puzzle;
mod reader;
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
pub use reader::Reader;
pub use review::{Finding, FindingKind, Leftover, Proof, Proofreader};
pub use search::{Dictionary, Find, Rules, search};
pub use solution::{Answer, Match, NearMiss, Slip, Solution, Status};
