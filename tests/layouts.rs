//! The reader, through the library: worked examples, random puzzles in random layouts, and arbitrary bytes.

#[path = "layouts/formats.rs"]
mod formats;
#[path = "layouts/writer.rs"]
mod writer;

use fastrand::Rng;
use wordsearch::{Grid, Position, Puzzle};
use writer::{Layout, Made};

const EXAMPLES: &str = include_str!("layouts/examples.txt");

fn cells(grid: &Grid) -> Vec<Vec<String>> {
    let cell = |row, column| grid.get(Position::new(row, column)).unwrap_or(".").to_owned();
    (0..grid.rows()).map(|row| (0..grid.columns()).map(|column| cell(row, column)).collect()).collect()
}

/// Each example's name, its text, and the facts about how it reads.
fn examples() -> impl Iterator<Item = (&'static str, &'static str, Vec<&'static str>)> {
    EXAMPLES.split("=== ").skip(1).map(|example| {
        let (name, rest) = example.split_once('\n').unwrap();
        let mut parts = rest.split("\n--> ");
        (name, parts.next().unwrap(), parts.map(str::trim).collect())
    })
}

/// A puzzle's grid and words, as the examples write them.
fn facts(puzzle: &Puzzle) -> Vec<String> {
    let rows = cells(&puzzle.grid);
    let space = if rows.iter().flatten().any(|cell| cell.chars().count() > 1) { " " } else { "" };
    let rows: Vec<String> = rows.iter().map(|row| row.join(space)).collect();
    let words = (!puzzle.words.is_empty()).then(|| format!("words {}", puzzle.words.join(", ")));
    [format!("grid {}", rows.join("/"))].into_iter().chain(words).collect()
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(8)].join("\n\n"));
}

#[test]
fn examples_read_as_they_say() {
    let fault = |(name, text, expected): (&str, &str, Vec<&str>)| {
        let of_kind = |kind: &'static str| expected.iter().filter_map(move |fact| fact.strip_prefix(kind));
        let read = Puzzle::parse_all(text.as_bytes());
        let holds = match &read {
            Err(error) => of_kind("error ").any(|cause| error.to_string().contains(cause)),
            Ok(puzzles) => {
                let notes: Vec<&String> = puzzles.iter().flat_map(|puzzle| &puzzle.notes).collect();
                let content =
                    expected.iter().copied().filter(|fact| fact.starts_with("grid") || fact.starts_with("words"));
                puzzles.iter().flat_map(facts).eq(content)
                    && of_kind("title ").zip(puzzles).all(|(title, puzzle)| puzzle.title.as_deref() == Some(title))
                    && notes.len() == of_kind("note ").count()
                    && of_kind("note ").zip(notes).all(|(wanted, note)| note.contains(wanted))
            }
        };
        (!holds).then(|| format!("{name}: {read:?}"))
    };
    assert_none(&examples().filter_map(fault).collect::<Vec<_>>());
}

/// How many random cases each property gets. `LAYOUT_CASES` asks for more.
fn seeds() -> impl Iterator<Item = Rng> {
    (0..std::env::var("LAYOUT_CASES").map_or(1500, |cases| cases.parse().unwrap())).map(Rng::with_seed)
}

#[test]
fn random_puzzles_in_random_layouts_read_back() {
    let fault = |mut rng: Rng| {
        let rounded = rng.usize(..5) == 0;
        let (made, layout) = (Made::random(&mut rng, rounded), Layout::random(&mut rng));
        let text = layout.write(&made);
        let read = Puzzle::parse_all(&writer::encode(&text, &mut rng));
        match read.as_deref() {
            Ok([puzzle]) if cells(&puzzle.grid) == made.rows && puzzle.words == made.words => None,
            _ => Some(format!("{text}\n{read:?}")),
        }
    };
    assert_none(&seeds().filter_map(fault).collect::<Vec<_>>());
}

#[test]
fn one_worksheet_reads_alike_in_every_format() {
    let faults = |mut rng: Rng| {
        let sheet = formats::Worksheet::random(&mut rng);
        let is_right = |puzzle: &Puzzle| {
            let has_text = puzzle.words == sheet.made.words && puzzle.title.as_deref() == Some(sheet.title);
            cells(&puzzle.grid) == sheet.made.rows && has_text && puzzle.notes.is_empty()
        };
        let files = sheet.in_every_format();
        let fault = |(format, file): &(&str, Vec<u8>)| match Puzzle::parse_all(file) {
            Ok(puzzles) if matches!(&puzzles[..], [only] if is_right(only)) => None,
            read => Some(format!("as {format}:\n{}\n{read:?}", String::from_utf8_lossy(&files[0].1))),
        };
        files.iter().filter_map(fault).collect::<Vec<_>>()
    };
    assert_none(&seeds().step_by(10).flat_map(faults).collect::<Vec<_>>());
}

#[test]
fn a_row_that_lost_or_gained_a_letter_is_refused() {
    let fault = |mut rng: Rng| {
        let (mut made, layout) = (Made::random(&mut rng, false), Layout::random(&mut rng));
        let last = made.rows.len() - 1;
        let row = &mut made.rows[[0, last, rng.usize(..=last)][rng.usize(..3)]];
        let column = rng.usize(..row.len());
        if rng.bool() {
            row.remove(column);
        } else {
            row.insert(column, row[0].clone());
        }
        let text = layout.write(&made);
        Puzzle::parse_all(text.as_bytes()).ok().map(|read| format!("{text}\n{read:?}"))
    };
    assert_none(&seeds().filter_map(fault).collect::<Vec<_>>());
}

#[test]
fn no_input_makes_the_reader_panic() {
    let texts: Vec<&str> = examples().map(|(_, text, _)| text).collect();
    let pieces: Vec<&str> =
        "\n|\n\n|\r| |  |\t|,|;|.|:|-|(|)|[|]|{|}|\"|'|`|#|<|>|=|0|1|2 2|x|A|Qu|é|\u{301}|東|│|\u{a0}"
            .split('|')
            .collect();
    let mut read = 0;
    for mut rng in seeds().flat_map(|mut rng| [rng.fork(), rng.fork(), rng.fork(), rng]) {
        let mut bytes = match rng.usize(..8) {
            0 => std::iter::repeat_with(|| rng.u8(..)).take(40).collect(),
            1 | 2 => Vec::new(),
            _ => texts[rng.usize(..texts.len())].as_bytes().to_vec(),
        };
        for _ in 0..rng.usize(1..if bytes.is_empty() { 40 } else { 8 }) {
            let start = rng.usize(..=bytes.len());
            let end = bytes.len().min(start + [0, 0, 1, 20][rng.usize(..4)]);
            bytes.splice(start..end, pieces[rng.usize(..pieces.len())].bytes());
        }
        let outcome = std::panic::catch_unwind(|| Puzzle::parse_all(&bytes));
        let outcome = outcome.unwrap_or_else(|_| panic!("on {:?}", String::from_utf8_lossy(&bytes)));
        read += usize::from(outcome.is_ok_and(|puzzles| !puzzles.is_empty()));
    }
    assert!(read > 100, "the inputs should reach past the first checks");
}

#[test]
fn a_large_packed_grid_reads_as_a_small_one_does() {
    let mut rng = Rng::with_seed(1);
    let rows: Vec<String> = (0..300).map(|_| (0..300).map(|_| rng.uppercase()).collect()).collect();
    let grid = rows.join("\n");
    let part = |row: &str, separator| row.chars().map(String::from).collect::<Vec<_>>().join(separator);
    let parted = |separator| rows.iter().map(|row| part(row, separator)).collect::<Vec<_>>().join("\n");
    for text in [
        format!("{grid}\n\ncat\nice cream\n"),
        format!("\u{feff}300\n{grid}\ncat\nice cream"),
        format!("300x300\n{grid}\n\nWords: cat, ice cream").replace('\n', "\r\n"),
        format!("Title\n\n{grid}\ncat\nice cream"),
        format!("{}\ncat\nice cream", parted(",")),
        format!("300 300\n{}\n\ncat\nice cream", parted(" ")),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert!(facts(&puzzle)[0] == format!("grid {}", rows.join("/")));
        assert_eq!(puzzle.words, ["cat", "ice cream"]);
    }
    let line = |text: String| text.parse::<Puzzle>().unwrap_err().line();
    assert_eq!(line(format!("301\n{grid}")), Some(1));
    assert_eq!(line(format!("{grid}\n{}\n\ncat", &rows[0][1..])), Some(301));
    assert_eq!(line(format!("{grid}\nQXZJWQXZJW")), Some(301));
    assert_eq!(
        Puzzle::parse_all(format!("{grid}\n\n{}", grid.chars().rev().collect::<String>()).as_bytes()).unwrap().len(),
        2
    );
}

#[test]
fn a_long_list_is_read_whole_and_once() {
    let mut rng = Rng::with_seed(3);
    let rows: Vec<String> = (0..30).map(|_| (0..30).map(|_| rng.uppercase()).collect()).collect();
    let mut words: Vec<String> =
        (0..600).map(|index| rows[index % 30][index / 30..][..rng.usize(5..=9)].to_owned()).collect();
    (words[300], words[301]) = ("DATE".into(), "SOLUTION".into());
    let (grid, list) = (rows.join("\n"), words.join("\n"));
    for text in [
        format!("{grid}\n\n{list}"),
        format!("{list}\n\n{grid}"),
        format!("Title\n\n{grid}\n\n600\n{list}\n\nHave fun!"),
        format!("{grid}\n\nWords:\n{list}\n\nAnswers:\n{} (1, 1) E", words[310]),
        format!("{grid}\n\n{list}\n\nThe program should print this.\n\n{}", words[310..320].join("\n")),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        assert_eq!((&puzzle.words, &puzzle.notes), (&words, &Vec::new()));
    }
    let puzzle: Puzzle = format!("{grid}\n\n{}", list.replace("\nDATE\n", "\nHard ones:\n")).parse().unwrap();
    words.remove(300);
    assert_eq!(puzzle.words, words);
}

#[test]
fn many_puzzles_need_no_blank_lines() {
    let mut rng = Rng::with_seed(4);
    let mut puzzle = || {
        let rows: Vec<String> = (0..8).map(|_| (0..8).map(|_| rng.uppercase()).collect()).collect();
        let words = rows.iter().enumerate().map(|(index, row)| row[..4 + index % 3].to_lowercase());
        rows.iter().cloned().chain(words).map(|line| line + "\n").collect::<String>()
    };
    let text: String = (0..8).map(|_| puzzle()).collect();
    let puzzles = Puzzle::parse_all(text.as_bytes()).unwrap();
    assert_eq!(puzzles.iter().map(|it| (it.grid.rows(), it.words.len())).collect::<Vec<_>>(), [(8, 8); 8]);
}

#[test]
fn a_short_row_keeps_its_columns_among_long_ones() {
    let tables = [("| ", " | ", " |")];
    let all = [tables[0], ("    ", " ", ""), ("", " ", ""), ("", "  ", "")];
    for (width, short, layouts) in [(12, 4..6, &all[..]), (40, 4..6, &all), (12, 0..11, &tables), (40, 0..39, &tables)]
    {
        let letter = |row: usize, column: usize| char::from(b'A' + ((row * 5 + column * column) % 26) as u8);
        let cell = |row, column| if row > 0 || short.contains(&column) { letter(row, column) } else { ' ' };
        let rows: Vec<Vec<String>> = (0..8).map(|row| (0..width).map(|at| cell(row, at).into()).collect()).collect();
        let expected: Vec<Vec<String>> =
            rows.iter().map(|row| row.iter().map(|cell| cell.replace(' ', ".")).collect()).collect();
        for (before, separator, after) in layouts {
            let text: String = rows.iter().map(|row| format!("{before}{}{after}\n", row.join(separator))).collect();
            assert_eq!(cells(&Puzzle::parse_all(text.as_bytes()).unwrap()[0].grid), expected, "{text}");
        }
    }
}

#[test]
fn long_rows_of_any_script_keep_their_cells() {
    let mut rng = Rng::with_seed(2);
    for alphabet in ["Ж Ы Я Z 7 .", "山 川 木 水", "Ж Й И\u{306} Я\u{301}", "क क्ष मि न"] {
        let tiles: Vec<&str> = alphabet.split(' ').collect();
        let rows: Vec<Vec<&str>> =
            (0..50).map(|_| (0..50).map(|_| tiles[rng.usize(..tiles.len())]).collect()).collect();
        let puzzle: Puzzle = rows.iter().map(|row| row.concat() + "\n").collect::<String>().parse().unwrap();
        assert_eq!(cells(&puzzle.grid), rows);
    }
}

/// A workbook of sheets, each a list of cells such as `B2=cat`.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let cell =
        |(place, text): (&str, &str)| format!(r#"<row><c r="{place}" t="inlineStr"><is><t>{text}</t></is></c></row>"#);
    let rows = |sheet: &&str| sheet.split(' ').filter_map(|cell| cell.split_once('=')).map(cell).collect();
    formats::workbook(&sheets.iter().map(rows).collect::<Vec<String>>())
}

#[test]
fn a_workbook_may_have_its_list_on_another_sheet_or_far_away() {
    let grid = "B1=Pets C3=C D3=A E3=T C4=D D4=O E4=G D5=X";
    for sheets in [&[grid, "A1=cat A2=dog"][..], &[&format!("{grid} G3=cat XFD1048576=dog")]] {
        let puzzles = Puzzle::parse_all(&workbook(sheets)).unwrap();
        assert_eq!(facts(&puzzles[0]), ["grid CAT/DOG/.X.", "words cat, dog"]);
        assert_eq!(puzzles[0].title.as_deref(), Some("Pets"));
    }
}

#[test]
fn a_damaged_or_swollen_workbook_is_refused() {
    let mut bytes = workbook(&["A1=A B1=B"]);
    let refusal = |bytes: &[u8]| Puzzle::parse_all(bytes).unwrap_err().to_string();
    assert!(refusal(&bytes[..bytes.len() / 2]).contains("no readable .xlsx"));
    let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert!(refusal(&bytes).contains("256 MiB"));
}

#[test]
fn text_that_was_saved_with_its_colours_reads_as_without_them() {
    let plain = "C A T\nO W L\nE M U\n\nCAT\nOWL\n";
    let coloured: String = plain.chars().map(|it| format!("\x1b[1;31m{it}\x1b[0m")).collect();
    let puzzle: Puzzle = coloured.parse().unwrap();
    assert_eq!(puzzle.grid, plain.parse::<Puzzle>().unwrap().grid);
    assert_eq!(puzzle.words, ["CAT", "OWL"]);
}

#[test]
fn a_stored_list_opens_whole_however_odd_an_absent_entry_looks() {
    let grid = "3 5\nH O R S E\nO T T E R\nZ E B R A\n";
    let odd =
        ["END", "END PUZZLE", "KEY", "NAME", "THANK YOU", "HAVE FUN", "New York", "APOLLO 11", "LORD OF THE RINGS"];
    for (entry, place) in odd.into_iter().flat_map(|entry| [(entry, 0), (entry, 2), (entry, 3)]) {
        let mut words = vec!["horse", "otter", "zebra"];
        words.insert(place, entry);
        let stored = format!("{grid}\n{}\n", words.join("\n"));
        let saved_again = format!("\u{feff}{}\r\n", stored.replace('\n', " \r\n"));
        for text in [stored.replace('\n', "\r"), stored, saved_again] {
            assert_eq!(Puzzle::parse_all(text.as_bytes()).unwrap()[0].words, words, "{text}");
        }
    }
    // The words of a heading are an entry if they lie in the grid, or if the plain format does not know them all.
    let wide = "3 8\nW O R D L I S T\nH O R S E Q X Z\nZ E B R A J V K\n";
    for words in [["Word list", "horse", "zebra"], ["horse", "zebra", "Bonus words"], ["horse", "word bank", "zebra"]] {
        let text = format!("{wide}\n{}\n", words.join("\n"));
        assert_eq!(Puzzle::parse_all(text.as_bytes()).unwrap()[0].words, words);
    }
    for words in [
        &["3 otter", "horse", "zebra"][..],
        &["Name.", "horse", "zebra"],
        &["horse", "otter", "score these for me", "zebra or 1"],
        &["horse", "otter ran zebra ate"],
        &["horse", "OTTER ZEBRA AND", "kin", "owl"],
    ] {
        let text = format!("{grid}\n{}\n", words.join("\n"));
        assert_eq!(Puzzle::parse_all(text.as_bytes()).unwrap()[0].words, words);
    }
    let like_a_sentence = ["THE LAND OF THE", "lost and found.", "horse", "otter", "zebra"];
    let read = Puzzle::parse_all(format!("{grid}\n{}\n", like_a_sentence.join("\n")).as_bytes()).unwrap();
    assert_eq!(read[0].words, like_a_sentence);
    let typed = format!("{grid}\nWord list\nCircle each word.\nhorse\nzebra\nGood luck!\n");
    assert_eq!(Puzzle::parse_all(typed.as_bytes()).unwrap()[0].words, ["horse", "zebra"]);
    let like_rows = ["sawo", "hpgnrl", "бургас", "acerola", "bishop", "españa", "bugfegr", "karpuz"];
    let read = Puzzle::parse_all(format!("{grid}\n{}\n", like_rows.join("\n")).as_bytes()).unwrap();
    assert_eq!(read[0].words, like_rows);
}
