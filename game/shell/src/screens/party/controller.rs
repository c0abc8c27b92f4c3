//! What one player holds: a pad, or half of the keyboard.

use engine::{Action, Direction};
use party::PartyAction;
use rules::Control;
use session::{PendingInput, PlayAction};
use ui::input::{Controls, Device};

use crate::steering::is_asked;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Controller {
    LeftKeys,
    RightKeys,
    Pad(usize),
}

/// The actions of play that a half of the keyboard has, and each half's own for them.
const HALVES: [(Action, [Action; 2]); 4] = [
    (
        PlayAction::LEFT,
        [PartyAction::FIRST_LEFT, PartyAction::SECOND_LEFT],
    ),
    (
        PlayAction::RIGHT,
        [PartyAction::FIRST_RIGHT, PartyAction::SECOND_RIGHT],
    ),
    (
        PlayAction::JUMP,
        [PartyAction::FIRST_JUMP, PartyAction::SECOND_JUMP],
    ),
    (
        PlayAction::SHIFT,
        [PartyAction::FIRST_SHIFT, PartyAction::SECOND_SHIFT],
    ),
];

impl Controller {
    /// Those that pressed a button for this action of play in this frame.
    pub fn pressing(input: &Controls, action: Action) -> Vec<Self> {
        let pads = input
            .buttons_pressed()
            .iter()
            .filter_map(|(device, _)| match device {
                Device::Pad(number) => Some(Self::Pad(*number)),
                Device::Keyboard => None,
            });
        let all = [Self::LeftKeys, Self::RightKeys].into_iter().chain(pads);
        all.filter(|each| each.state(input, action).1).collect()
    }

    /// The device and the action by which it asks for an action of play.
    pub fn binding(self, action: Action) -> Option<(Device, Action)> {
        let half = |half: usize| {
            HALVES
                .iter()
                .find(|(play, _)| *play == action)
                .map(|(_, own)| (Device::Keyboard, own[half]))
        };
        match self {
            Self::LeftKeys => half(0),
            Self::RightKeys => half(1),
            Self::Pad(number) => Some((Device::Pad(number), action)),
        }
    }

    /// Whether the action is held, and whether it was pressed in this frame.
    fn state(self, input: &Controls, action: Action) -> (bool, bool) {
        let state = |(device, action)| {
            (
                input.held_on(device, action),
                input.pressed_on(device, action),
            )
        };
        self.binding(action).map_or((false, false), state)
    }
}

/// Hands a frame's input to one player's pending.
///
/// Whoever `is_alone` at the machine also has the usual controls of play, on every device. `down`
/// is the diver's where the world is fixed, and else south.
pub(super) fn steer(
    pending: &mut PendingInput,
    input: &Controls,
    controller: Option<Controller>,
    is_alone: bool,
    down: Direction,
) {
    // Half a keyboard has no keys to spare for walking up and down a fixed screen.
    let has_arrows = is_alone || matches!(controller, Some(Controller::Pad(_)));
    let down = if has_arrows || down == Direction::North {
        down
    } else {
        Direction::South
    };
    let own = |action| controller.map_or((false, false), |own| own.state(input, action));
    let held = |action| own(action).0 || (is_alone && input.held(action));
    let pressed = |action| own(action).1 || (is_alone && input.pressed(action));
    for control in Control::ALL {
        pending.set(
            control,
            is_asked(control, down, &held),
            is_asked(control, down, &pressed),
        );
    }
}
