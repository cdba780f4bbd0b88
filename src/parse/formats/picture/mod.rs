//! Reads a puzzle from a screenshot, a scan or a photo.
//!
//! Ink is gathered into `blobs`; those in rows and columns form a `lattice`, whose `cells` a small network reads and
//! whose `outline` is the grid. The `lines` of text around it are parted into `entries`, the best of several `drafts`
//! gives the `list`, and list and grid are made to `agree` where the picture leaves doubt.
//! Each correction and each remaining doubt becomes a note.

mod agree;
mod blobs;
mod cells;
mod decode;
mod drafts;
mod entries;
mod geometry;
mod groups;
mod lattice;
mod letters;
mod likeness;
mod lines;
mod list;
mod network;
mod outline;
mod plane;
mod trellis;
mod views;

use image::{DynamicImage, RgbImage};

use self::agree::Board;
use self::entries::Entry;
pub(crate) use self::geometry::Point;
use self::letters::bare;
use self::outline::Sheet;
use self::trellis::{Trellis, settle_initials, tidy};
use self::views::Views;
use super::Scanned;
use crate::grid::{GridBuilder, Size};
use crate::{Error, Grid, Position, Puzzle};

/// The pixels, and where each cell lies among them.
pub(crate) struct Picture {
    pub image: RgbImage,
    size: Size,
    /// Each cell's centre, and the distance to its nearest neighbour, in reading order.
    cells: Vec<(Point, f32)>,
}

impl Picture {
    fn new(image: RgbImage, sheet: &Sheet, scale: f32) -> Self {
        let cell = |(at, cell): (Position, &Option<cells::Cell>)| {
            let expected = || sheet.page.frame(Point::new(at.column as f32, at.row as f32));
            let frame = cell.as_ref().map_or_else(expected, |cell| cell.frame);
            (frame.centre * scale, frame.across.length().min(frame.down.length()) * scale)
        };
        Self { image, size: sheet.size, cells: sheet.size.positions().zip(&sheet.cells).map(cell).collect() }
    }

    /// A cell's centre and its width, in pixels.
    pub fn cell(&self, at: Position) -> (Point, f32) {
        self.cells[at.row * self.size.columns + at.column]
    }
}

/// Reads a JPEG, PNG or WebP file. `words` replace the pictured list.
pub(crate) fn read(bytes: &[u8], words: Option<&[String]>) -> Result<Scanned, Error> {
    read_image(decode::decode(bytes)?, words)
}

/// Reads a decoded picture. `words` replace the pictured list.
pub(crate) fn read_image(image: DynamicImage, words: Option<&[String]>) -> Result<Scanned, Error> {
    let no_grid = || {
        Error::new(
            "found no grid of letters in the picture (it must be sharp, at least 3 × 3, and in the Latin alphabet)",
        )
    };
    let image = decode::flatten(image);
    let views = Views::new(&image).ok_or_else(no_grid)?;
    let sighting = views.find_grid().ok_or_else(no_grid)?;
    let mut board = Board::new(&sighting.sheet);
    let mut notes = Vec::new();
    if sighting.has_rival {
        notes.push("the picture holds more than one grid, and only one was read: crop it to choose another".into());
    }
    let Sheet { size, ragged, .. } = sighting.sheet;
    if ragged && sighting.sheet.confidence() < 0.97 {
        notes.push(format!("the grid's edge is doubtful: it was read as {} rows of {} cells", size.rows, size.columns));
    }
    let words = match words {
        Some(words) => {
            settle_by_typed(&mut board, words);
            words.to_vec()
        }
        None => {
            let entries = list::pick(drafts::best_lines(&views, &sighting, &board));
            settle_by_pictured(&mut board, &entries, &mut notes)
        }
    };
    board.settle_by_likeness(&sighting.sheet);
    notes.extend(board.notes());
    let puzzle = Puzzle { notes, ..Puzzle::new(grid_of(&board, size)?, words) };
    let scale = views.shrink as f32;
    drop(views);
    Ok(Scanned { puzzle, picture: Some(Picture::new(image, &sighting.sheet, scale)) })
}

/// Indices from the cheapest up: the surest words get to fix their cells first.
fn by_cost(costs: impl Iterator<Item = Option<f32>>) -> impl Iterator<Item = usize> {
    let mut placed: Vec<(usize, f32)> = costs.enumerate().filter_map(|(index, cost)| Some((index, cost?))).collect();
    placed.sort_by(|a, b| a.1.total_cmp(&b.1));
    placed.into_iter().map(|(index, _)| index)
}

fn settle_by_typed(board: &mut Board, words: &[String]) {
    // A list this long is a dictionary: some word of it would fit any doubt.
    const MOST_WORDS: usize = 500;
    if words.len() > MOST_WORDS {
        return;
    }
    let place = |board: &Board, word: &str| board.place(&Trellis::typed(word));
    for index in
        by_cost(words.iter().map(|word| place(board, word).map(|placement| placement.cost))).collect::<Vec<_>>()
    {
        if let Some(placement) = place(board, &words[index]) {
            board.confirm(&placement, &words[index]);
        }
    }
}

fn settle_by_pictured(board: &mut Board, entries: &[Entry], notes: &mut Vec<String>) -> Vec<String> {
    let mut placed = vec![None; entries.len()];
    for index in by_cost(entries.iter().map(|entry| entry.cost)) {
        let trellis = &entries[index].trellis;
        if let Some(placement) = board.place(trellis) {
            let word = tidy(&trellis.spell(&placement.cells.iter().map(|cell| cell.1).collect::<Vec<_>>()), false);
            board.confirm(&placement, &word);
            placed[index] = Some(word);
        }
    }
    // `I` and `l` are one shape in many faces, so choosing between them corrects nothing.
    let shapes =
        |text: &str| text.chars().filter(|c| c.is_alphanumeric()).map(bare).collect::<String>().replace('L', "I");
    let settle = |(Entry { text, likelihood, .. }, placed): (&Entry, Option<String>)| {
        match &placed {
            Some(word) if shapes(word) != shapes(text) => {
                notes.push(format!("the listed word {word} looks like {text}, but was read to fit the grid"));
            }
            None if *likelihood < 0.8 => notes.push(format!("the listed word {text} is doubtful")),
            _ => {}
        }
        placed.unwrap_or_else(|| text.clone())
    };
    let mut words: Vec<String> = entries.iter().zip(placed).map(settle).collect();
    settle_initials(&mut words);
    words
}

fn grid_of(board: &Board, size: Size) -> Result<Grid, Error> {
    let mut builder = GridBuilder::default();
    for row in 0..size.rows {
        let cells: Vec<_> =
            (0..size.columns).map(|column| board.letter(Position::new(row, column)).map(String::from)).collect();
        builder.push_row(cells.iter().map(Option::as_deref));
    }
    builder.finish()
}
