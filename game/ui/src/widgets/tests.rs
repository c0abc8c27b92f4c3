//! One form, filled in by each device.

use rstest::rstest;

use super::*;
use crate::input::Event;
use crate::paint::vec2;
use crate::testing::{self, PlayAction};

#[derive(Default)]
struct Form {
    count: i32,
    name: String,
    asking: bool,
    answer: Option<usize>,
    list: List,
    picked: Option<usize>,
    restarts: usize,
}

fn place(row: usize) -> Rect {
    Rect::new(100.0, 100.0 + 50.0 * row as f32, 200.0, ROW)
}

impl Form {
    fn frame(&mut self, ui: &mut Ui) {
        self.restarts += usize::from(ui.input().pressed(PlayAction::RESTART));
        self.count += ui.stepper(place(0), "count");
        if let Some(name) = ui.text_field(place(1), &self.name) {
            self.name = name;
        }
        self.asking |= ui.button(place(2), "ask");
        let view = Rect {
            h: 100.0,
            ..place(3)
        };
        let picked = ui.list(view, &mut self.list, (100_000, ROW), |_, _, _| {});
        self.picked = picked.or(self.picked);
        ui.prompts(place(7), &[(PlayAction::RESTART, "ui.ok")]);
        if self.asking {
            self.answer = ui.dialog("Sure?", "", &["a", "b", "c"]);
            self.asking = self.answer.is_none();
        }
    }

    /// Each word is a frame: a binding to tap, `'text` to type, or `@row` to click.
    fn after(script: &str) -> Self {
        let mut form = Self::default();
        let mut interface = testing::interface();
        let mut memory = Memory::default();
        for word in script.split(' ') {
            let events = match word.split_at(1) {
                ("'", text) => text.chars().map(Event::Typed).collect(),
                ("@", row) => {
                    let at = Event::Pointer(place(row.parse().unwrap()).at(0.1, 0.5));
                    [vec![at], Event::tap("mouse:Left")].concat()
                }
                _ => Event::tap(word),
            };
            for events in [&events[..], &[]] {
                interface.begin(vec2(1280.0, 720.0), 1.0, 0.02, events);
                interface.run(&mut memory, |ui| form.frame(ui));
                interface.end();
            }
        }
        form
    }
}

#[rstest]
#[case("Right Right Left Right", 2)]
#[case("pad:Left", -1)]
#[case("@0 @0", -2)]
#[case("Down Right", 0)]
fn a_stepper_steps_only_with_the_focus_or_the_mouse(#[case] script: &str, #[case] count: i32) {
    assert_eq!(Form::after(script).count, count);
}

#[rstest]
#[case("Down Enter 'côte R Backspace Left Backspace Enter", "ct")]
#[case("@1 'old Enter Enter 'new Esc", "old")]
#[case("@1 'away @0", "away")]
#[case(
    "pad:Down pad:A pad:X pad:A pad:X pad:Right pad:A pad:A pad:B pad:Start",
    "Ab"
)]
fn text_is_typed_by_keys_or_pad_and_fires_no_binding(#[case] script: &str, #[case] name: &str) {
    let form = Form::after(script);
    assert_eq!(
        (form.name.as_str(), form.restarts, form.count),
        (name, 0, 0)
    );
}

#[rstest]
#[case("Down Down Enter", None)]
#[case("Down Down Enter R Right Enter", Some(1))]
#[case("@2 @0 Left pad:A", Some(2))]
#[case("@2 Esc", Some(2))]
fn a_dialog_alone_has_the_input(#[case] script: &str, #[case] answer: Option<usize>) {
    let form = Form::after(script);
    assert_eq!((form.answer, form.restarts, form.count), (answer, 0, 0));
}

#[rstest]
#[case("Up Down Down Enter", Some(2))]
#[case("Up Up Up Up Enter", None)]
#[case("@4", Some(2))]
fn a_list_keeps_the_focus_until_its_end(#[case] script: &str, #[case] picked: Option<usize>) {
    assert_eq!(Form::after(script).picked, picked);
}

#[test]
fn clicking_a_prompt_presses_its_action() {
    assert_eq!(Form::after("@7").restarts, 1);
}

#[rstest]
fn the_window_never_has_too_few_units(
    #[values(vec2(800.0, 600.0), vec2(1920.0, 1080.0), vec2(300.0, 900.0))] pixels: Vec2,
    #[values(0.75, 1.0, 2.0)] scale: f32,
) {
    let mut interface = testing::interface();
    interface.begin(pixels, scale, 0.0, &[]);
    assert!(
        interface
            .painter
            .screen()
            .size()
            .cmpge(LEAST_SIZE - 0.01)
            .all()
    );
}
