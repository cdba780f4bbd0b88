use crate::{folder, run, run_in};

#[test]
fn a_bad_file_gets_one_line_with_its_name_and_the_cause() {
    for (contents, parts) in [
        ("", &["empty"][..]),
        ("3\nC A T\nX Y\nD O G\n", &["line 3"]),
        ("4\nC A T S\nD O G S\n", &["4", "2"]),
        ("9000000000 9000000000\nCAT\nDOG\n", &["9000000000"]),
        ("\0\x01\x02\x03\x04\x05\x06\x07\x08", &["binary"]),
    ] {
        let folder = folder(&[("bad.txt", contents)]);
        let run = run_in(folder.path(), "find bad.txt CAT", "");
        run.fails_with(&[&["error: bad.txt: "], parts].concat());
        assert_eq!(run.err.lines().count(), 1, "{run:?}");
    }
}

#[test]
fn what_is_no_file_is_named() {
    run("find gone.txt CAT", "").fails_with(&["gone.txt", "no such file"]);
    run("find puzzles/ CAT", "").fails_with(&["puzzles/", "directory"]);
    run("solve puzzles/river.txt --words gone", "").fails_with(&["gone", "no such file"]);
}

#[test]
fn words_must_be_there_and_within_the_limit() {
    run("find puzzles/river.txt ", "").fails_with(&["empty"]);
    run("find puzzles/river.txt", "\n").fails_with(&["no word"]);
    run("find", "CAT\nDOG\n").fails_with(&["no word"]);
    run("path puzzles/river.txt -q", &"A".repeat(65_537)).fails_with(&["65,536"]);
    run("path puzzles/river.txt -q", &"A".repeat(65_536)).gives(1, "");
    run("solve", "C A T\nD O G\n").fails_with(&["--words"]);
    run("solve --words -", "C A T\nD O G\n").fails_with(&["standard input"]);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = folder(&[]);
    std::fs::File::create(folder.path().join("huge.txt")).unwrap().set_len((256 << 20) + 1).unwrap();
    run_in(folder.path(), "show huge.txt", "").fails_with(&["huge.txt", "256 MiB"]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for arguments in ["find", "find --format list", "find --format json", "path", "find gone\x1b.txt"] {
        let run = run(&format!("{arguments} A\x1b[2J\u{9b}B C\tA"), "CAT\nDOG\n");
        assert!(!(run.out + &run.err).contains(['\x1b', '\u{9b}']), "{arguments}");
    }
}
