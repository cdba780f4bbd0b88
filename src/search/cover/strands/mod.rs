//! Guesses the answer to a Strands board: words that cover it, one of them a spangram that touches opposite sides.
//!
//! A board has many such covers, and only its theme says which is meant. So each gets a [cost] for how unlike the
//! game's answers it is. [candidates] finds the words and their paths, [spangram] chains them across the board, and
//! for each chain the exact cover search looks for cheap ways to take the rest, which go on the [shortlist].

mod candidates;
mod cost;
mod english;
mod footprint;
mod guess;
mod shortlist;
mod spangram;

use std::collections::{BTreeSet, HashSet};

use super::exact::{Cost, Covers, ExactCover, Item, Set, Start};
use super::{Cutoff, Deadline};
use crate::search::{Dictionary, set_bits};
use crate::{Answer, Error, Grid, Match, Rules, Solution};
use candidates::{Candidates, Role, Strand};
use cost::WordCosts;
use footprint::{MOST_CELLS, Sides, cell_number, cells_where};
pub(crate) use guess::Guess;
use shortlist::{Entry, Shortlist};
use spangram::Chain;

/// What the player knows.
pub(crate) struct Clues<'a> {
    /// Words of the answer, which need not be in the dictionary. One of them may be the spangram.
    pub accepted: &'a [String],
    pub spangram: Option<&'a String>,
    pub refused: &'a [String],
    /// How many words the answer has, the spangram included.
    pub theme_words: Option<usize>,
    pub min_letters: usize,
}

pub(crate) struct Guesses {
    /// The likeliest first. Each later one has a word that none before it has.
    pub ranked: Vec<Guess>,
    /// Why a likelier one may have been missed, if it may.
    pub cutoff: Option<Cutoff>,
}

impl Clues<'_> {
    /// The words that are known to be in the answer, each once.
    pub fn known(&self, rules: &Rules) -> Vec<&str> {
        let mut seen = HashSet::new();
        let words = self.spangram.into_iter().chain(self.accepted).map(String::as_str);
        words.filter(|word| seen.insert(candidates::key(rules, word))).collect()
    }

    pub fn is_known(&self, rules: &Rules, word: &str) -> bool {
        self.known(rules).iter().any(|known| candidates::key(rules, known) == candidates::key(rules, word))
    }
}

/// `rules` must be for paths, without reuse or wrapping.
pub(crate) fn solve(grid: &Grid, rules: &Rules, dictionary: &Dictionary, clues: &Clues) -> Result<Guesses, Error> {
    if grid.size().cells() > MOST_CELLS {
        let size = format!("{} × {}", grid.rows(), grid.columns());
        return Err(Error::new(format!("it is {size}, and a Strands board may have at most {MOST_CELLS} cells")));
    }
    let deadline = Deadline::after(rules.time_limit);
    let candidates = Candidates::new(grid, rules, dictionary, clues, deadline);
    if let Some(word) = clues.spangram.filter(|_| candidates.spangram_falls_short(grid.size())) {
        return Err(Error::new(format!("{word} cannot be the spangram: it does not touch two opposite sides")));
    }
    let game = Game::new(grid, rules, clues, &candidates, deadline);
    let mut shortlist = Shortlist::default();
    let cutoff = game.search(&mut shortlist).err().or(candidates.cutoff.clone());
    Ok(Guesses { ranked: shortlist.varied().map(|entry| game.spell_out(entry)).collect(), cutoff })
}

/// A board as an exact cover. Its items are the cells and the known words, which are required, then the other words
/// and the corners between cells.
struct Game<'a> {
    grid: &'a Grid,
    rules: &'a Rules,
    clues: &'a Clues<'a>,
    candidates: &'a Candidates,
    costs: Vec<WordCosts>,
    /// The strands that may be theme words, in the order of their sets.
    theme_strands: Vec<usize>,
    deadline: Deadline,
}

impl<'a> Game<'a> {
    fn new(grid: &'a Grid, rules: &'a Rules, clues: &'a Clues, candidates: &'a Candidates, deadline: Deadline) -> Self {
        let english = Dictionary::english();
        let costs = candidates.words.iter().map(|word| WordCosts::new(word, &english)).collect();
        let mut seen = HashSet::new();
        let may_be_theme_word = |&number: &usize| {
            let strand = &candidates.strands[number];
            matches!(candidates.role(strand), Role::Accepted | Role::Possible)
                && seen.insert((strand.word, strand.footprint))
        };
        let theme_strands = (0..candidates.strands.len()).filter(may_be_theme_word).collect();
        Self { grid, rules, clues, candidates, costs, theme_strands, deadline }
    }

    fn search(&self, shortlist: &mut Shortlist) -> Result<(), Cutoff> {
        let size = self.grid.size();
        let sets: Vec<Set> =
            self.theme_strands.iter().map(|&strand| self.set(&self.candidates.strands[strand])).collect();
        let required = self.word_item(self.candidates.known);
        let mut search = ExactCover::new(&sets, required, self.first_corner() + size.cells(), self.deadline);
        let holes = cells_where(size, |at| self.grid.get(at).is_none());
        let mut taken = Vec::new();
        for chain in &spangram::spangrams(size, self.rules, self.candidates, &self.costs) {
            taken.clear();
            taken.extend(set_bits(holes).chain(chain.footprint.items(self.first_corner())));
            if let Some(only) = chain.only_strand() {
                taken.push(self.word_item(self.candidates.strands[only].word));
            }
            let sets = self.clues.theme_words.map(|words| words.saturating_sub(1));
            let start = Start { taken: &taken, cost: chain.cost, sets };
            search.run(&start, &mut AroundSpangram { game: self, chain, shortlist, surcharge: None })?;
        }
        Ok(())
    }

    fn word_item(&self, word: usize) -> Item {
        self.grid.size().cells() + word
    }

    fn first_corner(&self) -> Item {
        self.word_item(self.candidates.words.len())
    }

    fn set(&self, strand: &Strand) -> Set {
        let items = strand.footprint.items(self.first_corner()).chain([self.word_item(strand.word)]);
        Set { items: items.collect(), cost: self.costs[strand.word].as_theme_word }
    }

    fn word_key(&self, strand: usize) -> &str {
        &self.candidates.words[self.candidates.strands[strand].word].key
    }

    fn key(&self, chain: &Chain) -> String {
        chain.strands().map(|strand| self.word_key(strand)).collect()
    }

    /// What a spangram costs as a whole, beyond its words.
    fn surcharge(&self, chain: &Chain) -> Surcharge {
        let (key, size) = (self.key(chain), self.grid.size());
        let letters = key.chars().count();
        // A single word has been through these tests as a candidate.
        let is_phrase = chain.only_strand().is_none();
        let is_refused = self.clues.refused.iter().any(|word| candidates::key(self.rules, word) == key);
        if is_phrase && (is_refused || letters < self.clues.min_letters) {
            return Surcharge::Barred;
        }
        let has_several_places =
            is_phrase && candidates::lies_in_several_places(self.grid, self.rules, &key, self.deadline);
        let first = cell_number(size, chain.path(size, self.candidates).start());
        let starts_inside = !Sides::new(size).are_spanned_from(first, chain.footprint.cells);
        Surcharge::Of(cost::of_spangram(letters, starts_inside, has_several_places))
    }

    /// The cover of these strands and this spangram, unless it has a word twice. `cost` is that of its words.
    fn entry(&self, spangram: &Chain, strands: Vec<usize>, cost: Cost) -> Option<Entry> {
        let mut keys = BTreeSet::from_iter(strands.iter().map(|&strand| self.word_key(strand).to_string()));
        let ending = |&strand: &usize| self.costs[self.candidates.strands[strand].word].ending;
        let cost = cost + cost::of_endings(&strands.iter().map(ending).collect::<Vec<_>>());
        keys.insert(self.key(spangram)).then_some(Entry { cost, keys, spangram: *spangram, strands })
    }

    fn spell_out(&self, entry: &Entry) -> Guess {
        let path_of = |strand: usize| &self.candidates.strands[strand].path;
        let mut paths: Vec<Match> = entry.strands.iter().map(|&strand| path_of(strand).clone()).collect();
        paths.sort_by_key(Match::start);
        paths.insert(0, entry.spangram.path(self.grid.size(), self.candidates));
        let answers = paths.into_iter().map(|path| Answer::new(&self.letters(&path), vec![path])).collect();
        let spangram_parts = entry.spangram.strands().map(|strand| self.letters(path_of(strand))).collect();
        Guess { solution: Solution { answers }, spangram_parts }
    }

    fn letters(&self, path: &Match) -> String {
        path.cells().filter_map(|at| self.grid.get(at)).collect()
    }
}

#[derive(Clone, Copy)]
enum Surcharge {
    Of(Cost),
    /// It cannot be the spangram.
    Barred,
}

/// Puts the covers of what one spangram leaves on the shortlist.
struct AroundSpangram<'a> {
    game: &'a Game<'a>,
    chain: &'a Chain,
    shortlist: &'a mut Shortlist,
    /// Worked out at the first cover, which few chains come to.
    surcharge: Option<Surcharge>,
}

impl Covers for AroundSpangram<'_> {
    fn limit(&self) -> Cost {
        match self.surcharge {
            None => self.shortlist.limit(),
            Some(Surcharge::Of(cost)) => self.shortlist.limit() - cost,
            Some(Surcharge::Barred) => Cost::MIN,
        }
    }

    fn found(&mut self, sets: &[usize], cost: Cost) {
        let Self { game, chain, .. } = *self;
        let Surcharge::Of(surcharge) = *self.surcharge.get_or_insert_with(|| game.surcharge(chain)) else { return };
        let strands = sets.iter().map(|&set| game.theme_strands[set]).collect();
        if let Some(entry) = game.entry(chain, strands, cost + surcharge) {
            self.shortlist.offer(entry);
        }
    }
}
