//! Reads a picture.
