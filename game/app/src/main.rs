//! Shoalshift's one executable: the window, and the commands that need none.

mod audio;
mod cli;
mod gpu;
mod window;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os())
}
