//! The real executable in a window on an Xvfb display of its own, driven by real key presses.
//!
//! Tests wait for lines of the `--verbose` log or for the picture, never for a length of time.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use engine::draw::Rgba;
use store::{Game, Location};

use crate::sandbox::{Ran, Sandbox};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const RETRY: Duration = Duration::from_millis(400);
const SMALL_WINDOW: &str = "[window]\nwidth = 640\nheight = 400\n";
pub const WIDTH: usize = 640;
const HEIGHT: usize = 400;

/// Killed when dropped.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        let line = format!("kill -{name} {}", self.0.id());
        Ran::of(Command::new("sh").args(["-c", &line])).exits(0);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Window {
    game: Process,
    _server: Process,
    display: String,
    /// Where Xvfb keeps the pixels of its screen.
    screen: PathBuf,
    log: Receiver<String>,
    seen: Vec<String>,
}

impl Sandbox {
    /// The names of the games that the window has saved under My Games.
    pub fn names_of_my_games(&self) -> Vec<String> {
        let files = Location::disk(self.path("home/games")).walk().into_iter();
        let games = files.filter(|file| file.has_extension("game"));
        games
            .map(|file| Game::open(file).unwrap().name.to_string())
            .collect()
    }
}

impl Window {
    /// Returns once the game takes keys. Its config is `small.toml`, to which the size of a small
    /// window is added.
    pub fn open(sandbox: &Sandbox, args: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "640x400x24",
            "-nolisten",
            "tcp",
        ]);
        let screens = tempfile::tempdir_in(sandbox.path("")).unwrap().keep();
        server.arg("-fbdir").arg(&screens);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("Xvfb is needed; tools/test installs it"));
        let mut numbers = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
        let display = format!(":{}", numbers.next().unwrap().unwrap());

        let own = std::fs::read_to_string(sandbox.path("small.toml")).unwrap_or_default();
        let config = own.replace(SMALL_WINDOW, "") + SMALL_WINDOW;
        let mut game = sandbox.write("small.toml", config).command(args);
        game.args(["--verbose", "--config", "small.toml"]);
        let mut game = Process(
            game.env("DISPLAY", &display)
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let lines = BufReader::new(game.0.stderr.take().unwrap()).lines();
        let (sender, log) = channel();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        let mut window = Self {
            game,
            _server: server,
            display,
            screen: screens.join("Xvfb_screen0"),
            log,
            seen: Vec::new(),
        };
        window.logs("window: open");
        // With no window manager, keys go to the window under the pointer.
        window.xdotool(&["mousemove", "1", "1"]);
        window
    }

    /// Another program, to be run on the window's display.
    pub fn beside(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).env("DISPLAY", &self.display);
        command
    }

    /// Runs a program on the window's display, and returns what it printed.
    #[track_caller]
    pub fn asks(&self, program: &str, args: &[&str]) -> String {
        Ran::of(&mut self.beside(program, args)).exits(0).stdout
    }

    pub fn xdotool(&mut self, args: &[&str]) -> &mut Self {
        self.asks("xdotool", args);
        self
    }

    /// Walks to the far wall, where the gate is, and tries to enter until that works.
    pub fn wins_with(&mut self, right: &str, enter: &str, line: &str) -> &mut Self {
        self.xdotool(&["keydown", right]).taps_until(enter, line);
        self.xdotool(&["keyup", right])
    }

    /// Sends a signal such as `TERM`, and waits for the process to end.
    pub fn ends_by(mut self, signal: &str) -> ExitStatus {
        self.game.signal(signal);
        self.game.0.wait().unwrap()
    }

    /// Taps keys in turn, by xdotool's names: `Tab ctrl+z`.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        let args: Vec<_> = ["key"].into_iter().chain(keys.split(' ')).collect();
        self.xdotool(&args)
    }

    /// Taps `keys` over and over until the game logs `words`.
    #[track_caller]
    pub fn taps_until(&mut self, keys: &str, words: &str) -> &mut Self {
        for _ in 0..PATIENCE.as_millis() / RETRY.as_millis() {
            let args = ["key", "--delay", "300"].into_iter().chain(keys.split(' '));
            if self.xdotool(&args.collect::<Vec<_>>()).hears(words, RETRY) {
                return self;
            }
        }
        panic!("no `{words}` in the log:\n{}", self.seen.join("\n"));
    }

    /// Waits for the next line of the log that holds `words`.
    #[track_caller]
    pub fn logs(&mut self, words: &str) -> &mut Self {
        let heard = self.hears(words, PATIENCE);
        assert!(heard, "no `{words}` in the log:\n{}", self.seen.join("\n"));
        self
    }

    /// Waits until `wanted` finds what it looks for in the screen's pixels, given row by row.
    #[track_caller]
    pub fn shows<T>(&self, what: &str, wanted: impl Fn(&[Rgba]) -> Option<T>) -> T {
        for _ in 0..PATIENCE.as_millis() / RETRY.as_millis() {
            let dump = std::fs::read(&self.screen).unwrap();
            let pixels = dump[dump.len() - 4 * WIDTH * HEIGHT..].chunks(4);
            let pixels: Vec<_> = pixels.map(|it| Rgba([it[2], it[1], it[0], 255])).collect();
            if let Some(found) = wanted(&pixels) {
                return found;
            }
            std::thread::sleep(RETRY);
        }
        panic!("the window does not show {what}");
    }

    fn hears(&mut self, words: &str, patience: Duration) -> bool {
        while let Ok(line) = self.log.recv_timeout(patience) {
            let found = line.contains(words);
            self.seen.push(line);
            if found {
                return true;
            }
        }
        false
    }

    /// The log as far as it has been waited for.
    pub fn log(&self) -> &[String] {
        &self.seen
    }

    /// Waits for the player's quitting to end the process, and expects that to go well.
    #[track_caller]
    pub fn quits(mut self) {
        self.logs("screen: none");
        assert!(self.game.0.wait().unwrap().success());
    }
}
