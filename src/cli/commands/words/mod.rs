//! `words`: every dictionary word in one grid.

mod strands;

use anyhow::Result;

use super::{boards, inputs};
use crate::cli::Outcome;
use crate::cli::args::Words;
use crate::cli::input::{Loaded, Loader, WordFile};
use crate::cli::output::{Mode, Output};
use crate::plural::counted;
use crate::render::{json, list, text};
use crate::review::Sorting;
use crate::search::{Dictionary, Find, Scorer};
use crate::{Rules, Solution, Status};

pub(in crate::cli) fn words(words: &Words) -> Result<Outcome> {
    let rules = if words.game.strands { words.rules.on_paths()? } else { words.rules.rules(words.boggle)? };
    let min_letters = words.min_length.unwrap_or(if rules.paths && !words.game.strands { 3 } else { 4 });
    let puzzle_or_boards = words.boards.as_ref().or(words.file.as_ref()).map_or(&[][..], std::slice::from_ref);
    let read = inputs(&words.source, puzzle_or_boards, [&words.dictionary]);
    let mut output = Output::new(&words.report.output, words.report.count, &read)?;

    let file = words.dictionary.as_deref().map(|path| WordFile::read(path, &words.source)).transpose()?;
    let text = file.as_ref().map(WordFile::text).transpose()?;
    let dictionary = match file.as_ref().zip(text.as_deref()) {
        Some((file, text)) => Dictionary::new(file.entries(text)?),
        None => Dictionary::english(),
    };
    let outcome = match &words.boards {
        Some(boards) => boards::score_all(boards, &Scorer::new(&dictionary, &rules, min_letters), &mut output)?,
        None => {
            let loaded = Loader { boggle: words.boggle, ..Loader::new(&words.source) }.one(words.file.as_deref())?;
            output.tell_notes(&loaded)?;
            if words.game.strands {
                strands::play(loaded, &rules, &dictionary, &words.game, min_letters, &mut output)?
            } else {
                let finds = dictionary.find_in(&loaded.puzzle.grid, &rules, min_letters);
                report(loaded, &rules, finds, words.boggle, &mut output)?
            }
        }
    };
    output.finish()?;
    Ok(outcome)
}

fn report(loaded: Loaded, rules: &Rules, finds: Vec<Find>, scored: bool, output: &mut Output) -> Result<Outcome> {
    let found = || finds.iter().filter(|find| find.answer.status == Status::Found);
    let score = scored.then(|| found().map(|find| u64::from(find.boggle_points())).sum());
    let (found, undecided) = (found().count(), finds.len() - found().count());
    let solution = |finds: Vec<Find>| Solution { answers: finds.into_iter().map(|find| find.answer).collect() };
    let (grid, style, out) = (&loaded.puzzle.grid, output.style, &mut output.out);
    match output.mode {
        Mode::Quiet => {}
        Mode::Count => list::count(out, "", found as u64)?,
        Mode::List => {
            solution(finds).replay(&mut list::Matches { out, prefix: "", starts_only: false, line: Vec::new() })?
        }
        Mode::Json => {
            let mut object = json::Object::open(out, &loaded.name, &loaded.puzzle, false)?;
            solution(finds).replay(&mut object)?;
            score.map_or(Ok(()), |score| object.score(score))?;
            object.close()?;
        }
        Mode::Text => {
            if rules.paths {
                text::words_by_length(out, style, grid, &finds, scored)?;
            } else if text::is_readable(grid) {
                text::sorted_words(out, style, grid, &Sorting::new(grid, rules, &finds))?;
            } else {
                text::solution(out, style, grid, &solution(finds), false)?;
            }
            text::word_total(out, style, found, score)?;
        }
        Mode::Drawing => output.draw(loaded, Some(solution(finds)), false),
    }
    if undecided > 0 {
        output.tell("warning", &format!("time ran out on {}; raise --time-limit", counted(undecided, "word")))?;
    }
    Ok(Outcome::of_search(found > 0, undecided == 0))
}
