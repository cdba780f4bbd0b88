//! Reads the text around the grid in several views, and takes each spot from the view that the grid bears out best.
//!
//! No one threshold suits all of a page: a shadow's edge hides a letter from one, and small print from another.

use rayon::prelude::*;

use super::agree::Board;
use super::entries::Parted;
use super::geometry::Bounds;
use super::groups::Groups;
use super::lines::{self, Line};
use super::plane::Ink;
use super::views::{FINE, PLAIN, SOFT, Sighting, Views};

/// The gaps, in heights, that end a line and a word.
const LINE_GAP: f32 = 1.25;
const WORD_GAP: f32 = 0.5;
/// A later draft must be this much better to replace an earlier one.
const MARGIN: f32 = 0.3;

#[derive(Default)]
struct Drafts {
    lines: Vec<(Ink, Parted)>,
    /// The lines of each draft. One that several drafts find is read once.
    drafts: Vec<Vec<usize>>,
}

pub(super) fn best_lines(views: &Views, Sighting { sheet, view, .. }: &Sighting, board: &Board) -> Vec<Parted> {
    let (ink, other) = (sheet.ink, sheet.ink.opposite());
    let rounds = [
        [(PLAIN, ink, LINE_GAP), (SOFT, ink, LINE_GAP)],
        [(PLAIN, other, LINE_GAP), (SOFT, other, LINE_GAP)],
        [(*view, ink, WORD_GAP), (FINE, ink, LINE_GAP)],
    ];
    let mut drafts = Drafts::default();
    let mut best = Vec::new();
    for round in rounds {
        for (view, ink, gap) in round {
            let plane = views.plane(view);
            let read = |line: &Line| Some(Parted::new(line, &line.read(sheet, plane, ink)?, board));
            drafts.add(lines::find(sheet, &views.blobs(view, ink).all, gap), ink, read);
        }
        best = drafts.best();
        let list = super::list::pick(best.clone());
        if list.len() >= 4 && list.iter().filter(|entry| entry.is_sure()).count() * 10 >= list.len() * 9 {
            break;
        }
    }
    best
}

impl Drafts {
    fn add(&mut self, mut lines: Vec<Line>, ink: Ink, read: impl Fn(&Line) -> Option<Parted> + Sync + Send) {
        let mut draft = Vec::new();
        lines.retain(|line| {
            let is_same = |Bounds { min, max }: Bounds| {
                (min - line.bounds.min).length().max((max - line.bounds.max).length()) < 0.22 * line.height()
            };
            let known = self.lines.iter().position(|known| known.0 == ink && is_same(known.1.bounds));
            draft.extend(known);
            known.is_none()
        });
        let first = self.lines.len();
        self.lines.par_extend(lines.par_iter().filter_map(read).map(|parted| (ink, parted)));
        draft.extend(first..self.lines.len());
        draft.sort_unstable();
        draft.dedup();
        self.drafts.push(draft);
    }

    fn best(&self) -> Vec<Parted> {
        let line = |index: usize| &self.lines[index].1;
        let mut spots = Groups::default();
        spots.grow_to(self.lines.len());
        for (a, b) in (0..self.lines.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (gap, low) = (line(a).bounds.gap(line(b).bounds), line(a).height.min(line(b).height));
            if gap.x < 0.0 && gap.y < -0.6 * low && line(a).height.max(line(b).height) < 2.5 * low {
                spots.join(a, b);
            }
        }
        let best_at = |spot: &[u32]| {
            let mut best: Option<(f32, Vec<&Parted>)> = None;
            for draft in &self.drafts {
                let members =
                    spot.iter().map(|&index| index as usize).filter(|index| draft.binary_search(index).is_ok());
                let lines: Vec<&Parted> = members.map(line).collect();
                let worth = lines.iter().map(|line| line.worth).sum();
                if !lines.is_empty() && best.as_ref().is_none_or(|best| worth > best.0 + MARGIN) {
                    best = Some((worth, lines));
                }
            }
            best.map(|best| best.1)
        };
        spots.map(best_at).into_iter().flatten().cloned().collect()
    }
}
