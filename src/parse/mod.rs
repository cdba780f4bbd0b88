//! Reads puzzles and word lists.
