use serde_json::json;

use crate::{folder, run, run_in};

const CORNERS: &str = "TAC\nAXA\nCAT\n";

#[test]
fn words_that_end_on_the_top_and_left_edges_are_found_in_order() {
    run("find CAT --format list", CORNERS)
        .gives(0, "CAT\t1\t3\t3\t3\tS\nCAT\t1\t3\t1\t1\tW\nCAT\t3\t1\t3\t3\tE\nCAT\t3\t1\t1\t1\tN\n");
}

#[test]
fn options_narrow_and_widen_the_search() {
    run("find CAT DOG -c", CORNERS).gives(1, "4\n0\n");
    run("find CAT -c -m 3", CORNERS).gives(0, "3\n");
    run("find CAT -c --directions n,e", CORNERS).gives(0, "2\n");
    run("find cat -q", CORNERS).gives(1, "");
    run("find cat -q -i", CORNERS).gives(0, "");
    run("find --grid WLXO OWL --wrap --format list", "").gives(0, "OWL\t1\t4\t1\t2\tE\n");
    run("find --grid ÉTÉ ETE --ignore-accents -c --threads 1", "").gives(0, "1\n");
}

#[test]
fn marks_and_crossings_show_without_colour() {
    let grid = "   1  2  3\n1 {C}[A][T]\n2 [O] X  X\n3 [W] X  X\n";
    let lines = "CAT  (1, 1) → (1, 3)  E\nCOW  (1, 1) → (3, 1)  S\nHEN  not found\nPlaces are (row, column).\n";
    run("find CAT COW HEN", "CAT\nOXX\nWXX\n").gives(1, &format!("{grid}\n{lines}"));
}

#[test]
fn wide_letters_line_up() {
    let shown = run("find 山川", "山 川 A\nB 木 林\n").out;
    assert!(shown.starts_with("   1   2   3\n1 [山][川] A\n2  B   木  林\n"), "{shown}");
}

#[test]
fn colour_goes_into_a_pipe_only_on_demand() {
    assert!(!run("find CAT", CORNERS).out.contains('\x1b'));
    assert!(run("find CAT --color always", CORNERS).out.contains("\x1b["));
}

#[test]
fn json_has_the_documented_shape() {
    let at = |row, column| json!({"row": row, "column": column});
    let found = json!({"start": at(1, 2), "end": at(1, 1), "direction": "W", "cells": [at(1, 2), at(1, 1)]});
    let words = json!([
        {"word": "O X", "status": "found", "spelling": "OX", "matches": [found]},
        {"word": "\"", "status": "absent", "matches": []},
    ]);
    assert_eq!(
        run("find O+X \" --format json", "XO\n.Z\n").json(),
        json!({"version": 1, "puzzle": "-", "rows": 2, "columns": 2, "grid": [["X", "O"], [null, "Z"]], "words": words})
    );
}

#[test]
fn a_hint_gives_away_only_the_start() {
    run("find OWL --hint", "XOWL\nXXXX\n")
        .gives(0, "   1  2  3  4\n1  X [O] W  L\n2  X  X  X  X\n\nOWL  starts at (1, 2)\nPlaces are (row, column).\n");
    run("find OWL --hint --format list", "XOWL\nXXXX\n").gives(0, "OWL\t1\t2\t\t\t\n");
    let found = run("find OWL --hint --format json", "XOWL\nXXXX\n").json();
    assert_eq!(found["words"][0]["matches"], json!([{"start": {"row": 1, "column": 2}}]));
}

#[test]
fn words_come_from_operands_a_file_or_standard_input() {
    let folder = folder(&[("grid", CORNERS), ("list.txt", "CAT\nAXA\n")]);
    run_in(folder.path(), "find grid TAC --words list.txt -c", "").gives(0, "4\n4\n2\n");
    run_in(folder.path(), "find grid -c", "AXA\r\n\r\nC A T\r\n").gives(0, "2\n4\n");
    run_in(folder.path(), "find -c -- grid C.A.T", CORNERS).gives(1, "0\n4\n");
}

#[test]
fn a_miss_says_what_would_find_the_word() {
    for (arguments, hint) in [
        ("find cat", "hint: cat would be found with -i\n"),
        ("find CAX", "hint: CAX would be found with `wordsearch path`\n"),
        ("find CAT --directions SE", "hint: CAT would be found with all 8 --directions\n"),
        ("find CÁT", "hint: CÁT would be found with --ignore-accents\n"),
        ("path TX --neighbors 4", "hint: TX would be found with --neighbors 8\n"),
        ("path XAX", "hint: XAX would be found with --reuse\n"),
        ("path xax", "hint: xax would be found with --reuse and -i\n"),
        ("find C?T", "hint: for the marks in C?T to stand for unknown letters, add --pattern\n"),
        ("find St.+Paul", ""),
        ("find DOG", ""),
        ("find cat -q", ""),
    ] {
        let run = run(arguments, CORNERS);
        assert_eq!((run.status, &*run.err), (1, hint), "{arguments}");
    }
}

#[test]
fn a_large_grid_gives_the_same_answers_on_any_number_of_threads() {
    let mut rng = fastrand::Rng::with_seed(1);
    let row = |_| (0..2200).map(|_| ['X', 'M', 'A', 'S'][rng.usize(..4)]).chain(['\n']).collect::<String>();
    let folder = folder(&[("large.txt", &(0..2200).map(row).collect::<String>())]);
    let list =
        |threads| run_in(folder.path(), &format!("find large.txt XMASSA --format list --threads {threads}"), "").out;
    let one = list(1);
    assert!(one == list(3));
    run_in(folder.path(), "find large.txt XMASSA -c", "").gives(0, &format!("{}\n", one.lines().count()));
    assert!(
        run_in(folder.path(), "find large.txt XMAS -m 1", "").out.starts_with("The grid, 2200 × 2200, is too large")
    );
}

#[test]
fn a_miss_gets_its_near_misses() {
    let grid = "PLANEZ\nBCDFGH\n";
    assert!(run("find PLANET", grid).out.contains("nearly: (1, 1) → (1, 6) E reads PLANEZ, one letter wrong"));
    assert_eq!(run("find PLANET --format json", grid).json()["words"][0]["near"][0]["reads"], "PLANEZ");
}

#[test]
fn a_long_word_gets_a_line_to_itself() {
    let long = "X".repeat(30);
    let shown = run(&format!("find {long} AXA CAT -m 1"), CORNERS).out;
    assert!(shown.contains(&format!("\n{long}\n     not found\nAXA  (1, 2) → (3, 2)  S\nCAT  (1, 3)")), "{shown}");
}

const READINGS: &str = "3 3\nCQT\nXXX\nCAT\n";

#[test]
fn a_pattern_says_what_each_match_reads() {
    let matches = &run("find --pattern C?T --directions E --format json", READINGS).json()["words"][0]["matches"];
    assert_eq!((&matches[0]["reads"], &matches[1]["reads"]), (&json!("CQT"), &json!("CAT")));
    run("find --pattern C?T c[a-z]t C_X -c -i", READINGS).gives(1, "4\n4\n0\n");
}

#[test]
fn a_pattern_shows_english_words_first() {
    let shown = run("find --pattern C?T --directions E", READINGS).out;
    assert!(shown.contains("C?T  (3, 1) → (3, 3)  E   reads CAT\nC?T  (1, 1) → (1, 3)  E   reads CQT\n"), "{shown}");
    let shown = run("path --pattern C?T --all", READINGS).out;
    assert!(shown.lines().find(|line| line.contains("reads")).unwrap().ends_with("reads CAT"), "{shown}");
}

#[test]
fn a_hint_does_not_give_a_pattern_away() {
    for format in ["text", "json", "list"] {
        assert!(!run(&format!("find --pattern C?T --hint --format {format}"), READINGS).out.contains("CAT"));
    }
}

#[test]
fn patterns_come_whole_from_a_file_and_faulty_ones_are_refused() {
    let folder = folder(&[("patterns.txt", "C[AQ]T\n_AT\n")]);
    run_in(folder.path(), "find --pattern --words patterns.txt -c", READINGS).gives(0, "2\n1\n");
    run("find --pattern C[AT", READINGS).fails_with(&["C[AT", "no ]"]);
    run("find --pattern C.T", READINGS).fails_with(&["no such file", "--"]);
}
