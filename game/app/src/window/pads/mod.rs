//! Gamepads, through gilrs. Having none, or no way to look for any, is not an error.

use engine::{Button, PadButton};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{EventType, Gamepad, Gilrs};
use ui::input::{Axis, Device, Event, PadFamily};

const RUMBLE_MILLISECONDS: u32 = 150;
/// USB vendor numbers.
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;
/// An axis of a D-pad counts as pressed beyond this.
const HALF_WAY: f32 = 0.5;
/// The negative and the positive end of each axis of a D-pad.
const ACROSS: [PadButton; 2] = [PadButton::Left, PadButton::Right];
const DOWNWARD: [PadButton; 2] = [PadButton::Up, PadButton::Down];

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// About the pads that were there from the start.
    events: Vec<Event>,
    /// An effect stops when its handle is dropped.
    rumbling: Option<Effect>,
}

impl Pads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().inspect_err(|error| log::info!("pads: none ({error})"));
        let gilrs = gilrs.ok();
        let pads = gilrs.iter().flat_map(Gilrs::gamepads);
        Self {
            events: pads.map(|(_, pad)| plugged(pad)).collect(),
            gilrs,
            rumbling: None,
        }
    }

    pub fn take(&mut self) -> Vec<Event> {
        let mut events = std::mem::take(&mut self.events);
        let Some(gilrs) = &mut self.gilrs else {
            return events;
        };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let pad = gilrs.gamepad(id);
            let has = |button| pad.button_code(button).is_some();
            match event {
                EventType::Connected => events.push(plugged(pad)),
                _ => events.extend(translate(Device::Pad(id.into()), event, has)),
            }
        }
        events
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

fn plugged(pad: Gamepad) -> Event {
    Event::Plugged(
        Device::Pad(pad.id().into()),
        family(pad.vendor_id(), pad.name()),
    )
}

/// Other makers' pads for a console are known only by their names.
fn family(vendor: Option<u16>, name: &str) -> PadFamily {
    let name = name.to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| name.contains(word));
    if vendor == Some(SONY)
        || mentions(&["playstation", "dualshock", "dualsense", "ps3", "ps4", "ps5"])
    {
        PadFamily::PlayStation
    } else if vendor == Some(NINTENDO) || mentions(&["nintendo", "switch", "joy-con"]) {
        PadFamily::Nintendo
    } else {
        PadFamily::Xbox
    }
}

/// `has` says whether the pad's mapping has a button.
fn translate(pad: Device, event: EventType, has: impl Fn(gilrs::Button) -> bool) -> Vec<Event> {
    // The mapping of a D-pad of two axes gives each end of an axis to a button. gilrs keeps only
    // the last of the two, as if it were a trigger that rests half pulled.
    let whole_axis = |which| {
        use gilrs::Button::{DPadDown, DPadLeft, DPadRight, DPadUp};
        match which {
            DPadLeft | DPadRight if has(DPadLeft) != has(DPadRight) => Some(ACROSS),
            DPadUp | DPadDown if has(DPadUp) != has(DPadDown) => Some(DOWNWARD),
            _ => None,
        }
    };
    let single = match event {
        EventType::ButtonChanged(which, pull, _) => {
            let ends = whole_axis(which);
            return ends.map_or_else(Vec::new, |ends| dpad(pad, ends, pull * 2.0 - 1.0));
        }
        EventType::AxisChanged(gilrs::Axis::DPadX, value, _) => return dpad(pad, ACROSS, value),
        EventType::AxisChanged(gilrs::Axis::DPadY, value, _) => return dpad(pad, DOWNWARD, -value),
        EventType::ButtonPressed(which, _) if whole_axis(which).is_none() => {
            button(which).map(|button| Event::Down(pad, button))
        }
        EventType::ButtonReleased(which, _) if whole_axis(which).is_none() => {
            button(which).map(|button| Event::Up(pad, button))
        }
        EventType::AxisChanged(axis, value, _) => tilt(pad, axis, value),
        EventType::Disconnected => Some(Event::Unplugged(pad)),
        _ => None,
    };
    Vec::from_iter(single)
}

/// The state of both ends of a D-pad's axis, for a `value` from -1 to 1.
fn dpad(pad: Device, ends: [PadButton; 2], value: f32) -> Vec<Event> {
    let state = |(end, push): (PadButton, f32)| match push > HALF_WAY {
        true => Event::Down(pad, Button::Pad(end)),
        false => Event::Up(pad, Button::Pad(end)),
    };
    ends.into_iter().zip([-value, value]).map(state).collect()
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
mod tests;
