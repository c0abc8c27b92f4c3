use rstest::rstest;

use super::*;

const US: &str = "1234567890-=qwertyuiop[]asdfghjkl;'`\\zxcvbnm,./<";
const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<";
const GERMAN: &str = "1234567890ß´qwertzuiopü+asdfghjklöä^#yxcvbnm,.-<";
const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю./";
const DVORAK: &str = "1234567890[]',.pyfgcrl/=aoeuidhtns-`\\;qjkxbmwvz<";
const COLEMAK: &str = "1234567890-=qwfpgjluy;[]arstdhneio'`\\zxcvbkm,./-";

crate::actions! {
    Game in "game" {
        LEFT "left" ["KeyA"],
        RIGHT "right" ["KeyD"],
        SHIFT "shift" ["KeyS"],
        ENTER "enter" ["KeyW"],
        JUMP "jump" ["Space"],
        REWIND "rewind" ["Z", "pad:LT"],
        RESTART "restart" ["R"],
        NEXT "next" ["E"],
        UNDO "undo" ["Ctrl+Z"],
        ZOOM_OUT "zoom_out" ["-"],
        LAST "last" ["["],
        SIXTH "sixth" ["6"],
    }
}

/// Shift gives a digit on the row of digits, as in France.
fn layout(caps: &str) -> KeyboardLayout {
    let cap = |(position, plain): (char, char)| {
        let has_digit = position.is_ascii_digit() && !plain.is_ascii_digit();
        let shifted = if has_digit { position } else { '?' };
        (position, KeyCap { plain, shifted })
    };
    KeyboardLayout::new(POSITIONS.chars().zip(caps.chars()).map(cap))
}

fn defaults() -> Bindings {
    Bindings::new(&[Game::SCOPE])
}

fn parsed(bindings: &[&str]) -> Vec<Binding> {
    bindings.iter().map(|each| each.parse().unwrap()).collect()
}

fn key(bindings: &Bindings, caps: &str, action: Action) -> String {
    bindings.on(&layout(caps)).of(action)[0].to_string()
}

#[rstest]
#[case::movement_stays(FRENCH, Game::LEFT, "KeyA")]
#[case::a_shortcut_follows_its_letter(GERMAN, Game::UNDO, "Ctrl+KeyY")]
#[case(FRENCH, Game::UNDO, "Ctrl+KeyW")]
#[case(GERMAN, Game::REWIND, "KeyY")]
#[case(GERMAN, Game::ZOOM_OUT, "Slash")]
#[case::with_no_latin_letters_all_go_by_position(RUSSIAN, Game::UNDO, "Ctrl+KeyZ")]
#[case::a_missing_sign_goes_by_position(GERMAN, Game::LAST, "BracketLeft")]
#[case::digits_need_no_shift(FRENCH, Game::SIXTH, "Digit6")]
#[case::a_sign_gives_way_to_a_digit(FRENCH, Game::ZOOM_OUT, "Minus")]
#[case::a_letter_gives_way_to_movement(FRENCH, Game::REWIND, "KeyZ")]
#[case(COLEMAK, Game::RESTART, "KeyR")]
fn defaults_find_their_keys(#[case] caps: &str, #[case] action: Action, #[case] found: &str) {
    assert_eq!(key(&defaults(), caps, action), found);
}

#[rstest]
fn no_layout_puts_two_defaults_on_one_key(
    #[values(US, FRENCH, GERMAN, RUSSIAN, DVORAK, COLEMAK)] caps: &str,
) {
    let located = defaults().on(&layout(caps));
    for action in located.actions() {
        let binding = &located.of(action)[0];
        assert_eq!(located.conflicts(action, binding).next(), None);
    }
}

#[test]
fn a_letter_in_the_config_is_that_letter_and_defaults_make_room() {
    let mut bindings = defaults();
    bindings.set(Game::LEFT, parsed(&["Q"]));
    bindings.set(Game::REWIND, parsed(&["Z"]));
    bindings.set(Game::ZOOM_OUT, parsed(&["-", "F2"]));
    assert_eq!(key(&bindings, FRENCH, Game::LEFT), "KeyA");
    assert_eq!(key(&bindings, FRENCH, Game::REWIND), "KeyW");
    assert_eq!(key(&bindings, FRENCH, Game::ENTER), "KeyZ");
    assert_eq!(key(&bindings, FRENCH, Game::ZOOM_OUT), "Digit6");
    assert_eq!(key(&bindings, FRENCH, Game::SIXTH), "Minus");
}

#[test]
fn a_key_given_to_two_actions_on_purpose_keeps_both() {
    let mut bindings = defaults();
    bindings.set(Game::JUMP, parsed(&["W"]));
    assert_eq!(key(&bindings, US, Game::JUMP), "KeyW");
    assert_eq!(key(&bindings, US, Game::ENTER), "KeyW");
}

#[test]
fn changing_an_actions_pad_button_moves_no_key() {
    let mut bindings = defaults();
    bindings.change(Game::REWIND, parsed(&["Z", "pad:B"]), &layout(FRENCH));
    assert_eq!(key(&bindings, FRENCH, Game::REWIND), "KeyZ");
    assert_eq!(key(&bindings, FRENCH, Game::ENTER), "KeyW");
}

#[rstest]
#[case(US, Game::JUMP, "KeyJ", "J")]
#[case(US, Game::LEFT, "KeyJ", "KeyJ")]
#[case(GERMAN, Game::RESTART, "Ctrl+KeyZ", "Ctrl+Y")]
#[case(RUSSIAN, Game::JUMP, "KeyJ", "J")]
#[case(FRENCH, Game::JUMP, "Digit6", "6")]
#[case(FRENCH, Game::REWIND, "KeyW", "KeyW")]
#[case(GERMAN, Game::JUMP, "Minus", "Minus")]
fn a_new_binding_is_named_as_its_action_goes(
    #[case] caps: &str,
    #[case] action: Action,
    #[case] pressed: &str,
    #[case] written: &str,
) {
    let binding = action.binding_for(&pressed.parse().unwrap(), &layout(caps));
    assert_eq!(binding.to_string(), written);
}

#[rstest]
#[case(FRENCH, "WASD1", "ZQSD1")]
#[case(GERMAN, "Z-[", "YßÜ")]
#[case(RUSSIAN, "WASD", "ЦФЫВ")]
fn labels_are_what_is_printed(#[case] caps: &str, #[case] positions: &str, #[case] labels: &str) {
    let layout = layout(caps);
    let found: String = positions.chars().map(|at| layout.label(at)).collect();
    assert_eq!(found, labels);
}
