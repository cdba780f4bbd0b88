//! Strands boards.

use super::Inputs;

pub(super) fn rows(_: &mut Inputs) {}
