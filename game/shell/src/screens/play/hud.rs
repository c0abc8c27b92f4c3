//! The little that is laid over a floor: its name; on one that is too large to be seen whole, the
//! count of fish and the corner map; and the prompts, for a player who has paused to wonder.

use engine::Action;
use rules::Level;
use scene::board::Lens;
use scene::looks;
use session::{Command, PlayAction, Purpose};
use ui::Ui;
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, SIZE_HEADING, SIZE_SMALL, SPACE, SPACE_L, SPACE_XL};

use super::{Play, console, prompts, watching};
use crate::Context;

const HEAD: f32 = 88.0;
pub(super) const FOOT: f32 = 64.0;
/// How far the floor reaches into the head, which is nearly always empty.
const INTO_HEAD: f32 = 44.0;
/// Seconds without input after which the prompts appear.
const WONDERING: f32 = 5.0;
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
fn prompts_for(level: &Level, has_editor: bool, has_rewind: bool) -> Vec<(Action, &'static str)> {
    let buttons = &BUTTONS[..level.buttons().count().min(BUTTONS.len())];
    let applies = |(action, _): &&(Action, &str)| match *action {
        PlayAction::JUMP | PlayAction::SHIFT | PlayAction::ENTER | PlayAction::HINT => {
            level.diver(0).is_some()
        }
        PlayAction::EDITOR => has_editor,
        PlayAction::REWIND => has_rewind,
        PlayAction::MAP => level.diver(0).is_some(),
        _ => true,
    };
    let own = level.game_controls().actions();
    let own = own.filter(|(action, _)| !action.own_name().ends_with("click"));
    let own = own.filter_map(|(action, _)| Some((action, action.label()?)));
    let usual = buttons.iter().chain(PLAYING).filter(applies).copied();
    own.chain(usual).collect()
}

/// The head, the floor's place and the foot.
pub fn layout(screen: Rect) -> [Rect; 3] {
    let mut middle = screen.inset_by(screen.w * MARGIN, 0.0);
    let head = middle.cut_top(HEAD);
    let foot = middle.cut_bottom(FOOT);
    middle.y -= INTO_HEAD;
    middle.h += INTO_HEAD - SPACE_L;
    [head, middle, foot]
}

impl Play {
    pub(super) fn draw(&mut self, ui: &mut Ui, cx: &mut Context) {
        let caption = self.caption(ui);
        let is_playing = self.is_playing();
        let has_hud = self.session.game().has_hud;
        let Some((attempt, view)) = self.session.attempt().zip(self.view.as_mut()) else {
            return;
        };
        let [head, mut middle, foot] = layout(ui.screen());
        if self.console.is_open {
            middle.cut_bottom(console::HEIGHT - FOOT);
        }
        view.stage.draw_backdrop(ui.paint, ui.screen());
        view.draw(ui, attempt, middle);

        let mut head = head.inset_by(0.0, SPACE_L - 2.0);
        let is_cropped = view.stage.is_following();
        if is_cropped && has_hud {
            draw_count(ui, &mut head, &attempt.level);
        }
        if has_hud && cx.config.view.minimap && (is_cropped || attempt.marks != Default::default())
        {
            view.stage
                .draw_minimap(ui.paint, head.cut_right(MINIMAP_WIDTH), &attempt.level);
            head.cut_right(SPACE_L);
        }
        let is_watching = matches!(self.session.purpose(), Purpose::Watch(_));
        let mut corner = if is_watching {
            head
        } else {
            foot.moved(vec2(0.0, -SPACE))
        };
        corner.x -= 0.4 * corner.x;
        let name = ui.strings.authored(&attempt.floor.name);
        let mut foot = foot;
        let wonders =
            (has_hud && self.idle > WONDERING) || attempt.level.buttons().next().is_some();
        if wonders || is_watching || !is_playing {
            draw_scrim(ui, foot);
        }
        if is_playing && has_hud {
            let named = draw_name(ui, corner, &caption, name);
            foot.cut_left((named - foot.x + SPACE_XL) * f32::from(!is_watching));
        }
        let is_active = !ui.input().buttons_pressed().is_empty()
            || attempt.level.diver(0).is_some_and(|it| !it.is_at_rest());
        self.idle = if is_active {
            0.0
        } else {
            self.idle + ui.seconds
        };

        prompts::draw_message(ui, attempt, middle);
        let lens = view.stage.lens();
        let command = match self.session.purpose() {
            _ if !is_playing => None,
            Purpose::Watch(playback) => {
                watching::draw(ui, playback, attempt, foot).map(Command::Playback)
            }
            _ => {
                let level = &attempt.level;
                if wonders {
                    ui.prompts(
                        foot.inset_by(0.0, SPACE_L),
                        &prompts_for(level, cx.config.has_editor(), self.session.has_rewind()),
                    );
                }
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
        if let Some(lens) = lens.filter(|_| is_playing) {
            self.take_script_input(ui, cx, &lens);
        }
    }

    /// The console, then a script's menu, then the pointer: each gets the clicks that are left.
    fn take_script_input(&mut self, ui: &mut Ui, cx: &mut Context, lens: &Lens) {
        let is_live = !self.is_watching();
        if is_live && cx.config.has_console() {
            self.console.frame(ui, &mut self.session, lens);
        }
        let Some(level) = self.session.attempt().map(|attempt| &attempt.level) else {
            return;
        };
        let answer = self.menu.frame(ui, level.menu(), lens, is_live);
        let pointed = is_live.then(|| self.pointing.read(ui, level, lens));
        for command in [answer.map(Command::Button), pointed.flatten()]
            .into_iter()
            .flatten()
        {
            self.session.act(cx, command);
        }
    }

    fn caption(&self, ui: &Ui) -> String {
        let game = self.session.game();
        let index = self.session.index();
        let mut parts = vec![ui.fill("play.floor", &[("number", &(index + 1))])];
        let reality = game.reality_of(index);
        parts.extend(reality.map(|each| ui.strings.authored(&each.name).into()));
        if game.branch_of(index) != rules::Branch::Main {
            parts.push(ui.tr("menu.side").into());
        }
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

/// Darkens the water from `foot` down, so that prompts can be read over sand and ice.
fn draw_scrim(ui: &mut Ui, foot: Rect) {
    let screen = ui.screen();
    let [a, b, c, d] = Rect::between(vec2(screen.x, foot.y - SPACE_XL), screen.max()).corners();
    let [clear, dark] = [0.0, 0.85].map(|opacity| theme::WELL.alpha(opacity));
    ui.paint
        .shaded([(a, clear), (b, clear), (c, dark), (d, dark)]);
}

/// Returns how far to the right it reaches.
fn draw_name(ui: &mut Ui, mut rect: Rect, caption: &str, name: &str) -> f32 {
    let small = Style::new(SIZE_SMALL)
        .bold()
        .colour(theme::TEAL.mix(theme::PAPER, 0.5))
        .bottom();
    let large = Style::new(SIZE_HEADING).bold();
    // A patch of darker water keeps it plain over sand and ice.
    let patch = vec2(1.0, 0.42) * (0.6 * small.width(caption).max(large.width(name)) + 130.0);
    let middle = rect.min() + vec2(0.25 * patch.x, SPACE_XL);
    ui.paint.placed(middle, 0.0, patch, |paint| {
        paint.glow(ui::paint::Vec2::ZERO, 1.0, theme::WELL.alpha(0.6));
    });
    let lines = [
        (caption, rect.cut_top(SPACE_XL), small),
        (name, rect, large),
    ];
    let ends = lines.map(|(text, rect, style)| ui.label(text, rect, style).right());
    ends[0].max(ends[1])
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
