//! Looks for a list of words in one puzzle and reports it in any format: the core of `find`, `path` and `solve`.
//!
//! Results stream wherever the format allows, and are kept only where it needs them all first.

use std::io::{self, Write};

use anyhow::Result;

use crate::cli::Outcome;
use crate::cli::hints::{self, Asked};
use crate::cli::input::Loaded;
use crate::cli::output::{Mode, Output};
use crate::render::{json, key, list, text};
use crate::review::Leftover;
use crate::search::{Solver, WordsFirst};
use crate::solution::{Both, Collector, Excerpt, Sink, Verdicts};
use crate::{Answer, Match, Rules, Solution};

pub(in crate::cli) struct Search<'a> {
    pub rules: Rules,
    pub words: &'a [&'a str],
    /// Whether the words are a puzzle's whole list, which earns a summary and the leftover letters, and may hold clues.
    pub whole_list: bool,
    pub starts_only: bool,
}

/// What the exit status and the hints need to know.
#[derive(Default)]
struct Tally {
    outcome: Outcome,
    absent: Vec<String>,
    out_of_time: Vec<String>,
}

impl Tally {
    fn add(&mut self, word: &str, outcome: Outcome) {
        self.outcome = self.outcome.max(outcome);
        match outcome {
            Outcome::Negative => self.absent.push(word.into()),
            Outcome::OutOfTime => self.out_of_time.push(word.into()),
            _ => {}
        }
    }
}

impl Sink for Tally {
    fn matched(&mut self, _: &Answer, _: &Match) -> io::Result<()> {
        Ok(())
    }

    fn answered(&mut self, answer: &Answer) -> io::Result<()> {
        self.add(&answer.word, Outcome::of_answer(answer));
        Ok(())
    }
}

impl Search<'_> {
    /// Also gives the solution, if the output is a drawing.
    pub fn report(&self, loaded: &Loaded, output: &mut Output) -> Result<(Outcome, Option<Solution>)> {
        let grid = &loaded.puzzle.grid;
        let one_will_do = output.mode == Mode::Quiet && !self.rules.paths;
        let rules = if one_will_do { self.rules.max_matches(Some(1)) } else { self.rules };
        let rules = rules.near_misses(!self.starts_only && output.mode != Mode::List);
        let solver = if self.whole_list { Solver::for_list(grid, &rules) } else { Solver::new(grid, &rules) };
        let (mut tally, mut drawing) = (Tally::default(), None);
        let mut stream = |sink: &mut dyn Sink| solver.stream(self.words, &mut Both(&mut tally, sink));
        let prefix = output.prefix(loaded);
        match output.mode {
            Mode::Quiet | Mode::Count => {
                for (word, count) in self.words.iter().zip(solver.count(self.words)) {
                    tally.add(word, Outcome::of_search(count.matches > 0, count.complete));
                    if output.mode == Mode::Count {
                        list::count(&mut output.out, &prefix, count.matches)?;
                    }
                }
            }
            Mode::List => {
                let (out, starts_only) = (&mut output.out, self.starts_only);
                stream(&mut list::Matches { out, prefix: &prefix, starts_only, line: Vec::new() })?;
            }
            Mode::Json => self.json(loaded, &mut output.out, &mut stream)?,
            Mode::Text if self.whole_list => self.solved_list(loaded, output, &mut stream)?,
            Mode::Text => self.text(loaded, output, &mut stream)?,
            Mode::Drawing => {
                let mut excerpt = Excerpt::new(key::PLACES_SHOWN);
                stream(&mut excerpt)?;
                excerpt.solution.answers.iter_mut().for_each(keep_likeliest);
                drawing = Some(excerpt.solution);
            }
        }
        self.advise(loaded, output, &tally)?;
        Ok((tally.outcome, drawing))
    }

    fn json(&self, loaded: &Loaded, out: &mut dyn Write, stream: &mut Stream) -> io::Result<()> {
        let mut object = json::Object::open(out, &loaded.name, &loaded.puzzle, self.starts_only)?;
        if self.whole_list && !self.starts_only {
            let mut marks = Leftover::marks(&loaded.puzzle.grid);
            stream(&mut Both(&mut object, &mut marks))?;
            marks.weigh_other_paths(&self.rules);
            object.leftover(&marks.leftover())?;
        } else {
            stream(&mut object)?;
        }
        object.close()
    }

    /// The text of `solve`.
    fn solved_list(&self, loaded: &Loaded, output: &mut Output, stream: &mut Stream) -> io::Result<()> {
        let (grid, style, out) = (&loaded.puzzle.grid, output.style, &mut output.out);
        let heading = [output.several.then_some(&loaded.name), loaded.puzzle.title.as_ref()];
        let heading: Vec<&str> = heading.into_iter().flatten().map(String::as_str).collect();
        if !heading.is_empty() {
            text::heading(out, style, &heading.join(": "))?;
        }
        if text::is_readable(grid) {
            let (mut collector, mut marks) = (Collector::default(), Leftover::marks(grid));
            stream(&mut Both(&mut collector, &mut marks))?;
            marks.weigh_other_paths(&self.rules);
            text::solution(out, style, grid, &collector.solution, self.starts_only)?;
            text::summary(out, style, &collector.solution, (!self.starts_only).then(|| marks.leftover()).as_ref())?;
        } else {
            text::grid(out, style, grid, &[], self.starts_only)?;
            let mut table = text::Table::new(out, style, grid, self.words.iter().copied(), self.starts_only);
            let mut verdicts = Verdicts::default();
            stream(&mut Both(&mut table, &mut verdicts))?;
            table.finish()?;
            text::summary(out, style, &verdicts.0, None)?;
        }
        if output.several { writeln!(out) } else { Ok(()) }
    }

    /// The text of `find` and `path`.
    fn text(&self, loaded: &Loaded, output: &mut Output, stream: &mut Stream) -> io::Result<()> {
        let (grid, style, out) = (&loaded.puzzle.grid, output.style, &mut output.out);
        // There may be no end of paths, and a grid that is not shown need not wait for its marks.
        let marked = text::is_readable(grid) && !(self.rules.paths && self.rules.max_matches > 1);
        let solution = marked.then(|| collect(stream)).transpose()?;
        text::grid(out, style, grid, solution.as_ref().map_or(&[], |solution| &solution.answers), self.starts_only)?;
        let mut replay = |sink: &mut dyn Sink| match &solution {
            Some(solution) => solution.replay(sink),
            None => stream(sink),
        };
        let mut write_to = |sink: &mut dyn Sink| {
            if self.rules.patterns { replay(&mut WordsFirst::new(sink)) } else { replay(sink) }
        };
        if self.rules.paths {
            let mut paths = text::Paths::new(out, style, grid, self.words.len() > 1);
            write_to(&mut paths)?;
            paths.finish()
        } else {
            let mut table = text::Table::new(out, style, grid, self.words.iter().copied(), self.starts_only);
            write_to(&mut table)?;
            table.finish()
        }
    }

    fn advise(&self, loaded: &Loaded, output: &mut Output, tally: &Tally) -> io::Result<()> {
        if output.mode == Mode::Quiet {
            return Ok(());
        }
        let place = if output.several { format!("{}: ", loaded.name) } else { String::new() };
        if output.mode == Mode::Drawing && !tally.absent.is_empty() {
            output.tell("note", &format!("{place}not found: {}", some_of(&tally.absent)))?;
        }
        if !tally.out_of_time.is_empty() {
            let words = some_of(&tally.out_of_time);
            output
                .tell("warning", &format!("{place}time ran out on {words}; raise --time-limit, or lift it with 0"))?;
        }
        let asked = if self.whole_list { Asked::List(self.words.len()) } else { Asked::Words };
        let hints = hints::for_absent(&loaded.puzzle.grid, &self.rules, &tally.absent, asked);
        hints.iter().try_for_each(|hint| output.tell("hint", &format!("{place}{hint}")))
    }
}

/// Runs the search into a sink.
type Stream<'a> = dyn FnMut(&mut dyn Sink) -> io::Result<()> + 'a;

fn collect(stream: &mut Stream) -> io::Result<Solution> {
    let mut collector = Collector::default();
    stream(&mut collector)?;
    Ok(collector.solution)
}

/// Leaves a clue only its likeliest word, named as its spelling, since a drawing marks all that it is given.
fn keep_likeliest(answer: &mut Answer) {
    if answer.is_suggestion {
        answer.matches.truncate(1);
        answer.omitted = 0;
        answer.spelling = answer.matches.first().and_then(Match::reads).map(String::from);
    }
}

/// The first few words, each cut short, for a message.
fn some_of(words: &[String]) -> String {
    const MOST_WORDS: usize = 5;
    const MOST_LETTERS: usize = 30;
    let shortened = |word: &String| match word.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &word[..end]),
        None => word.clone(),
    };
    let named = words.iter().take(MOST_WORDS).map(shortened).collect::<Vec<_>>().join(", ");
    if words.len() > MOST_WORDS { format!("{named} and {} more", words.len() - MOST_WORDS) } else { named }
}
