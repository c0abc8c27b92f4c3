//! The real window and another program, exchanging text through the display's clipboard.

use std::process::Stdio;

use crate::display::{Process, Window};
use crate::headless::write_game;
use crate::sandbox::{ONE_FLOOR, Sandbox};

const CLIPBOARD: [&str; 2] = ["-selection", "clipboard"];

fn editing(sandbox: &Sandbox) -> Window {
    write_game(sandbox, 1);
    Window::open(sandbox, &["my.game", "--edit"])
}

fn read(window: &Window, target: &str) -> String {
    window.asks("xclip", &["-selection", "clipboard", "-o", "-t", target])
}

/// A program that owns the clipboard, which holds `text`.
fn owner(sandbox: &Sandbox, window: &Window, text: &str) -> Process {
    let file = sandbox.write("copied", text).path("copied");
    let mut xclip = window.beside("xclip", &CLIPBOARD);
    let xclip = xclip.arg("-quiet").arg(file).stderr(Stdio::null());
    let owner = Process(xclip.spawn().unwrap());
    while window
        .beside("xclip", &CLIPBOARD)
        .arg("-o")
        .output()
        .unwrap()
        .stdout
        .is_empty()
    {}
    owner
}

#[test]
fn a_copy_outlasts_held_keys_and_pastes_anywhere() {
    let sandbox = Sandbox::new();
    let mut window = editing(&sandbox);
    window
        .xdotool(&["keydown", "ctrl+shift+c"])
        .logs("clipboard: copied");
    // With Ctrl and C still down, two saves show that more frames have passed.
    window.xdotool(&["keyup", "shift"]);
    window.keys("s").logs("saved: ").keys("s").logs("saved: ");
    window.xdotool(&["keyup", "c", "keyup", "ctrl"]);
    assert!(read(&window, "TARGETS").contains("UTF8_STRING"));
    let floor = store::from_share_code(&read(&window, "UTF8_STRING")).unwrap();
    assert_eq!(floor.name, "One Fish");
}

#[test]
fn pasted_text_lands_before_the_keys_that_follow_it() {
    let sandbox = Sandbox::new();
    let mut window = editing(&sandbox);
    let _owner = owner(&sandbox, &window, "Größe");
    window
        .keys("ctrl+shift+n a ctrl+v z Return ctrl+s")
        .logs("saved: ");
    assert_eq!(sandbox.names_of_my_games(), ["aGrößez"]);
}

#[test]
fn a_paste_from_a_stopped_program_gives_up_and_leaves_no_key_stuck() {
    let sandbox = Sandbox::new();
    let mut window = editing(&sandbox);
    let owner = owner(&sandbox, &window, "never");
    owner.signal("STOP");
    window.keys("ctrl+shift+v").logs("clipboard: no answer");
    window.keys("Right f ctrl+s").logs("saved: ");
    assert_ne!(sandbox.read("0.floor"), ONE_FLOOR);
}
