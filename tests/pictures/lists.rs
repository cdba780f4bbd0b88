//! The list is what is printed: no word is cut, parted or made up to fit the grid.

use super::*;

#[test]
fn a_running_list_is_parted_by_commas_and_by_what_the_grid_has() {
    let mut page = worksheet(WHITE, BLACK, &ROWS, &[]);
    page.list(&["Badger, Horse, Sea Lion,", "Otter Falcon Monkey"], (60.0, 550.0));
    assert_solved(&png(page.image));
}

#[test]
fn a_running_list_may_wrap_a_phrase_end_in_and_or_have_semicolons() {
    for lines in [
        ["Badger, Horse, Sea", "Lion, Otter, Falcon and Monkey."],
        ["Badger; Horse; Sea Lion;", "Otter; Falcon; Monkey"],
    ] {
        let mut page = worksheet(WHITE, BLACK, &ROWS, &[]);
        page.list(&lines, (60.0, 550.0));
        assert_eq!(read(&["solve"], &png(page.image)).words, WORDS, "{lines:?}");
    }
}

#[test]
fn a_task_that_names_two_words_is_no_list() {
    let mut page = worksheet(WHITE, BLACK, &ROWS, &[]);
    page.list(
        &["BADGER, HORSE, SEA LION,", "OTTER, FALCON, MONKEY", "", "Write a sentence with HORSE and OTTER."],
        (60.0, 520.0),
    );
    assert_eq!(read(&["solve"], &png(page.image)).words, WORDS.map(str::to_uppercase));
}

#[test]
fn the_rows_of_a_sparse_key_are_no_words() {
    let mut page = Page::new(WHITE, BLACK);
    page.grid(&ROWS);
    page.list(&WORDS, (490.0, 40.0));
    page.list(&["A  D  G", "O  R  S"], (490.0, 400.0));
    assert_eq!(read(&["solve"], &png(page.image)).words, WORDS);
}

#[test]
fn clearly_printed_typos_stay_typos() {
    let mut rows = ROWS;
    rows[1] = "JHORSFVKIA";
    let words = ["Badger", "Horse", "Sea Lian", "Otter", "Falcon", "Monkey"];
    let reading = read(&["solve"], &png(worksheet(WHITE, BLACK, &rows, &words).image));
    assert_eq!(reading.rows, rows);
    assert_eq!(reading.absent, ["Horse", "Sea Lian"]);
}

#[test]
fn a_stroke_among_capitals_is_an_i_whatever_the_grid_has() {
    let mut rows = ROWS;
    rows[3] = "SEALLONGNR";
    let words = WORDS.map(str::to_uppercase);
    let reading = read(&["solve"], &png(worksheet(WHITE, BLACK, &rows, &words.each_ref().map(String::as_str)).image));
    assert_eq!(reading.absent, ["SEA LION"]);
}

#[test]
fn absent_words_keep_their_place_in_a_widely_set_list() {
    let mut page = worksheet(WHITE, BLACK, &ROWS, &[]);
    let columns = [["badger", "horse", "raven"], ["wren", "swan", "crow"], ["otter", "falcon", "monkeys"]];
    for (x, column) in [40.0, 290.0, 540.0].into_iter().zip(columns) {
        [530.0, 576.0, 622.0].into_iter().zip(column).for_each(|(y, word)| page.text(word, (x, y), 20.0, 0.0));
    }
    assert_eq!(read(&["solve"], &png(page.image)).words, columns.concat());
}

#[test]
fn a_shadow_s_edge_hides_no_word() {
    for edge in [134, 164, 194] {
        let mut image = plain().image;
        let shaded = image.enumerate_pixels_mut().filter(|&(x, y, _)| y + 28 > edge + x / 20);
        shaded.for_each(|(.., pixel)| pixel.0 = pixel.0.map(|channel| channel / 2));
        assert_solved(&png(imageops::blur(&image, 0.8)));
    }
}

/// The grid has a part of each of the last four.
const HALF_ABSENT: [&str; 8] = ["Badger", "Horse", "Otter", "Monkey", "Falconry", "Spotter", "Seahorse", "Lioness"];

#[test]
fn an_absent_word_is_not_cut_down_to_what_the_grid_has() {
    let page = worksheet(WHITE, BLACK, &ROWS, &HALF_ABSENT);
    let thumbnail = imageops::resize(&page.image, 300, 300, imageops::FilterType::Lanczos3);
    for picture in [page.photographed(6.0), thumbnail, page.image] {
        let reading = read(&["solve"], &png(picture));
        assert_eq!(reading.words, HALF_ABSENT);
        assert_eq!(reading.absent, HALF_ABSENT[4..]);
    }
}

#[test]
fn the_facing_page_a_cut_line_and_a_copyright_line_stay_off_the_list() {
    let mut page = Page::new(WHITE, BLACK);
    page.grid(&ROWS);
    page.list(&WORDS, (490.0, 40.0));
    page.text("Weasel", (490.0, 7.0), 22.0, 0.0);
    page.list(&["Carpenter", "Plumber", "Gardener", "Butcher"], (672.0, 40.0));
    page.text("© 2020 Otter Press", (490.0, 240.0), 14.0, 0.0);
    assert_solved(&png(page.image));
}

#[test]
fn a_word_is_listed_without_its_clue_or_its_number() {
    let words = ["BADGER", "VIOLIN", "SEA LION", "OTTER", "FALCON"];
    let styles = ["@ - a thing from our story", "@: you may see one outside", "@ (a thing we saw)", "#-@", "#.@"];
    for style in styles {
        let mut page = Page::new(WHITE, BLACK);
        page.grid(&ROWS);
        let line = |(word, number): (&&str, u8)| style.replace('@', word).replace('#', &number.to_string());
        let lines: Vec<String> = words.iter().zip(1..).map(line).collect();
        page.list(&lines.iter().map(String::as_str).collect::<Vec<_>>(), (60.0, 560.0));
        let reading = read(&["solve"], &png(page.image));
        assert_eq!(reading.words, words, "{style}");
        assert_eq!(reading.absent, ["VIOLIN"], "{style}");
    }
}

#[test]
fn a_credit_a_drawing_and_the_end_of_an_instruction_stay_off_the_list() {
    for credit in ["©PuzzleHouse.ca, 2014", "© Puzzlehouse.com", "©2014 Puzzles"] {
        let mut page = Page::new(WHITE, BLACK);
        page.grid(&ROWS);
        page.list(&["Look in each row for", "these six", "BADGER", "HORSE", "OTTER", "FALCON", credit], (480.0, 140.0));
        page.text("W", (660.0, 230.0), 22.0, 0.0);
        assert_eq!(read(&["solve"], &png(page.image)).words, ["BADGER", "HORSE", "OTTER", "FALCON"], "{credit}");
    }
}

#[test]
fn a_sentence_is_not_parted_because_the_grid_nearly_has_its_words() {
    let mut rows = ROWS;
    (rows[2], rows[4], rows[6]) = ("ZUFINXCTOL", "KTHEXALLFU", "PNGRIZGEDK");
    let mut page = Page::new(WHITE, BLACK);
    page.grid(&rows);
    page.list(&["Badger", "Horse", "Otter", "Falcon"], (510.0, 140.0));
    page.text("Find all the words in the grid.", (50.0, 680.0), 20.0, 0.0);
    assert_eq!(read(&["solve"], &png(page.image)).words, ["Badger", "Horse", "Otter", "Falcon"]);
}
