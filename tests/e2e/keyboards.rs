//! The real window under other keyboard layouts. Keys are sent by X11's code for their position.

use rstest::rstest;

use crate::display::Window;
use crate::headless::write_game;
use crate::sandbox::{ONE_FLOOR, Sandbox};

/// Where a US keyboard has D, W, the backtick and 3.
const RIGHT: &str = "40";
const ENTER: &str = "25";
const LEFT_OF_ONE: &str = "49";
const THREE: &str = "12";

/// `top_row` is the layout's first six letters, which the game logs.
fn open(sandbox: &Sandbox, args: &[&str], layout: &str, top_row: &str) -> Window {
    let mut window = Window::open(sandbox, args);
    // Xvfb gives its keyboard the default layout when the first key is sent.
    window.logs("keyboard: QWERTY").keys("Control_L");
    window.asks("setxkbmap", &[layout]);
    if top_row != "QWERTY" {
        window.logs(&format!("keyboard: {top_row}"));
    }
    window
}

/// `letters` are the codes of the keys for F, Z, Y and S.
#[rstest]
#[case("us", "QWERTY", [41, 52, 29, 39])]
#[case("fr", "AZERTY", [41, 25, 29, 39])]
#[case("de", "QWERTZ", [41, 29, 52, 39])]
#[case("ru", "ЙЦУКЕН", [41, 52, 29, 39])]
#[case("gr", ";ΣΕΡΤΥ", [41, 52, 29, 39])]
#[case("us(dvorak)", "',.PYF", [29, 61, 28, 47])]
fn movement_goes_by_position_and_shortcuts_by_letter(
    #[case] layout: &str,
    #[case] top_row: &str,
    #[case] letters: [u8; 4],
) {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 2);
    let mut window = open(&sandbox, &["my.game"], layout, top_row);
    window.wins_with(RIGHT, ENTER, "won: index=0");
    window.logs("floor: index=1");
    window.keys("Tab").logs("mode: editor");

    // Two flips are taken back and the first is redone. Then the palette's third entry is placed.
    let [f, z, y, s] = letters;
    window.keys(&format!(
        "Right {f} Right Right {f} ctrl+{z} ctrl+{z} ctrl+{y}"
    ));
    window
        .keys(&format!("Right Right Right {THREE} space ctrl+{s}"))
        .logs("saved: ");
    assert_eq!(
        sandbox.read("1.floor"),
        ONE_FLOOR.replace("......", ".#..X.")
    );
    window.keys("Tab").logs("mode: play");
    window.keys(LEFT_OF_ONE).logs("cheat: carried");
}

#[test]
fn a_letter_in_a_released_config_is_still_that_letter() {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 1);
    sandbox.write(
        "small.toml",
        "[bindings.play]\nright = ['Q']\nenter = ['W']\n",
    );
    let mut window = open(&sandbox, &["my.game"], "fr", "AZERTY");
    window.wins_with("38", "52", "won: index=0");
}

#[rstest]
#[case::dead_keys_and_altgr("de", "QWERTZ", "21 26 shift+21 shift+38 108+24 49 32", "éÀ@ô")]
#[case::a_dead_key_with_shift("fr", "AZERTY", "shift+34 26 shift+10 24", "ë1a")]
#[case::cyrillic("ru", "ЙЦУКЕН", "shift+43 39 59 41", "Рыба")]
fn a_text_field_takes_what_the_layout_types(
    #[case] layout: &str,
    #[case] top_row: &str,
    #[case] keys: &str,
    #[case] name: &str,
) {
    let sandbox = Sandbox::new();
    write_game(&sandbox, 1);
    let mut window = open(&sandbox, &["my.game", "--edit"], layout, top_row);
    window
        .keys(&format!("ctrl+shift+57 {keys} Return ctrl+39"))
        .logs("saved: ");
    assert_eq!(sandbox.names_of_my_games(), [name]);
}
