//! Prints answer keys and puzzles with the real binary, and reads the PDFs back.

use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

const PETS: &str = "3 5\nCATHI\nHORSE\nQWXYZ\n\ncat\nhorse\nguinea pig\n";

struct Desk(TempDir);

impl Desk {
    fn with(puzzle: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        std::fs::write(desk.path("puzzle.txt"), puzzle).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wordsearch"));
        command.current_dir(self.0.path()).args(line.split(' ')).output().unwrap()
    }

    fn output(&self, line: &str) -> String {
        let output = self.run(line);
        assert_ne!(output.status.code(), Some(2), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

#[test]
fn a_key_has_the_grid_the_places_and_the_absent_words_as_text() {
    let svg = Desk::with(PETS).output("solve puzzle.txt --format svg");
    let texts: Vec<&str> = svg.split("</text>").filter_map(|part| part.rsplit('>').next()).collect();
    assert!(texts.concat().contains("CATHIHORSEQWXYZ"));
    assert!(texts.windows(6).any(|run| run == ["cat", "(1, 1) →", "horse", "(2, 1) →", "guinea pig", "✗ not found"]));
}

#[test]
fn the_paper_sets_the_size_and_each_puzzle_has_a_page() {
    let desk = Desk::with(PETS);
    assert!(desk.output("show puzzle.txt --format svg --paper a4").contains(r#"viewBox="0 0 595.28 841.89""#));
    assert!(
        desk.output("solve puzzle.txt puzzle.txt --format svg --paper letter").contains(r#"viewBox="0 0 612 1584""#)
    );
}

#[test]
fn a_letter_that_cannot_be_drawn_leaves_the_old_file() {
    let desk = Desk::with("2 2\n猫犬\n鳥魚\n");
    std::fs::write(desk.path("old.pdf"), "old").unwrap();
    let output = desk.run("show puzzle.txt -o old.pdf");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("猫 (U+732B)"));
    assert_eq!(std::fs::read(desk.path("old.pdf")).unwrap(), b"old");
}

#[cfg(feature = "scan")]
#[test]
fn printed_puzzles_and_keys_read_back_the_same() {
    let spelled = |number: u32| format!("{number:b}").replace('0', "o").replace('1', "xy");
    let many: String = (2..700).map(|number| spelled(number) + &"z".repeat(number as usize % 4 * 5) + "\n").collect();
    for puzzle in [
        PETS.to_string(),
        "1 1\nA\n\na\n".into(),
        "3 4\nQu I . T\n. . . .\nЖ Ω . И\u{301}\n\nqui\nжук\n".into(),
        format!("2 3\nCAT\nDOG\n\ncat\ndog\n{}\n{many}", "long".repeat(100)),
    ] {
        let desk = Desk::with(&puzzle);
        let plain = desk.output("show puzzle.txt");
        for command in ["show", "solve --case-sensitive"] {
            desk.output(&format!("{command} puzzle.txt -o printed.pdf"));
            assert_eq!(desk.output("show printed.pdf"), plain, "{command}");
        }
    }
}
