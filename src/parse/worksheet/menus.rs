//! Finds a list that is made as a site's furniture is: a game's buttons, a drop-down, a text box.

use super::evidence::{CHANCE_BYTES, Tally, lie_in, words};
use super::list::entry::entries;
use crate::Grid;
use crate::parse::page::Piece;

/// Fewer words may lie in the grid by chance.
const FEWEST_FOUND: usize = 3;

/// Takes the first menu most of whose entries lie in the grid for ordinary text, unless there is a list besides.
pub(super) fn reveal_list(pieces: &mut [Piece], is_in_grid: &[bool], grid: &Grid) {
    let shown = (0..pieces.len()).filter(|&index| !is_in_grid[index] && !pieces[index].style.is_hidden);
    // Links lead to other puzzles, whose names may well be in this one.
    let items = shown.clone().filter(|&index| pieces[index].style.is_furniture && !pieces[index].style.is_link);
    let (owners, texts): (Vec<usize>, Vec<&str>) =
        items.flat_map(|index| entries(&pieces[index].text).into_iter().map(move |entry| (index, entry))).unzip();
    if texts.len() < FEWEST_FOUND {
        return;
    }
    let lying: Vec<(usize, bool)> = owners.into_iter().zip(lie_in(grid, &texts)).collect();
    let mut menus = lying.chunk_by(|&(a, _), &(b, _)| b <= a + 1 && pieces[a].style.group == pieces[b].style.group);
    let Some(list) = menus.find(|menu| is_list(menu.iter().map(|&(_, lies)| lies).collect())) else { return };

    let others = shown.filter(|&index| !pieces[index].style.is_furniture).flat_map(|index| words(&pieces[index].text));
    let others: Vec<&str> = others.filter(|word| word.len() > CHANCE_BYTES).collect();
    if Tally::of(grid, &others).found < FEWEST_FOUND {
        list.iter().for_each(|&(index, _)| pieces[index].style.is_furniture = false);
    }
}

fn is_list(in_grid: Tally) -> bool {
    in_grid.found >= FEWEST_FOUND && in_grid.is_most()
}
