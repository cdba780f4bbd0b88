//! Finds the cells and the pieces of typed text.
