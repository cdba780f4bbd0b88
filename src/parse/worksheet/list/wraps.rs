//! Finds the entries that the end of a line has cut in two.
//!
//! The halves of such an entry lie end to end in the grid. So may two words by chance, or as the parts of a compound,
//! so the way they are set must show a wrap too.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::context::Context;
use super::fragment::{Form, Fragment};
use super::layout::piece_above;
use crate::Grid;
use crate::parse::letters::{Case, letter_count};
use crate::parse::note::ListNote;
use crate::parse::page::{Piece, median};
use crate::parse::worksheet::evidence::{CHANCE_BYTES, is_substantial, lie_in, spelling};
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::sign::{Sign, Weighing};
use crate::parse::worksheet::vocabulary::{CONJUNCTIONS, Wording};

const HYPHENS: [char; 3] = ['-', '\u{ad}', '\u{2010}'];
/// From this weight on, halves are joined. With less they get a note.
const SURE: i32 = 2;
/// From this weight on, the halves of an entry that is not in the grid are joined too.
const SURE_BY_LOOKS: i32 = 4;
/// The lines of one entry are closer than this share of the list's usual space.
const CLOSER: f64 = 0.8;
/// A longer list is a word to a line, and is not worth the search.
const MOST_ENTRIES: usize = 1000;

/// How an entry goes on from another.
#[derive(Clone, Copy)]
pub(super) struct Wrap {
    /// The other, as an index of fragments.
    pub upper: usize,
    pub verdict: Verdict,
    weighing: Weighing,
}

impl Wrap {
    /// The signs that held, with their weights.
    pub fn evidence(self) -> Vec<(&'static str, i32)> {
        self.weighing.evidence(WRAPPED).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Joined,
    /// The grid has neither half, so it cannot bear the join out.
    JoinedByLooks,
    /// The halves stay apart.
    Doubtful,
}

impl Verdict {
    pub fn note(self, joined: &str) -> Option<ListNote> {
        match self {
            Self::Joined => None,
            Self::JoinedByLooks => Some(ListNote::JoinedLines(joined.into())),
            Self::Doubtful => Some(ListNote::PartedPhrase(joined.into())),
        }
    }
}

/// An entry that ends its piece, and one that starts a piece on the next line.
struct Break<'a> {
    /// Indices of fragments.
    upper: usize,
    lower: usize,
    all: &'a Context<'a>,
}

/// How the whole list is set.
struct Measures {
    /// The step between columns would not do: a cell's padding or a text box may leave a line much less.
    widest: f64,
    usual_gap: f64,
}

type Test = fn(&Break, &Measures) -> bool;

/// Signs that a break is inside an entry.
const WRAPPED: &[Sign<Test>] = &[
    Sign { name: "has a hyphen", weight: 2, holds: |b, _| b.upper().text.ends_with(HYPHENS) },
    Sign { name: "lacks the list's comma", weight: 2, holds: |b, _| b.is_among_commas() },
    Sign {
        name: "lacks the list's bullet",
        weight: 2,
        holds: |b, _| b.all.layout.setting.has_bullets && b.upper().has_bullet,
    },
    Sign { name: "leaves a phrase hanging at a word such as `of`", weight: 2, holds: |b, _| b.leaves_phrase_hanging() },
    Sign { name: "is beside a lone `and`", weight: 1, holds: |b, _| b.is_beside_conjunction() },
    Sign { name: "lacks the list's capital", weight: 2, holds: |b, _| b.lacks_capital() },
    Sign {
        name: "one line would be wider than any other",
        weight: 1,
        holds: |b, list| b.is_in_type() && b.upper_piece().area.width() + b.lower_piece().area.width() > list.widest,
    },
    Sign {
        name: "is narrower than the list's spaces",
        weight: 1,
        holds: |b, list| b.is_in_type() && b.gap() < CLOSER * list.usual_gap,
    },
    Sign { name: "leads to a line that is half empty", weight: 1, holds: |b, _| b.leads_to_sparse_line() },
];

/// The wraps, by the fragment that goes on. `entries` are indices of fragments, in the list's order.
pub(super) fn find(entries: &[usize], all: &Context, grid: &Grid) -> HashMap<usize, Wrap> {
    if entries.len() > MOST_ENTRIES {
        return HashMap::new();
    }
    let breaks = breaks(entries, all);
    let width = |&entry: &usize| all.texts[all.fragments[entry].source].piece.area.width();
    let list = Measures {
        widest: entries.iter().map(width).fold(0.0, f64::max),
        usual_gap: median(breaks.iter().map(Break::gap)).unwrap_or(0.0),
    };
    let weighed = breaks.iter().map(|it| (it, Weighing::of(WRAPPED, |holds| holds(it, &list))));
    let likely: Vec<(&Break, Weighing)> = weighed.filter(|(_, weighing)| weighing.weight > 0).collect();
    let lie = lie_in(grid, &likely.iter().map(|(it, _)| it.text_across()).collect::<Vec<String>>());
    // Some lists have no comma at the end of any line, so there its lack weighs one less.
    let omitted_commas = likely.iter().zip(&lie).filter(|&((it, _), lies)| it.is_among_commas() && !lies).count();
    let omits_commas = omitted_commas > 0;
    let has_comma_at_end = |&entry: &usize| all.texts[all.fragments[entry].source].piece.had_comma;
    let ends_lines_with_commas = entries.iter().any(has_comma_at_end);
    let listed =
        LazyCell::new(|| entries.iter().map(|&entry| spelling(all.fragments[entry].text)).collect::<HashSet<_>>());
    let mut wraps = HashMap::new();
    for ((it, weighing), lies) in likely.into_iter().zip(lie) {
        let (weight, are_both_absent) = (weighing.weight, !it.upper().lies && !it.lower().lies);
        let verdict =
            match lies {
                // SUN and FLOWER may be listed besides SUNFLOWER.
                true if listed.contains(&spelling(&it.text_across())) => continue,
                true if weight - i32::from(omits_commas && it.is_among_commas()) >= SURE => Verdict::Joined,
                true => Verdict::Doubtful,
                false if weight >= SURE_BY_LOOKS && are_both_absent => Verdict::JoinedByLooks,
                false if omitted_commas == 1 && it.may_cut_absent_phrase() => {
                    if ends_lines_with_commas && are_both_absent { Verdict::JoinedByLooks } else { Verdict::Doubtful }
                }
                false => continue,
            };
        wraps.insert(it.lower, Wrap { upper: it.upper, verdict, weighing });
    }
    wraps
}

/// An entry may go on from the one over it, as in a table, or from the one before it, as in running text.
fn breaks<'a>(entries: &[usize], all: &'a Context<'a>) -> Vec<Break<'a>> {
    let mut last_of_piece: Vec<Option<usize>> = vec![None; all.texts.len()];
    let mut breaks = Vec::new();
    let may_run_on = |entry: usize| !all.is_on_paper || all.texts[all.fragments[entry].source].piece.is_pictured();
    for (index, &lower) in entries.iter().enumerate() {
        let source = all.fragments[lower].source;
        let over = piece_above(all.texts, source).and_then(|above| last_of_piece[above]);
        let before = entries[..index].last().copied().filter(|&before| may_run_on(before) && Some(before) != over);
        let uppers = before.into_iter().chain(over);
        breaks.extend(uppers.map(|upper| Break { upper, lower, all }).filter(Break::may_be_wrap));
        last_of_piece[source] = Some(lower);
    }
    breaks
}

impl Break<'_> {
    fn upper(&self) -> &Fragment<'_> {
        &self.all.fragments[self.upper]
    }

    fn lower(&self) -> &Fragment<'_> {
        &self.all.fragments[self.lower]
    }

    fn upper_piece(&self) -> &Piece {
        self.all.texts[self.upper().source].piece
    }

    fn lower_piece(&self) -> &Piece {
        self.all.texts[self.lower().source].piece
    }

    fn gap(&self) -> f64 {
        vertical_gap(self.upper_piece().area, self.lower_piece().area)
    }

    fn may_be_wrap(&self) -> bool {
        self.has_nothing_between() && !self.is_in_typed_column() && !self.upper_piece().style.is_plain_entry
    }

    /// A typed list with one bare entry to a line has no margin to wrap at.
    fn is_in_typed_column(&self) -> bool {
        let is_alone = |it: &Fragment| self.fragments_on_line(it) == 1 && it.words_in_grid.found <= 1;
        !self.all.is_on_paper && !self.upper().has_bullet && is_alone(self.upper()) && is_alone(self.lower())
    }

    fn fragments_on_line(&self, it: &Fragment) -> usize {
        self.all.layout.lines[self.all.layout.line_of[it.source]].len()
    }

    fn has_nothing_between(&self) -> bool {
        let (above, below) = (self.upper_piece(), self.lower_piece());
        let has_punctuation =
            above.had_comma || !above.text.ends_with(self.upper().text) || !below.text.starts_with(self.lower().text);
        let is_own_entry = self.lower().has_bullet || below.style.is_field;
        above.area.y0 < below.area.y0 && !has_punctuation && !is_own_entry
    }

    fn is_among_commas(&self) -> bool {
        self.upper().form == Form::Listed || self.is_among_pictured_commas()
    }

    /// In a picture, each entry of a line is a piece by itself.
    fn is_among_pictured_commas(&self) -> bool {
        let are_in_turn = self.upper + 1 == self.lower && self.fragments_on_line(self.upper()) > 1;
        let follows_comma = self.all.texts[..self.upper().source].last().is_some_and(|text| text.piece.had_comma);
        self.upper_piece().is_pictured() && are_in_turn && follows_comma
    }

    /// Whether it lacks the comma of a list that the grid bears out, and the grid has at most one short half, by chance.
    fn may_cut_absent_phrase(&self) -> bool {
        let mut halves = [self.upper(), self.lower()].into_iter();
        self.is_among_commas()
            && self.all.layout.setting.has_several_found()
            && halves.clone().all(|it| !it.lies || it.text.len() <= CHANCE_BYTES)
            && halves.any(|it| !it.lies)
    }

    /// Whether widths and spaces are exact.
    fn is_in_type(&self) -> bool {
        self.all.is_on_paper && !self.upper_piece().is_pictured()
    }

    fn words_across(&self) -> [&str; 2] {
        let (upper, lower) = (self.upper().text, self.lower().text);
        [upper.rsplit(' ').next().unwrap_or(upper), lower.split(' ').next().unwrap_or(lower)]
    }

    fn leaves_phrase_hanging(&self) -> bool {
        let is_small = |word: &str| is_conjunction(word) || Wording::of(word).has_common_word();
        let [last, first] = self.words_across();
        (self.upper().has_space && is_small(last)) || (self.lower().has_space && is_small(first))
    }

    /// A conjunction of a letter or two lies after many a word by chance.
    fn is_beside_conjunction(&self) -> bool {
        [self.upper(), self.lower()].iter().any(|it| is_substantial(it.text) && is_conjunction(it.text))
    }

    fn lacks_capital(&self) -> bool {
        self.upper().text.starts_with(char::is_uppercase) && self.lower().text.starts_with(char::is_lowercase)
    }

    fn leads_to_sparse_line(&self) -> bool {
        let layout = self.all.layout;
        let is_last_row = layout.line_of[self.lower().source] + 1 == layout.block(self.lower()).lines.end;
        !is_last_row && self.fragments_on_line(self.lower()) * 2 <= self.fragments_on_line(self.upper())
    }

    /// What must lie in the grid. A line with a hyphen may have other words, with only spaces between them.
    fn text_across(&self) -> String {
        let [last, first] = self.words_across();
        if last.ends_with(HYPHENS) { joined(last, first) } else { joined(self.upper().text, self.lower().text) }
    }
}

fn is_conjunction(word: &str) -> bool {
    CONJUNCTIONS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The two halves of an entry as one.
pub(super) fn joined(upper: &str, lower: &str) -> String {
    // No word is broken after one letter or before a capital, so `X-ray` and `Spider-Man` keep their hyphens.
    let has_own_hyphen = letter_count(upper) == 1 || Case::of(lower) == Case::Title;
    match upper.strip_suffix(HYPHENS) {
        Some(_) if has_own_hyphen => format!("{upper}{lower}"),
        Some(stem) => format!("{stem}{lower}"),
        None => format!("{upper} {lower}"),
    }
}
