//! Every table and every piece of a worksheet, with the role that it was given and the evidence.

use std::collections::HashSet;

use kurbo::Rect;

use super::note::Origin;
use super::worksheet::Worksheet;
use super::worksheet::grids::{GRID, GridRole, Judged, KEY, LONE_KEY};
use super::worksheet::list::{Listing, Role, Text};

/// A table, or a part of a piece of text.
pub(crate) struct Explained {
    /// The page or sheet, and the line or row, as far as there are any.
    pub place: String,
    pub text: String,
    pub role: &'static str,
    /// The puzzle that it belongs to, counted from 1.
    pub puzzle: Option<usize>,
    pub evidence: Vec<RoleSigns>,
}

/// The signs that held for one role, each with its weight. One that settles the role by itself weighs 0.
pub(crate) struct RoleSigns {
    pub role: &'static str,
    pub signs: Vec<(&'static str, i32)>,
}

pub(super) fn explain(sheet: &Worksheet) -> Vec<Explained> {
    let mut all: Vec<(usize, Rect, Explained)> = Vec::new();
    let mut puzzles = 0;
    // Any two words of one length are a table, so only those with some weight are worth a line.
    for judged in sheet.tables.iter().filter(|it| it.role.is_some() || (!it.is_rival && it.table.grid.rows() > 2)) {
        let is_puzzle = judged.is_puzzle();
        puzzles += usize::from(is_puzzle);
        let place = place(sheet, judged.table.page, judged.table.line());
        all.push((judged.table.page, judged.table.area, table(judged, place, is_puzzle.then_some(puzzles))));
    }
    let mut owned = HashSet::new();
    for (listing, puzzle) in sheet.listings().iter().zip(1..) {
        for (index, it) in listing.parts.iter().enumerate() {
            let (page, piece) = (it.source.page, it.source.piece);
            owned.insert(std::ptr::from_ref(piece));
            all.push((page, piece.area, part(listing, index, place(sheet, page, piece.line), puzzle)));
        }
        for &Text { page, piece, .. } in &listing.unweighed {
            owned.insert(std::ptr::from_ref(piece));
            all.push((page, piece.area, unweighed(&piece.text, place(sheet, page, piece.line), puzzle)));
        }
    }
    for page in 0..sheet.pages.len() {
        for piece in sheet.free_pieces(page).into_iter().filter(|&piece| !owned.contains(&std::ptr::from_ref(piece))) {
            let (place, text) = (place(sheet, page, piece.line), piece.text.clone());
            all.push((
                page,
                piece.area,
                Explained { place, text, role: "of no puzzle", puzzle: None, evidence: Vec::new() },
            ));
        }
    }
    all.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.y0.total_cmp(&b.1.y0)));
    all.into_iter().map(|(.., explained)| explained).collect()
}

fn place(sheet: &Worksheet, page: usize, line: Option<usize>) -> String {
    match (&sheet.pages[page].origin, line) {
        (Origin::File, None) => String::new(),
        (Origin::File, Some(line)) => format!("line {line}"),
        (Origin::Sheet(name), None) => format!("sheet \"{name}\""),
        (Origin::Sheet(name), Some(row)) => format!("sheet \"{name}\", row {row}"),
        (Origin::Page(number), _) => format!("page {number}"),
    }
}

fn table(judged: &Judged, place: String, puzzle: Option<usize>) -> Explained {
    let it = &judged.table;
    let mut evidence = vec![RoleSigns { role: "grid", signs: judged.weighing.evidence(GRID).collect() }];
    let role = match judged.role {
        None => "no grid",
        Some(GridRole::Puzzle) => "grid",
        Some(GridRole::Key(original, weighing)) => {
            let signs = match original {
                Some(_) => weighing.evidence(KEY).collect(),
                None => weighing.evidence(LONE_KEY).collect(),
            };
            evidence.push(RoleSigns { role: "key", signs });
            "key"
        }
    };
    let first_row = it.sample.first().map_or("", String::as_str);
    Explained {
        place,
        text: format!("{} × {}, from {first_row}", it.grid.rows(), it.grid.columns()),
        role,
        puzzle,
        evidence,
    }
}

fn part(listing: &Listing, index: usize, place: String, puzzle: usize) -> Explained {
    let part = &listing.parts[index];
    let evidence =
        listing.evidence(index).into_iter().map(|(role, signs)| RoleSigns { role: name(role), signs }).collect();
    Explained { place, text: part.text.into(), role: name(part.role), puzzle: Some(puzzle), evidence }
}

fn unweighed(text: &str, place: String, puzzle: usize) -> Explained {
    let role = name(Role::Entry);
    let evidence = vec![RoleSigns { role, signs: vec![("is in the middle of a long list", 0)] }];
    Explained { place, text: text.into(), role, puzzle: Some(puzzle), evidence }
}

fn name(role: Role) -> &'static str {
    match role {
        Role::Entry => "word",
        Role::Continuation => "end of a word",
        Role::Title => "title",
        Role::Heading => "heading",
        Role::Prose => "prose",
        Role::Furniture => "furniture",
        Role::Number => "number",
        Role::Remark => "remark",
        Role::Answer => "answer",
        Role::Other => "other",
    }
}
