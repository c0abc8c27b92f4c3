//! The whole game with no window: the shell and the real editor, driven a frame at a time.

use rules::{DiverAt, Level};
use session::Pacing;
use shell::{Launch, Shell, Start};
use store::{Config, Game, Home, Location, Mods};
use ui::input::Event;
use ui::paint::{Vec2, vec2};

use crate::sandbox::{ONE_FLOOR, Sandbox};

const WINDOW: Vec2 = vec2(1280.0, 720.0);
/// A hair over one tick, so that rounding never makes a frame with none.
const FRAME: f32 = 1.0001 / 60.0;

/// Writes `my.game`, whose floors `0.floor`, `1.floor`... are each won by walking right.
pub fn write_game(sandbox: &Sandbox, floors: usize) {
    let paths: Vec<_> = (0..floors).map(|index| format!("{index}.floor")).collect();
    for path in &paths {
        sandbox.write(path, ONE_FLOOR);
    }
    sandbox.write(
        "my.game",
        format!("format = 1\nname = 'Mine'\nfloors = {paths:?}\n"),
    );
}

pub struct Player {
    pub shell: Shell,
}

impl Player {
    /// Starts the sandbox's `my.game`.
    pub fn start(sandbox: &Sandbox, start: Start) -> Self {
        let game = Game::open(Location::disk(sandbox.path("my.game"))).unwrap();
        Self::launch(sandbox, game, start)
    }

    /// At the title of a pack that was copied, alone, from its `author`'s files to a `friend`'s.
    pub fn handed(pack: &str, author: &Sandbox, friend: &Sandbox) -> Self {
        friend.write("got.shoal", std::fs::read(author.path(pack)).unwrap());
        let game = Game::open(Location::disk(friend.path("got.shoal"))).unwrap();
        Self::launch(friend, game, Start::Title)
    }

    pub fn launch(sandbox: &Sandbox, game: Game, start: Start) -> Self {
        let home = Home::at(sandbox.path("home"));
        let config = Config::load(&home, None, &editor::SCOPES).unwrap();
        let launch = Launch {
            mods: Mods::load(&home, &[], &config.disabled_mods, Some(script::define)),
            config,
            home,
            game,
            start,
        };
        let shell = Shell::launch(launch, Pacing::ByFrame, editor::open).unwrap();
        let mut player = Self { shell };
        player.wait(1);
        player
    }

    pub fn frame(&mut self, seconds: f32, events: &[Event]) -> &mut Self {
        self.shell.interface.requests.sounds.clear();
        self.shell.frame(WINDOW, seconds, events);
        self
    }

    /// Lets `ticks` pass, ten to a frame.
    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for done in (0..ticks).step_by(10) {
            self.frame(FRAME * (ticks - done).min(10) as f32, &[]);
        }
        self
    }

    /// Taps bindings in turn, such as `Down Enter` or `pad:A`. No time passes but a tick after each.
    pub fn taps(&mut self, bindings: &str) -> &mut Self {
        for binding in bindings.split(' ') {
            self.frame(0.0, &Event::tap(binding));
            self.frame(FRAME, &[]).frame(0.0, &[]).frame(0.0, &[]);
        }
        self
    }

    pub fn holds(&mut self, binding: &str, ticks: u32) -> &mut Self {
        self.frame(0.0, &Event::buttons(binding, Event::Down));
        self.wait(ticks)
            .frame(0.0, &Event::buttons(binding, Event::Up))
    }

    /// Where the level last had the pointer, in cells.
    fn pointer(&self) -> Vec2 {
        let at = self.level().world().state.game_input.pointer.unwrap().at;
        Vec2::from(at.map(|each| each as f32 / rules::Pointer::PER_CELL as f32))
    }

    /// Moves the mouse to a place on the floor, which it finds by trying two others.
    pub fn points_at(&mut self, place: Vec2) -> &mut Self {
        let tried = [0.4, 0.6].map(|share| WINDOW * share);
        let mut move_to = |pixel| self.frame(0.0, &[Event::Pointer(pixel)]).wait(1).pointer();
        let [first, second] = tried.map(&mut move_to);
        move_to(tried[0] + (place - first) / (second - first) * (tried[1] - tried[0]));
        self
    }

    /// Types into the field that has the keyboard, and presses Enter.
    pub fn types(&mut self, text: &str) -> &mut Self {
        let letters: Vec<_> = text.chars().map(Event::Typed).collect();
        self.frame(0.0, &letters).taps("Enter")
    }

    /// Walks to a column, whichever way up the diver is.
    pub fn walks_to(&mut self, column: i32) -> &mut Self {
        for _ in 0..400 {
            let diver = self.diver();
            match (column - diver.cell.x).signum() * diver.down.right_of_down().offset().0 {
                0 => break,
                way => self.holds(if way > 0 { "pad:Right" } else { "pad:Left" }, 3),
            };
        }
        self.wait(10)
    }

    /// Wins a floor of [`write_game`], with the pad.
    #[track_caller]
    pub fn wins(&mut self) -> &mut Self {
        self.holds("pad:Right", 90).taps("pad:Y")
    }

    #[track_caller]
    pub fn sees(&mut self, screen: &str) -> &mut Self {
        assert_eq!(self.shell.screen_name(), screen);
        self
    }

    #[track_caller]
    pub fn is_told(&mut self, words: &str) -> &mut Self {
        let toasts: Vec<_> = self.shell.interface.requests.toasts().collect();
        assert!(
            toasts.iter().any(|toast| toast.contains(words)),
            "{toasts:?}"
        );
        self
    }

    pub fn level(&self) -> &Level {
        self.shell.level().unwrap()
    }

    pub fn parameter(&self, name: &str) -> Option<i64> {
        self.level().parameters().get(name)?.as_int()
    }

    pub fn diver(&self) -> DiverAt {
        self.level().diver(0).unwrap()
    }
}
