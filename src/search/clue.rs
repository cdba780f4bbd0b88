//! Entries of a list that only hint at their word, `A _ _ _ E` or `Keeps the doctor away (5)`, and the dictionary
//! words in the grid that fit them.

use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_segmentation::UnicodeSegmentation;

use super::pattern::MOST_LETTERS;
use super::{Dictionary, Find, Rules, Solver};
use crate::fold::{Folding, without_joiners};
use crate::{Answer, Grid, Match, Position, Status};

/// Letters are compared with the dictionary's, whatever their case and accents.
const FOLDING: Folding = Folding { case: true, accents: true };
/// A word's first place may lie inside another word, so this many are looked at for one of its own.
const PLACES_WEIGHED: u64 = 16;

/// Whether an entry has blanks or ends in a length. A single word followed by its own length is no clue.
pub(crate) fn is_clue(entry: &str) -> bool {
    Clue::parse(entry).is_some()
}

struct Clue<'e> {
    /// What stands before the length, which may be the word after all: `ICE CREAM (8)`.
    stem: Option<&'e str>,
    /// The key of each letter that is given.
    letters: Vec<Option<String>>,
}

impl<'e> Clue<'e> {
    fn parse(entry: &'e str) -> Option<Self> {
        let Some((stem, length)) = split_length(entry) else {
            return Some(Self { stem: None, letters: blanks(entry)? });
        };
        if let Some(letters) = blanks(stem).filter(|letters| letters.len() == length) {
            return Some(Self { stem: None, letters });
        }
        let is_own_length = !stem.contains(char::is_whitespace) && letter_count(stem) == length;
        (!is_own_length).then(|| Self { stem: Some(stem), letters: vec![None; length] })
    }

    fn fits(&self, find: &Find) -> bool {
        let agrees =
            |(given, letter): (&Option<String>, &str)| given.as_ref().is_none_or(|key| *key == FOLDING.key(letter));
        find.letters == self.letters.len() && self.letters.iter().zip(find.answer.word.graphemes(true)).all(agrees)
    }
}

fn letter_count(word: &str) -> usize {
    without_joiners(word).graphemes(true).count()
}

/// The text before a closing `(5)`, `(5 letters)` or `(3,5)`, and the letters that this counts.
fn split_length(entry: &str) -> Option<(&str, usize)> {
    let (stem, length) = entry.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    let length = length.trim().trim_end_matches("letters");
    let words = length.split([',', '-']).map(|number| number.trim().parse::<u8>().ok().map(usize::from));
    let length: usize = words.sum::<Option<usize>>()?;
    (!stem.trim().is_empty() && (2..=MOST_LETTERS).contains(&length)).then_some((stem.trim(), length))
}

/// The letters and blanks of `A___E` or `A _ _ _ E`, which may follow a clue: `A fruit: A___E`.
fn blanks(entry: &str) -> Option<Vec<Option<String>>> {
    let first_blank = entry.find('_')?;
    let start = entry[..first_blank].rfind([':', '=', '?']).map_or(0, |mark| mark + 1);
    let pieces: Vec<&str> = entry[start..].split_whitespace().collect();
    let is_single = |piece: &str| piece.graphemes(true).count() == 1;
    let spaced = &pieces[pieces.iter().rposition(|piece| !is_single(piece)).map_or(0, |word| word + 1)..];
    let is_spaced = spaced.len() > 1 && pieces[..pieces.len() - spaced.len()].iter().all(|word| !word.contains('_'));
    // A line of underscores alone is for writing on: `Name ________`.
    let is_line = |piece: &&str| piece.len() > 1 && piece.bytes().all(|byte| byte == b'_');
    if !is_spaced && pieces.iter().any(is_line) {
        return None;
    }
    let written = if is_spaced { spaced.concat() } else { pieces.concat() };
    let written = without_joiners(&written);
    let letter = |letter: &str| (letter != "_").then(|| FOLDING.key(letter).into_owned());
    let letters: Vec<Option<String>> = written.graphemes(true).take(MOST_LETTERS + 1).map(letter).collect();
    (2..=MOST_LETTERS).contains(&letters.len()).then_some(letters)
}

/// The answer to each of the entries that are clues, by its number in the list.
pub(super) fn answers(grid: &Grid, rules: &Rules, entries: &[impl AsRef<str>]) -> HashMap<usize, Answer> {
    let (mut clues, mut words) = (Vec::new(), Vec::new());
    for (number, entry) in entries.iter().map(AsRef::as_ref).enumerate() {
        match Clue::parse(entry) {
            Some(clue) => clues.push((number, entry, clue)),
            None => words.push(entry),
        }
    }
    let mut answers = HashMap::new();
    if clues.is_empty() {
        return answers;
    }
    let rules = &rules.near_misses(false).patterns(false);
    let solver = Solver::new(grid, rules);
    let mut open = Vec::new();
    for (number, entry, clue) in clues {
        let stem = clue.stem.filter(|stem| letter_count(stem) >= 2);
        match stem.and_then(|stem| solver.solve(&[stem]).answers.pop()).filter(|it| it.status == Status::Found) {
            Some(found) => {
                words.extend(stem);
                let spelling = found.spelling.clone().or(stem.map(String::from));
                answers.insert(number, Answer { word: entry.into(), spelling, ..found });
            }
            None => open.push((number, entry, clue)),
        }
    }
    let Some(shortest) = open.iter().map(|(_, _, clue)| clue.letters.len()).min() else { return answers };
    let mut suggester = Suggester::new(grid, rules, shortest, &words);
    // The clue that the fewest words fit chooses first.
    open.sort_by_cached_key(|(_, _, clue)| suggester.fitting(clue).count());
    answers.extend(open.iter().map(|(number, entry, clue)| (*number, suggester.answer(entry, clue))));
    answers
}

/// The dictionary words in a grid, and what tells the meant ones from those of chance.
struct Suggester<'g> {
    solver: Solver<'g>,
    /// By their number of letters.
    finds: BTreeMap<usize, Vec<Find>>,
    /// For each cell, the letters of the longest dictionary word on a straight line through it.
    longest: HashMap<Position, usize>,
    /// The keys and the cells of the listed words, and of the likeliest word for each clue so far.
    taken_words: HashSet<String>,
    taken_cells: HashSet<Position>,
}

impl<'g> Suggester<'g> {
    fn new(grid: &'g Grid, rules: &Rules, shortest: usize, listed: &[&str]) -> Self {
        let rules = rules.case_insensitive(true).max_matches(Some(if rules.paths { 1 } else { PLACES_WEIGHED }));
        let mut solver = Solver::new(grid, &rules);
        solver.brief = true;
        let (mut finds, mut longest) = (BTreeMap::<usize, Vec<Find>>::new(), HashMap::new());
        // The longest come first. Some long path winds through nearly every cell, which tells nothing.
        for find in Dictionary::english().find_in(grid, &rules, shortest) {
            for at in find.answer.matches.iter().filter(|_| !rules.paths).flat_map(Match::cells) {
                longest.entry(at).or_insert(find.letters);
            }
            finds.entry(find.letters).or_default().push(find);
        }
        let listed_places = solver.solve(listed).answers;
        let taken_cells = listed_places.iter().flat_map(|answer| &answer.matches).flat_map(Match::cells).collect();
        let taken_words = listed.iter().map(|word| FOLDING.key(&without_joiners(word)).into_owned()).collect();
        Self { solver, finds, longest, taken_words, taken_cells }
    }

    fn fitting(&self, clue: &Clue) -> impl Iterator<Item = &Find> {
        self.finds.get(&clue.letters.len()).into_iter().flatten().filter(|find| clue.fits(find))
    }

    /// Each word that fits, at its likeliest place, likeliest first. The first is then taken.
    fn answer(&mut self, entry: &str, clue: &Clue) -> Answer {
        let finds: Vec<&Find> = self.fitting(clue).collect();
        let everywhere = self.solver.solve(&finds.iter().map(|find| &*find.answer.word).collect::<Vec<_>>());
        let mut ranked = Vec::new();
        for (find, answer) in finds.iter().zip(&everywhere.answers) {
            let places = answer.matches.iter().chain(&find.answer.matches);
            ranked.extend(places.map(|place| (self.rank(find, place), *find, place)).min_by_key(|(rank, ..)| *rank));
        }
        ranked.sort_by_key(|(rank, ..)| *rank);
        let likeliest = ranked.first().map(|(_, find, _)| FOLDING.key(&find.answer.word).into_owned());
        let grid = self.solver.board.grid;
        let matches: Vec<Match> = ranked.into_iter().map(|(_, _, place)| place.clone().with_reading(grid)).collect();

        self.taken_words.extend(likeliest);
        self.taken_cells.extend(matches.iter().take(1).flat_map(Match::cells));
        let reason = matches
            .is_empty()
            .then(|| "no word of the built-in English list fits; `find --pattern` takes any letters".into());
        Answer { is_suggestion: true, reason, ..Answer::new(entry, matches) }
    }

    fn rank(&self, find: &Find, place: &Match) -> Rank {
        let is_in_longer = |at: &Position| self.longest.get(at).is_some_and(|&letters| letters > find.letters);
        Rank {
            is_taken: self.taken_words.contains(&*FOLDING.key(&find.answer.word)),
            has_no_cell_of_its_own: place.cells().all(|at| self.taken_cells.contains(&at) || is_in_longer(&at)),
            rarity: find.rarity,
            cells_taken: place.cells().filter(|at| self.taken_cells.contains(at)).count(),
        }
    }
}

/// What speaks against a word being the one meant, the weightiest first. The least is the likeliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_taken: bool,
    has_no_cell_of_its_own: bool,
    rarity: u8,
    cells_taken: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_and_lengths_are_read() {
        let shape = |entry| {
            let letters = Clue::parse(entry)?.letters;
            Some(letters.iter().map(|letter| letter.as_deref().unwrap_or("?")).collect::<String>())
        };
        for entry in ["A___E", "A _ _ _ E", "A fruit: A___E", "A red fruit a _ _ _ e", "A _ _ _ E (5)", "A_ __E"] {
            assert_eq!(shape(entry).as_deref(), Some("a???e"), "{entry}");
        }
        for entry in
            ["Red fruit (5)", "Pomme (2,3) x (5 letters)", "An ___ a day (2-3)", "Fruit: _ _ _ _ _", "Pome (5)"]
        {
            assert_eq!(shape(entry).as_deref(), Some("?????"), "{entry}");
        }
        for entry in ["APPLE", "CAT (3)", "X-RAY (4)", "Name: ______", "Date ____", "_____", "(5)", "War (1914)", "_"] {
            assert_eq!(shape(entry), None, "{entry}");
        }
    }

    fn suggested(rows: &[&str], entries: &[&str]) -> Vec<Vec<String>> {
        let answers = answers(&Grid::of(rows), &Rules::lines().case_insensitive(true), entries);
        let readings = |answer: &Answer| answer.matches.iter().filter_map(Match::reads).map(String::from).collect();
        (0..entries.len()).filter_map(|number| answers.get(&number)).map(readings).collect()
    }

    #[test]
    fn listed_words_and_parts_of_longer_ones_come_last() {
        let rows = ["HORSE..", ".......", "HOUSES.", ".......", "HORDE.."];
        assert_eq!(suggested(&rows, &["horse", "HO__E"]), [["HORDE", "HOUSE", "HORSE"]]);
    }

    #[test]
    fn clues_of_one_length_get_different_words_first() {
        let firsts = suggested(&["HORSE", ".....", "ZEBRA"], &["An animal (5)", "H____"]);
        assert_eq!(firsts, [&["ZEBRA", "HORSE"][..], &["HORSE"]]);
    }

    #[test]
    fn a_phrase_that_is_there_is_no_clue() {
        let answers = answers(&Grid::of(&["ICECREAM"]), &Rules::lines(), &["ICE CREAM (3,5)"]);
        assert_eq!((answers[&0].is_suggestion, answers[&0].spelling.as_deref()), (false, Some("ICECREAM")));
    }
}
