use crate::run;

#[test]
fn the_matrix_numbers_each_step() {
    let grid = "   1  2  3\n1 [C][O] X\n2  X  X [A]\n";
    let matrix = "   1,3  2,4  0\n     0    0  5\n";
    run("path cocoa -i --reuse", "2 3\nC O X\nX X A\n")
        .gives(0, &format!("{grid}\nWord found!\n\n{matrix}\n(1, 1) → (2, 3) E W E SE\nPlaces are (row, column).\n"));
}

#[test]
fn an_impossible_word_gets_its_reason() {
    let run = run("path GEESE", "GE\nSE\n");
    assert!(
        run.out.ends_with("Word not found.\nNo path can spell it: it needs three Es and the grid has two.\n"),
        "{run:?}"
    );
    assert_eq!(run.status, 1);
}

#[test]
fn the_interview_problem_answers_in_the_exit_status() {
    for (word, status) in [("SHIPS", 0), ("SPIN", 1), ("HIH", 1)] {
        run(&format!("path --grid SHN/XIX/SPX {word} --neighbors 4 -q"), "").gives(status, "");
    }
}

#[test]
fn all_paths_are_listed_with_their_moves() {
    run("path TOO --format list", "TO\nOX\n").gives(0, "TOO\t1\t1\t2\t1\tE,SW\n");
    run("path TOO --all --format list", "TO\nOX\n").gives(0, "TOO\t1\t1\t2\t1\tE,SW\nTOO\t1\t1\t1\t2\tS,NE\n");
    run("path TOO -c", "TO\nOO\n").gives(0, "6\n");
    run("path TOO -c -m 4", "TO\nOO\n").gives(0, "4\n");
}

#[test]
fn running_out_of_time_is_never_called_absent() {
    let grid = format!("{}\n", "A".repeat(12)).repeat(12);
    let run = run(&format!("path {} -c --time-limit 0.05", "A".repeat(40)), &grid);
    assert_eq!(run.status, 3);
    assert!(run.err.contains("--time-limit"), "{run:?}");

    let hard = format!("{}B", "A".repeat(100));
    let grid = grid.replacen("AAAAAAAAAAAA\nAAAAAAAAAAAA", "AXBXAAAAAAAA\nAXXXAAAAAAAA", 1);
    let status = |limit| crate::run(&format!("path {hard} --format json --time-limit {limit}"), &grid);
    let (hasty, patient) = (status("0.000000001"), status("0"));
    assert_eq!((hasty.status, hasty.json()["words"][0]["status"].as_str()), (3, Some("undecided")));
    assert_eq!((patient.status, patient.json()["words"][0]["status"].as_str()), (1, Some("absent")));
}

#[test]
fn a_path_that_backtracking_misses_is_found_by_reasoning() {
    // The word must take in every cell and end in the middle.
    let mut rows = vec!["A".repeat(11); 11];
    rows[5] = "AAAAABAAAAA".into();
    let found = run(&format!("path {}B --neighbors 4 --format json", "A".repeat(120)), &rows.join("\n")).json();
    let cells = found["words"][0]["matches"][0]["cells"].as_array().unwrap();
    assert_eq!(cells.iter().map(ToString::to_string).collect::<std::collections::HashSet<_>>().len(), 121);
    assert_eq!(cells[120], serde_json::json!({"row": 6, "column": 6}));
}
