use serde_json::json;

use crate::{folder, run, run_in};

const PETS: &str = "C A T H I\nD O G Z Q\n\ncat\ndog\n";

#[test]
fn json_has_the_leftover_the_spelling_and_near_misses() {
    assert_eq!(run("solve puzzles/river.txt --format json", "").json()["leftover"], "GENTLYDOWNTHESTREAM");
    assert_eq!(run("solve puzzles/frutas.txt --format json", "").json()["words"][1]["spelling"], "limon");
    let near = &run("solve puzzles/draft.txt --format json", "").json()["words"][1]["near"][0];
    assert_eq!(
        (&near["reads"], &near["slip"], &near["start"]),
        (&json!("WAFLFE"), &json!("swapped"), &json!({"row": 6, "column": 3}))
    );
}

#[test]
fn a_repeated_word_is_said_to_make_the_leftover_ambiguous() {
    assert!(run("solve", "C A T H I\nT A C Z Q\n\ncat\n").out.contains("ambiguous"));
    assert!(!run("solve", PETS).out.contains("ambiguous"));
}

#[test]
fn case_is_folded_unless_told_otherwise() {
    run("solve -c", PETS).gives(0, "1\n1\n");
    run("solve -c --case-sensitive", PETS).gives(1, "0\n0\n");
    run("solve -c --case-sensitive -i", PETS).gives(0, "1\n1\n");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let folder = folder(&[("a.txt", PETS), ("b.txt", "O W L\nX Y Z\n\nowl\n")]);
    let run = run_in(folder.path(), "solve a.txt gone.txt b.txt --format list", "");
    run.gives(2, "a.txt\tcat\t1\t1\t1\t3\tE\na.txt\tdog\t2\t1\t2\t3\tE\nb.txt\towl\t1\t1\t1\t3\tE\n");
    assert_eq!(run.err, "error: gone.txt: there is no such file\n");
    run_in(folder.path(), "check a.txt b.txt", "")
        .gives(0, "a.txt: ok (2 words)\nb.txt: ok (1 word)\n\n2 puzzles.\nNo findings.\n");
}

#[test]
fn a_second_puzzle_in_a_file_is_solved_too_or_picked() {
    let two = format!("{PETS}\nO W L X Y\nH E N K J\n\nowl\nhen\n");
    run("solve -c", &two).gives(0, "-\t1\n-\t1\n-#2\t1\n-#2\t1\n");
    run("find OWL", &two).fails_with(&["2 puzzles", "--puzzle"]);
    run("find OWL -c --puzzle 2", &two).gives(0, "1\n");
    run("show --puzzle 3", &two).fails_with(&["no puzzle 3"]);
}

#[test]
fn a_words_file_replaces_the_list() {
    let folder = folder(&[("list.txt", "hi\n"), ("avoid.txt", "god\nat\nqi\n")]);
    run_in(folder.path(), "solve --words list.txt --format list", PETS).gives(0, "hi\t1\t4\t1\t5\tE\n");
    run_in(folder.path(), "check --avoid avoid.txt --format list", PETS).gives(1, "avoided\tqi\n");
}

#[test]
fn a_winding_list_needs_paths_and_is_told_so() {
    let winding = "C A X\nK T D\nZ G O\n\nCAT\nDOG\n";
    assert_eq!(run("solve", winding).err, "hint: CAT, DOG would be found with --paths\n");
    run("solve --paths -q", winding).gives(0, "");
    run("solve --reuse", winding).fails_with(&["--paths"]);
}

#[test]
fn another_path_makes_the_leftover_ambiguous_too() {
    let is_ambiguous = |puzzle| run("solve --paths --format json", puzzle).json()["leftover_ambiguous"] == true;
    assert!(is_ambiguous("2 5\nTACAT\nXXXXX\n\nCAT\n"));
    assert!(!is_ambiguous("2 3\nTOX\nOXX\n\nTOO\n"), "both paths take the same cells");
}

#[test]
fn with_nothing_found_there_is_no_leftover_to_read() {
    assert!(!run("solve", "C A T\nD O G\n\nhen\n").out.contains("Leftover"));
}

const CLUES: &str =
    r#"{"grid": ["APPLEQ", "XZXZXZ", "ZEBRAJ"], "words": ["A _ _ _ E", "Has stripes, and is no tiger (5)"]}"#;

#[test]
fn blanks_and_clues_get_suggestions() {
    let report = run("solve --format json", CLUES).json();
    assert_eq!((&report["words"][0]["word"], &report["words"][0]["status"]), (&json!("A _ _ _ E"), &json!("found")));
    let likeliest = |word: usize| &report["words"][word]["matches"][0]["reads"];
    assert_eq!((likeliest(0), likeliest(1)), (&json!("APPLE"), &json!("ZEBRA")));
    assert_eq!((&report["leftover"], &report["leftover_ambiguous"]), (&json!("QXZXZXZJ"), &json!(true)));

    let shown = run("solve", CLUES).out;
    assert!(
        shown.contains("perhaps APPLE\n") && shown.contains("or APPLE\n") && shown.contains("2 by suggestion"),
        "{shown}"
    );
    assert!(!run("solve --hint", CLUES).out.contains("ZEBRA"));
    run("solve -c", CLUES).gives(0, "1\n2\n");
    run("solve -c", &CLUES.replace("A _", "B _")).gives(1, "0\n2\n");
}
