//! Writes each puzzle's proof as it comes, in any format, and the summary at the end.

use std::io::{self, Write};

use anyhow::Result;

use crate::cli::args::Check;
use crate::cli::commands::batch;
use crate::cli::input::{Loaded, LoadedFile};
use crate::cli::output::{Mode, Output};
use crate::cli::{Outcome, fail, files};
use crate::parse::note::Origin;
use crate::plural::counted;
use crate::render::key::{FaultyPuzzle, Report};
use crate::render::{json, list, text};
use crate::review::{Caution, PageUse, Proof, Proofreader, Summary};

const MOST_FILES_NAMED: usize = 3;

pub(super) struct Reporter<'a> {
    check: &'a Check,
    proofreader: &'a Proofreader,
    output: Output,
    pub summary: Summary,
    outcome: Outcome,
    /// What is told once every puzzle is done, each with its label.
    last_words: Vec<(&'static str, String)>,
    /// Kept only for a printed report.
    faulty: Vec<FaultyPuzzle>,
    /// Kept only for a printed report.
    notes: Vec<String>,
}

impl<'a> Reporter<'a> {
    pub fn new(check: &'a Check, proofreader: &'a Proofreader) -> Result<Self> {
        Ok(Self {
            check,
            proofreader,
            output: batch::output(&check.batch, &check.avoid)?,
            summary: Summary::default(),
            outcome: Outcome::Success,
            last_words: Vec::new(),
            faulty: Vec::new(),
            notes: Vec::new(),
        })
    }

    /// Says how many puzzles are about to be reported, which settles whether each line names its own.
    pub fn expect_puzzles(&mut self, count: usize) {
        self.output.several = self.has_several_files() || count > 1;
    }

    pub fn has_several(&self) -> bool {
        self.output.several
    }

    fn has_several_files(&self) -> bool {
        self.check.batch.puzzles.len() > 1
    }

    /// Where something is, in as few words as tell it from the rest.
    pub fn place(&self, name: &str, page: Option<usize>) -> String {
        match page {
            Some(page) if self.has_several_files() => format!("{name}, page {page}"),
            Some(page) => format!("page {page}"),
            None => name.into(),
        }
    }

    pub fn place_of(&self, loaded: &Loaded) -> String {
        self.place(loaded.label(), loaded.puzzle.page)
    }

    /// Counts a file's puzzles, keys and pages.
    pub fn account_for(&mut self, file: &LoadedFile) {
        self.summary.puzzles += file.puzzles.len();
        self.summary.keys += file.keys.len();
        let Some(page_count) = file.pages else { return };
        let puzzles = file.puzzles.iter().filter_map(|loaded| Some((loaded.puzzle.page?, PageUse::Puzzle)));
        let keys = file.keys.iter().filter_map(|key| Some((key.page?, PageUse::Key)));
        let unread = file.unread.iter().filter_map(|note| match note.origin {
            Origin::Page(page) => Some((page, PageUse::Unread)),
            _ => None,
        });
        self.summary.add_document(page_count, puzzles.chain(keys).chain(unread));
    }

    /// Tells of an error that does not stop the other puzzles.
    pub fn fail(&mut self, error: &anyhow::Error) -> io::Result<()> {
        self.output.out.flush()?;
        self.outcome = fail(error);
        self.summary.errors.push(format!("{error:#}"));
        Ok(())
    }

    /// A note on the whole book.
    pub fn note(&mut self, note: String) {
        self.last_words.push(("note", note));
    }

    pub fn hint(&mut self, hint: &str) {
        self.last_words.push(("hint", hint.into()));
    }

    pub fn report(&mut self, mut loaded: Loaded, proof: Proof) -> Result<()> {
        let is_sound = proof.findings.is_empty();
        self.outcome =
            self.outcome.max(if is_sound { Outcome::of_search(true, proof.is_complete()) } else { Outcome::Negative });
        self.summary.add_proof(&proof);
        self.tell_notes(&mut loaded, &proof.cautions)?;
        let (prefix, style) = (self.output.prefix(&loaded), self.output.style);
        match self.output.mode {
            Mode::Quiet => {}
            Mode::Count => list::count(&mut self.output.out, &prefix, proof.findings.len() as u64)?,
            Mode::List => list::findings(&mut self.output.out, &prefix, &proof.findings)?,
            Mode::Text => text::findings(&mut self.output.out, style, loaded.label(), &loaded.puzzle, &proof)?,
            Mode::Json => self.write_json(&loaded, &proof)?,
            Mode::Drawing if !self.output.has_pages() => self.output.draw(loaded, Some(proof.solution), false),
            Mode::Drawing if is_sound => {}
            Mode::Drawing => {
                let place = self.place_of(&loaded);
                self.faulty.push(FaultyPuzzle { place, puzzle: loaded.puzzle, findings: proof.findings });
            }
        }
        Ok(())
    }

    /// The cautions join the puzzle's notes. Keys with unknown marks are seldom alone, so they are told of together.
    fn tell_notes(&mut self, loaded: &mut Loaded, cautions: &[Caution]) -> io::Result<()> {
        let lists_are_given = self.check.batch.words.is_some();
        let mut told_later = Vec::new();
        for caution in cautions {
            match caution {
                Caution::SameList { .. } if lists_are_given => {}
                Caution::OnlyLettersChecked => told_later.push(text::caution(caution)),
                _ => loaded.puzzle.notes.push(text::caution(caution)),
            }
        }
        self.output.tell_notes(loaded)?;
        if self.output.has_pages() {
            let place = self.place_of(loaded);
            self.notes.extend(loaded.puzzle.notes.iter().map(|note| format!("{place}: {note}")));
        }
        loaded.puzzle.notes.append(&mut told_later);
        Ok(())
    }

    fn write_json(&mut self, loaded: &Loaded, proof: &Proof) -> io::Result<()> {
        let mut object = json::Object::open(&mut self.output.out, &loaded.name, &loaded.puzzle, false)?;
        let answers = &proof.solution.answers;
        if answers.iter().all(|answer| answer.omitted == 0) {
            proof.solution.replay(&mut object)?;
        } else {
            // JSON has every match, and they were too many to keep.
            let words: Vec<&str> = answers.iter().map(|answer| answer.word.as_str()).collect();
            self.proofreader.solver(&loaded.puzzle.grid).stream(&words, &mut object)?;
        }
        object.findings(&proof.findings)?;
        object.close()
    }

    pub fn finish(mut self) -> Result<Outcome> {
        if self.summary.checked == 0 {
            return Ok(self.outcome);
        }
        if self.summary.keys_unmarked > 0 {
            let keys = counted(self.summary.keys_unmarked, "key");
            self.note(format!("the marks of {keys} could not be made out, so only the letters were checked"));
        }
        for (label, message) in &self.last_words {
            self.output.tell(label, message)?;
        }
        let is_book = self.check.book || self.has_several() || self.summary.page_count() > 1;
        if self.output.mode == Mode::Text && is_book {
            text::proof_summary(&mut self.output.out, self.output.style, &self.summary)?;
        } else if self.output.has_pages() {
            self.print_report()?;
        }
        self.output.finish()?;
        Ok(self.outcome)
    }

    fn print_report(&mut self) -> Result<()> {
        self.notes.extend(self.last_words.drain(..).map(|(_, message)| message));
        let subject = self.subject();
        let report = Report { subject: &subject, summary: &self.summary, notes: &self.notes, puzzles: &self.faulty };
        self.output.print_report(&report)
    }

    /// The names of the first few files.
    fn subject(&self) -> String {
        let paths = &self.check.batch.puzzles;
        let named: Vec<String> = paths.iter().take(MOST_FILES_NAMED).map(|path| files::label(path)).collect();
        match paths.len() - named.len() {
            0 => named.join(", "),
            more => format!("{} and {}", named.join(", "), counted(more, "more file")),
        }
    }
}
