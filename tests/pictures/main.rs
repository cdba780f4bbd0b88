//! Runs the program on pictures that are rendered and distorted here.
#![cfg(feature = "scan")]

mod alphabets;
mod boards;
mod files;
mod lists;
mod page;

use std::io::{Cursor, Write};
use std::process::{Command, Output, Stdio};

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, imageops};
use page::{BLACK, PITCH, Page, WHITE, centre};
use serde_json::Value;

const ROWS: [&str; 10] = [
    "BADGERQXLW",
    "JHORSEVKIA",
    "ZUMFYPCTOL",
    "SEALIONGNR",
    "KWTDXBQMFU",
    "OTTERYJHVS",
    "PNCZAUGEDK",
    "FALCONIWBY",
    "XRMEVTSQPH",
    "GYEKNOMLCZ",
];
const WORDS: [&str; 6] = ["Badger", "Horse", "Sea Lion", "Otter", "Falcon", "Monkey"];

fn worksheet(paper: [u8; 3], ink: [u8; 3], rows: &[impl AsRef<str>], words: &[&str]) -> Page {
    let mut page = Page::new(paper, ink);
    page.text("Otter and Friends", (250.0, 70.0), 44.0, 0.5);
    page.grid(rows);
    page.list(words, (510.0, 140.0));
    page.text("Find all the hidden words and circle them.", (50.0, 680.0), 20.0, 0.0);
    page
}

fn plain() -> Page {
    worksheet(WHITE, BLACK, &ROWS, &WORDS)
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(image: RgbImage) -> Vec<u8> {
    encode(image, ImageFormat::Png)
}

fn run(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wordsearch"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

struct Reading {
    rows: Vec<String>,
    words: Vec<String>,
    absent: Vec<String>,
    notes: String,
}

fn read(arguments: &[&str], picture: &[u8]) -> Reading {
    let output = run(&[arguments, &["--format", "json"]].concat(), picture);
    let notes = String::from_utf8(output.stderr).unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).expect(&notes);
    let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let row = |row: &Value| items(row).iter().map(|cell| cell.as_str().unwrap_or(".")).collect();
    let (words, text) = (items(&report["words"]), |word: &Value| word["word"].as_str().unwrap().to_owned());
    Reading {
        rows: items(&report["grid"]).iter().map(row).collect(),
        absent: words.iter().filter(|word| word["status"] == "absent").map(text).collect(),
        words: words.iter().map(text).collect(),
        notes,
    }
}

#[track_caller]
fn assert_solved(picture: &[u8]) {
    let reading = read(&["solve"], picture);
    assert_eq!(reading.rows, ROWS);
    assert_eq!(reading.words, WORDS);
    assert!(reading.absent.is_empty());
}

#[track_caller]
fn assert_refused(picture: &[u8], reason: &str) {
    let output = run(&["show"], picture);
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains(reason), "{message}");
}

#[test]
fn a_ruled_grid_is_read_light_on_dark() {
    let mut page = worksheet([20, 30, 70], [250, 240, 180], &ROWS, &WORDS);
    page.rules(10);
    assert_solved(&png(page.image));
}

#[test]
fn light_letters_on_tiles_are_read_beside_a_dark_list() {
    let mut page = Page::new(WHITE, BLACK);
    page.list(&WORDS, (510.0, 140.0));
    for (x, y) in (0..100).map(|cell| centre(cell / 10, cell % 10)) {
        page.fill((x - 18.0, y - 18.0), (36.0, 36.0), [30, 90, 160]);
    }
    page.ink = WHITE;
    page.grid(&ROWS);
    assert_solved(&png(page.image));
}

#[test]
fn a_small_screenshot_is_read() {
    assert_solved(&png(imageops::resize(&plain().image, 400, 400, imageops::FilterType::Triangle)));
}

#[test]
fn a_photo_is_read_at_any_angle() {
    for degrees in [4.0, 65.0, 172.0, 275.0] {
        assert_solved(&encode(plain().photographed(degrees), ImageFormat::Jpeg));
    }
}

#[test]
fn small_letters_accents_digits_and_shapes_come_back_as_printed() {
    let diamond = ["...KW...", "..HORS..", ".BADGER.", "SEALIONG", "OTTERYJH", ".FALCON.", "..XRME..", "...VT..."];
    let grids: [Vec<String>; 4] = [
        ROWS.map(str::to_lowercase).into(),
        ["AÑOQWE", "BÉBÉTS", "KÜCHEL", "MÃOZIP", "RÖHRDX", "FUGYVJ"].map(String::from).into(),
        ["830194", "275608", "941372", "506819", "127453", "698025"].map(String::from).into(),
        diamond.map(String::from).into(),
    ];
    for rows in grids {
        assert_eq!(read(&["show"], &png(worksheet(WHITE, BLACK, &rows, &[]).image)).rows, rows);
    }
}

#[test]
fn rows_typed_in_proportional_type_keep_their_columns() {
    let mut page = Page::new(WHITE, BLACK);
    for (index, row) in ROWS.iter().enumerate() {
        let spaced: Vec<String> = row.chars().map(String::from).collect();
        page.text(&spaced.join("  "), (50.0, 100.0 + PITCH * index as f32), 30.0, 0.0);
    }
    assert_eq!(read(&["show"], &png(page.image)).rows, ROWS);
}

/// The G of BADGER, as a C with a trace of the rest in this shade.
fn faded(shade: u8, words: &[&str]) -> Vec<u8> {
    let mut rows = ROWS;
    rows[0] = "BADCERQXLW";
    let mut page = Page::new(WHITE, [shade; 3]);
    page.grid(&ROWS[..1]);
    page.ink = BLACK;
    page.grid(&rows);
    page.list(words, (510.0, 140.0));
    png(page.image)
}

#[test]
fn a_pictured_or_a_typed_list_settles_a_faded_cell_and_says_so() {
    let shade = 170;
    assert_eq!(read(&["show"], &faded(shade, &[])).rows[0], "BADCERQXLW");
    let list = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&list, "badger\n").unwrap();
    let typed = read(&["solve", "--words", list.path().to_str().unwrap()], &faded(shade, &WORDS[1..]));
    assert_eq!(typed.words, ["badger"]);
    for reading in [typed, read(&["solve"], &faded(shade, &WORDS))] {
        assert_eq!(reading.rows, ROWS);
        assert!(reading.notes.contains("row 1, column 4 looks like C, but was read as G"), "{}", reading.notes);
    }
}

#[test]
fn labels_are_not_part_of_the_grid() {
    let rows = ROWS[..9].iter().zip(1..).map(|(row, label)| format!("{label}{row}"));
    let labelled: Vec<String> = [".ABCDEFGHIJ".to_owned()].into_iter().chain(rows).collect();
    assert_eq!(read(&["show"], &png(worksheet(WHITE, BLACK, &labelled, &[]).image)).rows, ROWS[..9]);
}

#[test]
fn a_blotted_cell_is_reported_and_a_clean_page_has_no_notes() {
    assert_eq!(read(&["show"], &png(plain().image)).notes, "");
    let mut page = plain();
    let (x, y) = centre(4, 4);
    page.fill((x - 13.0, y - 13.0), (26.0, 26.0), BLACK);
    let notes = read(&["show"], &png(page.image)).notes;
    assert!(notes.contains("row 5, column 5 is doubtful"), "{notes}");
}

#[test]
fn answers_are_drawn_on_their_cells_only() {
    let solved =
        image::load_from_memory(&run(&["solve", "--format", "png"], &png(plain().image)).stdout).unwrap().into_rgb8();
    let is_coloured = |row, column| {
        let (x, y) = centre(row, column);
        let Rgb([r, g, b]) = *solved.get_pixel(x as u32, y as u32);
        r != g || g != b
    };
    assert_eq!(solved.dimensions(), (720, 720));
    assert_eq!((0..10).filter(|&column| is_coloured(0, column)).collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5]);
    assert!(!(0..10).any(|column| is_coloured(2, column)));
}

#[test]
fn no_grid_is_invented() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut prose = Page::new(WHITE, BLACK);
    prose.list(
        &["The otter swam up the river at dusk,", "and a badger watched it from the bank."].repeat(6),
        (30.0, 50.0),
    );
    let georgian = ["აბგდევზ", "თკლმნჟრ", "ტფქღშჩც", "ძწხჯაგე", "ზკმჟტქშ", "ცწჯბდვთ"];
    let pictures = [
        RgbImage::new(1, 1),
        RgbImage::new(4000, 2),
        Page::new(WHITE, BLACK).image,
        RgbImage::from_fn(200, 200, |_, _| Rgb([random.u8(..); 3])),
        RgbImage::from_fn(300, 300, |x, y| Rgb(if x % 30 < 15 && y % 30 < 15 { BLACK } else { WHITE })),
        worksheet(WHITE, BLACK, &["OOOOOOOO"; 8], &[]).image,
        worksheet(WHITE, BLACK, &georgian, &[]).image,
        prose.image,
    ];
    std::thread::scope(|scope| {
        for picture in pictures {
            scope.spawn(|| assert_refused(&png(picture), "no grid"));
        }
    });
}
