//! Reads the text around the grid in several views, and takes each spot from the view that reads it best.
//!
//! No one threshold suits all of a page: a shadow's edge hides a letter from one, and small print from another. But a
//! view that loses letters must not win because what is left happens to lie in the grid.

use rayon::prelude::*;

use super::alphabet::bare;
use super::entries::{Entry, ReadLine};
use super::geometry::{Bounds, quantile, ratio};
use super::grid_odds::GridOdds;
use super::groups::Groups;
use super::lines::Unit::{Lines, Words};
use super::lines::{self, Line};
use super::plane::Polarity;
use super::text_odds::Meanings;
use super::views::{COLOURLESS, FINE, LEVELLED, PLAIN, SOFT, Sighting, Views};

/// A later draft must be worth this much more to replace an earlier one.
const MARGIN: f32 = 0.15;
/// What a draft pays for each line that it cuts a spot into.
const PRICE: f32 = 0.8;
/// Lines of two drafts are the same if their corners lie within this many heights.
const SAME_PLACE: f32 = 0.22;
/// The rounds of views end once this many entries lie in the grid, and nine in ten of those that stand with them.
const FEWEST_ATTESTED: usize = 4;
/// Ascenders and descenders make one word this much taller than another.
const HEIGHT_SPREAD: f32 = 1.7;

#[derive(Default)]
struct Drafts {
    lines: Vec<(Polarity, ReadLine)>,
    /// The lines of each draft. One that several drafts find is read once.
    drafts: Vec<Vec<usize>>,
}

pub(super) fn best_lines(views: &Views, Sighting { grid, view, .. }: &Sighting, odds: &GridOdds) -> Vec<ReadLine> {
    let (same, other) = (grid.polarity, grid.polarity.opposite());
    let rounds: [&[_]; 3] = [
        &[(PLAIN, same, Lines), (SOFT, same, Lines), (COLOURLESS, same, Lines), (LEVELLED, same, Lines)],
        &[(PLAIN, other, Lines), (SOFT, other, Lines)],
        &[(*view, same, Words), (FINE, same, Lines), (FINE, same, Words)],
    ];
    let meanings = Meanings::new(odds.alphabet);
    let mut drafts = Drafts::default();
    let mut best = Vec::new();
    for round in rounds {
        round.par_iter().for_each(|&(view, polarity, _)| _ = views.blobs(view, polarity));
        for &(view, polarity, unit) in round {
            let plane = views.plane(view);
            let read = |line: &Line| Some(ReadLine::new(line, &line.read(grid, plane, polarity, &meanings)?, odds));
            let mut lines = lines::find(grid, &views.blobs(view, polarity).all, unit);
            if let Some(list) = ListArea::of(&best) {
                lines.retain(|line| list.may_hold(line));
            }
            drafts.add(lines, polarity, read);
            best = drafts.best();
        }
        if is_well_read(&best) {
            break;
        }
    }
    best
}

/// The entries that lie in the grid, and how many others stand with them.
fn attested_and_unplaced(lines: &[ReadLine]) -> (Vec<&Entry>, usize) {
    let entries = || lines.iter().flat_map(|line| &line.entries);
    let attested: Vec<&Entry> = entries().filter(|entry| entry.is_attested()).collect();
    let unplaced = entries().filter(|entry| entry.placement.is_none() && stands_with(entry, &attested)).count();
    (attested, unplaced)
}

fn is_well_read(lines: &[ReadLine]) -> bool {
    let (attested, unplaced) = attested_and_unplaced(lines);
    attested.len() >= FEWEST_ATTESTED && unplaced * 9 <= attested.len()
}

/// Where a list that is mostly read stands. Further views are spared the rest of the picture, where the grain of a desk
/// makes hundreds of lines.
struct ListArea {
    bounds: Bounds,
    /// The height of its usual entry.
    height: f32,
}

impl ListArea {
    fn of(lines: &[ReadLine]) -> Option<Self> {
        /// Fewer entries do not show where a whole list stands.
        const FEWEST_ENTRIES: usize = 8;
        /// With more entries that are not placed, this view is too poor to go by.
        const ATTESTED_PER_UNPLACED: usize = 3;
        let (attested, unplaced) = attested_and_unplaced(lines);
        let bounds = || attested.iter().map(|entry| entry.bounds);
        (attested.len() >= FEWEST_ENTRIES && unplaced * ATTESTED_PER_UNPLACED <= attested.len())
            .then(|| Self { bounds: Bounds::union(bounds()), height: quantile(bounds().map(|it| it.height()), 0.5) })
    }

    /// Whether a line is near the list or, since a whole part of it may have been missed, looks like one of its words.
    fn may_hold(&self, line: &Line) -> bool {
        /// In heights.
        const NEAR: f32 = 5.0;
        /// The letters of the shortest word.
        const FEWEST_MARKS: usize = 3;
        let gap = self.bounds.gap(line.bounds);
        let is_like_word = ratio(line.height(), self.height) < HEIGHT_SPREAD && line.mark_count() >= FEWEST_MARKS;
        gap.x.max(gap.y) < NEAR * self.height || is_like_word
    }
}

/// Whether an entry is of the size of one of the others, and just above or below it.
pub(super) fn stands_with(entry: &Entry, others: &[&Entry]) -> bool {
    /// In heights: the widest space between the lines of a list, and how far their edges or centres may differ.
    const LEADING: f32 = 2.4;
    const ALIGNMENT: f32 = 0.7;
    let own = entry.bounds;
    others.iter().map(|other| other.bounds).any(|other| {
        let offsets = [own.min.x - other.min.x, own.centre().x - other.centre().x];
        let is_aligned = offsets.iter().any(|offset| offset.abs() < ALIGNMENT * other.height());
        is_aligned && ratio(own.height(), other.height()) < HEIGHT_SPREAD && own.gap(other).y < LEADING * other.height()
    })
}

impl Drafts {
    fn add(
        &mut self,
        mut lines: Vec<Line>,
        polarity: Polarity,
        read: impl Fn(&Line) -> Option<ReadLine> + Sync + Send,
    ) {
        let mut draft = Vec::new();
        lines.retain(|line| {
            let is_same = |Bounds { min, max }: Bounds| {
                (min - line.bounds.min).length().max((max - line.bounds.max).length()) < SAME_PLACE * line.height()
            };
            let known = self.lines.iter().position(|known| known.0 == polarity && is_same(known.1.bounds));
            draft.extend(known);
            known.is_none()
        });
        let first = self.lines.len();
        self.lines.par_extend(lines.par_iter().filter_map(read).map(|line| (polarity, line)));
        draft.extend(first..self.lines.len());
        draft.sort_unstable();
        draft.dedup();
        self.drafts.push(draft);
    }

    fn best(&self) -> Vec<ReadLine> {
        let mut spots = Groups::default();
        spots.grow_to(self.lines.len());
        for (a, b) in (0..self.lines.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if share_a_spot(&self.lines[a].1, &self.lines[b].1) {
                spots.join(a, b);
            }
        }
        spots.map(|spot| best_version(&self.versions(spot))).into_iter().flatten().collect()
    }

    /// What each draft that has anything there makes of a spot.
    fn versions(&self, spot: &[u32]) -> Vec<Version<'_>> {
        let version = |draft: &Vec<usize>| {
            let members = spot.iter().map(|&index| index as usize).filter(|index| draft.binary_search(index).is_ok());
            let mut lines: Vec<&ReadLine> = members.map(|index| &self.lines[index].1).collect();
            lines.retain(|line| !line.entries.is_empty());
            lines.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
            Version { lines }
        };
        self.drafts.iter().map(version).filter(|version| !version.lines.is_empty()).collect()
    }
}

fn share_a_spot(a: &ReadLine, b: &ReadLine) -> bool {
    let (gap, lower) = (a.bounds.gap(b.bounds), a.height.min(b.height));
    gap.x < 0.0 && gap.y < -0.6 * lower && ratio(a.height, b.height) < 2.5
}

/// The worthiest version that is not cut from another, with its entries marked if a good rival disputes them.
fn best_version(versions: &[Version]) -> Option<Vec<ReadLine>> {
    let uncut = versions.iter().filter(|version| !versions.iter().any(|other| version.is_cut_from(other)));
    let best = uncut.reduce(|best, other| if other.worth() > best.worth() + MARGIN { other } else { best });
    let best = best.or(versions.first())?;
    let mut lines: Vec<ReadLine> = best.lines.iter().copied().cloned().collect();
    for entry in lines.iter_mut().flat_map(|line| &mut line.entries) {
        // A rival that missed the dash before a clue has more letters, and says nothing of the word.
        let is_whole_line = |rival: &Entry| entry.clue.as_ref().is_some_and(|it| it.bounds.gap(rival.bounds).x < 0.0);
        let mut rivals = versions.iter().flat_map(Version::entries).filter(|rival| !is_whole_line(rival));
        entry.is_disputed = rivals.any(|rival| disputes(rival, entry));
    }
    Some(lines)
}

/// Whether another reading of the same place has more letters, or as many that differ where the grid cannot decide.
fn disputes(rival: &Entry, entry: &Entry) -> bool {
    /// The likelihood from which a rival counts.
    const CREDIBLE: f64 = 0.5;
    let spelling = |entry: &Entry| entry.text.chars().filter(|c| c.is_alphanumeric()).map(bare).collect::<String>();
    if rival.likelihood < CREDIBLE || rival.bounds.gap(entry.bounds).x > -0.5 * entry.bounds.width() {
        return false;
    }
    let letters = entry.placement.as_ref().map_or(entry.letters(), |placement| placement.cells.len());
    if entry.is_attested() {
        rival.letters() > letters && !rival.text.contains(' ') && !rival.is_attested()
    } else {
        rival.letters() >= letters && spelling(rival) != spelling(entry)
    }
}

/// One draft's lines at one spot.
struct Version<'a> {
    lines: Vec<&'a ReadLine>,
}

impl Version<'_> {
    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lines.iter().flat_map(|line| &line.entries)
    }

    fn entries_and_clues(&self) -> impl Iterator<Item = &Entry> {
        self.entries().flat_map(|entry| [entry].into_iter().chain(entry.clue.as_deref()))
    }

    fn letters(&self) -> usize {
        self.entries_and_clues().map(Entry::letters).sum()
    }

    fn width(&self) -> f32 {
        self.lines.iter().map(|line| line.bounds.width()).sum()
    }

    fn worth(&self) -> f32 {
        self.entries_and_clues().map(Entry::worth).sum::<f32>() - PRICE * self.lines.len() as f32
    }

    /// Whether it has lost letters that the other shows, or has parted what the other shows whole.
    ///
    /// What is left of a misprint may well lie in the grid, so a clear reading always stands. One that is merely legible
    /// yields only to parts that all lie in the grid beyond chance.
    fn is_cut_from(&self, whole: &Self) -> bool {
        let has_lost_letters = self.letters() < whole.letters() && self.width() < whole.width();
        if has_lost_letters && whole.entries().all(Entry::is_clear) {
            return true;
        }
        let is_parted = self.letters() <= whole.letters() && self.entries().count() > whole.entries().count();
        let counts = if is_parted { Entry::is_telling } else { Entry::is_attested };
        let attested = |version: &Self| version.entries().filter(|entry| counts(entry)).count();
        let is_borne_out = attested(self) == self.entries().count() || attested(self) > attested(whole) + 1;
        (has_lost_letters || is_parted) && whole.entries().all(Entry::is_legible) && !is_borne_out
    }
}
