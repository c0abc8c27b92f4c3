//! Shoalshift's one executable: the window, and the commands that need none.

// A double click opens no console. A command borrows the terminal's: see `native`.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod audio;
mod cli;
mod gpu;
#[cfg(any(windows, target_os = "macos"))]
mod native;
mod window;

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    native::attach_console();
    cli::run(std::env::args_os())
}
