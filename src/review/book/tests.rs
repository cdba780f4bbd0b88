//! Books of random puzzles, with faults planted in them.

use fastrand::Rng;

use super::*;
use crate::review::{KeyFlaw, Proofreader};

const SIDE: usize = 10;
/// Every puzzle has these words, each in a row of its own, so that only the grids tell them apart.
const WORDS: [&str; 4] = ["OTTER", "HERON", "BADGER", "TROUT"];

type Rows = Vec<Vec<char>>;

#[derive(Clone)]
struct Sheet {
    heading: Option<String>,
    rows: Rows,
    /// The cells of each word.
    marks: Vec<Vec<Position>>,
    file: usize,
}

struct Draft {
    puzzles: Vec<Sheet>,
    keys: Vec<Sheet>,
}

fn random_sheet(rng: &mut Rng) -> Sheet {
    let mut rows: Rows = (0..SIDE).map(|_| (0..SIDE).map(|_| rng.uppercase()).collect()).collect();
    let mut free_rows: Vec<usize> = (1..SIDE - 1).collect();
    rng.shuffle(&mut free_rows);
    let mut marks = Vec::new();
    for (word, row) in WORDS.into_iter().zip(free_rows) {
        let start = rng.usize(1..SIDE - word.len());
        rows[row].splice(start..start + word.len(), word.chars());
        marks.push((start..start + word.len()).map(|column| Position::new(row, column)).collect());
    }
    Sheet { heading: None, rows, marks, file: 0 }
}

fn grid(rows: &Rows) -> Grid {
    Grid::of(&rows.iter().map(String::from_iter).collect::<Vec<_>>())
}

impl Sheet {
    /// Leaves only the marked letters, and the rows and columns from the first of them to the last.
    fn show_only_answers(&mut self) {
        let cells = std::mem::take(&mut self.marks).concat();
        let span = |along: fn(&Position) -> usize| {
            cells.iter().map(along).min().unwrap()..=cells.iter().map(along).max().unwrap()
        };
        let letter = |row: usize, column: usize| {
            if cells.contains(&Position::new(row, column)) { self.rows[row][column] } else { '.' }
        };
        self.rows =
            span(|at| at.row).map(|row| span(|at| at.column).map(|column| letter(row, column)).collect()).collect();
    }
}

impl Draft {
    /// A sound book. In the patterns for titles and headings, `#` stands for the number and `@` for a name.
    fn new(count: usize, title: &str, heading: &str) -> Self {
        const NAMES: [&str; 6] = ["Animals", "Farm Animals", "Key West", "Top 3 Cars", "Fruit", "Café"];
        let mut rng = Rng::with_seed(count as u64);
        let sheets: Vec<Sheet> = (0..count).map(|_| random_sheet(&mut rng)).collect();
        let headed = |pattern: &str| {
            let text = |index: usize| pattern.replace('#', &(index + 1).to_string()).replace('@', NAMES[index % 6]);
            let sheet =
                |index| Sheet { heading: (!pattern.is_empty()).then(|| text(index)), ..Sheet::clone(&sheets[index]) };
            (0..count).map(sheet).collect()
        };
        Self { puzzles: headed(title), keys: headed(heading) }
    }

    fn numbered() -> Self {
        Self::new(6, "Puzzle #", "Solution #")
    }

    /// Swaps two keys, and leaves their headings.
    fn swap_keys(&mut self, first: usize, second: usize) {
        let headings = (self.keys[first].heading.take(), self.keys[second].heading.take());
        self.keys.swap(first, second);
        (self.keys[first].heading, self.keys[second].heading) = headings;
    }

    /// The nth puzzle is on page n + 2.
    fn puzzles(&self) -> Vec<Puzzle> {
        let puzzle = |(sheet, page): (&Sheet, usize)| Puzzle {
            title: sheet.heading.clone(),
            page: Some(page),
            ..Puzzle::new(grid(&sheet.rows), WORDS.map(String::from).into())
        };
        self.puzzles.iter().zip(3..).map(puzzle).collect()
    }

    fn compare(&self) -> Comparison {
        let puzzles = self.puzzles();
        let proofreader = Proofreader::new(&Rules::lines());
        let solutions: Vec<Solution> = puzzles.iter().map(|puzzle| proofreader.check(puzzle).solution).collect();
        let entry = |index: usize| BookPuzzle {
            puzzle: &puzzles[index],
            solution: &solutions[index],
            file: self.puzzles[index].file,
            place: format!("puzzle {}", index + 1),
        };
        let drawn: Vec<(Grid, Vec<Position>)> =
            self.keys.iter().map(|key| (grid(&key.rows), key.marks.concat())).collect();
        let key = |index: usize| BookKey {
            grid: &drawn[index].0,
            other_headings: &[None, None],
            heading: self.keys[index].heading.as_deref(),
            marked: &drawn[index].1,
            page: None,
            place: format!("key {}", index + 1),
        };
        compare(&Vec::from_iter((0..puzzles.len()).map(entry)), &Vec::from_iter((0..drawn.len()).map(key)), true)
    }

    /// Each as the puzzle's number, the kind and the word.
    fn findings(&self) -> Vec<String> {
        let mut all = Vec::new();
        for (verdict, number) in self.compare().verdicts.iter().zip(1..) {
            let named =
                |finding: &Finding| format!("{number} {} {}", finding.kind().name(), finding.word).trim().to_string();
            all.extend(verdict.findings.iter().map(named));
        }
        all
    }

    /// The puzzles of whose keys only the letters were checked.
    fn unmarked(&self) -> Vec<usize> {
        let is_unmarked =
            |verdict: &Verdict| verdict.cautions.iter().any(|caution| matches!(caution, Caution::OnlyLettersChecked));
        self.compare()
            .verdicts
            .iter()
            .zip(1..)
            .filter(|(verdict, _)| is_unmarked(verdict))
            .map(|(_, number)| number)
            .collect()
    }
}

const NONE: [&str; 0] = [];

#[test]
fn a_heading_names_its_puzzle_by_title_number_or_page() {
    for (title, heading) in [
        ("Puzzle #", "Puzzle # - Solution"),
        ("Puzzle #: @", "Solution 0#"),
        ("Puzzle #: @", "Answer key: @"),
        ("#. @", "#"),
        ("@", "@ SOLUTION"),
        ("@", "Solution #"),
        ("@", "#. @"),
        ("", "Lösung Nr. #"),
        ("Word search", "Word search #, solved"),
        ("Volume 12, puzzle #", "Key #"),
        ("Puzzle #", "Page #"),
        ("@", "Solution 5#"),
    ] {
        let mut draft = Draft::new(6, title, heading);
        assert_eq!(draft.findings(), NONE, "{title}, {heading}");
        draft.swap_keys(0, 1);
        assert_eq!(draft.findings(), ["1 wrong-key", "2 wrong-key"], "{title}, {heading}");
    }
}

#[test]
fn keys_that_are_all_one_place_out_are_all_wrong() {
    for title in ["Puzzle #", "@"] {
        let mut draft = Draft::new(6, title, "Solution #");
        (0..5).for_each(|key| draft.swap_keys(key, key + 1));
        assert_eq!(draft.findings(), (1..=6).map(|number| format!("{number} wrong-key")).collect::<Vec<_>>());
    }
}

#[test]
fn a_swapped_key_says_whose_it_is() {
    let mut draft = Draft::numbered();
    draft.swap_keys(0, 4);
    let fault = draft.compare().verdicts.remove(0).findings.remove(0).fault;
    let Fault::WrongKey { key, flaw: KeyFlaw::OtherGrid { owner } } = fault else { panic!() };
    assert_eq!((key.place.as_str(), owner.as_deref()), ("key 1", Some("puzzle 5")));
}

#[test]
fn a_key_that_names_no_puzzle_belongs_to_the_one_it_is_most_like() {
    for heading in ["", "Answer key"] {
        for only_answers in [false, true] {
            let mut draft = Draft::new(300, "@", heading);
            draft.keys[7].rows[0][0] = '9';
            draft.keys[7].marks.push(vec![Position::new(0, 0)]);
            draft.keys.remove(199);
            Rng::with_seed(1).shuffle(&mut draft.keys);
            draft.keys.iter_mut().filter(|_| only_answers).for_each(Sheet::show_only_answers);
            assert_eq!(draft.findings(), ["8 wrong-key", "200 no-key"], "{heading}, {only_answers}");
        }
    }
}

#[test]
fn chapters_may_each_count_from_one() {
    for title in ["Puzzle #", ""] {
        let (mut draft, second) = (Draft::new(5, title, "Solution #"), Draft::new(6, title, "Solution #"));
        draft.puzzles.extend(second.puzzles.into_iter().map(|sheet| Sheet { file: 1, ..sheet }));
        draft.keys.extend(second.keys);
        assert_eq!(draft.findings(), NONE);
        draft.swap_keys(6, 7);
        assert_eq!(draft.findings(), ["7 wrong-key", "8 wrong-key"]);
    }
}

#[test]
fn a_wrong_letter_is_placed_in_the_puzzle_though_the_key_is_cropped() {
    let mut draft = Draft::numbered();
    let at = draft.keys[2].marks[0][1];
    draft.keys[2].rows[at.row][at.column] = 'X';
    draft.keys.iter_mut().for_each(Sheet::show_only_answers);
    assert_eq!(draft.findings(), ["3 wrong-key"]);
    let finding = draft.compare().verdicts.remove(2).findings.remove(0);
    let Fault::WrongKey { key, flaw: KeyFlaw::Letters(letters) } = finding.fault else { panic!() };
    assert_eq!((finding.places[0].start(), key.grid.get(at)), (at, Some("X")));
    assert_eq!(letters, [("X".into(), "T".into())]);
}

#[test]
fn a_whole_key_may_lack_no_letter_and_add_no_row() {
    let mut draft = Draft::numbered();
    draft.keys[0].rows[0][0] = '.';
    draft.keys[1].rows.push(vec!['Q'; SIDE]);
    draft.keys[2].rows.pop();
    draft.keys[3].rows.iter_mut().flatten().for_each(char::make_ascii_lowercase);
    assert_eq!(draft.findings(), ["1 wrong-key", "2 wrong-key", "3 wrong-key"]);
}

#[test]
fn a_word_that_a_key_leaves_out_is_named_in_any_style() {
    let filler = |key: &Sheet| {
        let marked = key.marks.concat();
        grid(&key.rows).size().positions().filter(|at| !marked.contains(at)).collect::<Vec<_>>()
    };
    let styles: [&dyn Fn(&mut Sheet); 5] = [
        &|_| {},
        &Sheet::show_only_answers,
        &|key| key.marks = vec![filler(key)],
        &|key| {
            filler(key).iter().for_each(|at| key.rows[at.row][at.column].make_ascii_lowercase());
            key.marks.clear();
        },
        &|key| {
            filler(key).iter().for_each(|at| key.rows[at.row][at.column] = '-');
            key.marks.clear();
        },
    ];
    for (number, style) in styles.into_iter().enumerate() {
        let mut draft = Draft::numbered();
        draft.keys[3].marks.remove(1);
        draft.keys.iter_mut().for_each(style);
        assert_eq!((draft.findings(), draft.unmarked()), (vec!["4 wrong-key HERON".into()], vec![]), "style {number}");
    }
}

#[test]
fn marks_that_are_not_understood_are_a_caution() {
    let mut draft = Draft::numbered();
    draft.keys[0].marks.clear();
    draft.keys[1].marks = vec![grid(&draft.keys[1].rows).size().positions().collect()];
    assert_eq!((draft.findings(), draft.unmarked()), (vec![], vec![1, 2]));

    let mut first_letters = Draft::numbered();
    first_letters.keys.iter_mut().flat_map(|key| &mut key.marks).for_each(|word| word.truncate(1));
    assert_eq!((first_letters.findings(), first_letters.unmarked().len()), (vec![], 6));
}

#[test]
fn marks_that_miss_every_word_are_wrong_where_the_others_are_understood() {
    let mut draft = Draft::numbered();
    draft.keys[0].marks.iter_mut().flatten().for_each(|at| at.column += 1);
    assert_eq!(draft.findings(), WORDS.map(|word| format!("1 wrong-key {word}")));
}

#[test]
fn a_repeated_grid_is_a_duplicate_with_a_key_of_its_own() {
    for heading in ["Solution #", ""] {
        let mut draft = Draft::new(6, "Puzzle #", heading);
        draft.puzzles[4].rows = draft.puzzles[1].rows.clone();
        draft.keys[4] = Sheet { heading: draft.keys[4].heading.clone(), ..draft.keys[1].clone() };
        assert_eq!(draft.findings(), ["5 duplicate"]);
        let verdicts = draft.compare().verdicts;
        assert!(matches!(&verdicts[3].cautions[..], [Caution::SameList { original }] if original == "puzzle 1"));
        assert!(verdicts[0].cautions.is_empty() && verdicts[4].cautions.is_empty());
    }
}

#[test]
fn a_blank_cell_is_a_gap_and_its_key_is_not_wrong() {
    let mut draft = Draft::numbered();
    draft.puzzles[1].rows[0][3] = '.';
    assert_eq!(draft.findings(), ["2 gap"]);
}

#[test]
fn the_holes_of_a_shape_are_no_gaps() {
    let with_holes = |holes: &[(usize, usize)]| {
        let mut rows = vec![vec!['A'; SIDE]; SIDE];
        holes.iter().for_each(|&(row, column)| rows[row][column] = '.');
        gaps::gaps(&grid(&rows)).len()
    };
    assert_eq!(with_holes(&[(2, 3), (2, 4), (7, 1)]), 3);
    assert_eq!(with_holes(&[(0, 0), (0, 9), (9, 0), (9, 9)]), 0);
    assert_eq!(with_holes(&[(8, 9), (9, 8), (9, 9)]), 0);
    assert_eq!(with_holes(&Vec::from_iter((0..12).map(|hole| (hole / 2, hole * 7 % 10)))), 0);
}

#[test]
fn a_key_is_missed_only_where_others_have_one() {
    let mut draft = Draft::numbered();
    draft.keys[2].heading = Some("Solution 2".into());
    assert_eq!(draft.findings(), ["2 wrong-key", "3 no-key"]);
    draft.keys.clear();
    assert_eq!(draft.findings(), NONE);
}

#[test]
fn a_key_without_a_puzzle_is_a_stray() {
    let mut draft = Draft::numbered();
    draft.puzzles.remove(2);
    assert_eq!((draft.findings(), draft.compare().stray_keys), (vec![], vec![2]));
}

#[test]
fn a_repeat_from_another_file_is_a_key_if_it_is_marked_or_headed_or_has_no_list() {
    let puzzles = Draft::numbered().puzzles();
    let without_list = |puzzle: &Puzzle| Puzzle { words: Vec::new(), ..puzzle.clone() };
    let (repeat, other) = (without_list(&puzzles[0]), without_list(&puzzles[5]));
    let plain = |puzzle| Candidate { puzzle, is_marked: false, is_headed_as_key: false };
    let headed = |puzzle| Candidate { is_headed_as_key: true, ..plain(puzzle) };
    let marked = |puzzle| Candidate { is_marked: true, ..plain(puzzle) };
    let first = &puzzles[0];
    let book =
        [marked(first), plain(first), plain(first), headed(first), plain(&repeat), plain(&other), marked(&puzzles[4])];
    assert_eq!(are_keys(&book), [true, false, false, true, true, false, false]);
    assert_eq!(are_keys(&[headed(first), headed(&puzzles[1])]), [false, false]);
}
