//! Groups a page's text into the blocks that are each given to one puzzle, or shared out by their words.

use std::collections::BTreeMap;

use foldhash::HashMap;
use kurbo::Rect;

use super::{FEWEST_CLAIMED, Owner, gutter, nearby};
use crate::parse::page::{Page, Piece};
use crate::parse::worksheet::blocks::{self, LINE_SPACE};
use crate::parse::worksheet::evidence::{CHANCE_BYTES, SAMPLE_WORDS, Tally, is_substantial, words};
use crate::parse::worksheet::grids::Candidate;
use crate::parse::worksheet::lines::{are_level, distance, vertical_gap};
use crate::parse::worksheet::list::PHRASE_WORDS;
use crate::parse::worksheet::list::entry::{is_bare, without_bullet};
use crate::parse::worksheet::vocabulary::Wording;

/// A block of more lines is no heading.
const HEADING_LINES: usize = 2;

/// A title may name so many words of the grid, and a list names more.
const MOST_IN_TITLE: usize = 3;

/// More grids than this do not share a printed page.
const GRIDS_ON_A_PAGE: usize = 12;

/// A block of text, and the grids that its words lie in.
#[derive(Default)]
pub(super) struct ClaimedText<'a> {
    pub page: usize,
    pub pieces: Vec<&'a Piece>,
    pub area: Rect,
    /// It has a line or two, as a title has, and no list in them.
    pub may_be_title: bool,
    /// The grid that its first piece stands by.
    pub stands_by: Option<usize>,
    /// For each puzzle's grid that was asked, the pieces that have a word in it, once for each word.
    pub claims: BTreeMap<usize, Vec<usize>>,
    /// The grids whose words are too long for chance, however small a part of the block they are.
    pub sure_claimants: Vec<usize>,
}

pub(super) fn blocks_of<'a>(index: usize, page: &Page, pieces: &[&'a Piece], owners: &[Owner]) -> Vec<ClaimedText<'a>> {
    let of_page = owners[owners.partition_point(|it| it.grid.page < index)..].iter().take(GRIDS_ON_A_PAGE);
    let grids: Vec<Rect> = of_page.filter(|it| it.grid.page == index).map(|it| it.grid.area).collect();
    // A list must hold together however widely it is spaced, since only its words can say whose it is.
    let reach = |piece: usize| page.paper.map_or(0.0, |_| blocks::WIDEST_PRINTED_SPACE * pieces[piece].area.height());
    let may_join = |a: usize, b: usize| {
        let (a, b) = (pieces[a], pieces[b]);
        match page.paper {
            _ if grids.iter().any(|&grid| is_between(grid, a.area, b.area)) => false,
            // A section of a document groups all its text, whatever grids it holds.
            None => !has_grid_between(index, a.area, b.area, owners),
            Some(_) => vertical_gap(a.area, b.area) <= LINE_SPACE * a.area.height() || are_like_entries(a, b),
        }
    };
    let mut blocks: BTreeMap<usize, Vec<&Piece>> = BTreeMap::new();
    for (piece, first) in pieces.iter().zip(blocks::blocks(pieces, reach, may_join)) {
        blocks.entry(first).or_default().push(piece);
    }
    let parted = |block: ClaimedText<'a>| {
        let nearby = owners[nearby(owners, index, block.area)].iter();
        let puzzles: Vec<&Candidate> =
            nearby.filter(|it| !it.is_key && it.grid.page == index).map(|it| it.grid).collect();
        let parts = gutter::part(block, &puzzles).into_iter();
        parts.map(move |block| ClaimedText { may_be_title: block.is_like_title(&puzzles), ..block })
    };
    blocks.into_values().filter_map(|pieces| ClaimedText::of(index, pieces)).flat_map(parted).collect()
}

fn has_grid_between(page: usize, upper: Rect, lower: Rect, owners: &[Owner]) -> bool {
    let next = || owners.get(owners.partition_point(|it| (it.grid.page, it.grid.area.y0) < (page, upper.y1)));
    upper.y1 < lower.y0 && next().is_some_and(|it| it.grid.page == page && it.grid.area.y1 <= lower.y0)
}

/// Whether a grid stands between two areas of one line.
fn is_between(grid: Rect, left: Rect, right: Rect) -> bool {
    left.x1 <= grid.x0 && grid.x1 <= right.x0 && are_level(grid, left)
}

/// Whether two pieces are short, and have the same size and case.
pub(super) fn are_like_entries(a: &Piece, b: &Piece) -> bool {
    // A phrase may have its number before it.
    let is_short = |piece: &Piece| words(&piece.text).count() <= PHRASE_WORDS + 1;
    is_short(a) && is_short(b) && a.is_set_as(b)
}

/// How many of some pieces have each text.
pub(super) type Times<'a> = HashMap<&'a str, usize>;

pub(super) fn times_of_each<'a>(pieces: &[&'a Piece]) -> Times<'a> {
    let mut times = Times::default();
    pieces.iter().for_each(|piece| *times.entry(&piece.text).or_default() += 1);
    times
}

impl<'a> ClaimedText<'a> {
    /// `None` if there are no pieces.
    pub fn of(page: usize, pieces: Vec<&'a Piece>) -> Option<Self> {
        let area = pieces.iter().map(|piece| piece.area).reduce(|all, area| all.union(area))?;
        Some(Self { page, pieces, area, ..Self::default() })
    }

    /// Whether it has a line or two, and is not the list of one of the `puzzles` near it.
    fn is_like_title(&self, puzzles: &[&Candidate]) -> bool {
        if blocks::lines(&self.pieces[..self.pieces.len().min(SAMPLE_WORDS)]).len() > HEADING_LINES {
            return false;
        }
        let is_listed =
            |&(piece, _): &(usize, &str)| is_bare(&self.pieces[piece].text) || self.pieces[piece].text.contains(',');
        let words: Vec<&str> = self.words().filter(is_listed).map(|(_, word)| word).take(SAMPLE_WORDS).collect();
        let is_list_in = |tally: Tally| tally.found > MOST_IN_TITLE && tally.is_most();
        let mut puzzles = puzzles.to_vec();
        // The nearest is the likeliest, and the first that has the list ends the search.
        puzzles.sort_by(|a, b| distance(a.area, self.area).total_cmp(&distance(b.area, self.area)));
        words.len() <= MOST_IN_TITLE || !puzzles.iter().any(|it| is_list_in(Tally::of(&it.grid, &words)))
    }

    /// Whether most of its pieces have the same text as another.
    pub fn repeats_itself(&self) -> bool {
        times_of_each(&self.pieces).values().filter(|&&count| count > 1).sum::<usize>() * 2 > self.pieces.len()
    }

    /// Whether its claims cover all its [`words`](Self::words), but for a list's heading, which lies in no grid.
    pub fn is_wholly_claimed(&self, words: &[(usize, &str)]) -> bool {
        let claimed: usize = self.claims.values().map(Vec::len).sum();
        let is_headed = Wording::of(&self.pieces[0].text).names_list();
        let of_heading = words.iter().take_while(|&&(piece, _)| is_headed && piece == 0).count();
        claimed >= FEWEST_CLAIMED && claimed + of_heading >= words.len()
    }

    /// Each piece whole, unless it is a list, and its words, with the index of the piece.
    pub fn words(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.pieces.iter().enumerate().flat_map(|(index, &piece)| {
            let whole =
                Some(without_bullet(&piece.text).0).filter(|text| text.contains(' ') && text.matches(',').count() <= 1);
            // THE lies in many a grid, and so does the ICE of ICE HOCKEY.
            let is_phrase = whole
                .and_then(|text| text.split_once(' '))
                .is_some_and(|(first, last)| is_bare(first) && is_bare(last));
            let is_telling = move |word: &&str| {
                let may_be_chance = word.len() <= CHANCE_BYTES && (is_phrase || Wording::of(word).has_common_word());
                is_substantial(word) && !may_be_chance
            };
            let words = words(&piece.text).take(SAMPLE_WORDS).filter(is_telling);
            words.chain(whole).map(move |word| (index, word))
        })
    }
}
