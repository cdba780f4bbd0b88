//! Which puzzles a key's heading names: by title, by number or by page.
//!
//! No word for "solution" or "puzzle" needs to be known. What most headings or most titles have in common is
//! boilerplate, and the rest is the name.

use std::collections::{BTreeSet, HashMap};

use super::{BookKey, BookPuzzle};
use crate::fold::Folding;

/// A word or number in more titles than this names none of them.
const MOST_NAMESAKES: usize = 32;
/// A number after one of these is a page's.
const PAGE_WORDS: [&str; 12] =
    ["p", "pg", "page", "pag", "pagina", "seite", "sida", "side", "sivu", "strona", "blz", "стр"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Token {
    Number(i64),
    Word(String),
}

/// A title or a heading, taken apart.
#[derive(Default)]
struct Label {
    tokens: BTreeSet<Token>,
    /// The tokens that are not boilerplate.
    name: BTreeSet<Token>,
    /// The page that it refers to.
    page: Option<i64>,
}

/// For each key, the puzzles that its heading names: usually one, or none.
///
/// `nearest` has the puzzle that each key is most like, which shows how the book counts. If `is_whole` is false, some
/// puzzle may be missing, so the nth one read need not be the nth.
pub(super) fn named_puzzles(
    puzzles: &[BookPuzzle],
    keys: &[BookKey],
    nearest: &[Option<usize>],
    is_whole: bool,
) -> Vec<Vec<usize>> {
    let titles = Titles::new(puzzles);
    let named_by = |headings: Vec<Label>| named_by(&headings, puzzles, &titles, nearest, is_whole);
    let naming = |named: &[Vec<usize>]| named.iter().filter(|puzzles| !puzzles.is_empty()).count();
    let agreeing = |named: &[Vec<usize>]| {
        named.iter().zip(nearest).filter(|(puzzles, nearest)| nearest.is_some_and(|it| puzzles.contains(&it))).count()
    };
    let mut best = named_by(labels(keys.iter().map(|key| key.heading)));
    // A book may name its keys in another line, if that names more of them, and most of those rightly.
    for line in 0..keys.first().map_or(0, |key| key.other_headings.len()) {
        let other = named_by(labels(keys.iter().map(|key| key.other_headings[line].as_deref())));
        let names_more = naming(&other) + agreeing(&other) > naming(&best) + agreeing(&best);
        if names_more && 2 * agreeing(&other) > naming(&other) {
            best = other;
        }
    }
    best
}

fn named_by(
    headings: &[Label],
    puzzles: &[BookPuzzle],
    titles: &Titles,
    nearest: &[Option<usize>],
    is_whole: bool,
) -> Vec<Vec<usize>> {
    let ordinals = (is_whole && !titles.are_numbered).then(|| Numbering::of_puzzles(puzzles, headings, nearest));
    let pages = Numbering::of_pages(puzzles, headings, nearest);
    let named = |heading: &Label| {
        let by_title = Some(titles.named_by(heading)).filter(|named| !named.is_empty());
        let by_page = || pages.get(heading.page?);
        let by_ordinal = || ordinals.as_ref()?.get(heading.only_number()?);
        by_title.or_else(by_page).or_else(by_ordinal).unwrap_or_default()
    };
    headings.iter().map(named).collect()
}

impl Label {
    fn new(text: &str) -> Self {
        let mut label = Self::default();
        let mut follows_page_word = false;
        for token in tokens(text) {
            match &token {
                Token::Number(page) if follows_page_word => label.page = Some(*page),
                _ => _ = label.tokens.insert(token.clone()),
            }
            follows_page_word = matches!(&token, Token::Word(word) if PAGE_WORDS.contains(&word.as_str()));
        }
        label
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        self.name.iter().filter_map(|token| if let Token::Number(number) = token { Some(*number) } else { None })
    }

    fn words(&self) -> impl Iterator<Item = &Token> {
        self.name.iter().filter(|token| matches!(token, Token::Word(_)))
    }

    fn only_number(&self) -> Option<i64> {
        self.numbers().next().filter(|_| self.numbers().count() == 1)
    }
}

/// The runs of letters and of digits, whatever their case and accents.
fn tokens(text: &str) -> Vec<Token> {
    let characters: Vec<char> = Folding { case: true, accents: true }.key(text).chars().collect();
    let class = |character: &char| (character.is_ascii_digit(), character.is_alphanumeric());
    let runs = characters.chunk_by(|a, b| class(a) == class(b)).filter(|run| run[0].is_alphanumeric());
    runs.map(String::from_iter).map(|run| run.parse().map_or(Token::Word(run), Token::Number)).collect()
}

/// Takes apart all the titles, or all the headings.
fn labels<'a>(texts: impl Iterator<Item = Option<&'a str>>) -> Vec<Label> {
    let mut labels: Vec<Label> = texts.map(|text| text.map(Label::new).unwrap_or_default()).collect();
    let mut counts: HashMap<Token, usize> = HashMap::new();
    for token in labels.iter().flat_map(|label| &label.tokens) {
        *counts.entry(token.clone()).or_default() += 1;
    }
    let written = labels.iter().filter(|label| !label.tokens.is_empty()).count();
    let is_boilerplate = |token: &Token| {
        // A number that comes twice is more likely a slip.
        let fewest = if matches!(token, Token::Number(_)) { 3 } else { 2 };
        counts[token] >= fewest && 2 * counts[token] > written
    };
    for label in &mut labels {
        label.name = label.tokens.iter().filter(|token| !is_boilerplate(token)).cloned().collect();
    }
    labels
}

struct Titles {
    labels: Vec<Label>,
    /// The puzzles whose titles have each token.
    holders: HashMap<Token, Vec<usize>>,
    /// Whether most have a number, which is then the puzzle's own, unlike that of "Top 10 Cars".
    are_numbered: bool,
}

impl Titles {
    fn new(puzzles: &[BookPuzzle]) -> Self {
        let labels = labels(puzzles.iter().map(|entry| entry.puzzle.title.as_deref()));
        let mut holders: HashMap<Token, Vec<usize>> = HashMap::new();
        for (puzzle, label) in labels.iter().enumerate() {
            label.tokens.iter().for_each(|token| holders.entry(token.clone()).or_default().push(puzzle));
        }
        let are_numbered = 2 * labels.iter().filter(|label| label.numbers().next().is_some()).count() > labels.len();
        Self { labels, holders, are_numbered }
    }

    /// The puzzles whose titles fit the heading best.
    fn named_by(&self, heading: &Label) -> Vec<usize> {
        let holders = heading.name.iter().filter_map(|token| self.holders.get(token));
        let candidates: BTreeSet<usize> =
            holders.filter(|holders| holders.len() <= MOST_NAMESAKES).flatten().copied().collect();
        let fit = |puzzle: usize| self.fit(&self.labels[puzzle], heading);
        let Some(best) = candidates.iter().filter_map(|&puzzle| fit(puzzle)).max() else { return Vec::new() };
        candidates.into_iter().filter(|&puzzle| fit(puzzle) == Some(best)).collect()
    }

    /// If the heading can mean the title: how many tokens they share, and whether their names have the same words.
    fn fit(&self, title: &Label, heading: &Label) -> Option<(usize, bool)> {
        let shared: Vec<&Token> = title.tokens.intersection(&heading.tokens).collect();
        let shares_a_word = shared.iter().any(|token| matches!(token, Token::Word(_)));
        let has_whole_title = !title.name.is_empty() && title.name.is_subset(&heading.tokens);
        let is_part_of_title = heading.name.is_subset(&title.tokens);
        let by_words = shares_a_word && (has_whole_title || is_part_of_title);
        let has_numbers = heading.numbers().next().is_some();
        let by_number = has_numbers && heading.numbers().all(|number| title.tokens.contains(&Token::Number(number)));
        (by_words || (by_number && self.are_numbered)).then_some((shared.len(), title.words().eq(heading.words())))
    }
}

/// The puzzles that each number stands for.
#[derive(Default)]
struct Numbering(HashMap<i64, Vec<usize>>);

impl Numbering {
    /// The puzzles in order: through the book, and also within each file if the keys' numbers start again.
    fn of_puzzles(puzzles: &[BookPuzzle], headings: &[Label], nearest: &[Option<usize>]) -> Self {
        let numbers: Vec<i64> = headings.iter().filter_map(Label::only_number).collect();
        let mut numbering = Self::default();
        // Numbers past the last puzzle are those of a later volume, or no ordinals at all.
        let first = if numbers.iter().all(|&number| number <= puzzles.len() as i64) {
            Some(1)
        } else {
            let pairs = headings.iter().zip(nearest);
            majority(pairs.filter_map(|(heading, &puzzle)| Some(heading.only_number()? - puzzle? as i64)))
        };
        if let Some(first) = first {
            (0..puzzles.len()).for_each(|puzzle| numbering.add(first.saturating_add(puzzle as i64), puzzle));
        }
        if numbers.iter().collect::<BTreeSet<_>>().len() < numbers.len() {
            let mut nth = 0;
            for (puzzle, entry) in puzzles.iter().enumerate() {
                nth = if puzzle > 0 && puzzles[puzzle - 1].file == entry.file { nth + 1 } else { 1 };
                numbering.add(nth, puzzle);
            }
        }
        numbering
    }

    /// The puzzles by their printed page numbers, which may start some pages into the file.
    fn of_pages(puzzles: &[BookPuzzle], headings: &[Label], nearest: &[Option<usize>]) -> Self {
        let page_of = |puzzle: usize| Some(puzzles[puzzle].puzzle.page? as i64);
        let pairs = headings.iter().zip(nearest);
        let lead = majority(pairs.filter_map(|(heading, &puzzle)| Some(heading.page? - page_of(puzzle?)?)));
        let mut numbering = Self::default();
        if let Some(lead) = lead.filter(|_| puzzles.iter().all(|entry| entry.file == puzzles[0].file)) {
            for (puzzle, page) in (0..puzzles.len()).filter_map(|puzzle| Some((puzzle, page_of(puzzle)?))) {
                numbering.add(page.saturating_add(lead), puzzle);
            }
        }
        numbering
    }

    fn add(&mut self, number: i64, puzzle: usize) {
        self.0.entry(number).or_default().push(puzzle);
    }

    fn get(&self, number: i64) -> Option<Vec<usize>> {
        self.0.get(&number).filter(|puzzles| puzzles.len() <= MOST_NAMESAKES).cloned()
    }
}

/// The value that more than half of them have.
fn majority(values: impl Iterator<Item = i64>) -> Option<i64> {
    let mut values: Vec<i64> = values.collect();
    values.sort_unstable();
    values.chunk_by(i64::eq).find(|same| 2 * same.len() > values.len()).map(|same| same[0])
}
