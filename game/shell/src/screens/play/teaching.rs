//! Prompts that appear beside the diver where a control is first needed, and not once it is known.

use engine::{Action, Direction, Text, Value};
use rules::{DiverAt, Flow, Level, cues, events};
use scene::stage::Stage;
use session::{Attempt, PlayAction};
use ui::paint::{Rect, vec2};
use ui::text::Style;
use ui::theme::{self, RADIUS_L, SIZE_BODY, SPACE, SPACE_S};
use ui::{Ui, ease};

use crate::Context;

/// How long a need must last before its prompt shows, and how long that takes to fade.
const PATIENCE: f32 = 0.3;
const FADE_SECONDS: f32 = 0.15;
/// Seconds on one floor after which shifting, and then the hint, are offered anywhere.
const SHIFT_AFTER: f32 = 12.0;
const HINT_AFTER: std::ops::Range<f32> = 75.0..85.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lesson {
    Walk,
    Jump,
    Shift,
    Enter,
    Use,
    Rewind,
    Hint,
}

impl Lesson {
    /// Its word in the progress and in `play.toml`, and the actions that it shows.
    fn about(self) -> (&'static str, &'static [Action]) {
        match self {
            Self::Walk => ("walk", &[PlayAction::LEFT, PlayAction::RIGHT]),
            Self::Jump => ("jump", &[PlayAction::JUMP]),
            Self::Shift => ("shift", &[PlayAction::SHIFT]),
            Self::Enter => ("enter", &[PlayAction::ENTER]),
            Self::Use => ("use", &[PlayAction::ENTER]),
            Self::Rewind => ("rewind", &[PlayAction::REWIND]),
            Self::Hint => ("hint", &[PlayAction::HINT]),
        }
    }

    fn key(self) -> Text {
        format!("learnt.{}", self.about().0).into()
    }
}

#[derive(Default)]
pub(super) struct Teacher {
    seconds: f32,
    shown: Option<Lesson>,
    /// Runs up to [`PATIENCE`] unseen, and on from there as the prompt fades in.
    need: f32,
    /// How far the prompt has been moved to keep things in sight.
    aside: glam::Vec2,
}

impl Teacher {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        attempt: &Attempt,
        stage: &Stage,
    ) {
        let Some(diver) = attempt.level.diver(0) else {
            return;
        };
        self.seconds += ui.seconds;
        let heard = |name| attempt.cues.iter().any(|cue| cue.name == name);
        let learnt = [
            (
                Lesson::Walk,
                heard(cues::FISH) || heard(cues::JUMP) || heard(cues::STEP),
            ),
            (Lesson::Jump, heard(cues::JUMP)),
            (Lesson::Shift, heard(cues::SHIFT)),
            (Lesson::Rewind, ui.input().pressed(PlayAction::REWIND)),
            (Lesson::Hint, ui.input().pressed(PlayAction::HINT)),
        ];
        for (lesson, _) in learnt.into_iter().filter(|(_, is_learnt)| *is_learnt) {
            cx.progress.choices.insert(lesson.key(), Value::Bool(true));
        }
        let mut needs = needs(attempt, diver, self.seconds);
        let needed = needs.find(|lesson| !cx.progress.choices.contains_key(&lesson.key()));
        let needed = needed.filter(|_| attempt.flow == Flow::Forward);
        let goal = if needed == self.shown {
            PATIENCE + FADE_SECONDS
        } else {
            0.0
        };
        self.need = ease::approach(self.need, goal, ui.seconds);
        if needed != self.shown && self.need <= PATIENCE {
            (self.shown, self.need) = (needed, 0.0);
        }
        if let (Some(lesson), Some(lens)) = (self.shown, stage.lens()) {
            // Below the diver, since signs speak from above, unless the row of keys is there.
            let centre = lens.to_screen(diver.position.to_vec2());
            let away = vec2(0.0, 0.5 * lens.zoom() + 34.0);
            let fits_below = (centre + away).y < ui.screen().max().y - super::hud::FOOT;
            let at = if fits_below {
                centre + away
            } else {
                centre - away
            };
            ui.faded((self.need - PATIENCE) / FADE_SECONDS, |ui| {
                let place = |home: Rect| {
                    self.aside = stage.make_room(home, self.aside);
                    home.moved(self.aside)
                };
                draw(ui, at, lesson, place)
            });
        }
    }
}

/// What the diver's place calls for, the most pressing first.
fn needs(attempt: &Attempt, diver: DiverAt, seconds: f32) -> impl Iterator<Item = Lesson> {
    let level: &Level = &attempt.level;
    let world = level.world();
    let grid = &attempt.floor.grid;
    let gate = level.gate().filter(|(_, cell, _)| *cell == diver.cell);
    let is_usable = |thing| world.is_subscribed(events::USE, thing);
    let can_use = gate.is_none() && world.in_cell(diver.cell).into_iter().any(is_usable);
    let onward: Direction = diver.down.turned(-i32::from(diver.heading));
    let ahead = diver.cell.step(onward);
    let up = diver.down.opposite();
    let is_open = |cell| grid.get(cell) == diver.open;
    let can_shift = diver.grounded && grid.get(diver.cell.step(diver.down)) == diver.open.flipped();
    let is_walled = !is_open(ahead) && !is_open(ahead.step(up));
    let must_shift = attempt.floor.par.is_some_and(|par| par > 0);
    let is_at_step = !is_open(ahead) || is_open(ahead.step(diver.down));
    let needs = [
        (Lesson::Enter, gate.is_some_and(|(.., gate)| gate.open)),
        (Lesson::Use, can_use),
        (Lesson::Walk, true),
        (
            Lesson::Rewind,
            gate.is_some_and(|(.., gate)| gate.counted > gate.count),
        ),
        (Lesson::Jump, diver.grounded && is_at_step && !is_walled),
        (
            Lesson::Shift,
            can_shift && must_shift && (is_walled || seconds > SHIFT_AFTER),
        ),
        (Lesson::Hint, HINT_AFTER.contains(&seconds)),
    ];
    needs
        .into_iter()
        .filter_map(|(lesson, is_needed)| is_needed.then_some(lesson))
}

fn draw(ui: &mut Ui, at: glam::Vec2, lesson: Lesson, place: impl FnOnce(Rect) -> Rect) {
    let (word, actions) = lesson.about();
    let text = ui.tr(&format!("play.teach.{word}"));
    let style = Style::new(SIZE_BODY).bold().middle();
    let captions: Vec<_> = actions
        .iter()
        .filter_map(|action| ui.caption(*action))
        .collect();
    let caps: f32 = captions
        .iter()
        .map(|each| Ui::key_cap_width(each) + SPACE_S)
        .sum();
    let size = vec2(caps + style.width(&text) + 3.0 * SPACE, 38.0);
    let most = ui.screen().max() - size / 2.0;
    let bubble = place(Rect::centred(at.min(most).max(size / 2.0), size));
    ui.paint.rounded(bubble, RADIUS_L, theme::PANEL);
    ui.paint.border(bubble, RADIUS_L, 1.5, theme::TEAL);
    let mut pen = bubble.at(0.0, 0.5) + vec2(SPACE, 0.0);
    for caption in captions {
        pen.x = ui.key_cap(pen, &caption).right() + SPACE_S;
    }
    ui.paint.text(&text, pen + vec2(SPACE_S, 0.0), style);
}
