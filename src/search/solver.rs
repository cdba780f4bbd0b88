//! Answers a list of words: tries each one's spellings with the right searcher, and hands the matches to a sink.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::io;
use std::ops::{ControlFlow, Range};

use super::board::{Board, Tiling};
use super::dictionary::Sweep;
use super::line::{self, Repeats, Symmetry};
use super::path::{self, Budget, Ending, PathSink};
use super::spelling::{self, Spelling};
use super::{Pattern, Rules, clue, near};
use crate::solution::{Collector, Sink};
use crate::{Answer, Direction, Grid, Match, Solution, Status};

/// From this many words on, one sweep with a trie beats a vector scan for each.
const WORDS_FOR_SWEEP: usize = if cfg!(test) { 4 } else { 48 };
/// A longer key is scanned for on its own, which stays linear however the key repeats itself.
const MOST_BYTES_IN_SWEEP: usize = 96;
/// The most hits that a sweep keeps, at 24 bytes each. The words that have the most are scanned for on their own.
const MOST_HITS_IN_SWEEP: usize = if cfg!(test) { 500 } else { 1 << 23 };
/// Each absent word's near misses cost a scan of the grid, so only so many cells are scanned for them in all,
const CELLS_FOR_NEAR_MISSES: usize = 200_000_000;
/// though always for this many words.
const FEWEST_WORDS_WITH_NEAR_MISSES: usize = 20;

/// How many matches a word has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Count {
    pub matches: u64,
    /// False if time ran out first.
    pub complete: bool,
}

pub(crate) struct Solver<'g> {
    pub(super) board: Board<'g>,
    rules: Rules,
    /// Whether to search only briefly, leaving a hard path undecided.
    pub brief: bool,
    /// Whether an entry with blanks or a length is answered with the dictionary words that fit it.
    clues: bool,
}

/// Every word's spellings, end to end, and what one sweep found of them if the list is long.
struct Plan<'w> {
    spellings: Vec<Spelling<'w>>,
    bounds: Vec<usize>,
    sweep: Option<Sweep>,
    /// For each spelling, whether the sweep looked for it.
    is_swept: Vec<bool>,
    /// The answers to the words that are clues, by number.
    clues: HashMap<usize, Answer>,
}

impl Plan<'_> {
    fn spellings_of(&self, word: usize) -> Range<usize> {
        self.bounds[word]..self.bounds[word + 1]
    }

    fn swept(&self, spelling: usize) -> Option<&Sweep> {
        self.sweep.as_ref().filter(|_| self.is_swept[spelling])
    }
}

impl<'g> Solver<'g> {
    pub fn new(grid: &'g Grid, rules: &Rules) -> Self {
        Self { board: Board::new(grid, rules), rules: *rules, brief: false, clues: false }
    }

    /// A solver of a puzzle's own list, which may hold clues, and words that the grid spells in another way.
    pub fn for_list(grid: &'g Grid, rules: &Rules) -> Self {
        Self { clues: true, ..Self::new(grid, &rules.makers_spellings(true)) }
    }

    pub fn solve(&self, words: &[impl AsRef<str>]) -> Solution {
        let mut collector = Collector::default();
        self.stream(words, &mut collector).expect("collecting cannot fail");
        collector.solution
    }

    /// Stops at the sink's first error.
    pub fn stream(&self, words: &[impl AsRef<str>], sink: &mut dyn Sink) -> io::Result<()> {
        let plan = self.plan(words, false);
        let finder = LazyCell::new(|| near::Finder::new(&self.board, &self.rules));
        let wants_near_misses = self.rules.near_misses && !self.rules.paths;
        let mut near_searches = (CELLS_FOR_NEAR_MISSES / self.board.size.cells()).max(FEWEST_WORDS_WITH_NEAR_MISSES);
        for (number, word) in words.iter().enumerate() {
            if let Some(answer) = plan.clues.get(&number) {
                answer.replay(sink)?;
                continue;
            }
            let mut answer = self.answer(&plan, number, word.as_ref(), sink)?;
            if wants_near_misses && answer.status == Status::Absent && near_searches > 0 {
                let keys = plan.spellings_of(number).map(|spelling| &*plan.spellings[spelling].key);
                let mut tilings = keys.rev().filter_map(|key| finder.tiles_if_long_enough(key)).peekable();
                near_searches -= usize::from(tilings.peek().is_some());
                answer.near =
                    tilings.map(|tiles| finder.find(&tiles)).find(|near| !near.is_empty()).unwrap_or_default();
            }
            sink.answered(&answer)?;
        }
        Ok(())
    }

    pub fn count(&self, words: &[impl AsRef<str>]) -> Vec<Count> {
        let plan = self.plan(words, true);
        let count_word = |word: usize| {
            if let Some(answer) = plan.clues.get(&word) {
                return Count { matches: answer.matches.len() as u64, complete: answer.complete };
            }
            let (budget, mut complete) = (self.budget(), true);
            for spelling in plan.spellings_of(word) {
                let count = self.count_spelling(&plan, spelling, budget);
                if count.matches > 0 {
                    return count;
                }
                complete &= count.complete;
            }
            Count { matches: 0, complete }
        };
        (0..words.len()).map(count_word).collect()
    }

    fn budget(&self) -> Budget {
        if self.brief || !self.rules.paths { Budget::Brief } else { Budget::starting_now(&self.rules) }
    }

    fn plan<'w>(&self, words: &'w [impl AsRef<str>], counts_only: bool) -> Plan<'w> {
        let (mut spellings, mut bounds) = (Vec::with_capacity(words.len()), vec![0]);
        for word in words {
            spelling::add(&self.board, &self.rules, word.as_ref(), &mut spellings);
            bounds.push(spellings.len());
        }
        let suits_sweep = |it: &Spelling| it.pattern.is_none() && it.key.len() <= MOST_BYTES_IN_SWEEP;
        let mut is_swept: Vec<bool> = spellings.iter().map(suits_sweep).collect();
        let sweep = (!self.rules.paths && words.len() >= WORDS_FOR_SWEEP).then(|| {
            if counts_only {
                return Sweep::counting(&self.board, &self.rules, swept_keys(&spellings, &is_swept));
            }
            self.leave_out_the_commonest(&spellings, &mut is_swept);
            Sweep::locating(&self.board, &self.rules, swept_keys(&spellings, &is_swept))
        });
        let clues = if self.clues { clue::answers(self.board.grid, &self.rules, words) } else { HashMap::new() };
        Plan { spellings, bounds, sweep, is_swept, clues }
    }

    /// Takes spellings out of a sweep until the hits of the rest fit in memory.
    fn leave_out_the_commonest(&self, spellings: &[Spelling], is_swept: &mut [bool]) {
        // A line from a cell spells at most one key of each length.
        let most_hits = self.board.size.cells().saturating_mul(Direction::ALL.len() * MOST_BYTES_IN_SWEEP);
        if self.rules.max_matches == 1 || most_hits <= MOST_HITS_IN_SWEEP {
            return;
        }
        let counts = Sweep::counting(&self.board, &self.rules, swept_keys(spellings, is_swept));
        let mut rarest_first: Vec<usize> = (0..spellings.len()).filter(|&spelling| is_swept[spelling]).collect();
        rarest_first.sort_by_key(|&spelling| counts.count(spelling));
        let mut hits = 0;
        for spelling in rarest_first {
            hits += counts.count(spelling);
            is_swept[spelling] = hits <= MOST_HITS_IN_SWEEP;
        }
    }

    fn answer(&self, plan: &Plan, number: usize, word: &str, sink: &mut dyn Sink) -> io::Result<Answer> {
        let mut answer = Answer::new(word, Vec::new());
        if self.rules.patterns {
            answer.reason = Pattern::parse(word).err().map(|fault| fault.to_string());
        }
        let budget = self.budget();
        let mut undecided = false;
        for spelling in plan.spellings_of(number) {
            let text = &plan.spellings[spelling].text;
            let (mut count, mut failure) = (0, None);
            let mut pass_on = |found: Match| {
                if count == 0 {
                    answer.status = Status::Found;
                    answer.spelling = (text != word).then(|| text.to_string());
                    answer.reason = None;
                }
                count += 1;
                let found = if self.rules.patterns { found.with_reading(self.board.grid) } else { found };
                failure = sink.matched(&answer, &found).err();
                self.wants_more(count, failure.is_none())
            };
            let ending = if self.rules.paths {
                self.each_path(&plan.spellings[spelling], budget, &mut |path| pass_on(path()))
            } else {
                let _ = self.each_line(plan, spelling, &mut pass_on);
                Ending::Done
            };
            failure.map_or(Ok(()), Err)?;
            if count > 0 {
                answer.complete = !matches!(ending, Ending::OutOfTime);
                return Ok(answer);
            }
            undecided |= matches!(ending, Ending::OutOfTime);
            answer.reason = if let Ending::Blocked(reason) = ending { Some(reason) } else { None };
        }
        if undecided {
            (answer.status, answer.complete, answer.reason) = (Status::Undecided, false, None);
        }
        Ok(answer)
    }

    fn wants_more(&self, count: u64, sink_is_well: bool) -> ControlFlow<()> {
        if sink_is_well && count < self.rules.max_matches { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn each_path(&self, spelling: &Spelling, budget: Budget, sink: &mut PathSink) -> Ending {
        match &spelling.pattern {
            None => path::each(&self.board, &self.rules, &spelling.key, budget, sink),
            Some(pattern) => path::each_of_pattern(&self.board, &self.rules, pattern, budget, sink),
        }
    }

    fn each_line(
        &self,
        plan: &Plan,
        spelling: usize,
        sink: &mut dyn FnMut(Match) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Self { board, rules, .. } = self;
        let key = &*plan.spellings[spelling].key;
        if let Some(pattern) = &plan.spellings[spelling].pattern {
            return line::pattern::each(board, rules, pattern, sink);
        }
        let hits = match plan.swept(spelling) {
            None => return line::each(board, rules, key, sink),
            Some(sweep) if sweep.count(spelling) == 0 => return ControlFlow::Continue(()),
            Some(sweep) => sweep.hits(spelling),
        };
        let tiling = board.tiling(key);
        let mut repeats = Repeats::new(board.size, rules, Symmetry::of(board.size, rules, &tiling));
        let lines = hits.into_iter().filter_map(|hit| {
            let (start, direction) = (board.position(hit.index()), hit.direction());
            let cells = match &tiling {
                Tiling::Only(tiles) => tiles.len(),
                _ => board.spells(start, direction, rules.wrap, key)?,
            };
            Some(Match::line(board.size, start, direction, cells))
        });
        lines.filter(|line| repeats.is_new(line)).try_for_each(sink)
    }

    fn count_spelling(&self, plan: &Plan, spelling: usize, budget: Budget) -> Count {
        let Self { board, rules, .. } = self;
        let key = &*plan.spellings[spelling].key;
        let mut matches = 0;
        let mut count_one = || {
            matches += 1;
            self.wants_more(matches, true)
        };
        if rules.paths {
            let ending = self.each_path(&plan.spellings[spelling], budget, &mut |_| count_one());
            return Count { matches, complete: !matches!(ending, Ending::OutOfTime) };
        }
        if let Some(pattern) = &plan.spellings[spelling].pattern {
            let _ = line::pattern::each(board, rules, pattern, &mut |_| count_one());
            return Count { matches, complete: true };
        }
        let from_sweep = plan.swept(spelling).and_then(|sweep| match sweep.count(spelling) as u64 {
            0 => Some(0),
            _ if rules.max_matches == 1 => Some(1),
            hits => Symmetry::of(board.size, rules, &board.tiling(key)).matches_among(hits, rules.directions),
        });
        let matches = from_sweep.unwrap_or_else(|| line::count(board, rules, key));
        Count { matches: matches.min(rules.max_matches), complete: true }
    }
}

/// A key for each spelling, empty for those that a sweep leaves out.
fn swept_keys<'s>(spellings: &'s [Spelling], is_swept: &'s [bool]) -> impl Iterator<Item = &'s str> + Clone {
    spellings.iter().zip(is_swept).map(|(spelling, &is_swept)| if is_swept { &*spelling.key } else { "" })
}
