//! Finds the frames and rulings of a page. Letters in one belong together, and letters in two do not.

use kurbo::{Affine, Rect};

use super::super::drawing::{Colour, Contour, Shape};
use super::super::text::Word;

/// In points: no rule is thicker, and rules that come this close are joined.
const RULE_WIDTH: f64 = 3.0;
const JOINT: f64 = 0.5;
/// A box with rounded corners fills more of its bounds than this, and a slanting or round shape less.
const BOX_SHARE: f64 = 0.95;
/// A frame of a grid is at least so many ems wide and high. A smaller box holds a cell, a row or a word.
const SMALLEST_FRAME: f64 = 6.0;
/// A page with more separate boxes is artwork, or has a box for each cell.
const MOST_BOXES: usize = 1000;

pub(super) struct Frames(Vec<Rect>);

impl Frames {
    /// Boxes and rules that touch make one frame. One that holds `prose` is a border of the page, or of a passage.
    pub fn new(shapes: &[Shape], turn: Affine, prose: &[Rect]) -> Self {
        let holds_prose = |frame: &Rect| prose.iter().any(|word| frame.contains(word.center()));
        let mut frames: Vec<Rect> = Vec::new();
        for shape in shapes.iter().filter(|shape| shape.colour.is_some_and(|colour| !colour.looks_like(Colour::WHITE)))
        {
            let areas = shape.contours.iter().filter(|contour| is_box_or_rule(contour));
            for area in areas.map(|contour| turn.transform_rect_bbox(contour.area)) {
                if frames.last().is_some_and(|last| last.contains_rect(area)) || holds_prose(&area) {
                    continue;
                } else if frames.len() == MOST_BOXES {
                    return Self(Vec::new());
                }
                join(&mut frames, area);
            }
        }
        frames.retain(|frame| !holds_prose(frame));
        Self(frames)
    }

    pub fn around(&self, word: &Word) -> Option<usize> {
        let is_around =
            |frame: &Rect| frame.contains(word.area.center()) && frame.size().min_side() >= SMALLEST_FRAME * word.size;
        self.0.iter().position(is_around)
    }
}

fn is_box_or_rule(contour: &Contour) -> bool {
    contour.area.size().min_side() <= RULE_WIDTH || contour.signed_area().abs() >= BOX_SHARE * contour.area.area()
}

/// Adds an area to frames that do not touch, as one with those that it touches.
fn join(frames: &mut Vec<Rect>, mut area: Rect) {
    while let Some(touched) = frames.iter().rposition(|frame| frame.inset(JOINT).overlaps(area)) {
        area = area.union(frames.swap_remove(touched));
    }
    frames.push(area);
}
