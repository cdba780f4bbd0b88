//! Whether the gaps in a table's rows are the holes of a shape, or slips of the hand.

use super::cells::Body;
use crate::parse::page::Cut;
use crate::parse::worksheet::sign::{Sign, Weighing};

/// Where a row's cells lie, in columns of the lattice.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Extent {
    first: usize,
    last: usize,
    cells: usize,
}

impl Extent {
    /// Whether it is indented, or has a gap inside.
    fn has_gap(&self) -> bool {
        self.last + 1 > self.cells
    }
}

/// The evenly spaced columns that every cell stands on.
pub(super) struct Lattice {
    origin: usize,
    pitch: usize,
    pub columns: usize,
    extents: Vec<Extent>,
}

/// A lattice with gaps, and what is known of its table.
struct Outline<'a> {
    lattice: &'a Lattice,
    cut: Cut,
    is_padded: bool,
    are_rows_equal: bool,
}

type Test = fn(&Outline) -> bool;

/// Signs that the gaps are meant.
const SHAPE: &[Sign<Test>] = &[
    Sign { name: "the format places every cell", weight: 9, holds: |it| it.is_padded && it.cut != Cut::Cells },
    Sign { name: "the empty cells are written out", weight: 2, holds: |it| it.is_padded },
    Sign { name: "several rows have gaps", weight: 2, holds: |it| it.lattice.gapped_rows() >= 2 },
    // A row that lost a cell would end short with no gap in it.
    Sign {
        name: "every short row has a gap",
        weight: 2,
        holds: |it| !it.are_rows_equal && it.lattice.gapped_rows() > 0 && it.lattice.short_rows().all(Extent::has_gap),
    },
    Sign { name: "the rows make a staircase", weight: 5, holds: |it| it.lattice.is_staircase() },
    // That row has gained a cell, however the others are padded.
    Sign { name: "one row sticks out", weight: -2, holds: |it| it.lattice.has_one_long_row() },
    Sign {
        name: "rows of one length are carelessly indented",
        weight: -2,
        holds: |it| it.are_rows_equal && !it.is_padded && it.lattice.has_one_row_out_of_line(),
    },
];

impl Lattice {
    /// The lattice of some rows, unless their cells stand on none, or fill it.
    pub fn of(body: &Body) -> Option<Self> {
        if body.rows.iter().all(|row| row.characters().is_some()) {
            return None;
        }
        let is_rectangle = || body.rows.iter().all(|row| row.is_in_line_with(&body.rows[0]));
        if body.rows.len() > 1 && is_rectangle() {
            // The rows are all alike, so if the first has no gaps, the others need no look.
            Self::of(&Body { rows: &body.rows[..1], ..body.clone() })?;
        }
        let places = |row| body.cells(row).map(|(place, _)| place);
        let origin = body.written().filter_map(|row| places(row).next()).min()?;
        let steps =
            body.written().flat_map(|row| places(row).zip(places(row).skip(1)).map(|(place, next)| next - place));
        let finest = if body.table.cut == Cut::Spaced { 2 } else { 1 };
        let least_step = steps.min().unwrap_or(finest);
        let fits = |pitch: &usize| body.written().flat_map(places).all(|place| (place - origin).is_multiple_of(*pitch));
        let pitch = match body.table.cut {
            Cut::Spaced if least_step == 0 => return None,
            // Where no two cells are neighbours, as in a ring or a cross, the columns are closer than any two cells.
            Cut::Spaced => {
                [least_step, least_step.div_ceil(2)].into_iter().filter(|&pitch| pitch >= finest).find(fits)?
            }
            Cut::Cells => Some(least_step.max(1)).filter(fits).unwrap_or(1),
            _ => 1,
        };
        let column = |place: Option<usize>| (place.unwrap_or(origin) - origin) / pitch;
        let extent = |row| Extent {
            first: column(places(row).next()),
            last: column(places(row).last()),
            cells: body.length(row),
        };
        let extents: Vec<Extent> = body.written().map(extent).collect();
        let columns = extents.iter().map(|extent| extent.last).max()? + 1;
        let keeps_empty_rows = body.table.is_padded && body.table.cut != Cut::Cells && extents.len() < body.rows.len();
        let has_gaps = keeps_empty_rows || extents.iter().any(|extent| extent.cells < columns);
        has_gaps.then_some(Self { origin, pitch, columns, extents })
    }

    pub fn column(&self, place: usize) -> usize {
        (place - self.origin) / self.pitch
    }

    pub fn is_shape(&self, body: &Body, are_rows_equal: bool) -> bool {
        let outline = Outline { lattice: self, cut: body.table.cut, is_padded: body.table.is_padded, are_rows_equal };
        Weighing::of(SHAPE, |holds| holds(&outline)).weight > 0
    }

    fn gapped_rows(&self) -> usize {
        self.extents.iter().filter(|extent| extent.has_gap()).count()
    }

    fn short_rows(&self) -> impl Iterator<Item = &Extent> {
        self.extents.iter().filter(|extent| extent.last + 1 < self.columns)
    }

    fn has_one_long_row(&self) -> bool {
        self.gapped_rows() == 0 && self.extents.len() > 3 && self.short_rows().count() + 1 == self.extents.len()
    }

    /// Whether the rows do not end together, and all but one are in line with the second.
    fn has_one_row_out_of_line(&self) -> bool {
        let in_line = self.extents.iter().filter(|&extent| Some(extent) == self.extents.get(1)).count();
        self.short_rows().next().is_some() && in_line + 1 >= self.extents.len()
    }

    /// Whether the rows grow from a cell or two, or shrink to that, and turn at most once.
    fn is_staircase(&self) -> bool {
        let steps =
            || self.extents.windows(2).map(|pair| pair[1].cells.cmp(&pair[0].cells)).filter(|step| step.is_ne());
        let turns = steps().zip(steps().skip(1)).filter(|(step, next)| step != next).count();
        let mut lengths: Vec<usize> = self.extents.iter().map(|extent| extent.cells).collect();
        lengths.sort_unstable();
        lengths.dedup();
        let is_varied = lengths.len() >= 3 && lengths.len() * 2 >= self.extents.len();
        self.gapped_rows() == 0 && turns <= 1 && is_varied && lengths[0] <= 2
    }
}
