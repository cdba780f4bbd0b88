//! Picks the word list out of the text around the grid.
//!
//! A line is on the list if it turns up in the grid, or if it stands in a column with lines that do. So a title or
//! an instruction stays off it, and a misprinted word stays on.

use super::entries::{Entry, Parted};
use super::geometry::{Bounds, Point, quantile, ratio};

/// The list's entries, column by column.
pub(super) fn pick(mut rest: Vec<Parted>) -> Vec<Entry> {
    rest.retain(|line| !line.entries.is_empty());
    let heights = rest.iter().flat_map(|line| std::iter::repeat_n(line.height, support(line)));
    let height = quantile(heights, 0.5);
    rest.retain(|line| (0.5 * height..1.9 * height).contains(&line.height));
    // A short word may be in the grid by chance, so it needs company.
    let mut kept: Vec<Parted> = rest.extract_if(.., |line| support(line) >= 4 && line.height < 1.5 * height).collect();
    if kept.is_empty() {
        kept = rest.extract_if(.., |line| support(line) > 0).collect();
    }
    let (mut next, pitch) = (0, pitch(&kept, height));
    while let Some(known) = kept.get(next) {
        let joined: Vec<Parted> = rest.extract_if(.., |line| follows(line, known, height, pitch)).collect();
        kept.extend(joined);
        next += 1;
    }
    let entries = in_reading_order(kept).into_iter().flat_map(|line| {
        let is_alone = line.entries.len() == 1;
        line.entries.into_iter().filter(move |entry| is_listable(entry, is_alone))
    });
    let entries: Vec<Entry> = entries.collect();
    // One word alone is more likely the title.
    if entries.iter().filter(|entry| entry.cost.is_some()).count() < 2 { Vec::new() } else { entries }
}

fn is_listable(entry: &Entry, is_alone: bool) -> bool {
    match entry.cost {
        Some(_) => entry.letters() > 2 || is_alone && entry.likelihood > 0.9,
        None => entry.is_wordlike(),
    }
}

fn letters_of(line: &Parted, counts: impl Fn(&Entry) -> bool) -> usize {
    line.entries.iter().filter(|entry| counts(entry)).map(Entry::letters).sum()
}

/// How many of the line's letters are surely in the grid, if it is a line of such words and no sentence or title.
fn support(line: &Parted) -> usize {
    let (sure, all) = (letters_of(line, Entry::is_sure), letters_of(line, |_| true));
    let many = line.entries.iter().filter(|entry| entry.is_sure() && entry.letters() > 3).count() >= 2;
    if sure == all || many && sure * 2 >= all { sure } else { 0 }
}

fn are_aligned(a: Bounds, b: Bounds, height: f32) -> bool {
    let offsets = [a.min.x - b.min.x, a.centre().x - b.centre().x, a.max.x - b.max.x];
    offsets.iter().any(|offset| offset.abs() < 0.7 * height)
}

fn share_a_row(a: Bounds, b: Bounds, height: f32) -> bool {
    a.gap(b).y < -0.4 * height
}

/// The usual step from a line to the next on its right, and to the next below it; 0 where few lines have one.
fn pitch(lines: &[Parted], height: f32) -> Point {
    let usual = |step: &dyn Fn(Bounds, Bounds) -> Option<f32>| {
        let to_next = |from: &Parted| {
            lines.iter().filter_map(|to| step(from.bounds, to.bounds)).filter(|&step| step > height).reduce(f32::min)
        };
        let steps: Vec<f32> = lines.iter().filter_map(to_next).collect();
        if steps.len() < 2 { 0.0 } else { quantile(steps, 0.3) }
    };
    Point::new(
        usual(&|from, to| share_a_row(from, to, height).then(|| to.centre().x - from.centre().x)),
        usual(&|from, to| are_aligned(from, to, height).then(|| to.centre().y - from.centre().y)),
    )
}

/// Whether a line belongs to the list, given that `known` does.
fn follows(line: &Parted, known: &Parted, height: f32, pitch: Point) -> bool {
    let (a, b) = (line.bounds, known.bounds);
    let step = a.centre() - b.centre();
    let in_column = (a.gap(b).y < 2.4 * height || step.y.abs() < 1.25 * pitch.y) && are_aligned(a, b, height);
    let in_row = share_a_row(a, b, height);
    let placed = letters_of(line, |entry| entry.cost.is_some() && entry.letters() > 2);
    // Some piece of a blurred sentence will always fit the grid.
    let credible = line.entries.len() == 1 || letters_of(line, Entry::is_sure) * 2 >= placed;
    let mostly_placed = credible && placed >= 3 && placed * 10 >= letters_of(line, |_| true) * 6;
    let only_words =
        line.entries.len() <= 2 && line.entries.iter().all(|entry| is_listable(entry, line.entries.len() == 1));
    let beside = in_column || in_row && (a.gap(b).x < 6.0 * height || step.x.abs() < 1.25 * pitch.x);
    let near = in_row || a.gap(b).x < 0.0 && a.gap(b).y < 5.0 * height;
    ratio(line.height, known.height) < 1.9
        && (beside && (mostly_placed || only_words) || near && mostly_placed && line.entries.len() == 1)
}

fn in_reading_order(mut lines: Vec<Parted>) -> Vec<Parted> {
    lines.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    let mut ordered = Vec::new();
    while let Some(first) = lines.first() {
        let mut span = first.bounds;
        let overlaps = |parted: &&Parted| {
            let bounds = parted.bounds;
            let overlaps = bounds.min.x <= span.max.x;
            span = Bounds::around([span.min, span.max, bounds.max]);
            overlaps
        };
        let count = lines.iter().take_while(overlaps).count().max(1);
        lines[..count].sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));
        ordered.extend(lines.drain(..count));
    }
    ordered
}
