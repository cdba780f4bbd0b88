//! Solves word search puzzles.
#![allow(dead_code)]

mod error;
mod fold;
mod grid;
mod limits;
mod parse;
mod puzzle;
mod render;
#[cfg(feature = "scan")]
mod scan;
mod search;
mod solution;

pub use error::Error;
pub use grid::{Direction, Grid, Position};
pub use puzzle::Puzzle;
pub use solution::{Answer, Match, Solution, Status};
