//! Grids that are harder to make out than a printed rectangle.

use super::*;

#[test]
fn dice_are_read_whichever_way_up_they_lie() {
    let faces = ["T", "Qu", "A", "B", "G", "D", "E", "R", "E", "L", "K", "Y", "S", "I", "P", "H"];
    let mut tray = RgbImage::from_pixel(340, 340, Rgb([20, 30, 110]));
    for (index, face) in (0..).zip(faces) {
        let mut page = Page::new([240, 230, 210], [10, 20, 90]);
        page.text(face, (34.0, 48.0), if face.len() > 1 { 36.0 } else { 44.0 }, 0.5);
        let upright = imageops::crop_imm(&page.image, 0, 0, 68, 68).to_image();
        let die = (0..(index + index / 4) % 4).fold(upright, |die, _| imageops::rotate90(&die));
        imageops::overlay(&mut tray, &die, 16 + index % 4 * 80 + index % 3, 16 + index / 4 * 80 + index % 5);
    }
    let tray = png(tray);
    assert_eq!(read(&["show"], &tray).rows, ["TQuAB", "GDER", "ELKY", "SIPH"]);
    let words = String::from_utf8(run(&["words", "--boggle"], &tray).stdout).unwrap().to_lowercase();
    assert!(words.split_whitespace().any(|word| word == "quake" || word == "quad"), "{words}");
}

#[test]
fn letters_that_touch_the_edge_are_read() {
    let (left, top) = centre(0, 0);
    let side = 9 * PITCH as u32 + 18;
    let cropped = imageops::crop_imm(&plain().image, left as u32 - 9, top as u32 - 9, side, side).to_image();
    assert_eq!(read(&["show"], &png(cropped)).rows, ROWS);
}

#[test]
fn words_that_are_circled_in_pen_are_read() {
    let mut page = plain();
    for (first, last) in [((0, 0), (0, 5)), ((1, 1), (1, 5)), ((5, 0), (5, 4)), ((0, 9), (5, 9)), ((4, 3), (9, 8))] {
        page.circle(centre(first.0, first.1), centre(last.0, last.1), [30, 30, 90]);
    }
    assert_solved(&png(page.image));
}

#[test]
fn a_shape_keeps_a_short_row_beyond_one_that_is_askew() {
    let rows = ["..KWTD..", ".JHORSE.", "BADGERQX", "SEALIONG", "OTTERYJH", "FALCONIW", ".XRMEVT.", "..GYEK.."];
    for shift in [6.0, 12.0] {
        let mut page = Page::new(WHITE, BLACK);
        page.grid(&rows.map(|row| if row == rows[6] { "" } else { row }));
        for (column, letter) in rows[6].char_indices().filter(|cell| cell.1 != '.') {
            let (x, y) = centre(6, column);
            page.text(&letter.to_string(), (x + shift, y + 9.0), 30.0, 0.5);
        }
        assert_eq!(read(&["show"], &png(page.image)).rows, rows, "{shift}");
    }
}

#[test]
fn a_shape_s_short_row_that_is_far_out_of_step_is_read_or_reported() {
    let rows = ["..KWTD..", ".JHORSE.", "BADGERQX", "SEALIONG", "OTTERYJH", "FALCONIW", ".XRMEVT."];
    let mut page = Page::new(WHITE, BLACK);
    page.grid(&rows);
    for (column, letter) in (2..).zip(["G", "Y", "K"]) {
        let (x, y) = centre(7, column);
        page.text(letter, (x + PITCH / 2.0, y + 9.0), 30.0, 0.5);
    }
    let reading = read(&["show"], &png(page.image));
    assert!(reading.rows.len() == 8 || reading.notes.contains("out of step"), "{}", reading.notes);
}

#[test]
fn text_just_above_the_grid_does_not_pull_its_first_row_askew() {
    let mut page = Page::new(WHITE, BLACK);
    for (row, letters) in ROWS.iter().enumerate() {
        for (column, letter) in letters.char_indices() {
            let (x, y) = centre(row, column);
            page.text(&letter.to_string(), (x, y + 5.0), 16.0, 0.5);
        }
    }
    for (column, mark) in [(0, "&"), (1, "%"), (2, "#"), (3, "&"), (4, "%")] {
        let (x, y) = centre(0, column);
        page.text(mark, (x, y + 5.0 - 1.3 * PITCH), 16.0, 0.5);
    }
    let reading = read(&["show"], &png(page.image));
    assert_eq!(reading.rows, ROWS);
    assert_eq!(reading.notes, "");
}

#[test]
fn a_letter_whose_thin_strokes_are_faint_is_not_framed_by_its_stem() {
    let mut page = Page::new(WHITE, [150; 3]);
    page.grid(&ROWS);
    page.ink = BLACK;
    page.grid(&ROWS.map(|row| row.replace('L', ".")));
    for (row, column) in (0..10).flat_map(|row| ROWS[row].match_indices('L').map(move |cell| (row, cell.0))) {
        let (x, y) = centre(row, column);
        page.fill((x - 5.0, y - 10.0), (3.0, 19.0), BLACK);
    }
    assert_eq!(read(&["show"], &png(page.image)).rows, ROWS);
}

#[test]
fn a_row_of_icons_does_not_make_dice_of_a_board() {
    let rows = ["SBOR", "AENK", "ELAT", "TGDY"];
    let mut page = Page::new(WHITE, BLACK);
    page.grid(&[&rows[..], &["☎✈⚑♞"]].concat());
    assert_eq!(read(&["show"], &png(page.image)).rows, rows);
}
