//! `show --explain`: each piece of the input, with its place, its role and the evidence.

use std::io::{self, Write};

use crate::parse::explain::{Explained, RoleSigns};
use crate::render::printable;

/// In characters: of a longer text, only the start is shown.
const LONGEST_TEXT: usize = 70;

pub(crate) fn write(out: &mut dyn Write, pieces: Option<&[Explained]>) -> io::Result<()> {
    let Some(pieces) = pieces else {
        return writeln!(out, "The input says exactly what its grid and its words are, so nothing was weighed.");
    };
    let has_several = pieces.iter().any(|piece| piece.puzzle > Some(1));
    for Explained { place, text, role, puzzle, evidence } in pieces {
        let place = if place.is_empty() { String::new() } else { format!("{}: ", printable(place)) };
        let owner = puzzle.filter(|_| has_several).map_or(String::new(), |number| format!(" of puzzle {number}"));
        let (start, rest) = text.split_at(text.char_indices().nth(LONGEST_TEXT).map_or(text.len(), |(end, _)| end));
        writeln!(out, "{place}{role}{owner}: {}{}", printable(start), if rest.is_empty() { "" } else { "…" })?;
        for RoleSigns { role, signs } in evidence.iter().filter(|case| !case.signs.is_empty()) {
            if let [(settled_by, 0)] = signs[..] {
                writeln!(out, "    as {role}: {settled_by}")?;
                continue;
            }
            let total: i32 = signs.iter().map(|(_, weight)| weight).sum();
            let signs: Vec<String> = signs.iter().map(|(name, weight)| format!("{name} {weight:+}")).collect();
            writeln!(out, "    as {role}, {total}: {}", signs.join("; "))?;
        }
    }
    Ok(())
}
