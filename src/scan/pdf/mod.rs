//! Reads the pages of a PDF.
