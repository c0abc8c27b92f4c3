//! Seeded random input from every device, shared by a quick test and the hour-long benchmark.

use std::collections::BTreeMap;

use engine::{Bindings, Button, MouseButton, Random};
use shell::screens::Title;
use shell::{Start, Transition};
use store::Config;
use ui::MenuAction;
use ui::input::{Axis, Device, Event};
use ui::paint::{Vec2, vec2};

use crate::headless::Player;
use crate::sandbox::Sandbox;
use crate::scenes::{SCENES, Stagehand};

const WINDOWS: [Vec2; 4] = [
    vec2(1280.0, 720.0),
    vec2(800.0, 600.0),
    vec2(1920.0, 1080.0),
    vec2(2.0, 3.0),
];
pub const FRAME_SECONDS: f32 = 0.1;
const LETTERS: &str = "aZ0 /.\\\"{é\u{0}猫";
/// Here nothing is ever chosen, since two of the choices open a socket.
const ONLY_LOOK: &str = "party_network";

pub struct Monkey {
    pub player: Player,
    /// How many frames each screen has had.
    pub visits: BTreeMap<&'static str, u32>,
    sandbox: Sandbox,
    random: Random,
    down: Vec<Event>,
}

impl Monkey {
    /// On the campaign, with its home in `sandbox`.
    pub fn new(sandbox: Sandbox, seed: u64) -> Self {
        let game = Config::default().open_game().unwrap();
        Self {
            player: Player::launch(&sandbox, game, Start::Title),
            visits: BTreeMap::new(),
            sandbox,
            random: Random::new(seed),
            down: Vec::new(),
        }
    }

    /// Starts from each scene in turn, and goes wherever its input leads for `frames`.
    pub fn tour(&mut self, frames: u32) {
        for (name, lead) in SCENES {
            self.return_to_title();
            let mut hand = Stagehand {
                player: &mut self.player,
                sandbox: &self.sandbox,
                random: &mut self.random,
            };
            lead(&mut hand).sees(name);
            let window = *self.pick(&WINDOWS);
            (0..frames).for_each(|_| self.frame(window));
        }
        self.return_to_title();
    }

    /// The one shell lives on, so that whatever it leaks adds up.
    fn return_to_title(&mut self) {
        self.down.push(Event::Unplugged(Device::Pad(0)));
        self.player.frame(0.0, &std::mem::take(&mut self.down));
        let shell = &mut self.player.shell;
        shell.apply(Transition::Quit);
        shell.cx.config = Config::new(&editor::SCOPES);
        let title = Title::new(None);
        shell.apply(Transition::push(title));
        self.player.wait(1);
    }

    fn frame(&mut self, window: Vec2) {
        if self.player.shell.has_quit() {
            self.return_to_title();
        }
        let screen = self.player.shell.screen_name();
        *self.visits.entry(screen).or_default() += 1;
        let events = if screen == ONLY_LOOK {
            self.player.shell.cx.config.bindings = Bindings::new(&editor::SCOPES);
            let key = *self.pick(&["Left", "Right", "Up", "Down", "pad:Right", "Esc"]);
            Event::tap(key)
        } else {
            self.events(window)
        };
        let shell = &mut self.player.shell;
        shell.frame(window, FRAME_SECONDS, &events);
        shell.interface.requests.sounds.clear();
    }

    fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        self.random.pick(all).unwrap()
    }

    fn share(&mut self) -> f32 {
        self.random.below(1001) as f32 / 1000.0
    }

    fn events(&mut self, window: Vec2) -> Vec<Event> {
        let menu = [
            MenuAction::DOWN,
            MenuAction::DOWN,
            MenuAction::UP,
            MenuAction::RIGHT,
            MenuAction::ACCEPT,
        ];
        let click = Button::Mouse(MouseButton::Left);
        let action = match self.random.below(20) {
            0..5 => *self.pick(&menu),
            5..8 => {
                let at = vec2(self.share(), self.share()) * window;
                self.down.push(Event::Up(Device::Keyboard, click));
                return vec![Event::Pointer(at), Event::Down(Device::Keyboard, click)];
            }
            8 => return vec![self.stray_event()],
            _ => *self.pick(&Vec::from_iter(
                editor::SCOPES.into_iter().flat_map(engine::Scope::actions),
            )),
        };
        let bindings = action.defaults();
        let mut events = if self.random.below(4) > 0 {
            std::mem::take(&mut self.down)
        } else {
            Vec::new()
        };
        if !bindings.is_empty() {
            let binding = self.pick(&bindings).to_string();
            events.extend(Event::buttons(&binding, Event::Down));
            self.down.extend(Event::buttons(&binding, Event::Up));
        }
        events
    }

    fn stray_event(&mut self) -> Event {
        let axes = [Axis::StickX, Axis::StickY, Axis::LookX, Axis::LookY];
        match self.random.below(8) {
            0 | 1 => Event::Wheel(self.share() * 8.0 - 4.0),
            2 | 3 => Event::Moved(Device::Pad(0), *self.pick(&axes), self.share() * 2.0 - 1.0),
            4 => Event::Typed(*self.pick(&Vec::from_iter(LETTERS.chars()))),
            5 => Event::Pasted(LETTERS.into()),
            6 => Event::Unplugged(Device::Pad(0)),
            _ => Event::Focus(self.random.one_in(2)),
        }
    }
}
