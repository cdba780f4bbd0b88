//! The `wordsearch` program.

fn main() -> std::process::ExitCode {
    wordsearch::run_command_line()
}
