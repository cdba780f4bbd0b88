use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::Puzzle;

fn plain(text: &str) -> Option<Plain> {
    read(&Bytes::copy_from_slice(text.as_bytes()))
}

#[test]
fn the_rows_are_the_grid_whatever_they_hold() {
    for (text, rows) in [
        ("2\n1 2\n3 4\n", &["12", "34"][..]),
        ("1\n7", &["7"]),
        ("\u{feff}2 3 \r\n#,\" \r\n[._\r\n", &["#,\"", "[.."]),
        ("2\nQu A\nB  e\u{301}\n", &["Qu A", "B e\u{301}"]),
        ("2 1\nQu\nA\n", &["Qu ", "A"]),
        ("3 3\nA,B\nC,D\nE,F\n", &["A,B", "C,D", "E,F"]),
    ] {
        assert_eq!(plain(text).map(|plain| plain.grid), Some(Grid::of(rows)), "{text:?}");
    }
}

#[test]
fn what_follows_is_handed_on() {
    let Plain { lines, rest, has_lone_number, .. } = plain("2\nAB\nCD\n \nAB\n").unwrap();
    assert_eq!((lines, &rest[..], has_lone_number), (3, &b" \nAB\n"[..], true));
}

#[test]
fn other_layouts_are_left_alone() {
    for text in [
        "",
        "AB\nCD\n",
        "2\nAB\n",
        "2\nAB\nCDE\n",
        "2\nAB\nC D\n",
        "2\nAB\nCD\nEF\n",
        "2\n..\n__\n",
        "002\nAB\nCD\n",
        "1\nCAT\n",
        "3\nA,B\nC,D\nE,F\n",
        "3\nA | B\nC | D\nE | F\n",
        "3\nA\tB\nC\tD\nE\tF\n",
        "2 2\nA, B\nC, D\n",
        "2 2\n[A B]\n[C D]\n",
        "2 2\nA\u{1b}\nCD\n",
        "2 2\n\u{200f}א ב\nג ד\n",
        "2\nABCDE CAT\nFGHIJ DOG\n",
        "99999999999 99999999999\nAB\n",
    ] {
        assert!(plain(text).is_none(), "{text:?}");
    }
}

#[test]
fn another_layout_is_no_damage() {
    for (text, rows) in [
        ("1 2\nA,B\n", &["AB"][..]),
        ("1 3\n| A B C |\n", &["ABC"]),
        ("2 3\nC A T   CAT\nX Y Z\n", &["CAT", "XYZ"]),
        ("2 3\nCAT\n\nXYZ\n", &["CAT", "XYZ"]),
        ("2 3\nQuIT\nXYZ\n", &["Qu I T", "XYZ"]),
        ("2\nCAT\nXY\n\nCATS\nXYZW\nQJKV\n", &["CATS", "XYZW", "QJKV"]),
    ] {
        assert_eq!(text.parse::<Puzzle>().map(|puzzle| puzzle.grid), Ok(Grid::of(rows)), "{text:?}");
    }
}

/// Enough rows to be read in bulk, and in several bands. The last letter of the alphabet turns up only at the end.
fn large_rows(alphabet: &str, separator: &str, ending: &str) -> (String, Size) {
    let size = Size { rows: 400, columns: 200 };
    let alphabet: Vec<&str> = letters(alphabet).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cells: Vec<&str> = (1..size.cells()).map(|_| alphabet[rng.usize(..alphabet.len() - 1)]).collect();
    cells.extend(alphabet.last());
    (cells.chunks(size.columns).map(|row| row.join(separator) + ending).collect(), size)
}

#[test]
fn large_grids_read_as_small_ones_do() {
    let chinese: String = ('一'..).take(300).collect();
    for alphabet in ["ABz9", "AB._#", "AB_", "ЖЯБЁ", "ANÑ東😀", "ЖЯЖ\u{306}", "AB\u{1b}", &chinese] {
        for (separator, ending) in [("", "\n"), (" ", "\n"), ("", "\r\n"), (" ", " \r\n"), ("  ", "\n")] {
            let (rows, size) = large_rows(alphabet, separator, ending);
            let expected = cell_by_cell(rows.as_bytes(), size).map(|(grid, _)| grid);
            assert_eq!(expected.is_some(), !alphabet.contains('\u{1b}'));
            for rows in [rows.trim_end(), &rows, &format!("{rows}\nCAT\n")] {
                let read = plain(&format!("400 200\n{rows}"));
                assert!(read.map(|plain| plain.grid) == expected, "{alphabet} {separator:?} {ending:?}");
            }
            assert!(plain(&format!("400 200\n{}{separator}A\n", rows.trim_end())).is_none());
            assert!(plain(&format!("399 200\n{rows}")).is_none());
            assert!(plain(&format!("401 200\n{rows}")).is_none());
        }
    }
}

#[test]
fn long_rows_need_no_size_line() {
    let size_of = |text: String| read_unsized(&text.into()).map(|plain| (plain.grid.size(), plain.rest.len()));
    for (alphabet, separator) in [("ABC", ""), ("ABC", " "), ("ЖЯБ", "")] {
        let (rows, size) = large_rows(alphabet, separator, "\n");
        assert_eq!(size_of(format!("{rows}\nCAT\n")), Some((size, 5)));
        assert_eq!(size_of(format!("{rows}CAT\n")), None);
        assert_eq!(size_of(format!("Title\n{rows}")), None);
    }
    assert_eq!(size_of(large_rows("ABC", ",", "\n").0), None);
    assert_eq!(size_of("WORD\n".repeat(20_000) + "\nWO\nRD\n"), None);
}

/// Any one printable character but the two holes. It must not join its neighbour, as an accent would.
fn cell() -> impl Strategy<Value = String> {
    let signs = select("0123456789,;|\"'`()[]{}<>#*-=+:/\\".chars().collect::<Vec<_>>());
    let stands_alone = |cell: &String| length(&format!("a{cell}{cell}a")) == 4;
    prop_oneof![signs, proptest::char::range('!', '~'), any::<char>()]
        .prop_map(String::from)
        .prop_filter("a printable cell", move |cell| {
            is_visible(cell) && stands_alone(cell) && cell != "." && cell != "_"
        })
}

/// Rows of any cells, of digits only, or of capitals only.
fn rows() -> impl Strategy<Value = Vec<Vec<String>>> {
    (1..7_usize, 1..7_usize).prop_flat_map(|(rows, columns)| {
        prop_oneof![2 => vec(vec(cell(), columns), rows), 1 => vec(vec("[0-9]", columns), rows), 1 => vec(vec("[A-Z]", columns), rows)]
    })
}

fn written(size: Size, rows: &[Vec<String>], separator: &str) -> String {
    let rows: String = rows.iter().map(|row| row.join(separator) + "\n").collect();
    format!("{} {}\n{rows}", size.rows, size.columns)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_cells_read_back(rows in rows(), separator in select(vec!["", " "])) {
        let size = Size { rows: rows.len(), columns: rows[0].len() };
        let Puzzle { grid, words, notes, .. } = written(size, &rows, separator).parse().unwrap();
        let read: Vec<Vec<&str>> = (0..grid.rows()).map(|row| grid.row(row).flatten().collect()).collect();
        prop_assert_eq!(read, rows);
        prop_assert!(words.is_empty() && notes.is_empty());
    }

    #[test]
    fn a_longer_or_shorter_row_is_an_error(
        mut rows in rows(),
        separator in select(vec!["", " "]),
        damaged: Index,
        added in vec(cell(), 0..3),
    ) {
        let size = Size { rows: rows.len(), columns: rows[0].len() };
        let line = damaged.index(rows.len()) + 2;
        let row = damaged.get_mut(&mut rows);
        if added.is_empty() { row.pop(); } else { row.extend(added); }
        // In a single column, letters with no space between them are one tile.
        let text = written(size, &rows, if size.columns == 1 { " " } else { separator });
        prop_assert!(plain(&text).is_none(), "{text}");
        // With no other row to go by, `A,B` under `1 2` is a sound row in another layout.
        prop_assume!(size.rows > 1 || !damage::is_decorated(text.lines().nth(1).unwrap(), size.columns));
        prop_assert_eq!(text.parse::<Puzzle>().err().and_then(|error| error.line()), Some(line), "{}", text);
    }
}
