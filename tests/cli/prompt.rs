//! The prompts, under a pseudo-terminal whose screen is emulated.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::{PROGRAM, PROJECT};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();

struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    arrivals: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    shell: Box<dyn Child + Send + Sync>,
}

fn size(rows: u16) -> PtySize {
    PtySize { rows, cols: COLUMNS.get(), ..PtySize::default() }
}

impl Terminal {
    /// Runs a shell command in which `$W` is the program, then prints its status and whether the modes changed.
    fn run(command: &str, term: &str, rows: u16) -> Self {
        let pty = native_pty_system().openpty(size(rows)).unwrap();
        let script = format!(
            "before=$(stty -g); {command}; status=$?; [ $before = $(stty -g) ] && echo restored, status $status; read end"
        );
        let mut shell = CommandBuilder::new("sh");
        shell.args(["-c", &script]);
        shell.env("W", PROGRAM);
        shell.env("TERM", term);
        shell.env_remove("NO_COLOR");
        shell.cwd(PROJECT);
        let (sender, arrivals) = channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        Self {
            keyboard: pty.master.take_writer().unwrap(),
            shell: pty.slave.spawn_command(shell).unwrap(),
            master: pty.master,
            arrivals,
            screen: vt100::Parser::new(rows.try_into().unwrap(), COLUMNS, 0),
        }
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        while !self.screen.screen().contents().contains(text) {
            let Ok(bytes) = self.arrivals.recv_timeout(PATIENCE) else {
                panic!("{text:?} never came:\n{}", self.screen.screen().contents());
            };
            self.screen.process(&bytes);
        }
        self
    }

    fn resize(&mut self, rows: u16) -> &mut Self {
        self.screen.screen_mut().set_size(rows.try_into().unwrap(), COLUMNS);
        self.master.resize(size(rows)).unwrap();
        self
    }

    fn lit_letters(&self) -> String {
        let cells = (0..7).flat_map(|row| (0..27).filter_map(move |column| self.screen.screen().cell(row, column)));
        cells.filter(|cell| cell.inverse()).map(|cell| cell.contents().trim().to_string()).collect()
    }

    #[track_caller]
    fn ends_restored(&mut self, status: u8) {
        self.shows(&format!("restored, status {status}"));
        assert!(!self.screen.screen().alternate_screen() && !self.screen.screen().hide_cursor());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.shell.kill();
        let _ = self.shell.wait();
    }
}

#[test]
fn matches_light_up_key_by_key_and_enter_ticks_the_list() {
    let mut terminal = Terminal::run("$W find puzzles/river.txt -i", "xterm", 24);
    terminal.shows("0 of 6 found").types("otte").shows("> otte");
    assert_eq!(terminal.lit_letters(), "OTTE");
    terminal.types("z").shows("> ottez").shows("Not found.");
    assert_eq!(terminal.lit_letters(), "");
    terminal.types("\x7fr\r").shows("1 of 6 found").shows("✓ OTTER");
    terminal.types("\x04").shows("otter  (2, 4) → (2, 8)  E").ends_restored(0);
}

#[test]
fn a_piped_grid_still_gets_the_keyboard() {
    let mut terminal = Terminal::run("cat puzzles/snacks.txt | $W path", "xterm", 24);
    terminal.shows("Type a word").types("CANDY").shows("> CANDY");
    assert_eq!(terminal.lit_letters(), "CAYND");
    terminal.types("\r").shows("✓ CANDY").types("\x03").shows("Word found!").ends_restored(0);
}

#[test]
fn a_resize_is_survived_both_ways() {
    let mut terminal = Terminal::run("$W find puzzles/river.txt", "xterm", 24);
    terminal.shows("Type a word").types("NEW").shows("> NEW").resize(5).shows("too small");
    terminal.resize(24).shows("WILLOW").types("T\r").shows("✓ NEWT").types("\x1b").ends_restored(0);
}

#[test]
fn a_signal_restores_the_terminal() {
    let folder = crate::folder(&[]);
    let file = folder.path().join("pid");
    let command = format!("sh -c 'echo $$ > {}; exec $W find puzzles/river.txt'", file.display());
    let mut terminal = Terminal::run(&command, "xterm", 24);
    terminal.shows("Type a word");
    let kill = format!("kill {}", std::fs::read_to_string(file).unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    terminal.ends_restored(143);
}

#[test]
fn a_dumb_or_small_terminal_gets_the_plain_prompt() {
    for (term, rows, command) in
        [("dumb", 40, "$W path puzzles/snacks.txt"), ("xterm", 8, "cat puzzles/snacks.txt | $W path")]
    {
        let mut terminal = Terminal::run(command, term, rows);
        terminal.shows("Word (Ctrl-D to end):").types("MILK\n").shows("(2, 1) → (4, 1)");
        assert!(!terminal.screen.screen().alternate_screen());
        terminal.types("TEA\n").shows("Word not found.").types("\x04").ends_restored(1);
    }
}

#[test]
fn a_missing_puzzle_is_asked_for_and_not_waited_for() {
    Terminal::run("$W find OTTER", "xterm", 24).shows("no puzzle was given").ends_restored(2);
}

#[test]
fn a_terminal_gets_colour_unless_it_says_no() {
    for (setting, shown) in [("", "2  E  H  T  O  T  T  E  R"), ("NO_COLOR=1", "2  E  H  T [O][T][T][E][R]")] {
        Terminal::run(&format!("{setting} $W find puzzles/river.txt OTTER"), "xterm", 24).shows(shown).ends_restored(0);
    }
}

#[test]
fn the_arrow_keys_edit_and_a_key_switches_case() {
    let mut terminal = Terminal::run("$W find puzzles/river.txt", "xterm", 24);
    terminal
        .shows("Type a word")
        .types("xoter\x1b[D\x1b[Dt\x1b[H\x1b[3~")
        .shows("> otter")
        .shows("Ctrl-T ignores case");
    terminal.types("\x14").shows("1 place");
    assert_eq!(terminal.lit_letters(), "OTTER");
    terminal.types("\r").shows("✓ OTTER").types("\x04").shows("otter  (2, 4) → (2, 8)  E").ends_restored(0);
}

#[test]
fn tab_steps_through_the_paths() {
    let mut terminal = Terminal::run("$W path --grid 'TOX OXX'", "xterm", 24);
    terminal.shows("Type a word").types("TOO").shows("> TOO").shows("2 paths");
    terminal
        .types("\t")
        .shows("path 1 of 2: (1, 1) → (2, 1) E SW")
        .types("\t")
        .shows("path 2 of 2: (1, 1) → (1, 2) S NE");
    terminal.types("\t").shows("path 1 of 2").types("\x04").ends_restored(0);
}

#[test]
fn ctrl_z_stops_the_script_too_and_fg_resumes_it() {
    let commands = "set -m; sh -c '$W find puzzles/river.txt; exit $?'; echo back in the shell; read line; fg";
    let mut terminal = Terminal::run(commands, "xterm", 24);
    terminal.shows("Type a word").types("NEW\x1a").shows("back in the shell");
    assert!(!terminal.screen.screen().alternate_screen());
    terminal.types("\n").shows("> NEW").types("\x04").ends_restored(0);
}

#[test]
fn an_fg_right_after_ctrl_z_is_not_lost() {
    let commands = "set -m; sh -c '$W find puzzles/river.txt; exit $?'; fg; fg; fg; fg";
    let mut terminal = Terminal::run(commands, "xterm", 24);
    terminal.shows("Type a word");
    for (keys, shown) in [("\x1aN", "> N"), ("\x1aE", "> NE"), ("\x1aW", "> NEW"), ("\x1aT", "> NEWT")] {
        terminal.types(keys).shows(shown);
    }
    terminal.types("\r").shows("✓ NEWT").types("\x04").ends_restored(0);
}

#[test]
fn closing_the_terminal_ends_the_prompt() {
    let folder = crate::folder(&[]);
    let pty = native_pty_system().openpty(size(24)).unwrap();
    let mut program = CommandBuilder::new(PROGRAM);
    program.args(["find", "--grid", "CAT DOG"]);
    program.env("TERM", "xterm");
    program.cwd(folder.path());
    let mut child = pty.slave.spawn_command(program).unwrap();
    let (mut reader, mut shown) = (pty.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&shown).contains("Type a word") {
        let mut byte = [0];
        reader.read_exact(&mut byte).unwrap();
        shown.extend(byte);
    }
    drop((reader, pty));
    let closed = std::time::Instant::now();
    while child.try_wait().unwrap().is_none() {
        if closed.elapsed() > PATIENCE {
            child.kill().unwrap();
            panic!("the prompt outlived its terminal");
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}
