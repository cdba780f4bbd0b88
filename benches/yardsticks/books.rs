//! Proofing a book.

use super::Inputs;

pub(super) fn rows(_: &mut Inputs) {}
