//! `words --boards`: scores a stream of boards on all cores, in order, in constant memory.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;

use crate::cli::output::{Mode, Output, progress_bar};
use crate::cli::{Outcome, files, tell};
use crate::render::printable;
use crate::search::{Score, Scorer, Scratch};
use crate::{Error, parse};

/// How much is read at a time, and so also the longest line.
const BLOCK_BYTES: usize = 1 << 19;
/// How much of a block a thread takes at a time.
const PIECE_BYTES: usize = 1 << 12;

/// What came of some lines.
#[derive(Default)]
struct Scored {
    output: Vec<u8>,
    lines: usize,
    /// By line, counted from 0.
    faults: Vec<(usize, Error)>,
    any_word: bool,
    undecided: bool,
}

pub(super) fn score_all(path: &Path, scorer: &Scorer, output: &mut Output) -> Result<Outcome> {
    ensure!(matches!(output.mode, Mode::Text | Mode::List | Mode::Quiet), "--boards has only the list format");
    let label = files::label(path);
    let (source, length): (Box<dyn Read>, _) = if files::is_stdin(path) {
        (Box::new(io::stdin().lock()), None)
    } else {
        let file = files::open(path).with_context(|| label.clone())?;
        let length = Some(file.metadata()?.len()).filter(|&length| length > 0);
        (Box::new(file), length)
    };
    let bar = match (output.mode, length) {
        (Mode::Quiet, _) => indicatif::ProgressBar::hidden(),
        (_, Some(_)) => progress_bar(length, "{msg} lines {wide_bar} {percent}%, {eta} left"),
        (_, None) => progress_bar(None, "{spinner} {msg} lines"),
    };
    let mut source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bar.wrap_read(source));
    let scratches: Vec<Mutex<Scratch>> = (0..=rayon::current_num_threads()).map(|_| Mutex::default()).collect();
    let score_piece = |piece: &&[u8]| {
        let scratch = &scratches[rayon::current_thread_index().map_or(0, |thread| thread + 1)];
        score_lines(piece, scorer, &mut scratch.lock().unwrap_or_else(PoisonError::into_inner))
    };

    let (mut lines, mut any_fault, mut any_word, mut undecided) = (0, false, false, false);
    let mut blocks = Blocks { source: &mut source, buffer: vec![0; BLOCK_BYTES], kept: 0..0, skipping: false };
    while let Some(block) = blocks.next().with_context(|| label.clone())? {
        let results: Vec<Scored> = match block {
            Block::Lines(text) => pieces(text).par_iter().map(score_piece).collect(),
            Block::LongLine => {
                let fault = Error::new(format!("it is longer than the limit of {} KiB", BLOCK_BYTES >> 10));
                vec![Scored { lines: 1, faults: vec![(0, fault)], ..Scored::default() }]
            }
        };
        bar.suspend(|| {
            for scored in results {
                if output.mode != Mode::Quiet {
                    output.out.write_all(&scored.output)?;
                }
                for (line, fault) in &scored.faults {
                    output.out.flush()?;
                    tell("error", format_args!("{label}: line {}: {}", lines + line + 1, fault.message()));
                }
                lines += scored.lines;
                any_fault |= !scored.faults.is_empty();
                any_word |= scored.any_word;
                undecided |= scored.undecided;
            }
            output.out.flush()
        })?;
        bar.set_message(lines.to_string());
    }
    drop(bar);
    if undecided {
        output.tell("warning", "time ran out on some words, which were not counted; raise --time-limit")?;
    }
    Ok(if any_fault { Outcome::Failure } else { Outcome::of_search(any_word, !undecided) })
}

fn score_lines(text: &[u8], scorer: &Scorer, scratch: &mut Scratch) -> Scored {
    let mut scored = Scored { output: Vec::with_capacity(2 * text.len()), ..Scored::default() };
    for line in text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
        let score = match scorer.score_letters(line, scratch) {
            _ if line.is_empty() => None,
            Some(score) => {
                scored.output.extend(line);
                Some(score)
            }
            None => score_any(line, scorer, scratch, &mut scored.output)
                .map_err(|fault| scored.faults.push((scored.lines, fault)))
                .ok(),
        };
        if let Some(Score { words, points, undecided }) = score {
            for number in [words, points] {
                scored.output.push(b'\t');
                scored.output.extend(itoa::Buffer::new().format(number).as_bytes());
            }
            scored.output.push(b'\n');
            scored.any_word |= words > 0;
            scored.undecided |= undecided;
        }
        scored.lines += 1;
    }
    scored
}

/// Scores a board however it is written, and echoes it as one field.
fn score_any(line: &[u8], scorer: &Scorer, scratch: &mut Scratch, echo: &mut Vec<u8>) -> Result<Score, Error> {
    let line = parse::decode(line)?;
    let score = scorer.score(&parse::board(&line)?, scratch);
    echo.extend(printable(&line.replace('\t', " ")).as_bytes());
    Ok(score)
}

/// Cuts whole lines into pieces of whole lines.
fn pieces(mut text: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let end = text.get(PIECE_BYTES..).and_then(|rest| memchr::memchr(b'\n', rest));
        let (piece, rest) = text.split_at(end.map_or(text.len(), |end| PIECE_BYTES + end + 1));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

/// Hands out as many whole lines as have arrived, so that a program that waits for each score gets it.
struct Blocks<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The start of a line whose end has not arrived.
    kept: std::ops::Range<usize>,
    /// Whether the rest of a line that was too long is still coming.
    skipping: bool,
}

enum Block<'a> {
    Lines(&'a [u8]),
    LongLine,
}

impl Blocks<'_> {
    fn next(&mut self) -> Result<Option<Block<'_>>> {
        self.buffer.copy_within(self.kept.clone(), 0);
        let (mut filled, mut skipped) = (std::mem::take(&mut self.kept).len(), 0);
        loop {
            if filled == self.buffer.len() {
                self.skipping = true;
                return Ok(Some(Block::LongLine));
            }
            let arrived = match self.source.read(&mut self.buffer[filled..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) => return Ok((filled > 0).then(|| Block::Lines(&self.buffer[..filled]))),
                arrived => filled..filled + arrived?,
            };
            let mut start = 0;
            if self.skipping {
                skipped += arrived.len();
                crate::limits::check_input(skipped as u64).context("a line has no end")?;
                let Some(end) = memchr::memchr(b'\n', &self.buffer[arrived.clone()]) else { continue };
                (start, self.skipping) = (end + 1, false);
            }
            filled = arrived.end;
            if let Some(last) = memchr::memrchr(b'\n', &self.buffer[arrived.clone()]) {
                self.kept = arrived.start + last + 1..filled;
                return Ok(Some(Block::Lines(&self.buffer[start..self.kept.start])));
            }
        }
    }
}
