use kurbo::{Point, Rect, Shape};

use super::scene::{Item, Page, Scene, Text};
use super::*;
use crate::review::{Fault, Finding, Summary};
use crate::{Answer, Direction, Grid, Match, Position, Status};

fn puzzle(rows: &[impl AsRef<str>], title: &str) -> Puzzle {
    Puzzle { title: Some(title.into()), ..Puzzle::new(Grid::of(rows), Vec::new()) }
}

fn filler(rows: usize, columns: usize) -> Puzzle {
    puzzle(&vec!["W".repeat(columns); rows], "Filler")
}

fn line(puzzle: &Puzzle, row: usize, column: usize, direction: Direction, cells: usize) -> Match {
    Match::line(puzzle.grid.size(), Position::new(row, column), direction, cells)
}

fn sheet<'a>(puzzle: &'a Puzzle, solution: Option<&'a Solution>) -> Sheet<'a> {
    Sheet { puzzle, solution, message: None, number: None }
}

fn on(paper: Paper) -> PageSetup {
    PageSetup { paper, per_page: 1, first_page: None }
}

fn pdf(sheets: &[Sheet], paper: Paper) -> Result<Vec<u8>, Error> {
    Document::of_sheets(sheets, &on(paper))?.pdf()
}

fn svg(sheets: &[Sheet], paper: Paper) -> Result<Vec<u8>, Error> {
    Ok(Document::of_sheets(sheets, &on(paper))?.svg())
}

fn key(puzzle: &Puzzle, answers: Vec<Answer>) -> Scene {
    layout::scene(&[sheet(puzzle, Some(&Solution { answers }))], &on(Paper::A4)).unwrap()
}

fn texts(page: &Page) -> impl Iterator<Item = &Text> {
    page.items.iter().flat_map(|item| match item {
        Item::Text(text) | Item::Remark(text) => std::slice::from_ref(text),
        Item::Labelled { texts, .. } => texts,
        _ => &[],
    })
}

fn strings(scene: &Scene) -> Vec<&str> {
    scene.pages.iter().flat_map(texts).map(|text| text.text.as_str()).collect()
}

fn extent(Text { text, origin, style }: &Text) -> Rect {
    Rect::from_points(*origin, *origin + (style.width(text), -style.size * font::CAP_HEIGHT))
}

fn assert_tidy(scene: &Scene) {
    for page in &scene.pages {
        let boxes: Vec<Rect> = texts(page).map(extent).collect();
        for (index, (text, area)) in texts(page).zip(&boxes).enumerate() {
            assert!(page.size.to_rect().inset(-39.0).contains_rect(*area), "{:?} is in the margin", text.text);
            assert!(!boxes[..index].iter().any(|other| other.overlaps(*area)), "{:?} overlaps other text", text.text);
        }
    }
}

/// The tiles that lie on shading, in reading order.
fn shaded(scene: &Scene) -> String {
    let items = &scene.pages[0].items;
    let covers =
        |point: Point| items.iter().any(|item| matches!(item, Item::Fill { path, .. } if path.contains(point)));
    let tiles = items.iter().flat_map(|item| if let Item::Labelled { texts, .. } = item { &texts[..] } else { &[] });
    tiles.filter(|tile| covers(extent(tile).center())).map(|tile| tile.text.as_str()).collect()
}

#[test]
fn marks_cover_their_cells_and_no_others() {
    let puzzle = puzzle(&["ABCDE", "FGHIJ", "KLMNO", "PQRST"], "Marks");
    let path = |moves: &[Direction]| Match::path(puzzle.grid.size(), Position::new(0, 0), moves.iter().copied());
    for (found, cells) in [
        (line(&puzzle, 3, 0, Direction::NE, 3), "HLP"),
        (line(&puzzle, 1, 1, Direction::E, 1), "G"),
        (line(&puzzle, 1, 3, Direction::E, 3), "FIJ"),
        (line(&puzzle, 2, 4, Direction::SE, 3), "BOP"),
        (path(&[Direction::SE, Direction::E, Direction::W, Direction::S]), "AGHL"),
        (path(&[Direction::W, Direction::N]), "AET"),
    ] {
        assert_eq!(shaded(&key(&puzzle, vec![Answer::new("word", vec![found])])), cells);
    }
}

#[test]
fn the_list_gives_places_and_says_what_is_missing() {
    let puzzle = puzzle(&["CAT", "XYZ"], "Pets");
    let undecided = Answer { status: Status::Undecided, ..Answer::new("emu", Vec::new()) };
    let cat = Answer::new("tac", vec![line(&puzzle, 0, 2, Direction::W, 3)]);
    let scene = key(&puzzle, vec![cat, Answer::new("dog", Vec::new()), undecided]);
    assert!(strings(&scene).contains(&"Answer key · 1 of 3 found"));
    assert!(strings(&scene).ends_with(&["tac", "(1, 3) ←", "dog", "✗ not found", "emu", "? undecided"]));
}

#[test]
fn a_long_list_goes_on_over_further_pages() {
    let puzzle = filler(20, 20);
    let words: Vec<String> = (0..1000).map(|number| format!("word{number}")).collect();
    let answer = |word: &String| Answer::new(word, vec![line(&puzzle, 0, 0, Direction::E, 4)]);
    let scene = key(&puzzle, words.iter().map(answer).collect());
    assert!(scene.pages.len() > 2);
    assert_eq!(strings(&scene).into_iter().filter(|text| text.starts_with("word")).collect::<Vec<_>>(), words);
    assert!(strings(&scene)[1].contains("2 of 1000 matches drawn"));
    assert_tidy(&scene);
}

#[test]
fn long_titles_words_and_lists_of_places_stay_on_the_page() {
    let puzzle = Puzzle { title: Some("Very long title ".repeat(40)), ..filler(10, 10) };
    let everywhere = puzzle.grid.size().positions().map(|at| line(&puzzle, at.row, at.column, Direction::E, 1));
    let scene = key(&puzzle, vec![Answer::new("w", everywhere.collect()), Answer::new(&"q".repeat(9000), Vec::new())]);
    assert_tidy(&scene);
    let text = strings(&scene).concat();
    assert_eq!(text.matches('q').count(), 9000);
    assert!(text.contains("(6, 10)") && text.contains("+40 more") && text.contains('…'));
}

#[test]
fn large_grids_fit_one_page_or_are_refused() {
    for (rows, columns) in [(1, 1), (50, 50), (100, 3), (3, 110)] {
        let puzzle = Puzzle { words: vec!["aardvark".into(); 30], ..filler(rows, columns) };
        for paper in [Paper::A4, Paper::LETTER] {
            let scene = layout::scene(&[sheet(&puzzle, None)], &on(paper)).unwrap();
            assert_eq!(texts(&scene.pages[0]).filter(|text| text.text == "W").count(), rows * columns);
            assert!(scene.pages.len() == 1 || rows > 50);
            assert_tidy(&scene);
        }
    }
    let error = svg(&[sheet(&filler(200, 200), None)], Paper::A4).unwrap_err();
    assert!(error.to_string().contains("200 rows and 200 columns is too large to print"), "{error}");
}

#[test]
fn a_letter_without_a_glyph_is_an_error_in_pdf_and_inked_text_in_svg() {
    let puzzle = puzzle(&["猫Ж", "ΩÉ"], "Mixed");
    let sheets = [sheet(&puzzle, None)];
    assert!(pdf(&sheets, Paper::A4).unwrap_err().to_string().contains("猫 (U+732B)"));
    let svg = String::from_utf8(svg(&sheets, Paper::A4).unwrap()).unwrap();
    assert!(svg.contains("fill=\"#000000\">猫</text>"));
    assert!(["Ж", "Ω", "É"].iter().all(|letter| svg.contains(&format!("fill-opacity=\"0\">{letter}</text>"))));
}

#[test]
fn markup_and_control_characters_stay_text() {
    let puzzle = puzzle(&["<&"], "</text><script>\u{1b}");
    let sheets = [sheet(&puzzle, None)];
    let svg = String::from_utf8(svg(&sheets, Paper::A4).unwrap()).unwrap();
    assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;\u{fffd}</text>") && svg.contains(">&amp;</text>"));
    assert!(!svg.contains("<script") && !svg.contains('\u{1b}'));
}

#[test]
fn the_same_sheets_give_the_same_bytes() {
    let puzzle = puzzle(&["Qu I", "Ж ."], "Twice");
    let path = Match::path(puzzle.grid.size(), Position::new(0, 0), [Direction::E, Direction::SW, Direction::N]);
    let solution = Solution { answers: vec![Answer::new("quiжqu", vec![path])] };
    let sheets = [sheet(&puzzle, Some(&solution)); 2];
    for write in [pdf, svg] {
        assert_eq!(write(&sheets, Paper::LETTER).unwrap(), write(&sheets, Paper::LETTER).unwrap());
    }
}

#[test]
fn paper_is_named_or_measured() {
    let size = |text: &str| text.parse::<Paper>().map(|paper| (paper.size.width.round(), paper.size.height.round()));
    assert_eq!(size("Letter"), Ok((612.0, 792.0)));
    assert_eq!(size("6x9in"), Ok((432.0, 648.0)));
    assert_eq!(size("8.5in x 5.5in"), Ok((612.0, 396.0)));
    assert!(["148x210mm", "14.8×21cm", "a5"].iter().all(|text| size(text) == Ok((420.0, 595.0))));
    assert!(
        ["6x9", "6in", "1x9in", "6x900in", "nanx9in", "-6x9in", "6mmx9in", ""].iter().all(|text| size(text).is_err())
    );
}

#[test]
fn sheets_that_share_pages_are_whole_and_keep_apart() {
    let words: Vec<String> = (10..18).map(|number| format!("word{number}")).collect();
    let puzzle = Puzzle { title: None, words, message_blanks: vec![4, 4], ..filler(10, 10) };
    let solution = Solution { answers: vec![Answer::new("www", vec![line(&puzzle, 0, 0, Direction::E, 3)])] };
    let message = Message::Words("WELL DONE".into());
    let key = Sheet { message: Some(&message), ..sheet(&puzzle, Some(&solution)) };
    for (paper, per_page, pages) in [("a4", 2, 4), ("6x9in", 4, 2), ("letter", 6, 2), ("11x8.5in", 6, 2)] {
        for (sheet, caption) in [(sheet(&puzzle, None), "word17"), (key, "Hidden message: WELL DONE")] {
            let sheets: Vec<Sheet> = (1..=7).map(|number| Sheet { number: Some(number), ..sheet }).collect();
            let setup = PageSetup { paper: paper.parse().unwrap(), per_page, first_page: Some(41) };
            let scene = layout::scene(&sheets, &setup).unwrap();
            assert_tidy(&scene);
            let count = |text: &str| strings(&scene).into_iter().filter(|other| *other == text).count();
            assert_eq!((scene.pages.len(), count("W"), count(caption), count("Puzzle 7")), (pages, 700, 7, 1));
            assert_eq!(texts(&scene.pages[1]).last().unwrap().text, "42");
        }
    }
}

#[test]
fn a_sheet_that_shares_a_page_is_refused_rather_than_cut_and_names_absent_words() {
    let setup = PageSetup { per_page: 6, ..on(Paper::A4) };
    let puzzle = Puzzle { words: vec!["aardvark".into(); 200], ..filler(10, 10) };
    let error = layout::scene(&[sheet(&puzzle, None)], &setup).err().unwrap();
    assert!(error.to_string().contains("no room for its grid and its list"), "{error}");
    let solution = Solution { answers: vec![Answer::new("emu", Vec::new())] };
    assert!(strings(&layout::scene(&[sheet(&puzzle, Some(&solution))], &setup).unwrap()).contains(&"✗ not found: emu"));
}

#[test]
fn paths_that_share_a_cell_look_different() {
    let size = filler(4, 4).grid.size();
    let path = |row, column, step| Match::path(size, Position::new(row, column), [step; 2]);
    let paths =
        [path(0, 0, Direction::E), path(3, 0, Direction::E), path(0, 2, Direction::S), path(0, 0, Direction::SE)];
    let [first, apart, second, third] = arrows::looks(&paths.each_ref())[..] else { panic!() };
    assert!(first == apart && first != second && first != third && second != third);
}

#[test]
fn matches_that_were_not_kept_are_still_counted() {
    let puzzle = filler(3, 3);
    let scene =
        key(&puzzle, vec![Answer { omitted: 5000, ..Answer::new("w", vec![line(&puzzle, 0, 0, Direction::E, 1)]) }]);
    let text = strings(&scene).join(" ");
    assert!(text.contains("1 of 5001 matches drawn") && text.contains("+5000 more"), "{text}");
}

#[test]
fn a_report_has_the_summary_first_and_then_each_finding_on_its_grid() {
    let puzzle = puzzle(&["ABCDE", "FGHIJ", "KLMNO"], "Pets");
    let findings = vec![
        Finding::new("emu", Fault::ListedTwice { times: 2 }, Vec::new()),
        Finding::new("ghi", Fault::Avoided, vec![line(&puzzle, 1, 1, Direction::E, 3)]),
    ];
    let puzzles = [FaultyPuzzle { place: "page 3".into(), puzzle, findings }];
    let summary = Summary { puzzles: 9, checked: 9, faulty: 1, kinds: [("avoided", 1)].into(), ..Summary::default() };
    let report = Report { subject: "猫.pdf", summary: &summary, notes: &[], puzzles: &puzzles };
    let document = Document::of_report(&report, &on(Paper::A4));
    assert!(document.pdf().is_ok(), "a file's name need not be printable");

    let mut scene = document.0;
    let text = strings(&scene);
    assert_eq!(
        text[2..6],
        ["9 puzzles.", "1 finding in 1 puzzle: 1 avoided.", "Findings", "page 3: Pets – listed-twice emu, avoided ghi"]
    );
    assert!(text.windows(3).any(|run| run[..2] == ["2", "avoided"] && run[2].starts_with("ghi turns up at (2, 2)")));
    assert_tidy(&scene);
    scene.pages.remove(0);
    assert_eq!(shaded(&scene), "GHI");
}
