//! `find` and `path`: given words in one puzzle.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Search, inputs};
use crate::cli::args::{self, Query, Report, Source};
use crate::cli::input::{Loader, WordFile};
use crate::cli::output::Output;
use crate::cli::{Outcome, files, prompt};
use crate::{Rules, limits, search};

pub(in crate::cli) fn find(find: &args::Find) -> Result<Outcome> {
    let rules = find.lines.rules().max_matches(find.query.max_count.map(NonZeroU64::get));
    run(&find.query, rules, &find.report, find.hint)
}

pub(in crate::cli) fn path(path: &args::Path) -> Result<Outcome> {
    let first_only = (!path.all && !path.report.count).then_some(1);
    let rules = path.paths.rules().max_matches(path.query.max_count.map(NonZeroU64::get).or(first_only));
    run(&path.query, rules, &path.report, false)
}

fn run(query: &Query, rules: Rules, report: &Report, starts_only: bool) -> Result<Outcome> {
    let rules = query.common.apply(rules.case_insensitive(query.case_insensitive).patterns(query.pattern))?;
    let (file, mut words) = operands(query)?;
    let mut read = inputs(&query.source, file.as_slice(), [&query.words]);
    let stdin_is_taken = read.iter().any(|path| files::is_stdin(path));
    let must_ask = words.is_empty() && query.words.is_none();
    if must_ask && !stdin_is_taken {
        read.push(Path::new("-"));
    }
    let mut output = Output::new(&report.output, report.count, &read)?;

    let mut word_file = query.words.as_deref().map(|path| WordFile::read(path, &query.source)).transpose()?;
    // The reader of lists would take a pattern's brackets and blanks for layout.
    if let Some(file) = word_file.take_if(|_| query.pattern) {
        words.extend(lines_of(&file)?);
        ensure!(!words.is_empty(), "the --words file holds no patterns");
    }
    let interactive = must_ask && prompt::is_possible(stdin_is_taken);
    if must_ask && !interactive {
        ensure!(!stdin_is_taken, "no word was given: name one after the command, or use --words FILE");
        words = words_from_stdin(&query.source)?;
    }
    words.iter().try_for_each(|word| search::check_word(word, &rules))?;
    let evidence = [&words[..], &word_file.as_ref().map_or(Ok(Vec::new()), WordFile::sample)?].concat();
    let mut loaded = Loader { evidence: &evidence, ..Loader::new(&query.source) }.one(file.as_deref())?;
    if let Some(file) = word_file {
        words.extend(file.words_for(&mut loaded.puzzle)?);
    }
    output.tell_notes(&loaded)?;

    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let search = Search { rules, words: &words, whole_list: false, starts_only };
    let outcome = if interactive {
        prompt::run(&search, &loaded, &mut output)?
    } else {
        let (outcome, drawing) = search.report(&loaded, &mut output)?;
        if drawing.is_some() {
            output.draw(loaded, drawing, starts_only);
        }
        outcome
    };
    output.finish()?;
    Ok(outcome)
}

/// The puzzle's file, if the first operand is one, and the words.
fn operands(query: &Query) -> Result<(Option<PathBuf>, Vec<String>)> {
    let (file, words): (Option<PathBuf>, _) = match query.operands.split_first() {
        Some((first, rest)) if query.source.grid.is_none() && is_puzzle(first.as_ref()) => (Some(first.into()), rest),
        _ => (None, &query.operands[..]),
    };
    let text = |word: &OsString| word.clone().into_string().map_err(|word| anyhow!("the word {word:?} is not UTF-8"));
    let words: Vec<String> =
        words.iter().map(text).chain(query.literal_words.iter().cloned().map(Ok)).collect::<Result<_>>()?;
    if let Some(missing) = file.as_deref().filter(|file| query.pattern && !files::is_stdin(file) && !file.exists()) {
        bail!("{}: there is no such file; if it is a pattern, put -- before it", missing.display());
    }
    Ok((file, words))
}

fn is_puzzle(operand: &Path) -> bool {
    let is_extension = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    files::is_stdin(operand)
        || operand.metadata().is_ok_and(|found| !found.is_dir())
        || operand.to_string_lossy().contains(std::path::is_separator)
        || operand.extension().and_then(|extension| extension.to_str()).is_some_and(is_extension)
}

fn words_from_stdin(source: &Source) -> Result<Vec<String>> {
    let words = lines_of(&WordFile::read(Path::new("-"), source)?)?;
    ensure!(!words.is_empty(), "no word was given: name one after the puzzle, pipe some in, or use --words FILE");
    words.iter().try_for_each(|word| limits::check_word(word)).context("standard input")?;
    Ok(words)
}

fn lines_of(file: &WordFile) -> Result<Vec<String>> {
    Ok(file.text()?.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect())
}
