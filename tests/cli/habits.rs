use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{PROGRAM, PROJECT, folder, run, run_in};

const PUZZLE: &str = "C A T\nD O G\n\nCAT\n";
const COMMANDS: [&str; 6] = ["find", "path", "solve", "check", "words", "show"];

#[test]
fn help_completions_and_the_man_page_cover_every_command() {
    let (man, fish) = (run("man", "").out, run("completions fish", "").out);
    for command in COMMANDS {
        assert!(run(&format!("{command} --help"), "").out.contains(&format!("Examples:\n  wordsearch {command} ")));
        assert!(man.contains(&format!("WORDSEARCH {}", command.to_uppercase())) && fish.contains(command), "{command}");
    }
    assert!(man.contains(r"\-\-boggle") && fish.contains("boggle"));
}

#[test]
fn the_man_page_gives_values_and_a_plain_file_that_solves() {
    let man = run("man", "").out;
    let text = [r"\fB", r"\fI", r"\fR", "\\"].iter().fold(man, |text, escape| text.replace(escape, ""));
    for part in [".SH DESCRIPTION", "[-m|--max-count N]", "[--color auto|always|never]", "[--wrap]", "[PUZZLE]..."] {
        assert!(text.contains(part), "{part}");
    }
    assert!(text.split_once(".SH COPYRIGHT").unwrap().1.contains("wordsearch notices"));
    let example = text.split_once("THE PLAIN FORMAT").unwrap().1.split_once(".nf\n").unwrap().1;
    run("solve -c", example.split_once(".fi").unwrap().0).gives(0, "1\n1\n");
}

#[test]
fn every_notice_among_the_assets_is_printed() {
    let printed = run("notices", "").out;
    let entries = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let is_notice = |file: &PathBuf| {
        let is_copied = file.parent().unwrap().ends_with("notices") && !file.ends_with("README.md");
        file.ends_with("NOTICE") || file.ends_with("LICENSE") || (is_copied && cfg!(feature = "scan"))
    };
    let notices: Vec<PathBuf> =
        entries(Path::new(PROJECT).join("assets")).flat_map(entries).filter(is_notice).collect();
    assert!(notices.len() >= 2);
    for file in notices {
        assert!(printed.contains(fs::read_to_string(&file).unwrap().trim_end()), "{}", file.display());
    }
}

#[test]
fn a_file_without_a_command_gets_a_suggestion() {
    run("puzzles/river.txt", "").fails_with(&["`wordsearch solve puzzles/river.txt`"]);
    run("puzzles/snacks.txt", "").fails_with(&["`wordsearch words puzzles/snacks.txt`"]);
    run("puzzles/river.txt OTTER", "").fails_with(&["`wordsearch find puzzles/river.txt OTTER`"]);
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = folder(&[]);
    for (name, start) in [("a.json", "{"), ("a.tsv", "CAT\t"), ("a.PDF", "%PDF"), ("a.svg", "<"), ("a.txt", "   1")] {
        run_in(folder.path(), &format!("solve -o {name}"), PUZZLE).gives(0, "");
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
    run_in(folder.path(), "solve -o a.docx", PUZZLE).fails_with(&[".docx", "--format"]);
    run_in(folder.path(), "solve -o a.png", PUZZLE).fails_with(&["picture"]);
    run_in(folder.path(), "solve -o gone/a.txt", PUZZLE).fails_with(&["gone/a.txt", "folder"]);
}

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let folder = folder(&[("key.pdf", "old"), ("puzzle.txt", PUZZLE)]);
    run_in(folder.path(), "solve gone.txt -o key.pdf", "").fails_with(&["gone.txt"]);
    run_in(folder.path(), "solve -o key.pdf", "山 川\n木 林\n\n山川\n").fails_with(&["山"]);
    run_in(folder.path(), "show puzzle.txt -o ./puzzle.txt", "").fails_with(&["input"]);
    assert_eq!(fs::read_to_string(folder.path().join("key.pdf")).unwrap(), "old");
    assert_eq!(fs::read_to_string(folder.path().join("puzzle.txt")).unwrap(), PUZZLE);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let grid = vec!["A".repeat(9); 9].join("/");
    for format in ["text", "list", "json"] {
        let mut command = Command::new(PROGRAM);
        command.args(["path", "--grid", &grid, &"A".repeat(30), "--all", "--time-limit", "0", "--format", format]);
        let mut child = command.current_dir(PROJECT).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let done = child.wait_with_output().unwrap();
        assert_eq!((done.status.code(), &*String::from_utf8_lossy(&done.stderr)), (Some(0), ""), "{format}");
    }
}

/// Runs a shell script beside a puzzle, with the program as `$W`, and gives what it prints.
#[cfg(unix)]
fn script(commands: &str) -> String {
    let folder = folder(&[("puzzle.txt", PUZZLE)]);
    let done = Command::new("sh").args(["-c", commands]).env("W", PROGRAM).current_dir(folder.path()).output().unwrap();
    String::from_utf8(done.stdout).unwrap()
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_stays() {
    let commands = "mkdir sub; ln -s new.txt sub/link; ln -s sub/link first; $W solve puzzle.txt -c -o first
        test -L first && test -L sub/link && cat sub/new.txt";
    assert_eq!(script(commands), "1\n");
    assert_eq!(script("ln -s loop loop; $W solve puzzle.txt -o loop; echo $?; test -L loop && echo kept"), "2\nkept\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_being_appended_to_keeps_what_it_had() {
    for descriptor in [1, 2, 3] {
        let commands = format!(
            "ln -s /proc/self/fd/{descriptor} out; echo old >log; $W solve puzzle.txt -c -o out {descriptor}>>log
            test -L out && cat log"
        );
        assert_eq!(script(&commands), "old\n1\n", "{descriptor}");
    }
}

#[cfg(unix)]
#[test]
fn words_on_standard_input_are_not_overwritten() {
    assert_eq!(script("echo CAT >words; $W find puzzle.txt -o words <words; echo $?; cat words"), "2\nCAT\n");
}

#[test]
fn even_a_killed_run_leaves_no_draft() {
    use std::io::Write;

    let folder = folder(&[]);
    let mut command = Command::new(PROGRAM);
    let mut child =
        command.args(["solve", "-o", "key.pdf"]).current_dir(folder.path()).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the program is reading, and has opened its output.
    child.stdin.as_mut().unwrap().write_all(&vec![b'A'; 4 << 20]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_large_input_reads_alike_from_a_pipe_and_from_the_middle_of_a_file() {
    let commands = "{ echo skipped; echo 400000 9; yes 'A B C D E F G H I' | head -n 400000; } >large
        tail -n +2 large | $W find FED -c --directions W; { read line; $W find FED -c --directions W; } <large";
    assert_eq!(script(commands), "400000\n400000\n");
}
