//! Reads PDFs with the real binary. Each is written here, in the ways that puzzle makers' programs write them.
#![cfg(feature = "scan")]

use std::process::{Command, Output};

use serde_json::Value;

const PETS: [&str; 8] =
    ["RABBITQW", "XPARROTM", "KZJLVUHO", "IWYGNFOU", "TDQEXBRS", "TMVCZKSE", "EJWKYQEX", "NFUOPIDG"];
/// FERRET is not in the grid: a proof must be told of it all the same.
const PET_LIST: [&str; 7] = ["RABBIT", "PARROT", "FERRET", "KITTEN", "HORSE", "MOUSE", "GECKO"];
const FOOD: [&str; 8] =
    ["ICECREAM", "BQWZXVJE", "RHONEYKL", "EUPFDGTO", "AZXQJWYN", "DPASTAVB", "KMUCHZFI", "WOLIVEQG"];
const FOOD_LIST: [&str; 6] = ["ICE CREAM", "BREAD", "HONEY", "MELON", "PASTA", "OLIVE"];

const SANS: &str = "Helvetica";
const BOLD: &str = "Helvetica-Bold";
const MONO: &str = "Courier";

/// A page's drawing instructions. Positions are in points from the top left corner.
#[derive(Clone, Default)]
struct Page(String);

impl Page {
    fn raw(mut self, instructions: &str) -> Self {
        self.0 += instructions;
        self.0.push('\n');
        self
    }

    fn text(self, font: &str, size: u32, (x, y): (usize, usize), text: &str) -> Self {
        self.raw(&format!("BT /{font} {size} Tf {x} {} Td ({text}) Tj ET", 800 - y))
    }

    fn lines(self, font: &str, (x, y): (usize, usize), lines: &[impl AsRef<str>]) -> Self {
        let line = |page: Self, (at, line): (usize, &str)| page.text(font, 12, (x, y + 16 * at), line);
        lines.iter().map(AsRef::as_ref).enumerate().fold(self, line)
    }

    /// Each cell drawn by itself. A space is left blank.
    fn cells(mut self, (x, y): (usize, usize), rows: &[impl AsRef<str>]) -> Self {
        for (row, line) in rows.iter().enumerate() {
            for (column, cell) in line.as_ref().chars().enumerate().filter(|&(_, cell)| cell != ' ') {
                self = self.text(SANS, 14, (x + 24 * column, y + 24 * row), &cell.to_string());
            }
        }
        self
    }

    fn pets(self) -> Self {
        self.cells((60, 100), &PETS).lines(SANS, (60, 330), &PET_LIST)
    }
}

fn page() -> Page {
    Page::default()
}

fn document(pages: &[Page], trailer: &str) -> Vec<u8> {
    let font = |name| format!("/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>");
    let kids: Vec<String> = (0..pages.len()).map(|index| format!("{} 0 R", 3 + 2 * index)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_string(),
        format!(
            "<< /Type /Pages /Count {} /Kids [{}] /MediaBox [0 0 600 800] /Resources << /Font << {} {} {} >> >> >>",
            pages.len(),
            kids.join(" "),
            font(SANS),
            font(BOLD),
            font(MONO)
        ),
    ];
    for Page(drawing) in pages {
        objects.push(format!("<< /Type /Page /Parent 2 0 R /Contents {} 0 R >>", objects.len() + 2));
        objects.push(format!("<< /Length {} >>\nstream\n{drawing}\nendstream", drawing.len()));
    }
    let (mut file, mut offsets) = (String::from("%PDF-1.4\n"), String::from("0000000000 65535 f \n"));
    for (number, object) in (1..).zip(&objects) {
        offsets += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (count, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {count}\n{offsets}trailer\n<< /Size {count} /Root 1 0 R {trailer} >>\nstartxref\n{start}\n%%EOF\n")
        .into_bytes()
}

fn run(arguments: &[&str], pdf: &[u8]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzle.pdf");
    std::fs::write(&file, pdf).unwrap();
    Command::new(env!("CARGO_BIN_EXE_wordsearch")).args(arguments).arg(file).output().unwrap()
}

/// A puzzle's rows, with dots for holes, and its words.
type Read = (Vec<String>, Vec<String>);

fn puzzle(rows: &[impl AsRef<str>], words: &[&str]) -> Read {
    (rows.iter().map(|row| row.as_ref().replace(' ', ".")).collect(), words.iter().map(|&word| word.into()).collect())
}

fn read_with_warnings(pages: &[Page]) -> (Vec<Read>, String) {
    let output = run(&["solve", "--format", "json"], &document(pages, ""));
    let read = |line: &str| {
        let report: Value = serde_json::from_str(line).unwrap();
        let row = |row: &Value| row.as_array().unwrap().iter().map(|cell| cell.as_str().unwrap_or(".")).collect();
        let word = |entry: &Value| entry["word"].as_str().unwrap().to_string();
        let (rows, words) = (report["grid"].as_array().unwrap(), report["words"].as_array().unwrap());
        (rows.iter().map(row).collect(), words.iter().map(word).collect())
    };
    (String::from_utf8(output.stdout).unwrap().lines().map(read).collect(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
fn assert_reads(pages: &[Page], expected: &[Read]) {
    let (puzzles, warnings) = read_with_warnings(pages);
    assert_eq!(puzzles, expected, "{warnings}");
}

#[track_caller]
fn assert_refused(pdf: &[u8], reason: &str) {
    let output = run(&["show"], pdf);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains(reason) && !message.contains("panicked") && output.stdout.is_empty(), "{message}");
}

fn pets() -> Read {
    puzzle(&PETS, &PET_LIST)
}

fn food() -> Read {
    puzzle(&FOOD, &FOOD_LIST)
}

fn joined(rows: &[&str], separator: &str) -> Vec<String> {
    rows.iter().map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(separator)).collect()
}

#[test]
fn the_list_is_told_from_the_rest_of_a_worksheet() {
    let sheet = page()
        .text(SANS, 10, (60, 20), "Name: __________")
        .text(SANS, 24, (60, 50), "Horse")
        .text(SANS, 12, (60, 72), "Find all the pets that are hiding in the grid.")
        .cells((60, 100), &PETS)
        .lines(SANS, (60, 330), &PET_LIST[..4])
        .lines(SANS, (200, 330), &PET_LIST[4..])
        .text(SANS, 12, (60, 770), "Puzzleworks");
    assert_reads(&[sheet], &[pets()]);
}

#[test]
fn a_column_of_prose_beside_the_list_is_not_on_it() {
    let prose = ["Many families keep a pet at home.", "It needs food, water and a place to", "sleep", "Care for it"];
    assert_reads(&[page().pets().lines(SANS, (260, 330), &prose)], &[pets()]);
}

#[test]
fn rows_may_be_drawn_as_one_string() {
    for (font, separator) in [(MONO, ""), (MONO, " "), (MONO, "|"), (SANS, ""), (SANS, " "), (SANS, ", ")] {
        let sheet = page().lines(font, (60, 100), &joined(&PETS, separator)).lines(font, (60, 260), &PET_LIST);
        assert_reads(&[sheet], &[pets()]);
    }
}

#[test]
fn a_tab_as_narrow_as_a_space_still_parts_two_columns() {
    let sheet = page().cells((60, 100), &PETS).lines(SANS, (60, 330), &["CAT", "DOG", "FERRET"]);
    let sheet = sheet.lines(SANS, (111, 330), &["HORSE", "MOUSE", "GECKO"]);
    assert_reads(&[sheet], &[puzzle(&PETS, &["CAT", "DOG", "FERRET", "HORSE", "MOUSE", "GECKO"])]);
}

#[test]
fn one_tall_row_does_not_split_a_grid() {
    let sheet = page().cells((60, 100), &PETS[..4]).cells((60, 210), &PETS[4..]).lines(SANS, (60, 360), &PET_LIST);
    assert_reads(&[sheet], &[pets()]);
}

#[test]
fn holes_and_tiles_keep_their_places() {
    let rows = ["  BBIT  ", " PARROT ", "KZJ  UHO", "IWY  FOU", "TDQEXBRS", "TMVCZKSE", " JWKYQE ", "  UO ID "];
    let sheet = page().cells((60, 100), &rows).text(SANS, 12, (156, 268), "Qu").lines(SANS, (300, 100), &["PARROT"]);
    let mut expected = puzzle(&rows, &["PARROT"]);
    expected.0[7] = "..UOQuID.".into();
    assert_reads(&[sheet], &[expected]);
}

#[test]
fn labels_and_bullets_are_not_cells() {
    let mut rows = vec![" ABCDEFGH".to_string()];
    rows.extend((1..).zip(PETS).map(|(number, row)| format!("{number}{row}")));
    let bulleted = PET_LIST.map(|word| format!("\\225 {word}"));
    assert_reads(&[page().cells((60, 100), &rows).lines(SANS, (400, 100), &bulleted)], &[pets()]);
    assert_reads(&[page().cells((60, 100), &PETS).lines(SANS, (258, 105), &bulleted)], &[pets()]);
}

#[test]
fn text_drawn_twice_for_bold_counts_once() {
    assert_reads(&[page().pets().raw("1 0 0 1 0.4 0.2 cm").pets()], &[pets()]);
}

#[test]
fn a_turned_page_is_read_upright() {
    for turn in ["0 1 -1 0 800 0 cm", "-1 0 0 -1 600 800 cm"] {
        assert_reads(&[page().raw(turn).pets()], &[pets()]);
    }
}

#[test]
fn text_that_cannot_be_seen_is_left_out() {
    for hiding in ["1 g", "3 Tr", "0 0 1 1 re W n"] {
        assert_reads(&[page().pets().raw(hiding).cells((320, 100), &FOOD)], &[pets()]);
    }
    assert_reads(&[page().raw("0 0 600 800 re f 1 g").pets()], &[pets()]);
}

#[test]
fn each_grid_on_a_page_gets_its_own_list() {
    assert_reads(&[page().pets().cells((320, 100), &FOOD).lines(SANS, (320, 330), &FOOD_LIST)], &[pets(), food()]);
}

#[test]
fn a_list_may_be_on_the_page_before_or_after() {
    let grids = [page().cells((60, 100), &PETS), page().cells((60, 100), &FOOD)];
    let lists = [page().lines(SANS, (60, 100), &PET_LIST), page().lines(SANS, (60, 100), &FOOD_LIST)];
    for (first, second) in [(&grids, &lists), (&lists, &grids)] {
        assert_reads(&[&first[0], &second[0], &first[1], &second[1]].map(Page::clone), &[pets(), food()]);
    }
}

#[test]
fn lists_may_stand_together_before_or_after_all_the_grids() {
    let grids = [page().cells((60, 100), &PETS), page().cells((60, 100), &FOOD)];
    let lists = page().lines(SANS, (60, 100), &PET_LIST).lines(SANS, (300, 100), &FOOD_LIST);
    assert_reads(&[&grids[0], &grids[1], &lists].map(Page::clone), &[pets(), food()]);
    assert_reads(&[&lists, &grids[0], &grids[1]].map(Page::clone), &[pets(), food()]);
}

#[test]
fn a_word_of_the_grid_on_a_page_of_no_puzzle_is_noted() {
    let first = page().cells((60, 100), &PETS).lines(SANS, (60, 330), &["RABBIT", "PARROT", "HORSE"]);
    let (_, warnings) = read_with_warnings(&[first, page().text(SANS, 12, (60, 60), "KITTEN")]);
    assert!(warnings.contains("\"KITTEN\" lies in the grid"), "{warnings}");
}

#[test]
fn a_phrase_that_wraps_in_a_narrow_column_is_joined_or_noted() {
    let with_list = |list: &[&str]| [page().cells((60, 100), &FOOD).lines(SANS, (60, 330), list)];
    let numbered = with_list(&["1. BREAD", "2. ICE", "CREAM", "3. HONEY", "4. PASTA"]);
    assert_reads(&numbered, &[puzzle(&FOOD, &["BREAD", "ICE CREAM", "HONEY", "PASTA"])]);
    let (_, warnings) = read_with_warnings(&with_list(&["BREAD", "ICE", "CREAM", "HONEY", "PASTA"]));
    assert!(warnings.contains("\"ICE CREAM\" is read as separate words"), "{warnings}");
}

#[test]
fn a_bold_heading_amid_the_list_is_no_word() {
    let list = ["RABBIT", "PARROT", "FERRET", "", "KITTEN", "HORSE", "MOUSE", "GECKO"];
    let sheet = page().cells((60, 100), &PETS).lines(SANS, (60, 330), &list);
    assert_reads(&[sheet.clone().text(BOLD, 12, (60, 378), "Furry")], &[pets()]);
    let (read, warnings) = read_with_warnings(&[sheet.text(BOLD, 12, (60, 378), "FURRY")]);
    assert_eq!(read, [pets()]);
    assert!(warnings.contains("\"FURRY\" is not read as a word"), "{warnings}");
}

#[test]
fn an_absent_word_may_end_a_wrapped_list_on_a_line_of_its_own() {
    let lines = ["1. Find these little pets: rabbit, parrot, ferret, kitten, horse, mouse, gecko,", "vaca."];
    let words = ["rabbit", "parrot", "ferret", "kitten", "horse", "mouse", "gecko", "vaca"];
    let (read, _) = read_with_warnings(&[page().cells((60, 100), &PETS).lines(SANS, (60, 50), &lines)]);
    assert_eq!(read, [puzzle(&PETS, &words)]);
}

#[test]
fn a_section_with_no_word_of_the_grid_is_left_out_with_a_note() {
    let sheet = page().pets().text(BOLD, 12, (60, 442), "More to try").lines(SANS, (60, 458), &["PIRATES", "SPACE"]);
    let (read, warnings) = read_with_warnings(&[sheet]);
    assert_eq!(read, [pets()]);
    assert!(warnings.contains("\"PIRATES\" and the rest under its heading"), "{warnings}");
}

#[test]
fn a_justified_paragraph_beside_the_list_is_not_on_it() {
    let lines = ["Most small pets like company", "and should be kept in", "pairs."];
    let sheet = page().pets().raw("6 Tw").lines(SANS, (200, 346), &lines);
    assert_reads(&[sheet], &[pets()]);
}

#[test]
fn two_versions_side_by_side_each_keep_their_copy_of_the_list() {
    let other = ["QGECKOZV", "KITTENWX", "JHORSEYP", "MOUSEVBL", "ZRABBITD", "PARROTCF", "WXNQUYHJ", "LDVFGSKA"];
    let both = page().pets().cells((330, 100), &other).lines(SANS, (330, 330), &PET_LIST);
    assert_reads(&[both], &[pets(), puzzle(&other, &PET_LIST)]);
}

#[test]
fn two_versions_side_by_side_share_a_list_that_runs_under_both() {
    let other = ["QGECKOZV", "KITTENWX", "JHORSEYP", "MOUSEVBL", "ZRABBITD", "PARROTCF", "WXNQUYHJ", "LDVFGSKA"];
    let words = ["RABBIT", "PARROT", "KITTEN", "HORSE", "MOUSE", "GECKO"];
    let grids = page().cells((60, 100), &PETS).cells((330, 100), &other);
    let both = grids.lines(SANS, (150, 330), &words[..3]).lines(SANS, (340, 330), &words[3..]);
    assert_reads(&[both], &[puzzle(&PETS, &words), puzzle(&other, &words)]);
}

#[test]
fn lists_of_one_line_stay_with_their_grids_though_they_share_a_word() {
    let other = ["QBADGERV", "OTTERZWX", "JHORSEYP", "WEASELBK", "ZQXVJKMD", "PLWYUTCF", "WXNQUYHJ", "LDVFGSKA"];
    let lists = [["RABBIT", "PARROT", "KITTEN", "HORSE"], ["BADGER", "OTTER", "WEASEL", "HORSE"]];
    let over =
        |sheet: Page, x, rows, list: &[&str]| sheet.lines(SANS, (x, 70), &[list.join(", ")]).cells((x, 100), rows);
    let both = over(over(page(), 40, &PETS, &lists[0]), 310, &other, &lists[1]);
    assert_reads(&[both], &[puzzle(&PETS, &lists[0]), puzzle(&other, &lists[1])]);
}

#[test]
fn a_bold_row_of_headings_may_have_one_that_lies_in_the_grid() {
    let headings = page().cells((60, 100), &PETS).text(BOLD, 12, (60, 314), "Rot").text(BOLD, 12, (160, 314), "Furry");
    let sheet = headings.lines(SANS, (60, 330), &PET_LIST[..4]).lines(SANS, (160, 330), &PET_LIST[4..]);
    assert_eq!(read_with_warnings(&[sheet]).0, [pets()]);
}

#[test]
fn a_sentence_that_is_cut_at_a_column_keeps_its_first_word() {
    let first_word = page().cells((60, 100), &PETS).text(SANS, 12, (60, 314), "SEEK ");
    let sheet = first_word.text(SANS, 12, (95, 314), "them all before the bell rings.");
    let list = sheet.lines(SANS, (10, 330), &PET_LIST[..4]);
    assert_eq!(read_with_warnings(&[list.lines(SANS, (95, 330), &PET_LIST[4..])]).0, [pets()]);
}

#[test]
fn entries_that_are_spread_evenly_are_no_justified_line() {
    let line =
        "BT /Helvetica 12 Tf 60 470 Td [(BREAD ) -900 (ICE CREAM ) -900 (HONEY ) -900 (SEA SALT ) -900 (OLIVE)] TJ ET";
    let words = ["BREAD", "ICE CREAM", "HONEY", "SEA SALT", "OLIVE"];
    assert_reads(&[page().cells((60, 100), &FOOD).raw(line)], &[puzzle(&FOOD, &words)]);
}

#[test]
fn a_grid_may_run_on_to_the_next_page() {
    let rest = page().cells((60, 50), &PETS[5..]).lines(SANS, (60, 200), &PET_LIST);
    assert_reads(&[page().cells((60, 650), &PETS[..5]), rest], &[pets()]);
}

#[test]
fn answer_keys_at_the_back_are_passed_over() {
    let answers_only = ["RABBIT  ", " PARROTM", "K     HO", "I  G  OU", "T  E  RS", "T  C  SE", "E  K  E ", "N  O    "];
    let dotted = answers_only.map(|row| row.replace(' ', ".").to_lowercase());
    let keys = page().cells((60, 100), &answers_only).cells((320, 100), &FOOD).cells((60, 400), &dotted);
    let places = page().lines(SANS, (60, 100), &["RABBIT \\(1, 1\\) E", "KITTEN \\(3, 1\\) S", "HORSE \\(3, 7\\) S"]);
    let second = page().cells((60, 100), &FOOD).lines(SANS, (60, 330), &FOOD_LIST);
    assert_reads(&[page().pets(), places, second, keys], &[pets(), food()]);
}

#[test]
fn keys_that_end_one_page_and_start_the_next_are_not_joined() {
    let second = page().cells((60, 100), &FOOD).lines(SANS, (60, 330), &FOOD_LIST);
    let keys = [page().cells((60, 680), &PETS[..4]), page().cells((60, 50), &FOOD[..4])];
    assert_reads(&[&[page().pets(), second], &keys[..]].concat(), &[pets(), food()]);
}

#[test]
fn a_page_that_fails_its_checksum_is_read_with_a_warning() {
    use std::io::Write;
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::none());
    packer.write_all(page().pets().0.as_bytes()).unwrap();
    let mut packed = packer.finish().unwrap();
    let wrap = |packed: &[u8]| {
        // Filler that makes room for the packed stream and its filter, so that no offset moves.
        let (filter, filler) = ("/Filter /FlateDecode ", "#".repeat(packed.len() + 21));
        let file = String::from_utf8(document(&[Page(filler.clone())], "")).unwrap();
        let (head, tail) = file.split_once(&format!("/Length {} >>\nstream\n{filler}", filler.len())).unwrap();
        [format!("{head}{filter}/Length {} >>\nstream\n", packed.len()).as_bytes(), packed, tail.as_bytes()].concat()
    };
    assert_eq!(run(&["show"], &wrap(&packed)).stderr, b"");
    let letter = packed.windows(3).position(|text| text == b"(Q)").unwrap() + 1;
    packed[letter] = b'Z';
    assert!(String::from_utf8_lossy(&run(&["show"], &wrap(&packed)).stderr).contains("damaged"));
}

#[test]
fn a_page_that_is_overwritten_with_zeros_is_named() {
    let (puzzles, warnings) = read_with_warnings(&[page().pets(), Page("\0".repeat(100))]);
    assert_eq!(puzzles, [pets()]);
    assert!(warnings.contains("page 2: it is damaged"), "{warnings}");
}

#[test]
fn a_grid_that_differs_in_one_letter_is_another_puzzle() {
    let mut changed = PETS;
    changed[0] = "RABBOTQW";
    let second = page().cells((60, 100), &changed).lines(SANS, (60, 330), &PET_LIST);
    assert_reads(&[page().pets(), second], &[pets(), puzzle(&changed, &PET_LIST)]);
}

#[test]
fn a_page_with_a_spoilt_grid_is_named() {
    for (row, separator) in [(3, " "), (7, " ")] {
        let mut rows = FOOD;
        rows[row] = &FOOD[row][1..];
        let spoilt = page().lines(SANS, (60, 100), &joined(&rows, separator));
        assert_refused(&document(std::slice::from_ref(&spoilt), ""), &format!("page 1: row {} of the grid", row + 1));
        let (puzzles, warnings) = read_with_warnings(&[page().pets(), spoilt]);
        assert_eq!(puzzles, [pets()]);
        assert!(warnings.contains("page 2: row"), "{warnings}");
    }
}

#[test]
fn tables_that_are_not_puzzles_give_no_grid() {
    let sudoku: Vec<String> =
        (0..9).map(|row| (0..9).map(|at| ((row * 4 + at * 2) % 9 + 1).to_string()).collect()).collect();
    for sheet in [
        page(),
        page().cells((60, 100), &sudoku),
        page().cells((60, 100), &["ABCDE"; 12]),
        page().cells((60, 100), &["ABCDEF", "GHIJKL", "MNOPQR", "STUVWX"]),
        page().lines(MONO, (60, 100), &["BREAD", "HONEY", "MELON", "PASTA", "OLIVE", "HORSE"]),
    ] {
        assert_refused(&document(&[sheet], ""), "no grid");
    }
}

#[test]
fn damaged_encrypted_and_overlong_files_are_refused() {
    let sound = document(&[page().pets()], "");
    assert_refused(&sound[..sound.len() / 2], "cut short");
    assert_refused(b"%PDF-1.7\nnonsense\n%%EOF\n", "damaged");
    let key = "00".repeat(32);
    let lock = format!("/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{key}> /U <{key}> >>");
    assert_refused(&document(&[page().pets()], &lock), "encrypted");
    assert_refused(&document(&vec![page(); 1001], ""), "the limit is 1000");
}

#[test]
fn a_pictured_grid_takes_its_list_from_the_text() {
    use hayro::hayro_syntax::Pdf;
    let source = Pdf::new(document(&[page().cells((60, 100), &PETS)], "")).unwrap();
    let on_white =
        hayro::PixmapSettings { x_scale: 2.0, y_scale: 2.0, bg_color: hayro::vello_cpu::color::palette::css::WHITE };
    let pixmap =
        hayro::render(&source.pages()[0], &hayro::RenderCache::new(), &<_>::default(), &<_>::default(), &on_white);
    let grey = |(x, y): (usize, usize)| format!("{:02x}", pixmap.data_as_u8_slice()[4 * (y * 1200 + x)]);
    let pixels: String = (140..580).flat_map(|y| (80..520).map(move |x| (x, y))).map(grey).collect();
    let picture = format!("q 220 0 0 220 60 500 cm BI /W 440 /H 440 /BPC 8 /CS /G /F /AHx ID {pixels}> EI Q");
    assert_reads(&[page().raw(&picture).lines(SANS, (60, 330), &PET_LIST)], &[pets()]);
}

/// Words with an empty line between them, as the paragraphs of a word processor have.
fn spaced_out(sheet: Page, top: usize, words: &[&str]) -> Page {
    (top..).step_by(32).zip(words).fold(sheet, |sheet, (y, word)| sheet.text(SANS, 12, (60, y), word))
}

#[test]
fn a_list_may_run_over_the_page_at_any_word() {
    for on_first in 0..PET_LIST.len() - 1 {
        let first = spaced_out(page().cells((60, 100), &PETS), 770 - 32 * on_first, &PET_LIST[..on_first]);
        let rest = spaced_out(page(), 60, &PET_LIST[on_first..]);
        assert_reads(&[first.clone(), rest.clone()], &[pets()]);
        let next_puzzle = rest.cells((60, 400), &FOOD).lines(SANS, (60, 620), &FOOD_LIST);
        assert_reads(&[first, next_puzzle], &[pets(), food()]);
    }
}

#[test]
fn a_last_word_alone_on_the_next_page_is_read_or_noted() {
    let first = page().cells((60, 100), &PETS).lines(SANS, (60, 700), &["RABBIT", "PARROT", "KITTEN", "HORSE"]);
    let ending_in = |word| [first.clone(), page().text(SANS, 12, (60, 60), word)];
    assert_reads(&ending_in("MOUSE"), &[puzzle(&PETS, &["RABBIT", "PARROT", "KITTEN", "HORSE", "MOUSE"])]);
    let (_, warnings) = read_with_warnings(&ending_in("FERRET"));
    assert!(warnings.contains("\"FERRET\" is not read as a word"), "{warnings}");
}

#[test]
fn other_pages_keep_their_titles_and_exercises() {
    let facing = spaced_out(page().text(SANS, 12, (60, 60), "Small Friends"), 92, &PET_LIST);
    assert_reads(&[facing, page().cells((60, 100), &PETS)], &[pets()]);
    let exercise = spaced_out(page(), 60, &["HORSE", "MOUSE", "PENCIL", "RABBIT"]);
    assert_reads(&[page().pets(), exercise], &[pets()]);
    let (_, warnings) = read_with_warnings(&[page().pets(), page().text(SANS, 12, (60, 60), "DOODLES")]);
    assert!(!warnings.contains("note"), "{warnings}");
}

#[test]
fn a_word_in_smaller_type_amid_the_list_is_noted() {
    let sheet = page().cells((60, 100), &PETS).lines(SANS, (60, 330), &["RABBIT", "PARROT", "", "KITTEN", "HORSE"]);
    let (_, warnings) = read_with_warnings(&[sheet.text(SANS, 9, (60, 362), "CHINCHILLA")]);
    assert!(warnings.contains("\"CHINCHILLA\" is not read as a word"), "{warnings}");
}

#[test]
fn rows_that_a_page_break_has_cut_off_are_noted() {
    let first = page().cells((60, 100), &PETS[..6]).lines(SANS, (60, 330), &["RABBIT", "PARROT"]);
    let (_, warnings) = read_with_warnings(&[first, page().cells((60, 60), &PETS[6..])]);
    assert!(warnings.contains("the 2 rows of 8 from \"EJWKYQEX\""), "{warnings}");
}

#[test]
fn letters_in_another_type_over_the_columns_are_no_row_and_no_title() {
    let label =
        |page: Page, (column, letter): (usize, char)| page.text(BOLD, 9, (62 + 24 * column, 80), &letter.to_string());
    let sheet = ('A'..='H').enumerate().fold(page().pets(), label);
    assert_eq!(read_with_warnings(std::slice::from_ref(&sheet)), (vec![pets()], String::new()));
    let shown = run(&["show", "--format", "json"], &document(&[sheet], ""));
    assert_eq!(serde_json::from_slice::<Value>(&shown.stdout).unwrap()["title"], Value::Null);
}

#[test]
fn an_absent_word_ends_a_list_that_runs_down_beside_the_solution() {
    let list = ["RABBIT", "PARROT", "KITTEN", "HORSE", "MOUSE", "GECKO", "FERRET"];
    let sheet = page().cells((60, 100), &PETS).lines(SANS, (60, 330), &list);
    let sheet = sheet.text(BOLD, 10, (330, 350), "Solution").cells((330, 380), &PETS);
    assert_reads(&[sheet], &[puzzle(&PETS, &list)]);
}

#[test]
fn an_accent_may_be_typed_over_its_letter() {
    let mut rows = PETS.map(String::from);
    rows[7] = rows[7].replace('N', "Ñ");
    let upper_rows = page().cells((60, 100), &PETS[..7]);
    let sheet = upper_rows.text(SANS, 14, (61, 268), "~").cells((60, 268), &PETS[7..]);
    assert_reads(&[sheet.lines(SANS, (60, 330), &PET_LIST)], &[puzzle(&rows, &PET_LIST)]);
}

#[test]
fn the_header_that_a_browser_prints_is_no_list() {
    let header = page().text(SANS, 8, (20, 20), "3/14/22, 9:41 AM").text(SANS, 8, (260, 20), "Print your puzzle");
    let (_, message) = read_with_warnings(&[header.cells((60, 100), &PETS)]);
    assert!(message.contains("has no word list"), "{message}");
}
