//! Why an input was refused.

use std::fmt;

/// Why an input was refused, and on which line.
///
/// Match on its [`kind`](Self::kind), and show its message to people. The wording may change between releases, and
/// may quote the input, control characters included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
}

/// What sort of [`Error`] it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// What was given breaks a rule: a row has the wrong length, say, or a word is empty.
    Invalid,
    /// The input was read, and no grid was found in it.
    NoGrid,
    /// The file is cut short, or its format's own structure is broken.
    Damaged,
    /// The file is of a kind that is not read, or is encrypted, or needs the `scan` feature.
    Unsupported,
    /// The input is past one of the limits on size.
    TooLarge,
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`].
    pub(crate) fn new(message: impl Into<String>) -> Self {
        ErrorKind::Invalid.error(message)
    }

    /// The same, with the line at fault.
    pub(crate) fn at(line: usize, message: impl Into<String>) -> Self {
        Self::new(message).on_line(line)
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// What sort of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line at fault, counted from 1, if one line is.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl ErrorKind {
    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        Error { kind: self, line: None, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
