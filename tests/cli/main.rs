//! Tests of the real program.

mod bad_input;
mod check;
mod cover;
#[cfg(unix)]
mod docs;
mod find;
mod habits;
mod path;
#[cfg(unix)]
mod prompt;
mod reading;
mod solve;
mod words;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_wordsearch");
const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    fn gives(&self, status: i32, out: &str) {
        assert_eq!((self.status, &*self.out), (status, out), "{}", self.err);
    }

    /// One line of error that has all these parts, and no output.
    #[track_caller]
    fn fails_with(&self, parts: &[&str]) {
        self.gives(2, "");
        assert!(parts.iter().all(|part| self.err.contains(part)), "{:?} lacks one of {parts:?}", self.err);
    }
}

/// Runs in the project's folder. Arguments are parted by spaces, and `+` stands for a space within one.
fn run(arguments: &str, stdin: &str) -> Run {
    run_in(Path::new(PROJECT), arguments, stdin)
}

fn run_in(folder: &Path, arguments: &str, stdin: &str) -> Run {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split(' ').map(|argument| argument.replace('+', " "))).current_dir(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let done = std::thread::scope(|scope| {
        // The program may rightly end without reading its input.
        scope.spawn(move || pipe.write_all(stdin.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { status: done.status.code().unwrap(), out: text(&done.stdout), err: text(&done.stderr) }
}

/// A fresh folder with these files.
fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}
