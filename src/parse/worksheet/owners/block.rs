//! Groups a page's text into the blocks that are each given to one puzzle, or shared out by their words.

use std::collections::BTreeMap;

use foldhash::HashMap;
use kurbo::Rect;

use super::{FEWEST_CLAIMED, Owner};
use crate::parse::page::{Page, Piece};
use crate::parse::worksheet::blocks::{self, LINE_SPACE};
use crate::parse::worksheet::evidence::{CHANCE_BYTES, SAMPLE_WORDS, is_substantial, words};
use crate::parse::worksheet::lines::vertical_gap;
use crate::parse::worksheet::list::PHRASE_WORDS;
use crate::parse::worksheet::list::entry::{has_sentence_end, is_bare, without_bullet};
use crate::parse::worksheet::vocabulary::Wording;

/// A block of more lines is no heading.
const HEADING_LINES: usize = 2;

/// A title may name so many things, and a list names more.
const MOST_IN_TITLE: usize = 3;

/// More grids than this do not share a printed page.
const GRIDS_ON_A_PAGE: usize = 12;

/// A block of text, and the grids that its words lie in.
#[derive(Default)]
pub(super) struct ClaimedText<'a> {
    pub page: usize,
    pub pieces: Vec<&'a Piece>,
    pub area: Rect,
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
            _ if are_parted_by(&grids, a.area, b.area) => false,
            // A section of a document groups all its text, whatever grids it holds.
            None => !has_grid_between(index, a.area, b.area, owners),
            Some(_) => vertical_gap(a.area, b.area) <= LINE_SPACE * a.area.height() || are_like_entries(a, b),
        }
    };
    let mut blocks: BTreeMap<usize, ClaimedText> = BTreeMap::new();
    for (piece, first) in pieces.iter().zip(blocks::blocks(pieces, reach, may_join)) {
        let new = || ClaimedText { page: index, area: piece.area, ..ClaimedText::default() };
        let block = blocks.entry(first).or_insert_with(new);
        block.pieces.push(piece);
        block.area = block.area.union(piece.area);
    }
    blocks.into_values().collect()
}

fn has_grid_between(page: usize, upper: Rect, lower: Rect, owners: &[Owner]) -> bool {
    let next = || owners.get(owners.partition_point(|it| (it.grid.page, it.grid.area.y0) < (page, upper.y1)));
    upper.y1 < lower.y0 && next().is_some_and(|it| it.grid.page == page && it.grid.area.y1 <= lower.y0)
}

/// Whether two areas of one line have a grid between them, or are in the columns of two grids that stand side by side.
fn are_parted_by(grids: &[Rect], left: Rect, right: Rect) -> bool {
    let mut level = grids.iter().filter(|&&grid| vertical_gap(grid, left) < 0.0).peekable();
    if left.x1 >= right.x0 {
        false
    } else if level.peek().is_some() {
        level.any(|grid| left.x1 <= grid.x0 && grid.x1 <= right.x0)
    } else {
        gutters(grids).any(|gutter| left.center().x < gutter && gutter < right.center().x)
    }
}

/// The middle of the space between each two grids that stand side by side.
fn gutters(grids: &[Rect]) -> impl Iterator<Item = f64> {
    let pairs = grids.iter().flat_map(|&first| grids.iter().map(move |&second| (first, second)));
    let side_by_side = pairs.filter(|&(first, second)| first.x1 <= second.x0 && vertical_gap(first, second) < 0.0);
    side_by_side.map(|(first, second)| first.x1.midpoint(second.x0))
}

/// Whether two pieces are short, and have the same size and case.
pub(super) fn are_like_entries(a: &Piece, b: &Piece) -> bool {
    // A phrase may have its number before it.
    let is_short = |piece: &Piece| words(&piece.text).count() <= PHRASE_WORDS + 1;
    is_short(a) && is_short(b) && a.is_set_as(b)
}

fn is_list_on_one_line(text: &str) -> bool {
    let (label, listed) = text.split_once(':').unwrap_or(("", text));
    let may_be_prose = has_sentence_end(text) && !Wording::of(label).may_lead_into_list();
    let entries = || listed.split(',').take(SAMPLE_WORDS);
    entries().count() > MOST_IN_TITLE && entries().all(|entry| words(entry).count() < PHRASE_WORDS) && !may_be_prose
}

/// How many of some pieces have each text.
pub(super) fn times_of_each<'a>(pieces: &[&'a Piece]) -> HashMap<&'a str, usize> {
    let mut times: HashMap<&str, usize> = HashMap::default();
    pieces.iter().for_each(|piece| *times.entry(&piece.text).or_default() += 1);
    times
}

impl<'a> ClaimedText<'a> {
    /// Whether it may be a title: it has a line or two, and no list in them.
    pub fn is_short(&self) -> bool {
        let sample = &self.pieces[..self.pieces.len().min(SAMPLE_WORDS)];
        let is_row_of_words = || sample.iter().filter(|piece| is_bare(&piece.text)).count() > MOST_IN_TITLE;
        blocks::lines(sample).len() <= HEADING_LINES
            && !sample.iter().any(|piece| is_list_on_one_line(&piece.text))
            && !is_row_of_words()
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

    /// Each piece whole, and its words, with the index of the piece.
    pub fn words(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.pieces.iter().enumerate().flat_map(|(index, &piece)| {
            let whole = Some(without_bullet(&piece.text).0).filter(|text| text.contains(' '));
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
