//! The full map, which pans and zooms.

use engine::{Action, Button, MouseButton};
use scene::board::{Camera, area_of};
use session::PlayAction;
use ui::input::Device;
use ui::paint::{Vec2, vec2};
use ui::theme::{self, SPACE, SPACE_L};
use ui::{MenuAction, Ui};

use super::{Mode, Play, hud};
use crate::Transition;

/// Layout units a second.
const PAN_SPEED: f32 = 600.0;
/// A press pans at once as far as holding for this long does.
const TAP_SECONDS: f32 = 0.05;
const ZOOM_STEP: f32 = 1.3;
/// The side of a cell, in layout units.
const MOST_ZOOM: f32 = 96.0;
const PROMPTS: &[(Action, &str)] = &[
    (MenuAction::RIGHT, "play.map.pan"),
    (MenuAction::ACCEPT, "play.map.zoom_in"),
    (PlayAction::REWIND, "play.map.zoom_out"),
    (PlayAction::MAP, "ui.close"),
];

#[derive(Default)]
pub(super) struct Map {
    /// `None` until the map has been fitted to the window.
    camera: Option<Camera>,
}

impl Play {
    pub(super) fn full_map(&mut self, ui: &mut Ui) -> Transition {
        let shown = self.session.attempt().zip(self.view.as_mut());
        let (Mode::Map(map), Some((attempt, view))) = (&mut self.mode, shown) else {
            return Transition::Stay;
        };
        let input = ui.input();
        let [_, middle, foot] = hud::layout(ui.screen());
        ui.paint.rect(ui.screen(), theme::VEIL);
        let inside = ui.panel(middle.inset(-SPACE));
        let whole = view.stage.whole_map(inside);
        let camera = map.camera.get_or_insert(whole);
        let lens = view
            .stage
            .draw_map(ui.paint, inside, &attempt.level, *camera);
        ui.prompts(foot.inset_by(0.0, SPACE_L), PROMPTS);

        // A tap, or a click on the prompt, may be over within the frame.
        let seconds = |action| match input.pressed(action) {
            true => TAP_SECONDS,
            false => f32::from(input.held(action)) * ui.seconds,
        };
        let way = |less, more| seconds(more) - seconds(less);
        let keys = vec2(
            way(MenuAction::LEFT, MenuAction::RIGHT),
            way(MenuAction::UP, MenuAction::DOWN),
        );
        let is_dragged = input.is_down(Device::Keyboard, Button::Mouse(MouseButton::Left));
        let drag = if is_dragged {
            input.pointer_travel() * ui.paint.pixel()
        } else {
            Vec2::ZERO
        };
        let pan = (keys + input.look() * ui.seconds) * PAN_SPEED - drag;
        let floor = area_of(attempt.floor.grid.bounds());
        camera.centre = lens
            .to_floor(inside.centre() + pan)
            .clamp(floor.min(), floor.max());
        let [out, nearer] =
            [PlayAction::REWIND, MenuAction::ACCEPT].map(|a| f32::from(input.repeated(a)));
        let zoom = camera.zoom * ZOOM_STEP.powf(nearer - out + input.wheel());
        camera.zoom = zoom.min(MOST_ZOOM).max(whole.zoom);

        if [PlayAction::MAP, MenuAction::BACK, PlayAction::MENU]
            .into_iter()
            .any(|a| input.pressed(a))
        {
            self.resume();
        }
        Transition::Stay
    }
}
