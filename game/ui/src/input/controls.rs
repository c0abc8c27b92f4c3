//! The state of every button, and the actions that follow from it.
//!
//! A press fires, in each scope, only the longest binding that it completes: Ctrl+Shift+Z is not
//! also Ctrl+Z. The action is then held until any button of that binding is let go.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use engine::{Action, Binding, Bindings, Button, Key, KeyboardLayout, Scope};
use glam::Vec2;

use super::{Axis, Device, Event, Keystroke, PadFamily};

/// Seconds before a held action starts to repeat, and between repeats.
const REPEAT_DELAY: f32 = 0.35;
const REPEAT_PERIOD: f32 = 0.07;
/// A stick lets go at this share of the dead zone, so that it cannot chatter on the edge.
const STICK_RELEASE: f32 = 0.8;

#[derive(Clone, Debug)]
struct Hold {
    action: Action,
    device: Device,
    binding: Binding,
    seconds: f32,
}

/// What happened since the frame began.
#[derive(Clone, Debug, Default)]
struct Fresh {
    pressed: Vec<(Device, Action)>,
    released: Vec<Action>,
    repeated: Vec<Action>,
    buttons: Vec<(Device, Button)>,
    keystrokes: Vec<Keystroke>,
    asks_to_paste: bool,
    pasted: Option<String>,
    clipboard_silent: bool,
    wheel: f32,
    travel: Vec2,
    interrupted: bool,
}

/// The config's bindings, and the keys that they come to on the player's keyboard.
#[derive(Debug, Default)]
struct Keymap {
    written: Bindings,
    layout: KeyboardLayout,
    located: Bindings,
}

impl Keymap {
    fn new(written: Bindings, layout: KeyboardLayout) -> Arc<Self> {
        Arc::new(Self {
            located: written.on(&layout),
            written,
            layout,
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    keymap: Arc<Keymap>,
    /// How far a stick may stray from its centre and mean nothing, from 0 to 1.
    pub dead_zone: f32,
    /// While set, keys are keystrokes for a text field and fire no action.
    pub(crate) typing: bool,
    down: BTreeSet<(Device, Button)>,
    axes: BTreeMap<(Device, Axis), f32>,
    holds: Vec<Hold>,
    fresh: Fresh,
    pointer: Vec2,
    last_device: Device,
    /// The pads that are plugged in, with the one last used at the end.
    pads: Vec<(Device, PadFamily)>,
}

impl Controls {
    pub fn new(bindings: Bindings, dead_zone: f32) -> Self {
        Self {
            keymap: Keymap::new(bindings, KeyboardLayout::default()),
            dead_zone,
            ..Self::default()
        }
    }

    /// Takes the config's bindings. It costs little when they have not changed.
    pub fn bind(&mut self, bindings: &Bindings) {
        if self.keymap.written != *bindings {
            self.keymap = Keymap::new(bindings.clone(), self.layout().clone());
        }
    }

    /// The bindings in effect, with every key that prints named by its position.
    pub fn bindings(&self) -> &Bindings {
        &self.keymap.located
    }

    pub fn layout(&self) -> &KeyboardLayout {
        &self.keymap.layout
    }

    /// Forgets the last frame's presses, and lets `seconds` pass for what is held.
    pub fn begin_frame(&mut self, seconds: f32) {
        self.fresh = Fresh::default();
        let repeats = |held: f32| ((held - REPEAT_DELAY) / REPEAT_PERIOD).floor().max(-1.0);
        for hold in &mut self.holds {
            if repeats(hold.seconds + seconds) > repeats(hold.seconds) {
                self.fresh.repeated.push(hold.action);
            }
            hold.seconds += seconds;
        }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Down(device, button) => self.press(device, self.layout().locate(button)),
            Event::Up(device, button) => {
                let button = self.layout().locate(button);
                self.release(|held| held == (device, button));
            }
            Event::Moved(device, axis, value) => self.tilt(device, axis, value),
            Event::Pointer(position) => {
                self.fresh.travel += position - self.pointer;
                self.pointer = position;
            }
            Event::Wheel(notches) => self.fresh.wheel += notches,
            Event::Typed(letter) if self.typing => self.type_in([letter]),
            Event::Pasted(text) if self.typing => self.type_in(text.chars()),
            Event::Pasted(text) => self.fresh.pasted = Some(text),
            Event::Layout(layout) => self.keymap = Keymap::new(self.keymap.written.clone(), layout),
            Event::Plugged(pad, family) => {
                self.pads.retain(|(device, _)| *device != pad);
                self.pads.insert(0, (pad, family));
            }
            // Neither a pad that is pulled out nor a window that loses focus reports releases.
            Event::Unplugged(gone) => {
                self.release(|(device, _)| device == gone);
                self.axes.retain(|(device, _), _| *device != gone);
                self.pads.retain(|(device, _)| *device != gone);
                if self.last_device == gone {
                    self.last_device = Device::Keyboard;
                    self.fresh.interrupted = true;
                }
            }
            Event::Focus(false) => {
                self.release(|(device, _)| device == Device::Keyboard);
                self.fresh.interrupted = true;
            }
            Event::ClipboardSilent => self.fresh.clipboard_silent = true,
            Event::Typed(_) | Event::Focus(true) => {}
        }
    }

    fn type_in(&mut self, letters: impl IntoIterator<Item = char>) {
        let printing = letters.into_iter().filter(|letter| !letter.is_control());
        let keystrokes = printing.map(Keystroke::Insert);
        self.fresh.keystrokes.extend(keystrokes);
    }

    fn press(&mut self, device: Device, button: Button) {
        let is_new = self.down.insert((device, button));
        self.last_device = device;
        self.pads.sort_by_key(|(pad, _)| *pad == device);
        if let (true, Button::Key(key)) = (self.typing, button) {
            // The system's own key repeat is welcome here, and only here.
            self.fresh.keystrokes.extend(Keystroke::of_key(key));
            if self.is_shortcut(button, 'A') {
                self.fresh.keystrokes.push(Keystroke::SelectAll);
            }
            self.fresh.asks_to_paste |= self.is_shortcut(button, 'V');
        } else if is_new {
            self.fresh.buttons.push((device, button));
            for scope in self.bindings().scopes().to_vec() {
                self.fire(scope, device, button);
            }
        }
    }

    /// Whether pressing `button` is Ctrl with `letter`. With Alt as well it stands for AltGr.
    fn is_shortcut(&self, button: Button, letter: char) -> bool {
        let is_down = |key| self.is_down(Device::Keyboard, Button::Key(key));
        let is_letter = button == self.layout().locate(Button::Key(Key::Char(letter)));
        is_letter && is_down(Key::Ctrl) && !is_down(Key::Alt)
    }

    fn fire(&mut self, scope: Scope, device: Device, pressed: Button) {
        let completes = |binding: &Binding| {
            let buttons = binding.buttons();
            // Holding Z and then pressing Ctrl is not Ctrl+Z.
            let may_fire = !pressed.is_modifier() || buttons.iter().all(|b| b.is_modifier());
            may_fire
                && buttons.iter().any(|button| button.is_pressed_by(pressed))
                && buttons.iter().all(|button| self.is_down(device, *button))
        };
        let mut completed = Vec::new();
        for action in scope.actions() {
            let bindings = self.bindings().of(action).iter().filter(|b| completes(b));
            completed.extend(bindings.map(|binding| (action, binding.clone())));
        }
        let longest = completed.iter().map(|(_, b)| b.buttons().len()).max();
        completed.retain(|(_, binding)| Some(binding.buttons().len()) == longest);
        for (action, binding) in completed {
            self.fresh.pressed.push((device, action));
            self.holds.push(Hold {
                action,
                device,
                binding,
                seconds: 0.0,
            });
        }
    }

    fn release(&mut self, is_released: impl Fn((Device, Button)) -> bool) {
        self.down.retain(|held| !is_released(*held));
        for hold in std::mem::take(&mut self.holds) {
            let mut buttons = hold.binding.buttons().iter();
            match buttons.all(|button| self.is_down(hold.device, *button)) {
                true => self.holds.push(hold),
                false => self.fresh.released.push(hold.action),
            }
        }
    }

    fn tilt(&mut self, device: Device, axis: Axis, value: f32) {
        self.axes.insert((device, axis), value);
        for (end, push) in axis.ends().into_iter().zip([-value, value]) {
            let button = Button::Pad(end);
            if push > self.dead_zone && !self.is_down(device, button) {
                self.press(device, button);
            } else if push <= self.dead_zone * STICK_RELEASE {
                self.release(|held| held == (device, button));
            }
        }
    }

    /// Presses and releases an action by itself, as a click on its prompt does.
    pub(crate) fn tap(&mut self, action: Action) {
        self.fresh.pressed.push((Device::Keyboard, action));
        self.fresh.released.push(action);
    }

    /// Ends every hold, so that a button which closed one screen does nothing in the next.
    pub fn forget_holds(&mut self) {
        self.holds.clear();
    }

    /// The same settings and last device, with nothing pressed: what lies beneath a dialog sees.
    pub(crate) fn at_rest(&self) -> Self {
        Self {
            pointer: Vec2::NEG_INFINITY,
            last_device: self.last_device,
            keymap: self.keymap.clone(),
            dead_zone: self.dead_zone,
            pads: self.pads.clone(),
            ..Self::default()
        }
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.fresh.pressed.iter().any(|(_, each)| *each == action)
    }

    /// True on the press, and again at the pace of key repeat while the action is held.
    pub fn repeated(&self, action: Action) -> bool {
        self.pressed(action) || (self.held(action) && self.fresh.repeated.contains(&action))
    }

    pub fn held(&self, action: Action) -> bool {
        self.holds.iter().any(|hold| hold.action == action)
    }

    pub fn released(&self, action: Action) -> bool {
        self.fresh.released.contains(&action) && !self.held(action)
    }

    /// Whether one device holds the action, or tapped it in this frame.
    pub fn held_on(&self, device: Device, action: Action) -> bool {
        let mut holds = self.holds.iter().map(|hold| (hold.device, hold.action));
        holds.any(|hold| hold == (device, action)) || self.pressed_on(device, action)
    }

    pub fn pressed_on(&self, device: Device, action: Action) -> bool {
        self.fresh.pressed.contains(&(device, action))
    }

    pub fn is_down(&self, device: Device, button: Button) -> bool {
        let mut down = self.down.iter();
        down.any(|(on, held)| *on == device && button.is_pressed_by(*held))
    }

    /// The buttons that went down in this frame, bound or not.
    pub fn buttons_pressed(&self) -> &[(Device, Button)] {
        &self.fresh.buttons
    }

    /// The right stick of the pad last used, zero within the dead zone.
    pub fn look(&self) -> Vec2 {
        self.tilt_of([Axis::LookX, Axis::LookY])
    }

    /// The same for its left stick.
    pub fn stick(&self) -> Vec2 {
        self.tilt_of([Axis::StickX, Axis::StickY])
    }

    fn tilt_of(&self, axes: [Axis; 2]) -> Vec2 {
        let axis = |axis| self.axes.get(&(self.last_device, axis)).copied();
        let tilt = Vec2::from(axes.map(|each| axis(each).unwrap_or(0.0)));
        let beyond = (tilt.length() - self.dead_zone) / (1.0 - self.dead_zone);
        tilt.normalize_or_zero() * beyond.clamp(0.0, 1.0)
    }

    /// In pixels. [`crate::Ui::pointer`] gives it in layout units.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// How far the pointer moved in this frame, in pixels.
    pub fn pointer_travel(&self) -> Vec2 {
        self.fresh.travel
    }

    pub fn wheel(&self) -> f32 {
        self.fresh.wheel
    }

    pub fn keystrokes(&self) -> &[Keystroke] {
        &self.fresh.keystrokes
    }

    /// Whether a text field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.typing
    }

    /// Whether Ctrl+V was pressed in a text field in this frame.
    pub(crate) fn asks_to_paste(&self) -> bool {
        self.fresh.asks_to_paste
    }

    /// Whether a request to paste went unanswered in this frame.
    pub fn is_clipboard_silent(&self) -> bool {
        self.fresh.clipboard_silent
    }

    /// Text pasted in this frame outside any text field.
    pub fn pasted(&self) -> Option<&str> {
        self.fresh.pasted.as_deref()
    }

    /// Whether the window lost the focus, or the pad in use was pulled out, in this frame.
    pub fn interrupted(&self) -> bool {
        self.fresh.interrupted
    }

    /// The device whose bindings prompts show.
    pub fn last_device(&self) -> Device {
        self.last_device
    }

    /// The family of a pad. For the keyboard, that of the pad last used.
    pub(super) fn pad_family(&self, device: Device) -> PadFamily {
        let own = self.pads.iter().find(|(pad, _)| *pad == device);
        let pad = own.or(self.pads.last());
        pad.map_or_else(PadFamily::default, |(_, family)| *family)
    }
}
