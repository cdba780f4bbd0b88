//! The options that say what to read.

use std::fs;

use crate::{folder, run, run_in};

#[test]
fn explain_gives_each_piece_its_place_its_role_and_the_evidence() {
    let explained = run("show --explain", "Pets\n\nC A T\nD O G\n\nCAT\nEMU\n\nHave fun!\n").out;
    let pieces: Vec<&str> = explained.lines().filter(|line| line.starts_with("line")).collect();
    let roles = ["1: title: Pets", "3: grid: 2 × 3, from CAT", "6: word: CAT", "7: word: EMU", "9: prose: Have fun!"];
    assert_eq!(pieces, roles.map(|role| format!("line {role}")));
    assert!(explained.contains("lies in the grid +8"), "{explained}");
}

#[test]
fn explain_says_why_two_lines_are_one_entry() {
    let explained =
        run("show --explain", "S E A L I O N\nO T T E R C W\nH E R O N Q Z\n\notter, tern, sea\nlion, heron\n").out;
    assert!(explained.contains("line 6: end of a word: lion"), "{explained}");
    assert!(explained.contains("lacks the list's comma +2"), "{explained}");
}

#[test]
fn a_named_encoding_reads_the_puzzle_and_its_words() {
    let folder = folder(&[]);
    // КОТ over ЖУК, and жук, in Windows-1251.
    fs::write(folder.path().join("grid.txt"), b"\xca \xce \xd2\n\xc6 \xd3 \xca\n").unwrap();
    fs::write(folder.path().join("list.txt"), b"\xe6\xf3\xea\n").unwrap();
    let solve = "solve grid.txt --words list.txt --format list";
    let named = run_in(folder.path(), &format!("{solve} --encoding windows-1251"), "");
    named.gives(0, "жук\t2\t1\t2\t3\tE\n");
    assert_eq!(named.err, "");
    assert!(run_in(folder.path(), solve, "").err.contains("--encoding"));
    run("show --encoding klingon", "").fails_with(&["windows-1251"]);
}

#[test]
fn a_list_may_be_a_web_page() {
    let page = "<html><nav><a href=/>Home</a></nav><h1>Words</h1><ul><li>cat<li>sea lion</ul></html>";
    let folder = folder(&[("list.html", page)]);
    run_in(folder.path(), "show --grid CAT/DOG --words list.html --format list", "").gives(0, "cat\nsea lion\n");
}

#[test]
fn a_strands_board_without_rows_is_refused() {
    run("words --strands --grid SNOWBALLYETI", "").fails_with(&["one row", "part its rows"]);
}
