//! Runs every `console` example of the README and the manual, and compares what it prints.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{PROGRAM, PROJECT, folder};

/// Each command, and the lines under it.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
    blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .map(|example| example.split_once('\n').unwrap_or((example, "")))
        .collect()
}

#[test]
fn the_examples_print_what_they_show() {
    let (project, folder) = (Path::new(PROJECT), folder(&[]));
    std::os::unix::fs::symlink(project.join("puzzles"), folder.path().join("puzzles")).unwrap();
    let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for (page, count) in [("README.md", 9), ("docs/manual.md", 3), ("docs/layouts.md", 1)] {
        let page = fs::read_to_string(project.join(page)).unwrap();
        assert!(examples(&page).len() >= count);
        for (command, shown) in examples(&page) {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &path).current_dir(&folder);
            let printed = String::from_utf8(shell.stdin(Stdio::null()).output().unwrap().stdout).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
        }
    }
}

#[test]
fn the_picture_in_the_readme_is_what_the_program_draws() {
    let drawn = crate::run("solve puzzles/worksheet.txt --format svg", "").out;
    let kept = fs::read_to_string(Path::new(PROJECT).join("docs/key.svg")).unwrap();
    assert!(drawn == kept, "run: cargo run -- solve puzzles/worksheet.txt -o docs/key.svg");
}
