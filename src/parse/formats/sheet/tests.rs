use super::*;
use crate::parse::page::Cut;

/// The page of a sheet whose rows are parted by `/` and whose cells by commas.
fn page(rows: &str) -> Page {
    let mut sheet = Sheet::default();
    for (row, cells) in (0..).zip(rows.split('/')) {
        for (column, text) in (0..).zip(cells.split(',')) {
            sheet.push(row, column, text, Style::default()).unwrap();
        }
    }
    sheet.page().unwrap()
}

/// The tables that are cut in a certain way, with a `.` for each gap before a cell.
fn tables(rows: &str, cut: Cut) -> Vec<String> {
    let written = |row: &Row| {
        let mut cells = Vec::new();
        for (column, text) in row.cells() {
            cells.resize(column, ".");
            cells.push(text);
        }
        cells.concat()
    };
    let tables = page(rows).tables.into_iter().filter(|table| table.cut == cut);
    tables.map(|table| table.rows.iter().map(written).collect::<Vec<_>>().join("/")).collect()
}

#[track_caller]
fn assert_regions(rows: &str, regions: &[&str]) {
    assert_eq!(tables(rows, Cut::Cells), regions);
}

#[test]
fn a_list_that_touches_the_grid_is_not_in_it() {
    assert_regions("A,B,C,CAT/D,E,F,OX/G,H,I,HORSE/OWL,EMU", &["ABC/DEF/GHI"]);
    assert_regions("A,B,1,CAT/C,D,2,DOG", &["AB/CD"]);
    assert_regions("Words:,12/A,B,C/D,E,F", &["ABC/DEF"]);
    assert_regions("老,虎,山,老虎/水,狮,子,狮子", &["老虎山/水狮子"]);
}

#[test]
fn labels_tiles_and_faults_are_in_the_region() {
    assert_regions(",9,10/1,A,B/2,Qu,D", &[".910/1AB/2QuD"]);
    assert_regions("A,B,C/D,E,F,X/G,H", &["ABC/DEFX/GH"]);
    assert_regions("A,B,C/D,HORSE,F/G,H,I", &["ABC/DHORSEF/GHI"]);
    assert_regions("KA,MA,A/TO,RI,SHI", &["KAMAA/TORISHI"]);
}

#[test]
fn puzzles_side_by_side_or_one_below_another_are_separate() {
    assert_regions("A,B,,E,F/C,D,,G,H//I,J/K,L", &["AB/CD", "EF/GH", "IJ/KL"]);
    assert_regions("A,B,CAT,E,F/C,D,DOG,G,H", &["AB/CD", "EF/GH"]);
    assert_regions(",A,,,,B/C,D,E,,F,G,H", &[".A/CDE", ".B/FGH"]);
}

#[test]
fn an_empty_line_inside_a_shape_stays_in_it() {
    assert_regions(",A/B,C,D//E,F,G/,H", &[".A/BCD//EFG/.H"]);
    assert_regions("A,,,,B/C,D,,E,F/G,,,,H", &["A...B/CD.EF/G...H"]);
}

#[test]
fn spacer_rows_and_columns_are_no_holes() {
    assert_regions("A,,B,,C//D,,E,,F//G,,H,,I", &["ABC/DEF/GHI"]);
}

#[test]
fn rows_may_be_typed_down_a_column_or_into_one_cell() {
    assert!(tables("XQZK,CAT/WJVB,HORSE/PFGH,OX", Cut::Packed).contains(&"XQZK/WJVB/PFGH".into()));
    assert_eq!(tables("Title/,X Q Z\nW J V\nP F G/CAT", Cut::Spaced).len(), 1);
}

#[test]
fn two_lines_in_a_cell_are_one_phrase_and_more_are_a_list() {
    let pieces = page("SEA\nLION/CAT\nHORSE\nOX/BADGER").pieces;
    let placed: Vec<_> = pieces.iter().map(|piece| (piece.text.as_str(), piece.area.y0, piece.line.unwrap())).collect();
    assert_eq!(placed, [("SEA LION", 0.0, 1), ("CAT", 1.0, 2), ("HORSE", 2.0, 2), ("OX", 3.0, 2), ("BADGER", 4.0, 3)]);
}
