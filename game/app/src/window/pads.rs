//! Gamepads, through gilrs. Having none, or no way to look for any, is not an error.

use engine::{Button, PadButton};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{EventType, Gilrs};
use ui::input::{Axis, Device, Event};

const RUMBLE_MILLISECONDS: u32 = 150;

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// An effect stops when its handle is dropped.
    rumbling: Option<Effect>,
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| log::info!("pads: none ({error})"));
        Self {
            gilrs: gilrs.ok(),
            rumbling: None,
        }
    }

    pub fn take(&mut self) -> impl Iterator<Item = Event> {
        let events = std::iter::from_fn(|| self.gilrs.as_mut()?.next_event());
        events.filter_map(|gilrs::Event { id, event, .. }| {
            let pad = Device::Pad(id.into());
            match event {
                EventType::ButtonPressed(which, _) => Some(Event::Down(pad, button(which)?)),
                EventType::ButtonReleased(which, _) => Some(Event::Up(pad, button(which)?)),
                EventType::AxisChanged(axis, value, _) => tilt(pad, axis, value),
                EventType::Disconnected => Some(Event::Unplugged(pad)),
                _ => None,
            }
        })
    }

    /// `strength` runs from 0 to 1.
    pub fn rumble(&mut self, device: Device, strength: f32) {
        let Some(gilrs) = &mut self.gilrs else { return };
        let able = gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported());
        let mut ids = able.map(|(id, _)| id);
        let Some(id) = ids.find(|id| Device::Pad((*id).into()) == device) else {
            return;
        };
        let magnitude = (strength * f32::from(u16::MAX)) as u16;
        let effect = EffectBuilder::new()
            .add_effect(BaseEffect {
                kind: BaseEffectType::Strong { magnitude },
                ..BaseEffect::default()
            })
            .repeat(Repeat::For(Ticks::from_ms(RUMBLE_MILLISECONDS)))
            .gamepads(&[id])
            .finish(gilrs);
        self.rumbling = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

fn button(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button as Pad;
    Some(Button::Pad(match button {
        Pad::South => PadButton::A,
        Pad::East => PadButton::B,
        Pad::West => PadButton::X,
        Pad::North => PadButton::Y,
        Pad::LeftTrigger => PadButton::LB,
        Pad::RightTrigger => PadButton::RB,
        Pad::LeftTrigger2 => PadButton::LT,
        Pad::RightTrigger2 => PadButton::RT,
        Pad::LeftThumb => PadButton::LS,
        Pad::RightThumb => PadButton::RS,
        Pad::Select => PadButton::Select,
        Pad::Start => PadButton::Start,
        Pad::DPadUp => PadButton::Up,
        Pad::DPadDown => PadButton::Down,
        Pad::DPadLeft => PadButton::Left,
        Pad::DPadRight => PadButton::Right,
        Pad::C | Pad::Z | Pad::Mode | Pad::Unknown => return None,
    }))
}

/// gilrs counts upward as positive; the screen counts downward.
fn tilt(pad: Device, axis: gilrs::Axis, value: f32) -> Option<Event> {
    Some(match axis {
        gilrs::Axis::LeftStickX => Event::Moved(pad, Axis::StickX, value),
        gilrs::Axis::LeftStickY => Event::Moved(pad, Axis::StickY, -value),
        gilrs::Axis::RightStickX => Event::Moved(pad, Axis::LookX, value),
        gilrs::Axis::RightStickY => Event::Moved(pad, Axis::LookY, -value),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use engine::{Action, Bindings};
    use rstest::rstest;
    use ui::input::Controls;

    use super::*;
    use session::PlayAction;
    use ui::MenuAction;

    const PAD: Device = Device::Pad(3);

    #[rstest]
    #[case(Event::Down(PAD, button(gilrs::Button::South).unwrap()), PlayAction::JUMP)]
    #[case(Event::Down(PAD, button(gilrs::Button::West).unwrap()), PlayAction::SHIFT)]
    #[case(Event::Down(PAD, button(gilrs::Button::LeftTrigger2).unwrap()), PlayAction::REWIND)]
    #[case(tilt(PAD, gilrs::Axis::LeftStickY, 0.9).unwrap(), MenuAction::UP)]
    #[case(tilt(PAD, gilrs::Axis::LeftStickX, -0.9).unwrap(), PlayAction::LEFT)]
    fn gilrs_values_become_the_documented_actions(#[case] event: Event, #[case] action: Action) {
        let mut controls = Controls::new(Bindings::new(&editor::SCOPES), 0.3);
        controls.handle(event);
        assert!(controls.held(action));
    }
}
