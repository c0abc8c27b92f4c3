//! A temporary folder in which the executable runs, with a home of its own and no display.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const ONE_FLOOR: &str = r#"format = 1
name = "One Fish"
grid = """
......
######
"""
things = [
  { type = "base:start", at = [0, 0] },
  { type = "base:fish", at = [2, 0] },
  { type = "base:gate", at = [5, 0], count = 1, name = "exit" },
]
"#;

pub struct Sandbox(tempfile::TempDir);

/// A command that has ended.
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The executable with no arguments. Even the platform's data folder lies in the sandbox.
    pub fn bare_command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shoalshift"));
        command
            .current_dir(self.path(""))
            .env("HOME", self.path("user"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_DATA_HOME"] {
            command.env_remove(name);
        }
        command
    }

    /// The executable with `home` as its home.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.bare_command();
        command.args(["--home", "home"]).args(args);
        command
    }

    /// Runs a command line whose arguments hold no spaces.
    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut self.command(&line.split_whitespace().collect::<Vec<_>>()))
    }
}

/// A path in the repository.
pub fn repository(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Expects `words` on either stream.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(said.contains(words), "no `{words}` in:\n{said}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
