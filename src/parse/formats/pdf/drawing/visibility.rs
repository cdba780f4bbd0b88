//! Takes out the glyphs that have the colour of what lies under them, and those that something is drawn over.

use kurbo::Point;

use super::{Colour, Drawing, Glyph, Shape};
use crate::parse::note::PdfNote;

/// A page may set every shape against every glyph. This takes about a second, and a ruled 300 × 300 grid a fifth of it.
const MOST_COMPARISONS: usize = 200_000_000;
/// In ems. A thinner line behind a letter does not make it legible.
const THINNEST_BACKGROUND: f64 = 0.3;
/// Points near the corners of a letter, in its advances and in heights of a capital.
const CORNERS: [(f64, f64); 4] = [(0.15, 0.1), (0.85, 0.1), (0.15, 0.9), (0.85, 0.9)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    Seen,
    LikeItsBackground,
    UnderShape,
    UnderPicture,
}

pub(super) fn remove_unseen(drawing: &mut Drawing) -> Result<(), PdfNote> {
    let mut sights = sights(&drawing.glyphs, &drawing.shapes)?.into_iter();
    drawing.glyphs.retain(|glyph| {
        let sight = sights.next();
        if sight == Some(Sight::UnderPicture) {
            drawing.text_layer.push(glyph.clone());
        }
        sight == Some(Sight::Seen)
    });
    Ok(())
}

/// Lays the shapes down one by one, each under the glyphs that follow it and over those before it.
fn sights(glyphs: &[Glyph], shapes: &[Shape]) -> Result<Vec<Sight>, PdfNote> {
    let on_paper = |glyph| if has_colour(glyph, Some(Colour::WHITE)) { Sight::LikeItsBackground } else { Sight::Seen };
    let mut sights: Vec<Sight> = glyphs.iter().map(on_paper).collect();
    let mut centres: Vec<(Point, usize)> = glyphs.iter().map(Glyph::centre).zip(0..).collect();
    centres.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut comparisons = 0;
    for (order, shape) in shapes.iter().enumerate() {
        let first = centres.partition_point(|(centre, _)| centre.y < shape.area.y0);
        let points: usize = shape.contours.iter().map(|contour| contour.points.len()).sum();
        for &(centre, index) in centres[first..].iter().take_while(|(centre, _)| centre.y <= shape.area.y1) {
            comparisons += 1;
            let glyph = &glyphs[index];
            if !shape.area.contains(centre) {
                continue;
            }
            let change = if order < glyph.shapes_below { over(shape, glyph, sights[index]) } else { under(shape) };
            if let Some(sight) = change.filter(|_| sights[index] != Sight::UnderShape) {
                comparisons += points;
                if takes_effect(shape, glyph, sight) {
                    sights[index] = sight;
                }
            }
        }
        if comparisons > MOST_COMPARISONS {
            return Err(PdfNote::TooIntricate);
        }
    }
    Ok(sights)
}

fn has_colour(glyph: &Glyph, colour: Option<Colour>) -> bool {
    glyph.look.colour.zip(colour).is_some_and(|(own, other)| own.looks_like(other))
}

/// What would change for a glyph that is drawn over the shape.
fn over(shape: &Shape, glyph: &Glyph, sight: Sight) -> Option<Sight> {
    if shape.stroke.is_some_and(|width| width < THINNEST_BACKGROUND * glyph.size) {
        None
    } else if has_colour(glyph, shape.colour) {
        shape.is_opaque.then_some(Sight::LikeItsBackground)
    } else {
        (sight != Sight::Seen).then_some(Sight::Seen)
    }
}

/// What would change for a glyph that the shape is drawn over. A stroke only strikes it through.
fn under(shape: &Shape) -> Option<Sight> {
    let sight = if shape.is_picture { Sight::UnderPicture } else { Sight::UnderShape };
    (shape.is_opaque && shape.stroke.is_none()).then_some(sight)
}

/// A shape must take in all of a glyph to hide it, and only its middle to show it.
fn takes_effect(shape: &Shape, glyph: &Glyph, sight: Sight) -> bool {
    let corners: &[(f64, f64)] = if sight == Sight::Seen { &[] } else { &CORNERS };
    shape.paints(glyph.centre()) && corners.iter().all(|&(along, up)| shape.paints(glyph.point(along, up)))
}
