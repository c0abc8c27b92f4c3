//! What surrounds the floor: its name, the count of fish, the corner map and the prompts.

use engine::Action;
use rules::Level;
use scene::looks;
use session::{Command, PlayAction, Purpose};
use ui::Ui;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_HEADING, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};

use super::{Play, prompts, watching};
use crate::Context;

const HEAD: f32 = 88.0;
pub(super) const FOOT: f32 = 64.0;
/// The side margins, as a share of the window's width.
const MARGIN: f32 = 0.05;
const MINIMAP_WIDTH: f32 = 116.0;

const PLAYING: &[(Action, &str)] = &[
    (PlayAction::JUMP, "play.prompt.jump"),
    (PlayAction::SHIFT, "play.prompt.shift"),
    (PlayAction::ENTER, "play.prompt.enter"),
    (PlayAction::REWIND, "play.prompt.rewind"),
    (PlayAction::HINT, "play.prompt.hint"),
    (PlayAction::EDITOR, "play.prompt.editor"),
    (PlayAction::MENU, "play.prompt.menu"),
    (PlayAction::MAP, "play.prompt.map"),
    (PlayAction::VIEW, "play.prompt.view"),
];

const BUTTONS: &[(Action, &str)] = &[
    (PlayAction::BUTTON, "play.prompt.button"),
    (PlayAction::NEXT_BUTTON, "play.prompt.next_button"),
];

/// Only those that mean something in this level, which a script may have made another game of.
fn prompts_for(level: &Level) -> Vec<(Action, &'static str)> {
    let buttons = &BUTTONS[..level.buttons().count().min(BUTTONS.len())];
    let applies = |(action, _): &&(Action, &str)| match *action {
        PlayAction::JUMP | PlayAction::SHIFT | PlayAction::ENTER | PlayAction::HINT => {
            level.diver(0).is_some()
        }
        _ => true,
    };
    buttons
        .iter()
        .chain(PLAYING)
        .filter(applies)
        .copied()
        .collect()
}

/// The head, the floor's place and the foot.
pub fn layout(screen: Rect) -> [Rect; 3] {
    let mut middle = screen.inset_by(screen.w * MARGIN, 0.0);
    let head = middle.cut_top(HEAD);
    let foot = middle.cut_bottom(FOOT);
    [head, middle, foot]
}

impl Play {
    pub(super) fn draw(&mut self, ui: &mut Ui, cx: &mut Context) {
        let caption = self.caption(ui);
        let is_playing = self.is_playing();
        let Some((attempt, view)) = self.session.attempt().zip(self.view.as_mut()) else {
            return;
        };
        let [head, middle, foot] = layout(ui.screen());
        view.stage.draw_backdrop(ui.paint, ui.screen());
        view.draw(ui, attempt, middle);

        let mut head = head.inset_by(0.0, SPACE_L - 2.0);
        draw_count(ui, &mut head, &attempt.level);
        if cx.config.view.minimap {
            view.stage
                .draw_minimap(ui.paint, head.cut_right(MINIMAP_WIDTH), &attempt.level);
            head.cut_right(SPACE_L);
        }
        let style = Style::new(SIZE_SMALL).bold().colour(theme::TEAL).bottom();
        ui.label(&caption, head.cut_top(SPACE_XL), style);
        let name = ui.strings.authored(&attempt.floor.name);
        let named = ui.label(name, head, Style::new(SIZE_HEADING).bold());
        head.cut_left(named.w + SPACE_L);

        prompts::draw_message(ui, attempt, middle);
        let command = match self.session.purpose() {
            _ if !is_playing => None,
            Purpose::Watch(playback) => {
                watching::draw(ui, playback, attempt, foot).map(Command::Playback)
            }
            _ => {
                ui.prompts(foot.inset_by(0.0, SPACE_L), &prompts_for(&attempt.level));
                let pressed = prompts::buttons(ui, attempt, middle, &mut self.chosen_button);
                self.teacher.frame(ui, cx, attempt, &view.stage);
                self.hint
                    .draw(ui, cx, self.session.hint(), &view.stage, head);
                pressed.map(Command::Button)
            }
        };
        if let (Some(editor), Purpose::Test { .. }) = (&mut self.editor, self.session.purpose()) {
            editor.draw_over_play(ui, &attempt.level);
        }
        match &mut self.overlay {
            Some(overlay) => overlay.draw(ui, attempt, &view.stage, middle),
            None => attempt.stop_timing(),
        }
        if let Some(command) = command {
            self.session.act(cx, command);
        }
    }

    fn caption(&self, ui: &Ui) -> String {
        let game = self.session.game();
        let index = self.session.index();
        let mut parts = vec![ui.fill("play.floor", &[("number", &(index + 1))])];
        let reality = game.reality_of(index);
        parts.extend(reality.map(|each| ui.strings.authored(&each.name).into()));
        if self.session.is_inside() && game.is_lone_floor() {
            parts = vec![ui.tr("tower.beyond").into()];
        }
        let mutators = self
            .session
            .attempt()
            .into_iter()
            .flat_map(|each| each.dimension.mutators());
        parts.extend(mutators.map(|item| ui.strings.name(item).into()));
        match self.session.purpose() {
            Purpose::Endless(endless) => {
                let number = ui.fill("play.floor", &[("number", &(endless.depth + 1))]);
                parts = vec![number, ui.tr("menu.endless").into()];
            }
            Purpose::Progress => {}
            Purpose::Test { .. } => parts.push(ui.tr("play.test").into()),
            Purpose::Watch(_) => parts.push(ui.tr("play.replay").into()),
        }
        parts.join("  ·  ").to_uppercase()
    }
}

/// The fish that the gate counts, against its number: the same two that the gate itself shows.
fn draw_count(ui: &mut Ui, head: &mut Rect, level: &Level) {
    let Some((_, _, gate)) = level.gate().filter(|_| level.diver(0).is_some()) else {
        return;
    };
    let fish = gate.counted;
    let colour = match fish.cmp(&gate.count) {
        std::cmp::Ordering::Less => theme::TEXT,
        std::cmp::Ordering::Equal => theme::GOLD,
        std::cmp::Ordering::Greater => theme::CORAL,
    };
    let style = Style::new(SIZE_HEADING)
        .bold()
        .colour(colour)
        .right()
        .middle();
    let text = format!("{fish} / {}", gate.count);
    ui.label(&text, head.cut_right(style.width(&text) + SPACE), style);
    let icon = Rect::centred(head.cut_right(52.0).centre(), vec2(52.0, 52.0));
    looks::fish_icon(ui.paint, icon);
    head.cut_right(SPACE_L);
}

#[cfg(test)]
mod tests {
    use rules::{Control, Floor, Input, Setup};
    use ui::input::Controls;
    use ui::{Interface, LentActions, Memory};

    use super::*;

    const FLOOR: &str = r#"grid = "............\n############"
things = [
  { type = "base:start", at = [0, 0] },
  { type = "base:fish", at = [1, 0] },
  { type = "base:gate", at = [11, 0], count = 1 },
]"#;

    fn corner(level: &Level) -> Vec<engine::draw::Vertex> {
        let mut interface = Interface::new(Controls::default(), LentActions::default());
        interface.begin(vec2(1280.0, 720.0), 1.0, 0.0, &[]);
        interface.run(&mut Memory::default(), |ui| {
            draw_count(ui, &mut ui.screen(), level)
        });
        interface.painter.list().triangles.vertices.clone()
    }

    #[test]
    fn the_corner_counts_a_fish_only_once_the_gate_does() {
        let mut level = Level::load(&Floor::parse(FLOOR).unwrap(), &Setup::default()).unwrap();
        let none_counted = corner(&level);
        let mut walk_until = |is_there: fn(&Level) -> bool| {
            for _ in 0..600 {
                level.tick(&[Input::NONE.with(Control::Right)]);
                if is_there(&level) {
                    return corner(&level);
                }
            }
            panic!("the diver never got there");
        };
        assert_eq!(
            walk_until(|level| level.diver(0).unwrap().shoal == 1),
            none_counted
        );
        assert_ne!(
            walk_until(|level| level.gate().unwrap().2.counted == 1),
            none_counted
        );
    }
}
