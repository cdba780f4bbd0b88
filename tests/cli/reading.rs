//! The options that say what to read.
