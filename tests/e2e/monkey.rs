//! Seeded random input from every device, shared by a quick test and the hour-long benchmark.

use std::collections::BTreeMap;

use engine::{Action, Bindings, Button, MouseButton, Random};
use view::input::{Axis, Device, Event};
use view::paint::{Vec2, vec2};
use view::screen::{Shell, Transition};

const WINDOWS: [Vec2; 4] = [
    vec2(1280.0, 720.0),
    vec2(800.0, 600.0),
    vec2(1920.0, 1080.0),
    vec2(2.0, 3.0),
];
const FRAME_SECONDS: f32 = 0.2;
/// Left to itself, random input soon settles in the editor. So it is sent back to the title.
const FRAMES_A_VISIT: u32 = 150;
const LETTERS: &str = "aZ0 /.\\\"{é\u{0}猫";
/// Random input must never open a socket, so it is kept off the screens whose names start so.
const OFF_LIMITS: &str = "party";

pub struct Monkey {
    random: Random,
    bindings: Bindings,
    down: Vec<Event>,
    window: Vec2,
    /// How many frames each screen has had.
    pub visits: BTreeMap<&'static str, u32>,
}

impl Monkey {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed),
            bindings: Bindings::default(),
            down: Vec::new(),
            window: WINDOWS[0],
            visits: BTreeMap::new(),
        }
    }

    /// Plays for `seconds` of game time, starting the game again whenever it has been quit.
    pub fn play(&mut self, shell: &mut Shell, seconds: u32, launch: impl Fn() -> Shell) {
        for frame in 0..(seconds as f32 / FRAME_SECONDS) as u32 {
            if shell.has_quit() {
                *shell = launch();
            }
            if frame % FRAMES_A_VISIT == 0 || shell.screen_name().starts_with(OFF_LIMITS) {
                shell.apply(Transition::ToTitle);
                shell.cx.config.bindings = Bindings::default();
                self.window = *self.pick(&WINDOWS);
            }
            *self.visits.entry(shell.screen_name()).or_default() += 1;
            let events = self.events(shell.screen_name() == "title");
            shell.frame(self.window, FRAME_SECONDS, &events);
            shell.desk.requests.sounds.clear();
        }
    }

    fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len())]
    }

    fn below(&mut self, count: usize) -> usize {
        (self.random.bits() % count as u64) as usize
    }

    fn share(&mut self) -> f32 {
        self.below(1001) as f32 / 1000.0
    }

    fn events(&mut self, is_on_title: bool) -> Vec<Event> {
        let menu = [
            Action::MenuDown,
            Action::MenuDown,
            Action::MenuUp,
            Action::MenuRight,
            Action::Accept,
        ];
        let click = Button::Mouse(MouseButton::Left);
        let action = match self.below(if is_on_title { 6 } else { 20 }) {
            0..5 => *self.pick(&menu),
            5..8 => {
                let at = vec2(self.share(), self.share()) * self.window;
                self.down.push(Event::Up(Device::Keyboard, click));
                return vec![Event::Pointer(at), Event::Down(Device::Keyboard, click)];
            }
            8 => return vec![self.stray_event()],
            _ => *self.pick(Action::ALL),
        };
        let bindings = self.bindings.of(action).to_vec();
        let mut events = if self.below(4) > 0 {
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
        match self.below(8) {
            0 | 1 => Event::Wheel(self.share() * 8.0 - 4.0),
            2 | 3 => Event::Moved(Device::Pad(0), *self.pick(&axes), self.share() * 2.0 - 1.0),
            4 => Event::Typed(*self.pick(&Vec::from_iter(LETTERS.chars()))),
            5 => Event::Pasted(LETTERS.into()),
            6 => Event::Unplugged(Device::Pad(0)),
            _ => Event::Focus(false),
        }
    }
}
