//! Finds many words at once, by walking one immutable [trie] that all threads share.
//!
//! | module | walks the trie |
//! | --- | --- |
//! | [`lines`] | along every straight line; [`sweep`] serves a puzzle's long list from that |
//! | [`paths`] | along every path, depth first |
//! | [`boggle`] | along every path of a small grid, only to count and score |

mod boggle;
mod lines;
mod list;
mod paths;
mod prefixes;
mod sweep;
mod trie;

use std::borrow::Cow;
use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use super::Rules;
use super::board::Board;
use super::line::Hit;
use crate::fold::Folding;
use crate::{Answer, Grid, Match, Status};
pub(crate) use boggle::{Score, Scorer, Scratch};
use list::List;
pub(super) use sweep::Sweep;
use trie::{NodeId, Trie};

/// A list of words, to be looked for all at once, as the `words` command does.
///
/// ```
/// use wordsearch::{Dictionary, Grid, Rules};
///
/// let grid = Grid::from_rows(["SEA", "LXT"].map(str::chars))?;
/// let animals = Dictionary::new(["seal", "eel", "cat"]);
/// let finds = animals.find_in(&grid, &Rules::paths().case_insensitive(true).wrap(true), 3);
///
/// assert_eq!(finds.len(), 1);
/// assert_eq!(finds[0].answer.word, "seal");
/// # Ok::<(), wordsearch::Error>(())
/// ```
pub struct Dictionary<'t>(Entries<'t>);

enum Entries<'t> {
    /// Each word is its own key. By node, how rare it is.
    English {
        trie: Trie,
        ranks: &'static [u8],
    },
    Listed(List<'t>),
}

/// A dictionary word that is in the grid, or on which time ran out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// The word, and only its first match.
    pub answer: Answer,
    /// How many letters it has, which may be more than its cells.
    pub letters: usize,
    /// Higher for rarer English words, on a scale that may change; always 0 in a list of your own.
    pub rarity: u8,
}

impl Find {
    /// What it scores in Boggle: 1, 1, 2, 3, 5 or 11 for 3, 4, 5, 6, 7 or more letters, and nothing if it is undecided.
    pub fn boggle_points(&self) -> u32 {
        if self.answer.status == Status::Found { boggle_points(self.letters) } else { 0 }
    }
}

/// What a word of so many letters scores in Boggle.
pub(crate) fn boggle_points(letters: usize) -> u32 {
    [0, 0, 0, 1, 1, 2, 3, 5, 11][letters.min(8)]
}

impl<'t> Dictionary<'t> {
    /// The built-in list of English words, with no names. It costs nothing to make.
    ///
    /// The words are in small letters, so a grid of capitals needs [`Rules::case_insensitive`].
    pub fn english() -> Self {
        let nodes = include_bytes!(concat!(env!("OUT_DIR"), "/english.nodes")).as_chunks().0;
        let letters = include_str!(concat!(env!("OUT_DIR"), "/english.letters")).chars().collect();
        let ranks = include_bytes!(concat!(env!("OUT_DIR"), "/english.ranks"));
        Self(Entries::English { trie: Trie { nodes: nodes.into(), letters }, ranks })
    }

    /// A list of your own, in any language, of `&str` or `String`. It is indexed when first used, so keep it for the
    /// next grid.
    ///
    /// Each entry is looked for as written, and without its spaces, hyphens, apostrophes and full stops. Possessives,
    /// which system word lists abound in, are left out: `Aaron's` does not make AARONS a word.
    pub fn new(words: impl IntoIterator<Item = impl Into<Cow<'t, str>>>) -> Self {
        Self(Entries::Listed(List::new(words.into_iter().map(Into::into).collect())))
    }

    /// The trie of the words' keys.
    fn trie(&self, folding: Folding) -> &Trie {
        match &self.0 {
            Entries::English { trie, .. } => trie,
            Entries::Listed(list) => &list.index(folding).trie,
        }
    }

    /// How rare a word in small letters is, as in [`Find::rarity`], or `None` if it is not on the list.
    pub(crate) fn rarity(&self, key: &str) -> Option<u8> {
        let trie = self.trie(Folding { case: true, accents: false });
        let node = trie.walk(trie::ROOT, &trie.encode(key))?;
        trie.node(node).ends_word().then(|| match self.0 {
            Entries::English { ranks, .. } => ranks[node as usize],
            Entries::Listed(_) => 0,
        })
    }

    /// Every word of at least `min_letters` that is in the grid, the longest first, then the commonest. Entries that
    /// the rules cannot tell apart count once.
    ///
    /// Along paths, a word on which time ran out is there too, as [`Status::Undecided`].
    pub fn find_in(&self, grid: &Grid, rules: &Rules, min_letters: usize) -> Vec<Find> {
        self.find_on(&Board::new(grid, rules), rules, min_letters)
    }

    pub(super) fn find_on(&self, board: &Board, rules: &Rules, min_letters: usize) -> Vec<Find> {
        let trie = self.trie(rules.folding);
        let firsts = if rules.paths {
            paths::first_paths(board, rules, trie)
        } else {
            let line = |(node, hit): (NodeId, Hit)| FirstMatch::of_line(board, rules, trie, node, hit);
            lines::first_hits(board, rules, trie).into_iter().map(line).collect()
        };
        let find = |first: FirstMatch, word: Option<&str>, rarity| {
            let mut answer = Answer::new(word.unwrap_or(&first.key), first.place.into_iter().collect());
            if answer.matches.is_empty() {
                (answer.status, answer.complete) = (Status::Undecided, false);
            }
            Find { answer, letters: letter_count(&first.key), rarity }
        };
        let mut finds: Vec<Find> = match &self.0 {
            Entries::English { ranks, .. } => {
                let ranked = firsts.into_iter().map(|first| (ranks[first.node as usize], first));
                ranked.map(|(rank, first)| find(first, None, rank)).collect()
            }
            Entries::Listed(list) => {
                let named = list.name(firsts, rules.folding);
                named.map(|(first, word)| find(first, Some(word), 0)).collect()
            }
        };
        finds.retain(|find| find.letters >= min_letters);
        finds
            .sort_unstable_by(|a, b| (b.letters, a.rarity, &a.answer.word).cmp(&(a.letters, b.rarity, &b.answer.word)));
        finds
    }
}

impl fmt::Debug for Dictionary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_built_in = matches!(self.0, Entries::English { .. });
        f.debug_struct("Dictionary").field("is_built_in", &is_built_in).finish_non_exhaustive()
    }
}

fn letter_count(key: &str) -> usize {
    if key.is_ascii() { key.len() } else { key.graphemes(true).count() }
}

/// A word of the trie and its first match, or no match if time ran out.
struct FirstMatch {
    node: NodeId,
    key: String,
    place: Option<Match>,
}

impl FirstMatch {
    fn of_line(board: &Board, rules: &Rules, trie: &Trie, node: NodeId, hit: Hit) -> Self {
        let start = board.position(hit.index());
        let (mut key, mut cells, mut reached) = (String::new(), 0, Some(trie::ROOT));
        for tile in board.line(start, hit.direction(), rules.wrap).map(|index| board.key(board.id(index))) {
            key.push_str(tile);
            cells += 1;
            reached = reached.and_then(|from| trie.walk(from, &trie.encode(tile)));
            if reached == Some(node) {
                break;
            }
        }
        Self { node, key, place: Some(Match::line(board.size, start, hit.direction(), cells)) }
    }
}
