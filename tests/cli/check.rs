//! `check`, of one puzzle and of a book.
