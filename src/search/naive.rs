//! The plainest searchers that could work, which the fast ones are held to. They share no code with them.

use std::collections::BTreeSet;

use proptest::test_runner::{Config, RngSeed};

use crate::{Direction, Grid, Position, Rules};

/// The same cases on every run.
pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

fn step(grid: &Grid, at: Position, direction: Direction, wrap: bool) -> Option<Position> {
    let (rows, columns) = (grid.rows() as isize, grid.columns() as isize);
    let (row, column) = (at.row as isize + direction.delta().0, at.column as isize + direction.delta().1);
    let inside = (0..rows).contains(&row) && (0..columns).contains(&column);
    (inside || wrap).then(|| Position::new(row.rem_euclid(rows) as usize, column.rem_euclid(columns) as usize))
}

pub(super) fn reads(grid: &Grid, rules: &Rules, cells: &[Position]) -> String {
    cells.iter().map(|&at| grid.get(at).map_or("\0".into(), |tile| rules.tile_key(tile))).collect()
}

pub(super) fn lines(grid: &Grid, rules: &Rules, word: &str) -> Vec<(Vec<Position>, Option<Direction>)> {
    let key = rules.folding.key(word);
    let (mut found, mut covered) = (Vec::new(), BTreeSet::new());
    for start in grid.size().positions() {
        for direction in rules.directions.iter() {
            let (mut cells, mut text, mut next) = (Vec::new(), String::new(), Some(start));
            while let Some(at) = next.filter(|at| text != key && key.starts_with(&text) && !cells.contains(at)) {
                cells.push(at);
                text += &reads(grid, rules, &[at]);
                next = step(grid, at, direction, rules.wrap);
            }
            if text == key && covered.insert(cells.iter().copied().collect::<BTreeSet<_>>()) {
                found.push((cells, Some(direction)));
            }
        }
    }
    found
}

pub(super) fn paths(grid: &Grid, rules: &Rules, word: &str) -> Vec<(Vec<Position>, Option<Direction>)> {
    let mut found = Vec::new();
    for start in grid.size().positions() {
        extend(grid, rules, &rules.folding.key(word), vec![start], &mut found);
    }
    found.into_iter().map(|cells| (cells, None)).collect()
}

fn extend(grid: &Grid, rules: &Rules, key: &str, cells: Vec<Position>, found: &mut Vec<Vec<Position>>) {
    let text = reads(grid, rules, &cells);
    if text == key {
        found.push(cells);
    } else if key.starts_with(&text) {
        for next in continuations(grid, rules, &cells) {
            extend(grid, rules, key, [&cells[..], &[next]].concat(), found);
        }
    }
}

/// A piece of a pattern.
#[derive(Clone, Debug)]
pub(super) enum Piece {
    Text(String),
    Any,
    OneOf(Vec<String>),
}

/// Whether these cells, and no fewer, fit the pieces.
fn fits(grid: &Grid, rules: &Rules, pieces: &[Piece], cells: &[Position]) -> bool {
    let Some((piece, later)) = pieces.split_first() else { return cells.is_empty() };
    (1..=cells.len()).any(|taken| {
        let text = reads(grid, rules, &cells[..taken]);
        let agrees = match piece {
            Piece::Text(known) => text == rules.folding.key(known),
            Piece::Any => taken == 1 && text != "\0",
            Piece::OneOf(letters) => taken == 1 && letters.iter().any(|letter| text == rules.folding.key(letter)),
        };
        agrees && fits(grid, rules, later, &cells[taken..])
    })
}

/// Tries every line or path of up to `most_cells`.
pub(super) fn pattern(
    grid: &Grid,
    rules: &Rules,
    pieces: &[Piece],
    most_cells: usize,
) -> Vec<(Vec<Position>, Option<Direction>)> {
    let (mut found, mut covered) = (Vec::new(), BTreeSet::new());
    for start in grid.size().positions() {
        if rules.paths {
            every_path(grid, rules, &mut vec![start], most_cells, &mut |cells| {
                found.extend(fits(grid, rules, pieces, cells).then(|| (cells.to_vec(), None)));
            });
            continue;
        }
        for direction in rules.directions.iter() {
            let (mut cells, mut next) = (Vec::new(), Some(start));
            while let Some(at) = next.filter(|at| cells.len() < most_cells && !cells.contains(at)) {
                cells.push(at);
                let place = || (reads(grid, rules, &cells), cells.iter().copied().collect::<BTreeSet<_>>());
                if fits(grid, rules, pieces, &cells) && covered.insert(place()) {
                    found.push((cells.clone(), Some(direction)));
                }
                next = step(grid, at, direction, rules.wrap);
            }
        }
    }
    found
}

fn every_path(grid: &Grid, rules: &Rules, cells: &mut Vec<Position>, most: usize, visit: &mut dyn FnMut(&[Position])) {
    visit(cells);
    if cells.len() < most {
        for next in continuations(grid, rules, cells) {
            cells.push(next);
            every_path(grid, rules, cells, most, visit);
            cells.pop();
        }
    }
}

/// The different cells that a path may go on to.
fn continuations(grid: &Grid, rules: &Rules, cells: &[Position]) -> Vec<Position> {
    let (last, mut allowed) = (cells[cells.len() - 1], Vec::new());
    for direction in Direction::ALL.into_iter().filter(|way| rules.diagonals || way.name().len() == 1) {
        let Some(next) = step(grid, last, direction, rules.wrap) else { continue };
        if next != last && !allowed.contains(&next) && (rules.reuse || !cells.contains(&next)) {
            allowed.push(next);
        }
    }
    allowed
}
