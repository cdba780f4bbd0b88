//! Reads a puzzle from a screenshot, a scan or a photo.
//!
//! 1. `decode` makes pixels of the file, and `views` looks at them under one threshold after another.
//! 2. Ink is gathered into `blobs`, and those in rows and columns form a `lattice`.
//! 3. A small `network` reads its `cells`, as `letters` of one `alphabet`. Their `outline` is the grid.
//! 4. A second network reads the `lines` of text around it, which are parted into `entries`. The best of several
//!    `drafts` is taken.
//! 5. Grid and text (`grid_odds`, `text_odds`) correct each other where the picture leaves doubt, and the entries
//!    become the page's `pieces`. Each correction and each remaining doubt is a note.

mod alphabet;
mod blobs;
mod case;
mod cells;
mod decode;
mod drafts;
mod entries;
mod flat;
mod geometry;
mod grid_odds;
mod groups;
mod lattice;
mod letters;
mod likeness;
mod lines;
mod network;
mod outline;
mod pieces;
mod plane;
mod strays;
mod text_odds;
mod views;

use image::{DynamicImage, RgbImage};
use kurbo::Rect;

use self::decode::Decoded;
use self::flat::FlatPage;
pub(crate) use self::geometry::Point;
use self::grid_odds::GridOdds;
use self::outline::FoundGrid;
use self::views::{Sighting, Views};
use crate::grid::Size;
use crate::parse::note::{NoteKind, PictureNote};
use crate::parse::page::{Cut, Page, Row, Table};
use crate::{Error, ErrorKind, Position};

/// A grid with holes or strays gets a note, unless its letters are this sure on average.
const CLEAN_CONFIDENCE: f32 = 0.97;

/// The pixels, and where each cell lies among them.
pub(crate) struct Picture {
    pub image: RgbImage,
    size: Size,
    /// Each cell's centre, and the distance to its nearest neighbour, in reading order.
    cells: Vec<(Point, f32)>,
}

impl Picture {
    fn new(image: RgbImage, grid: &FoundGrid, scale: f32) -> Self {
        let cell = |(at, cell): (Position, &Option<cells::Cell>)| {
            let expected = || grid.page.frame(Point::new(at.column as f32, at.row as f32));
            let frame = cell.as_ref().map_or_else(expected, |cell| cell.frame);
            (frame.centre * scale, frame.across.length().min(frame.down.length()) * scale)
        };
        Self { image, size: grid.size, cells: grid.size.positions().zip(&grid.cells).map(cell).collect() }
    }

    /// A cell's centre and its width, in pixels.
    pub fn cell(&self, at: Position) -> (Point, f32) {
        self.cells[at.row * self.size.columns + at.column]
    }
}

/// What the user has said about a picture.
#[derive(Clone, Copy, Default)]
pub(crate) struct PictureHints<'a> {
    /// A typed list. It settles doubtful cells, and the text around the grid is then not read.
    pub words: Option<&'a [String]>,
    /// Whether the grid is likely to be of dice, whose letters lie any way up.
    pub dice: bool,
}

/// The grid and the text in a picture file.
pub(crate) fn page(bytes: &[u8], hints: PictureHints) -> Result<Page, Error> {
    network::preload();
    page_of(decode::decode(bytes)?, hints)
}

/// The grid and the text in a decoded picture. Areas are in its pixels, as if the page were flat and upright.
pub(crate) fn page_of_image(image: DynamicImage, hints: PictureHints) -> Result<Page, Error> {
    page_of(Decoded { image, note: None }, hints)
}

fn page_of(Decoded { image, note }: Decoded, hints: PictureHints) -> Result<Page, Error> {
    let image = decode::flatten(image);
    let views = Views::new(&image, hints.dice).ok_or_else(|| no_grid(&note))?;
    let sighting = views.find_grid().ok_or_else(|| no_grid(&note))?;
    let (grid, shrink) = (&sighting.grid, views.shrink as f32);
    let flat = FlatPage { grid, size: Point::new(image.width() as f32, image.height() as f32), shrink };
    let mut odds = GridOdds::new(grid);
    let mut notes: Vec<PictureNote> = note.into_iter().chain(outline_notes(&sighting)).collect();
    let mut pieces = Vec::new();
    if let Some(words) = hints.words {
        pieces::correct_by_typed(&mut odds, words);
    } else {
        let lines = drafts::best_lines(&views, &sighting, &odds);
        let (entries, left_out) = pieces::readable(lines, &flat);
        notes.extend(left_out);
        pieces = pieces::pieces(&entries, &mut odds, &flat);
    }
    drop(views);
    odds.correct_by_likeness(grid);
    notes.extend(odds.notes());

    let paper = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    let table = Table {
        rows: (0..grid.size.rows).map(|row| row_of(&odds, &flat, row)).collect(),
        cut: Cut::Pictured,
        is_padded: true,
        notes: notes.into_iter().map(NoteKind::Picture).collect(),
        picture: Some(Picture::new(image, grid, shrink)),
        ..Table::default()
    };
    Ok(Page { paper: Some(paper), tables: vec![table], pieces, ..Page::default() })
}

/// `file_note` may say why.
fn no_grid(file_note: &Option<PictureNote>) -> Error {
    let needs = "it must be sharp, at least 3 × 3, and in the Latin, Cyrillic or Greek alphabet";
    let reason = file_note.as_ref().map_or(needs.into(), PictureNote::to_string);
    let kind = if *file_note == Some(PictureNote::DamagedFile) { ErrorKind::Damaged } else { ErrorKind::NoGrid };
    kind.error(format!("found no grid of letters in the picture ({reason})"))
}

fn outline_notes(Sighting { grid, has_rival, .. }: &Sighting) -> Vec<PictureNote> {
    let Size { rows, columns } = grid.size;
    let mut notes = Vec::new();
    if *has_rival {
        notes.push(PictureNote::SecondGrid);
    }
    if grid.has_lost_line {
        notes.push(PictureNote::LostLine { rows, columns });
    } else if grid.ragged && grid.confidence() < CLEAN_CONFIDENCE {
        notes.push(PictureNote::DoubtfulEdge { rows, columns });
    }
    notes
}

fn row_of(odds: &GridOdds, flat: &FlatPage, row: usize) -> Row {
    let text = |column| odds.letter(Position::new(row, column)).map(letters::text_of).unwrap_or_default();
    let cells: Vec<String> = (0..flat.grid.size.columns).map(text).collect();
    Row::new(cells.iter().map(String::as_str), flat.row_area(row))
}
