//! `solve --cover` and `words --strands`.

use serde_json::{Value, json};

use crate::{Run, folder, run, run_in};

const BOARD: &str = "words --strands puzzles/strands.txt";
const ANSWER: [&str; 8] = ["CATTAIL", "HERON", "MALLARD", "NEWT", "OTTER", "RIVERLIFE", "TROUT", "WILLOW"];

fn strands(options: &str) -> Run {
    run(&format!("{BOARD} {options}"), "")
}

fn sorted_words(report: &Value) -> Vec<&str> {
    let mut words: Vec<_> = report["words"].as_array().unwrap().iter().map(|w| w["word"].as_str().unwrap()).collect();
    words.sort_unstable();
    words
}

#[test]
fn a_word_gives_up_its_first_path_for_the_cover() {
    let puzzle = "2 4\nATOP\nRBTS\n\nTOPS\nBRAT\n";
    run("solve --cover --format list", puzzle).gives(0, "TOPS\t2\t3\t2\t4\tN,E,S\nBRAT\t2\t2\t1\t2\tW,N,E\n");
    let shown = run("solve --cover", puzzle).out;
    assert!(shown.starts_with("   1   2   3   4\n1  A ─ T   O ─ P\n   │       │   │\n2  R ─[B] [T]  S\n\n"), "{shown}");
    assert!(shown.ends_with("This is the only cover.\n"), "{shown}");
    assert_eq!(run("solve --cover --format json", puzzle).json()["cover"], "only");
    run("solve --cover --hint --format list", puzzle).gives(0, "TOPS\t2\t3\t\t\t\nBRAT\t2\t2\t\t\t\n");
}

#[test]
fn a_second_cover_is_told_of_in_every_format() {
    let puzzle = "2 4\nSCAT\nDOGT\n\nCAT\nDOG\n";
    assert!(run("solve --cover", puzzle).out.contains("more than one cover: CAT can lie elsewhere"));
    let report = run("solve --cover --format json", puzzle);
    assert_eq!(
        (report.status, &report.json()["cover"], &report.json()["leftover"]),
        (0, &json!("several"), &json!("ST"))
    );
    assert!(run("solve --cover --format list", puzzle).err.contains("more than one cover"));
}

#[test]
fn no_cover_gives_a_reason_and_no_paths() {
    for (puzzle, reason) in [
        ("2 3\nCAT\nDOG\n\nCAT\nHEN\n", "no path spells HEN"),
        ("2 3\nCAT\nDOG\n\nCAT\nCOD\n", "the words have C 2 times, and the grid only 1"),
        ("1 7\nCATOPXT\n\nCAT\nTOP\n", "two of them always share a cell"),
    ] {
        let done = run("solve --cover --format list", puzzle);
        done.gives(1, "");
        assert!(done.err.contains(reason), "{done:?}");
        assert_eq!(run("solve --cover --format json", puzzle).json()["cover"], "none");
    }
}

#[test]
fn a_search_that_is_cut_off_is_undecided() {
    let done = run("solve --cover --time-limit 1e-9 --format json", "2 3\nCAT\nDOG\n\nCAT\nDOG\n");
    let report = done.json();
    assert_eq!(
        (done.status, &report["cover"], &report["words"][0]["status"]),
        (3, &json!("undecided"), &json!("undecided"))
    );
    let done = strands("--time-limit 1e-9");
    assert!(done.status == 3 && done.err.contains("--time-limit"), "{done:?}");
}

#[test]
fn a_word_with_too_many_paths_is_never_called_impossible() {
    // There is a cover: the long word over the top five rows, and AAAAAB under it.
    let puzzle = format!("6 6\n{}AAAAAB\n\n{}\nAAAAAB\n", "AAAAAA\n".repeat(5), "A".repeat(30));
    let done = run("solve --cover --time-limit 0 --format json", &puzzle);
    assert!(matches!(done.status, 0 | 3), "{done:?}");
    assert_ne!(done.json()["cover"], "only");
}

#[test]
fn a_refused_word_leads_to_the_answer() {
    let first = strands("--format json").json();
    assert!(sorted_words(&first).contains(&"ROUTE"));
    let is_the_answer =
        |other: &Value| ANSWER.iter().all(|word| other["words"].as_array().unwrap().contains(&json!(word)));
    assert!(first["alternatives"].as_array().unwrap().iter().any(is_the_answer));
    for clue in ["--without route", "--with trout", "--with newt,trout --theme-words 8", "--spangram river+life"] {
        let report = strands(&format!("{clue} --format json")).json();
        assert_eq!((sorted_words(&report), &report["spangram"]), (ANSWER.into(), &json!("RIVERLIFE")), "{clue}");
    }
}

#[test]
fn the_number_of_theme_words_is_kept_to() {
    strands("--theme-words 9 -c").gives(0, "9\n");
    strands("--theme-words 2 -c").gives(1, "0\n");
}

#[test]
fn an_accepted_word_need_not_be_in_the_dictionary_and_a_refused_one_may_be_in_the_spangram() {
    let folder = folder(&[("list.txt", "snow\nball\n")]);
    let play = |options: &str| {
        let board = "words --strands --grid SNOWBALL/YETI.... --dictionary list.txt";
        run_in(folder.path(), &format!("{board} {options}"), "")
    };
    let stuck = play("--format list");
    assert!(stuck.status == 1 && stuck.err.contains("--with"), "{stuck:?}");
    let report = play("--with yeti --without snow --format json").json();
    assert_eq!((sorted_words(&report), &report["spangram"]), (vec!["SNOWBALL", "YETI"], &json!("SNOWBALL")));
    play("--with yeti --without snow+ball -c").gives(1, "0\n");
    assert!(play("--with elk").err.contains("no path spells elk"));
}

#[test]
fn a_hint_gives_away_no_word_in_any_format() {
    for format in ["text", "list", "json", "svg"] {
        let done = strands(&format!("--with trout --hint --format {format}"));
        assert_eq!(done.status, 0);
        let given_away: Vec<_> = ANSWER.into_iter().filter(|word| done.out.contains(word)).collect();
        assert!(given_away.iter().all(|&word| word == "TROUT") && !done.out.contains("cells"), "{done:?}");
    }
    assert!(strands("--with trout --hint --format list").out.starts_with("R…\t7\t6\t\t\t\n"));
}

#[test]
fn options_that_cannot_hold_are_refused() {
    strands("--with otter --without OTTER").fails_with(&["OTTER", "accepted", "refused"]);
    strands("--with otter,newt --theme-words 1").fails_with(&["--theme-words"]);
    strands("--spangram otter").fails_with(&["otter", "opposite sides"]);
    strands("--wrap").fails_with(&["--wrap"]);
    run("words puzzles/strands.txt --with otter", "").fails_with(&["--strands"]);
    run("words --strands", &format!("9 9\n{}", "ABCDEFGHI\n".repeat(9))).fails_with(&["9 × 9", "64 cells"]);
    run("solve --cover --reuse puzzles/river.txt", "").fails_with(&["--reuse"]);
}
