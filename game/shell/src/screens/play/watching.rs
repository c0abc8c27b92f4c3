//! Watching a replay: pause, single steps both ways, speed, and a bar to seek on.

use engine::Problem;
use rules::{Input, Recording};
use session::{PlayAction, Session};
use ui::paint::Rect;
use ui::text::Style;
use ui::theme::{self, SIZE_BODY, SPACE, SPACE_S};
use ui::{MenuAction, ROW, Ui};

use super::{Attempt, steering};
use crate::screens::page;

const SPEEDS: [f32; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 2;

pub(super) struct Watching {
    /// `None` on a tour, where each floor has a file of inputs beside it.
    recording: Option<Recording>,
    speed: usize,
    is_paused: bool,
}

impl Watching {
    pub(super) fn new(recording: Option<Recording>) -> Self {
        Self {
            recording,
            speed: USUAL_SPEED,
            is_paused: false,
        }
    }

    pub(super) fn is_tour(&self) -> bool {
        self.recording.is_none()
    }

    pub(super) fn inputs(&self, session: &Session) -> Result<Vec<Input>, Vec<Problem>> {
        let beside = || session.recording_beside().map_err(|problem| vec![problem]);
        let recording = self.recording.clone().map_or_else(beside, Ok)?;
        Ok(recording.inputs().collect())
    }

    pub(super) fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    /// Takes this frame's input, and returns the speed at which the run should go.
    pub(super) fn control(&mut self, ui: &mut Ui, attempt: &Attempt) -> f32 {
        let input = ui.input();
        let [faster, slower] = [MenuAction::UP, MenuAction::DOWN].map(|a| input.pressed(a));
        let speed = (self.speed + usize::from(faster)).saturating_sub(usize::from(slower));
        self.speed = speed.min(SPEEDS.len() - 1);
        self.is_paused ^= input.pressed(MenuAction::ACCEPT);
        self.is_paused &= !input.pressed(PlayAction::REWIND);
        let [back, on] = [MenuAction::LEFT, MenuAction::RIGHT].map(|a| input.repeated(a));
        if back || on {
            self.is_paused = true;
            attempt.ticker.with(|running| {
                if on {
                    running.tick();
                }
                running.jump(|run| run.rewind_by(back.into()));
                log::info!("replay: tick={}", running.run.moment());
            });
        }
        steering::turn_back(ui, attempt);
        if self.is_paused { 0.0 } else { self.speed() }
    }

    pub(super) fn draw(&self, ui: &mut Ui, attempt: &Attempt, mut foot: Rect) {
        let (now, length) = attempt.ticker.with(|running| {
            (
                running.run.moment(),
                running.replay.as_ref().map_or(0, Vec::len),
            )
        });
        let bar = foot.cut_top(2.0 * SPACE + SPACE_S);
        ui.progress_bar(
            bar.inset_by(0.0, SPACE),
            now as f32 / length.max(1) as f32,
            theme::TEAL,
        );
        if ui.clicked(bar) {
            let moment = (length as f32 * (ui.pointer().x - bar.x) / bar.w) as usize;
            attempt.ticker.with(|running| {
                (now..moment).for_each(|_| running.tick());
                running.jump(|run| run.rewind_to(moment));
                running.cues.clear();
            });
        }
        let mut row = foot.cut_top(ROW);
        let clock = page::clock(now as u32);
        let status = ui.fill(
            "play.watch.status",
            &[("tick", &now), ("time", &clock), ("speed", &self.speed())],
        );
        let style = Style::new(SIZE_BODY).right().middle();
        ui.label(&status, row.cut_right(220.0), style);
        let toggle = if self.is_paused {
            "play.watch.play"
        } else {
            "play.watch.pause"
        };
        let prompts = [
            (MenuAction::ACCEPT, toggle),
            (MenuAction::RIGHT, "play.watch.step"),
            (MenuAction::LEFT, "play.watch.step_back"),
            (MenuAction::UP, "play.watch.faster"),
            (MenuAction::DOWN, "play.watch.slower"),
            (PlayAction::MENU, "play.prompt.menu"),
        ];
        ui.prompts(row, &prompts);
    }
}
