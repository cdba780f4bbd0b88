//! The library, used as a program that depends on it would.

use std::fmt::Debug;
use std::process::Command;

use wordsearch::{
    Dictionary, Error, ErrorKind, Find, Grid, Leftover, Position, Proof, Proofreader, Puzzle, Reader, Rules, Status,
    search,
};

fn grid(rows: &[&str]) -> Grid {
    Grid::from_rows(rows.iter().map(|row| row.chars())).unwrap()
}

fn any_case() -> Rules {
    Rules::lines().case_insensitive(true)
}

/// What the program prints.
fn output(arguments: &[&str]) -> Vec<u8> {
    Command::new(env!("CARGO_BIN_EXE_wordsearch")).args(arguments).output().unwrap().stdout
}

fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_slice(&output(&[arguments, &["--format", "json"]].concat())).unwrap()
}

#[test]
fn results_can_be_printed_and_sent_between_threads() {
    fn holds<T: Debug + Send + Sync>() {}
    holds::<(Dictionary, Error, Find, Leftover, Proof, Proofreader, Puzzle, Reader, Rules)>();
    assert!(format!("{:?}", Dictionary::english()).len() < 100);
}

#[test]
fn a_grid_is_made_of_any_cells() {
    let digits = Grid::from_rows([[1, 2], [3, 40]]).unwrap();
    assert_eq!(digits.get(Position::new(1, 1)), Some("40"));
    assert_eq!(Grid::from_rows([["A", "", " ", "_"]]).unwrap(), grid(&["A..."]));
    for rows in [&[&["A", "B"][..], &["C"]][..], &[&["."]], &[], &[&["A B"]], &[&["\n"]], &[&["ABCDE"]]] {
        assert_eq!(Grid::from_rows(rows.iter().copied()).unwrap_err().kind(), ErrorKind::Invalid, "{rows:?}");
    }
}

#[test]
fn errors_have_kinds() {
    let long_word = format!("1 3\nCAT\n\n{}\n", "A".repeat(70_000));
    let long_list = format!("1 3\nCAT\n\n{}", "AB\n".repeat(2_000_001));
    let cut_pdf = if cfg!(feature = "scan") { ErrorKind::Damaged } else { ErrorKind::Unsupported };
    for (contents, kind) in [
        ("2 2\nAB\nC\n", ErrorKind::Invalid),
        ("", ErrorKind::NoGrid),
        ("{\"words\": [\"cat\"]}", ErrorKind::NoGrid),
        ("{\\rtf1 CAT}", ErrorKind::Unsupported),
        ("%PDF-1.4\n1 0 obj", cut_pdf),
        (&long_word, ErrorKind::TooLarge),
        (&long_list, ErrorKind::TooLarge),
    ] {
        assert_eq!(Puzzle::parse_all(contents.as_bytes()).unwrap_err().kind(), kind, "{contents:.30}");
    }
    assert_eq!(Reader::new().encoding("morse").unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(Proofreader::new(&any_case()).avoid_rude("xx").unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn given_words_replace_the_list() {
    let words = ["COW".to_owned()];
    assert_eq!(Reader::new().words(&words).read(b"3\nCAT\nXOX\nXXW\n\nCAT\n").unwrap()[0].words, words);
}

#[test]
fn solving_gives_what_the_command_gives() {
    for file in ["puzzles/river.txt", "puzzles/frutas.txt", "puzzles/draft.txt"] {
        let puzzle = Puzzle::parse_all(&std::fs::read(file).unwrap()).unwrap().remove(0);
        let (solution, printed) = (puzzle.solve(&any_case()), json(&["solve", file]));
        assert_eq!(solution.leftover(&puzzle.grid, &any_case()).letters, printed["leftover"]);
        for (number, answer) in solution.answers.iter().enumerate() {
            let printed = &printed["words"][number];
            assert_eq!(answer.word, printed["word"]);
            assert_eq!(answer.spelling.as_deref(), printed["spelling"].as_str());
            assert_eq!(answer.near.first().map(|near| &*near.reads), printed["near"][0]["reads"].as_str());
        }
    }
}

#[cfg(feature = "scan")]
#[test]
fn a_pdf_is_read_and_checked_as_the_command_checks_it() {
    let puzzle = Puzzle::parse_all(&output(&["show", "puzzles/draft.txt", "--format", "pdf"])).unwrap().remove(0);
    let (proof, printed) = (Proofreader::new(&any_case()).check(&puzzle), json(&["check", "puzzles/draft.txt"]));
    assert_eq!((puzzle.page, proof.findings.len(), proof.is_complete()), (Some(1), 3, true));
    for (number, finding) in proof.findings.iter().enumerate() {
        assert_eq!(finding.kind().to_string(), printed["findings"][number]["kind"]);
        assert_eq!(finding.to_string(), printed["findings"][number]["message"]);
    }
}

#[test]
fn one_dictionary_serves_under_any_rules() {
    let (dictionary, grid) = (Dictionary::new(["CAFÉ", "tea"]), grid(&["CAFE", "TEAX"]));
    let found = |rules: Rules| -> Vec<String> {
        dictionary.find_in(&grid, &rules, 3).into_iter().map(|find| find.answer.word).collect()
    };
    assert!(found(Rules::lines()).is_empty());
    assert_eq!(found(any_case()), ["tea"]);
    assert_eq!(found(Rules::lines().ignore_accents(true)), ["CAFÉ"]);
}

#[test]
fn a_pattern_says_what_it_reads_or_what_is_wrong_with_it() {
    let answers = search(&grid(&["C[T.CAT"]), &["C[AU]T", "C[T"], &Rules::lines().patterns(true)).answers;
    assert_eq!(answers[0].matches[0].reads(), Some("CAT"));
    assert_eq!(answers[1].status, Status::Absent);
    assert!(answers[1].reason.as_ref().unwrap().contains("no ]"));
}
