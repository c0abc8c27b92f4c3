//! The pointer and a game's own actions, from the player's devices. A pad's stick moves a pointer
//! that is drawn here.

use engine::{Button, PadButton};
use rules::{GameControls, GameInput, Level, Pointer};
use scene::board::Lens;
use session::Command;
use ui::input::{Controls, Device};
use ui::paint::{Rect, Vec2};
use ui::{Ui, theme};

/// In interface units a second, at full tilt.
const PAD_SPEED: f32 = 620.0;
const RING: f32 = 11.0;
const LEFT_STICK: [PadButton; 4] = [
    PadButton::StickLeft,
    PadButton::StickRight,
    PadButton::StickUp,
    PadButton::StickDown,
];

#[derive(Default)]
pub(super) struct Pointing {
    /// On the screen, once a device has put it there.
    at: Option<Vec2>,
    is_on_pad: bool,
    /// The actions that went down on this level, and not on a menu or on the floor before.
    live: u32,
}

/// The game's actions that went down in this frame.
pub(super) fn pressed(input: &Controls, controls: GameControls) -> u32 {
    let down = controls.actions().filter(|(it, _)| input.pressed(*it));
    down.map(|(_, bit)| bit).sum()
}

impl Pointing {
    /// Whatever is held now counts for nothing until it is pressed again.
    pub fn let_go(&mut self) {
        self.live = 0;
    }

    /// Call it after every widget that could take a click. `None` if the game asks for neither.
    pub fn read(&mut self, ui: &mut Ui, level: &Level, lens: &Lens) -> Option<Command> {
        let controls = level.game_controls();
        controls.scope?;
        let input = ui.input();
        let is_free = level.menu().is_none();
        let pressed = pressed(input, controls) * u32::from(is_free);
        let held = controls.actions().filter(|(it, _)| input.held(*it));
        self.live = (self.live | pressed) & held.map(|(_, bit)| bit).sum::<u32>();
        if controls.has_pointer && is_free {
            self.follow(ui, level, lens.rect());
        }
        let at = self.at.filter(|_| controls.has_pointer);
        let held = GameInput {
            pointer: at.map(|at| pointer(at, lens)),
            actions: self.live * u32::from(is_free),
        };
        Some(Command::Point { held, pressed })
    }

    fn follow(&mut self, ui: &mut Ui, level: &Level, area: Rect) {
        let input = ui.input();
        if ui.clicked(ui.screen()) || input.pointer_travel() != Vec2::ZERO {
            self.is_on_pad = false;
        } else if input.last_device() != Device::Keyboard && !input.buttons_pressed().is_empty() {
            self.is_on_pad = true;
        }
        if !self.is_on_pad {
            // Until the mouse first moves it is at the origin, and under a dialog it is nowhere.
            let mouse = Some(ui.pointer()).filter(|at| at.is_finite() && *at != Vec2::ZERO);
            self.at = mouse.or(self.at);
            return;
        }
        let tilt = input.look() + input.stick() * f32::from(is_stick_free(input, level));
        // A slight tilt is slower still, for aiming.
        let travel = tilt * tilt.length().min(1.0) * PAD_SPEED * ui.seconds;
        let at = (self.at.unwrap_or(area.centre()) + travel).clamp(area.min(), area.max());
        self.at = Some(at);
        ui.paint.ring(at, RING, 5.0, theme::INK);
        ui.paint.ring(at, RING, 2.5, theme::TEAL);
        ui.paint.circle(at, 2.0, theme::TEAL);
    }
}

/// The right stick always points. The left one does too, unless it walks or is an action's.
fn is_stick_free(input: &Controls, level: &Level) -> bool {
    let actions = level.game_controls().actions();
    let bindings = actions.flat_map(|(action, _)| input.bindings().of(action));
    let mut buttons = bindings.flat_map(|binding| binding.buttons());
    level.diver(0).is_none() && !buttons.any(|it| LEFT_STICK.map(Button::Pad).contains(it))
}

fn pointer(at: Vec2, lens: &Lens) -> Pointer {
    let farthest = Vec2::splat(Pointer::FARTHEST as f32);
    let on_floor = lens.to_floor(at).clamp(-farthest, farthest) * Pointer::PER_CELL as f32;
    let units = |it: Vec2| it.round().to_array().map(|length| length as i16);
    Pointer {
        at: on_floor.round().as_ivec2().into(),
        on_screen: units(at - lens.rect().min()),
        screen: units(lens.rect().size()),
    }
}
