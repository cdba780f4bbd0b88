//! Times work and prints the table's rows.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const WORDSEARCH: &str = env!("CARGO_BIN_EXE_wordsearch");

const FEWEST_RUNS: usize = 5;
/// The first runs of a job with much memory are slow on a virtual machine, which must get it back from its host.
const SHORTEST_TRIAL: Duration = Duration::from_secs(5);

/// What a command prints, or `None` if it is not installed or fails. To find nothing is not to fail.
pub fn output(command: &[&str]) -> Option<String> {
    let done = Command::new(command[0]).args(&command[1..]).stdin(Stdio::null()).output().ok()?;
    let answered =
        done.status.success() || (done.status.code() == Some(1) && (done.stderr.is_empty() || !done.stdout.is_empty()));
    answered.then(|| String::from_utf8_lossy(&done.stdout).into())
}

pub fn wordsearch(arguments: &[&str]) -> String {
    output(&[&[WORDSEARCH], arguments].concat()).unwrap_or_else(|| panic!("wordsearch {arguments:?} failed"))
}

pub fn numbers(text: &str) -> Vec<u64> {
    text.lines().map(|line| line.parse().expect("a number")).collect()
}

/// Runs a whole process, with its output thrown away.
pub fn process<'a>(command: &'a [&'a str]) -> impl FnMut() + 'a {
    move || {
        let mut process = Command::new(command[0]);
        process.args(&command[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        assert!(matches!(process.status().expect("a program").code(), Some(0 | 1)), "{command:?} failed");
    }
}

/// The median time of each, in runs that take turns, so that both meet the same disturbances.
pub fn race(mut ours: impl FnMut(), mut theirs: impl FnMut()) -> [Duration; 2] {
    let (began, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
    while times[0].len() < FEWEST_RUNS || began.elapsed() < SHORTEST_TRIAL {
        for (work, times) in [&mut ours as &mut dyn FnMut(), &mut theirs].into_iter().zip(&mut times) {
            let start = Instant::now();
            work();
            times.push(start.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[times.len() / 2]
    })
}

/// A row for `wordsearch` with these arguments. `most` is the target for our time over theirs.
pub fn row(work: &str, arguments: &[&str], yardstick: &str, theirs: impl FnMut(), most: Option<f64>) {
    row_of(work, process(&[&[WORDSEARCH], arguments].concat()), yardstick, theirs, most);
}

/// The same for any work of ours.
pub fn row_of(work: &str, ours: impl FnMut(), yardstick: &str, theirs: impl FnMut(), most: Option<f64>) {
    let times = race(ours, theirs);
    let [ours, theirs] = times.map(|time| time.as_secs_f64() * 1e3);
    let shown = |ms: f64| {
        format!(
            "{ms:.*} ms",
            if ms < 10.0 {
                2
            } else if ms < 100.0 {
                1
            } else {
                0
            }
        )
    };
    print_row(work, &shown(ours), yardstick, &shown(theirs), ours / theirs, most);
}

/// A row for the peak memory of `wordsearch`, which GNU time measures.
pub fn memory_row(work: &str, arguments: &[&str], yardstick: &str, megabytes: f64, most: f64) {
    let done = Command::new("time").args(["-f", "%M", WORDSEARCH]).args(arguments).stdout(Stdio::null()).output();
    let kibibytes =
        done.ok().and_then(|done| String::from_utf8_lossy(&done.stderr).lines().last()?.parse::<f64>().ok());
    let Some(ours) = kibibytes.map(|kibibytes| kibibytes * 1024.0 / 1e6) else { return skip(work, "GNU time") };
    print_row(work, &format!("{ours:.0} MB"), yardstick, &format!("{megabytes:.0} MB"), ours / megabytes, Some(most));
}

pub fn skip(work: &str, missing: &str) {
    println!("| {work} | skipped: needs {missing} | | | | |");
}

pub fn print_header() {
    println!("| work | wordsearch | yardstick | its figure | ratio | target |\n| --- | --- | --- | --- | --- | --- |");
}

fn print_row(work: &str, ours: &str, yardstick: &str, theirs: &str, ratio: f64, most: Option<f64>) {
    let target = most.map_or(String::new(), |most| format!("{most:.2}{}", if ratio <= most { "" } else { ", missed" }));
    println!("| {work} | {ours} | {yardstick} | {theirs} | {ratio:.*} | {target} |", if ratio < 0.1 { 3 } else { 2 });
}
