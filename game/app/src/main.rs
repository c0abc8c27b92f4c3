//! Shoalshift's one executable: the window, and the commands that need none.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os())
}
