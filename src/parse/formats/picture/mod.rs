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
use kurbo::Rect;

use self::agree::Board;
use self::entries::Entry;
use self::geometry::Bounds;
pub(crate) use self::geometry::Point;
use self::letters::bare;
use self::outline::Sheet;
use self::trellis::{Trellis, settle_initials, tidy};
use self::views::Views;
use crate::grid::Size;
use crate::parse::note::{NoteKind, PictureNote};
use crate::parse::page::{Cut, Page, Piece, Row, Style, Table};
use crate::{Error, Position};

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
    page_of_image(decode::decode(bytes)?, hints)
}

/// The grid and the text in a decoded picture. Areas are in its pixels, as if the page were flat and upright.
pub(crate) fn page_of_image(image: DynamicImage, hints: PictureHints) -> Result<Page, Error> {
    let image = decode::flatten(image);
    let views = Views::new(&image).ok_or_else(no_grid)?;
    let sighting = views.find_grid().ok_or_else(no_grid)?;
    let (sheet, shrink) = (&sighting.sheet, views.shrink as f32);
    let mut board = Board::new(sheet);
    let unit = lines::unit(sheet);
    let middle = Point::new(sheet.size.columns as f32 - 1.0, sheet.size.rows as f32 - 1.0) * 0.5;
    let frame = sheet.page.frame(middle);
    let scale = frame.down.length() * unit.y * shrink;
    let flatten = |site: Point| Point::new(site.x / unit.x, site.y / unit.y);
    let area = |Bounds { min, max }: Bounds| {
        let [min, max] = [min, max].map(|point| frame.centre * shrink + (point - flatten(middle)) * scale);
        Rect::new(min.x.into(), min.y.into(), max.x.into(), max.y.into())
    };
    let mut pieces = Vec::new();
    if let Some(words) = hints.words {
        settle_by_typed(&mut board, words);
    } else {
        let lines = drafts::best_lines(&views, &sighting, &board);
        let mut entries: Vec<Entry> = lines.into_iter().flat_map(|line| line.entries).collect();
        entries.retain(|entry| entry.cost.is_some() || entry.likelihood.ln() > -0.35 * entry.letters() as f64);
        entries.sort_by(|a, b| a.bounds.min.y.total_cmp(&b.bounds.min.y));
        for (entry, (text, note)) in entries.iter().zip(settle_by_pictured(&mut board, &entries)) {
            pieces.push(Piece {
                style: Style { size: Some(entry.bounds.height() * scale), ..Style::default() },
                lies_in_grid: Some(entry.cost.is_some()),
                note: note.map(|note| Box::new(NoteKind::Picture(note))),
                ..Piece::new(text, area(entry.bounds))
            });
        }
    }
    board.settle_by_likeness(sheet);
    let row = |row: usize| {
        let letter = |column| board.letter(Position::new(row, column)).map(String::from).unwrap_or_default();
        let cells: Vec<String> = (0..sheet.size.columns).map(letter).collect();
        let corners = [Point::new(-0.5, row as f32 - 0.5), Point::new(cells.len() as f32 - 0.5, row as f32 + 0.5)];
        Row::new(cells.iter().map(String::as_str), area(Bounds::around(corners.map(flatten))))
    };
    let rows = (0..sheet.size.rows).map(row).collect();
    let notes = grid_notes(&sighting).into_iter().chain(board.notes()).map(NoteKind::Picture).collect();
    let paper = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    drop(views);
    let picture = Some(Picture::new(image, sheet, shrink));
    let table = Table { rows, cut: Cut::Pictured, is_padded: true, notes, picture, ..Table::default() };
    Ok(Page { paper: Some(paper), tables: vec![table], pieces, ..Page::default() })
}

fn no_grid() -> Error {
    Error::new("found no grid of letters in the picture (it must be sharp, at least 3 × 3, and in the Latin alphabet)")
}

fn grid_notes(sighting: &views::Sighting) -> Vec<PictureNote> {
    let mut notes = Vec::new();
    if sighting.has_rival {
        notes.push(PictureNote::SecondGrid);
    }
    let Sheet { size, ragged, .. } = sighting.sheet;
    if ragged && sighting.sheet.confidence() < 0.97 {
        notes.push(PictureNote::DoubtfulEdge { rows: size.rows, columns: size.columns });
    }
    notes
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

fn settle_by_pictured(board: &mut Board, entries: &[Entry]) -> Vec<(String, Option<PictureNote>)> {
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
        let note = match &placed {
            Some(word) if shapes(word) != shapes(text) => {
                Some(PictureNote::WordFitsGrid { seen: text.clone(), read: word.clone() })
            }
            None if *likelihood < 0.8 => Some(PictureNote::DoubtfulWord(text.clone())),
            _ => None,
        };
        (placed.unwrap_or_else(|| text.clone()), note)
    };
    let (mut words, notes): (Vec<String>, Vec<_>) = entries.iter().zip(placed).map(settle).unzip();
    settle_initials(&mut words);
    words.into_iter().zip(notes).collect()
}
