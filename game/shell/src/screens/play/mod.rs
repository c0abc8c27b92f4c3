//! The play screen: one game from floor to floor, with everything that can interrupt it.
//!
//! The clock runs only in [`Mode::Playing`], so every other mode resumes exactly.

mod attempt;
mod editing;
mod endless;
mod fault;
mod hints;
mod hud;
mod map;
mod opening;
mod overlay;
mod pause;
mod prompts;
mod results;
mod steering;
mod surroundings;
mod teaching;
mod tracking;
mod watching;

use std::path::PathBuf;

use engine::Problem;
use rules::{Cheat, Level, Outcome, Run};
use session::{PlayAction, Session};
use store::ViewMode;
use ui::{Scroll, Ui};

use super::page;
use super::tower::Destination;
use crate::{Activity, Context, Editor, Screen, Transition};
pub(super) use attempt::Attempt;
pub(crate) use attempt::options as stage_options;
use endless::Endless;
use hints::{Hints, Lost};
pub(super) use hud::layout;
use map::Map;
use overlay::Overlay;
use results::Results;
pub(crate) use steering::is_asked;
pub(super) use steering::steer;
use teaching::Teacher;
pub(super) use tracking::learn;
use watching::Watching;

/// Seconds between looks at the files that the level came from.
const WATCH_PERIOD: f32 = 0.5;

/// What a run is for, which decides what winning it does.
enum Purpose {
    Progress,
    /// It came from the editor, and goes back there.
    Test,
    Watch(Watching),
    Endless(Endless),
}

enum Mode {
    /// Waiting for the session's level.
    Opening,
    /// Waiting for the generator's floor.
    Generating,
    Playing,
    Paused(Scroll),
    Map(Map),
    Lost(Lost),
    Results(Results),
    Broken(Vec<Problem>, Scroll),
    /// The editor is entered on the next frame.
    ToEditor {
        won: bool,
    },
    Editing,
}

pub struct Play {
    session: Session,
    purpose: Purpose,
    /// It was entered by a Gateway or a portal, and ends with its Reality.
    is_inside: bool,
    mode: Mode,
    /// `None` until a level has loaded, and while the floor is broken.
    attempt: Option<Attempt>,
    editor: Option<Box<dyn Editor>>,
    /// Where to go once the editor has asked about unsaved work.
    leaving: Option<Transition>,
    /// The cell that a play-test starts in, if not the floor's own start.
    test_start: Option<engine::Cell>,
    /// The floor that follows this one, once it has ended.
    next: Option<usize>,
    /// Which of the level's own buttons the keys and the pad press.
    chosen_button: usize,
    teacher: Teacher,
    hints: Hints,
    overlay: Option<Overlay>,
}

impl Play {
    fn resume(&mut self) {
        log::info!("mode: play");
        self.mode = Mode::Playing;
    }

    fn break_down(&mut self, problems: Vec<Problem>) {
        problems
            .iter()
            .for_each(|each| log::info!("problem: {each}"));
        log::info!("mode: error");
        self.mode = Mode::Broken(problems, Scroll::default());
    }

    fn reload(&mut self, cx: &mut Context) {
        if let Err(problems) = cx.follow_mod_scripts() {
            self.session.accept_changes();
            return self.break_down(problems);
        }
        self.session.reload(cx);
        self.mode = Mode::Opening;
    }

    /// Draws the run and what lies over it, and takes the input of whichever mode is on.
    fn run(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let Some(attempt) = &mut self.attempt else {
            page::sea(ui, cx);
            return Transition::Stay;
        };
        let is_endless = matches!(self.purpose, Purpose::Endless(_));
        let is_playing = matches!(self.mode, Mode::Playing);
        let speed = match &mut self.purpose {
            _ if !is_playing => 0.0,
            Purpose::Watch(watching) => watching.control(ui, attempt),
            _ => steering::steer(ui, cx, attempt),
        };
        let is_frozen = !matches!(self.mode, Mode::Playing | Mode::Results(_) | Mode::Opening);
        attempt.advance(ui, cx, speed, is_frozen);
        attempt.sound(ui, is_frozen);
        self.draw(ui, cx);
        match &mut self.mode {
            Mode::Playing => self.play(ui, cx),
            Mode::Paused(_) => self.pause_menu(ui, cx),
            Mode::Map(_) => self.full_map(ui),
            Mode::ToEditor { .. } if is_endless => self.offer_to_keep(ui, cx),
            Mode::Lost(_) => self.offer_rewind(ui),
            Mode::Results(_) => self.results(ui, cx),
            _ => Transition::Stay,
        }
    }

    fn play(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let (Some(attempt), input) = (&self.attempt, ui.input()) else {
            return Transition::Stay;
        };
        let is_watching = matches!(self.purpose, Purpose::Watch(_));
        // A single replay stays on its last tick, to be stepped back through.
        let stays = matches!(&self.purpose, Purpose::Watch(watching) if !watching.is_tour());
        if input.pressed(PlayAction::VIEW) {
            switch_view(cx);
        }
        if input.pressed(PlayAction::OVERLAY) {
            self.overlay = self.overlay.is_none().then(Overlay::default);
        }
        if let Some(fault) = attempt.level.fault().or(attempt.stage.fault()) {
            self.break_down(vec![fault.clone()]);
        } else if attempt.level.outcome() == Outcome::Won && !stays {
            return self.finish(ui, cx);
        } else if let Some(to) =
            Destination::entered(attempt, &cx.setup.content).filter(|_| !is_watching)
        {
            let (game, index) = (self.session.game(), self.session.index());
            let from = game
                .location_of(index)
                .unwrap_or_else(|_| game.location().clone());
            match to.go(ui, cx, game, &from) {
                Transition::Pop if self.is_inside => return self.leave(Transition::Pop),
                Transition::Pop => ui.warn(ui.tr("tower.no_way_out")),
                inward => return inward,
            }
        } else if input.pressed(PlayAction::CHEAT) && cx.config.cheats && !is_watching {
            if attempt.jump(Run::cheat) == Cheat::Skip {
                ui.clear_toasts();
                return self.finish(ui, cx);
            }
            log::info!("cheat: carried");
            ui.sound("base:cheat");
            ui.toast(ui.with_bindings(&ui.tr("play.press_again")));
        } else if input.pressed(PlayAction::EDITOR) && !is_watching {
            self.mode = Mode::ToEditor { won: false };
        } else if input.pressed(PlayAction::MAP) {
            self.mode = Mode::Map(Map::default());
        } else if input.pressed(PlayAction::MENU) || (input.interrupted() && !is_watching) {
            self.pause();
        } else if !is_watching && let Some(lost) = self.hints.update(ui, cx, attempt) {
            log::info!("hint: lost");
            self.mode = Mode::Lost(lost);
        }
        Transition::Stay
    }
}

pub(super) fn switch_view(cx: &mut Context) {
    let other = ViewMode::ALL[1 - cx.config.view.mode as usize];
    cx.set_for_now(|config| config.view.mode = other);
    log::info!("view: {}", other.name());
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        match self.mode {
            Mode::Opening | Mode::Generating | Mode::Playing => "play",
            Mode::Paused(_) => "paused",
            Mode::Map(_) => "map",
            Mode::Lost(_) => "lost",
            Mode::Results(_) => "results",
            Mode::Broken(..) => "error",
            Mode::ToEditor { .. } | Mode::Editing => "editor",
        }
    }

    fn level(&self) -> Option<&Level> {
        self.attempt.as_ref().map(|attempt| &attempt.level)
    }

    fn frame(&mut self, ui: &mut Ui, cx: &mut Context) -> Transition {
        let is_watched = matches!(
            self.mode,
            Mode::Playing | Mode::Paused(_) | Mode::Broken(..)
        );
        if is_watched && ui.every(WATCH_PERIOD) && self.session.is_stale() {
            ui.toast(ui.tr("play.reloaded"));
            self.reload(cx);
        }
        match self.mode {
            Mode::Opening => self.finish_opening(cx, cx.pacing),
            Mode::ToEditor { .. } if matches!(self.purpose, Purpose::Endless(_)) => {}
            Mode::ToEditor { won } => self.enter_editor(ui, cx, won),
            _ => {}
        }
        let transition = match self.mode {
            Mode::Generating => self.await_floor(ui, cx),
            Mode::Editing => self.edit(ui, cx),
            Mode::Broken(..) => self.fault_page(ui, cx),
            _ => self.run(ui, cx),
        };
        if !matches!((&self.mode, &transition), (Mode::Playing, Transition::Stay)) {
            self.attempt.iter_mut().for_each(Attempt::stop);
        }
        transition
    }

    fn activity(&self) -> Activity {
        match self.mode {
            Mode::Opening | Mode::Playing => Activity::Playing,
            Mode::Paused(_) | Mode::Lost(_) | Mode::Broken(..) => Activity::Paused,
            _ => Activity::Waiting,
        }
    }

    fn may_quit(&mut self) -> bool {
        matches!(self.leave(Transition::Quit), Transition::Quit)
    }

    fn close(&mut self, cx: &mut Context) {
        if self.count_run(cx) {
            cx.save_progress();
        }
        let is_under_way = self.next.is_none() && !matches!(self.mode, Mode::Broken(..));
        if is_under_way && matches!(self.purpose, Purpose::Progress) {
            let ended = self.end_level(cx);
            cx.report(ended);
        }
    }

    fn rescue(&mut self, cx: &Context) -> Option<PathBuf> {
        self.editor.as_mut()?.rescue(&cx.home)
    }
}
