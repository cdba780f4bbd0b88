//! Marks that are drawn on a grid: strokes through words, capsules and rings around them, and shaded cells.
//!
//! Each contour is traced to the cells that it strikes or encloses. Contours are then judged by the pen that drew
//! them: a pen that mostly fits words is marking them, and any other draws rules, frames or a picture. Lengths are in
//! cells.

use std::collections::BTreeMap;

use kurbo::{Line, ParamCurveNearest, Point, Rect};

use super::super::drawing::{Colour, Contour, Shape};
use super::super::measure::bounds;
use super::{GREY_CHROMA, Marks, Sites};

/// How near a letter's centre a stroke must pass. A rule passes at 0.5.
const STRIKE_REACH: f64 = 0.3;
/// An arrow may stop this much further short of the letter that it points at.
const ARROW_GAP: f64 = 0.15;
/// How far a stroke may run on past its word, and how far off the middle of its word a capsule or a shade may be.
const OVERSHOOT: f64 = 0.9;
const OFF_CENTRE: f64 = 0.4;
/// A wider stroke is a background.
const WIDEST_PEN: f64 = 1.3;
/// Pens whose widths differ by less than this are one.
const PEN_WIDTH_STEP: f64 = 0.01;
/// The straight sides of a capsule are closer than two rules, and are drawn within so many contours of each other.
const WIDEST_CAPSULE: f64 = 0.95;
const SIDES_APART: usize = 4;
/// How true the two sides of a capsule are to each other, and to the letters between them.
const SIDE_PLAY: f64 = 0.15;
/// A table under more comparisons of a point with a cell than this lies on artwork. They take about a second.
const MOST_COMPARISONS: usize = 100_000_000;

pub(super) struct Drawn {
    pub marks: Marks,
    /// The colour behind the whole table.
    pub background: Colour,
}

/// What a contour is drawn with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pen {
    colour: Colour,
    /// In steps of [`PEN_WIDTH_STEP`]; `None` for a fill.
    width: Option<u32>,
}

struct Outline {
    pen: Pen,
    contour: Contour,
}

/// The cells that one contour takes in.
struct Trace {
    pen: Pen,
    /// Indices of sites, in reading order; at least one.
    cells: Vec<usize>,
    fits_word: bool,
}

pub(super) fn marked(sites: &Sites, shapes: &[Shape]) -> Drawn {
    let (outlines, background) = outlines(sites, shapes);
    let mut traces = trace_all(sites, &with_capsule_sides_joined(outlines, sites)).unwrap_or_default();
    keep_marking_pens(&mut traces, sites);
    let (fills, strokes): (Vec<Trace>, Vec<Trace>) = traces.into_iter().partition(|trace| trace.pen.width.is_none());
    let parts = [shaded(sites, &fills, background), struck(sites, &strokes, background)];
    Drawn { marks: parts.into_iter().filter(|marks| !sites.is_pattern(marks)).flatten().collect(), background }
}

/// The contours on the table, in cells, and the colour of the last shape that lies behind all of it.
fn outlines(sites: &Sites, shapes: &[Shape]) -> (Vec<Outline>, Colour) {
    let extent = bounds(sites.all.iter().map(|site| Rect::from_points(site.centre, site.centre)));
    let (to_page, scale) = (sites.to_cells.inverse(), sites.to_cells.determinant().abs().sqrt());
    let reach = to_page.transform_rect_bbox(extent.inset(OVERSHOOT));
    let corners = [extent.origin(), Point::new(extent.x1, extent.y1), extent.center()].map(|point| to_page * point);
    let (mut outlines, mut background) = (Vec::new(), Colour::WHITE);
    for shape in shapes.iter().filter(|shape| shape.area.overlaps(reach)) {
        let Some(colour) = shape.colour else { continue };
        let width = shape.stroke.map(|width| width * scale);
        let is_behind_all = shape.contours.iter().any(|contour| corners.iter().all(|&at| contour.winding(at) != 0));
        if width.is_none() && is_behind_all && shape.paints(to_page * extent.center()) {
            background = colour;
        }
        if width.is_some_and(|width| width > WIDEST_PEN) {
            continue;
        }
        // A fill with a hole in it, as a ring has, draws a line.
        let is_ring = || shape.contours.len() > 1 && !shape.paints(shape.contours[0].area.center());
        let width = width.or_else(|| is_ring().then_some(0.0)).map(|width| (width / PEN_WIDTH_STEP) as u32);
        let contours = shape.contours.iter().filter(|contour| contour.area.overlaps(reach));
        let pen = Pen { colour, width };
        outlines.extend(contours.map(|contour| Outline { pen, contour: contour.transformed(sites.to_cells) }));
    }
    (outlines, background)
}

/// A capsule may be drawn as two lines and two arcs. The lines are replaced with the one halfway between them.
fn with_capsule_sides_joined(mut outlines: Vec<Outline>, sites: &Sites) -> Vec<Outline> {
    let mut is_spent = vec![false; outlines.len()];
    for first in 0..outlines.len() {
        let mut later = (first + 1..outlines.len()).take(SIDES_APART).filter(|&second| !is_spent[second]);
        let pair = later.find_map(|second| Some((second, midline(&outlines[first], &outlines[second], sites)?)));
        if let Some((second, Line { p0, p1 })) = pair.filter(|_| !is_spent[first]) {
            outlines[first].contour = Contour::new(vec![p0, p1], false);
            is_spent[second] = true;
        }
    }
    outlines.into_iter().zip(is_spent).filter_map(|(outline, is_spent)| (!is_spent).then_some(outline)).collect()
}

/// The line halfway between two, if they are the sides of a capsule.
fn midline(first: &Outline, second: &Outline, sites: &Sites) -> Option<Line> {
    let (&[start, end], &[one, other]) = (&first.contour.points[..], &second.contour.points[..]) else { return None };
    let (near, far) = if start.distance(one) < start.distance(other) { (one, other) } else { (other, one) };
    let are_sides = first.pen == second.pen
        && ((near - start) - (far - end)).length() < SIDE_PLAY
        && (STRIKE_REACH..WIDEST_CAPSULE).contains(&start.distance(near));
    let line = Some(Line::new(start.midpoint(near), end.midpoint(far))).filter(|_| are_sides)?;
    let is_on_line = |&index: &usize| line.nearest(sites.all[index].centre, 0.0).distance_sq < SIDE_PLAY * SIDE_PLAY;
    sites_near(sites, Rect::from_points(line.p0, line.p1)).filter(is_on_line).nth(1).map(|_| line)
}

/// The indices of the sites in an area, or within a stroke's reach of it.
fn sites_near(sites: &Sites, area: Rect) -> impl Iterator<Item = usize> {
    let area = area.inset(STRIKE_REACH + ARROW_GAP);
    let first = sites.all.partition_point(|site| site.centre.y < area.y0);
    let in_rows = (first..sites.all.len()).take_while(move |&index| sites.all[index].centre.y <= area.y1);
    in_rows.filter(move |&index| area.contains(sites.all[index].centre))
}

/// `None` if that would take too long.
fn trace_all(sites: &Sites, outlines: &[Outline]) -> Option<Vec<Trace>> {
    let mut allowance = MOST_COMPARISONS;
    let mut traces = Vec::new();
    for outline in outlines {
        let near: Vec<usize> = sites_near(sites, outline.contour.area).collect();
        allowance = allowance.checked_sub(near.len() * outline.contour.points.len() + sites.last.column)?;
        traces.extend(trace(outline, &near, sites));
    }
    Some(traces)
}

fn trace(Outline { pen, contour }: &Outline, near: &[usize], sites: &Sites) -> Option<Trace> {
    let select = |takes_in: &dyn Fn(Point) -> bool| -> Vec<usize> {
        near.iter().copied().filter(|&index| takes_in(sites.all[index].centre)).collect()
    };
    let enclosed = select(&|centre| contour.winding(centre) != 0);
    if pen.width.is_some() && !contour.is_closed() {
        let struck = select(&|centre| strikes(contour, centre));
        // A capsule may be left open, where its word wraps around an edge.
        let is_open_capsule = contour.is_curved && !enclosed.is_empty() && !struck.contains(&enclosed[0]);
        if !is_open_capsule {
            let fits_word = struck.len() > 1 && ends_on_cells(contour, &struck, sites);
            return (!struck.is_empty()).then_some(Trace { pen: *pen, cells: struck, fits_word });
        }
    }
    let (first, last) = (&sites.all[*enclosed.first()?], &sites.all[*enclosed.last()?]);
    let is_centred = contour.area.center().distance(first.centre.midpoint(last.centre)) < OFF_CENTRE;
    let length = first.at.row.abs_diff(last.at.row).max(first.at.column.abs_diff(last.at.column)) + 1;
    Some(Trace { pen: *pen, fits_word: is_centred && enclosed.len() <= length, cells: enclosed })
}

fn strikes(contour: &Contour, centre: Point) -> bool {
    let points_at =
        |from: Point, tip: Point| (tip + (tip - from).normalize() * ARROW_GAP).distance(centre) <= STRIKE_REACH;
    let (points, count) = (&contour.points, contour.points.len());
    contour.passes_within(STRIKE_REACH, centre)
        || points_at(points[1], points[0])
        || points_at(points[count - 2], points[count - 1])
}

fn ends_on_cells(contour: &Contour, cells: &[usize], sites: &Sites) -> bool {
    let is_on_cell = |end: Point| cells.iter().any(|&index| sites.all[index].centre.distance(end) < OVERSHOOT);
    let (start, end) = contour.ends();
    is_on_cell(start) && is_on_cell(end)
}

/// Keeps the traces of pens that mostly fit words. One that takes in most of the table is a frame or a background.
fn keep_marking_pens(traces: &mut Vec<Trace>, sites: &Sites) {
    traces.retain(|trace| trace.fits_word || 2 * trace.cells.len() < sites.all.len());
    let mut balances: BTreeMap<Pen, isize> = BTreeMap::new();
    for trace in traces.iter() {
        let cells = trace.cells.len() as isize;
        *balances.entry(trace.pen).or_default() += if trace.fits_word { cells } else { -cells };
    }
    traces.retain(|trace| balances[&trace.pen] >= 0);
}

/// The cells whose last fill is not the plain one.
fn shaded(sites: &Sites, fills: &[Trace], background: Colour) -> Marks {
    let mut colours = vec![background; sites.all.len()];
    for fill in fills {
        fill.cells.iter().for_each(|&index| colours[index] = fill.pen.colour);
    }
    let tinted = sites.those(|index, _| !colours[index].looks_like(background));
    if !sites.are_all(&tinted) {
        return tinted;
    }
    let oddness = |colour: Colour| (colour.chroma() > GREY_CHROMA, colour.distance(background));
    sites.in_odd_colours(&colours, oddness).unwrap_or_default()
}

/// The cells that are struck or ringed. A pen that draws a box around every cell may draw capsules too.
fn struck(sites: &Sites, strokes: &[Trace], background: Colour) -> Marks {
    let mut by_kind: BTreeMap<(Pen, bool), Marks> = BTreeMap::new();
    for stroke in strokes.iter().filter(|stroke| !stroke.pen.colour.looks_like(background)) {
        let marks = by_kind.entry((stroke.pen, stroke.cells.len() == 1)).or_default();
        marks.extend(stroke.cells.iter().map(|&index| sites.all[index].at));
    }
    by_kind.into_values().filter(|marks| !sites.are_all(marks)).flatten().collect()
}
