//! Someone at the editor, for tests: the whole game, driven by device events.

use std::fs;
use std::path::PathBuf;

use rules::Floor;
use session::Pacing;
use shell::{Launch, Shell, Start};
use store::{Config, Game, Home, Location};
use tempfile::TempDir;
use ui::input::Event;
use ui::paint::{Vec2, vec2};

const WINDOW: Vec2 = vec2(1280.0, 720.0);
const FRAME: f32 = 1.0 / 60.0;
/// It opens with the cursor in `[4, 2]`.
pub const ROOM: &str = r#"format = 1
name = "Room"
grid = """
........
........
........
########
"""
things = [
  { type = "base:start", at = [0, 2] },
  { type = "base:gate", at = [7, 2], count = 0 },
]
"#;

pub struct TestDriver {
    pub shell: Shell,
    pub folder: TempDir,
}

impl TestDriver {
    pub fn editing(floor: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.floor"), floor).unwrap();
        fs::write(folder.path().join("my.game"), "floors = ['a.floor']\n").unwrap();
        Self::starting(folder, Start::Edit(0))
    }

    /// Opens `my.game` in `folder`.
    pub fn starting(folder: TempDir, start: Start) -> Self {
        Self::opening(folder, "my.game", start)
    }

    pub fn opening(folder: TempDir, game: &str, start: Start) -> Self {
        let launch = Launch {
            home: Home::at(folder.path().join("home")),
            config: Config::new(&crate::SCOPES),
            mods: store::Mods::default(),
            game: Game::open(Location::disk(folder.path().join(game))).unwrap(),
            start,
        };
        let shell = Shell::launch(launch, Pacing::ByFrame, crate::open).unwrap();
        let mut author = Self { shell, folder };
        author.waits(3);
        author
    }

    /// Ends the process with no goodbye, and starts another.
    pub fn restarts(self, start: Start) -> Self {
        drop(self.shell);
        Self::starting(self.folder, start)
    }

    pub fn waits(&mut self, frames: usize) -> &mut Self {
        (0..frames).for_each(|_| self.shell.frame(WINDOW, FRAME, &[]));
        self
    }

    /// Each word is a binding to tap; `+word` presses it and `-word` lets go; `~N` waits N frames.
    pub fn does(&mut self, script: &str) -> &mut Self {
        for word in script.split_whitespace() {
            let events = match word.split_at(1) {
                ("+", binding) => Event::buttons(binding, Event::Down),
                ("-", binding) => Event::buttons(binding, Event::Up),
                ("~", frames) => {
                    self.waits(frames.parse().unwrap());
                    continue;
                }
                _ => Event::tap(word),
            };
            self.shell.frame(WINDOW, FRAME, &events);
            self.waits(2);
        }
        self
    }

    /// As [`Self::does`], with every button on the pad.
    pub fn pads(&mut self, script: &str) -> &mut Self {
        for word in script.split_whitespace() {
            let (sign, button) = word.split_at(usize::from(word.starts_with(['+', '-'])));
            match word.starts_with('~') {
                true => self.does(word),
                false => self.does(&format!("{sign}pad:{button}")),
            };
        }
        self
    }

    /// Points at a cell of [`ROOM`].
    pub fn points(&mut self, x: f32, y: f32) -> &mut Self {
        let at = vec2(513.0, 310.0) + 72.0 * vec2(x - 3.5, y - 1.5);
        self.shell.frame(WINDOW, FRAME, &[Event::Pointer(at)]);
        self
    }

    pub fn sends(&mut self, events: &[Event]) -> &mut Self {
        self.shell.frame(WINDOW, FRAME, events);
        self
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        let events: Vec<_> = text.chars().map(Event::Typed).collect();
        self.sends(&events)
    }

    /// A file in the game's folder.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("a.floor")
    }

    pub fn text(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    pub fn saves(&mut self) -> Floor {
        Floor::parse(&self.does("Ctrl+S").text()).unwrap()
    }

    /// Whether a toast with these words shows within five seconds.
    pub fn is_told(&mut self, words: &str) -> bool {
        (0..300).any(|_| {
            let mut toasts = self.waits(1).shell.interface.requests.toasts();
            toasts.any(|toast| toast.contains(words))
        })
    }
}
