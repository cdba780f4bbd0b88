//! Covers a grid with words whose paths share no cell.
