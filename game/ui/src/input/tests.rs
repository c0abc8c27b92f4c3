use rstest::rstest;

use engine::{Action, Button, Key, KeyCap, KeyboardLayout};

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
            .bindings()
            .actions()
            .all(|action| !controls.pressed(action))
    );
    let typed = [Keystroke::Insert('r'), Keystroke::Cancel];
    assert_eq!(controls.keystrokes(), typed);
}

/// A and Q have changed places, and so have W and Z.
fn french() -> Event {
    let cap = |plain| KeyCap {
        plain,
        shifted: '?',
    };
    let caps = [('Q', 'a'), ('A', 'q'), ('W', 'z'), ('Z', 'w')];
    Event::Layout(KeyboardLayout::new(
        caps.map(|(at, plain)| (at, cap(plain))),
    ))
}

fn prompt(controls: &Controls, action: Action) -> String {
    let mut strings = testing::strings();
    let names = "pad.Start = 'Menu'\nplaystation.A = 'Cross'\nnintendo.A = 'B'";
    strings.lay("buttons", names).unwrap();
    controls.caption(controls.prompt(action).unwrap(), &strings)
}

#[test]
fn a_prompt_shows_the_cap_of_the_key_that_works() {
    let controls = after([vec![french()], Event::tap("KeyW")].concat());
    assert!(controls.pressed(PlayAction::ENTER));
    assert_eq!(prompt(&controls, PlayAction::ENTER), "Z");
    assert_eq!(prompt(&controls, EditorAction::UNDO), "Ctrl+Z");
}

#[rstest]
#[case::by_letter("Ctrl+KeyQ", true)]
#[case::not_by_position("Ctrl+KeyA", false)]
#[case::altgr("Ctrl+Alt+KeyQ", false)]
fn a_text_fields_shortcuts_go_by_letter(#[case] keys: &str, #[case] selects: bool) {
    let mut controls = after([french()]);
    controls.typing = true;
    Event::tap(keys)
        .into_iter()
        .for_each(|event| controls.handle(event));
    assert_eq!(controls.keystrokes() == [Keystroke::SelectAll], selects);
}

#[test]
fn prompts_use_the_names_of_the_pad_in_hand() {
    let families = [PadFamily::Xbox, PadFamily::PlayStation, PadFamily::Nintendo];
    let plugged = |index: usize| Event::Plugged(Device::Pad(index), families[index]);
    let mut controls = after((0..3).map(plugged));
    for (index, name) in [(1, "Cross"), (0, "A"), (2, "B")] {
        controls.handle(Event::Moved(Device::Pad(index), Axis::StickX, 1.0));
        assert_eq!(prompt(&controls, PlayAction::JUMP), name);
        assert_eq!(prompt(&controls, PlayAction::MENU), "Menu");
    }
}
