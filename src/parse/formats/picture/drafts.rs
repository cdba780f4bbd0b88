//! Reads the text around the grid in several views, and takes each spot from the view that the grid bears out best.
//!
//! No one threshold suits all of a page: a shadow's edge hides a letter from one, and small print from another.

use rayon::prelude::*;

use super::agree::Board;
use super::entries::{Entry, Parted};
use super::geometry::Bounds;
use super::groups::Groups;
use super::lines::Pieces::{Lines, Words};
use super::lines::{self, Line};
use super::plane::Ink;
use super::views::{COLOURLESS, FINE, LEVELLED, PLAIN, SOFT, Sighting, Views};

/// A later draft must be this much better to replace an earlier one.
const MARGIN: f32 = 0.3;
/// What a draft pays for each piece more that it cuts a spot into.
const PRICE: f32 = 0.8;
/// The likelihood of a word that is clearly printed.
const CLEAR: f64 = 0.8;

#[derive(Default)]
struct Drafts {
    lines: Vec<(Ink, Parted)>,
    /// The lines of each draft. One that several drafts find is read once.
    drafts: Vec<Vec<usize>>,
}

pub(super) fn best_lines(views: &Views, Sighting { sheet, view, .. }: &Sighting, board: &Board) -> Vec<Parted> {
    let (ink, other) = (sheet.ink, sheet.ink.opposite());
    let rounds: [&[_]; 3] = [
        &[(PLAIN, ink, Lines), (SOFT, ink, Lines), (COLOURLESS, ink, Lines), (LEVELLED, ink, Lines)],
        &[(PLAIN, other, Lines), (SOFT, other, Lines)],
        &[(*view, ink, Words), (FINE, ink, Lines), (FINE, ink, Words)],
    ];
    let mut drafts = Drafts::default();
    let mut best = Vec::new();
    for round in rounds {
        for &(view, ink, pieces) in round {
            let plane = views.plane(view);
            let read = |line: &Line| Some(Parted::new(line, &line.read(sheet, plane, ink)?, board));
            drafts.add(lines::find(sheet, &views.blobs(view, ink).all, pieces), ink, read);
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
                // Cut finely enough, any sentence has short words that are in the grid by chance.
                let worth = lines.iter().map(|line| line.worth - PRICE).sum::<f32>() + PRICE;
                let is_better =
                    |(least, earlier): &(f32, Vec<&Parted>)| worth > least + MARGIN && !is_cut_from(&lines, earlier);
                if !lines.is_empty() && best.as_ref().is_none_or(is_better) {
                    best = Some((worth, lines));
                }
            }
            best.map(|best| best.1)
        };
        spots.map(best_at).into_iter().flatten().cloned().collect()
    }
}

/// Whether a reading has lost letters of a clear word. What is left of a misprint may well lie in the grid.
fn is_cut_from(lines: &[&Parted], whole: &[&Parted]) -> bool {
    let letters = |lines: &[&Parted]| lines.iter().flat_map(|line| &line.entries).map(Entry::letters).sum::<usize>();
    let is_clear = |entry: &Entry| entry.likelihood > CLEAR && entry.is_wordlike();
    letters(lines) < letters(whole) && whole.iter().flat_map(|line| &line.entries).all(is_clear)
}
