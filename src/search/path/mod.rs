//! Paths of adjacent cells.

mod hard;
