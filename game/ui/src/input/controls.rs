//! The state of every button, and the actions that follow from it.
//!
//! A press fires, in each scope, only the longest binding that it completes: Ctrl+Shift+Z is not
//! also Ctrl+Z. The action is then held until any button of that binding is let go.

use std::collections::{BTreeMap, BTreeSet};

use engine::{Action, Binding, Bindings, Button, Key, Scope};
use glam::Vec2;

use super::{Axis, Device, Event, Keystroke};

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
    pasted: Option<String>,
    wheel: f32,
    travel: Vec2,
    interrupted: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub bindings: Bindings,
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
}

impl Controls {
    pub fn new(bindings: Bindings, dead_zone: f32) -> Self {
        Self {
            bindings,
            dead_zone,
            ..Self::default()
        }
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
            Event::Down(device, button) => self.press(device, button),
            Event::Up(device, button) => self.release(|held| held == (device, button)),
            Event::Moved(device, axis, value) => self.tilt(device, axis, value),
            Event::Pointer(position) => {
                self.fresh.travel += position - self.pointer;
                self.pointer = position;
            }
            Event::Wheel(notches) => self.fresh.wheel += notches,
            Event::Typed(letter) if self.typing => self.type_in([letter]),
            Event::Pasted(text) if self.typing => self.type_in(text.chars()),
            Event::Pasted(text) => self.fresh.pasted = Some(text),
            // Neither a pad that is pulled out nor a window that loses focus reports releases.
            Event::Unplugged(gone) => {
                self.release(|(device, _)| device == gone);
                self.axes.retain(|(device, _), _| *device != gone);
                if self.last_device == gone {
                    self.last_device = Device::Keyboard;
                    self.fresh.interrupted = true;
                }
            }
            Event::Focus(false) => {
                self.release(|(device, _)| device == Device::Keyboard);
                self.fresh.interrupted = true;
            }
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
        if let (true, Button::Key(key)) = (self.typing, button) {
            // The system's own key repeat is welcome here, and only here.
            let keystroke = Keystroke::of_key(key, self.is_down(device, Button::Key(Key::Ctrl)));
            self.fresh.keystrokes.extend(keystroke);
        } else if is_new {
            self.fresh.buttons.push((device, button));
            for scope in self.bindings.scopes().to_vec() {
                self.fire(scope, device, button);
            }
        }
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
            let bindings = self.bindings.of(action).iter().filter(|b| completes(b));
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
            ..Self::new(self.bindings.clone(), self.dead_zone)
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
        let axis = |axis| self.axes.get(&(self.last_device, axis)).copied();
        let tilt = Vec2::from([Axis::LookX, Axis::LookY].map(|each| axis(each).unwrap_or(0.0)));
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
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::MenuAction;
    use crate::testing::{self, EditorAction, PlayAction};

    const PAD: Device = Device::Pad(0);

    fn after(events: impl IntoIterator<Item = Event>) -> Controls {
        let mut controls = testing::controls();
        events.into_iter().for_each(|event| controls.handle(event));
        controls
    }

    #[rstest]
    #[case("Ctrl+Z", EditorAction::UNDO, EditorAction::REDO)]
    #[case("Ctrl+RightShift+Z", EditorAction::REDO, EditorAction::UNDO)]
    #[case("LeftShift+Tab", EditorAction::PLAY_FROM_CURSOR, EditorAction::PLAY)]
    #[case("pad:Y+RB", EditorAction::NEXT_CATEGORY, EditorAction::NEXT_ENTRY)]
    #[case("pad:RS+LS", PlayAction::CHEAT, PlayAction::JUMP)]
    fn the_longest_binding_wins(#[case] keys: &str, #[case] yes: Action, #[case] no: Action) {
        let controls = after(Event::tap(keys));
        assert!(controls.pressed(yes) && !controls.held(yes));
        assert!(!controls.pressed(no));
    }

    #[rstest]
    #[case(&[0.25], false)]
    #[case(&[0.35], true)]
    #[case(&[0.35, 0.28], true)]
    #[case(&[0.35, 0.2], false)]
    fn a_stick_counts_only_past_the_dead_zone(#[case] tilts: &[f32], #[case] held: bool) {
        let events = tilts.iter().map(|x| Event::Moved(PAD, Axis::StickX, *x));
        assert_eq!(after(events).held(PlayAction::RIGHT), held);
    }

    #[test]
    fn unplugging_a_pad_lets_go_of_what_it_held() {
        let mut controls = after(Event::buttons("pad:A", Event::Down));
        assert_eq!(controls.last_device(), PAD);
        controls.handle(Event::Unplugged(PAD));
        assert!(controls.released(PlayAction::JUMP));
        assert_eq!(controls.last_device(), Device::Keyboard);
    }

    #[test]
    fn a_held_action_repeats_after_a_pause_but_is_pressed_once() {
        let mut controls = after(Event::buttons("Down", Event::Down));
        let repeats: Vec<bool> = (0..60)
            .map(|_| {
                controls.begin_frame(1.0 / 60.0);
                controls.handle(Event::Down(Device::Keyboard, Button::Key(Key::Down)));
                assert!(!controls.pressed(MenuAction::DOWN));
                controls.repeated(MenuAction::DOWN)
            })
            .collect();
        assert!(!repeats[..20].contains(&true));
        assert_eq!(repeats.iter().filter(|repeat| **repeat).count(), 10);
    }

    #[test]
    fn keys_fire_no_action_while_typing() {
        let mut controls = after([]);
        controls.typing = true;
        let events = [Event::tap("R"), vec![Event::Typed('r')], Event::tap("Esc")];
        for event in events.concat() {
            controls.handle(event);
        }
        assert!(
            controls
                .bindings
                .actions()
                .all(|action| !controls.pressed(action))
        );
        let typed = [Keystroke::Insert('r'), Keystroke::Cancel];
        assert_eq!(controls.keystrokes(), typed);
    }
}
