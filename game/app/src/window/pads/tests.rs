//! From the values that gilrs reports to the actions that they ask for.

use engine::{Action, Bindings};
use gilrs::Button::{DPadDown, DPadLeft, DPadRight, DPadUp, LeftTrigger2, South, West};
use gilrs::ev::Code;
use rstest::rstest;
use session::PlayAction;
use ui::MenuAction;
use ui::input::Controls;

use super::*;

const PAD: Device = Device::Pad(3);
const DIRECTIONS: [Action; 4] = [
    MenuAction::LEFT,
    MenuAction::RIGHT,
    MenuAction::UP,
    MenuAction::DOWN,
];

/// The system's own number for a button, which nothing here reads.
fn code() -> Code {
    South.to_nec().unwrap()
}

fn press(button: gilrs::Button) -> Vec<EventType> {
    vec![
        EventType::ButtonPressed(button, code()),
        EventType::ButtonChanged(button, 1.0, code()),
    ]
}

fn moved(axis: gilrs::Axis, value: f32) -> Vec<EventType> {
    vec![EventType::AxisChanged(axis, value, code())]
}

fn after(events: &[EventType], has: fn(gilrs::Button) -> bool) -> Controls {
    let mut controls = Controls::new(Bindings::new(&editor::SCOPES), 0.3);
    let events = events.iter().flat_map(|event| translate(PAD, *event, has));
    events.for_each(|event| controls.handle(event));
    controls
}

fn held(controls: &Controls) -> Vec<Action> {
    DIRECTIONS
        .into_iter()
        .filter(|each| controls.held(*each))
        .collect()
}

#[rstest]
#[case(press(South), PlayAction::JUMP)]
#[case(press(West), PlayAction::SHIFT)]
#[case(press(LeftTrigger2), PlayAction::REWIND)]
#[case(moved(gilrs::Axis::LeftStickY, 0.9), MenuAction::UP)]
#[case(moved(gilrs::Axis::LeftStickX, -0.9), PlayAction::LEFT)]
fn gilrs_values_become_the_documented_actions(
    #[case] events: Vec<EventType>,
    #[case] action: Action,
) {
    assert!(after(&events, |_| true).held(action));
}

#[rstest]
#[case(DPadLeft, MenuAction::LEFT)]
#[case(DPadRight, MenuAction::RIGHT)]
#[case(DPadUp, MenuAction::UP)]
#[case(DPadDown, MenuAction::DOWN)]
fn a_dpad_of_buttons_gives_four_directions(#[case] button: gilrs::Button, #[case] action: Action) {
    let mut events = press(button);
    assert_eq!(held(&after(&events, |_| true)), [action]);
    events.push(EventType::ButtonReleased(button, code()));
    assert_eq!(held(&after(&events, |_| true)), []);
}

#[rstest]
#[case(gilrs::Axis::DPadX, -1.0, MenuAction::LEFT)]
#[case(gilrs::Axis::DPadX, 1.0, MenuAction::RIGHT)]
#[case(gilrs::Axis::DPadY, 1.0, MenuAction::UP)]
#[case(gilrs::Axis::DPadY, -1.0, MenuAction::DOWN)]
fn a_hat_gives_four_directions(
    #[case] axis: gilrs::Axis,
    #[case] end: f32,
    #[case] action: Action,
) {
    let mut events = [moved(axis, -end), moved(axis, end)].concat();
    assert_eq!(held(&after(&events, |_| false)), [action]);
    events.extend(moved(axis, 0.0));
    assert_eq!(held(&after(&events, |_| false)), []);
}

/// What gilrs makes of `dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1`.
#[rstest]
#[case(vec![EventType::ButtonChanged(DPadRight, 0.0, code())], DPadRight, MenuAction::LEFT)]
#[case(press(DPadRight), DPadRight, MenuAction::RIGHT)]
#[case(vec![EventType::ButtonChanged(DPadUp, 0.0, code())], DPadUp, MenuAction::UP)]
#[case(press(DPadUp), DPadUp, MenuAction::DOWN)]
fn a_dpad_of_two_axes_gives_four_directions(
    #[case] mut events: Vec<EventType>,
    #[case] axis: gilrs::Button,
    #[case] action: Action,
) {
    let has = |button| !matches!(button, DPadLeft | DPadDown);
    assert_eq!(held(&after(&events, has)), [action]);
    // The centre, after gilrs has taken off its own dead zone.
    events.push(EventType::ButtonReleased(axis, code()));
    events.push(EventType::ButtonChanged(axis, 0.44, code()));
    assert_eq!(held(&after(&events, has)), []);
}

#[test]
fn a_drifting_stick_moves_nothing_and_leaves_the_prompts_alone() {
    let axes = [
        gilrs::Axis::LeftStickX,
        gilrs::Axis::LeftStickY,
        gilrs::Axis::RightStickX,
    ];
    let drift = axes.map(|axis| [0.08, -0.21, 0.29].map(|value| moved(axis, value)).concat());
    let controls = after(&drift.concat(), |_| true);
    assert_eq!(controls.buttons_pressed(), []);
    assert_eq!(controls.last_device(), Device::Keyboard);

    let in_hand = after(&[press(South), drift.concat()].concat(), |_| true);
    assert_eq!(held(&in_hand), []);
    assert_eq!(in_hand.look().length(), 0.0);
}

#[test]
fn a_pad_that_is_pulled_out_lets_go_and_interrupts() {
    let controls = after(
        &[press(DPadLeft), vec![EventType::Disconnected]].concat(),
        |_| true,
    );
    assert_eq!(held(&controls), []);
    assert!(controls.interrupted());
}

#[rstest]
#[case(Some(SONY), "Wireless Controller", PadFamily::PlayStation)]
#[case(Some(0x0f0d), "Hori PS4 Fighting Commander", PadFamily::PlayStation)]
#[case(Some(NINTENDO), "Pro Controller", PadFamily::Nintendo)]
#[case(Some(0x045e), "Xbox Series Controller", PadFamily::Xbox)]
#[case(None, "USB Gamepad", PadFamily::Xbox)]
fn a_pads_family_is_told_by_maker_or_name(
    #[case] vendor: Option<u16>,
    #[case] name: &str,
    #[case] expected: PadFamily,
) {
    assert_eq!(family(vendor, name), expected);
}
