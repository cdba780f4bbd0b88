//! Tells cells that were left blank by mistake from the holes of a shaped grid.

use std::collections::HashSet;

use crate::{Direction, Grid, Position};

/// Holes in more of the cells than this make a shape.
const MOST_GAP_SHARE: f64 = 0.1;

/// The blank cells, in reading order, unless the grid is shaped.
pub(super) fn gaps(grid: &Grid) -> Vec<Position> {
    let holes: Vec<Position> = grid.size().positions().filter(|&at| grid.get(at).is_none()).collect();
    if holes.len() > 1 && is_shape(grid, &holes) { Vec::new() } else { holes }
}

/// Holes that are meant are many, or symmetrical, or cut out together.
fn is_shape(grid: &Grid, holes: &[Position]) -> bool {
    if holes.len() as f64 > MOST_GAP_SHARE * grid.size().cells() as f64 {
        return true;
    }
    let holes: HashSet<Position> = holes.iter().copied().collect();
    is_symmetrical(grid, &holes) || holes.iter().any(|&hole| is_in_cut_out(grid, &holes, hole))
}

fn is_symmetrical(grid: &Grid, holes: &HashSet<Position>) -> bool {
    [(true, false), (false, true), (true, true)].into_iter().any(|(flips_rows, flips_columns)| {
        holes.iter().all(|hole| {
            let row = if flips_rows { grid.rows() - 1 - hole.row } else { hole.row };
            let column = if flips_columns { grid.columns() - 1 - hole.column } else { hole.column };
            holes.contains(&Position::new(row, column))
        })
    })
}

/// Whether the hole has others next to it both in its row and in its column.
fn is_in_cut_out(grid: &Grid, holes: &HashSet<Position>, hole: Position) -> bool {
    let has_hole = |direction| grid.size().step(hole, direction, false).is_some_and(|next| holes.contains(&next));
    [[Direction::E, Direction::W], [Direction::N, Direction::S]].into_iter().all(|axis| axis.into_iter().any(has_hole))
}
