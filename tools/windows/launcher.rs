//! `shoalshift.com`: runs the `shoalshift.exe` beside it, and waits.
//!
//! The game is a windowed program, so that a double click opens no console, and a prompt does not
//! wait for one of those. This is a console program, and Windows prefers it when `shoalshift` is
//! typed with no extension.

use std::process::{Command, exit};

fn main() {
    let run = |launcher: std::path::PathBuf| {
        let arguments = std::env::args_os().skip(1);
        Command::new(launcher.with_extension("exe")).args(arguments).status()
    };
    match std::env::current_exe().and_then(run) {
        Ok(status) => exit(status.code().unwrap_or(2)),
        Err(error) => {
            eprintln!("error: cannot start shoalshift.exe: {error}");
            exit(2);
        }
    }
}
