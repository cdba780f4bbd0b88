//! Draws the answers on the picture that a puzzle was read from.
