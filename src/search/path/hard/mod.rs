//! Settles the path searches that plain backtracking cannot.
