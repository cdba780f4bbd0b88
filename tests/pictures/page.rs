//! Prints a puzzle on a page, and photographs it.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use image::{Rgb, RgbImage};

const FONT: &[u8] = include_bytes!("../../assets/fonts/DejaVuSans.ttf");

pub const WHITE: [u8; 3] = [255; 3];
pub const BLACK: [u8; 3] = [0; 3];
/// The grid's top left corner and its pitch, in pixels.
const CORNER: (f32, f32) = (50.0, 100.0);
pub const PITCH: f32 = 40.0;

pub struct Page {
    pub image: RgbImage,
    pub ink: [u8; 3],
}

/// The centre of a cell, counted from 0.
pub fn centre(row: usize, column: usize) -> (f32, f32) {
    (CORNER.0 + (column as f32 + 0.5) * PITCH, CORNER.1 + (row as f32 + 0.5) * PITCH)
}

impl Page {
    pub fn new(paper: [u8; 3], ink: [u8; 3]) -> Self {
        Self { image: RgbImage::from_pixel(720, 720, Rgb(paper)), ink }
    }

    fn blend(&mut self, x: f32, y: f32, colour: [u8; 3], share: f32) {
        if let Some(pixel) = self.image.get_pixel_mut_checked(x as u32, y as u32) {
            pixel.0 = [0, 1, 2].map(|i| (f32::from(pixel[i]) * (1.0 - share) + f32::from(colour[i]) * share) as u8);
        }
    }

    /// Text from a point on its baseline, of which `before` is the share that lies left of the point.
    pub fn text(&mut self, text: &str, (x, y): (f32, f32), size: f32, before: f32) {
        let font = FontRef::try_from_slice(FONT).unwrap();
        let advance = |letter| font.as_scaled(size).h_advance(font.glyph_id(letter));
        let mut pen = x - before * text.chars().map(advance).sum::<f32>();
        for letter in text.chars() {
            if let Some(glyph) = font.outline_glyph(font.glyph_id(letter).with_scale_and_position(size, point(pen, y)))
            {
                let corner = glyph.px_bounds().min;
                glyph
                    .draw(|x, y, share| self.blend(corner.x + x as f32, corner.y + y as f32, self.ink, share.min(1.0)));
            }
            pen += advance(letter);
        }
    }

    /// `.` is a hole.
    pub fn grid(&mut self, rows: &[impl AsRef<str>]) {
        for (row, letters) in rows.iter().enumerate() {
            for (column, letter) in letters.as_ref().chars().enumerate().filter(|cell| cell.1 != '.') {
                let (x, y) = centre(row, column);
                self.text(&letter.to_string(), (x, y + 9.0), 30.0, 0.5);
            }
        }
    }

    /// Words down a column.
    pub fn list(&mut self, words: &[&str], (x, y): (f32, f32)) {
        for (index, word) in words.iter().enumerate() {
            self.text(word, (x, y + 30.0 * index as f32), 22.0, 0.0);
        }
    }

    pub fn fill(&mut self, (x, y): (f32, f32), (width, height): (f32, f32), colour: [u8; 3]) {
        for (dx, dy) in (0..height as u32).flat_map(|dy| (0..width as u32).map(move |dx| (dx, dy))) {
            self.blend(x + dx as f32, y + dy as f32, colour, 1.0);
        }
    }

    /// A pen's loop around the cells from one centre to another.
    pub fn circle(&mut self, from: (f32, f32), to: (f32, f32), colour: [u8; 3]) {
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        for (x, y) in (0..720 * 720).map(|at| ((at % 720) as f32, (at / 720) as f32)) {
            let along = (((x - from.0) * across + (y - from.1) * down) / across.hypot(down).powi(2)).clamp(0.0, 1.0);
            let distance = (x - from.0 - along * across).hypot(y - from.1 - along * down);
            self.blend(x, y, colour, (1.5 - (distance - 17.0).abs()).clamp(0.0, 1.0));
        }
    }

    /// The rules of a square grid.
    pub fn rules(&mut self, cells: usize) {
        let length = cells as f32 * PITCH + 2.0;
        for offset in (0..=cells).map(|line| line as f32 * PITCH) {
            self.fill((CORNER.0 + offset, CORNER.1), (2.0, length), self.ink);
            self.fill((CORNER.0, CORNER.1 + offset), (length, 2.0), self.ink);
        }
    }

    /// The page on a dark table: turned, in perspective, bent at one side, unevenly lit and grainy.
    pub fn photographed(&self, degrees: f32) -> RgbImage {
        let mut random = fastrand::Rng::with_seed(7);
        let (sin, cos) = degrees.to_radians().sin_cos();
        RgbImage::from_fn(1000, 1000, |x, y| {
            let (across, down) = (x as f32 / 500.0 - 1.0, y as f32 / 500.0 - 1.0);
            let depth = 450.0 / (1.0 + 0.18 * down + 0.06 * across);
            let u = 360.0 + (across * cos + down * sin) * depth;
            let v = 360.0 + (down * cos - across * sin) * depth + 25.0 * (-u.max(0.0) / 200.0).exp();
            let seen = image::imageops::interpolate_bilinear(&self.image, u, v).unwrap_or(Rgb([90, 60, 30]));
            let light = (0.75 + 0.2 * across) * if across + down > 0.3 { 0.65 } else { 1.0 };
            let grain = 16.0 * random.f32();
            Rgb(seen.0.map(|channel| (f32::from(channel) * light + grain) as u8))
        })
    }
}
