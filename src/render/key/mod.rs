//! Answer keys to print.
